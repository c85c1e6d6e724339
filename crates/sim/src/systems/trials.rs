//! Winning and losing.
//!
//! Medals, best scores and rewards are banked in the tick that they are earned, so that nothing the player does
//! afterwards can lose them.

use super::context::ActionContext;
use super::{actions, panels};
use crate::eval::Scope;
use crate::event::{Cue, Event, Events};
use crate::stage::{Outcome, PanelContent};
use crate::world::World;
use wickmoor_quest::tables::{Medal, Tables, Trial};

/// Banks any medal, and opens an end screen if the hero has fallen or the trial is finished.
///
/// It runs after all mail, so a scene has had its chance to `revive` the hero or to end the game.
pub(crate) fn judge(context: &mut ActionContext) {
    panels::open_next(context);
    if context.world.outcome() != Outcome::Playing || context.world.stage.has_ending_waiting() {
        return;
    }
    let trial = context.scene().trial.as_ref();
    if let Some(trial) = trial {
        bank_score(context, trial);
    }
    // An end screen waits for any dialogue.
    if context.world.has_panel() || !is_decided(context.world, context.tables) {
        return;
    }
    if panels::wait_for_what_is_owed(context) || context.world.stage.has_ending_waiting() {
        return;
    }
    if trial.is_some() {
        end_trial(context.world, context.events);
    } else {
        context.cue(Cue::Defeat);
        show_end_screen(context.world, PanelContent::Defeat);
    }
}

/// Whether the hero has fallen, or the scene's trial has been finished.
pub(crate) fn is_decided(world: &World, tables: &Tables) -> bool {
    !world.hero().is_alive() || (world.stage.attempt.is_finished && tables[world.stage.scene].trial.is_some())
}

/// Ends a trial at once. With no medal so far, it gives the lowest, marked as assisted and with no score.
pub(crate) fn skip(context: &mut ActionContext, trial: &Trial) {
    let attempt = &mut context.world.stage.attempt;
    if attempt.medal.is_none() {
        attempt.is_assisted = true;
        attempt.is_skipped = true;
        award(context, trial, trial.medals.first().map(|rule| rule.medal));
    }
    end_trial(context.world, context.events);
}

/// Ends a trial at once, with a medal and no score.
pub(crate) fn end_with(context: &mut ActionContext, trial: &Trial, medal: Medal) {
    context.world.stage.attempt.is_skipped = true;
    award(context, trial, Some(medal));
    end_trial(context.world, context.events);
}

fn bank_score(context: &mut ActionContext, trial: &Trial) {
    let scope = Scope::of_director(&context.world.stage);
    context.world.stage.attempt.score = context.exact(&trial.score, &scope);
    let best_rule = trial.medals.iter().rfind(|rule| context.number(&rule.earned, &scope) != 0.0);
    award(context, trial, best_rule.map(|rule| rule.medal));
}

/// Enters the attempt in the trial's record. A better medal than the attempt had also brings the reward.
fn award(context: &mut ActionContext, trial: &Trial, earned: Option<Medal>) {
    let name = &context.scene().name;
    let attempt = &mut context.world.stage.attempt;
    let is_promoted = earned > attempt.medal;
    attempt.medal = attempt.medal.max(earned);
    if let Some(record) = context.world.progress.trials.get_mut(name) {
        if is_promoted {
            record.note_assists(attempt.medal, attempt.is_assisted);
        }
        if attempt.is_skipped {
            record.offer_medal_alone(attempt.medal);
        } else {
            record.offer(attempt.medal, attempt.score, trial.lower_is_better);
        }
    }
    if !is_promoted {
        return;
    }
    if let Some(reward) = &trial.reward
        && context.world.global(reward.flag) == 0.0
    {
        context.world.stage.attempt.is_rewarded = true;
        actions::set_global(context, reward.flag, 1.0);
    }
    context.cue(Cue::Medal);
    context.events.push(Event::Save);
}

fn end_trial(world: &mut World, events: &mut Events) {
    let attempt = &world.stage.attempt;
    let is_won = attempt.medal.is_some();
    let cue = if !is_won {
        Cue::Defeat
    } else if attempt.is_rewarded {
        Cue::Reward
    } else {
        Cue::Victory
    };
    events.push(Event::Cue(cue));
    events.push(Event::Save);
    show_end_screen(world, PanelContent::TrialEnd { is_won });
}

/// An end screen calls off any change of scene.
fn show_end_screen(world: &mut World, content: PanelContent) {
    world.stage.departure = None;
    panels::show(world, content);
}
