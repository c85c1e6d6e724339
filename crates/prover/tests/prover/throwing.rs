//! Carrying and throwing, and fields of things to cut.

use crate::harness::{prove, sketch};

const STONE: &str = r#"
    actor "stone" { snap; body "fixed"; blocks low=#true; liftable; }
    actor "scales" extends="switch" look="plate" {
        body "floats"
        every "0.1s" { set "on" "distance(stone) < 0.6"; }
    }
    ############
    #@.a....x..#
    #..........#
    #G##########
    #*##########
    ############
    a: place "stone"
    x: place "scales" opens="main-gate"
"#;

#[test]
fn a_stone_is_thrown_on_to_a_plate() {
    prove(sketch(STONE)).assert_sound().won_by("stone");
}

#[test]
fn a_stone_that_cannot_be_lifted_stays_where_it_is() {
    prove(sketch(STONE).with("liftable;", "")).assert_unwinnable();
}

const LEVER_OVER_A_PIT: &str = r#"
    #############
    #@...___L####
    #.o..########
    #....G.*#####
    #############
"#;

#[test]
fn a_pot_is_thrown_at_a_lever_over_a_pit() {
    prove(sketch(LEVER_OVER_A_PIT)).assert_sound().won_by("pot");
}

#[test]
fn a_pot_falls_short_of_a_far_lever() {
    prove(sketch(LEVER_OVER_A_PIT).with("___L####", "_______L#")).assert_unwinnable();
}

const OFFERING: &str = r#"
    ##########
    #o.@..G.*#
    ##########
    G: place "gate" when="carrying(pot)"
"#;

#[test]
fn a_gate_opens_to_one_who_carries_a_pot() {
    prove(sketch(OFFERING)).assert_sound().won_by("pot");
}

#[test]
fn a_bush_is_not_a_pot() {
    prove(sketch(OFFERING).with("#o.@", "#b.@")).assert_unwinnable();
}

const OTHER_SCENE: &str = r#"
    actor "idol" { snap; body "fixed"; blocks low=#true; liftable; }
    #########
    #x.@...a#
    #########
    x: place "idol"
    a: door to="temple"
    == temple
    ###########
    #u.@...G.*#
    #...#######
    ###########
    u: door to="hall"
    x: place "idol"
    G: place "gate" when="carrying(idol)"
"#;

#[test]
fn what_is_carried_never_leaves_its_scene() {
    prove(sketch(OTHER_SCENE)).assert_unwinnable();
}

#[test]
fn what_is_carried_opens_a_gate_in_its_own_scene() {
    prove(sketch(OTHER_SCENE).with("#...#######", "#..x#######")).assert_sound();
}

const BOMBARD: &str = r#"
    actor "bomb-rack" { snap; body "fixed"; blocks; on "use" { give "bomb"; }; }
    ###############
    #@...~~~.L#####
    #a...##########
    #....G.*#######
    ###############
    a: place "bomb-rack"
"#;

#[test]
fn a_bomb_is_thrown_at_a_lever_over_water() {
    prove(sketch(BOMBARD)).assert_sound().won_by("bomb");
}

#[test]
fn the_last_bomb_can_be_thrown_away() {
    prove(sketch(BOMBARD).with(r#"a: place "bomb-rack""#, r#"a: place "bomb""#)).assert_dead_end();
}

#[test]
fn a_bomb_falls_short_of_a_far_lever() {
    prove(sketch(BOMBARD).with("~~~.L#####", "~~~~~~~~.L#")).assert_unwinnable();
}

const THICKET: &str = r#"
    ##############
    #@.bbbbbb....#
    #..bbbbxb..###
    #..bbbbbb..D*#
    #..bbbbbb..###
    ##############
    x: place "bush" holds="small-key"
"#;

#[test]
fn a_key_is_found_in_a_field_of_bushes() {
    prove(sketch(THICKET)).assert_sound();
}

#[test]
fn a_field_of_bushes_with_no_key_opens_no_door() {
    prove(sketch(THICKET).with("bxb", "bbb")).assert_unwinnable().for_want_of("key");
}

#[test]
fn a_hero_with_no_weapon_lifts_a_way_through_bushes() {
    prove(sketch(THICKET).with_line(r#"hero "unarmed" at="start""#)).assert_sound();
}
