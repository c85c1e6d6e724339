//! The bot, which turns what a player could see into what a player would press.
//!
//! The real world reaches its decisions only through `World::imagine`, the tiles in sight, ripples on the screen, the
//! HUD and the open panel. It has no tactics: it tries things on an imagined world and keeps what went best, so it
//! can play abilities and scenes that it has never met.
//!
//! Each tick, [`Bot::input`] hands over to one of three players: `panels` for dialogues and end screens, `turns` for
//! scenes in turns, and `real_time` for the rest. They think with a `Mind`, which joins what the bot believes of each
//! kind of actor (`natures`) to what it remembers of this place (`memory`).
//!
//! The one exception is `following`. Where the bot is at a loss, that plays the prover's route, which knows everything.

mod flood;
mod following;
mod forecast;
mod memory;
mod mind;
mod natures;
mod panels;
mod real_time;
mod turns;

use crate::guide::LazyGuide;
use crate::skill::Skill;
use following::{Follower, Lead, Moment};
use glam::Vec2;
use memory::Memory;
use mind::{Mind, Quarry};
use natures::Natures;
use panels::PanelPlayer;
use real_time::RealTimePlayer;
use std::collections::VecDeque;
use std::sync::Arc;
use turns::TurnPlayer;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Tables;
use wickmoor_sim::{ActorId, Button, Event, Input, Random, World};

/// Harm that has no author is blamed on a thing that was last seen this near to the hero.
const BLAME_RADIUS_IN_TILES: f32 = 1.5;
const MASHER_RADIANS_PER_TICK: f32 = 0.04;
const MASHER_TICKS_BETWEEN_PRESSES: u64 = 4;
const HOTBAR_SLOTS: u8 = 6;

/// A player of one run.
pub(crate) struct Bot {
    skill: Skill,
    /// The source of its mistakes, which is apart from the world's own.
    random: Random,
    natures: Natures,
    visit: Visit,
    follower: Option<Follower>,
}

/// All that the bot forgets on arriving somewhere new.
#[derive(Default)]
struct Visit {
    memory: Memory,
    /// The inputs sent within the last reaction time, whose results it has not seen yet.
    recent_inputs: VecDeque<Input>,
    /// Inputs that are decided on, and go before anything else.
    queued_inputs: VecDeque<Input>,
    panels: PanelPlayer,
    real_time: RealTimePlayer,
    turns: TurnPlayer,
}

impl Visit {
    fn new(world: &World, earlier: &Memory) -> Visit {
        Visit { memory: Memory::new(world, earlier), ..Visit::default() }
    }
}

impl Bot {
    pub(crate) fn new(tables: &Tables, skill: Skill, seed: u64, world: &World) -> Bot {
        let visit = Visit::new(world, &Memory::default());
        Bot { skill, random: Random::new(!seed), natures: Natures::at_first_sight(tables), visit, follower: None }
    }

    /// This bot with a guide to ask the way of. The idler and the masher never do.
    pub(crate) fn guided_by(self, tables: &Tables, guide: Arc<LazyGuide>) -> Bot {
        let asks_the_way = matches!(self.skill, Skill::Novice | Skill::Expert);
        Bot { follower: asks_the_way.then(|| Follower::new(tables, guide)), ..self }
    }

    /// A count that grows whenever the bot sees a new tile of this place, sees a thing picked up or cleared away, or
    /// gets somewhere new along the prover's route.
    pub(crate) fn discoveries(&self) -> usize {
        let route_headway = self.follower.as_ref().map_or(0, Follower::headway);
        self.visit.memory.tiles_seen + self.visit.memory.things_gone + route_headway
    }

    /// Whether its next input may call for the guide.
    pub(crate) fn is_about_to_ask(&self) -> bool {
        self.follower.as_ref().is_some_and(Follower::is_about_to_ask)
    }

    /// The input for the next tick, given the events of the last.
    pub(crate) fn input(
        &mut self,
        quest: &Quest,
        world: &World,
        events: &[Event],
        ticks_without_headway: u64,
    ) -> Input {
        self.take_note(quest.tables(), world, events);
        let aptitude = self.skill.aptitude();
        let moment = Moment { quest, world, events, natures: &self.natures, aptitude, ticks_without_headway };
        match self.follower.as_mut().map_or(Lead::Bot(None), |follower| follower.lead(&moment)) {
            Lead::Bot(quarry) => self.play(quest, world, events, quarry),
            Lead::Route(input) => {
                if moment.is_time_to_look() {
                    self.visit.memory.look_at_tiles(world, quest.tables());
                }
                self.visit.real_time.interrupt();
                self.visit.queued_inputs.clear();
                self.send(input)
            }
        }
    }

