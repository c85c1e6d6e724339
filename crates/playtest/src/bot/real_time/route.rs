//! Finding the way to a goal: round what stands in the way, by any pickup near by, and clear of prowlers.

use crate::bot::flood::{Flood, cuts_no_corner};
use crate::bot::mind::{LONGEST_DETOUR_STEPS, Mind, eighths_of_tile_between};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::Body;
use wickmoor_sim::{HeroWalks, World, cell_of, middle_of};
use wickmoor_tilemap::{DIRECTIONS, Grid};

/// With nothing to do, the bot stays this near to where it came in.
const LOITER_RADIUS_IN_TILES: f32 = 4.0;
/// A place is at a pickup if it is this near, which the middle of the pickup's cell always is.
const AT_PICKUP_TILES: f32 = 0.75;
/// With a danger nearer than this, getting clear comes first.
const HUNTED_STEPS: u32 = 9;
/// While the hero is hunted, a cell this near must have been seen to be counted on, since it may be a wall.
const CAUTIOUS_STEPS: u32 = 2;
/// How many cells ahead on its path the bot may head for in a straight line.
const CORNER_CUTTING_STEPS: usize = 3;
/// The room that such a line needs on each side.
const CLEARANCE_IN_TILES: f32 = 0.45;
/// The bot stops this far short of a pit.
const BRINK_TILES: f32 = 0.3;
/// How hard it pushes the stick for each tile to go, so that it slows down on arriving.
const PUSH_PER_TILE: f32 = 2.0;

// The worth of an escape is the steps that a danger needs to get to its end, changed by these.

const ESCAPE_COST_PER_STEP: f32 = 0.5;
const ESCAPE_COST_PER_UNSEEN_CELL: f32 = 0.35;
const ESCAPE_COST_PER_TILE_FROM_GOAL: f32 = 0.1;
/// The worth of each tile a second that the hero already has in the escape's direction.
const ESCAPE_WORTH_OF_SPEED: f32 = 0.5;

/// The push of the stick that leads towards a goal. With no goal the bot explores, and then loiters.
pub(super) fn direction_towards(mind: &Mind, seen: &World, goal: Option<Vec2>) -> Vec2 {
    let mut waypoint = None;
    if !mind.memory.dangers.is_empty() {
        waypoint = Survey::new(mind, seen, goal).waypoint_among_dangers(goal);
    }
    let waypoint = waypoint.unwrap_or_else(|| waypoint_in_peace(mind, seen, goal));
    if is_at_brink(mind, seen, waypoint) {
        return Vec2::ZERO;
    }
    ((waypoint - seen.hero().position()) * PUSH_PER_TILE).clamp_length_max(1.0)
}

/// Whether heading for a point leads straight into a pit, as it does when there is no way round. One that leads to
/// another scene is a way on.
fn is_at_brink(mind: &Mind, seen: &World, waypoint: Vec2) -> bool {
    let feet = seen.hero().position();
    let ahead = cell_of(feet.move_towards(waypoint, BRINK_TILES));
    let pit = seen.stage().surface_at(mind.tables, ahead).pit;
    ahead != cell_of(feet)
        && pit.is_some_and(|pit| pit.to.is_none())
        && mind.tables[seen.hero().kind].body != Body::Floats
}

/// The hero's walks round the walls, and round the fixed things that it remembers.
pub(super) fn known_walks<'a>(mind: &Mind, seen: &'a World) -> HeroWalks<'a> {
    let things = mind.memory.things.values().map(|thing| (thing.position, &mind.tables[thing.kind]));
    let fixed_things = things.filter(|(_, kind)| kind.body == Body::Fixed);
    seen.hero_walks(fixed_things.map(|(position, kind)| (position, kind.radius)))
}

/// The nearest place by foot that has not been seen.
pub(super) fn nearest_unseen(mind: &Mind, walks: &HeroWalks) -> Option<Vec2> {
    walks.nearest(u32::MAX, |place| !mind.memory.knows(cell_of(place)))
}

/// The point to head for when there is nobody to keep clear of. It is found as any walker would find it.
fn waypoint_in_peace(mind: &Mind, seen: &World, goal: Option<Vec2>) -> Vec2 {
    let walks = known_walks(mind, seen);
    let pickups: Vec<Vec2> = inviting_pickups(mind, seen).collect();
    let pickup_at = |place: Vec2| pickups.iter().copied().find(|pickup| pickup.distance(place) < AT_PICKUP_TILES);
    let mut destination = None;
    if !pickups.is_empty() {
        destination = walks.nearest(LONGEST_DETOUR_STEPS, |place| pickup_at(place).is_some()).and_then(pickup_at);
    }
    let destination = destination.or(goal).or(mind.memory.exit.map(middle_of));
    let destination = destination.or_else(|| nearest_unseen(mind, &walks));
    walks.waypoint(destination.unwrap_or_else(|| place_to_loiter(mind, seen)))
}

