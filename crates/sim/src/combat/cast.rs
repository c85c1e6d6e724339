//! A cast from start to finish: waiting, wind-up, pattern and recovery.

use super::Caster;
use crate::actor::ActorId;
use crate::eval::{Context, Reader};
use crate::mind::Signal;
use crate::reload::Twins;
use crate::stage::HERO;
use crate::ticks;
use crate::world::Tick;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_chart::StateId;
use wickmoor_quest::tables::*;

const MAX_HOOK_DEPTH: u8 = 16;
const MAX_CASTS: usize = 20_000;
const MAX_PATTERN: f32 = 1000.0;
/// With nothing to aim at, a cast lands this many tiles ahead.
const BLIND_AIM: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub id: u32,
    pub ability: AbilityId,
    pub caster: Caster,
    /// The state that holds it, and is `done` when it ends.
    state: Option<StateId>,
    /// Set for a `cast` action, which goes off from here and does not busy the caster.
    anchor: Option<Vec2>,
    other: Option<ActorId>,
    /// Where it was aimed as it began, and which way that was.
    aim: Vec2,
    pub heading: Vec2,
    step: Step,
    pub windup: u64,
    release: u64,
    interval: u64,
    end: u64,
    pub count: u32,
    delivered: u32,
}

impl Cast {
    /// `None` if its ability is gone, or its state is gone or now casts another.
    pub(crate) fn carried(self, twins: &Twins) -> Option<Cast> {
        let ability = twins.ability(self.ability)?;
        let state = self.state.map_or(Some(None), |state| twins.casting_state(self.caster.id, state).map(Some))?;
        Some(Cast { ability, state, caster: twins.caster(self.caster), ..self })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Step {
    #[default]
    Waiting,
    WindingUp,
    Released,
    Over,
}

/// What an actor's body needs to know of its cast.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Casting {
    pub cast: u32,
    pub ability: AbilityId,
    pub release: u64,
    /// A velocity, and when it stops.
    dash: Option<(Vec2, u64)>,
}

impl Casting {
    pub(crate) fn dash_at(self, time: u64) -> Option<Vec2> {
        self.dash.filter(|&(_, until)| self.release < time && time <= until).map(|(velocity, _)| velocity)
    }
}

impl Reader<'_> {
    pub(crate) fn can_cast(&mut self, n: usize, ability: AbilityId) -> bool {
        let (actor, now) = (&self.w.stage.actors[n], self.w.stage.time);
        actor.is_alive()
            && actor.stunned_until <= now
            && !actor.cooldowns.iter().any(|&(id, _, ready)| id == ability && ready > now)
            && self.can_afford(n, ability)
            && self.has_learned(n, ability)
    }

    pub(crate) fn can_afford(&mut self, n: usize, ability: AbilityId) -> bool {
        let actor = &self.w.stage.actors[n];
        actor.light >= self.number(&self.q[ability].cost, &Context::of(actor, n))
    }
}

