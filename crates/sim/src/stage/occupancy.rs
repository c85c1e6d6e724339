//! A map of which tiles hold anything that a shot could hit, so that most shots need look no closer.

use super::actors::{Actor, Actors};
use super::walls::Walls;
use crate::cells::cell_of;
use glam::{IVec2, Vec2, ivec2};
use wickmoor_quest::tables::{SideId, Solid};

/// For a body with a larger radius than this, marking its tiles costs more than it saves.
const MAX_MARKED_RADIUS: f32 = 3.0;
/// The tiles added to every radius, to cover rounding.
const ROUNDING_SLACK: f32 = 0.01;
/// The bit for actors with no side, and for the sides that come after the first seven.
const ANY_SIDE_BIT: u32 = 7;

/// The sides that have an actor on each tile. It is made afresh for each pass over the shots, while nobody moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct OccupancyMap {
    size: IVec2,
    /// For each tile, a bit for each side.
    sides: Vec<u8>,
    /// The tiles to clear, so that clearing costs no more on a larger map.
    marked_tiles: Vec<u32>,
    marked_actor_count: usize,
    /// Whether some actor was too large to mark, so that no tile is known to be clear.
    has_giant: bool,
}

impl OccupancyMap {
    pub(crate) fn clear(&mut self, map_size: IVec2) {
        for tile in self.marked_tiles.drain(..) {
            self.sides[tile as usize] = 0;
        }
        self.sides.resize(map_size.element_product() as usize, 0);
        self.size = map_size;
        self.marked_actor_count = 0;
        self.has_giant = false;
    }

    /// Marks the actors that have appeared since this was last called.
    pub(crate) fn mark_newcomers(&mut self, actors: &Actors) {
        for actor in &actors.as_slice()[self.marked_actor_count..] {
            self.mark(actor);
        }
        self.marked_actor_count = actors.len();
    }

    fn mark(&mut self, actor: &Actor) {
        let reach = actor.radius() + ROUNDING_SLACK;
        self.has_giant |= reach > MAX_MARKED_RADIUS;
        if self.has_giant {
            return;
        }
        let low = cell_of(actor.position() - reach).max(IVec2::ZERO);
        let end = cell_of(actor.position() + reach).min(self.size - 1) + 1;
        for y in low.y..end.y {
            for x in low.x..end.x {
                let tile = y * self.size.x + x;
                self.sides[tile as usize] |= side_bit(actor.side);
                self.marked_tiles.push(tile as u32);
            }
        }
    }

    /// Whether a shot of some side surely meets no wall and nobody on its way. It is false whenever that is not plain.
    #[inline]
    pub(crate) fn is_clear(&self, walls: &Walls, from: Vec2, to: Vec2, radius: f32, side: Option<SideId>) -> bool {
        let extent = (to - from).abs();
        let low = quick_cell_of((from + to - extent) / 2.0 - (radius + ROUNDING_SLACK));
        let high = quick_cell_of((from + to + extent) / 2.0 + (radius + ROUNDING_SLACK));
        let is_on_map = low.min_element() >= 0 && high.cmplt(self.size).all();
        // Only the four corners are looked at, so the path must lie within two tiles each way.
        if !is_on_map || (high - low).as_uvec2().max_element() > 1 || self.has_giant {
            return false;
        }
        let top_row = low.y * self.size.x;
        let bottom_row = high.y * self.size.x;
        let mut sides = 0;
        let mut has_wall = false;
        for tile in [top_row + low.x, top_row + high.x, bottom_row + low.x, bottom_row + high.x] {
            sides |= self.sides[tile as usize];
            has_wall |= walls.grid().cells()[tile as usize] == Solid::Wall;
        }
        let hittable_sides = !side_bit(side) | 1 << ANY_SIDE_BIT;
        sides & hittable_sides == 0 && !has_wall
    }
}

/// The cell that holds a position, to within a 256th of a tile, found with one addition for each axis.
///
/// A position that is far off the map gives a meaningless cell, which is off the map too.
#[inline]
fn quick_cell_of(position: Vec2) -> IVec2 {
    /// Between this and twice this, the last eight bits of a float are its fraction.
    const BASE: f32 = 32_768.0;
    const FRACTION_BITS: u32 = 8;

    let whole_part = |axis: f32| ((axis + BASE).to_bits() as i32).wrapping_sub(BASE.to_bits() as i32) >> FRACTION_BITS;
    ivec2(whole_part(position.x), whole_part(position.y))
}

#[inline]
fn side_bit(side: Option<SideId>) -> u8 {
    1 << side.map_or(ANY_SIDE_BIT, |side| side.0.min(ANY_SIDE_BIT))
}
