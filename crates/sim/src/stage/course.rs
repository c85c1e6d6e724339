//! What an actor remembers of the `move` that it is making.

use super::actors::{ActorId, LastingLine};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// An actor's move, as far as it has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    /// The `move` that this was worked out for. With none, it is worked out afresh.
    pub source: Option<LastingLine>,
    /// In tiles a second.
    pub speed: f32,
    /// The position that it is making for.
    pub goal: Vec2,
    /// The actor that a `go` was sent to, or that stands fixed on its goal. It is nobody if there is none.
    pub host: ActorId,
    /// The way that it goes while it drifts.
    pub drift_direction: Vec2,
    pub has_arrived: bool,
    pub way: Way,
    /// When a wanderer picks its next goal.
    pub next_stroll_frame: u64,
    /// The last tick for which a patroller waits at a stop.
    pub pause_end_tick: u64,
}

/// The part of its way that a walker has planned. It keeps to this between one review and the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Way {
    pub leg: Leg,
    /// Whether the goal cannot be got to.
    pub is_cut_off: bool,
    /// Where the goal was when this was planned.
    pub planned_goal: Vec2,
    /// The tiles that the goal may move from there before the plan is out of date.
    pub leeway_tiles: f32,
    /// How roughly the goal was placed. See [`Errand`](crate::navigation::Errand).
    pub grain: u8,
    /// The low bits of the version of the ground that it was planned on.
    pub ground_version: u32,
    pub reviewed_frame: u64,
    /// The frames from that review to the next.
    pub review_frames: u8,
    /// Where the walker was at that review.
    pub reviewed_position: Vec2,
    /// How far it has tried to go since.
    pub intended_offset: Vec2,
    /// In turns, the last step that it tried to take.
    pub last_attempt: Option<Attempt>,
    /// The turns in a row for which it has been held up. The count wraps round.
    pub held_turns: u8,
}

/// What came of a walker's turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// The low bits of the scene's time in that turn.
    pub tick: u32,
    /// The actor that it waited behind. It is nobody if it took its step.
    pub behind: ActorId,
}

/// What a walker is doing about its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Leg {
    /// It heads straight for it, wherever it now is.
    #[default]
    Straight,
    /// It heads for a point on the way, and looks further ahead when it is within `turning_tiles` of that.
    Via { waypoint: Vec2, turning_tiles: f32 },
    /// In turns, it goes round other actors to a cell, which it chose when the goal was at this position.
    Round { end: IVec2, goal: Vec2 },
    /// It has got as near as it can, and stands.
    Waiting,
}

impl Leg {
    pub(crate) fn waypoint(self) -> Option<Vec2> {
        match self {
            Leg::Via { waypoint, .. } => Some(waypoint),
            Leg::Straight | Leg::Round { .. } | Leg::Waiting => None,
        }
    }
}
