//! Things done once, and the dialogues that string them together.

use super::*;

pub type Actions = Vec<Guarded<Action>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    SetGlobal(GlobalId, Expr),
    SetLocal(usize, Expr),
    Send {
        event: EventId,
        to: Option<Who>,
        after: Option<Expr>,
        persist: bool,
    },
    Cast(AbilityId),
    Spawn {
        kind: KindId,
        at: Place,
        count: Expr,
    },
    Remove(Who),
    Stick(Stick),
    Dialogue(DialogueId),
    Pass,
    Go(Destination),
    Ending {
        title: String,
        text: Wording,
        last: bool,
    },
    Effect {
        effect: Effect,
        amount: Expr,
        who: Option<Who>,
    },
    /// Any word that only the rules need to understand.
    Plain(Phrase),
}

impl Action {
    /// Whether it changes the game, and is not only seen or heard.
    pub fn has_consequences(&self) -> bool {
        !matches!(self, Action::Plain(Phrase { word: "sound" | "burst" | "shake" | "banner", .. }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stick {
    pub seconds: f32,
    pub rides: bool,
    pub sink: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Damage,
    Heal,
    Kindle,
    Immunity { sprite: Option<SpriteId>, persist: bool },
    Knockback,
    Stun,
    Slow { to: f32 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Destination {
    pub scene: SceneId,
    pub at: Option<MarkerId>,
}

/// A tree laid flat, so that a place in it is one number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialogue(pub Vec<Beat>);

impl Dialogue {
    /// The beats of the answer that begins at `start`, to the question at `question`.
    pub fn answer(&self, question: usize, start: usize) -> &[Beat] {
        let Beat::Say { choices, then, .. } = &self.0[question] else { return &[] };
        let next_answer = choices.iter().map(|choice| choice.it.leads_to).find(|&other| other > start);
        &self.0[start..next_answer.unwrap_or(*then)]
    }

    /// Every beat that play could come to from this one, up to where a question is asked again or gone back to.
    pub fn beats_from(&self, start: usize) -> Vec<&Beat> {
        let mut is_reached = vec![false; self.0.len() + 1];
        is_reached[start] = true;
        let mut found = Vec::new();
        // Every other step leads forwards, so one pass finds them all.
        for (at, beat) in self.0.iter().enumerate().skip(start) {
            if !is_reached[at] {
                continue;
            }
            found.push(beat);
            match beat {
                Beat::Say { choices, then, .. } => {
                    for choice in choices {
                        is_reached[choice.it.leads_to] = true;
                    }
                    is_reached[*then] = true;
                }
                Beat::Unless(_, skip) => {
                    is_reached[*skip] = true;
                    is_reached[at + 1] = true;
                }
                Beat::Do(_) => is_reached[at + 1] = true,
                Beat::Jump(to) => is_reached[*to] = true,
                Beat::Back | Beat::Again(..) => {}
            }
        }
        found
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Beat {
    /// Each choice names the beat it leads to; with none on offer, `then` follows.
    Say {
        speaker: String,
        portrait: Option<SpriteId>,
        text: Wording,
        choices: Vec<Guarded<Choice>>,
        then: usize,
    },
    Do(Guarded<Action>),
    Unless(Expr, usize),
    Jump(usize),
    Back,
    /// Asks the question at the first beat afresh, with the choice that leads to the second marked.
    Again(usize, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub text: Wording,
    pub detail: Wording,
    pub needs: Option<Expr>,
    pub leads_to: usize,
}
