//! The order in which panels take their turns. Dialogues come first, and then an introduction or an ending.

use super::context::ActionContext;
use super::{charts, dialogue, scripts, travel};
use crate::event::{Cue, Event, Events};
use crate::limits::MAX_HURRIED_ROUNDS;
use crate::stage::{OpenPanel, PanelContent};
use crate::world::World;
use wickmoor_quest::tables::{Destination, Tables};

/// Opens a panel that is not a dialogue.
pub(crate) fn show(world: &mut World, content: PanelContent) {
    // A win is most often followed by leaving, which is the second choice, and a loss by trying again.
    let cursor = if content == (PanelContent::TrialEnd { is_won: true }) { 1 } else { 0 };
    world.panel = Some(OpenPanel { content, cursor, age_ticks: 0 });
}

/// If no panel is open, opens whatever has waited longest.
pub(crate) fn open_next(context: &mut ActionContext) {
    open_next_conversation(context);
    if context.world.has_panel() || (context.world.stage.has_ending_waiting() && wait_for_what_is_owed(context)) {
        return;
    }
    let Some(content) = context.world.stage.waiting_panel.take() else { return };
    if matches!(content, PanelContent::Ending { .. }) {
        finish_game(context.world, context.tables, context.events);
    }
    show(context.world, content);
}

fn open_next_conversation(context: &mut ActionContext) {
    // Actions that speak may bring on more of the same, without end and without showing a line.
    while !context.world.has_panel()
        && !context.world.scratch.effort.is_exhausted()
        && let Some(conversation) = context.world.stage.waiting_conversations.pop_front()
    {
        dialogue::begin(context, conversation);
    }
}

/// Hurries the scripts that are owed and delivers the mail that is due, before a fade or an end screen.
///
/// It says whether a panel is open, which comes first.
pub(super) fn wait_for_what_is_owed(context: &mut ActionContext) -> bool {
    for _ in 0..MAX_HURRIED_ROUNDS {
        if context.world.has_panel() {
            break;
        }
        let has_hurried = scripts::hurry_owed(context);
        if !has_hurried && !context.world.stage.mail.has_due(context.world.stage.time_ticks) {
            break;
        }
        charts::deliver_mail(context);
        open_next_conversation(context);
    }
    context.world.has_panel()
}

/// Saves that the game is finished. It goes on from its first scene afterwards.
fn finish_game(world: &mut World, tables: &Tables, events: &mut Events) {
    world.progress.finished = true;
    travel::save_place(world, tables, events, Destination { scene: tables.start, at: None });
    events.push(Event::Save);
    events.push(Event::Cue(Cue::Victory));
}

/// Closes every panel, for a player who leaves or skips a trial.
///
/// Dialogues and scripts first do what they were bound to do.
pub(crate) fn close_all(context: &mut ActionContext) {
    context.world.stage.waiting_panel.take_if(|content| *content == PanelContent::Intro);
    close_open_panel(context);
    for _ in 0..MAX_HURRIED_ROUNDS {
        for conversation in std::mem::take(&mut context.world.stage.waiting_conversations) {
            dialogue::begin(context, conversation);
            close_open_panel(context);
        }
        if !scripts::hurry_owed(context) && context.world.stage.waiting_conversations.is_empty() {
            break;
        }
    }
}

fn close_open_panel(context: &mut ActionContext) {
    if let Some(OpenPanel { content: PanelContent::Talk(conversation), .. }) = context.world.panel.take() {
        dialogue::run_out(context, conversation);
    }
}
