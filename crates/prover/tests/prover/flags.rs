//! Flags and variables that are set by entering, touching, standing somewhere and counting.

use crate::harness::{prove, sketch};

const SHRINES: &str = r#"
    flag "blessed"
    flag "cursed"
    #########
    #a.@.G.*#
    ###.#####
    ###d#####
    #########
    a: door to="shrine"
    d: door to="tomb"
    G: place "gate" when="blessed and not cursed"
    == shrine
    ######
    #@..a#
    ######
    a: door to="hall"
    enter { set "blessed"; }
    == tomb
    ######
    #@..a#
    ######
    a: door to="hall"
    enter { sound "hollow"; }
"#;

#[test]
fn entering_a_scene_sets_a_flag() {
    prove(sketch(SHRINES)).assert_sound().won_by("shrine");
}

#[test]
fn entering_the_wrong_scene_is_a_dead_end() {
    prove(sketch(SHRINES).with(r#"sound "hollow""#, r#"set "cursed""#)).assert_dead_end().lost_by("tomb");
}

const IDOL: &str = r#"
    flag "rung"
    flag "cursed"
    actor "bell" { body "floats"; on "touch" { set "rung"; }; }
    actor "idol" { body "floats"; size 0.45; on "touch" { set "cursed"; }; }
    ###############
    #a.@......G..*#
    #.#######.#####
    #.........#####
    ###############
    a: place "bell"
    x: place "idol"
    G: place "gate" when="rung and not cursed"
"#;

#[test]
fn touching_a_thing_sets_a_flag() {
    prove(sketch(IDOL)).assert_sound().won_by("bell");
}

#[test]
fn the_win_goes_the_long_way_round_what_must_not_be_touched() {
    prove(sketch(IDOL).with("@......G", "@..x...G")).assert_dead_end().lost_by("idol");
}

#[test]
fn what_must_not_be_touched_cannot_be_passed_in_a_corridor() {
    let quest = sketch(IDOL).with("@......G..*", "@...x...G.*").with("#.#######.#####", "#.#############");
    prove(quest).assert_unwinnable();
}

const ALCOVE: &str = r#"
    flag "noticed"
    ##########
    #..@..G.*#
    #.########
    #a########
    ##########
    a: marker "alcove"
    G: place "gate" when="noticed"
    state "waiting" { when "inside(alcove)" goto="over" { set "noticed"; }; }
    state "over"
"#;

#[test]
fn stepping_into_an_area_sets_a_flag() {
    prove(sketch(ALCOVE)).assert_sound();
}

#[test]
fn an_area_behind_a_wall_sets_nothing() {
    prove(sketch(ALCOVE).with("#.########", "##########")).assert_unwinnable();
}

const BELLS: &str = r#"
    flag "bells" 0
    actor "bell" { body "floats"; once; on "touch" { set "bells" "bells + 1"; remove; }; }
    ###########
    #a.a.@.G.*#
    #..a...####
    ###########
    a: place "bell"
    G: place "gate" when="bells >= 3"
"#;

#[test]
fn three_things_are_counted() {
    prove(sketch(BELLS)).assert_sound();
}

#[test]
fn three_things_never_make_four() {
    prove(sketch(BELLS).with(">= 3", ">= 4")).assert_unwinnable();
}

#[test]
fn three_things_that_come_back_on_continuing_do_make_four() {
    prove(sketch(BELLS).with(">= 3", ">= 4").with("once;", "")).assert_sound();
}

const CRANK: &str = r#"
    flag "notches" 0
    actor "crank" { snap; body "fixed"; blocks; on "use" { set "notches" "remainder(notches + 1, 5)"; }; }
    #########
    #a.@.G.*#
    #########
    a: place "crank"
    G: place "gate" when="notches == 3"
"#;

#[test]
fn a_count_that_comes_round_again_is_sound() {
    prove(sketch(CRANK)).assert_sound().won_by("crank");
}

#[test]
fn a_count_that_only_rises_can_be_overshot() {
    prove(sketch(CRANK).with("remainder(notches + 1, 5)", "notches + 1")).assert_dead_end().lost_by("crank");
}

#[test]
fn a_count_in_twos_misses_an_odd_number() {
    prove(sketch(CRANK).with("remainder(notches + 1, 5)", "notches + 2")).assert_unwinnable();
}

#[test]
fn quitting_mends_a_variable_of_the_scene() {
    let quest = sketch(CRANK)
        .with("remainder(notches + 1, 5)", "notches + 1")
        .with(r#"flag "notches" 0"#, "")
        .with_line(r#"var "notches" 0"#);
    prove(quest).assert_sound();
}

#[test]
fn a_word_that_is_typed_into_another_text_is_beyond_it() {
    let quest = r#"
        text "word"
        text "phrase"
        #######
        #@.G.*#
        #######
        G: place "gate" when="phrase == 'red fox'" { on "use" { ask "Word?" into="word"; set "phrase" "red {word}"; }; }
    "#;
    assert_eq!(prove(sketch(quest)).proof.winnable, None);
}
