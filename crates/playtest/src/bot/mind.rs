//! What the bot thinks with, and the judgements that play in real time and play in turns share.

use super::memory::{Memory, RememberedThing};
use super::natures::Natures;
use crate::skill::Aptitude;
use glam::{IVec2, Vec2};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Gait, TICKS_PER_SECOND, Tables};
use wickmoor_sim::{Actor, ActorId, Experience, Random, WayOut, World, cell_of};

/// An objective's arrow means whoever is this near to its point.
pub(super) const ARROW_RADIUS_IN_TILES: f32 = 2.5;
/// A pickup is worth a detour if it is this near.
pub(super) const LONGEST_DETOUR_STEPS: u32 = 7;
/// On the way to its quarry, the bot turns on an enemy that is this near.
const SELF_DEFENCE_RADIUS_IN_TILES: f32 = 3.0;
/// How long it fights in one way to no effect, before it tries another.
const FRUSTRATION_TICKS: u64 = 8 * TICKS_PER_SECOND as u64;
/// The number of seeds that an imagined world can be given.
const IMAGINED_SEED_COUNT: usize = 1 << 30;

/// The quest, and the parts of the bot that one decision needs.
pub(super) struct Mind<'a> {
    pub quest: &'a Quest,
    pub tables: &'a Tables,
    pub aptitude: &'a Aptitude,
    pub natures: &'a Natures,
    pub memory: &'a mut Memory,
    pub random: &'a mut Random,
    /// The one foe that it is after. While it has one, it minds no arrow, pickup, talker or way out.
    pub quarry: Option<Quarry>,
}

/// A foe that the bot has been told to beat.
#[derive(Clone, Copy)]
pub(super) struct Quarry {
    pub id: ActorId,
    /// Where it is, which the bot knows even if it is out of sight.
    pub position: Vec2,
}

impl Quarry {
    pub(super) fn of(foe: &Actor) -> Quarry {
        Quarry { id: foe.id, position: foe.position() }
    }

    /// A place to make for with the same single mind, though there is nobody there to beat.
    pub(super) fn nobody_at(position: Vec2) -> Quarry {
        Quarry { id: ActorId::default(), position }
    }
}

/// The screen at one moment.
pub(super) struct Glance {
    /// The world as the bot imagines it, which holds only what showed.
    pub seen: World,
    /// Where the objective's arrow pointed.
    pub objective: Option<Vec2>,
    /// Where the optional objective's arrow pointed.
    pub optional_objective: Option<Vec2>,
}

