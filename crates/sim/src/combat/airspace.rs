//! Which tiles hold anything that a shot could hit, so that most shots need look no closer.

use crate::motion::cell_of;
use crate::stage::Stage;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{SideId, Solid, Tables};

/// Past this size, marking an actor's tiles costs more than it saves.
const LARGEST: f32 = 3.0;
/// Covers rounding.
const SLACK: f32 = 0.01;
/// For those with no side, and for sides that are too many for a bit each.
const ANYONE: u8 = 1 << 7;

#[derive(Clone, Debug, Default)]
pub(crate) struct Airspace {
    size: IVec2,
    /// For each tile, a bit for each side that has someone on it.
    sides: Vec<u8>,
    /// So that clearing costs no more on a larger map.
    marked: Vec<u32>,
    /// Actors marked so far.
    count: usize,
    has_giants: bool,
}

/// As `cell_of`, in one addition, within a 256th of a tile; what is far off the map gives nonsense that is off it too.
#[inline]
fn tile_of(at: Vec2) -> IVec2 {
    // Between 32,768 and twice that, a float's last 8 bits are its fraction.
    const BASE: f32 = 32_768.0;
    IVec2::from_array(
        at.to_array().map(|axis| ((axis + BASE).to_bits() as i32).wrapping_sub(BASE.to_bits() as i32) >> 8),
    )
}

fn bit(side: Option<SideId>) -> u8 {
    side.map_or(ANYONE, |side| 1 << side.0.min(7))
}

impl Airspace {
    pub(super) fn clear(&mut self, size: IVec2) {
        self.marked.drain(..).for_each(|tile| self.sides[tile as usize] = 0);
        self.sides.resize(size.element_product() as usize, 0);
        (self.size, self.count, self.has_giants) = (size, 0, false);
    }

    /// Marks those who have come since it was last called.
    pub(super) fn add_newcomers(&mut self, stage: &Stage, q: &Tables) {
        for actor in &stage.actors[std::mem::replace(&mut self.count, stage.actors.len())..] {
            let reach = q[actor.kind].size + SLACK;
            self.has_giants |= reach > LARGEST;
            let (low, high) =
                (cell_of(actor.at - reach).max(IVec2::ZERO), cell_of(actor.at + reach).min(self.size - 1));
            for y in (low.y..high.y + 1).take_while(|_| !self.has_giants) {
                for tile in y * self.size.x + low.x..y * self.size.x + high.x + 1 {
                    self.sides[tile as usize] |= bit(actor.side);
                    self.marked.push(tile as u32);
                }
            }
        }
    }

    /// Whether a shot of this side surely meets no wall and nobody on its way. False if that is not plain.
    #[inline]
    pub(super) fn is_clear(&self, stage: &Stage, [from, to]: [Vec2; 2], radius: f32, side: Option<SideId>) -> bool {
        let (low, high) = (
            (from + to - (to - from).abs()) / 2.0 - (radius + SLACK),
            (from + to + (to - from).abs()) / 2.0 + (radius + SLACK),
        );
        let (low, high) = (tile_of(low), tile_of(high));
        let is_inside = low.min_element() >= 0 && high.cmplt(self.size).all();
        if !is_inside || ((high - low).as_uvec2().max_element() > 1) || self.has_giants {
            return false;
        }
        let [above, below] = [low.y, high.y].map(|y| (y * self.size.x) as usize);
        let corners =
            [above + low.x as usize, above + high.x as usize, below + low.x as usize, below + high.x as usize];
        let sides = corners.iter().fold(0, |all, &tile| all | self.sides[tile]);
        let walled = corners.iter().fold(false, |any, &tile| any | (stage.walls.cells()[tile] == Solid::Wall));
        (sides & (!bit(side) | ANYONE) == 0) & !walled
    }
}
