//! A dialogue's form, laid out as a conversation: each line in a bubble, and each answer a branch under its question.

use super::add_menu::Offer;
use super::field::Field;
use super::{Card, Fields, Form};
use crate::project::LAST;
use crate::state::EditorState;
use crate::theme;
use eframe::egui::{Button, Color32, Frame, Label, Margin, RichText, Sides, Ui, vec2};
use wickmoor_analysis::{Address, Item};
use wickmoor_quest::vocabulary::{self, Group, Part, WordId};

const BRANCH_INDENT: i8 = 12;
/// Neighbouring branches differ in colour, so that it is plain where one ends.
const BRANCH_COLOURS: [Color32; 3] = [theme::LIVE, theme::SKY, theme::GOLD];

/// Whether a line is a branch, whose own lines are part of the conversation.
fn is_branch(line: &Item) -> bool {
    line.word.is_some_and(|word| word.holds.contains(&Group::Dialogue) || word.holds.contains(&Group::Chance))
}

impl Form {
    /// Shows a dialogue.
    pub(crate) fn show_conversation(&mut self, ui: &mut Ui, editor: &mut EditorState, dialogue: &Item) {
        self.show_fields(ui, editor, dialogue, Fields::All);
        ui.separator();
        self.show_exchange(ui, editor, dialogue, dialogue.text("speaker").unwrap_or(""));
    }

    /// The line that was last typed in or added.
    pub(crate) fn line_in_hand(&self) -> Option<&Address> {
        self.typing.last_line.as_ref()
    }

    /// Shows the lines inside a dialogue or a branch, and the buttons that add to them.
    fn show_exchange(&mut self, ui: &mut Ui, editor: &mut EditorState, holder: &Item, speaker: &str) {
        for (index, line) in holder.children.iter().enumerate() {
            let above = index.checked_sub(1).and_then(|index| holder.children.get(index));
            let card = Card { line, above, below: holder.children.get(index + 1), starts_open: true };
            if line.is(WordId::ActionSay) {
                self.show_speech(ui, editor, &card, speaker);
            } else if is_branch(line) {
                self.show_branch(ui, editor, &card, speaker);
            } else {
                self.show_framed_card(ui, editor, &card);
            }
        }
        if holder.is(WordId::ActionSay) {
            return;
        }
        let name = if holder.title().is_empty() { &holder.name } else { holder.title() };
        ui.horizontal(|ui| {
            let can_speak = holder.word.is_some_and(|word| word.holds.contains(&Group::Action));
            if can_speak && ui.small_button("+ Line").accessible_name(format!("Add a line to {name}")).clicked() {
                self.add_and_focus(editor, holder, "say \"…\"");
            }
            let more = self.show_menu(ui, Button::new("+ Action").small(), editor, holder, Offer::Lines);
            more.on_hover_text("Give an item, set a flag, branch on a condition…")
                .accessible_name(format!("Add to {name}"));
        });
    }

    fn show_speech(&mut self, ui: &mut Ui, editor: &mut EditorState, card: &Card, usual_speaker: &str) {
        let line = card.line;
        let border = if self.line_in_hand() == Some(&line.address) { theme::BRASS } else { theme::WELL };
        let frame =
            Frame::NONE.fill(theme::CARD).stroke((1.0, border)).corner_radius(10).inner_margin(Margin::symmetric(8, 5));
        let bubble = frame.show(ui, |ui| {
            let speaker = line.text("speaker").unwrap_or(usual_speaker);
            let heading = if speaker.is_empty() { "They say".to_owned() } else { format!("{speaker} says") };
            Sides::new().shrink_left().truncate().show(
                ui,
                |ui| ui.add(Label::new(RichText::new(heading).color(theme::GOLD)).truncate()),
                |ui| {
                    self.show_card_buttons(ui, editor, card);
                    let button = ui.small_button("+ Answer").on_hover_text("An answer that the player can choose");
                    if button.accessible_name(format!("Add an answer to {}", line.title())).clicked() {
                        self.add_and_focus(editor, line, "choice \"…\"");
                    }
                },
            );
            self.show_words(ui, editor, line);
        });
        self.scroll_if_revealed(line, &bubble.response);
        self.show_exchange(ui, editor, line, usual_speaker);
    }

    fn show_branch(&mut self, ui: &mut Ui, editor: &mut EditorState, card: &Card, speaker: &str) {
        let line = card.line;
        let colour =
            BRANCH_COLOURS[(line.address.index().unwrap_or(0) + line.address.path.len()) % BRANCH_COLOURS.len()];
        let is_answer = line.is(WordId::ChoiceChoice);
        let frame = Frame::NONE.inner_margin(Margin { left: 2 * BRANCH_INDENT, right: 0, top: 2, bottom: 4 });
        let branch = frame.show(ui, |ui| {
            let heading = if is_answer { "The player answers" } else { &line.name };
            Sides::new().shrink_left().show(
                ui,
                |ui| ui.label(RichText::new(heading).color(colour)),
                |ui| self.show_card_buttons(ui, editor, card),
            );
            if is_answer {
                self.show_words(ui, editor, line);
            } else {
                self.show_fields(ui, editor, line, Fields::InUse);
            }
            self.show_exchange(ui, editor, line, speaker);
        });
        let rail = branch.response.rect.shrink2(vec2(f32::from(BRANCH_INDENT), 4.0));
        ui.painter().vline(rail.left(), rail.y_range(), (2.5, colour));
        ui.painter().circle_filled(rail.left_top() + vec2(0.0, 8.0), 4.5, colour);
        self.scroll_if_revealed(line, &branch.response);
    }

    /// Shows what is said across the whole width, and then any other fields that the line has.
    fn show_words(&mut self, ui: &mut Ui, editor: &mut EditorState, line: &Item) {
        let parts: &[Part] = line.word.map_or(&[], |word| word.parts);
        for part in parts {
            let field = Field { line, part };
            if part.form != vocabulary::Form::Field {
                field.show_without_label(ui, editor, &mut self.typing);
            } else if line.value(part.name).is_some() || field.is_being_typed_in(&self.typing) {
                field.show(ui, editor, &mut self.typing);
            }
        }
    }

    /// Adds a last line, with its words selected so that typing replaces them.
    fn add_and_focus(&mut self, editor: &mut EditorState, holder: &Item, text: &str) {
        let added =
            editor.change("adding to a conversation", |project| project.insert_lines(&holder.address, LAST, text));
        if let Some(address) = added {
            self.reveal(&address);
            self.focus_first_field_of(address);
        }
    }
}
