//! Flags and variables keep their digits.

use crate::harness::*;
use wickmoor_sim::save;
use wickmoor_sim::state::figure;

#[test]
fn whole_numbers_are_exact_to_a_billion_in_flags_variables_and_saves() {
    let scene = r#"var "big" 999999990; every 0.1 { set "coins" "coins + 1"; set "big" "big + 1"; }"#;
    let hero = r#"var "own" 123456789; after 0.1 { set "own" "own + 2"; set "n" "own"; }"#;
    let mut play = Play::room(scene, hero, r#"flag "coins" 16777210"#);
    play.wait(55);
    assert_eq!(play.var("coins"), 16_777_219.0);
    assert_eq!(play.var("big"), 999_999_999.0);
    assert_eq!(play.var("n"), 123_456_791.0);
    let saved = save::decode(&save::encode(play.world.progress())).unwrap();
    assert_eq!(saved.flags["coins"], 16_777_219.0);
}

#[test]
fn a_long_timer_does_not_drift() {
    let mut play = Play::room(r#"every 0.1 { set "n" "n + 0.1"; }"#, "", "");
    play.wait(60 * 60 * 60 + 1);
    assert_near(play.var("n"), 3600.0, 1e-6);
}

#[test]
fn zero_is_never_shown_with_a_sign() {
    assert_eq!([-0.0, -0.04, -0.06, 0.0].map(figure), ["0", "0", "-0.1", "0"]);
}

#[test]
fn a_spread_that_has_no_room_says_so() {
    let mut play = Play::room(r#"spread "post" 5000"#, "", "");
    play.wait(1);
    assert!(play.faults()[0].starts_with("a `spread` has room for only"), "{:?}", play.faults());
}
