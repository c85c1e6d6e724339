//! The ways that actors move in real time.

use super::{cell_of, middle_of};
use crate::DT;
use crate::actor::Life;
use crate::event::Cue;
use crate::mind::Signal;
use crate::stage::HERO;
use crate::world::Tick;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_chart::StateId;
use wickmoor_quest::tables::*;
use wickmoor_tilemap::Steps;

/// The share of a knockback that is left after a tick.
pub(crate) const SHOVE_DECAY: f32 = 0.8;
/// How far beside a wall's end the hero is still led round it, in tiles.
const CORNER_HELP: f32 = 0.4;
const REPLAN_FRAMES: u64 = 20;
/// A follower further off than this, in tiles, is brought back.
const LEFT_BEHIND: f32 = 13.0;
const FOOTSTEP_FRAMES: u64 = 17;
const STROLL: f32 = 3.0;

/// What an actor remembers of the move it is making.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    /// The state, and the line in it.
    pub line: Option<(StateId, usize)>,
    speed: f32,
    /// A place or, for drifting, a direction.
    pub goal: Vec2,
    pub arrived: bool,
    /// The next point on the way round walls; none if there is no way.
    waypoint: Option<Vec2>,
    replan_at: u64,
    rest_until: u64,
}

impl Course {
    pub(crate) fn forget(&mut self, state: StateId) {
        self.line = self.line.filter(|&(owner, _)| owner != state);
    }
}

impl<'a> Tick<'a> {
    pub(crate) fn move_actors(&mut self) {
        for n in HERO..self.w.stage.actors.len() {
            self.recover(n, DT);
            self.move_actor(n);
        }
        self.w.controls.pointed = false;
        self.gather_crowd();
        self.jostle();
        self.touch_hero();
    }

    /// The move that counts, begun afresh if it is new.
    pub(crate) fn current_move(&mut self, n: usize) -> Option<(StateId, &'a Move)> {
        let line = self.reader().lasting(n, |it, line| matches!(it, Lasting::Move(_)).then_some(line)).next()?;
        let actor = &self.w.stage.actors[n];
        let Lasting::Move(movement) = &self.q[actor.kind].states[line.0.index()].lasting[line.1].it else {
            return None;
        };
        if actor.course.line != Some(line) {
            let (at, own_speed, context) = (actor.at, actor.stat(Stat::Speed), self.context(n));
            let speed = movement.speed.as_ref().map_or(own_speed, |speed| self.number(speed, &context).max(0.0));
            let goal = match movement.how {
                Gait::Go => self
                    .goal_of(n, movement)
                    .map_or(at, |goal| self.standing_room(&self.q[self.w.stage.actors[n].kind], goal)),
                Gait::Drift => {
                    let aimed = movement.to.as_ref().and_then(|to| (self.point(to, &context)? - at).try_normalize());
                    aimed.unwrap_or_else(|| self.w.chance.direction())
                }
                _ => at,
            };
            self.w.stage.actors[n].course = Course { line: Some(line), speed, goal, ..Course::default() };
        }
        Some((line.0, movement))
    }

    pub(crate) fn goal_of(&mut self, n: usize, movement: &Move) -> Option<Vec2> {
        let usual = if movement.how == Gait::Wander { &Place::Home } else { &Place::Target };
        self.point(movement.to.as_ref().unwrap_or(usual), &self.context(n))
    }

    fn move_actor(&mut self, n: usize) {
        let (time, actor) = (self.w.stage.time, &self.w.stage.actors[n]);
        let free = actor.life == Life::Living && actor.stunned_until <= time;
        let current = if free { self.current_move(n) } else { None };
        let wish = current.map_or(Vec2::ZERO, |(_, movement)| self.wish(n, movement) * movement.axes);
        let glide = current.map_or(0.0, |(_, movement)| movement.glide);

        let actor = &mut self.w.stage.actors[n];
        let slowed = if actor.slowed_until > time { actor.slowed_to } else { 1.0 };
        let pace = actor.casting.map_or(1.0, |casting| self.q[casting.ability].pace);
        actor.velocity = actor.velocity.lerp(wish * slowed * pace, DT / glide.max(DT));
        if actor.casting.is_none() {
            actor.facing = wish.normalize_or(actor.facing);
        }
        let dash = actor.casting.and_then(|casting| casting.dash_at(time));
        let stride = dash.unwrap_or(actor.velocity) * DT + actor.shove;
        actor.shove = if actor.shove.length_squared() > 1e-6 { actor.shove * SHOVE_DECAY } else { Vec2::ZERO };
        if stride != Vec2::ZERO {
            self.stride(n, stride, glide > 0.0);
        }
        if let Some((state, movement)) = current {
            self.finish_move(n, state, movement);
        }
    }

