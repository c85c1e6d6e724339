//! Colours as Tiled writes them.

use glam::Vec4;

const HEXADECIMAL: u32 = 16;
/// What a digit of `#RGB` is multiplied by to double it.
const DOUBLED_DIGIT: u8 = 0x11;

/// Reads `#RGB`, `#RRGGBB` or `#AARRGGBB`, and gives red, green, blue and opacity.
pub(super) fn parse_colour(colour: &str) -> Option<[u8; 4]> {
    parse_digits(colour.trim().strip_prefix('#')?)
}

/// Reads a picture's transparent colour, which may be written without its `#`.
pub(super) fn parse_transparent_colour(colour: &str) -> Option<[u8; 3]> {
    let [red, green, blue, _] = parse_digits(colour.trim().trim_start_matches('#'))?;
    Some([red, green, blue])
}

fn parse_digits(text: &str) -> Option<[u8; 4]> {
    let digits: Vec<u8> =
        text.chars().map(|digit| digit.to_digit(HEXADECIMAL).map(|digit| digit as u8)).collect::<Option<_>>()?;
    let channel = |index: usize| digits[index * 2] * HEXADECIMAL as u8 + digits[index * 2 + 1];
    match digits[..] {
        [red, green, blue] => Some([red * DOUBLED_DIGIT, green * DOUBLED_DIGIT, blue * DOUBLED_DIGIT, u8::MAX]),
        [_, _, _, _, _, _] => Some([channel(0), channel(1), channel(2), u8::MAX]),
        [_, _, _, _, _, _, _, _] => Some([channel(1), channel(2), channel(3), channel(0)]),
        _ => None,
    }
}

/// A colour with each channel from 0 to 1.
pub(super) fn as_shares(colour: [u8; 4]) -> Vec4 {
    Vec4::from_array(colour.map(f32::from)) / f32::from(u8::MAX)
}
