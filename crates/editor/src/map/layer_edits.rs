//! Adding, removing, renaming and reordering a scene's layers and floors.
//!
//! A layer is either a file of its own, with a `map` line, or one of several in a file whose format can edit those.

use super::map_files::{delete_if_unused, write_new_map};
use super::open_scene::OpenScene;
use super::scene_maps::{LoadedMap, SceneMaps, scene_lines};
use crate::project::{EditError, Project};
use crate::state::EditorState;
use wickmoor_analysis::{Address, free_name};
use wickmoor_syntax::quote;
use wickmoor_tilemap::{EMPTY, Grid, MapEdit};

fn can_edit_layers(file: &LoadedMap) -> bool {
    file.data.capabilities.edit_layers
}

/// Writes a new map file, and names it on a new line after `previous_line`.
fn add_map_file(
    project: &mut Project,
    scene: &str,
    word: &str,
    previous_line: &Address,
    tiles: &Grid<i32>,
) -> Result<(), EditError> {
    let path = write_new_map(project, scene, tiles)?;
    project.insert_after(previous_line, &format!("{word} {}", quote(&path)))?;
    Ok(())
}

/// Adds a last floor, as a copy of the one that is shown, and goes to it.
pub(super) fn add_floor(editor: &mut EditorState, scene: &mut OpenScene) {
    let outlines = editor.project.outlines();
    let floors = scene_lines(&outlines, &scene.name, "floor");
    let Some(last) = floors.last() else { return };
    let Some(tiles) = scene.maps.layers.first() else { return };
    let added =
        editor.change("adding a floor", |project| add_map_file(project, &scene.name, "floor", &last.address, tiles));
    if added.is_some() {
        scene.floor = floors.len();
    }
}

/// Deletes the floor that is shown.
pub(super) fn delete_floor(editor: &mut EditorState, scene: &OpenScene) {
    let outlines = editor.project.outlines();
    let floors = scene_lines(&outlines, &scene.name, "floor");
    let Some(line) = floors.get(scene.floor) else { return };
    editor.change("deleting a floor", |project| {
        let path = project.source().map_path(line.title());
        project.remove_line(&line.address)?;
        delete_if_unused(project, &path);
        Ok(())
    });
}

/// Whether a layer can go into the top file, or into a new one. A floor and a lone map are one file each.
pub(super) fn can_add_layer(editor: &EditorState, maps: &SceneMaps) -> bool {
    let can_add_file = editor.project.lone_scene().is_none() && maps.floor_paths.is_empty() && !maps.is_read_only();
    can_add_file || maps.files.last().is_some_and(can_edit_layers)
}

/// Adds an empty layer on top, and goes to it.
pub(super) fn add_layer(editor: &mut EditorState, scene: &mut OpenScene) {
    let maps = &scene.maps;
    let Some(top_file) = maps.files.last() else { return };
    let added = editor.change("adding a layer", |project| {
        if can_edit_layers(top_file) {
            let name = free_name("Layer", |name| maps.origins.iter().any(|origin| origin.name == name));
            top_file.edit(project, &MapEdit::AddLayer { name: &name })
        } else {
            add_map_file(project, &scene.name, "map", &top_file.line, &Grid::from_fn(maps.size(), |_| EMPTY))
        }
    });
    if added.is_some() {
        scene.layer = scene.maps.layers.len();
    }
}

pub(super) fn can_delete_layer(scene: &OpenScene) -> bool {
    let maps = &scene.maps;
    let Some(origin) = maps.origins.get(scene.layer) else { return false };
    if maps.count_layers_in(origin.file) > 1 { can_edit_layers(&maps.files[origin.file]) } else { maps.files.len() > 1 }
}

/// Deletes the layer that is painted on.
pub(super) fn delete_layer(editor: &mut EditorState, scene: &mut OpenScene) {
    let maps = &scene.maps;
    let Some(origin) = maps.origins.get(scene.layer) else { return };
    let file = &maps.files[origin.file];
    editor.change("deleting a layer", |project| {
        if maps.count_layers_in(origin.file) > 1 {
            return file.edit(project, &MapEdit::RemoveLayer { layer: origin.index_in_file });
        }
        project.remove_line(&file.line)?;
        delete_if_unused(project, &file.path);
        Ok(())
    });
    scene.hidden_layers.clear();
}

pub(super) fn can_rename_layer(scene: &OpenScene) -> bool {
    scene.maps.file_of(scene.layer).is_some_and(can_edit_layers)
}

/// Renames the layer that is painted on.
pub(super) fn rename_layer(editor: &mut EditorState, scene: &OpenScene, name: &str) {
    let Some(origin) = scene.maps.origins.get(scene.layer) else { return };
    let file = &scene.maps.files[origin.file];
    editor.change("renaming a layer", |project| {
        file.edit(project, &MapEdit::RenameLayer { layer: origin.index_in_file, name })
    });
}

/// Whether two layers can change places: within one file, or as two whole files.
pub(super) fn can_swap_layers(maps: &SceneMaps, first: usize, second: usize) -> bool {
    let Some(first) = maps.origins.get(first) else { return false };
    let Some(second) = maps.origins.get(second) else { return false };
    if first.file == second.file {
        can_edit_layers(&maps.files[first.file])
    } else {
        maps.count_layers_in(first.file) == 1 && maps.count_layers_in(second.file) == 1
    }
}

/// Has the layer that is painted on change places with its neighbour.
pub(super) fn swap_layer_with(editor: &mut EditorState, scene: &mut OpenScene, neighbour: usize) {
    let maps = &scene.maps;
    let lower = &maps.origins[scene.layer.min(neighbour)];
    let upper = &maps.origins[scene.layer.max(neighbour)];
    let swapped = editor.change("moving a layer", |project| {
        let lower_file = &maps.files[lower.file];
        if lower.file == upper.file {
            return lower_file
                .edit(project, &MapEdit::SwapLayers { first: lower.index_in_file, second: upper.index_in_file });
        }
        project.move_before(&maps.files[upper.file].line, &lower_file.line)?;
        Ok(())
    });
    if swapped.is_some() {
        scene.layer = neighbour;
    }
    scene.hidden_layers.clear();
}
