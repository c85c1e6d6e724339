//! Endings, what comes after them, and what no player can reach.

use crate::harness::{prove, sketch};
use wickmoor_prover::UnreachedKind;

const EPILOGUE: &str = r#"
    flag "has-won"
    actor "throne" extends="inlay" look="plate" { on "touch" { set "has-won"; ending "Won" "Long may you reign."; }; }
    #########
    #a..@..x#
    #########
    a: door to="oubliette" if="has-won"
    x: place "throne"
    == oubliette
    #####
    #@..#
    #####
"#;

#[test]
fn what_comes_after_an_ending_is_reached_and_is_no_dead_end() {
    let proved = prove(sketch(EPILOGUE));
    proved.assert_sound();
    assert_eq!(proved.proof.unreached, []);
}

#[test]
fn nothing_comes_after_a_final_ending() {
    let proved = prove(sketch(EPILOGUE).with(r#"reign.""#, r#"reign." final=#true"#));
    proved.assert_sound();
    assert_eq!(proved.unreached(UnreachedKind::Scene), ["oubliette"]);
}

#[test]
fn the_same_trap_before_the_ending_is_a_dead_end() {
    prove(sketch(EPILOGUE).with(r#"if="has-won""#, "")).assert_dead_end().lost_by("oubliette");
}

#[test]
fn a_way_that_leaves_only_another_ending_is_no_dead_end() {
    prove(sketch(EPILOGUE).with(r#"if="has-won""#, "").with("#@..#", "#@.*#")).assert_sound();
}

#[test]
fn a_quest_with_no_ending_cannot_be_won() {
    prove(sketch(EPILOGUE).with("..x#", "...#")).assert_unwinnable();
}

/// All but the goal lies west of the door.
const MUSEUM: &str = r#"
    item "crown"
    item "map"
    dialogue "welcome" { say "Good day."; }
    dialogue "secret" { say "It is under the mat."; }
    actor "curator" { snap; body "fixed"; blocks; talk "welcome"; }
    actor "hermit" { snap; body "fixed"; blocks; talk "secret"; }
    #################
    #a.....D.k.@...*#
    ##x#y####z#w#####
    #################
    a: door to="vault"
    x: place "chest" holds="crown"
    y: place "hermit"
    z: place "curator"
    w: place "chest" holds="map"
    == vault
    ######
    #@..a#
    ######
    a: door to="hall"
"#;

#[test]
fn what_the_win_does_not_need_is_still_reached() {
    let proved = prove(sketch(MUSEUM));
    proved.assert_sound();
    assert_eq!(proved.proof.unreached, []);
}

#[test]
fn what_lies_behind_a_wall_is_listed() {
    let proved = prove(sketch(MUSEUM).with("D.k", "#.k"));
    proved.assert_sound();
    assert_eq!(proved.unreached(UnreachedKind::Scene), ["vault"]);
    assert_eq!(proved.unreached(UnreachedKind::Item), ["crown"]);
    assert_eq!(proved.unreached(UnreachedKind::Dialogue), ["secret"]);
}

#[test]
fn what_is_unreached_is_listed_even_if_the_quest_cannot_be_won() {
    let proved = prove(sketch(MUSEUM).with("D.k.@...*", "#.k.@..#*"));
    proved.assert_unwinnable();
    assert_eq!(proved.unreached(UnreachedKind::Scene), ["vault"]);
}

#[test]
fn a_dialogue_whose_condition_never_holds_is_listed() {
    let proved = prove(sketch(MUSEUM).with(r#"talk "secret""#, r#"talk "secret" if="has(crown, 2)""#));
    proved.assert_sound();
    assert_eq!(proved.unreached(UnreachedKind::Dialogue), ["secret"]);
}

#[test]
fn what_only_a_stuck_player_sees_is_reached() {
    let proved = prove(sketch(MUSEUM).with("#@..a#", "#@...#"));
    proved.assert_dead_end();
    assert_eq!(proved.proof.unreached, []);
}
