//! Walls and regions that are shapes, in play. How a body slides among them is tested in `tilemap`.

use crate::drawn::{fence, object, through, wall};
use crate::harness::*;
use crate::sampler::mashing;
use crate::speed::steady_allocations;

const GUN: &str = r#"ability "gun" { projectile speed=900; damage 1; }"#;
const BLAST: &str = r#"ability "blast" { area "circle" radius=9; damage 1; }"#;
const PEN: [(f32, f32); 6] = [(2.2, 4.3), (9.0, 7.2), (6.1, 7.6), (9.3, 8.1), (2.6, 11.4), (2.2, 4.3)];

/// One of each kind of shape, which row 7.5 first meets at x = 8.25.
fn each_shape(class: &str) -> [String; 6] {
    let class = format!("class=\"{class}\"");
    [
        object(&class, [8.25, 1.0, 0.1, 12.0], ""),
        object(&format!("{class} rotation=\"90\""), [9.0, 1.0, 12.0, 0.75], ""),
        object(&class, [8.25, 3.5, 1.5, 8.0], "<ellipse/>"),
        object(&class, [8.25, 3.5, 1.5, 8.0], "<capsule/>"),
        through(&class, "polygon", &[(6.0, 2.0), (9.0, 2.0), (9.0, 9.0), (8.25, 9.0), (8.25, 3.0), (6.0, 3.0)]),
        through(&class, "polyline", &[(7.0, 1.0), (8.25, 5.0), (8.25, 13.0)]),
    ]
}

fn is_in_pen(position: Vec2) -> bool {
    wickmoor_tilemap::geometry::Outline::polygon(PEN.map(Vec2::from).to_vec()).contains(position)
}

#[test]
fn each_kind_of_shape_stops_feet_where_it_is_drawn() {
    for shape in each_shape("wall").into_iter().chain(each_shape("low")) {
        for (speed, ticks) in [(5, 50), (300, 1)] {
            let mut play = Play::field(
                std::slice::from_ref(&shape),
                "",
                &format!("speed {speed}; move \"drift\" to=\"offset(home, 9, 0)\""),
                "",
            );
            play.wait(ticks);
            assert!(play.hero().position().distance(vec2(7.9, 7.5)) < 0.01, "{shape}: {}", play.hero().position());
        }
    }
}

