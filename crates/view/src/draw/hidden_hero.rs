//! Outlines the hero over whatever hides it.

use super::canvas::{Canvas, Depth};
use crate::atlas::SpritePiece;
use crate::palette::{FRIENDLY, OUTLINE, WHITE};
use crate::quad::Parallelogram;
use glam::{Mat2, Vec2, vec2};
use wickmoor_quest::tables::Layer;
use wickmoor_tilemap::DIRECTIONS;

/// The hero is hidden if all of these points are, in tiles from its feet. So a post or a rope hides nobody.
const POINTS_OF_THE_BODY: [Vec2; 3] = [vec2(-0.15, -0.55), vec2(0.15, -0.55), vec2(0.0, -0.85)];
/// The outline begins to show behind what is this opaque, and so never behind smoke or a glow.
const MIN_HIDING_OPACITY: f32 = 0.6;
/// The outline's width, in tiles. In pixel art it is one pixel.
const OUTLINE_WIDTH: f32 = 0.055;
/// How much of the hero's own colours is lost to shadow, so that it still seems to be behind.
const SHADOW_STRENGTH: f32 = 0.55;
const IN_FRONT_OF_ALL: Depth = Depth { layer: Layer::Standing, order: f32::INFINITY };

/// How well one piece of a sprite, drawn in a place, hides a hero behind it, from 0 to 1.
pub(super) fn cover_of(piece: &SpritePiece, place: Parallelogram, hero_feet: Vec2) -> f32 {
    let to_piece = Mat2::from_cols(place.right, place.down).inverse();
    let mut least_opacity: f32 = 1.0;
    for offset in POINTS_OF_THE_BODY {
        let from_middle = to_piece * (hero_feet + offset - place.centre);
        least_opacity = least_opacity.min(piece.solidity.at((from_middle + 1.0) / 2.0));
    }
    ((least_opacity - MIN_HIDING_OPACITY) / (1.0 - MIN_HIDING_OPACITY)).max(0.0)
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
