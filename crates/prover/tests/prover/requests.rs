//! How a proof is asked for and told: one scene alone, stopping early, short stories, and the same answer every time.

use crate::harness::{Case, Proved, prove, prove_scene, request, sketch, story};
use wickmoor_prover::{Monitor, Request};
use wickmoor_sim::StartError;

/// The key can be wasted on the west door, or left behind.
const KEEP: &str = r#"
    ###############
    #c.W...k@.B...#
    ####.o.......a#
    ####.c.c.b....#
    ###############
    W: place "locked-door" name="west-door"
    a: door to="cellar"
    == cellar
    #########
    #@..D..*#
    #########
    practice { give "small-key"; }
"#;

#[test]
fn a_scene_alone_begins_with_what_it_gives_for_practice() {
    prove_scene(sketch(KEEP), "cellar").assert_sound();
}

#[test]
fn a_scene_alone_has_nothing_from_other_scenes() {
    let quest = sketch(KEEP).with(r#"practice { give "small-key"; }"#, "");
    prove_scene(quest, "cellar").assert_unwinnable().for_want_of("key");
}

#[test]
fn a_whole_quest_has_nothing_that_is_given_for_practice() {
    prove(sketch(KEEP).with("k@", ".@")).assert_unwinnable().for_want_of("key");
}

#[test]
fn a_trial_alone_is_won_by_its_medal() {
    let quest = sketch(KEEP)
        .with("D..*", "...s")
        .with_line(r#"trial "Cull" leave="hall" { score "Seconds" "time"; medal "bronze" "count(slime) == 0"; }"#)
        .with_line(r#"every "0.5s" if="count(slime) == 0" { finish; }"#);
    assert_eq!(prove_scene(quest, "cellar").proof.winnable, Some(true));
}

#[test]
fn a_scene_that_the_quest_lacks_is_refused() {
    let case = Case::new(sketch(KEEP));
    let monitor = Monitor::default();
    let result = wickmoor_prover::prove(&case.quest, Request { scene: Some("attic"), ..request(&monitor) });
    assert!(matches!(result, Err(StartError::UnknownScene { .. })));
}

#[test]
fn a_proof_that_is_cancelled_decides_nothing_and_says_so() {
    let monitor = Monitor::default();
    monitor.cancel();
    let proved = Case::new(sketch(KEEP)).prove(request(&monitor));
    assert_eq!(proved.proof.winnable, None);
    assert_eq!(proved.proof.dead_end, None);
    assert_eq!(proved.proof.unreached, []);
    assert!(!proved.proof.undecided.is_empty());
}

#[test]
fn a_monitor_is_told_of_progress() {
    let monitor = Monitor::default();
    let proved = Case::new(sketch(KEEP)).prove(request(&monitor));
    assert!(proved.proof.situation_count > 0);
    assert!(monitor.situation_count() > 0);
}

#[test]
fn the_story_of_a_dead_end_is_the_shortest_and_has_no_idle_steps() {
    let proved = prove(sketch(KEEP));
    proved.assert_dead_end().lost_by("cellar");
    assert_eq!(story(proved.proof.stuck.as_ref()).len(), 1);
}

#[test]
fn the_recording_of_a_dead_end_ends_in_it() {
    let proved = prove(sketch(KEEP));
    proved.assert_dead_end();
    let world = proved.case.replay(proved.proof.stuck.as_ref().unwrap());
    assert_eq!(world.scene_name(&proved.case.quest), "cellar");
}

#[track_caller]
fn assert_alike(first: &Proved, second: &Proved) {
    let recordings = |proved: &Proved| -> Vec<Vec<u8>> {
        proved.proof.win.iter().chain(&proved.proof.stuck).map(|witness| witness.recording.to_bytes()).collect()
    };
    first.assert_dead_end();
    assert_eq!(first.summary(), second.summary());
    assert!(recordings(first) == recordings(second), "the recordings differ");
}

#[test]
fn two_runs_give_the_same_proof() {
    assert_alike(&prove(sketch(KEEP)), &prove(sketch(KEEP)));
}

#[test]
fn one_thread_gives_the_same_proof_as_four() {
    let prove_on = |thread_count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
        pool.install(|| prove(sketch(KEEP)))
    };
    assert_alike(&prove_on(1), &prove_on(4));
}
