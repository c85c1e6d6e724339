//! What the bot remembers of the place that it is in. It holds only what has been shown on the screen.

use super::natures::Natures;
use glam::{IVec2, Vec2, ivec2};
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Body, KindId, Role, Rooms, SceneId, Solid, TICKS_PER_SECOND, Tables};
use wickmoor_sim::{Actor, ActorId, World, cell_of, middle_of};
use wickmoor_tilemap::Grid;

/// How long a danger is believed to stay about where it was last noticed.
const DANGER_MEMORY_TICKS: u64 = 90;
/// How long the bot stands at a pickup that does not go, before it gives up.
const TOUCHING_TICKS: u64 = 45;
/// How long it makes for a pickup that it does not reach, before it gives up.
const PURSUING_TICKS: u64 = 20 * TICKS_PER_SECOND as u64;
/// How long it leaves a pickup alone after giving up.
const LEFT_ALONE_TICKS: u64 = 20 * TICKS_PER_SECOND as u64;
/// Two bodies count as touching with this much of a gap between them.
const TOUCH_GAP_IN_TILES: f32 = 0.1;

/// The bot's memory of one place.
#[derive(Default)]
pub(super) struct Memory {
    /// Each tile as it last was, or `None` if it has never been seen.
    tiles: Grid<Option<Solid>>,
    /// How many tiles have been seen.
    pub tiles_seen: usize,
    /// How many things have been seen to go.
    pub things_gone: usize,
    /// Where the hero came in.
    pub entrance: Vec2,
    /// The floor's exit, once it has been seen.
    pub exit: Option<IVec2>,
    pub things: BTreeMap<ActorId, RememberedThing>,
    pub dangers: BTreeMap<ActorId, Danger>,
    pub talkers: BTreeMap<ActorId, Talker>,
    /// Since when the hero has been fighting without landing a blow that cost it nothing.
    pub fruitless_since_tick: Option<u64>,
    /// The harmless enemy that the objective's arrow was last on, if it was on one.
    pub marked_enemy: Option<ActorId>,
    /// When the hero last arrived in each scene. It is all that is remembered of other places.
    arrival_ticks: BTreeMap<SceneId, u64>,
}

/// A pickup, or an actor that stands in the way.
#[derive(Clone, Copy, Debug)]
pub(super) struct RememberedThing {
    pub position: Vec2,
    pub kind: KindId,
    pub is_breakable: bool,
    /// It was walked into, to no effect, and nothing has been picked up since.
    pub was_bumped: bool,
    /// How often it has been given up on.
    pub failures: u32,
    left_alone_until_tick: u64,
    /// When it will be given up on, if it is still there.
    deadline_tick: Option<u64>,
}

/// A danger that cannot be fought, as it was last noticed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Danger {
    pub position: Vec2,
    pub noticed_tick: u64,
}

/// An actor that can be talked to, or used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Talker {
    pub position: Vec2,
    /// How often the hero has talked to it.
    pub talk_count: u32,
    /// Whether it was of no use when it was last seen, as an empty chest is not.
    pub is_silent: bool,
}

impl RememberedThing {
    fn new(actor: &Actor) -> RememberedThing {
        RememberedThing {
            position: actor.position(),
            kind: actor.kind,
            is_breakable: actor.health > 0.0,
            was_bumped: false,
            failures: 0,
            left_alone_until_tick: 0,
            deadline_tick: None,
        }
    }

    pub(super) fn cell(&self) -> IVec2 {
        cell_of(self.position)
    }

    /// Whether it was given up on only a short while ago.
    pub(super) fn is_left_alone(&self, now: u64) -> bool {
        now < self.left_alone_until_tick
    }

    /// Notes that the hero is making for it.
    pub(super) fn pursue(&mut self, now: u64) {
        self.try_until(now + PURSUING_TICKS);
    }

    /// Sets a deadline, unless it has an earlier one.
    fn try_until(&mut self, tick: u64) {
        if self.deadline_tick.is_none_or(|deadline| tick < deadline) {
            self.deadline_tick = Some(tick);
        }
    }

    fn give_up(&mut self, now: u64) {
        self.deadline_tick = None;
        self.failures += 1;
        self.left_alone_until_tick = now + LEFT_ALONE_TICKS;
    }
}

impl Memory {
    /// The memory of a place that the hero has just come to, from the place of an `earlier` memory.
    pub(super) fn new(world: &World, earlier: &Memory) -> Memory {
        let mut arrival_ticks = earlier.arrival_ticks.clone();
        arrival_ticks.insert(world.stage().scene, world.ticks());
        let tiles = Grid::from_fn(world.stage().walls.size(), |_| None);
        Memory { tiles, entrance: world.hero().position(), arrival_ticks, ..Memory::default() }
    }

    /// The tick on which the hero last arrived in a scene, if it ever has.
    pub(super) fn last_visit(&self, scene: SceneId) -> Option<u64> {
        self.arrival_ticks.get(&scene).copied()
    }

    pub(super) fn size_in_tiles(&self) -> IVec2 {
        self.tiles.size()
    }

