//! A quest's own tests: what its maker claims of all possible play. The rules never read them.

use super::{Expr, SceneId};
use crate::span::Span;

/// One `test`.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    /// What the maker calls it.
    pub name: String,
    /// Its lines, in order. It passes if all are true.
    pub claims: Vec<Claim>,
}

/// One line of a test.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// Where its word is written.
    pub span: Span,
    /// What it says.
    pub kind: ClaimKind,
}

/// What a line of a test says.
#[derive(Clone, Debug, PartialEq)]
pub enum ClaimKind {
    /// Some play takes this journey.
    CanReach(Journey),
    /// No play does.
    CannotReach(Journey),
    /// A condition always holds.
    Always {
        /// The condition as it is written.
        written: String,
        /// Its opposite, which no play may come to.
        breach: Expr,
    },
    /// The bot wins a share of its runs.
    Wins(WinRange),
}

/// Play that comes from a new game to one moment, without having passed another.
#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    /// Where it ends.
    pub goal: Moment,
    /// What it never passes.
    pub without: Option<Moment>,
}

/// A moment of play, at which all that it gives holds at once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// The scene that the hero is in.
    pub scene: Option<SceneId>,
    /// A condition that reads only flags, items and medals.
    pub condition: Option<Expr>,
    /// Whether an ending has just been reached.
    pub is_ending: bool,
    /// A phrase for each thing that its line gives, such as "the scene `cave`".
    pub phrases: Vec<String>,
}

/// How often the bot must win.
#[derive(Clone, Debug, PartialEq)]
pub struct WinRange {
    /// The scene that it plays. Without one, it plays the whole quest.
    pub scene: Option<SceneId>,
    /// How well it plays.
    pub skill: BotSkill,
    /// The least share of its runs, from 0 to 1.
    pub least: f64,
    /// The greatest share.
    pub most: f64,
    /// How many runs it plays.
    pub run_count: u32,
    /// The seed of the first run.
    pub first_seed: u32,
    /// The `number`s that have other values for these runs, by name.
    pub numbers: Vec<(String, f64)>,
}

/// A skill of the bot's, as a test names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotSkill {
    /// It presses nothing.
    Idle,
    /// It holds every action.
    Masher,
    /// It is slow, and makes mistakes.
    Novice,
    /// It is quick, and makes none.
    Expert,
}
