//! The walls as a wary walker sees them, with pits and harmful ground as low walls.
//!
//! They are a whole second [`Walls`], so that every question about paths and sliding can be asked of either.

use super::{Walls, cells_of_map};
use crate::cells::cell_of;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::Solid;
use wickmoor_tilemap::Grid;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hazards {
    is_hazard: Grid<bool>,
    walls: Walls,
}

impl Hazards {
    /// Follows a change to a cell of the true walls.
    pub(super) fn follow(&mut self, cell: IVec2, solid: Solid) {
        let least = if self.is_hazard.get(cell) == Some(true) { Solid::Low } else { Solid::No };
        self.walls.set(cell, solid.max(least));
    }
}

impl Walls {
    /// Whether the scene's ground may have rules of its own.
    #[inline]
    pub(crate) fn has_surfaces(&self) -> bool {
        self.hazards.is_some()
    }

    /// These walls, with every pit and all harmful ground as a low wall.
    #[inline]
    pub fn wary(&self) -> &Walls {
        self.hazards.as_ref().map_or(self, |hazards| &hazards.walls)
    }

    /// The walls that a walker at a position keeps to. One that is on a hazard already is free to cross it.
    #[inline]
    pub fn wary_from(&self, position: Vec2) -> &Walls {
        match &self.hazards {
            Some(hazards) if hazards.walls.is_open(cell_of(position)) => &hazards.walls,
            _ => self,
        }
    }

    pub(in crate::stage) fn mark_hazards(&mut self, is_hazard: impl Fn(IVec2) -> bool) {
        let mut hazards = Hazards { is_hazard: Grid::from_fn(self.size(), is_hazard), walls: self.clone() };
        for (cell, solid) in cells_of_map(self.size()).zip(self.grid.cells()) {
            hazards.follow(cell, *solid);
        }
        self.hazards = Some(Box::new(hazards));
    }

    /// Changes a cell of the map itself. Any actor's block on it must then be followed again.
    pub(in crate::stage) fn repaint(&mut self, cell: IVec2, solid: Solid, is_hazard: bool) {
        self.set(cell, solid);
        if let Some(hazards) = &mut self.hazards {
            hazards.is_hazard.set(cell, is_hazard);
            hazards.follow(cell, solid);
        }
    }
}
