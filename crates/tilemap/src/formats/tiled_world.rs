//! Tiled's `.world` files, which place maps by a list or by a pattern in their files' names.

use super::importer::{NamedFiles, PROJECT_EXTENSION, UnreadableFile};
use super::json;
use super::span::{Span, excerpt};
use super::worlds::{WorldDocument, WorldFault, checked_count, checked_pixels};
use crate::file_paths::{folders_at_and_above, has_ending, resolve_path};
use crate::model::{MapData, MapError};
use crate::world::{MapWorld, WorldError, WorldMap};
use glam::{DVec2, dvec2};
use regex_lite::{Regex, RegexBuilder};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use wickmoor_base::text::decode_text;

const EDITOR: &str = "Tiled";
const MAX_PATTERNS: usize = 16;
/// The most memory that a pattern may compile to, which also bounds the time that it takes to match a name.
const MAX_PATTERN_BYTES: usize = 8 << 10;
/// The most bytes of files' names that are tried, counted again for each pattern.
const MAX_MATCHED_BYTES: usize = 1 << 20;
/// The most Tiled projects that are remembered for a world's maps to choose from.
const MAX_PROJECTS: usize = 100;
/// The endings of the files that a pattern can match.
const MAP_ENDINGS: [&str; 4] = ["tmx", "tmj", "json", "xml"];

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("this world has no maps: it lists none, and no map beside it fits a pattern")]
    NoMaps,
    #[error("a world can have at most {MAX_PATTERNS} patterns")]
    TooManyPatterns,
    #[error("there are too many maps beside this world to try its patterns on them all; list its maps instead")]
    TooManyNames,
    #[error("`{pattern}` is not a pattern that can be used: {error}")]
    BadPattern { pattern: String, error: regex_lite::Error },
    #[error("`{0}` needs two groups in brackets, for a map's column and row")]
    WrongGroups(String),
    #[error("`{0}` is a world itself, and a world can hold only maps")]
    WorldInWorld(String),
    #[error(transparent)]
    UnreadableFile(UnreadableFile),
}

#[derive(Deserialize)]
#[serde(expecting = "a world")]
struct WorldJson<'a> {
    #[serde(borrow, default)]
    maps: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    patterns: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a map and its place")]
struct MapJson {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    #[serde(default)]
    width: f64,
    #[serde(default)]
    height: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a pattern")]
struct PatternJson {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
    map_width: Option<f64>,
    map_height: Option<f64>,
}

/// A world's own file.
#[derive(Debug)]
struct TiledWorld {
    path: String,
    text: String,
    /// The paths of the Tiled projects that its maps may belong to.
    projects: Vec<String>,
}

/// Whether a text is meant to be a Tiled world.
pub(super) fn recognises(text: &str) -> bool {
    json::is_object_with(text, &["\"fileName\"", "\"regexp\"", "\"onlyShowAdjacentMaps\""])
        && !text.contains("\"tilewidth\"")
}

/// Reads the world at `path`. Its patterns are tried on those of `other_files` that are in its folder.
pub(super) fn read(path: &str, text: &str, other_files: &[&str]) -> Result<MapWorld, MapError> {
    let projects = other_files.iter().filter(|file| has_ending(file, PROJECT_EXTENSION)).take(MAX_PROJECTS);
    let projects = projects.map(|&file| file.to_owned()).collect();
    let world = TiledWorld { path: path.to_owned(), text: text.to_owned(), projects };
    let written: WorldJson = json::parse(text, text, EDITOR)?;
    checked_count(written.maps.len()).map_err(|cause| MapError::new(text, 0..0, cause))?;
    if let Some(pattern) = written.patterns.get(MAX_PATTERNS) {
        return Err(MapError::new(text, json::start_of(text, pattern.get()), Cause::TooManyPatterns));
    }
    let mut maps = Vec::new();
    for entry in written.maps {
        let map: MapJson = json::parse(text, entry.get(), EDITOR)?;
        let span = json::start_of(text, entry.get());
        maps.push(world.place(&map.file_name, dvec2(map.x, map.y), dvec2(map.width, map.height), span)?);
    }
    let names = names_of_maps_beside(path, other_files);
    if names.iter().map(|name| name.len()).sum::<usize>() * written.patterns.len() > MAX_MATCHED_BYTES {
        return Err(MapError::new(text, 0..0, Cause::TooManyNames));
    }
    for entry in written.patterns {
        let pattern: PatternJson = json::parse(text, entry.get(), EDITOR)?;
        maps.extend(world.place_by_pattern(&pattern, &names, json::start_of(text, entry.get()))?);
    }
    // A map that is placed twice is where it is first placed.
    let mut files = BTreeSet::new();
    maps.retain(|map| files.insert(map.file.clone()));
    checked_count(maps.len()).map_err(|cause| MapError::new(text, 0..0, cause))?;
    if maps.is_empty() {
        return Err(MapError::new(text, 0..0, Cause::NoMaps));
    }
    name_maps(&mut maps);
    Ok(MapWorld { maps, document: Arc::new(world) })
}

impl TiledWorld {
    /// A map at its place, named as the world's file names it.
    fn place(&self, file_name: &str, corner: DVec2, size: DVec2, span: Span) -> Result<WorldMap, MapError> {
        let locate = |cause: WorldFault| MapError::new(&self.text, span.clone(), cause);
        Ok(WorldMap {
            name: file_name.to_owned(),
            file: resolve_path(&self.path, file_name),
            corner_in_pixels: checked_pixels(corner).map_err(locate)?,
            size_in_pixels: checked_pixels(size).map_err(locate)?,
            plane: 0,
            span,
        })
    }

