//! A desktop's window, its keyboard's labels, and a thread that waits for its gamepads.

use super::gamepad_event::{DeviceEvent, open_gamepads, translate};
use eframe::egui::{Context, ViewportCommand};
use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, Sender, channel};

/// Whether the menus offer to quit.
pub(crate) const CAN_QUIT: bool = true;
/// Whether a gamepad's coming means that it has just been plugged in.
pub(crate) const REPORTS_PLUGGING_IN: bool = true;

/// What is printed on the keys at the positions in `rows`, if an X server will say.
///
/// Any failure gives `None`, and is no loss: the labels are then learned from the player's presses.
#[cfg(target_os = "linux")]
pub(crate) fn ask_key_labels(rows: [&str; 3]) -> Option<BTreeMap<String, String>> {
    use x11rb::protocol::xproto::ConnectionExt;
    /// The X key code at which each row of letters begins.
    const FIRST_KEY_CODES: [u8; 3] = [24, 38, 52];

    let (server, _screen) = x11rb::connect(None).ok()?;
    let mut labels = BTreeMap::new();
    for (row, first_key_code) in rows.into_iter().zip(FIRST_KEY_CODES) {
        let request = server.get_keyboard_mapping(first_key_code, row.len() as u8).ok()?;
        let mapping = request.reply().ok()?;
        let symbols_per_key = usize::from(mapping.keysyms_per_keycode).max(1);
        let unshifted_symbols = mapping.keysyms.into_iter().step_by(symbols_per_key);
        for (position, symbol) in row.chars().zip(unshifted_symbols) {
            // The symbol of an ASCII character is its code.
            if let Some(label) = char::from_u32(symbol).filter(char::is_ascii) {
                labels.insert(position.to_string(), label.to_string());
            }
        }
    }
    Some(labels)
}

/// Always `None`: these systems cannot be asked, so the labels are learned from the player's presses.
#[cfg(not(target_os = "linux"))]
pub(crate) fn ask_key_labels(_rows: [&str; 3]) -> Option<BTreeMap<String, String>> {
    None
}

/// Enters or leaves full screen.
pub(crate) fn set_full_screen(window: &Context, is_full_screen: bool) {
    window.send_viewport_cmd(ViewportCommand::Fullscreen(is_full_screen));
}

/// Always `None`: on a desktop the player's setting decides whether the game fills the screen.
pub(crate) fn full_screen_state() -> Option<bool> {
    None
}

/// The system's gamepads, heard by a thread that sleeps until one of them does something.
pub(crate) struct GamepadListener {
    events: Receiver<DeviceEvent>,
}

impl GamepadListener {
    /// Starts to listen. Each event wakes `window`.
    pub(crate) fn open(window: Context) -> GamepadListener {
        let (sender, events) = channel();
        std::thread::spawn(move || forward_events(&sender, &window));
        GamepadListener { events }
    }

    /// The oldest event that has not been taken yet.
    pub(crate) fn next_event(&mut self) -> Option<DeviceEvent> {
        // The thread ends where there are no gamepads to be had, which is the same as having no event.
        self.events.try_recv().ok()
    }
}

/// Passes on every gamepad's events, until nobody is left to take them.
fn forward_events(sender: &Sender<DeviceEvent>, window: &Context) {
    let Some(mut gamepads) = open_gamepads() else { return };
    loop {
        let Some(raw_event) = gamepads.next_event_blocking(None) else { continue };
        let Some(event) = translate(raw_event, &mut gamepads) else { continue };
        if sender.send(event).is_err() {
            return;
        }
        window.request_repaint();
    }
}
