//! The map files of one scene, or of one of its floors, as a stack of layers to paint on.

use crate::project::{EditError, Project};
use crate::state::{EditorState, Prompt};
use glam::IVec2;
use std::sync::Arc;
use wickmoor_analysis::{Address, Item, Outlines};
use wickmoor_quest::tables::{Layout, Scene};
use wickmoor_tilemap::{Grid, MapData, MapEdit, MapError, MapWorld, NoSuchLevel, WorldError, generate_maze};

/// One map file that the scene names.
pub(super) struct LoadedMap {
    /// The file that holds it, which is not the one on its line if that names a world.
    pub path: String,
    /// The `map` or `floor` line that names it.
    pub line: Address,
    pub data: MapData,
    request: MapRequest,
    /// Each file that `data` was read from, as it was then, to tell whether it must be read again.
    sources: Vec<(String, Option<Arc<[u8]>>)>,
}

/// The file that a line names and, if that is a world, which of its levels is meant. With none, the first is.
#[derive(PartialEq)]
struct MapRequest {
    path: String,
    level: Option<String>,
}

impl LoadedMap {
    /// Makes an edit to the file. It is for use within a change.
    pub(super) fn edit(&self, project: &mut Project, edit: &MapEdit) -> Result<(), EditError> {
        let text = if self.is_up_to_date(project) {
            self.data.edit(project.text(&self.path), edit)?
        } else {
            // An earlier edit of the same change has moved what is in the text.
            self.read_at(project, &self.path)?.data.edit(project.text(&self.path), edit)?
        };
        project.write(&self.path, &text)
    }

    /// Writes the same map at another path, and returns that one. It is for use within a change.
    pub(super) fn copied_to(&self, project: &mut Project, path: &str) -> Result<LoadedMap, EditError> {
        let text = project.text(&self.path).to_owned();
        project.write(path, &text)?;
        self.read_at(project, path)
    }

    fn read_at(&self, project: &Project, path: &str) -> Result<LoadedMap, EditError> {
        let request = MapRequest { path: path.to_owned(), level: None };
        load(project, self.line.clone(), request, &mut Vec::new()).map_err(|_| EditError::MapGone)
    }

    fn is_up_to_date(&self, project: &Project) -> bool {
        let is_same =
            |path: &str, old: Option<&Arc<[u8]>>| project.bytes(path).map(Arc::as_ptr) == old.map(Arc::as_ptr);
        self.sources.iter().all(|(path, old)| is_same(path, old.as_ref()))
    }
}

/// Where a layer of the stack comes from.
pub(super) struct LayerOrigin {
    pub name: String,
    /// Its file, by index in [`SceneMaps::files`].
    pub file: usize,
    pub index_in_file: usize,
}

/// Why there is no map to show.
#[derive(Debug, thiserror::Error)]
pub(super) enum LoadError {
    #[error("There is no map called {0}.")]
    Missing(String),
    #[error("{path}: {cause}")]
    Unreadable { path: String, cause: MapError },
    #[error(transparent)]
    UnreadableLevel(#[from] WorldError),
    #[error("{path}: {cause}")]
    NoSuchLevel { path: String, cause: NoSuchLevel },
}

/// What was last loaded.
#[derive(PartialEq)]
struct LoadKey {
    scene: String,
    level: Option<String>,
    floor: usize,
    revision: u64,
}

/// A scene's layers, lowest first. A stroke paints on these, and they are written to their files when it ends.
#[derive(Default)]
pub(super) struct SceneMaps {
    /// It is empty for a maze, which has a layer but no file.
    pub files: Vec<LoadedMap>,
    pub layers: Vec<Grid<i32>>,
    /// One for each layer that has a file.
    pub origins: Vec<LayerOrigin>,
    /// The paths of all the scene's floors, if it has floors.
    pub floor_paths: Vec<String>,
    pub error: Option<LoadError>,
    loaded: Option<LoadKey>,
}

/// A scene's lines with this word: its own, and those that it inherits.
pub(super) fn scene_lines<'a>(outlines: &'a Outlines, scene: &str, word: &str) -> Vec<&'a Item> {
    let Some(scene) = outlines.named("scene", scene) else { return Vec::new() };
    outlines.merged_children(scene).into_iter().filter(|line| line.name == word).collect()
}

