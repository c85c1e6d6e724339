//! The bot. The real world reaches its decisions only through `World::imagine`, the tiles in sight, ripples on
//! the screen, the HUD and the open panel.

mod fight;
mod flood;
mod memory;
mod roles;
mod steer;
mod turns;

use crate::skill::{Hands, Skill};
use glam::{IVec2, Vec2};
use memory::Memory;
use roles::Natures;
use std::collections::{BTreeMap, VecDeque};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{TICKS, Tables};
use wickmoor_sim::state::{Actor, ActorId, Chance, Experience, Panel, PanelKind};
use wickmoor_sim::{Button, Event, Input, World};

/// A dialogue that goes on for longer is taken to be going round in a circle, and is left.
const MAX_ANSWERS_IN_A_ROW: u32 = 40;

/// The screen at one moment, waiting out the reaction delay.
struct Glance {
    seen: World,
    objective: Option<Vec2>,
    extra: Option<Vec2>,
    ripples: Vec<(ActorId, Vec2)>,
}

pub(crate) struct Bot<'a> {
    quest: &'a Quest,
    q: &'a Tables,
    skill: Skill,
    hands: Hands,
    chance: Chance,
    natures: Natures,
    place: Place,
}

/// All that is forgotten on arriving somewhere new. Times are ticks of the world.
#[derive(Default)]
struct Place {
    /// Since the last moment with no panel.
    answers_in_a_row: u32,
    memory: Memory,
    glances: VecDeque<Glance>,
    ripples: Vec<(ActorId, Vec2)>,
    /// Its own latest inputs, to bring a glance up to date.
    sent: VecDeque<Input>,
    /// Inputs decided on, and what it goes on doing after them.
    queued: VecDeque<Input>,
    held: Input,
    absent_until: u64,
    snag: steer::Snag,
    /// The scene's time when it last had an arrow to follow or an enemy to fight.
    busy_at: u64,
    aiming_until: u64,
    /// When an optional objective first showed.
    tempted_at: Option<u64>,
    /// How often each question has been asked, so that every answer gets tried.
    asked: BTreeMap<String, usize>,
    /// Turns since anything new was seen or struck.
    impatience: u32,
}

