//! `set-tile`: changing the map in play, keeping the changes in the save, and putting them back.

use super::blocking;
use super::context::ActionContext;
use crate::cells::{cell_of, middle_of};
use crate::eval::Scope;
use crate::event::Event;
use crate::save::tiles::SavedTile;
use crate::stage::{ActorId, Block, Stage, TilePlace};
use crate::world::World;
use glam::IVec2;
use wickmoor_quest::tables::{Layout, Place, Region, SetTile, Solid, Tables};
use wickmoor_tilemap::cells_between;

/// The effort of considering one cell.
const EFFORT_PER_CELL: usize = 5;

/// Carries out a `set-tile`. It does nothing in a scene that lacks the tile or the layer.
pub(super) fn set_tile(context: &mut ActionContext, action: &SetTile, scope: &Scope) {
    let tables = context.tables;
    let repainting = &context.scene().repainting;
    let Some(&tile) = repainting.tiles.get(&action.tile) else { return };
    let named_layer = action.layer.as_ref().and_then(|layer| repainting.layers.get(layer).copied());
    if action.layer.is_some() && named_layer.is_none() {
        return;
    }
    let mut changes = Vec::new();
    let mut has_saved = false;
    for cell in cells_at(context, &action.at, scope) {
        let world = &mut *context.world;
        let place = TilePlace::new(named_layer.unwrap_or_else(|| usual_layer(&world.stage, tables, cell)), cell);
        let Some(old) = world.stage.layers(tables).get(place.layer).and_then(|layer| layer.get(cell)) else { continue };
        if action.is_saved {
            has_saved |= save(world, tables, place, tile);
        }
        world.stage.tile_changes.waiting.remove(&place);
        if old != tile && must_wait(world, tables, place, tile) {
            world.stage.tile_changes.waiting.insert(place, tile);
        } else if old != tile {
            changes.push((place, tile));
        }
    }
    make_changes(context.world, tables, &changes);
    if has_saved {
        context.events.push(Event::Save);
    }
}

/// Makes the changes that were waiting for their cells to be left, if they have been.
pub(crate) fn finish_waiting_changes(world: &mut World, tables: &Tables) {
    if world.stage.tile_changes.waiting.is_empty() {
        return;
    }
    let mut waiting = std::mem::take(&mut world.stage.tile_changes.waiting);
    let changes: Vec<(TilePlace, i32)> =
        waiting.extract_if(.., |&place, &mut tile| !must_wait(world, tables, place, tile)).collect();
    world.stage.tile_changes.waiting = waiting;
    make_changes(world, tables, &changes);
}

fn make_changes(world: &mut World, tables: &Tables, changes: &[(TilePlace, i32)]) {
    if changes.is_empty() {
        return;
    }
    let version_before = world.stage.walls.version();
    if world.stage.repaint(tables, changes) {
        world.scratch.effort.spend(world.stage.walls.grid().cells().len() * EFFORT_PER_CELL);
    }
    if world.stage.walls.version() != version_before {
        world.scratch.effort.spend(world.stage.actors.len());
        blocking::free_shut_in_actors(world, tables);
    }
}

/// The cell at a place or, for a marker that is an area, every cell whose middle is in it or in one of its namesakes.
fn cells_at(context: &mut ActionContext, place: &Place, scope: &Scope) -> Vec<IVec2> {
    let scene = context.scene();
    let Place::Marker(marker) = place else { return Vec::from_iter(context.position(place, scope).map(cell_of)) };
    let markers = [marker].into_iter().chain(scene.namesakes.get(marker).into_iter().flatten());
    let mut cells = Vec::new();
    for region in markers.filter_map(|&marker| scene.region(marker)) {
        add_cells_in(context.world, region, &mut cells);
    }
    cells
}

