//! A frame that is being drawn, with all that drawing needs to know.

use crate::atlas::Atlas;
use crate::frame::Frame;
use crate::pixel_grid::PixelGrid;
use crate::quad::Quad;
use glam::Vec2;
use std::ops::Range;
use wickmoor_quest::tables::{Colour, Layer, Rect, Tables};

/// The share of a light's colour that it casts.
const LIGHT_STRENGTH: f32 = 0.85;
/// A halo fades well before its quad's edge, so the quad is this much larger than the radius asked for.
const HALO_SPREAD: f32 = 1.5;
const HALO_OPACITY: f32 = 0.55;

/// A frame that is being drawn.
pub(crate) struct Canvas<'a> {
    pub tables: &'a Tables,
    pub atlas: &'a mut Atlas,
    pub frame: Frame,
    /// The pixels that it is drawn on.
    pub grid: PixelGrid,
    /// How far the camera was moved, to put it on a whole pixel.
    pub camera_shift: Vec2,
    /// The time that animations go by.
    pub clock_seconds: f32,
    /// The time that a map's animated tiles go by, which is 0 in a scene's first picture.
    pub tile_seconds: f32,
    /// Whether a map's layers scroll at their own rates.
    pub has_parallax: bool,
    /// How far the picture lies between the last tick but one, at 0, and the last tick, at 1.
    pub blend: f32,
    /// 0 if the player has turned flashes off, and otherwise 1.
    pub flash_strength: f32,
    /// Where the hero is, so that what stands in front can turn see-through.
    pub hero_position: Option<Vec2>,
    /// How well the hero is hidden by what has been drawn so far, from 0 to 1.
    pub(super) hero_cover: f32,
    /// The places of the hero's own quads among the `sprites`.
    pub(super) hero_quads: Range<usize>,
    pub(super) sprites: UnsortedSprites,
}

/// A sprite's place in the order of drawing.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    pub layer: Layer,
    /// Within a layer, a greater value is drawn later. For what stands, it is the y of its feet.
    pub order: f32,
}

/// The quads of the sprites drawn so far, which are sorted once they are all there.
#[derive(Default)]
pub(super) struct UnsortedSprites {
    entries: Vec<SpriteEntry>,
}

struct SpriteEntry {
    depth: Depth,
    quad: Quad,
}

impl UnsortedSprites {
    #[inline]
    pub(super) fn add(&mut self, depth: Depth, quad: Quad) {
        self.entries.push(SpriteEntry { depth, quad });
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The quads at some places, in the order in which they were added.
    pub(super) fn quads(&self, places: Range<usize>) -> Vec<Quad> {
        self.entries[places].iter().map(|entry| entry.quad).collect()
    }

    /// The sprites from back to front. Those of equal depth keep their order, as the parts of one sprite must.
    fn into_sorted(mut self) -> Vec<SpriteEntry> {
        self.entries.sort_by(|a, b| a.depth.layer.cmp(&b.depth.layer).then(a.depth.order.total_cmp(&b.depth.order)));
        self.entries
    }
}

impl<'a> Canvas<'a> {
    /// An empty canvas, on which time stands still.
    pub(crate) fn new(
        tables: &'a Tables,
        atlas: &'a mut Atlas,
        visible_area: Rect,
        grid: PixelGrid,
        ambient: Colour,
    ) -> Canvas<'a> {
        let frame = Frame { visible_area, ambient, atlas_uploads: atlas.upload_queue(), ..Frame::default() };
        Canvas {
            tables,
            atlas,
            frame,
            grid,
            camera_shift: Vec2::ZERO,
            clock_seconds: 0.0,
            tile_seconds: 0.0,
            has_parallax: false,
            blend: 1.0,
            flash_strength: 1.0,
            hero_position: None,
            hero_cover: 0.0,
            hero_quads: 0..0,
            sprites: UnsortedSprites::default(),
        }
    }

    /// Whether it is pixel art at its own size, which will be enlarged. Sprites then keep to whole pixels.
    #[inline]
    pub(super) fn is_enlarged(&self) -> bool {
        self.frame.enlargement.is_some()
    }

    /// Whether any of an upright box is in the picture.
    #[inline]
    pub(super) fn is_visible(&self, centre: Vec2, half_size: Vec2) -> bool {
        let area = self.frame.visible_area;
        Rect { min: area.min - half_size, max: area.max + half_size }.contains(centre)
    }

    /// Adds a pool of light, and a halo round its source. A radius of 0 leaves that one out.
    pub(super) fn add_light(&mut self, position: Vec2, colour: Colour, radius: f32, halo_radius: f32) {
        // Nothing is lit beyond white, so in broad day a pool of light would change nothing.
        let is_dim = self.frame.ambient.min_element() < 1.0;
        if is_dim && radius > 0.0 && self.is_visible(position, Vec2::splat(radius)) {
            self.frame.lights.push(Quad::lamp(position, radius, colour * LIGHT_STRENGTH));
        }
        let spread = halo_radius * HALO_SPREAD;
        if halo_radius > 0.0 && self.is_visible(position, Vec2::splat(spread)) {
            self.frame.overlay_shapes.push(Quad::glow(position, spread, colour.extend(HALO_OPACITY), 0.0));
        }
    }

    /// Sorts the sprites from back to front, and drops whatever is out of the picture.
    pub(crate) fn finish(self) -> Frame {
        let mut frame = self.frame;
        let is_evenly_lit = frame.lights.is_empty() && frame.vignette == 0.0;
        for SpriteEntry { depth, quad } in self.sprites.into_sorted() {
            let list =
                if depth.layer == Layer::Ground { &mut frame.ground_sprites } else { &mut frame.upright_sprites };
            if frame.has_quick_light && !is_evenly_lit {
                quad.subdivide_into(list);
            } else {
                list.push(quad);
            }
        }

        let visible_area = frame.visible_area;
        let Frame { ground_sprites, ground_shapes, upright_sprites, overlay_shapes, .. } = &mut frame;
        for list in [ground_sprites, ground_shapes, upright_sprites, overlay_shapes] {
            list.retain(|quad| quad.place().overlaps(visible_area));
        }
        frame
    }
}
