//! The world: all the state of a game in play, as one plain value. How it begins is in `start`, and how it advances
//! is in `tick`.

use crate::event::Events;
use crate::fault::ArithmeticFaults;
use crate::limits::EffortBudget;
use crate::player::Player;
use crate::probe::LuckMeter;
use crate::random::Random;
use crate::save::progress::Progress;
use crate::stage::{
    Actor, ActorId, ActorIndex, Conversation, Crowd, OccupancyMap, OpenPanel, Outcome, PanelContent, Signal, Stage,
};
use crate::workspace::Workspace;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use wickmoor_chart::Interpreter;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{GlobalId, ItemId};
use wickmoor_quest::vocabulary::NameKind;
use xxhash_rust::xxh3::xxh3_64;

/// A game in play. It can be cloned, saved and compared, and only makes sense with the quest that it was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// The ticks since it began.
    pub(crate) tick: u64,
    pub(crate) random: Random,
    pub(crate) progress: Progress,
    /// The values of the flags and of the scenes' variables, in the quest's order.
    pub(crate) globals: Vec<f64>,
    pub(crate) stage: Stage,
    pub(crate) panel: Option<OpenPanel>,
    pub(crate) player: Player,
    /// Whether a trial is being played again from the menu, which leaves the saved place as it is.
    pub(crate) is_replaying_trial: bool,
    pub(crate) story: Story,
    #[serde(skip)]
    pub(crate) scratch: Scratch,
}

/// Whether a world begins scripts and speech. The first scene does not when it is only seen behind the main menu.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Story {
    Told,
    Hushed,
    /// It is hushed, and something has tried to begin.
    Withheld,
}

/// The part of a world that is neither saved nor compared: working space that is kept to save allocating, and the
/// settings of the tools that watch the world.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// It is boxed, since it is lent out each time that a chart runs.
    pub interpreter: Workspace<Option<Box<Interpreter>>>,
    /// The signals that the running chart has raised for itself.
    pub raised_signals: VecDeque<Signal>,
    /// The actors that one zone is about to strike.
    pub zone_targets: Vec<ActorIndex>,
    /// Empty lists that ended zones have left for new ones.
    pub spare_victim_lists: Vec<Vec<ActorId>>,
    /// The actors that one action or touch is about to fall on.
    pub recipients: Workspace<Vec<ActorIndex>>,
    pub crowd: Workspace<Crowd>,
    pub occupancy: Workspace<OccupancyMap>,
    /// Whether a conversation is out of its panel and taking beats, so that any other must wait its turn.
    pub is_conversing: bool,
    /// Whether shots have been ended from outside since they last flew.
    pub has_dispelled_shots: bool,
    pub arithmetic_faults: ArithmeticFaults,
    pub effort: EffortBudget,
    pub deliveries_this_tick: usize,
    /// Whether transitions are reported as events. The rules do the same either way.
    pub is_tracing: bool,
    /// The events from between ticks, as when the world was made. The next tick reports them.
    pub pending_events: Events,
    /// The items that `practice` has given, whose `on-get` waits for the hero to appear.
    pub early_gifts: Vec<ItemId>,
    /// In a world that a bot imagines, the actors whose charts stand still, in order.
    pub frozen_actors: Vec<ActorId>,
    /// In a world that a prover searches, the way that chance falls.
    pub luck: LuckMeter,
}

