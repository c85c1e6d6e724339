//! Fields for a name and for a search.

use super::note;
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Id, TextEdit, Ui};

/// A field that takes the keyboard when it is first shown, with a suggested name selected, so that typing replaces it.
pub(crate) struct NameField {
    text: String,
    has_had_focus: bool,
}

impl NameField {
    pub(crate) fn new(suggestion: impl Into<String>) -> NameField {
        NameField { text: suggestion.into(), has_had_focus: false }
    }

    /// What is typed, without spaces round it.
    pub(crate) fn text(&self) -> &str {
        self.text.trim()
    }

    /// Shows the field. `label` is for screen readers.
    pub(crate) fn show(&mut self, ui: &mut Ui, label: &str) {
        let id = Id::unique(("name field", label));
        if !self.has_had_focus {
            focus_and_select_all(ui, id, &self.text);
        }
        let field = ui.add(TextEdit::singleline(&mut self.text).id(id).desired_width(f32::INFINITY));
        // A dialog is measured unseen at first, and nothing in it can have the keyboard then.
        self.has_had_focus |= field.accessible_name(label).has_focus() && !ui.is_sizing_pass();
    }
}

/// What is typed to narrow one list.
#[derive(Default)]
pub(crate) struct Search(String);

impl Search {
    /// Shows the field, and returns what is sought, in lower case. `label` says what the list holds.
    pub(crate) fn show(&mut self, ui: &mut Ui, label: &str) -> String {
        let label = format!("Search {label}");
        ui.add(TextEdit::singleline(&mut self.0).hint_text(label.as_str()).desired_width(f32::INFINITY))
            .accessible_name(label);
        self.0.trim().to_lowercase()
    }

    /// Says so, if something is sought and the list has nothing to show for it.
    pub(crate) fn note_if_fruitless(&self, ui: &mut Ui, match_count: usize) {
        if match_count == 0 && !self.0.trim().is_empty() {
            note(ui, &format!("Nothing matches “{}”.", self.0.trim()));
        }
    }
}

/// Gives a text field the keyboard, with all of its text selected.
pub(crate) fn focus_and_select_all(ui: &Ui, id: Id, text: &str) {
    // A field that has not been shown before has no state yet.
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}
