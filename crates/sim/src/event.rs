//! What the rules tell the outside. Nothing in the rules depends on these being read.

use crate::combat::Zone;
use glam::Vec2;
use wickmoor_chart::{StateId, TransitionId};
use wickmoor_quest::tables::{AbilityId, Colour, KindId, SoundId, SpriteId};

pub type Events = Vec<Event>;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Progress worth keeping has changed.
    Save,
    /// The player chose to go back to the main menu.
    Quit,
    /// The quest ran away with itself and was cut off. The game goes on.
    Fault(String),
    #[doc(hidden)]
    Arrived,
    #[doc(hidden)]
    Cue(Cue),
    #[doc(hidden)]
    Sound(SoundId, Option<Vec2>),
    /// `change` is below 0 for damage, and 0 for a blow that was blocked.
    #[doc(hidden)]
    Health { at: Vec2, change: f32, hero: bool },
    #[doc(hidden)]
    Died(Vec2),
    #[doc(hidden)]
    Harm(Harm),
    /// An answer in a dialogue.
    #[doc(hidden)]
    Chose(String),
    /// The hero began a cast.
    #[doc(hidden)]
    Used(AbilityId),
    #[doc(hidden)]
    Entered(KindId, StateId),
    /// Only from a world that is being traced.
    #[doc(hidden)]
    Trace(Trace),
    #[doc(hidden)]
    Blast(Zone),
    #[doc(hidden)]
    Burst { at: Vec2, colour: Colour, size: f32, ripple: bool },
    #[doc(hidden)]
    Shake(f32),
    #[doc(hidden)]
    Banner { title: String, text: String, icon: Option<SpriteId> },
}

/// What became of a transition whose moment had come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    pub actor: crate::actor::ActorId,
    pub kind: KindId,
    pub transition: TransitionId,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Taken,
    /// Its `if=` did not hold.
    Refused,
    Beaten(TransitionId),
}

/// A blow on the hero or on an enemy of the hero's, for keeping count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Harm {
    pub on_hero: bool,
    /// 0 on one that has no health.
    pub amount: f32,
    pub ability: Option<AbilityId>,
    pub by: Option<KindId>,
}

/// Moments that every quest has. Each plays the quest's sound of that name, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    MenuMove,
    MenuPick,
    MenuBack,
    Talk,
    Step,
    Push,
    Door,
    Stairs,
    Checkpoint,
    Medal,
    Reward,
    Victory,
    Defeat,
    Denied,
    Hit,
    Hurt,
    Block,
    Perish,
}

impl Cue {
    pub fn sound_name(self) -> &'static str {
        match self {
            Cue::MenuMove => "menu-move",
            Cue::MenuPick => "menu-pick",
            Cue::MenuBack => "menu-back",
            Cue::Talk => "talk",
            Cue::Step => "step",
            Cue::Push => "push",
            Cue::Door => "door",
            Cue::Stairs => "stairs",
            Cue::Checkpoint => "checkpoint",
            Cue::Medal => "medal",
            Cue::Reward => "reward",
            Cue::Victory => "victory",
            Cue::Defeat => "defeat",
            Cue::Denied => "denied",
            Cue::Hit => "hit",
            Cue::Hurt => "hurt",
            Cue::Block => "block",
            Cue::Perish => "perish",
        }
    }
}
