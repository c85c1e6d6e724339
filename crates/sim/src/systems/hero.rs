//! The hero's talking and casting, as its intent asks. Its walking is in `steering`, with everyone else's.

use super::context::ActionContext;
use super::{cast_queue, dialogue};
use crate::eval::{Evaluator, Listener, first_lasting};
use crate::event::{Cue, Event, Events};
use crate::world::World;
use wickmoor_quest::tables::{Lasting, Tables};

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

/// If the hero means to talk, opens the dialogue of whoever is near or else its own menu. Says whether one opened.
pub(super) fn talk(context: &mut ActionContext) -> bool {
    let hero = context.world.hero_index();
    if !context.actor(hero).intent.talks {
        return false;
    }
    let mut evaluator = Evaluator::for_rules(context.world, context.tables);
    let own_menu = first_lasting!(evaluator, hero, Lasting::Talk { dialogue, .. } => *dialogue);
    let own_menu = own_menu.map(|dialogue| Listener { actor: hero, dialogue, gap: 0.0 });
    let Some(listener) = evaluator.nearest_listener().or(own_menu) else { return false };
    let hero_position = context.actor(hero).position();
    let actor = context.actor_mut(listener.actor);
    actor.facing = (hero_position - actor.position()).normalize_or(actor.facing);
    dialogue::open(context, listener.dialogue, Some(listener.actor));
    true
}

/// Casts the slot that was pressed, and says whether it could. A press that cannot be cast is kept for a moment.
pub(super) fn cast_pressed_slot(world: &mut World, tables: &Tables, events: &mut Events) -> bool {
    let Some(slot) = world.hero().intent.pressed_slot else { return false };
    if cast_slot(world, tables, events, slot, Stroke::Pressed) {
        world.player.controls.buffered_press = None;
        return true;
    }
    world.player.controls.age_buffered_press();
    let has_lapsed = world.player.controls.buffered_press.is_none();
    if has_lapsed && Evaluator::for_rules(world, tables).hotbar().is_some_and(|hotbar| hotbar.is_shown) && slot > 0 {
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

/// Queues a cast of the ability in a slot of the hotbar, and says whether it could.
pub(super) fn cast_slot(world: &mut World, tables: &Tables, events: &mut Events, slot: u8, stroke: Stroke) -> bool {
    let Some(hotbar) = Evaluator::for_rules(world, tables).hotbar() else { return false };
    let Some(ability) = hotbar.ability_in(slot) else { return false };
    if stroke == Stroke::Held && !tables[ability].repeats && !world.player.controls.assists.repeats {
        return false;
    }
    let hero = world.hero_index();
    if world.hero().current_cast.is_some() || !Evaluator::for_rules(world, tables).can_cast(hero, ability) {
        return false;
    }
    cast_queue::queue_own_cast(&mut world.stage, tables, events, hero, ability, None);
    if slot > 0 {
        world.player.controls.second_slot = Some(slot);
    }
    true
}
