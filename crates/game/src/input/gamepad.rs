//! Gamepads: their buttons, their sticks, and their coming and going.

use super::{Act, Switch};
use crate::platform::Pads;
use gilrs::{Axis, Button, EventType};
use glam::Vec2;

/// A stick steps through a menu beyond the first tilt, and is ready again within the second.
const TILT: (f32, f32) = (0.55, 0.35);
/// Within the first tilt a stick is at rest, and from the second it is all the way over.
const DEAD_ZONE: (f32, f32) = (0.2, 0.9);

/// What a gamepad did, in terms that a test can make.
#[derive(Clone, Copy, Debug)]
pub enum PadEvent {
    Button(Button, bool),
    Axis(Axis, f32),
    PluggedIn,
    Unplugged,
}

pub(crate) enum PadNews {
    Switch(Switch, bool),
    /// The left and the right, with y downwards.
    Sticks([Vec2; 2]),
    Plugged(bool),
}

#[derive(Default)]
pub(crate) struct Gamepads {
    devices: Option<Pads>,
    sticks: [Vec2; 2],
    tilted: [bool; 4],
    news: Vec<PadNews>,
}

/// The dead zone is round, so that a slight angle is not pulled to an axis.
fn beyond_dead_zone(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE.0) / (DEAD_ZONE.1 - DEAD_ZONE.0)).clamp(0.0, 1.0)
}

impl PadEvent {
    pub(crate) fn of(event: gilrs::Event) -> Option<PadEvent> {
        Some(match event.event {
            EventType::ButtonPressed(button, _) => PadEvent::Button(button, true),
            EventType::ButtonReleased(button, _) => PadEvent::Button(button, false),
            EventType::AxisChanged(axis, tilt, _) => PadEvent::Axis(axis, tilt),
            EventType::Connected => PadEvent::PluggedIn,
            EventType::Disconnected => PadEvent::Unplugged,
            _ => return None,
        })
    }
}

impl Gamepads {
    /// Where the system offers no gamepads, the keyboard still works.
    pub(crate) fn listen(&mut self, window: eframe::egui::Context) {
        self.devices = Some(Pads::open(window));
    }

    pub(crate) fn take(&mut self, event: PadEvent) {
        match event {
            PadEvent::Button(button, pressed) => return self.news.push(PadNews::Switch(Switch::Pad(button), pressed)),
            PadEvent::PluggedIn => return self.news.push(PadNews::Plugged(true)),
            PadEvent::Unplugged => {
                (self.sticks, self.tilted) = Default::default();
                return self.news.push(PadNews::Plugged(false));
            }
            PadEvent::Axis(Axis::LeftStickX, tilt) => self.sticks[0].x = tilt,
            PadEvent::Axis(Axis::LeftStickY, tilt) => self.sticks[0].y = -tilt,
            PadEvent::Axis(Axis::RightStickX, tilt) => self.sticks[1].x = tilt,
            PadEvent::Axis(Axis::RightStickY, tilt) => self.sticks[1].y = -tilt,
            PadEvent::Axis(..) => return,
        }
        self.news.push(PadNews::Sticks(self.sticks.map(beyond_dead_zone)));
        for (act, was) in [Act::Up, Act::Left, Act::Down, Act::Right].into_iter().zip(&mut self.tilted) {
            let is = self.sticks[0].dot(act.way().unwrap_or_default()) > if *was { TILT.1 } else { TILT.0 };
            self.news.extend((std::mem::replace(was, is) != is).then_some(PadNews::Switch(Switch::Tilt(act), is)));
        }
    }

    /// All that has happened since last asked.
    pub(crate) fn news(&mut self) -> Vec<PadNews> {
        while let Some(event) = self.devices.as_mut().and_then(Pads::next) {
            self.take(event);
        }
        std::mem::take(&mut self.news)
    }
}
