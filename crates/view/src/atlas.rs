//! One texture of sprites, rasterised at the display's scale when first drawn.

use crate::flipbook::Flipbook;
use crate::picture::{rasterise, rasterise_frame};
use etagere::{AtlasAllocator, size2};
use glam::{UVec2, Vec2, Vec4, uvec2};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use wickmoor_quest::tables::{SpriteId, Tables, TilesetId};
use wickmoor_tilemap::tiled::Cut;

pub(crate) const SIDE: u32 = 4096;
/// Sprites move by fractions of a pixel, and stay crisp if they have some to spare.
const OVERSAMPLE: f32 = 1.5;
const MAX_SCALE: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub part: Option<usize>,
    /// From the feet, in SVG pixels.
    pub middle: Vec2,
    pub half: Vec2,
    pub uv: Vec4,
}

pub(crate) struct Upload {
    pub corner: UVec2,
    pub size: UVec2,
    pub pixels: Vec<u8>,
}

/// Shared with the renderer, so that a frame that is never drawn loses nothing.
pub(crate) type Uploads = Arc<Mutex<Vec<Upload>>>;

thread_local! {
    /// Views take turns at the one texture. This is the last to have drawn.
    static HOLDER: RefCell<Weak<Mutex<Vec<Upload>>>> = const { RefCell::new(Weak::new()) };
}

/// A picture's width, and its pixels.
type Sheet = (u32, Vec<u8>);

pub(crate) struct Atlas {
    space: AtlasAllocator,
    /// By sprite, frame and size.
    pieces: HashMap<(SpriteId, usize, u32), Vec<Piece>>,
    books: HashMap<SpriteId, Option<Flipbook>>,
    cuts: HashMap<(TilesetId, usize, UVec2, UVec2), Option<Vec4>>,
    sheets: HashMap<(TilesetId, usize), Option<Sheet>>,
    pub uploads: Uploads,
    display_scale: f32,
    /// Lowered while one screen's sprites do not fit.
    quality: f32,
    pub overflowed: bool,
}

impl Default for Atlas {
    fn default() -> Self {
        let (space, (pieces, books, cuts, sheets, uploads)) =
            (AtlasAllocator::new(size2(SIDE as i32, SIDE as i32)), Default::default());
        Atlas { space, pieces, books, cuts, sheets, uploads, display_scale: 1.0, quality: 1.0, overflowed: false }
    }
}

impl Atlas {
    /// In steps, so that dragging a window's edge does not redraw everything at every pixel.
    pub(crate) fn ready(&mut self, pixels_per_svg_pixel: f32) {
        let scale = ((pixels_per_svg_pixel * OVERSAMPLE * 2.0).ceil() / 2.0).clamp(0.5, MAX_SCALE);
        let own = Arc::downgrade(&self.uploads);
        if !HOLDER.replace(own.clone()).ptr_eq(&own) || scale != self.display_scale {
            self.display_scale = scale;
            self.start_over(1.0);
        }
    }

    pub(crate) fn start_over(&mut self, quality: f32) {
        self.space.clear();
        self.pieces.clear();
        self.cuts.clear();
        self.uploads.lock().unwrap_or_else(PoisonError::into_inner).clear();
        (self.quality, self.overflowed) = (quality, false);
    }

    /// Where a tile lies in the texture. Pixel art is enlarged by whole steps, and so stays crisp.
    pub(crate) fn cut(&mut self, q: &Tables, tileset: TilesetId, cut: Cut) -> Option<Vec4> {
        *self.cuts.entry((tileset, cut.picture, cut.corner, cut.size)).or_insert_with(|| {
            let decode = || q[tileset].pictures[cut.picture].pixels().ok().map(|it| (it.width(), it.into_raw()));
            let (width, sheet) = self.sheets.entry((tileset, cut.picture)).or_insert_with(decode).as_ref()?;
            let wanted = self.display_scale * self.quality * crate::TILE / OVERSAMPLE / q[tileset].cell?.y;
            let steps = (wanted.ceil() as u32).min(SIDE / 4 / cut.size.max_element()).max(1);
            // Its edge is drawn out by a pixel, for filtering to read.
            let size = cut.size * steps + 2;
            let spot = self.space.allocate(size2(size.x as i32, size.y as i32));
            self.overflowed |= spot.is_none();
            let corner = spot.map(|spot| uvec2(spot.rectangle.min.x as u32, spot.rectangle.min.y as u32))?;
            let pixel = |n: u32| {
                let at =
                    cut.corner + (uvec2(n % size.x, n / size.x).saturating_sub(UVec2::ONE) / steps).min(cut.size - 1);
                let start = (at.y * width + at.x) as usize * 4;
                let [r, g, b, a] = sheet.get(start..).and_then(<[u8]>::first_chunk).copied().unwrap_or_default();
                [r, g, b, 255].map(|channel| (u16::from(channel) * u16::from(a) / 255) as u8)
            };
            let pixels = (0..size.element_product()).flat_map(pixel).collect();
            self.uploads.lock().unwrap_or_else(PoisonError::into_inner).push(Upload { corner, size, pixels });
            let (low, high) = ((corner + 1).as_vec2() / SIDE as f32, (corner + size - 1).as_vec2() / SIDE as f32);
            Some(Vec4::new(low.x, low.y, high.x, high.y))
        })
    }

    /// `None` for an SVG.
    pub(crate) fn book(&mut self, q: &Tables, sprite: SpriteId) -> Option<&Flipbook> {
        let sheet = q[sprite].sheet.as_ref()?;
        self.books.entry(sprite).or_insert_with(|| Flipbook::of(&q[sprite].file, sheet).ok()).as_ref()
    }

    /// `zoom` is the size that the sprite is drawn at, as a factor.
    pub(crate) fn pieces(&mut self, q: &Tables, sprite: SpriteId, frame: usize, zoom: f32) -> &[Piece] {
        self.book(q, sprite);
        let quarters = (zoom.abs() * 4.0).round().clamp(1.0, 16.0);
        self.pieces.entry((sprite, frame, quarters as u32)).or_insert_with(|| {
            let mut pieces = Vec::new();
            let scale = self.display_scale * self.quality * quarters / 4.0;
            let rasters = match self.books.get(&sprite) {
                Some(book) => book.iter().filter_map(|book| rasterise_frame(book, frame, scale)).collect(),
                None => rasterise(&q[sprite], scale),
            };
            for raster in rasters {
                let size = uvec2(raster.pixels.width(), raster.pixels.height());
                let Some(spot) = self.space.allocate(size2(size.x as i32, size.y as i32)) else {
                    self.overflowed = true;
                    continue;
                };
                // Half a pixel in from the edge, so that filtering reads only this piece.
                let corner = uvec2(spot.rectangle.min.x as u32, spot.rectangle.min.y as u32);
                let (low, high) =
                    ((corner.as_vec2() + 0.5) / SIDE as f32, ((corner + size).as_vec2() - 0.5) / SIDE as f32);
                let half = raster.size / 2.0 * (1.0 - 1.0 / size.as_vec2());
                let uv = Vec4::new(low.x, low.y, high.x, high.y);
                pieces.push(Piece { part: raster.part, middle: raster.corner + raster.size / 2.0, half, uv });
                let upload = Upload { corner, size, pixels: raster.pixels.take() };
                self.uploads.lock().unwrap_or_else(PoisonError::into_inner).push(upload);
            }
            pieces
        })
    }
}
