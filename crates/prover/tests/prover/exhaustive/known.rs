//! Tests of the oracle itself, on quests whose answers are plain to see.

use super::files::Files;
use super::oracle::{Survey, Verdict};

/// A corridor from column 1 to column 13. The hero starts in column 7, and the ending is in column 13.
const CORRIDOR: &str = "0 1 1 1 1 1 1 1 1 1 1 1 1 1 0";
const WALL: &str = "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0";

const KEY: &str = r#"place "thing" 5 1 { once; on "touch" { give "key"; remove; }; }"#;

fn verdict(row: &str, lines: &str) -> Verdict {
    let lines = format!(
        r#"item "key"; flag "lit"
        dialogue "beg" {{ say "A key?" {{ choice "No"; choice "Here" {{ take "key"; }}; }}; }}
        scene "scene-0" {{
            tiles "plain"; map "map-0.txt"; marker "in" 7.5 1.5; hero "me" at="in"
            place "thing" 13 1 {{ on "touch" {{ ending "Won" "Yes"; }}; }}
            {lines}
        }}"#
    );
    let files = Files { lines, maps: vec![format!("{WALL}\n{row}\n{WALL}\n")] };
    Survey::of_new_game(&files.compile()).unwrap().verdict()
}

#[track_caller]
fn assert_verdict(row: &str, lines: &[&str], expected: Verdict) {
    let lines = lines.join("\n");
    assert_eq!(verdict(row, &lines), expected, "in real time");
    assert_eq!(verdict(row, &format!("turns\n{lines}")), expected, "in turns");
}

/// A lock that takes a key on an event. It stays open after quitting only if it is `forever`.
fn lock(column: i32, event: &str, forever: bool) -> String {
    let opening = format!(r#"on "{event}" if="has(key)" {{ take "key"; remove forever=#{forever}; }}"#);
    format!(r#"place "thing" {column} 1 {{ blocks; {opening}; }}"#)
}

#[test]
fn a_lock_needs_its_key() {
    for event in ["touch", "use", "hit"] {
        assert_verdict(CORRIDOR, &[&lock(10, event, true)], Verdict::Unwinnable);
        assert_verdict(CORRIDOR, &[KEY, &lock(10, event, true)], Verdict::Safe);
    }
}

#[test]
fn a_key_can_be_spent_on_the_wrong_lock() {
    assert_verdict(CORRIDOR, &[KEY, &lock(2, "touch", true), &lock(10, "touch", true)], Verdict::DeadEnd);
}

#[test]
fn a_key_can_be_given_away_by_an_answer() {
    let beggar = r#"place "thing" 1 1 { talk "beg"; }"#;
    assert_verdict(CORRIDOR, &[KEY, beggar, &lock(10, "touch", true)], Verdict::DeadEnd);
}

#[test]
fn quitting_strands_a_player_whose_lock_shuts_again() {
    assert_verdict(CORRIDOR, &[KEY, &lock(10, "touch", false)], Verdict::DeadEnd);
}

#[test]
fn quitting_leads_back_up_a_ledge_unless_a_checkpoint_is_below_it() {
    let ledge = "0 1 1 1 4 1 1 1 1 1 1 1 1 1 0";
    assert_verdict(ledge, &[], Verdict::Safe);
    assert_verdict(ledge, &[r#"place "thing" 1 1 { on "touch" { checkpoint; }; }"#], Verdict::DeadEnd);
}

#[test]
fn a_crate_is_pushed_and_pulled() {
    let gate = r#"marker "plate" 3.5 1.5; place "thing" 11 1 { blocks if="distance(box, plate) > 0.1"; }"#;
    assert_verdict(CORRIDOR, &[gate, r#"place "thing" 5 1 name="box" { pushable; }"#], Verdict::Safe);
    assert_verdict(CORRIDOR, &[gate, r#"place "thing" 1 1 name="box" { pushable; }"#], Verdict::Unwinnable);
    assert_verdict(CORRIDOR, &[gate, r#"place "thing" 1 1 name="box" { pushable pull=#true; }"#], Verdict::Safe);
}

#[test]
fn a_timed_gate_must_be_reached_in_time() {
    let race = |seconds: f32| {
        format!(
            r#"place "thing" 11 1 {{ blocks if="not lit"; }}
            place "thing" 3 1 {{
                state "out" {{ enter {{ set "lit" #false; }}; on "use" goto="burning"; }}
                state "burning" {{ enter {{ set "lit"; }}; after {seconds} goto="out"; }}
            }}"#
        )
    };
    assert_eq!(verdict(CORRIDOR, &race(0.3)), Verdict::Unwinnable);
    assert_eq!(verdict(CORRIDOR, &race(1.5)), Verdict::Safe);
    assert_eq!(verdict(CORRIDOR, &format!("turns\n{}", race(6.0))), Verdict::Unwinnable);
    assert_eq!(verdict(CORRIDOR, &format!("turns\n{}", race(7.0))), Verdict::Safe);
}