/// The names of the scenes that are not templates.
pub(super) fn playable_scenes(outlines: &Outlines) -> impl Iterator<Item = &str> {
    outlines.declarations("scene").filter(|scene| !scene.is_on("template")).map(Item::title)
}

impl SceneMaps {
    /// In tiles.
    pub(super) fn size(&self) -> IVec2 {
        let of_first_file = self.files.first().map_or(IVec2::ZERO, |file| file.data.size);
        self.layers.first().map_or(of_first_file, Grid::size)
    }

    /// The first file that is of a format which is only read.
    pub(super) fn read_only_file(&self) -> Option<&LoadedMap> {
        self.files.iter().find(|file| !file.data.capabilities.edit_tiles)
    }

    /// Whether there are files, and none of them can be painted on.
    pub(super) fn is_read_only(&self) -> bool {
        !self.files.is_empty() && self.files.iter().all(|file| !file.data.capabilities.edit_tiles)
    }

    /// The file that a layer is in.
    pub(super) fn file_of(&self, layer: usize) -> Option<&LoadedMap> {
        self.files.get(self.origins.get(layer)?.file)
    }

    /// How many layers come from one file.
    pub(super) fn count_layers_in(&self, file: usize) -> usize {
        self.origins.iter().filter(|origin| origin.file == file).count()
    }

    /// Has the next refresh throw away whatever has been painted and not written.
    pub(super) fn discard_painting(&mut self) {
        self.loaded = None;
    }

    /// Brings the layers up to date with the project, and returns whether they had to be loaded again.
    pub(super) fn refresh(&mut self, project: &Project, name: &str, floor: usize, compiled: Option<&Scene>) -> bool {
        let mut level = compiled.and_then(|scene| scene.level.clone());
        let key = Some(LoadKey { scene: name.to_owned(), level: level.clone(), floor, revision: project.revision() });
        // A maze's size comes from the compiled scene, which lags behind the project.
        let maze_layout = compiled.map(|scene| &scene.layout).filter(|layout| matches!(layout, Layout::Maze { .. }));
        if self.loaded == key && maze_layout.is_none_or(|layout| layout.size() == self.size()) {
            return false;
        }
        let mut old_files = std::mem::take(self).files;
        self.loaded = key;
        let outlines = project.outlines();
        let floors = scene_lines(&outlines, name, "floor");
        self.floor_paths = floors.iter().map(|line| project.source().map_path(line.title())).collect();
        let lines = match floors.get(floor) {
            Some(&line) => vec![line],
            None => scene_lines(&outlines, name, "map"),
        };
        for line in lines {
            // The compiled scene knows which level its first map is, however its line spells that, or leaves it out.
            let level = level.take().filter(|_| floors.is_empty()).or(line.text("level").map(str::to_owned));
            let request = MapRequest { path: project.source().map_path(line.title()), level };
            match load(project, line.address.clone(), request, &mut old_files) {
                Ok(file) => self.add_file(file),
                Err(error) => self.error = Some(error),
            }
        }
        if let Some(example) = maze_layout.and_then(example_maze) {
            self.layers = vec![example];
        }
        true
    }

    fn add_file(&mut self, file: LoadedMap) {
        let layers = &file.data.layers;
        // A grid of numbers has no name of its own.
        let goes_by_file_name = layers.len() == 1 && file.data.tilesets.is_none();
        for (index_in_file, layer) in layers.iter().enumerate() {
            let name = if goes_by_file_name { file_stem(&file.path) } else { &layer.name };
            self.origins.push(LayerOrigin { name: name.to_owned(), file: self.files.len(), index_in_file });
            self.layers.push(layer.tiles.clone());
        }
        self.files.push(file);
    }

    /// Writes the layers to their files, as one step.
    pub(super) fn commit(&mut self, editor: &mut EditorState, label: &str) {
        self.commit_with(editor, label, IVec2::ZERO, |_| Ok(()));
    }

