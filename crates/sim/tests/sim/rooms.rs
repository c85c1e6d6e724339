//! Rooms: the camera that keeps to one, the actors that sleep in the others, and the event `entered`.

use crate::harness::*;
use wickmoor_sim::Replay;

/// Two rooms side by side, which meet on open ground at x = 20. The hero starts in the west one.
const GRID: &str = "rooms width=20 height=20\n";
const ACTORS: &str = r#"
    actor "wolf" { sprite "dot"; side "night"; health 10; speed 4; move "chase" to="hero"; }
    actor "clock" { side "night"; body "fixed"; after "2s" { set "n" 1; }; }
    actor "greeter" { side "night"; body "fixed"; on "entered" { set "n" "n + 1"; }; }
    actor "archer" extends="post" { state "shooting" ability="arrow" { done goto="shooting"; }; }
    ability "arrow" { cooldown "0.3s"; aim "hero"; projectile speed=6 lasts="5s"; damage 1; }
    ability "blast" { area "circle" radius=6; damage 1; }
    ability "call" { summon "pup"; }
    actor "pup" { speed 6; move "follow" to="owner" keep=1; }
"#;

fn two_rooms(scene: &str) -> Play {
    Play::room(&format!("{GRID}{scene}"), r#"hotbar "blast" "call""#, ACTORS)
}

fn walk_to_x(play: &mut Play, x: f32) {
    let way = (x - play.hero().position().x).signum();
    for _ in 0..600 {
        if (x - play.hero().position().x) * way <= 0.0 {
            return;
        }
        play.step(walk(way, 0.0));
    }
    panic!("the hero stopped at {}", play.hero().position());
}

#[test]
fn the_camera_keeps_to_the_room_and_slides_to_the_next() {
    let mut play = two_rooms("");
    walk_to_x(&mut play, 19.5);
    assert_eq!(play.stage().camera.x, 10.0);
    walk_to_x(&mut play, 21.0);
    assert_near(play.stage().camera.x, 20.0, 9.5);
    play.wait(30);
    assert_eq!(play.stage().camera.x, 30.0);
    assert_eq!(play.stage().shown_area(1.0).unwrap().min, vec2(20.0, 0.0));
}

#[test]
fn the_camera_does_not_dither_on_the_line() {
    let mut play = two_rooms("");
    walk_to_x(&mut play, 20.05);
    walk_to_x(&mut play, 19.95);
    assert_eq!(play.stage().camera.x, 10.0);
}

#[test]
fn a_slide_ends_under_a_dialogue() {
    let scene = format!(r#"{GRID}on "entered" if="x(hero) > 20" {{ dialogue "hello"; }}"#);
    let mut play = Play::room(&scene, "", r#"dialogue "hello" { say "Hello."; }"#);
    play.hold(walk(1.0, 0.0), 200);
    assert_eq!(play.line().unwrap(), "Hello.");
    assert_eq!(play.stage().camera.x, 30.0);
}

#[test]
fn a_camera_that_leaves_the_hero_shows_another_room() {
    let mut play = two_rooms(r#"state "far" { camera "point(35, 10)" pull=1; after "1s" goto="near"; }; state "near""#);
    assert_eq!(play.stage().camera.x, 30.0);
    play.wait(100);
    assert_eq!(play.stage().camera.x, 10.0);
}

#[test]
fn a_drawn_room_lies_over_the_grid() {
    let mut play = two_rooms(r#"marker "hall" 14 6 width=12 height=8; room "hall""#);
    walk_to_x(&mut play, 22.0);
    assert_eq!(play.stage().camera, vec2(20.0, 10.0));
}

#[test]
fn in_a_room_that_lies_over_the_heros_only_the_things_in_its_wall_are_awake() {
    let play = two_rooms(
        r#"marker "hut" 2 2 width=6 height=6; room "hut"; place "pup" 5 5; place "pup" 7.5 5 { move "still"; }"#,
    );
    assert_eq!(play.living("pup").iter().map(|pup| pup.is_asleep()).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn outside_every_drawn_room_nothing_is_hidden_and_mobs_keep_out() {
    let scene =
        r#"marker "hut" 14 6 width=8 height=8; room "hut"; place "wolf" 3 10 { move "chase" to="point(18, 10)"; }"#;
    let mut play = Play::room(scene, "", ACTORS);
    play.hold(walk(0.0, 1.0), 300);
    assert_eq!(play.stage().shown_area(1.0), None);
    assert_near(play.first("wolf").position().x, 12.9, 0.15);
}

#[test]
fn a_mob_sleeps_until_the_hero_comes_in() {
    let mut play = two_rooms(r#"place "wolf" 27 10"#);
    play.wait(60);
    assert_eq!(play.first("wolf").position(), vec2(27.0, 10.0));
    walk_to_x(&mut play, 21.0);
    assert!(play.first("wolf").position().x < 27.0);
}

#[test]
fn a_mob_that_an_event_spawns_in_another_room_sleeps_from_the_first() {
    let mut play = two_rooms(r#"on "entered" { spawn "wolf" at="point(25, 10)"; }"#);
    play.wait(5);
    assert_eq!(play.first("wolf").position(), vec2(25.0, 10.0));
}

#[test]
fn a_sleepers_timer_stands_still() {
    let mut play = two_rooms(r#"place "clock" 5 5"#);
    play.world.place_hero(&play.quest.clone(), 0, Some(vec2(25.0, 10.0)));
    play.wait(600);
    walk_to_x(&mut play, 19.7);
    assert_near(play.until(200, |play| play.variable("n") == 1.0), 119, 3.0);
}

#[test]
fn an_awake_actor_runs_anywhere_and_changes_rooms() {
    let mut play = two_rooms(r#"place "clock" 25 5 { awake; }; place "wolf" 25 10 { awake; }"#);
    play.wait(180);
    assert_eq!(play.variable("n"), 1.0);
    assert!(play.first("wolf").position().x < 19.0);
}

#[test]
fn a_mob_is_neither_led_nor_thrown_out_of_its_room() {
    let mut play = two_rooms(r#"place "wolf" 19 5 { move "drift" to="point(40, 5)"; every "0.5s" { knockback 4; }; }"#);
    play.wait(200);
    assert!(play.first("wolf").position().x < 20.0);
}

#[test]
fn the_hero_cannot_shove_a_mob_out_of_its_room() {
    let mut play = two_rooms(r#"place "wolf" 19 10 { move "still"; }"#);
    play.hold(walk(1.0, 0.0), 240);
    assert!(play.first("wolf").position().x < 20.0);
}

#[test]
fn a_mob_does_not_strike_from_outside_the_room() {
    let mut play = two_rooms(r#"place "archer" 20.5 12"#);
    walk_to_x(&mut play, 19.8);
    play.wait(120);
    assert_eq!(play.stage().shots.len(), 0);
    assert_eq!(play.hero().health, 100.0);
}

#[test]
fn shots_in_flight_do_not_follow_the_hero_out() {
    let mut play = two_rooms(r#"place "archer" 5 10"#);
    walk_to_x(&mut play, 20.5);
    let health = play.hero().health;
    assert!(!play.stage().shots.is_empty());
    play.wait(300);
    assert_eq!(play.hero().health, health);
}

#[test]
fn a_trap_in_the_wall_of_the_next_room_does_not_strike_through() {
    let mut play = two_rooms(r#"prop "dot" 20.5 10 { every "0.2s" { cast "blast"; }; }"#);
    walk_to_x(&mut play, 19.0);
    play.wait(60);
    assert_eq!(play.hero().health, 100.0);
}

#[test]
fn the_hero_strikes_a_thing_on_the_border_but_no_sleeper() {
    let mut play = two_rooms(r#"place "post" 20.5 12; prop "dot" 20.5 8 { health 5; on "hit" { set "n" 1; }; }"#);
    walk_to_x(&mut play, 19.0);
    play.cast(0, vec2(21.0, 10.0));
    play.wait(10);
    assert_eq!(play.healths("post"), [100.0]);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn a_sleeper_answers_send_so_that_a_far_gate_opens() {
    let top = r#"actor "gate" { body "fixed"; state "shut" { blocks; on "open" goto="open"; }; state "open"; }"#;
    let scene = format!(r#"{GRID}place "gate" 30.5 16; after "1s" {{ send "open" to="gate"; }}"#);
    let mut play = Play::room(&scene, "", top);
    assert!(!play.stage().walls.is_open(ivec2(30, 15)));
    play.wait(62);
    assert!(play.first("gate").is_asleep());
    assert!(play.stage().walls.is_open(ivec2(30, 15)));
}

#[test]
fn the_heros_summon_follows_from_room_to_room() {
    let mut play = two_rooms("");
    play.cast(1, vec2(12.0, 10.0));
    walk_to_x(&mut play, 26.0);
    play.wait(60);
    assert!(play.first("pup").position().x > 23.0);
}

#[test]
fn a_sleeping_boss_shows_no_bar() {
    let mut play = two_rooms(r#"place "post" 27 5 { bar "Boss" "health" of="max-health" wide=#true; }"#);
    assert_eq!(play.world.hud(play.tables()).bars().count(), 0);
    walk_to_x(&mut play, 21.0);
    assert_eq!(play.world.hud(play.tables()).bars().count(), 1);
}

#[test]
fn an_actor_gives_its_own_room_its_light() {
    let mut play = two_rooms(r##"prop "dot" 30 5 { ambient "#000"; }"##);
    assert_eq!(play.world.mood(play.tables()).ambient.x, 1.0);
    walk_to_x(&mut play, 21.0);
    assert_eq!(play.world.mood(play.tables()).ambient.x, 0.0);
}

#[test]
fn a_thing_on_the_border_is_used_from_both_sides_and_one_beyond_it_is_not() {
    for (x, uses) in [(20.5, 1.0), (21.1, 0.0)] {
        let mut play = two_rooms(&format!(r#"prop "dot" {x} 10 {{ on "use" {{ set "n" "n + 1"; }}; }}"#));
        walk_to_x(&mut play, 20.1);
        play.press(Button::Talk);
        assert_eq!(play.variable("n"), uses, "{x}");
    }
}

#[test]
fn an_awake_thing_on_the_border_is_struck_from_next_door() {
    let mut play = two_rooms(r#"prop "dot" 20.5 8 { awake; health 5; on "hit" { set "n" 1; }; }"#);
    walk_to_x(&mut play, 19.0);
    play.cast(0, vec2(21.0, 10.0));
    play.wait(10);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn a_gate_that_shuts_on_entered_shuts_behind_the_hero() {
    let top = r#"actor "shutter" { snap; body "floats"; state "open" { on "entered" goto="shut"; }; state "shut" { blocks; }; }"#;
    let mut play = Play::room(&format!(r#"{GRID}place "shutter" 20 10"#), "", top);
    play.hold(walk(0.0, 1.0), 6);
    walk_to_x(&mut play, 20.9);
    walk_to_x(&mut play, 18.0);
    walk_to_x(&mut play, 21.4);
    play.hold(walk(-1.0, 0.0), 10);
    assert!(!play.stage().walls.is_open(ivec2(20, 10)));
    assert!(play.hero().position().x > 21.0);
}

#[test]
fn a_teleport_to_another_room_wakes_it_with_no_slide() {
    let mut play = two_rooms(r#"place "greeter" 25 5; after "1s" { teleport "point(26, 10)" who="hero"; }"#);
    play.wait(61);
    assert_eq!(play.stage().camera.x, 30.0);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn entered_comes_each_time_and_only_once_the_hero_is_clear_of_the_doorway() {
    let mut play = two_rooms(r#"place "greeter" 25 5"#);
    walk_to_x(&mut play, 21.1);
    assert_eq!(play.variable("n"), 0.0);
    walk_to_x(&mut play, 21.5);
    assert_eq!(play.variable("n"), 1.0);
    walk_to_x(&mut play, 17.0);
    walk_to_x(&mut play, 24.0);
    assert_eq!(play.variable("n"), 2.0);
}

#[test]
fn entered_comes_on_arriving_in_a_scene_with_no_rooms() {
    let mut play = Play::room(r#"place "greeter" 35 5"#, "", ACTORS);
    play.wait(30);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn in_room_counts_the_actors_own_room_and_for_the_scene_the_heros() {
    let mut play = two_rooms(
        r#"var "own" 0; place "post" 5 5; place "post" 25 5; place "post" 26 5
           prop "dot" 27 5 { enter { set "own" "in-room(post)"; }; }; every "0.1s" { set "n" "in-room(post)"; }"#,
    );
    play.wait(10);
    assert_eq!(play.variable("own"), 2.0);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn in_room_counts_the_whole_of_a_scene_with_no_rooms() {
    let play = Play::room(r#"place "post" 5 5; place "post" 35 5; enter { set "n" "in-room(post)"; }"#, "", "");
    assert_eq!(play.variable("n"), 2.0);
}

#[test]
fn in_turns_a_mob_sleeps_and_keeps_to_its_room() {
    let mut play = two_rooms(r#"turns; place "wolf" 25.5 5.5 { move "chase" to="point(5, 5)"; }; place "clock" 27 15"#);
    walk_to_x(&mut play, 19.0);
    assert_eq!(play.first("wolf").position(), vec2(25.5, 5.5));
    assert_eq!(play.variable("n"), 0.0);
    walk_to_x(&mut play, 28.0);
    assert_eq!(cell_of(play.first("wolf").position()).x, 20);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn a_heavy_replay_crosses_rooms_alike() {
    let mut play = two_rooms(r#"place "archer" 5 12; place "wolf" 27 10; place "clock" 25 5"#);
    play.hold(walk(1.0, 0.0), 170);
    play.hold(walk(-1.0, 0.0), 90);
    let mut replay = Replay::new(&play.recording, &play.quest, true).unwrap();
    while replay.step(&mut Vec::new()).unwrap() {}
    assert!(*replay.world() == play.world);
}

#[test]
fn a_reload_with_no_edit_changes_nothing_even_in_a_slide() {
    let mut play = two_rooms(r#"place "archer" 5 12; place "wolf" 27 10; place "greeter" 25 5"#);
    for _ in 0..40 {
        play.hold(walk(1.0, 0.0), 5);
        assert!(play.world.reloaded(&play.quest, &play.quest) == play.world);
    }
}

#[test]
fn an_edit_that_takes_the_rooms_away_wakes_everyone_and_greets_nobody_twice() {
    let mut play = two_rooms(r#"place "wolf" 27 10; place "greeter" 5 5"#);
    play.wait(5);
    play.edit(GRID, "");
    play.wait(60);
    assert!(play.first("wolf").position().x < 25.0);
    assert_eq!(play.stage().shown_area(1.0), None);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn an_edit_that_adds_rooms_puts_the_far_ones_to_sleep() {
    let mut play = Play::room(r#"/* rooms */ place "wolf" 27 10"#, "", ACTORS);
    play.edit("/* rooms */", GRID);
    play.wait(60);
    assert_eq!(play.first("wolf").position(), vec2(27.0, 10.0));
    assert_eq!(play.stage().camera.x, 10.0);
}
