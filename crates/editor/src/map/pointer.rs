//! What the pointer does over the map. Each event is kept, in order, so that a slow frame loses no part of a stroke.

use super::camera::{Camera, is_pan_key_held};
use crate::widgets;
use eframe::egui::{Event, Modifiers, PointerButton, Popup, Rect, Ui};
use glam::Vec2;

/// A press this near to the canvas's edge is meant for the panel beside it.
const EDGE_MARGIN: f32 = 4.0;

/// What the pointer did.
#[derive(Clone, Copy)]
pub(super) enum PointerAction {
    Pressed(PointerButton),
    Moved,
    Released(PointerButton),
}

/// What the pointer did, and where on the map.
pub(super) struct PointerEvent {
    pub action: PointerAction,
    pub position_in_tiles: Vec2,
    /// The keys that were held at a press.
    pub modifiers: Modifiers,
}

/// This frame's events. A press counts only if it is meant for a tool; moves and releases count anywhere.
pub(super) fn pointer_events(ui: &Ui, canvas: Rect, camera: &Camera) -> Vec<PointerEvent> {
    let is_blocked = widgets::is_dialog_open(ui) || Popup::is_any_open(ui.ctx()) || is_pan_key_held(ui);
    let mut events = Vec::new();
    for event in ui.input(|input| input.events.clone()) {
        let modifiers = if let Event::PointerButton { modifiers, .. } = event { modifiers } else { Modifiers::NONE };
        let (action, point) = match event {
            Event::PointerButton { pos, button, pressed: true, .. } => {
                if is_blocked || !canvas.shrink(EDGE_MARGIN).contains(pos) || !widgets::is_uncovered(ui, pos) {
                    continue;
                }
                (PointerAction::Pressed(button), pos)
            }
            Event::PointerButton { pos, button, .. } => (PointerAction::Released(button), pos),
            Event::PointerMoved(pos) => (PointerAction::Moved, pos),
            _ => continue,
        };
        events.push(PointerEvent { action, position_in_tiles: camera.window_to_map(point), modifiers });
    }
    events
}
