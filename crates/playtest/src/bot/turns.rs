//! Playing in turns.
//!
//! With no enemy about, the bot takes the next step towards its goal. Otherwise it tries every step and everything
//! in the hero's menu on an imagined world, and takes the best.

use super::flood::{Flood, cuts_no_corner};
use super::forecast::HarmTally;
use super::memory::RememberedThing;
use super::mind::{Glance, LONGEST_DETOUR_STEPS, Mind, has_left};
use super::panels::choose;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::Stat;
use wickmoor_sim::{Actor, Button, Input, Outcome, World, cell_of};
use wickmoor_tilemap::DIRECTIONS;

// Worths and costs are in points of damage dealt.

/// The cost of each point of damage taken.
const WOUND_COST: f32 = 1.5;
/// The cost of ending a turn under a warning. It is small, since the hero can still walk out.
const WARNING_COST: f32 = 0.6;
/// The cost of using the menu, since anything in it may use up an item.
const MENU_COST: f32 = 1.2;
/// The worth of a step towards the goal.
const ONWARD_WORTH: f32 = 1.0;
/// After this many turns with no new tile seen, a step towards the goal begins to be worth more.
const PATIENT_TURNS: f32 = 12.0;
/// The share by which that worth grows with each further turn.
const IMPATIENCE_PER_TURN: f32 = 0.5;
/// Healing is worth having only below this share of health.
const WEAK_HEALTH_SHARE: f32 = 0.55;
/// How many of the best options have the turn after them weighed too.
const SHORTLIST_LENGTH: usize = 3;
/// How much the turn after counts, beside this one.
const NEXT_TURN_WEIGHT: f32 = 0.5;
/// How many panels deep the bot looks into the menu.
const DEEPEST_MENU: usize = 4;
/// How long an imagined turn is given to play out.
const LONGEST_TURN_TICKS: u32 = 120;

/// The part of the bot that plays scenes in turns.
#[derive(Default)]
pub(super) struct TurnPlayer {
    /// It does nothing before this tick, as a player needs time to take in the last turn.
    thinking_until_tick: u64,
    turns_without_discovery: u32,
}

/// A way to spend a turn, with what came of it in the bot's imagination.
struct Candidate {
    inputs: Vec<Input>,
    worth: f32,
    after: World,
}

impl TurnPlayer {
    /// The inputs that make up the hero's next turn, once it is time to take it.
    pub(super) fn plan_turn(&mut self, mind: &mut Mind, world: &World) -> Option<Vec<Input>> {
        let after_reaction = world.ticks() + mind.aptitude.reaction_ticks;
        if !world.stage().awaits_hero() || world.stage().darkness() > 0.0 {
            self.thinking_until_tick = after_reaction;
        }
        if world.ticks() < self.thinking_until_tick {
            return None;
        }
        self.thinking_until_tick = after_reaction;

        let glance = self.look(mind, world);
        let is_fighting = mind.choose_enemy(&glance.seen, glance.objective).is_some();
        mind.note_fight(is_fighting, world.ticks());
        let onward = onward_direction(mind, &glance);
        let inputs = self.choose_inputs(mind, &glance, onward);
        if let Some(direction) = onward
            && inputs == step(direction)
        {
            mind.memory.note_bump(cell_of(glance.seen.hero().position()) + direction);
        }
        Some(inputs)
    }

    fn look(&mut self, mind: &mut Mind, world: &World) -> Glance {
        let tiles_seen_before = mind.memory.tiles_seen;
        let glance = mind.glance(world);
        mind.look_at_actors(&glance.seen);
        mind.memory.give_up_on_things_in(cell_of(glance.seen.hero().position()), glance.seen.ticks());
        if mind.memory.tiles_seen > tiles_seen_before {
            self.turns_without_discovery = 0;
        } else {
            self.turns_without_discovery += 1;
        }
        glance
    }

    fn choose_inputs(&self, mind: &mut Mind, glance: &Glance, onward: Option<IVec2>) -> Vec<Input> {
        if mind.blunders() {
            return step(DIRECTIONS[mind.random.below(DIRECTIONS.len())]);
        }
        let seen = &glance.seen;
        if let Some(direction) = onward {
            let is_calm = mind.choose_enemy(seen, glance.objective).is_none() && !is_weak(seen.hero());
            // A step that takes no turn, such as trying a door, costs nothing even in a fight.
            if is_calm || try_turn(mind, seen, step(direction)).is_none() {
                return step(direction);
            }
        }
        match best_candidate(mind, self.candidates(mind, seen, onward)) {
            Some(best) => best.inputs,
            None => step(onward.unwrap_or(IVec2::X)),
        }
    }

