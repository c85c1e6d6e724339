//! Trials, with their rewards and medals.

use crate::harness::{prove, sketch};

const RANGE: &str = r#"
    flag "has-pass"
    item "ticket" start=1
    actor "usher" extends="villager" { on "use" { go "range"; }; }
    ##########
    #a.@..G.*#
    ##########
    a: place "usher"
    G: place "gate" when="has-pass"
    == range
    #########
    #@.....s#
    #.......#
    #########
    trial "The Range" leave="hall" {
        score "Seconds" "time" better="lower"
        medal "bronze" "count(slime) == 0"
        medal "silver" "count(slime) == 0 and time < 60"
        reward "has-pass" "Pass"
    }
    every "0.5s" if="count(slime) == 0" { finish; }
"#;

#[test]
fn a_trial_gives_its_reward() {
    prove(sketch(RANGE)).assert_sound().won_by("range").with_assumptions();
}

#[test]
fn a_silver_medal_that_nobody_is_at_hand_to_win_is_not_claimed() {
    let proof = &prove(sketch(RANGE).with(r#"when="has-pass""#, r#"when="medal(range) >= 2""#)).proof;
    assert_eq!(proof.winnable, None);
    assert!(proof.undecided[0].contains("could not be played"));
}

#[test]
fn a_medal_that_the_trial_does_not_offer_is_never_won() {
    prove(sketch(RANGE).with(r#"when="has-pass""#, r#"when="medal(range) >= 3""#)).assert_unwinnable();
}

#[test]
fn a_trial_that_cannot_be_entered_gives_nothing() {
    prove(sketch(RANGE).with(r#"on "use" {"#, r#"on "use" if="has-pass" {"#)).assert_unwinnable();
}

#[test]
fn a_trial_that_can_be_entered_only_once_can_be_left_with_nothing() {
    prove(sketch(RANGE).with(r#"on "use" {"#, r#"on "use" if="has(ticket)" { take "ticket";"#)).assert_dead_end();
}
