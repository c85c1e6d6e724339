//! One value of a line, with its unit, its help, its completions and its problems.

use super::picker::Picker;
use super::values::{self, declares_name, plain_text};
use crate::declare::{Blank, Slot};
use crate::state::EditorState;
use crate::{theme, widgets};

use eframe::egui::{
    Align, Color32, ComboBox, CompletionPopup, Id, Key, Label, Layout, RectAlign, RichText, Suggestion, TextEdit, Ui,
    Vec2, vec2,
};
use wickmoor_analysis::{Address, Item};
use wickmoor_quest::vocabulary::{Form, Kind, NameKind, Part, Unit};
use wickmoor_syntax::Value;

const LABEL_SIZE: Vec2 = vec2(66.0, 18.0);
pub(super) const MAX_SUGGESTIONS: usize = 250;

/// What is being typed in a field, which may not be a value yet.
struct Draft {
    field: Id,
    text: String,
}

/// The keyboard's place in a form.
#[derive(Default)]
pub(super) struct Typing {
    draft: Option<Draft>,
    /// A line whose first field is to be given the keyboard, all selected, when it is next shown.
    pub line_to_focus: Option<Address>,
    /// The line that last had the keyboard.
    pub last_line: Option<Address>,
}

impl Typing {
    pub(super) fn is_in(&self, field: Id) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.field == field)
    }

    /// Takes what is being typed in a field, if anything is.
    pub(super) fn take(&mut self, field: Id) -> Option<String> {
        self.draft.take_if(|draft| draft.field == field).map(|draft| draft.text)
    }

    /// Gives a field the keyboard, if its line is waiting for that.
    pub(super) fn focus_if_due(&self, ui: &Ui, line: &Item, field: Id, text: &str) {
        if self.line_to_focus.as_ref() == Some(&line.address) {
            widgets::focus_and_select_all(ui, field, text);
        }
    }

    /// Keeps a field's text for the next frame, if the field has the keyboard.
    pub(super) fn keep(&mut self, ui: &Ui, line: &Item, field: Id, text: String) {
        if ui.memory(|memory| memory.has_focus(field)) && !ui.is_sizing_pass() {
            self.line_to_focus.take_if(|address| *address == line.address);
            self.last_line = Some(line.address.clone());
            self.draft = Some(Draft { field, text });
        }
    }
}

/// One part of one line.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub line: &'a Item,
    pub part: &'static Part,
}

