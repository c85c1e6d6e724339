//! The one texture that holds every sprite and tile, each rasterised at the display's scale when it is first drawn.
//!
//! [`Atlas`] remembers what is where. `packer` finds room in the texture, and queues the pixels for `gpu` to upload.
//! `map_pictures` cuts up a map's own pictures. A region of the atlas is a `Rect` in texture coordinates, from 0 to 1.

mod map_pictures;
mod packer;
mod solidity;
mod sprites;

pub(crate) use map_pictures::MapImage;
pub(crate) use packer::{ATLAS_SIDE, UploadQueue};

use glam::{UVec2, Vec2};
use map_pictures::MapPictures;
use packer::Packer;
use rustc_hash::FxHashMap;
use solidity::Solidity;
use sprites::SpritePictures;
use std::collections::hash_map::Entry;
use wickmoor_assets::{Raster, SpriteArt};
use wickmoor_quest::tables::{Rect, SpriteId, Tables, TilesetId};

/// Sprites move by fractions of a pixel, and stay crisp if they have this many times the pixels that they need.
const OVERSAMPLING: f32 = 1.5;
/// The scale changes in steps, so that dragging a window's edge does not rasterise everything at every pixel.
const SCALE_STEP: f32 = 0.5;
const MAX_SCALE: f32 = 3.0;
/// A sprite that is drawn larger or smaller is rasterised at the nearest multiple of this zoom.
const ZOOM_STEP: f32 = 0.25;
const MAX_ZOOM_STEPS: f32 = 16.0;
/// An SVG's region starts this far inside its clear margin, so that filtering never reads a neighbour's pixels.
const SPRITE_INSET_PIXELS: f32 = 0.5;
/// Pixel art is not filtered, so it needs only enough to cover rounding.
const PIXEL_ART_INSET_PIXELS: f32 = 1.0 / 256.0;
/// Pixel art is rasterised this much finer, so that rounding never makes it smaller than it is.
const PIXEL_ART_SCALE_MARGIN: f32 = 1.0001;

/// How finely sprites are rasterised.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Fineness {
    /// How many pixels of the atlas a sprite pixel gets.
    scale: f32,
    inset_pixels: f32,
}

impl Fineness {
    /// For sprites that are filtered, on a display that has this many pixels for each of theirs.
    pub(crate) fn smooth(display_scale: f32) -> Fineness {
        let scale_steps = (display_scale * OVERSAMPLING / SCALE_STEP).ceil();
        Fineness { scale: (scale_steps * SCALE_STEP).clamp(SCALE_STEP, MAX_SCALE), inset_pixels: SPRITE_INSET_PIXELS }
    }

    /// For sprites that are drawn pixel for pixel, into a picture that has this many pixels for each of theirs.
    pub(crate) fn exact(picture_scale: f32) -> Fineness {
        Fineness { scale: picture_scale * PIXEL_ART_SCALE_MARGIN, inset_pixels: PIXEL_ART_INSET_PIXELS }
    }
}

/// A part of a sprite, or a whole one, that is in the atlas.
#[derive(Clone, Debug)]
pub(crate) struct SpritePiece {
    /// The index of the sprite's declared part that this is, if it is one.
    pub part: Option<usize>,
    /// In sprite pixels from the sprite's feet.
    pub centre: Vec2,
    /// In sprite pixels.
    pub half_size: Vec2,
    pub atlas_region: Rect,
    pub solidity: Solidity,
}

#[derive(PartialEq, Eq, Hash)]
struct SpriteKey {
    sprite: SpriteId,
    frame: usize,
    zoom_steps: u32,
}

/// A cache of what has been rasterised into the texture.
///
/// A picture that cannot be decoded is remembered as missing, and is not drawn. Checking the quest is what reports it.
pub(crate) struct Atlas {
    packer: Packer,
    sprite_pieces: FxHashMap<SpriteKey, Vec<SpritePiece>>,
    sprite_pictures: SpritePictures,
    map_pictures: MapPictures,
    /// At full quality.
    fineness: Fineness,
    /// A share of full resolution, which is lowered if one screen's sprites do not fit.
    quality: f32,
}

impl Atlas {
    pub(crate) fn new() -> Atlas {
        Atlas {
            packer: Packer::new(),
            sprite_pieces: FxHashMap::default(),
            sprite_pictures: SpritePictures::default(),
            map_pictures: MapPictures::default(),
            fineness: Fineness::smooth(1.0),
            quality: 1.0,
        }
    }