    fn place_by_pattern(&self, pattern: &PatternJson, names: &[&str], span: Span) -> Result<Vec<WorldMap>, MapError> {
        let regex = compile(&pattern.regexp).map_err(|cause| MapError::new(&self.text, span.clone(), cause))?;
        let step = dvec2(pattern.multiplier_x.unwrap_or(1.0), pattern.multiplier_y.unwrap_or(1.0));
        let offset = dvec2(pattern.offset_x, pattern.offset_y);
        let size = dvec2(pattern.map_width.unwrap_or(step.x.abs()), pattern.map_height.unwrap_or(step.y.abs()));
        let mut maps = Vec::new();
        for name in names {
            let Some(groups) = regex.captures(name) else { continue };
            // As in Tiled, a group that is no whole number counts as 0.
            let number = |group| groups.get(group).and_then(|found| found.as_str().parse::<i32>().ok()).unwrap_or(0);
            let cell = dvec2(number(1).into(), number(2).into());
            maps.push(self.place(name, cell * step + offset, size, span.clone())?);
        }
        Ok(maps)
    }
}

impl WorldDocument for TiledWorld {
    fn path(&self) -> &str {
        &self.path
    }

    fn other_files(&self) -> &[String] {
        &self.projects
    }

    fn states_true_sizes(&self) -> bool {
        false
    }

    fn read_map(&self, _index: usize, map: &WorldMap, files: &mut NamedFiles) -> Result<MapData, WorldError> {
        let in_world = |cause: Cause| WorldError {
            file: self.path.clone(),
            error: MapError::new(&self.text, map.span.clone(), cause),
        };
        let bytes = files.read(&map.file).map_err(|error| in_world(Cause::UnreadableFile(error)))?;
        let text = decode_text(&bytes);
        if MapWorld::recognises(&text) {
            return Err(in_world(Cause::WorldInWorld(map.file.clone())));
        }
        super::read_single_map(&map.file, &text, files).map_err(|error| WorldError { file: map.file.clone(), error })
    }
}

fn compile(pattern: &str) -> Result<Regex, Cause> {
    let regex = RegexBuilder::new(pattern).size_limit(MAX_PATTERN_BYTES).build();
    let regex = regex.map_err(|error| Cause::BadPattern { pattern: excerpt(pattern), error })?;
    // The whole match counts as a group too.
    if regex.captures_len() != 3 {
        return Err(Cause::WrongGroups(excerpt(pattern)));
    }
    Ok(regex)
}

/// The names, in order, of those files that are in the world's folder and could be maps.
fn names_of_maps_beside<'a>(world_path: &str, files: &[&'a str]) -> Vec<&'a str> {
    let folder = folders_at_and_above(world_path).next().unwrap_or_default();
    let mut names = Vec::new();
    for name in files.iter().filter_map(|path| path.strip_prefix(&folder)) {
        if !name.contains('/') && MAP_ENDINGS.iter().any(|ending| has_ending(name, ending)) {
            names.push(name);
        }
    }
    names.sort_unstable();
    names
}

/// Shortens each name to its file's stem, unless two maps would then share it.
fn name_maps(maps: &mut [WorldMap]) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for map in maps.iter() {
        *counts.entry(stem(&map.file).to_owned()).or_default() += 1;
    }
    for map in maps {
        if counts[stem(&map.file)] == 1 {
            map.name = stem(&map.file).to_owned();
        }
    }
}

fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
