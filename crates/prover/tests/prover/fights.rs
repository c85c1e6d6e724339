//! Foes, which are assumed to be beaten only by a hero who has the means.

use crate::harness::{prove, sketch};

const ARENA: &str = r#"
    ###############
    #@.........s..#
    #......t......#
    #...........u.#
    #f.....w....y.#
    #######G#######
    #######*###.###
    ###############
    f: place "fight" opens="main-gate"
    t: place "bat"
    u: place "beetle"
    w: place "snapdragon"
    y: place "knight"
"#;

#[test]
fn a_room_of_foes_is_cleared() {
    prove(sketch(ARENA)).assert_sound().with_assumptions();
}

#[test]
fn a_foe_that_is_walled_in_is_never_beaten() {
    prove(sketch(ARENA).with("*###.###", "*###s###")).assert_unwinnable();
}

const AMBUSH: &str = r#"
    #####################
    #.....##...s.##.....#
    #@.....H...f..G....*#
    #.....##...s.##.....#
    #####################
    f: place "fight" traps="way-in" opens="main-gate"
    H: place "gate" name="way-in"
    rooms width=7 height=5
"#;

#[test]
fn a_room_that_shuts_until_it_is_cleared_is_sound() {
    prove(sketch(AMBUSH)).assert_sound();
}

const KEEPER: &str = r#"
    ############
    #@......D.*#
    #.....x.####
    ############
    x: place "slime" returns=#false holds="small-key"
"#;

#[test]
fn a_foe_that_holds_the_key_is_sound() {
    prove(sketch(KEEPER)).assert_sound().won_by("slime").with_assumptions();
}

