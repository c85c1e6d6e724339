//! The order of one tick. Each step is a function in `systems`.

use crate::event::{Event, Events};
use crate::fault::Fault;
use crate::input::{Button, Input};
use crate::limits::EffortBudget;
use crate::stage::{Outcome, PanelContent, Stage};
use crate::systems::context::ActionContext;
use crate::systems::{
    arrival, blocking, book, camera, carrying, casting, charts, contact, controls, doors, fog, hero, mapping, movement,
    panel_input, panels, pushing, repainting, rooms, scripts, shots, spawning, surfaces, tasks, travel, trials, turns,
    zones,
};
use crate::world::World;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Tables;

impl World {
    /// Advances the world by a sixtieth of a second, and adds what happened to `events`.
    pub fn step(&mut self, quest: &Quest, input: Input, events: &mut Events) {
        events.append(&mut self.scratch.pending_events);
        run_tick(&mut ActionContext { world: self, tables: quest.tables(), events }, input);
    }

    /// Runs rules outside any tick, and keeps their events for the next tick to report.
    pub(crate) fn between_ticks(&mut self, tables: &Tables, run: impl FnOnce(&mut ActionContext)) {
        let mut events = std::mem::take(&mut self.scratch.pending_events);
        let mut context = ActionContext { world: self, tables, events: &mut events };
        run(&mut context);
        panels::open_next(&mut context);
        settle_runaways(&mut context);
        self.scratch.pending_events = events;
    }
}

/// Reads the controls, and then does one thing: works a panel, a fade or a hit-stop, or else plays.
fn run_tick(context: &mut ActionContext, input: Input) {
    let was_still = context.world.stage.is_still;
    begin_tick(context.world);
    let obeyed_input = controls::unless_only_watching(context.world, context.tables, input);
    controls::read(context.world, context.tables, obeyed_input);

    let trial = context.scene().trial.as_ref();
    if input.is_pressed(Button::Resume) && context.world.is_at_rest() {
        arrival::resume(context);
    } else if let Some(trial) = trial
        && input.is_pressed(Button::Skip)
    {
        panels::close_all(context);
        trials::skip(context, trial);
    } else if let Some(trial) = trial
        && input.is_pressed(Button::Leave)
    {
        panels::close_all(context);
        travel::leave_for(context.world, context.tables, trial.leave);
    } else if trial.is_some() && input.is_pressed(Button::Restart) {
        panels::close_all(context);
        arrival::retry_trial(context);
    } else if trial.is_some() && input.is_pressed(Button::Explain) && !context.world.has_panel() {
        panels::show(context.world, PanelContent::Intro);
    } else if book::open_if_asked(context, obeyed_input) {
        // The press that opened the book must not shut it too.
    } else if context.world.has_panel() {
        panel_input::work_panel(context, obeyed_input);
        follow_up_panel(context);
    } else if context.world.stage.departure.is_some() {
        arrival::fade_out(context);
    } else if context.world.stage.hit_stop.ticks_left > 0 {
        context.world.stage.hit_stop.ticks_left -= 1;
    } else {
        play(context);
    }

    camera::slide(context.world, context.tables);
    // A dialogue's actions can move someone, as well as the scene's own.
    if context.world.stage.is_still && (!was_still || context.world.outcome() == Outcome::Playing) {
        note_positions(&mut context.world.stage);
    }
    panels::open_next(context);
    rooms::catch_up(context.world, context.tables);
    if let Some(fault) = context.world.scratch.arithmetic_faults.take_unreported(context.tables) {
        context.events.push(Event::Fault(fault));
    }
    settle_runaways(context);
}

/// A tick in which the scene itself goes on.
fn play(context: &mut ActionContext) {
    let tables = context.tables;
    context.world.stage.is_still = false;
    context.world.stage.frames += 1;
    if context.scene().turns {
        note_positions(&mut context.world.stage);
        charts::think(context);
        scripts::advance(context);
        if !context.world.stage.has_tumbler() {
            turns::take_turns(context);
        }
        surfaces::apply(context);
    } else {
        context.world.stage.time_ticks += 1;
        charts::think(context);
        scripts::advance(context);
        hero::act_on_intent(context);
        pushing::strain(context.world, tables, context.events);
        movement::move_actors(context);
        pushing::advance_slides(context.world, tables, context.events);
        contact::jostle(context.world, tables);
        surfaces::apply(context);
        contact::send_touches(context.world, tables, context.events);
    }
    carrying::move_aloft(context);
    rooms::advance(context);
    casting::advance_casts(context);
    shots::fly_shots(context);
    zones::advance_zones(context);
    charts::deliver_mail(context);
    carrying::settle(context.world, tables);
    spawning::clear_away(context.world, tables);
    repainting::finish_waiting_changes(context.world, tables);
    blocking::update_blocks(context.world, tables);
    fog::explore(context.world, tables);
    camera::follow(context.world, tables);
    mapping::note_what_is_seen(context.world, tables, context.events);
    tasks::judge(context);
    trials::judge(context);
    doors::use_doors(context);
}

/// After a tick spent in a panel, shows what a dialogue has spawned or removed, or any end that waited for it.
fn follow_up_panel(context: &mut ActionContext) {
    panels::open_next(context);
    if context.world.outcome() != Outcome::Playing {
        return;
    }
    if context.world.has_panel() {
        charts::start_newcomers(context);
        spawning::clear_away(context.world, context.tables);
    } else if trials::is_decided(context.world, context.tables) && context.world.stage.departure.is_none() {
        charts::deliver_mail(context);
        trials::judge(context);
    }
}

/// Advances the clocks that never stop, and notes where the camera was so that the view can ease from there.
fn begin_tick(world: &mut World) {
    world.tick += 1;
    world.progress.ticks_played = world.progress.ticks_played.saturating_add(1);
    world.scratch.deliveries_this_tick = 0;
    world.scratch.effort = EffortBudget::default();

    let stage = &mut world.stage;
    stage.ticks_since_arrival += 1;
    stage.is_still = true;
    stage.previous_camera = stage.camera;
}

/// Notes where the actors are, for the view to ease from. In real time, `movement` does so as it comes to each.
fn note_positions(stage: &mut Stage) {
    for actor in stage.actors.iter_mut() {
        actor.previous_position = actor.position();
    }
}

/// Reports a fault if the effort ran out, renews the budget, and stops a scene that cannot go on.
fn settle_runaways(context: &mut ActionContext) {
    if context.world.scratch.effort.is_exhausted() {
        context.report(Fault::TooManyActions);
    }
    context.world.scratch.effort = EffortBudget::default();
    let Some(fault) = context.world.stage.runaways.take_stopping_fault() else { return };
    let is_over_anyway = context.world.outcome() != Outcome::Playing || context.world.stage.departure.is_some();
    if !is_over_anyway {
        let is_trial = context.scene().trial.is_some();
        panels::show(context.world, PanelContent::Stopped { fault, is_trial });
    }
}
