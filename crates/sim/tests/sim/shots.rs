//! Shots and summons, and the faults that they are known for.

use crate::harness::*;

fn caster(scene: &str, ability: &str) -> Play {
    let pet = r#"actor "pet" { speed 6; move "follow" to="owner" keep=1; }; actor "statue" { size 0.45; }"#;
    Play::room(scene, r#"hotbar "spell""#, &format!("{pet}\nability \"spell\" {{ {ability}; }}"))
}

#[test]
fn a_fast_arrow_cannot_pass_through_a_target_or_a_wall() {
    for speed in [5, 60, 600, 60_000] {
        let arrow = format!("projectile speed={speed} size=0.01 lasts=9; damage 1");
        let mut play = caster(r#"place "post" 20.3 10; place "post" 25 10; place "post" 33 5"#, &arrow);
        for at in [vec2(40.0, 10.0), vec2(33.0, 5.0)] {
            play.cast(0, at);
            play.until(600, |play| play.stage().shots.is_empty());
            play.wait(10);
        }
        assert_eq!(play.healths("post"), [99.0, 100.0, 100.0], "at speed {speed}");
    }
}

#[test]
fn nothing_is_fired_through_a_wall_from_close_by() {
    for delivery in ["projectile size=2 speed=20", "area \"circle\" radius=3", "area \"line\" radius=5"] {
        let mut play = caster(r#"marker "start" 29.65 5; place "post" 31.4 5"#, &format!("{delivery}; damage 1"));
        play.cast(0, vec2(31.4, 5.0));
        play.wait(60);
        assert_eq!(play.healths("post"), [100.0], "{delivery}");
    }
}

#[test]
fn a_homing_shot_gives_up_on_the_dead_and_finds_the_living() {
    let scene = r#"place "post" 20 10 { lingers 9; after "0.3s" { damage 100; }; }; place "post" 15 4"#;
    let mut play = caster(scene, r#"projectile speed=6; motion "homing"; damage 1"#);
    play.cast(0, vec2(20.0, 10.0));
    play.wait(180);
    assert_eq!(play.healths("post"), [99.0]);
}

#[test]
fn a_homing_shot_that_cannot_turn_tightly_enough_does_not_orbit() {
    let mut play = caster(
        r#"place "post" 10 12.5"#,
        r#"projectile speed=8 lasts=600; motion "homing" turn=180 range=30; damage 1"#,
    );
    play.cast(0, vec2(20.0, 10.0));
    play.until(150, |play| play.healths("post") == [99.0]);
}

#[test]
fn a_bounce_picks_neither_a_corpse_nor_the_same_enemy_twice_running() {
    let bolt = r#"projectile speed=12; motion "bouncing" bounces=4; damage 10"#;
    let mut play = caster(r#"place "post" 14 10"#, bolt);
    play.cast(0, vec2(14.0, 10.0));
    play.wait(300);
    assert_eq!(play.healths("post"), [90.0]);

    let mut play =
        caster(r#"place "post" 14 10 { health 5; lingers 9; }; place "post" 15 11; place "post" 19 11"#, bolt);
    play.cast(0, vec2(14.0, 10.0));
    play.wait(300);
    assert_eq!(play.healths("post"), [80.0, 80.0]);
}

#[test]
fn a_piercing_shot_hits_each_once() {
    let mut play = caster(
        r#"place "post" 12 10; place "post" 12.2 10; place "post" 15 10; place "post" 17 10"#,
        "projectile pierce=2; damage 1",
    );
    play.cast(0, vec2(20.0, 10.0));
    play.wait(180);
    assert_eq!(play.healths("post"), [99.0, 99.0, 99.0, 100.0]);
}

fn heading_in_degrees(shot: &wickmoor_sim::Shot) -> i32 {
    (shot.velocity.to_angle().to_degrees().round() as i32).rem_euclid(360)
}

#[test]
fn a_ring_is_even_and_a_fan_is_centred() {
    for (pattern, degrees) in [("count=4 fan=360", vec![0, 90, 180, 270]), ("count=3 fan=60", vec![330, 0, 30])] {
        let mut play = caster("", &format!("pattern {pattern}; projectile"));
        play.cast(0, vec2(20.0, 10.0));
        assert_eq!(play.stage().shots.iter().map(heading_in_degrees).collect::<Vec<_>>(), degrees);
    }
}

#[test]
fn a_blow_stops_the_world_for_three_ticks_or_six_when_heavy() {
    for (damage, stop) in [(5, 3), (50, 6)] {
        let mut play = caster(r#"place "post" 11 10"#, &format!("area \"circle\"; damage {damage}"));
        play.press(Button::Action);
        play.wait(20);
        assert_eq!(play.stage().time_ticks, 21 - stop);
    }
}

#[test]
fn power_defence_and_cooldown_rate_apply_to_everyone_alike() {
    let jab = r#"ability "jab" { cooldown "1s"; area "circle" radius=3; damage 10; }
        actor "boxer" extends="post" { power 3; cooldown-rate 2; state "on" ability="jab" { done goto="on"; }; }"#;
    let mut play = Play::room(r#"place "boxer" 11 10"#, "defence 100", jab);
    play.until(200, |play| play.stage().time_ticks == 59);
    assert_eq!(play.hero().health, 100.0 - 2.0 * 15.0);
}

#[test]
fn a_summon_never_appears_in_or_beyond_a_wall() {
    let mut play =
        caster(r#"marker "start" 29.6 1.4"#, r#"pattern count=200; summon "statue" at="near(self, random(0, 4))""#);
    play.press(Button::Action);
    assert_eq!(play.living("statue").len(), 200);
    for statue in play.living("statue") {
        assert!(play.stage().walls.is_open(cell_of(statue.position())));
        assert!(statue.position().x < 30.0);
    }
}

#[test]
fn a_summon_does_not_block_a_doorway() {
    let mut play = caster(r#"marker "start" 28 15.5"#, r#"summon "statue" at="point(30.5, 15.5)""#);
    play.press(Button::Action);
    play.hold(walk(1.0, 0.0), 60);
    assert_near(play.hero().position().x, 33.0, 0.01);
}

#[test]
fn a_summon_is_not_left_behind_by_a_shut_door_or_a_change_of_scene() {
    let scene = r#"marker "start" 28 15.5; marker "out" 37 14 width=2 height=3; door "out" to="room"
        place "statue" 30.5 16 { body "floats"; blocks if="x(hero) > 31.5"; }"#;
    let mut play = caster(scene, r#"summon "pet" at="point(18, 15.5)""#);
    play.press(Button::Action);
    play.hold(walk(1.0, 0.0), 50);
    play.wait(30);
    assert!(!play.stage().walls.is_open(ivec2(30, 15)));
    assert!(play.first("pet").position().x > 31.0);
    play.hold(walk(1.0, 0.0), 70);
    play.until(60, |play| play.hero().position().x < 29.0);
    assert!(play.first("pet").position().distance(play.hero().position()) < 2.0);
}
