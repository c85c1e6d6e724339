//! Which of the things that block could ever stand in the way of anything.
//!
//! A pot in the middle of a room cannot, and nor can brambles before a nook with nothing in it that matters. Leaving
//! those out keeps a scene's situations from doubling with each of them.

use super::build::Rulebook;
use super::fact::{Fact, RoleId};
use super::nature::is_solid;
use super::rule::{Cause, Condition};
use glam::{IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{Lasting, Layout, Rect, Scene, Solid, Surface, Tables};
use wickmoor_sim::{area_blocked, cell_of};
use wickmoor_tilemap::{DIRECTIONS, Grid, cells_between};

/// The tiles by which an area is shrunk, so that it does not count as in the cells that it only borders.
const BORDER_MARGIN: f32 = 0.01;

/// What a cell is to a walker, leaving aside the things that come and go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Terrain {
    Floor,
    /// It stops feet, and not shots.
    Low,
    Wall,
    /// It has a shape near it, or rules of its own.
    Odd,
}

/// Things that block, and that touch one another.
pub(super) struct Cluster {
    pub members: Vec<RoleId>,
    cells: Vec<IVec2>,
    stops_shots: bool,
}

/// The things of a scene that block at some times and not at others.
pub(super) struct Obstacles {
    pub clusters: Vec<Cluster>,
    /// Those of which nothing can be told beforehand, such as any that walk.
    pub unknowable: Vec<RoleId>,
    terrain: Grid<Terrain>,
}

impl Obstacles {
    pub(super) fn new(tables: &Tables, scene: &Scene, book: &Rulebook) -> Obstacles {
        let mut obstacles = Obstacles { clusters: Vec::new(), unknowable: Vec::new(), terrain: terrain(tables, scene) };
        let has_one_map = matches!(scene.layout, Layout::Layers(_)) && scene.repainting.tiles.is_empty();
        let changing = changing_blockers(book);
        let mut owners = FxHashMap::default();
        for (index, role) in book.roles.iter().enumerate() {
            let id = RoleId(index);
            let blocks = tables[role.kind].can_block || is_solid(scene, &tables[role.kind], role);
            let kind = &tables[role.kind];
            let walks = kind.all_lasting().any(|word| matches!(word, Lasting::Move(_)));
            match &role.spot {
                _ if !blocks || id <= RoleId::HERO => {}
                Some(spot) if !changing.contains(&id) => {
                    for area in lasting_areas(tables, book, id, spot.position) {
                        obstacles.wall_in(area);
                    }
                }
                _ if !changing.contains(&id) => {}
                Some(spot) if has_one_map && !walks => obstacles.add(tables, book, id, spot.position, &mut owners),
                _ => obstacles.unknowable.push(id),
            }
        }
        obstacles.clusters.retain(|cluster| !cluster.members.is_empty());
        obstacles
    }

    fn wall_in(&mut self, (area, terrain): (Rect, Terrain)) {
        for cell in cells_of(area) {
            if self.terrain.get(cell).is_some_and(|old| old != Terrain::Wall) {
                self.terrain.set(cell, terrain);
            }
        }
    }

    /// Adds a thing as a cluster, which takes in any that it touches. `owners` has each cell's cluster.
    fn add(&mut self, tables: &Tables, book: &Rulebook, id: RoleId, feet: Vec2, owners: &mut FxHashMap<IVec2, usize>) {
        let areas = lasting_areas(tables, book, id, feet);
        let cells: Vec<IVec2> = areas.iter().flat_map(|&(area, _)| cells_of(area)).collect();
        let stops_shots = areas.iter().any(|&(_, terrain)| terrain == Terrain::Wall);
        let mut cluster = Cluster { members: vec![id], cells: cells.clone(), stops_shots };
        for neighbour in cells.iter().flat_map(|&cell| cells_between(cell - 1, cell + 1)) {
            if let Some(&index) = owners.get(&neighbour) {
                let other = &mut self.clusters[index];
                cluster.members.append(&mut other.members);
                cluster.cells.append(&mut other.cells);
                cluster.stops_shots |= other.stops_shots;
            }
        }
        owners.extend(cluster.cells.iter().map(|&cell| (cell, self.clusters.len())));
        self.clusters.push(cluster);
    }

