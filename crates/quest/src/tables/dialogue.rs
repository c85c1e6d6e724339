//! Dialogues. A dialogue is written as a tree and laid flat here, so that a place in it is one number.

use super::{Action, Expr, Guarded, SpriteId, TextId, Wording};

/// A conversation or a menu.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialogue {
    /// Its name in the quest.
    pub name: String,
    /// Its steps. Play begins at the first, and ends on going past the last.
    pub beats: Vec<Beat>,
}

/// One step of a dialogue. The numbers in it are positions among the dialogue's beats.
#[derive(Clone, Debug, PartialEq)]
pub enum Beat {
    /// A line that is shown, perhaps with answers to choose from.
    Say {
        /// Who speaks; [`TextId::EMPTY`] if nobody is named.
        speaker: TextId,
        /// The speaker's picture.
        portrait: Option<SpriteId>,
        /// The line.
        text: Wording,
        /// The answers.
        choices: Vec<Guarded<Choice>>,
        /// The beat that follows when no answer is on offer.
        then: usize,
    },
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

impl Dialogue {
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
            match beat {
                Beat::Say { choices, then, .. } => {
                    for choice in choices {
                        is_reached[choice.value.leads_to] = true;
                    }
                    is_reached[*then] = true;
                }
                Beat::Unless { skip_to, .. } => {
                    is_reached[*skip_to] = true;
                    is_reached[index + 1] = true;
                }
                Beat::Do(_) => is_reached[index + 1] = true,
                Beat::Jump(to) => is_reached[*to] = true,
                Beat::Back | Beat::Again { .. } => {}
            }
        }
        found
    }
}
