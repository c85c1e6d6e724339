//! Keeps the parts of a map's own pictures in the atlas.
//!
//! A tile or an image layer is cut into blocks, and only those in sight are packed, so it can be larger than the atlas.

use super::packer::Packer;
use glam::{IVec2, UVec2, Vec2, ivec2, uvec2};
use image::RgbaImage;
use rustc_hash::FxHashMap;
use wickmoor_assets::{Bitmap, premultiply};
use wickmoor_quest::tables::{Rect, Tables, Tileset, TilesetId};
use wickmoor_tilemap::FLIP_DIAGONAL;

/// The longest side of a block, in pixels of the atlas. With its border, eight fit across it.
const BLOCK_SIDE: u32 = 508;
/// The pixels round a block are packed with it, for filtering to read. At an image's edge they repeat its last.
const BORDER_PIXELS: u32 = 1;
const CHANNELS: usize = 4;

/// A rectangle of one of a tileset's pictures, at the fineness that it is packed at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MapImage {
    pub tileset: TilesetId,
    /// The picture's index in the tileset.
    pub picture: usize,
    /// In the picture's pixels.
    pub corner: UVec2,
    /// In the picture's pixels.
    pub size: UVec2,
    /// How many of the picture's pixels go into one of the atlas, along a side.
    pub reduction: u32,
}

impl MapImage {
    /// The side of a whole block, in the picture's pixels.
    pub(crate) fn block_side(&self) -> u32 {
        BLOCK_SIDE * self.reduction
    }

    /// The size of the block in this column and row, in the picture's pixels.
    pub(crate) fn block_size(&self, block: UVec2) -> UVec2 {
        (self.size - block * self.block_side()).min(UVec2::splat(self.block_side()))
    }
}

/// What is known of the maps' pictures. One that cannot be decoded is remembered as missing.
#[derive(Default)]
pub(super) struct MapPictures {
    decoded: FxHashMap<(TilesetId, usize), Option<RgbaImage>>,
    block_regions: FxHashMap<(MapImage, UVec2), Option<Rect>>,
    reaches: FxHashMap<TilesetId, Rect>,
}

impl MapPictures {
    /// Forgets what has been packed.
    pub(super) fn clear(&mut self) {
        self.block_regions.clear();
    }

    /// The region that holds a block. It is `None` if the block is clear all over, or cannot be drawn.
    pub(super) fn block_region(
        &mut self,
        packer: &mut Packer,
        tables: &Tables,
        image: &MapImage,
        block: UVec2,
    ) -> Option<Rect> {
        *self.block_regions.entry((*image, block)).or_insert_with(|| {
            let entry = self.decoded.entry((image.tileset, image.picture));
            let picture = entry.or_insert_with(|| tables[image.tileset].pictures[image.picture].pixels().ok());
            let bitmap = cut_block(picture.as_ref()?, image, block);
            if bitmap.pixels.iter().all(|&channel| channel == 0) {
                return None;
            }
            // The last pixel of a reduced block may stand for fewer of the picture's than the others do.
            let packed_size = (bitmap.size - 2 * BORDER_PIXELS).as_vec2();
            let share_used = image.block_size(block).as_vec2() / image.reduction as f32 / packed_size;
            let region = packer.pack(bitmap, BORDER_PIXELS as f32)?;
            Some(Rect { min: region.min, max: region.min + region.size() * share_used })
        })
    }

    /// The box that holds every tile of a tileset, however it is flipped, from the top left corner of its cell.
    pub(super) fn reach(&mut self, tables: &Tables, tileset: TilesetId) -> Rect {
        *self.reaches.entry(tileset).or_insert_with(|| reach_of(&tables[tileset]))
    }
}

fn reach_of(tileset: &Tileset) -> Rect {
    let mut reach = Rect { min: Vec2::ZERO, max: Vec2::ONE };
    let cell_size = tileset.cell_size_in_pixels.unwrap_or(Vec2::ONE);
    for tile in tileset.tiles.values() {
        for image in tile.image.iter().chain(tile.frames.iter().map(|frame| &frame.image)) {
            for flips in [0, FLIP_DIAGONAL] {
                let placement = image.placement(flips);
                let corner = Vec2::Y + placement.corner / cell_size;
                reach.min = reach.min.min(corner);
                reach.max = reach.max.max(corner + placement.size / cell_size);
            }
        }
    }
    reach
}

/// Copies a block, with its border.
fn cut_block(picture: &RgbaImage, image: &MapImage, block: UVec2) -> Bitmap {
    let reduce = |size: UVec2| (size + image.reduction - 1) / image.reduction;
    let size = reduce(image.block_size(block)) + 2 * BORDER_PIXELS;
    let first = (block * BLOCK_SIDE).as_ivec2() - BORDER_PIXELS as i32;
    let last_of_image = reduce(image.size).as_ivec2() - 1;
    let mut pixels = Vec::with_capacity(size.element_product() as usize * CHANNELS);
    for y in 0..size.y as i32 {
        for x in 0..size.x as i32 {
            let start = (first + ivec2(x, y)).clamp(IVec2::ZERO, last_of_image).as_uvec2() * image.reduction;
            let end = (start + image.reduction).min(image.size);
            pixels.extend_from_slice(&mean_colour(picture, image.corner + start, image.corner + end));
        }
    }
    Bitmap { size, pixels }
}

/// The premultiplied mean of the pixels from `start` up to `end`.
fn mean_colour(picture: &RgbaImage, start: UVec2, end: UVec2) -> [u8; CHANNELS] {
    let mut totals = [0; CHANNELS];
    for y in start.y..end.y {
        for x in start.x..end.x {
            for (total, channel) in totals.iter_mut().zip(premultiply(pixel_at(picture, uvec2(x, y)))) {
                *total += u32::from(channel);
            }
        }
    }
    let count = (end - start).element_product();
    totals.map(|total| ((total + count / 2) / count) as u8)
}

/// A tileset may claim tiles that lie beyond the edge of its picture, and those are clear.
fn pixel_at(picture: &RgbaImage, position: UVec2) -> [u8; CHANNELS] {
    picture.get_pixel_checked(position.x, position.y).map_or([0; CHANNELS], |pixel| pixel.0)
}
