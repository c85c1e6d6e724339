//! Working out expressions.

use crate::actor::{Actor, ActorId};
use crate::chance::Chance;
use crate::combat::Caster;
use crate::motion::cell_of;
use crate::stage::{DIRECTOR, HERO};
use crate::world::{Tick, World};
use glam::{Vec2, vec2};
use std::sync::atomic::{AtomicU32, Ordering};
use wickmoor_chart::StateId;
use wickmoor_quest::tables::*;
use wickmoor_tilemap::Steps;

/// The distance to somewhere that is missing or out of reach.
const FAR: f32 = 1e6;
const CLEARANCE_TRIES: usize = 16;

/// Who and where an expression or an action speaks of.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Context {
    /// None once a shot's caster is gone.
    pub me: Option<usize>,
    pub caster: Caster,
    pub other: Option<ActorId>,
    /// Whom effects fall on unless they say.
    pub subject: Option<usize>,
    pub here: Option<Vec2>,
    pub aim: Option<Vec2>,
    /// The way a shot was flying.
    pub heading: Option<Vec2>,
    pub shot: u32,
    /// Set while an ability strikes.
    pub ability: Option<AbilityId>,
    /// Set while a chart runs: the state that owns whatever is started.
    pub state: Option<StateId>,
    /// An actor that is answering its own death may cast.
    pub last_words: bool,
}

