//! What walls stop, and what the tiles of an actor that `blocks` do not.

use crate::harness::*;

const CHEST: &str = r#"dialogue "lid" { say "It opens."; }
    actor "chest" { body "floats"; size 1.5; talk "lid" reach=3; on "touch" { set "n" 1; }; }"#;

#[test]
fn talk_and_touch_pass_over_low_tiles_and_not_through_walls() {
    for (row, is_reached) in [(3.5, true), (10.5, false)] {
        let scene = format!(r#"marker "start" 29 {row}; place "chest" 31.2 {row}"#);
        let mut play = Play::room(&scene, "", CHEST);
        play.hold(walk(1.0, 0.0), 20);
        assert_eq!(play.variable("n") == 1.0, is_reached, "touch in row {row}");
        play.press(Button::Talk);
        assert_eq!(play.line().is_some(), is_reached, "talk in row {row}");
    }
}

#[test]
fn a_spawn_aimed_into_a_wall_lands_on_the_near_side() {
    for (from, step) in [(29.6, 1.2), (31.4, -1.2)] {
        let scene = format!(r#"place "post" {from} 10 {{ enter {{ spawn "coin" at="offset(here, {step}, 0)"; }}; }}"#);
        let mut play = Play::room(&scene, "", r#"actor "coin" { body "loose"; }"#);
        play.wait(2);
        assert_eq!(play.first("coin").position().x < 30.0, from < 30.0, "from {from}");
    }
}

#[test]
fn an_actor_that_blocks_is_open_to_blows_from_every_side() {
    let deliveries =
        [r#"area "circle" radius=4"#, r#"area "line" radius=4"#, "projectile speed=12", "projectile speed=90"];
    for delivery in deliveries {
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            for feet in [0.1, 0.5] {
                let middle = vec2(15.5, 10.5);
                let start = middle + way * 3.0;
                let scene = format!(
                    r#"marker "start" {} {}; place "post" 15.5 {} {{ blocks; }}"#,
                    start.x,
                    start.y,
                    middle.y + 0.5 + feet - 0.1
                );
                let mut play =
                    Play::room(&scene, r#"hotbar "blow""#, &format!(r#"ability "blow" {{ {delivery}; damage 1; }}"#));
                play.cast(0, middle);
                play.wait(40);
                assert_eq!(play.healths("post"), [99.0], "{delivery} from {way}, feet {feet}");
            }
        }
    }
}

#[test]
fn an_actor_that_blocks_is_touched_and_talked_to_at_any_of_its_tiles() {
    let gate = r#"place "post" 15.5 13 { blocks width=3 height=6; talk "lid" reach=0.5; on "touch" { set "n" 1; }; }"#;
    let mut play = Play::room(gate, "", CHEST);
    play.hold(walk(1.0, 0.0), 90);
    assert!(play.hero().position().x < 14.0);
    assert_eq!(play.variable("n"), 1.0);
    play.press(Button::Talk);
    assert_eq!(play.line().as_deref(), Some("It opens."));
}
