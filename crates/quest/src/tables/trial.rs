//! Trials: scenes with an introduction, a score, medals and an end screen.

use super::{Destination, Expr, GlobalId, MarkerId, SpriteId, TextId};
use serde::{Deserialize, Serialize};

/// The rules of a scene that is a trial.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    /// Its name.
    pub title: TextId,
    /// Where the hero goes on leaving.
    pub leave: Destination,
    /// Where the hero starts on a retry.
    pub again: Option<MarkerId>,
    /// The story and the aim.
    pub intro: TextId,
    /// Whether the introduction stops the player on arriving.
    pub is_intro_shown: bool,
    /// The picture beside the introduction.
    pub portrait: Option<SpriteId>,
    /// The lines that explain the controls.
    pub controls: Vec<Control>,
    /// The name of the score.
    pub score_label: TextId,
    /// What a run is measured by.
    pub score: Expr,
    /// Whether a lower score is the better one.
    pub lower_is_better: bool,
    /// What earns each medal, from bronze up.
    pub medals: Vec<MedalRule>,
    /// What the first medal brings.
    pub reward: Option<Reward>,
}

/// A line of a trial's introduction that explains a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Control {
    /// The keys, or a prompt such as `[move]`.
    pub keys: TextId,
    /// What they do.
    pub does: TextId,
}

/// A grade of success in a trial. Its number is its value in an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    /// The lowest.
    Bronze = 1,
    /// The middle one.
    Silver,
    /// The highest.
    Gold,
}

impl Medal {
    /// Every medal, from the lowest up.
    pub const ALL: [Medal; 3] = [Medal::Bronze, Medal::Silver, Medal::Gold];

    /// Its name, as a quest writes it.
    pub fn name(self) -> &'static str {
        match self {
            Medal::Bronze => "bronze",
            Medal::Silver => "silver",
            Medal::Gold => "gold",
        }
    }
}

/// What earns a medal.
#[derive(Clone, Debug, PartialEq)]
pub struct MedalRule {
    /// The medal.
    pub medal: Medal,
    /// The condition that earns it.
    pub earned: Expr,
    /// The condition, in the player's words.
    pub hint: TextId,
    /// What it raises, in the player's words.
    pub gives: TextId,
}

/// What a trial gives with its first medal.
#[derive(Clone, Debug, PartialEq)]
pub struct Reward {
    /// The flag that is set.
    pub flag: GlobalId,
    /// Its name.
    pub title: TextId,
    /// What it does.
    pub text: TextId,
    /// Its picture.
    pub icon: Option<SpriteId>,
}
