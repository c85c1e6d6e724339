//! The panel on the left: the quest's scenes, and the open scene's floors and layers.

use super::dialogs::MapDialog;
use super::open_scene::OpenScene;
use super::scene_maps::playable_scenes;
use super::{layer_edits, scene_edits};
use crate::declare::ask_for_new;
use crate::state::{Destination, EditorState};
use crate::widgets::{self, NameField, icon_button};
use eframe::egui::{ScrollArea, Ui};
use wickmoor_quest::tables::Scene;
use wickmoor_quest::vocabulary::NameKind;

/// Shows the lists, and returns any dialog that one of their buttons opens.
pub(super) fn show(ui: &mut Ui, editor: &mut EditorState, scene: &mut OpenScene) -> Option<MapDialog> {
    let area = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let mut dialog = None;
        if editor.project.lone_scene().is_some() {
            widgets::heading(ui, "A lone map");
            widgets::note(ui, "It is drawn and played with the built-in game's rules.");
        } else {
            dialog = widgets::heading_with_buttons(ui, "Scenes", |ui| scene_buttons(ui, editor, scene));
            show_scenes(ui, editor, scene);
            show_floors(ui, editor, scene);
        }
        show_levels(ui, editor, scene);
        if scene.maps.file_of(scene.layer).is_some() {
            dialog = widgets::heading_with_buttons(ui, "Layers", |ui| layer_buttons(ui, editor, scene)).or(dialog);
            for layer in (0..scene.maps.origins.len()).rev() {
                ui.horizontal(|ui| show_layer_row(ui, scene, layer));
            }
        }
        dialog
    });
    area.inner
}

fn scene_buttons(ui: &mut Ui, editor: &mut EditorState, scene: &OpenScene) -> Option<MapDialog> {
    let outlines = editor.project.outlines();
    let mut dialog = None;
    if icon_button(ui, "−", "Delete this scene", playable_scenes(&outlines).count() > 1) {
        scene_edits::delete_scene(editor, scene);
    }
    if icon_button(ui, "✎", "Rename this scene", true) {
        dialog = Some(MapDialog::RenameScene(NameField::new(&scene.name)));
    }
    if icon_button(ui, "+", "Add a scene", true) {
        ask_for_new(editor, NameKind::Scene, None);
    }
    dialog
}

fn show_scenes(ui: &mut Ui, editor: &mut EditorState, scene: &OpenScene) {
    let outlines = editor.project.outlines();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for name in playable_scenes(&outlines) {
            if widgets::list_row(ui, name == scene.name, name).accessible_name(format!("Scene {name}")).clicked() {
                editor.destination = Some(Destination::Scene(name.to_owned()));
            }
        }
    });
    if let Some(line) = outlines.named("scene", &scene.name)
        && ui.button("This scene's rules…").on_hover_text("Light, music, objectives, rewards and states").clicked()
    {
        editor.destination = Some(Destination::Line(line.address.clone()));
    }
    ui.add_space(6.0);
}

/// Lists the levels of a world that the scene's line stands for.
fn show_levels(ui: &mut Ui, editor: &mut EditorState, scene: &OpenScene) {
    let Some(quest) = editor.quest.clone() else { return };
    let tables = quest.tables();
    let levels: Vec<&Scene> = tables.scenes.iter().filter(|level| level.declared_as == scene.name).collect();
    if levels.len() < 2 {
        return;
    }
    widgets::heading(ui, "Levels");
    let open_level = scene.compiled(tables).map(|open| &open.name);
    for level in levels {
        let label = level.level.as_ref().unwrap_or(&level.name);
        let row = widgets::list_row(ui, open_level == Some(&level.name), label);
        if row.on_hover_text(format!("The scene {}", level.name)).clicked() {
            editor.destination = Some(Destination::Scene(level.name.clone()));
        }
    }
    ui.add_space(6.0);
}

fn show_floors(ui: &mut Ui, editor: &mut EditorState, scene: &mut OpenScene) {
    if scene.maps.floor_paths.is_empty() {
        return;
    }
    widgets::heading_with_buttons(ui, "Floors", |ui| {
        if icon_button(ui, "−", "Delete this floor", scene.maps.floor_paths.len() > 1) {
            layer_edits::delete_floor(editor, scene);
        }
        if icon_button(ui, "+", "Add a floor", true) {
            layer_edits::add_floor(editor, scene);
        }
    });
    for (floor, path) in scene.maps.floor_paths.iter().enumerate() {
        if widgets::list_row(ui, floor == scene.floor, format!("Floor {}", floor + 1)).on_hover_text(path).clicked() {
            scene.floor = floor;
        }
    }
}

fn layer_buttons(ui: &mut Ui, editor: &mut EditorState, scene: &mut OpenScene) -> Option<MapDialog> {
    ui.spacing_mut().item_spacing.x = 0.0;
    let layer = scene.layer;
    let mut dialog = None;
    if icon_button(ui, "−", "Delete this layer", layer_edits::can_delete_layer(scene)) {
        layer_edits::delete_layer(editor, scene);
    }
    if icon_button(ui, "+", "Add a layer", layer_edits::can_add_layer(editor, &scene.maps)) {
        layer_edits::add_layer(editor, scene);
    }
    if layer_edits::can_rename_layer(scene) && icon_button(ui, "✎", "Rename this layer", true) {
        dialog = Some(MapDialog::RenameLayer(NameField::new(&scene.maps.origins[layer].name)));
    }
    let can_lower = layer > 0 && layer_edits::can_swap_layers(&scene.maps, layer, layer - 1);
    if icon_button(ui, "↓", "Lower this layer", can_lower) {
        layer_edits::swap_layer_with(editor, scene, layer - 1);
    }
    if icon_button(ui, "↑", "Raise this layer", layer_edits::can_swap_layers(&scene.maps, layer, layer + 1)) {
        layer_edits::swap_layer_with(editor, scene, layer + 1);
    }
    dialog
}

fn show_layer_row(ui: &mut Ui, scene: &mut OpenScene, layer: usize) {
    let name = &scene.maps.origins[layer].name;
    let mut is_shown = !scene.hidden_layers.contains(&layer);
    let checkbox = ui.checkbox(&mut is_shown, "").on_hover_text("Shown while editing");
    if checkbox.accessible_name(format!("Show {name}")).changed() {
        if is_shown {
            scene.hidden_layers.remove(&layer);
        } else {
            scene.hidden_layers.insert(layer);
        }
        scene.has_new_look = true;
    }
    if widgets::list_row(ui, layer == scene.layer, name).accessible_name(format!("Layer {name}")).clicked() {
        scene.layer = layer;
    }
}
