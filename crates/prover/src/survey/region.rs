//! The hero's region: all the ground that it can walk to with nothing coming of it.

use super::areas::{Area, AreaKind};
use super::ground::{Ground, Mark};
use super::scope::Scope;
use crate::model::nature::is_solid;
use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;
use wickmoor_quest::tables::Rect;
use wickmoor_sim::{World, cell_of};
use wickmoor_tilemap::{DIRECTIONS, cells_between};

/// How many nodes away a position looks for the one that stands for it.
const JOINING_NODES: i32 = 2;
const STRAIGHT_COST: u32 = 10;
const DIAGONAL_COST: u32 = 14;
/// What it adds to a walk to brush past an armed area, or to go through one.
const BRUSHING_COST: u32 = 6;
const TRESPASSING_COST: u32 = 200;

/// The hero's region.
pub(crate) struct Region {
    pub ground: Arc<Ground>,
    marks: Vec<Mark>,
    /// Its nodes, with those nearest to the hero first.
    pub nodes: Vec<u32>,
    /// The links that lead out of it.
    pub borders: Vec<Border>,
    /// Whether it is one cell, because every step changes something.
    pub is_stepwise: bool,
}

/// A link from a node in the region to one that is outside it.
#[derive(Clone, Copy)]
pub(crate) struct Border {
    pub inner: u32,
    pub outer: u32,
    /// Its position in `DIRECTIONS`.
    pub direction: usize,
}

impl Region {
    /// The region that is only the node where the hero stands.
    pub(super) fn new(scope: &Scope, ground: Arc<Ground>, areas: &[Area]) -> Region {
        let marks = ground.marks.clone();
        let mut region = Region { ground, marks, nodes: Vec::new(), borders: Vec::new(), is_stepwise: false };
        region.close_what_actors_fill(scope);
        for area in areas {
            let door_bit = if matches!(area.kind, AreaKind::Door(_)) { Mark::DOOR } else { 0 };
            let share = (area.identity as u32 | 1) << Mark::FIRST_AREA_BIT;
            for &node in area.nodes.iter() {
                let mark = &mut region.marks[node as usize];
                mark.0 = mark.0.wrapping_add(share) | door_bit;
            }
        }
        if let Some(start) = region.node_for(scope.world, scope.world.hero().position()) {
            region.marks[start as usize].0 |= Mark::REACHED;
            region.nodes.push(start);
        }
        region
    }

    /// The ground of a world with no area marked on it, and not yet flooded.
    pub(crate) fn bare(scope: &Scope) -> Region {
        Region::new(scope, Ground::of(scope), &[])
    }

    fn close_what_actors_fill(&mut self, scope: &Scope) {
        let scene = &scope.tables[scope.scene.id];
        for actor in scope.world.stage().actors.iter().filter(|_| self.ground.has_walls) {
            if let Some(area) = actor.blocked_area() {
                let area = if self.ground.is_in_turns { area.grown(-0.5) } else { area };
                for node in self.ground.nodes_around(area) {
                    self.marks[node as usize].0 |= Mark::CLOSED | Mark::BLOCKED;
                }
            }
        }
        for member in scope.others().filter(|member| scene.turns && !member.actor.is_aloft()) {
            if is_solid(scene, &scope.tables[member.actor.kind], scope.scene.role(member.role))
                && let Some(node) = self.ground.node_of_cell(cell_of(member.actor.position()))
            {
                self.marks[node as usize].0 |= Mark::CLOSED;
            }
        }
    }

    /// The nearest open node to a position that has no wall between.
    pub(crate) fn node_for(&self, world: &World, position: Vec2) -> Option<u32> {
        let nearest = self.ground.nearest_coordinates(position);
        let is_open = |&node: &u32| !self.mark(node).has(Mark::CLOSED | Mark::PIT);
        let is_in_line = |&node: &u32| {
            !self.ground.has_walls || world.stage().walls.is_line_open(position, self.ground.position(node))
        };
        let gap = |node: &u32| self.ground.position(*node).distance_squared(position);
        self.ground.node_at(nearest).filter(is_open).filter(is_in_line).or_else(|| {
            let around = cells_between(nearest - JOINING_NODES, nearest + JOINING_NODES);
            let nodes = around.filter_map(|coordinates| self.ground.node_at(coordinates));
            nodes.filter(is_open).filter(is_in_line).min_by(|a, b| gap(a).total_cmp(&gap(b)))
        })
    }

