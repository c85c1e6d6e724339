//! What a maker is told when a quest asks for more than the rules allow.

use crate::limits::{
    MAX_ACTIONS_PER_TICK, MAX_LETTERS, MAX_PATTERN_COUNT, MAX_SILENT_BEATS, MAX_SPAWN_COUNT, MAX_WAITING_DIALOGUES,
};
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU32, Ordering};
use wickmoor_quest::tables::{KindId, MAX_ACTORS, Tables};

/// A way in which a quest ran away with itself and was cut off. `Runaways` says whether the scene goes on.
///
/// Its `Display` is for the quest's maker, and each name in it is a name from the quest's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    /// One tick ran too many actions and transitions.
    #[error("a tick can take at most {MAX_ACTIONS_PER_TICK} actions and transitions; the rest were left undone")]
    TooManyActions,
    /// The scene was full, so an actor of this kind did not appear.
    #[error("there are {MAX_ACTORS} actors, so no more `{0}` can appear")]
    TooManyActors(String),
    /// One `spawn` asked for too many actors of this kind.
    #[error("one `spawn` makes at most {MAX_SPAWN_COUNT}, so there are fewer `{0}`")]
    SpawnTooLarge(String),
    /// A `spread` asked for more actors than there is open ground for.
    #[error("a `spread` has room for only {room} of its {wanted} `{kind}`")]
    NoRoomToSpread {
        /// The kind of actor.
        kind: String,
        /// How many there is room for.
        room: usize,
        /// How many were asked for.
        wanted: u32,
    },
    /// A chart's instant transitions went round without end.
    #[error("in `{kind}`, {cause}")]
    EndlessChart {
        /// The kind of actor.
        kind: String,
        /// The interpreter's account of the loop, which names its states.
        cause: String,
    },
    /// Too many events were on their way, so one of this name was not sent.
    #[error("at most {MAX_LETTERS} events can be on their way, so a `{0}` was not sent")]
    TooManyEvents(String),
    /// An actor of this kind and others answered each other without end.
    #[error("`{0}` and others answer each other's events without end")]
    EndlessEvents(String),
    /// Hooks cast this ability without end.
    #[error("`{0}` is cast by hooks without end, and was cut off")]
    EndlessCasts(String),
    /// This item and others gave one another without end.
    #[error("`{0}` is given by `on-get` without end, and was cut off")]
    EndlessGifts(String),
    /// This ability's `pattern` asked for too many deliveries.
    #[error("a `pattern` has at most {MAX_PATTERN_COUNT} deliveries, so `{0}` makes fewer")]
    PatternTooLarge(String),
    /// This ability made more shots or areas than a scene can hold.
    #[error("`{0}` has made too many shots or areas, and was cut off")]
    TooManyDeliveries(String),
    /// Too many dialogues were waiting, so this one was not opened.
    #[error("at most {MAX_WAITING_DIALOGUES} dialogues can wait their turn, so `{0}` was left out")]
    TooManyDialogues(String),
    /// This dialogue went round without saying anything.
    #[error("the dialogue `{0}` took {MAX_SILENT_BEATS} steps without a word, and was cut off")]
    EndlessDialogue(String),
    /// An expression of this kind of actor divided by zero or overflowed.
    #[error("an expression of `{0}` divided by zero, which gives 0, or went past a billion, which gives that")]
    Arithmetic(String),
}

/// The kinds of actor whose expressions have divided by zero or overflowed.
///
/// An expression on the HUD can do that too, so this is noted through a shared reference, and is no part of the
/// world's value.
#[derive(Debug, Default)]
pub(crate) struct ArithmeticFaults {
    /// The id of the latest kind that is still to be reported, plus 1. It is 0 if there is none.
    unreported: AtomicU32,
    reported: Vec<KindId>,
}

impl Clone for ArithmeticFaults {
    fn clone(&self) -> Self {
        let unreported = AtomicU32::new(self.unreported.load(Ordering::Relaxed));
        ArithmeticFaults { unreported, reported: self.reported.clone() }
    }
}

impl ArithmeticFaults {
    pub(crate) fn note(&self, kind: KindId) {
        if !self.reported.contains(&kind) {
            self.unreported.store(kind.0 + 1, Ordering::Relaxed);
        }
    }

    /// Takes the fault that is still to be reported, if there is one. Each kind of actor is reported only once.
    pub(crate) fn take_unreported(&mut self, tables: &Tables) -> Option<Fault> {
        let id = std::mem::take(self.unreported.get_mut()).checked_sub(1)?;
        self.reported.push(KindId(id));
        // The quest may have been reloaded with fewer kinds since this was noted.
        let name = tables.kinds.get(id as usize).map_or("", |kind| &kind.name);
        Some(Fault::Arithmetic(name.to_owned()))
    }
}
