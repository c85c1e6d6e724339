//! Dialogues, scripts and branching actions. Each is written as a tree and laid flat here, so that a place in it is one
//! number.

use super::{Action, Expr, GlobalId, Guarded, Move, SpriteId, Who, Wording};
use std::mem::discriminant;

/// A conversation, a script, or some actions that branch or speak.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialogue {
    /// Its name in the quest. One that is not declared goes by its first line.
    pub name: String,
    /// How it is written, and so how it is run.
    pub kind: DialogueKind,
    /// Whether it may speak of the variables and states of the actor that it is written in.
    pub is_scoped: bool,
    /// A hash of its lines, by which one that is not declared is found again after an edit.
    pub lines_hash: u64,
    /// Its steps. Play begins at the first, and ends on going past the last.
    pub beats: Vec<Beat>,
}

/// The ways in which beats are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DialogueKind {
    /// A `dialogue` at the top of a file.
    #[default]
    Declared,
    /// Actions that run at once, until they come to a line to show.
    Branching,
    /// A `script`, which can also wait while the world goes on.
    Script {
        /// Whether the player only watches.
        is_cinema: bool,
    },
}

/// One step of a dialogue. The numbers in it are positions among the dialogue's beats.
#[derive(Clone, Debug, PartialEq)]
pub enum Beat {
    /// A line that is shown, perhaps with answers to choose from.
    Say {
        /// Who speaks. It is empty if nobody is named.
        speaker: Wording,
        /// The speaker's picture.
        portrait: Option<SpriteId>,
        /// The line.
        text: Wording,
        /// The answers.
        choices: Vec<Guarded<Choice>>,
        /// The beat that follows when no answer is on offer.
        then: usize,
    },
    /// A question that the player answers in letters.
    Ask(Ask),
    /// A jump that is drawn at random.
    Pick {
        /// The outcomes.
        chances: Vec<Guarded<Chance>>,
        /// The beat that follows when none can be drawn.
        then: usize,
    },
    /// In a script, a walk.
    Walk(Box<Walk>),
    /// In a script, a pause of so many seconds.
    Wait(Expr),
    /// In a script, a pause until a condition holds.
    WaitUntil(Expr),
    /// An action.
    Do(Guarded<Action>),
    /// A jump that is taken unless a condition holds.
    Unless {
        /// The condition.
        condition: Expr,
        /// The beat that follows if it does not hold.
        skip_to: usize,
    },
    /// A jump forwards.
    Jump(usize),
    /// A return to the question that led to the present one.
    Back,
    /// A question that is asked afresh, with the last answer still marked.
    Again {
        /// The beat that asks it.
        question: usize,
        /// The beat that the marked answer leads to.
        answer: usize,
    },
}

/// An answer that the player can choose.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The answer.
    pub text: Wording,
    /// The smaller words beside it.
    pub detail: Wording,
    /// The condition without which it is shown but cannot be chosen.
    pub needs: Option<Expr>,
    /// The beat that follows it.
    pub leads_to: usize,
}

/// A question that the player answers in letters.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    /// Who asks. It is empty if nobody is named.
    pub speaker: Wording,
    /// The question.
    pub text: Wording,
    /// The `text` variable that gets the answer.
    pub into: GlobalId,
    /// The most letters that the answer can have.
    pub most: usize,
    /// The letters to pick from. There is at least one.
    pub letters: Vec<char>,
}

/// One outcome of a `pick`.
#[derive(Clone, Debug, PartialEq)]
pub struct Chance {
    /// How likely it is, beside the others.
    pub weight: Expr,
    /// The beat that follows it.
    pub leads_to: usize,
}

/// A walk that a script sends someone on.
#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    /// Who walks, in place of the actor itself.
    pub who: Option<Who>,
    /// The `go` that takes the place of their own move. Its place and its speed are worked out in the script's scope.
    pub movement: Move,
    /// Whether the script waits for all its walkers to arrive.
    pub waits: bool,
}

impl Beat {
    /// Whether it is one of the steps during which the world goes on.
    pub fn takes_time(&self) -> bool {
        matches!(self, Beat::Walk(_) | Beat::Wait(_) | Beat::WaitUntil(_))
    }

    /// Whether it changes the game, and is not only seen or heard.
    pub fn has_consequences(&self) -> bool {
        match self {
            Beat::Do(action) => action.value.has_consequences(),
            Beat::Ask(_) => true,
            _ => false,
        }
    }

    /// The beats that can come straight after it, if it is at `position`. A return to a question is left out.
    fn successors(&self, position: usize) -> Vec<usize> {
        match self {
            Beat::Say { choices, then, .. } => {
                choices.iter().map(|choice| choice.value.leads_to).chain([*then]).collect()
            }
            Beat::Pick { chances, then } => chances.iter().map(|chance| chance.value.leads_to).chain([*then]).collect(),
            Beat::Unless { skip_to, .. } => vec![*skip_to, position + 1],
            Beat::Do(_) | Beat::Ask(_) | Beat::Walk(_) | Beat::Wait(_) | Beat::WaitUntil(_) => vec![position + 1],
            Beat::Jump(to) => vec![*to],
            Beat::Back | Beat::Again { .. } => Vec::new(),
        }
    }
}

impl Dialogue {
    /// Whether it is a script.
    pub fn is_script(&self) -> bool {
        matches!(self.kind, DialogueKind::Script { .. })
    }

    /// Whether another has the same steps in the same places, though their words and numbers may differ.
    pub fn has_shape_of(&self, other: &Dialogue) -> bool {
        let mut pairs = self.beats.iter().zip(&other.beats).enumerate();
        self.is_script() == other.is_script()
            && self.beats.len() == other.beats.len()
            && pairs.all(|(at, (a, b))| discriminant(a) == discriminant(b) && a.successors(at) == b.successors(at))
    }

    /// The beats of the answer that begins at `start`, to the question at `question`.
    pub fn answer(&self, question: usize, start: usize) -> &[Beat] {
        let Beat::Say { choices, then, .. } = &self.beats[question] else { return &[] };
        let next_answer = choices.iter().map(|choice| choice.value.leads_to).find(|&other| other > start);
        &self.beats[start..next_answer.unwrap_or(*then)]
    }

    /// Every beat that play could come to from `start`, up to where a question is asked again or gone back to.
    pub fn beats_from(&self, start: usize) -> Vec<&Beat> {
        let mut is_reached = vec![false; self.beats.len() + 1];
        is_reached[start] = true;
        let mut found = Vec::new();
        // Every other step leads forwards, so one pass finds them all.
        for (index, beat) in self.beats.iter().enumerate().skip(start) {
            if !is_reached[index] {
                continue;
            }
            found.push(beat);
            for next in beat.successors(index) {
                is_reached[next] = true;
            }
        }
        found
    }
}