impl Field<'_> {
    fn id(self) -> Id {
        Id::unique((&self.line.address, self.part.name))
    }

    /// What screen readers and the history call it, as in `after time`.
    fn name(self) -> String {
        format!("{} {}", self.line.name, self.part.name)
    }

    fn help(self) -> String {
        plain_text(self.part.help)
    }

    /// The value that is written, or else the default.
    fn value(self) -> Option<Value> {
        match self.line.value(self.part.name) {
            Some(written) => Some(written.value.clone()),
            None => self.part.default_value(),
        }
    }

    /// The values that are written, as the field shows them.
    fn written_text(self) -> String {
        let texts: Vec<String> =
            self.line.values_of(self.part.name).map(|written| values::display(&written.value)).collect();
        texts.join(" ")
    }

    pub(super) fn is_being_typed_in(self, typing: &Typing) -> bool {
        typing.is_in(self.id())
    }

    /// Shows the field with its label and, below it, its help while it is typed in and any problems with it.
    pub(super) fn show(self, ui: &mut Ui, editor: &mut EditorState, typing: &mut Typing) {
        ui.horizontal(|ui| {
            show_label(ui, self.part.name, &self.help());
            match self.part.kind {
                // A setting's name may stand in place of the switch.
                Kind::Switch if self.line.text(self.part.name).is_some() || self.is_being_typed_in(typing) => {
                    self.show_text_field(ui, editor, typing);
                }
                Kind::Switch => self.show_checkbox(ui, editor),
                Kind::Choice(choices) => self.show_choices(ui, editor, choices),
                Kind::Colour => {
                    self.show_colour_button(ui, editor);
                    self.show_text_field(ui, editor, typing);
                }
                _ => {
                    self.show_picker(ui, editor);
                    self.show_text_field(ui, editor, typing);
                }
            }
        });
        if self.is_being_typed_in(typing) {
            let mut help = self.help();
            if declares_name(self.line, self.part) {
                help += " Enter renames it everywhere.";
            }
            widgets::note(ui, &help);
        }
        show_problems(ui, editor, self.line, Some(self.part.name));
    }

    /// Shows the field across the whole width, with only its problems.
    pub(super) fn show_without_label(self, ui: &mut Ui, editor: &mut EditorState, typing: &mut Typing) {
        self.show_text_field(ui, editor, typing);
        show_problems(ui, editor, self.line, Some(self.part.name));
    }

    /// Shows the list of what the field could name, if it names something. A condition is offered the flags.
    fn show_picker(self, ui: &mut Ui, editor: &mut EditorState) {
        let kind = match self.part.kind {
            _ if declares_name(self.line, self.part) => return,
            Kind::Condition => NameKind::Variable,
            Kind::Place => NameKind::Marker,
            _ if let Some(kind) = wickmoor_analysis::kind_named_by(self.part) => kind,
            _ => return,
        };
        let blank = Blank { line: self.line.address.clone(), slot: Slot::Part(self.part) };
        let present = self.written_text();
        let picker = Picker { field_name: &self.name(), kind: Some(kind), blank: blank.clone(), present: &present };
        picker.show(ui, editor, |ui, editor| {
            for name in editor.completer().names_to_pick(self.line, self.part, kind) {
                if widgets::list_row(ui, name == present, &name).clicked() {
                    editor.change(&format!("changing `{}`", self.name()), |project| blank.fill(project, &name));
                }
            }
        });
    }

    fn show_checkbox(self, ui: &mut Ui, editor: &mut EditorState) {
        let mut is_on = self.value() == Some(Value::Switch(true));
        if ui.checkbox(&mut is_on, "").on_hover_text(self.help()).accessible_name(self.name()).changed() {
            self.choose(editor, Value::Switch(is_on));
        }
    }

    fn show_choices(self, ui: &mut Ui, editor: &mut EditorState, choices: &[&str]) {
        let current = self.value().map_or_else(String::new, |value| values::display(&value));
        let list = ComboBox::from_id_salt(self.id()).selected_text(&current).show_ui(ui, |ui| {
            for &choice in choices {
                if ui.selectable_label(choice == current, choice).clicked() {
                    self.choose(editor, Value::Text(choice.to_owned()));
                }
            }
        });
        list.response.on_hover_text(self.help()).accessible_name(self.name());
    }

    /// Writes a value that was picked. A declaration's own field is left out when it is set to its default.
    fn choose(self, editor: &mut EditorState, value: Value) {
        let is_declaration = self.line.address.path.len() == 1;
        let is_left_out =
            is_declaration && self.part.form == Form::Field && self.part.default_value().as_ref() == Some(&value);
        let values = if is_left_out { Vec::new() } else { vec![value] };
        editor.change(&format!("changing `{}`", self.name()), |project| {
            project.set_values(&self.line.address, self.part.name, &values)
        });
    }

    fn show_colour_button(self, ui: &mut Ui, editor: &mut EditorState) {
        if let Some(value) = pick_colour(ui, self.value().as_ref()) {
            editor.change_from_widget("changing a colour", self.id(), |project| {
                project.set_values(&self.line.address, self.part.name, &[value])
            });
        }
    }

    /// A value is written at every key. A declared name is changed only once the field is left.
    fn show_text_field(self, ui: &mut Ui, editor: &mut EditorState, typing: &mut Typing) {
        let id = self.id();
        let is_name = declares_name(self.line, self.part);
        let written = self.written_text();
        let mut text = typing.take(id).unwrap_or_else(|| written.clone());
        if self.line.word.is_some_and(|word| word.parts[0].name == self.part.name) {
            typing.focus_if_due(ui, self.line, id, &text);
        }
        let can_complete = !is_name && ui.memory(|memory| memory.has_focus(id));
        let is_expression = self.part.is_expression() || self.part.kind == Kind::Wording;
        let popup = if is_expression { expression_popup(id) } else { name_popup(id) };
        let output = popup.show(ui, self.text_edit(&mut text, &written), |query| {
            if can_complete { self.suggestions(editor, query.text, query.word) } else { Vec::new() }
        });
        let response = output.text_edit.response.response.accessible_name(self.name());
        if response.gained_focus() {
            editor.project.end_step();
        }
        if is_name {
            if response.lost_focus() && text.trim() != written && !ui.input(|input| input.key_pressed(Key::Escape)) {
                self.rename(editor, &written, text.trim());
            }
        } else if response.changed() || output.accepted.is_some() {
            editor.change_from_widget(&format!("changing `{}`", self.name()), id, |project| {
                project.set_values(&self.line.address, self.part.name, &values::parse(self.part, &text))
            });
        }
        typing.keep(ui, self.line, id, text);
    }

    /// The widget for typing, with the default as its hint and the unit after it.
    fn text_edit<'text>(self, text: &'text mut String, written: &str) -> TextEdit<'text> {
        let can_be_long = values::is_free_text(self.part) && self.part.name != "label";
        let edit = if can_be_long {
            TextEdit::multiline(text).desired_rows(1).return_key(None)
        } else {
            TextEdit::singleline(text)
        };
        let hint = self.part.default_value().map_or_else(|| "none".to_owned(), |default| values::display(&default));
        let edit = edit.hint_text(RichText::new(hint).italics()).desired_width(f32::INFINITY);
        let is_bare_number = written.is_empty() || written.parse::<f32>().is_ok();
        match self.part.unit {
            // A time may be written with a unit of its own.
            Some(unit) if unit != Unit::Seconds || is_bare_number => {
                edit.suffix(RichText::new(unit.symbol()).small().weak())
            }
            _ => edit,
        }
    }

    /// The names that could finish `word`, which is the one at the cursor in the field's `text`.
    fn suggestions(self, editor: &EditorState, text: &str, word: &str) -> Vec<Suggestion> {
        let is_outside_braces =
            self.part.kind == Kind::Wording && text.matches('{').count() <= text.matches('}').count();
        let is_between_words = word.is_empty() && !text.is_empty();
        if is_outside_braces || is_between_words {
            return Vec::new();
        }
        let completions = editor.completer().complete(self.line, self.part, word).into_iter().take(MAX_SUGGESTIONS);
        completions.map(|completion| Suggestion::new(completion.name).description(completion.description)).collect()
    }

    fn rename(self, editor: &mut EditorState, old_name: &str, new_name: &str) {
        // A placed thing need have no name, so it can be given its first or lose the one that it has.
        if self.part.form == Form::Field && (old_name.is_empty() || new_name.is_empty()) {
            editor.change(&format!("changing `{}`", self.name()), |project| {
                project.set_values(&self.line.address, self.part.name, &values::parse(self.part, new_name))
            });
            return;
        }
        let game = editor.built_in_game.clone();
        editor.change(&format!("renaming `{old_name}`"), |project| {
            project.rename(&self.line.address, self.part.name, new_name, &game)
        });
    }
}

