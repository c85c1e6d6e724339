//! The places where the hero can stand, as the nodes of a lattice, before any actor blocks or notices it.

use super::scope::Scope;
use crate::digest::Digest;
use crate::model::GroundHarm;
use crate::model::nature::is_solid;
use glam::{IVec2, Vec2, ivec2};
use std::sync::Arc;
use wickmoor_quest::tables::{Layout, Rect, Role, Stat, Surface, meets_walls};
use wickmoor_sim::{Foothold, cell_of, middle_of};
use wickmoor_tilemap::{DIRECTIONS, Grid, cells_between};

/// A belt that has this share of the hero's speed cannot be walked against.
const STRONG_BELT_SHARE: f32 = 0.9;
/// How far round a node its ground is looked at, in tiles. One on the side of a cell is in both.
const FOOT_TILES: f32 = 0.2;

/// What is special about a node. The low bits are the constants here, and the rest add up the areas that it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Mark(pub u32);

impl Mark {
    /// The hero cannot stand there.
    pub(crate) const CLOSED: u32 = 1;
    /// That is because an actor blocks it, so that no corner can be cut past it either.
    pub(crate) const BLOCKED: u32 = 2;
    pub(crate) const PIT: u32 = 4;
    pub(crate) const HARM: u32 = 8;
    /// It is on a belt that is too fast to walk against.
    pub(crate) const BELT: u32 = 16;
    pub(crate) const DOOR: u32 = 32;
    /// It is in the hero's region.
    pub(crate) const REACHED: u32 = 64;
    pub(super) const FIRST_AREA_BIT: u32 = 8;

    pub(crate) fn has(self, bits: u32) -> bool {
        self.0 & bits != 0
    }
}

/// A way to hop over a ledge.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    pub from: u32,
    pub step: IVec2,
    pub landing: u32,
}

/// The lattice of one floor, for its hero.
pub(crate) struct Ground {
    /// A digest of all that it was worked out from.
    pub key: u128,
    size: IVec2,
    pub is_in_turns: bool,
    /// Whether walls stop the hero.
    pub has_walls: bool,
    pub positions: Vec<Vec2>,
    /// For each node, a bit for each of `DIRECTIONS` in which it has a link.
    pub links: Vec<u8>,
    /// As `links`, without the diagonals that add nothing to what can be reached.
    pub(super) needed_links: Vec<u8>,
    pub(super) marks: Vec<Mark>,
    /// For each node, whether it is on ground that hurts only mildly. It is empty if there is none.
    is_sore: Vec<bool>,
    pub hops: Vec<Hop>,
    /// The nodes on a floor's exit.
    pub(super) exits: Arc<Vec<u32>>,
}

impl Ground {
    pub(super) fn of(scope: &Scope) -> Arc<Ground> {
        let stage = scope.world.stage();
        let scene = &scope.tables[stage.scene];
        let mut posts = Vec::new();
        let mut digest = Digest::default();
        digest.add(&(stage.scene, stage.floor));
        for member in scope.others().filter(|_| !scene.turns) {
            let actor = member.actor;
            let is_post = is_solid(scene, &scope.tables[actor.kind], scope.scene.role(member.role));
            if is_post && actor.blocked_area().is_none() && !stage.is_off_ground(actor) {
                posts.push((actor.position(), actor.radius()));
                digest.add(&[actor.position().x, actor.position().y, actor.radius()].map(f32::to_bits));
            }
        }
        for (place, tile) in stage.changed_tiles() {
            digest.add(&(place.layer, place.cell(), tile));
        }
        if matches!(scene.layout, Layout::Maze { .. }) {
            digest.add(&stage.layers(scope.tables)[0].cells());
        }
        if scene.has_surfaces {
            digest.add(&scope.world.hero().stat(Stat::Speed).to_bits());
        }
        let key = digest.long();
        scope.context.cache.grounds.get(key, || Ground::new(scope, key, &scope.world.footholds(scope.tables, &posts)))
    }

    fn new(scope: &Scope, key: u128, footholds: &Grid<Option<Foothold>>) -> Ground {
        let scene = &scope.tables[scope.scene.id];
        let cells = footholds.cells();
        let mut ground = Ground {
            key,
            size: footholds.size(),
            is_in_turns: scene.turns,
            has_walls: scene.turns || meets_walls(&scope.tables[scene.hero]),
            positions: cells.iter().map(|foothold| foothold.map_or(Vec2::NAN, |foothold| foothold.position)).collect(),
            links: cells.iter().map(|foothold| foothold.map_or(0, |foothold| foothold.links)).collect(),
            needed_links: Vec::new(),
            marks: cells.iter().map(|foothold| Mark(if foothold.is_some() { 0 } else { Mark::CLOSED })).collect(),
            is_sore: Vec::new(),
            hops: Vec::new(),
            exits: Arc::default(),
        };
        ground.needed_links = (0..cells.len() as u32).map(|node| ground.find_needed_links(node)).collect();
        if scene.has_surfaces && meets_walls(&scope.tables[scene.hero]) {
            ground.mark_surfaces(scope);
        }
        if matches!(scene.layout, Layout::Floors(_)) {
            let is_exit =
                |cell| scope.world.stage().tiles_at(scope.tables, cell).any(|tile| tile.role == Some(Role::Exit));
            let exits = ground.open_nodes().filter(|&node| ground.cells_under(node).any(is_exit));
            ground.exits = Arc::new(exits.collect());
        }
        ground
    }

