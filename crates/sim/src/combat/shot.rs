//! Projectiles. Each tick's whole path is tested, so no speed passes through an actor or a wall.

use super::{Cast, Caster};
use crate::actor::{Actor, ActorId};
use crate::eval::Context;
use crate::world::Tick;
use crate::{DT, ticks};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::f32::consts::TAU;
use wickmoor_quest::tables::*;
use wickmoor_tilemap::first_obstacle;

/// After turning this far after one target, a homing shot darts straight at it, and so cannot orbit.
const PATIENCE: f32 = TAU * 0.75;
/// A piercing shot knows this many of those it has struck, and does not strike them again.
const REMEMBERED: usize = 6;
/// With fewer shots, it is not worth marking where everyone is.
const MANY: usize = 16;
const MAX_REMNANTS: usize = 256;
/// How far past the screen's edge a shot goes before it is surely out of sight.
const OFF_SCREEN: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub ability: AbilityId,
    pub caster: Caster,
    pub at: Vec2,
    /// Tiles a tick.
    pub velocity: Vec2,
    /// Ticks until it sets off.
    pub wait: u32,
    pub age: u32,
    life: u32,
    flight: Flight,
    pierces: u32,
    /// The latest struck, first.
    struck: [ActorId; REMEMBERED],
    pub(super) over: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Flight {
    Straight,
    Homing { target: Option<ActorId>, turned: f32, bounces: u32 },
    Ellipse { path: Ellipse, angle: f32, speed: f32 },
    Outward,
    Homeward,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ellipse {
    centre: Vec2,
    long: Vec2,
    short: Vec2,
}

impl Ellipse {
    /// It starts at 0, passes the aim at half a turn, and is complete at a whole one.
    pub fn point(&self, angle: f32) -> Vec2 {
        let round = Vec2::from_angle(angle);
        self.centre + self.long * round.x + self.short * round.y
    }

    /// The angle that lies `step` tiles further on, or a hair less.
    fn advance(&self, angle: f32, step: f32) -> f32 {
        let gap = |by: f32| self.point(angle + by).distance(self.point(angle)).max(1e-6);
        let mut by = 0.01;
        for _ in 0..3 {
            by = (by * step / gap(by)).min(1.0);
        }
        angle + by * 0.99
    }
}

impl Shot {
    pub(crate) fn shift(&mut self, by: Vec2) {
        self.at += by;
        if let Flight::Ellipse { path, .. } = &mut self.flight {
            path.centre += by;
        }
    }

    /// Its ellipse, and how far round it is.
    pub fn ellipse(&self) -> Option<(Ellipse, f32)> {
        if let Flight::Ellipse { path, angle, .. } = self.flight { Some((path, angle)) } else { None }
    }
}

/// A shot that has stuck: only a picture, which fades.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remnant {
    pub ability: AbilityId,
    /// From its carrier, if it has one.
    pub at: Vec2,
    pub carrier: Option<ActorId>,
    pub heading: Vec2,
    pub age: u32,
    /// A frame.
    pub until: u64,
}

