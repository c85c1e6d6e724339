//! The tiles in play, the changes that have been made to them, and the walls that follow from both.

use super::{Actors, Stage, Walls};
use glam::IVec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Layout, Scene, Solid, Tables};
use wickmoor_tilemap::{EMPTY, Grid, unflipped};

/// One cell of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TilePlace {
    /// The layer, counted from 0.
    pub layer: usize,
    /// The cell's column.
    pub x: i32,
    /// The cell's row.
    pub y: i32,
}

impl TilePlace {
    pub(crate) fn new(layer: usize, cell: IVec2) -> TilePlace {
        TilePlace { layer, x: cell.x, y: cell.y }
    }

    /// Its cell.
    pub fn cell(self) -> IVec2 {
        IVec2::new(self.x, self.y)
    }
}

/// What `set-tile` has done to the floor in play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TileChanges {
    pub made: BTreeMap<TilePlace, i32>,
    /// The solid tiles that wait for the hero to step off their cells.
    pub waiting: BTreeMap<TilePlace, i32>,
}

/// All that decides how solid the map's own cells are.
#[derive(Clone, Copy)]
struct MapCells<'a> {
    tables: &'a Tables,
    scene: &'a Scene,
    layers: &'a [Grid<i32>],
    is_repainted: bool,
}

impl<'a> MapCells<'a> {
    fn new(tables: &'a Tables, scene: &'a Scene, floor: usize, own: &'a [Grid<i32>], changes: &TileChanges) -> Self {
        MapCells { tables, scene, layers: layers_in_play(scene, floor, own), is_repainted: !changes.made.is_empty() }
    }

    fn solid(self, cell: IVec2) -> Solid {
        if self.is_repainted {
            self.scene.repainted_solid(self.tables, self.layers, cell)
        } else {
            self.scene.solid(self.tables, self.layers, cell)
        }
    }

    fn is_hazard(self, cell: IVec2) -> bool {
        self.scene.surface(self.tables, self.layers, cell).is_hazard()
    }
}

impl Stage {
    /// The tile numbers of the floor in play, lowest layer first.
    pub fn layers<'a>(&'a self, tables: &'a Tables) -> &'a [Grid<i32>] {
        layers_in_play(&tables[self.scene], self.floor, &self.own_layers)
    }

    /// The number of the topmost tile in a cell, without its flips. What is drawn over the actors does not count.
    pub fn tile_number_at(&self, tables: &Tables, cell: IVec2) -> i32 {
        let tile = self.top_layer_at(tables, cell).and_then(|layer| self.layers(tables)[layer].get(cell));
        tile.map_or(EMPTY, |tile| if tile < 0 { tile } else { unflipped(tile) })
    }

    /// The layer of that tile.
    pub(crate) fn top_layer_at(&self, tables: &Tables, cell: IVec2) -> Option<usize> {
        let layers = self.layers(tables);
        let is_above = |layer: usize| tables[self.scene].layers.get(layer).is_some_and(|look| look.above);
        (0..layers.len()).rfind(|&layer| layers[layer].get(cell).is_some_and(|tile| tile != EMPTY) && !is_above(layer))
    }

    /// Works out the walls afresh, from the map's tiles and the actors that block.
    pub(crate) fn rebuild_walls(&mut self, tables: &Tables) {
        let map = MapCells::new(tables, &tables[self.scene], self.floor, &self.own_layers, &self.tile_changes);
        let size = map.layers.first().map_or(IVec2::ZERO, Grid::size);
        let shapes = if map.is_repainted { map.scene.repainted_shapes(map.layers) } else { map.scene.shapes.clone() };
        self.walls = Walls::new(size, |cell| map.solid(cell), &shapes);
        if map.scene.has_surfaces {
            self.walls.mark_hazards(|cell| map.is_hazard(cell));
        }
        self.follow_blocks(tables);
    }

    /// The walls as they would be if no actor blocked.
    pub(crate) fn walls_of_map(&self, tables: &Tables) -> Walls {
        let map = MapCells::new(tables, &tables[self.scene], self.floor, &self.own_layers, &self.tile_changes);
        let mut walls = self.walls.clone();
        walls.follow_blocks(&Actors::default(), |cell| map.solid(cell));
        walls
    }

    /// Brings the walls up to date with the actors that block. It costs nothing for the size of the map.
    pub(crate) fn follow_blocks(&mut self, tables: &Tables) {
        let map = MapCells::new(tables, &tables[self.scene], self.floor, &self.own_layers, &self.tile_changes);
        self.walls.follow_blocks(&self.actors, |cell| map.solid(cell));
    }

    /// Changes some tiles, and the walls with them. The rest of the map is looked at only if its shapes may have
    /// changed, and this says whether it was.
    pub(crate) fn repaint(&mut self, tables: &Tables, changes: &[(TilePlace, i32)]) -> bool {
        let scene = &tables[self.scene];
        let mut has_reshaped = self.tile_changes.made.is_empty();
        for &(place, tile) in changes {
            let old = self.put_tile(tables, place, tile).unwrap_or(EMPTY);
            has_reshaped |= [old, tile].into_iter().any(|tile| scene.repainting.has_shapes(place.layer, tile));
        }
        if has_reshaped {
            self.rebuild_walls(tables);
            return true;
        }
        let map = MapCells::new(tables, scene, self.floor, &self.own_layers, &self.tile_changes);
        for cell in changes.iter().map(|(place, _)| place.cell()) {
            self.walls.repaint(cell, map.solid(cell), map.is_hazard(cell));
        }
        self.follow_blocks(tables);
        false
    }

    /// Changes one tile and gives the old one, unless the place is off the map. The walls are left as they were.
    pub(crate) fn put_tile(&mut self, tables: &Tables, place: TilePlace, tile: i32) -> Option<i32> {
        let old = self.layers(tables).get(place.layer)?.get(place.cell())?;
        if self.own_layers.is_empty() {
            self.own_layers = self.layers(tables).to_vec();
        }
        self.own_layers[place.layer].set(place.cell(), tile);
        self.tile_changes.made.insert(place, tile);
        Some(old)
    }

    /// Goes back to the tiles that the quest has for this floor, and gives the changes that are undone. A maze stays.
    pub(crate) fn take_tile_changes(&mut self, tables: &Tables) -> TileChanges {
        if !matches!(tables[self.scene].layout, Layout::Maze { .. }) {
            self.own_layers.clear();
        }
        std::mem::take(&mut self.tile_changes)
    }
}

fn layers_in_play<'a>(scene: &'a Scene, floor: usize, own_layers: &'a [Grid<i32>]) -> &'a [Grid<i32>] {
    match &scene.layout {
        Layout::Layers(layers) if own_layers.is_empty() => layers,
        Layout::Floors(floors) if own_layers.is_empty() => &floors[floor],
        _ => own_layers,
    }
}
