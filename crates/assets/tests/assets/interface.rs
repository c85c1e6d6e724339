//! Boxes and gauges that are made from a quest's own pictures.

use glam::uvec2;
use image::{Rgba, RgbaImage};
use wickmoor_assets::{NineSlice, gauge_stages};

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
const PALE: Rgba<u8> = Rgba([250, 240, 230, 255]);
const DARK: Rgba<u8> = Rgba([30, 30, 30, 255]);

/// A box with a red rim two pixels wide.
fn framed(width: u32, height: u32, inside: Rgba<u8>) -> RgbaImage {
    let is_inside = |x, y| (2..width - 2).contains(&x) && (2..height - 2).contains(&y);
    RgbaImage::from_fn(width, height, |x, y| if is_inside(x, y) { inside } else { RED })
}

/// An icon four pixels square, of which this many columns are red.
fn stage(filled_columns: u32) -> RgbaImage {
    RgbaImage::from_fn(4, 4, |x, _| if x < filled_columns { RED } else { PALE })
}

#[test]
fn a_box_keeps_its_rim_at_any_size() {
    let slices = NineSlice::new(framed(12, 12, PALE), None);
    assert_eq!(slices.rim_width(), 2);
    for size in [uvec2(12, 12), uvec2(101, 37), uvec2(7, 30), uvec2(5, 5)] {
        assert_eq!(slices.resized(size), framed(size.x, size.y, PALE), "{size}");
    }
}

#[test]
fn a_pattern_is_repeated_and_a_gradient_is_stretched() {
    let striped_and_shaded = RgbaImage::from_fn(12, 12, |x, y| Rgba([x as u8 % 2 * 200, y as u8 * 20, 0, 255]));
    let resized = NineSlice::new(striped_and_shaded, Some(2)).resized(uvec2(40, 40));
    for index in 0..39 {
        assert_ne!(resized.get_pixel(index, 20)[0], resized.get_pixel(index + 1, 20)[0]);
        assert!(resized.get_pixel(20, index)[1] <= resized.get_pixel(20, index + 1)[1]);
    }
}

#[test]
fn a_box_knows_whether_it_needs_dark_text() {
    assert!(NineSlice::new(framed(12, 12, PALE), None).is_light());
    assert!(!NineSlice::new(framed(12, 12, DARK), None).is_light());
}

#[test]
fn a_box_can_be_made_from_the_smallest_pictures_with_any_border() {
    for side in 1..5 {
        for border in [None, Some(0), Some(1000)] {
            let slices = NineSlice::new(RgbaImage::from_pixel(side, side, RED), border);
            assert_eq!(slices.resized(uvec2(9, 1)), RgbaImage::from_pixel(9, 1, RED));
        }
    }
}

#[test]
fn the_stages_of_a_gauge_run_from_empty_to_full_whichever_way_they_are_drawn() {
    let filling: Vec<RgbaImage> = (0..5).map(stage).collect();
    let emptying: Vec<RgbaImage> = (0..5).rev().map(stage).collect();
    let uncut = RgbaImage::from_fn(20, 4, |x, y| *emptying[x as usize / 4].get_pixel(x % 4, y));
    for frames in [&filling, &emptying, &vec![uncut]] {
        assert_eq!(gauge_stages(frames, 4).as_ref(), Some(&filling));
    }
}

#[test]
fn a_strip_of_quarters_serves_for_halves_and_for_whole_icons() {
    let strip = [RgbaImage::from_fn(20, 4, |x, y| *stage(x / 4).get_pixel(x % 4, y))];
    assert_eq!(gauge_stages(&strip, 2), Some(vec![stage(0), stage(2), stage(4)]));
    assert_eq!(gauge_stages(&strip, 1), Some(vec![stage(0), stage(4)]));
}

#[test]
fn other_pictures_are_not_taken_for_the_stages_of_a_gauge() {
    assert_eq!(gauge_stages(&[stage(4)], 3), None);
    let wedge = RgbaImage::from_fn(12, 4, |x, y| if y <= x / 3 { RED } else { Rgba([0; 4]) });
    assert_eq!(gauge_stages(&[wedge], 1), None);
    assert_eq!(gauge_stages(&[stage(4), stage(2), stage(0)], 1), None);
}
