//! Marks the tiles that have rules and no art of their own, so that a player can still read the ground.
//!
//! Each mark is made of plain rectangles on a grid of sixteen by sixteen, which suits drawings and pixel art alike.

use super::canvas::Canvas;
use super::visible_map::VisibleMap;
use crate::quad::Quad;
use glam::{IVec2, Vec2, vec2};
use wickmoor_quest::tables::{Belt, Colour, Rect, Surface};

/// The units along a cell's side.
const UNITS: f32 = 16.0;
const WHOLE_CELL: [f32; 4] = [0.0, 0.0, UNITS, UNITS];
/// What stands in for the ground's colour in a tileset that has no grounds.
const BARE_GROUND: Colour = Colour::new(0.45, 0.43, 0.42);
const PIT: Colour = Colour::new(0.03, 0.025, 0.05);
const ICE: Colour = Colour::new(0.62, 0.82, 0.92);
const ICE_GLINT: Colour = Colour::new(0.9, 0.97, 1.0);
const MUD: Colour = Colour::new(0.33, 0.24, 0.15);
const BELT: Colour = Colour::new(0.2, 0.21, 0.26);
const BELT_RAIL: Colour = Colour::new(0.45, 0.47, 0.53);
const BELT_ARROW: Colour = Colour::new(0.93, 0.76, 0.3);
const SPIKE: Colour = Colour::new(0.85, 0.86, 0.9);
const SPIKE_TIP: Colour = Colour::new(0.9, 0.25, 0.22);

/// Draws rectangles in one cell. Each is its left, top, width and height, as they are when `forward` is down.
struct Stencil<'a, 'tables> {
    canvas: &'a mut Canvas<'tables>,
    cell: IVec2,
    forward: IVec2,
}

impl Stencil<'_, '_> {
    /// Whatever lies outside the cell is left out.
    fn fill(&mut self, [left, top, width, height]: [f32; 4], colour: Colour) {
        let corners = [vec2(left, top), vec2(left + width, top + height)].map(|corner| {
            let from_middle = corner.clamp(Vec2::ZERO, Vec2::splat(UNITS)) / UNITS - 0.5;
            let forward = self.forward.as_vec2();
            self.cell.as_vec2() + 0.5 + forward * from_middle.y - forward.perp() * from_middle.x
        });
        let area = Rect { min: corners[0].min(corners[1]), max: corners[0].max(corners[1]) };
        if area.size().min_element() > 0.0 {
            self.canvas.frame.ground_marks.push(Quad::ground_mark(area, colour));
        }
    }
}

/// The part of a cell's surface that needs a mark. A ground of its own shows all but which way a belt or a ledge goes.
pub(super) fn surface_to_mark(map: &VisibleMap, cell: IVec2) -> Option<Surface> {
    if !map.has_rules() {
        return None;
    }
    let tile = map.tiles_at(cell).filter(|tile| tile.surface.is_some()).last()?;
    let mut surface = tile.surface.filter(|_| tile.stands.is_empty())?;
    if tile.ground.is_some() {
        surface = Surface { belt: surface.belt, ledge: surface.ledge, ..Surface::default() };
    }
    (surface != Surface::default()).then_some(surface)
}

/// Marks every such tile that is in the picture.
pub(super) fn draw_surface_marks(canvas: &mut Canvas, map: &VisibleMap) {
    if !map.has_rules() {
        return;
    }
    for cell in map.cells() {
        if !canvas.is_visible(cell.as_vec2() + 0.5, Vec2::splat(0.5)) {
            continue;
        }
        let Some(surface) = surface_to_mark(map, cell) else { continue };
        let ground = map.tileset.grounds.get(map.ground_at(cell)).map_or(BARE_GROUND, |ground| ground.colour);
        let continues = |step: IVec2| surface_to_mark(map, cell + step) == Some(surface);
        let mut stencil = Stencil { canvas, cell, forward: IVec2::Y };
        if let Some(step) = surface.ledge {
            stencil.forward = step;
            draw_ledge_face(&mut stencil, ground);
            if !continues(-step) {
                draw_ledge_lip(&mut stencil, ground);
            }
            if !continues(step) {
                draw_ledge_shadow(&mut stencil, ground);
            }
        } else if surface.pit.is_some() {
            let is_pit_above = surface_to_mark(map, cell - IVec2::Y).is_some_and(|above| above.pit.is_some());
            stencil.fill(WHOLE_CELL, PIT);
            if !is_pit_above {
                draw_far_side_of_pit(&mut stencil, ground);
            }
        } else if let Some(belt) = surface.belt {
            stencil.forward = belt.step;
            draw_belt(&mut stencil, belt);
        } else if surface.slide_seconds.is_some() {
            draw_ice(&mut stencil);
        } else if surface.speed_share.is_some() {
            draw_mud(&mut stencil, ground);
        }
        if surface.hurts.is_some() && surface.pit.is_none() {
            stencil.forward = IVec2::Y;
            draw_spikes(&mut stencil, ground);
        }
    }
}

