//! Carrying out a quest's actions. A new action needs an arm in [`carry_out`], and the build fails until it has one.

use super::context::ActionContext;
use super::mail::Outgoing;
use super::{
    asking, branching, cast_queue, checkpoints, dialogue, effects, facing, items, mail, memory, repainting, scripts,
    spawning, teleport, travel,
};
use crate::eval;
use crate::eval::{Evaluator, Scope};
use crate::event::Event;
use crate::fault::Fault;
use crate::limits::{ACTION_EFFORT, MAX_SPAWN_COUNT};
use crate::message::Message;
use crate::stage::{ActorIndex, ActorRecipe, Life, Outcome, PanelContent, Sender, Signal, meets_walls};
use crate::world::World;
use glam::Vec2;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{
    Action, Effect, EventId, Expr, GlobalId, Guarded, KindId, Place, SoundId, SpriteId, Stick, Tables, Turn, Who,
    Wording,
};

/// Carries out each action whose condition holds, in order.
///
/// It returns the last `stick` that held, since only a shot can carry that out.
pub(crate) fn run(context: &mut ActionContext, actions: &[Guarded<Action>], scope: &Scope) -> Option<Stick> {
    let mut stick = None;
    let first_event = context.events.len();
    for action in actions {
        if !context.world.scratch.effort.spend(ACTION_EFFORT) {
            break;
        }
        if !context.allows(&action.only_if, scope) {
            continue;
        }
        match &action.value {
            Action::Stick(how) => stick = Some(*how),
            Action::Branching(id) => {
                let scope = branching::with_saves_noted(context, first_event, scope);
                stick = branching::run(context, *id, scope).or(stick);
            }
            action @ (Action::Script(_) | Action::Dialogue(_) | Action::Send { .. }) => {
                let scope = branching::with_saves_noted(context, first_event, scope);
                carry_out(context, action, &scope);
            }
            action => carry_out(context, action, scope),
        }
    }
    stick
}

/// Carries out one action.
pub(super) fn carry_out(context: &mut ActionContext, action: &Action, scope: &Scope) {
    let tables = context.tables;
    match action {
        Action::SetGlobal { global, value } => assign_global(context, *global, value, scope),
        Action::SetLocal { variable, value } => set_local(context, *variable, value, scope),
        Action::SetText { global, value } => asking::set_text(context, *global, value, scope),
        Action::Branching(id) => {
            branching::run(context, *id, *scope);
        }
        Action::Script(id) => scripts::begin(context, *id, scope),
        Action::Send { event, to, after, persist } => {
            let delay_ticks = after.as_ref().map_or(0, |after| context.ticks(after, scope));
            let owning_state = if delay_ticks > 0 && !persist { scope.state } else { None };
            send(context, *event, to.as_ref(), delay_ticks, owning_state, scope);
        }
        Action::Cast(ability) => {
            cast_queue::queue_free_cast(&mut context.world.stage, tables, context.events, *ability, scope);
        }
        Action::Spawn { kind, at, count } => spawn_several(context, *kind, at, count, scope),
        Action::Remove(who) => remove(context, who, scope, memory::note_death_or_removal),
        Action::RemoveForever(who) => remove(context, who, scope, memory::note_gone_for_good),
        Action::Face { turn, who } => face(context, who, turn, scope),
        Action::Teleport { who, to } => teleport(context, who, to, scope),
        Action::SetTile(action) => repainting::set_tile(context, action, scope),
        Action::Item(action) => items::carry_out(context, action, scope),
        Action::Refresh(who) => refresh(context, who, scope),
        Action::Revive => revive(context.world),
        // `run` hands it back to the shot that struck. Anywhere else it does nothing.
        Action::Stick(_) => {}
        Action::Dialogue(id) => dialogue::open_from(context, *id, scope),
        Action::Pass => context.world.stage.end_hero_turn(),
        Action::Go(destination) => travel::leave_for(context.world, tables, *destination),
        Action::Checkpoint(marker) => checkpoints::save(context, *marker, scope),
        Action::Finish => context.world.stage.attempt.is_finished = true,
        Action::Ending { title, text, is_final } => {
            let text = context.message(text, scope);
            queue_ending(context.world, Message::plain(*title), text, *is_final);
        }
        Action::Sound(sound) => context.events.push(sound_event(context.world, *sound, scope)),
        Action::Burst { colour, at, size, ripple } => {
            if let Some(position) = context.position(at, scope) {
                context.events.push(Event::Burst { position, colour: *colour, size: *size, ripple: *ripple });
            }
        }
        Action::Shake { strength } => context.events.push(Event::Shake(*strength)),
        Action::Banner { title, text, icon } => banner(context, title, text, *icon, scope),
        Action::Effect { effect, amount, who } => apply_effect(context, *effect, amount, who.as_ref(), scope),
    }
}