    /// The input for the next tick, from a bot that is to do nothing but beat one foe.
    pub(crate) fn input_against(&mut self, quest: &Quest, world: &World, events: &[Event], foe: ActorId) -> Input {
        self.take_note(quest.tables(), world, events);
        let quarry = world.stage().actor(foe).map_or(Quarry::nobody_at(world.hero().position()), Quarry::of);
        self.play(quest, world, events, Some(quarry))
    }

    fn take_note(&mut self, tables: &Tables, world: &World, events: &[Event]) {
        if events.contains(&Event::Arrived) {
            self.visit = Visit::new(world, &self.visit.memory);
        }
        self.learn_from_harm(tables, world, events);
        if !world.has_panel() {
            self.visit.panels.note_no_panel();
        }
    }

    /// The bot's own input.
    fn play(&mut self, quest: &Quest, world: &World, events: &[Event], quarry: Option<Quarry>) -> Input {
        let input = match self.visit.queued_inputs.pop_front() {
            Some(queued) => queued,
            None => self.decide(quest, world, events, quarry),
        };
        self.send(input)
    }

    /// Remembers an input for as long as the bot has not seen what came of it.
    fn send(&mut self, input: Input) -> Input {
        let recent_inputs = &mut self.visit.recent_inputs;
        recent_inputs.push_back(input);
        if recent_inputs.len() as u64 > self.skill.aptitude().reaction_ticks {
            recent_inputs.pop_front();
        }
        input
    }

    fn decide(&mut self, quest: &Quest, world: &World, events: &[Event], quarry: Option<Quarry>) -> Input {
        let tables = quest.tables();
        if let Some(panel) = world.panel(tables) {
            self.visit.real_time.interrupt();
            return self.visit.panels.answer(&panel, tables, &mut self.visit.memory);
        }
        match self.skill {
            Skill::Idle if !self.must_talk_to_begin(tables, world) => return Input::default(),
            Skill::Masher if !self.must_talk_to_begin(tables, world) => return mash(world.ticks()),
            _ => {}
        }
        let visit = &mut self.visit;
        let mut mind = Mind {
            quest,
            tables,
            aptitude: self.skill.aptitude(),
            natures: &self.natures,
            memory: &mut visit.memory,
            random: &mut self.random,
            quarry,
        };
        if !tables[world.stage().scene].turns {
            return visit.real_time.react(&mut mind, world, events, &visit.recent_inputs);
        }
        if let Some(inputs) = visit.turns.plan_turn(&mut mind, world) {
            visit.queued_inputs = inputs.into();
        }
        Input::default()
    }

    /// Notes each blow that lands. Blames whoever hurt the hero or, if they have gone, whatever was last seen where the hero stands.
    fn learn_from_harm(&mut self, tables: &Tables, world: &World, events: &[Event]) {
        for event in events {
            let Event::Harm(harm) = event else { continue };
            if !harm.on_hero {
                if harm.ability.is_none_or(|ability| !self.natures.spends_items(ability)) {
                    self.visit.memory.fruitless_since_tick = None;
                }
                continue;
            }
            let hero_position = world.hero().position();
            let mut things = self.visit.memory.things.values();
            let underfoot = things.find(|thing| thing.position.distance(hero_position) < BLAME_RADIUS_IN_TILES);
            if let Some(culprit) = harm.by.or(underfoot.map(|thing| thing.kind)) {
                self.natures.blame(tables, culprit);
            }
        }
    }

    /// Whether this is a trial that begins with a word to somebody, which even the idler and the masher go and say.
    fn must_talk_to_begin(&self, tables: &Tables, world: &World) -> bool {
        let stage = world.stage();
        if tables[stage.scene].trial.is_none() {
            return false;
        }
        let Some(goal) = world.hud(tables).objective.and_then(|objective| objective.position) else {
            return false;
        };
        stage.actors.iter().any(|actor| actor.position() == goal && self.natures[actor.kind].talks)
    }
}

/// The masher's input: walking in a circle with every action held.
fn mash(tick: u64) -> Input {
    let direction = Vec2::from_angle(tick as f32 * MASHER_RADIANS_PER_TICK);
    let mut input = Input::default().walking(direction);
    for button in [Button::Action, Button::Click, Button::Second] {
        input = input.holding(button);
    }
    for slot in 0..HOTBAR_SLOTS {
        input = input.holding(Button::Slot(slot));
    }
    // Each slot is also pressed afresh in its turn, for abilities that do not repeat.
    if tick.is_multiple_of(MASHER_TICKS_BETWEEN_PRESSES) {
        let slot = tick / MASHER_TICKS_BETWEEN_PRESSES % u64::from(HOTBAR_SLOTS);
        input = input.pressing(Button::Slot(slot as u8));
    }
    input
}