    /// Whether a cell has been seen.
    pub(super) fn knows(&self, cell: IVec2) -> bool {
        self.tiles.get(cell).flatten().is_some()
    }

    /// Whether a cell was open ground when it was last seen.
    pub(super) fn is_open(&self, cell: IVec2) -> bool {
        self.tiles.get(cell).flatten() == Some(Solid::No)
    }

    /// Whether a cell is beside a part of the map that has not been seen.
    pub(super) fn borders_unknown(&self, cell: IVec2) -> bool {
        let neighbours = [cell + IVec2::X, cell + IVec2::Y, cell - IVec2::X, cell - IVec2::Y];
        neighbours.iter().any(|&neighbour| self.tiles.get(neighbour) == Some(None))
    }

    /// Remembers the tiles that show on the screen.
    pub(super) fn look_at_tiles(&mut self, world: &World, tables: &Tables) {
        let stage = world.stage();
        let sight = world.sight(tables);
        let border = if tables[stage.scene].rooms.is_empty() { 0.0 } else { Rooms::BORDER_TILES };
        let first = cell_of(stage.screen(tables).min - border);
        let last = cell_of(stage.screen(tables).max + border);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let cell = ivec2(x, y);
                let Some(solid) = stage.walls.wary().grid().get(cell) else { continue };
                let Some(remembered) = self.tiles.get(cell) else { continue };
                if remembered == Some(solid) {
                    continue;
                }
                if stage.explored.get(cell) != Some(true) && !sight.shows(middle_of(cell)) {
                    continue;
                }
                if remembered.is_none() {
                    self.tiles_seen += 1;
                }
                self.tiles.set(cell, Some(solid));
                if stage.tiles_at(tables, cell).any(|tile| tile.role == Some(Role::Exit)) {
                    self.exit = Some(cell);
                }
            }
        }
    }

    /// Remembers the actors of an imagined world, which holds only those that showed.
    pub(super) fn look_at_actors(&mut self, seen: &World, tables: &Tables, natures: &Natures) {
        self.forget_what_has_gone(seen, tables);
        let stage = seen.stage();
        let hero = seen.hero();
        let director_id = stage.director().id;
        let now = seen.ticks();
        for actor in &stage.actors {
            if actor.id == hero.id || actor.id == director_id || !actor.is_alive() {
                continue;
            }
            let nature = natures[actor.kind];
            let answers = nature.talks || seen.can_be_used(tables, actor.id);
            if answers || self.talkers.contains_key(&actor.id) {
                let talker = self.talkers.entry(actor.id).or_default();
                talker.position = actor.position();
                talker.is_silent = !answers;
            }
            if nature.prowls && actor.side.is_none() {
                self.dangers.insert(actor.id, Danger { position: actor.position(), noticed_tick: now });
            } else if nature.is_pickup || matches!(tables[actor.kind].body, Body::Fixed | Body::Movable) {
                let touching_distance = tables[actor.kind].radius + tables[hero.kind].radius + TOUCH_GAP_IN_TILES;
                let thing = self.things.entry(actor.id).or_insert_with(|| RememberedThing::new(actor));
                thing.position = actor.position();
                if thing.position.distance(hero.position()) < touching_distance && !thing.is_left_alone(now) {
                    thing.try_until(now + TOUCHING_TICKS);
                }
            }
        }
        for thing in self.things.values_mut() {
            if thing.deadline_tick.is_some_and(|deadline| now >= deadline) {
                thing.give_up(now);
            }
        }
    }

    /// Forgets whatever is missing from a place that is in sight, and dangers that have not been noticed for a while.
    fn forget_what_has_gone(&mut self, seen: &World, tables: &Tables) {
        let stage = seen.stage();
        let sight = seen.sight(tables);
        let count_before = self.things.len();
        self.things.retain(|&id, thing| stage.actor(id).is_some_and(Actor::is_alive) || !sight.shows(thing.position));
        if self.things.len() < count_before {
            self.things_gone += count_before - self.things.len();
            // What went may have been a key.
            for thing in self.things.values_mut() {
                thing.was_bumped = false;
            }
        }
        self.talkers.retain(|&id, talker| stage.actor(id).is_some() || !sight.shows(talker.position));
        self.dangers.retain(|_, danger| seen.ticks() < danger.noticed_tick + DANGER_MEMORY_TICKS);
    }

    /// Gives up on the things in a cell. In turns, whatever is still under the hero was touched to no effect.
    pub(super) fn give_up_on_things_in(&mut self, cell: IVec2, now: u64) {
        for thing in self.things.values_mut() {
            if thing.cell() == cell {
                thing.give_up(now);
            }
        }
    }

    /// Notes that the hero is walking into the things in a cell.
    pub(super) fn note_bump(&mut self, cell: IVec2) {
        for thing in self.things.values_mut() {
            if thing.cell() == cell {
                thing.was_bumped = true;
            }
        }
    }

    /// Makes everything that was given up on worth another try.
    pub(super) fn reconsider_things(&mut self) {
        for thing in self.things.values_mut() {
            thing.left_alone_until_tick = 0;
        }
    }
}
