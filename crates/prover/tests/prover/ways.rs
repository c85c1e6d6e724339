//! Doors, stairs, ledges and teleports, and where a save leaves the hero.

use crate::harness::{prove, sketch};

const CELLAR: &str = r#"
    #########
    #k..@..a#
    #########
    a: door to="cellar"
    == cellar
    ##########
    #u.@..D.*#
    ##########
    u: door to="hall"
"#;

#[test]
fn a_door_with_a_way_back_is_sound() {
    prove(sketch(CELLAR)).assert_sound().won_by("cellar");
}

#[test]
fn a_one_way_door_taken_without_the_key_is_a_dead_end() {
    prove(sketch(CELLAR).with("#u.@", "#..@")).assert_dead_end().lost_by("cellar").for_want_of("key");
}

#[test]
fn a_one_way_door_that_waits_for_the_key_is_sound() {
    let quest = sketch(CELLAR).with("#u.@", "#..@").with(r#"to="cellar""#, r#"to="cellar" if="has(small-key)""#);
    prove(quest).assert_sound();
}

#[test]
fn a_door_whose_condition_never_holds_leads_nowhere() {
    prove(sketch(CELLAR).with(r#"to="cellar""#, r#"to="cellar" if="has(boss-key)""#)).assert_unwinnable();
}

const STAIRS: &str = r#"
    #########
    #k..@..a#
    #########
    a: place "stairs" name="down" to="cellar" at="up"
    m: marker "closet"
    == cellar
    ##########
    #u.@..D.*#
    ##########
    u: place "stairs" name="up" to="hall" at="down"
"#;

#[test]
fn stairs_are_taken_again_by_stepping_off_and_on() {
    prove(sketch(STAIRS)).assert_sound();
}

#[test]
fn stairs_that_lead_back_to_the_wrong_side_of_a_wall_are_a_dead_end() {
    let quest =
        sketch(STAIRS).with("#k..@..a#", "#k..@..a#.m#").with(r#"to="hall" at="down""#, r#"to="hall" at="closet""#);
    prove(quest).assert_dead_end();
}

const LEDGE: &str = r#"
    #########
    #@.....k#
    #vvv#####
    #...D..*#
    #...#####
    #...#####
    #...#####
    #.x.#####
    #########
    x: marker "foot"
"#;

#[test]
fn quitting_takes_the_hero_back_up_a_ledge() {
    prove(sketch(LEDGE)).assert_sound();
}

#[test]
fn a_checkpoint_below_a_ledge_is_a_dead_end() {
    prove(sketch(LEDGE).with("#.x.", "#.C.")).assert_dead_end().lost_by("checkpoint").for_want_of("key");
}

#[test]
fn a_checkpoint_below_a_ledge_with_the_key_there_too_is_sound() {
    prove(sketch(LEDGE).with("#.x.", "#kC.")).assert_sound();
}

const CLIFF: &str = r#"
    #####
    #@..#
    #vvv#
    #vvv#
    #..*#
    #####
"#;

#[test]
fn a_high_cliff_is_hopped_down() {
    prove(sketch(CLIFF)).assert_sound();
}

#[test]
fn a_cliff_cannot_be_climbed() {
    prove(sketch(CLIFF).with("#@..#", "#*..#").with("#..*#", "#..@#")).assert_unwinnable();
}

#[test]
fn nobody_hops_into_water() {
    prove(sketch(CLIFF).with("#..*#", "#~~~#\n#..*#")).assert_unwinnable();
}

const PAD: &str = r#"
    actor "pad" extends="inlay" look="plate" { on "touch" { teleport "island" who="hero"; }; }
    ###################
    #k.@..a###m...D..*#
    ###################
    a: place "pad"
    m: marker "island"
"#;

#[test]
fn quitting_undoes_a_teleport() {
    prove(sketch(PAD)).assert_sound().won_by("pad");
}

#[test]
fn a_checkpoint_beyond_a_teleport_is_a_dead_end() {
    prove(sketch(PAD).with("m...D", "m.C.D")).assert_dead_end().for_want_of("key");
}

const ROOMS: &str = r#"
    #####################
    #.....##.....##.....#
    #L.........@..G....*#
    #.....##.....##.....#
    #####################
    rooms width=7 height=5
"#;

#[test]
fn a_lever_opens_a_gate_two_rooms_away() {
    prove(sketch(ROOMS)).assert_sound().won_by("lever");
}

#[test]
fn a_lever_behind_its_own_gate_opens_nothing() {
    prove(sketch(ROOMS).with("#L.........@..G....*#", "#..........@..G..*.L#")).assert_unwinnable().for_want_of("gate");
}
