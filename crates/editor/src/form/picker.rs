//! The list beside a field that names something: "New…", and all that it could name.

use crate::declare::{Blank, ask_for_new};
use crate::state::{Destination, EditorState};
use crate::widgets;
use eframe::egui::{RichText, ScrollArea, Ui};
use wickmoor_quest::vocabulary::NameKind;

const LIST_WIDTH: f32 = 220.0;
const LIST_HEIGHT: f32 = 320.0;

/// The button that opens the list.
pub(super) struct Picker<'a> {
    /// What screen readers call the field.
    pub field_name: &'a str,
    /// What the field names, unless it is one of a fixed set.
    pub kind: Option<NameKind>,
    pub blank: Blank,
    /// What the field holds now.
    pub present: &'a str,
}

impl Picker<'_> {
    /// Shows the button, and the list while it is open. `show_names` shows the rows that can be chosen.
    pub(super) fn show(
        self,
        ui: &mut Ui,
        editor: &mut EditorState,
        show_names: impl FnOnce(&mut Ui, &mut EditorState),
    ) {
        let menu = ui.menu_button(widgets::fold_icon(true), |ui| {
            ui.set_width(LIST_WIDTH);
            if let Some(kind) = self.kind {
                self.show_commands(ui, editor, kind);
            }
            ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| show_names(ui, editor));
        });
        menu.response
            .on_hover_text("Choose from a list, or make a new one")
            .accessible_name(format!("Choose {}", self.field_name));
        if let Some(kind) = self.kind {
            editor.listening.button(ui, editor.quest.as_ref(), kind, self.present);
        }
    }

    fn show_commands(&self, ui: &mut Ui, editor: &mut EditorState, kind: NameKind) {
        if widgets::list_row(ui, false, RichText::new("New…").color(crate::theme::GOLD)).clicked() {
            ask_for_new(editor, kind, Some(self.blank.clone()));
        }
        let outlines = editor.project.outlines();
        if let Some(line) = outlines.at(&self.blank.line)
            && let Some(declaration) = outlines.declaration(kind, self.present, line)
            && widgets::list_row(ui, false, format!("Open {}", self.present)).clicked()
        {
            editor.destination = Some(Destination::Line(declaration.address.clone()));
        }
        ui.separator();
    }
}
