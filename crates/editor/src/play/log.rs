//! A log of the transitions that actors took, or could have taken. It goes by names, so that it outlives edits.

use std::collections::VecDeque;
use wickmoor_chart::TransitionId;
use wickmoor_game::Session;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::ActorKind;
use wickmoor_sim::{Actor, ActorId, Event, Verdict};

const MAX_ENTRIES: usize = 20_000;

/// A transition, by the name of its state and its place among that state's transitions.
#[derive(PartialEq)]
pub(super) struct TransitionKey {
    state: String,
    index: usize,
}

impl TransitionKey {
    pub(super) fn new(kind: &ActorKind, transition: TransitionId) -> TransitionKey {
        let state = kind.chart.source(transition);
        let index = kind.chart.transitions(state).iter().position(|&other| other == transition).unwrap_or(0);
        TransitionKey { state: kind.chart.name(state).to_owned(), index }
    }
}

/// A moment at which a transition's trigger came.
pub(super) struct LogEntry {
    pub tick: u64,
    actor: ActorId,
    pub transition: TransitionKey,
    pub verdict: Verdict,
    /// The transition in words or, if it was beaten, the one that beat it.
    pub description: String,
    /// The names of the states that the actor was out of afterwards, of those in and round the transition's own.
    pub states_left: Vec<String>,
}

/// The latest entries, oldest first.
#[derive(Default)]
pub(super) struct TransitionLog(VecDeque<LogEntry>);

impl TransitionLog {
    /// Notes the step that was just taken. Whatever was noted of this tick or later, before a rewind, is forgotten.
    pub(super) fn record(&mut self, session: &Session) {
        let tick = session.world().ticks();
        let quest = session.quest();
        while self.0.back().is_some_and(|entry| entry.tick >= tick) {
            self.0.pop_back();
        }
        for event in session.events() {
            let Event::Trace(trace) = event else { continue };
            let kind = &quest.tables()[trace.kind];
            let described = if let Verdict::Beaten(winner) = trace.verdict { winner } else { trace.transition };
            let states_left = match session.world().stage().actor(trace.actor) {
                Some(actor) if trace.verdict == Verdict::Taken => states_left(actor, kind, trace.transition),
                _ => Vec::new(),
            };
            self.0.push_back(LogEntry {
                tick,
                actor: trace.actor,
                transition: TransitionKey::new(kind, trace.transition),
                verdict: trace.verdict,
                description: describe(quest, kind, described),
                states_left,
            });
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_ENTRIES));
    }

    /// One actor's entries up to a tick, the latest first.
    pub(super) fn entries(&self, actor: ActorId, last_tick: u64) -> impl Iterator<Item = &LogEntry> {
        self.0.iter().rev().filter(move |entry| entry.actor == actor && entry.tick <= last_tick)
    }

    /// The ticks at which an actor went from one state to another, the latest first.
    pub(super) fn state_change_ticks(&self, actor: ActorId) -> impl Iterator<Item = u64> {
        self.entries(actor, u64::MAX).filter(|entry| !entry.states_left.is_empty()).map(|entry| entry.tick)
    }
}

fn states_left(actor: &Actor, kind: &ActorKind, taken: TransitionId) -> Vec<String> {
    let chart = &kind.chart;
    let mut names = Vec::new();
    if chart.targets(taken).is_empty() {
        return names;
    }
    let source = chart.source(taken);
    for state in chart.states() {
        let is_related = state == source || chart.is_inside(state, source) || chart.is_inside(source, state);
        if is_related && !actor.machine.is_in(state) {
            names.push(chart.name(state).to_owned());
        }
    }
    names
}

/// A transition in words, as in `stalk: after 2.5s → stomp`.
pub(super) fn describe(quest: &Quest, kind: &ActorKind, transition: TransitionId) -> String {
    let trigger = written_trigger(quest, kind, transition).unwrap_or("");
    let mut description = format!("{}: ", kind.chart.name(kind.chart.source(transition)));
    description += &trigger.trim().replace("if=", "if ").replace('"', "");
    for &target in kind.chart.targets(transition) {
        description += " → ";
        description += kind.chart.name(target);
    }
    description
}

/// The start of a transition's line, up to its target or its block.
fn written_trigger<'a>(quest: &'a Quest, kind: &ActorKind, transition: TransitionId) -> Option<&'a str> {
    let span = kind.transitions[transition.index()].span;
    let path = quest.source().path_of(span)?;
    let from_word = quest.source().text(path)?.get(span.bytes().start..)?;
    from_word.split(['\n', '{', '}', ';']).next()?.split(" goto=").next()
}
