//! Whole abilities, each made from the language's general words.

use crate::harness::*;

/// A room whose hero has the ability `spell`.
fn with_spell(scene: &str, top: &str) -> Play {
    Play::room(scene, r#"hotbar "spell""#, top)
}

#[test]
fn a_fireball_bursts_into_homing_shards() {
    let mut play = with_spell(
        r#"place "post" 16 10; place "post" 18 5; place "post" 18 15"#,
        r#"ability "spell" { projectile speed=10; damage 20; on-expiry { cast "shards"; }; }
           ability "shards" { pattern count=4 fan=360; projectile speed=6; motion "homing"; damage 5; }"#,
    );
    play.cast(0, vec2(16.0, 10.0));
    play.until(60, |play| play.stage().shots.len() == 4);
    assert_eq!(play.healths("post"), [80.0, 100.0, 100.0]);
    play.wait(200);
    assert_eq!(play.healths("post").iter().sum::<f32>(), 280.0 - 4.0 * 5.0);
    assert_eq!(play.first("post").health, 80.0);
}

#[test]
fn a_poison_pool_hurts_and_slows_whoever_is_in_it_while_it_lasts() {
    let mut play = with_spell(
        r#"place "post" 16 10; place "post" 20 10"#,
        r#"ability "spell" { area "circle" radius=2 at="aim" lasts="3s" pulse="0.5s"; damage 2; slow "1s"; }"#,
    );
    play.cast(0, vec2(16.0, 10.0));
    play.wait(400);
    assert_eq!(play.healths("post"), [100.0 - 6.0 * 2.0, 100.0]);
    assert!(play.stage().zones.is_empty());
}

#[test]
fn a_dash_leaves_mines() {
    let mut play = with_spell(
        r#"place "post" 13 4 { state "still" { after "2s" goto="off"; }; state "off" { move "go" to="point(13, 10)"; }; }"#,
        r#"ability "spell" { dash 6 speed=12; pattern count=3 interval="0.25s"; area "circle" radius=0.5 lasts="20s" hits=1; damage 30; }"#,
    );
    play.cast(0, vec2(20.0, 10.0));
    play.wait(60);
    assert_near(play.hero().position().x, 16.0, 0.01);
    assert_eq!(play.stage().zones.iter().map(|mine| mine.position.x.round()).collect::<Vec<_>>(), [10.0, 13.0, 16.0]);
    play.wait(300);
    assert_eq!(play.healths("post"), [70.0]);
    assert_eq!(play.stage().zones.len(), 2);
}

#[test]
fn a_turret_shoots_its_owners_enemies_until_it_runs_down() {
    let mut play = with_spell(
        r#"place "post" 16 10"#,
        r#"ability "spell" { summon "turret" lasts="2.9s"; }
           ability "bolt" { cooldown "1s"; projectile speed=30; damage 10; }
           actor "turret" { body "fixed"; state "firing" ability="bolt" { done goto="firing"; }; }"#,
    );
    play.press(Button::Action);
    play.wait(400);
    assert_eq!(play.healths("post"), [70.0]);
    assert_eq!(play.hero().health, 100.0);
    assert_eq!(play.living("turret").len(), 0);
}

#[test]
fn a_life_drain_heals_for_each_enemy_it_touches() {
    let mut play = with_spell(
        r#"place "post" 13 10; place "post" 14.5 10; place "post" 13 13; after 0 { damage 50 who="hero"; }"#,
        r#"ability "spell" { area "line" radius=5 follows=#true lasts="1s" pulse="0.25s"; damage 3; heal 2 who="self"; }"#,
    );
    play.wait(10);
    play.cast(0, vec2(20.0, 10.0));
    play.wait(120);
    assert_eq!(play.healths("post"), [88.0, 88.0, 100.0]);
    assert_eq!(play.hero().health, 50.0 + 8.0 * 2.0);
}

#[test]
fn a_boomerang_hits_going_and_coming_and_returns_to_a_moving_hand() {
    let mut play = with_spell(
        r#"place "post" 16 10"#,
        r#"ability "spell" { projectile speed=8 lasts="2s" pierce=9 size=0.5; motion "returning"; damage 10; }"#,
    );
    play.cast(0, vec2(20.0, 10.0));
    play.hold(walk(0.0, 1.0), 20);
    play.until(200, |play| play.stage().shots[0].position.distance(play.hero().position()) < 0.3);
    play.wait(4);
    assert_eq!(play.healths("post"), [80.0]);
    assert_eq!(play.stage().shots.len(), 0);
}

#[test]
fn an_area_lands_where_it_was_aimed_after_its_warning() {
    let top = r#"ability "spell" { windup "0.5s"; area "circle" radius=2 at="aim"; damage 10; }"#;
    let mut play = with_spell(r#"place "post" 11 10; place "post" 20 6"#, top);
    play.cast(0, vec2(20.0, 7.0));
    play.wait(29);
    assert_eq!(play.stage().zones[0].position, vec2(20.0, 7.0));
    assert_eq!(play.healths("post"), [100.0, 100.0]);
    play.wait(1);
    assert_eq!(play.healths("post"), [100.0, 90.0]);
}

#[test]
fn an_area_with_one_hit_strikes_the_frontmost() {
    let top = r#"ability "spell" { area "circle" at="aim" hits=1; damage 10; }"#;
    let mut play = with_spell(r#"place "post" 15 5; place "post" 15 5.4; place "post" 15 5.2"#, top);
    play.cast(0, vec2(15.0, 5.2));
    assert_eq!(play.healths("post"), [100.0, 90.0, 100.0]);
}

#[test]
fn a_guard_is_proof_only_from_the_front() {
    let top = r#"ability "spell" { area "circle" radius=2 at="aim"; damage 10; }"#;
    for (blast_x, health) in [(16.0, 100.0), (14.0, 90.0)] {
        let mut play = with_spell(r#"place "post" 15 10 { immune arc=120; }"#, top);
        play.cast(0, vec2(blast_x, 10.0));
        assert_eq!(play.healths("post"), [health], "from x {blast_x}");
    }
}

#[test]
fn immunity_turns_all_damage_for_its_time() {
    let mut play = with_spell(r#"every "0.4s" { damage 1 who="hero"; }"#, r#"ability "spell" { immunity "1s"; }"#);
    play.press(Button::Action);
    assert_eq!(play.until(200, |play| play.hero().health < 100.0), 71);
}

#[test]
fn a_stun_restarts_a_wind_up_and_its_state_is_still_done() {
    let top = r#"ability "jab" { windup "1s"; area "circle" radius=3; damage 1; }
        actor "boxer" extends="post" { after "0.5s" { stun "1s"; }; state "on" ability="jab" { done goto="off"; }; state "off"; }"#;
    let mut play = Play::room(r#"place "boxer" 11 10"#, "", top);
    assert_eq!(play.until(300, |play| play.states_of(play.first("boxer")) == "off"), 30 + 60 + 60);
}

#[test]
fn a_shot_on_an_ellipse_passes_its_aim_and_ends_where_it_began() {
    let mut play = with_spell("", r#"ability "spell" { projectile speed=7; motion "ellipse" width=2; }"#);
    play.cast(0, vec2(18.0, 10.0));
    let mut last_shot = play.stage().shots[0];
    assert!(last_shot.ellipse().unwrap().path.point(std::f32::consts::PI).distance(vec2(18.0, 10.0)) < 1e-3);
    while let Some(&shot) = play.stage().shots.first() {
        assert!(shot.position.distance(last_shot.position) <= 7.0 / 60.0 + 1e-5);
        last_shot = shot;
        play.wait(1);
    }
    assert!(last_shot.position.distance(vec2(10.0, 10.0)) < 0.2);
    assert!(last_shot.age_ticks > 120);
}

#[test]
fn a_shot_that_sticks_rides_with_its_victim_and_then_fades() {
    let top = r#"ability "spell" { projectile speed=30; on-hit { stick for="1s"; }; }"#;
    let mut play = with_spell(r#"place "post" 14 10"#, top);
    play.cast(0, vec2(14.0, 10.0));
    play.until(20, |play| play.stage().shots.is_empty());
    assert_eq!(play.stage().remnants[0].carrier, Some(play.first("post").id));
    assert_eq!(play.until(100, |play| play.stage().remnants.is_empty()), 60);
}
