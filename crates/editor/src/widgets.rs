//! The small widgets that the editor's panels share.

use crate::theme;
use eframe::egui::{
    self, Align, Button, Event, FontFamily, FontId, Id, Key, Label, Layout, Modal, Modifiers, Pos2, Rect, Response,
    RichText, Sense, TextEdit, Ui, pos2, vec2,
};

/// The texture coordinates of a whole picture.
pub(crate) const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
const DIALOG_WIDTH: f32 = 440.0;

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

/// A field for narrowing a list. Returns what is sought, trimmed and in lower case.
pub(crate) fn search_field(ui: &mut Ui, text: &mut String) -> String {
    ui.add(TextEdit::singleline(text).hint_text("Search").desired_width(f32::INFINITY)).accessible_name("Search");
    text.trim().to_lowercase()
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

/// Takes a key press out of this frame's input, so that no widget sees it. Returns whether there was one.
pub(crate) fn consume_key(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    consume_key_presses(ui, modifiers, key) > 0
}

/// Takes a key's presses out of this frame's input, and counts them.
pub(crate) fn consume_key_presses(ui: &Ui, modifiers: Modifiers, key: Key) -> usize {
    ui.input_mut(|input| input.count_and_consume_key(modifiers, key))
}

/// A question that shuts out the rest of the window until it is answered.
pub(crate) struct Dialog<'a, Answer> {
    pub heading: &'a str,
    /// Each button's label and what it means. Enter chooses the first.
    pub buttons: &'a [(&'a str, Answer)],
    /// What Esc means, if the question can be dismissed.
    pub on_escape: Option<Answer>,
}

impl<Answer: Copy> Dialog<'_, Answer> {
    /// Shows the dialog round `body`, and returns the answer once there is one.
    pub(crate) fn show(&self, ui: &Ui, body: impl FnOnce(&mut Ui)) -> Option<Answer> {
        let frame = egui::Frame::popup(ui.style()).inner_margin(18);
        let modal = Modal::new(Id::unique(("dialog", self.heading))).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width(DIALOG_WIDTH);
            ui.label(title(self.heading, 18.0));
            ui.add_space(6.0);
            body(ui);
            ui.add_space(10.0);
            let clicked = ui.horizontal(|ui| self.show_buttons(ui)).inner;
            let typed = self.answer_by_key(ui);
            clicked.or(typed)
        });
        if modal.inner.is_some() {
            // Shortcuts stay shut out until a frame has gone by without the dialog.
            ui.ctx().request_repaint_after_secs(0.05);
        }
        modal.inner
    }

    /// Shows the dialog round a paragraph.
    pub(crate) fn ask(&self, ui: &Ui, question: &str) -> Option<Answer> {
        self.show(ui, |ui| {
            ui.label(question);
        })
    }

    fn show_buttons(&self, ui: &mut Ui) -> Option<Answer> {
        let mut clicked = None;
        for (index, &(label, answer)) in self.buttons.iter().enumerate() {
            let response = ui.add(Button::new(label).selected(index == 0).min_size(vec2(90.0, 26.0)));
            // The second half of a double click was not meant for the question that the first half opened.
            if response.clicked() && !response.double_clicked() && !response.triple_clicked() {
                clicked = Some(answer);
            }
        }
        clicked
    }

    fn answer_by_key(&self, ui: &Ui) -> Option<Answer> {
        if consume_key(ui, Modifiers::NONE, Key::Enter) {
            return self.buttons.first().map(|&(_, answer)| answer);
        }
        if self.on_escape.is_some() && consume_key(ui, Modifiers::NONE, Key::Escape) {
            return self.on_escape;
        }
        None
    }
}
