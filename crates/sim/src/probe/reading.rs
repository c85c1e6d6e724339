//! The parts of a world that only a prover looks at.

use crate::eval::{Deed, Evaluator, Scope, first_lasting};
use crate::input::Button;
use crate::stage::{Actor, ActorId, Conversation, Entry, Pause, Route, Stage, TilePlace};
use crate::systems::{pushing, stepping};
use crate::world::World;
use glam::{IVec2, Vec2};
use wickmoor_chart::TransitionId;
use wickmoor_quest::tables::{
    AbilityId, Body, DialogueId, EventId, Expr, GlobalId, ItemId, ItemUse, Lasting, Liftable, Move, Pushable, Rect,
    Tables,
};

/// An event that has been sent, and has yet to arrive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PendingLetter {
    /// Who gets it.
    pub recipient: ActorId,
    /// The event.
    pub event: EventId,
    /// How long it will take.
    pub ticks_left: u64,
}

/// A script that has begun and not ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunningScript {
    /// Whose it is.
    pub actor: ActorId,
    /// The script.
    pub script: DialogueId,
    /// The beat that it takes next.
    pub beat: usize,
    /// What it is waiting for.
    pub wait: ScriptWait,
}

/// What a script is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScriptWait {
    /// This many ticks.
    Ticks(u64),
    /// The condition of the beat that it is at.
    Condition,
    /// Something that comes by itself, such as the end of a walk.
    Other,
}

/// How far a conversation has got.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TalkPlace {
    /// The actor that it speaks of as `self`.
    pub partner: Option<ActorId>,
    /// The dialogue.
    pub dialogue: DialogueId,
    /// The beat that is showing, or that it begins with.
    pub beat: usize,
}

/// Something that the hero can do at the press of a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ButtonDeed {
    /// The button. An item has none until it is given one in the bag.
    pub button: Option<Button>,
    /// The ability that is cast. An item with an `on-use` has none.
    pub ability: Option<AbilityId>,
    /// The item that it comes from.
    pub item: Option<ItemId>,
    /// Whether nothing such as a cooldown stands in its way just now.
    pub is_ready: bool,
}

impl Actor {
    /// The values of its own variables, in the order that its kind declares them.
    pub fn variables(&self) -> &[f64] {
        &self.variables
    }

    /// Where it appeared.
    pub fn home(&self) -> Vec2 {
        self.home
    }

    /// The tiles that it makes solid.
    pub fn blocked_area(&self) -> Option<Rect> {
        self.block.map(|block| block.area())
    }

    /// Whether it is busy with a cast.
    pub fn is_casting(&self) -> bool {
        self.current_cast.is_some()
    }

    /// Whether it has come to the end of the `go` that it is on.
    pub fn has_arrived(&self) -> bool {
        self.course.has_arrived
    }

    /// Whether a blow from this side could land on it.
    pub fn is_target_for(&self, attacker: &Actor) -> bool {
        self.can_be_hit_by(attacker.side)
    }
}

impl Stage {
    /// Each of an actor's running timers, with the ticks that it has left.
    pub fn timers_of<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = (TransitionId, u64)> + 'a {
        actor.timers.iter().map(|timer| (timer.transition, timer.due_tick.saturating_sub(self.time_ticks)))
    }

    /// The events that are on their way.
    pub fn pending_letters(&self) -> impl Iterator<Item = PendingLetter> {
        self.mail.iter().map(|scheduled| PendingLetter {
            recipient: scheduled.item.recipient,
            event: scheduled.item.event,
            ticks_left: scheduled.due.saturating_sub(self.time_ticks),
        })
    }

    /// The scripts that are running.
    pub fn running_scripts(&self) -> impl Iterator<Item = RunningScript> {
        self.scripts.runs.iter().map(|(key, run)| {
            let wait = match run.pause {
                Pause::Time { due_tick } => ScriptWait::Ticks(due_tick.saturating_sub(self.time_ticks)),
                Pause::Condition => ScriptWait::Condition,
                Pause::Tick | Pause::Walkers | Pause::Conversation => ScriptWait::Other,
            };
            RunningScript { actor: key.actor, script: key.script, beat: run.beat, wait }
        })
    }

    /// The caster and the ability of each cast, shot and zone that is under way.
    pub fn blows_under_way(&self) -> impl Iterator<Item = (ActorId, AbilityId)> {
        let casts = self.casts.iter().map(|cast| (cast.caster.id, cast.ability));
        let shots = self.shots.iter().map(|shot| (shot.caster.id, shot.ability));
        casts.chain(shots).chain(self.zones.iter().map(|zone| (zone.caster.id, zone.ability)))
    }

    /// The tiles that `set-tile` has changed on the floor in play.
    pub fn changed_tiles(&self) -> impl Iterator<Item = (TilePlace, i32)> {
        self.tile_changes.made.iter().chain(&self.tile_changes.waiting).map(|(&place, &tile)| (place, tile))
    }

    /// Whether the hero is fading out.
    pub fn is_fading_out(&self) -> bool {
        self.departure.is_some()
    }

    /// Where the hero is bound for, once nothing is left to happen in this scene.
    pub fn destination(&self) -> Option<Entry> {
        let departure = self.departure.filter(|departure| departure.elapsed_ticks > 0)?;
        if let Route::ToScene(entry) = departure.route { Some(entry) } else { None }
    }

    /// Where the hero came in.
    pub fn entry(&self) -> Entry {
        Entry { scene: self.scene, spot: self.arrival_spot }
    }
}

