//! The cells of a scene that the hero may have to get to, or get within reach of.

use super::nature::{ASSUMED_RANGE, MAX_RANGE};
use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use std::f32::consts::SQRT_2;
use wickmoor_tilemap::cells_between;

/// The steps from which a thing of no size may be used.
const STEPS_BY_HAND: u32 = 3;
/// A line of fire is looked along this many times in each tile.
const LOOKS_PER_TILE: f32 = 3.0;

/// From how far a site is dealt with.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The most steps that it could be, even over a low wall.
    pub most_steps: u32,
    /// The tiles within which it surely is.
    pub sure_tiles: f32,
    /// Whether it can also be struck from afar.
    pub is_target: bool,
}

impl Reach {
    /// That of a place which is walked on to.
    pub(super) const ON_FOOT: Reach = Reach { most_steps: 1, sure_tiles: 0.0, is_target: false };
    /// That of a thing which is touched or used.
    pub(super) const BY_HAND: Reach = Reach { most_steps: STEPS_BY_HAND, sure_tiles: 1.0, is_target: false };
    pub(super) const TARGET: Reach = Reach { is_target: true, ..Reach::BY_HAND };

    /// This reach, if it may be longer by some tiles. Steps are counted with no diagonals.
    pub(super) fn stretched(self, tiles: f32) -> Reach {
        Reach { most_steps: self.most_steps + (tiles * SQRT_2) as u32, ..self }
    }
}

/// The cells that matter.
#[derive(Clone, Default)]
pub(super) struct Sites {
    reaches: FxHashMap<IVec2, Reach>,
}

impl Sites {
    pub(super) fn add(&mut self, cells: impl IntoIterator<Item = IVec2>, reach: Reach) {
        for cell in cells {
            let joint = self.reaches.entry(cell).or_insert(reach);
            joint.most_steps = joint.most_steps.max(reach.most_steps);
            joint.sure_tiles = joint.sure_tiles.min(reach.sure_tiles);
            joint.is_target |= reach.is_target;
        }
    }

    /// The same sites, but none is dealt with from afar.
    pub(super) fn on_foot(&self) -> Sites {
        Sites { reaches: self.reaches.keys().map(|&cell| (cell, Reach::ON_FOOT)).collect() }
    }

    /// The sites that are not surely within reach of some ground.
    pub(super) fn beyond(&self, ground: &FxHashSet<IVec2>, is_wall: impl Fn(IVec2) -> bool) -> Sites {
        let mut sites = self.clone();
        sites.reaches.retain(|&site, reach| {
            let span = reach.sure_tiles as i32;
            let is_near = |cell: &IVec2| (*cell - site).as_vec2().length() <= reach.sure_tiles;
            let mut stands = cells_between(site - span, site + span).filter(is_near);
            !stands.any(|cell| ground.contains(&cell) && is_line_clear(cell, site, &is_wall))
        });
        sites
    }

    /// The most steps from which a cell may be dealt with, if it is a site.
    pub(super) fn steps_to(&self, cell: IVec2) -> Option<u32> {
        Some(self.reaches.get(&cell)?.most_steps)
    }

    pub(super) fn most_steps(&self) -> u32 {
        self.reaches.values().map(|reach| reach.most_steps).max().unwrap_or(0)
    }

    pub(super) fn targets(&self) -> Vec<IVec2> {
        self.reaches.iter().filter(|(_, reach)| reach.is_target).map(|(&cell, _)| cell).collect()
    }
}

/// Whether a blow from a cell could land on a target. At one that is near, it may be aimed over walls or home round them.
pub(super) fn could_strike(cell: IVec2, target: IVec2, is_wall: impl Fn(IVec2) -> bool) -> bool {
    let tiles = (target - cell).as_vec2().length();
    tiles <= ASSUMED_RANGE || (tiles <= MAX_RANGE && is_line_clear(cell, target, is_wall))
}

/// Whether no wall is between the middles of two cells, leaving aside the last.
fn is_line_clear(from: IVec2, to: IVec2, is_wall: impl Fn(IVec2) -> bool) -> bool {
    let start = from.as_vec2() + 0.5;
    let end = to.as_vec2() + 0.5;
    let look_count = (start.distance(end) * LOOKS_PER_TILE) as u32;
    let mut looks = (1..look_count).map(|look| start.lerp(end, look as f32 / look_count as f32).as_ivec2());
    looks.all(|cell| cell == to || !is_wall(cell))
}
