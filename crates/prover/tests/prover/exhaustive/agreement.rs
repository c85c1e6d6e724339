//! The prover agrees with the oracle on each generated quest, and its witnesses show what it says.

use super::generator::generate;
use super::oracle::{Survey, Verdict};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use std::fmt;
use std::time::Duration;
use wickmoor_prover::{Monitor, Proof, Request, UnreachedKind, Witness, prove};
use wickmoor_quest::Quest;
use wickmoor_sim::{Outcome, Replay, ReplayError, World};

/// The variable that says how many quests to try.
const SEEDS_VARIABLE: &str = "WICKMOOR_SEEDS";
const DEFAULT_SEED_COUNT: u64 = 48;
/// The prover needs far less, so that its answers do not depend on the machine.
const TIME_LIMIT: Duration = Duration::from_secs(120);
/// The share of the quests that must have few enough states for the oracle. The others are passed over.
const MIN_TINY_SHARE: f64 = 0.75;
/// Each verdict must be that of at least this share of those, or they would test little.
const MIN_VERDICT_SHARE: f64 = 0.15;
/// The share of those that the prover must decide.
const MIN_DECIDED_SHARE: f64 = 0.95;

/// A way in which a proof is wrong.
enum Mistake {
    WrongVerdict { question: &'static str, said: bool },
    NoWitness,
    BrokenWitness(ReplayError),
    NotWon,
    NotStuck { steps: Vec<String> },
    Reached { name: String },
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Mistake::WrongVerdict { question, said } => write!(f, "the prover says that `{question}` is {said}"),
            Mistake::NoWitness => write!(f, "a verdict has no witness"),
            Mistake::BrokenWitness(error) => write!(f, "a witness does not play: {error}"),
            Mistake::NotWon => write!(f, "the winning witness does not win"),
            Mistake::NotStuck { steps } => write!(f, "an ending can still be reached after {steps:?}"),
            Mistake::Reached { name } => write!(f, "`{name}` can be reached, and the prover says that it cannot"),
        }
    }
}

/// What came of one quest that the oracle could search.
struct Comparison {
    verdict: Verdict,
    is_decided: bool,
    /// The mistake, if the prover made one, with all that is needed to look into it.
    failure: Option<String>,
}

#[test]
fn the_prover_agrees_with_a_search_of_every_state() {
    let seed_count = match std::env::var(SEEDS_VARIABLE) {
        Ok(count) => count.parse().expect("the number of seeds is a whole number"),
        Err(_) => DEFAULT_SEED_COUNT,
    };
    let comparisons: Vec<Comparison> = (0..seed_count).into_par_iter().filter_map(compare).collect();

    let failures: Vec<&str> = comparisons.iter().filter_map(|comparison| comparison.failure.as_deref()).collect();
    assert!(failures.is_empty(), "{} of {seed_count} proofs are wrong:\n\n{}", failures.len(), failures.join("\n"));
    let tiny_count = comparisons.len();
    assert!(tiny_count as f64 >= MIN_TINY_SHARE * seed_count as f64, "only {tiny_count} of {seed_count} are tiny");
    for verdict in [Verdict::Safe, Verdict::DeadEnd, Verdict::Unwinnable] {
        let count = comparisons.iter().filter(|comparison| comparison.verdict == verdict).count();
        assert!(count as f64 >= MIN_VERDICT_SHARE * tiny_count as f64, "only {count} of {tiny_count} are {verdict:?}");
    }
    let count = comparisons.iter().filter(|comparison| comparison.is_decided).count();
    assert!(count as f64 >= MIN_DECIDED_SHARE * tiny_count as f64, "only {count} of {tiny_count} are decided");
}

fn compare(seed: u64) -> Option<Comparison> {
    let files = generate(seed);
    let quest = files.compile();
    let survey = Survey::of_new_game(&quest)?;
    let request = Request { scene: None, time_limit: TIME_LIMIT, fighters: None, monitor: &Monitor::default() };
    let proof = prove(&quest, request).unwrap();
    let verdict = survey.verdict();
    let failure = check(&quest, &survey, &proof).err().map(|mistake| {
        let way = survey.way_to_dead_end();
        format!("Seed {seed} is {verdict:?}, but {mistake}.\nThe oracle's way into a dead end: {way:?}\n{files}")
    });
    Some(Comparison { verdict, is_decided: proof.winnable.is_some() && proof.dead_end.is_some(), failure })
}

fn check(quest: &Quest, survey: &Survey, proof: &Proof) -> Result<(), Mistake> {
    let verdict = survey.verdict();
    check_verdict("winnable", proof.winnable, verdict != Verdict::Unwinnable)?;
    check_verdict("dead_end", proof.dead_end, verdict != Verdict::Safe)?;
    if proof.winnable == Some(true) {
        let witness = proof.win.as_ref().ok_or(Mistake::NoWitness)?;
        if end_of(quest, witness)?.outcome() != Outcome::Won {
            return Err(Mistake::NotWon);
        }
    }
    if proof.dead_end == Some(true) && verdict == Verdict::DeadEnd {
        let witness = proof.stuck.as_ref().ok_or(Mistake::NoWitness)?;
        let onwards = Survey::from(quest, &end_of(quest, witness)?);
        if onwards.is_some_and(|onwards| onwards.verdict() != Verdict::Unwinnable) {
            return Err(Mistake::NotStuck { steps: witness.steps.iter().map(|step| step.text.clone()).collect() });
        }
    }
    for unreached in &proof.unreached {
        let is_reached = match unreached.kind {
            UnreachedKind::Scene => survey.scenes.contains(&unreached.name),
            UnreachedKind::Item => survey.items.contains(&unreached.name),
            UnreachedKind::Dialogue => false,
        };
        if is_reached {
            return Err(Mistake::Reached { name: unreached.name.clone() });
        }
    }
    Ok(())
}

fn check_verdict(question: &'static str, said: Option<bool>, truth: bool) -> Result<(), Mistake> {
    match said {
        Some(said) if said != truth => Err(Mistake::WrongVerdict { question, said }),
        _ => Ok(()),
    }
}

/// The world that a witness ends in.
fn end_of(quest: &Quest, witness: &Witness) -> Result<World, Mistake> {
    let mut replay = Replay::new(&witness.recording, quest, false).unwrap();
    while replay.step(&mut Vec::new()).map_err(Mistake::BrokenWitness)? {}
    Ok(replay.world().clone())
}
