//! Reading a project's definitions and the places of its levels, and keeping them for reading each level.

use super::EDITOR;
use super::definitions::{Definitions, DefinitionsJson};
use super::error::Cause;
use super::level::read_level;
use super::text::{Identifier, LevelText, Number};
use crate::file_paths::resolve_path;
use crate::formats::importer::{NamedFiles, UnreadableFile};
use crate::formats::json;
use crate::formats::span::{Span, span_in};
use crate::formats::worlds::{WorldDocument, checked_count, checked_pixels};
use crate::model::{MapData, MapError};
use crate::world::{MapWorld, WorldError, WorldMap};
use glam::{DVec2, dvec2};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};
use wickmoor_base::text::decode_text;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a project")]
struct ProjectJson<'a> {
    default_grid_size: Number,
    #[serde(borrow)]
    defs: &'a RawValue,
    world_layout: Option<String>,
    #[serde(borrow, default)]
    levels: Vec<&'a RawValue>,
    /// A project with several worlds has its levels here instead.
    #[serde(borrow, default)]
    worlds: Vec<WorldJson<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a world")]
struct WorldJson<'a> {
    identifier: String,
    world_layout: Option<String>,
    #[serde(borrow)]
    levels: Vec<&'a RawValue>,
}

/// What the project's file says of a level, even if the level has a file of its own.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
struct LevelHeader<'a> {
    #[serde(borrow)]
    identifier: Identifier<'a>,
    iid: Option<String>,
    #[serde(default)]
    world_x: f64,
    #[serde(default)]
    world_y: f64,
    #[serde(default)]
    world_depth: i32,
    px_wid: f64,
    px_hei: f64,
    external_rel_path: Option<String>,
}

/// Where a level is written in the project's file.
#[derive(Debug)]
struct LevelPlace {
    bytes: Span,
    lines_before: usize,
}

/// A picture's bytes, or why it could not be read.
type PictureBytes = Result<Arc<[u8]>, UnreadableFile>;

/// All that the levels of a project share.
#[derive(Debug)]
pub(super) struct Project {
    pub path: String,
    pub cell_size_in_pixels: f32,
    pub definitions: Definitions,
    /// The name of each level, by its iid.
    pub level_names: BTreeMap<String, String>,
    text: String,
    levels: Vec<LevelPlace>,
    /// Each picture that a level has asked for, by its path.
    pictures: Mutex<BTreeMap<String, PictureBytes>>,
}

/// A level that has been placed, before it is known whether its name is its own.
struct ListedLevel<'a> {
    map: WorldMap,
    world_name: &'a str,
    iid: Option<String>,
    text: &'a str,
}

/// Reads the project at `path`, without what is in its levels.
pub(in crate::formats) fn read(path: &str, text: &str) -> Result<MapWorld, MapError> {
    let fault = |cause: Cause| MapError::new(text, 0..0, cause);
    if text.contains("\"layerInstances\"") && !text.contains("\"defs\"") && !text.contains("\"jsonVersion\"") {
        return Err(fault(Cause::LoneLevel));
    }
    let written: ProjectJson = json::parse(text, text, EDITOR)?;
    if written.default_grid_size.0 < 1.0 {
        let start = text.find("\"defaultGridSize\"").unwrap_or(0);
        return Err(MapError::new(text, start..start, Cause::NoTileSize("defaultGridSize".to_owned())));
    }
    let definitions: DefinitionsJson = json::parse(text, written.defs.get(), EDITOR)?;
    let definitions = Definitions::new(definitions)
        .map_err(|cause| MapError::new(text, json::start_of(text, written.defs.get()), cause))?;
    let mut worlds = written.worlds;
    worlds
        .insert(0, WorldJson { identifier: String::new(), world_layout: written.world_layout, levels: written.levels });
    checked_count(worlds.iter().map(|world| world.levels.len()).sum()).map_err(|cause| fault(cause.into()))?;
    let mut levels = list_levels(path, text, &worlds)?;
    if levels.is_empty() {
        return Err(fault(Cause::NoLevels));
    }
    name_levels_apart(text, &mut levels)?;
    let project = Project {
        path: path.to_owned(),
        cell_size_in_pixels: written.default_grid_size.0,
        definitions,
        level_names: levels.iter().filter_map(|level| Some((level.iid.clone()?, level.map.name.clone()))).collect(),
        text: text.to_owned(),
        levels: places_of(text, &levels),
        pictures: Mutex::default(),
    };
    Ok(MapWorld { maps: levels.into_iter().map(|level| level.map).collect(), document: Arc::new(project) })
}

