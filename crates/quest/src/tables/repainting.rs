//! Repainting: the action that changes tiles in play, and what a scene must know to follow it.

use super::{Place, Scene, Solid, SolidShape, SolidShapes, Tables};
use glam::{Affine2, IVec2};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_tilemap::Grid;

/// A change to the tile at a place, or to all those in a marker's area.
#[derive(Clone, Debug, PartialEq)]
pub struct SetTile {
    /// The new tile. What it means depends on the scene.
    pub tile: NumberOrName,
    /// Where it goes.
    pub at: Place,
    /// The layer, in place of the topmost that has a tile there. Its number counts from 1.
    pub layer: Option<NumberOrName>,
    /// Whether the change is kept in the save.
    pub is_saved: bool,
}

/// The way that a line calls a tile or a layer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NumberOrName {
    /// By its number.
    Number(i32),
    /// By its name's letters and digits, in lower case.
    Name(String),
}

/// What the quest's `set-tile` lines mean in one scene. It is empty in a quest that has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repainting {
    /// The number of each tile that the lines call for, and that the scene's tileset has.
    pub tiles: BTreeMap<NumberOrName, i32>,
    /// The position of each layer that the lines call for, and that the scene has.
    pub layers: BTreeMap<NumberOrName, usize>,
    /// The cells that the maps make solid with anything but their tiles on the grid. It may be empty.
    pub fixed_cells: Grid<Solid>,
    /// The shapes of those things.
    pub fixed_shapes: Vec<SolidShape>,
    /// For each layer, what each tile blocks there, by its number with any flips.
    pub tile_walls: Vec<BTreeMap<i32, TileWalls>>,
}

/// What one of a map's tiles blocks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileWalls {
    /// How solid it makes its whole cell.
    pub cell: Solid,
    /// Its other solid parts, as they lie when it is in the cell (0, 0).
    pub shapes: Vec<SolidShape>,
}

impl Repainting {
    /// The numbers of all the tiles that can be set.
    pub fn numbers(&self) -> BTreeSet<i32> {
        self.tiles.values().copied().collect()
    }

    /// Whether a tile has solid shapes when it is in a layer.
    pub fn has_shapes(&self, layer: usize, tile: i32) -> bool {
        self.walls_of(layer, tile).is_some_and(|walls| !walls.shapes.is_empty())
    }

    /// What a tile blocks in a layer, unless that is nothing.
    pub fn walls_of(&self, layer: usize, tile: i32) -> Option<&TileWalls> {
        self.tile_walls.get(layer)?.get(&tile)
    }
}

impl Scene {
    /// As [`Scene::solid`], for layers in which tiles have been changed.
    pub fn repainted_solid(&self, tables: &Tables, layers: &[Grid<i32>], cell: IVec2) -> Solid {
        if cell.cmplt(self.first_cell).any() {
            return Solid::Wall;
        }
        let mut solid = self.repainting.fixed_cells.get(cell).unwrap_or(Solid::No);
        for (index, layer) in layers.iter().enumerate() {
            if let Some(walls) = layer.get(cell).and_then(|tile| self.repainting.walls_of(index, tile)) {
                solid = solid.max(walls.cell);
            }
        }
        solid.max(self.solid_by_rules(tables, layers, cell))
    }

    /// The solid shapes that go with [`Scene::repainted_solid`].
    pub fn repainted_shapes(&self, layers: &[Grid<i32>]) -> SolidShapes {
        let mut shapes = self.repainting.fixed_shapes.clone();
        for (layer, tile_walls) in layers.iter().zip(&self.repainting.tile_walls) {
            if tile_walls.values().all(|walls| walls.shapes.is_empty()) {
                continue;
            }
            for (cell, tile) in layer.iter() {
                for shape in tile_walls.get(&tile).into_iter().flat_map(|walls| &walls.shapes) {
                    let outline = shape.outline.transformed(Affine2::from_translation(cell.as_vec2()));
                    shapes.push(SolidShape { outline, solid: shape.solid });
                }
            }
        }
        SolidShapes::new(self.layout.size(), shapes)
    }
}