    /// Every step and every use of the menu that takes a turn.
    fn candidates(&self, mind: &Mind, seen: &World, onward: Option<IVec2>) -> Vec<Candidate> {
        let impatient_turns = (self.turns_without_discovery as f32 - PATIENT_TURNS).max(0.0);
        let onward_worth = ONWARD_WORTH * (1.0 + impatient_turns * IMPATIENCE_PER_TURN);
        let mut candidates = Vec::new();
        for direction in DIRECTIONS {
            let Some(mut candidate) = try_turn(mind, seen, step(direction)) else { continue };
            if onward == Some(direction) {
                candidate.worth += onward_worth;
            }
            candidates.push(candidate);
        }
        candidates.extend(blows_ahead(mind, seen));
        let mut menu = MenuSearch::default();
        // The button that opens the menu would talk to whoever is near.
        if mind.quarry.is_none() || seen.hud(mind.tables).listener.is_none() {
            menu.press(mind, seen, Input::default().pressing(Button::Talk));
        }
        for inputs in menu.found {
            let Some(mut candidate) = try_turn(mind, seen, inputs) else { continue };
            candidate.worth -= MENU_COST;
            candidates.push(candidate);
        }
        if mind.must_stay(seen) {
            candidates.retain(|candidate| !has_left(seen, &candidate.after));
        }
        candidates
    }
}

/// The inputs for one step: a push of the stick, and its release.
fn step(direction: IVec2) -> Vec<Input> {
    vec![Input::default().walking(direction.as_vec2()), Input::default()]
}

/// Each cast of an ability that is aimed `ahead` and that would hurt somebody from where the hero stands.
fn blows_ahead(mind: &Mind, seen: &World) -> Vec<Candidate> {
    let mut blows = Vec::new();
    for known in seen.known_abilities(mind.tables) {
        let is_saved = mind.natures.spends_items(known.ability) && mind.saves_items(seen);
        if known.is_ready && mind.tables[known.ability].aims_ahead() && !is_saved {
            let inputs = vec![Input::default().pressing(Button::Slot(known.slot))];
            blows.extend(try_turn(mind, seen, inputs).filter(|blow| blow.worth > 0.0));
        }
    }
    blows
}

fn is_weak(hero: &Actor) -> bool {
    hero.health < WEAK_HEALTH_SHARE * hero.stat(Stat::MaxHealth)
}

/// The first step towards wherever the bot would like to go.
fn onward_direction(mind: &Mind, glance: &Glance) -> Option<IVec2> {
    let memory = &*mind.memory;
    let now = glance.seen.ticks();
    let start = cell_of(glance.seen.hero().position());
    let is_open = |cell| memory.is_open(cell);
    let walls = &glance.seen.stage().walls;
    let has_room = |cell, step| cuts_no_corner(cell, step, is_open) && walls.has_room_to_step(cell, step);
    let can_enter = |cell, _| is_open(cell) || may_yield(mind, cell, now);
    let flood = Flood::new(memory.size_in_tiles(), [start], has_room, can_enter);

    let first_step_to = |goal| Some(*flood.path_to(goal).first()? - start);
    if let Some(goal) = choose_goal(mind, glance, &flood, start) {
        return first_step_to(goal);
    }
    // With nothing left here, it makes for the scene that it was in longest ago, or never.
    let ways_out = mind.known_ways_out(&glance.seen).into_iter().filter(|way| flood.reaches(cell_of(way.stand)));
    let way = ways_out.min_by_key(|way| (memory.last_visit(way.to), flood.steps_to(cell_of(way.stand))))?;
    first_step_to(cell_of(way.stand)).or((way.push != Vec2::ZERO).then_some(way.push.as_ivec2()))
}

/// The cell to make for: a pickup near by, the objective or the exit, the unknown, a far pickup, or as near to the
/// objective or the exit as can be, in that order.
fn choose_goal(mind: &Mind, glance: &Glance, flood: &Flood, start: IVec2) -> Option<IVec2> {
    let memory = &*mind.memory;
    let now = glance.seen.ticks();
    let pickup_cells = memory.things.values().filter(|thing| is_inviting(mind, thing, now)).map(RememberedThing::cell);
    let pickup = flood.nearest(pickup_cells.filter(|&cell| cell != start && memory.is_open(cell)));
    if pickup.is_some_and(|cell| flood.reaches_within(cell, LONGEST_DETOUR_STEPS)) {
        return pickup;
    }
    let destination = glance.objective.map(cell_of).or(memory.exit);
    if destination.is_some_and(|cell| flood.reaches(cell)) {
        return destination;
    }
    // A quarry may hover where the hero cannot stand.
    if let Some(quarry) = mind.quarry.filter(|quarry| glance.seen.stage().actor(quarry.id).is_some()) {
        return flood.reached_cells().min_by_key(|&cell| cell.distance_squared(cell_of(quarry.position)));
    }
    let frontier = flood.reached_cells().filter(|&cell| cell != start && memory.borders_unknown(cell));
    // Whatever barred the way to the destination may have opened since it was last seen.
    let nearest_to = |goal: IVec2| flood.reached_cells().min_by_key(|&cell| cell.distance_squared(goal));
    let second_look = destination.and_then(nearest_to).filter(|&cell| cell != start);
    flood.nearest(frontier).or(pickup).or(second_look)
}