    fn find_needed_links(&self, node: u32) -> u8 {
        let mut links = self.links[node as usize];
        for diagonal in (4..DIRECTIONS.len()).filter(|_| !self.is_in_turns) {
            let [first, second] = Ground::sides_of(diagonal);
            let goes_round =
                |one: usize, other: usize| self.has_link(node, one) && self.has_link(self.neighbour(node, one), other);
            if goes_round(first, second) || goes_round(second, first) {
                links &= !(1 << diagonal);
            }
        }
        links
    }

    fn mark_surfaces(&mut self, scope: &Scope) {
        let stage = scope.world.stage();
        let scene = &scope.tables[stage.scene];
        let strong_speed = scope.world.hero().stat(Stat::Speed) * STRONG_BELT_SHARE;
        let bits_of = |surface: Surface| {
            let is_strong =
                surface.belt.is_some_and(|belt| belt.speed >= strong_speed * surface.speed_share.unwrap_or(1.0));
            (u32::from(surface.pit.is_some()) * Mark::PIT)
                | (u32::from(surface.hurts.is_some()) * Mark::HARM)
                | (u32::from(is_strong) * Mark::BELT)
        };
        let bits = Grid::from_fn(stage.walls.size(), |cell| bits_of(stage.surface_at(scope.tables, cell)));
        for node in self.open_nodes().collect::<Vec<u32>>() {
            for cell in self.cells_under(node) {
                self.marks[node as usize].0 |= bits.get(cell).unwrap_or(0);
            }
        }
        if scope.scene.book.ground_harm == GroundHarm::Mild {
            self.is_sore = self.marks.iter().map(|mark| mark.has(Mark::HARM)).collect();
            for mark in &mut self.marks {
                mark.0 &= !Mark::HARM;
            }
        }
        for (cell, _) in bits.iter() {
            for &step in &DIRECTIONS[..4] {
                let beyond = scene.beyond_ledge(scope.tables, stage.layers(scope.tables), cell, step);
                let landing = beyond.and_then(|beyond| self.node_of_cell(beyond));
                if let Some((from, landing)) = self.node_of_cell(cell).zip(landing) {
                    self.hops.push(Hop { from, step, landing });
                }
            }
        }
    }

    fn cells_under(&self, node: u32) -> impl Iterator<Item = IVec2> + use<> {
        let position = self.position(node);
        cells_between(cell_of(position - FOOT_TILES), cell_of(position + FOOT_TILES))
    }

    /// The two straight directions that a diagonal one lies between.
    pub(super) fn sides_of(diagonal: usize) -> [usize; 2] {
        [diagonal - 4, (diagonal - 3) % 4]
    }

    pub(crate) fn position(&self, node: u32) -> Vec2 {
        self.positions[node as usize]
    }

    pub(super) fn is_sore(&self, node: u32) -> bool {
        self.is_sore.get(node as usize) == Some(&true)
    }

    pub(crate) fn has_link(&self, node: u32, direction: usize) -> bool {
        self.links[node as usize] & (1 << direction) != 0
    }

    /// The node that a link leads to.
    #[inline]
    pub(crate) fn neighbour(&self, node: u32, direction: usize) -> u32 {
        node.wrapping_add_signed(DIRECTIONS[direction].y * self.size.x + DIRECTIONS[direction].x)
    }

    /// A node's column and row.
    pub(crate) fn coordinates(&self, node: u32) -> IVec2 {
        ivec2(node as i32 % self.size.x, node as i32 / self.size.x)
    }

    /// The node in a column and a row, if the hero could ever stand there.
    pub(crate) fn node_at(&self, coordinates: IVec2) -> Option<u32> {
        let is_inside = coordinates.min_element() >= 0 && coordinates.cmplt(self.size).all();
        let node = is_inside.then(|| (coordinates.y * self.size.x + coordinates.x) as u32)?;
        (!self.marks[node as usize].has(Mark::CLOSED)).then_some(node)
    }

    /// The node in the middle of a cell.
    pub(crate) fn node_of_cell(&self, cell: IVec2) -> Option<u32> {
        self.node_at(self.nearest_coordinates(middle_of(cell)))
    }

    pub(crate) fn nearest_coordinates(&self, position: Vec2) -> IVec2 {
        cell_of(if self.is_in_turns { position } else { position * 2.0 + 0.5 })
    }

    /// The nodes that are in an area, or only just outside it.
    pub(crate) fn nodes_around(&self, area: Rect) -> impl Iterator<Item = u32> {
        let first = self.nearest_coordinates(area.min).max(IVec2::ZERO);
        let last = self.nearest_coordinates(area.max).min(self.size - 1);
        cells_between(first, last).filter_map(|coordinates| self.node_at(coordinates))
    }

    pub(crate) fn open_nodes(&self) -> impl Iterator<Item = u32> {
        (0..self.marks.len() as u32).filter(|&node| !self.marks[node as usize].has(Mark::CLOSED))
    }
}
