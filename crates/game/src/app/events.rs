//! Where each press goes: to a menu, to the world, or to pausing or skipping what is being watched.

use super::Game;
use crate::input::{Action, Control, ControlChange, Device, GamepadUpdate, InputContext, Touch};
use crate::platform::REPORTS_PLUGGING_IN;
use crate::screen::{Screen, ScreenEvent};
use eframe::egui::{Event, Key};
use wickmoor_sim::Button;
use wickmoor_translation::Phrase;

/// For this long after starting, some systems announce gamepads that were there all along.
const GAMEPAD_SETTLING_SECONDS: f64 = 2.0;

impl Game {
    /// Answers a frame's events from the keyboard, the mouse, a touch screen and the window.
    pub(super) fn handle_window_events(&mut self, mut events: Vec<Event>, now_seconds: f64) {
        // A desktop also makes a mouse of the first finger, which would press everything twice.
        if events.iter().any(|event| matches!(event, Event::Touch { .. })) {
            events.retain(|event| !matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. }));
        }
        events.append(&mut self.passed_on_events);
        for event in self.ui_state.with_screen_reader_clicks(events) {
            self.track_focus(&event);
            self.learn_keyboard_layout(&event);
            if let Event::PointerMoved(position) = event {
                // A mouse that only happens to lie where the window opened must not choose anything.
                let has_moved = self.pointer_position.is_some_and(|last| last != position);
                self.pointer_position = Some(position);
                if !has_moved {
                    continue;
                }
            }
            self.skip_paused_time(now_seconds);
            match event {
                Event::Touch { id, phase, pos, .. } => {
                    self.handle_touch(Touch { finger: id.0, phase, position: pos }, now_seconds);
                }
                _ => self.route_window_event(&event),
            }
        }
    }

    /// Answers all that the gamepads have done since the last frame.
    pub(super) fn handle_gamepad_updates(&mut self, now_seconds: f64) {
        for update in self.gamepads.take_updates() {
            self.skip_paused_time(now_seconds);
            match update {
                // Without the focus, these are meant for another window.
                GamepadUpdate::Pressed(_) | GamepadUpdate::SticksMoved(_) if !self.has_focus => {}
                GamepadUpdate::Pressed(control) => self.route_gamepad_press(control),
                GamepadUpdate::Released(control) => self.input.handle_gamepad_control(control, false),
                GamepadUpdate::SticksMoved(sticks) => self.input.set_sticks(sticks),
                GamepadUpdate::PluggedIn if now_seconds < GAMEPAD_SETTLING_SECONDS || !REPORTS_PLUGGING_IN => {}
                GamepadUpdate::PluggedIn => {
                    self.input.prompts.device = Device::Gamepad;
                    self.interrupt();
                    self.tell(Phrase::GamepadPluggedIn);
                }
                GamepadUpdate::Unplugged => {
                    self.input.prompts.device = Device::Keyboard;
                    self.interrupt();
                    self.tell(Phrase::GamepadUnplugged);
                }
            }
        }
    }

    fn route_window_event(&mut self, event: &Event) {
        if let Some(change) = ControlChange::from_event(event)
            && change.is_fresh_press()
            && self.intercept_press(change.control)
        {
            return;
        }
        if self.screen.has_menu() {
            self.handle_menu_event(event);
        } else if *event == Event::WindowFocused(false) && self.has_ever_had_focus {
            // A new window is first told that it has no focus, which is no reason to pause.
            self.interrupt();
        } else {
            self.input.handle_event(event, self.ui_state.pointer_target(event));
        }
    }

    fn route_gamepad_press(&mut self, control: Control) {
        if self.intercept_press(control) {
            return;
        }
        if self.screen.has_menu() {
            self.handle_menu_press(ControlChange { control, is_down: true, is_repeat: false });
        } else {
            self.input.handle_gamepad_control(control, true);
        }
    }

    /// Notes the device of a press, and pauses or skips if the press asks for that. Returns whether it is used up.
    fn intercept_press(&mut self, control: Control) -> bool {
        self.input.prompts.device = if control.is_on_gamepad() { Device::Gamepad } else { Device::Keyboard };
        match self.screen {
            Screen::MainMenu => {
                let had_opening = self.skip_opening();
                // A key goes on to the menu, for those who know their way. A click would land on what cannot be seen.
                had_opening && !matches!(control, Control::Key(_))
            }
            Screen::Paused => false,
            Screen::Playing | Screen::GameOver | Screen::Win => self.intercept_press_in_play(control),
        }
    }

    fn intercept_press_in_play(&mut self, control: Control) -> bool {
        if self.input.only_types(control) {
            return false;
        }
        let actions = self.input.prompts.bindings.actions(control, InputContext::of(self.session.world()));
        if control == Control::Key(Key::Escape) && self.session.world().open_page().is_some() {
            self.input.press(Button::Back);
            return true;
        }
        if actions.contains(&Action::Pause) {
            self.change_screen(ScreenEvent::Pause);
            return true;
        }
        // The main action skips nothing, since it may still be hammered from the fight before.
        if actions.contains(&Action::Talk) || actions.contains(&Action::Back) {
            return self.skip_cinema();
        }
        false
    }

    fn track_focus(&mut self, event: &Event) {
        if matches!(event, Event::WindowFocused(true) | Event::Key { .. }) {
            self.has_ever_had_focus = true;
        }
        if let Event::WindowFocused(has_focus) = *event {
            self.has_focus = has_focus;
        }
    }

    /// Learns a key's label from an event, and stores it so that the next game's first prompt is right too.
    fn learn_keyboard_layout(&mut self, event: &Event) {
        let layout_before = self.input.prompts.layout;
        self.input.prompts.layout.learn(event);
        if self.input.prompts.layout != layout_before {
            self.settings.key_labels = self.input.prompts.layout.to_labels();
            self.save_settings();
        }
    }

    /// Keeps the world from being owed the length of a pause, whose last frame may have been drawn long ago.
    fn skip_paused_time(&mut self, now_seconds: f64) {
        if self.screen == Screen::Paused {
            self.clock.skip_to(now_seconds);
        }
    }
}