impl<'a> Bot<'a> {
    pub(crate) fn new(quest: &'a Quest, skill: Skill, seed: u64, world: &World) -> Bot<'a> {
        let (q, place) = (quest.tables(), Place { memory: Memory::new(world), ..Place::default() });
        Bot {
            quest,
            q,
            skill,
            hands: skill.hands(),
            chance: Chance::new(!seed),
            natures: Natures::at_first_sight(q),
            place,
        }
    }

    /// Grows whenever it sees a new tile, or sees something picked up or cleared away, in the place where it is.
    pub(crate) fn discoveries(&self) -> usize {
        self.place.memory.tiles_seen as usize + self.place.memory.things_gone
    }

    /// Blames whoever hurt the hero or, if they are gone, whatever was last seen where the hero stands.
    fn learn_from(&mut self, world: &World, events: &[Event]) {
        for event in events {
            let Event::Harm(harm) = event else { continue };
            let hero = world.stage().hero().at;
            let underfoot =
                || self.place.memory.things.values().find(|it| it.at.distance(hero) < 1.5).map(|it| it.kind);
            if harm.on_hero
                && let Some(culprit) = harm.by.or_else(underfoot)
            {
                self.natures.blame(self.q, culprit);
            }
        }
    }

    /// `events` are those of the last tick.
    pub(crate) fn input(&mut self, world: &World, events: &[Event]) -> Input {
        if events.contains(&Event::Arrived) {
            self.place = Place { memory: Memory::new(world), ..Place::default() };
        }
        self.learn_from(world, events);
        if !world.has_panel() {
            self.place.answers_in_a_row = 0;
        }
        let input = match (self.place.queued.pop_front(), world.panel(self.q)) {
            (Some(queued), _) => queued,
            (_, Some(panel)) => self.answer(&panel),
            _ if self.skill == Skill::Idle && !self.is_sent_to_talk(world) => Input::default(),
            _ if self.skill == Skill::Masher && !self.is_sent_to_talk(world) => mash(world),
            _ if self.q[world.stage().scene].turns => self.take_turn(world),
            _ => self.react(world, events),
        };
        self.place.sent.push_back(input);
        if self.place.sent.len() as u64 > self.hands.delay {
            self.place.sent.pop_front();
        }
        input
    }

    /// Some trials begin with a word to somebody.
    fn is_sent_to_talk(&self, world: &World) -> bool {
        let stage = world.stage();
        let talker = |goal| stage.actors.iter().any(|actor| actor.at == goal && self.natures[actor.kind].talks);
        self.q[stage.scene].trial.is_some() && world.hud(self.q).objective.and_then(|(_, at)| at).is_some_and(talker)
    }

    fn answer(&mut self, panel: &Panel) -> Input {
        (self.place.held, self.place.glances) = Default::default();
        let choice = match panel.kind {
            _ if panel.age < u64::from(TICKS) => return Input::default(),
            PanelKind::Talk { text, .. } => {
                let times = self.place.asked.entry(text.to_owned()).and_modify(|times| *times += 1).or_default();
                let open: Vec<usize> = (0..panel.answers.len()).filter(|&n| !panel.answers[n].barred).collect();
                self.place.answers_in_a_row += 1;
                let is_going_round = self.place.answers_in_a_row.is_multiple_of(MAX_ANSWERS_IN_A_ROW);
                if is_going_round || open.is_empty() && !panel.answers.is_empty() {
                    return Input::default().pressing(Button::Back);
                }
                self.place.memory.hope_again();
                open.get(*times % open.len().max(1)).copied().unwrap_or(0)
            }
            PanelKind::TrialEnd(ref results) => results.medal.is_some().into(),
            _ => 0,
        };
        Input::default().choosing(choice as u8).pressing(Button::Talk)
    }

    fn glance(&mut self, world: &World) -> Glance {
        self.place.memory.look_at_tiles(world, self.q);
        let (seed, hud) = (self.chance.below(1 << 30) as u64, world.hud(self.q));
        Glance {
            seen: world.imagine(self.q, seed, self.hands.blur, self),
            objective: hud.objective.and_then(|(_, at)| at),
            extra: hud.extra.and_then(|(_, at)| at),
            ripples: std::mem::take(&mut self.place.ripples),
        }
    }

    fn react(&mut self, world: &World, events: &[Event]) -> Input {
        let now = world.ticks();
        self.place.ripples.extend(Memory::ripples(world, self.q, events, &self.natures));
        if now.is_multiple_of(self.hands.period) {
            let glance = self.glance(world);
            self.place.glances.push_back(glance);
        }
        let Some(mut glance) = self.place.glances.pop_front_if(|glance| now >= glance.seen.ticks() + self.hands.delay)
        else {
            return self.place.held;
        };
        self.place.memory.look_at_actors(&glance.seen, self.q, &self.natures);
        self.place.memory.dangers.extend(glance.ripples.iter().map(|&(id, at)| (id, (at, now))));
        if self.chance.unit() < self.hands.lapse.0 {
            self.place.absent_until = now + self.hands.lapse.1;
        }
        if now < self.place.absent_until {
            return self.place.held;
        }
        let mut unread = Vec::new();
        self.place.sent.iter().for_each(|&input| glance.seen.step(self.quest, input, &mut unread));
        if glance.seen.stage().scene != world.stage().scene {
            return self.place.held;
        }
        let (wish, talk) = self.wish(&glance);
        let wish = self.unstuck(wish, glance.seen.stage().hero().at, now);
        let way = self.safest(&glance.seen, wish);
        self.place.held = Input::default().walking(way);
        if talk {
            self.place.held.pressing(Button::Talk)
        } else {
            self.with_best_cast(&glance.seen, glance.objective, self.place.held)
        }
    }
}

impl Experience for Bot<'_> {
    fn knows_tile(&self, cell: IVec2) -> bool {
        self.place.memory.knows(cell)
    }

    fn understands(&self, actor: &Actor) -> bool {
        !self.natures[actor.kind].is_unreadable
    }
}

fn mash(world: &World) -> Input {
    let way = Vec2::from_angle(world.ticks() as f32 * 0.04);
    let buttons = (0..6).map(Button::Slot).chain([Button::Action, Button::Click, Button::Second]);
    let input = buttons.fold(Input::default().walking(way), Input::holding);
    // Each is also struck afresh in its turn, for those that do not repeat.
    if world.ticks().is_multiple_of(4) { input.pressing(Button::Slot((world.ticks() / 4 % 6) as u8)) } else { input }
}
