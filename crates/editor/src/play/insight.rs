//! What an actor is doing, and why a transition has not fired.

use super::Play;
use super::controls::clock;
use crate::theme::*;
use eframe::egui::{self, RichText, ScrollArea, Ui};
use std::collections::VecDeque;
use wickmoor_chart::{StateId, TransitionId};
use wickmoor_game::Session;
use wickmoor_quest::Quest;
use wickmoor_quest::outline::Item;
use wickmoor_quest::tables::{ActorKind, Stat, Trigger};
use wickmoor_sim::Event;
use wickmoor_sim::state::{Actor, ActorId, Verdict, figure};

const MAX_ENTRIES: usize = 20_000;
const SHOWN: usize = 8;

/// By name, so that it outlives edits.
struct Entry {
    tick: u64,
    actor: ActorId,
    /// The transition's state, and its place among that state's.
    key: (String, usize),
    verdict: Verdict,
    /// The line that was taken, be it this one or its rival, and the states that it left.
    taken: String,
    left: Vec<String>,
}

#[derive(Default)]
pub(super) struct Log(VecDeque<Entry>);

fn key(kind: &ActorKind, transition: TransitionId) -> (String, usize) {
    let state = kind.chart.source(transition);
    (
        kind.chart.name(state).to_owned(),
        kind.chart.transitions(state).iter().position(|&it| it == transition).unwrap_or(0),
    )
}

/// `stalk: after 2.5s → stomp`
fn describe(quest: &Quest, kind: &ActorKind, transition: TransitionId) -> String {
    let (file, at) = kind.transitions[transition.index()].written;
    let text =
        quest.source().paths().nth(file).and_then(|path| quest.source().text(path)?.get(at..)).unwrap_or_default();
    let line = text.split(['\n', '{', '}', ';']).next().unwrap_or_default().split(" goto=").next().unwrap_or_default();
    let to: String =
        kind.chart.targets(transition).iter().map(|&state| format!(" → {}", kind.chart.name(state))).collect();
    format!(
        "{}: {}{to}",
        kind.chart.name(kind.chart.source(transition)),
        line.trim().replace("if=", "if ").replace('"', "")
    )
}

impl Log {
    /// Call after each step. What was noted of later ticks is forgotten.
    pub(super) fn note(&mut self, session: &Session) {
        let (tick, quest) = (session.world().ticks(), session.quest());
        while self.0.pop_back_if(|entry| entry.tick >= tick).is_some() {}
        for event in session.events() {
            let Event::Trace(trace) = event else { continue };
            let kind = &quest.tables()[trace.kind];
            let taken = if let Verdict::Beaten(rival) = trace.verdict { rival } else { trace.transition };
            let (from, machine) =
                (kind.chart.source(taken), session.world().stage().actor(trace.actor).map(|it| &it.machine));
            let moved = trace.verdict == Verdict::Taken && !kind.chart.targets(taken).is_empty();
            let kin = |&state: &StateId| {
                state == from || kind.chart.is_inside(state, from) || kind.chart.is_inside(from, state)
            };
            let left =
                kind.chart.states().filter(|state| moved && kin(state) && machine.is_some_and(|it| !it.is_in(*state)));
            let (left, taken) =
                (left.map(|state| kind.chart.name(state).to_owned()).collect(), describe(quest, kind, taken));
            self.0.push_back(Entry {
                tick,
                actor: trace.actor,
                key: key(kind, trace.transition),
                verdict: trace.verdict,
                taken,
                left,
            });
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_ENTRIES));
    }

    /// The latest first.
    fn of(&self, actor: ActorId, until: u64) -> impl Iterator<Item = &Entry> {
        self.0.iter().rev().filter(move |entry| entry.actor == actor && entry.tick <= until)
    }

    pub(super) fn ticks_of(&self, actor: Option<ActorId>) -> impl Iterator<Item = u64> {
        actor.into_iter().flat_map(|actor| self.of(actor, u64::MAX)).filter(|it| !it.left.is_empty()).map(|it| it.tick)
    }
}

fn pair(ui: &mut Ui, name: &str, value: RichText) {
    let spoken = format!("{name}: {}", value.text());
    let sides = egui::Sides::new().shrink_left().truncate();
    sides.show(
        ui,
        |ui| {
            ui.label(RichText::new(name).weak())
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &spoken))
        },
        |ui| ui.label(value),
    );
}

impl Play {
    pub(crate) fn watched(&self) -> Option<(&Actor, &ActorKind)> {
        let actor = self.session.world().stage().actor(self.actor?)?;
        Some((actor, &self.session.quest().tables()[actor.kind]))
    }

    /// Looks into an actor of this kind or scene, unless one is being looked into already.
    pub(crate) fn follow(&mut self, name: &str) {
        let (q, stage) = (self.session.quest().tables(), self.session.world().stage());
        let fits = |actor: &&Actor| q[actor.kind].lineage.iter().any(|&kind| q[kind].name == name);
        self.actor = self
            .watched()
            .map(|(actor, _)| actor)
            .filter(fits)
            .or(stage.actors.iter().find(fits))
            .map(|actor| actor.id);
    }

    pub(crate) fn is_in(&self, state: &str) -> bool {
        self.watched()
            .is_some_and(|(actor, kind)| kind.chart.find(state).is_some_and(|state| actor.machine.is_in(state)))
    }

