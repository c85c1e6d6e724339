//! Levers, plates, torches, and races against the clock.

use crate::harness::{prove, sketch};

const TWO_WAY_LEVER: &str = r#"
    ###############
    #k.H...@..G.D*#
    #######x#######
    ###############
    x: place "lever" opens="main-gate" shuts="west-gate" stays=#false
    H: place "gate" name="west-gate"
"#;

#[test]
fn a_lever_that_goes_to_and_fro_is_sound() {
    prove(sketch(TWO_WAY_LEVER)).assert_sound().won_by("lever");
}

#[test]
fn a_lever_that_shuts_the_key_away_for_good_is_a_dead_end() {
    prove(sketch(TWO_WAY_LEVER).with("stays=#false", "stays=#true")).assert_dead_end().lost_by("lever");
}

#[test]
fn one_lever_cannot_hold_open_both_the_gate_it_opens_and_the_gate_it_shuts() {
    prove(sketch(TWO_WAY_LEVER).with("#k.H...@..G.D*#", "#......@...GH*#")).assert_unwinnable();
}

const SLUICE: &str = r#"
    flag "sluice-open"
    ##########
    #a.@..G.*#
    ##########
    a: door to="pump-room"
    G: place "gate" when="sluice-open"
    == pump-room
    ##########
    #u.@....x#
    ##########
    u: door to="hall"
    x: place "lever" sets="sluice-open"
"#;

#[test]
fn a_lever_opens_a_gate_in_another_scene() {
    prove(sketch(SLUICE)).assert_sound().won_by("pump-room");
}

const FOOT_PLATE: &str = r#"
    #############
    #x.@.....G.*#
    #############
    x: place "plate" opens="main-gate"
    G: place "gate" name="main-gate" stays=#true
"#;

#[test]
fn a_plate_opens_a_gate_that_stays_open() {
    prove(sketch(FOOT_PLATE)).assert_sound().won_by("plate");
}

#[test]
fn a_gate_shuts_as_soon_as_its_plate_is_left() {
    prove(sketch(FOOT_PLATE).with("stays=#true", "stays=#false")).assert_unwinnable();
}

#[test]
fn the_hero_does_not_press_a_heavy_plate() {
    prove(sketch(FOOT_PLATE).with(r#"opens="main-gate""#, r#"opens="main-gate" heavy=#true"#)).assert_unwinnable();
}

/// The gate is three seconds' walk from the switch.
const RACE: &str = r#"
    #####################
    #x@..............G.*#
    #####################
    x: place "timed-switch" seconds=4 opens="main-gate"
"#;

#[test]
fn a_race_with_time_to_spare_is_sound() {
    prove(sketch(RACE)).assert_sound().won_by("timed-switch");
}

#[test]
fn a_race_that_is_too_long_cannot_be_won() {
    prove(sketch(RACE).with("seconds=4", "seconds=1.5")).assert_unwinnable();
}

#[test]
fn an_arrow_from_beside_the_gate_wins_a_race_that_is_too_long() {
    let quest = sketch(RACE).with("seconds=4", "seconds=1.5").with("x@..", "x@.a").with_line(r#"a: place "bow""#);
    prove(quest).assert_dead_end();
}

#[test]
fn a_shorter_race_is_won_in_the_same_time() {
    prove(sketch(RACE).with("seconds=4", "seconds=1.5").with("..............G.", "....G...........")).assert_sound();
}

const RELAY: &str = r#"
    ################################
    #x@......G...................H*#
    ###########y####################
    ################################
    x: place "timed-switch" seconds=3 opens="main-gate"
    y: place "timed-switch" seconds=5 opens="far-gate"
    H: place "gate" name="far-gate"
"#;

#[test]
fn two_races_are_run_in_turn() {
    prove(sketch(RELAY)).assert_sound();
}

#[test]
fn the_second_of_two_races_can_be_too_long() {
    prove(sketch(RELAY).with("seconds=5", "seconds=1.5")).assert_unwinnable();
}

const BOTH_AT_ONCE: &str = r#"
    #####################
    #x@................y#
    #################G###
    #################*###
    #####################
    x: place "timed-switch" seconds=7 opens="main-gate"
    y: place "timed-switch" seconds=1.5 opens="main-gate"
    G: place "gate" name="main-gate" needs=2
"#;

#[test]
fn two_timed_switches_are_on_at_once_if_the_slow_one_is_first() {
    prove(sketch(BOTH_AT_ONCE)).assert_sound();
}

#[test]
fn two_quick_switches_far_apart_are_never_on_at_once() {
    prove(sketch(BOTH_AT_ONCE).with("seconds=7", "seconds=1.5")).assert_unwinnable();
}

const SHUT_BEHIND: &str = r#"
    ################
    #x.@...G...C.D*#
    ####.###########
    ####k###########
    ################
    x: place "timed-switch" seconds=4 opens="main-gate"
    G: place "gate" name="main-gate" stays=#true
"#;

#[test]
fn a_checkpoint_beyond_a_timed_gate_that_stays_open_is_sound() {
    prove(sketch(SHUT_BEHIND)).assert_sound();
}

#[test]
fn a_checkpoint_beyond_a_timed_gate_that_shuts_is_a_dead_end() {
    prove(sketch(SHUT_BEHIND).with("stays=#true", "stays=#false")).assert_dead_end();
}

#[test]
fn quitting_takes_the_hero_back_through_a_timed_gate() {
    prove(sketch(SHUT_BEHIND).with("stays=#true", "stays=#false").with("...C.", ".....")).assert_sound();
}

const TORCHES: &str = r#"
    #####################
    #x@.a..............x#
    ##########G##########
    ##########*##########
    #####################
    a: place "pickup" holds="lantern"
    x: place "torch" seconds=6 opens="main-gate"
    G: place "gate" name="main-gate" needs=2 stays=#true
"#;

#[test]
fn two_torches_are_lit_in_time() {
    prove(sketch(TORCHES)).assert_sound().won_by("torch");
}

#[test]
fn two_torches_that_burn_out_too_soon_open_nothing() {
    prove(sketch(TORCHES).with("seconds=6", "seconds=1")).assert_unwinnable();
}

#[test]
fn torches_that_burn_for_good_are_lit_at_leisure() {
    prove(sketch(TORCHES).with("seconds=6", "")).assert_sound();
}

#[test]
fn torches_are_not_lit_without_fire() {
    prove(sketch(TORCHES).with(r#""lantern""#, r#""charm""#)).assert_unwinnable();
}

const CLOCK: &str = r#"
    flag "is-late"
    ##########
    #@....G.*#
    ##########
    G: place "gate" when="is-late"
    after "20s" { set "is-late"; }
"#;

#[test]
fn a_gate_that_opens_by_itself_is_waited_for() {
    prove(sketch(CLOCK)).assert_sound();
}

#[test]
fn a_gate_that_shuts_for_good_after_a_time_is_a_dead_end() {
    prove(sketch(CLOCK).with(r#"when="is-late""#, r#"when="not is-late""#)).assert_dead_end();
}

#[test]
fn quitting_turns_back_the_clock_of_a_scene() {
    prove(sketch(CLOCK).with(r#"when="is-late""#, r#"when="time < 20""#)).assert_sound();
}
