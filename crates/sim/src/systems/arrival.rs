//! The end of a journey: the fade, the entry into a scene, and the player's luggage.

use super::context::ActionContext;
use super::{charts, setup, spawning, travel};
use crate::event::{Event, Events};
use crate::player::Luggage;
use crate::stage::{ActorIndex, ActorRecipe, FADE_TICKS, PanelContent, Route};
use crate::world::World;
use wickmoor_quest::tables::{Destination, EventId, Tables};

/// Whether a trial opens with its introduction.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Intro {
    Shown,
    Skipped,
}

/// Advances the fade by a tick. When the screen is dark, the hero goes on with whatever the player carries.
pub(crate) fn fade_out(context: &mut ActionContext) {
    let world = &mut *context.world;
    let Some(departure) = &mut world.stage.departure else { return };
    departure.elapsed_ticks += 1;
    if departure.elapsed_ticks < FADE_TICKS {
        return;
    }
    let route = departure.route;
    world.stage.departure = None;
    world.player.luggage = Some(Luggage::pack(&world.stage, world.hero()));
    match route {
        Route::ToScene(destination) => enter_scene(context, destination, Intro::Shown),
        Route::ToNextFloor => {
            context.events.push(Event::Arrived);
            setup::descend(context);
        }
    }
    unpack_summons(context.world, context.tables, context.events);
}

/// Empties the luggage. The summons in it appear beside the hero, if the hero is still of the same kind.
fn unpack_summons(world: &mut World, tables: &Tables, events: &mut Events) {
    let Some(luggage) = world.player.luggage.take() else { return };
    if luggage.hero_kind != world.hero().kind {
        return;
    }
    let side = world.hero().side;
    for summon in luggage.summons {
        let recipe = ActorRecipe::new(summon.kind, world.hero().position()).owned_by(world.player.actor);
        if let Some(index) = spawning::spawn(world, tables, events, recipe) {
            let expiry_tick = summon.ticks_left.map(|ticks| world.stage.time_ticks + ticks);
            world.stage.actors[index].enlist(side, expiry_tick);
        }
    }
}

/// Enters a scene at once, and saves the place.
pub(crate) fn enter_scene(context: &mut ActionContext, destination: Destination, intro: Intro) {
    let scene = &context.tables[destination.scene];
    context.world.panel = None;
    context.events.push(Event::Arrived);
    if scene.trial.is_none() {
        context.world.is_replaying_trial = false;
    }
    // A player who quits in a trial comes back outside it.
    let place = scene.trial.as_ref().map_or(destination, |trial| trial.leave);
    travel::save_place(context.world, context.tables, context.events, place);
    setup::set_stage(context, destination);

    let world = &mut *context.world;
    if scene.trial.is_some() {
        world.stage.attempt.record_before = *world.progress.trials.entry(scene.name.clone()).or_default();
        if intro == Intro::Shown && world.stage.waiting_panel.is_none() {
            world.stage.waiting_panel = Some(PanelContent::Intro);
        }
    }
}

/// Starts the scene's trial again, without its introduction, and sends the scene `retry`.
pub(super) fn retry_trial(context: &mut ActionContext) {
    let marker = context.scene().trial.as_ref().and_then(|trial| trial.again);
    enter_scene(context, Destination { scene: context.world.stage.scene, at: marker }, Intro::Skipped);
    context.tell(ActorIndex::DIRECTOR, EventId::RETRY, None);
    charts::deliver_mail(context);
}
