//! The values that are written as text but are fixed: times and colours.

use crate::tables::{Colour, MAX_NUMBER};
use wickmoor_syntax::Value;

/// Each unit of time with its length in seconds. A unit comes before any that it ends with.
const TIME_UNITS: [(&str, f64); 5] = [("ms", 0.001), ("turns", 1.0), ("turn", 1.0), ("s", 1.0), ("", 1.0)];

/// The number that a number, a switch or a time stands for.
pub(crate) fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Number(number) => Some(*number),
        Value::Switch(true) => Some(1.0),
        Value::Switch(false) => Some(0.0),
        other => seconds(other.text()?),
    }
}

/// Reads `0.5s`, `250ms` or `2 turns`.
pub(crate) fn seconds(text: &str) -> Option<f64> {
    for (unit, seconds_each) in TIME_UNITS {
        if let Some(digits) = text.trim().strip_suffix(unit) {
            let count: f64 = digits.trim().parse().ok()?;
            return (0.0..=MAX_NUMBER).contains(&count).then_some(count * seconds_each);
        }
    }
    None
}

/// Reads `#rgb` or `#rrggbb`.
pub(crate) fn colour(text: &str) -> Option<Colour> {
    let mut digits = Vec::new();
    for letter in text.strip_prefix('#')?.chars() {
        digits.push(letter.to_digit(16)? as f32);
    }
    match digits[..] {
        [red, green, blue] => Some(Colour::new(red, green, blue) / 15.0),
        [red, low_red, green, low_green, blue, low_blue] => {
            Some((Colour::new(red, green, blue) * 16.0 + Colour::new(low_red, low_green, low_blue)) / 255.0)
        }
        _ => None,
    }
}