    fn stride(&mut self, n: usize, by: Vec2, gliding: bool) {
        let stage = &mut self.w.stage;
        let (from, kind) = (stage.actors[n].at, &self.q[stage.actors[n].kind]);
        let to = match kind.body {
            Body::Floats | Body::Fixed => (from + by).clamp(Vec2::ZERO, stage.walls.size().as_vec2()),
            _ => stage.slide(from, by, kind.size),
        };
        let actor = &mut stage.actors[n];
        actor.at = to;
        if gliding && actor.shove == Vec2::ZERO {
            // Momentum is lost against a wall.
            actor.velocity = ((to - from) / DT).clamp_length_max(actor.velocity.length());
        } else if n == HERO && kind.body == Body::Walks && to != from && stage.frames.is_multiple_of(FOOTSTEP_FRAMES) {
            self.cue(Cue::Step);
        }
    }

    fn finish_move(&mut self, n: usize, state: StateId, movement: &Move) {
        let area = movement.within.and_then(|marker| self.reader().area(marker));
        let actor = &mut self.w.stage.actors[n];
        if let Some(area) = area {
            let inside = actor.at.clamp(area.min, area.max);
            if movement.how == Gait::Drift {
                // Turned inwards, not merely reversed, so it cannot dither on the edge.
                let inwards = actor.course.goal.copysign(inside - actor.at);
                actor.course.goal = Vec2::select(inside.cmpeq(actor.at), actor.course.goal, inwards);
            }
            let by = inside - actor.at;
            if by != Vec2::ZERO {
                self.stride(n, by, false);
            }
        }
        let actor = &mut self.w.stage.actors[n];
        let near = (movement.keep + movement.glide * actor.course.speed).max(0.01);
        let there =
            ((actor.course.goal - actor.at) * movement.axes).length() <= near || actor.course.waypoint.is_none();
        if movement.how == Gait::Go && there && !std::mem::replace(&mut actor.course.arrived, true) {
            self.signal(n, Signal::Done(state));
        }
    }

    /// The velocity that the actor would like, in tiles a second.
    fn wish(&mut self, n: usize, movement: &Move) -> Vec2 {
        let (at, course) = (self.w.stage.actors[n].at, self.w.stage.actors[n].course);
        let controls = &self.w.controls;
        match movement.how {
            Gait::Still => Vec2::ZERO,
            Gait::Steer if movement.axes != Vec2::ONE => {
                (controls.walk * movement.axes * 1.5).clamp_length_max(1.0) * course.speed
            }
            Gait::Steer => self.round_corner(at, controls.walk) * course.speed,
            Gait::Pointer => {
                if let Some(aim) = controls.aim.filter(|_| controls.pointed) {
                    self.stride(n, aim - at, false);
                }
                self.w.controls.walk * course.speed
            }
            Gait::Drift => course.goal * course.speed,
            Gait::Go if course.arrived => Vec2::ZERO,
            Gait::Go => self.head_for(n, course.goal, movement),
            Gait::Wander => self.stroll(n, movement),
            Gait::Flee => match self.goal_of(n, movement) {
                Some(threat) if movement.keep == 0.0 || threat.distance(at) < movement.keep => {
                    (at - threat).normalize_or(Vec2::X) * course.speed
                }
                _ => Vec2::ZERO,
            },
            Gait::Chase | Gait::Follow => {
                self.goal_of(n, movement).map_or(Vec2::ZERO, |goal| self.pursue(n, goal, movement))
            }
        }
    }