    /// Spreads from the hero's node over all that are marked alike, or over none if it `is_stepwise`.
    pub(super) fn flood(&mut self, is_stepwise: bool) {
        self.is_stepwise = is_stepwise;
        let ground = &*self.ground;
        let own = Mark(self.own_mark().0 & !Mark::REACHED);
        let mut next = 0;
        while let Some(&inner) = self.nodes.get(next) {
            next += 1;
            let mut links = ground.needed_links[inner as usize];
            while links != 0 {
                let direction = links.trailing_zeros() as usize;
                links &= links - 1;
                let outer = ground.neighbour(inner, direction);
                let mark = self.marks[outer as usize];
                if mark.has(Mark::CLOSED | Mark::REACHED) || (direction >= 4 && self.cuts_corner(inner, direction)) {
                    continue;
                }
                if mark == own && !is_stepwise {
                    self.marks[outer as usize].0 |= Mark::REACHED;
                    self.nodes.push(outer);
                } else {
                    self.borders.push(Border { inner, outer, direction });
                }
            }
        }
    }

    fn cuts_corner(&self, node: u32, diagonal: usize) -> bool {
        let sides = Ground::sides_of(diagonal).map(|side| self.ground.neighbour(node, side));
        sides.into_iter().any(|side| self.mark(side).has(Mark::BLOCKED))
    }

    pub(crate) fn mark(&self, node: u32) -> Mark {
        self.marks[node as usize]
    }

    /// The mark that all its nodes have.
    pub(crate) fn own_mark(&self) -> Mark {
        self.nodes.first().map_or(Mark(Mark::CLOSED), |&node| self.mark(node))
    }

    pub(crate) fn contains(&self, node: u32) -> bool {
        self.marks.get(node as usize).is_some_and(|mark| mark.has(Mark::REACHED))
    }

    /// Whether it hurts or carries the hero.
    pub(crate) fn is_rough(&self) -> bool {
        self.own_mark().has(Mark::HARM | Mark::BELT)
    }

    pub(crate) fn position(&self, node: u32) -> Vec2 {
        self.ground.position(node)
    }

    /// Its nodes that are in an area, or only just outside it.
    pub(crate) fn nodes_around(&self, area: Rect) -> impl Iterator<Item = u32> {
        self.ground.nodes_around(area).filter(|&node| self.contains(node))
    }

    /// The node in the middle of a cell, if it is in the region.
    pub(crate) fn node_of_cell(&self, cell: IVec2) -> Option<u32> {
        self.ground.node_of_cell(cell).filter(|&node| self.contains(node))
    }

    /// The open node that a link leads to, if there is such a link and nothing is in its way.
    pub(crate) fn step(&self, node: u32, direction: usize) -> Option<u32> {
        let next = self.ground.has_link(node, direction).then(|| self.ground.neighbour(node, direction))?;
        let is_barred = self.mark(next).has(Mark::CLOSED) || (direction >= 4 && self.cuts_corner(node, direction));
        (!is_barred).then_some(next)
    }

    /// Its borders, in stretches that each lead to one sort of place.
    pub(crate) fn stretches(&self) -> Vec<Vec<Border>> {
        if self.is_stepwise {
            return self.borders.iter().map(|&border| vec![border]).collect();
        }
        let mut ungrouped: FxHashMap<u32, Vec<Border>> = FxHashMap::default();
        for &border in &self.borders {
            ungrouped.entry(border.outer).or_default().push(border);
        }
        let mut stretches = Vec::new();
        for first in &self.borders {
            let Some(mut stretch) = ungrouped.remove(&first.outer) else { continue };
            let mut next = 0;
            while let Some(&Border { outer, .. }) = stretch.get(next) {
                next += 1;
                for neighbour in (0..DIRECTIONS.len()).filter_map(|direction| self.step(outer, direction)) {
                    if self.mark(neighbour) == self.mark(outer) {
                        stretch.extend(ungrouped.remove(&neighbour).into_iter().flatten());
                    }
                }
            }
            stretches.push(stretch);
        }
        stretches
    }

