//! The record of a panel, which stops the world until the player chooses.

use super::actors::ActorId;
use super::book::Book;
use super::scripts::{Origin, ScriptKey};
use crate::fault::Fault;
use crate::message::Message;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{DialogueId, Tables};

/// Whether the game, or the trial in play, has been decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// No end screen is open.
    Playing,
    /// The ending is open, or the end screen of a trial with a medal.
    Won,
    /// The game-over screen is open, or the end screen of a trial with no medal, or the scene has been stopped.
    Lost,
}

impl Outcome {
    /// The outcome as one lowercase word, for the command line's output.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Playing => "playing",
            Outcome::Won => "won",
            Outcome::Lost => "lost",
        }
    }
}

/// The panel that is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OpenPanel {
    pub content: PanelContent,
    /// The choice that is marked.
    pub cursor: usize,
    pub age_ticks: u64,
}

/// What a panel shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum PanelContent {
    /// A trial's introduction.
    Intro,
    Talk(Conversation),
    Book(Book),
    TrialEnd {
        is_won: bool,
    },
    Defeat,
    /// The scene has run away, and cannot go on.
    Stopped {
        fault: Fault,
        is_trial: bool,
    },
    /// The game's ending. After a final one, there is no playing on.
    Ending {
        title: Message,
        text: Message,
        is_final: bool,
    },
    /// The credits, which roll between a choice on the ending and what comes of it.
    Credits {
        ending: Box<PanelContent>,
        choice: usize,
    },
}

/// One of the choices at the foot of a panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PanelChoice<'a> {
    /// An answer in a dialogue.
    Answer(&'a Answer),
    /// Begins a trial.
    Start,
    /// Leaves a trial.
    Leave,
    /// Plays a trial again.
    Retry,
    /// Goes on from the last checkpoint, after a defeat.
    TryAgain,
    /// Goes on from the first scene, after the ending.
    KeepPlaying,
    /// Quits to the main menu.
    MainMenu,
}

impl<'a> PanelChoice<'a> {
    /// What tools call the choice. Players read it in their own language.
    pub fn label(&self, tables: &Tables) -> String {
        let label = match self {
            PanelChoice::Answer(answer) => return answer.text.word(tables),
            PanelChoice::Start => "Start",
            PanelChoice::Leave => "Leave",
            PanelChoice::Retry => "Retry",
            PanelChoice::TryAgain => "Try again",
            PanelChoice::KeepPlaying => "Keep playing",
            PanelChoice::MainMenu => "Main menu",
        };
        label.to_owned()
    }

    /// The answer, if this is a choice in a dialogue.
    pub fn answer(&self) -> Option<&'a Answer> {
        match self {
            PanelChoice::Answer(answer) => Some(answer),
            _ => None,
        }
    }
}

impl PanelContent {
    pub(crate) fn outcome(&self) -> Outcome {
        match self {
            PanelContent::Intro | PanelContent::Talk(_) | PanelContent::Book(_) => Outcome::Playing,
            PanelContent::TrialEnd { is_won: true } | PanelContent::Ending { .. } | PanelContent::Credits { .. } => {
                Outcome::Won
            }
            PanelContent::TrialEnd { is_won: false } | PanelContent::Defeat | PanelContent::Stopped { .. } => {
                Outcome::Lost
            }
        }
    }

    /// The choices that do not come from a dialogue.
    pub(crate) fn fixed_choices(&self) -> &'static [PanelChoice<'static>] {
        match self {
            PanelContent::Intro => &[PanelChoice::Start, PanelChoice::Leave],
            PanelContent::Talk(_) | PanelContent::Book(_) | PanelContent::Credits { .. } => &[],
            PanelContent::TrialEnd { .. } | PanelContent::Stopped { is_trial: true, .. } => {
                &[PanelChoice::Retry, PanelChoice::Leave]
            }
            PanelContent::Defeat | PanelContent::Stopped { is_trial: false, .. } => {
                &[PanelChoice::TryAgain, PanelChoice::MainMenu]
            }
            PanelContent::Ending { is_final: true, .. } => &[PanelChoice::MainMenu],
            PanelContent::Ending { is_final: false, .. } => &[PanelChoice::KeepPlaying, PanelChoice::MainMenu],
        }
    }

    /// The answers on offer, if it is a dialogue.
    pub(crate) fn answers(&self) -> &[Answer] {
        match self {
            PanelContent::Talk(conversation) => &conversation.answers,
            _ => &[],
        }
    }

    pub(crate) fn choice_count(&self) -> usize {
        self.fixed_choices().len() + self.answers().len()
    }
}

/// A walk through a dialogue's tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Conversation {
    pub dialogue: DialogueId,
    /// The actor that the dialogue's actions speak of as `self`.
    pub partner: Option<ActorId>,
    /// The scope of the actions that it is the rest of, unless it is a declared dialogue.
    pub origin: Option<Origin>,
    /// The beat that is showing or, while it waits its turn, the one that it begins with.
    pub beat: usize,
    /// The questions answered on the way here, as a stack.
    pub answered: Vec<AnsweredQuestion>,
    /// Whether an action with consequences has run, so that it is not as if the dialogue had never been opened.
    pub has_acted: bool,
    /// Whether it, or the actions that led to it, has changed anything that a save holds.
    pub has_saved: bool,
    /// The line that is showing, and who says it.
    pub line: Message,
    pub speaker: Message,
    pub answers: Vec<Answer>,
    /// The letters given so far, while the line is an `ask`.
    pub typed: Option<String>,
}

impl Conversation {
    /// The key of the script whose beats it is taking, if they are a script's.
    pub(crate) fn script_key(&self) -> Option<ScriptKey> {
        self.origin.map(|origin| ScriptKey { actor: origin.actor, script: self.dialogue })
    }
}

/// A question that the player has answered.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AnsweredQuestion {
    pub beat: usize,
    /// Whether the answer has had consequences, so that it cannot be taken back.
    pub is_binding: bool,
}

/// An answer that a dialogue offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The answer itself.
    pub text: Message,
    /// The smaller words beside it, such as a price.
    pub detail: Message,
    /// Whether it is shown but cannot be chosen.
    pub is_barred: bool,
    /// The beat that follows it.
    pub leads_to: usize,
}
