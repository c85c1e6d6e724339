//! The small widgets that the editor's panels share, with the `dialog` that they ask in and the `fields` for typing.

mod dialog;
mod fields;

pub(crate) use dialog::{Answer, Dialog, confirm};
pub(crate) use fields::{NameField, Search, focus_and_select_all};

use crate::theme;
use eframe::egui::{
    self, Align, Button, Event, FontFamily, FontId, Key, Label, Layout, Modifiers, Pos2, Rect, Response, RichText,
    Sense, Ui, pos2, vec2,
};

/// The texture coordinates of a whole picture.
pub(crate) const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Text in the game's own bold type.
pub(crate) fn title(text: &str, size: f32) -> RichText {
    RichText::new(text).font(FontId::new(size, FontFamily::Name("bold".into()))).color(theme::GOLD)
}

/// A panel's heading.
pub(crate) fn heading(ui: &mut Ui, text: &str) {
    heading_with_buttons(ui, text, |_| ());
}

/// A panel's heading, with buttons that are laid out from its right end.
pub(crate) fn heading_with_buttons<R>(ui: &mut Ui, text: &str, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(3.0);
    let row = ui.horizontal(|ui| {
        ui.add(Label::new(title(text, 14.0)).truncate());
        ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner
    });
    row.inner
}

/// A button that shows an icon, and goes by `name` in its tip and for screen readers. Returns whether it was clicked.
pub(crate) fn icon_button(ui: &mut Ui, icon: &str, name: &str, is_enabled: bool) -> bool {
    let button = Button::new(icon).small().frame_when_inactive(false);
    ui.add_enabled(is_enabled, button).on_hover_text(name).accessible_name(name).clicked()
}

/// One row of a list.
pub(crate) fn list_row(ui: &mut Ui, is_selected: bool, text: impl Into<RichText>) -> Response {
    let text: RichText = text.into();
    let name = text.text().to_owned();
    let button = Button::selectable(is_selected, text).right_text("").truncate();
    let button = button.min_size(vec2(ui.available_width(), 0.0)).sense(Sense::click_and_drag());
    ui.add(button).accessible_name(name)
}

/// One row of a numbered list, which takes as many lines as it needs. `index` counts from 0.
pub(crate) fn numbered_row(ui: &mut Ui, is_selected: bool, index: usize, text: &str) -> Response {
    let text = format!("{}. {text}", index + 1);
    let button = Button::selectable(is_selected, text.as_str()).right_text("").wrap();
    ui.add(button.min_size(vec2(ui.available_width(), 0.0))).accessible_name(text)
}

/// A remark in small, faint type.
pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

/// The arrow that shows whether something is unfolded.
pub(crate) fn fold_icon(is_open: bool) -> &'static str {
    if is_open { "▾" } else { "▸" }
}

/// The start of `text`, no longer than this many letters.
pub(crate) fn shortened(text: &str, max_letters: usize) -> String {
    text.chars().take(max_letters).collect()
}

/// Names a hand-drawn area for screen readers.
pub(crate) fn name_area(response: &Response, name: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
}

/// Whether a dialog is waiting for an answer.
pub(crate) fn is_dialog_open(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer().is_some())
}

/// Whether no window or menu lies over `ui` at this point.
pub(crate) fn is_uncovered(ui: &Ui, point: Pos2) -> bool {
    ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
}

/// Whether a shortcut was pressed in this frame. It never is while a field or a dialog has the keyboard.
pub(crate) fn shortcut_pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    if ui.ctx().text_edit_focused() || is_dialog_open(ui) {
        return false;
    }
    ui.input(|input| input.events.iter().any(|event| is_key_press(event, modifiers, key)))
}

fn is_key_press(event: &Event, wanted_modifiers: Modifiers, wanted_key: Key) -> bool {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            *key == wanted_key && modifiers.matches_exact(wanted_modifiers)
        }
        _ => false,
    }
}

/// What is asked of the clipboard.
#[derive(PartialEq)]
pub(crate) enum ClipboardRequest {
    Copy,
    Cut,
    /// This holds the system's text, if it has given any.
    Paste(Option<String>),
}

/// What is asked of the clipboard in this frame. Some systems send the keys, and others send an event in their place.
pub(crate) fn clipboard_request(ui: &Ui) -> Option<ClipboardRequest> {
    if ui.ctx().text_edit_focused() || is_dialog_open(ui) {
        return None;
    }
    let request_of = |event: &Event| match event {
        Event::Copy => Some(ClipboardRequest::Copy),
        Event::Cut => Some(ClipboardRequest::Cut),
        Event::Paste(text) => Some(ClipboardRequest::Paste(Some(text.clone()))),
        _ if is_key_press(event, Modifiers::COMMAND, Key::C) => Some(ClipboardRequest::Copy),
        _ if is_key_press(event, Modifiers::COMMAND, Key::X) => Some(ClipboardRequest::Cut),
        _ if is_key_press(event, Modifiers::COMMAND, Key::V) => Some(ClipboardRequest::Paste(None)),
        _ => None,
    };
    ui.input(|input| input.events.iter().rev().find_map(request_of))
}

/// Takes a key press out of this frame's input, so that no widget sees it. Returns whether there was one.
pub(crate) fn consume_key(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    consume_key_presses(ui, modifiers, key) > 0
}

/// Takes a key's presses out of this frame's input, and counts them.
pub(crate) fn consume_key_presses(ui: &Ui, modifiers: Modifiers, key: Key) -> usize {
    ui.input_mut(|input| input.count_and_consume_key(modifiers, key))
}

/// A name as a heading has it: with a capital, and with spaces for its hyphens.
pub(crate) fn as_heading(name: &str) -> String {
    let mut letters = name.chars();
    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    capital + &letters.as_str().replace(['-', '_'], " ")
}
