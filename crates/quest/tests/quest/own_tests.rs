//! A quest's own `test`s: what they compile to, what is refused, and that they change nothing else.

use crate::support::{MINE, assert_errors, assert_found, report, source, tables};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{ClaimKind, Journey, Tables, WinRange};

const NAMES: &str = r#"flag "won"; flag "keys" 0; item "bow"; number "rich" "keys > 2 and has(bow)"
    text "motto"; number "late" "time > 60"; number "most-runs" "80%"
    scene "cave" extends="yard" { var "lit" #false; }"#;

fn claim_of(line: &str) -> ClaimKind {
    let tables = tables(source(&[(MINE, &format!("{NAMES}\ntest \"It\" {{ {line}; }}"))]));
    tables.tests[0].claims[0].kind.clone()
}

fn journey_of(line: &str) -> Journey {
    let ClaimKind::CanReach(journey) = claim_of(line) else { panic!("{line}") };
    journey
}

fn range_of(line: &str) -> WinRange {
    let ClaimKind::Wins(range) = claim_of(line) else { panic!("{line}") };
    range
}

#[test]
fn a_goal_is_an_ending_if_it_says_so_or_names_nothing() {
    assert!(journey_of("can-reach").goal.is_ending);
    assert!(journey_of(r#"can-reach "won" ending=#true"#).goal.is_ending);
    assert!(!journey_of(r#"can-reach "won""#).goal.is_ending);
    assert!(!journey_of(r#"can-reach scene="cave""#).goal.is_ending);
}

#[test]
fn an_item_is_one_more_condition() {
    let short = journey_of(r#"can-reach { without "won" item="bow"; }"#).without.unwrap();
    let long = journey_of(r#"can-reach { without "has(bow) and won"; }"#).without.unwrap();
    assert_eq!(short.condition, long.condition);
}

#[test]
fn the_bot_must_win_every_run_unless_a_limit_is_given() {
    for (line, limits) in [
        ("wins", [1.0, 1.0]),
        (r#"wins least="most-runs""#, [0.8, 1.0]),
        (r#"wins most="50%""#, [0.0, 0.5]),
        (r#"wins least=0.25 most="50%""#, [0.25, 0.5]),
    ] {
        let range = range_of(line);
        assert_eq!([range.least, range.most], limits, "{line}");
    }
}

#[test]
fn a_line_that_cannot_be_judged_is_refused_with_the_reason() {
    for (line, message) in [
        (r#"always "rich and not lit""#, "this reads `lit`, which is a scene's `var`"),
        (r#"always "hero.health > 0""#, "this reads something of the scene in play"),
        (r#"can-reach { without "late"; }"#, "this reads something of the scene in play"),
        (r#"can-reach "if(won, dice(6), 0) > 1""#, "this reads a random number"),
        (r#"cannot-reach "motto == 'Onwards'""#, "this reads a text"),
        (r#"can-reach scene="cove""#, "no scene `cove`; did you mean `cave`?"),
        (r#"can-reach { without; }"#, "`without` needs a condition, a `scene=` or an `item=`"),
        (r#"without "won""#, "it goes in a `can-reach` or a `cannot-reach`"),
        ("wins least=15", r#"`least` should be a share of the runs, from "0%" to "100%""#),
        (r#"wins most="keys""#, "`most` should be a share of the runs"),
        (r#"wins { with "most-rums" 1; }"#, "no number `most-rums`; did you mean `most-runs`?"),
        (r#"wins { with "most-runs" "keys"; }"#, "write a fixed number here"),
        (r#"wins least="60%" most="50%""#, "`most` is less than `least`"),
    ] {
        assert_errors(&format!("test \"It\" {{\n{line}\n}}\n{NAMES}"), &[(2, message)]);
    }
}

#[test]
fn an_empty_test_is_warned_of() {
    assert_found(&report(&[(MINE, r#"test "It""#)]).warnings, MINE, &[(1, "this tests nothing")]);
}

#[test]
fn a_test_changes_no_other_table_and_no_warning() {
    let lines = format!("use \"lib\"\n{NAMES}");
    let library = r#"item "gem"; scene "vault" template=#true"#;
    let untested = source(&[(MINE, &lines), ("lib/gems.kdl", library)]);
    let mut tested = untested.clone();
    tested.insert("tests.kdl", br#"test "It" { can-reach "rich" scene="cave" item="gem"; wins "cave"; }"#);

    let warnings = Quest::check(untested.clone()).report.warnings;
    assert_found(&warnings, MINE, &[(4, "leads to this scene")]);
    assert_eq!(Quest::check(tested.clone()).report.warnings, warnings);
    assert!(Tables { tests: Vec::new(), ..tables(tested) } == tables(untested));
}

#[test]
fn the_tests_of_a_library_are_left_out() {
    let library = r#"item "gem"; test "Theirs" { can-reach item="gem"; }"#;
    let tables = tables(source(&[(MINE, r#"use "lib"; test "Mine" { can-reach; }"#), ("lib/gems.kdl", library)]));
    let names: Vec<&str> = tables.tests.iter().map(|test| test.name.as_str()).collect();
    assert_eq!(names, ["Mine"]);
}
