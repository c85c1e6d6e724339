//! The splices that give layers new tiles, and a map a new size.

use super::document::{Chunk, TiledDocument, USUAL_CHUNK_SIZE};
use super::edit::{move_object, tiles_as_json};
use super::element::Element;
use super::splices::SourceText;
use super::tile_data::{NO_GID, encode_gids, gid_of, replace_gids, tile_of};
use super::tileset::FIRST_BORROWED_TILE;
use crate::grid::{Grid, cells_within};
use crate::model::MapData;
use crate::tile::{EMPTY, unflipped};
use glam::IVec2;
use std::collections::BTreeSet;
use wickmoor_base::text::Splice;

/// A reason why a Tiled map cannot be given some tiles.
#[derive(Debug, thiserror::Error)]
pub(super) enum PaintError {
    #[error("it is an infinite map, which is as large as its chunks; paint further out in Tiled")]
    InfiniteMapResized,
    #[error("its layer `{0}` has no data")]
    NoLayerData(String),
    #[error("only a template names that tile's tileset; add the tileset to the map in Tiled")]
    BorrowedTile,
}

/// Gives each layer its new tiles, and moves the objects by `object_shift` tiles.
pub(super) fn set_tiles(
    document: &TiledDocument,
    source: SourceText,
    map: &MapData,
    new_layers: &[Grid<i32>],
    object_shift: IVec2,
) -> Result<Vec<Splice>, PaintError> {
    let size = new_layers.first().map_or(map.size, Grid::size);
    let is_resized = size != map.size || object_shift != IVec2::ZERO;
    if is_resized && document.is_infinite {
        return Err(PaintError::InfiniteMapResized);
    }
    let mut splices = Vec::new();
    for (index, (layer, tiles)) in map.layers.iter().zip(new_layers).enumerate() {
        if layer.tiles == *tiles {
            continue;
        }
        if highest_tile(tiles) >= FIRST_BORROWED_TILE && highest_tile(&layer.tiles) < FIRST_BORROWED_TILE {
            return Err(PaintError::BorrowedTile);
        }
        let element = document.layer_element(index);
        let Some(data) = element.child("data") else { return Err(PaintError::NoLayerData(layer.name.clone())) };
        if is_resized {
            let gids: Vec<u32> = tiles.cells().iter().map(|&tile| gid_of(tile)).collect();
            splices.push(source.replace_content(data, encode_gids(source, data, &gids, size.x)));
            splices.extend(set_size(source, element, size));
            continue;
        }
        let chunks = &document.layers[index].chunks;
        let painter = LayerPainter { source, data, chunks, origin: document.origin, tiles };
        painter.repaint_chunks(&mut splices);
        if document.is_infinite {
            painter.add_missing_chunks(&mut splices);
        }
    }
    if is_resized {
        splices.extend(set_size(source, &document.root, size));
        for object in 0..document.objects.len() {
            splices.extend(move_object(document, source, object, object_shift.as_vec2()));
        }
    }
    Ok(splices)
}

fn highest_tile(tiles: &Grid<i32>) -> i32 {
    tiles.cells().iter().filter(|&&tile| tile > EMPTY).map(|&tile| unflipped(tile)).max().unwrap_or(EMPTY)
}

fn set_size(source: SourceText, element: &Element, size: IVec2) -> [Splice; 2] {
    [source.set_number(element, "width", size.x), source.set_number(element, "height", size.y)]
}

/// The writer of new tiles into one layer whose size stays the same.
struct LayerPainter<'a> {
    source: SourceText<'a>,
    /// The layer's `<data>`.
    data: &'a Element,
    chunks: &'a [Chunk],
    /// The cell of Tiled's that is (0, 0) in `tiles`.
    origin: IVec2,
    tiles: &'a Grid<i32>,
}

impl LayerPainter<'_> {
    /// The gid for a cell of Tiled's. If its tile is the same, so is its gid, with any bits that mean nothing here.
    fn new_gid(&self, cell: IVec2, old_gid: u32) -> u32 {
        match self.tiles.get(cell - self.origin) {
            Some(tile) if tile != tile_of(old_gid) => gid_of(tile),
            _ => old_gid,
        }
    }

    fn repaint_chunks(&self, splices: &mut Vec<Splice>) {
        // A layer that has no `<chunk>` holds its one chunk in `<data>` itself.
        let contents = self.data.children_named("chunk").chain([self.data]);
        for (chunk, content) in self.chunks.iter().zip(contents) {
            let gids: Vec<u32> = chunk.cells().zip(&chunk.gids).map(|(cell, &old)| self.new_gid(cell, old)).collect();
            if gids != chunk.gids {
                splices.extend(replace_gids(self.source, self.data, content, &chunk.gids, &gids, chunk.size.x));
            }
        }
    }

    /// Adds chunks for the tiles that have been painted where the layer has none.
    fn add_missing_chunks(&self, splices: &mut Vec<Splice>) {
        let size = self.chunks.first().map_or(USUAL_CHUNK_SIZE, |chunk| chunk.size);
        let corners = self.corners_of_missing_chunks(size);
        if corners.is_empty() {
            return;
        }
        let new_chunks: Vec<String> = corners.into_iter().map(|corner| self.write_chunk(corner, size)).collect();
        let separator = if self.source.is_json { "," } else { "" };
        let text = new_chunks.join(separator);
        splices.push(match self.data.children.last() {
            Some(last) => Splice::insert(last.span.end, format!("{separator}{text}")),
            None => self.source.replace_content(self.data, text),
        });
    }

    fn corners_of_missing_chunks(&self, chunk_size: IVec2) -> Vec<IVec2> {
        let mut needs_chunk = self.tiles.map(|tile| tile != EMPTY);
        for cell in self.chunks.iter().flat_map(Chunk::cells) {
            needs_chunk.set(cell - self.origin, false);
        }
        let mut corners = BTreeSet::new();
        for (cell, is_needed) in needs_chunk.iter() {
            if is_needed {
                corners.insert(((cell + self.origin).div_euclid(chunk_size) * chunk_size).to_array());
            }
        }
        corners.into_iter().map(IVec2::from).collect()
    }

    fn write_chunk(&self, corner: IVec2, size: IVec2) -> String {
        let gids: Vec<u32> = cells_within(size).map(|cell| self.new_gid(corner + cell, NO_GID)).collect();
        let tiles = encode_gids(self.source, self.data, &gids, size.x);
        let IVec2 { x, y } = corner;
        let IVec2 { x: width, y: height } = size;
        if self.source.is_json {
            let tiles = tiles_as_json(self.data, &tiles);
            format!("\n{{\"data\":{tiles}, \"height\":{height}, \"width\":{width}, \"x\":{x}, \"y\":{y}}}")
        } else {
            format!("\n   <chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{tiles}</chunk>")
        }
    }
}