    /// Gets ready for a frame. The atlas starts again if the scale has changed, or another view has used the texture.
    pub(crate) fn begin_frame(&mut self, fineness: Fineness) {
        if !self.packer.holds_texture() || fineness != self.fineness {
            self.packer.take_texture();
            self.fineness = fineness;
            self.clear(1.0);
        }
        self.packer.has_overflowed = false;
    }

    /// Empties the texture. What is drawn next is rasterised at this share of full resolution.
    pub(crate) fn clear(&mut self, quality: f32) {
        self.packer.clear();
        self.sprite_pieces.clear();
        self.map_pictures.clear();
        self.quality = quality;
    }

    /// The share of full resolution that things are being packed at.
    pub(crate) fn quality(&self) -> f32 {
        self.quality
    }

    /// Whether something has been left out of this frame for lack of room.
    pub(crate) fn has_overflowed(&self) -> bool {
        self.packer.has_overflowed
    }

    pub(crate) fn upload_queue(&self) -> UploadQueue {
        self.packer.upload_queue()
    }

    /// The picture of a sprite, unless its file is damaged.
    pub(crate) fn sprite_art(&mut self, tables: &Tables, sprite: SpriteId) -> Option<&SpriteArt> {
        self.sprite_pictures.get(tables, sprite)
    }

    /// The pieces of one frame of a sprite, from back to front. `zoom` is the size that it is drawn at, as a factor.
    pub(crate) fn sprite_pieces(
        &mut self,
        tables: &Tables,
        sprite: SpriteId,
        frame: usize,
        zoom: f32,
    ) -> &[SpritePiece] {
        let zoom_steps = (zoom.abs() / ZOOM_STEP).round().clamp(1.0, MAX_ZOOM_STEPS);
        let vacancy = match self.sprite_pieces.entry(SpriteKey { sprite, frame, zoom_steps: zoom_steps as u32 }) {
            Entry::Occupied(known) => return known.into_mut(),
            Entry::Vacant(vacancy) => vacancy,
        };
        let scale = self.fineness.scale * self.quality * zoom_steps * ZOOM_STEP;
        let mut pieces = Vec::new();
        let art = self.sprite_pictures.get(tables, sprite);
        for raster in art.into_iter().flat_map(|art| art.rasterise(&tables[sprite], frame, scale)) {
            pieces.extend(match tables[sprite].sheet {
                Some(_) => pack_frame(&mut self.packer, raster),
                None => pack_drawing(&mut self.packer, raster, self.fineness.inset_pixels),
            });
        }
        vacancy.insert(pieces)
    }

    /// The region that holds a block of one of a map's own images. It is `None` if there is nothing to draw.
    pub(crate) fn map_block_region(&mut self, tables: &Tables, image: &MapImage, block: UVec2) -> Option<Rect> {
        self.map_pictures.block_region(&mut self.packer, tables, image, block)
    }

    /// The box that holds every tile of a map's own tileset, from the top left corner of its cell.
    pub(crate) fn tile_reach(&mut self, tables: &Tables, tileset: TilesetId) -> Rect {
        self.map_pictures.reach(tables, tileset)
    }
}

/// Puts a frame of pixels into the texture, if there is room. It is drawn to its very edges, so it is given a border.
fn pack_frame(packer: &mut Packer, raster: Raster) -> Option<SpritePiece> {
    Some(SpritePiece {
        part: raster.part,
        centre: raster.corner + raster.size / 2.0,
        half_size: raster.size / 2.0,
        solidity: Solidity::of(&raster.bitmap),
        atlas_region: packer.pack(raster.bitmap.with_border(), 1.0)?,
    })
}

/// Puts a piece of an SVG into the texture, if there is room.
fn pack_drawing(packer: &mut Packer, raster: Raster, inset_pixels: f32) -> Option<SpritePiece> {
    let share_inside_inset = 1.0 - 2.0 * inset_pixels / raster.bitmap.size.as_vec2();
    Some(SpritePiece {
        part: raster.part,
        centre: raster.corner + raster.size / 2.0,
        half_size: raster.size / 2.0 * share_inside_inset,
        solidity: Solidity::of(&raster.bitmap),
        atlas_region: packer.pack(raster.bitmap, inset_pixels)?,
    })
}
