//! Turns: the same actors, charts and abilities, a cell and a second at a time.

use crate::actor::Life;
use crate::event::Cue;
use crate::mind::Signal;
use crate::motion::{cell_of, middle_of, step_towards};
use crate::stage::{HERO, Stage};
use crate::world::Tick;
use crate::{Button, Input};
use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::*;
use wickmoor_tilemap::{Steps, WAYS, along_shortest_walk};

/// Frames given to show a step, and a blow.
const STEP_FRAMES: u64 = 3;
const BLOW_FRAMES: u64 = 10;
/// Two keys meant as a diagonal never go down together.
const DIAGONAL_GRACE: u64 = 3;
/// Frames before a held direction repeats: the first time, and whenever an enemy is in sight.
const FIRST_REPEAT: u64 = 13;
const WARY_REPEAT: u64 = 26;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Round {
    phase: Phase,
    /// The frame before which the phase does not end.
    until: u64,
    stride: Stride,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Choosing,
    HeroActs,
    OthersAct,
}

/// The direction keys, turned into single steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Stride {
    way: IVec2,
    down: bool,
    steps: u32,
    ready: u64,
}

impl Stride {
    fn watch(&mut self, walk: Vec2, now: u64) {
        let held = step_towards(walk);
        match (held != IVec2::ZERO, self.down, self.steps) {
            (true, false, _) => *self = Stride { way: held, down: true, steps: 0, ready: now + DIAGONAL_GRACE },
            (true, true, 0) => self.way = IVec2::select(held.cmpeq(IVec2::ZERO), self.way, held),
            (true, true, _) => self.way = held,
            (false, _, 0) => (self.down, self.ready) = (false, now),
            (false, ..) => (self.down, self.way) = (false, IVec2::ZERO),
        }
    }
}

impl Stage {
    /// Whoever takes up a cell.
    pub(crate) fn occupant(&self, q: &Tables, cell: IVec2) -> Option<usize> {
        self.actors.iter().position(|a| a.is_alive() && cell_of(a.at) == cell && q[a.kind].body.takes_room())
    }

    /// Whether a step this way squeezes past no corner.
    fn has_room(&self, from: IVec2, way: IVec2) -> bool {
        way.x == 0 || way.y == 0 || self.is_open(from + ivec2(way.x, 0)) && self.is_open(from + ivec2(0, way.y))
    }

    fn can_step(&self, q: &Tables, from: IVec2, way: IVec2) -> bool {
        self.is_open(from + way) && self.has_room(from, way) && self.occupant(q, from + way).is_none()
    }

    /// Whether the world is waiting for the player's next turn.
    pub fn awaits_hero(&self) -> bool {
        self.round.phase == Phase::Choosing
    }
}

