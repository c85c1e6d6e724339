//! Keys, and locks that open to the talk button, a touch, a choice or a blow.

use crate::harness::{prove, sketch};

const CORRIDOR: &str = r#"
    #########
    #@.k.D.*#
    #########
"#;

#[test]
fn a_key_before_its_door_is_sound() {
    prove(sketch(CORRIDOR)).assert_sound().won_by("key");
}

#[test]
fn a_key_behind_its_own_door_cannot_be_had() {
    prove(sketch(CORRIDOR).with("k.D.", "..Dk")).assert_unwinnable().for_want_of("key");
}

#[test]
fn a_wall_across_the_way_cannot_be_passed() {
    prove(sketch(CORRIDOR).with("k.D", "k.#")).assert_unwinnable();
}

#[test]
fn a_shut_gate_with_no_switch_cannot_be_passed() {
    prove(sketch(CORRIDOR).with("k.D", "k.G")).assert_unwinnable().for_want_of("gate");
}

const TWO_DOORS: &str = r#"
    #############
    #..W.k@k.E.*#
    #############
    W: place "locked-door" name="west-door"
    E: place "locked-door" name="east-door"
"#;

#[test]
fn two_keys_for_two_doors_are_sound() {
    prove(sketch(TWO_DOORS)).assert_sound().won_by("east-door");
}

#[test]
fn one_key_for_two_doors_is_lost_at_the_wrong_one() {
    prove(sketch(TWO_DOORS).with("k@k", "k@.")).assert_dead_end().lost_by("west-door").for_want_of("key");
}

#[test]
fn a_wrong_door_that_gives_the_key_back_is_sound() {
    prove(sketch(TWO_DOORS).with("..W.k@k", "k.W.k@.")).assert_sound();
}

#[test]
fn a_wrong_door_that_does_not_keep_the_key_is_sound() {
    prove(sketch(TWO_DOORS).with("k@k", "k@.").with(r#"name="west-door""#, "keeps-key=#false")).assert_sound();
}

const DOORS_IN_A_ROW: &str = r#"
    ###############
    #a.W.k@.E.F..*#
    ###############
    a: place "chest" holds="small-key" count=2
    W: place "locked-door" name="west-door"
    E: place "locked-door" name="outer-door"
    F: place "locked-door" name="inner-door"
"#;

#[test]
fn a_door_on_the_way_to_the_goal_can_be_opened_too_soon() {
    prove(sketch(DOORS_IN_A_ROW)).assert_dead_end().lost_by("outer-door").for_want_of("key");
}

#[test]
fn a_key_between_two_doors_lets_them_be_opened_in_any_order() {
    prove(sketch(DOORS_IN_A_ROW).with("E.F", "EkF")).assert_sound();
}

const GREAT_DOOR: &str = r#"
    #########
    #a.@.E.*#
    #########
    a: place "chest" holds="boss-key"
    E: place "boss-door"
"#;

#[test]
fn a_chest_gives_the_key_to_the_great_door() {
    prove(sketch(GREAT_DOOR)).assert_sound().won_by("chest");
}

#[test]
fn a_small_key_does_not_open_the_great_door() {
    prove(sketch(GREAT_DOOR).with(r#""boss-key""#, r#""small-key""#)).assert_unwinnable().for_want_of("key");
}

#[test]
fn a_chest_that_never_appears_gives_nothing() {
    prove(sketch(GREAT_DOOR).with(r#""boss-key""#, r#""boss-key" needs=1"#)).assert_unwinnable();
}

const TOUCH_LOCK: &str = r#"
    item "brass-key" icon="charm"
    actor "padlock" {
        snap; body "fixed"; blocks; once
        on "touch" if="has(brass-key)" { take "brass-key"; remove; }
    }
    #########
    #@.a.x.*#
    #########
    a: place "pickup" holds="brass-key"
    x: place "padlock"
"#;

#[test]
fn a_lock_opens_to_a_touch() {
    prove(sketch(TOUCH_LOCK)).assert_sound().won_by("padlock");
}

#[test]
fn a_lock_that_forgets_it_was_opened_strands_a_player_who_quits() {
    prove(sketch(TOUCH_LOCK).with("; once", "")).assert_dead_end().lost_by("quit");
}

const PORTER: &str = r#"
    flag "admitted"
    flag "offended"
    actor "porter" { snap; body "fixed"; blocks; talk "visit"; }
    dialogue "visit" {
        say "What do you want?" {
            choice "To come in" if="not offended" {
                say "Have you an errand?" {
                    choice "No"
                    choice "A letter" { set "admitted"; }
                }
            }
            choice "Your hat" { say "No."; }
        }
    }
    #########
    #a.@.G.*#
    #########
    a: place "porter"
    G: place "gate" when="admitted"
"#;

#[test]
fn a_lock_opens_to_the_second_answer_of_a_second_question() {
    prove(sketch(PORTER)).assert_sound().won_by("letter");
}

#[test]
fn an_answer_that_offends_for_good_is_a_dead_end() {
    prove(sketch(PORTER).with(r#"say "No.";"#, r#"set "offended";"#)).assert_dead_end().lost_by("hat");
}

#[test]
fn an_answer_that_is_never_offered_opens_nothing() {
    prove(sketch(PORTER).with(r#""A letter""#, r#""A letter" if="offended""#)).assert_unwinnable();
}

#[test]
fn an_answer_that_cannot_be_chosen_opens_nothing() {
    prove(sketch(PORTER).with(r#""A letter""#, r#""A letter" needs="has(coin)""#)).assert_unwinnable();
}

const BOULDER: &str = r#"
    item "hammer" { ability "smash"; }
    ability "smash" extends="sword"
    actor "boulder" { snap; body "fixed"; blocks; on "hit" by="smash" { remove; }; }
    #########
    #a.@.x.*#
    #########
    a: place "chest" holds="hammer"
    x: place "boulder"
"#;

#[test]
fn a_lock_opens_to_the_right_blow() {
    prove(sketch(BOULDER)).assert_sound().won_by("boulder");
}

#[test]
fn no_other_blow_opens_it() {
    prove(sketch(BOULDER).with(r#"holds="hammer""#, r#"holds="lantern""#)).assert_unwinnable();
}

#[test]
fn a_lock_that_takes_five_blows_is_sound() {
    prove(sketch(BOULDER).with(r#"on "hit" by="smash" { remove; }"#, "health 5")).assert_sound();
}

const FENCE: &str = r#"
    actor "fence" { snap; body "fixed"; blocks height=2; }
    #########
    #@..x..*#
    #.......#
    #.......#
    #########
    x: place "fence"
"#;

#[test]
fn a_gap_beside_what_blocks_is_found() {
    prove(sketch(FENCE)).assert_sound();
}

#[test]
fn what_blocks_a_whole_hall_parts_it_in_two() {
    prove(sketch(FENCE).with("height=2", "height=3")).assert_unwinnable();
}
