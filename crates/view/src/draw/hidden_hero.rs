//! Outlines the hero over whatever hides it.

use super::canvas::{Canvas, Depth};
use crate::palette::{FRIENDLY, OUTLINE, WHITE};
use crate::quad::Parallelogram;
use glam::Vec2;
use wickmoor_quest::tables::Layer;
use wickmoor_tilemap::DIRECTIONS;

/// The hero is hidden if the point this far above its feet is, in tiles.
const CHEST_HEIGHT: f32 = 0.75;
/// A piece with less than this to either side of its middle, such as a post, hides nobody.
const MIN_COVERING_HALF_SIZE: f32 = 0.45;
/// The outline fades in over this share of the way from a piece's edge to its middle.
const COVER_RAMP: f32 = 0.08;
/// The outline's width, in tiles. In pixel art it is one pixel.
const OUTLINE_WIDTH: f32 = 0.055;
/// How much of the hero's own colours is lost to shadow, so that it still seems to be behind.
const SHADOW_STRENGTH: f32 = 0.55;
const IN_FRONT_OF_ALL: Depth = Depth { layer: Layer::Standing, order: f32::INFINITY };

/// How well one piece of a sprite hides a hero behind it, from 0 to 1. It is taken to fill the ellipse in its place.
pub(super) fn cover_of(place: Parallelogram, hero_feet: Vec2) -> f32 {
    let half_size = place.right.abs() + place.down.abs();
    if half_size.min_element() < MIN_COVERING_HALF_SIZE {
        return 0.0;
    }
    let chest = hero_feet - Vec2::Y * CHEST_HEIGHT;
    let depth_inside = 1.0 - ((chest - place.centre) / half_size).length();
    (depth_inside / COVER_RAMP).clamp(0.0, 1.0)
}

/// Draws the hero again, in shadow and with a bright rim, if it is hidden. Call it once all that stands is drawn.
pub(super) fn outline_hidden_hero(canvas: &mut Canvas) {
    let opacity = canvas.hero_cover;
    if opacity <= 0.0 {
        return;
    }
    let quads = canvas.sprites.quads(canvas.hero_quads.clone());
    let width = if canvas.is_enlarged() { canvas.grid.pixels_per_tile.recip() } else { OUTLINE_WIDTH };
    for direction in DIRECTIONS {
        let step = if canvas.is_enlarged() { direction.as_vec2() } else { direction.as_vec2().normalize() };
        for quad in &quads {
            // The copies lie over one another, so each must be fainter than the whole.
            let rim = quad.washed(FRIENDLY, 1.0, opacity * opacity).moved_by(step * width);
            canvas.sprites.add(IN_FRONT_OF_ALL, rim);
        }
    }
    for quad in &quads {
        canvas.sprites.add(IN_FRONT_OF_ALL, quad.washed(OUTLINE.lerp(WHITE, 1.0 - SHADOW_STRENGTH), 0.0, opacity));
    }
}
