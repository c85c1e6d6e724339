//! What the prover finds out.

use glam::Vec2;
use wickmoor_quest::tables::SceneId;
use wickmoor_sim::Recording;

/// All that was found out about a quest. A verdict of `None` means that it was not decided.
#[derive(Clone, Debug, Default)]
pub struct Proof {
    /// Whether an ending can be reached.
    pub winnable: Option<bool>,
    /// Whether a player can come to a situation from which no ending can be reached. If the quest cannot be won, a new
    /// game is one.
    pub dead_end: Option<bool>,
    /// A way to win.
    pub win: Option<Witness>,
    /// The shortest way into a dead end. All is lost after its last step.
    pub stuck: Option<Witness>,
    /// A sentence that says why no ending can be reached from that dead end.
    pub obstacle: Option<String>,
    /// What no player can reach.
    pub unreached: Vec<Unreached>,
    /// A sentence for each thing that was assumed.
    pub assumed: Vec<String>,
    /// A sentence for each reason why something was not decided.
    pub undecided: Vec<String>,
    /// How many situations were looked at.
    pub situation_count: u64,
}

/// A play that shows a verdict to be true.
#[derive(Clone, Debug)]
pub struct Witness {
    /// What the player does, in the maker's words.
    pub steps: Vec<Step>,
    /// The same play as real inputs, from a new game.
    pub recording: Recording,
}

/// One step of a witness.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// A whole sentence, such as "Take `key` in `cellar`."
    pub text: String,
    /// The tick of the recording on which it begins, once the hero has walked to its place.
    pub tick: u64,
    /// The scene where it is taken.
    pub scene: SceneId,
    /// Where in that scene.
    pub position: Vec2,
}

/// Something that no player can reach.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unreached {
    /// What it is.
    pub kind: UnreachedKind,
    /// Its name in the quest.
    pub name: String,
}

/// The kinds of thing that are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnreachedKind {
    /// A scene that is never entered.
    Scene,
    /// An item that is never owned.
    Item,
    /// A dialogue that is never opened.
    Dialogue,
}

/// The answer to a [`Question`](crate::Question).
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// Whether the milestone can be reached, if that was decided.
    pub is_reachable: Option<bool>,
    /// A way to reach it.
    pub witness: Option<Witness>,
    /// A sentence that says what stands in the way, if it cannot be reached.
    pub obstacle: Option<String>,
    /// A sentence for each thing that was assumed.
    pub assumed: Vec<String>,
    /// A sentence for each reason why it was not decided.
    pub undecided: Vec<String>,
}
