//! The record of the hero's stay in a room.

use super::Stage;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{Rect, RoomId};

/// How long the camera takes to slide from one room to the next.
const SLIDE_TICKS: u32 = 24;

/// The room that the hero is in, and the one that the camera shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoomVisit {
    pub room: RoomId,
    /// Whether the room's actors have been sent `entered`.
    pub is_announced: bool,
    /// The strip that the hero must clear before then, so that a door that shuts leaves the hero inside.
    pub doorstep: Option<Rect>,
    /// The room that the camera keeps to. It is the hero's, unless a `camera` looks elsewhere.
    pub shown_area: Option<Rect>,
    pub slide: Option<CameraSlide>,
    /// The cells that were in view when the map was last brought up to date.
    pub last_mapped: Option<Rect>,
}

/// The camera's move from one room to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CameraSlide {
    pub from_camera: Vec2,
    /// The part of the map that was shown as it began.
    pub from_area: Rect,
    pub elapsed_ticks: u32,
}

impl CameraSlide {
    /// How far it has come, from 0 to 1, at this share of the last tick. It starts and stops gently.
    pub(crate) fn progress(self, blend: f32) -> f32 {
        let time = ((self.elapsed_ticks as f32 - 1.0 + blend) / SLIDE_TICKS as f32).clamp(0.0, 1.0);
        time * time * (3.0 - 2.0 * time)
    }

    pub(crate) fn is_over(self) -> bool {
        self.elapsed_ticks > SLIDE_TICKS
    }
}

impl Stage {
    /// The room that the hero is in.
    pub fn room(&self) -> RoomId {
        self.visit.room
    }

    /// The part of the map that is not hidden, or `None` if none of it is.
    ///
    /// `blend` is how far the moment lies between the last tick but one, at 0, and the last tick, at 1.
    pub fn shown_area(&self, blend: f32) -> Option<Rect> {
        let Some(slide) = self.visit.slide else { return self.visit.shown_area };
        let goal = self.visit.shown_area.unwrap_or(self.whole_map());
        let progress = slide.progress(blend);
        Some(Rect {
            min: slide.from_area.min.lerp(goal.min, progress),
            max: slide.from_area.max.lerp(goal.max, progress),
        })
    }

    pub(crate) fn whole_map(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.walls.size().as_vec2() }
    }
}