fn ledge_colour(ground: Colour) -> Colour {
    ground.lerp(MUD, 0.6) * 0.8
}

fn draw_ledge_face(stencil: &mut Stencil, ground: Colour) {
    let face = ledge_colour(ground);
    stencil.fill(WHOLE_CELL, face);
    for crack in [[2.0, 6.0, 1.0, 5.0], [7.0, 8.0, 1.0, 5.0], [12.0, 5.0, 1.0, 4.0]] {
        stencil.fill(crack, face * 0.7);
    }
}

fn draw_ledge_lip(stencil: &mut Stencil, ground: Colour) {
    stencil.fill([0.0, 0.0, UNITS, 2.0], ground);
    stencil.fill([0.0, 2.0, UNITS, 2.0], ground.lerp(Colour::ONE, 0.3));
    stencil.fill([0.0, 4.0, UNITS, 1.0], ledge_colour(ground) * 0.6);
}

fn draw_ledge_shadow(stencil: &mut Stencil, ground: Colour) {
    stencil.fill([0.0, 14.0, UNITS, 2.0], ground * 0.55);
}

fn draw_far_side_of_pit(stencil: &mut Stencil, ground: Colour) {
    for (top, share) in [(0.0, 0.5), (2.0, 0.28), (4.0, 0.12)] {
        stencil.fill([0.0, top, UNITS, 2.0], PIT.lerp(ground, share));
    }
}

/// Two arrowheads that run along at the belt's own speed, between rails.
fn draw_belt(stencil: &mut Stencil, belt: Belt) {
    const SPACING: f32 = UNITS / 2.0;
    stencil.fill(WHOLE_CELL, BELT);
    let travel = (stencil.canvas.tile_seconds * belt.speed * UNITS) % SPACING;
    for top in [travel - SPACING, travel, travel + SPACING] {
        for stair in [0.0, 1.0, 2.0, 3.0] {
            stencil.fill([4.0 + stair, top + stair, 1.0, 2.0], BELT_ARROW);
            stencil.fill([11.0 - stair, top + stair, 1.0, 2.0], BELT_ARROW);
        }
    }
    stencil.fill([0.0, 0.0, 1.0, UNITS], BELT_RAIL);
    stencil.fill([UNITS - 1.0, 0.0, 1.0, UNITS], BELT_RAIL);
}

fn draw_ice(stencil: &mut Stencil) {
    stencil.fill(WHOLE_CELL, ICE);
    for stair in [0.0, 1.0, 2.0, 3.0] {
        stencil.fill([3.0 + stair, 6.0 - stair, 1.0, 1.0], ICE_GLINT);
        stencil.fill([9.0 + stair, 13.0 - stair, 1.0, 1.0], ICE_GLINT);
    }
}

fn draw_mud(stencil: &mut Stencil, ground: Colour) {
    let mud = ground.lerp(MUD, 0.8);
    stencil.fill(WHOLE_CELL, mud);
    for [left, top] in [[2.0, 3.0], [9.0, 7.0], [4.0, 12.0]] {
        stencil.fill([left, top, 4.0, 1.0], mud * 0.7);
        stencil.fill([left + 1.0, top + 1.0, 4.0, 1.0], mud * 1.25);
    }
}

fn draw_spikes(stencil: &mut Stencil, ground: Colour) {
    for [left, top] in [[1.0, 1.0], [9.0, 1.0], [1.0, 9.0], [9.0, 9.0]] {
        stencil.fill([left - 1.0, top + 5.0, 7.0, 1.0], ground * 0.45);
        for (inset, height) in [(0.0, 1.0), (1.0, 3.0), (2.0, 5.0)] {
            stencil.fill([left + inset, top + 5.0 - height, 1.0, height], SPIKE);
            stencil.fill([left + 4.0 - inset, top + 5.0 - height, 1.0, height], SPIKE * 0.55);
        }
        stencil.fill([left + 2.0, top, 1.0, 2.0], SPIKE_TIP);
    }
}
