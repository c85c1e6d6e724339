//! Actions: the things that are done once, in order.

use super::{
    AbilityId, Colour, DialogueId, EventId, Expr, GlobalId, Guarded, ItemAction, KindId, MarkerId, Place, SceneId,
    SetTile, SoundId, SpriteId, TextId, Turn, Who, Wording,
};
use serde::{Deserialize, Serialize};

/// A list of actions, each with its condition.
pub type Actions = Vec<Guarded<Action>>;

/// Something that is done once. Each variant is a word of the vocabulary's `action` or `effect` group.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A new value for a flag or a scene's variable.
    SetGlobal {
        /// The flag or variable.
        global: GlobalId,
        /// Its new value.
        value: Expr,
    },
    /// A new value for one of the actor's own variables.
    SetLocal {
        /// The variable's position among the actor's.
        variable: usize,
        /// Its new value.
        value: Expr,
    },
    /// New words for a `text` variable.
    SetText {
        /// The variable.
        global: GlobalId,
        /// Its new words.
        value: Wording,
    },
    /// The rest of a list of actions, from its first `if`, `pick`, `say` or `ask` on.
    Branching(DialogueId),
    /// The beginning of a script.
    Script(DialogueId),
    /// The sending of an event.
    Send {
        /// The event.
        event: EventId,
        /// Who gets it, in place of the sender.
        to: Option<Who>,
        /// The delay.
        after: Option<Expr>,
        /// Whether a delayed event survives leaving the state.
        persist: bool,
    },
    /// A cast with no wind-up, cost or cooldown.
    Cast(AbilityId),
    /// The appearance of new actors.
    Spawn {
        /// Their kind.
        kind: KindId,
        /// Where each appears.
        at: Place,
        /// How many appear.
        count: Expr,
    },
    /// The removal of actors, without their dying.
    Remove(Who),
    /// The moving of actors to a place, at once.
    Teleport {
        /// Who is moved.
        who: Who,
        /// Where to.
        to: Place,
    },
    /// A change to the map.
    SetTile(SetTile),
    /// The removal of actors, of which those that were placed never come back.
    RemoveForever(Who),
    /// A turn on the spot.
    Face {
        /// What they turn to.
        turn: Turn,
        /// Who turns.
        who: Who,
    },
    /// The end of a shot, which stays where it struck.
    Stick(Stick),
    /// A change to the items that the player has.
    Item(ItemAction),
    /// A fresh working out of stats.
    Refresh(Who),
    /// The hero's return, with full health and light.
    Revive,
    /// The opening of a dialogue.
    Dialogue(DialogueId),
    /// The end of the hero's turn.
    Pass,
    /// A fade to another scene.
    Go(Destination),
    /// A save, from which the hero comes back to this marker or else to where the actor stands.
    Checkpoint(Option<MarkerId>),
    /// The end of the trial.
    Finish,
    /// The winning of the game.
    Ending {
        /// The heading.
        title: TextId,
        /// The last words.
        text: Wording,
        /// Whether there is no playing on afterwards.
        is_final: bool,
    },
    /// A sound effect.
    Sound(SoundId),
    /// A burst of sparks, or a ripple.
    Burst {
        /// Its colour.
        colour: Colour,
        /// Its centre.
        at: Place,
        /// Its size, in tiles.
        size: f32,
        /// Whether it is a ring instead of sparks.
        ripple: bool,
    },
    /// A shake of the screen.
    Shake {
        /// How hard, from 0 to 1.
        strength: f32,
    },
    /// An announcement across the screen.
    Banner {
        /// The large line.
        title: Wording,
        /// The small line.
        text: Wording,
        /// The picture beside them.
        icon: Option<SpriteId>,
    },
    /// A change to someone.
    Effect {
        /// What changes.
        effect: Effect,
        /// By how much, or for how long.
        amount: Expr,
        /// Who changes, in place of the one hit or the actor itself.
        who: Option<Who>,
    },
}

impl Action {
    /// Whether it changes the game, and is not only seen or heard.
    pub fn has_consequences(&self) -> bool {
        match self {
            Action::Sound(_) | Action::Burst { .. } | Action::Shake { .. } | Action::Banner { .. } => false,
            Action::SetGlobal { .. }
            | Action::SetLocal { .. }
            | Action::SetText { .. }
            | Action::Branching(_)
            | Action::Script(_)
            | Action::Send { .. }
            | Action::Cast(_)
            | Action::Spawn { .. }
            | Action::Remove(_)
            | Action::Teleport { .. }
            | Action::SetTile(_)
            | Action::RemoveForever(_)
            | Action::Face { .. }
            | Action::Stick(_)
            | Action::Item(_)
            | Action::Refresh(_)
            | Action::Revive
            | Action::Dialogue(_)
            | Action::Pass
            | Action::Go(_)
            | Action::Checkpoint(_)
            | Action::Finish
            | Action::Ending { .. }
            | Action::Effect { .. } => true,
        }
    }
}

/// The way that a shot stays where it struck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stick {
    /// The time until it has faded.
    pub seconds: f32,
    /// Whether it moves with whoever it struck.
    pub rides: bool,
    /// How far it goes in beyond the point of touch.
    pub sink: f32,
}

/// A change to an actor. Its amount is in [`Action::Effect`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// A loss of health.
    Damage,
    /// A gain of health.
    Heal,
    /// A gain of light.
    Kindle,
    /// A time in which no harm gets through.
    Immunity {
        /// The picture that is drawn round the actor meanwhile.
        sprite: Option<SpriteId>,
        /// Whether it survives leaving the state that gave it.
        persist: bool,
    },
    /// A throw away from the blow.
    Knockback,
    /// A time without moving or casting.
    Stun,
    /// A time of moving slowly.
    Slow {
        /// The share of the actor's speed that is left.
        speed_share: f32,
    },
}

/// A scene, and where in it the hero arrives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Destination {
    /// The scene.
    pub scene: SceneId,
    /// The marker, in place of the scene's own start.
    pub at: Option<MarkerId>,
}
