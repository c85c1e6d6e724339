//! Tilesets, and the maps, floors and mazes that scenes are laid out on.

use super::Compiler;
use crate::diagnostic::{clip, no_such};
use crate::line::Line;
use crate::syntax::Span;
use crate::tables::*;
use glam::{IVec2, ivec2};
use std::rc::Rc;
use wickmoor_tilemap::{EMPTY, Grid, GridError, MapFile, reachable};

const MAX_MAZE_CELLS: i32 = 100;

/// A map file, for pointing at its tiles.
pub(super) struct Map {
    pub file: usize,
    pub parsed: Rc<MapFile>,
}

impl Map {
    pub(super) fn span(&self, bytes: &std::ops::Range<usize>) -> Span {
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
        self.scope.owner += 1;
        for ground in line.each("ground") {
            self.mention("ground", ground, "name");
            let colour = ground.colour("colour");
            let scatter = ground.lines.iter().map(|s| (self.ids(s, "sprites"), s.number("density"))).collect();
            tileset.grounds.push(Ground { colour, edge: ground.maybe_colour("edge").unwrap_or(colour), scatter });
        }
        for tile in line.each("tile") {
            self.mention("ground", tile, "ground");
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
            let name = tile.text("name").to_owned();
            tileset
                .tiles
                .insert(tile.number("number") as i32, Tile { name, cut: None, ground, solid, spawn, role, stands });
        }
        tileset
    }

