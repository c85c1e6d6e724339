//! A new scene: a walled room that looks like the scene which is open, and has its hero.

use super::map_files::{free_path_for, write_new_map};
use super::palette::first_open_tile;
use super::scene_maps::{LoadedMap, SceneMaps, scene_lines};
use super::tile_heights::lowest_wall;
use crate::project::{EditError, Project};
use crate::state::EditorState;
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Scene, Solid, Tables};
use wickmoor_quest::{Code, Quest};
use wickmoor_syntax::quote;
use wickmoor_tilemap::{EMPTY, Grid, MapEdit};

/// A screenful.
const MAP_SIZE: IVec2 = ivec2(27, 15);

/// A scene that is ready to be written.
pub(crate) struct NewScene {
    name: String,
    /// The name of the scene whose hero and kind of time it has.
    model: String,
    ground: NewGround,
}

enum NewGround {
    /// A grid of numbers, for a declared tileset.
    Grid { tileset: String, wall: i32, floor: i32 },
    /// A copy of a map that has its own tilesets, with no objects and with these layers.
    CopyOf { map: Box<LoadedMap>, layers: Vec<Grid<i32>> },
    /// A map that is in the quest already, with its size in tiles. A grid needs a tileset.
    File { path: String, size: IVec2, tileset: Option<String> },
}

impl NewScene {
    /// A room like the open scene's.
    pub(crate) fn like_open_scene(editor: &EditorState, name: &str) -> Result<NewScene, EditError> {
        let ground = copy_of_open_map(editor).or_else(|| grid_like_open_map(editor)).ok_or(EditError::NoTileset)?;
        Ok(NewScene::with_ground(editor, name, ground))
    }

    /// A room made of two tiles of a tileset.
    pub(crate) fn of_tiles(editor: &EditorState, name: &str, tileset: &str, wall: i32, floor: i32) -> NewScene {
        NewScene::with_ground(editor, name, NewGround::Grid { tileset: tileset.to_owned(), wall, floor })
    }

    /// A scene for the map at `path`. With `needs_tileset`, its numbers mean what the open scene's do.
    pub(crate) fn of_map(editor: &EditorState, name: &str, path: &str, size: IVec2, needs_tileset: bool) -> NewScene {
        let tileset = tileset_name(editor).filter(|_| needs_tileset);
        NewScene::with_ground(editor, name, NewGround::File { path: path.to_owned(), size, tileset })
    }

    fn with_ground(editor: &EditorState, name: &str, ground: NewGround) -> NewScene {
        NewScene { name: name.to_owned(), model: editor.declared_scene().to_owned(), ground }
    }

    /// Writes its files. It is for use within a change.
    pub(crate) fn write(&self, project: &mut Project) -> Result<(), EditError> {
        let outlines = project.outlines();
        let (map_path, tileset) = match &self.ground {
            NewGround::Grid { tileset, wall, floor } => {
                (write_new_map(project, &self.name, &room(*wall, *floor))?, Some(tileset))
            }
            NewGround::CopyOf { map, layers } => (write_copy(project, &self.name, map, layers)?, None),
            NewGround::File { path, tileset, .. } => (path.clone(), tileset.as_ref()),
        };
        let mut lines = vec![format!("title {}", quote(&crate::widgets::as_heading(&self.name)))];
        lines.extend(tileset.map(|tileset| format!("tiles {}", quote(tileset))));
        lines.push(format!("map {}", quote(&map_path)));
        let hero = quote(scene_lines(&outlines, &self.model, "hero").first().map_or("hero", |line| line.title()));
        if !scene_lines(&outlines, &self.model, "turns").is_empty() {
            lines.push("turns".to_owned());
        }
        let path = free_path_for(project, "scenes", &self.name, "kdl");
        let text_ending = |last_lines: &str| {
            format!("scene {} {{\n    {}\n    {last_lines}\n}}\n", quote(&self.name), lines.join("\n    "))
        };
        let mut size = MAP_SIZE;
        if let NewGround::File { size: own_size, .. } = self.ground {
            project.write(&path, &text_ending(&format!("hero {hero}")))?;
            if !lacks_start(project, &path) {
                return Ok(());
            }
            size = own_size;
        }
        let middle = (size / 2).as_vec2() + 0.5;
        project.write(
            &path,
            &text_ending(&format!("marker \"start\" {} {}\n    hero {hero} at=\"start\"", middle.x, middle.y)),
        )
    }
}

