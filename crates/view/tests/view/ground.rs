//! The marks of tiles that have rules and no art, and the picture of a tile that has been changed.

use crate::support::{Play, colour_at, quest_with};

const SIZE: [u32; 2] = [320, 180];

/// A map of three by three in the middle of the picture, whose middle tile has these lines.
fn yard(tile: &str, scene: &str) -> Play {
    let text = format!(
        r##"quest "Test" start="yard"
        tileset "plain" {{ ground "sand" "#e0d0a0"; tile 0 "floor"; tile 1 "odd" {{ {tile} }}; }}
        actor "me" {{ move "steer"; }}
        scene "yard" {{ tiles "plain"; map "yard.txt"; marker "start" 0.5 0.5; hero "me" at="start"; {scene} }}"##
    );
    Play::new(quest_with(&text, &[("yard.txt", b"0 0 0\n0 1 0\n0 0 0\n")]))
}

#[test]
fn a_pit_is_dark_until_it_is_filled() {
    let mut play = yard("pit;", r#"after "0.1s" { set-tile "floor" at="point(1.5, 1.5)"; }"#);
    let [red, ..] = colour_at(&play.draw(SIZE), 160, 93);
    assert!(red < 40, "{red}");
    play.wait(10);
    let [red, ..] = colour_at(&play.draw(SIZE), 160, 93);
    assert!(red > 180, "{red}");
}

#[test]
fn a_belt_moves() {
    let mut play = yard(r#"carries "right";"#, "");
    let before = play.draw(SIZE);
    play.wait(8);
    assert!(play.draw(SIZE) != before);
}
