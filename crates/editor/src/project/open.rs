//! Opening a quest's folder, or a lone map.

use super::error::OpenError;
use super::location::{Location, LoneMap, file_name};
use super::{FileState, Project};
use std::path::Path;
use std::sync::Arc;
use wickmoor_base::files::Files;
use wickmoor_quest::{Folder, ReadError, Source, list_near, read_file};

/// What a grid begins as: a walled room with an entrance and an exit.
const NEW_GRID: &str = "\
0 0 0 0 0 0 0 0 0 0 0 0 0 0
0 1 1 1 1 1 1 1 1 1 1 1 1 0
0 1 2 1 1 1 1 1 1 1 1 1 1 0
0 1 1 1 1 1 1 1 1 1 1 1 1 0
0 1 1 1 1 1 1 1 1 1 1 1 1 0
0 1 1 1 1 1 1 1 1 1 1 1 1 0
0 1 1 1 1 1 1 1 1 1 1 3 1 0
0 1 1 1 1 1 1 1 1 1 1 1 1 0
0 0 0 0 0 0 0 0 0 0 0 0 0 0
";

impl Project {
    /// Opens a quest's folder, or a lone map, to which `game` lends its rules. A grid that is not there yet is begun.
    pub fn open(files: Arc<dyn Files>, path: &Path, game: &Source) -> Result<Project, OpenError> {
        let mut project =
            if files.is_folder(path) { open_quest(files, path, game)? } else { open_lone_map(files, path, game)? };
        project.read_named_files();
        Ok(project)
    }
}

fn open_quest(storage: Arc<dyn Files>, path: &Path, game: &Source) -> Result<Project, OpenError> {
    let folder = Folder::new(&*storage, path).map_err(|cause| OpenError::Folder { path: path.to_owned(), cause })?;
    let root = folder.root().to_owned();
    let mut project = Project::new(Location { storage, root, lone_map: None }, Source::default(), game);
    project.rescan()?;
    if project.outlines.files().next().is_none() {
        return Err(OpenError::NotAQuest(path.to_owned()));
    }
    Ok(project)
}

fn open_lone_map(storage: Arc<dyn Files>, path: &Path, game: &Source) -> Result<Project, OpenError> {
    // Links are followed, so that saving replaces the file and not the link. A new file has none to follow.
    let full_path = match storage.resolve(path) {
        Ok(resolved) => resolved,
        Err(_) => std::path::absolute(path).map_err(|cause| OpenError::Path { path: path.to_owned(), cause })?,
    };
    let name = file_name(&full_path);
    let new_grid = if storage.exists(&full_path) { None } else { new_grid_for(&name) };
    let is_new = new_grid.is_some();
    let bytes = match new_grid {
        Some(text) => text.into_bytes(),
        None => read_file(&*storage, &full_path).map_err(|cause| OpenError::Map { path: path.to_owned(), cause })?,
    };
    let root = full_path.parent().unwrap_or(&full_path).to_owned();
    // The files that the map needs are read afterwards, so that the project keeps track of them.
    let lent = game.with_lone_map(&name, &bytes, |_| Err(ReadError::Missing));
    let lent = lent.ok_or_else(|| OpenError::NoSceneForMap(path.to_owned()))?;
    let near = list_near(&*storage, &root, &name);
    let lone_map = Some(LoneMap { file_name: name.clone(), scene: lent.scene });
    let mut project = Project::new(Location { storage, root, lone_map }, lent.source, game);
    let current = Some(Arc::from(bytes));
    let saved = if is_new { None } else { current.clone() };
    project.files.insert(name, FileState { current, saved, is_disputed: false });
    for (path, bytes) in near.files {
        project.adopt(&path, Some(bytes.into()));
    }
    Ok(project)
}

/// The text that a new file of this name begins with, if the name is a grid's.
fn new_grid_for(file_name: &str) -> Option<String> {
    let (_, extension) = file_name.rsplit_once('.')?;
    match extension.to_lowercase().as_str() {
        "txt" => Some(NEW_GRID.to_owned()),
        "csv" => Some(NEW_GRID.replace(' ', ",")),
        _ => None,
    }
}