    fn transition(&self, line: &Item) -> Option<TransitionId> {
        let ((_, kind), source) = (self.watched()?, self.session.quest().source());
        let place = (source.paths().position(|path| path == line.address.file)?, line.span.start);
        kind.chart
            .states()
            .flat_map(|state| kind.chart.transitions(state))
            .copied()
            .find(|id| kind.transitions[id.index()].written == place)
    }

    /// Ticks since the transition on this line was last taken.
    pub(crate) fn since_taken(&self, line: &Item) -> Option<u64> {
        let ((actor, kind), now) = (self.watched()?, self.tick());
        let key = key(kind, self.transition(line)?);
        self.log
            .of(actor.id, now)
            .take(SHOWN)
            .find(|it| it.key == key && it.verdict == Verdict::Taken)
            .map(|it| now - it.tick)
    }

    pub(crate) fn insight(&self, ui: &mut Ui) {
        let (world, quest) = (self.session.world(), self.session.quest());
        let Some(((actor, kind), insight)) =
            self.watched().zip(self.actor.and_then(|id| world.insight(quest.tables(), id)))
        else {
            return note(ui, "Click an actor in the game to look into it.");
        };
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().id_salt("insight").auto_shrink(false).show(ui, |ui| {
            let active = actor.machine.active().iter().skip(1).map(|&state| kind.chart.name(state));
            heading(ui, &format!("{}, live", kind.name), |_| ());
            ui.colored_label(LIVE, active.collect::<Vec<_>>().join(" › "));
            for (name, now, most) in [("health", actor.health, Stat::MaxHealth), ("light", actor.light, Stat::MaxLight)]
            {
                if actor.stat(most) > 0.0 {
                    pair(ui, name, format!("{} of {}", figure(now.into()), figure(actor.stat(most).into())).into());
                }
            }
            insight.variables.iter().for_each(|(name, value)| pair(ui, name, figure(*value).into()));
            insight
                .casting
                .iter()
                .for_each(|&ability| pair(ui, "casting", quest.tables()[ability].name.clone().into()));
            let timers = insight.timers.iter().map(|&(timer, left)| (describe(quest, kind, timer), left));
            let cooldowns =
                insight.cooldowns.iter().map(|&(id, left)| (format!("{} is ready in", quest.tables()[id].name), left));
            timers
                .chain(cooldowns)
                .for_each(|(name, left)| pair(ui, &name, RichText::new(format!("{left:.2} s")).color(GOLD)));
            heading(ui, "Last transitions", |_| ());
            for entry in self.log.of(actor.id, self.tick()).filter(|it| it.verdict == Verdict::Taken).take(SHOWN) {
                ui.add(
                    egui::Label::new(RichText::new(format!("{} {}", clock(entry.tick), entry.taken)).small()).wrap(),
                );
            }
        });
    }

    /// For the transition on this line.
    pub(crate) fn why(&self, ui: &mut Ui, line: &Item) {
        let (world, q) = (self.session.world(), self.session.quest().tables());
        let Some(((actor, kind), id)) = self.watched().zip(self.transition(line)) else {
            return note(ui, "No actor in the running game has this line yet.");
        };
        let (transition, state, key) = (&kind.transitions[id.index()], kind.chart.source(id), key(kind, id));
        let (name, log) = (kind.chart.name(state), || self.log.of(actor.id, self.tick()));
        let timer = world.insight(q, actor.id).and_then(|it| it.timers.into_iter().find(|&(timer, _)| timer == id));
        let waiting = match (&transition.trigger, timer) {
            _ if !actor.is_alive() => "The actor is dead.".to_owned(),
            _ if !actor.machine.is_in(state) => match log().find(|it| it.left.iter().any(|it| it == name)) {
                Some(entry) => {
                    format!("`{name}` is not active. At {} this was taken: {}.", clock(entry.tick), entry.taken)
                }
                None => format!("`{name}` is not active."),
            },
            (Trigger::Timer { .. }, Some((_, left))) => format!("Its time comes in {left:.2} s."),
            (Trigger::Timer { .. }, None) => "Its time has come and gone.".to_owned(),
            (Trigger::On { event, .. }, _) => format!("It waits for the event `{}`.", q.events[event.0 as usize]),
            (Trigger::Done, _) if kind.states[state.index()].ability.is_some() => {
                "It waits for the state's ability to end.".to_owned()
            }
            (Trigger::Done, _) => "It waits for a `move \"go\"` to arrive, or for a final state inside.".to_owned(),
            (Trigger::When, _) => "It waits for its condition.".to_owned(),
        };
        ui.label(waiting);
        if let Some(entry) = log().find(|entry| entry.key == key) {
            let (when, rival) = (clock(entry.tick), &entry.taken);
            match entry.verdict {
                Verdict::Taken => ui.colored_label(LIVE, format!("It fired at {when}.")),
                Verdict::Refused => {
                    ui.colored_label(GOLD, format!("At {when} its moment came, but its `if` did not hold."))
                }
                Verdict::Beaten(_) => {
                    ui.colored_label(GOLD, format!("At {when} it could have fired, but this won instead: {rival}."))
                }
            };
        }
        for clause in &transition.clauses {
            let shown = match world.value(q, actor.id, &clause.value).unwrap_or_default() {
                value if !clause.is_truth => RichText::new(figure(value)),
                0.0 => RichText::new("✖ false").color(DANGER),
                _ => RichText::new("✔ true").color(LIVE),
            };
            pair(ui, &clause.text, shown);
        }
    }
}
