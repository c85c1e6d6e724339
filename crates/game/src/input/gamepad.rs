//! Gamepads: their buttons, their sticks, and their coming and going.

use super::{Act, Switch};
use crate::platform::Pads;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use glam::Vec2;
use std::collections::BTreeMap;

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
    /// Each device's own, by its number.
    sticks: BTreeMap<usize, [Vec2; 2]>,
    /// The device whose sticks count: the last on which a button was pressed or a stick left its rest.
    in_use: Option<usize>,
    tilted: [bool; 4],
    news: Vec<PadNews>,
}

/// The dead zone is round, so that a slight angle is not pulled to an axis.
fn beyond_dead_zone(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE.0) / (DEAD_ZONE.1 - DEAD_ZONE.0)).clamp(0.0, 1.0)
}

/// Without gilrs's own filters, whose dead zone would add to ours.
pub(crate) fn open_devices() -> Option<Gilrs> {
    GilrsBuilder::new().with_default_filters(false).build().ok()
}

impl PadEvent {
    /// With its device's number.
    pub(crate) fn of(event: gilrs::Event, devices: &mut Gilrs) -> Option<(usize, PadEvent)> {
        let event = event.filter_ev(&axis_dpad_to_button, devices)?;
        let ours = match event.event {
            EventType::ButtonPressed(button, _) => PadEvent::Button(button, true),
            EventType::ButtonReleased(button, _) => PadEvent::Button(button, false),
            EventType::AxisChanged(axis, tilt, _) => PadEvent::Axis(axis, tilt),
            EventType::Connected => PadEvent::PluggedIn,
            EventType::Disconnected => PadEvent::Unplugged,
            _ => return None,
        };
        Some((event.id.into(), ours))
    }
}

impl Gamepads {
    /// Where the system offers no gamepads, the keyboard still works.
    pub(crate) fn listen(&mut self, window: eframe::egui::Context) {
        self.devices = Some(Pads::open(window));
    }

    pub(crate) fn take(&mut self, device: usize, event: PadEvent) {
        match event {
            PadEvent::Button(button, pressed) => {
                if pressed && self.in_use.replace(device) != Some(device) {
                    self.tell_sticks();
                }
                self.news.push(PadNews::Switch(Switch::Pad(button), pressed));
            }
            PadEvent::Axis(axis, tilt) => self.move_stick(device, axis, tilt),
            PadEvent::PluggedIn => self.news.push(PadNews::Plugged(true)),
            PadEvent::Unplugged => {
                self.sticks.remove(&device);
                if self.in_use.is_none_or(|in_use| in_use == device) {
                    self.in_use = None;
                    self.tilted = [false; 4];
                    self.news.push(PadNews::Plugged(false));
                }
            }
        }
    }

    fn move_stick(&mut self, device: usize, axis: Axis, tilt: f32) {
        let sticks = self.sticks.entry(device).or_default();
        let before = sticks.map(beyond_dead_zone);
        match axis {
            Axis::LeftStickX => sticks[0].x = tilt,
            Axis::LeftStickY => sticks[0].y = -tilt,
            Axis::RightStickX => sticks[1].x = tilt,
            Axis::RightStickY => sticks[1].y = -tilt,
            _ => return,
        }
        let after = sticks.map(beyond_dead_zone);
        // A pedal or a throttle that rests far from the middle only ever jitters there.
        if (0..2).any(|n| before[n] == Vec2::ZERO && after[n] != Vec2::ZERO) {
            self.in_use = Some(device);
        }
        if self.in_use == Some(device) {
            self.tell_sticks();
        }
    }

    fn tell_sticks(&mut self) {
        let sticks = self.in_use.and_then(|device| self.sticks.get(&device)).copied().unwrap_or_default();
        self.news.push(PadNews::Sticks(sticks.map(beyond_dead_zone)));
        for (act, was) in [Act::Up, Act::Left, Act::Down, Act::Right].into_iter().zip(&mut self.tilted) {
            let is = sticks[0].dot(act.way().unwrap_or_default()) > if *was { TILT.1 } else { TILT.0 };
            self.news.extend((std::mem::replace(was, is) != is).then_some(PadNews::Switch(Switch::Tilt(act), is)));
        }
    }

    /// All that has happened since last asked.
    pub(crate) fn news(&mut self) -> Vec<PadNews> {
        while let Some((device, event)) = self.devices.as_mut().and_then(Pads::next) {
            self.take(device, event);
        }
        std::mem::take(&mut self.news)
    }
}
