//! The way that actors face: `faces`, `face`, `ahead` and `sight`.

use crate::harness::*;

#[test]
fn ahead_aims_where_the_hero_faces_whatever_the_pointer_does() {
    let jab = r#"ability "jab" { aim "ahead(1)"; projectile speed=20; damage 1; }"#;
    let mut play = Play::room(r#"place "post" 10 6; place "post" 14 10"#, r#"hotbar "jab""#, jab);
    play.step(walk(0.0, -1.0));
    play.cast(0, vec2(14.0, 10.0));
    play.wait(30);
    assert_eq!(play.healths("post"), [99.0, 100.0]);
    assert_eq!(play.hero().facing, Vec2::NEG_Y);
}

#[test]
fn a_dash_that_is_aimed_behind_does_not_turn_the_hero() {
    let mut play = Play::room("", r#"faces 4; hotbar "hop""#, r#"ability "hop" { aim "ahead(-1)"; dash 2; }"#);
    play.press(Button::Slot(0));
    play.wait(30);
    assert_near(play.hero().position().y, 8.0, 0.2);
    assert_eq!(play.hero().facing, Vec2::Y);
}

#[test]
fn ahead_can_go_by_another_actor() {
    let mut play = Play::room(r#"after "0.1s" { set "n" "y(ahead(3, hero))"; }"#, "faces 4", "");
    play.wait(10);
    assert_eq!(play.variable("n"), 13.0);
}

#[test]
fn with_four_ways_a_diagonal_keeps_the_earlier_one() {
    let mut play = Play::room("", "faces 4", "");
    for (step, expected) in [
        (vec2(0.0, -1.0), Vec2::NEG_Y),
        (vec2(1.0, -1.0), Vec2::NEG_Y),
        (vec2(1.0, 0.0), Vec2::X),
        (vec2(1.0, -1.0), Vec2::X),
        (vec2(-1.0, 1.0), Vec2::NEG_X),
        (vec2(-0.2, 1.0), Vec2::Y),
    ] {
        play.hold(walk(step.x, step.y), 3);
        assert_eq!(play.hero().facing, expected, "after walking {step}");
    }
}

#[test]
fn with_eight_ways_a_stick_snaps_to_a_diagonal() {
    let mut play = Play::room("", "faces 8", "");
    play.step(walk(0.8, -0.6));
    assert_eq!(play.hero().facing.x, -play.hero().facing.y);
}

#[test]
fn being_helped_round_a_corner_does_not_turn_the_hero() {
    let mut play = Play::room(r#"marker "start" 10.8 10.6; place "post" 10.5 12 { blocks; }"#, "faces 4", "");
    for _ in 0..30 {
        play.step(walk(0.0, 1.0));
        assert_eq!(play.hero().facing, Vec2::Y);
    }
}

#[test]
fn a_hero_with_faces_comes_through_a_door_facing_as_it_went_in() {
    let hall = r#"scene "hall" extends="bare" { hero "me" at="start"; }"#;
    let mut play = Play::room(r#"marker "way" 9 7 width=2 height=1; door "way" to="hall""#, "faces 4", hall);
    play.hold(walk(0.0, -1.0), 30);
    play.until(60, |play| play.scene_name() == "hall");
    assert_eq!(play.hero().facing, Vec2::NEG_Y);
}

#[test]
fn an_actor_is_placed_facing_a_way_and_is_turned_by_face() {
    let scene = r#"place "post" 14 10 facing="up" { after 1 { face "down"; }; after 2 { face to="hero"; }; }
                   after 2 { face "left" who="hero"; }"#;
    let mut play = Play::room(scene, "", "");
    assert_eq!(play.first("post").facing, Vec2::NEG_Y);
    play.wait(61);
    assert_eq!(play.first("post").facing, Vec2::Y);
    play.wait(60);
    assert_eq!(play.first("post").facing, Vec2::NEG_X);
    assert_eq!(play.hero().facing, Vec2::NEG_X);
}

#[test]
fn an_edit_to_a_things_facing_turns_it() {
    let mut play = Play::room(r#"place "post" 14 10 facing="up""#, "", "");
    play.edit(r#"facing="up""#, r#"facing="left""#);
    assert_eq!(play.first("post").facing, Vec2::NEG_X);
}

/// Whether a watcher that is placed so, with these lines, sees the hero.
fn is_hero_seen(placing: &str, lines: &str) -> bool {
    let scene = format!(r#"place "post" {placing} {{ {lines}; every "0.1s" if="sees(hero)" {{ set "n" 1; }}; }}"#);
    let mut play = Play::room(&scene, "", "");
    play.wait(10);
    play.variable("n") == 1.0
}

#[test]
fn with_a_sight_an_actor_sees_only_within_its_cone() {
    assert!(is_hero_seen(r#"14 10 facing="left""#, "sight 5"));
    assert!(is_hero_seen("10 6", "sight 5"));
    assert!(!is_hero_seen(r#"14 10 facing="up""#, "sight 5"));
    assert!(!is_hero_seen(r#"16 10 facing="left""#, "sight 5"));
    assert!(!is_hero_seen(r#"13 13 facing="left""#, "sight 5"));
    assert!(is_hero_seen(r#"13 13 facing="left""#, "sight 5 arc=90"));
    assert!(is_hero_seen(r#"14 10 facing="right""#, "sight 5 arc=360"));
}

#[test]
fn a_sight_whose_condition_fails_leaves_the_actor_seeing_all_round() {
    assert!(is_hero_seen(r#"14 10 facing="up""#, r#"sight 5 if="n > 5""#));
}

#[test]
fn a_sight_whose_condition_asks_what_it_sees_does_not_loop() {
    assert!(!is_hero_seen(r#"14 10 facing="up""#, r#"sight 5 if="sees(hero)""#));
}

#[test]
fn a_wall_cuts_a_cone_short() {
    let scene = r#"marker "start" 28 10; place "post" 32.5 10 facing="left" { sight 6; when "sees(hero)" goto="b"
                   state "a"; state "b"; }"#;
    let mut play = Play::room(scene, "", "");
    play.wait(5);
    assert_eq!(play.states_of(play.first("post")), "a");
    let sightlines = play.stage().walls.seen_by(play.first("post"));
    assert_near(sightlines.end_of_sight(vec2(32.5, 10.0), vec2(26.5, 10.0)).x, 31.0, 0.01);
}

#[test]
fn only_the_cones_of_the_living_that_are_shown_are_drawn() {
    let scene = r#"place "post" 3 3 { sight 2; }; place "post" 5 3 { sight 2 shown=#false; }
                   place "post" 7 3 { sight 2; enter { damage 100; }; }"#;
    let play = Play::room(scene, "", "");
    assert_eq!(play.world.watchers(play.tables()).len(), 1);
}
