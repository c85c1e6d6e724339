//! The sentence that sums up the difficulty.

use crate::field::{EASTWARDS, field, run_of};
use crate::harness::*;
use std::sync::LazyLock;
use wickmoor_playtest::{Batch, Run, RunEnd, Skill, Sweep, SweepPoint, difficulty_summary};

static WON_RUN: LazyLock<Run> = LazyLock::new(|| run_of(&field(EASTWARDS, ""), Skill::Expert));

/// A batch with a run for each letter: won, won with gold, lost, timed out, or stopped by a fault.
fn batch(skill: Skill, ends: &str) -> Batch {
    let mut runs = Vec::new();
    for letter in ends.chars() {
        let mut run = WON_RUN.clone();
        match letter {
            'w' => {}
            'g' => run.medals = [("field".to_owned(), Some(Medal::Gold))].into(),
            'l' => run.end = RunEnd::Lost,
            't' => run.end = RunEnd::Timeout { whereabouts: "in field".to_owned() },
            'f' => {
                run.end = RunEnd::Lost;
                run.faults.insert("it ran away".to_owned());
            }
            _ => panic!("`{letter}` is no end"),
        }
        runs.push(run);
    }
    Batch { skill, runs }
}

fn of_scene(batches: &[Batch]) -> String {
    difficulty_summary(Some("field"), batches, None)
}

#[test]
fn it_grades_each_skill_and_gives_the_figures_strongest_first() {
    let batches = [batch(Skill::Idle, "lllll"), batch(Skill::Expert, "ggwwl"), batch(Skill::Novice, "wlllt")];
    assert_eq!(
        of_scene(&batches),
        "This scene was easy for the expert bot and hard for the novice: \
         expert won 4 of 5 (2 with gold), novice 1 of 5 (1 timed out) and idle 0 of 5."
    );
}

#[test]
fn the_grade_follows_the_wins_unless_most_other_runs_were_cut_short() {
    for (ends, grade) in [
        ("wwwwt", "easy"),
        ("wwwll", "a fair challenge"),
        ("wwlll", "hard"),
        ("llllt", "too hard"),
        ("ttttt", "of unknown difficulty"),
        ("wwttl", "of unknown difficulty"),
        ("fffff", "of unknown difficulty"),
    ] {
        let sentence = of_scene(&[batch(Skill::Novice, ends)]);
        assert!(sentence.starts_with(&format!("This scene was {grade} for the novice bot: ")), "{ends}: {sentence}");
    }
}

#[test]
fn it_owns_up_to_few_runs() {
    assert_eq!(
        of_scene(&[batch(Skill::Expert, "w")]),
        "On a single run, which proves little, this scene was easy for the expert bot: expert won 1 of 1."
    );
    assert!(of_scene(&[batch(Skill::Expert, "wwww")]).starts_with("On these few runs, "));
    assert_eq!(of_scene(&[batch(Skill::Expert, "")]), "The bot played no runs.");
}

#[test]
fn a_win_without_skill_comes_first_and_a_loss_without_skill_says_nothing() {
    assert!(of_scene(&[batch(Skill::Idle, "wwwll"), batch(Skill::Expert, "lllll")]).contains("a bot that stands idle"));
    assert!(of_scene(&[batch(Skill::Masher, "wwwww")]).contains("a bot that only mashes buttons"));
    assert!(of_scene(&[batch(Skill::Masher, "lllll")]).contains("its difficulty is not known"));
}

#[test]
fn a_whole_game_that_is_won_by_retrying_is_judged_by_its_deaths() {
    let mut batches = [batch(Skill::Novice, "wwwww")];
    batches[0].runs[0].falls.insert("field".to_owned(), 31.0);
    assert_eq!(
        difficulty_summary(None, &batches, None),
        "This quest was hard for the novice bot: novice won 5 of 5 (6.2 deaths a run)."
    );
}

#[test]
fn a_sweep_is_told_by_the_skill_that_it_changed_most() {
    let both = |novice_ends| vec![batch(Skill::Novice, novice_ends), batch(Skill::Expert, "ww")];
    for (values, effect) in [
        (&[("1", "wl"), ("2", "ll"), ("3", "ww")][..], "; with fuse at 2, novice won 0 of 2, and at 3, 2 of 2."),
        (&[("1", "wl"), ("2", "lw")], "; with each value tried for fuse, expert won 2 of 2."),
        (&[("1", "wl")], "; with fuse at 1, expert won 2 of 2."),
    ] {
        let points = values.iter().map(|&(value, ends)| SweepPoint { value: value.to_owned(), batches: both(ends) });
        let sweep = Sweep { name: "fuse".to_owned(), points: points.collect() };
        let sentence = difficulty_summary(Some("field"), &both("wl"), Some(&sweep));
        assert!(sentence.ends_with(effect), "{sentence}");
    }
}