/// Shows a field's name, with its help as a tip.
pub(super) fn show_label(ui: &mut Ui, name: &str, help: &str) {
    let label = Label::new(RichText::new(name).weak()).truncate();
    let layout = Layout::right_to_left(Align::Center).with_main_justify(false);
    let response = ui.allocate_ui_with_layout(LABEL_SIZE, layout, |ui| ui.add_sized(LABEL_SIZE, label)).inner;
    response.on_hover_text(help);
}

/// Shows a button in the colour that a value has, and gives the value of any colour that is picked with it.
pub(super) fn pick_colour(ui: &mut Ui, value: Option<&Value>) -> Option<Value> {
    // Text that is no colour is explained below the field.
    let colour = value.and_then(|value| Color32::from_hex(value.text()?).ok()).unwrap_or(Color32::WHITE);
    let mut channels = [colour.r(), colour.g(), colour.b()];
    let is_changed = ui.color_edit_button_srgb(&mut channels).changed();
    let [red, green, blue] = channels;
    is_changed.then(|| Value::Text(format!("#{red:02x}{green:02x}{blue:02x}")))
}

/// The list of completions under a field that holds an expression.
pub(super) fn expression_popup(id: Id) -> CompletionPopup<'static> {
    let popup = CompletionPopup::new(id).align(RectAlign::BOTTOM_START);
    popup.word_boundary(|letter| !letter.is_alphanumeric() && !"-_:".contains(letter))
}

/// The list of completions under a field of names, which may be paths such as `monsters/1.png`.
pub(super) fn name_popup(id: Id) -> CompletionPopup<'static> {
    let popup = CompletionPopup::new(id).align(RectAlign::BOTTOM_START);
    popup.word_boundary(|letter| letter.is_whitespace() || ",|".contains(letter))
}

/// Shows the problems with one part of a line or, with no `part`, those with the line as a whole.
pub(super) fn show_problems(ui: &mut Ui, editor: &EditorState, line: &Item, part: Option<&str>) {
    for problem in &editor.problems {
        if problem.address.as_ref() == Some(&line.address) && problem.part == part {
            ui.colored_label(theme::problem_colour(problem.is_error()), plain_text(&problem.diagnostic.message));
        }
    }
}