impl PartialEq for Scratch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The error for bytes that [`World::to_bytes`] did not make.
#[derive(Debug, thiserror::Error)]
#[error("these bytes are not a world of this version of Wickmoor: {0}")]
pub struct SnapshotError(#[from] postcard::Error);

impl World {
    /// The number of ticks since the world began.
    pub fn ticks(&self) -> u64 {
        self.tick
    }

    /// What a save would hold.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The scene in play.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The player.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The player's actor.
    #[inline]
    pub fn hero(&self) -> &Actor {
        &self.stage.actors[self.hero_index()]
    }

    /// The name of the scene in play.
    pub fn scene_name<'a>(&self, quest: &'a Quest) -> &'a str {
        &quest.tables()[self.stage.scene].name
    }

    /// The value of a flag or of a scene's variable, if the quest has one of that name.
    pub fn variable(&self, quest: &Quest, name: &str) -> Option<f64> {
        let name = quest.tables().full_name(NameKind::Variable, name);
        let place = quest.tables().globals.iter().position(|global| global.name == name)?;
        Some(self.globals[place])
    }

    /// Whether the game, or the trial in play, has been won or lost.
    pub fn outcome(&self) -> Outcome {
        self.panel.as_ref().map_or(Outcome::Playing, |panel| panel.content.outcome())
    }

    /// Whether a panel is open, so that play waits.
    pub fn has_panel(&self) -> bool {
        self.panel.is_some()
    }

    /// Whether a script or a speech has been kept from beginning, since this world is only seen behind the main menu.
    pub fn has_withheld_story(&self) -> bool {
        self.story == Story::Withheld
    }

    /// Asks to begin a script or a speech, and says whether it may.
    pub(crate) fn admit_story(&mut self) -> bool {
        if self.story == Story::Hushed {
            self.story = Story::Withheld;
        }
        self.story == Story::Told
    }

    /// Whether the progress is fit to be saved.
    ///
    /// It is not while a dialogue, a change of scene, a sent event or a script that has changed the progress is under
    /// way, since that may have taken a price and not yet given the goods.
    pub fn is_at_rest(&self) -> bool {
        let stage = &self.stage;
        let is_talking = self.conversation().is_some() || !stage.waiting_conversations.is_empty();
        let is_under_way = is_talking
            || stage.departure.is_some()
            || stage.mail.has_due(stage.time_ticks)
            || stage.scripts.is_any_owed();
        !is_under_way || self.outcome() != Outcome::Playing
    }

    /// A hash that is equal for equal worlds, within one version of Wickmoor.
    pub fn hash(&self) -> u64 {
        xxh3_64(&self.to_bytes())
    }

    /// A snapshot to keep in memory. Its layout changes from version to version.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("plain data always serialises")
    }

    /// The world that a snapshot was taken of.
    pub fn from_bytes(bytes: &[u8]) -> Result<World, SnapshotError> {
        Ok(postcard::from_bytes(bytes)?)
    }

    /// Makes the world report what becomes of each transition, as an [`Event::Trace`](crate::Event::Trace).
    pub fn enable_tracing(&mut self) {
        self.scratch.is_tracing = true;
    }

    /// Whether the open panel is an `ask`, so that keys type and do nothing else.
    pub fn is_asking(&self) -> bool {
        self.conversation().is_some_and(|conversation| conversation.typed.is_some())
    }

    /// The conversation in the open panel.
    pub(crate) fn conversation(&self) -> Option<&Conversation> {
        match &self.panel.as_ref()?.content {
            PanelContent::Talk(conversation) => Some(conversation),
            _ => None,
        }
    }

    /// The hero, unless it has still to appear.
    pub(crate) fn spawned_hero(&self) -> Option<ActorIndex> {
        self.stage.actors.index_of(self.player.actor)
    }

    #[inline]
    pub(crate) fn hero_index(&self) -> ActorIndex {
        self.stage.actors.index_of(self.player.actor).expect("the player's actor is never removed")
    }

    #[inline]
    pub(crate) fn is_hero(&self, index: ActorIndex) -> bool {
        self.stage.actors[index].id == self.player.actor
    }

    /// The index of each actor but the director and the hero.
    pub(crate) fn other_actors(&self) -> impl Iterator<Item = ActorIndex> + use<> {
        let hero = self.hero_index();
        self.stage.actors.body_indices().filter(move |&index| index != hero)
    }

    pub(crate) fn global(&self, id: GlobalId) -> f64 {
        self.globals[id.index()]
    }
}