impl Tick<'_> {
    fn add_cast(&mut self, cast: Cast) -> Option<usize> {
        let stage = &mut self.w.stage;
        if stage.casts.len() >= MAX_CASTS || cast.caster.depth > MAX_HOOK_DEPTH {
            self.fault(format!("`{}` is cast by hooks without end, and was cut off", self.q[cast.ability].name));
            return None;
        }
        let id = stage.next_id();
        stage.casts.push(Cast { id, ..cast });
        Some(stage.casts.len() - 1)
    }

    /// For a state, or with none for the player. It begins as soon as it can.
    pub(crate) fn queue_cast(&mut self, n: usize, ability: AbilityId, state: Option<StateId>) {
        let actor = &self.w.stage.actors[n];
        if actor.is_alive() {
            self.add_cast(Cast { ability, caster: Caster::of(actor), state, ..Cast::default() });
        }
    }

    pub(crate) fn cast_freely(&mut self, ability: AbilityId, context: &Context) {
        let me = context.me.map(|n| &self.w.stage.actors[n]);
        let silenced = context.state.is_some() && !context.last_words && me.is_some_and(|me| !me.is_alive());
        let Some(anchor) = context.here.or(me.map(|me| me.at)).filter(|_| !silenced) else { return };
        let caster = Caster { depth: context.caster.depth + 1, ..context.caster };
        let heading = context.heading.unwrap_or_default();
        // A shot's hook passes on whom it struck; a chart's `other` is only the sender of an event.
        let other = context.other.filter(|_| context.state.is_none());
        self.add_cast(Cast { ability, caster, anchor: Some(anchor), other, heading, ..Cast::default() });
    }

    /// Calls off an actor's casts, or one state's, and the warnings that they put down.
    pub(crate) fn cancel_casts(&mut self, n: usize, state: Option<StateId>) {
        self.stop_casts(n, |cast| (state.is_none() || cast.state == state).then_some(Step::Over));
    }

    /// A state's cast starts again afterwards, so that its `done` still comes.
    pub(super) fn interrupt_casts(&mut self, n: usize) {
        self.stop_casts(n, |cast| {
            (cast.step == Step::WindingUp).then_some(cast.state.map_or(Step::Over, |_| Step::Waiting))
        });
    }

    fn stop_casts(&mut self, n: usize, next: impl Fn(&Cast) -> Option<Step>) {
        let stage = &mut self.w.stage;
        let actor = &mut stage.actors[n];
        for cast in
            stage.casts.iter_mut().filter(|c| c.caster.id == actor.id && c.anchor.is_none() && c.step != Step::Over)
        {
            let Some(step) = next(cast) else { continue };
            cast.step = step;
            actor.casting = actor.casting.filter(|casting| casting.cast != cast.id);
            stage.zones.iter_mut().for_each(|zone| zone.call_off(cast.id, stage.time));
        }
    }

    /// In turns, a state's cast begins only on its actor's turn.
    pub(crate) fn begin_waiting_casts(&mut self, n: usize) -> bool {
        let id = self.w.stage.actors[n].id;
        let mut began = false;
        for k in 0..self.w.stage.casts.len() {
            let cast = &self.w.stage.casts[k];
            began |= cast.caster.id == id && cast.step == Step::Waiting && self.begin_cast(k);
        }
        began
    }

    pub(crate) fn advance_casts(&mut self) {
        // Casts that these add wait a tick, so that a chain of instant ones cannot hang the game.
        for k in 0..self.w.stage.casts.len() {
            let cast = &self.w.stage.casts[k];
            if cast.step == Step::Waiting && !(self.scene().turns && cast.state.is_some()) {
                self.begin_cast(k);
            }
            if matches!(self.w.stage.casts[k].step, Step::WindingUp | Step::Released) {
                self.advance_cast(k);
            }
        }
        self.w.stage.casts.retain(|cast| cast.step != Step::Over);
    }

    fn cast_context(&self, cast: &Cast) -> Context {
        let me = self.w.stage.index_of(cast.caster.id);
        let (caster, here, other) = (cast.caster, cast.anchor, cast.other);
        Context {
            me,
            subject: me,
            caster,
            here,
            other,
            aim: Some(cast.aim),
            shot: cast.delivered + 1,
            ..Context::default()
        }
    }

    fn begin_cast(&mut self, k: usize) -> bool {
        let mut cast = Cast { delivered: 0, ..self.w.stage.casts[k] };
        let (ability, now) = (&self.q[cast.ability], self.w.stage.time);
        let body = self.w.stage.index_of(cast.caster.id).filter(|_| cast.anchor.is_none());
        if cast.anchor.is_none() && !body.is_some_and(|n| self.reader().can_cast(n, cast.ability)) {
            if cast.state.is_none() || body.is_none() {
                self.w.stage.casts[k].step = Step::Over;
            }
            return false;
        }
        (cast.aim, cast.heading) = self.take_aim(&cast);
        let context = self.cast_context(&cast);
        cast.windup = body.map_or(0, |_| self.ticks(&ability.windup, &context));
        let count = self.number(&ability.count, &context);
        if count > MAX_PATTERN {
            self.fault(format!("a `pattern` has at most {MAX_PATTERN} deliveries, so `{}` makes fewer", ability.name));
        }
        cast.count = count.min(MAX_PATTERN) as u32;
        cast.interval = self.ticks(&ability.interval, &context);
        cast.release = now + cast.windup;
        cast.end = cast.release + cast.interval * u64::from(cast.count.saturating_sub(1));
        if let Some(n) = body {
            let dash =
                ability.dash.map(|dash| (cast.heading * dash.speed, cast.release + ticks(dash.distance / dash.speed)));
            cast.end = cast.end.max(dash.map_or(0, |(_, until)| until)) + self.ticks(&ability.recovery, &context);
            self.pay(n, cast.ability, &context);
            let actor = &mut self.w.stage.actors[n];
            actor.facing = cast.heading;
            actor.casting = Some(Casting { cast: cast.id, ability: cast.ability, release: cast.release, dash });
        }
        self.w.stage.casts[k] = Cast { step: Step::WindingUp, ..cast };
        self.out.extend((context.me == Some(HERO)).then_some(crate::Event::Used(cast.ability)));
        self.act(&ability.on_windup, &context);
        true
    }

    fn pay(&mut self, n: usize, id: AbilityId, context: &Context) {
        let (cost, cooldown) = (self.number(&self.q[id].cost, context), self.number(&self.q[id].cooldown, context));
        let (now, actor) = (self.w.stage.time, &mut self.w.stage.actors[n]);
        let ready = now + ticks(cooldown / actor.stat(Stat::CooldownRate).max(0.01));
        actor.light = (actor.light - cost).clamp(0.0, actor.stat(Stat::MaxLight));
        actor.cooldowns.retain(|&(_, _, ready)| ready > now);
        actor.cooldowns.extend((ready > now).then_some((id, now, ready)));
    }

    /// The point aimed at, and the way to it.
    fn take_aim(&mut self, cast: &Cast) -> (Vec2, Vec2) {
        let mut context = self.cast_context(cast);
        let me = context.me.map(|n| &self.w.stage.actors[n]);
        let from = cast.anchor.or(me.map(|me| me.at)).unwrap_or_default();
        let facing = cast.heading.try_normalize().or(me.map(|me| me.facing)).unwrap_or(Vec2::X);
        let carries_on = cast.anchor.is_some() && me.is_none_or(|me| me.at != from);
        let pointer = self.w.controls.aim.filter(|_| context.me == Some(HERO) && cast.anchor.is_none());
        let target = || {
            let in_sight = |enemy: &crate::actor::Actor| self.w.stage.reaches(from, enemy);
            let n = self.w.nearest_enemy(from, me?.stat(Stat::Range), cast.caster.side, in_sight)?;
            Some(self.w.stage.actors[n].at)
        };
        let usual = if carries_on { None } else { pointer.or_else(target) }.unwrap_or(from + facing * BLIND_AIM);
        context.aim = Some(usual);
        let aim = self.q[cast.ability].aim.as_ref().and_then(|place| self.point(place, &context)).unwrap_or(usual);
        (aim, (aim - from).normalize_or(facing))
    }

    fn advance_cast(&mut self, k: usize) {
        let (cast, now) = (self.w.stage.casts[k], self.w.stage.time);
        let ability = &self.q[cast.ability];
        let body = self.w.stage.index_of(cast.caster.id).filter(|_| cast.anchor.is_none());
        if cast.step == Step::WindingUp && now >= cast.release {
            self.w.stage.casts[k].step = Step::Released;
            self.act(&ability.on_cast, &self.cast_context(&cast));
            if let Some(n) = self
                .w
                .stage
                .index_of(cast.caster.id)
                .filter(|&n| cast.anchor.is_none_or(|at| at == self.w.stage.actors[n].at))
            {
                self.w.stage.actors[n].acted_at = Some(self.w.stage.frames);
                self.tell(n, EventId::CAST, Some(n));
            }
        }
        // Each area is put down a whole wind-up early, as its own warning.
        let first = cast.release - if matches!(ability.delivery, Delivery::Area(_)) { cast.windup } else { 0 };
        while let mut cast = self.w.stage.casts[k]
            && matches!(cast.step, Step::WindingUp | Step::Released)
            && cast.delivered < cast.count
            && now >= first + cast.interval * u64::from(cast.delivered)
        {
            // A dash keeps its line, and a volley all at once keeps its middle.
            let stale = now > cast.release - cast.windup && (cast.delivered == 0 || cast.interval > 0);
            if ability.dash.is_none() && (stale || cast.delivered > 0 && ability.aim.is_some()) {
                (cast.aim, cast.heading) = self.take_aim(&cast);
            }
            self.w.stage.casts[k] = Cast { delivered: cast.delivered + 1, ..cast };
            self.deliver(&cast, self.cast_context(&cast));
        }
        if self.w.stage.casts[k].step == Step::Released && now >= cast.end {
            self.w.stage.casts[k].step = Step::Over;
            let Some(n) = body else { return };
            let actor = &mut self.w.stage.actors[n];
            actor.casting = actor.casting.filter(|casting| casting.cast != cast.id);
            cast.state.into_iter().for_each(|state| self.signal(n, Signal::Done(state)));
        }
    }
}
