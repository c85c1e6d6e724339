//! Draws the ground: plain colour, the soft edges between kinds of it, and the sprites that are strewn over it.

use super::canvas::Canvas;
use super::sprite::{SpriteInstance, draw_sprite};
use super::surfaces::surface_to_mark;
use super::visible_map::{BASE_GROUND, Neighbourhood, VisibleMap};
use crate::noise::{noise, pick};
use crate::quad::Quad;
use crate::units::PIXELS_PER_TILE;
use glam::{IVec2, Vec2, vec2};
use wickmoor_quest::tables::{Colour, Ground, Layer, Scatter, SpriteId};

const HALF_CELL: Vec2 = Vec2::splat(0.5);
/// Strewn sprites are sorted from here up: over a map's flat tiles, and under all else that lies on the ground.
const FIRST_SCATTER_ORDER: f32 = -1e3;
/// Near an edge, a sprite is strewn only if this many of the nine cells about it have its ground.
const MIN_CELLS_FOR_SCATTER: u32 = 6;
/// Near an edge, a strewn sprite keeps within this share of its cell, about the middle.
const SCATTER_RANGE_NEAR_EDGE: f32 = 0.2;
/// A sprite with more than this half width is not strewn near an edge at all.
const MAX_HALF_WIDTH_NEAR_EDGE: f32 = 0.55;

/// Covers every cell with one colour: its own ground's if no other is near, and otherwise the base ground's.
///
/// A map that has no grounds is covered with `background`.
pub(super) fn draw_plain_ground(canvas: &mut Canvas, map: &VisibleMap, background: Colour) {
    for cell in map.cells() {
        let centre = cell.as_vec2() + HALF_CELL;
        if !canvas.is_visible(centre, HALF_CELL) {
            continue;
        }
        let own_ground = map.ground_at(cell);
        let drawn_ground = if map.neighbourhood(cell, own_ground).is_full() { own_ground } else { BASE_GROUND };
        let colour = map.tileset.grounds.get(drawn_ground).map_or(background, |ground| ground.colour);
        canvas.frame.plain_ground.push(Quad::plain_ground(centre, colour));
    }
}

/// Paints each ground's edges over the grounds before it, and strews its sprites.
pub(super) fn draw_edges_and_scatter(canvas: &mut Canvas, map: &VisibleMap) {
    for (index, ground) in map.tileset.grounds.iter().enumerate() {
        if !map.has_ground(index) {
            continue;
        }
        for cell in map.cells() {
            let neighbourhood = map.neighbourhood(cell, index);
            let centre = cell.as_vec2() + HALF_CELL;
            if index != BASE_GROUND && neighbourhood.shows_edge() && canvas.is_visible(centre, HALF_CELL) {
                let edge = Quad::ground_edge(centre, neighbourhood.bits, ground, canvas.is_enlarged());
                canvas.frame.ground_edges.push(edge);
            }
            if neighbourhood.has_centre() && surface_to_mark(map, cell).is_none() {
                draw_scatter(canvas, cell, ground, neighbourhood);
            }
        }
    }
}

/// The random choices of one `scatter` line in one cell. They are the same in every frame.
struct ScatterDice {
    cell: IVec2,
    line: i32,
}

impl ScatterDice {
    const KEYS_PER_LINE: i32 = 8;

    /// The sprite that the cell gets, if it gets one.
    fn sprite(&self, scatter: &Scatter) -> Option<SpriteId> {
        if self.roll(1) < scatter.density { pick(&scatter.sprites, self.roll(0)) } else { None }
    }

    /// From the cell's centre to anywhere in the cell.
    fn offset(&self) -> Vec2 {
        vec2(self.roll(2), self.roll(3)) - HALF_CELL
    }

    fn is_mirrored(&self) -> bool {
        self.roll(4) < 0.5
    }

    fn phase(&self) -> f32 {
        self.roll(5)
    }

    fn roll(&self, key: i32) -> f32 {
        noise([self.cell.x, self.cell.y, self.line * ScatterDice::KEYS_PER_LINE + key])
    }
}

fn draw_scatter(canvas: &mut Canvas, cell: IVec2, ground: &Ground, neighbourhood: Neighbourhood) {
    for (line, scatter) in ground.scatter.iter().enumerate() {
        let dice = ScatterDice { cell, line: line as i32 };
        let Some(sprite) = dice.sprite(scatter) else {
            continue;
        };
        let mut offset = dice.offset();
        if !neighbourhood.is_full() {
            if is_wide(canvas, sprite) || neighbourhood.count() < MIN_CELLS_FOR_SCATTER {
                continue;
            }
            offset *= SCATTER_RANGE_NEAR_EDGE;
        }
        let mut instance = SpriteInstance::new(sprite, cell.as_vec2() + HALF_CELL + offset, Layer::Ground);
        instance.depth.order = FIRST_SCATTER_ORDER + line as f32;
        instance.phase = dice.phase();
        if dice.is_mirrored() {
            instance.scale.x = -1.0;
        }
        draw_sprite(canvas, &instance);
    }
}

fn is_wide(canvas: &mut Canvas, sprite: SpriteId) -> bool {
    let pieces = canvas.atlas.sprite_pieces(canvas.tables, sprite, 0, 1.0);
    pieces.iter().any(|piece| piece.half_size.x > MAX_HALF_WIDTH_NEAR_EDGE * PIXELS_PER_TILE)
}
