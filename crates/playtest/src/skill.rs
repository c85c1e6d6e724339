//! How well the bot plays.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// Starts the trial, then presses nothing.
    Idle,
    /// Circles with every action held.
    Masher,
    Novice,
    Expert,
}

/// Times are in ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hands {
    /// From something showing on the screen to the bot knowing of it.
    pub delay: u64,
    /// Between decisions.
    pub period: u64,
    /// How far ahead it pictures things.
    pub horizon: u32,
    /// How many tiles out it may judge an enemy, a shot or a warning to be.
    pub blur: f32,
    /// Tiles that it likes to have between itself and harm.
    pub margin: f32,
    /// The chance, at each decision, of attention wandering; and for how long it does.
    pub lapse: (f32, u64),
    /// Between aimed casts.
    pub aiming: u64,
    /// How long it goes on with optional objectives.
    pub greed: u64,
    pub turns_ahead: u32,
    /// The chance of a wrong step in a turn, or of a hasty shot at a decision.
    pub blunder: f32,
}

impl Skill {
    pub const ALL: [Skill; 4] = [Skill::Idle, Skill::Masher, Skill::Novice, Skill::Expert];

    pub fn name(self) -> &'static str {
        ["idle", "masher", "novice", "expert"][self as usize]
    }

    pub(crate) fn hands(self) -> Hands {
        match self {
            Skill::Expert => Hands {
                delay: 9,
                period: 6,
                horizon: 48,
                blur: 0.15,
                margin: 0.4,
                lapse: (0.0, 0),
                aiming: 15,
                greed: 240 * 60,
                turns_ahead: 2,
                blunder: 0.0,
            },
            _ => Hands {
                delay: 21,
                period: 9,
                horizon: 40,
                blur: 1.1,
                margin: 1.0,
                lapse: (0.04, 36),
                aiming: 40,
                greed: 15 * 60,
                turns_ahead: 1,
                blunder: 0.1,
            },
        }
    }
}
