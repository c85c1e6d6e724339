//! A seed gives the same run on any core, and however it is sliced.

use crate::field::{EASTWARDS, field};
use crate::harness::*;
use std::sync::Arc;
use wickmoor_base::jobs::{Job, Runner};
use wickmoor_playtest::{Batch, Plan, PlaytestJob, Run, RunInProgress, Skill};

/// A walk east under blasts that fall at random, so that every seed plays differently.
fn stormy_field() -> Arc<Quest> {
    field(
        &format!(r#"every "random(0.3, 0.8)" {{ cast "blast"; }}; {EASTWARDS}"#),
        r#"ability "blast" { area "circle" radius=1.5 at="near(hero, 2)" delay="0.6s"; damage 1; }"#,
    )
}

fn run_to_end(mut job: PlaytestJob) -> <PlaytestJob as Job>::Output {
    loop {
        if let Some(output) = job.run_slice() {
            return output;
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_run_on_any_core() {
    let quest = stormy_field();
    let batch = bot_plays_scene(&quest, "field", Skill::Novice, 4);
    let alone = Run::play(&quest, &plan(Some("field"), Skill::Novice, 1), 3).unwrap();
    assert!(batch.runs[3] == alone);
    assert_ne!(batch.runs[2].seconds, batch.runs[3].seconds);
}

#[test]
fn a_run_played_a_tick_at_a_time_equals_one_played_at_once() {
    let quest = stormy_field();
    let plan = plan(Some("field"), Skill::Novice, 1);
    let mut sliced = RunInProgress::new(&quest, &plan, 5).unwrap();
    let mut ticks = 1;
    while !sliced.advance(&quest, 1) {
        ticks += 1;
    }
    assert!(sliced.advance(&quest, 100), "a run that has ended stays ended");
    let whole = Run::play(&quest, &plan, 5).unwrap();
    assert_eq!(ticks, whole.recording.as_ref().unwrap().inputs().count());
    assert!(sliced.finish(&quest) == whole);
}

#[test]
fn a_job_gives_the_same_batches_with_or_without_threads() {
    let quest = stormy_field();
    let plans = vec![
        Plan { first_seed: u64::MAX, ..plan(Some("field"), Skill::Novice, 3) },
        plan(Some("field"), Skill::Masher, 0),
        plan(None, Skill::Expert, 2),
    ];
    let expected: Vec<Batch> = plans.iter().map(|plan| Batch::play(&quest, plan, || {}).unwrap()).collect();
    for runner in [Runner::Polling, Runner::Thread] {
        let batches = run_to_end(PlaytestJob::new(quest.clone(), plans.clone(), runner)).unwrap();
        assert!(batches == expected, "{runner:?}");
        assert_eq!(run_to_end(PlaytestJob::new(quest.clone(), Vec::new(), runner)).unwrap().len(), 0);
    }
}

#[test]
fn a_job_for_a_scene_that_does_not_exist_names_it() {
    for runner in [Runner::Polling, Runner::Thread] {
        let job = PlaytestJob::new(stormy_field(), vec![plan(Some("nowhere"), Skill::Expert, 1)], runner);
        let message = run_to_end(job).unwrap_err().to_string();
        assert!(message.contains("nowhere"), "{message}");
    }
}
