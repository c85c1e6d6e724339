//! The maps, floors or maze that a scene is laid out on.

use super::compiler::{Compiler, cannot_be_used};
use super::floor::{check_floor, check_tile_numbers};
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::folder::ReadError;
use crate::line::{Argument, Line};
use crate::paths::extension;
use crate::span::Span;
use crate::tables::{Layout, Scene, TilesetId};
use crate::words::kinds::Plain;
use crate::words::scene;
use glam::uvec2;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use wickmoor_tilemap::{Grid, MapData, map_extensions};

const MAZE_CELLS: RangeInclusive<u32> = 2..=100;
const MAZE_PASSAGE_TILES: RangeInclusive<u32> = 1..=8;

/// A map, with what is needed to point into its file.
pub(super) struct MapFile {
    /// The file's position among the quest's.
    pub file: usize,
    pub data: Rc<MapData>,
}

impl MapFile {
    pub(super) fn span(&self, bytes: &Range<usize>) -> Span {
        Span::new(self.file, bytes)
    }

    fn grids(&self) -> Vec<Grid<i32>> {
        self.data.layers.iter().map(|layer| layer.tiles.clone()).collect()
    }
}

/// A `map` or `floor` line whose file could be read.
struct MapLine {
    is_floor: bool,
    /// Where the file's path is written.
    path_span: Span,
    map: MapFile,
}

impl Compiler<'_> {
    /// Gives a scene its tileset, its layout, and all that its maps say of their layers.
    pub(super) fn lay_out(&mut self, scene: &mut Scene, line: &Line) {
        let maps = self.map_lines(line);
        let tileset = self.scene_tileset(line, &maps);
        scene.tileset = tileset.unwrap_or(TilesetId(0));
        for named in &maps {
            self.check_map(named, &maps[0].map, tileset);
            if !named.is_floor {
                self.add_map_details(scene, &named.map.data);
            } else if !named.map.data.objects.is_empty() {
                let message = "a floor's objects are not used; paint tiles that `spawn` instead";
                self.faults.warn(named.path_span, Code::UNUSED_OBJECT, message);
            }
        }
        scene.layout = if let Some(maze) = line.find() {
            self.maze(maze, tileset)
        } else if line.find::<scene::Floor>().is_some() {
            Layout::Floors(maps.iter().map(|named| named.map.grids()).collect())
        } else {
            Layout::Layers(maps.iter().flat_map(|named| named.map.grids()).collect())
        };
    }

    fn map_lines(&mut self, scene: &Line) -> Vec<MapLine> {
        let mut maps = Vec::new();
        for line in &scene.lines {
            let (path, is_floor) = match scene::Any::of(line) {
                Some(scene::Any::Map(map)) => (map.file(), false),
                Some(scene::Any::Floor(floor)) => (floor.file(), true),
                _ => continue,
            };
            if let Some(map) = self.read_map(path)
                && self.faults.spend_tiles(line.span, map.data.tile_count())
            {
                maps.push(MapLine { is_floor, path_span: path.span(), map });
            }
        }
        maps
    }

    /// The tileset that the scene names, or else the first that one of its maps brings.
    fn scene_tileset(&mut self, line: &Line, maps: &[MapLine]) -> Option<TilesetId> {
        let tiles = line.find::<scene::Tiles>();
        let self_contained = maps.iter().find(|named| !named.is_floor && named.map.data.tilesets.is_some());
        let map_count = line.each::<scene::Map>().count();
        let layouts = [map_count > 0, line.find::<scene::Floor>().is_some(), line.find::<scene::Maze>().is_some()];
        let has_one_layout = layouts.iter().filter(|&&is_given| is_given).count() == 1;
        // A map that could not be read may well have tilesets of its own.
        let may_have_tileset = tiles.is_some() || self_contained.is_some() || map_count > maps.len();
        if !has_one_layout || !may_have_tileset {
            let message = "a scene needs `tiles`, and one of `map`, `floor` or `maze`";
            self.faults.error(line.span, Code::MISSING_LINE, message);
        }
        match tiles {
            Some(tiles) => self.optional_id(tiles.tileset()),
            None => self.add_own_tileset(&self_contained?.map),
        }
    }

    fn check_map(&mut self, named: &MapLine, first: &MapFile, tileset: Option<TilesetId>) {
        let MapLine { is_floor, path_span, map } = named;
        if map.data.layers.is_empty() {
            self.faults.error(*path_span, Code::INVALID_MAP, "this map has no tile layer; add one");
        } else if !is_floor && map.data.size != first.data.size {
            self.faults.error(*path_span, Code::INVALID_MAP, "this layer is not the same size as the first");
        } else if let Some(tileset) = tileset {
            let tileset = &self.tables[tileset];
            let are_all_known = check_tile_numbers(map, tileset, &mut self.faults);
            if *is_floor && are_all_known {
                check_floor(map, tileset, &mut self.faults);
            }
        }
    }

    fn maze(&mut self, line: scene::Maze, tileset: Option<TilesetId>) -> Layout {
        let is_sized = MAZE_CELLS.contains(&line.width()) && MAZE_CELLS.contains(&line.height());
        if !is_sized || !MAZE_PASSAGE_TILES.contains(&line.passage()) {
            let cells = format!("{} to {}", MAZE_CELLS.start(), MAZE_CELLS.end());
            let passages = format!("{} to {}", MAZE_PASSAGE_TILES.start(), MAZE_PASSAGE_TILES.end());
            let message = format!("a maze is {cells} cells each way, with passages of {passages}");
            self.faults.error(line.span, Code::WRONG_VALUE, message);
        }
        let wall = line.wall() as i32;
        let floor = line.floor() as i32;
        for (part, number, span) in [("wall", wall, line.wall_span()), ("floor", floor, line.floor_span())] {
            if tileset.is_some_and(|id| !self.tables[id].tiles.contains_key(&number)) {
                let message = format!("the tileset has no tile {number} for the maze's {part}");
                self.faults.error(span, Code::UNKNOWN_TILE, message);
            }
        }
        let cells = uvec2(line.width(), line.height()).as_ivec2();
        Layout::Maze { cells, passage: line.passage() as i32, wall, floor }
    }

    /// The map that an argument names. Each is parsed once, however many scenes name it.
    pub(super) fn read_map(&mut self, argument: Argument<Plain>) -> Option<MapFile> {
        let path = self.source.map_path(argument.text()?);
        let Some(file) = self.source.index_of(&path) else {
            self.report_missing_map(&path, argument.span());
            return None;
        };
        if self.faults.is_refused() {
            return None;
        }
        if !self.maps.contains_key(&file) {
            let data = self.parse_map(file);
            self.maps.insert(file, data);
        }
        Some(MapFile { file, data: self.maps[&file].clone()? })
    }

    fn parse_map(&mut self, index: usize) -> Option<Rc<MapData>> {
        let source = self.source;
        let file = &source.all_files()[index];
        match MapData::read(&file.path, file.text(), |named: &str| source.read(named).map(<[u8]>::to_vec)) {
            Ok(data) => {
                if let Some(doubt) = data.ambiguity() {
                    self.faults.warn(Span::new(index, &doubt.span), Code::AMBIGUOUS_MAP, doubt.message());
                }
                Some(Rc::new(data))
            }
            Err(error) => {
                self.faults.error(Span::new(index, &error.span), Code::INVALID_MAP, error.message());
                None
            }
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
}