fn add_cells_in(world: &mut World, region: Region, cells: &mut Vec<IVec2>) {
    let first = cell_of(region.bounds.min).max(IVec2::ZERO);
    let last = cell_of(region.bounds.max).min(world.stage.walls.size() - 1);
    let count = (last - first + 1).max(IVec2::ZERO).element_product() as usize;
    if !world.scratch.effort.spend(count * EFFORT_PER_CELL) {
        return;
    }
    let count_before = cells.len();
    cells.extend(cells_between(first, last).filter(|&cell| region.contains(middle_of(cell))));
    if cells.len() == count_before {
        cells.push(cell_of(region.middle()));
    }
}

/// The layer that has been changed in a cell already, so that a tile can be put back, or else that of its topmost tile.
fn usual_layer(stage: &Stage, tables: &Tables, cell: IVec2) -> usize {
    let is_changed = |&layer: &usize| stage.tile_changes.made.contains_key(&TilePlace::new(layer, cell));
    let changed = (0..stage.layers(tables).len()).rfind(is_changed);
    changed.max(stage.top_layer_at(tables, cell)).unwrap_or(0)
}

/// Whether a tile would shut on the hero, or on something pushable.
fn must_wait(world: &World, tables: &Tables, place: TilePlace, number: i32) -> bool {
    let scene = &tables[world.stage.scene];
    let tileset = &tables[scene.tileset];
    let is_solid_itself = tileset.tile(number).is_some_and(|tile| {
        let is_ledge = tile.surface.is_some_and(|surface| surface.ledge.is_some());
        is_ledge || (tile.solid != Solid::No && !tileset.is_maps_own)
    });
    if !is_solid_itself && scene.repainting.walls_of(place.layer, number).is_none() {
        return false;
    }
    let stage = &world.stage;
    let cell = Block::above(middle_of(place.cell()), IVec2::ONE, Solid::Wall);
    let may_hold_thing = !stage.walls.is_open(place.cell()) || !stage.handling.slides.is_empty();
    blocking::is_on_hero(world, cell)
        || (may_hold_thing && blocking::is_on_pushable(stage, tables, ActorId::NOBODY, cell))
}

/// The tile that the quest itself has at a place. A maze has none.
fn written_tile(stage: &Stage, tables: &Tables, place: TilePlace) -> Option<i32> {
    let layers = match &tables[stage.scene].layout {
        Layout::Layers(layers) => layers,
        Layout::Floors(floors) => &floors[stage.floor],
        Layout::Maze { .. } => return None,
    };
    layers.get(place.layer)?.get(place.cell())
}

/// Puts a change in the progress, and says whether that is news to it.
fn save(world: &mut World, tables: &Tables, place: TilePlace, tile: i32) -> bool {
    let stage = &world.stage;
    let Some(was) = written_tile(stage, tables, place) else { return false };
    let saved = world.progress.tiles.entry(tables[stage.scene].name.clone()).or_default();
    saved.keep(SavedTile { floor: stage.floor, place, was, tile })
}

/// Gives the floor in play the quest's tiles, with the saved changes. The walls are left to be rebuilt.
///
/// A change is passed over if the maker has since painted something else there, or no line can set its tile any more.
pub(super) fn restore_saved(world: &mut World, tables: &Tables) {
    let stage = &mut world.stage;
    stage.take_tile_changes(tables);
    let scene = &tables[stage.scene];
    let Some(saved) = world.progress.tiles.get(&scene.name) else { return };
    let numbers = scene.repainting.numbers();
    for &SavedTile { floor, place, was, tile } in saved.as_slice() {
        if floor == stage.floor && written_tile(stage, tables, place) == Some(was) && numbers.contains(&tile) {
            stage.put_tile(tables, place, tile);
        }
    }
}

/// Makes a stage's changes again on the map of an edited quest. The walls are left to be rebuilt.
pub(crate) fn carry_over(stage: &mut Stage, tables: &Tables) {
    let mut changes = stage.take_tile_changes(tables);
    let numbers = tables[stage.scene].repainting.numbers();
    for (place, tile) in changes.made.into_iter().filter(|(_, tile)| numbers.contains(tile)) {
        stage.put_tile(tables, place, tile);
    }
    changes.waiting.retain(|_, tile| numbers.contains(tile));
    stage.tile_changes.waiting = changes.waiting;
}
