//! Remembering what the hero has seen of a `mapped` scene, for the map in the book.

use super::fog;
use crate::cells::{cell_of, middle_of};
use crate::eval::Evaluator;
use crate::event::{Event, Events};
use crate::world::World;
use wickmoor_quest::tables::{Layout, Rect, Tables};
use wickmoor_tilemap::cells_between;

/// Marks what is on the screen and in the room or, in fog, what the hero reveals of that.
pub(crate) fn note_what_is_seen(world: &mut World, tables: &Tables, events: &mut Events) {
    let scene = &tables[world.stage.scene];
    if !scene.is_mapped || world.stage.visit.slide.is_some() {
        return;
    }
    let mut evaluator = Evaluator::for_observer(world, tables);
    let reach_in_fog = evaluator.has_fog().then(|| evaluator.reveal_radius(world.hero_index()).unwrap_or(0.0));
    let hero = world.hero_index();
    let stage = &mut world.stage;
    let bounds = stage.visit.shown_area.unwrap_or(stage.whole_map()).intersection(stage.whole_map());
    let in_view = stage.screen(tables).intersection(bounds);
    let in_view = Rect { min: in_view.min.round(), max: in_view.max.round() };
    if reach_in_fog.is_none() && stage.visit.last_mapped == Some(in_view) {
        return;
    }
    stage.visit.last_mapped = reach_in_fog.is_none().then_some(in_view);

    let seen = world.progress.seen_mut(&scene.name, stage.floor);
    let mut has_seen_more = false;
    if let Some(radius) = reach_in_fog {
        fog::reveal(&stage.walls, &stage.actors[hero], radius, |cell| {
            has_seen_more |= in_view.contains(middle_of(cell)) && seen.insert(cell);
        });
    } else {
        for cell in cells_between(cell_of(in_view.min), cell_of(in_view.max) - 1) {
            has_seen_more |= seen.insert(cell);
        }
    }
    // A view that scrolls shows more at every step. That is saved along with the next thing that matters.
    let is_all_in_view = reach_in_fog.is_none() && in_view.size().cmpge(bounds.size().floor()).all();
    if has_seen_more && is_all_in_view {
        events.push(Event::Save);
    }
}

/// Forgets what was seen of the scene if it is a maze, which is made afresh for each visit.
pub(super) fn forget_old_maze(world: &mut World, tables: &Tables) {
    let scene = &tables[world.stage.scene];
    if matches!(scene.layout, Layout::Maze { .. }) {
        world.progress.seen.remove(&scene.name);
    }
}
