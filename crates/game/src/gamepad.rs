//! Gamepads. Each button stands for a key, so menus and play need no second path. Abilities aim themselves.

use eframe::egui::{Event, Key, Modifiers};
use gilrs::{Axis, Button, EventType, Gilrs};

/// A stick presses a direction beyond the first tilt, and lets go within the second.
const TILT: (f32, f32) = (0.45, 0.3);

/// What a gamepad did, in terms that a test can make.
#[derive(Clone, Copy, Debug)]
pub enum PadEvent {
    Button(Button, bool),
    Axis(Axis, f32),
    Unplugged,
}

#[derive(Default)]
pub(crate) struct Gamepads {
    devices: Option<Gilrs>,
    down: Vec<Key>,
    keys: Vec<Event>,
}

fn key_of(button: Button) -> Option<Key> {
    Some(match button {
        Button::DPadUp => Key::ArrowUp,
        Button::DPadDown => Key::ArrowDown,
        Button::DPadLeft => Key::ArrowLeft,
        Button::DPadRight => Key::ArrowRight,
        Button::South => Key::Space,
        Button::West => Key::E,
        Button::East => Key::Q,
        Button::RightTrigger => Key::Num2,
        Button::RightTrigger2 => Key::Num3,
        Button::North => Key::Num4,
        Button::LeftTrigger => Key::Num5,
        Button::LeftTrigger2 => Key::Num6,
        Button::Select => Key::R,
        Button::Start => Key::Escape,
        _ => return None,
    })
}

impl Gamepads {
    /// Where the system offers none, the keyboard still works.
    pub(crate) fn listen(&mut self) {
        self.devices = Gilrs::new().ok();
    }

    pub(crate) fn any_plugged_in(&self) -> bool {
        self.devices.as_ref().is_some_and(|devices| devices.gamepads().next().is_some())
    }

    fn set(&mut self, key: Key, pressed: bool) {
        if self.down.contains(&key) != pressed {
            self.down.retain(|&other| other != key);
            self.down.extend(pressed.then_some(key));
            self.keys.push(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE });
        }
    }

    pub(crate) fn take(&mut self, event: PadEvent) {
        let (keys, tilt) = match event {
            PadEvent::Button(button, pressed) => {
                return key_of(button).into_iter().for_each(|key| self.set(key, pressed));
            }
            PadEvent::Unplugged => return self.down.clone().into_iter().for_each(|key| self.set(key, false)),
            PadEvent::Axis(Axis::LeftStickX, tilt) => ([Key::A, Key::D], tilt),
            PadEvent::Axis(Axis::LeftStickY, tilt) => ([Key::S, Key::W], tilt),
            PadEvent::Axis(..) => return,
        };
        for (key, tilt) in keys.into_iter().zip([-tilt, tilt]) {
            self.set(key, tilt > if self.down.contains(&key) { TILT.1 } else { TILT.0 });
        }
    }

    /// The keys that the gamepads have pressed and let go since last asked.
    pub(crate) fn keys(&mut self) -> Vec<Event> {
        while let Some(event) = self.devices.as_mut().and_then(Gilrs::next_event) {
            self.take(match event.event {
                EventType::ButtonPressed(button, _) => PadEvent::Button(button, true),
                EventType::ButtonReleased(button, _) => PadEvent::Button(button, false),
                EventType::AxisChanged(axis, tilt, _) => PadEvent::Axis(axis, tilt),
                EventType::Disconnected => PadEvent::Unplugged,
                _ => continue,
            });
        }
        std::mem::take(&mut self.keys)
    }
}
