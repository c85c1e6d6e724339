//! `prove` and `test`.

use crate::harness::{Sandbox, assert_ended, json_of};
use serde_json::json;

/// There is one key for two doors. The east door leads to the ending, and the west one only to a cupboard.
const TWO_DOORS: &str = r#"quest "Two doors" start="hall"
tileset "plain" { tile 1 "floor"; }
actor "me" { health 1; speed 5; move "steer"; }
actor "thing" { body "floats"; }
item "key"; item "crown"; flag "taken"; flag "west-open"; flag "east-open"
scene "room" template=#true { tiles "plain"; map "room.txt"; marker "in" 4.5 6.5; hero "me" at="in"; }
scene "hall" extends="room" {
    place "thing" 4.5 3.5 name="key" if="not taken" { on "touch" { give "key"; set "taken"; remove; }; }
    place "thing" 1.5 5.5 name="west-lock" { on "touch" if="has(key)" { take "key"; set "west-open"; }; }
    place "thing" 7.5 5.5 name="east-lock" { on "touch" if="has(key)" { take "key"; set "east-open"; }; }
    marker "east" 8 0 width=1 height=1
    door "east" to="garden" if="east-open"
}
scene "garden" extends="room" { enter { ending "Out" ""; }; }
"#;
const WEST_LOCK_TAKES_THE_KEY: &str = r#"take "key"; set "west-open""#;
const EAST_LOCK_OPENS: &str = r#"set "east-open""#;

/// With this text as the quest in `mine`.
fn sandbox_with(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine/quest.kdl", text);
    sandbox.write("mine/room.txt", "1 1 1 1 1 1 1 1 1\n".repeat(9));
    sandbox
}

fn sandbox_with_tests(tests: &str) -> Sandbox {
    let sandbox = sandbox_with(TWO_DOORS);
    sandbox.write("mine/tests.kdl", tests);
    sandbox
}

fn printed(sandbox: &Sandbox, arguments: &str) -> String {
    String::from_utf8(sandbox.run(arguments).stdout).unwrap()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut remaining = text;
    for part in parts {
        remaining = remaining.split_once(part).unwrap_or_else(|| panic!("`{part}` is not next in:\n{text}")).1;
    }
}

#[test]
fn a_dead_end_is_given_as_json_with_recordings_that_play() {
    let sandbox = sandbox_with(TWO_DOORS);
    let proof = sandbox.ask("prove mine --record proof");
    assert_eq!(proof["winnable"], true);
    assert_eq!(proof["dead_end"], true);
    assert_eq!(proof["unreached"], json!(["crown"]));
    assert_ne!(proof["route"], json!([]));
    let last_sentence = proof["stuck"].as_array().unwrap().last().unwrap().as_str().unwrap();
    assert!(last_sentence.starts_with("The ending can no longer be reached: "), "{last_sentence}");
    assert_eq!(sandbox.ask("replay proof/win.replay")["outcome"], "won");
    assert_eq!(sandbox.ask("replay proof/stuck.replay")["outcome"], "playing");
}

#[test]
fn a_dead_end_is_told_after_the_verdict_with_the_step_that_lost_all() {
    let sandbox = sandbox_with(TWO_DOORS);
    let output = sandbox.run("prove mine --record proof");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let parts = [
        "The quest can be won, but a player can get stuck.\n",
        "  1. ",
        "west-lock",
        "all is lost.\nThe ending can no longer be reached. ",
        "A way to win:\n  1. ",
        "No player can reach:\n  - The item `crown`\n",
        "wickmoor replay proof/stuck.replay --watch --quest mine\n",
    ];
    assert_in_order(&String::from_utf8_lossy(&output.stdout).replace('\\', "/"), &parts);
}