/// The positions of the pickups that are worth a try, and that may be near enough for a detour.
fn inviting_pickups(mind: &Mind, seen: &World) -> impl Iterator<Item = Vec2> {
    let things = mind.memory.things.values();
    let pickups = things.filter(|thing| mind.is_trusted_pickup(thing) && !thing.is_left_alone(seen.ticks()));
    let is_near =
        |pickup: &Vec2| (*pickup - seen.hero().position()).abs().max_element() < LONGEST_DETOUR_STEPS as f32 + 1.0;
    pickups.map(|pickup| pickup.position).filter(is_near)
}

fn place_to_loiter(mind: &Mind, seen: &World) -> Vec2 {
    mind.memory.entrance.move_towards(seen.hero().position(), LOITER_RADIUS_IN_TILES)
}

/// Where the hero can safely get to from where it stands, while there are dangers about.
struct Survey<'a> {
    mind: &'a Mind<'a>,
    seen: &'a World,
    hero_position: Vec2,
    /// Whether each cell is open ground with no fixed actor on it.
    free_cells: Grid<bool>,
    /// The hero's walks, which keep to cells that the hero gets to before any danger does.
    from_hero: Flood,
    from_dangers: Flood,
    is_hunted: bool,
}

impl<'a> Survey<'a> {
    fn new(mind: &'a Mind<'a>, seen: &'a World, goal: Option<Vec2>) -> Survey<'a> {
        let hero_position = seen.hero().position();
        let walls = seen.stage().walls.wary_from(hero_position);
        let hero_cell = cell_of(hero_position);
        let danger_cells = mind.memory.dangers.values().map(|danger| cell_of(danger.position));
        let from_dangers = Flood::new(walls.size(), danger_cells, |cell, step| walls.can_step(cell, step), |_, _| true);
        let is_hunted = from_dangers.steps_to(hero_cell).is_some_and(|steps| steps < HUNTED_STEPS);

        let free_cells = free_cells(mind, seen, goal);
        let is_free = |cell| free_cells.get(cell) == Some(true);
        // Whatever shape crosses the hero's own cell may lie behind it.
        let has_room = |cell, step| {
            let is_in_line = || cell == hero_cell && walls.is_line_open(hero_position, middle_of(cell + step));
            cuts_no_corner(cell, step, is_free) && (walls.has_room_to_step(cell, step) || is_in_line())
        };
        let from_hero = Flood::new(walls.size(), [hero_cell], has_room, |cell, steps| {
            let needs_to_be_known = is_hunted && steps <= CAUTIOUS_STEPS;
            is_free(cell)
                && hero_is_first(&from_dangers, cell, steps)
                && (!needs_to_be_known || mind.memory.knows(cell))
        });
        Survey { mind, seen, hero_position, free_cells, from_hero, from_dangers, is_hunted }
    }

    /// The point to head for, by whole cells. Those miss narrow gaps, so among shapes they serve only for an escape.
    fn waypoint_among_dangers(&self, goal: Option<Vec2>) -> Option<Vec2> {
        if !self.is_hunted && self.seen.stage().walls.has_shapes() {
            return None;
        }
        let destination = self.near_pickup().or(goal).unwrap_or_else(|| self.place_to_explore());
        let path = if self.is_hunted { self.escape_path(destination) } else { self.path_towards(destination) };
        Some(self.waypoint(&path, destination))
    }

    /// The nearest pickup that is worth a detour.
    fn near_pickup(&self) -> Option<Vec2> {
        let pickups = inviting_pickups(self.mind, self.seen);
        let near = pickups.filter(|&pickup| self.from_hero.reaches_within(cell_of(pickup), LONGEST_DETOUR_STEPS));
        near.min_by_key(|&pickup| self.from_hero.steps_to(cell_of(pickup)))
    }

    /// The exit, or the nearest cell that has not been seen, or else somewhere near the entrance.
    fn place_to_explore(&self) -> Vec2 {
        let memory = &*self.mind.memory;
        let unseen_cells = self.from_hero.reached_cells().filter(|&cell| !memory.knows(cell));
        match memory.exit.or_else(|| self.from_hero.nearest(unseen_cells)) {
            Some(cell) => middle_of(cell),
            None => place_to_loiter(self.mind, self.seen),
        }
    }

    /// The path to a destination or, if there is none, to the nearest cell to it.
    fn path_towards(&self, destination: Vec2) -> Vec<IVec2> {
        if self.from_hero.reaches(cell_of(destination)) {
            return self.from_hero.path_to(cell_of(destination));
        }
        let cells = self.from_hero.reached_cells();
        match cells.min_by_key(|&cell| eighths_of_tile_between(middle_of(cell), destination)) {
            Some(nearest) => self.from_hero.path_to(nearest),
            None => Vec::new(),
        }
    }

    /// The short path that ends furthest ahead of the dangers, without turning round if that can be helped.
    fn escape_path(&self, destination: Vec2) -> Vec<IVec2> {
        let mut best_path = Vec::new();
        let mut best_worth = f32::NEG_INFINITY;
        for end in self.from_hero.reached_cells() {
            if !self.from_hero.reaches_within(end, HUNTED_STEPS) {
                continue;
            }
            let path = self.from_hero.path_to(end);
            if let Some(worth) = self.worth_of_escape(&path, destination)
                && worth >= best_worth
            {
                best_worth = worth;
                best_path = path;
            }
        }
        best_path
    }

    /// How good a path is for getting away. One with no steps is no escape.
    fn worth_of_escape(&self, path: &[IVec2], destination: Vec2) -> Option<f32> {
        let end = *path.last()?;
        let second_cell = path.get(1).copied().unwrap_or(end);
        let heading = (middle_of(second_cell) - self.hero_position).normalize_or_zero();
        let unseen_count = path.iter().filter(|&&cell| !self.mind.memory.knows(cell)).count();

        let mut worth = self.from_dangers.steps_to(end).unwrap_or(0) as f32;
        worth -= ESCAPE_COST_PER_STEP * path.len() as f32;
        worth -= ESCAPE_COST_PER_UNSEEN_CELL * unseen_count as f32;
        worth += ESCAPE_WORTH_OF_SPEED * self.seen.hero().velocity.dot(heading);
        worth -= ESCAPE_COST_PER_TILE_FROM_GOAL * middle_of(end).distance(destination);
        Some(worth)
    }

    /// The point to head straight for: the furthest of the path's next few cells that has a clear line to it.
    fn waypoint(&self, path: &[IVec2], destination: Vec2) -> Vec2 {
        let hero_cell = cell_of(self.hero_position);
        match *path {
            [] if cell_of(destination) == hero_cell => destination,
            [] => middle_of(hero_cell),
            [only] if only == cell_of(destination) => destination,
            [first, ..] => {
                let mut points_ahead = path.iter().take(CORNER_CUTTING_STEPS).map(|&cell| middle_of(cell));
                points_ahead.rfind(|&point| self.has_clear_line_to(point)).unwrap_or(middle_of(first))
            }
        }
    }

    fn has_clear_line_to(&self, point: Vec2) -> bool {
        let halfway_cell = cell_of(self.hero_position.midpoint(point));
        self.seen.stage().walls.wary_from(self.hero_position).is_clear(self.hero_position, point, CLEARANCE_IN_TILES)
            && self.free_cells.get(halfway_cell) == Some(true)
    }
}

/// Whether the hero gets to a cell before any danger does, taking four steps to a danger's three.
fn hero_is_first(from_dangers: &Flood, cell: IVec2, hero_steps: u32) -> bool {
    !from_dangers.reaches_within(cell, hero_steps.min(HUNTED_STEPS) * 3 / 4)
}

/// Whether each cell is open ground that no fixed actor covers. An actor that is itself the goal covers nothing.
fn free_cells(mind: &Mind, seen: &World, goal: Option<Vec2>) -> Grid<bool> {
    let walls = seen.stage().walls.wary_from(seen.hero().position());
    let hero_radius = mind.tables[seen.hero().kind].radius;
    let mut free = Grid::from_fn(walls.size(), |cell| walls.can_stand_in(cell));
    for thing in mind.memory.things.values() {
        let kind = &mind.tables[thing.kind];
        let radius = kind.radius + hero_radius;
        let is_goal = goal.is_some_and(|goal| goal.distance(thing.position) <= radius);
        if kind.body != Body::Fixed || is_goal {
            continue;
        }
        free.set(thing.cell(), false);
        for direction in DIRECTIONS {
            let neighbour = thing.cell() + direction;
            if middle_of(neighbour).distance(thing.position) < radius {
                free.set(neighbour, false);
            }
        }
    }
    free
}
