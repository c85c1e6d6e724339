//! The record of whose turn it is, in a scene that is played in turns.

use crate::cells::step_towards;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// The frames that are given to showing a step.
pub(crate) const STEP_FRAMES: u64 = 3;
/// The frames that are given to showing a blow.
pub(crate) const BLOW_FRAMES: u64 = 10;
/// The frames to wait for a second key, since two keys that are meant as a diagonal never go down together.
const DIAGONAL_GRACE_FRAMES: u64 = 3;

/// One round: the player chooses, the hero acts, and then everyone else does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Round {
    pub phase: TurnPhase,
    /// The first frame on which the phase may end.
    pub phase_end_frame: u64,
    pub step_keys: StepKeys,
}

impl Round {
    pub(crate) fn begin_phase(&mut self, phase: TurnPhase, end_frame: u64) {
        self.phase = phase;
        self.phase_end_frame = end_frame;
    }
}

/// A part of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum TurnPhase {
    #[default]
    Choosing,
    HeroActs,
    OthersAct,
}

/// The direction keys, turned into single steps that repeat while they are held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StepKeys {
    direction: IVec2,
    is_down: bool,
    /// The steps taken since the keys went down.
    steps_taken: u32,
    /// The first frame on which the next step may be taken.
    ready_frame: u64,
}

impl StepKeys {
    /// Notes the direction that is held on a frame.
    pub(crate) fn watch(&mut self, walk: Vec2, frame: u64) {
        let held = step_towards(walk);
        if held == IVec2::ZERO {
            self.is_down = false;
            if self.has_stepped() {
                self.direction = IVec2::ZERO;
            } else {
                // A tap that is shorter than the grace still takes its step.
                self.ready_frame = frame;
            }
        } else if !self.is_down {
            let ready_frame = frame + DIAGONAL_GRACE_FRAMES;
            *self = StepKeys { direction: held, is_down: true, steps_taken: 0, ready_frame };
        } else if self.has_stepped() {
            self.direction = held;
        } else {
            self.direction = IVec2::select(held.cmpeq(IVec2::ZERO), self.direction, held);
        }
    }

    /// The step to take on a frame, if one is due.
    pub(crate) fn due_step(&self, frame: u64) -> Option<IVec2> {
        (self.direction != IVec2::ZERO && frame >= self.ready_frame).then_some(self.direction)
    }

    pub(crate) fn has_stepped(&self) -> bool {
        self.steps_taken > 0
    }

    /// Notes that a step was taken, and when the next may be.
    pub(crate) fn note_step(&mut self, ready_frame: u64) {
        self.steps_taken += 1;
        self.ready_frame = ready_frame;
    }
}
