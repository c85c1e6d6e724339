//! The one texture that holds every sprite and tile, each rasterised at the display's scale when it is first drawn.
//!
//! [`Atlas`] remembers what is where. `packer` finds room in the texture, and queues the pixels for `gpu` to upload.
//! `tile` cuts tiles out of a map's pictures. A region of the atlas is a `Rect` in texture coordinates, from 0 to 1.

mod packer;
mod tile;

pub(crate) use packer::{ATLAS_SIDE, UploadQueue};

use crate::units::PIXELS_PER_TILE;
use glam::{UVec2, Vec2};
use image::RgbaImage;
use packer::Packer;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use wickmoor_assets::{Flipbook, Raster, rasterise_svg};
use wickmoor_quest::tables::{Rect, SpriteId, Tables, TilesetId};
use wickmoor_tilemap::TileImage;

/// Sprites move by fractions of a pixel, and stay crisp if they have this many times the pixels that they need.
const OVERSAMPLING: f32 = 1.5;
/// The scale changes in steps, so that dragging a window's edge does not rasterise everything at every pixel.
const SCALE_STEP: f32 = 0.5;
const MAX_SCALE: f32 = 3.0;
/// A sprite that is drawn larger or smaller is rasterised at the nearest multiple of this zoom.
const ZOOM_STEP: f32 = 0.25;
const MAX_ZOOM_STEPS: f32 = 16.0;
/// A sprite's region starts this far inside its pixels, so that filtering never reads a neighbour's.
const SPRITE_INSET_PIXELS: f32 = 0.5;

/// A part of a sprite, or a whole one, that is in the atlas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpritePiece {
    /// The index of the sprite's declared part that this is, if it is one.
    pub part: Option<usize>,
    /// In sprite pixels from the sprite's feet.
    pub centre: Vec2,
    /// In sprite pixels.
    pub half_size: Vec2,
    pub atlas_region: Rect,
}

