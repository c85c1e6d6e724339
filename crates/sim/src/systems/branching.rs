//! Taking the beats that need no waiting: actions, and the jumps of `if`, `else` and `pick`.

use super::context::ActionContext;
use super::{actions, dialogue};
use crate::eval::Scope;
use crate::event::Event;
use crate::limits::ACTION_EFFORT;
use crate::probe::Luck;
use wickmoor_quest::tables::{Action, Beat, Chance, DialogueId, Guarded, Stick};

/// Runs actions that branch or speak. From the first line that is to be shown, the rest go on as a conversation.
///
/// It returns the last `stick` that held before that.
pub(super) fn run(context: &mut ActionContext, id: DialogueId, mut scope: Scope) -> Option<Stick> {
    let beats = &context.tables[id].beats;
    let mut stick = None;
    let mut position = 0;
    while let Some(beat) = beats.get(position) {
        if let Beat::Do(Guarded { only_if, value: Action::Stick(how) }) = beat {
            if context.allows(only_if, &scope) {
                stick = Some(*how);
            }
            position += 1;
        } else if let Some(next) = take_instant_beat(context, beat, position, &mut scope) {
            position = next;
        } else {
            let conversation = dialogue::conversation_from(context, id, position, &scope);
            dialogue::queue(context, conversation);
            break;
        }
    }
    stick
}

/// Takes a beat that waits for neither the player nor the clock, and gives the position of the next. That is always a
/// later one. For any other beat it gives `None`.
pub(super) fn take_instant_beat(
    context: &mut ActionContext,
    beat: &Beat,
    position: usize,
    scope: &mut Scope,
) -> Option<usize> {
    match beat {
        Beat::Jump(to) => Some(*to),
        Beat::Unless { condition, skip_to } => {
            context.world.scratch.effort.spend(ACTION_EFFORT);
            Some(if context.holds(condition, scope) { position + 1 } else { *skip_to })
        }
        Beat::Pick { chances, then } => Some(draw(context, chances, scope).unwrap_or(*then)),
        Beat::Do(action) => {
            if context.allows(&action.only_if, scope) {
                carry_out(context, &action.value, scope);
            }
            Some(position + 1)
        }
        Beat::Say { .. } | Beat::Ask(_) | Beat::Back | Beat::Again { .. } => None,
        Beat::Walk(_) | Beat::Wait(_) | Beat::WaitUntil(_) => None,
    }
}

/// Carries out an action if the tick has the effort left, and notes in the scope whether it changed the progress.
pub(super) fn carry_out(context: &mut ActionContext, action: &Action, scope: &mut Scope) {
    if context.world.scratch.effort.spend(ACTION_EFFORT) {
        let first_event = context.events.len();
        actions::carry_out(context, action, scope);
        *scope = with_saves_noted(context, first_event, scope);
    }
}

/// This scope, knowing whether the progress has changed since an event.
pub(super) fn with_saves_noted(context: &ActionContext, first_event: usize, scope: &Scope) -> Scope {
    Scope { has_saved: scope.has_saved || context.events[first_event..].contains(&Event::Save), ..*scope }
}

/// The beat that a drawn outcome leads to, unless none has any weight.
///
/// This is weighted reservoir sampling, so that each weight is worked out only once.
fn draw(context: &mut ActionContext, chances: &[Guarded<Chance>], scope: &Scope) -> Option<usize> {
    context.world.scratch.effort.spend(ACTION_EFFORT + chances.len());
    if let Some(luck) = context.world.scratch.luck.consult() {
        return draw_by_luck(context, chances, scope, luck);
    }
    let mut total_weight = 0.0;
    let mut drawn = None;
    for Guarded { only_if, value: chance } in chances {
        if !context.allows(only_if, scope) {
            continue;
        }
        let weight = context.exact(&chance.weight, scope).max(0.0);
        total_weight += weight;
        if f64::from(context.world.random.unit()) * total_weight < weight {
            drawn = Some(chance.leads_to);
        }
    }
    drawn
}

/// As [`draw`], with the outcome chosen for it.
fn draw_by_luck(context: &mut ActionContext, chances: &[Guarded<Chance>], scope: &Scope, luck: Luck) -> Option<usize> {
    let mut possible = Vec::new();
    for Guarded { only_if, value: chance } in chances {
        if context.allows(only_if, scope) && context.exact(&chance.weight, scope) > 0.0 {
            possible.push(chance.leads_to);
        }
    }
    possible.get(luck.outcome_among(possible.len())).copied()
}
