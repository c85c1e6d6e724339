//! Reading the maps and worlds that lines name. Each is parsed once, however many scenes play it.

use super::compiler::{Compiler, cannot_be_used};
use super::levels::level_spelt_like;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::folder::ReadError;
use crate::limits::MAX_WORLD_FILES;
use crate::line::Argument;
use crate::paths::extension;
use crate::span::Span;
use crate::words::kinds::Plain;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::Range;
use std::rc::Rc;
use wickmoor_tilemap::{MapData, MapError, MapWorld, map_extensions};

/// What tells one map from all others, whether it is named by itself or as a part of a world.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MapKey {
    /// The path of the file that holds it.
    path: String,
    /// Its position in its world, if the world's own file holds it.
    level: Option<usize>,
}

impl MapKey {
    pub(super) fn of_level(world: &MapWorld, index: usize) -> MapKey {
        let path = world.maps[index].file.clone();
        MapKey { level: (path == world.path()).then_some(index), path }
    }

    pub(super) fn of_file(path: &str) -> MapKey {
        MapKey { path: path.to_owned(), level: None }
    }
}

/// A map, with what is needed to point into its file.
#[derive(Clone)]
pub(super) struct MapFile {
    /// The file's position among the quest's.
    pub file: usize,
    pub key: MapKey,
    /// The position among the quest's files of the world that it was named through.
    pub world: Option<usize>,
    /// What that world calls it.
    pub level: Option<String>,
    pub data: Rc<MapData>,
}

impl MapFile {
    pub(super) fn span(&self, bytes: &Range<usize>) -> Span {
        Span::new(self.file, bytes)
    }
}

/// The maps and worlds that have been read.
#[derive(Default)]
pub(super) struct MapFiles {
    /// One that is broken is `None`.
    maps: BTreeMap<MapKey, Option<MapFile>>,
    /// By their files' positions. A file that is no world, or a broken one, is `None`.
    worlds: BTreeMap<usize, Option<Rc<MapWorld>>>,
    /// The maps of all those worlds.
    in_worlds: BTreeSet<MapKey>,
    /// The maps that some scene plays.
    played: BTreeSet<MapKey>,
    /// The messages about files that many maps may share, each of which is given once.
    messages_given: BTreeSet<String>,
}

impl MapFiles {
    /// Every world that has been read.
    pub(super) fn worlds(&self) -> impl Iterator<Item = &Rc<MapWorld>> {
        self.worlds.values().flatten()
    }

    pub(super) fn world(&self, file: usize) -> Option<&Rc<MapWorld>> {
        self.worlds.get(&file)?.as_ref()
    }

    pub(super) fn is_in_a_world(&self, key: &MapKey) -> bool {
        self.in_worlds.contains(key)
    }

    /// A map that has been read already.
    pub(super) fn map(&self, key: &MapKey) -> Option<&MapFile> {
        self.maps.get(key)?.as_ref()
    }
}

