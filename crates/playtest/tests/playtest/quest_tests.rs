//! Running a quest's own `test`s.

use crate::field::{EASTWARDS, field};
use crate::harness::*;
use std::sync::Arc;
use std::time::Duration;
use wickmoor_playtest::{TestFailure, run_test};
use wickmoor_prover::Monitor;

/// So long that no test depends on the speed of the machine.
const AMPLE_TIME: Duration = Duration::from_secs(3600);

/// A key lies before the door that it opens, and a gem lies off the way. The ending is beyond the door.
const KEY_AND_DOOR: &str = r#"marker "way" 20 0 width=1 height=9
    door "way" to="vault" if="has(key)"
    place "loot" 8 4.5 if="not has(key)" { on "touch" { give "key"; remove; }; }
    place "loot" 8 1.5 if="not has(gem)" { on "touch" { give "gem"; remove; }; }"#;
const VAULT: &str = r#"item "key"; item "gem"; item "crown"; actor "loot" { body "floats"; }
    scene "vault" { tiles "plain"; map "field.txt"; marker "in" 3 4.5; hero "me" at="in"; enter { ending "End" ""; }; }"#;

fn first_failure(quest: &Quest) -> Option<TestFailure> {
    run_test(quest, &quest.tables().tests[0], AMPLE_TIME, &Monitor::default()).unwrap().failure
}

fn dungeon(lines: &str) -> Arc<Quest> {
    field(KEY_AND_DOOR, &format!("{VAULT}\ntest \"It\" {{\n{lines}\n}}"))
}

fn race(lines: &str) -> Arc<Quest> {
    let deadline = r#"after "20s" { damage 99 who="hero"; }"#;
    field(&format!("{EASTWARDS}; {deadline}"), &format!("test \"It\" {{ {lines}; }}"))
}

/// Every test of a quest passes, and it has some.
#[track_caller]
pub(crate) fn assert_all_pass(quest: &Quest) {
    assert!(!quest.tables().tests.is_empty());
    for test in &quest.tables().tests {
        if let Some(failure) = run_test(quest, test, AMPLE_TIME, &Monitor::default()).unwrap().failure {
            panic!("{}: {}\n{}", test.name, failure.reason, failure.story.join("\n"));
        }
    }
}

#[test]
fn true_claims_about_reach_pass() {
    assert_all_pass(&dungeon(
        r#"can-reach
        can-reach scene="vault" { without item="gem"; }
        can-reach item="gem" ending=#true
        cannot-reach item="crown"
        cannot-reach { without "owned(key) > 0"; }
        cannot-reach item="key" { without scene="field"; }
        always "owned(key) + owned(gem) <= 2""#,
    ));
}

#[test]
fn the_bot_plays_with_the_numbers_that_a_line_gives() {
    let deadline = r#"after "patience" { damage 99 who="hero"; }"#;
    let test = r#"test "It" { wins runs=1; wins runs=1 most="0%" { with "patience" "0.5s"; }; }"#;
    assert_all_pass(&field(&format!("{EASTWARDS}; {deadline}"), &format!("number \"patience\" \"20s\"\n{test}")));
}

#[test]
fn a_false_claim_fails_and_says_what_is_so() {
    for (line, reason) in [
        (r#"can-reach item="crown""#, "No player can reach the item `crown`."),
        (r#"can-reach { without item="key"; }"#, "No player can reach an ending without the item `key`."),
        (r#"cannot-reach item="gem" scene="vault""#, "A player can reach the scene `vault` with the item `gem`."),
        (r#"cannot-reach { without "has(gem)"; }"#, "A player can reach an ending without `has(gem)`."),
        (r#"always "has(key) or not has(gem)""#, "`has(key) or not has(gem)` does not always hold."),
    ] {
        let failure = first_failure(&dungeon(line)).expect(line);
        assert!(failure.is_decided, "{line}");
        assert!(failure.reason.starts_with(reason), "{}", failure.reason);
    }
}

#[test]
fn a_counter_example_is_told_and_plays_to_the_breach() {
    let quest = dungeon(r#"always "has(key) or not has(gem)""#);
    let failure = first_failure(&quest).unwrap();
    assert!(!failure.story.is_empty());
    let world = replay(&failure.recording.unwrap(), &quest, false).unwrap();
    let owned = |name| world.progress().owned(&quest.tables()[quest.tables().item_named(name).unwrap()]);
    assert_eq!(owned("gem"), 1);
    assert_eq!(owned("key"), 0);
}

#[test]
fn the_first_line_that_fails_is_the_one_blamed() {
    let quest = dungeon("can-reach\ncannot-reach\ncan-reach item=\"crown\"");
    let location = first_failure(&quest).unwrap().location;
    assert_eq!(quest.source().text(&location.file).unwrap().lines().nth(location.line - 1), Some("cannot-reach"));
}

#[test]
fn a_claim_that_is_not_decided_does_not_pass() {
    let quest = dungeon(r#"cannot-reach item="crown" ending=#true"#);
    let monitor = Monitor::default();
    monitor.cancel();
    let failure = run_test(&quest, &quest.tables().tests[0], Duration::ZERO, &monitor).unwrap().failure.unwrap();
    assert!(!failure.is_decided);
}

#[test]
fn wins_within_the_range_pass() {
    assert_all_pass(&race(
        r#"wins runs=2; wins "field" least="50%" runs=2; wins "field" skill="idle" most="0%" runs=2"#,
    ));
}

#[test]
fn too_few_wins_fail_with_a_run_that_was_lost() {
    let quest = race(r#"wins "field" skill="idle" least="12.5%" runs=2 seed=7"#);
    let failure = first_failure(&quest).unwrap();
    let reason = "The idle bot won `field` in 0 of 2 runs (0%), and should win at least 12.5%. With seed 7, it lost.";
    assert_eq!(failure.reason, reason);
    assert_eq!(replay(&failure.recording.unwrap(), &quest, false).unwrap().outcome(), Outcome::Lost);
}

#[test]
fn too_many_wins_fail_with_a_run_that_was_won() {
    let quest = race(r#"wins most="50%" runs=2"#);
    let failure = first_failure(&quest).unwrap();
    let reason = "The expert bot won the quest in 2 of 2 runs (100%), and should win at most 50%. With seed 0, it won.";
    assert_eq!(failure.reason, reason);
    assert_eq!(replay(&failure.recording.unwrap(), &quest, false).unwrap().outcome(), Outcome::Won);
}

#[test]
fn the_tests_of_the_adventure_template_pass() {
    assert_all_pass(&compile(open_source("../../quests/adventure")));
}
