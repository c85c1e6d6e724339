//! What walls hide, and where they stop shots. Low cells and shapes do neither.

use super::Walls;
use super::surroundings::Surroundings;
use crate::cells::cell_of;
use crate::stage::{Actor, Block};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::Solid;
use wickmoor_tilemap::first_obstacle;
use wickmoor_tilemap::geometry::Ground;

/// The tiles that are enough to put a point clearly on one side of a wall's face.
const FACE_MARGIN: f32 = 0.01;
/// A point that is within this many tiles of a shape's outline has been put on it.
const ON_OUTLINE: f32 = 1e-4;
/// How deep in a shape something may stand and still be seen, in tiles. It is as deep as it could be in a wall's cell.
const VISIBLE_DEPTH: f32 = 1.0;

/// The place where a line meets a wall.
#[derive(Clone, Copy)]
pub(crate) struct WallHit {
    /// How far along the line that is, from 0 to 1.
    pub share_of_line: f32,
    /// The wall's cell, unless it is a shape.
    pub cell: Option<IVec2>,
}

/// The walls that stand in the way of one actor's sight, shots and areas.
#[derive(Clone, Copy)]
pub struct Sightlines<'a> {
    walls: &'a Walls,
    /// The cells that the actor itself blocks.
    own: Option<Block>,
}

impl Walls {
    /// Whether the middle of a cell is in a wall, so that the cell cannot be seen into.
    #[inline]
    pub fn hides(&self, cell: IVec2) -> bool {
        self.surroundings.get(cell).is_none_or(Surroundings::hides_middle)
    }

    /// The walls as they are to an actor, whose own cells stop neither its sight nor its blows.
    #[inline]
    pub fn seen_by(&self, actor: &Actor) -> Sightlines<'_> {
        Sightlines { walls: self, own: actor.block }
    }

    /// The walls as they are to someone who blocks no cells.
    #[inline]
    pub(crate) fn sightlines(&self) -> Sightlines<'_> {
        Sightlines { walls: self, own: None }
    }

    /// Whether no wall is between two positions. A wall at either end does not count.
    #[inline]
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.sightlines().sees(from, to)
    }

    /// Whether no wall is between a position and an actor. The cells that it blocks are part of it, and do not hide it.
    pub fn reaches(&self, from: Vec2, actor: &Actor) -> bool {
        self.sightlines().reaches(from, actor)
    }

    /// Whether anything may stop a shot in the cell that has this place among the map's, counted row by row.
    #[inline]
    pub(crate) fn may_stop_shots(&self, place: usize) -> bool {
        self.surroundings.cells()[place].may_stop_shots()
    }

    fn has_shape_between(&self, from: Vec2, to: Vec2) -> bool {
        let shapes = self.shapes.for_sight();
        if shapes.first_crossing(from, to).is_none() {
            return false;
        }
        let start = self.out_of_shape(from, to);
        let end = self.out_of_shape(to, start);
        (start == from && end == to) || shapes.first_crossing(start, end).is_some()
    }

    /// The end of a line, moved along it out of any shape that it stands a little way into.
    fn out_of_shape(&self, end: Vec2, other_end: Vec2) -> Vec2 {
        let shapes = self.shapes.for_sight();
        if !shapes.touches_circle(end, ON_OUTLINE) {
            return end;
        }
        let ground = Ground { shapes, is_solid_cell: |_| false };
        let off_outline = end.move_towards(other_end, FACE_MARGIN);
        ground.first_open_point(off_outline, end.move_towards(other_end, VISIBLE_DEPTH)).unwrap_or(end)
    }
}

impl Sightlines<'_> {
    /// Whether no wall is between two positions. A wall at either end does not count.
    #[inline]
    pub fn sees(self, from: Vec2, to: Vec2) -> bool {
        let ends = [cell_of(from), cell_of(to)];
        let is_past_cells = ends[0] == ends[1]
            || first_obstacle(from, to, |cell| self.is_wall(cell) && !ends.contains(&cell)).is_none();
        is_past_cells && !(self.walls.has_shapes() && self.walls.has_shape_between(from, to))
    }

    /// How far a look from one position towards another gets. A wall that it begins in does not count.
    pub fn end_of_sight(self, from: Vec2, to: Vec2) -> Vec2 {
        let start = cell_of(from);
        let obstacle = first_obstacle(from, to, |cell| self.is_wall(cell) && cell != start);
        let end = obstacle.map_or(to, |found| from.lerp(to, found.share_of_line));
        if !self.walls.has_shapes() {
            return end;
        }
        let clear_start = self.walls.out_of_shape(from, end);
        self.walls.shapes.for_sight().first_crossing(clear_start, end).map_or(end, |share| clear_start.lerp(end, share))
    }

    /// Whether no wall is between a position and an actor. The cells that it blocks are part of it, and do not hide it.
    pub(crate) fn reaches(self, from: Vec2, actor: &Actor) -> bool {
        self.sees(from, actor.position())
            || actor.block.is_some_and(|block| self.sees_edge(from, block.area().nearest(from)))
    }

    /// Whether no wall is between a position and a point on the edge of a cell.
    pub(crate) fn sees_edge(self, from: Vec2, edge: Vec2) -> bool {
        let start = cell_of(from);
        let before_edge = edge.move_towards(from, FACE_MARGIN);
        first_obstacle(from, before_edge, |cell| self.is_wall(cell) && cell != start).is_none()
            && !(self.walls.has_shapes() && self.walls.has_shape_between(from, before_edge))
    }

    /// The first wall that a shot meets on a line. A line that begins in a wall meets it at once.
    #[inline]
    pub(crate) fn first_wall(self, from: Vec2, to: Vec2) -> Option<WallHit> {
        let obstacle = first_obstacle(from, to, |cell| self.is_wall(cell));
        let at_cell = obstacle.map(|found| WallHit { share_of_line: found.share_of_line, cell: Some(found.cell) });
        if !self.walls.has_shapes() {
            return at_cell;
        }
        let shapes = self.walls.shapes.for_sight();
        match if shapes.contains(from) { Some(0.0) } else { shapes.first_crossing(from, to) } {
            Some(share_of_line) if at_cell.is_none_or(|hit| share_of_line < hit.share_of_line) => {
                Some(WallHit { share_of_line, cell: None })
            }
            _ => at_cell,
        }
    }

    #[inline]
    fn is_wall(self, cell: IVec2) -> bool {
        self.walls.grid.get(cell).is_none_or(|solid| solid == Solid::Wall)
            && !self.own.is_some_and(|own| own.contains(cell))
    }
}