    fn round_corner(&self, at: Vec2, walk: Vec2) -> Vec2 {
        let open = |at: Vec2| self.w.stage.is_open(cell_of(at));
        let (ahead, side) = (walk.normalize_or_zero() * 0.55, walk.normalize_or_zero().perp());
        if walk.x * walk.y != 0.0 || open(at + ahead) {
            return walk;
        }
        let leads_on = |side: &Vec2| open(at + *side * CORNER_HELP) && open(at + *side * CORNER_HELP + ahead);
        [side, -side].into_iter().find(leads_on).map_or(walk, |side| side * walk.length())
    }

    fn pursue(&mut self, n: usize, goal: Vec2, movement: &Move) -> Vec2 {
        let (at, kind) = (self.w.stage.actors[n].at, &self.q[self.w.stage.actors[n].kind]);
        let wish = self.head_for(n, goal, movement);
        let actor = &self.w.stage.actors[n];
        if movement.how == Gait::Follow && (at.distance(goal) > LEFT_BEHIND || actor.course.waypoint.is_none()) {
            let beside = self.standing_room(kind, self.w.stage.reach(goal, goal.move_towards(at, 1.0)));
            self.w.stage.actors[n].put_at(beside);
        } else if at.distance(goal) > movement.keep || !self.w.stage.sees(at, goal) {
            return wish;
        } else if actor.casting.is_none() {
            self.w.stage.actors[n].facing = (goal - at).normalize_or(actor.facing);
        }
        Vec2::ZERO
    }

    fn stroll(&mut self, n: usize, movement: &Move) -> Vec2 {
        let (at, course, frames) = (self.w.stage.actors[n].at, self.w.stage.actors[n].course, self.w.stage.frames);
        if frames >= course.rest_until {
            let radius = if movement.keep > 0.0 { movement.keep } else { STROLL };
            let spot = self.goal_of(n, movement).unwrap_or(at)
                + self.w.chance.direction() * radius * self.w.chance.unit().sqrt();
            let goal = if self.q[self.w.stage.actors[n].kind].body == Body::Floats {
                spot
            } else {
                self.w.stage.reach(at, spot)
            };
            let pause = crate::ticks(at.distance(goal) / course.speed.max(0.1) + 0.5 + 2.0 * self.w.chance.unit());
            self.w.stage.actors[n].course = Course { goal, rest_until: frames + pause, ..course };
        }
        towards(at, self.w.stage.actors[n].course.goal, course.speed)
    }

    /// Straight there if nothing is in the way, or else by the shortest walk.
    fn head_for(&mut self, n: usize, goal: Vec2, movement: &Move) -> Vec2 {
        let (stage, actor) = (&self.w.stage, &self.w.stage.actors[n]);
        let (at, kind, mut course) = (actor.at, &self.q[actor.kind], actor.course);
        if matches!(kind.body, Body::Floats | Body::Fixed)
            || cell_of(at) == cell_of(goal)
            || stage.is_clear(at, goal, kind.size)
        {
            (course.waypoint, course.replan_at) = (Some(goal), 0);
        } else if stage.frames >= course.replan_at || course.waypoint.is_some_and(|point| point.distance(at) < 0.3) {
            let steps = if movement.diagonals { Steps::Diagonal } else { Steps::Straight };
            let end = cell_of(stage.nearest_cell(goal, |cell| stage.is_open(cell)));
            course.replan_at = stage.frames + REPLAN_FRAMES;
            course.waypoint = stage.along_walk(cell_of(at), end, steps, |cells| {
                let mut ahead = cells.iter().take(6).map(|&cell| middle_of(cell));
                let next = ahead.clone().nth(1).unwrap_or(goal);
                ahead.next();
                ahead.rfind(|&point| stage.is_clear(at, point, kind.size)).unwrap_or(next)
            });
        }
        self.w.stage.actors[n].course = course;
        towards(at, course.waypoint.unwrap_or(goal), course.speed)
    }
}

/// Slows at the last, so as to land on the spot.
fn towards(from: Vec2, to: Vec2, speed: f32) -> Vec2 {
    ((to - from) / DT).clamp_length_max(speed)
}
