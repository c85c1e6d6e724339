//! What is kept of a Tiled map so that its text can be changed, or written anew.

use super::element::{Address, Element};
use crate::geometry::Bounds;
use crate::grid::cells_within;
use crate::model::{Canvas, MapData};
use crate::tile::EMPTY;
use glam::{IVec2, Vec2, Vec4};

/// The size, in tiles, of the chunks that Tiled makes.
pub(super) const USUAL_CHUNK_SIZE: IVec2 = IVec2::splat(16);

/// A Tiled map's tree, and where each of the map's layers and objects is in it.
#[derive(Debug)]
pub(super) struct TiledDocument {
    pub root: Element,
    /// A few words for each thing that the file holds and the tree has no place for.
    pub left_out_of_tree: Vec<String>,
    pub cell_size_in_pixels: Vec2,
    pub is_infinite: bool,
    /// The cell of Tiled's that is the map's (0, 0). An infinite map is cropped to its chunks.
    pub origin: IVec2,
    /// One for each of the map's layers of tiles.
    pub layers: Vec<LayerSource>,
    /// One for each of the map's objects.
    pub objects: Vec<ObjectSource>,
}

/// A layer of tiles as the file has it.
#[derive(Debug)]
pub(super) struct LayerSource {
    pub address: Address,
    pub chunks: Vec<Chunk>,
}

/// A rectangle of tiles as the file has it: one chunk of an infinite layer, or the whole of a finite one.
#[derive(Debug)]
pub(super) struct Chunk {
    /// Its top left cell, by Tiled's coordinates.
    pub corner: IVec2,
    pub size: IVec2,
    /// Tiled's global id of each tile, row by row.
    pub gids: Vec<u32>,
}

/// An object as the file has it.
#[derive(Debug)]
pub(super) struct ObjectSource {
    pub address: Address,
    /// Its `x` and `y`.
    pub position_in_pixels: Vec2,
}

impl Chunk {
    /// Its cells by Tiled's coordinates, in the order of `gids`.
    pub(super) fn cells(&self) -> impl Iterator<Item = IVec2> {
        cells_within(self.size).map(|cell| self.corner + cell)
    }
}

impl TiledDocument {
    pub(super) fn layer_element(&self, layer: usize) -> &Element {
        self.root.descendant(&self.layers[layer].address)
    }

    pub(super) fn object_element(&self, object: usize) -> &Element {
        self.root.descendant(&self.objects[object].address)
    }

    /// The picture that Tiled would export. It grows to hold the layers that are offset, and has no background.
    pub(super) fn canvas_of(&self, map: &MapData) -> Canvas {
        let cells = self.cells_exported(map);
        let offsets = map.stack.iter().map(|layer| layer.appearance.offset_in_pixels);
        let start = cells.min * self.cell_size_in_pixels + offsets.clone().fold(Vec2::ZERO, Vec2::min).floor();
        let end = cells.max * self.cell_size_in_pixels + offsets.fold(Vec2::ZERO, Vec2::max).ceil();
        Canvas { corner_in_pixels: start, size_in_pixels: end - start, background: Vec4::ZERO }
    }

    /// Tiled draws an infinite map as far as its tiles go, in chunks of the usual size whatever the file's are.
    fn cells_exported(&self, map: &MapData) -> Bounds {
        let whole_map = Bounds { min: Vec2::ZERO, max: map.size.as_vec2() };
        if !self.is_infinite {
            return whole_map;
        }
        let mut first_chunk = IVec2::MAX;
        let mut last_chunk = IVec2::MIN;
        for (cell, tile) in map.layers.iter().flat_map(|layer| layer.tiles.iter()) {
            if tile != EMPTY {
                let chunk = (cell + self.origin).div_euclid(USUAL_CHUNK_SIZE);
                first_chunk = first_chunk.min(chunk);
                last_chunk = last_chunk.max(chunk);
            }
        }
        let has_tiles = first_chunk.x <= last_chunk.x;
        if !has_tiles {
            return whole_map;
        }
        let corner_of = |chunk: IVec2| (chunk * USUAL_CHUNK_SIZE - self.origin).as_vec2();
        Bounds { min: corner_of(first_chunk), max: corner_of(last_chunk + 1) }
    }
}