impl Tick<'_> {
    pub(crate) fn take_turns(&mut self, input: Input) {
        let stage = &mut self.w.stage;
        stage.round.stride.watch(input.walk(), stage.frames);
        let shown = stage.frames >= stage.round.until && stage.shots.is_empty();
        match stage.round.phase {
            Phase::Choosing => self.let_hero_choose(input),
            Phase::HeroActs if shown => self.let_others_act(),
            Phase::OthersAct if shown => {
                stage.round.phase = Phase::Choosing;
                self.tell(HERO, EventId::TURN, None);
            }
            _ => {}
        }
        self.gather_crowd();
    }

    pub(crate) fn end_hero_turn(&mut self) {
        self.begin_phase(Phase::HeroActs, BLOW_FRAMES);
    }

    fn begin_phase(&mut self, phase: Phase, frames: u64) {
        (self.w.stage.round.phase, self.w.stage.round.until) = (phase, self.w.stage.frames + frames);
    }

    fn let_hero_choose(&mut self, input: Input) {
        let stage = &self.w.stage;
        let (hero, now, stride) = (stage.hero(), stage.frames, &stage.round.stride);
        if hero.casting.is_some() || hero.stunned_until > stage.time {
            self.end_hero_turn();
        } else if stride.way != IVec2::ZERO && now >= stride.ready {
            self.hero_step(stride.way);
            let (stage, hero) = (&self.w.stage, self.w.stage.hero());
            let wary = self.w.nearest_enemy(hero.at, hero.stat(Stat::Range), hero.side, |a| stage.reaches(hero.at, a));
            let stride = &mut self.w.stage.round.stride;
            stride.ready = now + wary.map_or(if stride.steps == 0 { FIRST_REPEAT } else { 0 }, |_| WARY_REPEAT);
            stride.steps += 1;
        } else if (input.pressed(Button::Talk) || input.pressed(Button::Action)) && self.talk() {
            // The menu's own choices end the turn.
        } else if self.cast_as_asked(Input::default()) {
            self.end_hero_turn();
        }
    }

    fn hero_step(&mut self, way: IVec2) {
        let from = cell_of(self.w.stage.hero().at);
        self.w.stage.actors[HERO].facing = way.as_vec2().normalize();
        let stage = &self.w.stage;
        let in_the_way = stage.occupant(self.q, from + way).or_else(|| stage.blocker_at(from + way));
        let bumped = in_the_way.filter(|_| stage.has_room(from, way));
        if let Some(n) = bumped {
            self.tell(n, EventId::TOUCH, Some(HERO));
            let (other, hero) = (&self.w.stage.actors[n], self.w.stage.hero());
            let (hostile, follower) = (other.can_be_hit_by(hero.side), other.owner == Some(hero.id));
            if follower {
                self.w.stage.actors[n].at = middle_of(from);
            } else if self.q[other.kind].body == Body::Movable && self.step_cell(n, way) {
                self.cue(Cue::Push);
            } else if hostile {
                self.w.controls.aim = Some(middle_of(from + way));
                if self.cast_slot(0, false) {
                    self.end_hero_turn();
                }
                return;
            }
        }
        if self.step_cell(HERO, way) {
            self.cue(Cue::Step);
            self.touch_hero();
            self.begin_phase(Phase::HeroActs, STEP_FRAMES);
        }
    }

    /// The only way that anyone changes cell, so two can never share one.
    pub(crate) fn step_cell(&mut self, n: usize, way: IVec2) -> bool {
        let stage = &mut self.w.stage;
        let from = cell_of(stage.actors[n].at);
        let free = stage.can_step(self.q, from, way);
        if free {
            (stage.actors[n].at, stage.actors[n].facing) = (middle_of(from + way), way.as_vec2().normalize());
            self.tell(n, EventId::MOVED, Some(n));
        }
        free
    }

    fn let_others_act(&mut self) {
        self.w.stage.time += u64::from(TICKS);
        let mut pause = STEP_FRAMES;
        for n in 0..self.w.stage.actors.len() {
            self.recover(n, 1.0);
            if n == HERO || self.w.stage.actors[n].life != Life::Living {
                continue;
            }
            let was_casting = self.w.stage.actors[n].casting.is_some();
            self.think_for(n);
            self.signal(n, self.event_from(EventId::TURN, None));
            if was_casting || self.begin_waiting_casts(n) {
                pause = BLOW_FRAMES;
            } else if self.w.stage.actors[n].is_alive() && self.w.stage.actors[n].stunned_until < self.w.stage.time {
                self.move_a_cell(n);
            }
        }
        self.begin_phase(Phase::OthersAct, pause);
    }

    fn move_a_cell(&mut self, n: usize) {
        let Some((state, movement)) = self.current_move(n) else { return };
        let (at, course) = (self.w.stage.actors[n].at, self.w.stage.actors[n].course);
        let (from, random) = (cell_of(at), WAYS[self.w.chance.below(WAYS.len())]);
        let goal = if movement.how == Gait::Go { Some(course.goal) } else { self.goal_of(n, movement) };
        let gap = |way: IVec2| goal.map_or(0.0, |goal| middle_of(from + way).distance(goal));
        let way = match movement.how {
            Gait::Go | Gait::Chase | Gait::Follow if gap(IVec2::ZERO) > movement.keep.max(0.5) => {
                goal.and_then(|goal| self.first_step(from, cell_of(goal), movement.diagonals))
            }
            Gait::Flee if movement.keep == 0.0 || gap(IVec2::ZERO) < movement.keep => {
                let free = |&way: &IVec2| self.w.stage.can_step(self.q, from, way);
                WAYS.into_iter().filter(free).max_by(|&a, &b| gap(a).total_cmp(&gap(b)))
            }
            Gait::Wander => {
                Some(random).filter(|&way| movement.keep == 0.0 || gap(way) <= movement.keep.max(gap(IVec2::ZERO)))
            }
            Gait::Drift => Some(step_towards(course.goal)),
            _ => None,
        };
        let moved = way.is_some_and(|way| way != IVec2::ZERO && self.step_cell(n, way));
        let there = !moved || cell_of(self.w.stage.actors[n].at) == cell_of(course.goal);
        if movement.how == Gait::Go && there && !std::mem::replace(&mut self.w.stage.actors[n].course.arrived, true) {
            self.signal(n, Signal::Done(state));
        }
    }

    /// Round other actors if there is a way, and otherwise up behind them.
    fn first_step(&self, from: IVec2, to: IVec2, diagonals: bool) -> Option<IVec2> {
        let (stage, steps) = (&self.w.stage, if diagonals { Steps::Diagonal } else { Steps::Straight });
        let second = |cells: &[IVec2]| cells.get(1).copied();
        let direct = stage.along_walk(from, to, steps, second)??;
        let taken = |cell| cell != from && cell != to && stage.occupant(self.q, cell).is_some();
        let detour = || along_shortest_walk(from, to, steps, |cell| stage.is_open(cell) && !taken(cell), second);
        Some(if taken(direct) { detour().flatten().unwrap_or(direct) } else { direct } - from)
    }
}
