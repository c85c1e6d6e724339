//! What is counted while a run is played.

use super::mishaps::MishapLog;
use super::result::EnteredState;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::tables::{Layout, Stat, TICKS_PER_SECOND, Tables};
use wickmoor_sim::{Actor, Event, Harm, World};

/// The running totals of a run. Each becomes a field of `Run`.
#[derive(Default)]
pub(super) struct Counts {
    pub damage_taken: BTreeMap<String, f64>,
    pub damage_dealt: BTreeMap<String, f64>,
    pub casts: BTreeMap<String, f64>,
    pub choices: BTreeMap<String, f64>,
    pub falls: BTreeMap<String, f64>,
    pub faults: BTreeSet<String>,
    pub health_shares: Vec<f32>,
    pub mishap_log: MishapLog,
    pub entered_states: BTreeSet<EnteredState>,
}

impl Counts {
    /// Begins with the states that a new world's actors are in, since no event tells of those.
    pub(super) fn new(world: &World) -> Counts {
        let mut counts = Counts { mishap_log: MishapLog::new(world), ..Counts::default() };
        for actor in &world.stage().actors {
            for state in actor.machine.active().iter() {
                counts.entered_states.insert(EnteredState { kind: actor.kind, state_index: state.index() });
            }
        }
        counts
    }

    /// Counts the tick that has just been played.
    pub(super) fn note_tick(&mut self, world: &World, tables: &Tables, events: &[Event]) {
        for event in events {
            self.note_event(event, tables);
        }
        self.mishap_log.note_tick(world, tables, events);
        let is_first_tick_of_second = world.ticks() % u64::from(TICKS_PER_SECOND) == 1;
        if is_first_tick_of_second {
            self.health_shares.push(health_share(world.hero()));
        }
    }

    /// Counts a fall of the hero.
    pub(super) fn note_death(&mut self, world: &World, tables: &Tables) {
        let stage = world.stage();
        let director = stage.director();
        let mut place_and_states = place_name(world, tables);
        for state in director.machine.leaves(&tables[director.kind].chart) {
            place_and_states.push('/');
            place_and_states.push_str(state);
        }
        add(&mut self.falls, place_and_states, 1.0);
        self.health_shares.push(0.0);
        self.mishap_log.note_death(world, tables);
    }

    fn note_event(&mut self, event: &Event, tables: &Tables) {
        match event {
            Event::Harm(harm) if harm.amount > 0.0 => {
                let totals = if harm.on_hero { &mut self.damage_taken } else { &mut self.damage_dealt };
                add(totals, source_name(harm, tables).to_owned(), f64::from(harm.amount));
            }
            Event::Used(ability) => add(&mut self.casts, tables[*ability].name.clone(), 1.0),
            Event::Chose(answer) => add(&mut self.choices, answer.word(tables), 1.0),
            Event::Entered { kind, state } => {
                self.entered_states.insert(EnteredState { kind: *kind, state_index: state.index() });
            }
            Event::Fault(fault) => {
                self.faults.insert(fault.to_string());
            }
            _ => {}
        }
    }
}

/// The name of the scene in play, with its floor if it has several.
pub(super) fn place_name(world: &World, tables: &Tables) -> String {
    let scene = &tables[world.stage().scene];
    match scene.layout {
        Layout::Floors(_) => format!("{}, floor {}", scene.name, world.stage().floor + 1),
        _ => scene.name.clone(),
    }
}

fn add(totals: &mut BTreeMap<String, f64>, name: String, amount: f64) {
    *totals.entry(name).or_default() += amount;
}

/// The name of the ability, or else of the actor, that did some harm. It is empty if that actor has gone.
pub(super) fn source_name<'a>(harm: &Harm, tables: &'a Tables) -> &'a str {
    match (harm.ability, harm.by) {
        (Some(ability), _) => &tables[ability].name,
        (None, Some(kind)) => &tables[kind].name,
        (None, None) => "",
    }
}

/// An actor's share of its full health. One that cannot be hurt counts as whole.
fn health_share(actor: &Actor) -> f32 {
    let max_health = actor.stat(Stat::MaxHealth);
    if max_health > 0.0 { actor.health / max_health } else { 1.0 }
}
