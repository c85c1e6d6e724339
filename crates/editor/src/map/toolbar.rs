//! The two rows above the map: the tools, and the options for viewing.

use super::canvas::Canvas;
use super::dialogs::{MapDialog, Resize};
use super::icons::tool_button;
use super::scene_maps::SceneMaps;
use super::tools::{TOOL_BUTTONS, Tool};
use crate::widgets::shortcut_pressed;
use eframe::egui::{Button, Key, Modifiers, Ui};
use glam::IVec2;

const GROUP_GAP: f32 = 12.0;

/// Shows the tools that can be used, and returns the one that is chosen by a click or by its key.
pub(super) fn show_tools(ui: &mut Ui, current: Tool, maps: &SceneMaps, is_lone_map: bool) -> Option<Tool> {
    let has_objects = maps.files.iter().any(|file| file.data.tilesets.is_some());
    let mut chosen = None;
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for button in TOOL_BUTTONS {
            let is_of_use = if button.tool.is_for_tiles() {
                !maps.is_read_only()
            } else {
                // A lone map has no lines to add to, though its own objects can be chosen.
                !is_lone_map || (button.tool == Tool::Move && has_objects)
            };
            if !is_of_use {
                continue;
            }
            if button.tool == Tool::Move && !maps.is_read_only() {
                ui.add_space(GROUP_GAP);
            }
            let response = tool_button(ui, button, current == button.tool);
            let response = response.on_hover_text(format!("{} ({})", button.help, button.key.name()));
            if response.clicked() || shortcut_pressed(ui, Modifiers::NONE, button.key) {
                chosen = Some(button.tool);
            }
        }
        if let Some(file) = maps.read_only_file() {
            let program = file.data.format_name();
            ui.add_space(GROUP_GAP);
            ui.weak(format!("Read only. Change this map in {program}; it is shown anew when {program} saves."));
        }
    });
    chosen
}

/// Shows the overlays' checkboxes and the map's size, and returns the dialog for resizing if that is asked for.
pub(super) fn show_view_options(ui: &mut Ui, canvas: &mut Canvas, maps: &SceneMaps) -> Option<MapDialog> {
    let mut dialog = None;
    ui.horizontal_wrapped(|ui| {
        option_checkbox(ui, &mut canvas.options.grid, "Grid", Key::G);
        option_checkbox(ui, &mut canvas.options.numbers, "Numbers", Key::N);
        option_checkbox(ui, &mut canvas.options.collision, "Collision", Key::K);
        option_checkbox(ui, &mut canvas.options.light, "Light", Key::L);
        ui.add_space(GROUP_GAP);
        let size = maps.size();
        let can_resize = !maps.layers.is_empty() && !maps.files.is_empty() && maps.read_only_file().is_none();
        if ui.add_enabled(can_resize, Button::new("Resize…")).clicked() {
            dialog = Some(MapDialog::Resize(Resize { size, anchor: IVec2::ZERO }));
        }
        if ui.button("Fit").on_hover_text("Ctrl+/").clicked() || shortcut_pressed(ui, Modifiers::COMMAND, Key::Slash) {
            canvas.camera.fit();
        }
        ui.weak(format!("{} × {} at {:.0}%", size.x, size.y, canvas.camera.zoom_percent()));
    });
    dialog
}

fn option_checkbox(ui: &mut Ui, is_on: &mut bool, label: &str, key: Key) {
    if shortcut_pressed(ui, Modifiers::COMMAND, key) {
        *is_on = !*is_on;
    }
    ui.checkbox(is_on, label).on_hover_text(format!("Ctrl+{}", key.name()));
}
