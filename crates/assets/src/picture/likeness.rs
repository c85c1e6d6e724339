//! A guess at what a picture that nothing describes is, for a maker to correct.

use super::grid::Profile;
use glam::{UVec2, uvec2};
use image::RgbaImage;
use wickmoor_quest::tables::Lanes;

const MIN_FRAME_SIDE: u32 = 8;
/// A frame is at most this many times as long one way as the other.
const MAX_ASPECT: u32 = 2;
/// Fewer frames than this may well be the parts of one figure.
const MIN_FRAMES: u32 = 3;
/// A picture with more than this share of its pixels drawn has no room between figures.
const MAX_DRAWN_SHARE_OF_SHEET: f32 = 0.8;
/// The usual sides of a tile, the commonest first.
const TILE_SIDES: [u32; 4] = [16, 32, 24, 8];
const MIN_TILES: u32 = 4;
/// A larger picture with no clear space is more likely a painting.
const MAX_TILESET_SIDE: u32 = 1024;

/// What a picture looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// One thing.
    Picture,
    /// Figures in equal frames.
    Sheet {
        /// In pixels.
        frame_size: UVec2,
    },
    /// Tiles, edge to edge.
    Tileset {
        /// In pixels.
        tile_size: UVec2,
    },
}

/// Guesses from the clear lines between figures or, where there are none, from the picture's size.
pub fn guess_likeness(picture: &RgbaImage) -> Likeness {
    let size = UVec2::from(picture.dimensions());
    let drawn_count = picture.pixels().filter(|pixel| pixel[3] > 0).count();
    let is_sparse = (drawn_count as f32) < size.as_vec2().element_product() * MAX_DRAWN_SHARE_OF_SHEET;
    if let Some(frame_size) = is_sparse.then(|| frame_size_of(picture)).flatten() {
        return Likeness::Sheet { frame_size };
    }
    let fits =
        |&tile_size: &UVec2| size % tile_size == UVec2::ZERO && (size / tile_size).element_product() >= MIN_TILES;
    let is_large = (size / TILE_SIDES[0]).min_element() >= MIN_TILES * 2;
    match TILE_SIDES.into_iter().map(UVec2::splat).find(fits) {
        Some(tile_size) if (is_large || !is_sparse) && size.max_element() <= MAX_TILESET_SIDE => {
            Likeness::Tileset { tile_size }
        }
        _ => Likeness::Picture,
    }
}

/// The frame whose edges cut the least of what is drawn, and of those the smallest.
fn frame_size_of(picture: &RgbaImage) -> Option<UVec2> {
    let size = UVec2::from(picture.dimensions());
    let [widths, heights] = [(Lanes::Rows, size.x), (Lanes::Columns, size.y)].map(|(lanes, total)| {
        let profile = Profile::of(picture, lanes);
        let lengths = (MIN_FRAME_SIDE..=total).filter(|&length| total.is_multiple_of(length));
        lengths.filter(|&length| profile.parts_figures(length as usize)).collect::<Vec<u32>>()
    });
    let sizes = widths.iter().flat_map(|&width| heights.iter().map(move |&height| uvec2(width, height)));
    let is_likely = |frame: &UVec2| {
        frame.max_element() <= frame.min_element() * MAX_ASPECT && (size / frame).element_product() >= MIN_FRAMES
    };
    sizes.filter(is_likely).min_by_key(|frame| (frame.element_product(), frame.x.abs_diff(frame.y)))
}
