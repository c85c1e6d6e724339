//! The tiles that an actor makes solid with `blocks`.

use crate::cells::{cell_of, middle_of};
use glam::{IVec2, Vec2, ivec2, vec2};
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{Rect, Solid};

/// A rectangle of cells that an actor makes solid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Block {
    corner: IVec2,
    size: IVec2,
    pub solid: Solid,
}

/// The tiles that `blocks` makes solid, for an actor whose feet are at a position.
pub fn area_blocked(feet: Vec2, size: IVec2) -> Rect {
    Block::above(feet, size, Solid::Wall).area()
}

impl Block {
    /// The block whose bottom edge is centred on an actor's feet.
    pub(crate) fn above(feet: Vec2, size: IVec2, solid: Solid) -> Block {
        Block { corner: cell_of(feet - size.as_vec2() * vec2(0.5, 1.0) + 0.5), size, solid }
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| self.corner + ivec2(x, y)))
    }

    pub(crate) fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.corner).all() && cell.cmplt(self.corner + self.size).all()
    }

    pub(crate) fn moved_by(self, step: IVec2) -> Block {
        Block { corner: self.corner + step, ..self }
    }

    /// Whether it has a cell in common with another.
    pub(crate) fn overlaps(self, other: Block) -> bool {
        self.corner.max(other.corner).cmplt((self.corner + self.size).min(other.corner + other.size)).all()
    }

    pub(crate) fn area(self) -> Rect {
        Rect { min: self.corner.as_vec2(), max: (self.corner + self.size).as_vec2() }
    }

    /// The tiles from a position to the nearest of its cells, which is infinite if it has none.
    pub(crate) fn distance(self, from: Vec2) -> f32 {
        if self.size.min_element() > 0 { self.area().distance(from) } else { f32::INFINITY }
    }

    /// Whether any of its cells is in the box between two.
    #[inline]
    pub(crate) fn meets(self, first: IVec2, last: IVec2) -> bool {
        self.corner.cmple(last).all() && (self.corner + self.size).cmpgt(first).all()
    }

    /// For each of its cells within `reach` of a position, the point of that cell that is nearest to the position.
    pub(crate) fn nearest_points(self, from: Vec2, reach: f32) -> impl Iterator<Item = Vec2> {
        let corner = self.corner.max(cell_of(from - reach));
        let end = (self.corner + self.size).min(cell_of(from + reach) + 1);
        let part_in_reach = Block { corner, size: end - corner, ..self };
        part_in_reach.cells().map(move |cell| Rect::around(middle_of(cell), Vec2::ONE).nearest(from))
    }
}
