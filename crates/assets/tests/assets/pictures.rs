//! Sheets, GIFs and Aseprite files: how they are cut, and which frame shows when.

use crate::files::{FRAME_REDS, aseprite, aseprite_with_tags, gif, numbered_sheet, png, png_of};
use crate::support::check;
use glam::{UVec2, vec2};
use image::{Rgba, RgbaImage};
use wickmoor_assets::{Poses, SpriteArt, sprite_frames, thumbnail};
use wickmoor_quest::Report;
use wickmoor_quest::tables::Pose;

const MOVING: Poses = Poses { built_in: Pose::Move, ..Poses::IDLE };
const OPEN: Poses = Poses { named: Some("open"), ..Poses::IDLE };

fn art(lines: &str, path: &str, bytes: &[u8]) -> SpriteArt {
    check(lines, &[(path, bytes)]).art("a")
}

/// The frames that show in the middle of each of the first six tenths of a second of a pose.
fn first_frames(art: &SpriteArt, poses: Poses) -> [usize; 6] {
    [0.05, 0.15, 0.25, 0.35, 0.45, 0.55].map(|seconds| art.frame_at(poses, crate::support::at(seconds)).unwrap().0)
}

/// The number that is painted in each idle frame of the sprite `a`, and the frames' size.
fn idle_numbers(lines: &str, sheet: &[u8]) -> (Vec<u8>, [u32; 2]) {
    let checked = check(lines, &[("art/sheet.png", sheet)]);
    assert_eq!(checked.report, Report::default());
    let frames = sprite_frames(checked.sprite("a")).unwrap();
    (frames.iter().map(|frame| frame.get_pixel(0, 0)[0]).collect(), frames[0].dimensions().into())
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
fn frames_are_listed_or_counted_along_rows_or_down_columns() {
    let sheet = numbered_sheet([3, 2], 4, 0, 0);
    for (order, frames, numbers) in [
        ("rows", "", &[1, 2, 3, 4, 5, 6][..]),
        ("columns", "", &[1, 4, 2, 5, 3, 6]),
        ("columns", r#"frames "idle" 2 to=4"#, &[4, 2, 5]),
        ("rows", r#"frames "idle" 1 2 1 3"#, &[1, 2, 1, 3]),
        ("rows", r#"frames "idle" 6 3 to=1"#, &[6, 3, 2, 1]),
        ("rows", r#"frames "idle" row=2"#, &[4, 5, 6]),
        ("rows", r#"frames "idle" 2 1 column=3"#, &[6, 3]),
    ] {
        let lines = format!("sprite \"a\" file=\"sheet\" {{ sheet width=4 height=4 order=\"{order}\"\n{frames}\n}}");
        assert_eq!(idle_numbers(&lines, &sheet).0, numbers, "{lines}");
    }
}

#[test]
fn a_margin_and_gaps_are_left_out() {
    let lines = r#"sprite "a" file="sheet" { sheet width=4 height=4 margin=3 gap=1; }"#;
    assert_eq!(idle_numbers(lines, &numbered_sheet([2, 2], 4, 3, 1)), (vec![1, 2, 3, 4], [4, 4]));
}

#[test]
fn the_empty_cells_that_end_a_sheet_are_not_shown() {
    let sheet = RgbaImage::from_fn(8, 8, |x, y| Rgba(if x >= 4 && y >= 4 { [0; 4] } else { [9; 4] }));
    assert_eq!(idle_numbers(r#"sprite "a" file="sheet" { sheet width=4 height=4; }"#, &png_of(&sheet)).0.len(), 3);
}

#[test]
fn any_cell_of_a_tileset_is_a_sprite() {
    let tileset = numbered_sheet([4, 3], 8, 0, 0);
    for (lines, numbers, size) in [
        (r#"style { pixels 8; }; sprite "a" file="art/sheet.png" { cell 2 3; }"#, &[10][..], [8, 8]),
        (r#"sprite "a" file="sheet" { sheet width=8; cell 3 1 wide=2 high=3; }"#, &[3], [16, 24]),
        (
            r#"sprite "sheet" { sheet width=8; }; sprite "a" extends="sheet" { cell 2 2; frames "idle" 1 to=3; }"#,
            &[6, 7, 8],
            [8, 8],
        ),
        (r#"sprite "a" file="sheet" { sheet width=5 height=7 x=8 y=9; }"#, &[6], [5, 7]),
    ] {
        assert_eq!(idle_numbers(lines, &tileset), (numbers.to_vec(), size), "{lines}");
    }
}

#[test]
fn a_frames_size_follows_from_the_directions_and_the_space_between_the_figures() {
    for [width, height, frame_count] in [[16, 16, 4], [16, 24, 3], [32, 48, 4], [48, 48, 6], [16, 32, 4]] {
        let is_figure = |x: u32, y: u32| (width / 4..width * 3 / 4).contains(&(x % width)) && y % height > 2;
        let sheet =
            RgbaImage::from_fn(width * frame_count, height * 4, |x, y| Rgba([u8::from(is_figure(x, y)) * 255; 4]));
        let lines = r#"sprite "a" file="sheet" { sheet rows="down left right up"; }"#;
        assert_eq!(idle_numbers(lines, &png_of(&sheet)).1, [width, height]);
    }
}

#[test]
fn figures_that_touch_by_their_feelers_are_still_told_apart() {
    let is_figure = |x: u32, y: u32| (1..15).contains(&(y % 16)) || (y != 32 && x % 16 < 9);
    let sheet = RgbaImage::from_fn(64, 64, |x, y| Rgba([u8::from(is_figure(x, y)) * 255; 4]));
    let lines = r#"sprite "a" file="sheet" { sheet columns="down up left right"; }"#;
    assert_eq!(idle_numbers(lines, &png_of(&sheet)).1, [16, 16]);
}

#[test]
fn one_layout_serves_sheets_of_different_lengths() {
    let lines = r#"sprite "person" template=#true {
                       sheet height=4 columns="down up"; frames "move" 1 to=3 each="0.1s"; frames "attack" 4
                   }
                   sprite "a" extends="person""#;
    let attacking = Poses { built_in: Pose::Attack, ..Poses::IDLE };
    let long = art(lines, "art/a.png", &numbered_sheet([2, 4], 4, 0, 0));
    assert_eq!(first_frames(&long, MOVING), [0, 2, 4, 0, 2, 4]);
    assert_eq!(first_frames(&long, attacking), [6; 6]);
    let short = art(lines, "art/a.png", &numbered_sheet([2, 2], 4, 0, 0));
    assert_eq!(first_frames(&short, MOVING), [0, 2, 0, 2, 0, 2]);
    assert_eq!(first_frames(&short, attacking), [0; 6]);
}

#[test]
fn a_gif_plays_with_its_own_timing() {
    assert_eq!(first_frames(&art("", "art/a.gif", &gif([100, 300, 100])), Poses::IDLE), [0, 1, 1, 1, 2, 0]);
    assert_eq!(first_frames(&art("", "art/a.gif", &gif([0; 3])), Poses::IDLE), [0, 1, 2, 0, 1, 2]);
}

#[test]
fn a_file_is_read_as_what_it_is_whatever_it_is_called() {
    assert_eq!(check(r#"sprite "a""#, &[("art/a.png", &gif([100; 3]))]).report, Report::default());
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
fn an_aseprite_tag_plays_in_its_direction_as_often_as_it_says() {
    for (direction, passes, expected) in [
        (0, 0, [0, 1, 2, 0, 1, 2]),
        (1, 0, [2, 1, 0, 2, 1, 0]),
        (2, 0, [0, 1, 2, 1, 0, 1]),
        (3, 0, [2, 1, 0, 1, 2, 1]),
        (0, 1, [0, 1, 2, 2, 2, 2]),
        (2, 1, [0, 1, 2, 2, 2, 2]),
        (3, 2, [2, 1, 0, 1, 2, 2]),
    ] {
        let art = art("", "art/a.ase", &aseprite_with_tags(&[("Open", [0, 2], direction, passes)]));
        assert_eq!(first_frames(&art, OPEN), expected, "direction {direction}, {passes} passes");
    }
}

#[test]
fn a_walk_goes_on_whatever_its_tag_says() {
    let art = art("", "art/a.ase", &aseprite_with_tags(&[("Walk", [0, 2], 0, 1)]));
    assert_eq!(first_frames(&art, MOVING), [0, 1, 2, 0, 1, 2]);
}

#[test]
fn pixels_that_are_not_square_keep_their_shape() {
    let mut file = aseprite();
    // This is the width of a pixel.
    file[34] = 2;
    let checked = check(r#"sprite "a" { sheet scale=3; }"#, &[("art/a.ase", &file)]);
    assert_eq!(checked.drawn_area("a"), [vec2(-12.0, -12.0), vec2(12.0, 0.0)]);
}

#[test]
fn a_named_pose_comes_before_a_pose_that_loops_and_after_one_that_is_played_once() {
    let lines = r#"sprite "a" { sheet width=4; frames "move" 1; frames "open" 3; frames "hurt" 1 to=2 each="0.1s"; }"#;
    let art = art(lines, "art/a.png", &png());
    assert_eq!(first_frames(&art, Poses { built_in: Pose::Move, ..OPEN }), [2; 6]);
    assert_eq!(first_frames(&art, Poses { built_in: Pose::Hurt, ..OPEN }), [0, 1, 1, 1, 1, 1]);
}
