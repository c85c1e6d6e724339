//! Solid tiles: sliding along them, seeing past them, and actors that add to them.

use super::{cell_of, middle_of, square};
use crate::actor::{Actor, first_lasting};
use crate::stage::{HERO, Stage};
use crate::world::Tick;
use glam::{IVec2, Vec2, ivec2, vec2};
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::*;
use wickmoor_tilemap::{Grid, Steps, along_shortest_walk, first_obstacle, shortest_walk};

/// However large an actor is, walls treat it as small enough for a gap of one tile.
const GIRTH: (f32, f32) = (0.15, 0.45);
const MAX_STRIDE: f32 = 8.0;
const SEARCH_RADIUS: i32 = 32;
/// Tiles: enough to be on one side of a tile's edge.
const HAIR: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Block {
    corner: IVec2,
    size: IVec2,
    solid: Solid,
}

impl Block {
    fn cells(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| self.corner + ivec2(x, y)))
    }

    fn area(self) -> Rect {
        Rect { min: self.corner.as_vec2(), max: (self.corner + self.size).as_vec2() }
    }

    pub(crate) fn distance(self, from: Vec2) -> f32 {
        if self.size.min_element() > 0 { self.area().nearest(from).distance(from) } else { f32::INFINITY }
    }

    /// For each of its tiles within `reach` of `from`, the point of that tile that is nearest.
    pub(crate) fn faces(self, from: Vec2, reach: f32) -> impl Iterator<Item = Vec2> {
        let corner = self.corner.max(cell_of(from - reach));
        let end = (self.corner + self.size).min(cell_of(from + reach) + 1);
        let near = Block { corner, size: end - corner, ..self };
        near.cells().map(move |cell| Rect::around(middle_of(cell), Vec2::ONE).nearest(from))
    }
}

pub(super) fn girth(size: f32) -> f32 {
    size.clamp(GIRTH.0, GIRTH.1)
}

impl Stage {
    /// Outside the map is solid.
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.walls.get(cell) == Some(Solid::No)
    }

    pub(crate) fn is_wall(&self, cell: IVec2) -> bool {
        self.walls.get(cell).is_none_or(|solid| solid == Solid::Wall)
    }

    /// A wall at either end does not hide itself.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        let ends = [cell_of(from), cell_of(to)];
        first_obstacle(from, to, |cell| self.is_wall(cell) && !ends.contains(&cell)).is_none()
    }

    /// Whether no wall is between `from` and an actor. The tiles that it blocks are part of it, and do not hide it.
    pub fn reaches(&self, from: Vec2, actor: &Actor) -> bool {
        self.sees(from, actor.at) || actor.block.is_some_and(|block| self.sees_face(from, block.area().nearest(from)))
    }

    /// Whether no wall is between `from` and a point on the edge of a tile.
    pub(crate) fn sees_face(&self, from: Vec2, face: Vec2) -> bool {
        let start = cell_of(from);
        first_obstacle(from, face.move_towards(from, HAIR), |cell| self.is_wall(cell) && cell != start).is_none()
    }

    /// Whoever blocks a cell.
    pub(crate) fn blocker_at(&self, cell: IVec2) -> Option<usize> {
        let (id, _) = self.blocks.iter().find(|(_, block)| block.area().contains(middle_of(cell)))?;
        self.index_of(*id).filter(|&n| self.actors[n].is_alive())
    }

    /// `wanted` if that is open ground, or else the first open ground on the way back from it to `from`.
    pub(crate) fn near_side(&self, from: Vec2, wanted: Vec2) -> Vec2 {
        if self.is_open(cell_of(wanted)) {
            return wanted;
        }
        match first_obstacle(wanted, from, |cell| self.is_open(cell)) {
            Some(along) => wanted.lerp(from, along).move_towards(from, HAIR),
            None => wanted,
        }
    }

    pub fn walk(&self, from: IVec2, to: IVec2, steps: Steps) -> Option<Vec<IVec2>> {
        shortest_walk(from, to, steps, |cell| self.is_open(cell))
    }

    pub(crate) fn along_walk<T>(
        &self,
        from: IVec2,
        to: IVec2,
        steps: Steps,
        look: impl FnOnce(&[IVec2]) -> T,
    ) -> Option<T> {
        along_shortest_walk(from, to, steps, |cell| self.is_open(cell), look)
    }

    /// As far along the line as feet can go.
    pub(crate) fn reach(&self, from: Vec2, to: Vec2) -> Vec2 {
        let short_of = |along: f32| from.move_towards(to, (from.distance(to) * along - GIRTH.1).max(0.0));
        first_obstacle(from, to, |cell| !self.is_open(cell)).map_or(to, short_of)
    }

    /// Whether a body of this size can go straight there.
    pub fn is_clear(&self, from: Vec2, to: Vec2, size: f32) -> bool {
        let side = (to - from).normalize_or_zero().perp() * girth(size) * 0.9;
        [side, -side].iter().all(|&side| first_obstacle(from + side, to + side, |cell| !self.is_open(cell)).is_none())
    }

    /// Moves in strides shorter than the body, so that its middle never enters a solid tile.
    pub(crate) fn slide(&self, mut at: Vec2, by: Vec2, size: f32) -> Vec2 {
        let (radius, by) = (girth(size), by.clamp_length_max(MAX_STRIDE));
        if by.length_squared() < radius * radius * 0.5 {
            return self.push_out(at + by, radius);
        }
        let strides = (by.length() / (radius * 0.9)).ceil().max(1.0);
        for _ in 0..strides as u32 {
            at = self.push_out(at + by / strides, radius);
        }
        at
    }

    /// Sides first, then the corner, which is round: so a body slides along walls and round their ends.
    fn push_out(&self, mut at: Vec2, radius: f32) -> Vec2 {
        let cell = cell_of(at);
        let way = IVec2::select(at.cmplt(middle_of(cell)), IVec2::NEG_ONE, IVec2::ONE);
        let corner = middle_of(cell) + way.as_vec2() * 0.5;
        for (axis, side) in [ivec2(way.x, 0), ivec2(0, way.y)].into_iter().enumerate() {
            if (corner[axis] - at[axis]).abs() < radius && !self.is_open(cell + side) {
                at[axis] = corner[axis] - way[axis] as f32 * radius;
            }
        }
        if at.distance_squared(corner) < radius * radius && !self.is_open(cell + way) {
            at = corner + (at - corner).normalize_or(-way.as_vec2().normalize()) * radius;
        }
        at
    }

    /// `at` itself if `fits` its cell, or else the middle of the nearest cell that does.
    pub(crate) fn nearest_cell(&self, at: Vec2, fits: impl Fn(IVec2) -> bool) -> Vec2 {
        let at = at.min(self.walls.size().as_vec2() - 0.01).max(Vec2::ZERO);
        let cell = cell_of(at);
        if fits(cell) {
            return at;
        }
        let nearer = |a: &Vec2, b: &Vec2| a.distance_squared(at).total_cmp(&b.distance_squared(at));
        let within = |r| square(cell, r).filter(|&cell| fits(cell)).map(middle_of).min_by(nearer);
        [2, 6, SEARCH_RADIUS].into_iter().find_map(within).unwrap_or(at)
    }
}

