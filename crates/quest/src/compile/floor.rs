//! Checks on a map's tiles: that the tileset knows them, and that a floor can be walked through.
//!
//! The rules can run in spite of these errors, so that a map can be played while it is being painted.

use super::map_files::MapFile;
use crate::diagnostic::Code;
use crate::faults::{Fault, Faults};
use crate::tables::{MAX_ACTORS, Role, Solid, Tile, Tileset};
use glam::IVec2;
use std::collections::BTreeSet;
use wickmoor_tilemap::{EMPTY, Grid, reachable};

const MAX_UNKNOWN_TILES: usize = 100;
/// The most of a tileset's numbers that a message lists.
const MAX_LISTED_TILES: usize = 30;

fn row_and_column(cell: IVec2) -> String {
    format!("row {}, column {}", cell.y + 1, cell.x + 1)
}

fn unfinished(map: &MapFile, layer: usize, cell: IVec2, code: Code, message: String) -> Fault {
    Fault::new(map.span(&map.data.tile_span(layer, cell)), code, message).unfinished(Some(cell))
}

/// Reports each number that the tileset lacks, where it first stands, and says whether there was none.
pub(super) fn check_tile_numbers(map: &MapFile, tileset: &Tileset, faults: &mut Faults) -> bool {
    // Without its pictures, nobody can tell how many tiles a map's own tilesets have.
    let lacks_own_file = tileset.is_maps_own && map.data.unread_files().next().is_some();
    if lacks_own_file || tileset.pictures.iter().any(|picture| picture.bytes.is_empty()) {
        return true;
    }
    let mut unknown = BTreeSet::new();
    for (layer_index, layer) in map.data.layers.iter().enumerate() {
        let mut previous = EMPTY;
        for (cell, number) in layer.tiles.iter() {
            // Most tiles are the same as the one before, and need not be looked up.
            if number == previous || number == EMPTY {
                continue;
            }
            previous = number;
            if tileset.tile(number).is_none() && unknown.len() < MAX_UNKNOWN_TILES && unknown.insert(number) {
                let known: Vec<String> = tileset.tiles.keys().take(MAX_LISTED_TILES).map(i32::to_string).collect();
                let place = row_and_column(cell);
                let message = format!("{place} is the unknown tile {number}; the tileset has {}", known.join(", "));
                faults.add_error(unfinished(map, layer_index, cell, Code::UNKNOWN_TILE, message));
            }
        }
    }
    check_spawn_count(map, tileset, faults);
    unknown.is_empty()
}

fn check_spawn_count(map: &MapFile, tileset: &Tileset, faults: &mut Faults) {
    if map.data.tile_count() < MAX_ACTORS {
        return;
    }
    let cells = map.data.layers.iter().flat_map(|layer| layer.tiles.iter());
    let mut spawning = cells.filter(|&(_, number)| tileset.tile(number).is_some_and(|tile| tile.spawn.is_some()));
    if let Some((cell, _)) = spawning.nth(MAX_ACTORS - 1) {
        let place = row_and_column(cell);
        let message = format!("a scene holds at most {MAX_ACTORS} actors, so from {place} on, tiles spawn none");
        faults.warn(map.span(&map.data.tile_span(0, cell)), Code::BEYOND_LIMIT, message);
    }
}

/// Reports a floor that lacks one entrance with a way from it to an exit. Actors do not count as obstacles, since
/// doors open and cracked walls break.
pub(super) fn check_floor(map: &MapFile, tileset: &Tileset, faults: &mut Faults) {
    let mut report = |cell, message| faults.add_error(unfinished(map, 0, cell, Code::UNFINISHED_FLOOR, message));
    let entrances = cells_with_role(map, tileset, Role::Entrance);
    let Some(&entrance) = entrances.first() else {
        let tile = tile_to_put(tileset, Role::Entrance);
        report(IVec2::ZERO, format!("from row 1, column 1 on, this floor has no entrance; put {tile} on it"));
        return;
    };
    let start = row_and_column(entrance);
    if let Some(&extra) = entrances.get(1) {
        report(extra, format!("{} is a second entrance, after {start}; keep one", row_and_column(extra)));
    }
    let exits = cells_with_role(map, tileset, Role::Exit);
    let Some(&first_exit) = exits.first() else {
        let tile = tile_to_put(tileset, Role::Exit);
        report(entrance, format!("no exit can be reached from the entrance at {start}; put {tile} on this floor"));
        return;
    };
    let is_open = |cell| tiles_at(map, tileset, cell).all(|tile| tile.solid == Solid::No);
    let reached = reachable(&Grid::from_fn(map.data.layers[0].tiles.size(), is_open), entrance);
    if !exits.iter().any(|&exit| reached.get(exit) == Some(true)) {
        let exit = row_and_column(first_exit);
        report(first_exit, format!("the exit at {exit} cannot be reached from the entrance at {start}; open a way"));
    }
}

/// The tiles of every layer at one cell.
fn tiles_at<'a>(map: &'a MapFile, tileset: &'a Tileset, cell: IVec2) -> impl Iterator<Item = &'a Tile> {
    map.data.layers.iter().filter_map(move |layer| tileset.tile(layer.tiles.get(cell)?))
}

fn cells_with_role(map: &MapFile, tileset: &Tileset, role: Role) -> Vec<IVec2> {
    let cells = map.data.layers[0].tiles.iter().map(|(cell, _)| cell);
    cells.filter(|&cell| tiles_at(map, tileset, cell).any(|tile| tile.role == Some(role))).collect()
}

/// How a remedy speaks of a tile that has this role.
fn tile_to_put(tileset: &Tileset, role: Role) -> String {
    match tileset.tiles.iter().find(|(_, tile)| tile.role == Some(role)) {
        Some((number, _)) => format!("a {number}"),
        None => "a tile with that `role`".to_owned(),
    }
}
