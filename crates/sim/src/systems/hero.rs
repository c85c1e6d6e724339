//! The hero's talking and casting, as its intent asks. Its walking is in `steering`, with everyone else's.

use super::context::ActionContext;
use super::{carrying, cast_queue, dialogue, dodging, items};
use crate::eval::{Deed, Evaluator, Response, first_lasting};
use crate::event::{Cue, Event, Events};
use crate::world::World;
use wickmoor_quest::tables::{AbilityId, EventId, Lasting, Tables};

/// Whether a slot's button has just gone down, or is being held.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stroke {
    Pressed,
    Held,
}

/// In real time, the hero talks or else casts.
pub(crate) fn act_on_intent(context: &mut ActionContext) {
    if talk(context) || cast_pressed_slot(context.world, context.tables, context.events) {
        return;
    }
    cast_held_slot(context.world, context.tables, context.events);
}

/// Throws what the hero carries, if it means to. Otherwise, if it means to talk, deals with whoever is near or else
/// opens its own menu. Says whether it did any of these.
pub(super) fn talk(context: &mut ActionContext) -> bool {
    if context.world.stage.handling.has_hands_full() {
        return carrying::throw_if_asked(context);
    }
    let hero = context.world.hero_index();
    if !context.actor(hero).intent.talks {
        return false;
    }
    let mut evaluator = Evaluator::for_rules(context.world, context.tables);
    let Some(listener) = evaluator.nearest_listener() else {
        let Some(menu) = first_lasting!(evaluator, hero, Lasting::Talk { dialogue, .. } => *dialogue) else {
            return false;
        };
        dialogue::open(context, menu, hero);
        return true;
    };
    match listener.response {
        Response::Lift => return carrying::lift(context, listener.actor),
        Response::Use => context.tell(listener.actor, EventId::USE, Some(hero)),
        Response::Talk(dialogue) => {
            let hero_position = context.actor(hero).position();
            let actor = context.actor_mut(listener.actor);
            actor.turn_towards(hero_position - actor.position());
            dialogue::open(context, dialogue, listener.actor);
        }
        // The hero has hold of it for as long as the button is down.
        Response::Grab => {}
    }
    true
}

/// Casts the dodge or the slot that was pressed, and says whether it could. A press that cannot be cast is kept for a
/// moment.
pub(super) fn cast_pressed_slot(world: &mut World, tables: &Tables, events: &mut Events) -> bool {
    if dodging::dodge(world, tables, events) {
        return true;
    }
    let Some(slot) = world.hero().intent.pressed_slot else { return false };
    if cast_slot(world, tables, events, slot, Stroke::Pressed) {
        world.player.controls.buffered_press = None;
        return true;
    }
    world.player.controls.age_buffered_press();
    let has_lapsed = world.player.controls.buffered_press.is_none();
    if has_lapsed && Evaluator::for_rules(world, tables).hotbar().is_shown && slot > 0 {
        events.push(Event::Cue(Cue::Denied));
    }
    false
}

/// Casts a slot that is being held. If that one is not ready, the first ability is cast if it is held too.
fn cast_held_slot(world: &mut World, tables: &Tables, events: &mut Events) {
    let intent = world.hero().intent;
    let mut slot = intent.held_slot;
    if slot.is_none() && intent.holds_second {
        slot = Evaluator::for_rules(world, tables).second_slot();
    }
    if let Some(slot) = slot
        && cast_slot(world, tables, events, slot, Stroke::Held)
    {
        return;
    }
    if intent.holds_first {
        cast_slot(world, tables, events, 0, Stroke::Held);
    }
}

/// Queues a cast of the ability in a slot of the hotbar, or uses the item there, and says whether it could.
pub(super) fn cast_slot(world: &mut World, tables: &Tables, events: &mut Events, slot: u8, stroke: Stroke) -> bool {
    let Some(deed) = Evaluator::for_rules(world, tables).hotbar().deed_in(slot) else { return false };
    let repeats = |ability: AbilityId| tables[ability].repeats || world.player.controls.assists.repeats;
    if stroke == Stroke::Held && !deed.ability().is_some_and(repeats) {
        return false;
    }
    if !Evaluator::for_rules(world, tables).can_do(deed) {
        return false;
    }
    do_deed(world, tables, events, deed);
    if slot > 0 {
        world.player.controls.second_slot = Some(slot);
    }
    true
}

/// Queues the hero's cast, or uses its item. Ask `can_do` first.
pub(super) fn do_deed(world: &mut World, tables: &Tables, events: &mut Events, deed: Deed) {
    let hero = world.hero_index();
    match deed {
        Deed::Cast { ability, item } => {
            cast_queue::queue_own_cast(&mut world.stage, tables, events, hero, ability, None);
            if let Some(item) = item {
                cast_queue::charge_to_item(&mut world.stage, hero, item);
            }
        }
        Deed::Use(item) => items::use_item(&mut ActionContext { world, tables, events }, item),
    }
}
