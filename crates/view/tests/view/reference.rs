//! Small quests are drawn and compared with the pictures in the `reference` folder.
//!
//! With `WICKMOOR_REWRITE=1` the pictures are drawn afresh instead. Look at them before committing them.

use crate::support::{Play, quest_text, reference_path, small_quest};
use image::RgbaImage;
use std::path::PathBuf;

const SIZE_IN_PIXELS: [u32; 2] = [480, 270];
/// The maps are half a screen wide.
const ZOOM: f32 = 2.0;
const TICKS_PLAYED: u32 = 30;

/// Adapters round and filter differently, so a channel may be off by this much before its pixel counts as changed.
const CHANNEL_TOLERANCE: u8 = 10;
/// Adapters also disagree about a few pixels on hard edges.
const MAX_CHANGED_PIXELS: usize = 100;
/// The limit on the mean difference of a channel, which catches a slight change of the whole picture.
const MAX_MEAN_DIFFERENCE: f64 = 1.5;

/// How far one picture is from another.
#[derive(Debug)]
struct Difference {
    changed_pixels: usize,
    mean: f64,
}

impl Difference {
    fn between(actual: &RgbaImage, expected: &RgbaImage) -> Difference {
        assert_eq!(actual.dimensions(), expected.dimensions());
        let mut changed_pixels = 0;
        let mut total = 0.0;
        for (actual_pixel, expected_pixel) in actual.pixels().zip(expected.pixels()) {
            let channels = [0, 1, 2].map(|channel| actual_pixel[channel].abs_diff(expected_pixel[channel]));
            if channels.iter().any(|&difference| difference > CHANNEL_TOLERANCE) {
                changed_pixels += 1;
            }
            total += channels.map(f64::from).iter().sum::<f64>();
        }
        Difference { changed_pixels, mean: total / f64::from(actual.width() * actual.height() * 3) }
    }

    fn is_tolerated(&self) -> bool {
        self.changed_pixels <= MAX_CHANGED_PIXELS && self.mean <= MAX_MEAN_DIFFERENCE
    }
}

fn reference_picture(name: &str) -> RgbaImage {
    image::open(reference_path(&format!("{name}.png"))).unwrap().into_rgba8()
}

/// Plays the start of a quest with no input, and draws its last tick.
fn draw(quest_text: &str, quick_light: bool) -> RgbaImage {
    let mut play = Play::new(small_quest(quest_text));
    play.view.zoom = ZOOM;
    play.view.options.quick_light = quick_light;
    play.wait(TICKS_PLAYED);
    play.draw(SIZE_IN_PIXELS)
}

fn assert_matches_reference(name: &str, quick_light: bool) {
    let actual = draw(&quest_text(name), quick_light);
    if std::env::var_os("WICKMOOR_REWRITE").is_some() {
        actual.save(reference_path(&format!("{name}.png"))).unwrap();
    }
    let difference = Difference::between(&actual, &reference_picture(name));
    if !difference.is_tolerated() {
        let kept = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        actual.save(&kept).unwrap();
        panic!("{} differs from {name}.png: {difference:?}; to accept it, set WICKMOOR_REWRITE=1", kept.display());
    }
}

#[test]
fn grounds_have_soft_edges_and_walls_stand_on_their_tiles() {
    assert_matches_reference("ground", false);
}

#[test]
fn sprites_are_animated_and_lit() {
    assert_matches_reference("lighting", false);
}

#[test]
fn warnings_and_shots_are_drawn() {
    assert_matches_reference("combat", false);
}

#[test]
fn fog_is_cleared_as_far_as_walls_allow() {
    assert_matches_reference("fog", false);
}

#[test]
fn a_sheet_is_drawn_crisply_in_each_pose() {
    assert_matches_reference("sheet", false);
}

#[test]
fn a_tiled_map_is_drawn_with_its_flips_in_quick_light() {
    assert_matches_reference("tiled", true);
}

#[test]
fn a_small_change_to_what_is_drawn_is_not_tolerated() {
    if std::env::var_os("WICKMOOR_REWRITE").is_some() {
        // The other tests are writing the pictures that this one reads.
        return;
    }
    for (name, old, new) in [
        ("ground", "#8a5f42", "#9a6f42"),
        ("lighting", "radius=3.5", "radius=3.7"),
        ("lighting", "swing 50", "swing 20"),
        ("combat", "arc=70", "arc=74"),
        ("fog", "reveal 3.5", "reveal 3.8"),
        ("sheet", "#47506a", "#4a536d"),
    ] {
        let changed = draw(&quest_text(name).replace(old, new), false);
        let difference = Difference::between(&changed, &reference_picture(name));
        assert!(!difference.is_tolerated(), "{name} with {new}: {difference:?}");
    }
}

#[test]
fn the_rounding_and_stray_pixels_of_another_adapter_are_tolerated() {
    let exact = draw(&quest_text("ground"), false);
    let mut rough = exact.clone();
    for (index, pixel) in rough.pixels_mut().enumerate() {
        for channel in 0..3 {
            let error = ((index + channel) % 5) as i8 - 2;
            pixel[channel] = pixel[channel].saturating_add_signed(error);
        }
        if index % 2000 == 0 {
            pixel[0] ^= 0x80;
        }
    }
    let difference = Difference::between(&rough, &exact);
    assert!(difference.is_tolerated(), "{difference:?}");
}
