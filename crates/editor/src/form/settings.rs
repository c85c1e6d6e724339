//! The fields that fill the settings of a placed actor, or of one that extends another.

use super::Fields;
use super::field::{MAX_SUGGESTIONS, Typing, expression_popup, name_popup, pick_colour, show_label};
use super::picker::Picker;
use super::values::{display, parse_setting, plain_text};
use crate::declare::{Blank, Slot};
use crate::state::EditorState;
use crate::widgets;
use eframe::egui::{Id, RichText, Suggestion, TextEdit, Ui};
use wickmoor_analysis::{Item, Outlines, Setting, free_name};
use wickmoor_quest::unqualified;
use wickmoor_quest::vocabulary::{SettingKind, WordId};
use wickmoor_syntax::Value;

/// Shows the settings that a line inherits. Unless all fields are shown, only those that it needs or fills are.
pub(super) fn show(ui: &mut Ui, editor: &mut EditorState, line: &Item, shown: Fields, typing: &mut Typing) {
    let shows_all = shown == Fields::All;
    let outlines = editor.project.outlines();
    let mut fields = Vec::new();
    for setting in outlines.settings_of(line) {
        // The line's own settings have cards.
        if line.address.contains(&setting.declaration.address) {
            continue;
        }
        let field = SettingField { outlines: &outlines, line, setting };
        if shows_all || setting.is_needed() || field.written().is_some() || typing.is_in(field.id()) {
            fields.push(field);
        }
    }
    if shows_all && !fields.is_empty() {
        ui.separator();
    }
    for field in fields {
        field.show(ui, editor, typing);
    }
}

/// Shows the settings that are asked for as an actor is placed, each under what it is for.
pub(super) fn show_asked_for(ui: &mut Ui, editor: &mut EditorState, line: &Item, typing: &mut Typing) {
    let outlines = editor.project.outlines();
    let settings = outlines.settings_of(line).into_iter().filter(|setting| setting.is_asked_for());
    for (index, setting) in settings.enumerate() {
        let field = SettingField { outlines: &outlines, line, setting };
        if index == 0 {
            typing.focus_if_due(ui, line, field.id(), &field.written().map_or_else(String::new, display));
        }
        ui.label(field.help());
        field.show_row(ui, editor, typing);
    }
}

/// One setting of one line.
#[derive(Clone, Copy)]
struct SettingField<'a> {
    outlines: &'a Outlines,
    line: &'a Item,
    setting: Setting<'a>,
}

impl<'a> SettingField<'a> {
    fn id(self) -> Id {
        Id::unique((&self.line.address, "setting", self.setting.name()))
    }

    /// What screen readers and the history call it, as in `place holds`.
    fn name(self) -> String {
        format!("{} {}", self.line.name, self.setting.name())
    }

    fn help(self) -> String {
        let parting = match self.setting.kind {
            _ if !self.setting.is_list() => "",
            SettingKind::Text | SettingKind::Condition => " Put | between several.",
            _ => " Put spaces between several.",
        };
        let about = plain_text(self.setting.about());
        let about = if about.is_empty() { format!("({})", self.setting.kind.name()) } else { about };
        format!("{about}{parting}")
    }

