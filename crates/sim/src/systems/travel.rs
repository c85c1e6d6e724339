//! Setting out for another scene, and saving the place where the game goes on. `arrival` does the rest.

use crate::event::{Event, Events};
use crate::stage::{Entry, Route, Spot};
use crate::world::World;
use wickmoor_quest::tables::Tables;

/// Begins the fade to another scene. The way out of a trial that is being played again leads to the saved place.
pub(crate) fn leave_for(world: &mut World, tables: &Tables, entry: impl Into<Entry>) {
    let entry = entry.into();
    let trial = tables[world.stage.scene].trial.as_ref();
    let is_way_out = trial.is_some_and(|trial| trial.leave.scene == entry.scene);
    let entry = if world.is_replaying_trial && is_way_out { world.progress.saved_place(tables) } else { entry };
    world.stage.depart(Route::ToScene(entry));
}

/// Saves the place where the game goes on after dying or quitting, unless a trial is being played again.
pub(super) fn save_place(world: &mut World, tables: &Tables, events: &mut Events, place: impl Into<Entry>) {
    if world.is_replaying_trial {
        return;
    }
    let Entry { scene, spot } = place.into();
    world.progress.scene = Some(tables[scene].name.clone());
    world.progress.marker = None;
    world.progress.position = None;
    world.progress.checkpoint = None;
    match spot {
        Spot::Start => {}
        Spot::Marker(marker) => world.progress.marker = Some(tables.markers[marker.index()].clone()),
        Spot::AtEdge(position) => world.progress.position = Some(position),
        Spot::Checkpoint(position) => world.progress.checkpoint = Some(position),
    }
    events.push(Event::Save);
}