/// Whether a thing is a pickup, or looks like one, and is worth trying.
///
/// One that lies on the floor is left for a while after a failure. One that is in the way, such as a locked door, is
/// left until something else has been found.
fn is_inviting(mind: &Mind, thing: &RememberedThing, now: u64) -> bool {
    let is_worth_trying = if mind.memory.is_open(thing.cell()) { !thing.is_left_alone(now) } else { !thing.was_bumped };
    mind.is_trusted_pickup(thing) && is_worth_trying
}

/// Whether what blocks a cell might break or open when the hero walks into it.
fn may_yield(mind: &Mind, cell: IVec2, now: u64) -> bool {
    let mut things_there = mind.memory.things.values().filter(|thing| thing.cell() == cell);
    things_there.any(|thing| thing.is_breakable || is_inviting(mind, thing, now))
}

/// Plays some inputs, and everybody's answer to them, on a copy of the world. It gives `None` if they take no turn.
fn try_turn(mind: &Mind, before: &World, inputs: Vec<Input>) -> Option<Candidate> {
    let mut after = before.clone();
    let mut events = Vec::new();
    for &input in &inputs {
        after.step(mind.quest, input, &mut events);
    }
    for _ in 0..LONGEST_TURN_TICKS {
        if after.stage().awaits_hero() || after.outcome() != Outcome::Playing || after.stage().darkness() > 0.0 {
            break;
        }
        after.step(mind.quest, Input::default(), &mut events);
    }
    let took_turn = after.stage().time_ticks > before.stage().time_ticks || !after.stage().awaits_hero();
    if !took_turn {
        return None;
    }
    let mut harm = HarmTally::default();
    harm.add(&events, &after, 1.0);
    let worth = worth_of_turn(mind, before, &after, harm);
    Some(Candidate { inputs, worth, after })
}

fn worth_of_turn(mind: &Mind, before: &World, after: &World, harm: HarmTally) -> f32 {
    let hero = after.hero();
    let healed = (hero.health - before.hero().health).max(0.0);
    // Healing a hero who has no need of it wastes whatever healed.
    let healing_worth = if is_weak(before.hero()) { healed } else { -healed };
    let hero_radius = mind.tables[hero.kind].radius;
    let mut hostile_zones = after.stage().zones.iter().filter(|zone| zone.threatens(hero, mind.tables));
    let is_warned = hostile_zones.any(|zone| zone.covers(hero.position(), hero_radius));
    let warning_cost = if is_warned { WARNING_COST } else { 0.0 };
    harm.dealt + healing_worth - WOUND_COST * harm.suffered - warning_cost
}

/// The candidate that is worth most, or the earliest of several that are worth the same.
fn best_candidate(mind: &Mind, mut candidates: Vec<Candidate>) -> Option<Candidate> {
    candidates.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    if mind.aptitude.weighs_next_turn && candidates.len() > 1 {
        candidates.truncate(SHORTLIST_LENGTH);
        for candidate in &mut candidates {
            if candidate.after.stage().awaits_hero() {
                candidate.worth += NEXT_TURN_WEIGHT * worth_of_best_step(mind, &candidate.after);
            }
        }
        candidates.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    }
    candidates.into_iter().next()
}

fn worth_of_best_step(mind: &Mind, world: &World) -> f32 {
    let steps = DIRECTIONS.iter().filter_map(|&direction| try_turn(mind, world, step(direction)));
    steps.map(|candidate| candidate.worth).reduce(f32::max).unwrap_or(0.0)
}

/// A depth-first search of the hero's menu, for everything in it that ends the turn.
#[derive(Default)]
struct MenuSearch {
    /// The inputs that lead to the panel in hand.
    inputs: Vec<Input>,
    /// The choices of each panel on the way there, so that a panel which leads back to itself is not searched twice.
    panels: Vec<Vec<String>>,
    /// The inputs for each thing that has been found.
    found: Vec<Vec<Input>>,
}

impl MenuSearch {
    /// Gives one more input to a copy of the world, and searches whatever that opens.
    fn press(&mut self, mind: &Mind, before: &World, input: Input) {
        let mut world = before.clone();
        world.step(mind.quest, input, &mut Vec::new());
        self.inputs.push(input);
        if let Some(panel) = world.panel(mind.tables) {
            let labels = panel.choices.iter().map(|choice| choice.label(mind.tables)).collect();
            self.try_each_choice(mind, &world, labels);
        } else if !world.stage().awaits_hero() {
            self.found.push(self.inputs.clone());
        }
        self.inputs.pop();
    }

    fn try_each_choice(&mut self, mind: &Mind, world: &World, labels: Vec<String>) {
        if self.panels.len() >= DEEPEST_MENU || self.panels.contains(&labels) {
            return;
        }
        // A line with no choices still has one way on.
        let choice_count = labels.len().max(1);
        self.panels.push(labels);
        for choice in 0..choice_count {
            self.press(mind, world, choose(choice));
        }
        self.panels.pop();
    }
}
