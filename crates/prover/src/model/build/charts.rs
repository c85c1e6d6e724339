//! The rules of an actor's states: their transitions, their actions and their lasting words.

use super::reading::constant;
use super::{Builder, Site};
use crate::model::fact::{Fact, RoleId};
use crate::model::rule::{Cause, Effect};
use wickmoor_chart::{StateId, StateKind, TransitionId};
use wickmoor_quest::tables::{ActorKind, EventId, Gait, Guarded, KindId, Lasting, Trigger};

/// A timer that is no longer than this, in seconds, is only a way to keep looking at a condition.
pub(super) const POLL_SECONDS: f64 = 0.35;
/// The events whose sender is always the hero.
const HERO_EVENTS: [EventId; 4] = [EventId::TOUCH, EventId::USE, EventId::ENTERED, EventId::LIFTED];

impl<'q> Builder<'q> {
    pub(super) fn add_chart(&mut self, role: RoleId) {
        let kind = &self.tables[self.book.roles[role.0].kind];
        for id in kind.chart.states() {
            let state = &kind.states[id.index()];
            let mut entering = self.site(role, id, Cause::Consequence);
            self.also_need(&mut entering, Fact::Entering(role, id.index()));
            self.add_actions(&entering, &state.enter);
            if let Some(ability) = state.ability {
                let casting = self.site(role, id, Cause::Standing);
                self.add_cast(&casting, ability);
            }
            let mut leaving = self.site(role, id, Cause::Consequence);
            self.also_need(&mut leaving, Fact::Chart(role));
            self.add_actions(&leaving, &state.exit);
            for &transition in kind.chart.transitions(id) {
                self.add_transition(role, kind, transition);
            }
            for line in &state.lasting {
                self.add_lasting(role, kind, id, line);
            }
        }
    }

    fn add_transition(&mut self, role: RoleId, kind: &'q ActorKind, id: TransitionId) {
        let transition = &kind.transitions[id.index()];
        let cause = match transition.trigger {
            Trigger::On { event, .. } => Cause::Event(event),
            Trigger::When => Cause::When,
            Trigger::Timer { repeats, .. } => Cause::Timer { transition: id, repeats },
            Trigger::Done => Cause::Done,
        };
        let mut site = self.site(role, kind.chart.source(id), cause);
        match &transition.trigger {
            Trigger::On { event, from } => self.hear(&mut site, *event, *from),
            Trigger::Timer { time, .. } => {
                self.read(&mut site, time);
                // How long a random timer runs changes when things happen, and not what can.
                site.rule.chance_ways = 0;
                // A foe that goes about is got past, however fast the hero is.
                let is_got_past = self.book.roles[role.0].is_foe && self.book.roles[role.0].roams;
                if !is_got_past && constant(time).is_none_or(|seconds| seconds > POLL_SECONDS) {
                    self.also_read(&mut site, Fact::Pace);
                }
            }
            Trigger::Done => self.also_read(&mut site, Fact::Position(role)),
            Trigger::When => {}
        }
        self.guard(&mut site, transition.only_if.as_ref());
        self.heed_rivals(&mut site, kind, id);
        if site.rule.minds_killing_blow(&self.book.terms) {
            for blow in self.blows.clone() {
                self.also_read(&mut site, Fact::Blow(blow));
            }
        }
        self.add_actions(&site, &transition.actions);
        let mut writes = Vec::new();
        for state in entered_states(kind, id) {
            writes.extend([Fact::Chart(role), Fact::InState(role, state.index()), Fact::Entering(role, state.index())]);
        }
        self.emit(&site, Effect::Other, writes);
    }

    /// Has a site wait for an event, and read all that decides whether one of the rules' own events comes.
    fn hear(&mut self, site: &mut Site<'q>, event: EventId, from: Option<KindId>) {
        let role = site.rule.role;
        site.is_for_hero = HERO_EVENTS.contains(&event);
        if event.index() >= EventId::BUILT_IN.len() {
            return self.also_need(site, Fact::Signal(role, event));
        }
        self.also_read(site, Fact::Signal(role, event));
        if event == EventId::DIED && role == RoleId::DIRECTOR {
            let victims = from.map_or_else(|| self.role_ids().collect(), |kind| self.family(kind));
            for victim in victims {
                self.also_read(site, Fact::Death(victim));
            }
        } else if event == EventId::DIED {
            self.also_read(site, Fact::Death(role));
        } else if event == EventId::HIT || event == EventId::SHRUGGED {
            self.read_immunity(site, role);
        }
        let is_by_hand = [EventId::TOUCH, EventId::USE, EventId::HIT].contains(&event);
        if (is_by_hand || event == EventId::FELL) && role > RoleId::HERO {
            self.also_read(site, Fact::Position(role));
        } else if event == EventId::FELL {
            for faller in from.map_or_else(Vec::new, |kind| self.family(kind)) {
                self.also_read(site, Fact::Position(faller));
            }
        }
    }

