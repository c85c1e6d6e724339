//! The menu of what can be added to a line: the fields that it lacks, and the words that can go inside it.

use super::values::plain_text;
use crate::widgets;
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{AtomExt, Button, Key, Modifiers, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, Ui};
use wickmoor_analysis::{Item, NestedWord, best_word, missing_fields, nested_words, words_to_offer};
use wickmoor_quest::vocabulary::{Part, Word};

const MENU_WIDTH: f32 = 420.0;
const LIST_HEIGHT: f32 = 380.0;

/// What a menu offers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Offer {
    Lines,
    FieldsAndLines,
}

/// What was chosen in a menu.
pub(super) enum Addition {
    Field(&'static Part),
    Line(&'static Word),
    NestedLine(NestedWord),
}

/// The menu's button, and what was chosen in this frame.
pub(super) struct MenuResponse {
    pub button: Response,
    pub chosen: Option<Addition>,
}

/// The menu, with what is typed in its search field. Only one is open at a time.
#[derive(Default)]
pub(super) struct AddMenu {
    search: String,
}

impl AddMenu {
    /// Shows the button that opens the menu for a line, and the menu while it is open.
    pub(super) fn show(&mut self, ui: &mut Ui, button: Button, line: &Item, offer: Offer) -> MenuResponse {
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let mut chosen = None;
        let (button, _) = MenuButton::from_button(button).config(config).ui(ui, |ui| {
            ui.set_width(MENU_WIDTH);
            let fields = if offer == Offer::FieldsAndLines { missing_fields(line) } else { Vec::new() };
            let field = show_fields(ui, &fields);
            let word = if can_hold_lines(line) { self.show_words(ui, line) } else { None };
            chosen = field.map(Addition::Field).or(word);
            if chosen.is_some() {
                ui.close();
            }
        });
        if button.clicked() {
            self.search.clear();
        }
        MenuResponse { button, chosen }
    }

    /// Returns the word that is clicked or, on Enter, the best match.
    fn show_words(&mut self, ui: &mut Ui, line: &Item) -> Option<Addition> {
        let field = TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY);
        ui.add(field).accessible_name("Search for a word").request_focus();
        let sought = self.search.trim().to_lowercase();
        let words = words_to_offer(line, &sought);
        let nested = nested_words(line, &sought);
        let is_entered = widgets::consume_key(ui, Modifiers::NONE, Key::Enter);
        let mut chosen = if is_entered { best_match(line, &sought, &nested) } else { None };
        ScrollArea::vertical().min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if words.is_empty() && nested.is_empty() {
                widgets::note(ui, &format!("Nothing matches “{}”.", self.search.trim()));
            }
            for one in &nested {
                let holders: Vec<&str> = one.holders.iter().rev().map(|holder| holder.name).collect();
                ui.label(widgets::title(&format!("Inside {}", holders.join(", inside ")), 11.0));
                if word_button(ui, one.word) {
                    chosen = Some(Addition::NestedLine(one.clone()));
                }
            }
            for group in words.chunk_by(|a, b| a.group == b.group) {
                ui.label(widgets::title(&first_sentence(group[0].group.help()), 11.0));
                for &word in group {
                    if word_button(ui, word) {
                        chosen = Some(Addition::Line(word));
                    }
                }
            }
        });
        chosen
    }
}

/// A word that has the search in its name comes before one that has it only in its help, however deep it must go.
fn best_match(line: &Item, sought: &str, nested: &[NestedWord]) -> Option<Addition> {
    let direct = best_word(line, sought);
    let is_nearer =
        |one: &&NestedWord| one.word.name == sought || direct.is_none_or(|word| !word.name.contains(sought));
    nested.first().filter(is_nearer).cloned().map(Addition::NestedLine).or(direct.map(Addition::Line))
}

/// Whether a line's word can have a block.
pub(super) fn can_hold_lines(line: &Item) -> bool {
    line.word.is_some_and(|word| !word.holds.is_empty())
}

/// Whether a line's menu would have anything in it.
pub(super) fn has_anything_to_add(line: &Item) -> bool {
    can_hold_lines(line) || !missing_fields(line).is_empty()
}

/// Returns the field that is clicked.
fn show_fields(ui: &mut Ui, fields: &[&'static Part]) -> Option<&'static Part> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for &part in fields {
            if ui.button(format!("{}=", part.name)).on_hover_text(plain_text(part.help)).clicked() {
                clicked = Some(part);
            }
        }
    });
    clicked
}

/// Returns whether it was clicked.
fn word_button(ui: &mut Ui, word: &Word) -> bool {
    let summary = RichText::new(first_sentence(word.help)).small().weak();
    let button = Button::new((word.name, summary.atom_shrink(true))).frame_when_inactive(false).truncate();
    ui.add(button).on_hover_text(plain_text(word.help)).accessible_name(word.name).clicked()
}

fn first_sentence(help: &str) -> String {
    plain_text(help.split_inclusive(". ").next().unwrap_or(help).trim_end())
}