impl World {
    /// The value of a flag or of a scene's variable.
    pub fn value_of(&self, global: GlobalId) -> f64 {
        self.global(global)
    }

    /// The place where play would go on after dying or quitting.
    pub fn saved_entry(&self, tables: &Tables) -> Entry {
        self.progress.saved_place(tables)
    }

    /// As [`World::evaluate`], as if the actor were answering the hero.
    pub fn evaluate_for_hero(&self, tables: &Tables, id: ActorId, expression: &Expr) -> Option<f64> {
        let own_scope = Scope::of_actor(&self.stage, self.stage.actors.index_of(id)?);
        let scope = Scope { other: Some(self.player.actor), ..own_scope };
        Some(Evaluator::for_observer(self, tables).exact(expression, &scope))
    }

    /// The conversation in the open panel, and then those that wait their turn.
    pub fn conversations(&self) -> impl Iterator<Item = TalkPlace> {
        let place = |talk: &Conversation| TalkPlace { partner: talk.partner, dialogue: talk.dialogue, beat: talk.beat };
        self.conversation().into_iter().chain(&self.stage.waiting_conversations).map(place)
    }

    /// Whether the player would have to wait before doing anything more, though no panel is open.
    pub fn is_hero_busy(&self, tables: &Tables) -> bool {
        let stage = &self.stage;
        let hero = self.hero();
        let is_handling = !stage.handling.slides.is_empty() || !stage.handling.throws.is_empty();
        let is_held_up = if tables[stage.scene].turns {
            !stage.awaits_hero() || hero.is_casting()
        } else {
            !hero.has_free_body(stage.time_ticks) || hero.knockback != Vec2::ZERO
        };
        is_handling
            || is_held_up
            || stage.hit_stop.ticks_left > 0
            || stage.departure.is_some()
            || stage.has_tumbler()
            || stage.mail.has_due(stage.time_ticks)
            || stage.scripts.walks.contains_key(&hero.id)
            || self.is_in_cinema(tables)
    }

    /// Whether the player only watches.
    pub fn is_in_cinema(&self, tables: &Tables) -> bool {
        Evaluator::for_observer(self, tables).cinema_zoom().is_some()
    }

    /// The actor that the talk button is for.
    pub fn listener(&self, tables: &Tables) -> Option<ActorId> {
        let listener = Evaluator::for_observer(self, tables).nearest_listener()?;
        Some(self.stage.actors[listener.actor].id)
    }

    /// The dialogue that talking to an actor opens, and how near the hero must be.
    pub fn talk_of(&self, tables: &Tables, id: ActorId) -> Option<(DialogueId, f32)> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        first_lasting!(evaluator, self.stage.actors.index_of(id)?, Lasting::Talk { dialogue, reach } => (*dialogue, *reach))
    }

    /// The `move` that counts for an actor.
    pub fn move_of<'a>(&self, tables: &'a Tables, id: ActorId) -> Option<&'a Move> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        first_lasting!(evaluator, self.stage.actors.index_of(id)?, Lasting::Move(movement) => movement)
    }

    /// The `pushable` line that holds for an actor.
    pub fn pushable(&self, tables: &Tables, id: ActorId) -> Option<Pushable> {
        Evaluator::for_observer(self, tables).pushable(self.stage.actors.index_of(id)?)
    }

    /// The `liftable` line that holds for an actor.
    pub fn liftable(&self, tables: &Tables, id: ActorId) -> Option<Liftable> {
        Evaluator::for_observer(self, tables).liftable(self.stage.actors.index_of(id)?)
    }

    /// Whether a thing that is pushed has room to go a step.
    pub fn has_room_to_push(&self, tables: &Tables, id: ActorId, step: IVec2) -> bool {
        let Some(index) = self.stage.actors.index_of(id) else { return false };
        if tables[self.stage.scene].turns && tables[self.stage.actors[index].kind].body == Body::Movable {
            return stepping::can_step(&self.stage, tables, index, step);
        }
        pushing::has_room_for_push(self, tables, index, step)
    }

    /// All that the hero has learned and has the ammunition for: its hotbar, its dodge, and then its other items.
    pub fn deeds(&self, tables: &Tables) -> Vec<ButtonDeed> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let mut offered: Vec<(Option<Button>, Deed)> =
            evaluator.hotbar().filled_slots().map(|(slot, deed)| (Some(Button::Slot(slot)), deed)).collect();
        if let Some(dodge) = evaluator.dodge() {
            offered.push((Some(Button::Dodge), evaluator.cast_of(dodge.ability, None)));
        }
        for (id, item) in tables.concrete_items() {
            if !self.progress.wears(item) || self.slot_of(tables, id).is_some() {
                continue;
            }
            match item.usage {
                Some(ItemUse::Casts(ability)) => offered.push((None, evaluator.cast_of(ability, Some(id)))),
                Some(ItemUse::Runs(_)) => offered.push((None, Deed::Use(id))),
                Some(ItemUse::Replaces { .. }) | None => {}
            }
        }
        let mut deeds = Vec::new();
        for (button, deed) in offered {
            if evaluator.knows(deed) && deed.item().is_none_or(|item| evaluator.has_ammunition(item)) {
                let is_ready = evaluator.can_do(deed);
                deeds.push(ButtonDeed { button, ability: deed.ability(), item: deed.item(), is_ready });
            }
        }
        deeds
    }
}
