//! What an actor is doing, and why a transition has or has not fired.

use super::clock::format_time;
use super::log::{LogEntry, TransitionKey, TransitionLog, describe};
use crate::{theme, widgets};
use eframe::egui::{Label, RichText, Role, ScrollArea, Sides, Ui, WidgetInfo};
use wickmoor_analysis::Item;
use wickmoor_chart::TransitionId;
use wickmoor_game::Session;
use wickmoor_quest::tables::{ActorKind, Stat, Tables, Trigger};
use wickmoor_sim::{Actor, Verdict, format_number};

/// How many of the latest transitions are listed, and can still glow in the diagram.
const RECENT_TRANSITIONS: usize = 8;

/// The actor that is being looked into, at the present tick.
pub(crate) struct WatchedActor<'a> {
    pub actor: &'a Actor,
    pub kind: &'a ActorKind,
    pub(super) session: &'a Session,
    pub(super) log: &'a TransitionLog,
}

impl WatchedActor<'_> {
    fn tables(&self) -> &Tables {
        self.session.quest().tables()
    }

    /// What the log has of this actor up to the present, the latest first.
    fn past(&self) -> impl Iterator<Item = &LogEntry> {
        self.log.entries(self.actor.id, self.session.world().ticks())
    }

    pub(super) fn is_in(&self, state_name: &str) -> bool {
        self.kind.chart.find(state_name).is_some_and(|state| self.actor.machine.is_in(state))
    }

    /// The actor's transition that is written on this line.
    pub(super) fn transition_on(&self, line: &Item) -> Option<TransitionId> {
        let source = self.session.quest().source();
        let chart = &self.kind.chart;
        let mut transitions = chart.states().flat_map(|state| chart.transitions(state)).copied();
        transitions.find(|transition| {
            let span = self.kind.transitions[transition.index()].span;
            span.bytes().start == line.span.start && source.path_of(span) == Some(line.address.file.as_str())
        })
    }

    /// How long ago the transition on this line was taken, if that was lately.
    pub(super) fn ticks_since_taken(&self, line: &Item) -> Option<u64> {
        let key = TransitionKey::new(self.kind, self.transition_on(line)?);
        let mut recent = self.past().take(RECENT_TRANSITIONS);
        let taken = recent.find(|entry| entry.transition == key && entry.verdict == Verdict::Taken)?;
        Some(self.session.world().ticks() - taken.tick)
    }

    /// Shows the actor's states, figures, timers and latest transitions.
    pub(super) fn show(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().id_salt("watched actor").auto_shrink(false).show(ui, |ui| {
            widgets::heading(ui, &format!("{}, live", self.kind.name));
            let below_root = self.actor.machine.active().iter().skip(1);
            let active: Vec<&str> = below_root.map(|&state| self.kind.chart.name(state)).collect();
            ui.colored_label(theme::LIVE, active.join(" › "));
            show_gauge(ui, "health", self.actor.health, self.actor.stat(Stat::MaxHealth));
            show_gauge(ui, "light", self.actor.light, self.actor.stat(Stat::MaxLight));
            self.show_variables_and_timers(ui);
            self.show_items(ui);
            widgets::heading(ui, "Last transitions");
            for entry in self.past().filter(|entry| entry.verdict == Verdict::Taken).take(RECENT_TRANSITIONS) {
                let text = format!("{} {}", format_time(entry.tick), entry.description);
                ui.add(Label::new(RichText::new(text).small()).wrap());
            }
        });
    }

    fn show_variables_and_timers(&self, ui: &mut Ui) {
        let tables = self.tables();
        let Some(inspection) = self.session.world().inspect(tables, self.actor.id) else { return };
        for &(name, value) in &inspection.variables {
            show_value(ui, name, format_number(value).into());
        }
        if let Some(ability) = inspection.casting {
            show_value(ui, "casting", RichText::new(&tables[ability].name));
        }
        for timer in &inspection.timers {
            show_countdown(ui, &describe(self.session.quest(), self.kind, timer.transition), timer.seconds);
        }
        for cooldown in &inspection.cooldowns {
            show_countdown(ui, &format!("{} is ready in", tables[cooldown.ability].name), cooldown.seconds);
        }
    }

    /// Shows what the player has, if the actor is the hero.
    fn show_items(&self, ui: &mut Ui) {
        let world = self.session.world();
        if self.actor.id != world.player().actor {
            return;
        }
        for (_, item) in self.tables().concrete_items() {
            let count = world.progress().owned(item);
            if count > 0 {
                let note = if item.slot.is_some() && world.progress().wears(item) { ", worn" } else { "" };
                show_value(ui, &item.name, format!("{count}{note}").into());
            }
        }
    }

    /// Shows what a transition waits for, what came of its last chance, and the value of each part of its condition.
    pub(super) fn explain(&self, ui: &mut Ui, transition: TransitionId) {
        ui.label(self.why_waiting(transition));
        let key = TransitionKey::new(self.kind, transition);
        if let Some(entry) = self.past().find(|entry| entry.transition == key) {
            show_verdict(ui, entry);
        }
        for clause in &self.kind.transitions[transition.index()].clauses {
            let Some(value) = self.session.world().evaluate(self.tables(), self.actor.id, &clause.value) else {
                continue;
            };
            let text = if !clause.is_truth {
                RichText::new(format_number(value))
            } else if value == 0.0 {
                RichText::new("✖ false").color(theme::DANGER)
            } else {
                RichText::new("✔ true").color(theme::LIVE)
            };
            show_value(ui, &clause.text, text);
        }
    }

    fn why_waiting(&self, transition: TransitionId) -> String {
        let state = self.kind.chart.source(transition);
        if !self.actor.is_alive() {
            return "The actor is dead.".to_owned();
        }
        if !self.actor.machine.is_in(state) {
            return self.why_inactive(self.kind.chart.name(state));
        }
        match &self.kind.transitions[transition.index()].trigger {
            Trigger::Timer { .. } => match self.seconds_left(transition) {
                Some(seconds) => format!("Its time comes in {seconds:.2} s."),
                None => "Its time has come and gone.".to_owned(),
            },
            Trigger::On { event, .. } => {
                format!("It waits for the event `{}`.", self.tables().events[event.index()])
            }
            Trigger::Done if self.kind.states[state.index()].ability.is_some() => {
                "It waits for the state's ability to end.".to_owned()
            }
            Trigger::Done => "It waits for a `move \"go\"` to arrive, or for a final state inside.".to_owned(),
            Trigger::When => "It waits for its condition.".to_owned(),
        }
    }

    fn why_inactive(&self, state_name: &str) -> String {
        match self.past().find(|entry| entry.states_left.iter().any(|left| left == state_name)) {
            Some(entry) => {
                let time = format_time(entry.tick);
                format!("`{state_name}` is not active. At {time} this was taken: {}.", entry.description)
            }
            None => format!("`{state_name}` is not active."),
        }
    }

    /// The time until a timed transition is due, if its timer is running.
    fn seconds_left(&self, transition: TransitionId) -> Option<f32> {
        let inspection = self.session.world().inspect(self.tables(), self.actor.id)?;
        inspection.timers.iter().find(|timer| timer.transition == transition).map(|timer| timer.seconds)
    }
}

