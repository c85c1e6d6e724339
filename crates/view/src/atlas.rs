//! One texture of sprites, rasterised at the display's scale when first drawn.

use crate::picture::rasterise;
use etagere::{AtlasAllocator, size2};
use glam::{UVec2, Vec2, Vec4, uvec2};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use wickmoor_quest::tables::{SpriteId, Tables};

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

pub(crate) struct Atlas {
    space: AtlasAllocator,
    pieces: HashMap<(SpriteId, u32), Vec<Piece>>,
    pub uploads: Uploads,
    display_scale: f32,
    /// Lowered while one screen's sprites do not fit.
    quality: f32,
    pub overflowed: bool,
}

impl Default for Atlas {
    fn default() -> Self {
        let (space, pieces, uploads) =
            (AtlasAllocator::new(size2(SIDE as i32, SIDE as i32)), HashMap::new(), Arc::default());
        Atlas { space, pieces, uploads, display_scale: 1.0, quality: 1.0, overflowed: false }
    }
}

impl Atlas {
    /// In steps, so that dragging a window's edge does not redraw everything at every pixel.
    pub(crate) fn set_scale(&mut self, pixels_per_svg_pixel: f32) {
        let scale = ((pixels_per_svg_pixel * OVERSAMPLE * 2.0).ceil() / 2.0).clamp(0.5, MAX_SCALE);
        if scale != self.display_scale {
            self.display_scale = scale;
            self.start_over(1.0);
        }
    }

    pub(crate) fn start_over(&mut self, quality: f32) {
        self.space.clear();
        self.pieces.clear();
        self.uploads.lock().unwrap_or_else(PoisonError::into_inner).clear();
        (self.quality, self.overflowed) = (quality, false);
    }

    /// `zoom` is the size that the sprite is drawn at, as a factor.
    pub(crate) fn pieces(&mut self, q: &Tables, sprite: SpriteId, zoom: f32) -> &[Piece] {
        let quarters = (zoom.abs() * 4.0).round().clamp(1.0, 16.0);
        self.pieces.entry((sprite, quarters as u32)).or_insert_with(|| {
            let mut pieces = Vec::new();
            for raster in rasterise(&q[sprite], self.display_scale * self.quality * quarters / 4.0) {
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