impl Mind<'_> {
    /// Looks at the screen, and remembers the tiles on it.
    pub(super) fn glance(&mut self, world: &World) -> Glance {
        self.memory.look_at_tiles(world, self.tables);
        let seed = self.random.below(IMAGINED_SEED_COUNT) as u64;
        let seen = world.imagine(self.tables, seed, self.aptitude.blur_in_tiles, self);
        if let Some(quarry) = self.quarry {
            return Glance { seen, objective: Some(quarry.position), optional_objective: None };
        }
        let hud = world.hud(self.tables);
        let objective = hud.objective.and_then(|objective| objective.position);
        self.memory.marked_enemy = objective.and_then(|point| self.harmless_enemy_at(world, point));
        Glance { seen, objective, optional_objective: hud.optional_objective.and_then(|objective| objective.position) }
    }

    fn harmless_enemy_at(&self, world: &World, point: Vec2) -> Option<ActorId> {
        let side = world.hero().side;
        let mut actors = world.stage().actors.iter().filter(|actor| actor.position() == point);
        actors.find(|actor| actor.is_enemy_of(side) && !self.natures[actor.kind].is_dangerous).map(|actor| actor.id)
    }

    /// Remembers the actors of an imagined world.
    pub(super) fn look_at_actors(&mut self, seen: &World) {
        self.memory.look_at_actors(seen, self.tables, self.natures);
    }

    /// Rolls the dice for a mistake.
    pub(super) fn blunders(&mut self) -> bool {
        self.random.unit() < self.aptitude.blunder_chance
    }

    /// Whether the hero sticks to the pointer, and so has no walking to do.
    pub(super) fn hero_is_pointer(&self, seen: &World) -> bool {
        seen.hero_move(self.tables).is_some_and(|movement| movement.gait == Gait::Pointer)
    }

    /// The ways out of the scene that have been seen. The bot never walks out of a trial.
    pub(super) fn known_ways_out(&self, seen: &World) -> Vec<WayOut> {
        if self.tables[seen.stage().scene].trial.is_some() || self.quarry.is_some() {
            return Vec::new();
        }
        let mut ways = seen.ways_out(self.tables);
        ways.retain(|way| self.memory.knows(cell_of(way.stand)));
        ways
    }

    /// Whether a thing looks like a pickup, nothing that looks like it has hurt the hero, and there is time for it.
    pub(super) fn is_trusted_pickup(&self, thing: &RememberedThing) -> bool {
        let nature = self.natures[thing.kind];
        nature.is_pickup && !nature.is_suspect && self.quarry.is_none()
    }

    /// Notes whether there is an enemy to fight.
    pub(super) fn note_fight(&mut self, is_fighting: bool, now: u64) {
        let since_tick = self.memory.fruitless_since_tick.unwrap_or(now);
        self.memory.fruitless_since_tick = is_fighting.then_some(since_tick);
    }

    /// Whether it is time to fight in some other way. While nothing works, this is so in every second spell.
    pub(super) fn is_frustrated(&self, seen: &World) -> bool {
        let fruitless_ticks = self.memory.fruitless_since_tick.map_or(0, |since| seen.ticks().saturating_sub(since));
        fruitless_ticks / FRUSTRATION_TICKS % 2 == 1
    }

    /// Whether it keeps its ammunition, because an ability that costs none may yet do.
    pub(super) fn saves_items(&self, seen: &World) -> bool {
        let known = seen.known_abilities(self.tables);
        !self.is_frustrated(seen) && known.iter().any(|known| !self.natures.spends_items(known.ability))
    }

    /// Whether the hero must keep to its room, because its quarry is there.
    pub(super) fn must_stay(&self, seen: &World) -> bool {
        self.quarry.and_then(|quarry| seen.stage().actor(quarry.id)).is_some_and(|foe| foe.room == seen.hero().room)
    }

    /// The enemy to deal with first. Given a quarry it is that, unless a dangerous one is nearer and close by.
    pub(super) fn choose_enemy<'w>(&self, seen: &'w World, objective: Option<Vec2>) -> Option<&'w Actor> {
        let usual = self.most_pressing_enemy(seen, objective);
        let Some(quarry) = self.quarry else { return usual };
        let gap = |position: Vec2| position.distance(seen.hero().position());
        let is_in_the_way = |enemy: &&Actor| {
            let is_near = gap(enemy.position()) < SELF_DEFENCE_RADIUS_IN_TILES.min(gap(quarry.position));
            // A quarry that cannot be hurt may be shielded by the others.
            self.natures[enemy.kind].is_dangerous && is_near != self.is_frustrated(seen)
        };
        usual.filter(is_in_the_way).or(seen.stage().actor(quarry.id).filter(|foe| foe.is_alive() && !foe.is_asleep()))
    }

    /// The enemy to deal with first, if the bot has no quarry.
    ///
    /// A harmless one that the arrow is on comes first, since the arrow says that it is the way to win. Otherwise a
    /// dangerous one comes before a harmless one. Among equals it is the nearest or, for a pointer, the one that
    /// has been there longest. Harmless enemies are left alone while the objective points elsewhere.
    fn most_pressing_enemy<'w>(&self, seen: &'w World, objective: Option<Vec2>) -> Option<&'w Actor> {
        let hero = seen.hero();
        if let Some(marked) = self.memory.marked_enemy {
            return seen.stage().actor(marked).filter(|enemy| enemy.is_enemy_of(hero.side));
        }
        let ignores_distance = self.hero_is_pointer(seen);
        let is_harmless = |actor: &Actor| !self.natures[actor.kind].is_dangerous;
        let enemies = seen.stage().actors.iter().filter(|actor| actor.is_enemy_of(hero.side));
        let worth_fighting = enemies.filter(|enemy| {
            !is_harmless(enemy)
                || objective.is_none_or(|point| point.distance(enemy.position()) < ARROW_RADIUS_IN_TILES)
        });
        worth_fighting.min_by_key(|enemy| {
            let distance =
                if ignores_distance { 0 } else { eighths_of_tile_between(enemy.position(), hero.position()) };
            (is_harmless(enemy), distance)
        })
    }
}

impl Experience for Mind<'_> {
    fn knows_tile(&self, cell: IVec2) -> bool {
        self.memory.knows(cell)
    }

    fn understands(&self, actor: &Actor) -> bool {
        !self.natures[actor.kind].is_unpredictable
    }
}

/// Whether the hero is out of the room or the scene that it was in, or on its way out.
pub(super) fn has_left(before: &World, after: &World) -> bool {
    after.stage().scene != before.stage().scene
        || after.stage().darkness() > before.stage().darkness()
        || after.hero().room != before.hero().room
}

/// A distance as a coarse whole number, for choosing the nearest of several things without dithering.
pub(super) fn eighths_of_tile_between(from: Vec2, to: Vec2) -> u32 {
    (from.distance(to) * 8.0) as u32
}
