//! Dialogs.

use super::{consume_key, title};
use eframe::egui::{self, Button, Id, Key, Modal, Modifiers, Popup, Ui, vec2};

const DIALOG_WIDTH: f32 = 440.0;
const WINDOW_MARGIN: f32 = 60.0;

/// How a dialog with two buttons was closed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Answer {
    Confirm,
    Cancel,
}

/// Shows a dialog whose buttons are `verb` and Cancel.
pub(crate) fn confirm(ui: &Ui, heading: &str, verb: &str, body: impl FnOnce(&mut Ui)) -> Option<Answer> {
    let buttons = &[(verb, Answer::Confirm), ("Cancel", Answer::Cancel)];
    Dialog { heading, buttons, on_escape: Some(Answer::Cancel) }.show(ui, body)
}

/// A question that shuts out the rest of the window until it is answered.
pub(crate) struct Dialog<'a, Meaning> {
    pub heading: &'a str,
    /// Each button's label and what it means. Enter chooses the first.
    pub buttons: &'a [(&'a str, Meaning)],
    /// What Esc means, if the question can be dismissed.
    pub on_escape: Option<Meaning>,
}

impl<Meaning: Copy> Dialog<'_, Meaning> {
    /// Shows the dialog round `body`, and returns the answer once there is one.
    pub(crate) fn show(&self, ui: &Ui, body: impl FnOnce(&mut Ui)) -> Option<Meaning> {
        self.show_at_width(ui, DIALOG_WIDTH, body)
    }

    /// Shows it with more room.
    pub(crate) fn show_at_width(&self, ui: &Ui, width: f32, body: impl FnOnce(&mut Ui)) -> Option<Meaning> {
        let frame = egui::Frame::popup(ui.style()).inner_margin(18);
        let modal = Modal::new(Id::unique(("dialog", self.heading))).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width(width.min(ui.ctx().content_rect().width() - WINDOW_MARGIN));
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
    pub(crate) fn ask(&self, ui: &Ui, question: &str) -> Option<Meaning> {
        self.show(ui, |ui| {
            ui.label(question);
        })
    }

    fn show_buttons(&self, ui: &mut Ui) -> Option<Meaning> {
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

    fn answer_by_key(&self, ui: &Ui) -> Option<Meaning> {
        let is_on_top = ui.memory(|memory| memory.top_modal_layer()).is_none_or(|layer| layer == ui.layer_id());
        if !is_on_top || Popup::is_any_open(ui.ctx()) {
            return None;
        }
        if consume_key(ui, Modifiers::NONE, Key::Enter) {
            return self.buttons.first().map(|&(_, answer)| answer);
        }
        if self.on_escape.is_some() && consume_key(ui, Modifiers::NONE, Key::Escape) {
            return self.on_escape;
        }
        None
    }
}
