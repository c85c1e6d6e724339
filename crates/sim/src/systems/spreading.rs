//! Scattering the actors of a scene's `spread` lines over the ground that the hero can get to.

use super::{doors, spawning};
use crate::cells::{cell_of, middle_of};
use crate::event::{Events, report_fault};
use crate::fault::Fault;
use crate::random::Random;
use crate::stage::{ActorRecipe, Stage};
use crate::world::World;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{Body, Layout, Solid, Spread, Tables, Walkable};
use wickmoor_tilemap::geometry::Ground;
use wickmoor_tilemap::{DIRECTIONS, Grid, cells_between};

/// How many spots are tried for each actor that is spread. The one furthest from the others wins.
const SPREAD_TRIES: usize = 24;

/// The part of the map that the hero is not parted from by walls, or by doors that would take it away.
///
/// What is low, and what actors block, parts nothing: shots cross water, and gates open.
struct HeroRange {
    walkable: Walkable,
    is_door: Grid<bool>,
}

impl HeroRange {
    /// There is none for a hero who floats, and so can go anywhere, or on a map that is too large to flood.
    fn find(world: &World, tables: &Tables) -> Option<HeroRange> {
        if tables[world.hero().kind].body == Body::Floats {
            return None;
        }
        let stage = &world.stage;
        let scene = &tables[stage.scene];
        let layers = stage.layers(tables);
        let is_door = door_cells(world, tables);
        let is_solid_cell = |cell| is_door.get(cell) != Some(false) || scene.solid(tables, layers, cell) == Solid::Wall;
        let ground = Ground { shapes: scene.shapes.for_sight(), is_solid_cell };
        let body = doors::hero_footprint(world, tables);
        let walkable = Walkable::flood(&ground, stage.walls.size(), body, &[world.hero().position()])?;
        Some(HeroRange { walkable, is_door })
    }

    fn holds(&self, spot: Vec2) -> bool {
        let is_door_in_range = || {
            let is_beside = |step: IVec2| self.walkable.may_hold(spot + step.as_vec2());
            self.is_door.get(cell_of(spot)) == Some(true) && DIRECTIONS.into_iter().any(is_beside)
        };
        self.walkable.may_hold(spot) || is_door_in_range()
    }
}

/// The cells whose middles are on doors that are always open, but for doors on which the hero stands.
fn door_cells(world: &World, tables: &Tables) -> Grid<bool> {
    let stage = &world.stage;
    let body = doors::hero_footprint(world, tables);
    let mut is_door = Grid::from_fn(stage.walls.size(), |_| false);
    for door in tables[stage.scene].doors.iter().filter(|door| door.only_if.is_none()) {
        let Some(doorway) = doors::doorway(stage, tables, door.value.area) else { continue };
        if doorway.is_underfoot(world.hero().position()) {
            continue;
        }
        let surroundings = doorway.surroundings(body);
        let first = cell_of(surroundings.min).max(IVec2::ZERO);
        let last = cell_of(surroundings.max).min(stage.walls.size() - 1);
        for cell in cells_between(first, last) {
            if doorway.is_underfoot(middle_of(cell)) {
                is_door.set(cell, true);
            }
        }
    }
    is_door.set(cell_of(world.hero().position()), false);
    is_door
}

/// Makes the actors of each of the scene's `spread` lines appear.
pub(super) fn spread_all(world: &mut World, tables: &Tables, events: &mut Events) {
    let spreads = &tables[world.stage.scene].spread;
    if spreads.is_empty() {
        return;
    }
    let range = HeroRange::find(world, tables);
    for spread in spreads {
        spread_actors(world, tables, events, spread, range.as_ref());
    }
}

/// Puts actors on open ground at random, far from the hero and from one another. They keep to the hero's
/// range, unless that has no spot for them at all.
fn spread_actors(world: &mut World, tables: &Tables, events: &mut Events, spread: &Spread, range: Option<&HeroRange>) {
    let hero_position = world.hero().position();
    let mut spots = spread_spots(&world.stage, tables, hero_position, spread.clear);
    if let Some(range) = range
        && spots.iter().any(|&spot| range.holds(spot))
    {
        spots.retain(|&spot| range.holds(spot));
    }
    let room = spots.len();
    if room < spread.count as usize {
        let fault = Fault::NoRoomToSpread { kind: tables[spread.kind].name.clone(), room, wanted: spread.count };
        report_fault(&mut world.stage, events, fault);
    }
    let mut taken = vec![hero_position];
    for _ in 0..room.min(spread.count as usize) {
        let position = spots.swap_remove(loneliest_spot(&spots, &taken, &mut world.random));
        taken.push(position);
        spawning::spawn(world, tables, events, ActorRecipe::new(spread.kind, position));
    }
}

/// The middles of the open cells, or of a maze's cells, that are at least `clearance` tiles from the hero.
fn spread_spots(stage: &Stage, tables: &Tables, hero_position: Vec2, clearance: f32) -> Vec<Vec2> {
    let (pitch, inset) = match tables[stage.scene].layout {
        Layout::Maze { passage, .. } => (passage + 1, passage as f32 / 2.0),
        Layout::Layers(_) | Layout::Floors(_) => (1, 0.5),
    };
    let mut spots = Vec::new();
    for (corner, _) in stage.walls.grid().iter() {
        let spot = corner.as_vec2() + inset;
        let is_on_lattice = (corner - 1) % pitch == IVec2::ZERO;
        if is_on_lattice && !stage.walls.wary().is_solid_at(spot) && spot.distance(hero_position) >= clearance {
            spots.push(spot);
        }
    }
    spots
}

/// Of some spots that are tried at random, the place in the list of the one furthest from all that are taken.
fn loneliest_spot(spots: &[Vec2], taken: &[Vec2], random: &mut Random) -> usize {
    let mut best = 0;
    let mut best_gap = None;
    for _ in 0..SPREAD_TRIES {
        let candidate = random.below(spots.len());
        let gap = taken.iter().map(|position| position.distance_squared(spots[candidate]) as u32).min();
        if gap >= best_gap {
            best = candidate;
            best_gap = gap;
        }
    }
    best
}
