//! The bar of buttons at the top of the window, and the status bar at its bottom.

use crate::project::{Project, file_name};
use crate::proof::Proving;
use crate::state::EditorState;
use crate::{theme, widgets};
use eframe::egui::{Align, Button, Label, Layout, RichText, Ui};

const MAX_NAME_LETTERS: usize = 24;

/// One of the workspace's four views of the quest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Map,
    World,
    Behaviour,
    Text,
}

/// Something that a button of the top bar, or its shortcut, asks for.
#[derive(Clone, Copy)]
pub(super) enum Command {
    Close,
    ShowTab(Tab),
    Undo,
    Redo,
    Save,
    Play,
    Stop,
    RunBot,
    Import,
    Share,
}

/// The name of the project's folder or map, made safe to show.
pub(super) fn project_name(project: &Project) -> String {
    file_name(&project.path()).replace(char::is_control, " ")
}

/// Shows the top bar, and returns what is clicked.
pub(super) fn show_top_bar(ui: &mut Ui, project: &Project, current_tab: Tab, is_playing: bool) -> Option<Command> {
    let row = ui.horizontal_centered(|ui| {
        ui.set_height(30.0);
        let is_close_clicked = widgets::icon_button(ui, "◀", "Close this quest", true);
        ui.label(widgets::title(&widgets::shortened(&project_name(project), MAX_NAME_LETTERS), 16.0));
        ui.add_space(10.0);
        let from_tabs = tab_buttons(ui, project, current_tab);
        ui.separator();
        let from_history = history_buttons(ui, project);
        let from_play = ui.with_layout(Layout::right_to_left(Align::Center), |ui| play_buttons(ui, is_playing)).inner;
        if is_close_clicked { Some(Command::Close) } else { from_tabs.or(from_history).or(from_play) }
    });
    row.inner
}

fn tab_buttons(ui: &mut Ui, project: &Project, current_tab: Tab) -> Option<Command> {
    let mut command = None;
    for (tab, label) in [(Tab::Map, "Map"), (Tab::World, "World"), (Tab::Behaviour, "Behaviour"), (Tab::Text, "Text")] {
        // A lone map has no world and no behaviour of its own.
        if matches!(tab, Tab::World | Tab::Behaviour) && project.lone_scene().is_some() {
            continue;
        }
        if ui.selectable_label(tab == current_tab, RichText::new(label).size(15.0)).clicked() {
            command = Some(Command::ShowTab(tab));
        }
    }
    command
}

fn history_buttons(ui: &mut Ui, project: &Project) -> Option<Command> {
    let mut command = None;
    if step_button(ui, "Undo", project.next_undo(), "Ctrl+Z") {
        command = Some(Command::Undo);
    }
    if step_button(ui, "Redo", project.next_redo(), "Ctrl+Y") {
        command = Some(Command::Redo);
    }
    if ui.add_enabled(project.has_unsaved_work(), Button::new("Save")).on_hover_text("Ctrl+S").clicked() {
        command = Some(Command::Save);
    }
    if project.lone_scene().is_none() {
        ui.separator();
        let tip = "A picture, a sheet, a tileset, a sound, a font or a map. You can also drop files on the window";
        if ui.button("Import…").on_hover_text(tip).clicked() {
            command = Some(Command::Import);
        }
        if ui.button("Share…").on_hover_text("Make a site or a pack for others to play").clicked() {
            command = Some(Command::Share);
        }
    }
    command
}

/// A button whose tip names the step that it would undo or redo. Returns whether it was clicked.
fn step_button(ui: &mut Ui, label: &str, step: Option<&str>, shortcut: &str) -> bool {
    let tip = format!("{label} {} ({shortcut})", step.unwrap_or(""));
    ui.add_enabled(step.is_some(), Button::new(label)).on_hover_text(tip).clicked()
}

fn play_buttons(ui: &mut Ui, is_playing: bool) -> Option<Command> {
    let mut command = None;
    if is_playing && ui.button("■ Stop").on_hover_text("Esc").clicked() {
        command = Some(Command::Stop);
    }
    let label = RichText::new(if is_playing { "▶ Restart" } else { "▶ Play" }).color(theme::INK);
    if ui.add(Button::new(label).fill(theme::GOLD)).on_hover_text("F5; on the map, from the pointer").clicked() {
        command = Some(Command::Play);
    }
    if ui.button("Run the bot").on_hover_text("A bot plays this scene, and says how it went").clicked() {
        command = Some(Command::RunBot);
    }
    command
}

/// Shows the count of problems, the latest news or, while there is none, `hint`, and at the right what is proved.
pub(super) fn show_status_bar(ui: &mut Ui, editor: &EditorState, proving: Option<&mut Proving>, hint: &str) {
    ui.horizontal(|ui| {
        let errors = editor.problems.iter().filter(|problem| problem.is_error()).count();
        let warnings = editor.problems.len() - errors;
        if editor.problems.is_empty() {
            ui.colored_label(theme::LIVE, "✔ No problems");
        } else {
            ui.colored_label(theme::problem_colour(errors > 0), format!("Errors: {errors}, warnings: {warnings}"));
        }
        if !editor.is_quest_current && editor.quest.is_some() {
            ui.colored_label(theme::DANGER, "The last good version is shown and played.");
        }
        ui.separator();
        let text = if editor.status.message.is_empty() { hint } else { &editor.status.message };
        let colour = if editor.status.is_error { theme::DANGER } else { theme::FAINT };
        let news = Label::new(RichText::new(text.trim_end()).color(colour)).truncate();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(proving) = proving {
                proving.show_status(ui);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(news));
        });
    });
}
