//! Deleting, renaming and resizing a scene.

use super::map_files::delete_if_unused;
use super::open_scene::OpenScene;
use super::scene_maps::SceneMaps;
use super::things::set_position;
use crate::project::Project;
use crate::state::EditorState;
use glam::{IVec2, vec2};
use wickmoor_analysis::{Item, Outlines};
use wickmoor_tilemap::{EMPTY, Grid};

/// Deletes the open scene, with any of its files that nothing else needs.
pub(super) fn delete_scene(editor: &mut EditorState, open: &OpenScene) {
    let outlines = editor.project.outlines();
    let Some(line) = outlines.named("scene", &open.name) else { return };
    let deleted = editor.change(&format!("deleting the scene {}", open.name), |project| {
        project.remove_line(&line.address)?;
        for path in open.maps.files.iter().map(|file| &file.path).chain(&open.maps.floor_paths) {
            delete_if_unused(project, path);
        }
        if project.text(&line.address.file).trim().is_empty() {
            project.delete(&line.address.file);
        }
        Ok(())
    });
    if deleted.is_some() {
        editor.show_message("The scene is deleted. Undo brings it back.");
    }
}

/// Renames the open scene, wherever it is named.
pub(super) fn rename_scene(editor: &mut EditorState, open: &mut OpenScene, name: &str) {
    let outlines = editor.project.outlines();
    let Some(line) = outlines.named("scene", &open.name) else { return };
    let game = editor.built_in_game.clone();
    if editor.change("renaming a scene", |project| project.rename(&line.address, "name", name, &game)).is_some() {
        open.name = name.to_owned();
        open.played_as = name.to_owned();
        editor.scene = name.to_owned();
    }
}

/// Gives the map a new size, with its old tiles moved by `shift`. What stands on it, in any scene, moves with them.
///
/// New cells of the lowest layer take the tile of its top left corner.
pub(super) fn resize_map(editor: &mut EditorState, maps: &mut SceneMaps, size: IVec2, shift: IVec2) {
    for (index, layer) in maps.layers.iter_mut().enumerate() {
        let filler = if index == 0 { layer.get(IVec2::ZERO).unwrap_or(EMPTY) } else { EMPTY };
        *layer = Grid::from_fn(size, |cell| layer.get(cell - shift).unwrap_or(filler));
    }
    let outlines = editor.project.outlines();
    // A scene's floors share its markers, and a lone map's lines are not its own.
    let do_lines_move = shift != IVec2::ZERO && maps.floor_paths.is_empty() && editor.project.lone_scene().is_none();
    let lines = if do_lines_move { lines_standing_on(&editor.project, &outlines, maps) } else { Vec::new() };
    maps.commit_with(editor, "resizing", shift, |project| {
        for line in lines {
            if let Some(x) = line.number("x")
                && let Some(y) = line.number("y")
            {
                set_position(project, &line.address, vec2(x, y) + shift.as_vec2())?;
            }
        }
        Ok(())
    });
}

/// The markers, actors and props of every scene that uses one of these maps. A line that several share comes once.
fn lines_standing_on<'a>(project: &Project, outlines: &'a Outlines, maps: &SceneMaps) -> Vec<&'a Item> {
    let mut standing = Vec::new();
    for scene in outlines.declarations("scene") {
        let lines = outlines.merged_children(scene);
        let mut paths =
            lines.iter().filter(|line| line.name == "map").map(|line| project.source().map_path(line.title()));
        if paths.any(|path| maps.files.iter().any(|file| file.path == path)) {
            standing.extend(lines.into_iter().filter(|line| matches!(line.name.as_str(), "marker" | "place" | "prop")));
        }
    }
    standing.sort_by_key(|line| &line.address);
    standing.dedup_by(|first, second| first.address == second.address);
    standing
}
