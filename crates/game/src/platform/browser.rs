//! A page's full screen, and gamepads that must be asked every frame.

use super::gamepad_event::{DeviceEvent, open_gamepads, translate};
use eframe::egui::Context;
use gilrs::Gilrs;
use std::collections::BTreeMap;
use web_sys::Document;

/// Whether the menus offer to quit. A page cannot close itself.
pub(crate) const CAN_QUIT: bool = false;
/// Whether a gamepad's coming means that it has just been plugged in. A browser hides one until its first press.
pub(crate) const REPORTS_PLUGGING_IN: bool = false;

/// How often a paused game asks a gamepad what it is doing. This is often enough to catch a tap.
const POLL_SECONDS_WITH_GAMEPAD: f32 = 0.03;
/// How often a paused game asks whether a gamepad has come.
const POLL_SECONDS_WITHOUT_GAMEPAD: f32 = 1.0;

fn document() -> Option<Document> {
    web_sys::window()?.document()
}

/// Always `None`: the page asks the browser, and passes its answer to `Game::label_keys`.
pub(crate) fn ask_key_labels(_rows: [&str; 3]) -> Option<BTreeMap<String, String>> {
    None
}

/// Enters or leaves full screen. Browsers allow entering only just after a press.
pub(crate) fn set_full_screen(_window: &Context, is_full_screen: bool) {
    let Some(document) = document() else { return };
    if is_full_screen {
        if let Some(root) = document.document_element() {
            // A refusal needs no message: the option follows `full_screen_state`, and so goes back to "Off".
            let _ = root.request_fullscreen();
        }
    } else if document.fullscreen_element().is_some() {
        document.exit_fullscreen();
    }
}

/// Whether the page fills the screen. The browser decides that, and leaves full screen on Escape.
pub(crate) fn full_screen_state() -> Option<bool> {
    Some(document()?.fullscreen_element().is_some())
}

/// The browser's gamepads, which send no events and must be asked.
pub(crate) struct GamepadListener {
    gamepads: Option<Gilrs>,
    window: Context,
}

impl GamepadListener {
    /// Starts to listen. `window` is woken whenever it is time to ask again.
    pub(crate) fn open(window: Context) -> GamepadListener {
        GamepadListener { gamepads: open_gamepads(), window }
    }

    /// The oldest event that has not been taken yet.
    pub(crate) fn next_event(&mut self) -> Option<DeviceEvent> {
        let gamepads = self.gamepads.as_mut()?;
        let has_gamepad = gamepads.gamepads().next().is_some();
        let poll_seconds = if has_gamepad { POLL_SECONDS_WITH_GAMEPAD } else { POLL_SECONDS_WITHOUT_GAMEPAD };
        self.window.request_repaint_after_secs(poll_seconds);
        loop {
            let raw_event = gamepads.next_event()?;
            if let Some(event) = translate(raw_event, gamepads) {
                return Some(event);
            }
        }
    }
}