#[test]
fn a_wall_shape_stops_shots_areas_and_sight_and_a_low_one_does_not() {
    let scene = r#"place "watcher" 11.5 7.5"#;
    let top =
        format!(r#"{GUN}; {BLAST}; actor "watcher" extends="post" {{ every 0.1 {{ set "n" 1 if="sees(hero)"; }}; }}"#);
    for (class, health, seen) in [("wall", 100.0, 0.0), ("low", 98.0, 1.0)] {
        for shape in each_shape(class) {
            let mut play = Play::field(std::slice::from_ref(&shape), scene, r#"hotbar "gun" "blast""#, &top);
            for slot in [0, 1] {
                play.cast(slot, vec2(11.5, 7.5));
                play.wait(40);
            }
            assert_eq!(play.healths("watcher"), [health], "{shape}");
            assert_eq!(play.variable("n"), seen, "{shape}");
        }
    }
}

#[test]
fn no_shot_of_a_multitude_leaves_a_pen_of_lines_and_nor_does_its_blast() {
    let top = r#"ability "ring" { pattern count=90 fan=360; projectile speed="random(1, 400)"
                     on-expiry { cast "pop"; }; }
                 ability "pop" { area "circle" radius=3; damage 1; }"#;
    let mut play = Play::field(&[fence(&PEN)], r#"place "post" 1.5 7.5"#, r#"every 0.1 { cast "ring"; }"#, top);
    let mut most_shots = 0;
    for _ in 0..60 {
        play.wait(1);
        most_shots = most_shots.max(play.stage().shots.len());
        assert!(play.stage().shots.iter().all(|shot| is_in_pen(shot.position)));
    }
    assert!(most_shots > 50);
    assert_eq!(play.healths("post"), [100.0]);
}

#[test]
fn a_crowd_that_is_knocked_about_stays_in_a_pen_of_lines() {
    let top = r#"actor "sheep" { side "night"; health 1e6; size 0.3; speed 9; move "flee" to="hero"; }
                 ability "boom" { area "circle" radius=9; knockback 40; }"#;
    let scene = r#"enter { spawn "sheep" count=80 at="near(hero, 0.8)"; }"#;
    let mut play = Play::field(&[fence(&PEN)], scene, r#"every 0.5 { cast "boom"; }"#, top);
    for tick in 0..150 {
        play.step(mashing(tick));
        for actor in play.living("sheep") {
            assert!(is_in_pen(actor.position()), "at tick {tick}");
            assert!(play.stage().walls.fits(actor.position(), 0.3), "at tick {tick}");
        }
    }
    assert_eq!(play.living("sheep").len(), 80);
}

#[test]
fn a_dash_stops_at_a_line_and_a_summon_appears_before_it() {
    let top = r#"actor "pet"; ability "rush" { dash 8; }; ability "call" { summon "pet" at="aim"; }"#;
    let mut play = Play::field(&[fence(&[(6.3, 0.0), (6.3, 14.0)])], "", r#"hotbar "rush" "call""#, top);
    play.cast(0, vec2(15.0, 7.5));
    play.wait(60);
    assert_near(play.hero().position().x, 5.95, 0.001);
    play.cast(1, vec2(9.0, 2.0));
    play.wait(30);
    assert!(play.first("pet").position().x < 6.3);
}

#[test]
fn whoever_is_put_inside_a_shape_comes_out_beside_it() {
    let rock = object(r#"class="wall""#, [2.0, 4.0, 6.0, 6.0], "<ellipse/>");
    let scene =
        r#"marker "rock" 2 4 width=6 height=6; enter { spawn "rat" count=30 at="anywhere(rock)"; }; spread "rat" 30"#;
    let play = Play::field(&[rock], scene, "", r#"actor "rat" { size 0.35; }"#);
    assert_near(play.hero().position().distance(vec2(5.0, 7.0)), 3.35, 0.15);
    assert_eq!(play.living("rat").len(), 60);
    assert!(play.living("rat").iter().all(|rat| rat.position().distance(vec2(5.0, 7.0)) > 3.34));
}

#[test]
fn a_shape_that_is_drawn_over_the_hero_in_play_moves_it_out() {
    let mut play = Play::field(&[], "", "", "");
    play.redraw("field.tmx", &[wall([4.2, 2.2, 5.0, 9.0])]);
    assert_near(play.hero().position().x, 3.85, 0.05);
}

#[test]
fn something_that_stands_in_a_shape_is_struck_from_its_own_side_only() {
    for (x, health) in [(6.4, 99.0), (8.9, 100.0)] {
        let scene = format!("place \"post\" {x} 7.5");
        let mut play = Play::field(&[wall([6.1, 1.1, 3.0, 12.0])], &scene, r#"hotbar "blast""#, BLAST);
        play.cast(0, Vec2::ZERO);
        play.wait(30);
        assert_eq!(play.healths("post"), [health]);
    }
}

#[test]
fn a_fog_remembers_nothing_beyond_a_line() {
    let play = Play::field(&[fence(&[(6.2, 0.0), (6.2, 14.0)])], "fog remembers=#true", "reveal 6", "");
    assert_eq!(play.stage().explored.get(ivec2(5, 7)), Some(true));
    assert_eq!(play.stage().explored.get(ivec2(6, 7)), Some(false));
}

#[test]
fn in_turns_no_step_crosses_a_line_or_ends_in_a_shape() {
    let shapes = [fence(&[(7.0, 0.0), (7.0, 14.0)]), object(r#"class="wall""#, [6.3, 4.3, 0.4, 0.4], "<ellipse/>")];
    let mut play = Play::field(&shapes, "turns", "", "");
    play.hold(walk(1.0, 0.0), 120);
    assert_eq!(play.hero().position(), vec2(6.5, 7.5));
    play.hold(walk(0.0, -1.0), 120);
    assert_eq!(play.hero().position(), vec2(6.5, 5.5));
}

#[test]
fn a_region_is_its_own_shape_and_not_its_box() {
    let triangle = through(r#"name="bog""#, "polygon", &[(2.0, 2.0), (12.0, 2.0), (12.0, 12.0)]);
    let scene = r#"enter { spawn "frog" count=40 at="anywhere(bog)"; }
        state "dry" { when "inside(bog, hero)" goto="wet"; }; state "wet" { enter { set "n" "x(hero)"; }; }"#;
    let frog = r#"actor "frog" { body "floats"; speed 9; move "drift" within="bog"; }"#;
    let mut play = Play::field(&[triangle], scene, "", frog);
    while play.variable("n") == 0.0 {
        assert!(play.living("frog").iter().all(|frog| frog.position().x > frog.position().y - 0.001));
        assert!(play.world.ticks() < 90);
        play.step(walk(1.0, 0.0));
    }
    assert_near(play.variable("n"), 7.5, 0.1);
}

#[test]
fn a_world_among_shapes_plays_on_alike_when_restored_and_allocates_nothing() {
    let gun = r#"ability "gun" { cooldown 0.2; projectile speed=9; }"#;
    let mut play = Play::field(&each_shape("wall"), "", r#"hotbar "gun""#, gun);
    let mut restored = play.world.clone();
    for tick in 0..300 {
        let input = walk(1.0, (tick / 40 % 3) as f32 - 1.0).holding(Button::Action);
        play.step(input);
        restored = World::from_bytes(&restored.to_bytes()).unwrap();
        restored.step(&play.quest, input, &mut Vec::new());
        assert_eq!(restored.hash(), play.world.hash());
    }
    let pacing = |tick| walk(1.0, if tick % 60 < 30 { 1.0 } else { -1.0 }).holding(Button::Action);
    assert_eq!(steady_allocations(play, 120, pacing), 0);
}

#[test]
fn walls_are_as_they_were_once_a_block_has_come_and_gone() {
    let gate = r#"actor "gate" { body "fixed"; blocks width=3 height=2 if="time > 0.1 and time < 0.3"; }"#;
    let mut play = Play::field(&[wall([9.0, 5.0, 1.0, 1.0]), fence(&PEN)], r#"place "gate" 10.5 6"#, "", gate);
    let before = play.stage().walls.clone();
    play.wait(12);
    assert_ne!(play.stage().walls.version(), before.version());
    play.wait(12);
    assert_eq!(play.stage().walls, before);
}

/// Where a hero is that has been pushed one way for two seconds.
fn pushed(objects: &[String], hero: &str, direction: Vec2) -> Vec2 {
    let mut play = Play::field(objects, "", hero, "");
    for _ in 0..120 {
        play.step(walk(direction.x, direction.y));
        assert!(play.stage().walls.fits(play.hero().position(), play.hero().radius()));
    }
    play.hero().position()
}

#[test]
fn a_body_that_slides_along_a_wall_rides_over_lips_and_narrow_gaps() {
    let drifts = r#"move "drift" to="offset(self, 9, 9)""#;
    for (floor, lip) in [(8.0, 0.125), (8.125, 0.125), (8.3, 0.06), (8.3, 0.19)] {
        let objects = [wall([0.0, floor, 6.0, 1.0]), wall([6.0, floor - lip, 14.0, 1.0])];
        for hero in ["", drifts, r#"move "steer" glide=0.2"#] {
            for direction in [vec2(1.0, 1.0), vec2(0.5, 0.86), vec2(1.0, 0.0)] {
                let end = pushed(&objects, hero, direction);
                assert!(end.x > 7.0, "{end}: a lip of {lip} on {floor}, towards {direction}, {hero}");
            }
        }
    }
    let with_gap = [wall([0.0, 8.2, 6.0, 1.0]), wall([6.625, 8.2, 13.0, 1.0])];
    assert!(pushed(&with_gap, "", Vec2::ONE).x > 10.0);
}

#[test]
fn a_real_corner_still_holds_a_sliding_body_and_a_doorway_still_takes_it_in() {
    let floor = wall([0.0, 8.2, 6.0, 1.0]);
    for height in [0.25, 0.5, 3.0] {
        let end = pushed(&[floor.clone(), wall([6.0, 8.2 - height, 14.0, 4.0])], "", Vec2::ONE);
        assert!(end.distance(vec2(5.65, 7.85)) < 0.02, "{end} at a step of {height}");
    }
    let slope = fence(&[(6.0, 8.2), (12.0, 5.0)]);
    let mut play = Play::field(&[floor.clone(), slope], "", "", "");
    play.hold(walk(0.4, 0.9), 120);
    let rest = play.hero().position();
    for _ in 0..10 {
        play.step(walk(0.4, 0.9));
        assert!(play.hero().position().distance(rest) < 1e-4, "it trembles at the foot of a slope");
    }
    for width in [0.75, 0.875, 1.0] {
        assert!(pushed(&[floor.clone(), wall([6.0 + width, 8.2, 12.0, 1.0])], "", Vec2::ONE).y > 10.0, "{width}");
    }
}

/// How many of 30 rats are spread to the right of x = 10.
fn spread_beyond(objects: &[String], scene: &str, hero: &str) -> usize {
    let top = r#"actor "rat" { size 0.2; }; actor "gate" { body "fixed"; size 0; blocks width=1 height=14; }"#;
    let play = Play::field(objects, scene, hero, top);
    assert_eq!(play.living("rat").len(), 30);
    play.living("rat").iter().filter(|rat| rat.position().x > 11.0).count()
}

#[test]
fn a_spread_keeps_to_the_ground_that_no_wall_or_door_parts_from_the_hero() {
    let spread = r#"spread "rat" 30"#;
    let parted = |gap: f32| vec![wall([10.0, 0.0, 1.0, 7.0]), wall([10.0, 7.0 + gap, 1.0, 7.0])];
    for objects in [parted(0.0), parted(0.3), vec![fence(&[(10.3, 0.0), (10.3, 14.0)])]] {
        assert_eq!(spread_beyond(&objects, spread, ""), 0);
        assert_eq!(spread_beyond(&objects, &format!("{spread}; turns"), ""), 0);
        assert!(spread_beyond(&objects, spread, r#"body "floats""#) > 5);
    }
    let door = r#"marker "out" 10 7 width=1 height=1; door "out" to="yard""#;
    assert_eq!(spread_beyond(&parted(1.0), &format!("{spread}; {door}"), ""), 0);
    assert!(spread_beyond(&parted(1.0), spread, "") > 5);
}

#[test]
fn a_spread_crosses_water_and_gates_and_uses_any_ground_if_the_hero_is_shut_in() {
    for width in [1.0, 0.6] {
        assert!(spread_beyond(&[object(r#"class="low""#, [10.0, 0.0, width, 14.0], "")], r#"spread "rat" 30"#, "") > 5);
    }
    assert!(spread_beyond(&[], r#"place "gate" 10.5 14; spread "rat" 30"#, "") > 5);
    assert_eq!(spread_beyond(&[wall([10.0, 0.0, 1.0, 14.0])], r#"spread "rat" 30 clear=10"#, ""), 30);
}
