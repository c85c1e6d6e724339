//! An actor's statechart. The actor's own lines are its root state.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::line::{Argument, Line, TypedLine};
use crate::span::Span;
use crate::tables::{EventId, State, Transition, Trigger};
use crate::vocabulary::NameKind;
use crate::words::kinds::Condition;
use crate::words::state;
use wickmoor_chart::{Chart, StateId, StateKind, TransitionId};
use wickmoor_syntax::clip;

/// A chart, with what its states and transitions do.
pub(super) struct Behaviour<'a> {
    pub chart: Chart,
    /// The line of each state, in the chart's order.
    pub state_lines: Vec<&'a Line>,
    pub states: Vec<State>,
    pub transitions: Vec<Transition>,
    pub always: Vec<TransitionId>,
}

impl Behaviour<'_> {
    /// The events that some transition answers.
    pub(super) fn heard_events(&self) -> Vec<EventId> {
        let mut heard_events = Vec::new();
        for transition in &self.transitions {
            if let Trigger::On { event, .. } = transition.trigger {
                heard_events.push(event);
            }
        }
        heard_events
    }
}

/// What the words for transitions have in common.
struct TransitionHead<'a> {
    trigger: Trigger,
    condition: Argument<'a, Condition>,
    goto: Argument<'a, StateId>,
}