/// Whether the scene in a file needs to be told where its hero starts. Only the compiler knows all the ways a map can say.
fn lacks_start(project: &Project, path: &str) -> bool {
    let errors = Quest::draft(project.source().clone()).report.errors;
    errors.iter().any(|error| error.location.file == path && error.code == Code::MISSING_VALUE)
}

fn room(wall: i32, floor: i32) -> Grid<i32> {
    Grid::from_fn(MAP_SIZE, |cell| {
        let is_inside = cell.min_element() > 0 && cell.cmplt(MAP_SIZE - 1).all();
        if is_inside { floor } else { wall }
    })
}

/// The name of the open scene's tileset, or else of the first that the quest or a library declares.
fn tileset_name(editor: &EditorState) -> Option<String> {
    let outlines = editor.project.current_outlines();
    if let Some(line) = scene_lines(outlines, editor.declared_scene(), "tiles").first() {
        return Some(line.title().to_owned());
    }
    let mut of_any = outlines.all_files().flat_map(|file| file.children_named("tileset"));
    outlines.declarations("tileset").next().or_else(|| of_any.next()).map(|line| outlines.full_name(line))
}

fn grid_like_open_map(editor: &EditorState) -> Option<NewGround> {
    let outlines = editor.project.current_outlines();
    let name = tileset_name(editor)?;
    let declaration = outlines.named("tileset", &name)?;
    let mut declarations = outlines.all_files().flat_map(|file| file.children_named("tileset"));
    let index = declarations.position(|other| other.address == declaration.address)?;
    let tileset = editor.tables().and_then(|tables| tables.tilesets.get(index));
    let floor = tileset.and_then(first_open_tile).unwrap_or(EMPTY);
    let wall = tileset.and_then(|tileset| lowest_wall(editor, tileset)).unwrap_or(floor);
    Some(NewGround::Grid { tileset: name, wall, floor })
}

/// The open scene's map as an empty room, if it is one file that has its own tilesets and can be written.
fn copy_of_open_map(editor: &EditorState) -> Option<NewGround> {
    let tables = editor.tables()?;
    let scene = &tables[tables.scene_named(&editor.scene)?];
    let mut maps = SceneMaps::default();
    maps.refresh(&editor.project, &scene.declared_as, 0, Some(scene));
    if !tables[scene.tileset].is_maps_own || maps.files.len() != 1 || maps.is_read_only() {
        return None;
    }
    let floor = commonest_tiles(tables, scene, &maps.layers, Solid::No)?;
    let wall = commonest_tiles(tables, scene, &maps.layers, Solid::Wall).unwrap_or_else(|| floor.clone());
    let layers = wall.into_iter().zip(floor).map(|(wall, floor)| room(wall, floor)).collect();
    Some(NewGround::CopyOf { map: Box::new(maps.files.pop()?), layers })
}

/// The tile of each layer in the commonest kind of cell that is this solid.
fn commonest_tiles(tables: &Tables, scene: &Scene, layers: &[Grid<i32>], solid: Solid) -> Option<Vec<i32>> {
    let mut counts: BTreeMap<Vec<i32>, usize> = BTreeMap::new();
    for (cell, _) in layers.first()?.iter().filter(|&(cell, _)| scene.solid(tables, layers, cell) == solid) {
        *counts.entry(layers.iter().map(|layer| layer.get(cell).unwrap_or(EMPTY)).collect()).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(tiles, _)| tiles)
}

/// Writes a copy beside a map, so that it finds the same tilesets, and returns its path.
fn write_copy(project: &mut Project, scene: &str, map: &LoadedMap, layers: &[Grid<i32>]) -> Result<String, EditError> {
    let folder = map.path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let path = free_path_for(project, folder, scene, map.path.rsplit('.').next().unwrap_or(""));
    let copy = map.copied_to(project, &path)?;
    copy.edit(project, &MapEdit::SetTiles { layers, object_shift: IVec2::ZERO })?;
    for object in (0..map.data.objects.len()).rev() {
        copy.edit(project, &MapEdit::RemoveObject { object })?;
    }
    Ok(path)
}