impl Context {
    pub(crate) fn of(actor: &Actor, n: usize) -> Context {
        Context { me: Some(n), subject: Some(n), caster: Caster::of(actor), ..Context::default() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub at: Vec2,
    pub actor: Option<usize>,
}

/// Divisions by zero and overflows. The HUD can meet one too, so they are no part of the world itself.
#[derive(Debug, Default)]
pub(crate) struct Slips {
    /// The kind whose expression it was, plus 1.
    latest: AtomicU32,
    told: Vec<KindId>,
}

impl Clone for Slips {
    fn clone(&self) -> Self {
        Slips { latest: self.latest.load(Ordering::Relaxed).into(), told: self.told.clone() }
    }
}

impl Slips {
    fn note(&self, kind: KindId) {
        if !self.told.contains(&kind) {
            self.latest.store(kind.0 + 1, Ordering::Relaxed);
        }
    }
}

/// Reads the world with a copy of its generator, so that the view can ask without changing anything.
pub(crate) struct Reader<'a> {
    pub w: &'a World,
    pub q: &'a Tables,
    chance: Chance,
    /// The rules pay for what they ask, and onlookers do not.
    pays: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(w: &'a World, q: &'a Tables) -> Self {
        Reader { w, q, chance: w.chance.clone(), pays: false }
    }

    fn kin(&self, kind: KindId) -> impl Iterator<Item = (usize, &'a Actor)> + use<'a> {
        let (all, q) = (&self.w.stage.actors, self.q);
        let affordable = if !self.pays || self.w.scratch.effort.spend(all.len()) { &all[..] } else { &[] };
        affordable.iter().enumerate().filter(move |(_, actor)| actor.is_alive() && actor.is_a(q, kind))
    }

    pub(crate) fn holds(&mut self, expr: &Expr, context: &Context) -> bool {
        self.exact(expr, context) != 0.0
    }

    /// For a length, a speed or health, which keep about seven digits.
    pub(crate) fn number(&mut self, expr: &Expr, context: &Context) -> f32 {
        self.exact(expr, context) as f32
    }

    /// With all its digits, for what is kept in a variable or shown to the player.
    pub(crate) fn exact(&mut self, expr: &Expr, context: &Context) -> f64 {
        let (w, q) = (self.w, self.q);
        let stage = &w.stage;
        let me = || context.me.map(|n| &stage.actors[n]);
        match expr {
            Expr::Number(number) => *number,
            Expr::Global(id) => w.globals[id.0 as usize],
            Expr::Local(n) => me().map_or(0.0, |me| me.vars[*n]),
            Expr::Stat(who, stat) => self.actor(who, context).map_or(0.0, |actor| actor.stat(*stat).into()),
            Expr::Health(who) => self.actor(who, context).map_or(0.0, |actor| actor.health.into()),
            Expr::Light(who) => self.actor(who, context).map_or(0.0, |actor| actor.light.into()),
            Expr::Time => stage.time as f64 / f64::from(TICKS),
            Expr::Shot => context.shot.into(),
            Expr::Floor => stage.floor as f64 + 1.0,
            Expr::Unary(operator, inner) => self.unary(*operator, inner, context),
            Expr::Binary(operator, both) => self.binary(*operator, both, context),
            Expr::If(parts) => {
                let branch = if self.holds(&parts[0], context) { 1 } else { 2 };
                self.exact(&parts[branch], context)
            }
            Expr::Coordinate(place, axis) => self.point(place, context).map_or(0.0, |at| at[*axis].into()),
            Expr::Distance(a, b) => {
                self.point(a, context).zip(self.point(b, context)).map_or(FAR, |(a, b)| a.distance(b)).into()
            }
            Expr::Steps(place) => {
                let steps = if q[stage.scene].turns { Steps::Diagonal } else { Steps::Straight };
                let walk = |(me, to): (&Actor, Vec2)| stage.along_walk(cell_of(me.at), cell_of(to), steps, <[_]>::len);
                me().zip(self.point(place, context)).and_then(walk).map_or(FAR, |cells| cells as f32 - 1.0).into()
            }
            Expr::Sees(place) => {
                let sees = |(me, to): (&Actor, Spot)| match to.actor {
                    Some(n) => stage.reaches(me.at, &stage.actors[n]),
                    None => stage.sees(me.at, to.at),
                };
                me().zip(self.spot(place, context)).is_some_and(sees).into()
            }
            Expr::Inside(marker, who) => {
                self.area(*marker).zip(self.point(who, context)).is_some_and(|(area, at)| area.contains(at)).into()
            }
            Expr::Is(who, kind) => self.actor(who, context).is_some_and(|actor| actor.is_a(q, *kind)).into(),
            Expr::Count(kind) => self.kin(*kind).count() as f64,
            Expr::In(state) => me().is_some_and(|me| me.machine.is_in(*state)).into(),
            Expr::Medal(scene) => w.progress.medal(&q[*scene].name).map_or(0.0, |medal| f64::from(medal as u8)),
        }
    }

    fn unary(&mut self, operator: Unary, inner: &Expr, context: &Context) -> f64 {
        let a = self.exact(inner, context);
        operator.apply(a).unwrap_or_else(|| self.chance.below(a as usize) as f64 + 1.0)
    }

    fn binary(&mut self, operator: Binary, [a, b]: &[Expr; 2], context: &Context) -> f64 {
        let a = self.exact(a, context);
        if operator == Binary::And && a == 0.0 || operator == Binary::Or && a != 0.0 {
            return (a != 0.0).into();
        }
        let b = self.exact(b, context);
        if operator.slips(a, b) {
            self.w
                .scratch
                .slips
                .note(context.me.map_or(self.q[self.w.stage.scene].director, |n| self.w.stage.actors[n].kind));
        }
        operator.apply(a, b).unwrap_or_else(|| a + (b - a) * f64::from(self.chance.unit()))
    }

    pub(crate) fn area(&self, marker: MarkerId) -> Option<Rect> {
        self.q[self.w.stage.scene].markers.get(&marker).copied()
    }

    fn actor(&mut self, place: &Place, context: &Context) -> Option<&'a Actor> {
        self.spot(place, context)?.actor.map(|n| &self.w.stage.actors[n])
    }

    pub(crate) fn point(&mut self, place: &Place, context: &Context) -> Option<Vec2> {
        self.spot(place, context).map(|spot| spot.at)
    }

    pub(crate) fn spot(&mut self, place: &Place, context: &Context) -> Option<Spot> {
        let stage = &self.w.stage;
        let actor = |n: usize| Some(Spot { at: stage.actors.get(n)?.at, actor: Some(n) });
        let me = context.me.map(|n| &stage.actors[n]);
        let here = context.here.or(me.map(|me| me.at));
        let at = match place {
            Place::Me => return actor(context.me?),
            Place::Hero => return actor(HERO),
            Place::Scene => return actor(DIRECTOR),
            Place::Target => return actor(self.w.nearest_enemy(here?, me?.stat(Stat::Range), me?.side, |_| true)?),
            Place::Owner => return actor(stage.index_of(me?.owner?)?),
            Place::Other => return actor(stage.index_of(context.other?)?),
            Place::Nearest(kind) => {
                let kin = self.kin(*kind);
                let gap = |a: &Actor| a.at.distance_squared(here.unwrap_or_default());
                return actor(kin.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))?.0);
            }
            Place::Aim => context.aim?,
            Place::Here => here?,
            Place::Home => me?.home,
            Place::Marker(marker) => self.area(*marker)?.middle(),
            Place::Point(xy) => self.pair(xy, context),
            Place::Offset(parts) => self.point(&parts.0, context)? + self.pair(&parts.1, context),
            Place::Near(parts) => {
                self.point(&parts.0, context)? + self.chance.direction() * self.number(&parts.1, context)
            }
            Place::Anywhere(marker, clear) => {
                let (area, clear) = (self.area(*marker)?, self.number(clear, context));
                let hero = stage.actors.get(HERO).map_or(Vec2::splat(FAR), |hero| hero.at);
                let mut pick = || area.min + (area.max - area.min) * vec2(self.chance.unit(), self.chance.unit());
                (0..CLEARANCE_TRIES).map(|_| pick()).find(|at| at.distance(hero) >= clear).unwrap_or_else(pick)
            }
        };
        Some(Spot { at, actor: None })
    }

    fn pair(&mut self, [x, y]: &[Expr; 2], context: &Context) -> Vec2 {
        vec2(self.number(x, context), self.number(y, context))
    }

    pub(crate) fn words(&mut self, wording: &Wording, context: &Context) -> String {
        let mut text = String::new();
        for (words, value) in &wording.0 {
            text += words;
            text.extend(value.as_ref().map(|value| crate::report::figure(self.exact(value, context))));
        }
        text
    }
}

