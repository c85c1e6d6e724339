//! The one sentence that sums up a playtest. It speaks only of the bot, and only of the runs that were played.

use super::Sweep;
use crate::batch::Batch;
use crate::run::{Run, RunEnd};
use crate::skill::Skill;
use wickmoor_quest::tables::Medal;

/// With fewer runs than this for some skill, the sentence says that they are few.
const FEW_RUNS: usize = 5;
/// The least shares of runs won at which a thing is called easy, and a fair challenge.
const EASY_WIN_RATE: f64 = 0.8;
const FAIR_WIN_RATE: f64 = 0.5;
/// A whole game is retried until it is won, so it is also judged by these least deaths a run.
const FAIR_DEATHS_A_RUN: f64 = 1.0;
const HARD_DEATHS_A_RUN: f64 = 5.0;

/// How one skill fared, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Easy,
    Fair,
    Hard,
    TooHard,
    /// More runs were cut short than lost, which may say more of the bot than of the quest.
    Unknown,
}

impl Grade {
    fn of(batch: &Batch, scene: Option<&str>) -> Grade {
        let cut_short = batch.timeouts() + stopped_runs(batch);
        let lost = batch.runs.len() - batch.wins() - cut_short;
        let by_wins = match batch.win_rate().rate {
            rate if rate >= EASY_WIN_RATE => Grade::Easy,
            _ if cut_short > lost => Grade::Unknown,
            rate if rate >= FAIR_WIN_RATE => Grade::Fair,
            rate if rate > 0.0 => Grade::Hard,
            _ => Grade::TooHard,
        };
        match deaths_a_run(batch) {
            _ if scene.is_some() => by_wins,
            deaths if deaths >= HARD_DEATHS_A_RUN => by_wins.max(Grade::Hard),
            deaths if deaths >= FAIR_DEATHS_A_RUN => by_wins.max(Grade::Fair),
            _ => by_wins,
        }
    }

    /// The words that go between "was" and "for".
    fn words(self) -> &'static str {
        match self {
            Grade::Easy => "easy",
            Grade::Fair => "a fair challenge",
            Grade::Hard => "hard",
            Grade::TooHard => "too hard",
            Grade::Unknown => "of unknown difficulty",
        }
    }
}

/// A sentence that says how hard the bot found one scene, or the whole quest, and gives the figures for that.
///
/// It is plain text, and may hold the names and values of a sweep as they were given.
pub fn difficulty_summary(scene: Option<&str>, batches: &[Batch], sweep: Option<&Sweep>) -> String {
    let strongest_first = Skill::ALL.iter().rev();
    let played: Vec<&Batch> = strongest_first.filter_map(|&skill| batch_of(batches, skill)).collect();
    if played.is_empty() {
        return "The bot played no runs.".to_owned();
    }
    let opening = match played.iter().map(|batch| batch.runs.len()).min() {
        Some(1) => "On a single run, which proves little, this",
        Some(..FEW_RUNS) => "On these few runs, this",
        _ => "This",
    };
    let subject = if scene.is_some() { "scene" } else { "quest" };
    let mut results = Vec::new();
    for (index, batch) in played.iter().enumerate() {
        let verb = if index == 0 { " won" } else { "" };
        results.push(format!("{}{verb} {}{}", batch.skill.name(), score(batch), remarks(batch, scene)));
    }
    let mut sentence = format!("{opening} {subject} {}: {}", verdict(batches, scene), in_a_row(&results));
    if let Some(effect) = sweep.and_then(|sweep| effect_of(sweep, &played)) {
        sentence += &format!("; {effect}");
    }
    sentence + "."
}

/// The first batch of a skill that has any runs.
fn batch_of(batches: &[Batch], skill: Skill) -> Option<&Batch> {
    batches.iter().find(|batch| batch.skill == skill && !batch.runs.is_empty())
}

