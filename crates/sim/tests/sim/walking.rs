//! Moving, talking, doors and the camera.

use crate::harness::*;

#[test]
fn diagonals_are_no_faster() {
    for way in [walk(1.0, 0.0), walk(1.0, 1.0), walk(-1.0, 1.0)] {
        let mut play = Play::room("", "", "");
        play.hold(way, 60);
        assert_near(play.hero().at.distance(vec2(10.0, 10.0)), 5.0, 0.01);
    }
}

#[test]
fn the_hero_slides_along_a_wall() {
    let mut play = Play::room(r#"marker "start" 29 3"#, "", "");
    play.hold(walk(1.0, 1.0), 120);
    assert_near(play.hero().at.x, 29.65, 0.01);
    assert_near(play.hero().at.y, 3.0 + 2.0 * 5.0 / 2f32.sqrt(), 0.05);
}

#[test]
fn the_hero_is_led_round_a_corner_but_not_along_a_whole_wall() {
    for (y, through) in [(14.7, true), (16.3, true), (14.2, false)] {
        let mut play = Play::room(&format!("marker \"start\" 28 {y}"), "", "");
        play.hold(walk(1.0, 0.0), 60);
        assert_eq!(play.hero().at.x > 31.0, through, "from y {y}");
    }
}

#[test]
fn no_speed_or_knockback_goes_through_a_wall() {
    let mut play = Play::room("", r#"speed 100000; every "0.1s" { knockback 100000; }"#, "");
    for way in [walk(1.0, 0.0), walk(1.0, -1.0), walk(-1.0, 0.0)] {
        play.hold(way, 5);
        assert!(play.hero().at.x < 30.0 && play.stage().is_open(play.hero().at.as_ivec2()));
    }
}

#[test]
fn the_camera_leads_follows_smoothly_and_stays_inside_the_map() {
    let mut play = Play::room(r#"marker "start" 3 15.5"#, "", "");
    let mut led = false;
    for _ in 0..500 {
        play.step(walk(1.0, 0.0));
        let (stage, screen) = (play.stage(), play.stage().screen());
        assert!(screen.min.min_element() >= -1e-3 && screen.max.cmple(vec2(40.001, 20.001)).all());
        assert!(screen.contains(play.hero().at) && stage.camera.distance(stage.camera_was) < 0.2);
        led |= (16.0..24.0).contains(&play.hero().at.x) && stage.camera.x > play.hero().at.x + 0.3;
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
    let time = play.stage().time;
    assert_eq!(play.choices(), ["Buy", "Bye"]);
    ["Buy", "Tools", "Back"].iter().for_each(|label| play.choose(label));
    assert_eq!(play.choices(), ["Tools"]);
    play.press(Button::Back);
    assert_eq!(play.choices(), ["Buy", "Bye"]);
    ["Buy", "Tools", "Spade"].iter().for_each(|label| play.choose(label));
    assert_eq!((play.var("n"), play.stage().time), (5.0, time));
    play.press(Button::Talk);
    assert!(matches!(play.world.panel(play.q()).unwrap().kind, PanelKind::Talk { text: "You have 5.", .. }));
    play.press(Button::Talk);
    assert_eq!(play.choices(), ["Buy", "Sell", "Bye"]);
}

#[test]
fn nobody_answers_from_out_of_reach() {
    let mut play = Play::room(r#"place "keeper" 14 10"#, "", SHOP);
    play.press(Button::Talk);
    assert!(play.world.panel(play.q()).is_none());
}

#[test]
fn a_door_never_shuts_on_the_hero_and_shoves_others_to_the_heros_side() {
    let top = r#"actor "gate" { body "floats"; blocks if="time > 1s"; }; actor "pet" { size 0.3; }"#;
    let mut play = Play::room(r#"marker "start" 30.5 15.5; place "gate" 30.5 16"#, "", top);
    play.wait(120);
    assert!(play.stage().is_open(ivec2(30, 15)));
    play.hold(walk(1.0, 0.0), 20);
    assert!(!play.stage().is_open(ivec2(30, 15)) && play.hero().at.x > 31.0);

    let mut play = Play::room(r#"place "pet" 30.6 15.5; place "gate" 30.5 16"#, "", top);
    play.wait(120);
    assert!(play.the("pet").at.x < 30.0);
}