    fn written(self) -> Option<&'a Value> {
        self.line.field(self.setting.name()).map(|written| &written.value)
    }

    fn value(self) -> Option<&'a Value> {
        self.written().or(self.setting.inherited)
    }

    fn show(self, ui: &mut Ui, editor: &mut EditorState, typing: &mut Typing) {
        self.show_row(ui, editor, typing);
        if typing.is_in(self.id()) {
            widgets::note(ui, &self.help());
        }
    }

    fn show_row(self, ui: &mut Ui, editor: &mut EditorState, typing: &mut Typing) {
        let kind = self.setting.kind;
        ui.horizontal(|ui| {
            // A long name is cut short, so its tip has it in full.
            show_label(ui, self.setting.name(), &format!("{}: {}", self.setting.name(), self.help()));
            if kind == SettingKind::Switch && !self.setting.is_list() {
                return self.show_checkbox(ui, editor);
            }
            if kind == SettingKind::Colour && !self.setting.is_list() {
                self.show_colour_button(ui, editor);
            } else if kind.names().is_some() || matches!(kind, SettingKind::Choice | SettingKind::Route) {
                self.show_picker(ui, editor);
            }
            self.show_text_field(ui, editor, typing);
        });
    }

    /// Writes a value that was picked. One that is inherited anyway is left out.
    fn choose(self, editor: &mut EditorState, value: Option<&Value>) {
        let value = value.filter(|&value| Some(value) != self.setting.inherited);
        editor.change(&format!("changing `{}`", self.name()), |project| {
            project.fill_setting(&self.line.address, self.setting.name(), value)
        });
    }

    fn show_checkbox(self, ui: &mut Ui, editor: &mut EditorState) {
        let mut is_on = self.value() == Some(&Value::Switch(true));
        if ui.checkbox(&mut is_on, "").on_hover_text(self.help()).accessible_name(self.name()).changed() {
            self.choose(editor, Some(&Value::Switch(is_on)));
        }
    }

    fn show_colour_button(self, ui: &mut Ui, editor: &mut EditorState) {
        if let Some(value) = pick_colour(ui, self.value()) {
            editor.change_from_widget("changing a colour", self.id(), |project| {
                project.fill_setting(&self.line.address, self.setting.name(), Some(&value))
            });
        }
    }

    /// Shows the button for the list of all that could fill the setting.
    fn show_picker(self, ui: &mut Ui, editor: &mut EditorState) {
        let slot = Slot::Setting { name: self.setting.name().to_owned(), is_list: self.setting.is_list() };
        let blank = Blank { line: self.line.address.clone(), slot };
        let present = self.value().map_or_else(String::new, display);
        let picker = Picker { field_name: &self.name(), kind: self.setting.names(), blank, present: &present };
        picker.show(ui, editor, |ui, editor| self.show_list(ui, editor));
    }

    fn show_list(self, ui: &mut Ui, editor: &mut EditorState) {
        let present = self.value().map_or_else(String::new, display);
        let names = editor.completer().names_for_setting(self.line, self.setting);
        let unnamed = self.unnamed_things();
        for name in &names {
            let is_chosen = *name == present || present.split_whitespace().any(|listed| listed == name);
            if widgets::list_row(ui, is_chosen, name).clicked() {
                self.choose(editor, self.value_with(name).as_ref());
            }
        }
        for thing in unnamed {
            let number = |part| thing.number(part).unwrap_or(0.0);
            let label = format!("{} at {}, {}", thing.title(), number("x"), number("y"));
            if widgets::list_row(ui, false, label).clicked() {
                self.name_and_choose(editor, thing);
            }
        }
    }

    /// The value once a name has been picked. A list gains the name, or loses it if it has it already.
    fn value_with(self, picked: &str) -> Option<Value> {
        if !self.setting.is_list() {
            return Some(Value::Text(picked.to_owned()));
        }
        let mut names: Vec<&str> = self.value().and_then(Value::text).unwrap_or("").split_whitespace().collect();
        match names.iter().position(|&name| name == picked) {
            // A route may well come to one marker twice.
            Some(index) if self.setting.kind != SettingKind::Route => {
                names.remove(index);
            }
            _ => names.push(picked),
        }
        (!names.is_empty()).then(|| Value::Text(names.join(" ")))
    }

    /// The other actors in the line's scene that a `thing` setting could name, if they had names.
    fn unnamed_things(self) -> Vec<&'a Item> {
        let Some(scene) = self.scene() else { return Vec::new() };
        if self.setting.kind != SettingKind::Thing {
            return Vec::new();
        }
        let placed = scene.children.iter().filter(|other| other.is(WordId::ScenePlace));
        let others = placed.filter(|other| other.address != self.line.address);
        others.filter(|other| other.value("name").is_none()).collect()
    }

    /// What the line is directly inside, which for a `place` is its scene.
    fn scene(self) -> Option<&'a Item> {
        self.outlines.at(&self.line.address.parent()?)
    }

    fn name_and_choose(self, editor: &mut EditorState, thing: &Item) {
        let Some(scene) = self.scene() else { return };
        let lines = self.outlines.merged_children(scene);
        let is_taken = |name: &str| lines.iter().any(|line| line.title() == name || line.text("name") == Some(name));
        let name = free_name(unqualified(thing.title()), is_taken);
        editor.change(&format!("changing `{}`", self.name()), |project| {
            project.set_values(&thing.address, "name", &[Value::Text(name.clone())])?;
            project.fill_setting(&self.line.address, self.setting.name(), self.value_with(&name).as_ref())
        });
    }

    /// A value is written at every key. While none is, the field shows what is inherited.
    fn show_text_field(self, ui: &mut Ui, editor: &mut EditorState, typing: &mut Typing) {
        let id = self.id();
        let kind = self.setting.kind;
        let mut text = typing.take(id).unwrap_or_else(|| self.written().map_or_else(String::new, display));
        let edit = if kind == SettingKind::Text {
            TextEdit::multiline(&mut text).desired_rows(1).return_key(None)
        } else {
            TextEdit::singleline(&mut text)
        };
        let unfilled = if self.setting.is_needed() { "needed" } else { "none" };
        let hint = self.setting.inherited.map_or_else(|| unfilled.to_owned(), display);
        let edit = edit.hint_text(RichText::new(hint).italics()).desired_width(f32::INFINITY);
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let popup = if self.setting.is_expression() { expression_popup(id) } else { name_popup(id) };
        let output = popup.show(ui, edit, |query| {
            let is_between_words = query.word.is_empty() && !query.text.is_empty();
            if has_focus && !is_between_words { self.suggestions(editor, query.word) } else { Vec::new() }
        });
        let response = output.text_edit.response.response.accessible_name(self.name());
        if response.gained_focus() {
            editor.project.end_step();
        }
        if response.changed() || output.accepted.is_some() {
            editor.change_from_widget(&format!("changing `{}`", self.name()), id, |project| {
                project.fill_setting(&self.line.address, self.setting.name(), parse_setting(kind, &text).as_ref())
            });
        }
        typing.keep(ui, self.line, id, text);
    }

    fn suggestions(self, editor: &EditorState, word: &str) -> Vec<Suggestion> {
        let completions = editor.completer().complete_setting(self.line, self.setting, word).into_iter();
        completions.take(MAX_SUGGESTIONS).map(|one| Suggestion::new(one.name).description(one.description)).collect()
    }
}
