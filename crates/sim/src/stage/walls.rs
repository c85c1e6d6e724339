//! Solid cells, and the questions that the rules ask of them: what can be seen, reached, walked to and slid along.

use super::actors::{Actor, ActorId, Actors};
use super::block::Block;
use crate::cells::{cell_of, cells_around, middle_of};
use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{ActorKind, Body, Solid};
use wickmoor_tilemap::{Grid, Steps, along_shortest_walk, first_obstacle, shortest_walk};

/// The limits of the radius that a body has against walls. The largest still fits through a gap of one tile.
const MIN_WALL_RADIUS: f32 = 0.15;
const MAX_WALL_RADIUS: f32 = 0.45;
/// The share of that radius that must be clear beside a straight walk, and the longest part of a slide.
const RADIUS_SHARE: f32 = 0.9;
/// The furthest that a body slides at once, in tiles.
const MAX_SLIDE: f32 = 8.0;
/// The sizes of the squares that are searched, one after another, for a cell to stand in.
const SEARCH_RADII: [i32; 3] = [2, 6, 32];
/// The tiles that are enough to put a point clearly on one side of a cell's edge.
const EDGE_MARGIN: f32 = 0.01;

/// Whether walls stop actors of a kind.
#[inline]
pub(crate) fn meets_walls(kind: &ActorKind) -> bool {
    !matches!(kind.body, Body::Fixed | Body::Floats)
}

/// The radius that a body has against walls.
pub(crate) fn wall_radius(body_radius: f32) -> f32 {
    body_radius.clamp(MIN_WALL_RADIUS, MAX_WALL_RADIUS)
}

/// The solid cells of a scene: the map's own, and those that actors block. Everything outside the map is a wall.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Walls {
    grid: Grid<Solid>,
    blocks: Vec<OwnedBlock>,
}

/// A block, and the actor that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnedBlock {
    pub owner: ActorId,
    pub block: Block,
}

impl Walls {
    pub(super) fn new(solid_tiles: Grid<Solid>, actors: &Actors) -> Walls {
        let mut walls = Walls { grid: solid_tiles, blocks: Vec::new() };
        for actor in actors {
            let Some(block) = actor.block else { continue };
            walls.blocks.push(OwnedBlock { owner: actor.id, block });
            for cell in block.cells() {
                if let Some(solid) = walls.grid.get(cell) {
                    walls.grid.set(cell, solid.max(block.solid));
                }
            }
        }
        walls
    }

    /// How solid each cell is.
    #[inline]
    pub fn grid(&self) -> &Grid<Solid> {
        &self.grid
    }