/// What is said of the scene or the quest, beginning with its verb.
fn verdict(batches: &[Batch], scene: Option<&str>) -> String {
    let mostly_wins = |skill| batch_of(batches, skill).is_some_and(|batch| batch.win_rate().rate >= FAIR_WIN_RATE);
    if mostly_wins(Skill::Idle) {
        return "could be won by a bot that stands idle".to_owned();
    }
    if mostly_wins(Skill::Masher) {
        return "could be won by a bot that only mashes buttons".to_owned();
    }
    let grade = |skill| batch_of(batches, skill).map(|batch| Grade::of(batch, scene).words());
    match [grade(Skill::Expert), grade(Skill::Novice)] {
        [Some(expert), Some(novice)] if expert == novice => format!("was {expert} for the expert and novice bots"),
        [Some(expert), Some(novice)] => format!("was {expert} for the expert bot and {novice} for the novice"),
        [Some(expert), None] => format!("was {expert} for the expert bot"),
        [None, Some(novice)] => format!("was {novice} for the novice bot"),
        [None, None] => "was played only by a bot that does not try, so its difficulty is not known".to_owned(),
    }
}

fn score(batch: &Batch) -> String {
    format!("{} of {}", batch.wins(), batch.runs.len())
}

/// What else must be known to read a batch's score, in brackets after a space. It may be empty.
fn remarks(batch: &Batch, scene: Option<&str>) -> String {
    let mut remarks = Vec::new();
    if let Some(scene) = scene {
        let has_gold = |run: &&Run| run.end == RunEnd::Won && run.medals.get(scene) == Some(&Some(Medal::Gold));
        let golds = batch.runs.iter().filter(has_gold).count();
        if golds > 0 {
            remarks.push(format!("{golds} with gold"));
        }
    } else if deaths_a_run(batch) > 0.0 {
        remarks.push(match deaths_a_run(batch) {
            ..0.1 => "under 0.1 deaths a run".to_owned(),
            deaths => format!("{deaths:.1} deaths a run"),
        });
    }
    if batch.timeouts() > 0 {
        remarks.push(format!("{} timed out", batch.timeouts()));
    }
    if stopped_runs(batch) > 0 {
        remarks.push(format!("{} lost after a fault in the quest", stopped_runs(batch)));
    }
    if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) }
}

fn deaths_a_run(batch: &Batch) -> f64 {
    batch.means(|run| &run.falls).iter().map(|mean| mean.amount).sum()
}

/// The runs that were lost with a fault and no death, as one is when its scene runs away.
fn stopped_runs(batch: &Batch) -> usize {
    batch.runs.iter().filter(|run| run.end == RunEnd::Lost && run.falls.is_empty() && !run.faults.is_empty()).count()
}

/// The wins of one skill with one value of a sweep.
struct SweptBatch<'a> {
    value: &'a str,
    batch: &'a Batch,
}

/// What a sweep did to the skill whose wins it changed most. Of skills that it changed alike, that is the strongest.
fn effect_of(sweep: &Sweep, played: &[&Batch]) -> Option<String> {
    let name = &sweep.name;
    let mut widest_spread = None;
    let mut effect = None;
    for skill in played.iter().map(|batch| batch.skill) {
        let mut swept = Vec::new();
        for point in &sweep.points {
            swept.extend(batch_of(&point.batches, skill).map(|batch| SweptBatch { value: &point.value, batch }));
        }
        let worst = swept.iter().min_by_key(|one| one.batch.wins())?;
        let best = swept.iter().rev().max_by_key(|one| one.batch.wins())?;
        let spread = best.batch.wins() - worst.batch.wins();
        if Some(spread) <= widest_spread {
            continue;
        }
        widest_spread = Some(spread);
        let skill = skill.name();
        let least = score(worst.batch);
        effect = Some(match swept.len() {
            1 => format!("with {name} at {}, {skill} won {least}", worst.value),
            _ if spread == 0 => format!("with each value tried for {name}, {skill} won {least}"),
            _ => format!(
                "with {name} at {}, {skill} won {least}, and at {}, {}",
                worst.value,
                best.value,
                score(best.batch)
            ),
        });
    }
    effect
}

/// Some phrases, joined as in "a, b and c".
fn in_a_row(phrases: &[String]) -> String {
    match phrases {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => phrases.concat(),
    }
}