/// Does something to each actor that `who` names, in order. They are left in the scratch list of recipients.
pub(super) fn apply_to(
    context: &mut ActionContext,
    who: &Who,
    scope: &Scope,
    mut apply: impl FnMut(&mut ActionContext, ActorIndex),
) {
    /// The effort of considering one actor.
    const EFFORT_PER_ACTOR: usize = 4;

    let mut recipients = std::mem::take(&mut *context.world.scratch.recipients);
    recipients.clear();
    match who {
        Who::One(place) => recipients.extend(eval::actor_index(context.world, context.tables, place, scope)),
        Who::Every(kind) => recipients.extend(context.world.stage.actors.of_kinds(&context.tables[*kind].family)),
        Who::All => recipients.extend(context.world.stage.actors.indices()),
    }
    recipients.sort_unstable();
    context.world.scratch.effort.spend(recipients.len().saturating_sub(1) * EFFORT_PER_ACTOR);
    for &index in &recipients {
        apply(context, index);
    }
    *context.world.scratch.recipients = recipients;
}

/// Sets a flag or a scene's variable. A flag that changes goes into the progress.
pub(crate) fn set_global(context: &mut ActionContext, id: GlobalId, value: f64) {
    // Adding 0 turns -0 into 0.
    let value = value + 0.0;
    let has_changed = context.world.global(id) != value;
    context.world.globals[id.index()] = value;
    let global = &context.tables[id];
    if has_changed && global.saved {
        context.world.progress.flags.insert(global.name.clone(), value);
        context.events.push(Event::Save);
    }
}

fn assign_global(context: &mut ActionContext, id: GlobalId, value: &Expr, scope: &Scope) {
    let value = context.exact(value, scope);
    set_global(context, id, value);
}

fn set_local(context: &mut ActionContext, variable: usize, value: &Expr, scope: &Scope) {
    let value = context.exact(value, scope);
    if let Some(index) = scope.actor {
        context.actor_mut(index).variables[variable] = value;
        memory::note_variable(context, index, variable);
    }
}

fn send(
    context: &mut ActionContext,
    event: EventId,
    recipients: Option<&Who>,
    delay_ticks: u64,
    owning_state: Option<StateId>,
    scope: &Scope,
) {
    let stage = &context.world.stage;
    // What a running chart sends to itself at once is answered before that chart stops.
    if recipients.is_none() && delay_ticks == 0 && scope.state.is_some() && !scope.is_resumed {
        let sender = scope.own_actor(stage).map(Sender::of);
        context.world.scratch.raised_signals.push_back(Signal::Event { event, sender });
        return;
    }
    apply_to(context, recipients.unwrap_or(&Who::One(Place::Me)), scope, |context, recipient| {
        let follows_save = scope.has_saved && delay_ticks == 0;
        let outgoing =
            Outgoing { delay_ticks, owning_state, follows_save, ..Outgoing::at_once(recipient, event, scope.actor) };
        mail::post(&mut context.world.stage, context.tables, context.events, outgoing);
    });
}

fn spawn_several(context: &mut ActionContext, kind: KindId, place: &Place, count: &Expr, scope: &Scope) {
    let count = context.number(count, scope) as usize;
    if count > MAX_SPAWN_COUNT {
        context.report(Fault::SpawnTooLarge(context.tables[kind].name.clone()));
    }
    let origin = spawn_origin(context.world, context.tables, place, scope);
    for _ in 0..count.min(MAX_SPAWN_COUNT) {
        let Some(mut position) = context.position(place, scope) else { continue };
        if let Some(origin) = origin
            && meets_walls(&context.tables[kind])
        {
            position = context.world.stage.walls.near_side(origin, position);
        }
        let recipe = ActorRecipe::new(kind, position).owned_by(scope.caster.id);
        if spawning::spawn(context.world, context.tables, context.events, recipe).is_none() {
            break;
        }
    }
}

