//! A sprite's picture as the world shows it: at its size, and standing on its feet.

use super::bitmap::Raster;
use super::content::Content;
use super::error::PictureError;
use super::flipbook::PoseTimes;
use super::limits::MAX_BITMAP_SIDE;
use super::size::ArtSizes;
use crate::pose::{Mirror, Poses};
use glam::{Vec2, vec2};
use wickmoor_quest::tables::{Sprite, SpriteId, Tables};

/// A sprite's decoded picture, with its size and the place of its feet.
pub struct SpriteArt {
    content: Content,
    /// How many sprite pixels each of the picture's own covers.
    scale: f32,
    /// Where the feet are in a frame, in the picture's own pixels.
    feet: Vec2,
    /// In sprite pixels from the feet.
    middle: Vec2,
}

impl SpriteArt {
    /// Decodes a sprite's file, and judges whatever its declaration leaves unsaid.
    pub fn decode(tables: &Tables, id: SpriteId, sizes: &ArtSizes) -> Result<SpriteArt, PictureError> {
        let sprite = &tables[id];
        let content = Content::decode(sprite)?;
        let measure = content.measure();
        let scale = sprite.scale.unwrap_or_else(|| sizes.scale(id, measure));
        let frame_size = measure.frame_size;
        let (mut feet, middle, pixel_size) = match &content {
            Content::Frames(flipbook) => {
                // A cell keeps its place in the grid, whatever is drawn in it.
                let is_cell = sprite.sheet.as_ref().is_some_and(|sheet| sheet.cell.is_some());
                let ground = if is_cell { frame_size.y } else { measure.drawn.max.y };
                (vec2(frame_size.x / 2.0, ground), frame_size / 2.0, flipbook.pixel_size)
            }
            Content::Drawing(drawing) => (drawing.feet(), drawing.middle(), Vec2::ONE),
        };
        if let Some(height) = sprite.feet {
            feet.y = frame_size.y - height;
        }
        let middle = if sprite.feet.is_some() { Vec2::ZERO } else { (middle - feet) * pixel_size * scale };
        Ok(SpriteArt { content, scale, feet, middle })
    }

    /// How many sprite pixels, of which a tile has 48, each of the picture's own pixels covers.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The point that a shot or a decal is drawn about, in sprite pixels from the feet.
    ///
    /// It is the feet themselves if the maker has said where those are.
    pub fn middle(&self) -> Vec2 {
        self.middle
    }

    /// The number of the frame to show, and whether it is to be mirrored. It is `None` for an SVG, which has no frames.
    #[inline]
    pub fn frame_at(&self, poses: Poses, times: PoseTimes) -> Option<(usize, Mirror)> {
        match &self.content {
            Content::Frames(flipbook) => Some(flipbook.frame_at(poses, times)),
            Content::Drawing(_) => None,
        }
    }

    /// Draws one frame as rasters, from back to front, at about `scale` pixels to a sprite pixel.
    ///
    /// Each declared part of an SVG gets a raster of its own, so that it can move.
    pub fn rasterise(&self, sprite: &Sprite, frame: usize, scale: f32) -> Vec<Raster> {
        let mut rasters = Vec::new();
        match &self.content {
            Content::Frames(flipbook) => {
                let size = flipbook.frame_size() * flipbook.pixel_size;
                let factor = (scale * self.scale).min(MAX_BITMAP_SIDE / size.max_element());
                let corner = -self.feet * flipbook.pixel_size;
                rasters.extend(flipbook.scaled_frame(frame, factor).map(|bitmap| Raster {
                    part: None,
                    corner,
                    size,
                    bitmap,
                }));
            }
            Content::Drawing(drawing) => rasters = drawing.rasterise(&sprite.parts, self.feet, scale * self.scale),
        }
        for raster in &mut rasters {
            raster.corner *= self.scale;
            raster.size *= self.scale;
        }
        rasters
    }
}
