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
