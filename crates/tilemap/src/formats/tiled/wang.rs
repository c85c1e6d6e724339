//! Reading Tiled's terrain sets, which its files call Wang sets.

use super::element::Element;
use crate::model::{PointColours, Terrain, TerrainTile};
use std::collections::BTreeMap;

/// Tiles of a terrain beyond this many are left out, since painting looks through them all for each cell.
const MAX_TERRAIN_TILES: usize = 4096;
const USUAL_WEIGHT: f32 = 1.0;

/// The terrains of a tileset whose first tile has the number `first_tile`.
pub(super) fn read_terrains(tileset: &Element, first_tile: i32) -> Vec<Terrain> {
    let mut weights = BTreeMap::new();
    for tile in tileset.children_named("tile") {
        weights.insert(tile.lenient_number("id", 0), tile.lenient_number("probability", USUAL_WEIGHT));
    }
    let mut terrains = Vec::new();
    for set in tileset.children_named("wangsets").flat_map(|sets| sets.children_named("wangset")) {
        let names = set.children_named("wangcolor").map(|colour| colour.get_or_empty("name").to_owned()).collect();
        let wang_tiles = set.children_named("wangtile").take(MAX_TERRAIN_TILES);
        let tiles = wang_tiles.filter_map(|wang_tile| read_tile(wang_tile, &weights, first_tile)).collect();
        terrains.push(Terrain::new(names, tiles));
    }
    terrains
}

/// Reads a `<wangtile>`. One that cannot be read, as those from before Tiled 1.5 cannot, is only not painted with.
fn read_tile(wang_tile: &Element, weights: &BTreeMap<u32, f32>, first_tile: i32) -> Option<TerrainTile> {
    let colours = parse_colours(wang_tile.get_or_empty("wangid"))?;
    let Ok(id) = wang_tile.number("tileid", 0) else { return None };
    let weight = weights.get(&id).copied().unwrap_or(USUAL_WEIGHT);
    Some(TerrainTile { number: first_tile.checked_add_unsigned(id)?, colours, weight })
}

/// Reads a list such as `0,1,0,1,0,2,0,2`.
fn parse_colours(list: &str) -> Option<PointColours> {
    let mut colours = Vec::new();
    for word in list.split(',') {
        let Ok(colour) = word.trim().parse() else { return None };
        colours.push(colour);
    }
    colours.as_array().copied()
}
