//! Opening the map that a command is given, which may be one level of a world.

use super::files::read_text;
use crate::error::{CommandError, InFile};
use std::path::{Path, PathBuf};
use wickmoor_base::files::Disk;
use wickmoor_quest::{paths_near, read_file};
use wickmoor_tilemap::{MapData, MapWorld};

#[derive(Debug, thiserror::Error)]
#[error("this is a single map, and --level is for an LDtk project or a Tiled world")]
struct NoLevels;

/// A map that has been read.
pub(super) struct OpenMap {
    pub data: MapData,
    /// The file that its places and faults are in.
    pub file: PathBuf,
    /// Its name, if it is a level of a world.
    pub level: Option<String>,
    /// The names of all that world's levels.
    pub levels: Vec<String>,
}

/// Reads a map or, of a world, the level of this name or else the first.
///
/// Its owner opened it, so it may name files anywhere. One that could be read in two ways is refused.
pub(super) fn open(file: &Path, level: Option<&str>) -> Result<OpenMap, CommandError> {
    let map = read(file, &read_text(file)?, level)?;
    match map.data.ambiguity() {
        Some(error) => Err(error.clone()).in_file(&map.file),
        None => Ok(map),
    }
}

/// Reads the map or the level whose file has this text.
fn read(file: &Path, text: &str, level: Option<&str>) -> Result<OpenMap, CommandError> {
    let path = file.to_string_lossy();
    let near = if MapData::may_name_files(text) { paths_near(&Disk, Path::new(""), &path) } else { Vec::new() };
    let near: Vec<&str> = near.iter().map(String::as_str).collect();
    let read_named = |named: &str| read_file(&Disk, Path::new(named));
    if !MapWorld::recognises(text) {
        if level.is_some() {
            return Err(NoLevels).in_file(file);
        }
        let data = MapData::read_among(&path, text, &near, read_named).in_file(file)?;
        return Ok(OpenMap { data, file: file.to_owned(), level: None, levels: Vec::new() });
    }
    let world = MapWorld::read(&path, text, &near).in_file(file)?;
    let index = level.map_or(Ok(0), |name| world.find(name)).in_file(file)?;
    let data = match world.read_map(index, read_named) {
        Ok(data) => data,
        Err(fault) => return Err(fault.error).in_file(Path::new(&fault.file)),
    };
    let map = &world.maps[index];
    let levels = world.maps.iter().map(|map| map.name.clone()).collect();
    Ok(OpenMap { data, file: PathBuf::from(&map.file), level: Some(map.name.clone()), levels })
}
