//! The player's input to the open panel, and what each choice does.

use super::context::ActionContext;
use super::{arrival, asking, book, dialogue, panels, travel};
use crate::event::{Cue, Event};
use crate::input::{Button, Input, wrapped};
use crate::stage::{OpenPanel, Outcome, PanelChoice, PanelContent};
use wickmoor_quest::tables::{Tables, roll_ticks};

/// For this many ticks an end screen ignores the action key, which the player may still be hammering.
const END_SCREEN_GUARD_TICKS: u64 = 40;

/// What the player's input asks of a panel.
enum Request {
    Nothing,
    /// Something that the panel does not allow.
    Refused,
    Choose(usize),
    StepBack,
}

/// Works the open panel for one tick.
pub(crate) fn work_panel(context: &mut ActionContext, input: Input) {
    if context.world.is_asking() {
        return asking::work_panel(context, input);
    }
    let Some(mut panel) = context.world.panel.take() else { return };
    panel.age_ticks += 1;
    if let PanelContent::Book(open_book) = panel.content {
        return book::work(context, open_book, panel.age_ticks, input);
    }
    let cursor = cursor_after(&panel, input);
    if cursor != panel.cursor {
        panel.cursor = cursor;
        context.cue(Cue::MenuMove);
    }
    match request_of(&panel, context.tables, input) {
        Request::Nothing => context.world.panel = Some(panel),
        Request::Refused => {
            context.cue(Cue::Denied);
            context.world.panel = Some(panel);
        }
        Request::Choose(choice) => {
            context.cue(Cue::MenuPick);
            choose(context, panel.content, choice);
        }
        Request::StepBack => {
            context.cue(Cue::MenuBack);
            if let PanelContent::Talk(conversation) = panel.content {
                dialogue::step_back(context, conversation);
            }
        }
    }
}

fn cursor_after(panel: &OpenPanel, input: Input) -> usize {
    let count = panel.content.choice_count().max(1);
    if let Some(choice) = input.choice.map(usize::from)
        && choice < count
    {
        return choice;
    }
    wrapped(panel.cursor, input.cursor_step(), count)
}

fn request_of(panel: &OpenPanel, tables: &Tables, input: Input) -> Request {
    let content = &panel.content;
    if matches!(content, PanelContent::Credits { .. }) && panel.age_ticks >= roll_ticks(&tables.credits) {
        return Request::Choose(0);
    }
    let can_retry = matches!(content, PanelContent::TrialEnd { .. }) || content.outcome() == Outcome::Lost;
    if input.is_pressed(Button::Retry) && can_retry {
        return Request::Choose(0);
    }
    let is_clicked = input.is_pressed(Button::Click) && (input.choice.is_some() || content.choice_count() == 0);
    let is_confirmed = is_clicked || input.confirms();
    let is_guarded = content.outcome() != Outcome::Playing && panel.age_ticks <= END_SCREEN_GUARD_TICKS;
    if is_confirmed && !is_guarded {
        let is_barred = content.answers().get(panel.cursor).is_some_and(|answer| answer.is_barred);
        return if is_barred { Request::Refused } else { Request::Choose(panel.cursor) };
    }
    match content {
        PanelContent::Talk(conversation) if input.is_pressed(Button::Back) => {
            let must_stay = dialogue::must_be_answered(&tables[conversation.dialogue], conversation);
            if must_stay { Request::Refused } else { Request::StepBack }
        }
        _ => Request::Nothing,
    }
}

/// Acts on a choice in a panel that has just been closed.
fn choose(context: &mut ActionContext, content: PanelContent, choice: usize) {
    match content {
        PanelContent::Talk(conversation) => dialogue::answer(context, conversation, choice),
        PanelContent::Ending { .. } if !context.tables.credits.is_empty() => {
            panels::show(context.world, PanelContent::Credits { ending: Box::new(content), choice });
        }
        PanelContent::Credits { ending, choice } => take_fixed_choice(context, *ending, choice),
        _ => take_fixed_choice(context, content, choice),
    }
}

/// Acts on a choice that does not come from a dialogue.
fn take_fixed_choice(context: &mut ActionContext, content: PanelContent, choice: usize) {
    match content.fixed_choices()[choice] {
        PanelChoice::Start | PanelChoice::Answer(_) => {}
        PanelChoice::Retry => arrival::retry_trial(context),
        PanelChoice::Leave => {
            if let Some(trial) = &context.scene().trial {
                travel::leave_for(context.world, context.tables, trial.leave);
            }
        }
        PanelChoice::TryAgain | PanelChoice::KeepPlaying => arrival::resume(context),
        PanelChoice::MainMenu => {
            panels::show(context.world, content);
            context.events.push(Event::Quit);
        }
    }
}
