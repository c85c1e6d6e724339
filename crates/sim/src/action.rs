//! Carrying out actions.

use crate::Event;
use crate::actor::Life;
use crate::effort::DEED;
use crate::eval::Context;
use crate::event::Cue;
use crate::stage::{DIRECTOR, HERO};
use crate::world::Tick;
use glam::Vec2;
use wickmoor_quest::tables::*;

const MAX_SPAWN: usize = 2000;

impl Tick<'_> {
    /// Returns the `stick` among them, if one held, since only a shot can carry that out.
    pub(crate) fn act(&mut self, actions: &[Guarded<Action>], context: &Context) -> Option<Stick> {
        let mut stick = None;
        for action in actions {
            match &action.it {
                _ if !self.w.scratch.effort.spend(DEED) => break,
                _ if !self.allows(&action.only_if, context) => {}
                Action::Stick(how) => stick = Some(*how),
                action => self.carry_out(action, context),
            }
        }
        stick
    }

    pub(crate) fn carry_out(&mut self, action: &Action, context: &Context) {
        match action {
            Action::SetGlobal(id, value) => {
                let value = self.exact(value, context);
                self.set_global(*id, value);
            }
            Action::SetLocal(var, value) => {
                let value = self.exact(value, context);
                context.me.into_iter().for_each(|n| self.w.stage.actors[n].vars[*var] = value);
            }
            Action::Send { event, to, after, persist } => self.send(*event, to, after, *persist, context),
            Action::Cast(ability) => self.cast_freely(*ability, context),
            Action::Spawn { kind, at, count } => self.spawn_some(*kind, at, count, context),
            Action::Remove(who) => self.for_each(who, context, |tick, n| {
                tick.remove(n);
                tick.dispel(n);
            }),
            Action::Dialogue(id) => self.open_dialogue(*id, context.me),
            Action::Pass => self.end_hero_turn(),
            Action::Go(to) => self.leave_for(*to),
            Action::Ending { title, text, last } => {
                let text = self.words(text, context);
                self.end_game(title, text, *last);
            }
            Action::Effect { effect, amount, who } => {
                let amount = self.number(amount, context).max(0.0);
                let apply = |tick: &mut Self, n| tick.affect(n, *effect, amount, context);
                match who {
                    Some(who) => self.for_each(who, context, apply),
                    None => context.subject.into_iter().for_each(|n| apply(self, n)),
                }
            }
            Action::Stick(_) => {}
            Action::Plain(phrase) => self.carry_out_plain(phrase, context),
        }
    }

    fn spawn_some(&mut self, kind: KindId, place: &Place, count: &Expr, context: &Context) {
        let count = self.number(count, context) as usize;
        if count > MAX_SPAWN {
            self.fault(format!("one `spawn` makes at most {MAX_SPAWN}, so there are fewer `{}`", self.q[kind].name));
        }
        let from = self.origin_of(place, context);
        for _ in 0..count.min(MAX_SPAWN) {
            let Some(mut at) = self.point(place, context) else { continue };
            if let Some(from) = from.filter(|_| !matches!(self.q[kind].body, Body::Fixed | Body::Floats)) {
                at = self.w.stage.near_side(from, at);
            }
            if self.spawn(kind, at, Some(context.caster.id)).is_none() {
                break;
            }
        }
    }

    /// Where something is aimed from: what its place is measured from, or else whoever acts. A scene is nowhere.
    fn origin_of(&self, place: &Place, context: &Context) -> Option<Vec2> {
        let base = match place {
            Place::Offset(parts) => &parts.0,
            Place::Near(parts) => &parts.0,
            _ if context.me == Some(DIRECTOR) && context.here.is_none() => return None,
            _ => &Place::Here,
        };
        self.reader().point(base, context)
    }

    /// A new action needs only its declaration in `vocabulary.kdl`, and an arm here.
    fn carry_out_plain(&mut self, it: &Phrase, context: &Context) {
        match it.word {
            "refresh" => it.who("who").into_iter().for_each(|who| self.for_each(who, context, Self::refresh)),
            "revive" => self.revive(),
            "checkpoint" => {
                self.cue(Cue::Checkpoint);
                self.keep_place(Destination { scene: self.w.stage.scene, at: it.id("at") });
            }
            "finish" => self.w.stage.run.over = true,
            "sound" => {
                let source = context.me.filter(|&n| n > HERO).map(|n| self.w.stage.actors[n].at);
                self.out.extend(it.id("name").map(|id| Event::Sound(id, context.here.or(source))));
            }
            "burst" => {
                let (colour, size, ripple) = (it.colour("colour"), it.number("size"), it.switch("ripple"));
                let at = it.place("at").and_then(|at| self.point(at, context));
                self.out.extend(at.map(|at| Event::Burst { at, colour, size, ripple }));
            }
            "shake" => self.out.push(Event::Shake(it.number("strength"))),
            "banner" => {
                let [title, text] = ["title", "text"].map(|part| self.words(it.wording(part), context));
                self.out.push(Event::Banner { title, text, icon: it.id("icon") });
            }
            other => unreachable!("`{other}` is in the vocabulary but has no meaning"),
        }
    }

    fn for_each(&mut self, who: &Who, context: &Context, mut each: impl FnMut(&mut Self, usize)) {
        if let Who::One(place) = who {
            return self.read(|reader| reader.spot(place, context)?.actor).into_iter().for_each(|n| each(self, n));
        }
        self.w.scratch.effort.spend(self.w.stage.actors.len() * 4);
        for n in 0..self.w.stage.actors.len() {
            if !matches!(who, Who::Every(kind) if !self.w.stage.actors[n].is_a(self.q, *kind)) {
                each(self, n);
            }
        }
    }

    fn send(&mut self, event: EventId, to: &Option<Who>, after: &Option<Expr>, persist: bool, context: &Context) {
        let delay = after.as_ref().map_or(0, |after| self.ticks(after, context));
        let owner = context.state.filter(|_| delay > 0 && !persist);
        match to {
            Some(who) => self.for_each(who, context, |tick, n| tick.post(n, event, context.me, delay, owner)),
            None if delay == 0 && context.state.is_some() => {
                let signal = self.event_from(event, context.me);
                self.w.scratch.raised.push_back(signal);
            }
            None => context.me.into_iter().for_each(|n| self.post(n, event, context.me, delay, owner)),
        }
    }

    pub(crate) fn set_global(&mut self, id: GlobalId, value: f64) {
        // Adding 0 turns -0 into 0.
        let value = value + 0.0;
        let changed = std::mem::replace(&mut self.w.globals[id.0 as usize], value) != value;
        if changed && self.q[id].saved {
            self.w.progress.flags.insert(self.q[id].name.clone(), value);
            self.out.push(Event::Save);
        }
    }

    fn revive(&mut self) {
        self.restore(HERO);
        let hero = &mut self.w.stage.actors[HERO];
        if !hero.is_alive() {
            (hero.life, hero.died_at) = (Life::Living, None);
        }
    }

    /// Sets flags as the scene asks, before it is entered.
    pub(crate) fn practise(&mut self, scene: SceneId) {
        self.act(&self.q[scene].practice, &Context::default());
    }

    pub(crate) fn cue(&mut self, cue: Cue) {
        self.out.push(Event::Cue(cue));
    }

    pub(crate) fn director(&self) -> Context {
        self.context(DIRECTOR)
    }
}