/// Places each level. Each depth of each world is a plane, and a linear world's levels are laid end to end.
fn list_levels<'a>(path: &str, text: &'a str, worlds: &'a [WorldJson]) -> Result<Vec<ListedLevel<'a>>, MapError> {
    let mut levels = Vec::new();
    let mut planes = BTreeMap::new();
    for (world_index, world) in worlds.iter().enumerate() {
        let direction = match world.world_layout.as_deref() {
            Some("LinearHorizontal") => Some(DVec2::X),
            Some("LinearVertical") => Some(DVec2::Y),
            _ => None,
        };
        let mut next_in_line = DVec2::ZERO;
        for level in &world.levels {
            let header: LevelHeader = json::parse(text, level.get(), EDITOR)?;
            let span = span_in(text, header.identifier.written);
            let size = dvec2(header.px_wid, header.px_hei);
            let mut corner = dvec2(header.world_x, header.world_y);
            if let Some(direction) = direction {
                corner = next_in_line;
                next_in_line += size * direction;
            }
            let locate = |cause| MapError::new(text, span.clone(), cause);
            let plane_count = planes.len();
            let map = WorldMap {
                name: header.identifier.name,
                file: header.external_rel_path.map_or(path.to_owned(), |name| resolve_path(path, &name)),
                corner_in_pixels: checked_pixels(corner).map_err(locate)?,
                size_in_pixels: checked_pixels(size).map_err(locate)?,
                plane: *planes.entry((world_index, header.world_depth)).or_insert(plane_count),
                span,
            };
            levels.push(ListedLevel { map, world_name: &world.identifier, iid: header.iid, text: level.get() });
        }
    }
    Ok(levels)
}

/// Puts its world's name before that of each level which has a namesake in another world.
fn name_levels_apart(text: &str, levels: &mut [ListedLevel]) -> Result<(), MapError> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for level in levels.iter() {
        *counts.entry(level.map.name.clone()).or_default() += 1;
    }
    let mut names = BTreeSet::new();
    for level in levels {
        let map = &mut level.map;
        if counts[&map.name] > 1 && !level.world_name.is_empty() {
            map.name = format!("{}_{}", level.world_name, map.name);
        }
        if !names.insert(map.name.clone()) {
            return Err(MapError::new(text, map.span.clone(), Cause::SameName(map.name.clone())));
        }
    }
    Ok(())
}

fn places_of(text: &str, levels: &[ListedLevel]) -> Vec<LevelPlace> {
    let count_lines = |bytes: Span| text[bytes].bytes().filter(|&byte| byte == b'\n').count();
    let mut places = Vec::new();
    let mut counted_bytes = 0;
    let mut lines_before = 0;
    for level in levels {
        let bytes = span_in(text, level.text);
        // `worlds` may come before `levels`.
        if bytes.start < counted_bytes {
            counted_bytes = 0;
            lines_before = 0;
        }
        lines_before += count_lines(counted_bytes..bytes.start);
        counted_bytes = bytes.start;
        places.push(LevelPlace { bytes, lines_before });
    }
    places
}

impl Project {
    /// The bytes of the picture at this path, which is fetched only once for all the levels.
    pub(super) fn picture_bytes(&self, path: &str, files: &mut NamedFiles) -> PictureBytes {
        files.note(path);
        let mut pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);
        pictures.entry(path.to_owned()).or_insert_with(|| files.read(path).map(Arc::from)).clone()
    }
}

impl WorldDocument for Project {
    fn path(&self) -> &str {
        &self.path
    }

    fn other_files(&self) -> &[String] {
        &[]
    }

    fn states_true_sizes(&self) -> bool {
        true
    }

    fn read_map(&self, index: usize, map: &WorldMap, files: &mut NamedFiles) -> Result<MapData, WorldError> {
        let place = &self.levels[index];
        let in_project = LevelText {
            text: &self.text[place.bytes.clone()],
            bytes_before: place.bytes.start,
            lines_before: place.lines_before,
        };
        let in_own_file = |error| WorldError { file: map.file.clone(), error };
        if map.file == self.path {
            return read_level(self, &map.name, in_project, files).map_err(in_own_file);
        }
        let bytes = files.read(&map.file).map_err(|cause| {
            let identifier = self.text.get(map.span.clone()).unwrap_or(in_project.text);
            WorldError { file: self.path.clone(), error: in_project.error(identifier, cause.into()) }
        })?;
        read_level(self, &map.name, LevelText::whole_file(&decode_text(&bytes)), files).map_err(in_own_file)
    }
}
