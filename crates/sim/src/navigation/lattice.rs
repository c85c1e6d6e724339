//! The ground as nodes, and the links between neighbours. Each is worked out when it is first asked about.
//!
//! On a map of plain cells, and in turns, the nodes are the cells. Among shapes and posts there is a node every half
//! tile, and one that lies too near to something is moved aside to where the body fits. A gap then has nodes in it
//! wherever it falls on the grid.

use super::ground::Ground;
use super::posts::Post;
use super::survey::{Spot, Survey};
use crate::cells::{cell_of, cells_around, middle_of};
use glam::{IVec2, Vec2, ivec2, vec2};

/// How far a node may be moved aside, in tiles. It is half of the diagonal between two nodes.
const MAX_SHIFT_TILES: f32 = 0.36;
/// The unit in which that shift is kept.
const SHIFT_UNIT_TILES: f32 = 1.0 / 320.0;
/// The room that is left between a node that has been moved and what it was moved from.
const SPARE_ROOM_TILES: f32 = 0.02;
/// How many nodes away a position looks for the one that stands for it.
const JOINING_NODES: i32 = 2;
const JOINING_CANDIDATES: usize = ((2 * JOINING_NODES + 1) * (2 * JOINING_NODES + 1)) as usize;
/// The nodes that are within this gap of a post are at it.
const BESIDE_POST_TILES: f32 = 0.6;

/// A bit for each of `DIRECTIONS` in which a node has a link.
pub(super) type Links = u8;

/// The bits of the directions in which there are links.
#[inline]
pub(super) fn each_link(mut links: Links) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (links != 0).then(|| links.trailing_zeros() as usize)?;
        links &= links - 1;
        Some(bit)
    })
}

/// What a search starts from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Root {
    Node(IVec2),
    /// All the nodes round a post.
    Post(Post),
}

/// A ground, with what has been worked out of it.
pub(super) struct Lattice<'a> {
    pub ground: &'a Ground<'a>,
    pub survey: &'a mut Survey,
}

