//! The end of a journey: the fade, the entry into a scene, and the player's luggage.

use super::context::ActionContext;
use super::{charts, panels, setup, spawning, travel};
use crate::event::{Event, Events};
use crate::player::Luggage;
use crate::stage::{ActorIndex, ActorRecipe, Entry, FADE_TICKS, PanelContent, Route, Spot};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{EventId, Faces, Tables};

/// Whether a trial opens with its introduction.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Intro {
    Shown,
    Skipped,
}

/// Advances the fade by a tick. When the screen is dark, the hero goes on with whatever the player carries.
pub(crate) fn fade_out(context: &mut ActionContext) {
    if panels::wait_for_what_is_owed(context) {
        return;
    }
    let world = &mut *context.world;
    let Some(departure) = &mut world.stage.departure else { return };
    departure.elapsed_ticks += 1;
    if departure.elapsed_ticks < FADE_TICKS {
        return;
    }
    let route = departure.route;
    let facing = world.hero().facing;
    world.stage.departure = None;
    world.player.luggage = Some(Luggage::pack(&world.stage, world.hero()));
    match route {
        Route::ToScene(entry @ Entry { spot: Spot::AtEdge(_), .. }) => walk_in(context, entry),
        Route::ToScene(entry) => enter_scene(context, entry, Intro::Shown),
        Route::ToNextFloor => {
            context.events.push(Event::Arrived);
            setup::descend(context);
        }
    }
    keep_facing(context, facing);
    unpack_summons(context.world, context.tables, context.events);
}

/// A hero that has `faces` comes through a door facing as it went in, unless the scene has turned it.
fn keep_facing(context: &mut ActionContext, facing: Vec2) {
    let hero = context.actor_mut(context.world.hero_index());
    if hero.faces != Faces::Freely && !hero.is_posed {
        hero.turn_towards(facing);
        hero.is_posed = true;
    }
}

/// Enters a scene over its edge. The hero goes on moving and facing as it was.
fn walk_in(context: &mut ActionContext, entry: Entry) {
    let velocity = context.world.hero().velocity;
    let facing = context.world.hero().facing;
    enter_scene(context, entry, Intro::Shown);
    let is_in_turns = context.scene().turns;
    let hero = context.actor_mut(context.world.hero_index());
    hero.facing = facing;
    if !is_in_turns {
        hero.velocity = velocity;
    }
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
            world.stage.actors.enlist(index, side, expiry_tick);
        }
    }
}

/// Enters a scene at once, and saves the place.
pub(crate) fn enter_scene(context: &mut ActionContext, entry: Entry, intro: Intro) {
    let scene = &context.tables[entry.scene];
    context.world.panel = None;
    context.events.push(Event::Arrived);
    if scene.trial.is_none() {
        context.world.is_replaying_trial = false;
    }
    // A player who quits in a trial comes back outside it.
    let place = scene.trial.as_ref().map_or(entry, |trial| trial.leave.into());
    travel::save_place(context.world, context.tables, context.events, place);
    setup::set_stage(context, entry);

    let world = &mut *context.world;
    if let Some(trial) = &scene.trial {
        world.stage.attempt.record_before = *world.progress.trials.entry(scene.name.clone()).or_default();
        if intro == Intro::Shown && trial.is_intro_shown && world.stage.waiting_panel.is_none() {
            world.stage.waiting_panel = Some(PanelContent::Intro);
        }
    }
}

/// Enters the saved place afresh, as after dying or quitting.
pub(crate) fn resume(context: &mut ActionContext) {
    let place = context.world.progress.saved_place(context.tables);
    enter_scene(context, place, Intro::Shown);
}

/// Starts the scene's trial again, without its introduction, and sends the scene `retry`.
pub(crate) fn retry_trial(context: &mut ActionContext) {
    let scene = context.scene();
    let stage = &context.world.stage;
    let spot = match (scene.trial.as_ref().and_then(|trial| trial.again), stage.arrival_spot) {
        (Some(marker), _) => Spot::Marker(marker),
        (None, at_edge @ Spot::AtEdge(_)) if scene.hero_at.is_none() => at_edge,
        (None, _) => Spot::Start,
    };
    enter_scene(context, Entry { scene: stage.scene, spot }, Intro::Skipped);
    context.tell(ActorIndex::DIRECTOR, EventId::RETRY, None);
    charts::deliver_mail(context);
}