#[test]
fn a_key_that_a_foe_drops_only_once_can_be_left_behind() {
    let quest = sketch(KEEPER).with("holds=", "drops=").with(r#""small-key""#, r#""key""#);
    prove(quest).assert_dead_end().for_want_of("key");
}

#[test]
fn a_key_that_a_foe_drops_each_time_is_sound() {
    prove(sketch(KEEPER).with(r#"returns=#false holds="small-key""#, r#"drops="key""#)).assert_sound();
}

#[test]
fn a_hero_with_no_weapon_beats_nobody() {
    prove(sketch(KEEPER).with_line(r#"hero "unarmed" at="start""#)).assert_unwinnable();
}

const WAVES: &str = r#"
    ###########
    #@........#
    #......m..#
    #.........#
    ###########
    m: marker "den"
    state "first" {
        enter { spawn "slime" at="den" count=2; }
        when "count(slime) == 0" goto="lull"
    }
    state "lull" { after "3s" goto="second"; }
    state "second" {
        enter { spawn "beetle" at="den"; }
        on "died" from="beetle" { ending "Won" "They are gone."; }
    }
"#;

#[test]
fn waves_are_beaten_in_turn() {
    prove(sketch(WAVES)).assert_sound().with_assumptions();
}

#[test]
fn a_wave_that_waits_for_the_wrong_death_never_ends() {
    prove(sketch(WAVES).with(r#"from="beetle""#, r#"from="knight""#)).assert_unwinnable();
}

const TROLL: &str = r#"
    actor "troll" extends="enemy" look="knight" drops="nothing" { immune if="not by(fire)"; }
    ############
    #@......D.*#
    #a....x.####
    ############
    a: place "chest" holds="lantern"
    x: place "troll" holds="small-key"
"#;

#[test]
fn a_foe_is_beaten_by_the_one_weapon_that_hurts_it() {
    prove(sketch(TROLL)).assert_sound().won_by("troll");
}

#[test]
fn a_foe_that_shrugs_off_every_weapon_is_not_beaten() {
    prove(sketch(TROLL).with(r#""lantern""#, r#""bow""#)).assert_unwinnable();
}

#[test]
fn the_bombs_that_alone_hurt_a_foe_can_be_wasted() {
    prove(sketch(TROLL).with("by(fire)", "by(blast)").with(r#""lantern""#, r#""bomb" count=2"#)).assert_dead_end();
}

#[test]
fn a_hero_with_no_weapon_throws_a_pot() {
    let quest = sketch(TROLL)
        .with(r#"immune if="not by(fire)""#, r#"body "fixed""#)
        .with(r#""chest" holds="lantern""#, r#""pot" drops="nothing""#)
        .with_line(r#"hero "unarmed" at="start""#);
    prove(quest).assert_sound();
}

const WATCH: &str = r#"
    ###############
    #......n......#
    #.............#
    #.............#
    #@.....x.....*#
    #.............#
    #.............#
    #......m......#
    ###############
    n: marker "north"
    m: marker "south"
    x: place "guard" route="north south" sends-to="start"
"#;

#[test]
fn a_guard_on_a_round_is_crept_past() {
    prove(sketch(WATCH)).assert_sound();
}

const SENTRY: &str = r#"
    #################
    #@........x....*#
    #################
    x: place "guard" facing="left" sends-to="start"
"#;

#[test]
fn a_win_past_a_guard_who_lets_nobody_by_is_not_claimed() {
    let proof = &prove(sketch(SENTRY)).proof;
    assert_eq!((proof.winnable, proof.dead_end), (None, None));
    assert!(proof.undecided[0].contains("could not be played"));
}

#[test]
fn a_guard_who_can_be_fought_is_no_bar() {
    prove(sketch(SENTRY).with(r#"sends-to="start""#, "")).assert_sound();
}

const THIEF: &str = r#"
    flag "robbed"
    actor "thief" extends="enemy" look="villager" drops="nothing" {
        on "touch" if="has(small-key)" { take "small-key"; set "robbed"; }
        on "died" if="robbed" { give "small-key"; set "robbed" #false; }
    }
    ############
    #@.k....D.*#
    #.......####
    #.......####
    #x......####
    ############
    x: place "thief"
"#;

#[test]
fn a_thief_who_gives_the_key_back_is_sound() {
    prove(sketch(THIEF)).assert_sound();
}

#[test]
fn a_thief_who_keeps_the_key_is_a_dead_end() {
    prove(sketch(THIEF).with(r#"give "small-key";"#, "")).assert_dead_end().lost_by("thief").for_want_of("key");
}

#[test]
fn a_thief_who_gives_chase_and_keeps_the_key_is_a_dead_end() {
    let quest = sketch(THIEF)
        .with(r#"give "small-key";"#, "")
        .with(r#"drops="nothing" {"#, r#"drops="nothing" { move "chase" speed=1;"#);
    prove(quest).assert_dead_end().for_want_of("key");
}

const LAIR: &str = r#"
    actor "ogre" extends="boss" look="knight" called="Ogre" blows=3
    ##########
    #@.......#
    #......x.#
    ##########
    x: place "ogre"
    on "died" from="ogre" { script { wait "3s"; ending "Won" "It is over."; }; }
    on "cheer" { ending "Won" "It is over."; }
"#;

#[test]
fn an_ending_that_a_script_owes_is_not_lost_by_quitting() {
    prove(sketch(LAIR)).assert_sound().won_by("ogre");
}

#[test]
fn an_ending_that_is_sent_late_is_lost_by_quitting() {
    let quest = sketch(LAIR).with(r#"script { wait "3s"; ending "Won" "It is over."; }"#, r#"send "cheer" after="3s""#);
    prove(quest).assert_dead_end().lost_by("quit");
}

const PENALTY: &str = r#"
    actor "hero" extends="parts:hero" { on "died" { take "coin"; }; }
    ###########
    #@.k.c.D.*#
    #.#########
    #.#########
    #^#########
    ###########
"#;

#[test]
fn dying_at_the_cost_of_a_coin_is_sound() {
    prove(sketch(PENALTY)).assert_sound();
}

#[test]
fn dying_at_the_cost_of_the_key_is_a_dead_end() {
    prove(sketch(PENALTY).with(r#"take "coin""#, r#"take "small-key""#)).assert_dead_end().for_want_of("key");
}

#[test]
fn a_hero_whom_nothing_hurts_pays_no_penalty() {
    prove(sketch(PENALTY).with(r#"take "coin""#, r#"take "small-key""#).with("#^#", "#.#")).assert_sound();
}