#[test]
fn a_quest_that_cannot_be_won_is_still_status_0() {
    let sandbox = sandbox_with(&TWO_DOORS.replace(EAST_LOCK_OPENS, r#"set "taken""#));
    assert_eq!(sandbox.ask("prove mine")["winnable"], false);
    assert_in_order(&printed(&sandbox, "prove mine"), &["The quest cannot be won.\n", "No ending can be reached. "]);
}

#[test]
fn with_no_time_nothing_is_decided_and_the_reason_is_given() {
    let proof = sandbox_with(TWO_DOORS).ask("prove mine --seconds 0");
    assert_eq!(proof["dead_end"], json!(null));
    assert_ne!(proof["undecided"], json!([]));
}

#[test]
fn the_recording_of_a_dead_end_goes_once_that_is_mended() {
    let sandbox = sandbox_with(TWO_DOORS);
    sandbox.ask("prove mine --record proof");
    assert!(sandbox.path("proof/stuck.replay").exists());
    sandbox.write("mine/quest.kdl", TWO_DOORS.replace(WEST_LOCK_TAKES_THE_KEY, r#"set "west-open""#));
    assert_eq!(sandbox.ask("prove mine --record proof")["dead_end"], false);
    assert!(!sandbox.path("proof/stuck.replay").exists());
}

#[test]
fn a_file_that_is_no_recording_is_neither_replaced_nor_removed() {
    let sandbox = sandbox_with_tests(r#"test "It" { can-reach; }"#);
    for (command, file) in [("prove", "proof/stuck.replay"), ("test", "proof/test-it.replay")] {
        sandbox.write(file, "My notes");
        sandbox.assert_refused(&format!("{command} mine --record proof"), "this is not a recording");
        sandbox.assert_refused(&format!("{command} mine --record {file}"), "this is a file; name a folder");
        assert_eq!(sandbox.text(file), "My notes");
    }
}

#[test]
fn senseless_arguments_are_refused() {
    let sandbox = sandbox_with(TWO_DOORS);
    for seconds in ["-1", "soon", "nan", "inf", "1e30"] {
        assert_ended(&sandbox.run(&format!("prove mine --seconds {seconds}")), 2, "write a number of seconds");
        assert_ended(&sandbox.run(&format!("test mine --seconds {seconds}")), 2, "write a number of seconds");
    }
    sandbox.assert_refused("prove mine --scene nowhere", "no scene `nowhere`");
}

const ONE_TRUE_AND_ONE_FALSE: &str = r#"test "It can be won" { can-reach; }
test "West ../stays shut" {
    always "not west-open"
}"#;

#[test]
fn a_failing_test_is_status_1_with_its_place_and_its_story() {
    let sandbox = sandbox_with_tests(ONE_TRUE_AND_ONE_FALSE);
    let output = sandbox.run("test mine --json");
    assert_ended(&output, 1, "1 of 2 passed. See tests.kdl:3.");
    let results = json_of(&output);
    assert_eq!(results["passed"], 1);
    let failed = &results["failed"][0];
    assert_eq!(failed["name"], "West ../stays shut");
    assert_eq!(failed["place"], "tests.kdl:3");
    assert_eq!(failed["verdict"], "failed");
    assert_eq!(failed["reason"], "`not west-open` does not always hold.");
    assert_ne!(failed["story"], json!([]));
    let parts = ["passed       It can be won\n", "tests.kdl:3: ", "  1. ", "west-lock", "add --record DIR"];
    assert_in_order(&printed(&sandbox, "test mine"), &parts);
}

#[test]
fn a_counter_example_is_kept_until_its_test_passes() {
    let sandbox = sandbox_with_tests(ONE_TRUE_AND_ONE_FALSE);
    sandbox.run("test mine --record failures");
    assert_eq!(sandbox.ask("replay failures/test-west-stays-shut.replay")["outcome"], "playing");
    sandbox.write("mine/quest.kdl", TWO_DOORS.replace(WEST_LOCK_TAKES_THE_KEY, r#"take "key""#));
    assert_eq!(sandbox.ask("test mine --record failures")["passed"], 2);
    assert_eq!(sandbox.path("failures").read_dir().unwrap().count(), 0);
}

#[test]
fn a_test_that_is_not_decided_is_status_1() {
    let sandbox = sandbox_with_tests(r#"test "One door" { always "not (west-open and east-open)"; }"#);
    let output = sandbox.run("test mine --seconds 0 --json");
    assert_ended(&output, 1, "0 of 1 passed");
    assert_eq!(json_of(&output)["failed"][0]["verdict"], "not decided");
}

#[test]
fn a_quest_with_no_tests_says_so() {
    let sandbox = sandbox_with(TWO_DOORS);
    assert_eq!(sandbox.ask("test mine"), json!({ "passed": 0, "failed": [], "assumed": [] }));
    assert!(printed(&sandbox, "test mine").starts_with("This quest has no tests."));
}

#[test]
fn a_recording_plays_alike_once_tests_are_added() {
    let sandbox = Sandbox::with_quest();
    sandbox.ask("playtest mine --scene glade --runs 1 --record runs");
    let before = sandbox.ask("replay runs/glade-expert-0.replay --quest mine");
    sandbox.write("mine/a-test.kdl", r#"test "It" { can-reach scene="glade"; }"#);
    assert_eq!(sandbox.ask("replay runs/glade-expert-0.replay --quest mine"), before);
}
