//! A map of which tiles hold anything that a shot could hit, so that most shots need look no closer.

use super::actors::{ActorSummary, Actors};
use super::walls::Walls;
use crate::cells::cell_of;
use glam::{IVec2, Vec2, ivec2};
use wickmoor_quest::tables::SideId;

/// For a body with a larger radius than this, marking its tiles costs more than it saves.
const MAX_MARKED_RADIUS: f32 = 12.0;
/// The tiles added to every radius, to cover rounding.
const ROUNDING_SLACK: f32 = 0.01;
/// The bit for actors with no side, and for the sides that come after the first seven.
const ANY_SIDE_BIT: u32 = 7;

/// What can be told at a glance of a shot's path.
pub(crate) enum Outlook {
    /// It meets no wall and nobody.
    Clear,
    /// It meets no wall, but may meet someone.
    NoWalls,
    Unknown,
}

/// The sides that have an actor on each tile. It is made afresh for each pass over the shots, while nobody moves.
#[derive(Debug, Default)]
pub(crate) struct OccupancyMap {
    size: IVec2,
    /// For each tile, a bit for each side.
    sides: Vec<u8>,
    /// The tiles to clear, so that clearing costs no more on a larger map.
    marked_tiles: Vec<u32>,
    marked_actor_count: usize,
    /// The sides of the actors that were too large to mark, and so count as being on every tile.
    giants: u8,
}

impl OccupancyMap {
    pub(crate) fn clear(&mut self, map_size: IVec2) {
        for tile in self.marked_tiles.drain(..) {
            self.sides[tile as usize] = 0;
        }
        if self.size != map_size {
            self.sides = vec![0; map_size.element_product() as usize];
            self.size = map_size;
        }
        self.marked_actor_count = 0;
        self.giants = 0;
    }

    /// Marks the actors that have appeared since this was last called.
    #[inline]
    pub(crate) fn mark_newcomers(&mut self, actors: &Actors) {
        for actor in &actors.summaries()[self.marked_actor_count..] {
            self.mark(actor);
        }
        self.marked_actor_count = actors.len();
    }

    #[inline]
    fn mark(&mut self, actor: &ActorSummary) {
        let reach = actor.radius + ROUNDING_SLACK;
        let bit = side_bit(actor.side);
        if let Some(tiles) = self.tiles_under(actor.position - reach, actor.position + reach) {
            for tile in tiles {
                self.sides[tile as usize] |= bit;
            }
            self.marked_tiles.extend_from_slice(&tiles);
        } else if reach > MAX_MARKED_RADIUS {
            self.giants |= bit;
        } else {
            self.mark_area(cell_of(actor.position - reach), cell_of(actor.position + reach), bit);
        }
    }

    fn mark_area(&mut self, low: IVec2, high: IVec2, bit: u8) {
        for y in low.y.max(0)..self.size.y.min(high.y + 1) {
            for x in low.x.max(0)..self.size.x.min(high.x + 1) {
                let tile = y * self.size.x + x;
                self.sides[tile as usize] |= bit;
                self.marked_tiles.push(tile as u32);
            }
        }
    }

    /// What a shot of some side may meet on its way.
    #[inline]
    pub(crate) fn outlook(&self, walls: &Walls, from: Vec2, to: Vec2, radius: f32, side: Option<SideId>) -> Outlook {
        let middle = (from + to) / 2.0;
        let reach = (to - middle).abs() + (radius + ROUNDING_SLACK);
        let Some(tiles) = self.tiles_under(middle - reach, middle + reach) else { return Outlook::Unknown };
        let mut sides = self.giants;
        let mut has_wall = false;
        for tile in tiles {
            sides |= self.sides[tile as usize];
            has_wall |= walls.may_stop_shots(tile as usize);
        }
        let hittable_sides = !side_bit(side) | 1 << ANY_SIDE_BIT;
        if has_wall {
            Outlook::Unknown
        } else if sides & hittable_sides != 0 {
            Outlook::NoWalls
        } else {
            Outlook::Clear
        }
    }

    /// The tiles at the corners of a rectangle, if it is on the map and is on no other tiles.
    #[inline]
    fn tiles_under(&self, min: Vec2, max: Vec2) -> Option<[u32; 4]> {
        let low = quick_cell_of(min).as_uvec2();
        let extra = quick_cell_of(max).as_uvec2().wrapping_sub(low);
        let width = self.size.x as u32;
        // The last row and the last column are left out, which spares a test of the far corner.
        if low.x >= width.saturating_sub(1) || low.y >= (self.size.y as u32).saturating_sub(1) || extra.x | extra.y > 1
        {
            return None;
        }
        let top = low.y * width + low.x;
        let bottom = top + extra.y * width;
        Some([top, top + extra.x, bottom, bottom + extra.x])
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
