//! The dialog that asks for the settings of what has just been placed, such as what a villager says.

use crate::declare::{file_for, unused_name};
use crate::form::Form;
use crate::project::LAST;
use crate::state::{Destination, EditorState};
use crate::widgets::{self, Dialog};
use eframe::egui::Ui;
use wickmoor_analysis::{Address, Item, Setting};
use wickmoor_quest::unqualified;
use wickmoor_quest::vocabulary::SettingKind;
use wickmoor_syntax::quote;

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Done,
    Conversation,
}

/// The dialog, about one `place` line. Its fields change the line as they are typed in.
pub(super) struct Questions {
    line: Address,
    form: Form,
}

impl Questions {
    pub(super) fn about(line: Address) -> Questions {
        let mut form = Form::default();
        form.focus_first_field_of(line.clone());
        Questions { line, form }
    }

    /// Shows the dialog, and returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, editor: &mut EditorState) -> bool {
        let outlines = editor.project.outlines();
        let Some(line) = outlines.at(&self.line) else { return false };
        let asked: Vec<Setting> =
            outlines.settings_of(line).into_iter().filter(|setting| setting.is_asked_for()).collect();
        // Words that can be left as they are, and are all that is asked for, are a greeting.
        let greeting =
            asked.first().filter(|first| asked.len() == 1 && first.kind == SettingKind::Text && !first.is_needed());
        let mut buttons = vec![("Done", Answer::Done)];
        if greeting.is_some() {
            buttons.push(("Make it a conversation…", Answer::Conversation));
        }
        let heading = widgets::as_heading(unqualified(line.title()));
        let dialog = Dialog { heading: &heading, buttons: &buttons, on_escape: Some(Answer::Done) };
        let answer = dialog.show(ui, |ui| self.form.show_questions(ui, editor, line));
        if let Some(&greeting) = greeting.filter(|_| answer == Some(Answer::Conversation)) {
            make_conversation(editor, line, greeting);
        }
        answer.is_none()
    }
}

/// Gives a thing a dialogue that begins with its greeting, and goes there.
fn make_conversation(editor: &mut EditorState, line: &Item, greeting: Setting) {
    let outlines = editor.project.outlines();
    let name = unused_name(&outlines, &format!("{}-talk", unqualified(line.title())));
    let words = line.field(greeting.name()).map(|written| &written.value).or(greeting.inherited);
    let mut text = format!("dialogue {} {{\n", quote(&name));
    for words in words.and_then(|words| words.text()).unwrap_or("").split(greeting.kind.separator()) {
        text += &format!("    say {}\n", quote(words.trim()));
    }
    let dialogue = editor.change("adding a conversation", |project| {
        project.fill_setting(&line.address, greeting.name(), None)?;
        project.insert_lines(&line.address, LAST, &format!("talk {}", quote(&name)))?;
        project.insert_lines(&file_for(&outlines, Some(&line.address))?, LAST, &(text + "}"))
    });
    editor.destination = dialogue.map(Destination::Line);
}
