//! Drawing SVG files, PNG sheets and Aseprite files.

use crate::files::{FRAME_REDS, aseprite, aseprite_with_tag, png};
use crate::support::check;
use glam::UVec2;
use wickmoor_assets::{Flipbook, Poses, thumbnail};
use wickmoor_quest::Report;
use wickmoor_quest::tables::{Asset, Pose, Sprite};

fn flipbook(lines: &str, path: &str, bytes: &[u8]) -> Flipbook {
    let checked = check(lines, &[(path, bytes)]);
    let sprite = checked.sprite("a");
    Flipbook::decode(&sprite.file, sprite.sheet.as_ref().unwrap()).unwrap()
}

/// The frames that show in the middle of each of the first six tenths of a second of a pose.
fn first_frames(flipbook: &Flipbook, poses: Poses) -> [usize; 6] {
    [0.05, 0.15, 0.25, 0.35, 0.45, 0.55].map(|seconds| flipbook.frame_at(poses, seconds, seconds))
}

#[test]
fn a_sheet_shows_the_frame_of_its_idle_pose() {
    let lines = r#"sprite "a" { sheet width=4 scale=3; frames "idle" 2; frames "move" 1 to=3; }"#;
    let checked = check(lines, &[("art/a.png", &png())]);
    assert_eq!(checked.report, Report::default());
    let bitmap = thumbnail(checked.sprite("a"), 24.0).unwrap();
    assert_eq!(bitmap.size, UVec2::splat(24));
    assert_eq!(bitmap.pixels[0], FRAME_REDS[1]);
}

#[test]
fn an_aseprite_file_shows_its_idle_tag_and_is_preferred_to_a_png_of_its_name() {
    let checked = check(r#"sprite "b""#, &[("art/deep/b.aseprite", &aseprite()), ("art/b.png", &png())]);
    assert_eq!(checked.report, Report::default());
    let bitmap = thumbnail(checked.sprite("b"), 24.0).unwrap();
    assert_eq!(bitmap.size, UVec2::splat(24));
    assert_eq!(bitmap.pixels[0], FRAME_REDS[2]);
}

#[test]
fn an_aseprite_tag_plays_in_its_direction() {
    for (direction, expected) in [(0, [0, 1, 2, 0, 1, 2]), (1, [2, 1, 0, 2, 1, 0]), (2, [0, 1, 2, 1, 0, 1])] {
        let flipbook = flipbook(r#"sprite "a""#, "art/a.ase", &aseprite_with_tag("idle", 0, direction));
        assert_eq!(first_frames(&flipbook, Poses::IDLE), expected, "direction {direction}");
    }
}

#[test]
fn a_named_pose_comes_before_a_pose_that_loops_and_after_one_that_is_played_once() {
    let lines = r#"sprite "a" { sheet width=4; frames "move" 1; frames "open" 3; frames "hurt" 1 to=2 each="0.1s"; }"#;
    let flipbook = flipbook(lines, "art/a.png", &png());
    assert_eq!(first_frames(&flipbook, Poses { built_in: Pose::Move, named: Some("open") }), [2; 6]);
    assert_eq!(first_frames(&flipbook, Poses { built_in: Pose::Hurt, named: Some("open") }), [0, 1, 1, 1, 1, 1]);
}

#[test]
fn a_picture_cannot_load_another_file() {
    let other_file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/assets/square.svg");
    let other_sprite = svg_sprite(&std::fs::read_to_string(other_file).unwrap());
    assert!(thumbnail(&other_sprite, 48.0).unwrap().pixels.contains(&u8::MAX), "the other file draws nothing");

    let image = format!(r#"<image href="{other_file}" width="9" height="9"/>"#);
    let sprite = svg_sprite(&format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{image}</svg>"#));
    assert!(thumbnail(&sprite, 48.0).unwrap().pixels.iter().all(|&byte| byte == 0));
}

fn svg_sprite(svg: &str) -> Sprite {
    Sprite { file: Asset { bytes: svg.as_bytes().into(), ..Asset::default() }, ..Sprite::default() }
}
