//! Actors and their charts. The actor's own lines are its root state.

use super::Compiler;
use super::names::starts_as_truth;
use crate::diagnostic::clip;
use crate::extends::Whole;
use crate::line::Line;
use crate::tables::*;
use std::collections::BTreeSet;
use wickmoor_chart::{Chart, Kind, StateId};

const MAX_SIZE: f32 = 16.0;

impl Compiler<'_> {
    pub(super) fn declared_actor(&mut self, whole: &Whole) -> ActorKind {
        self.maybe_id::<KindId>(&whole.line, "extends");
        if whole.line.text("name") != "hero" {
            self.usable_name(&whole.line);
        }
        self.actor(whole.line.text("name"), &whole.line, &whole.lineage)
    }

    /// `line` is an actor, a placed actor, a prop, or a scene, whose variables are not its director's.
    pub(super) fn actor(&mut self, name: &str, line: &Line, lineage: &[usize]) -> ActorKind {
        let vars: Vec<&Line> = line.each("var").filter(|_| line.name() != "scene").collect();
        self.scope.vars = vars.iter().map(|var| (self.usable_name(var).to_owned(), starts_as_truth(var))).collect();
        self.scope.owner += 1;
        vars.iter().for_each(|var| self.mention("var", var, "name"));
        let mut chart = Chart::new(name);
        let mut lines = vec![line];
        self.add_states(&mut chart, StateId::ROOT, line, &mut lines);
        self.state_spans.push(lines.iter().map(|line| line.span).collect());
        let mut transitions = Vec::new();
        let states: Vec<State> =
            chart.states().zip(&lines).map(|(id, line)| self.state(&mut chart, id, line, &mut transitions)).collect();
        self.note_poses(line, &lines);
        let size = line.or_default("size");
        if !(0.0..=MAX_SIZE).contains(&size.number("tiles")) {
            self.faults.error(size.span, format!("a size is from 0 to {MAX_SIZE} tiles"));
        }
        let heard = |t: &Transition| if let Trigger::On { event, .. } = t.trigger { Some(event) } else { None };
        let bodies = [Body::Walks, Body::Movable, Body::Fixed, Body::Loose, Body::Floats];
        let kind = ActorKind {
            name: name.to_owned(),
            scene: self.scope.scene.map(SceneId::from),
            template: line.name() == "actor" && line.switch("template"),
            lineage: lineage.iter().map(|&n| n.into()).collect(),
            stats: Stat::ALL.map(|(_, word)| self.amount(&line.or_default(word), "amount")),
            size: size.number("tiles"),
            side: line.find("side").map(|side| self.names.intern("side", side.text("name")).into()),
            body: line.or_default("body").choice("kind", &bodies),
            lingers: line.or_default("lingers").number("time"),
            vars: vars.iter().map(|var| (var.text("name").to_owned(), self.amount(var, "start"))).collect(),
            hears: transitions.iter().filter_map(heard).collect(),
            watches: transitions.iter().any(|t| t.trigger == Trigger::When),
            can_block: states.iter().flat_map(|state| &state.lasting).any(|l| matches!(l.it, Lasting::Blocks { .. })),
            chart,
            states,
            transitions,
        };
        self.scope.vars.clear();
        self.scope.states.clear();
        kind
    }

    /// Notes each `pose` in an actor's `states`, with every sprite that the actor can have.
    fn note_poses(&mut self, actor: &Line, states: &[&Line]) {
        if actor.name() == "actor" && actor.switch("template") {
            return;
        }
        let looks = states.iter().flat_map(|state| state.each("sprite")).map(|look| look.text("name"));
        let own_picture = (actor.name() == "prop").then(|| actor.text("sprite"));
        let sprites: BTreeSet<SpriteId> =
            looks.chain(own_picture).filter_map(|name| self.names.find("sprite", name)).map(SpriteId::from).collect();
        for pose in states.iter().flat_map(|state| state.each("pose")) {
            if !self.faults.spend(pose.span, sprites.len(), 0) {
                return;
            }
            let named = self.poses.entry(pose.span_of("name")).or_default();
            named.0 = pose.text("name").to_owned();
            named.1.extend(&sprites);
        }
    }

    fn add_states<'l>(&mut self, chart: &mut Chart, parent: StateId, holder: &'l Line, lines: &mut Vec<&'l Line>) {
        for line in holder.lines.iter().filter(|line| matches!(line.name(), "state" | "history")) {
            let kind = match line.name() {
                "history" if line.switch("deep") => Kind::DeepHistory,
                "history" => Kind::ShallowHistory,
                _ if line.switch("final") => Kind::Final,
                _ if line.switch("parallel") => Kind::Parallel,
                _ => Kind::Plain,
            };
            let name = line.text("name");
            self.mention("state", line, "name");
            if chart.kind(parent) == Kind::Final {
                self.faults.error(line.span, "a final state cannot hold other states");
            } else if kind.is_history() && holder.find("state").is_none() {
                self.faults.error(line.span, "a history needs states beside it to remember");
            }
            let Some(id) = chart.add_state(parent, name, kind) else {
                return self.faults.error(line.span, "there are too many states here");
            };
            if self.scope.states.insert(name.to_owned(), id).is_some() {
                let message =
                    format!("there is already a state `{}` in `{}`; rename one", clip(name), chart.name(StateId::ROOT));
                self.faults.error(line.span_of("name"), message);
            }
            lines.push(line);
            self.add_states(chart, id, line, lines);
        }
    }

    fn state(&mut self, chart: &mut Chart, id: StateId, line: &Line, transitions: &mut Vec<Transition>) -> State {
        let starts = line.given.iter().find(|given| matches!(&given.part.name[..], "initial" | "goto"));
        starts.iter().for_each(|given| self.mention("state", line, &given.part.name));
        if let Some(given) = starts
            && let Some(first) = given.value.text().and_then(|name| self.state_named(name, given.span))
            && let Err(why) = chart.set_initial(id, vec![first])
        {
            self.faults.error(given.span, why);
        }
        let mut state = State {
            enter: self.actions(line.find("enter")),
            exit: self.actions(line.find("exit")),
            ability: if line.name() == "state" { self.maybe_id(line, "ability") } else { None },
            ..State::default()
        };
        for inner in &line.lines {
            if inner.word.group == "lasting" {
                state.lasting.push(self.lasting(inner));
            } else if let Some(transition) = self.transition(inner) {
                self.mention("state", inner, "goto");
                let target = inner.maybe_text("goto").and_then(|name| self.state_named(name, inner.span_of("goto")));
                // Going to a state inside this one does not leave this one, so its timers run on.
                match chart.add_transition(id, target.into_iter().collect(), true) {
                    Ok(added) => {
                        state.timers.extend(matches!(transition.trigger, Trigger::Timer { .. }).then_some(added));
                        transitions.push(transition);
                    }
                    Err(why) => self.faults.error(inner.span, why),
                }
            }
        }
        state
    }

    fn transition(&mut self, line: &Line) -> Option<Transition> {
        let trigger = match line.name() {
            "on" => {
                self.mention("event", line, "event");
                self.heard.extend(line.maybe_text("event").map(|name| (name.to_owned(), line.span_of("event"))));
                Trigger::On {
                    event: self.names.intern("event", line.text("event")).into(),
                    from: self.maybe_id(line, "from"),
                }
            }
            "when" => Trigger::When,
            "after" | "every" => Trigger::Timer { time: self.amount(line, "time"), repeats: line.name() == "every" },
            "done" => Trigger::Done,
            _ => return None,
        };
        let only_if = self.condition(line, if trigger == Trigger::When { "condition" } else { "if" });
        let clauses = if only_if.is_some() { std::mem::take(&mut self.clauses) } else { Vec::new() };
        let written = (line.span.file as usize, line.span.start as usize);
        Some(Transition { trigger, only_if, actions: self.actions(Some(line)), written, clauses })
    }
}
