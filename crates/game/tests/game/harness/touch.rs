//! Fingers on the window, as a desktop reports them.

use super::window::Window;
use eframe::egui::{Event, Pos2, TouchDeviceId, TouchPhase, Vec2, vec2};
use wickmoor_game::Launch;

/// A common phone on its side, in CSS pixels.
pub(crate) const PHONE: Vec2 = vec2(844.0, 390.0);

impl Window {
    /// A game on a touch screen of some size.
    pub(crate) fn by_touch(launch: Launch, size: Vec2) -> Window {
        let mut window = Window::new(launch);
        window.harness.set_size(size);
        window.game().expect_touch();
        window.run_frames(2);
        window
    }

    /// Queues one finger's landing, moving or lifting.
    pub(crate) fn send_touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        self.send(Event::Touch { device_id: TouchDeviceId(1), id: finger.into(), phase, pos, force: None });
    }

    pub(crate) fn touch(&mut self, finger: u64, phase: TouchPhase, position: Pos2) {
        self.send_touch(finger, phase, position);
        self.run_frames(1);
    }

    pub(crate) fn tap_at(&mut self, position: Pos2) {
        self.touch(0, TouchPhase::Start, position);
        self.touch(0, TouchPhase::End, position);
        self.run_frames(1);
    }

    /// Taps the button with each label in turn, after dragging it into view if need be.
    #[track_caller]
    pub(crate) fn tap_on(&mut self, labels: &[&str]) {
        for label in labels {
            for distance in [-80.0; 20].into_iter().chain([80.0; 20]) {
                if self.target(label).is_none() {
                    self.swipe(self.harness.ctx.content_rect().center(), vec2(0.0, distance));
                }
            }
            let position = self.target(label).unwrap_or_else(|| panic!("there is no `{label}`"));
            self.tap_at(position);
        }
    }

    /// Lands a finger and moves it, and leaves it down.
    pub(crate) fn drag(&mut self, finger: u64, from: Pos2, by: Vec2) {
        self.touch(finger, TouchPhase::Start, from);
        self.touch(finger, TouchPhase::Move, from + by);
    }

    pub(crate) fn swipe(&mut self, from: Pos2, by: Vec2) {
        self.drag(0, from, by);
        self.touch(0, TouchPhase::End, from + by);
    }

    /// The middle of the button with this label, if it is in view.
    pub(crate) fn target(&self, label: &str) -> Option<Pos2> {
        let (_, area) = self.harness.state().targets().iter().find(|(other, _)| other == label)?;
        Some(area.center())
    }

    /// The labels of all the buttons in view.
    pub(crate) fn target_labels(&self) -> Vec<&str> {
        self.harness.state().targets().iter().map(|(label, _)| label.as_str()).collect()
    }

    /// Where in the window a point of the world is.
    pub(crate) fn place_of(&self, position_in_tiles: glam::Vec2) -> Pos2 {
        self.harness.state().position_in_window(position_in_tiles)
    }
}