    /// Writes the layers, moves the files' objects by `object_shift`, and does `also`, all as one step.
    pub(super) fn commit_with(
        &mut self,
        editor: &mut EditorState,
        label: &str,
        object_shift: IVec2,
        also: impl FnOnce(&mut Project) -> Result<(), EditError>,
    ) {
        self.discard_painting();
        let mut texts = Vec::new();
        for (index, file) in self.files.iter().enumerate().filter(|(_, file)| file.data.capabilities.edit_tiles) {
            let layers = self.layers_in(index);
            match file.data.edit(editor.project.text(&file.path), &MapEdit::SetTiles { layers: &layers, object_shift })
            {
                Ok(text) => texts.push((&file.path, text)),
                Err(reason) => {
                    refuse(editor, file, &layers, reason.to_string());
                    return;
                }
            }
        }
        editor.change(label, |project| {
            for (path, text) in &texts {
                project.write(path, text)?;
            }
            also(project)
        });
    }

    /// Writes the layers to their files. It is for use within a change.
    pub(super) fn write(&self, project: &mut Project) -> Result<(), EditError> {
        for (index, file) in self.files.iter().enumerate() {
            file.edit(project, &MapEdit::SetTiles { layers: &self.layers_in(index), object_shift: IVec2::ZERO })?;
        }
        Ok(())
    }

    fn layers_in(&self, file: usize) -> Vec<Grid<i32>> {
        let with_origins = self.layers.iter().zip(&self.origins);
        with_origins.filter(|(_, origin)| origin.file == file).map(|(layer, _)| layer.clone()).collect()
    }
}

/// Says why a file cannot hold these layers, and offers another style if that could.
fn refuse(editor: &mut EditorState, file: &LoadedMap, layers: &[Grid<i32>], reason: String) {
    editor.show_error(format!("{} cannot be changed like this: {reason}.", file.path));
    let is_resized = layers.iter().any(|layer| layer.size() != file.data.size);
    if !is_resized
        && let Ok(restyled_text) =
            file.data.edit(editor.project.text(&file.path), &MapEdit::SetTilesRestyled { layers })
    {
        editor.prompt = Some(Prompt::Restyle { path: file.path.clone(), reason, restyled_text });
    }
}

/// Reads the map that a line names. One of `old_files` is taken instead if none of its files has changed.
fn load(
    project: &Project,
    line: Address,
    request: MapRequest,
    old_files: &mut Vec<LoadedMap>,
) -> Result<LoadedMap, LoadError> {
    if let Some(index) = old_files.iter().position(|old| old.request == request && old.is_up_to_date(project)) {
        return Ok(LoadedMap { line, ..old_files.remove(index) });
    }
    if project.bytes(&request.path).is_none() {
        return Err(LoadError::Missing(request.path));
    }
    let source = project.source();
    let other_files: Vec<&str> = source.paths().collect();
    let read_named = |named: &str| source.read(named).map(<[u8]>::to_vec);
    let unreadable = |cause| LoadError::Unreadable { path: request.path.clone(), cause };
    let mut path = request.path.clone();
    let text = project.text(&path);
    let data = if MapWorld::recognises(text) {
        let world = MapWorld::read(&path, text, &other_files).map_err(unreadable)?;
        let index = request.level.as_deref().map_or(Ok(0), |name| world.find(name));
        let index = index.map_err(|cause| LoadError::NoSuchLevel { path: path.clone(), cause })?;
        path.clone_from(&world.maps[index].file);
        world.read_map(index, read_named)?
    } else {
        MapData::read_among(&path, text, &other_files, read_named).map_err(unreadable)?
    };
    let paths = data.files_used.iter().chain([&request.path]);
    let sources = paths.map(|path| (path.clone(), project.bytes(path).cloned())).collect();
    Ok(LoadedMap { path, line, data, request, sources })
}

/// One of the mazes that a scene could have, and always the same one.
fn example_maze(layout: &Layout) -> Option<Grid<i32>> {
    let &Layout::Maze { cells, passage, wall, floor } = layout else { return None };
    let mut random = 0_usize;
    let openings = generate_maze(cells, passage, |limit| {
        random = (random * 31 + 17) % 9973;
        random % limit
    });
    Some(openings.map(|is_open| if is_open { floor } else { wall }))
}

/// A file's name without its folders and its extension.
fn file_stem(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.rsplit_once('.')).map_or(path, |(stem, _)| stem)
}