impl Compiler<'_> {
    /// Compiles the states inside an actor's line, and leaves their names in scope.
    pub(super) fn behaviour<'a>(&mut self, name: &str, actor: &'a Line) -> Behaviour<'a> {
        let mut behaviour = Behaviour {
            chart: Chart::new(name),
            state_lines: vec![actor],
            states: Vec::new(),
            transitions: Vec::new(),
            always: Vec::new(),
        };
        // All states are declared first, since any line may name any of them.
        self.declare_states(&mut behaviour, StateId::ROOT, actor);
        self.trail.state_spans.push(behaviour.state_lines.iter().map(|line| line.span).collect());
        let ids: Vec<StateId> = behaviour.chart.states().collect();
        for id in ids {
            let state = self.state(&mut behaviour, id);
            behaviour.states.push(state);
        }
        behaviour
    }

    fn declare_states<'a>(&mut self, behaviour: &mut Behaviour<'a>, parent: StateId, holder: &'a Line) {
        for line in &holder.lines {
            let Some(kind) = state_kind(line) else { continue };
            self.mention_declaration(line);
            if behaviour.chart.kind(parent) == StateKind::Final {
                let fault = Fault::new(line.span, Code::INVALID_CHART, "a final state cannot hold other states");
                self.faults.add_error(fault.related(holder.span, "the final state is here"));
            } else if kind.is_history() && holder.find::<state::State>().is_none() {
                self.faults.error(line.span, Code::INVALID_CHART, "a history needs states beside it to remember");
            }
            let name = line.name::<()>();
            let Some(id) = behaviour.chart.add_state(parent, name.text_or_empty(), kind) else {
                self.faults.error(line.span, Code::TOO_LARGE, "there are too many states here");
                return;
            };
            if let Some(first) = self.scope.states.insert(name.text_or_empty().to_owned(), id) {
                let actor = behaviour.chart.name(StateId::ROOT);
                let message =
                    format!("there is already a state `{}` in `{actor}`; rename one", clip(name.text_or_empty()));
                let fault = Fault::new(name.span(), Code::DUPLICATE, message);
                self.faults.add_error(fault.related(behaviour.state_lines[first.index()].span, "the first is here"));
            }
            behaviour.state_lines.push(line);
            self.declare_states(behaviour, id, line);
        }
    }

    fn state(&mut self, behaviour: &mut Behaviour, id: StateId) -> State {
        let line = behaviour.state_lines[id.index()];
        if let Some(initial) = line.initial_state()
            && let Some(first) = self.target_state(initial.value.text(), initial.span)
            && let Err(why) = behaviour.chart.set_initial(id, vec![first])
        {
            self.faults.error(initial.span, Code::INVALID_CHART, why);
        }
        let mut state = State {
            enter: self.hook(line.find::<state::Enter>().as_deref()),
            exit: self.hook(line.find::<state::Exit>().as_deref()),
            ability: state::State::of(line).and_then(|state| self.optional_id(state.ability())),
            ..State::default()
        };
        for inner in &line.lines {
            if let Some(lasting) = self.guarded_lasting(inner) {
                state.lasting.push(lasting);
            } else if let Some(head) = self.transition_head(inner) {
                let target = self.target_state(head.goto.text(), head.goto.span());
                let mut transition = self.transition(head, inner);
                self.require_blow(&mut transition, inner);
                // Going to a state inside this one does not leave this one, so its timers run on.
                match behaviour.chart.add_transition(id, Vec::from_iter(target), true) {
                    Ok(added) => {
                        if matches!(transition.trigger, Trigger::Timer { .. }) {
                            state.timers.push(added);
                        }
                        if transition.is_always {
                            behaviour.always.push(added);
                        }
                        behaviour.transitions.push(transition);
                    }
                    Err(why) => self.faults.error(inner.span, Code::INVALID_CHART, why),
                }
            }
        }
        state
    }

    /// The state that `goto=` or `initial=` names, if it is given.
    fn target_state(&mut self, name: Option<&str>, span: Span) -> Option<StateId> {
        self.mention_at(NameKind::State, name?, span, 0);
        self.state_named(name?, span)
    }

    fn transition_head<'a>(&mut self, line: &'a Line) -> Option<TransitionHead<'a>> {
        let head = |trigger, condition, goto| Some(TransitionHead { trigger, condition, goto });
        match state::Any::of(line)? {
            state::Any::On(on) => head(self.event_trigger(on), on.r#if(), on.goto()),
            state::Any::When(when) => head(Trigger::When, when.condition(), when.goto()),
            state::Any::After(after) => {
                head(Trigger::Timer { time: self.amount(after.time()), repeats: false }, after.r#if(), after.goto())
            }
            state::Any::Every(every) => {
                head(Trigger::Timer { time: self.amount(every.time()), repeats: true }, every.r#if(), every.goto())
            }
            state::Any::Done(done) => head(Trigger::Done, done.r#if(), done.goto()),
            state::Any::State(_) | state::Any::History(_) | state::Any::Enter(_) | state::Any::Exit(_) => None,
        }
    }

    fn event_trigger(&mut self, line: state::On) -> Trigger {
        let event = self.event(line.event());
        if let Some(event) = event {
            self.trail.events_heard.push((event, line.event().span()));
        }
        Trigger::On { event: event.unwrap_or(EventId(0)), from: self.id_or_template(line.from()) }
    }

    fn transition(&mut self, head: TransitionHead, line: &Line) -> Transition {
        let (only_if, clauses) = match self.condition_with_clauses(head.condition) {
            Some((condition, clauses)) => (Some(condition), clauses),
            None => (None, Vec::new()),
        };
        let is_always = self.is_always(line);
        Transition { trigger: head.trigger, only_if, is_always, actions: self.actions(line), span: line.span, clauses }
    }

    /// Whether a line is an `on` with `always=#true`. It reports a field that cannot go with that.
    fn is_always(&mut self, line: &Line) -> bool {
        let Some(on) = state::On::of(line).filter(|on| on.always()) else { return false };
        if on.goto().is_given() {
            let message = "with `always`, this changes no state; put the `goto=` on another `on` line";
            self.faults.error(on.goto().span(), Code::WRONG_VALUE, message);
        }
        let conditions: [Argument<()>; 3] = [on.r#if().read_as(), on.from().read_as(), on.by().read_as()];
        for condition in conditions.into_iter().filter(|condition| condition.is_given()) {
            let message = format!(
                "with `always`, this takes no `{}=`; put an `if` inside it, which can ask `is(other, ...)` and `by(...)`",
                condition.part.name
            );
            self.faults.error(condition.span(), Code::WRONG_VALUE, message);
        }
        true
    }
}

/// The kind of state that a line declares, if it declares one.
fn state_kind(line: &Line) -> Option<StateKind> {
    match state::Any::of(line)? {
        state::Any::History(history) if history.deep() => Some(StateKind::DeepHistory),
        state::Any::History(_) => Some(StateKind::ShallowHistory),
        state::Any::State(state) if state.r#final() => Some(StateKind::Final),
        state::Any::State(state) if state.parallel() => Some(StateKind::Parallel),
        state::Any::State(_) => Some(StateKind::Plain),
        _ => None,
    }
}