    /// Has a transition depend on those that would be taken in its place.
    fn heed_rivals(&mut self, site: &mut Site<'q>, kind: &'q ActorKind, id: TransitionId) {
        let own = &kind.transitions[id.index()];
        if own.is_always || !matches!(own.trigger, Trigger::On { .. } | Trigger::Done) {
            return;
        }
        let source = kind.chart.source(id);
        for state in kind.chart.states().filter(|&state| state == source || kind.chart.is_inside(state, source)) {
            for &rival in kind.chart.transitions(state) {
                let other = &kind.transitions[rival.index()];
                let comes_first = state != source || rival.index() < id.index();
                if !comes_first || other.is_always || !has_same_event(&other.trigger, &own.trigger) {
                    continue;
                }
                match &other.only_if {
                    Some(condition) if state == source && other.trigger == own.trigger => {
                        self.guard_against(site, condition);
                    }
                    condition => self.depend_on(site, condition.as_ref()),
                }
                if state != source {
                    self.also_read(site, Fact::Chart(site.rule.role));
                }
            }
        }
    }

    fn add_lasting(&mut self, role: RoleId, kind: &'q ActorKind, state: StateId, line: &'q Guarded<Lasting>) {
        let is_players = matches!(
            line.value,
            Lasting::Talk { .. }
                | Lasting::Hotbar { .. }
                | Lasting::Dodge { .. }
                | Lasting::Pushable(_)
                | Lasting::Liftable(_)
        );
        if !is_players && !matches!(line.value, Lasting::Blocks { .. } | Lasting::Move(_)) {
            return;
        }
        let mut site = self.site(role, state, if is_players { Cause::Player } else { Cause::Standing });
        self.guard(&mut site, line.only_if.as_ref());
        self.heed_other_lines(&mut site, kind, line);
        match &line.value {
            Lasting::Talk { dialogue, .. } => {
                self.also_read(&mut site, Fact::Position(role));
                self.add_opening(&site, *dialogue);
            }
            Lasting::Hotbar { abilities, .. } if role == RoleId::HERO => {
                for &ability in abilities {
                    self.add_deed(site.clone(), ability, None);
                }
            }
            Lasting::Dodge { ability, .. } if role == RoleId::HERO => self.add_deed(site, *ability, None),
            Lasting::Pushable(_) => self.add_pushing(site),
            Lasting::Liftable(liftable) => self.add_lifting(site, liftable.strikes_with),
            Lasting::Blocks { .. } => {
                self.also_read(&mut site, Fact::Position(role));
                self.emit(&site, Effect::Other, [Fact::Block(role)]);
            }
            Lasting::Move(_) if role == RoleId::HERO => self.emit(&site, Effect::Other, [Fact::Way]),
            Lasting::Move(movement) if movement.gait != Gait::Still && !self.book.roles[role.0].roams => {
                if let Some(place) = &movement.to {
                    self.read_place(&mut site, place);
                }
                self.emit(&site, Effect::Other, [Fact::Position(role)]);
            }
            _ => {}
        }
    }

    /// Only the first line of a word counts, so a line depends on the others of its word that may come before it.
    fn heed_other_lines(&mut self, site: &mut Site<'q>, kind: &'q ActorKind, line: &Guarded<Lasting>) {
        let source = site.rule.state;
        for state in kind.chart.states().filter(|&state| state == source || kind.chart.is_inside(state, source)) {
            for other in kind.states[state.index()].lasting.iter().take_while(|other| !std::ptr::eq(*other, line)) {
                if std::mem::discriminant(&other.value) == std::mem::discriminant(&line.value) {
                    self.depend_on(site, other.only_if.as_ref());
                    if state != source {
                        self.also_read(site, Fact::Chart(site.rule.role));
                    }
                }
            }
        }
    }
}

fn has_same_event(first: &Trigger, second: &Trigger) -> bool {
    match (first, second) {
        (Trigger::On { event: one, .. }, Trigger::On { event: other, .. }) => one == other,
        _ => first == second,
    }
}

/// The states that a transition may lead into.
fn entered_states(kind: &ActorKind, transition: TransitionId) -> Vec<StateId> {
    let chart = &kind.chart;
    let mut entered = Vec::new();
    for &target in chart.targets(transition) {
        let mut top = if chart.kind(target).is_history() { chart.parent(target).unwrap_or(target) } else { target };
        for ancestor in std::iter::successors(chart.parent(target), |&state| chart.parent(state)) {
            if chart.kind(ancestor) == StateKind::Parallel {
                top = ancestor;
            }
            entered.push(ancestor);
        }
        entered.extend(chart.states().filter(|&state| state == top || chart.is_inside(state, top)));
    }
    entered.retain(|&state| state != StateId::ROOT);
    entered
}
