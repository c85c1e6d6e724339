//! The hero's six abilities, and the four kinds of mob.

use crate::harness::*;

const FLARE: u8 = 0;
const WISP: u8 = 1;
const SUNFALL: u8 = 2;
const WARD: u8 = 3;
const SPARK: u8 = 4;
const HOUND: u8 = 5;

fn hurt(play: &Play) -> Vec<bool> {
    play.healths("post").iter().map(|&health| health < 100.0).collect()
}

#[test]
fn flare_hits_all_round_the_hero_and_brings_light_back_quickly() {
    let mut play = Play::arena(r#"place "post" 11.5 10; place "post" 8.5 10; place "post" 10 13"#);
    play.cast(WARD, Vec2::ZERO);
    let spent = play.hero().light;
    play.wait(60);
    let slowly = play.hero().light - spent;
    play.cast(FLARE, vec2(20.0, 10.0));
    assert_eq!(hurt(&play), [true, true, false]);
    assert!(slowly > 0.0 && play.hero().light - spent > slowly * 5.0);
}

#[test]
fn wisp_homes_on_an_enemy_that_it_was_not_aimed_at() {
    let mut play = Play::arena(r#"place "post" 15 5"#);
    play.cast(WISP, vec2(15.0, 12.0));
    play.wait(120);
    assert_eq!(hurt(&play), [true]);
}

#[test]
fn sunfall_lands_where_the_pointer_was_after_a_warning() {
    let mut play = Play::arena(r#"place "post" 11 10; place "post" 20 6; place "post" 21 7"#);
    play.cast(SUNFALL, vec2(20.0, 7.0));
    play.wait(24);
    assert_eq!((hurt(&play), play.stage().zones[0].at), (vec![false; 3], vec2(20.0, 7.0)));
    play.wait(30);
    assert_eq!(hurt(&play), [false, true, true]);
}

#[test]
fn ward_heals_and_turns_all_damage_for_a_time() {
    let mut play = Play::arena(r#"after 0 { damage 50 who="hero"; }; every "0.5s" { damage 1 who="hero"; }"#);
    play.wait(10);
    play.cast(WARD, Vec2::ZERO);
    let healed = play.hero().health;
    assert!(healed > 50.0);
    assert!(play.until(300, |play| play.hero().health < healed) > 120);
}

#[test]
fn spark_homes_and_leaps_from_enemy_to_enemy() {
    let mut play = Play::arena(r#"place "post" 15 8; place "post" 19 6; place "post" 21 8; place "post" 3 17"#);
    play.cast(SPARK, vec2(15.0, 11.0));
    play.wait(240);
    assert_eq!(hurt(&play), [true, true, true, false]);
}

#[test]
fn hound_follows_the_hero_and_engages_only_enemies_that_come_near() {
    let mut play = Play::arena(r#"place "post" 27 10"#);
    play.cast(HOUND, Vec2::ZERO);
    play.hold(walk(1.0, 0.0), 70);
    play.wait(120);
    assert!(play.the("hound").at.distance(play.hero().at) < 2.0 && hurt(&play) == [false]);
    play.hold(walk(1.0, 0.0), 85);
    play.until(180, |play| hurt(play) == [true]);
}

#[test]
fn an_ability_needs_its_reward_its_light_and_its_cooldown() {
    let mut village = Play::scene("village", 0);
    village.cast(WISP, Vec2::ZERO);
    assert!(village.stage().shots.is_empty() && !village.world.hud(village.q()).hotbar[1].learned);

    let mut play = Play::arena("");
    let mut lights = Vec::new();
    for slot in [HOUND, HOUND, WARD, SUNFALL] {
        play.cast(slot, Vec2::ZERO);
        play.wait(8);
        lights.push(play.hero().light.floor());
    }
    assert_eq!(lights, [60.0, 60.0, 25.0, 26.0]);
    let hotbar = play.world.hud(play.q()).hotbar;
    assert!(hotbar[5].cooling > 0.9 && !hotbar[2].affordable && hotbar[3].second);
}

/// The ticks from the first sign of a mob's attack until it has hurt a hero who stands still.
fn warning(play: &mut Play, attack: &str) -> u32 {
    play.until(600, |play| play.is_in(play.the("mob"), attack));
    play.until(200, |play| play.hero().health < 100.0)
}

#[test]
fn a_charger_rushes_down_a_line_that_can_be_stepped_out_of() {
    let mut play = Play::arena(r#"place "charger" 16 10"#);
    let mut dodger = play.clone();
    assert!(warning(&mut play, "charging") >= 24);
    dodger.until(600, |play| !play.stage().zones.is_empty());
    dodger.wait(15);
    dodger.hold(walk(0.0, 1.0), 20);
    dodger.wait(60);
    assert!(dodger.hero().health == 100.0 && dodger.the("charger").at.x < 9.0);
}

#[test]
fn a_spitter_keeps_its_distance_and_spits() {
    let mut play = Play::arena(r#"place "spitter" 12 10"#);
    assert!(warning(&mut play, "spitting") >= 24);
    assert!(play.the("spitter").at.distance(play.hero().at) > 3.5);
}

#[test]
fn swarmers_close_in_and_nip_but_fall_to_one_flare() {
    let mut play = Play::arena(r#"place "swarmer" 15 10; place "swarmer" 5 10; place "swarmer" 10 15"#);
    play.until(200, |play| play.all("swarmer").iter().all(|it| it.at.distance(play.hero().at) < 2.0));
    let mut passive = play.clone();
    assert!(passive.until(120, |play| play.hero().health < 100.0) > 0);
    play.cast(FLARE, Vec2::ZERO);
    assert!(play.all("swarmer").is_empty());
}

#[test]
fn a_shielded_mob_is_proof_from_the_front_until_it_has_swung() {
    let mut play = Play::arena(r#"place "shielded" 13 10"#);
    let full = play.the("shielded").health;
    play.until(200, |play| play.is_in(play.the("mob"), "bashing"));
    play.cast(FLARE, Vec2::ZERO);
    let mut behind = play.clone();
    assert!(warning(&mut play, "bashing") >= 24);
    assert_eq!(play.the("shielded").health, full);
    play.hold(walk(1.0, 0.0).holding(Button::Action), 70);
    assert!(play.the("shielded").health < full);

    behind.cast(SUNFALL, behind.the("shielded").at + vec2(1.5, 0.0));
    behind.wait(40);
    assert!(behind.is_in(behind.the("mob"), "guarding") && behind.the("shielded").health < full);
}
