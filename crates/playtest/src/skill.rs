//! How well the bot plays.

use wickmoor_quest::tables::TICKS_PER_SECOND;

/// A kind of player that the bot imitates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// A player who starts the trial, then presses nothing.
    Idle,
    /// A player who walks in circles with every action held.
    Masher,
    /// A player who reacts slowly, misjudges distances and makes mistakes.
    Novice,
    /// A player who reacts quickly and makes no mistakes.
    Expert,
}

impl Skill {
    /// Every skill, from the weakest to the strongest.
    pub const ALL: [Skill; 4] = [Skill::Idle, Skill::Masher, Skill::Novice, Skill::Expert];

    /// The word for it on the command line and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Skill::Idle => "idle",
            Skill::Masher => "masher",
            Skill::Novice => "novice",
            Skill::Expert => "expert",
        }
    }

    /// The limits of this player. The idler and the masher need theirs only to walk to whoever starts a trial.
    pub(crate) fn aptitude(self) -> &'static Aptitude {
        match self {
            Skill::Idle | Skill::Masher | Skill::Novice => &NOVICE,
            Skill::Expert => &EXPERT,
        }
    }
}

/// The human limits that the bot plays within.
#[derive(Debug)]
pub(crate) struct Aptitude {
    /// The time from something showing on the screen to the bot knowing of it.
    pub reaction_ticks: u64,
    /// The time between two decisions.
    pub decision_interval_ticks: u64,
    /// How far ahead it pictures things when it dodges.
    pub foresight_ticks: u32,
    /// How far out it may judge an enemy, a shot or a warning to be.
    pub blur_in_tiles: f32,
    /// The room that it likes to have between itself and harm.
    pub margin_in_tiles: f32,
    /// The chance, at each decision, that its attention wanders.
    pub lapse_chance: f32,
    /// How long its attention then wanders for.
    pub lapse_ticks: u64,
    /// The time between two aimed casts.
    pub aiming_ticks: u64,
    /// How long it goes on with optional objectives.
    pub optional_objective_ticks: u64,
    /// Whether, in turns, it also weighs the turn after this one.
    pub weighs_next_turn: bool,
    /// The chance of a wrong step in a turn, or of a hasty shot at a decision.
    pub blunder_chance: f32,
}

const NOVICE: Aptitude = Aptitude {
    reaction_ticks: 21,
    decision_interval_ticks: 9,
    foresight_ticks: 40,
    blur_in_tiles: 1.1,
    margin_in_tiles: 1.0,
    lapse_chance: 0.04,
    lapse_ticks: 36,
    aiming_ticks: 40,
    optional_objective_ticks: 15 * TICKS_PER_SECOND as u64,
    weighs_next_turn: false,
    blunder_chance: 0.1,
};

const EXPERT: Aptitude = Aptitude {
    reaction_ticks: 9,
    decision_interval_ticks: 6,
    foresight_ticks: 48,
    blur_in_tiles: 0.15,
    margin_in_tiles: 0.4,
    lapse_chance: 0.0,
    lapse_ticks: 0,
    aiming_ticks: 15,
    optional_objective_ticks: 240 * TICKS_PER_SECOND as u64,
    weighs_next_turn: true,
    blunder_chance: 0.0,
};
