//! Abilities that the game does not have, in text alone.

use crate::harness::*;

fn with(scene: &str, top: &str) -> Play {
    Play::room(scene, r#"hotbar "it""#, top)
}

#[test]
fn a_fireball_bursts_into_homing_shards() {
    let mut play = with(
        r#"place "post" 16 10; place "post" 18 5; place "post" 18 15"#,
        r#"ability "it" { projectile speed=10; damage 20; on-expiry { cast "shards"; }; }
           ability "shards" { pattern count=4 fan=360; projectile speed=6; motion "homing"; damage 5; }"#,
    );
    play.cast(0, vec2(16.0, 10.0));
    play.until(60, |play| play.stage().shots.len() == 4);
    assert_eq!(play.healths("post"), [80.0, 100.0, 100.0]);
    play.wait(200);
    assert_eq!(play.healths("post").iter().sum::<f32>(), 280.0 - 4.0 * 5.0);
    assert_eq!(play.the("post").health, 80.0);
}

#[test]
fn a_poison_pool_hurts_and_slows_whoever_is_in_it_while_it_lasts() {
    let mut play = with(
        r#"place "post" 16 10; place "post" 20 10"#,
        r#"ability "it" { area "circle" radius=2 at="aim" lasts="3s" pulse="0.5s"; damage 2; slow "1s"; }"#,
    );
    play.cast(0, vec2(16.0, 10.0));
    play.wait(400);
    assert_eq!(play.healths("post"), [100.0 - 6.0 * 2.0, 100.0]);
    assert!(play.stage().zones.is_empty());
}

#[test]
fn a_dash_leaves_mines() {
    let mut play = with(
        r#"place "post" 13 4 { state "still" { after "2s" goto="off"; }; state "off" { move "go" to="point(13, 10)"; }; }"#,
        r#"ability "it" { dash 6 speed=12; pattern count=3 interval="0.25s"; area "circle" radius=0.5 lasts="20s" hits=1; damage 30; }"#,
    );
    play.cast(0, vec2(20.0, 10.0));
    play.wait(60);
    assert_near(play.hero().at.x, 16.0, 0.01);
    assert_eq!(play.stage().zones.iter().map(|mine| mine.at.x.round()).collect::<Vec<_>>(), [10.0, 13.0, 16.0]);
    play.wait(300);
    assert_eq!((play.healths("post"), play.stage().zones.len()), (vec![70.0], 2));
}

#[test]
fn a_turret_shoots_its_owners_enemies_until_it_runs_down() {
    let mut play = with(
        r#"place "post" 16 10"#,
        r#"ability "it" { summon "turret" lasts="2.9s"; }
           ability "bolt" { cooldown "1s"; projectile speed=30; damage 10; }
           actor "turret" { body "fixed"; state "firing" ability="bolt" { done goto="firing"; }; }"#,
    );
    play.press(Button::Action);
    play.wait(400);
    assert_eq!((play.healths("post"), play.hero().health, play.all("turret").len()), (vec![70.0], 100.0, 0));
}

#[test]
fn a_life_drain_heals_for_each_enemy_it_touches() {
    let mut play = with(
        r#"place "post" 13 10; place "post" 14.5 10; place "post" 13 13; after 0 { damage 50 who="hero"; }"#,
        r#"ability "it" { area "line" radius=5 follows=#true lasts="1s" pulse="0.25s"; damage 3; heal 2 who="self"; }"#,
    );
    play.wait(10);
    play.cast(0, vec2(20.0, 10.0));
    play.wait(120);
    assert_eq!((play.healths("post"), play.hero().health), (vec![88.0, 88.0, 100.0], 50.0 + 8.0 * 2.0));
}

#[test]
fn a_boomerang_hits_going_and_coming_and_returns_to_a_moving_hand() {
    let mut play = with(
        r#"place "post" 16 10"#,
        r#"ability "it" { projectile speed=8 lasts="2s" pierce=9 size=0.5; motion "returning"; damage 10; }"#,
    );
    play.cast(0, vec2(20.0, 10.0));
    play.hold(walk(0.0, 1.0), 20);
    play.until(200, |play| play.stage().shots[0].at.distance(play.hero().at) < 0.3);
    play.wait(4);
    assert_eq!((play.healths("post"), play.stage().shots.len()), (vec![80.0], 0));
}