fn show_verdict(ui: &mut Ui, entry: &LogEntry) {
    let time = format_time(entry.tick);
    let text = match entry.verdict {
        Verdict::Taken => format!("It fired at {time}."),
        Verdict::Refused => format!("At {time} its moment came, but its `if` did not hold."),
        Verdict::Beaten(_) => format!("At {time} it could have fired, but this won instead: {}.", entry.description),
    };
    ui.colored_label(if entry.verdict == Verdict::Taken { theme::LIVE } else { theme::GOLD }, text);
}

/// Shows an amount out of its most, unless the actor has none at all.
fn show_gauge(ui: &mut Ui, name: &str, amount: f32, most: f32) {
    if most > 0.0 {
        show_value(ui, name, format!("{} of {}", format_number(amount.into()), format_number(most.into())).into());
    }
}

fn show_countdown(ui: &mut Ui, name: &str, seconds: f32) {
    show_value(ui, name, RichText::new(format!("{seconds:.2} s")).color(theme::GOLD));
}

/// Shows a name at the left and its value at the right. A screen reader hears them together.
fn show_value(ui: &mut Ui, name: &str, value: RichText) {
    let spoken = format!("{name}: {}", value.text());
    Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.label(RichText::new(name).weak()).widget_info(|| WidgetInfo::labeled(Role::Label, true, &spoken)),
        |ui| ui.label(value),
    );
}
