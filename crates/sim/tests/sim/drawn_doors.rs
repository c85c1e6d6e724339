//! Doors of any shape, and doors that are drawn on or in a wall.

use crate::drawn::{fence, object, through, wall};
use crate::harness::*;

const OUT: &str = r#"door "out" to="yard""#;
const NAMED: &str = r#"name="out""#;

/// Houses whose fronts face the hero at about x = 8: one of whole cells, and one that is a shape.
fn houses() -> [(f32, String); 2] {
    [8.0, 8.2].map(|front| (front, wall([front, 4.0, 4.0, 7.0])))
}

fn door(area: [f32; 4]) -> String {
    object(NAMED, area, "")
}

#[test]
fn a_door_on_or_in_a_wall_is_entered_by_walking_against_it() {
    for (front, house) in houses() {
        let doors = [
            door([front, 7.0, 1.0, 1.0]),
            door([front - 0.2, 7.0, 1.0, 1.0]),
            door([front + 0.4, 6.5, 2.0, 2.0]),
            object(NAMED, [front + 0.5, 7.7, 0.0, 0.0], "<point/>"),
            object(NAMED, [front + 0.1, 6.5, 2.0, 2.0], "<ellipse/>"),
            through(NAMED, "polyline", &[(front, 6.0), (front, 9.0)]),
        ];
        for door in doors {
            for (scene, hero) in [("", ""), ("", r#"move "steer" glide=0.5"#), ("turns", "")] {
                let mut play = Play::field(&[house.clone(), door.clone()], &format!("{OUT}; {scene}"), hero, "");
                assert!(play.leaves_by(walk(1.0, 0.0), 150), "{door} in {house} with {scene}{hero}");
            }
        }
    }
}

#[test]
fn walking_along_a_wall_or_standing_by_it_does_not_enter_its_door() {
    for (front, house) in houses() {
        let mut play = Play::field(&[house, door([front, 5.0, 1.0, 1.0])], OUT, "", "");
        assert!(!play.leaves_by(walk(1.0, 0.0), 90));
        assert!(!play.leaves_by(walk(0.0, -1.0), 24));
        assert!(!play.leaves_by(idle(), 60));
        assert!(play.leaves_by(walk(1.0, 0.0), 30));
    }
}

#[test]
fn in_turns_the_step_before_a_door_in_a_wall_does_not_enter_it() {
    let mut play =
        Play::field(&[wall([6.0, 4.0, 4.0, 7.0]), door([6.0, 7.0, 1.0, 1.0])], &format!("{OUT}; turns"), "", "");
    play.hold(walk(1.0, 0.0), 12);
    assert!(!play.leaves_by(idle(), 60));
    play.step(walk(1.0, 0.0));
    assert!(play.leaves_by(idle(), 60));
}

#[test]
fn a_door_is_not_entered_from_the_back_of_its_house_or_through_a_fence() {
    let from_behind = [wall([8.0, 0.0, 2.0, 14.0]), door([9.0, 7.0, 1.0, 1.0])];
    let fenced = [fence(&[(8.2, 0.0), (8.2, 14.0)]), door([8.5, 7.0, 1.0, 1.0])];
    let fenced_point = [fence(&[(8.2, 0.0), (8.2, 14.0)]), object(NAMED, [8.35, 7.5, 0.0, 0.0], "<point/>")];
    for objects in [from_behind, fenced, fenced_point] {
        assert!(!Play::field(&objects, OUT, "", "").leaves_by(walk(1.0, 0.0), 120), "{objects:?}");
    }
}

#[test]
fn a_gate_that_blocks_keeps_a_door_shut_until_it_opens() {
    let gate = r#"actor "gate" { body "fixed"; size 0; blocks width=1 height=1 if="time < 3"; }"#;
    let gap = [wall([8.0, 0.0, 1.0, 7.0]), wall([8.0, 8.0, 1.0, 6.0])];
    let no_gap = [wall([8.0, 0.0, 1.0, 7.0]), wall([8.0, 7.0, 1.0, 7.0])];
    for [upper, lower] in [gap, no_gap] {
        let scene = format!(r#"{OUT}; place "gate" 8.5 8"#);
        let mut play = Play::field(&[upper, lower, door([8.0, 7.0, 1.0, 1.0])], &scene, "", gate);
        assert!(!play.leaves_by(walk(1.0, 0.0), 170));
        assert!(play.leaves_by(walk(1.0, 0.0), 60));
    }
}

#[test]
fn a_hero_who_arrives_at_a_door_in_a_wall_must_stop_pushing_first() {
    for (front, house) in houses() {
        let porch = r#"scene "porch" extends="bare" { hero "me" at="start"; enter { go "field" at="out"; }; }"#;
        let quest = crate::drawn::field_quest(&[house, door([front, 7.0, 1.0, 1.0])], OUT, "", porch);
        let mut play = Play::scene(quest, "porch", 0);
        assert!(play.leaves_by(walk(1.0, 0.0), 30));
        assert!(!play.leaves_by(walk(1.0, 0.0), 90));
        play.wait(1);
        assert!(play.leaves_by(walk(1.0, 0.0), 30));
    }
}

#[test]
fn a_shaped_door_is_taken_on_its_shape_and_not_in_the_corner_of_its_box() {
    let round = object(NAMED, [8.0, 7.4, 4.0, 4.0], "<ellipse/>");
    let slanted = through(NAMED, "polyline", &[(7.0, 10.0), (11.0, 6.0)]);
    for (door, x) in [(round, 9.38), (slanted, 9.5)] {
        let mut play = Play::field(&[door], OUT, "", "");
        while play.stage().darkness() == 0.0 || play.world.ticks() < 20 {
            assert!(play.world.ticks() < 200);
            play.step(walk(1.0, 0.0));
        }
        assert_near(play.hero().position().x, x, 0.1);
    }
}

#[test]
fn every_way_out_that_a_bot_is_told_of_leads_out() {
    for scene in ["", "turns"] {
        let objects = [wall([8.2, 4.0, 4.0, 7.0]), door([8.3, 7.0, 1.0, 1.0])];
        let play = Play::field(&objects, &format!("{OUT}; {scene}"), "", "");
        let ways = play.world.ways_out(play.tables());
        assert!(!ways.is_empty());
        for way in ways {
            let mut play = play.clone();
            play.world.place_hero(&play.quest, 0, Some(way.stand));
            play.wait(1);
            assert!(play.leaves_by(idle().walking(way.push.normalize_or_zero()), 60), "{way:?} {scene}");
        }
    }
}