    /// The size of the map, in tiles.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.grid.size()
    }

    /// Whether feet can stand in a cell.
    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.grid.get(cell) == Some(Solid::No)
    }

    /// Whether a cell stops shots and sight, as well as feet.
    #[inline]
    pub(crate) fn is_wall(&self, cell: IVec2) -> bool {
        self.grid.get(cell).is_none_or(|solid| solid == Solid::Wall)
    }

    /// Whether no wall is between two positions. A wall at either end does not count.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        let ends = [cell_of(from), cell_of(to)];
        first_obstacle(from, to, |cell| self.is_wall(cell) && !ends.contains(&cell)).is_none()
    }

    /// Whether no wall is between a position and an actor. The cells that it blocks are part of it, and do not hide it.
    pub fn reaches(&self, from: Vec2, actor: &Actor) -> bool {
        self.sees(from, actor.position())
            || actor.block.is_some_and(|block| self.sees_edge(from, block.area().nearest(from)))
    }

    /// Whether no wall is between a position and a point on the edge of a cell.
    pub(crate) fn sees_edge(&self, from: Vec2, edge: Vec2) -> bool {
        let start = cell_of(from);
        first_obstacle(from, edge.move_towards(from, EDGE_MARGIN), |cell| self.is_wall(cell) && cell != start).is_none()
    }

    /// Whether a body of this radius can walk in a straight line between two positions.
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let flank = (to - from).normalize_or_zero().perp() * wall_radius(radius) * RADIUS_SHARE;
        self.first_closed(from + flank, to + flank).is_none() && self.first_closed(from - flank, to - flank).is_none()
    }

    /// The cells of a shortest walk between two cells, both included, if there is one.
    pub fn path(&self, from: IVec2, to: IVec2, steps: Steps) -> Option<Vec<IVec2>> {
        shortest_walk(from, to, steps, |cell| self.is_open(cell))
    }

    /// As [`Walls::path`], but it lends the cells to `inspect`, and so allocates nothing.
    pub(crate) fn with_path<T>(
        &self,
        from: IVec2,
        to: IVec2,
        steps: Steps,
        inspect: impl FnOnce(&[IVec2]) -> T,
    ) -> Option<T> {
        along_shortest_walk(from, to, steps, |cell| self.is_open(cell), inspect)
    }

    pub(crate) fn blocks(&self) -> &[OwnedBlock] {
        &self.blocks
    }

    pub(super) fn blocker_at(&self, cell: IVec2) -> Option<ActorId> {
        let found = self.blocks.iter().find(|owned| owned.block.area().contains(middle_of(cell)))?;
        Some(found.owner)
    }

    /// Opens every cell that is not known.
    pub(crate) fn open_unknown_cells(&mut self, is_known: impl Fn(IVec2) -> bool) {
        self.grid = Grid::from_fn(self.size(), |cell| match self.grid.get(cell) {
            Some(solid) if is_known(cell) => solid,
            _ => Solid::No,
        });
    }

    /// `wanted` if that is open ground, or else the first open ground on the way back from it to `from`.
    pub(crate) fn near_side(&self, from: Vec2, wanted: Vec2) -> Vec2 {
        if self.is_open(cell_of(wanted)) {
            return wanted;
        }
        match first_obstacle(wanted, from, |cell| self.is_open(cell)) {
            Some(open) => wanted.lerp(from, open.share_of_line).move_towards(from, EDGE_MARGIN),
            None => wanted,
        }
    }

    /// The furthest point that feet can reach along a straight line.
    pub(crate) fn furthest_along(&self, from: Vec2, to: Vec2) -> Vec2 {
        match self.first_closed(from, to) {
            Some(share) => from.move_towards(to, (from.distance(to) * share - MAX_WALL_RADIUS).max(0.0)),
            None => to,
        }
    }

    /// How far along a line, as a share of its length, the first cell that is not open lies.
    fn first_closed(&self, from: Vec2, to: Vec2) -> Option<f32> {
        first_obstacle(from, to, |cell| !self.is_open(cell)).map(|obstacle| obstacle.share_of_line)
    }

    /// Where a body ends up that tries to move by `offset`, sliding along any wall in its way.
    ///
    /// It moves in strides that are shorter than its radius, so that its centre never enters a solid cell.
    pub(crate) fn slide(&self, mut position: Vec2, offset: Vec2, body_radius: f32) -> Vec2 {
        let radius = wall_radius(body_radius);
        let offset = offset.clamp_length_max(MAX_SLIDE);
        if offset.length_squared() < radius * radius * 0.5 {
            return self.push_out(position + offset, radius);
        }
        let strides = (offset.length() / (radius * RADIUS_SHARE)).ceil().max(1.0);
        for _ in 0..strides as u32 {
            position = self.push_out(position + offset / strides, radius);
        }
        position
    }

    /// Moves a circle clear of the solid cells next to the one that its centre is in.
    ///
    /// Sides come first, and then the corner, which is round. A body then slides along walls and round their ends.
    pub(crate) fn push_out(&self, mut position: Vec2, radius: f32) -> Vec2 {
        let cell = cell_of(position);
        let quadrant = IVec2::select(position.cmplt(middle_of(cell)), IVec2::NEG_ONE, IVec2::ONE);
        let corner = middle_of(cell) + quadrant.as_vec2() * 0.5;
        if (corner.x - position.x).abs() < radius && !self.is_open(cell + ivec2(quadrant.x, 0)) {
            position.x = corner.x - quadrant.x as f32 * radius;
        }
        if (corner.y - position.y).abs() < radius && !self.is_open(cell + ivec2(0, quadrant.y)) {
            position.y = corner.y - quadrant.y as f32 * radius;
        }
        if position.distance_squared(corner) < radius * radius && !self.is_open(cell + quadrant) {
            position = corner + (position - corner).normalize_or(-quadrant.as_vec2().normalize()) * radius;
        }
        position
    }

    /// A position itself if its cell `suits`, or else the middle of the nearest cell that does.
    pub(crate) fn nearest_suitable(&self, position: Vec2, suits: impl Fn(IVec2) -> bool) -> Vec2 {
        let position = position.min(self.size().as_vec2() - EDGE_MARGIN).max(Vec2::ZERO);
        let cell = cell_of(position);
        if suits(cell) {
            return position;
        }
        for radius in SEARCH_RADII {
            let candidates = cells_around(cell, radius).filter(|&cell| suits(cell)).map(middle_of);
            let nearest =
                candidates.min_by(|a, b| a.distance_squared(position).total_cmp(&b.distance_squared(position)));
            if let Some(nearest) = nearest {
                return nearest;
            }
        }
        position
    }

    /// A position itself if it is on open ground, or else the middle of the nearest open cell.
    pub(crate) fn nearest_open(&self, position: Vec2) -> Vec2 {
        self.nearest_suitable(position, |cell| self.is_open(cell))
    }
}
