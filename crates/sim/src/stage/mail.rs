//! What actors' charts are told, and the letters that carry it from one actor to another.

use super::actors::{Actor, ActorId};
use serde::{Deserialize, Serialize};
use wickmoor_chart::{StateId, TransitionId};
use wickmoor_quest::tables::{AbilityId, EventId, KindId};

/// Something that a chart's transitions may answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Signal {
    /// An event, for `on`.
    Event { event: EventId, sender: Option<Sender> },
    /// An event that an ability's blow has caused.
    Blow { event: EventId, sender: Option<Sender>, ability: AbilityId },
    /// The timer of one `after` or `every` has run out. Each has its own signal, so none can stand in for another.
    Timer(TransitionId),
    /// A state's ability, move or inner chart has finished, for `done`.
    Done(StateId),
}

/// Whoever sent an event. The kind is kept so that `from=` still works when the actor is gone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sender {
    pub actor: ActorId,
    pub kind: KindId,
}

impl Sender {
    pub(crate) fn of(actor: &Actor) -> Sender {
        Sender { actor: actor.id, kind: actor.kind }
    }
}

/// An event on its way to an actor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Letter {
    pub recipient: ActorId,
    pub event: EventId,
    pub sender: Option<Sender>,
    pub owner: Option<LetterOwner>,
    /// The ability whose blow caused it.
    pub blow: Option<AbilityId>,
    /// Whether the actions that sent it had changed the progress, so that a script that answers it may be owed.
    pub follows_save: bool,
}

/// The state that sent a delayed letter. When its actor leaves that state, the letter is called off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LetterOwner {
    pub actor: ActorId,
    pub state: StateId,
}

impl Letter {
    pub(crate) fn signal(&self) -> Signal {
        match self.blow {
            Some(ability) => Signal::Blow { event: self.event, sender: self.sender, ability },
            None => Signal::Event { event: self.event, sender: self.sender },
        }
    }

    /// Whether it tells an actor of its own death.
    pub(crate) fn is_own_death(&self) -> bool {
        self.event == EventId::DIED && self.sender.is_some_and(|sender| sender.actor == self.recipient)
    }
}
