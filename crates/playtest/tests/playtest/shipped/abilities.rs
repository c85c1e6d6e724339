//! The hero's six abilities, and the four kinds of mob.

use super::setup::{FLARE, HOUND, SPARK, SUNFALL, WARD, WISP};
use crate::harness::*;

/// Whether each post has been hurt.
fn hurt_posts(play: &Play) -> Vec<bool> {
    play.all("post").iter().map(|post| post.health < 100.0).collect()
}

#[test]
fn flare_hits_all_round_the_hero_and_brings_light_back_quickly() {
    let mut play = Play::training_room(r#"place "post" 11.5 10; place "post" 8.5 10; place "post" 10 13"#);
    play.cast(WARD, Vec2::ZERO);
    let light_left = play.hero().light;
    play.wait(SECOND);
    let light_per_second = play.hero().light - light_left;
    assert!(light_per_second > 0.0);
    play.cast(FLARE, vec2(20.0, 10.0));
    assert_eq!(hurt_posts(&play), [true, true, false]);
    assert!(play.hero().light - light_left > light_per_second * 5.0);
}

/// The health that three Flares, this many ticks apart, take from a post that only a larger one reaches.
fn harm_beyond_a_plain_flare(ticks_apart: u32) -> f32 {
    let mut play = Play::training_room(r#"place "post" 12.8 10"#);
    for _ in 0..3 {
        assert_eq!(hurt_posts(&play), [false]);
        play.cast(FLARE, Vec2::ZERO);
        play.wait(ticks_apart);
    }
    100.0 - play.the("post").health
}

#[test]
fn every_third_flare_in_rhythm_is_larger() {
    assert!(harm_beyond_a_plain_flare(40) > 0.0);
    assert_eq!(harm_beyond_a_plain_flare(80), 0.0);
}

/// The hero a second after she spent some light and dodged, in a room where a blow falls on a certain tick.
fn after_dodging(blow_tick: u32) -> Play {
    let mut play =
        Play::training_room(&format!(r#"place "post" 20 4 {{ after "{blow_tick} / 60" {{ cast "lash"; }}; }}"#));
    play.cast(HOUND, Vec2::ZERO);
    play.wait(29);
    play.step(walk(1.0, 0.0).pressing(Button::Dodge));
    play.wait(SECOND);
    play
}

#[test]
fn a_dodge_gives_a_moments_immunity_and_light_back_only_for_passing_through_a_blow() {
    let in_time = after_dodging(40);
    let too_early = after_dodging(60);
    assert!(in_time.hero().position().x > 12.0);
    assert_eq!(in_time.hero().health, 100.0);
    assert_eq!(too_early.hero().health, 90.0);
    assert_near(in_time.hero().light - too_early.hero().light, 25.0, 1.0);
}

#[test]
fn wisp_homes_on_an_enemy_that_it_was_not_aimed_at() {
    let mut play = Play::training_room(r#"place "post" 15 5"#);
    play.cast(WISP, vec2(15.0, 12.0));
    play.wait(2 * SECOND);
    assert_eq!(hurt_posts(&play), [true]);
}

#[test]
fn sunfall_lands_where_the_pointer_was_after_a_warning() {
    let mut play = Play::training_room(r#"place "post" 11 10; place "post" 20 6; place "post" 21 7"#);
    play.cast(SUNFALL, vec2(20.0, 7.0));
    play.wait(24);
    assert_eq!(hurt_posts(&play), [false, false, false]);
    assert_eq!(play.stage().zones[0].position, vec2(20.0, 7.0));
    play.wait(30);
    assert_eq!(hurt_posts(&play), [false, true, true]);
}

#[test]
fn ward_heals_and_turns_all_damage_for_a_time() {
    let mut play = Play::training_room(r#"after 0 { damage 50 who="hero"; }; every "0.5s" { damage 1 who="hero"; }"#);
    play.wait(10);
    play.cast(WARD, Vec2::ZERO);
    let healed = play.hero().health;
    assert!(healed > 50.0);
    let unharmed_ticks = play.wait_until(5 * SECOND, |play| play.hero().health < healed);
    assert!(unharmed_ticks > 2 * SECOND);
}

#[test]
fn spark_homes_and_leaps_from_enemy_to_enemy() {
    let mut play = Play::training_room(r#"place "post" 15 8; place "post" 19 6; place "post" 21 8; place "post" 3 17"#);
    play.cast(SPARK, vec2(15.0, 11.0));
    play.wait(4 * SECOND);
    assert_eq!(hurt_posts(&play), [true, true, true, false]);
}

#[test]
fn hound_follows_the_hero_and_engages_only_enemies_that_come_near() {
    let mut play = Play::training_room(r#"place "post" 27 10"#);
    play.cast(HOUND, Vec2::ZERO);
    play.hold(walk(1.0, 0.0), 70);
    play.wait(2 * SECOND);
    assert!(play.distance_from_hero(play.the("hound").position()) < 2.0);
    assert_eq!(hurt_posts(&play), [false]);
    play.hold(walk(1.0, 0.0), 85);
    play.wait_until(3 * SECOND, |play| hurt_posts(play) == [true]);
}

#[test]
fn an_ability_needs_its_reward() {
    let mut play = Play::scene("village", 0);
    play.cast(WISP, Vec2::ZERO);
    assert!(play.stage().shots.is_empty());
    assert!(!play.hud().hotbar[usize::from(WISP)].is_learned);
}

#[test]
fn an_ability_needs_its_light_and_its_cooldown() {
    let mut play = Play::training_room("");
    let mut light_after_each = Vec::new();
    for slot in [HOUND, HOUND, WARD, SUNFALL, SPARK] {
        play.cast(slot, Vec2::ZERO);
        play.wait(8);
        light_after_each.push(play.hero().light.floor());
    }
    assert_eq!(light_after_each, [70.0, 70.0, 35.0, 12.0, 12.0]);
    let hotbar = play.hud().hotbar;
    assert!(hotbar[usize::from(HOUND)].cooldown_left > 0.9);
    assert!(!hotbar[usize::from(SPARK)].is_affordable);
    assert!(hotbar[usize::from(SUNFALL)].is_second);
}

/// Checks that a hero who stands still is hurt by a mob's attack, but not before there was time to react to it.
#[track_caller]
fn assert_attacks_after_fair_warning(play: &mut Play, attack_state: &str) {
    play.wait_until(10 * SECOND, |play| play.is_in(play.the("mob"), attack_state));
    let warning_ticks = play.wait_until(200, |play| play.hero().health < 100.0);
    assert!(warning_ticks >= 24, "{warning_ticks}");
}

#[test]
fn a_charger_rushes_down_a_line_that_can_be_stepped_out_of() {
    let mut play = Play::training_room(r#"place "charger" 16 10"#);
    assert_attacks_after_fair_warning(&mut play.clone(), "charging");
    play.wait_until(10 * SECOND, |play| !play.stage().zones.is_empty());
    play.wait(15);
    play.hold(walk(0.0, 1.0), 20);
    play.wait(SECOND);
    assert_eq!(play.hero().health, 100.0);
    assert!(play.the("charger").position().x < 9.0);
}

#[test]
fn a_spitter_keeps_its_distance_and_spits() {
    let mut play = Play::training_room(r#"place "spitter" 12 10"#);
    assert_attacks_after_fair_warning(&mut play, "spitting");
    assert!(play.distance_from_hero(play.the("spitter").position()) > 3.5);
}

#[test]
fn swarmers_close_in_and_nip_but_fall_to_one_flare() {
    let mut play = Play::training_room(r#"place "swarmer" 15 10; place "swarmer" 5 10; place "swarmer" 10 15"#);
    play.wait_until(200, |play| {
        play.positions("swarmer").iter().all(|&swarmer| play.distance_from_hero(swarmer) < 2.0)
    });
    let ticks_until_nipped = play.clone().wait_until(2 * SECOND, |play| play.hero().health < 100.0);
    assert!(ticks_until_nipped > 0);
    play.cast(FLARE, Vec2::ZERO);
    assert!(play.all("swarmer").is_empty());
}

/// A shielded mob that is about to swing, and has just had a flare in the face.
fn flared_shield_bearer() -> Play {
    let mut play = Play::training_room(r#"place "shielded" 13 10"#);
    play.wait_until(200, |play| play.is_in(play.the("mob"), "bashing"));
    play.cast(FLARE, Vec2::ZERO);
    play
}

fn is_hurt(actor: &Actor) -> bool {
    actor.health < actor.stat(Stat::MaxHealth)
}

#[test]
fn a_shielded_mob_is_proof_from_the_front_until_it_has_swung() {
    let mut play = flared_shield_bearer();
    assert_attacks_after_fair_warning(&mut play, "bashing");
    assert!(!is_hurt(play.the("shielded")));
    play.hold(walk(1.0, 0.0).holding(Button::Action), 70);
    assert!(is_hurt(play.the("shielded")));
}

#[test]
fn a_shielded_mob_can_be_hurt_from_behind_while_it_guards() {
    let mut play = flared_shield_bearer();
    play.cast(SUNFALL, play.the("shielded").position() + vec2(1.5, 0.0));
    play.wait(30);
    assert!(play.is_in(play.the("mob"), "guarding"));
    play.wait(10);
    assert!(play.all("shielded").into_iter().all(is_hurt));
}
