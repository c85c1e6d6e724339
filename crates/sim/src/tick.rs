//! The order of one tick. Each step is a function in `systems`.

use crate::event::{Event, Events, report_fault};
use crate::fault::Fault;
use crate::input::{Button, Input};
use crate::limits::EffortBudget;
use crate::stage::Outcome;
use crate::systems::context::ActionContext;
use crate::systems::{
    arrival, blocking, camera, casting, charts, contact, controls, doors, fog, hero, movement, panel_input, panels,
    shots, spawning, travel, trials, turns, zones,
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
        settle_effort(self, &mut events);
        self.scratch.pending_events = events;
    }
}

/// Reads the controls, and then does one thing: works a panel, a fade or a hit-stop, or else plays.
fn run_tick(context: &mut ActionContext, input: Input) {
    begin_tick(context.world);
    let obeyed_input = controls::unless_only_watching(context.world, context.tables, input);
    controls::read(context.world, context.tables, obeyed_input);

    let trial = context.scene().trial.as_ref();
    if let Some(trial) = trial
        && input.is_pressed(Button::Skip)
    {
        panels::close_all(context);
        trials::skip(context, trial);
    } else if let Some(trial) = trial
        && input.is_pressed(Button::Leave)
    {
        panels::close_all(context);
        travel::leave_for(context.world, context.tables, trial.leave);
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

    panels::open_next(context);
    if let Some(fault) = context.world.scratch.arithmetic_faults.take_unreported(context.tables) {
        context.events.push(Event::Fault(fault));
    }
    settle_effort(context.world, context.events);
}

/// A tick in which the scene itself goes on.
fn play(context: &mut ActionContext) {
    let tables = context.tables;
    context.world.stage.is_still = false;
    context.world.stage.frames += 1;
    if context.scene().turns {
        charts::think(context);
        turns::take_turns(context);
    } else {
        context.world.stage.time_ticks += 1;
        charts::think(context);
        hero::act_on_intent(context);
        movement::move_actors(context);
        contact::jostle(&mut context.world.stage, tables);
        contact::send_touches(context.world, tables, context.events);
    }
    casting::advance_casts(context);
    shots::fly_shots(context);
    zones::advance_zones(context);
    charts::deliver_mail(context);
    spawning::clear_away(context.world, tables);
    blocking::update_blocks(context.world, tables);
    fog::explore(context.world, tables);
    camera::follow(context.world, tables);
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

/// Advances the clocks that never stop, and notes where everything was so that the view can ease from there.
fn begin_tick(world: &mut World) {
    world.tick += 1;
    world.progress.ticks_played = world.progress.ticks_played.saturating_add(1);
    world.scratch.deliveries_this_tick = 0;
    world.scratch.effort = EffortBudget::default();

    let stage = &mut world.stage;
    stage.ticks_since_arrival += 1;
    stage.is_still = true;
    stage.previous_camera = stage.camera;
    for actor in stage.actors.iter_mut() {
        actor.previous_position = actor.position();
    }
}

/// Reports a fault if the effort ran out, and renews the budget.
fn settle_effort(world: &mut World, events: &mut Events) {
    if world.scratch.effort.is_exhausted() {
        report_fault(&mut world.stage, events, Fault::TooManyActions);
    }
    world.scratch.effort = EffortBudget::default();
}
