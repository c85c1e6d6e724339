//! Things that are pushed and pulled, in real time and in turns.

use crate::harness::{prove, sketch};

const PLATE: &str = r#"
    #########
    #.......#
    #@.B..P.#
    #.......#
    ####G####
    ####*####
    #########
"#;

#[test]
fn a_block_is_pushed_on_to_a_plate() {
    prove(sketch(PLATE)).assert_sound().won_by("block");
}

#[test]
fn a_plate_with_no_block_stays_up() {
    prove(sketch(PLATE).with("@.B", "@..")).assert_unwinnable();
}

#[test]
fn a_block_is_pushed_on_to_a_plate_in_turns() {
    prove(sketch(PLATE).with_line("turns")).assert_sound();
}

const CORNER: &str = r#"
    #########
    #x...P..#
    #..@....#
    ####G####
    ####*####
    #########
    x: place "block" pulls=#true
"#;

#[test]
fn a_block_is_pulled_out_of_a_corner() {
    prove(sketch(CORNER)).assert_sound();
}

#[test]
fn a_block_that_cannot_be_pulled_stays_in_its_corner() {
    prove(sketch(CORNER).with("pulls=#true", "pulls=#false")).assert_unwinnable();
}

const PASSAGE: &str = r#"
    #########
    #@.B....#
    ######.##
    #*.....##
    #########
"#;

#[test]
fn a_block_is_pushed_past_a_turning() {
    prove(sketch(PASSAGE)).assert_sound();
}

#[test]
fn a_block_that_ends_on_the_turning_shuts_the_way() {
    prove(sketch(PASSAGE).with("#@.B....#", "#@.B...##")).assert_unwinnable();
}

#[test]
fn two_blocks_in_a_row_do_not_move() {
    prove(sketch(PASSAGE).with("#@.B....#", "#@.BB...#")).assert_unwinnable();
}

/// The hero cannot roll, so even a narrow pit is in the way.
const PIT: &str = r#"
    ##########
    #@.x._..*#
    ##########
    x: place "block" { on "fell" { set-tile "floor"; }; }
    hero "unarmed" at="start"
"#;

#[test]
fn a_block_fills_a_pit() {
    prove(sketch(PIT)).assert_sound();
}

#[test]
fn a_plain_block_is_swallowed_by_a_pit() {
    prove(sketch(PIT).with("@.x", "@.B")).assert_unwinnable();
}

#[test]
fn one_block_does_not_fill_two_pits() {
    prove(sketch(PIT).with("._..", ".__.")).assert_unwinnable();
}

const FIRST_CELL: &str = r#"
    #######
    #..@..#
    #x....#
    #P....#
    ###G###
    ###*###
    #######
    x: place "block" pulls=#false
"#;

#[test]
fn a_block_is_pushed_from_the_first_cell_of_the_map() {
    prove(sketch(FIRST_CELL)).assert_sound();
}

const BRINK: &str = r#"
    #########
    #.......#
    #_.x..P.#
    #@......#
    ####G####
    ####*####
    #########
    x: place "block" { on "fell" { sound "hollow"; }; }
"#;

#[test]
fn a_block_that_falls_is_back_after_quitting() {
    prove(sketch(BRINK)).assert_sound();
}

