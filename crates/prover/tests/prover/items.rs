//! Ammunition, potions, favours and what is worn.

use crate::harness::{prove, sketch};

const FAR_LEVER: &str = r#"
    ###############
    #@...~~~~~~~~L#
    #.a..##########
    #....G.*#######
    #.x..##########
    ###############
    a: place "bow"
    x: place "pot"
"#;

#[test]
fn arrows_that_a_pot_renews_are_sound() {
    prove(sketch(FAR_LEVER)).assert_sound().won_by("lever");
}

#[test]
fn arrows_that_nothing_renews_can_be_wasted() {
    prove(sketch(FAR_LEVER).with("#.x..", "#....")).assert_dead_end();
}

#[test]
fn arrows_that_lie_about_run_out_too() {
    prove(sketch(FAR_LEVER).with(r#"x: place "pot""#, r#"x: place "arrows""#)).assert_dead_end();
}

#[test]
fn a_far_lever_is_out_of_reach_without_a_bow() {
    prove(sketch(FAR_LEVER).with(r#"a: place "bow""#, r#"a: place "arrows""#)).assert_unwinnable();
}

const CRACKED_WALL: &str = r#"
    ###########
    #@.....W.*#
    #.a..x.####
    ###########
    a: place "bomb"
    x: place "bush"
    W: place "cracked-wall"
"#;

#[test]
fn bombs_that_a_bush_renews_are_sound() {
    prove(sketch(CRACKED_WALL)).assert_sound().won_by("cracked-wall");
}

#[test]
fn bombs_that_nothing_renews_can_be_wasted() {
    prove(sketch(CRACKED_WALL).with(".a..x.", ".a....")).assert_dead_end();
}

#[test]
fn a_bush_leaves_no_bombs_for_one_who_has_never_had_any() {
    prove(sketch(CRACKED_WALL).with(".a..x.", "....x.")).assert_unwinnable();
}

#[test]
fn a_wall_that_the_sword_breaks_needs_no_bombs() {
    let quest =
        sketch(CRACKED_WALL).with(".a..x.", ".a....").with(r#""cracked-wall""#, r#""cracked-wall" broken-by="sword""#);
    prove(quest).assert_sound();
}

const SICK_FRIEND: &str = r#"
    ###########
    #a..@..D.*#
    #......####
    #x...y.####
    ###########
    a: place "chest" holds="potion"
    x: place "favour" wants="potion" gives="small-key"
    y: place "heart"
"#;

#[test]
fn a_potion_cannot_be_drunk_by_a_hero_whom_nothing_hurts() {
    prove(sketch(SICK_FRIEND)).assert_sound().won_by("favour");
}

#[test]
fn a_potion_that_a_favour_wants_can_be_drunk_after_a_hurt() {
    prove(sketch(SICK_FRIEND).with(r#""heart""#, r#""spikes""#)).assert_dead_end().lost_by("potion");
}

#[test]
fn a_favour_that_wants_two_is_not_done_with_one() {
    prove(sketch(SICK_FRIEND).with(r#"wants="potion""#, r#"wants="potion" count=2"#)).assert_unwinnable();
}

const ERRANDS: &str = r#"
    item "honey"
    item "cake"
    item "ribbon"
    #############
    #a...@...D.*#
    #........####
    #x...y..z####
    #############
    a: place "pot" holds="honey" drops="nothing"
    x: place "favour" name="baker" wants="honey" gives="cake"
    y: place "favour" name="miller" wants="cake" gives="small-key"
    z: place "favour" name="bear" wants="ribbon" gives="heart-case"
"#;

#[test]
fn a_chain_of_favours_is_sound() {
    prove(sketch(ERRANDS)).assert_sound().won_by("baker").won_by("miller");
}

#[test]
fn two_who_want_the_same_thing_make_a_dead_end() {
    prove(sketch(ERRANDS).with(r#"wants="ribbon""#, r#"wants="honey""#)).assert_dead_end().lost_by("bear");
}

#[test]
fn favours_that_wait_for_each_other_are_never_done() {
    let quest = sketch(ERRANDS)
        .with(r#"holds="honey""#, r#"holds="coin""#)
        .with(r#"gives="small-key""#, r#"gives="honey""#)
        .with(r#"wants="ribbon" gives="heart-case""#, r#"wants="cake" gives="small-key""#);
    prove(quest).assert_unwinnable();
}

/// The beads are picked up first, so the amulet is not put on by itself.
const NECKLACES: &str = r#"
    item "beads" icon="charm" slot="neck"
    item "amulet" icon="charm" slot="neck"
    ############
    #@.a.x..G.*#
    ############
    a: place "pickup" holds="beads"
    x: place "pickup" holds="amulet"
    G: place "gate" when="wears(amulet)"
"#;

#[test]
fn what_is_worn_is_changed_in_the_bag() {
    prove(sketch(NECKLACES)).assert_sound().won_by("amulet");
}

#[test]
fn two_things_are_never_worn_in_one_slot() {
    prove(sketch(NECKLACES).with("wears(amulet)", "wears(amulet) and wears(beads)")).assert_unwinnable();
}

#[test]
fn two_things_are_worn_in_two_slots() {
    let quest = sketch(NECKLACES)
        .with("wears(amulet)", "wears(amulet) and wears(beads)")
        .with(r#""beads" icon="charm" slot="neck""#, r#""beads" icon="charm" slot="wrist""#);
    prove(quest).assert_sound();
}

const FIRE_SWORD: &str = r#"
    ability "fire-sword" extends="fire"
    item "fire-sword" slot="blade" { ability "fire-sword" replaces="sword"; }
    ##########
    #a.@..G.*#
    ###x######
    ##########
    a: place "chest" holds="fire-sword"
    x: place "torch" opens="main-gate"
"#;

#[test]
fn a_worn_sword_lights_a_torch() {
    prove(sketch(FIRE_SWORD)).assert_sound().won_by("torch");
}

#[test]
fn a_plain_sword_lights_no_torch() {
    prove(sketch(FIRE_SWORD).with(r#"holds="fire-sword""#, r#"holds="charm""#)).assert_unwinnable();
}

const FLUTE: &str = r#"
    flag "played"
    item "flute" { on-use { set "played"; }; }
    ##########
    #a.@..G.*#
    ##########
    a: place "chest" holds="flute"
    G: place "gate" when="played"
"#;

#[test]
fn an_item_is_used_from_the_bag() {
    prove(sketch(FLUTE)).assert_sound().won_by("flute");
}

#[test]
fn an_item_that_is_used_up_in_the_wrong_place_is_a_dead_end() {
    let quest = sketch(FLUTE)
        .with(r#"on-use { set "played"; }"#, r#"spends "flute"; on-use { set "played" if="distance(gate) < 2"; }"#);
    prove(quest).assert_dead_end().lost_by("flute");
}

#[test]
fn a_step_that_opens_a_dialogue_is_a_talk_and_begins_at_its_place() {
    let quest = r#"
        ################
        #@............f#
        ################
        f: place "sign" says="Hello." { on "use" { say "Goodbye."; ending "Won" "That was all."; }; }
    "#;
    let proved = prove(sketch(quest));
    let step = &proved.proof.win.as_ref().unwrap().steps[0];
    assert_eq!(step.text, "Talk to the `sign` in `hall`.");
    assert!(step.tick > 60, "it begins on tick {}, before the walk there", step.tick);
}
