//! Quests that go by how, when or whether a foe dies, and by what a foe does to the hero.

use crate::harness::{prove, sketch};

const WEED: &str = r#"
    flag "dead"
    ############
    #........#.#
    #.@w..x..G*#
    #........#.#
    ############
    w: place "bow"
    x: place "snapdragon" LINES
    G: place "gate" when="dead"
"#;

#[test]
fn a_foe_that_only_arrows_hurt_is_no_source_of_arrows() {
    let quest = sketch(WEED).with("LINES", r#"sets="dead" { immune if="not by(shoot)"; }"#);
    prove(quest).assert_dead_end().lost_by("arrow");
}

#[test]
fn a_foe_can_be_killed_for_good_with_the_wrong_weapon() {
    let quest = sketch(WEED).with("LINES", r#"returns=#false { on "died" by="sword" { set "dead"; }; }"#);
    prove(quest).assert_dead_end().lost_by("shoot");
}

#[test]
fn a_foe_is_killed_with_the_weapon_that_its_lines_ask_for() {
    let quest = sketch(WEED).with("LINES", r#"{ on "died" by="shoot" { set "dead"; }; }"#);
    assert_eq!(prove(quest).won_by("shoot").proof.winnable, Some(true));
}

#[test]
fn a_foe_can_be_killed_too_late() {
    let quest = sketch(WEED).with("LINES", r#"returns=#false { on "died" if="time < 10" { set "dead"; }; }"#);
    prove(quest).assert_dead_end();
}

#[test]
fn a_foe_that_is_to_be_weakened_is_beyond_it() {
    let proved = prove(sketch(WEED).with("LINES", r#"blows=5 { on "use" if="health <= 2" { set "dead"; }; }"#));
    assert_eq!(proved.proof.winnable, None);
    assert!(proved.proof.undecided[0].contains("how badly"));
}

#[test]
fn a_foe_that_is_to_be_knocked_into_a_pit_is_beyond_it() {
    let slime = r#""slime" blows=99 { on "fell" { set "dead"; }; }"#;
    let proved = prove(sketch(WEED).with(r#""snapdragon" LINES"#, slime).with("w..x..", "w..x_."));
    assert_eq!(proved.proof.winnable, None);
    assert!(proved.proof.undecided[0].contains("falls into a pit"));
}

#[test]
fn a_foe_that_stands_half_in_a_wall_can_be_beaten() {
    let quest = r#"
        ########
        #@.....#
        ########
        place "snapdragon" 5 1 { on "died" { ending "Won" "That was all."; }; }
    "#;
    prove(sketch(quest)).assert_sound();
}

#[test]
fn a_gate_that_opens_to_the_badly_hurt_is_opened() {
    let quest = sketch(WEED).with(r#""snapdragon" LINES"#, r#""spikes""#).with(r#"="dead""#, r#"="hero.health <= 2""#);
    assert_eq!(prove(quest).proof.winnable, Some(true));
}

#[test]
fn a_standing_guard_is_walked_round() {
    let quest = r#"
        #############
        #@....g....*#
        #...........#
        #...........#
        #...........#
        #############
        g: place "guard" sends-to="start" facing="down" reach=1
    "#;
    prove(sketch(quest)).assert_sound();
}

#[test]
fn a_guard_can_put_the_hero_in_a_cell_with_a_checkpoint() {
    let quest = r#"
        #############
        #@....g....*#
        #...........#
        #...........#
        #...........#
        #############
        #j..C.#######
        #############
        g: place "guard" sends-to="cell" facing="down" reach=1
        j: marker "cell"
    "#;
    prove(sketch(quest)).assert_dead_end().lost_by("checkpoint");
}

#[test]
fn a_thief_can_take_the_only_key() {
    let quest = r#"
        ############
        #.....t..#.#
        #.@k.....D*#
        #........#.#
        ############
        t: place "slime" { on "touch" if="has(small-key)" { take "small-key"; }; }
    "#;
    prove(sketch(quest)).assert_dead_end().lost_by("slime");
}
