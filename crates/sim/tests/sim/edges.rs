//! Walking from one map of a world to the next.

use crate::drawn::{fence, map, object, wall};
use crate::harness::*;
use crate::speed::steady_allocations;
use wickmoor_sim::save;

/// The eastern map is 3 tiles lower than the western one.
const WORLD: &str = r#"{"type": "world", "maps": [
    {"fileName": "west.tmx", "x": 0, "y": 0, "width": 320, "height": 224},
    {"fileName": "east.tmx", "x": 320, "y": 48, "width": 320, "height": 224}]}"#;

/// A hero at (17.5, 7.5) on the western map. Both scenes have the lines in `scene`.
#[track_caller]
fn in_west(west: &[String], east: &[String], scene: &str, hero: &str) -> Play {
    let mut source = source_with(&format!(
        r#"quest "Test" start="land"; flag "unlocked"
           actor "me" extends="walker" {{ size 0.35; {hero}
           }}
           scene "land" {{ map "land.world"; hero "me" at="start"; {scene}
           }}"#
    ));
    let start = object(r#"name="start""#, [17.5, 7.5, 0.0, 0.0], "<point/>");
    source.insert("land.world", WORLD.as_bytes());
    source.insert("west.tmx", map(&[west, &[start]].concat()).as_bytes());
    source.insert("east.tmx", map(east).as_bytes());
    Play::new(compile(source), &Start::default())
}

/// A hero who has just walked into the eastern map.
fn in_east(scene: &str) -> Play {
    let mut play = in_west(&[], &[], scene, "");
    assert!(play.leaves_by(walk(1.0, 0.0), 90));
    play
}

#[track_caller]
fn assert_just_inside_east(play: &Play) {
    assert_eq!(play.scene_name(), "east");
    assert!(play.hero().position().distance(vec2(0.36, 4.5)) < 0.001, "{}", play.hero().position());
}

#[test]
fn the_hero_arrives_at_the_matching_place_moving_and_facing_as_it_was() {
    for hero in ["", r#"move "steer" glide=0.1"#, r#"body "floats""#] {
        let mut play = in_west(&[], &[], "", hero);
        assert!(play.leaves_by(walk(1.0, 0.0), 90));
        assert_just_inside_east(&play);
        assert_eq!(play.hero().facing, Vec2::X);
        assert_near(play.hero().velocity.x, 5.0, 0.1);
    }
}

#[test]
fn the_hero_does_not_bounce_back_but_can_turn_round_at_once() {
    for input in [idle(), walk(1.0, 0.0), walk(0.0, 1.0), walk(1.0, -1.0)] {
        assert!(!in_east("").leaves_by(input, 90));
    }
    let mut play = in_east("");
    assert!(play.leaves_by(walk(-1.0, 0.0), 20));
    assert!(play.hero().position().distance(vec2(19.64, 7.5)) < 0.001);
    assert_eq!(play.hero().facing, Vec2::NEG_X);
}

#[test]
fn an_edge_is_a_wall_where_either_side_is_solid_or_no_map_lies_beyond() {
    let far_walls = [
        wall([0.0, 3.0, 1.0, 3.0]),
        wall([0.0, 3.0, 0.1, 3.0]),
        wall([0.4, 3.0, 2.0, 3.0]),
        fence(&[(0.0, 3.0), (0.0, 6.0)]),
    ];
    for far_wall in far_walls {
        let mut play = in_west(&[], std::slice::from_ref(&far_wall), "", "");
        assert!(!play.leaves_by(walk(1.0, 0.0), 90), "{far_wall}");
        assert_near(play.hero().position().x, 19.65, 0.001);
        assert_eq!(steady_allocations(play.clone(), 10, |_| walk(1.0, 0.0)), 0);
        assert!(play.leaves_by(walk(1.0, 1.0), 90), "{far_wall}");
        assert!(play.stage().walls.fits(play.hero().position(), 0.35));
    }
    assert!(!in_west(&[fence(&[(20.0, 5.0), (20.0, 9.0)])], &[], "", "").leaves_by(walk(1.0, 0.0), 90));

    let mut play = in_west(&[], &[], "", "");
    play.hold(walk(0.0, -1.0), 70);
    assert!(!play.leaves_by(walk(1.0, 0.0), 90));
}

#[test]
fn a_wall_that_is_drawn_just_outside_either_map_shuts_the_edge_as_far_as_it_goes() {
    for scene in ["", "turns"] {
        for (gap, width, height) in [(0.0, 1.0, 1.0), (0.0, 2.0, 3.0), (0.0, 0.3, 1.0), (0.2, 1.0, 1.0)] {
            let west = [wall([20.0 + gap, 7.0, width, height])];
            let east = [wall([-gap - width, 4.0, width, height])];
            for mut play in [in_west(&west, &[], scene, ""), in_west(&[], &east, scene, "")] {
                assert!(!play.leaves_by(walk(1.0, 0.0), 120), "{west:?} {scene}");
                play.hold(walk(0.0, -1.0), 20);
                assert!(play.leaves_by(walk(1.0, 0.0), 60), "{west:?} {scene}");
            }
        }
    }
    let with_chink = [wall([20.0, 0.0, 1.0, 7.4]), wall([20.0, 7.6, 1.0, 6.0])];
    assert!(!in_west(&with_chink, &[], "", "").leaves_by(walk(1.0, 0.0), 90));
}

#[test]
fn an_edge_is_a_wall_while_a_gate_beyond_it_is_shut() {
    let mut source = in_west(&[], &[], r#"after "2s" { set "unlocked"; }"#, "").quest.source().clone();
    let gate = r#"actor "gate" { body "fixed"; size 0; blocks width=1 height=3 if="not unlocked"; }"#;
    source.insert("gate.kdl", gate.as_bytes());
    source.insert("east.tmx", map(&[object(r#"class="gate""#, [0.5, 6.0, 0.0, 0.0], "<point/>")]).as_bytes());
    let mut play = Play::new(compile(source), &Start::default());
    assert!(!play.leaves_by(walk(1.0, 0.0), 115));
    assert!(play.leaves_by(walk(1.0, 0.0), 40));
    assert_just_inside_east(&play);
}

#[test]
fn being_knocked_against_an_edge_does_not_cross_it() {
    let mut play = in_west(&[], &[], "", "");
    let quest = edited(
        &play.quest,
        r#"scene "land" {"#,
        r#"actor "bully" extends="post" { every 0.3 { cast "shove"; }; }
           ability "shove" { area "circle" radius=9; knockback 9; }
           scene "land" { place "bully" 15 7.5;"#,
    );
    play = Play::new(quest, &Start::default());
    assert!(!play.leaves_by(idle(), 120));
    assert_near(play.hero().position().x, 19.65, 0.001);
}

#[test]
fn in_turns_a_step_off_the_map_lands_in_the_matching_cell() {
    let mut play = in_west(&[], &[], "turns", "");
    assert!(play.leaves_by(walk(1.0, 0.0), 120));
    assert_eq!(play.hero().position(), vec2(0.5, 4.5));
    assert!(!in_west(&[], &[wall([0.0, 4.0, 1.0, 1.0])], "turns", "").leaves_by(walk(1.0, 0.0), 120));
}

#[test]
fn a_saved_game_goes_on_from_where_the_hero_walked_in() {
    let mut play = in_east("");
    play.hold(walk(1.0, 1.0), 60);
    let progress = play.saved_progress();
    assert_just_inside_east(&Play::new(play.quest.clone(), &Start::game(progress, 0)));
}

#[test]
fn trying_again_starts_where_the_hero_walked_in() {
    let mut play = in_east(r#"after "2s" { damage 999 who="hero"; }"#);
    play.hold(walk(1.0, 1.0), 60);
    play.until(300, |play| !play.is_playing());
    play.wait(60);
    play.choose("Try again");
    assert_just_inside_east(&play);
}

#[test]
fn a_saved_place_that_an_edit_has_walled_up_or_cut_off_gives_way_to_open_ground() {
    let mut play = in_east("");
    play.redraw("east.tmx", &[wall([0.0, 0.0, 1.3, 14.0])]);
    assert_near(play.resumed().hero().position().x, 1.65, 0.1);

    let far_from_any_edge = Progress { position: Some(vec2(-900.0, 3e30)), ..play.world.progress().clone() };
    let resumed = Play::new(play.quest.clone(), &Start::game(far_from_any_edge, 0));
    assert_eq!(resumed.hero().position(), vec2(10.5, 7.5));
}

#[test]
fn a_save_of_format_2_that_holds_no_position_opens() {
    let text = save::seal(2, &serde_json::json!({ "scene": "west", "marker": "start", "ticks_played": 9 }));
    let progress = save::decode(&text).unwrap();
    assert_eq!(progress.position, None);
    assert_eq!(Play::new(in_east("").quest, &Start::game(progress, 0)).hero().position(), vec2(17.5, 7.5));
}

#[test]
fn an_edit_during_the_fade_still_brings_the_hero_in() {
    let mut play = in_west(&[], &[], "", "");
    play.hold(walk(1.0, 0.0), 32);
    assert!(play.stage().darkness() > 0.0);
    play.redraw("east.tmx", &[wall([9.0, 9.0, 1.5, 1.5])]);
    assert!(play.leaves_by(idle(), 20));
    assert_just_inside_east(&play);
}

#[test]
fn a_bot_is_told_of_each_open_cell_of_an_edge() {
    let play = in_west(&[], &[wall([0.0, 0.0, 1.0, 9.0])], "", "");
    let ways = play.world.ways_out(play.tables());
    let cells: Vec<IVec2> = ways.iter().map(|way| cell_of(way.stand)).collect();
    assert_eq!(cells, [ivec2(19, 12), ivec2(19, 13)]);
    assert!(ways.iter().all(|way| way.push == Vec2::X));
}

#[test]
fn the_camera_keeps_to_the_painted_part_of_an_infinite_map() {
    let is_painted = |index: usize| index % 16 >= 10 && index / 16 >= 12;
    let tiles: Vec<&str> = (0..256).map(|index| if is_painted(index) { "1" } else { "0" }).collect();
    let map = format!(
        r#"<map orientation="orthogonal" infinite="1" width="16" height="16" tilewidth="16" tileheight="16">
             <tileset firstgid="1" name="plain" tilewidth="16" tileheight="16" tilecount="1"><tile id="0"/></tileset>
             <layer name="ground"><data encoding="csv"><chunk x="0" y="0" width="16" height="16">{}</chunk></data></layer>
           </map>"#,
        tiles.join(",")
    );
    let mut source = source_with(
        r#"quest "Test" start="isle"
           scene "isle" { map "isle.tmx"; marker "start" 11 13; hero "walker" at="start"; }"#,
    );
    source.insert("isle.tmx", map.as_bytes());
    assert_eq!(Play::new(compile(source), &Start::default()).stage().camera, vec2(13.0, 14.0));
}
