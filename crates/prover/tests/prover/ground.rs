//! Pits, belts, ice, ground that hurts, and tiles that change.

use crate::harness::{prove, sketch};

const CHASM: &str = r#"
    ##############
    #@..=,,=....*#
    #...=,,=.....#
    ##############
"#;

#[test]
fn ice_and_mud_are_crossed() {
    prove(sketch(CHASM)).assert_sound();
}

#[test]
fn a_wide_pit_is_not_crossed() {
    prove(sketch(CHASM).with("@..=,,=", "@..____").with("...=,,=", "...____")).assert_unwinnable();
}

#[test]
fn water_is_not_crossed() {
    prove(sketch(CHASM).with("@..=,,=", "@..~...").with("...=,,=", "...~...")).assert_unwinnable();
}

#[test]
fn a_slow_belt_is_walked_against() {
    prove(sketch(CHASM).with("@..=,,=", "@..<<<<").with("...=,,=", "...<<<<")).assert_sound();
}

#[test]
fn a_belt_is_ridden_beside_a_pit() {
    prove(sketch(CHASM).with("@..=,,=", "@..>>>>").with("...=,,=", "...____")).assert_sound();
}

const RINK: &str = r#"
    ##########
    #@.======#
    #######==#
    #######==#
    #*.D====k#
    ##########
"#;

#[test]
fn corners_are_turned_on_ice() {
    prove(sketch(RINK)).assert_sound();
}

const TRAPDOOR: &str = r#"
    ##########
    #!..@...*#
    ##########
    !: tile pit to="cellar"
    == cellar
    ########
    #@....u#
    ########
    u: place "stairs" to="hall"
"#;

#[test]
fn a_pit_into_a_cellar_with_stairs_is_sound() {
    prove(sketch(TRAPDOOR)).assert_sound();
}

#[test]
fn a_pit_into_a_cellar_with_no_way_out_is_a_dead_end() {
    prove(sketch(TRAPDOOR).with("....u", ".....")).assert_dead_end().lost_by("cellar");
}

#[test]
fn a_pit_can_be_the_way_to_the_goal() {
    prove(sketch(TRAPDOOR).with("@...*", "@....").with("....u", "....*")).assert_sound().won_by("cellar");
}

const RAPIDS: &str = r#"
    ####################
    #k..@.!!!!!!....D.*#
    ####################
    !: tile carries "right" speed=20
"#;

#[test]
fn quitting_takes_the_hero_back_up_a_fast_belt() {
    prove(sketch(RAPIDS)).assert_sound();
}

#[test]
fn a_checkpoint_beyond_a_fast_belt_is_a_dead_end() {
    prove(sketch(RAPIDS).with("....D", "..C.D")).assert_dead_end().for_want_of("key");
}

#[test]
fn a_fast_belt_cannot_be_walked_against() {
    prove(sketch(RAPIDS).with(r#""right""#, r#""left""#)).assert_unwinnable();
}

const EMBERS: &str = r#"
    ###############
    #@..!!!!!!...*#
    ###############
    !: tile hurts 1 every="1s"
"#;

#[test]
fn ground_that_stings_is_crossed() {
    prove(sketch(EMBERS)).assert_sound();
}

#[test]
fn ground_that_kills_at_a_touch_is_not_crossed() {
    prove(sketch(EMBERS).with("hurts 1", "hurts 1000")).assert_unwinnable();
}

const LAVA: &str = r#"
    item "boots"
    actor "hero" extends="parts:hero" { immune if="has(boots)"; }
    ################
    #a.@..!!!!!!..*#
    ################
    a: place "chest" holds="boots"
    !: tile hurts 1000
"#;

#[test]
fn boots_take_the_hero_over_ground_that_kills() {
    prove(sketch(LAVA)).assert_sound().won_by("chest");
}

const SPIKES: &str = r#"
    ############
    #@..^..x..*#
    ############
    x: place "spikes" seconds=1.2
"#;

#[test]
fn spikes_are_crossed() {
    prove(sketch(SPIKES)).assert_sound();
}

const BRIDGE: &str = r#"
    item "plank" icon="charm"
    actor "trestle" {
        snap; body "fixed"; blocks
        on "use" if="has(plank)" { take "plank"; set-tile "floor" at="gap" saved=#true; }
    }
    #############
    #a.@.~~~~..*#
    ###x#########
    #############
    a: place "pickup" holds="plank"
    x: place "trestle"
    marker "gap" 5 1 width=4 height=1
"#;

#[test]
fn a_bridge_that_is_saved_is_sound() {
    prove(sketch(BRIDGE)).assert_sound().won_by("trestle");
}

#[test]
fn a_bridge_that_is_not_saved_is_lost_by_quitting() {
    prove(sketch(BRIDGE).with(r#"at="gap" saved=#true"#, r#"at="gap""#)).assert_dead_end().lost_by("quit");
}

#[test]
fn a_bridge_that_is_too_short_leads_nowhere() {
    prove(sketch(BRIDGE).with("width=4", "width=3")).assert_unwinnable();
}

const ROCKFALL: &str = r#"
    actor "prop-beam" { snap; body "fixed"; blocks; on "hit" { set-tile "wall" at="arch"; }; }
    ###########
    #x.@...m.*#
    ###########
    x: place "prop-beam"
    m: marker "arch"
"#;

#[test]
fn quitting_clears_a_wall_that_is_not_saved() {
    prove(sketch(ROCKFALL)).assert_sound();
}

#[test]
fn a_wall_that_is_saved_is_a_dead_end() {
    prove(sketch(ROCKFALL).with(r#"at="arch""#, r#"at="arch" saved=#true"#)).assert_dead_end().lost_by("prop-beam");
}
