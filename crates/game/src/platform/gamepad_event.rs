//! The gamepad library's events, translated into the game's own.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

/// Something that a gamepad did. Unlike the library's events, these can be made by a test.
#[derive(Clone, Copy, Debug)]
pub enum GamepadEvent {
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// A stick moved along one axis.
    AxisMoved {
        /// Which stick, and which way.
        axis: Axis,
        /// From -1 to 1, with y upwards.
        tilt: f32,
    },
    /// The system found the gamepad.
    PluggedIn,
    /// The system lost the gamepad.
    Unplugged,
}

/// An event, with the number of the gamepad that it came from.
pub(crate) struct DeviceEvent {
    pub device: usize,
    pub event: GamepadEvent,
}

/// The system's gamepads, without the library's own filters, whose dead zone would add to the game's.
pub(super) fn open_gamepads() -> Option<Gilrs> {
    // Many systems offer no gamepads at all. The keyboard still works there, so there is nothing to tell.
    GilrsBuilder::new().with_default_filters(false).build().ok()
}

/// The game's event for one of the library's, if the game has a use for it.
pub(super) fn translate(raw_event: gilrs::Event, gamepads: &mut Gilrs) -> Option<DeviceEvent> {
    let raw_event = raw_event.filter_ev(&axis_dpad_to_button, gamepads)?;
    let event = match raw_event.event {
        EventType::ButtonPressed(button, _) => GamepadEvent::Pressed(button),
        EventType::ButtonReleased(button, _) => GamepadEvent::Released(button),
        EventType::AxisChanged(axis, tilt, _) => GamepadEvent::AxisMoved { axis, tilt },
        EventType::Connected => GamepadEvent::PluggedIn,
        EventType::Disconnected => GamepadEvent::Unplugged,
        _ => return None,
    };
    Some(DeviceEvent { device: raw_event.id.into(), event })
}
