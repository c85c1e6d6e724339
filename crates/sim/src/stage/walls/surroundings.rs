//! One byte for each cell, which says what is solid in and round it.

use crate::cells::middle_of;
use glam::IVec2;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{Solid, SolidShapes};

/// The bits that count the solid cells among the nine that are centred on this one. A cell at the map's edge counts one
/// more.
const SOLID_COUNT: u8 = 0b1111;
/// A shape is near.
const SHAPE: u8 = 1 << 4;
/// A shape that stops shots and sight is near.
const WALL_SHAPE: u8 = 1 << 5;
/// The cell's middle is inside such a shape.
const MIDDLE_IN_WALL_SHAPE: u8 = 1 << 6;
/// The whole cell stops shots and sight.
const WALL: u8 = 1 << 7;

/// What is solid in and round a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Surroundings(u8);

impl Surroundings {
    /// The surroundings of a cell on a map that has shapes, but no solid cells yet.
    pub(super) fn on_bare_map(cell: IVec2, map_size: IVec2, shapes: &SolidShapes) -> Surroundings {
        let mut bits = u8::from(cell.min_element() == 0 || (map_size - cell).min_element() == 1);
        if !shapes.is_empty() && shapes.for_feet().is_near(cell) {
            bits |= SHAPE;
            if shapes.for_sight().is_near(cell) {
                bits |= WALL_SHAPE;
            }
            if shapes.for_sight().contains(middle_of(cell)) {
                bits |= MIDDLE_IN_WALL_SHAPE;
            }
        }
        Surroundings(bits)
    }

    /// Notes that one of the nine cells has changed.
    pub(super) fn count_change(&mut self, old: Solid, new: Solid) {
        self.0 = self.0 + u8::from(new != Solid::No) - u8::from(old != Solid::No);
    }

    /// Notes how solid the cell itself is.
    pub(super) fn set_own(&mut self, solid: Solid) {
        self.0 = if solid == Solid::Wall { self.0 | WALL } else { self.0 & !WALL };
    }

    /// Whether nothing solid is within half a tile.
    #[inline]
    pub(super) fn is_bare(self) -> bool {
        self.0 & (SOLID_COUNT | SHAPE) == 0
    }

    #[inline]
    pub(super) fn has_shape(self) -> bool {
        self.0 & SHAPE != 0
    }

    #[inline]
    pub(super) fn may_stop_shots(self) -> bool {
        self.0 & (WALL | WALL_SHAPE) != 0
    }

    #[inline]
    pub(super) fn hides_middle(self) -> bool {
        self.0 & (WALL | MIDDLE_IN_WALL_SHAPE) != 0
    }
}