impl Tick<'_> {
    /// Once for each kind of actor.
    pub(crate) fn tell_slips(&mut self) {
        let slips = &mut self.w.scratch.slips;
        let Some(id) = std::mem::take(slips.latest.get_mut()).checked_sub(1) else { return };
        slips.told.push(KindId(id));
        let name = self.q.kinds.get(id as usize).map_or("", |kind| &kind.name);
        let why = format!(
            "an expression of `{name}` divided by zero, which gives 0, or went past a billion, which gives that"
        );
        self.out.push(crate::Event::Fault(why));
    }

    /// Reads the world, and keeps the random numbers drawn.
    pub(crate) fn read<T>(&mut self, ask: impl FnOnce(&mut Reader) -> T) -> T {
        let mut reader = self.reader();
        let answer = ask(&mut reader);
        self.w.chance = reader.chance;
        answer
    }

    /// For lasting words, whose conditions are asked at any time and so draw no lasting random numbers.
    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader { pays: true, ..Reader::new(self.w, self.q) }
    }

    pub(crate) fn context(&self, n: usize) -> Context {
        Context::of(&self.w.stage.actors[n], n)
    }

    pub(crate) fn number(&mut self, expr: &Expr, context: &Context) -> f32 {
        self.exact(expr, context) as f32
    }

    pub(crate) fn exact(&mut self, expr: &Expr, context: &Context) -> f64 {
        if let Expr::Number(number) = expr { *number } else { self.read(|reader| reader.exact(expr, context)) }
    }

    pub(crate) fn ticks(&mut self, seconds: &Expr, context: &Context) -> u64 {
        crate::ticks(self.exact(seconds, context))
    }

    pub(crate) fn allows(&mut self, only_if: &Option<Expr>, context: &Context) -> bool {
        only_if.as_ref().is_none_or(|test| self.exact(test, context) != 0.0)
    }

    pub(crate) fn point(&mut self, place: &Place, context: &Context) -> Option<Vec2> {
        self.read(|reader| reader.point(place, context))
    }

    pub(crate) fn words(&mut self, wording: &Wording, context: &Context) -> String {
        self.read(|reader| reader.words(wording, context))
    }
}
