//! Adding, deleting, renaming and resizing a scene.

use super::map_files::{delete_if_unused, free_path_for, write_new_map};
use super::open_scene::OpenScene;
use super::scene_maps::{SceneMaps, scene_lines};
use super::things::set_position;
use crate::project::{EditError, Project};
use crate::state::EditorState;
use glam::{IVec2, ivec2, vec2};
use wickmoor_analysis::{Item, Outlines};
use wickmoor_quest::tables::{Solid, Tileset};
use wickmoor_syntax::quote;
use wickmoor_tilemap::{EMPTY, Grid};

/// A screenful.
const NEW_MAP_SIZE: IVec2 = ivec2(27, 15);

/// What a new scene's map is made of.
struct StartingTiles {
    tileset: String,
    wall: i32,
    floor: i32,
}

/// Adds a walled room with the tileset and the hero of the open scene, and goes to it.
pub(super) fn add_scene(editor: &mut EditorState, open: &OpenScene, name: &str) {
    let outlines = editor.project.outlines();
    let tiles = starting_tiles(editor, &outlines, &open.name);
    let added = editor.change("adding a scene", |project| {
        if name.is_empty() || outlines.named("scene", name).is_some() {
            return Err(EditError::SceneNameTaken);
        }
        write_scene(project, name, &open.name, &tiles.ok_or(EditError::NoTileset)?)
    });
    if added.is_some() {
        editor.scene = name.to_owned();
    }
}

/// A wall and a floor from the tileset of the scene called `model`, or else from the quest's first.
fn starting_tiles(editor: &EditorState, outlines: &Outlines, model: &str) -> Option<StartingTiles> {
    let wanted = scene_lines(outlines, model, "tiles").first().map(|line| line.title());
    let mut declarations = outlines.all_files().flat_map(|file| file.children_named("tileset"));
    let declaration = match wanted {
        Some(name) => outlines.named("tileset", name)?,
        None => outlines.declarations("tileset").next()?,
    };
    let index = declarations.position(|other| other.address == declaration.address)?;
    let tileset = editor.tables()?.tilesets.get(index);
    let floor = tileset.and_then(|tileset| first_plain_tile(tileset, Solid::No)).unwrap_or(EMPTY);
    let wall = tileset.and_then(|tileset| first_plain_tile(tileset, Solid::Wall)).unwrap_or(floor);
    Some(StartingTiles { tileset: wanted.unwrap_or(declaration.title()).to_owned(), wall, floor })
}

/// The first tile that is this solid and spawns nothing.
fn first_plain_tile(tileset: &Tileset, solid: Solid) -> Option<i32> {
    tileset.tiles.iter().find(|(_, tile)| tile.solid == solid && tile.spawn.is_none()).map(|(&number, _)| number)
}

fn write_scene(project: &mut Project, name: &str, model: &str, tiles: &StartingTiles) -> Result<(), EditError> {
    let outlines = project.outlines();
    let room = Grid::from_fn(NEW_MAP_SIZE, |cell| {
        let is_inside = cell.min_element() > 0 && cell.cmplt(NEW_MAP_SIZE - 1).all();
        if is_inside { tiles.floor } else { tiles.wall }
    });
    let map_path = write_new_map(project, name, &room)?;
    let hero = scene_lines(&outlines, model, "hero").first().map_or("hero", |line| line.title());
    let middle = NEW_MAP_SIZE.as_vec2() / 2.0;
    let mut lines = vec![
        format!("title {}", quote(name)),
        format!("tiles {}", quote(&tiles.tileset)),
        format!("map {}", quote(&map_path)),
    ];
    if !scene_lines(&outlines, model, "turns").is_empty() {
        lines.push("turns".to_owned());
    }
    lines.push(format!("marker \"start\" {} {}", middle.x, middle.y));
    lines.push(format!("hero {} at=\"start\"", quote(hero)));
    let path = free_path_for(project, "scenes", name, "kdl");
    project.write(&path, &format!("scene {} {{\n    {}\n}}\n", quote(name), lines.join("\n    ")))
}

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
