//! A gamepad for a test's window.

use super::window::Window;
use gilrs::{Axis, Button};
use glam::Vec2;
use wickmoor_game::GamepadEvent;

/// No page of a menu has more items than this.
const MAX_MENU_ITEMS: usize = 20;

impl Window {
    /// Queues an event from the first gamepad for the next frame.
    pub(crate) fn send_gamepad(&mut self, event: GamepadEvent) {
        self.game().handle_gamepad_event(0, event);
    }

    pub(crate) fn set_button(&mut self, button: Button, is_down: bool) {
        self.send_gamepad(if is_down { GamepadEvent::Pressed(button) } else { GamepadEvent::Released(button) });
    }

    /// Presses and releases a button, with a frame for each change.
    pub(crate) fn tap_button(&mut self, button: Button) {
        for is_down in [true, false] {
            self.set_button(button, is_down);
            self.run_frames(1);
        }
    }

    /// Tilts the left stick this way, with y downwards, and runs a frame.
    pub(crate) fn tilt_left_stick(&mut self, direction: Vec2) {
        self.tilt(Axis::LeftStickX, Axis::LeftStickY, direction);
    }

    /// Tilts the right stick this way, with y downwards, and runs a frame.
    pub(crate) fn tilt_right_stick(&mut self, direction: Vec2) {
        self.tilt(Axis::RightStickX, Axis::RightStickY, direction);
    }

    /// Goes down to the button with each label in turn, and presses it.
    #[track_caller]
    pub(crate) fn choose_with_gamepad(&mut self, labels: &[&str]) {
        for label in labels {
            for _ in 0..MAX_MENU_ITEMS {
                if self.has_cursor_on(label) {
                    break;
                }
                self.tap_button(Button::DPadDown);
            }
            assert!(self.has_cursor_on(label), "there is no way to `{label}`");
            self.tap_button(Button::South);
        }
    }

    fn tilt(&mut self, x_axis: Axis, y_axis: Axis, direction: Vec2) {
        let tilt = direction.clamp_length_max(1.0);
        self.send_gamepad(GamepadEvent::AxisMoved { axis: x_axis, tilt: tilt.x });
        self.send_gamepad(GamepadEvent::AxisMoved { axis: y_axis, tilt: -tilt.y });
        self.run_frames(1);
    }
}
