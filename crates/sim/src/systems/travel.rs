//! Setting out for another scene, and saving the place where the game goes on. `arrival` does the rest.

use crate::event::{Event, Events};
use crate::stage::Route;
use crate::world::World;
use wickmoor_quest::tables::{Destination, Tables};

/// Begins the fade to another scene. The way out of a trial that is being played again leads to the saved place.
pub(crate) fn leave_for(world: &mut World, tables: &Tables, destination: Destination) {
    let trial = tables[world.stage.scene].trial.as_ref();
    let is_way_out = trial.is_some_and(|trial| trial.leave.scene == destination.scene);
    let destination =
        if world.is_replaying_trial && is_way_out { world.progress.saved_place(tables) } else { destination };
    world.stage.depart(Route::ToScene(destination));
}

/// Saves the place where the game goes on after dying or quitting, unless a trial is being played again.
pub(super) fn save_place(world: &mut World, tables: &Tables, events: &mut Events, place: Destination) {
    if world.is_replaying_trial {
        return;
    }
    world.progress.scene = Some(tables[place.scene].name.clone());
    world.progress.marker = place.at.map(|marker| tables.markers[marker.index()].clone());
    events.push(Event::Save);
}
