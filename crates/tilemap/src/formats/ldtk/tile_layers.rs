//! A layer's tiles, and an IntGrid's values, on the map's grid or loose over it.

use super::catalogue::Catalogue;
use super::definitions::LayerDefinition;
use super::error::{Cause, MAX_VALUE};
use super::instances::{LayerJson, Part};
use super::level::LayerFrame;
use super::text::vector;
use crate::grid::Grid;
use crate::model::{LooseTile, TileLayer};
use crate::tile::{EMPTY, FLIP_X, FLIP_Y};
use glam::{Vec2, ivec2, vec2};

/// LDtk's two bits for flips, and the bits of a tile's number that mean the same.
const FLIP_BITS: [(u8, i32); 2] = [(1, FLIP_X), (2, FLIP_Y)];

/// A layer that is being filled from its lowest tile up.
struct Stacker {
    layer: TileLayer,
    /// The cells that a tile lies on already. Any more must be loose, to be drawn over it.
    is_taken: Grid<bool>,
}

impl Stacker {
    fn new(frame: LayerFrame) -> Stacker {
        Stacker {
            layer: TileLayer { tiles: Grid::from_fn(frame.map_size, |_| EMPTY), ..TileLayer::default() },
            is_taken: Grid::from_fn(frame.map_size, |_| false),
        }
    }

    /// Adds a tile. Those of one layer all have the same size.
    fn add(&mut self, tile: LooseTile) {
        if tile.size_in_tiles != Vec2::ONE {
            self.layer.loose_tiles.push(tile);
            return;
        }
        let first = tile.corner_in_tiles.floor().as_ivec2();
        let last = tile.corner_in_tiles.ceil().as_ivec2();
        if first == last && tile.opacity == 1.0 && self.is_taken.get(first) == Some(false) {
            self.layer.tiles.set(first, tile.tile);
        } else {
            self.layer.loose_tiles.push(tile);
        }
        for cell in [first, ivec2(first.x, last.y), ivec2(last.x, first.y), last] {
            self.is_taken.set(cell, true);
        }
    }
}

/// The tiles of a layer, whether they were painted by hand or by rules.
pub(super) fn read_tiles(
    written: &LayerJson,
    definition: &LayerDefinition,
    frame: LayerFrame,
    catalogue: &mut Catalogue,
) -> Result<TileLayer, Cause> {
    let mut stacker = Stacker::new(frame);
    if written.grid_tiles.is_empty() && written.auto_layer_tiles.is_empty() {
        return Ok(stacker.layer);
    }
    let identifier = &written.identifier;
    let uid = written.tileset_uid.or(definition.tileset_def_uid);
    let tileset = uid.and_then(|uid| catalogue.project.definitions.tilesets.get_key_value(&uid));
    let (&uid, tileset) = tileset.ok_or_else(|| Cause::NoSuchTileset(identifier.name.clone()))?;
    if tileset.path.is_none() {
        catalogue.warn(
            identifier.written,
            Cause::NoPicture { layer: identifier.name.clone(), tileset: tileset.name.clone() },
        );
    }
    let size = Vec2::splat(tileset.tile_size as f32);
    let shift = definition.tile_pivot() * (frame.grid_size - size);
    for tile in written.grid_tiles.iter().chain(&written.auto_layer_tiles) {
        let mut number =
            catalogue.tile(uid, tileset, Part::new(vector(tile.corner_in_picture), size), identifier.written);
        for (written_bit, bit) in FLIP_BITS {
            if tile.flips & written_bit != 0 {
                number |= bit;
            }
        }
        stacker.add(LooseTile {
            tile: number,
            corner_in_tiles: (vector(tile.corner_in_layer) + shift) / frame.pixels_per_tile,
            size_in_tiles: size / frame.pixels_per_tile,
            opacity: tile.opacity.0.clamp(0.0, 1.0),
        });
    }
    Ok(stacker.layer)
}

/// An IntGrid as a layer that has a tile for each of its values but 0.
pub(super) fn read_values(
    written: &LayerJson,
    frame: LayerFrame,
    catalogue: &mut Catalogue,
) -> Result<TileLayer, Cause> {
    let values = filled_cells(written)?;
    let highest = values.iter().map(|filled| filled.value).max().unwrap_or(0);
    let first_number = catalogue.reserve_numbers(highest + 1);
    let cell_size_in_tiles = frame.grid_size / frame.pixels_per_tile;
    let mut stacker = Stacker::new(frame);
    for FilledCell { index, value } in values {
        let number = first_number + value;
        catalogue.define_value(number, written.layer_def_uid, value, written.identifier.written);
        let cell = vec2((index % written.column_count) as f32, (index / written.column_count) as f32);
        stacker.add(LooseTile {
            tile: number,
            corner_in_tiles: cell * frame.grid_size / frame.pixels_per_tile,
            size_in_tiles: Vec2::splat(cell_size_in_tiles),
            opacity: 1.0,
        });
    }
    Ok(stacker.layer)
}

/// A cell of an IntGrid whose value is not 0.
struct FilledCell {
    /// Its place among the layer's cells, row by row.
    index: u32,
    value: i32,
}

fn filled_cells(written: &LayerJson) -> Result<Vec<FilledCell>, Cause> {
    let layer = || written.identifier.name.clone();
    let expected = u64::from(written.column_count) * u64::from(written.row_count);
    let mut cells = Vec::new();
    let mut add = |index: u32, value: i64| {
        if !(0..=MAX_VALUE.into()).contains(&value) {
            return Err(Cause::BadValue { layer: layer(), value });
        }
        if value != 0 {
            cells.push(FilledCell { index, value: value as i32 });
        }
        Ok(())
    };
    if let Some(values) = &written.int_grid_csv {
        if values.len() as u64 != expected {
            return Err(Cause::WrongValueCount { layer: layer(), expected, found: values.len() as u64 });
        }
        for (index, &value) in (0..).zip(values) {
            add(index, value.into())?;
        }
    } else {
        for old in written.int_grid.iter().flatten() {
            if u64::from(old.coord_id) >= expected {
                return Err(Cause::WrongValueCount { layer: layer(), expected, found: u64::from(old.coord_id) + 1 });
            }
            add(old.coord_id, i64::from(old.index) + 1)?;
        }
    }
    Ok(cells)
}