#[derive(PartialEq, Eq, Hash)]
struct SpriteKey {
    sprite: SpriteId,
    frame: usize,
    zoom_steps: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PictureKey {
    tileset: TilesetId,
    picture: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct TileKey {
    picture: PictureKey,
    corner: UVec2,
    size: UVec2,
}

/// A cache of what has been rasterised into the texture.
///
/// A picture that cannot be decoded is remembered as missing, and is not drawn. Checking the quest is what reports it.
pub(crate) struct Atlas {
    packer: Packer,
    sprite_pieces: HashMap<SpriteKey, Vec<SpritePiece>>,
    tile_regions: HashMap<TileKey, Option<Rect>>,
    flipbooks: Flipbooks,
    tileset_pictures: HashMap<PictureKey, Option<RgbaImage>>,
    /// How many pixels of the atlas a sprite pixel gets, at full quality.
    scale: f32,
    /// A share of full resolution, which is lowered if one screen's sprites do not fit.
    quality: f32,
}

impl Atlas {
    pub(crate) fn new() -> Atlas {
        Atlas {
            packer: Packer::new(),
            sprite_pieces: HashMap::new(),
            tile_regions: HashMap::new(),
            flipbooks: Flipbooks::default(),
            tileset_pictures: HashMap::new(),
            scale: 1.0,
            quality: 1.0,
        }
    }

    /// Gets ready for a frame. The atlas starts again if the scale has changed, or another view has used the texture.
    pub(crate) fn begin_frame(&mut self, display_pixels_per_sprite_pixel: f32) {
        let scale_steps = (display_pixels_per_sprite_pixel * OVERSAMPLING / SCALE_STEP).ceil();
        let scale = (scale_steps * SCALE_STEP).clamp(SCALE_STEP, MAX_SCALE);
        if !self.packer.holds_texture() || scale != self.scale {
            self.packer.take_texture();
            self.scale = scale;
            self.clear(1.0);
        }
        self.packer.has_overflowed = false;
    }

    /// Empties the texture. What is drawn next is rasterised at this share of full resolution.
    pub(crate) fn clear(&mut self, quality: f32) {
        self.packer.clear();
        self.sprite_pieces.clear();
        self.tile_regions.clear();
        self.quality = quality;
    }

    /// Whether something has been left out of this frame for lack of room.
    pub(crate) fn has_overflowed(&self) -> bool {
        self.packer.has_overflowed
    }

    pub(crate) fn upload_queue(&self) -> UploadQueue {
        self.packer.upload_queue()
    }

    /// The frames of a sprite, unless it is an SVG.
    pub(crate) fn flipbook(&mut self, tables: &Tables, sprite: SpriteId) -> Option<&Flipbook> {
        self.flipbooks.get(tables, sprite)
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
        let scale = self.scale * self.quality * zoom_steps * ZOOM_STEP;
        let mut pieces = Vec::new();
        for raster in rasterise(&mut self.flipbooks, tables, sprite, frame, scale) {
            if let Some(piece) = pack_raster(&mut self.packer, raster) {
                pieces.push(piece);
            }
        }
        vacancy.insert(pieces)
    }

    /// The region that holds a tile of one of a map's own pictures. It is `None` if the tile cannot be drawn.
    pub(crate) fn tile_region(&mut self, tables: &Tables, tileset: TilesetId, image: TileImage) -> Option<Rect> {
        let picture = PictureKey { tileset, picture: image.picture };
        let key = TileKey { picture, corner: image.corner, size: image.size };
        if let Some(&known) = self.tile_regions.get(&key) {
            return known;
        }
        let region = self.pack_tile(tables, &key);
        self.tile_regions.insert(key, region);
        region
    }

    fn pack_tile(&mut self, tables: &Tables, key: &TileKey) -> Option<Rect> {
        let tileset = &tables[key.picture.tileset];
        let entry = self.tileset_pictures.entry(key.picture);
        let picture = entry.or_insert_with(|| tileset.pictures[key.picture.picture].pixels().ok()).as_ref()?;
        let cell_height_in_pixels = tileset.cell_size_in_pixels?.y;
        let wanted_scale = self.scale * self.quality * PIXELS_PER_TILE / OVERSAMPLING / cell_height_in_pixels;
        let bitmap = tile::enlarge(picture, key.corner, key.size, wanted_scale);
        self.packer.pack(bitmap, tile::BORDER_PIXELS as f32)
    }
}

/// The sprites that are frames of pixels, each decoded when it is first needed.
#[derive(Default)]
struct Flipbooks {
    by_sprite: HashMap<SpriteId, Option<Flipbook>>,
}

impl Flipbooks {
    /// It is `None` for an SVG, and for a damaged file.
    fn get(&mut self, tables: &Tables, id: SpriteId) -> Option<&Flipbook> {
        let sprite = &tables[id];
        let sheet = sprite.sheet.as_ref()?;
        self.by_sprite.entry(id).or_insert_with(|| Flipbook::decode(&sprite.file, sheet).ok()).as_ref()
    }
}

/// One frame of a sprite of either kind. A damaged one gives no rasters.
fn rasterise(flipbooks: &mut Flipbooks, tables: &Tables, sprite: SpriteId, frame: usize, scale: f32) -> Vec<Raster> {
    if tables[sprite].sheet.is_none() {
        return rasterise_svg(&tables[sprite], scale).unwrap_or_else(|_| Vec::new());
    }
    match flipbooks.get(tables, sprite).and_then(|flipbook| flipbook.rasterise(frame, scale)) {
        Some(raster) => vec![raster],
        None => Vec::new(),
    }
}

/// Puts a raster into the texture, if there is room.
fn pack_raster(packer: &mut Packer, raster: Raster) -> Option<SpritePiece> {
    let share_inside_inset = 1.0 - 2.0 * SPRITE_INSET_PIXELS / raster.bitmap.size.as_vec2();
    Some(SpritePiece {
        part: raster.part,
        centre: raster.corner + raster.size / 2.0,
        half_size: raster.size / 2.0 * share_inside_inset,
        atlas_region: packer.pack(raster.bitmap, SPRITE_INSET_PIXELS)?,
    })
}