impl Lattice<'_> {
    pub(super) fn size(&self) -> IVec2 {
        self.survey.size
    }

    pub(super) fn nodes_per_tile(&self) -> usize {
        if self.ground.is_fine { 2 } else { 1 }
    }

    /// The cost of a straight walk of some tiles.
    pub(super) fn cost_of_tiles(&self, tiles: u32) -> u32 {
        tiles.saturating_mul(self.ground.metric.cost(IVec2::X) * self.nodes_per_tile() as u32)
    }

    /// The node that is nearest to a position, whether or not it is open.
    pub(super) fn node_near(&self, position: Vec2) -> IVec2 {
        let node = if self.ground.is_fine { cell_of(position * 2.0 + 0.5) } else { cell_of(position) };
        node.clamp(IVec2::ZERO, self.size() - 1)
    }

    /// A cell that a node is in, or on the edge of. It is open if the node is.
    #[inline]
    pub(super) fn cell_under(&self, node: IVec2) -> IVec2 {
        if self.ground.is_fine { node >> 1 } else { node }
    }

    /// Where a body stands at a node.
    #[inline]
    pub(super) fn position(&mut self, node: IVec2) -> Vec2 {
        if !self.ground.is_fine {
            return middle_of(node);
        }
        let Spot::Tight([x, y]) = self.spot(node) else { return node.as_vec2() / 2.0 };
        node.as_vec2() / 2.0 + vec2(x.into(), y.into()) * SHIFT_UNIT_TILES
    }

    pub(super) fn is_open(&mut self, node: IVec2) -> bool {
        self.spot(node) != Spot::Closed
    }

    /// The links of a node. Each of them leads both ways.
    #[inline]
    pub(super) fn links(&mut self, node: IVec2) -> Links {
        match self.survey.links.get(node) {
            Some(links) => links,
            None => self.find_links(node),
        }
    }

    /// The node that stands for a position: the nearest that the body can get to from there, or else the nearest with
    /// no wall between, or else the nearest of all.
    pub(super) fn join(&mut self, position: Vec2) -> Option<IVec2> {
        let nearest = self.node_near(position);
        let ground = self.ground;
        if self.spot(nearest) == Spot::Roomy {
            return Some(nearest);
        }
        let mut candidates = [(f32::INFINITY, nearest, position); JOINING_CANDIDATES];
        let mut count = 0;
        for node in cells_around(nearest, JOINING_NODES) {
            if self.is_open(node) {
                let spot = self.position(node);
                candidates[count] = (spot.distance_squared(position), node, spot);
                count += 1;
            }
        }
        let candidates = &mut candidates[..count];
        candidates.sort_unstable_by_key(|(gap, node, _)| (gap.to_bits(), node.to_array()));
        let mut in_line = candidates.iter().filter(|(_, _, spot)| ground.walls.is_line_open(position, *spot));
        let walkable = in_line.clone().find(|(_, _, spot)| ground.can_slide(position, *spot));
        let (_, node, _) = walkable.or_else(|| in_line.next()).or(candidates.first())?;
        Some(*node)
    }

    /// Calls `visit` with each node that a search from a root starts at, and with its cost.
    pub(super) fn visit_seeds(&mut self, root: Root, mut visit: impl FnMut(&mut Self, IVec2, u32)) {
        let post = match root {
            Root::Node(node) => return visit(self, node, 0),
            Root::Post(post) => post,
        };
        let ground = self.ground;
        let middle = self.node_near(post.centre);
        if !ground.is_fine {
            for &direction in ground.metric.directions() {
                if self.is_open(middle + direction) && ground.walls.can_step(middle + direction, -direction) {
                    visit(self, middle + direction, ground.metric.cost(direction));
                }
            }
            return;
        }
        let reach = post.radius + ground.radius + BESIDE_POST_TILES;
        for node in cells_around(middle, (reach * 2.0) as i32 + 1) {
            let position = self.position(node);
            let is_beside = self.is_open(node) && position.distance(post.centre) < reach;
            if is_beside && ground.walls.is_line_open(position, post.centre.move_towards(position, post.radius)) {
                visit(self, node, 0);
            }
        }
    }

    #[inline]
    fn spot(&mut self, node: IVec2) -> Spot {
        if node.min_element() < 0 || node.cmpge(self.size()).any() {
            return Spot::Closed;
        }
        let mut spot = self.survey.spots.get(node);
        if spot == Spot::Unknown {
            spot = find_spot(self.ground, node);
            *self.survey.spots.get_mut(node) = spot;
        }
        spot
    }

    #[cold]
    fn find_links(&mut self, node: IVec2) -> Links {
        let mut links = 0;
        if self.is_open(node) {
            for (bit, &direction) in self.ground.metric.directions().iter().enumerate() {
                links |= Links::from(self.is_linked(node, direction)) << bit;
            }
        }
        *self.survey.links.get_mut(node) = Some(links);
        links
    }

    fn is_linked(&mut self, node: IVec2, direction: IVec2) -> bool {
        let neighbour = node + direction;
        match [self.spot(node), self.spot(neighbour)] {
            [_, Spot::Closed] => false,
            _ if !self.ground.is_fine => self.ground.walls.can_step(node, direction),
            [Spot::Roomy, Spot::Roomy] => {
                self.is_open(node + direction.with_x(0)) && self.is_open(node + direction.with_y(0))
            }
            _ => {
                let here = self.position(node);
                let there = self.position(neighbour);
                self.ground.can_slide(here, there) && self.ground.can_slide(there, here)
            }
        }
    }
}

fn find_spot(ground: &Ground, node: IVec2) -> Spot {
    if !ground.is_fine {
        return if ground.is_cell_free(node) { Spot::Roomy } else { Spot::Closed };
    }
    // A node is in the middle of one cell, on the side of two, or at the corner of four.
    let touched_cells = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|back| (node - back) >> 1);
    if !touched_cells.iter().all(|&cell| ground.walls.is_open(cell)) {
        return Spot::Closed;
    }
    let position = node.as_vec2() / 2.0;
    if !ground.is_cluttered(position, MAX_SHIFT_TILES) {
        return Spot::Roomy;
    }
    let standing = ground.push_out(position, SPARE_ROOM_TILES).or_else(|| ground.push_out(position, 0.0));
    match standing.map(|standing| standing - position) {
        Some(shift) if shift.length() <= MAX_SHIFT_TILES => {
            Spot::Tight((shift / SHIFT_UNIT_TILES).round().to_array().map(|units| units as i8))
        }
        _ => Spot::Closed,
    }
}
