//! Judges how large to draw a picture whose quest does not say.
//!
//! Pixels take their size from the quest's `style`, else from its maps' tiles, else from its hero, else from the
//! picture itself. Whatever is then far too large is brought down to the size of a figure. A scale is the sprite pixels,
//! of which a tile has 48, that each of a picture's own pixels covers.

use super::content::Content;
use glam::Vec2;
use wickmoor_quest::tables::{Lasting, Layer, Rect, SpriteId, Tables};

const TILE_PIXELS: f32 = 48.0;
/// Tiles with fewer pixels than this are pixel art, and say nothing of the size of a painting.
const MIN_PAINTED_TILE_PIXELS: f32 = 32.0;
/// A drawing that is no larger than this, in pixels, was made for tiles of about its own size.
const MAX_SMALL_PIXELS: f32 = 32.0;
/// An actor that is drawn at least this many times its picture's size has been enlarged by its maker.
const MIN_DELIBERATE_ENLARGEMENT: f32 = 2.0;

/// The longest side, in tiles, beyond which a picture is taken to have been made for no particular size.
mod max_tiles {
    pub(super) const HERO: f32 = 2.75;
    pub(super) const UNSIZED_DRAWING: f32 = 4.0;
    pub(super) const FIGURE: f32 = 5.0;
    pub(super) const PIXEL_ART_HERO: f32 = 6.0;
    pub(super) const ANY: f32 = 10.0;
    pub(super) const PIXEL_ART: f32 = 30.0;
}
/// The longest side, in tiles, that such a picture is given.
const FIGURE_TILES: f32 = 1.5;

/// What can be seen of a picture's size. Lengths are its own pixels.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub frame_size: Vec2,
    /// The part of a frame that is not empty.
    pub drawn: Rect,
    pub medium: Medium,
}

/// The kind of picture that something is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Medium {
    /// Pixels in few colours, with hard edges.
    PixelArt,
    /// Any other pixels.
    Painting,
    /// An SVG whose origin is its feet, as the manual describes, with the scale at which it was meant to be drawn.
    NativeDrawing { scale: f32 },
    /// Any other SVG whose size is given in pixels.
    SizedDrawing,
    /// Any other SVG, which has only a view box or is measured in millimetres or the like.
    UnsizedDrawing,
}

/// What a quest as a whole tells of the size of its pictures.
#[derive(PartialEq)]
pub struct ArtSizes {
    stated_tile_pixels: Option<f32>,
    map_tile_pixels: Option<f32>,
    /// The hero's picture, if it is pixels whose size had to be judged, and its scale.
    hero: Option<(Medium, f32)>,
    /// For each sprite, how it is used.
    uses: Vec<SpriteUse>,
}

/// How a quest's actors and scenes use one sprite.
#[derive(Clone, Copy, Default, PartialEq)]
struct SpriteUse {
    /// The greatest `scale=` of an actor that looks like it, if any does.
    actor_scale: Option<f32>,
    is_hero: bool,
    /// Whether an actor that moves about looks like it.
    is_figure: bool,
    /// Whether it lies on the ground or hangs in the air, where a picture may well fill the view.
    is_backdrop: bool,
}

impl ArtSizes {
    /// Looks over a quest. It decodes the hero's picture, if that is pixels of no stated size.
    pub fn of(tables: &Tables) -> ArtSizes {
        let mut sizes = ArtSizes {
            stated_tile_pixels: tables.style.pixels_per_tile.map(|pixels| pixels as f32),
            map_tile_pixels: tables.map_cell_size_in_pixels().map(|size| size.y),
            hero: None,
            uses: sprite_uses(tables),
        };
        let hero_look = tables.scenes.get(tables.start.index()).and_then(|scene| tables[scene.hero].look());
        if let Some(id) = hero_look.map(|look| look.sprite)
            && tables[id].sheet.is_some()
            && tables[id].scale.is_none()
            && let Ok(content) = Content::decode(&tables[id])
        {
            let measure = content.measure();
            sizes.hero = Some((measure.medium, sizes.scale(id, measure)));
        }
        sizes
    }

    /// The scale of a sprite that states none.
    pub(super) fn scale(&self, id: SpriteId, measure: Measure) -> f32 {
        let sprite_use = self.uses[id.index()];
        let scale = match measure.medium {
            Medium::NativeDrawing { scale } => return scale,
            Medium::PixelArt => self.pixel_art_scale(measure, sprite_use),
            Medium::Painting => self.painting_scale(measure),
            Medium::SizedDrawing | Medium::UnsizedDrawing => drawing_scale(measure, sprite_use),
        };
        let tiles = measure.longest_side() * scale / TILE_PIXELS;
        // A maker who has shrunk an actor has already dealt with its picture's size.
        let shrinking = sprite_use.actor_scale.map_or(1.0, |scale| scale.min(1.0));
        if tiles * shrinking > self.max_tiles(measure.medium, sprite_use) {
            scale * FIGURE_TILES / tiles
        } else {
            scale
        }
    }

