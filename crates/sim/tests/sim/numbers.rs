//! Flags and variables keep their digits, and arithmetic always has an answer.

use crate::harness::*;
use wickmoor_sim::format_number;

#[test]
fn whole_numbers_are_exact_to_a_billion_in_flags_variables_and_saves() {
    let scene = r#"var "big" 999999990; every 0.1 { set "coins" "coins + 1"; set "big" "big + 1"; }"#;
    let hero = r#"var "own" 123456789; after 0.1 { set "own" "own + 2"; set "n" "own"; }"#;
    let mut play = Play::room(scene, hero, r#"flag "coins" 16777210"#);
    play.wait(55);
    assert_eq!(play.variable("coins"), 16_777_219.0);
    assert_eq!(play.variable("big"), 999_999_999.0);
    assert_eq!(play.variable("n"), 123_456_791.0);
    let saved = play.saved_progress();
    assert_eq!(saved.flags["coins"], 16_777_219.0);
}

#[test]
fn a_long_timer_does_not_drift() {
    let mut play = Play::room(r#"every 0.1 { set "n" "n + 0.1"; }"#, "", "");
    play.wait(60 * 60 * 60 + 1);
    assert_near(play.variable("n"), 3600.0, 1e-6);
}

#[test]
fn zero_is_never_shown_with_a_sign() {
    assert_eq!([-0.0, -0.04, -0.06, 0.0].map(format_number), ["0", "0", "-0.1", "0"]);
}

#[test]
fn a_spread_that_has_no_room_says_so() {
    let mut play = Play::room(r#"spread "post" 5000"#, "", "");
    play.wait(1);
    play.assert_one_fault("a `spread` has room for only");
}

#[test]
fn dividing_by_zero_or_overflowing_gives_a_defined_value_and_one_warning() {
    for (sum, value) in [("7 / (time - time)", 0.0), ("remainder(7, 0)", 0.0), ("-900000 * 900000 * 900000", -1e9)] {
        let mut play = Play::room(&format!(r#"every "0.1s" {{ set "n" "{sum}"; }}"#), "", "");
        play.wait(60);
        assert_eq!(play.variable("n"), value, "{sum}");
        play.assert_one_fault("`room` divided by zero");
    }
}
