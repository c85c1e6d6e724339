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

    /// How the bot plays with this skill, in a few sentences for a maker.
    pub fn description(self) -> String {
        match self {
            Skill::Idle => "Starts a trial and answers dialogues, and otherwise presses nothing.".to_owned(),
            Skill::Masher => {
                "Starts a trial and answers dialogues, and otherwise circles with every action held.".to_owned()
            }
            Skill::Novice | Skill::Expert => self.aptitude().description(),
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
    /// The share of the time in which it remembers that the hero has a `dodge`.
    pub dodging_share: f32,
    /// The time between two aimed casts.
    pub aiming_ticks: u64,
    /// How long it goes on with optional objectives.
    pub optional_objective_ticks: u64,
    /// How long it thinks between two steps of the prover's route.
    pub pause_between_steps_ticks: u64,
    /// Whether, in turns, it also weighs the turn after this one.
    pub weighs_next_turn: bool,
    /// The chance of a wrong step in a turn, or of a hasty shot at a decision.
    pub blunder_chance: f32,
}

impl Aptitude {
    fn description(&self) -> String {
        let seconds = |ticks: u64| ticks as f32 / TICKS_PER_SECOND as f32;
        let mut text = format!(
            "Reacts after {:.0} ms, and misjudges places by up to {} tiles.",
            seconds(self.reaction_ticks) * 1000.0,
            self.blur_in_tiles
        );
        if self.lapse_chance > 0.0 {
            let interval = seconds(self.decision_interval_ticks) / self.lapse_chance;
            text += &format!(" Loses attention for {:.1} s about every {interval:.0} s.", seconds(self.lapse_ticks));
        }
        if self.blunder_chance > 0.0 {
            text +=
                &format!(" Shoots hastily, or in turns steps at random, one time in {:.0}.", 1.0 / self.blunder_chance);
        }
        if self.dodging_share < 1.0 {
            text += &format!(" Thinks of its dodge {:.0}% of the time.", self.dodging_share * 100.0);
        }
        let foresight = if self.weighs_next_turn { "two turns" } else { "one turn" };
        let patience = seconds(self.optional_objective_ticks);
        text + &format!(" Plans {foresight} ahead, and follows optional objectives for {patience:.0} s.")
    }
}

const NOVICE: Aptitude = Aptitude {
    reaction_ticks: 21,
    decision_interval_ticks: 9,
    foresight_ticks: 40,
    blur_in_tiles: 1.1,
    margin_in_tiles: 1.0,
    lapse_chance: 0.04,
    lapse_ticks: 36,
    dodging_share: 0.4,
    aiming_ticks: 40,
    optional_objective_ticks: 15 * TICKS_PER_SECOND as u64,
    pause_between_steps_ticks: TICKS_PER_SECOND as u64,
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
    dodging_share: 1.0,
    aiming_ticks: 15,
    optional_objective_ticks: 240 * TICKS_PER_SECOND as u64,
    pause_between_steps_ticks: 0,
    weighs_next_turn: true,
    blunder_chance: 0.0,
};
