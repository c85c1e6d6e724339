//! Tilesets, and the maps, floors and mazes that scenes are laid out on.

use super::Compiler;
use crate::diagnostic::no_such;
use crate::line::Line;
use crate::syntax::Span;
use crate::tables::*;
use glam::{IVec2, ivec2};
use wickmoor_tilemap::{Grid, NumberGrid, Steps, shortest_walk};

const EMPTY: i32 = -1;
const MAX_MAZE_CELLS: i32 = 100;

/// A map file, for pointing at its tiles.
struct MapFile {
    file: usize,
    grid: NumberGrid,
}

impl MapFile {
    fn span(&self, at: IVec2) -> Span {
        let bytes = self.grid.span(at).unwrap_or_default();
        Span::new(self.file, &(bytes.start as u32..bytes.end as u32))
    }
}

fn row_and_column(at: IVec2) -> String {
    format!("row {}, column {}", at.y + 1, at.x + 1)
}

impl Compiler<'_> {
    pub(super) fn tileset(&mut self, line: &Line) -> Tileset {
        let names: Vec<&str> = line.each("ground").map(|ground| ground.text("name")).collect();
        let mut tileset = Tileset::default();
        for ground in line.each("ground") {
            let colour = ground.colour("colour");
            let scatter = ground.lines.iter().map(|s| (self.ids(s, "sprites"), s.number("density"))).collect();
            tileset.grounds.push(Ground { colour, edge: ground.maybe_colour("edge").unwrap_or(colour), scatter });
        }
        for tile in line.each("tile") {
            let ground = tile.maybe_text("ground").and_then(|name| {
                let found = names.iter().position(|&other| other == name);
                if found.is_none() {
                    self.faults.error(tile.span_of("ground"), no_such("ground", name, names.iter().copied()));
                }
                found
            });
            let mut stand = |s: &Line| Stand {
                sprites: self.ids(s, "sprites"),
                jitter: s.number("jitter"),
                density: s.number("density"),
                flat: s.switch("flat"),
            };
            let stands = tile.lines.iter().map(&mut stand).collect();
            let solid = tile.choice("solid", &[Solid::No, Solid::Low, Solid::Wall]);
            let role = tile.get("role").map(|_| tile.choice("role", &[Role::Entrance, Role::Exit]));
            let spawn = self.maybe_id(tile, "spawn");
            tileset.tiles.insert(tile.number("number") as i32, Tile { ground, solid, spawn, role, stands });
        }
        tileset
    }

    pub(super) fn layout(&mut self, scene: &Line) -> (TilesetId, Layout) {
        let id: Option<TilesetId> = scene.find("tiles").and_then(|tiles| self.maybe_id(tiles, "tileset"));
        let tileset = id.map(|id| self.tables[id].clone());
        let given = ["map", "floor", "maze"].iter().filter(|word| scene.find(word).is_some()).count();
        if given != 1 || scene.find("tiles").is_none() {
            self.faults.error(scene.span, "a scene needs `tiles`, and one of `map`, `floor` or `maze`");
        }
        let layout = if let Some(maze) = scene.find("maze") {
            self.maze(maze, tileset.as_ref())
        } else if scene.find("floor").is_some() {
            Layout::Floors(self.maps(scene, "floor", tileset.as_ref()))
        } else {
            Layout::Layers(self.maps(scene, "map", tileset.as_ref()))
        };
        (id.unwrap_or_default(), layout)
    }

    fn maze(&mut self, line: &Line, tileset: Option<&Tileset>) -> Layout {
        let [width, height, passage, wall, floor] =
            ["width", "height", "passage", "wall", "floor"].map(|part| line.number(part) as i32);
        if width.min(height) < 2 || width.max(height) > MAX_MAZE_CELLS || !(1..=8).contains(&passage) {
            self.faults
                .error(line.span, format!("a maze is 2 to {MAX_MAZE_CELLS} cells each way, with passages of 1 to 8"));
        }
        for (part, number) in [("wall", wall), ("floor", floor)] {
            if tileset.is_some_and(|tileset| !tileset.tiles.contains_key(&number)) {
                self.faults
                    .error(line.span_of(part), format!("the tileset has no tile {number} for the maze's {part}"));
            }
        }
        Layout::Maze { cells: ivec2(width, height), passage, wall, floor }
    }

    fn maps(&mut self, scene: &Line, word: &str, tileset: Option<&Tileset>) -> Vec<Grid<i32>> {
        let mut grids: Vec<Grid<i32>> = Vec::new();
        for line in scene.each(word) {
            let Some(map) = self.map_file(line) else { continue };
            if let Some(tileset) = tileset
                && self.check_numbers(&map, tileset)
                && word == "floor"
            {
                self.check_floor(&map, tileset);
            }
            if word == "map" && grids.first().is_some_and(|first| first.size() != map.grid.tiles().size()) {
                self.faults.error(line.span_of("file"), "this layer is not the same size as the first");
            }
            grids.push(map.grid.tiles().clone());
        }
        grids
    }

    fn map_file(&mut self, line: &Line) -> Option<MapFile> {
        let (written, files) = (line.maybe_text("file")?, &self.source.files);
        let path = written.replace('\\', "/");
        let Some(file) =
            files.iter().position(|file| file.path == written || file.path == path.trim_start_matches("./"))
        else {
            let maps =
                files.iter().map(|file| &file.path[..]).filter(|path| path.ends_with(".txt") || path.ends_with(".csv"));
            self.faults.error(line.span_of("file"), no_such("map in the quest's folder called", &path, maps));
            return None;
        };
        let grid = NumberGrid::parse(files[file].text());
        let report = |e: wickmoor_tilemap::GridError| {
            self.faults.error(Span::new(file, &(e.span.start as u32..e.span.end as u32)), e.message);
        };
        Some(MapFile { file, grid: grid.map_err(report).ok()? })
    }

    /// Each unknown number is reported once, where it first stands.
    fn check_numbers(&mut self, map: &MapFile, tileset: &Tileset) -> bool {
        let mut unknown = std::collections::BTreeSet::new();
        for (at, number) in map.grid.tiles().iter() {
            if number != EMPTY && !tileset.tiles.contains_key(&number) && unknown.insert(number) {
                let known: Vec<String> = tileset.tiles.keys().take(30).map(i32::to_string).collect();
                let message = format!(
                    "{} is the unknown tile {number}; the tileset has {}",
                    row_and_column(at),
                    known.join(", ")
                );
                self.faults.error(map.span(at), message);
            }
        }
        unknown.is_empty()
    }

    /// Actors do not count as obstacles here, since doors open and cracked walls break.
    fn check_floor(&mut self, map: &MapFile, tileset: &Tileset) {
        let tiles = map.grid.tiles();
        let tile = |at| tileset.tiles.get(&tiles.get(at)?);
        let with =
            |role| tiles.iter().map(|(at, _)| at).filter(move |&at| tile(at).is_some_and(|t| t.role == Some(role)));
        let number = |role| {
            let found = tileset.tiles.iter().find(|(_, tile)| tile.role == Some(role));
            found.map_or("a tile with that `role`".to_owned(), |(number, _)| format!("a {number}"))
        };
        let Some(entrance) = with(Role::Entrance).next() else {
            let message =
                format!("from row 1, column 1 on, this floor has no entrance; put {} on it", number(Role::Entrance));
            return self.faults.error(map.span(IVec2::ZERO), message);
        };
        let start = row_and_column(entrance);
        if let Some(extra) = with(Role::Entrance).nth(1) {
            let message = format!("{} is a second entrance, after {start}; keep one", row_and_column(extra));
            self.faults.error(map.span(extra), message);
        }
        let open = |at| tiles.get(at).is_some() && tile(at).is_none_or(|tile| tile.solid == Solid::No);
        let exits: Vec<IVec2> = with(Role::Exit).collect();
        if exits.is_empty() {
            let message = format!(
                "no exit can be reached from the entrance at {start}; put {} on this floor",
                number(Role::Exit)
            );
            self.faults.error(map.span(entrance), message);
        } else if !exits.iter().take(64).any(|&exit| shortest_walk(entrance, exit, Steps::Straight, open).is_some()) {
            let message = format!(
                "the exit at {} cannot be reached from the entrance at {start}; open a way",
                row_and_column(exits[0])
            );
            self.faults.error(map.span(exits[0]), message);
        }
    }
}