#[test]
fn a_block_that_falls_for_good_is_a_dead_end() {
    prove(sketch(BRINK).with(r#"{ on "fell""#, r#"{ once; on "fell""#)).assert_dead_end().lost_by("block");
}

const ICE: &str = r#"
    ###########
    #@.B=====P#
    #.#########
    #G#########
    #*#########
    ###########
"#;

#[test]
fn a_block_slides_over_ice_to_a_plate() {
    prove(sketch(ICE)).assert_sound();
}

const STOREROOM: &str = r#"
    #########
    #.......#
    #@.B..P.#
    #..B..P.#
    #.......#
    #.......#
    ####G####
    ####*####
    #########
    G: place "gate" name="main-gate" needs=2
"#;

#[test]
fn two_blocks_go_on_two_plates() {
    prove(sketch(STOREROOM)).assert_sound();
}

#[test]
fn one_block_does_not_press_two_plates() {
    prove(sketch(STOREROOM).with("#..B..P.#", "#.....P.#")).assert_unwinnable();
}

#[test]
fn three_blocks_go_on_three_plates() {
    prove(sketch(STOREROOM).with("#..B..P.#", "#..B..P.#\n#..B..P.#").with("needs=2", "needs=3")).assert_sound();
}

const BEYOND_THE_GATE: &str = r#"
    #########
    #k......#
    #..B..P.#
    #@......#
    ####G####
    #.....###
    #C....D*#
    #########
    G: place "gate" name="main-gate" stays=#true
"#;

#[test]
fn a_checkpoint_beyond_a_gate_that_stays_open_is_sound() {
    prove(sketch(BEYOND_THE_GATE)).assert_sound();
}

#[test]
fn a_save_beyond_the_gate_of_a_block_is_stranded_by_quitting() {
    prove(sketch(BEYOND_THE_GATE).with("stays=#true", "stays=#false")).assert_dead_end().lost_by("quit");
}

#[test]
fn a_save_beyond_the_gate_of_a_block_is_sound_if_nothing_is_left_behind() {
    let quest =
        sketch(BEYOND_THE_GATE).with("stays=#true", "stays=#false").with("#k....", "#.....").with("#C...", "#C.k.");
    prove(quest).assert_sound();
}

/// It is won once every crate is in the store.
const WAREHOUSE: &str = r#"
    actor "crate" {
        pushable
        var "stored" 0
        on "moved" {
            set "total" "total - stored"
            set "stored" "if(inside(store, self), 1, 0)"
            set "total" "total + stored"
            ending "Won" "All is stored." if="total == count(crate)"
        }
    }
    #######
    #.....#
    #@x.x.#
    #.....#
    #.mmm.#
    #######
    x: place "crate"
    m: marker "store"
    var "total" 0
    turns
"#;

#[test]
fn quitting_frees_a_crate_that_was_pushed_into_a_corner() {
    prove(sketch(WAREHOUSE)).assert_sound().won_by("crate");
}

#[test]
fn three_crates_are_stored_in_turns() {
    prove(sketch(WAREHOUSE).with("#@x.x.#", "#@xxx.#")).assert_sound();
}

#[test]
fn a_crate_against_a_wall_never_leaves_it() {
    prove(sketch(WAREHOUSE).with("#@x.x.#", "#@x..x#")).assert_unwinnable();
}

#[test]
fn crates_are_stored_in_real_time() {
    prove(sketch(WAREHOUSE).with("turns", "")).assert_sound();
}

const BARREL: &str = r#"
    actor "barrel" {
        snap; body "movable"
        on "moved" if="inside(store, self)" { ending "Won" "It is stored."; }
    }
    #######
    #.....#
    #@x...#
    #...m.#
    #######
    x: place "barrel"
    m: marker "store"
    turns
"#;

#[test]
fn a_movable_body_is_shoved_in_turns() {
    prove(sketch(BARREL)).assert_sound();
}

#[test]
fn a_movable_body_stays_in_its_corner() {
    prove(sketch(BARREL).with("#@x...#", "#@....#").with("#...m.#", "#x..m.#")).assert_unwinnable();
}

const YARD: &str = r#"
    actor "crate" extends="thing" look="block" { pushable; }
    #######
    #.....#
    #@x.g.#
    #...h.#
    #.....#
    #######
    x: place "crate" name="near"
    g: marker "bay"
    h: marker "hole"
    every "0.1s" if="inside(bay, crate)" { ending "Won" "That was all."; }
"#;

#[test]
fn a_crate_can_be_lost_for_good_beside_its_goal() {
    let quest = sketch(YARD).with("pushable;", r#"pushable; once; on "moved" if="inside(hole, self)" { remove; };"#);
    prove(quest).assert_dead_end().lost_by("crate");
}

#[test]
fn one_crate_is_pushed_up_to_another() {
    let quest = sketch(YARD).with(r#"h: marker "hole""#, r#"h: place "crate" name="far""#);
    prove(quest.with("inside(bay, crate)", "distance(near, far) < 1.1")).assert_sound();
}
