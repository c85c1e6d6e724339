//! Moving, talking, doors and the camera.

use crate::harness::*;

#[test]
fn diagonals_are_no_faster() {
    for way in [walk(1.0, 0.0), walk(1.0, 1.0), walk(-1.0, 1.0)] {
        let mut play = Play::room("", "", "");
        play.hold(way, 60);
        assert_near(play.hero().position().distance(vec2(10.0, 10.0)), 5.0, 0.01);
    }
}

#[test]
fn the_hero_slides_along_a_wall() {
    let mut play = Play::room(r#"marker "start" 29 3"#, "", "");
    play.hold(walk(1.0, 1.0), 120);
    assert_near(play.hero().position().x, 29.65, 0.01);
    assert_near(play.hero().position().y, 3.0 + 2.0 * 5.0 / 2f32.sqrt(), 0.05);
}

#[test]
fn the_hero_is_led_round_a_corner_but_not_along_a_whole_wall() {
    for (y, through) in [(14.7, true), (16.3, true), (14.2, false)] {
        let mut play = Play::room(&format!("marker \"start\" 28 {y}"), "", "");
        play.hold(walk(1.0, 0.0), 60);
        assert_eq!(play.hero().position().x > 31.0, through, "from y {y}");
    }
}

#[test]
fn no_speed_or_knockback_goes_through_a_wall() {
    let mut play = Play::room("", r#"speed 100000; every "0.1s" { knockback 100000; }"#, "");
    for way in [walk(1.0, 0.0), walk(1.0, -1.0), walk(-1.0, 0.0)] {
        play.hold(way, 5);
        assert!(play.hero().position().x < 30.0);
        assert!(play.stage().walls.is_open(play.hero().position().as_ivec2()));
    }
}

#[test]
fn the_camera_leads_follows_smoothly_and_stays_inside_the_map() {
    let mut play = Play::room(r#"marker "start" 3 15.5"#, "", "");
    let mut led = false;
    for _ in 0..500 {
        play.step(walk(1.0, 0.0));
        let stage = play.stage();
        let screen = stage.screen(play.tables());
        assert!(screen.min.min_element() >= -1e-3);
        assert!(screen.max.cmple(vec2(40.001, 20.001)).all());
        assert!(screen.contains(play.hero().position()));
        assert!(stage.camera.distance(stage.previous_camera) < 0.2);
        led |= (16.0..24.0).contains(&play.hero().position().x) && stage.camera.x > play.hero().position().x + 0.3;
    }
    assert!(led);
}

const SHOP: &str = r#"
    actor "keeper" { body "fixed"; talk "shop"; }
    dialogue "shop" {
        say "You have {n}." if="n > 0"
        say "Well?" {
            choice "Buy" { say "What?" {
                choice "Tools" { say "Which?" { choice "Spade" { set "n" "n + 5"; }; choice "Back" { back; }; }; }
            }; }
            choice "Sell" if="n > 0"
            choice "Bye"
        }
    }"#;

#[test]
fn a_dialogue_is_a_tree_walked_with_a_stack_while_the_world_waits() {
    let mut play = Play::room(r#"place "keeper" 11 10"#, "", SHOP);
    play.press(Button::Talk);
    let time = play.stage().time_ticks;
    assert_eq!(play.choices(), ["Buy", "Bye"]);
    for label in ["Buy", "Tools", "Back"] {
        play.choose(label);
    }
    assert_eq!(play.choices(), ["Tools"]);
    play.press(Button::Back);
    assert_eq!(play.choices(), ["Buy", "Bye"]);
    for label in ["Buy", "Tools", "Spade"] {
        play.choose(label);
    }
    assert_eq!(play.variable("n"), 5.0);
    assert_eq!(play.stage().time_ticks, time);
    play.press(Button::Talk);
    assert_eq!(play.line().as_deref(), Some("You have 5."));
    play.press(Button::Talk);
    assert_eq!(play.choices(), ["Buy", "Sell", "Bye"]);
}

#[test]
fn nobody_answers_from_out_of_reach() {
    let mut play = Play::room(r#"place "keeper" 14 10"#, "", SHOP);
    play.press(Button::Talk);
    assert!(play.world.panel(play.tables()).is_none());
}

#[test]
fn a_door_never_shuts_on_the_hero_and_shoves_others_to_the_heros_side() {
    let top = r#"actor "gate" { body "floats"; blocks if="time > 1s"; }; actor "pet" { size 0.3; }"#;
    let mut play = Play::room(r#"marker "start" 30.5 15.5; place "gate" 30.5 16"#, "", top);
    play.wait(120);
    assert!(play.stage().walls.is_open(ivec2(30, 15)));
    play.hold(walk(1.0, 0.0), 20);
    assert!(!play.stage().walls.is_open(ivec2(30, 15)));
    assert!(play.hero().position().x > 31.0);

    let mut play = Play::room(r#"place "pet" 30.6 15.5; place "gate" 30.5 16"#, "", top);
    play.wait(120);
    assert!(play.first("pet").position().x < 30.0);
}

#[test]
fn a_glide_gains_speed_slowly_and_coasts_on() {
    let mut play = Play::room("", r#"move "steer" glide="0.4s""#, "");
    play.hold(walk(1.0, 0.0), 5);
    assert_near(play.hero().velocity.x, 1.0, 0.1);
    play.hold(walk(1.0, 0.0), 115);
    let let_go_at = play.hero().position().x;
    play.wait(180);
    assert_near(play.hero().position().x - let_go_at, 1.9, 0.1);
}

#[test]
fn a_drifter_rebounds_inside_its_area_and_never_sticks_to_an_edge() {
    let scene = r#"marker "pen" 15 5 width=4 height=3; place "moth" 16 6"#;
    let mut play = Play::room(scene, "", r#"actor "moth" { body "floats"; move "drift" within="pen"; }"#);
    let mut rebounds = 0;
    let mut ticks_on_edge = 0;
    for _ in 0..1200 {
        play.wait(1);
        let position = play.first("moth").position();
        assert_eq!(position, position.clamp(vec2(15.0, 5.0), vec2(19.0, 8.0)));
        if [15.0, 19.0].contains(&position.x) || [5.0, 8.0].contains(&position.y) {
            rebounds += 1;
            ticks_on_edge += 1;
        } else {
            ticks_on_edge = 0;
        }
        assert!(ticks_on_edge <= 2);
    }
    assert!(rebounds > 10);
}

#[test]
fn a_chaser_finds_the_doorway() {
    let mut play =
        Play::room(r#"place "wolf" 35 5"#, "", r#"actor "wolf" { speed 6; move "chase" to="hero" keep=1; }"#);
    play.until(420, |play| play.first("wolf").position().distance(play.hero().position()) <= 1.0);
}

#[test]
fn bodies_that_appear_in_a_heap_spread_out() {
    let mut play =
        Play::room(r#"enter { spawn "ant" at="point(20, 10)" count=12; }"#, "", r#"actor "ant" { size 0.3; }"#);
    play.wait(120);
    let ants = play.living("ant");
    for (place, ant) in ants.iter().enumerate() {
        for other in &ants[..place] {
            assert!(ant.position().distance(other.position()) > 0.55);
        }
    }
}

#[test]
fn an_actor_is_found_at_its_new_position_in_the_very_tick_that_it_jumps() {
    let top = r#"actor "wolf" { side "night"; range 3; move "chase"; }"#;
    let mut play = Play::room(r#"place "wolf" 25 5"#, r#"body "floats"; move "pointer""#, top);
    play.step(idle().aiming(vec2(23.0, 5.0)));
    assert!(play.first("wolf").position().x < 25.0);
}
