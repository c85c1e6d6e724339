//! What the prover leaves out to save work, and that it keeps the same things where they matter.

use crate::harness::{prove, sketch};
use wickmoor_prover::UnreachedKind;

/// A gate before a nook, with a lever that works it.
const NOOK: &str = r#"
    ############
    #@.L.k.D..*#
    #.....######
    #.....######
    ###G########
    ###.########
    ###n########
    ############
    n: place "nothing"
"#;

#[test]
fn a_gate_before_an_empty_nook_adds_no_situations() {
    let with_gate = prove(sketch(NOOK));
    let without = prove(sketch(NOOK).with("###G###", "#######").with("@.L", "@.."));
    assert_eq!(with_gate.assert_sound().proof.situation_count, without.proof.situation_count);
}

#[test]
fn a_gate_before_a_nook_with_the_key_in_it_matters() {
    let quest = || sketch(NOOK).with("L.k.D", "L...D").with("###n", "###k");
    prove(quest()).assert_sound().won_by("lever");
    prove(quest().with("@.L", "@..")).assert_unwinnable();
}

#[test]
fn a_gate_matters_if_a_tile_that_is_set_makes_its_nook_a_way_on() {
    let quest = r#"
        ############
        #@.L.a######
        #.....######
        ###G########
        ###.########
        ###w......*#
        ############
        w: marker "span"
        a: place "lever" name="winch"
        enter { set-tile "wall" at="span"; }
        every "0.1s" if="winch.on" { set-tile "floor" at="span"; }
    "#;
    prove(sketch(quest)).assert_sound().won_by("winch");
}

const STORE_ROOM: &str = r#"
    actor "puff" { body "floats"; }
    ###########
    #@.B..P.G*#
    #...a...###
    ###########
    a: place "lever" name="bellows"
"#;

#[test]
fn what_only_floats_about_a_crates_room_adds_no_situations() {
    let quest = || sketch(STORE_ROOM);
    let plain = prove(quest());
    let puffing =
        prove(quest().with(r#"name="bellows""#, r#"name="bellows" { on "use" always=#true { spawn "puff"; }; }"#));
    assert_eq!(puffing.assert_sound().proof.situation_count, plain.proof.situation_count);
}

#[test]
fn a_block_that_goes_home_when_its_room_is_left_can_still_be_pushed() {
    let quest = r#"
        ####################
        #@.b..P.G.........*#
        #.......############
        ####################
        b: place "block" { awake; every "0.1s" if="in-room(hero) == 0" { teleport "home"; }; }
        rooms width=10 height=4
    "#;
    assert_eq!(prove(sketch(quest)).proof.winnable, Some(true));
}

#[test]
fn each_of_many_wares_is_come_across_though_the_coins_for_them_lie_all_about() {
    let mut lines = String::new();
    let mut choices = String::new();
    for ware in 0..6 {
        lines += &format!("item \"ware-{ware}\"\n");
        choices += &format!(r#"choice "{ware}" needs="has(bead, 4)" {{ take "bead" count=4; give "ware-{ware}"; }}; "#);
    }
    let quest = format!(
        r#"{lines} item "bead" most=99 icon="coin"; item "crown"; actor "clerk" {{ body "fixed"; }}
        dialogue "shop" {{ say "Well?" {{ {choices} choice "Crown" needs="has(bead, 9)" {{ give "crown"; }}; choice "No"; }}; }}
        ############
        #@.s......*#
        #b.b.b.b.b.#
        ############
        s: place "clerk" {{ talk "shop"; }}
        b: place "pickup" holds="bead"
    "#
    );
    assert_eq!(prove(sketch(&quest)).assert_sound().unreached(UnreachedKind::Item), ["crown"]);
}