    fn pixel_art_scale(&self, measure: Measure, sprite_use: SpriteUse) -> f32 {
        if let Some(pixels) = self.stated_tile_pixels {
            return TILE_PIXELS / pixels;
        }
        let own_tile_pixels = measure.own_tile_pixels(sprite_use.is_hero);
        let is_small_figure = own_tile_pixels.is_some() && sprite_use.actor_scale.is_some();
        if let Some(pixels) = self.map_tile_pixels.filter(|&pixels| pixels <= MAX_SMALL_PIXELS || !is_small_figure) {
            return TILE_PIXELS / pixels;
        }
        match self.hero {
            _ if sprite_use.is_enlarged() => 1.0,
            Some((Medium::PixelArt, scale)) if scale > 1.0 => scale,
            _ => own_tile_pixels.map_or(1.0, |pixels| TILE_PIXELS / pixels),
        }
    }

    fn painting_scale(&self, measure: Measure) -> f32 {
        let fits_maps = |&pixels: &f32| pixels >= MIN_PAINTED_TILE_PIXELS || measure.longest_side() <= MAX_SMALL_PIXELS;
        if let Some(pixels) = self.stated_tile_pixels.or(self.map_tile_pixels.filter(fits_maps)) {
            return TILE_PIXELS / pixels;
        }
        match self.hero {
            // What is as outsized as the hero was painted to go with the hero.
            Some((_, scale)) if scale < 1.0 && measure.longest_side() > max_tiles::HERO * TILE_PIXELS => scale,
            _ => 1.0,
        }
    }

    fn max_tiles(&self, medium: Medium, sprite_use: SpriteUse) -> f32 {
        let has_tile_size = self.stated_tile_pixels.is_some() || self.map_tile_pixels.is_some();
        match medium {
            Medium::PixelArt if sprite_use.is_hero && self.stated_tile_pixels.is_some() => max_tiles::PIXEL_ART_HERO,
            _ if sprite_use.is_hero => max_tiles::HERO,
            _ if sprite_use.is_backdrop => f32::INFINITY,
            Medium::PixelArt if has_tile_size => max_tiles::PIXEL_ART,
            Medium::UnsizedDrawing => max_tiles::UNSIZED_DRAWING,
            Medium::Painting if has_tile_size => max_tiles::ANY,
            _ if sprite_use.is_figure => max_tiles::FIGURE,
            _ => max_tiles::ANY,
        }
    }
}

/// An icon's small canvas is one tile.
fn drawing_scale(measure: Measure, sprite_use: SpriteUse) -> f32 {
    let side = measure.frame_size.max_element();
    if side <= MAX_SMALL_PIXELS && !sprite_use.is_enlarged() { TILE_PIXELS / side } else { 1.0 }
}

impl SpriteUse {
    fn is_enlarged(self) -> bool {
        self.actor_scale.is_some_and(|scale| scale >= MIN_DELIBERATE_ENLARGEMENT)
    }
}

impl Measure {
    fn longest_side(self) -> f32 {
        (self.drawn.max - self.drawn.min).max_element()
    }

    /// The size of the tiles that a small piece of pixel art was drawn for. Only a hero can tell of the smallest.
    fn own_tile_pixels(self, is_hero: bool) -> Option<f32> {
        /// A figure may stand this many times as tall as its tiles.
        const OVERHANG: f32 = 1.25;
        if self.longest_side() > MAX_SMALL_PIXELS {
            return None;
        }
        let least_pixels = self.frame_size.min_element().min(self.longest_side() / OVERHANG);
        let usual_sizes: &[f32] =
            if is_hero && self.frame_size.min_element() <= 8.0 { &[8.0] } else { &[16.0, 24.0, 32.0] };
        usual_sizes.iter().copied().find(|&pixels| pixels >= least_pixels)
    }
}

fn sprite_uses(tables: &Tables) -> Vec<SpriteUse> {
    let mut uses = vec![SpriteUse::default(); tables.sprites.len()];
    for line in tables.kinds.iter().flat_map(|kind| &kind.states).flat_map(|state| &state.lasting) {
        match &line.value {
            Lasting::Look(look) => {
                let sprite_use = &mut uses[look.sprite.index()];
                sprite_use.actor_scale = Some(sprite_use.actor_scale.map_or(look.scale, |scale| scale.max(look.scale)));
                sprite_use.is_figure = tables[look.sprite].is_figure;
                sprite_use.is_backdrop |= look.layer != Layer::Standing;
            }
            Lasting::Haze { haze, .. } => uses[haze.sprite.index()].is_backdrop = true,
            _ => {}
        }
    }
    for scene in tables.scenes.iter().filter(|scene| !scene.is_template) {
        if let Some(look) = tables[scene.hero].look() {
            uses[look.sprite.index()].is_hero = true;
        }
    }
    uses
}