    pub(super) fn lay_out(&mut self, scene: &mut Scene, line: &Line) {
        let maps: Vec<(&Line, Map)> = line.lines.iter().filter_map(|it| Some((it, self.map(it)?))).collect();
        let own = maps.iter().find(|(it, map)| it.name() == "map" && map.parsed.tiled().is_some());
        let id: Option<TilesetId> = match line.find("tiles") {
            Some(tiles) => self.maybe_id(tiles, "tileset"),
            None => own.map(|(_, map)| self.own_tileset(map)),
        };
        let tileset = id.map(|id| self.tables[id].clone());
        let given = ["map", "floor", "maze"].iter().filter(|word| line.find(word).is_some()).count();
        let unread = line.each("map").count() > maps.len();
        if given != 1 || line.find("tiles").is_none() && own.is_none() && !unread {
            self.faults.error(line.span, "a scene needs `tiles`, and one of `map`, `floor` or `maze`");
        }
        let mut floors = Vec::new();
        for (it, map) in &maps {
            let layers: Vec<Grid<i32>> = map.parsed.layers().into_iter().map(|layer| layer.tiles).collect();
            if layers.is_empty() {
                self.faults.error(it.span_of("file"), "this map has no tile layer; add one");
            } else if it.name() == "map" && map.parsed.size() != maps[0].1.parsed.size() {
                self.faults.error(it.span_of("file"), "this layer is not the same size as the first");
            } else if let Some(tileset) = &tileset
                && self.check_numbers(map, &layers, tileset)
                && it.name() == "floor"
            {
                self.check_floor(map, &layers, tileset);
            }
            if it.name() == "map" {
                self.dress(scene, map);
            } else if map.parsed.tiled().is_some_and(|map| !map.objects.is_empty()) {
                self.faults.warn(
                    it.span_of("file"),
                    "a floor's objects are not used; paint tiles that `spawn` instead".into(),
                );
            }
            floors.push(layers);
        }
        scene.tileset = id.unwrap_or_default();
        scene.layout = match line.find("maze") {
            Some(maze) => self.maze(maze, tileset.as_ref()),
            None if line.find("floor").is_some() => Layout::Floors(floors),
            None => Layout::Layers(floors.concat()),
        };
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

    /// The file that a `map` or `floor` line names. Each is read once, however many scenes name it.
    pub(super) fn map(&mut self, line: &Line) -> Option<Map> {
        let (source, written) =
            (self.source, matches!(line.name(), "map" | "floor").then(|| line.maybe_text("file"))??);
        let path = source.map_path(written);
        let Some(file) = source.find(&path) else {
            let maps =
                source.paths().filter(|path| [".txt", ".csv", ".tmx", ".tmj"].iter().any(|end| path.ends_with(end)));
            let message = match source.why_unread(&path) {
                Some(why) => format!("`{}` cannot be used: {why}", clip(&path)),
                None => no_such("map in the quest's folder called", &path, maps),
            };
            self.faults.error(line.span_of("file"), message);
            return None;
        };
        let span = |e: &GridError| Span::new(file, &(e.span.start as u32..e.span.end as u32));
        if !self.faults.fits() {
            return None;
        }
        let parsed = self.maps.entry(file).or_insert_with(|| {
            let map = MapFile::parse(&path, source.files[file].text(), &mut |path| source.read(path));
            let map = map.map_err(|e| self.faults.error(span(&e), e.message)).ok()?;
            map.doubt().into_iter().for_each(|e| self.faults.warn(span(e), e.message.clone()));
            Some(Rc::new(map))
        });
        let parsed = parsed.clone()?;
        // Each `map` is asked for twice: for its objects, and for its tiles.
        let tiles = parsed.tile_count().div_ceil(if line.name() == "map" { 2 } else { 1 });
        self.faults.spend(line.span, 0, tiles).then_some(Map { file, parsed })
    }

    fn unfinished(&mut self, map: &Map, layer: usize, at: IVec2, message: String) {
        self.faults.unfinished(map.span(&map.parsed.span(layer, at)), Some(at), message);
    }

    /// Each unknown number is reported once, where it first stands.
    fn check_numbers(&mut self, map: &Map, layers: &[Grid<i32>], tileset: &Tileset) -> bool {
        // Without its pictures, nobody can tell how many tiles a Tiled map's tilesets have.
        if tileset.cell.is_some() && tileset.pictures.iter().any(|picture| picture.bytes.is_empty()) {
            return true;
        }
        let (mut unknown, mut last) = (std::collections::BTreeSet::new(), EMPTY);
        for (n, (at, number)) in layers.iter().enumerate().flat_map(|(n, it)| it.iter().map(move |cell| (n, cell))) {
            let fresh = std::mem::replace(&mut last, number) != number && number != EMPTY;
            if fresh && tileset.tile(number).is_none() && unknown.len() < 100 && unknown.insert(number) {
                let known: Vec<String> = tileset.tiles.keys().take(30).map(i32::to_string).collect();
                let (place, known) = (row_and_column(at), known.join(", "));
                self.unfinished(map, n, at, format!("{place} is the unknown tile {number}; the tileset has {known}"));
            }
        }
        let spawns = |&(_, number): &(IVec2, i32)| tileset.tile(number).is_some_and(|tile| tile.spawn.is_some());
        if let Some((at, _)) = layers.iter().flat_map(Grid::iter).filter(spawns).nth(MAX_ACTORS - 1) {
            let place = row_and_column(at);
            let message = format!("a scene holds at most {MAX_ACTORS} actors, so from {place} on, tiles spawn none");
            self.faults.warn(map.span(&map.parsed.span(0, at)), message);
        }
        unknown.is_empty()
    }

    /// Actors do not count as obstacles here, since doors open and cracked walls break.
    fn check_floor(&mut self, map: &Map, layers: &[Grid<i32>], tileset: &Tileset) {
        let tiles = |at| layers.iter().filter_map(move |layer| tileset.tile(layer.get(at)?));
        let with = |role| layers[0].iter().map(|(at, _)| at).filter(move |&at| tiles(at).any(|t| t.role == Some(role)));
        let number = |role| {
            let found = tileset.tiles.iter().find(|(_, tile)| tile.role == Some(role));
            found.map_or("a tile with that `role`".to_owned(), |(number, _)| format!("a {number}"))
        };
        let Some(entrance) = with(Role::Entrance).next() else {
            let message =
                format!("from row 1, column 1 on, this floor has no entrance; put {} on it", number(Role::Entrance));
            return self.unfinished(map, 0, IVec2::ZERO, message);
        };
        let start = row_and_column(entrance);
        if let Some(extra) = with(Role::Entrance).nth(1) {
            let message = format!("{} is a second entrance, after {start}; keep one", row_and_column(extra));
            self.unfinished(map, 0, extra, message);
        }
        let reached =
            reachable(&Grid::from_fn(layers[0].size(), |at| tiles(at).all(|it| it.solid == Solid::No)), entrance);
        let exits: Vec<IVec2> = with(Role::Exit).collect();
        if exits.is_empty() {
            let exit = number(Role::Exit);
            let message = format!("no exit can be reached from the entrance at {start}; put {exit} on this floor");
            self.unfinished(map, 0, entrance, message);
        } else if !exits.iter().any(|&exit| reached.get(exit) == Some(true)) {
            let exit = row_and_column(exits[0]);
            let message = format!("the exit at {exit} cannot be reached from the entrance at {start}; open a way");
            self.unfinished(map, 0, exits[0], message);
        }
    }
}
