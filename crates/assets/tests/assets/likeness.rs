//! Guessing what an imported picture is.

use glam::uvec2;
use image::{Rgba, RgbaImage};
use wickmoor_assets::{Likeness, guess_likeness};

/// A picture of so many frames, each with an oval in its middle.
fn figures([columns, rows]: [u32; 2], [width, height]: [u32; 2]) -> RgbaImage {
    RgbaImage::from_fn(columns * width, rows * height, |x, y| {
        let share_of_frame = (uvec2(x % width, y % height).as_vec2() + 0.5) / uvec2(width, height).as_vec2();
        let is_inside = (share_of_frame - 0.5).length() < 0.42;
        Rgba([200, 90, 40, if is_inside { 255 } else { 0 }])
    })
}

#[test]
fn frames_are_found_from_the_clear_lines_between_figures() {
    for (count, size) in [([4, 4], [16, 16]), ([3, 4], [24, 32]), ([6, 1], [32, 32]), ([9, 4], [64, 64])] {
        assert_eq!(guess_likeness(&figures(count, size)), Likeness::Sheet { frame_size: size.into() });
    }
}

#[test]
fn one_figure_is_a_picture() {
    assert_eq!(guess_likeness(&figures([1, 1], [48, 64])), Likeness::Picture);
}

#[test]
fn a_picture_with_no_clear_space_is_a_tileset() {
    let tiles = RgbaImage::from_fn(128, 48, |x, y| Rgba([(x / 16 * 30) as u8, (y / 16 * 80) as u8, 0, 255]));
    assert_eq!(guess_likeness(&tiles), Likeness::Tileset { tile_size: uvec2(16, 16) });
}