impl Tick<'_> {
    /// Where an actor of this kind that is wanted at `at` can really stand.
    pub(crate) fn standing_room(&self, kind: &ActorKind, at: Vec2) -> Vec2 {
        let stage = &self.w.stage;
        if self.scene().turns && kind.body.takes_room() {
            let free = |cell| stage.is_open(cell) && stage.occupant(self.q, cell).is_none();
            // Where the cell is taken, one on the same side of the walls is better than a nearer one beyond them.
            let in_sight = cell_of(stage.nearest_cell(at, |cell| free(cell) && stage.sees(at, middle_of(cell))));
            middle_of(if free(in_sight) { in_sight } else { cell_of(stage.nearest_cell(at, free)) })
        } else if matches!(kind.body, Body::Fixed | Body::Floats) {
            at
        } else {
            stage.push_out(stage.nearest_cell(at, |cell| stage.is_open(cell)), girth(kind.size))
        }
    }

    pub(crate) fn rebuild_walls(&mut self) {
        let stage = &self.w.stage;
        let size = stage.layers(self.q).first().map_or(IVec2::ZERO, Grid::size);
        let mut walls = Grid::from_fn(size, |cell| self.scene().solid(self.q, stage.layers(self.q), cell));
        let blocks: Vec<_> = stage.actors.iter().filter_map(|actor| Some((actor.id, actor.block?))).collect();
        for (_, block) in &blocks {
            block.cells().for_each(|cell| walls.set(cell, walls.get(cell).unwrap_or_default().max(block.solid)));
        }
        self.w.stage.walls = walls;
        self.w.stage.blocks = blocks;
    }

    pub(crate) fn update_blocks(&mut self) {
        let mut changed = false;
        for n in 0..self.w.stage.actors.len() {
            if self.q[self.w.stage.actors[n].kind].can_block {
                let wanted = self.wanted_block(n);
                changed |= std::mem::replace(&mut self.w.stage.actors[n].block, wanted) != wanted;
            }
        }
        if !changed {
            return;
        }
        self.rebuild_walls();
        for n in HERO..self.w.stage.actors.len() {
            let (actor, stage) = (&self.w.stage.actors[n], &self.w.stage);
            let kind = &self.q[actor.kind];
            if !stage.is_open(cell_of(actor.at)) && !kind.can_block && !matches!(kind.body, Body::Fixed | Body::Floats)
            {
                // Out on the hero's side, where followers want to be and enemies can be fought.
                let at = self.standing_room(kind, actor.at.move_towards(stage.hero().at, 1.0));
                self.w.stage.actors[n].put_at(at);
            }
        }
    }

    fn wanted_block(&self, n: usize) -> Option<Block> {
        let (actor, hero) = (&self.w.stage.actors[n], self.w.stage.hero());
        let (size, solid) = first_lasting!(self.reader(), n, Lasting::Blocks { size, solid } => (*size, *solid))?;
        let block = Block { corner: cell_of(actor.at - size.as_vec2() * vec2(0.5, 1.0) + 0.5), size, solid };
        let on_hero = actor.block != Some(block) && block.distance(hero.at) < girth(self.q[hero.kind].size);
        (actor.is_alive() && !on_hero).then_some(block)
    }
}
