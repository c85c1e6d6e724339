//! Which of the things that block could ever stand in the way of anything.
//!
//! A pot in the middle of a room cannot, and nor can brambles before a nook with nothing in it that matters. Leaving
//! those out keeps a scene's situations from doubling with each of them.

use super::build::Rulebook;
use super::fact::{Fact, RoleId};
use super::nature::is_solid;
use super::rule::{Cause, Condition, Effect};
use super::sites::{Sites, could_strike};
use glam::{IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{Lasting, Layout, Place, Rect, Scene, Solid, Surface, Tables};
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
        let repainted = repainted_cells(tables, scene, book);
        let has_one_map = matches!(scene.layout, Layout::Layers(_)) && repainted.is_some();
        for cell in repainted.into_iter().flatten() {
            obstacles.terrain.set(cell, Terrain::Odd);
        }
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
    pub(super) fn may_bar_way(&self, cluster: &Cluster, sites: Option<&Sites>) -> bool {
        let inside: FxHashSet<IVec2> = cluster.cells.iter().copied().collect();
        let around = cluster.cells.iter().flat_map(|&cell| cells_between(cell - 1, cell + 1));
        let mut ring = FxHashSet::default();
        let mut odd_cells = Vec::new();
        for cell in around {
            if sites.is_some_and(|sites| sites.steps_to(cell).is_some()) {
                return true;
            }
            match self.terrain.get(cell) {
                _ if inside.contains(&cell) => {}
                Some(Terrain::Odd) => odd_cells.push(cell),
                Some(Terrain::Low) if !cluster.stops_shots => {}
                Some(Terrain::Floor | Terrain::Low) => {
                    ring.insert(cell);
                }
                Some(Terrain::Wall) | None => {}
            }
        }
        let sides = self.sides_of(ring);
        let has_one_side = sides.len() <= 1 && odd_cells.is_empty();
        match sites {
            Some(sites) if !has_one_side => self.is_more_behind(&inside, sides, odd_cells, sites),
            _ => !has_one_side,
        }
    }

    /// Whether getting past some cells may bring more within reach than there is from the side where the sites are.
    ///
    /// `odd_cells` are those beside them that the hero may or may not squeeze through.
    fn is_more_behind(
        &self,
        inside: &FxHashSet<IVec2>,
        sides: Vec<IVec2>,
        odd_cells: Vec<IVec2>,
        sites: &Sites,
    ) -> bool {
        let nowhere = FxHashSet::default();
        let on_foot = sites.on_foot();
        let is_way_on = |side: &IVec2| {
            self.terrain.get(*side) == Some(Terrain::Floor) && self.leads_to(*side, inside, &nowhere, &on_foot)
        };
        let (ways_on, mut nooks): (Vec<IVec2>, Vec<IVec2>) = sides.into_iter().partition(is_way_on);
        nooks.extend(odd_cells);
        let front = match ways_on[..] {
            [] => nowhere,
            [side] => self.open_ground_round(side),
            _ => return true,
        };
        let others = sites.beyond(&front, |cell| self.is_wall(cell));
        nooks.into_iter().any(|cell| self.leads_to(cell, inside, &front, &others))
    }

    fn is_wall(&self, cell: IVec2) -> bool {
        self.terrain.get(cell) == Some(Terrain::Wall)
    }

    /// The plain floor that can surely be walked to from a cell.
    fn open_ground_round(&self, start: IVec2) -> FxHashSet<IVec2> {
        let changing: FxHashSet<IVec2> = self.clusters.iter().flat_map(|cluster| cluster.cells.clone()).collect();
        let mut ground = FxHashSet::default();
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            if self.terrain.get(cell) == Some(Terrain::Floor) && !changing.contains(&cell) && ground.insert(cell) {
                pending.extend(DIRECTIONS[..4].iter().map(|&step| cell + step));
            }
        }
        ground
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

    /// Whether any site is within reach of the ground that can be walked to from a cell.
    ///
    /// Nothing passes through the `shunned` cells, and feet keep off the `known` ones.
    fn leads_to(&self, start: IVec2, shunned: &FxHashSet<IVec2>, known: &FxHashSet<IVec2>, sites: &Sites) -> bool {
        let most_steps = sites.most_steps();
        let targets = sites.targets();
        let mut seen = FxHashSet::from_iter([start]);
        // Each cell has its steps beyond where feet can go. Those with none come first.
        let mut pending = VecDeque::from([(start, u32::from(self.terrain.get(start) == Some(Terrain::Low)))]);
        while let Some((cell, beyond)) = pending.pop_front() {
            let could_be_on_its_way = beyond == 0 || cell == start;
            if could_be_on_its_way && targets.iter().any(|&target| could_strike(cell, target, |on| self.is_wall(on))) {
                return true;
            }
            for next in DIRECTIONS[..4].iter().map(|&step| cell + step) {
                if sites.steps_to(next).is_some_and(|steps| beyond < steps) {
                    return true;
                }
                let Some(terrain) = self.terrain.get(next).filter(|&terrain| terrain != Terrain::Wall) else {
                    continue;
                };
                if beyond >= most_steps || shunned.contains(&next) || !seen.insert(next) {
                    continue;
                }
                if beyond == 0 && terrain != Terrain::Low && !known.contains(&next) {
                    pending.push_front((next, 0));
                } else {
                    pending.push_back((next, beyond + 1));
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
        // Ground that only slows a walker stops nobody.
        let has_rules = Surface { speed_share: None, ..scene.surface(tables, layers, cell) } != Surface::default();
        if solid == Solid::Wall {
            Terrain::Wall
        } else if has_rules || scene.shapes.for_feet().is_near(cell) {
            Terrain::Odd
        } else if solid == Solid::Low {
            Terrain::Low
        } else {
            Terrain::Floor
        }
    })
}

/// The cells whose tiles may be set, unless they could be anywhere or could become walls.
fn repainted_cells(tables: &Tables, scene: &Scene, book: &Rulebook) -> Option<Vec<IVec2>> {
    let is_floor = |&number: &i32| tables[scene.tileset].tile(number).is_some_and(|tile| tile.solid == Solid::No);
    let mut cells = Vec::new();
    for place in &book.repainted {
        let Place::Marker(marker) = place else { return None };
        if scene.namesakes.contains_key(marker) || !scene.repainting.tiles.values().all(is_floor) {
            return None;
        }
        cells.extend(scene.markers.get(marker).into_iter().flat_map(|&area| cells_of(area)));
    }
    Some(cells)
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
                Fact::Position(_) if matches!(rule.effect, Effect::Turn) => {}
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
