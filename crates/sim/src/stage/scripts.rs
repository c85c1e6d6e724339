//! The scripts that are running, and the walks that they have sent actors on.

use super::actors::ActorId;
use super::cast::Caster;
use super::panel::AnsweredQuestion;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::{Bound, RangeInclusive};
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{AbilityId, DialogueId};

/// What `self`, `other` and `here` stood for when some actions stopped to wait, kept for when they go on.
///
/// It is the lasting form of a `Scope`, whose indexes of actors hold for only one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub actor: ActorId,
    pub caster: Caster,
    pub other: Option<ActorId>,
    pub subject: Option<ActorId>,
    pub here: Option<Vec2>,
    pub aim: Option<Vec2>,
    pub heading: Option<Vec2>,
    pub delivery_number: u32,
    pub ability: Option<AbilityId>,
    pub answered_blow: Option<AbilityId>,
    /// The state that ran the actions, if a chart did.
    pub state: Option<StateId>,
    pub is_answering_death: bool,
}

/// What a running script is known by. An actor runs each script at most once at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ScriptKey {
    pub actor: ActorId,
    pub script: DialogueId,
}

/// A script, as far as it has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScriptRun {
    pub origin: Origin,
    /// The beat that it takes next.
    pub beat: usize,
    pub pause: Pause,
    /// The questions answered on the way here, which `back` returns to.
    pub answered: Vec<AnsweredQuestion>,
    /// Those whom it has sent on walks, and who may not have arrived.
    pub walkers: Vec<ActorId>,
    pub is_cinema: bool,
    /// Whether it, or the actions that led to it, has changed anything that a save holds.
    pub has_saved: bool,
    /// Whether it has done that and has more to do, as when it has taken a price and not yet given the goods.
    pub is_owed: bool,
    /// Whether it goes on though its actor is dead or removed, since it began so or did that itself.
    pub outlives_actor: bool,
}

/// What a script is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pause {
    /// The next tick of play.
    Tick,
    /// A time on the scene's clock.
    Time { due_tick: u64 },
    /// The condition of the beat that it is at.
    Condition,
    /// The arrival of its walkers.
    Walkers,
    /// A conversation that is taking its beats.
    Conversation,
}

/// A walk that takes the place of an actor's own `move`. Its goal and its speed are in the actor's course.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScriptedWalk {
    pub sent_by: ScriptKey,
    /// The script's beat that describes it.
    pub beat: usize,
    /// Whether the walker stays awake, and may leave its room.
    pub roams: bool,
    /// When and where the walker was last seen to have made headway.
    pub headway_tick: u64,
    pub headway_position: Vec2,
    /// When the walker was last nearer to its goal than ever before, and how many tiles from it.
    pub nearest_tick: u64,
    pub nearest_tiles: f32,
}

/// All that the scripts of a scene are doing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scripts {
    pub runs: BTreeMap<ScriptKey, ScriptRun>,
    pub walks: BTreeMap<ActorId, ScriptedWalk>,
}

impl ScriptKey {
    /// Every key that an actor's scripts could have.
    pub(crate) fn all_of(actor: ActorId) -> RangeInclusive<ScriptKey> {
        ScriptKey { actor, script: DialogueId(0) }..=ScriptKey { actor, script: DialogueId(u32::MAX) }
    }
}

impl ScriptRun {
    /// Whether it goes on while its actor sleeps, as it must if the player or a save is waiting for it.
    pub(crate) fn never_sleeps(&self) -> bool {
        self.is_cinema || self.is_owed || self.outlives_actor
    }
}

impl Scripts {
    /// The key of the run after this one, or of the first. Runs may begin and end between two calls.
    pub(crate) fn key_after(&self, key: Option<ScriptKey>) -> Option<ScriptKey> {
        let start = key.map_or(Bound::Unbounded, Bound::Excluded);
        self.runs.range((start, Bound::Unbounded)).next().map(|(&key, _)| key)
    }

    pub(crate) fn has_cinema(&self) -> bool {
        self.runs.values().any(|run| run.is_cinema)
    }

    pub(crate) fn is_any_owed(&self) -> bool {
        self.runs.values().any(|run| run.is_owed)
    }

    /// Whether an actor is on a walk that may take it from room to room.
    pub(crate) fn lets_roam(&self, actor: ActorId) -> bool {
        self.walks.get(&actor).is_some_and(|walk| walk.roams)
    }

    /// Whether an actor has a script that goes on without it being alive.
    pub(crate) fn has_run_outliving(&self, actor: ActorId) -> bool {
        self.runs.range(ScriptKey::all_of(actor)).any(|(_, run)| run.outlives_actor)
    }
}
