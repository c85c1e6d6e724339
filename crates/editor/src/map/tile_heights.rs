//! How tall the things are that stand on tiles, since a wall of trees hides what is behind it.

use crate::state::EditorState;
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Solid, Tile, Tileset};
use wickmoor_tilemap::Grid;

/// A wall that is less than this many tiles taller than the lowest is left alone.
const MIN_EXCESS_HEIGHT: f32 = 1.0;

/// The walls of a tileset that hide more than they need to.
pub(super) struct TallWalls {
    /// Their heights in tiles, by their numbers.
    heights: BTreeMap<i32, f32>,
    lowest: Option<i32>,
}

impl TallWalls {
    pub(super) fn of(editor: &EditorState, tileset: &Tileset) -> TallWalls {
        let lowest = lowest_wall(editor, tileset);
        let least = lowest.and_then(|number| tileset.tile(number)).map_or(0.0, |tile| height_of(editor, tile));
        let mut heights: BTreeMap<i32, f32> =
            walls(tileset).map(|(number, tile)| (number, height_of(editor, tile))).collect();
        heights.retain(|_, &mut height| height > least + MIN_EXCESS_HEIGHT);
        TallWalls { heights, lowest }
    }

    /// Puts the lowest wall in place of each tall one that would be drawn over a cell.
    pub(super) fn lower_in_front_of(&self, layer: &mut Grid<i32>, cell: IVec2) {
        let Some(lowest) = self.lowest else { return };
        let reach = self.heights.values().copied().fold(0.0, f32::max) as i32;
        for step in (0..=reach).flat_map(|y| (-1..=1).map(move |x| ivec2(x, y))) {
            if layer.get(cell + step).is_some_and(|tile| self.heights.contains_key(&tile)) {
                layer.set(cell + step, lowest);
            }
        }
    }
}

/// The walls that spawn nothing, with their numbers.
fn walls(tileset: &Tileset) -> impl Iterator<Item = (i32, &Tile)> {
    let walls = tileset.tiles.iter().filter(|(_, tile)| tile.solid == Solid::Wall && tile.spawn.is_none());
    walls.map(|(&number, tile)| (number, tile))
}

/// How far the tallest picture that can stand on a tile reaches above its feet, in tiles.
fn height_of(editor: &EditorState, tile: &Tile) -> f32 {
    let Some(tables) = editor.tables() else { return 0.0 };
    let sprites = tile.stands.iter().filter(|stand| !stand.flat).flat_map(|stand| &stand.sprites);
    let bounds = sprites.filter_map(|&sprite| editor.thumbnails.silhouette(tables, sprite)?.bounds());
    bounds.map(|bounds| -bounds.min.y).fold(0.0, f32::max)
}

/// The first of the walls that hide the least.
pub(super) fn lowest_wall(editor: &EditorState, tileset: &Tileset) -> Option<i32> {
    let heights = walls(tileset).map(|(number, tile)| (number, height_of(editor, tile)));
    heights.min_by(|first, second| first.1.total_cmp(&second.1)).map(|(number, _)| number)
}