    /// The positions along a short walk between two nodes. It keeps to the region unless it `may_trespass`.
    pub(crate) fn path_to(&self, start: u32, goal: u32, may_trespass: bool) -> Option<Vec<Vec2>> {
        let estimate = |node: u32| {
            let gap = (self.ground.coordinates(node) - self.ground.coordinates(goal)).abs();
            STRAIGHT_COST * gap.max_element() as u32
        };
        let mut arrivals = FxHashMap::from_iter([(start, (0, start))]);
        let mut queue = BinaryHeap::from([Reverse((estimate(start), 0, start))]);
        while let Some(Reverse((_, cost, node))) = queue.pop() {
            if node == goal {
                let back = std::iter::successors(Some(goal), |node| (*node != start).then(|| arrivals[node].1));
                let mut path: Vec<Vec2> = back.map(|node| self.position(node)).collect();
                path.reverse();
                return Some(path);
            }
            if cost > arrivals[&node].0 {
                continue;
            }
            for direction in 0..DIRECTIONS.len() {
                let Some(step_cost) = self.cost_of_step(node, direction, may_trespass) else { continue };
                let next = self.ground.neighbour(node, direction);
                if arrivals.get(&next).is_none_or(|&(best, _)| cost + step_cost < best) {
                    arrivals.insert(next, (cost + step_cost, node));
                    queue.push(Reverse((cost + step_cost + estimate(next), cost + step_cost, next)));
                }
            }
        }
        None
    }

    fn cost_of_step(&self, node: u32, direction: usize, may_trespass: bool) -> Option<u32> {
        let next = self.step(node, direction)?;
        let length = if direction < 4 || self.ground.is_in_turns { STRAIGHT_COST } else { DIAGONAL_COST };
        if !self.contains(next) {
            let is_plain = self.mark(next).0 == 0;
            let may_enter = may_trespass && !self.mark(next).has(Mark::PIT | Mark::DOOR);
            return may_enter.then_some(length + if is_plain { 0 } else { TRESPASSING_COST });
        }
        if self.ground.is_sore(next) {
            return Some(length + TRESPASSING_COST);
        }
        let is_shunned = |node| !self.contains(node) || self.ground.is_sore(node);
        let is_foreign = |side| self.step(next, side).is_some_and(is_shunned);
        let is_brushing = !self.ground.is_in_turns && (0..4).any(is_foreign);
        Some(length + if is_brushing { BRUSHING_COST } else { 0 })
    }

    /// The parts of this region that a later one's walls have cut off from the hero.
    pub(crate) fn parts_cut_off_from(&self, later: &Region) -> Vec<Vec<u32>> {
        let is_shut = |&node: &u32| later.mark(node).has(Mark::CLOSED);
        if self.marks.len() != later.marks.len() || !self.nodes.iter().any(is_shut) {
            return Vec::new();
        }
        let mut is_taken = vec![false; self.marks.len()];
        let mut parts = Vec::new();
        for &first in later.nodes.first().into_iter().chain(&self.nodes) {
            if is_shut(&first) || std::mem::replace(&mut is_taken[first as usize], true) {
                continue;
            }
            let mut part = vec![first];
            let mut next = 0;
            while let Some(&node) = part.get(next) {
                next += 1;
                for neighbour in (0..DIRECTIONS.len()).filter_map(|direction| later.step(node, direction)) {
                    if self.contains(neighbour) && !std::mem::replace(&mut is_taken[neighbour as usize], true) {
                        part.push(neighbour);
                    }
                }
            }
            parts.push(part);
        }
        parts.into_iter().skip(1).collect()
    }
}