    /// Whether a cluster may come between the hero and any of the cells that matter. With no `sites`, all cells do.
    pub(super) fn may_bar_way(&self, cluster: &Cluster, sites: Option<&FxHashSet<IVec2>>) -> bool {
        let inside: FxHashSet<IVec2> = cluster.cells.iter().copied().collect();
        let around = cluster.cells.iter().flat_map(|&cell| cells_between(cell - 1, cell + 1));
        let mut ring = FxHashSet::default();
        for cell in around {
            if sites.is_some_and(|sites| sites.contains(&cell)) {
                return true;
            }
            match self.terrain.get(cell) {
                _ if inside.contains(&cell) => {}
                Some(Terrain::Odd) => return true,
                Some(Terrain::Low) if !cluster.stops_shots => {}
                Some(Terrain::Floor | Terrain::Low) => {
                    ring.insert(cell);
                }
                Some(Terrain::Wall) | None => {}
            }
        }
        let sides = self.sides_of(ring);
        let leads_somewhere = |side: &&IVec2| sites.is_none_or(|sites| self.leads_to(**side, &inside, sites));
        sides.len() > 1 && sides.iter().filter(leads_somewhere).count() > 1
    }

    /// One cell of each unbroken stretch of a ring.
    fn sides_of(&self, mut ring: FxHashSet<IVec2>) -> Vec<IVec2> {
        let mut sides = Vec::new();
        while let Some(&first) = ring.iter().next() {
            sides.push(first);
            ring.remove(&first);
            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                for next in DIRECTIONS[..4].iter().map(|&step| cell + step) {
                    if self.terrain.get(next) == self.terrain.get(cell) && ring.remove(&next) {
                        pending.push(next);
                    }
                }
            }
        }
        sides
    }

    /// Whether feet or a shot could get from a cell to a site, without passing through some others.
    fn leads_to(&self, start: IVec2, shunned: &FxHashSet<IVec2>, sites: &FxHashSet<IVec2>) -> bool {
        let mut seen = FxHashSet::from_iter([start]);
        let mut pending = VecDeque::from([start]);
        while let Some(cell) = pending.pop_front() {
            for next in DIRECTIONS[..4].iter().map(|&step| cell + step) {
                if sites.contains(&next) {
                    return true;
                }
                let is_open = self.terrain.get(next).is_some_and(|terrain| terrain != Terrain::Wall);
                if is_open && !shunned.contains(&next) && seen.insert(next) {
                    pending.push_back(next);
                }
            }
        }
        false
    }
}

fn terrain(tables: &Tables, scene: &Scene) -> Grid<Terrain> {
    let Layout::Layers(layers) = &scene.layout else { return Grid::from_fn(IVec2::ZERO, |_| Terrain::Wall) };
    Grid::from_fn(scene.layout.size(), |cell| {
        let solid = scene.solid(tables, layers, cell);
        if solid == Solid::Wall {
            Terrain::Wall
        } else if scene.surface(tables, layers, cell) != Surface::default() || scene.shapes.for_feet().is_near(cell) {
            Terrain::Odd
        } else if solid == Solid::Low {
            Terrain::Low
        } else {
            Terrain::Floor
        }
    })
}

/// The roles that block, and that may stop doing so or do it elsewhere.
pub(super) fn changing_blockers(book: &Rulebook) -> FxHashSet<RoleId> {
    let mut changing = FxHashSet::default();
    let mut blockers = FxHashSet::default();
    for rule in &book.rules {
        let is_guarded = rule.guards.iter().any(|guard| !matches!(guard, Condition::Constant(_)));
        for &fact in &rule.writes {
            match book.facts[fact] {
                Fact::Block(role) => {
                    blockers.insert(role);
                    if is_guarded || rule.state != StateId::ROOT {
                        changing.insert(role);
                    }
                }
                Fact::Presence(role) | Fact::Position(role) if is_guarded || rule.cause != Cause::Setup => {
                    changing.insert(role);
                }
                _ => {}
            }
        }
    }
    changing.retain(|role| blockers.contains(role));
    changing
}

/// The ground that a role's `blocks` lines and its body may take up, each with what it makes of that ground.
fn lasting_areas(tables: &Tables, book: &Rulebook, id: RoleId, feet: Vec2) -> Vec<(Rect, Terrain)> {
    let role = &book.roles[id.0];
    let kind = &tables[role.kind];
    let mut areas = Vec::new();
    for word in kind.all_lasting() {
        if let Lasting::Blocks { size, solid } = *word {
            areas.push((area_blocked(feet, size), if solid == Solid::Wall { Terrain::Wall } else { Terrain::Low }));
        }
    }
    if areas.is_empty() && kind.body.takes_room() && !role.roams {
        areas.push((Rect::around(feet, Vec2::splat(2.0 * kind.radius)), Terrain::Odd));
    }
    areas
}

/// The cells that an area is in.
pub(crate) fn cells_of(area: Rect) -> impl Iterator<Item = IVec2> {
    let first = cell_of(area.min + BORDER_MARGIN);
    cells_between(first, cell_of(area.max - BORDER_MARGIN).max(first))
}
