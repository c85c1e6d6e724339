//! Any number of gamepads, merged into one: their buttons, their sticks, and their coming and going.

use super::action::Action;
use super::control::Control;
use crate::platform::{GamepadEvent, GamepadListener};
use eframe::egui::Context;
use gilrs::Axis;
use glam::Vec2;
use std::collections::BTreeMap;

/// A stick steps through a menu when it is tilted beyond this.
const MENU_STEP_TILT: f32 = 0.55;
/// A stick that has stepped through a menu is ready to step again once it is back within this.
const MENU_RESET_TILT: f32 = 0.35;
/// Within this tilt a stick is at rest.
const DEAD_ZONE_TILT: f32 = 0.2;
/// From this tilt a stick is all the way over.
const FULL_TILT: f32 = 0.9;

/// The tilt of a gamepad's two sticks, with y downwards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sticks {
    pub left: Vec2,
    pub right: Vec2,
}

impl Sticks {
    fn beyond_dead_zone(self) -> Sticks {
        Sticks { left: beyond_dead_zone(self.left), right: beyond_dead_zone(self.right) }
    }

    /// Whether either stick is tilted that was at rest `before`.
    fn has_left_rest_since(self, before: Sticks) -> bool {
        let left_has_moved = before.left == Vec2::ZERO && self.left != Vec2::ZERO;
        let right_has_moved = before.right == Vec2::ZERO && self.right != Vec2::ZERO;
        left_has_moved || right_has_moved
    }
}

/// The dead zone is round, so that a slight angle is not pulled to an axis.
fn beyond_dead_zone(stick: Vec2) -> Vec2 {
    let strength = (stick.length() - DEAD_ZONE_TILT) / (FULL_TILT - DEAD_ZONE_TILT);
    stick.normalize_or_zero() * strength.clamp(0.0, 1.0)
}

/// A change in the gamepads that the game must answer.
pub(crate) enum GamepadUpdate {
    Pressed(Control),
    Released(Control),
    /// With the dead zone taken out.
    SticksMoved(Sticks),
    PluggedIn,
    /// The gamepad that was in use has gone.
    Unplugged,
}

/// The state of all gamepads.
#[derive(Default)]
pub(crate) struct Gamepads {
    listener: Option<GamepadListener>,
    sticks_by_device: BTreeMap<usize, Sticks>,
    /// The device whose sticks count: the last on which a button was pressed or a stick left its rest.
    device_in_use: Option<usize>,
    /// The ways in which the left stick is tilted far enough to have stepped through a menu.
    tilted_directions: Vec<Action>,
    updates: Vec<GamepadUpdate>,
}

impl Gamepads {
    /// Starts to listen to the system's gamepads, which wake `window` when they have something to tell.
    pub(crate) fn listen(&mut self, window: Context) {
        self.listener = Some(GamepadListener::open(window));
    }

    /// All that has happened since this was last called.
    pub(crate) fn take_updates(&mut self) -> Vec<GamepadUpdate> {
        while let Some(heard) = self.listener.as_mut().and_then(GamepadListener::next_event) {
            self.handle_event(heard.device, heard.event);
        }
        std::mem::take(&mut self.updates)
    }

    /// Takes an event from the gamepad that has this number.
    pub(crate) fn handle_event(&mut self, device: usize, event: GamepadEvent) {
        match event {
            GamepadEvent::Pressed(button) => {
                if self.device_in_use != Some(device) {
                    self.device_in_use = Some(device);
                    self.report_sticks();
                }
                self.updates.push(GamepadUpdate::Pressed(Control::Gamepad(button)));
            }
            GamepadEvent::Released(button) => self.updates.push(GamepadUpdate::Released(Control::Gamepad(button))),
            GamepadEvent::AxisMoved { axis, tilt } => self.move_stick(device, axis, tilt),
            GamepadEvent::PluggedIn => self.updates.push(GamepadUpdate::PluggedIn),
            GamepadEvent::Unplugged => self.unplug(device),
        }
    }

    fn unplug(&mut self, device: usize) {
        self.sticks_by_device.remove(&device);
        if self.device_in_use.is_none_or(|in_use| in_use == device) {
            self.device_in_use = None;
            self.tilted_directions.clear();
            self.updates.push(GamepadUpdate::Unplugged);
        }
    }

    fn move_stick(&mut self, device: usize, axis: Axis, tilt: f32) {
        let sticks = self.sticks_by_device.entry(device).or_default();
        let before = sticks.beyond_dead_zone();
        match axis {
            Axis::LeftStickX => sticks.left.x = tilt,
            Axis::LeftStickY => sticks.left.y = -tilt,
            Axis::RightStickX => sticks.right.x = tilt,
            Axis::RightStickY => sticks.right.y = -tilt,
            _ => return,
        }
        // Only leaving the rest takes over, since a pedal or a throttle jitters far from the middle all the time.
        if sticks.beyond_dead_zone().has_left_rest_since(before) {
            self.device_in_use = Some(device);
        }
        if self.device_in_use == Some(device) {
            self.report_sticks();
        }
    }

    /// Reports the sticks of the device in use, and any step through a menu that the left one makes.
    fn report_sticks(&mut self) {
        let sticks = match self.device_in_use.and_then(|device| self.sticks_by_device.get(&device)) {
            Some(sticks) => *sticks,
            None => Sticks::default(),
        };
        self.updates.push(GamepadUpdate::SticksMoved(sticks.beyond_dead_zone()));
        for action in Action::DIRECTIONS {
            let tilt = action.direction().map_or(0.0, |direction| sticks.left.dot(direction));
            let was_tilted = self.tilted_directions.contains(&action);
            if !was_tilted && tilt > MENU_STEP_TILT {
                self.tilted_directions.push(action);
                self.updates.push(GamepadUpdate::Pressed(Control::StickTilt(action)));
            } else if was_tilted && tilt <= MENU_RESET_TILT {
                self.tilted_directions.retain(|&tilted| tilted != action);
                self.updates.push(GamepadUpdate::Released(Control::StickTilt(action)));
            }
        }
    }
}
