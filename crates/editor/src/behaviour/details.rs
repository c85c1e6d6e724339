//! The panel with the form of the selected line, and what the running game has to say of it.

use super::chart::{Chart, ROOT, TRANSITION_WORDS, is_transition};
use super::edits::change_trigger;
use crate::form::Form;
use crate::play::Play;
use crate::state::{Breakpoint, Destination, EditorState};
use crate::{theme, widgets};
use eframe::egui::{Frame, ScrollArea, Ui};
use wickmoor_analysis::{Address, Item};
use wickmoor_quest::vocabulary::WordId;

const MAX_HEADING_LETTERS: usize = 20;

/// What a button of the panel asks for.
pub(super) enum DetailsAction {
    /// Deletes the selected line.
    Delete,
    /// Opens another declaration.
    Open(Address),
}

/// The panel for one frame.
pub(super) struct Details<'a> {
    pub line: &'a Item,
    /// The chart that the line is part of, if any.
    pub chart: Option<&'a Chart<'a>>,
    pub play: Option<&'a Play>,
}

/// What a line is called in its heading and in the history.
pub(super) fn display_name(line: &Item) -> &str {
    if is_transition(line) { "Transition" } else { line.title() }
}

impl Details<'_> {
    /// Shows the panel. Its form changes the text by itself; anything else is returned.
    pub(super) fn show(&self, ui: &mut Ui, editor: &mut EditorState, form: &mut Form) -> Option<DetailsAction> {
        let mut action = None;
        let heading = widgets::shortened(display_name(self.line), MAX_HEADING_LETTERS);
        widgets::heading_with_buttons(ui, &heading, |ui| {
            if self.line.name != "quest" && ui.button("Delete").clicked() {
                action = Some(DetailsAction::Delete);
            }
            if let Some(kind) = self.line.word.and_then(|word| word.declares()) {
                let name = editor.project.current_outlines().full_name(self.line);
                editor.listening.button(ui, editor.quest.as_ref(), kind, &name);
            }
            if ui.button("As text").on_hover_text(&self.line.address.file).clicked() {
                editor.destination = Some(Destination::text_of_line(self.line));
            }
        });
        ScrollArea::vertical().id_salt(("form", &self.line.address)).auto_shrink(false).show(ui, |ui| {
            if self.chart.is_some_and(|chart| !chart.line(ROOT).address.contains(&self.line.address)) {
                ui.colored_label(theme::SKY, "This is inherited. Changing it changes all who extend its owner.");
            }
            if is_transition(self.line) {
                self.show_trigger(ui, editor);
            }
            if let Some(breakpoint) = self.breakpoint() {
                breakpoint_checkbox(ui, editor, breakpoint);
            }
            if self.line.is(WordId::TopDialogue) {
                form.show_conversation(ui, editor, self.line);
            } else {
                form.show(ui, editor, self.line);
            }
            if let Some(address) = self.show_related(ui, editor, form) {
                action = Some(DetailsAction::Open(address));
            }
            ui.add_space(40.0);
        });
        action
    }

    /// Shows the choice of what a transition waits for and, during play, why it has not fired.
    fn show_trigger(&self, ui: &mut Ui, editor: &mut EditorState) {
        ui.horizontal(|ui| {
            for word in TRANSITION_WORDS {
                let is_current = word == self.line.name;
                if ui.selectable_label(is_current, word).clicked() && !is_current {
                    change_trigger(editor, self.line, word);
                }
            }
        });
        if let Some(play) = self.play {
            Frame::NONE.fill(theme::DEEP).corner_radius(6).inner_margin(8).show(ui, |ui| {
                ui.take_available_width();
                play.explain_transition(ui, self.line);
            });
        }
    }

    /// The breakpoint that the line could have, if it is a state.
    fn breakpoint(&self) -> Option<Breakpoint> {
        let chart = self.chart?;
        if self.line.name != "state" {
            return None;
        }
        Some(Breakpoint { actor_kind: chart.name(ROOT).to_owned(), state: self.line.title().to_owned() })
    }

    /// Shows a state's ability, and a way to what the line extends. Returns whichever is asked to be opened.
    fn show_related(&self, ui: &mut Ui, editor: &mut EditorState, form: &mut Form) -> Option<Address> {
        let outlines = editor.project.outlines();
        let mut to_open = None;
        if self.chart.is_some_and(|chart| chart.inner_state_at(&self.line.address).is_some())
            && let Some(ability) = self.line.text("ability").and_then(|name| outlines.named("ability", name))
        {
            ui.separator();
            let heading = format!("✦ {}", ability.title());
            if widgets::heading_with_buttons(ui, &heading, |ui| ui.button("Preview").clicked()) {
                to_open = Some(ability.address.clone());
            }
            form.show_contents(ui, editor, ability);
        }
        if let Some(parent) = outlines.lineage(self.line).get(1)
            && ui.button(format!("It takes more from {}…", parent.title())).clicked()
        {
            to_open = Some(parent.address.clone());
        }
        to_open
    }
}

fn breakpoint_checkbox(ui: &mut Ui, editor: &mut EditorState, breakpoint: Breakpoint) {
    let mut is_set = editor.breakpoints.contains(&breakpoint);
    if ui.checkbox(&mut is_set, "Pause on entering").changed() {
        if is_set {
            editor.breakpoints.push(breakpoint);
        } else {
            editor.breakpoints.retain(|other| *other != breakpoint);
        }
    }
}
