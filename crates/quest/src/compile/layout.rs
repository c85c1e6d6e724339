//! The maps, floors or maze that a scene is laid out on.

use super::compiler::Compiler;
use super::floor::{check_floor, check_tile_numbers};
use super::map_plan::PlannedMap;
use crate::diagnostic::Code;
use crate::line::Line;
use crate::tables::{Layout, Scene, Solid, TilesetId};
use crate::words::scene;
use glam::{IVec2, uvec2};
use std::ops::RangeInclusive;
use wickmoor_tilemap::{EMPTY, Grid, MapData};

const MAZE_CELLS: RangeInclusive<u32> = 2..=100;
const MAZE_PASSAGE_TILES: RangeInclusive<u32> = 1..=8;

impl Compiler<'_> {
    /// Gives a scene its tileset, its layout, and all that its maps make solid and show.
    pub(super) fn lay_out(&mut self, scene: &mut Scene, line: &Line, maps: &[PlannedMap], floors: &[PlannedMap]) {
        if self.faults.is_refused() {
            return;
        }
        let tileset = self.scene_tileset(line, maps);
        scene.tileset = tileset.unwrap_or(TilesetId(0));
        for planned in maps {
            self.check_layer_map(planned, &maps[0], tileset);
        }
        for planned in floors {
            self.check_floor_map(planned, tileset);
        }
        scene.layout = if let Some(maze) = line.find() {
            self.maze(maze, tileset)
        } else if line.find::<scene::Floor>().is_some() {
            Layout::Floors(floors.iter().map(|planned| grids(&planned.map.data).collect()).collect())
        } else {
            let ends = maps.iter().map(|planned| planned.map.data.area_in_play().max.as_ivec2());
            let size = ends.fold(IVec2::ZERO, IVec2::max);
            let all_grids = maps.iter().flat_map(|planned| grids(&planned.map.data));
            let mut layers: Vec<Grid<i32>> = all_grids.map(|grid| cropped(grid, size)).collect();
            // A map of objects alone still has a size.
            if layers.is_empty() {
                layers.extend(maps.first().map(|planned| Grid::from_fn(planned.map.data.size, |_| EMPTY)));
            }
            Layout::Layers(layers)
        };
        if tileset.is_some() {
            self.add_map_details(scene, line, maps);
            self.add_surfaces(scene, maps);
        }
    }

    /// Shuts off the empty cells above and to the left of what is painted on each infinite map.
    ///
    /// They stay in the scene so that positions count from the same corner, however far the painting goes.
    pub(super) fn shut_unpainted_margins(&mut self) {
        for (scene, plan) in self.tables.scenes.iter_mut().zip(&self.plans.scenes) {
            let corners = plan.maps.iter().map(|planned| planned.map.data.area_in_play().min.as_ivec2());
            let Some(corner) = corners.reduce(IVec2::min).filter(|&corner| corner != IVec2::ZERO) else { continue };
            scene.first_cell = corner;
            scene.solids = Grid::from_fn(scene.layout.size(), |cell| {
                if cell.cmplt(corner).any() { Solid::Wall } else { scene.solids.get(cell).unwrap_or(Solid::No) }
            });
        }
    }

    /// The tileset that the scene names, or else the first that one of its maps brings.
    fn scene_tileset(&mut self, line: &Line, maps: &[PlannedMap]) -> Option<TilesetId> {
        let tiles = line.find::<scene::Tiles>();
        let self_contained = maps.iter().find(|planned| planned.map.data.tilesets.is_some());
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
            None => self.own_tileset(&self_contained?.map),
        }
    }

    fn check_layer_map(&mut self, planned: &PlannedMap, first: &PlannedMap, tileset: Option<TilesetId>) {
        if planned.map.data.size != first.map.data.size {
            self.faults.error(planned.path_span, Code::INVALID_MAP, "this layer is not the same size as the first");
        } else if let Some(tileset) = tileset {
            check_tile_numbers(&planned.map, &self.tables[tileset], &mut self.faults);
        }
    }

    fn check_floor_map(&mut self, planned: &PlannedMap, tileset: Option<TilesetId>) {
        let PlannedMap { map, path_span, .. } = planned;
        if !map.data.objects.is_empty() {
            let message = "a floor's objects are not used; paint tiles that `spawn` instead";
            self.faults.warn(*path_span, Code::UNUSED_OBJECT, message);
        }
        if map.data.layers.is_empty() {
            self.faults.error(*path_span, Code::INVALID_MAP, "this map has no tile layer; add one");
        } else if let Some(tileset) = tileset
            && check_tile_numbers(map, &self.tables[tileset], &mut self.faults)
        {
            check_floor(map, &self.tables[tileset], &mut self.faults);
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
}

fn grids(map: &MapData) -> impl Iterator<Item = Grid<i32>> {
    map.layers.iter().map(|layer| layer.tiles.clone())
}

fn cropped(grid: Grid<i32>, size: IVec2) -> Grid<i32> {
    if grid.size() == size { grid } else { Grid::from_fn(size, |cell| grid.get(cell).unwrap_or(EMPTY)) }
}
