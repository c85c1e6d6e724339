//! Posting events. Whatever one actor does to another's chart goes by mail, which `charts` delivers.

use crate::event::{Events, report_fault};
use crate::fault::Fault;
use crate::limits::MAX_LETTERS;
use crate::stage::{ActorIndex, Letter, LetterOwner, Sender, Stage};
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{AbilityId, EventId, Tables};

/// An event that is to be posted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outgoing {
    pub recipient: ActorIndex,
    pub event: EventId,
    pub sender: Option<ActorIndex>,
    /// The ability whose blow caused it.
    pub blow: Option<AbilityId>,
    pub delay_ticks: u64,
    /// The sender's state whose end calls the event off.
    pub owning_state: Option<StateId>,
    /// Whether the actions that send it have changed the progress.
    pub follows_save: bool,
}

impl Outgoing {
    pub(crate) fn at_once(recipient: ActorIndex, event: EventId, sender: Option<ActorIndex>) -> Outgoing {
        Outgoing { recipient, event, sender, blow: None, delay_ticks: 0, owning_state: None, follows_save: false }
    }
}

/// Posts an event, unless no transition of the recipient's could answer it.
pub(super) fn post(stage: &mut Stage, tables: &Tables, events: &mut Events, outgoing: Outgoing) {
    let Outgoing { event, blow, follows_save, .. } = outgoing;
    let recipient = &stage.actors[outgoing.recipient];
    // An actor is not dead until it has been told so, so news of a death always goes.
    if event != EventId::DIED {
        if !tables[recipient.kind].heard_events.contains(&event) {
            return;
        }
        if stage.mail.len() >= MAX_LETTERS {
            report_fault(stage, events, Fault::TooManyEvents(tables.events[event.index()].clone()));
            return;
        }
    }
    let sender = outgoing.sender.map(|index| Sender::of(&stage.actors[index]));
    let owner = match (sender, outgoing.owning_state) {
        (Some(sender), Some(state)) => Some(LetterOwner { actor: sender.actor, state }),
        _ => None,
    };
    let letter = Letter { recipient: recipient.id, event, sender, owner, blow, follows_save };
    let due_tick = stage.time_ticks + outgoing.delay_ticks;
    if let Some(index) = outgoing.sender.filter(|_| owner.is_some()) {
        let last_tick = &mut stage.actors[index].last_owned_letter_tick;
        *last_tick = Some(due_tick).max(*last_tick);
    }
    stage.mail.add(due_tick, letter);
}