impl Tick<'_> {
    /// A shot starts in the middle of its caster, so even from close by it is on the right side of a wall.
    pub(super) fn launch(&mut self, cast: &Cast, projectile: &Projectile, turn: Vec2, context: &Context) {
        let Some((at, aim)) = self.point(&projectile.from, context).zip(context.aim) else { return };
        let heading = turn.rotate((aim - at).normalize_or(cast.heading));
        let speed = self.number(&projectile.speed, context).max(0.01) * DT;
        let mut life = self.ticks(&projectile.lasts, context) as u32;
        let flight = match &projectile.motion {
            Motion::Straight => Flight::Straight,
            Motion::Returning => Flight::Outward,
            Motion::Homing { range, bounces, .. } => {
                let wanted = |enemy: &Actor| Some(enemy.id) != context.other && self.w.stage.reaches(at, enemy);
                let target = self.w.nearest_enemy(aim, *range, cast.caster.side, wanted);
                Flight::Homing { target: target.map(|n| self.w.stage.actors[n].id), turned: 0.0, bounces: *bounces }
            }
            Motion::Ellipse { width } => {
                let (long, width) = (-heading * at.distance(aim).max(0.2) / 2.0, self.number(width, context));
                let short = heading.perp() * width.abs().max(0.2).copysign(width);
                life = ticks(120.0) as u32;
                Flight::Ellipse { path: Ellipse { centre: at - long, long, short }, angle: 0.0, speed }
            }
        };
        // What bursts out of someone does not hit them on its way.
        let struck = [context.other.unwrap_or_default(); REMEMBERED];
        self.w.stage.shots.push(Shot {
            ability: cast.ability,
            caster: cast.caster,
            at,
            velocity: heading * speed,
            wait: ticks(projectile.delay) as u32,
            age: 0,
            life,
            flight,
            pierces: projectile.pierce,
            struck,
            over: false,
        });
    }

    /// Those that fly on are closed up in the same pass, which with thousands is most of the work.
    pub(crate) fn fly_shots(&mut self) {
        let (mut airspace, mut kept) = (std::mem::take(&mut self.w.scratch.airspace), 0);
        // In turns, a blow can move someone at once.
        let is_busy = self.w.stage.shots.len() >= MANY && !self.scene().turns;
        if is_busy {
            airspace.clear(self.w.stage.walls.size());
            airspace.add_newcomers(&self.w.stage, self.q);
        }
        for k in 0..self.w.stage.shots.len() {
            let (stage, shot) = (&self.w.stage, &self.w.stage.shots[k]);
            let Delivery::Projectile(projectile) = &self.q[shot.ability].delivery else { continue };
            let coasts =
                matches!(shot.flight, Flight::Straight) && shot.wait == 0 && !shot.over && shot.age + 1 < shot.life;
            let end = shot.at + shot.velocity;
            if is_busy
                && coasts
                && projectile.off_screen
                && airspace.is_clear(stage, [shot.at, end], projectile.size.abs(), shot.caster.side)
            {
                self.w.stage.shots[kept] = Shot { at: end, age: shot.age + 1, ..*shot };
                kept += 1;
                continue;
            }
            let shot = self.look_closer(k, projectile);
            self.w.stage.shots[kept] = shot;
            kept += usize::from(!shot.over);
            if is_busy {
                airspace.add_newcomers(&self.w.stage, self.q);
            }
        }
        self.w.stage.shots.truncate(kept);
        if std::mem::take(&mut self.w.scratch.dispelled) {
            self.w.stage.shots.retain(|shot| !shot.over);
        }
        self.w.scratch.airspace = airspace;
    }

    /// The shot after this tick.
    fn look_closer(&mut self, k: usize, projectile: &Projectile) -> Shot {
        let mut shot = self.w.stage.shots[k];
        if shot.wait > 0 {
            shot.wait -= 1;
        } else if !shot.over && !self.fly(&mut shot, projectile) {
            shot.over = true;
            if let on_expiry @ [_, ..] = &self.q[shot.ability].on_expiry[..] {
                let context = self.context_at(shot.caster, shot.at, shot.velocity.normalize_or(Vec2::X));
                self.act(on_expiry, &Context { other: Some(shot.struck[0]), ..context });
            }
        }
        Shot { over: shot.over || self.w.stage.shots[k].over, ..shot }
    }

    /// Whether it flies on.
    fn fly(&mut self, shot: &mut Shot, projectile: &Projectile) -> bool {
        shot.age += 1;
        if shot.flight != Flight::Straight && !self.steer(shot, &projectile.motion) {
            return false;
        }
        let (stage, from) = (&self.w.stage, shot.at);
        let wall =
            projectile.walls.then(|| first_obstacle(from, from + shot.velocity, |cell| stage.is_wall(cell))).flatten();
        let mut end = from + shot.velocity;
        if let Some(along) = wall {
            end = from.move_towards(end, (shot.velocity.length() * along - 0.01).max(0.0));
        }
        for _ in 0..REMEMBERED {
            let Some((n, at)) = self.first_in_the_way(shot, end, projectile) else { break };
            shot.at = at;
            let leaps = matches!(shot.flight, Flight::Homing { bounces: 1.., .. });
            if !self.land(shot, n, &projectile.motion) || leaps {
                return leaps && !shot.over;
            }
        }
        shot.at = end;
        if wall.is_some()
            && let Some(n) = self.blocker_struck(shot, from)
            && !self.land(shot, n, &projectile.motion)
        {
            return false;
        }
        let screen = self.w.stage.screen();
        let drawn = end - Vec2::Y * projectile.height;
        let lost = !projectile.off_screen
            && !Rect { min: screen.min - OFF_SCREEN, max: screen.max + OFF_SCREEN }.contains(drawn);
        if wall.is_some() && shot.flight == Flight::Outward {
            shot.age = shot.life / 2;
            return true;
        }
        wall.is_none() && !lost && shot.age < shot.life
    }

    /// The actor whose own tile has stopped a shot that set out from `from` this tick, if the shot can hit it.
    fn blocker_struck(&self, shot: &Shot, from: Vec2) -> Option<usize> {
        let stage = &self.w.stage;
        if stage.blocks.is_empty() {
            return None;
        }
        let last_cell = Cell::new(IVec2::ZERO);
        first_obstacle(from, from + shot.velocity, |cell| {
            last_cell.set(cell);
            stage.is_wall(cell)
        })?;
        let n = stage.blocker_at(last_cell.get())?;
        let blocker = &stage.actors[n];
        (shot.caster.can_hit(blocker) && !shot.struck.contains(&blocker.id)).then_some(n)
    }

    /// Turns the shot. False when its path is complete.
    fn steer(&self, shot: &mut Shot, motion: &Motion) -> bool {
        let (stage, speed) = (&self.w.stage, shot.velocity.length());
        match (&mut shot.flight, motion) {
            (Flight::Ellipse { path, angle, speed }, _) => {
                *angle = path.advance(*angle, *speed);
                shot.velocity = (path.point(*angle) - shot.at).clamp_length_max(*speed);
                return *angle < TAU;
            }
            (Flight::Homing { target, turned, .. }, Motion::Homing { turn, range, .. }) if *turned < PATIENCE => {
                let mut quarry = target.and_then(|id| stage.actor(id)).filter(|actor| actor.is_alive());
                if quarry.is_none() {
                    quarry = self.next_quarry(shot.at, *range, shot.caster, shot.struck[0]);
                    (*target, *turned) = (quarry.map(|actor| actor.id), 0.0);
                }
                let Some(way) = quarry.and_then(|actor| (actor.at - shot.at).try_normalize()) else { return true };
                let by = shot.velocity.angle_to(way).clamp(-turn.abs() * DT, turn.abs() * DT);
                *turned += by.abs();
                shot.velocity =
                    if *turned < PATIENCE { Vec2::from_angle(by).rotate(shot.velocity) } else { way * speed };
            }
            (Flight::Outward, _) if shot.age > shot.life / 2 => {
                (shot.flight, shot.struck, shot.life) =
                    (Flight::Homeward, Default::default(), shot.life.saturating_mul(2));
                shot.velocity = -shot.velocity;
            }
            (Flight::Homeward, _) => {
                let Some(home) = stage.actor(shot.caster.id).map(|actor| actor.at) else { return true };
                shot.velocity = (home - shot.at).normalize_or(Vec2::X) * speed;
                return home.distance(shot.at) > speed;
            }
            _ => {}
        }
        true
    }

    fn next_quarry(&self, at: Vec2, range: f32, caster: Caster, not: ActorId) -> Option<&Actor> {
        let suits = |enemy: &Actor| enemy.id != not && self.w.stage.reaches(at, enemy);
        self.w.nearest_enemy(at, range, caster.side, suits).map(|n| &self.w.stage.actors[n])
    }

    /// The first actor that the shot meets on its way to `end`, and where.
    fn first_in_the_way(&self, shot: &Shot, end: Vec2, projectile: &Projectile) -> Option<(usize, Vec2)> {
        let (stage, path) = (&self.w.stage, end - shot.at);
        let (length, way) = (path.length(), path.normalize_or(Vec2::X));
        let mut first = (length, usize::MAX);
        self.w.scratch.crowd.near(shot.at + path / 2.0, length / 2.0 + projectile.size, |n| {
            let actor = &stage.actors[n];
            let (offset, reach) = (actor.at - shot.at, projectile.size + self.q[actor.kind].size);
            let (along, across) = (offset.dot(way), offset.perp_dot(way));
            if across.abs() > reach || !shot.caster.can_hit(actor) || shot.struck.contains(&actor.id) {
                return;
            }
            let half_chord = (reach * reach - across * across).sqrt();
            let rank = ((along - half_chord).max(0.0), n);
            if along + half_chord >= 0.0
                && rank < first
                && (!projectile.walls || stage.reaches(shot.at + way * rank.0, actor))
            {
                first = rank;
            }
        });
        (first.1 != usize::MAX).then(|| (first.1, shot.at + way * first.0))
    }

    /// Strikes, and says whether the shot goes on.
    fn land(&mut self, shot: &mut Shot, n: usize, motion: &Motion) -> bool {
        let (heading, victim) = (shot.velocity.normalize_or(Vec2::X), self.w.stage.actors[n].id);
        shot.struck.rotate_right(1);
        shot.struck[0] = victim;
        let stuck = self.strike(n, shot.ability, self.context_at(shot.caster, shot.at, heading));
        if let Some(stick) = stuck {
            self.stick(shot, n, stick);
        } else if let (Flight::Homing { bounces: bounces @ 1.., .. }, Motion::Homing { range, .. }) =
            (shot.flight, motion)
        {
            if let Some(next) = self.next_quarry(shot.at, *range, shot.caster, victim) {
                shot.velocity = (next.at - shot.at).normalize_or(heading) * shot.velocity.length();
                shot.flight = Flight::Homing { target: Some(next.id), turned: 0.0, bounces: bounces - 1 };
                (shot.struck, shot.age) = ([victim; REMEMBERED], 0);
                return true;
            }
        } else if shot.pierces > 0 {
            shot.pierces -= 1;
            if let Flight::Homing { target, .. } = &mut shot.flight {
                *target = None;
            }
            return true;
        }
        shot.over = true;
        false
    }

    fn stick(&mut self, shot: &Shot, n: usize, stick: Stick) {
        let (stage, heading) = (&mut self.w.stage, shot.velocity.normalize_or(Vec2::X));
        let carrier = Some(&stage.actors[n]).filter(|_| stick.rides);
        let at = shot.at.move_towards(stage.actors[n].at, stick.sink) - carrier.map_or(Vec2::ZERO, |actor| actor.at);
        let (carrier, until) = (carrier.map(|actor| actor.id), stage.frames + ticks(stick.seconds));
        if stage.remnants.len() >= MAX_REMNANTS {
            stage.remnants.remove(0);
        }
        stage.remnants.push(Remnant { ability: shot.ability, at, carrier, heading, age: shot.age, until });
    }
}