impl Compiler<'_> {
    /// The map that a line names: a file of its own, or else the level of a world. With no level, that is the first.
    pub(super) fn read_map(&mut self, path: Argument<Plain>, level: Option<Argument<Plain>>) -> Option<MapFile> {
        let file = self.map_file_index(path)?;
        let level = level.filter(|level| level.is_given());
        if !self.is_world(file) {
            if let Some(level) = level {
                let message = "only an LDtk project or a Tiled world has levels; leave out `level=`";
                self.faults.error(level.span(), Code::WRONG_VALUE, message);
            }
            return self.read_whole_file(file);
        }
        let world = self.read_world(file)?;
        let index = match level {
            Some(level) => self.level_index(&world, level)?,
            None => 0,
        };
        self.read_level(file, index)
    }

    /// The position among the quest's files of the one that a `map` or a `floor` names.
    pub(super) fn map_file_index(&mut self, argument: Argument<Plain>) -> Option<usize> {
        let path = self.source.map_path(argument.text()?);
        let file = self.source.index_of(&path);
        if file.is_none() {
            self.report_missing_map(&path, argument.span());
        }
        file
    }

    pub(super) fn is_world(&self, file: usize) -> bool {
        self.maps.worlds.contains_key(&file) || MapWorld::recognises(self.source.all_files()[file].text())
    }

    /// The world that a line names.
    pub(super) fn read_world(&mut self, file: usize) -> Option<Rc<MapWorld>> {
        if let Err(error) = self.parse_world(file) {
            self.faults.error(Span::new(file, &error.span), Code::INVALID_MAP, error.message());
        }
        self.maps.world(file).cloned()
    }

    /// Reads the Tiled worlds that no line names, which still join their maps. The quest can do without one.
    pub(super) fn read_other_worlds(&mut self) {
        let source = self.source;
        let files: Vec<usize> = source.worlds().filter_map(|path| source.index_of(path)).collect();
        if let Some(&extra) = files.get(MAX_WORLD_FILES) {
            let message = format!("a quest can have at most {MAX_WORLD_FILES} .world files");
            return self.faults.refuse(Span::new(extra, &(0..0)), message);
        }
        for file in files {
            if let Err(error) = self.parse_world(file) {
                let message = format!("this world joins no maps: {}", error.message());
                self.faults.warn(Span::new(file, &error.span), Code::INVALID_MAP, message);
            }
        }
    }

    /// Reads a world, unless that has been tried already.
    fn parse_world(&mut self, file: usize) -> Result<(), MapError> {
        if self.maps.worlds.contains_key(&file) {
            return Ok(());
        }
        self.maps.worlds.insert(file, None);
        let source_file = &self.source.all_files()[file];
        let paths: Vec<&str> = self.source.paths().collect();
        let world = MapWorld::read(&source_file.path, source_file.text(), &paths)?;
        self.maps.in_worlds.extend((0..world.maps.len()).map(|index| MapKey::of_level(&world, index)));
        self.maps.worlds.insert(file, Some(Rc::new(world)));
        Ok(())
    }

    pub(super) fn level_index(&mut self, world: &MapWorld, level: Argument<Plain>) -> Option<usize> {
        let name = level.text()?;
        let found = world.find(name).ok();
        let found = found.or_else(|| level_spelt_like(world, name));
        if found.is_none() {
            let fault =
                self.faults.no_such(level.span(), "level", name, world.maps.iter().map(|map| map.name.as_str()));
            self.faults.add_error(fault);
        }
        found
    }

    /// One level of the world that has been read from a file.
    pub(super) fn read_level(&mut self, world_file: usize, index: usize) -> Option<MapFile> {
        let world = Rc::clone(self.maps.world(world_file)?);
        let key = MapKey::of_level(&world, index);
        if !self.maps.maps.contains_key(&key) && !self.faults.is_refused() {
            let source = self.source;
            let file_of = |path: &str| source.index_of(path).unwrap_or(world_file);
            let map = match world.read_map(index, |named: &str| source.read(named).map(<[u8]>::to_vec)) {
                Ok(data) => self.accept_map(file_of(&key.path), &key, data),
                Err(fault) => {
                    let span = Span::new(file_of(&fault.file), &fault.error.span);
                    self.faults.error(span, Code::INVALID_MAP, fault.error.message());
                    None
                }
            };
            self.maps.maps.insert(key.clone(), map);
        }
        let level = Some(world.maps[index].name.clone());
        Some(MapFile { world: Some(world_file), level, ..self.maps.map(&key)?.clone() })
    }

    fn read_whole_file(&mut self, file: usize) -> Option<MapFile> {
        let source = self.source;
        let source_file = &source.all_files()[file];
        let key = MapKey::of_file(&source_file.path);
        if !self.maps.maps.contains_key(&key) && !self.faults.is_refused() {
            let read_file = |named: &str| source.read(named).map(<[u8]>::to_vec);
            let paths: Vec<&str> = source.paths().collect();
            let map = match MapData::read_among(&source_file.path, source_file.text(), &paths, read_file) {
                Ok(data) => self.accept_map(file, &key, data),
                Err(error) => {
                    self.faults.error(Span::new(file, &error.span), Code::INVALID_MAP, error.message());
                    None
                }
            };
            self.maps.maps.insert(key.clone(), map);
        }
        self.maps.map(&key).cloned()
    }

    /// Passes on the reader's warnings, unless the map makes the quest too large.
    fn accept_map(&mut self, file: usize, key: &MapKey, data: MapData) -> Option<MapFile> {
        if !self.faults.spend_tiles(Span::new(file, &(0..0)), tile_cost(&data)) {
            return None;
        }
        if let Some(doubt) = data.ambiguity() {
            self.faults.warn(Span::new(file, &doubt.span), Code::AMBIGUOUS_MAP, doubt.message());
        }
        for left_out in data.not_shown() {
            self.faults.warn(Span::new(file, &left_out.span), Code::NOT_SHOWN, left_out.message());
        }
        Some(MapFile { file, key: key.clone(), world: None, level: None, data: Rc::new(data) })
    }

    /// Reports a file that a map needs and cannot have. However many maps need it, that is one error.
    pub(super) fn report_unread_file(&mut self, span: Span, why: impl Display) {
        let message = why.to_string();
        if self.maps.messages_given.insert(message.clone()) {
            self.faults.add_error(Fault::new(span, Code::UNREADABLE_FILE, message).unfinished(None));
        }
    }

    fn report_missing_map(&mut self, path: &str, span: Span) {
        let fault = match self.source.read(path) {
            Err(ReadError::Missing) | Ok(_) => {
                let maps = self.source.paths().filter(|other| map_extensions().any(|known| known == extension(other)));
                self.faults.no_such(span, "map in the quest's folder called", path, maps)
            }
            Err(why) => Fault::new(span, Code::UNREADABLE_FILE, cannot_be_used(path, why)),
        };
        self.faults.add_error(fault);
    }

    /// Counts a map's tiles for a scene that plays it, and says whether the quest is still small enough.
    pub(super) fn spend_map(&mut self, span: Span, map: &MapFile) -> bool {
        // Reading it has paid for the first scene.
        self.maps.played.insert(map.key.clone()) || self.faults.spend_tiles(span, tile_cost(&map.data))
    }
}

/// How much of the quest's limit on tiles a map takes up. One that has no layer of tiles is given an empty one.
fn tile_cost(map: &MapData) -> usize {
    /// An object is as much work as this many cells.
    const TILES_PER_OBJECT: usize = 32;
    let loose_count: usize = map.layers.iter().map(|layer| layer.loose_tiles.len()).sum();
    let cell_count = map.tile_count().max(map.size.element_product() as usize);
    cell_count + loose_count + map.objects.len() * TILES_PER_OBJECT
}