/// Where a spawn is aimed from: what its place is measured from, or else whoever acts. It is `None` when the director
/// acts with no `here`, since a scene has no position.
fn spawn_origin(world: &World, tables: &Tables, place: &Place, scope: &Scope) -> Option<Vec2> {
    let origin = match place {
        Place::Offset(offset) => &offset.from,
        Place::Near(near) => &near.from,
        _ if scope.actor == Some(ActorIndex::DIRECTOR) && scope.here.is_none() => return None,
        _ => &Place::Here,
    };
    Evaluator::for_rules(world, tables).position(origin, scope)
}

fn face(context: &mut ActionContext, who: &Who, turn: &Turn, scope: &Scope) {
    apply_to(context, who, scope, |context, index| facing::face(context, index, turn, scope));
}

fn teleport(context: &mut ActionContext, who: &Who, to: &Place, scope: &Scope) {
    apply_to(context, who, scope, |context, index| teleport::send_to(context, index, to, scope));
}

fn refresh(context: &mut ActionContext, who: &Who, scope: &Scope) {
    apply_to(context, who, scope, |context, index| spawning::refresh(context.world, context.tables, index));
}

/// Takes actors and their shots out of the scene, once `remember` has seen each of them.
fn remove(context: &mut ActionContext, who: &Who, scope: &Scope, remember: fn(&mut ActionContext, ActorIndex)) {
    apply_to(context, who, scope, |context, index| {
        remember(context, index);
        spawning::remove(context.world, index);
    });
    dispel_for_recipients(context.world);
}

/// Ends the shots and zones that the latest action's recipients have cast, without running their hooks.
fn dispel_for_recipients(world: &mut World) {
    let actors = &world.stage.actors;
    let recipients = &world.scratch.recipients;
    if !recipients.iter().any(|&index| actors[index].has_cast) {
        return;
    }
    let is_recipient = |id| recipients.binary_search_by_key(&id, |&index| actors[index].id).is_ok();
    for shot in &mut world.stage.shots {
        shot.is_over |= is_recipient(shot.caster.id);
    }
    for zone in &mut world.stage.zones {
        zone.is_over |= is_recipient(zone.caster.id);
    }
    world.scratch.has_dispelled_shots = true;
}

fn revive(world: &mut World) {
    let index = world.hero_index();
    let hero = &mut world.stage.actors[index];
    hero.refill();
    if !hero.is_alive() {
        hero.death_frame = None;
        world.stage.actors.set_life(index, Life::Living);
    }
}

/// The ending is shown as the tick ends or, if there are dialogues, after them. The first ending is the one shown.
fn queue_ending(world: &mut World, title: Message, text: Message, is_final: bool) {
    if !world.stage.has_ending_waiting() && world.outcome() == Outcome::Playing {
        world.stage.waiting_panel = Some(PanelContent::Ending { title, text, is_final });
    }
}

fn sound_event(world: &World, sound: SoundId, scope: &Scope) -> Event {
    let source = scope.actor.filter(|&index| index != ActorIndex::DIRECTOR && !world.is_hero(index));
    let source_position = source.map(|index| world.stage.actors[index].position());
    Event::Sound { sound, position: scope.here.or(source_position) }
}

fn banner(context: &mut ActionContext, title: &Wording, text: &Wording, icon: Option<SpriteId>, scope: &Scope) {
    let title = context.message(title, scope);
    let text = context.message(text, scope);
    context.events.push(Event::Banner { title, text, icon });
}

fn apply_effect(context: &mut ActionContext, effect: Effect, amount: &Expr, who: Option<&Who>, scope: &Scope) {
    let amount = context.number(amount, scope).max(0.0);
    if let Some(who) = who {
        apply_to(context, who, scope, |context, index| effects::apply(context, index, effect, amount, scope));
    } else if let Some(subject) = scope.subject {
        effects::apply(context, subject, effect, amount, scope);
    }
}
