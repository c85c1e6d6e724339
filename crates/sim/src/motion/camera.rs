//! The camera is part of the rules, since rules speak of the screen.

use crate::actor::first_lasting;
use crate::stage::{DIRECTOR, Stage};
use crate::world::Tick;
use glam::{Vec2, vec2};
use wickmoor_quest::tables::{Lasting, Rect};

/// What the player sees, in tiles, whatever the window's shape.
pub const SCREEN: Vec2 = vec2(80.0 / 3.0, 15.0);
/// The share of the way to its goal that the camera covers in a tick.
const EASE: f32 = 0.08;
/// It looks ahead by this many seconds of the hero's walk.
const LEAD: f32 = 0.35;
/// Framing something else never takes the hero nearer than this to the edge.
const MARGIN: f32 = 3.0;
/// The middle of a figure is above its feet.
const EYE_LEVEL: Vec2 = vec2(0.0, -0.6);

impl Stage {
    pub fn screen(&self) -> Rect {
        Rect { min: self.camera - SCREEN / 2.0, max: self.camera + SCREEN / 2.0 }
    }
}

impl Tick<'_> {
    pub(crate) fn follow_with_camera(&mut self) {
        self.w.stage.camera = self.w.stage.camera.lerp(self.camera_goal(), EASE);
    }

    pub(crate) fn snap_camera(&mut self) {
        let goal = self.camera_goal();
        (self.w.stage.camera, self.w.stage.camera_was) = (goal, goal);
    }

    fn camera_goal(&self) -> Vec2 {
        let (hero, mut reader) = (self.w.stage.hero(), self.reader());
        let mut goal = hero.at + hero.velocity * LEAD;
        if let Some((place, pull)) = first_lasting!(reader, DIRECTOR, Lasting::Camera { place, pull } => (place, *pull))
            && let Some(framed) = reader.point(place, &self.director())
        {
            let slack = if pull < 1.0 { SCREEN / 2.0 - MARGIN } else { Vec2::MAX };
            goal = hero.at + ((framed - hero.at) * pull).clamp(-slack, slack);
        }
        // In fog there is no edge to see, so the hero keeps the middle, clear of the HUD.
        if first_lasting!(reader, DIRECTOR, Lasting::Fog { .. } => ()).is_some() {
            return goal + EYE_LEVEL;
        }
        // A map smaller than the screen is centred.
        let middle = self.w.stage.walls.size().as_vec2() / 2.0;
        let room = (middle - SCREEN / 2.0 / self.w.cinema(self.q).unwrap_or(1.0)).max(Vec2::ZERO);
        (goal + EYE_LEVEL).clamp(middle - room, middle + room)
    }
}
