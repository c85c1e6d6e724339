//! Pictures of pixels are drawn whole, in a quest that is not pixel art.

use crate::support::{Play, colour_at, png, quest_with};

const SIDE: u32 = 48;

/// A red frame round a blue square, on a green field whose one tile and hero have these lines.
fn field(tile: &str, hero: &str, start: &str) -> Play {
    let text = format!(
        r##"quest "Field" start="field"
        style {{ view 4 3; }}
        tileset "field" {{ ground "grass" "#00ff00"; tile 0 "grass" {{ {tile} }} }}
        actor "me" {{ {hero} }}
        scene "field" {{ tiles "field"; map "field.txt"; marker "start" {start}; hero "me" at="start"; }}"##
    );
    let map = ("0 ".repeat(20) + "\n").repeat(20);
    let is_rim = |place: u32| place == 0 || place == SIDE - 1;
    let framed = png(SIDE, SIDE, |x, y| if is_rim(x) || is_rim(y) { [255, 0, 0] } else { [0, 0, 255] });
    Play::new(quest_with(&text, &[("field.txt", map.as_bytes()), ("art/box.png", &framed)]))
}

#[test]
fn a_sprite_keeps_its_first_and_last_rows_and_columns() {
    for size in [[192, 144], [192, 143], [191, 144]] {
        let picture = field("", r#"sprite "box""#, "9.3 8.21").draw(size);
        let red_pixels = picture.pixels().filter(|pixel| pixel[0] > 128 && pixel[1] < 8 && pixel[2] < 8);
        assert_eq!(red_pixels.count() as u32, 4 * (SIDE - 1), "{size:?}");
    }
}

#[test]
fn tiles_that_are_sprites_meet_without_a_seam() {
    for (start, size) in [("9 8", [192, 144]), ("9.3 8.21", [193, 145]), ("9.51 8.7", [155, 117])] {
        let picture = field(r#"stand "box" flat=#true"#, "", start).draw(size);
        for (x, y, _) in picture.enumerate_pixels() {
            assert_eq!(colour_at(&picture, x, y)[1], 0, "at {x}, {y} of {size:?}");
        }
    }
}
