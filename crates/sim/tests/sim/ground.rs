//! Ground that hurts, slows, slides and carries, pits and ledges.

use crate::harness::*;
use wickmoor_sim::Replay;

/// The letters that the maps here are drawn with. Each stands for the tile whose number is its position.
const LEGEND: &str = "#.O^~*><v_=";
const TILES: &str = r##"tileset "ground" {
    ground "wood" "#864"
    tile 0 "wall" solid="wall"
    tile 1 "floor"
    tile 2 "pit" { pit damage=10; }
    tile 3 "spikes" { hurts 5 every="1s"; }
    tile 4 "mud" { slows 0.5; }
    tile 5 "ice" { slides "1s"; }
    tile 6 "right" { carries "right" speed=3; }
    tile 7 "left" { carries "left" speed=3; }
    tile 8 "chute" { pit to="cellar" at="heap"; }
    tile 9 "ledge" { ledge "down"; }
    tile 10 "bridge" ground="wood"
}
scene "cellar" extends="bare" { marker "heap" 5 5; hero "me" at="start"; }
actor "wolf" { side "night"; health 10; speed 4; move "chase" to="hero"; }
actor "crate" { snap; body "fixed"; blocks; pushable; }
actor "pot" { snap; body "fixed"; blocks low=#true; liftable distance=2; }
ability "shove" { area "circle" radius=3; knockback 2; }"##;

/// The source of a quest whose scene `den` has a map with these rows, and whose hero starts at the `@` on a floor.
pub(crate) fn den_source(rows: &[&str], scene: &str, top: &str) -> Source {
    let mut map = String::new();
    let mut start = Vec2::ZERO;
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            if letter == '@' {
                start = vec2(x as f32, y as f32) + 0.5;
            }
            map += &format!("{} ", LEGEND.find(letter).unwrap_or(1));
        }
        map.push('\n');
    }
    let mut source = source_with(&format!(
        r#"quest "Test" start="den"
           actor "me" extends="walker" {{ sprite "dot"; hotbar "shove"; }}
           scene "den" {{ tiles "ground"; map "den.txt"; marker "start" {} {}; hero "me" at="start"; var "n" 0
               {scene}
           }}
           {TILES}
           {top}"#,
        start.x, start.y
    ));
    source.insert("den.txt", map.as_bytes());
    source
}

impl Play {
    /// The scene of a [`den_source`].
    #[track_caller]
    pub(crate) fn den(rows: &[&str], scene: &str, top: &str) -> Play {
        Play::scene(compile(den_source(rows, scene, top)), "den", 0)
    }

    /// Walks until the hero falls or hops, and then waits until that is over.
    #[track_caller]
    pub(crate) fn tumble_towards(&mut self, x: f32, y: f32) {
        for _ in 0..600 {
            if self.stage().is_tumbling(self.hero().id) {
                self.until(200, |play| !play.stage().is_tumbling(play.hero().id));
                return;
            }
            self.step(walk(x, y));
        }
        panic!("the hero kept its feet, and is at {}", self.hero().position());
    }

    /// The recording so far comes out the same when the world is saved and loaded after every tick.
    #[track_caller]
    pub(crate) fn assert_survives_snapshots(&self) {
        let mut replay = Replay::new(&self.recording, &self.quest, true).unwrap();
        while replay.step(&mut Vec::new()).unwrap() {}
        assert_eq!(replay.world().hash(), self.world.hash());
    }

    fn take_a_step(&mut self, x: f32, y: f32) {
        self.step(walk(x, y));
        self.wait(120);
    }
}

#[test]
fn harmful_ground_hurts_on_contact_and_then_at_its_interval() {
    let mut play = Play::den(&["@^#"], "", "");
    play.hold(walk(1.0, 0.0), 20);
    assert_eq!(play.hero().health, 95.0);
    play.wait(70);
    assert_eq!(play.hero().health, 90.0);
}

#[test]
fn stepping_off_and_on_again_does_not_hurt_sooner() {
    let mut play = Play::den(&["@^#"], "", "");
    for x in [1.0, -1.0, 1.0, -1.0] {
        play.hold(walk(x, 0.0), 12);
    }
    assert_eq!(play.hero().health, 95.0);
}

#[test]
fn mud_takes_its_share_of_a_walk() {
    let mut play = Play::den(&["@~~~~~~~~~"], "", "");
    play.hold(walk(1.0, 0.0), 12);
    let before = play.hero().position().x;
    play.hold(walk(1.0, 0.0), 60);
    assert_near(play.hero().position().x - before, 2.5, 0.01);
}

#[test]
fn ice_keeps_a_walker_going() {
    let mut play = Play::den(&["@*********"], "", "");
    play.hold(walk(1.0, 0.0), 12);
    play.wait(60);
    assert!(play.hero().position().x > 4.0, "{}", play.hero().position());
}

#[test]
fn a_belt_carries_to_its_end_and_not_into_a_wall() {
    let mut play = Play::den(&["@>>>.>>#"], r#"place "wolf" 5.5 0.5 { move "still"; }"#, "");
    play.hold(walk(1.0, 0.0), 8);
    play.wait(120);
    assert_eq!(play.hero_cell(), ivec2(4, 0));
    assert_near(play.first("wolf").position().x, 6.65, 0.01);
}

#[test]
fn what_floats_and_what_is_scenery_feel_nothing() {
    let scene = r#"place "wolf" 2.5 0.5 { body "floats"; move "still"; }; place "post" 3.5 0.5; place "post" 4.5 0.5"#;
    let mut play = Play::den(&["@.OO^"], scene, "");
    play.wait(90);
    assert_eq!(play.healths("wolf"), [10.0]);
    assert_eq!(play.healths("post"), [100.0, 100.0]);
}

#[test]
fn a_pit_costs_the_hero_health_and_returns_it_to_the_last_footing() {
    let mut play = Play::den(&["@..O."], r#"on "fell" from="me" { set "n" "n + 1"; }"#, "");
    play.tumble_towards(1.0, 0.0);
    assert_eq!(play.hero().position(), vec2(2.5, 0.5));
    assert_eq!(play.hero().health, 90.0);
    assert_eq!(play.variable("n"), 1.0);
    play.assert_survives_snapshots();
}

#[test]
fn a_fall_is_seen_and_cannot_be_walked_out_of() {
    let mut play = Play::den(&["@O..."], "", "");
    play.hold(walk(1.0, 0.0), 36);
    let figure = play.world.figures(play.tables()).next().unwrap();
    assert!(figure.tumble.size < 0.7, "{:?}", figure.tumble);
    assert!(!figure.is_stunned);
    assert_eq!(play.hero_cell(), ivec2(1, 0));
}

#[test]
fn a_pit_never_returns_the_hero_to_a_belt_to_ice_or_to_harm() {
    for row in ["@.>>O", "@.**O", "@.^^O"] {
        let mut play = Play::den(&[row], "", "");
        play.tumble_towards(1.0, 0.0);
        play.wait(120);
        assert_eq!(play.hero().position(), vec2(1.5, 0.5), "{row}");
    }
}

#[test]
fn a_pit_never_returns_the_hero_to_ground_that_has_changed() {
    for tile in ["pit", "wall", "right"] {
        let scene = format!(r#"marker "span" 2 0 width=2 height=1; on "fell" {{ set-tile "{tile}" at="span"; }}"#);
        let mut play = Play::den(&["@...O"], &scene, "");
        play.tumble_towards(1.0, 0.0);
        assert_eq!(play.hero_cell(), ivec2(1, 0), "{tile}");
    }
}

#[test]
fn a_hero_who_arrives_over_a_pit_comes_out_on_the_nearest_safe_ground() {
    let mut play = Play::den(&["@OO>."], r#"enter { teleport "point(2.8, 0.5)"; }"#, "");
    play.wait(200);
    assert_eq!(play.hero_cell(), ivec2(4, 0));
    assert_eq!(play.hero().health, 90.0);
}

#[test]
fn a_hero_who_dies_of_a_fall_is_revived_on_safe_ground() {
    let mut play = Play::den(&["@O"], r#"enter { damage 95 who="hero"; }; on "died" { revive; }"#, "");
    play.tumble_towards(1.0, 0.0);
    play.wait(60);
    assert_eq!(play.hero_cell(), ivec2(0, 0));
    assert_eq!(play.hero().health, 100.0);
}

#[test]
fn a_pit_can_lead_to_another_scene() {
    let mut play = Play::den(&["@v"], "", "");
    play.tumble_towards(1.0, 0.0);
    assert_eq!(play.scene_name(), "cellar");
    assert_eq!(play.hero().position(), vec2(5.0, 5.0));
    assert_eq!(play.hero().health, 100.0);
}

#[test]
fn mobs_go_round_pits_and_harm() {
    for turns in ["", "turns"] {
        let rows = ["@..O...", "...^...", "...O...", "......."];
        let mut play = Play::den(&rows, &format!(r#"place "wolf" 6.5 0.5; {turns}"#), "");
        for round in 0..24 {
            play.step(walk(0.0, if round % 2 == 0 { 1.0 } else { -1.0 }));
            play.wait(30);
        }
        assert_eq!(play.healths("wolf"), [10.0], "{turns}");
        assert!(play.first("wolf").position().x < 3.0, "{turns}");
    }
}

#[test]
fn no_kind_of_move_leads_a_mob_into_a_pit_nor_does_a_crowd() {
    for gait in [r#""chase" to="hero""#, r#""flee" to="hero""#, r#""wander""#, r#""drift""#] {
        let scene = format!(r#"place "wolf" 3.5 1.5 {{ move {gait}; }};"#).repeat(6);
        let mut play = Play::den(&[".OOOOOO", "@O....O", ".O....O", ".OOOOOO"], &scene, "");
        play.wait(600);
        assert_eq!(play.living("wolf").len(), 6, "{gait}");
    }
}

#[test]
fn a_mob_that_is_knocked_into_a_pit_dies() {
    let scene = r#"place "wolf" 1.5 0.5 { move "still"; }; on "died" from="wolf" { set "n" 1; }"#;
    let mut play = Play::den(&["@.OOO."], scene, "");
    play.cast(0, vec2(2.0, 0.5));
    play.wait(120);
    assert_eq!(play.variable("n"), 1.0);
    assert!(play.living("wolf").is_empty());
    assert!(!play.stage().has_tumbler());
}

#[test]
fn a_mob_that_stands_on_harm_can_walk_off_it() {
    let mut play = Play::den(&["@...^^"], r#"place "wolf" 5.5 0.5"#, "");
    play.wait(90);
    assert!(play.first("wolf").position().x < 2.0);
}

#[test]
fn a_block_that_is_pushed_into_a_pit_can_fill_it() {
    let mut play = Play::den(&["@.O.."], r#"place "crate" 1 0 { on "fell" { set-tile "bridge"; }; }"#, "");
    play.hold(walk(1.0, 0.0), 150);
    assert!(play.living("crate").is_empty());
    assert_eq!(play.hero_cell(), ivec2(4, 0));
    assert_eq!(play.hero().health, 100.0);
}

#[test]
fn a_pushed_block_slides_over_ice_and_rides_a_belt() {
    for row in ["@.***..", "@.>>>.."] {
        let mut play = Play::den(&[row], r#"place "crate" 1 0"#, "");
        play.hold(walk(1.0, 0.0), 25);
        play.wait(200);
        assert_eq!(play.first("crate").position(), vec2(5.5, 0.5), "{row}");
        play.assert_survives_snapshots();
    }
}

#[test]
fn a_thrown_thing_falls_only_where_it_lands() {
    for (row, pots_left) in [("@O...", 1), ("@.O..", 0)] {
        let mut play = Play::den(&[row, "....."], r#"place "pot" 0 1"#, "");
        play.hold(walk(0.0, 1.0), 5);
        play.press(Button::Talk);
        play.wait(20);
        play.step(walk(1.0, 0.0));
        play.press(Button::Talk);
        play.wait(120);
        assert_eq!(play.living("pot").len(), pots_left, "{row}");
    }
}

#[test]
fn a_carried_thing_does_not_outlive_a_fall() {
    let mut play = Play::den(&["@.O.", "...."], r#"place "pot" 0 1"#, "");
    play.hold(walk(0.0, 1.0), 5);
    play.press(Button::Talk);
    play.wait(20);
    assert!(play.stage().carried().is_some());
    play.hold(walk(0.0, -1.0), 2);
    play.tumble_towards(1.0, 0.0);
    assert!(play.stage().carried().is_none());
    assert!(play.living("pot").is_empty());
}

#[test]
fn a_ledge_is_hopped_down_and_is_a_wall_on_the_way_back() {
    let mut play = Play::den(&["@", "_", "_", ".", "."], "", "");
    play.tumble_towards(0.0, 1.0);
    assert_eq!(play.hero().position(), vec2(0.5, 3.5));
    play.hold(walk(0.0, -1.0), 90);
    assert_eq!(play.hero_cell(), ivec2(0, 3));
    play.assert_survives_snapshots();
}

#[test]
fn a_ledge_is_a_wall_from_the_side_and_to_a_slanting_walk() {
    let mut from_side = Play::den(&["@_."], "", "");
    from_side.hold(walk(1.0, 0.0), 90);
    assert_eq!(from_side.hero_cell(), ivec2(0, 0));

    let mut slanting = Play::den(&["@...", "____", "...."], "", "");
    slanting.hold(walk(1.0, 1.0), 90);
    assert_eq!(slanting.hero_cell(), ivec2(3, 0));
}

#[test]
fn a_ledge_never_lands_anyone_in_a_wall() {
    let shuts_meanwhile = r#"every 0 if="y(hero) > 1" { set-tile "wall" at="point(0.5, 2.5)"; }"#;
    for (last_row, scene) in [("#", ""), (".", r#"place "crate" 0 2"#), (".", shuts_meanwhile)] {
        let mut play = Play::den(&["@", "_", last_row], scene, "");
        play.hold(walk(0.0, 1.0), 120);
        assert_eq!(play.hero_cell(), ivec2(0, 0), "{last_row} {scene}");
    }
}

#[test]
fn a_chaser_hops_down_a_ledge_and_never_up_one() {
    let mut play =
        Play::den(&["...", "___", "...", ".@.", "___", "..."], r#"place "wolf" 1.5 0.5; place "wolf" 1.5 5.5"#, "");
    play.wait(180);
    let rows: Vec<i32> = play.living("wolf").iter().map(|wolf| cell_of(wolf.position()).y).collect();
    assert!((2..=3).contains(&rows[0]), "{rows:?}");
    assert_eq!(rows[1], 5);
}

#[test]
fn harm_pits_and_ledges_work_in_turns() {
    let mut play = Play::den(&["@^.O", "##_#", "##.#"], "turns", "");
    play.take_a_step(1.0, 0.0);
    assert_eq!(play.hero().health, 95.0);
    play.take_a_step(1.0, 0.0);
    play.take_a_step(1.0, 0.0);
    assert_eq!(play.hero().health, 85.0);
    assert_eq!(play.hero().position(), vec2(2.5, 0.5));
    play.take_a_step(0.0, 1.0);
    assert_eq!(play.hero().position(), vec2(2.5, 2.5));
    play.take_a_step(0.0, -1.0);
    assert_eq!(play.hero().position(), vec2(2.5, 2.5));
    play.assert_survives_snapshots();
}

#[test]
fn ground_that_needs_real_time_is_refused_in_turns() {
    for (row, word) in [("@~", "`slows`"), ("@*", "`slides`"), ("@>", "`carries`")] {
        let report = Quest::check(den_source(&[row], "turns", "")).report;
        assert_eq!(report.errors.len(), 1, "{report}");
        assert!(report.errors[0].message.contains(word), "{report}");
    }
}

#[test]
fn a_fall_goes_on_over_an_edit_and_an_edited_rule_counts_at_once() {
    let mut play = Play::den(&["@O"], "", "");
    play.hold(walk(1.0, 0.0), 20);
    play.edit("pit damage=10", "pit damage=30");
    play.wait(90);
    assert_eq!(play.hero_cell(), ivec2(0, 0));
    assert_eq!(play.hero().health, 70.0);
}

#[test]
fn spread_keeps_off_hazards() {
    let mut play = Play::den(&["@OO^^.."], r#"spread "wolf" 2 clear=1"#, "");
    play.wait(90);
    assert_eq!(play.healths("wolf"), [10.0, 10.0]);
}

#[test]
fn the_ground_leaves_sleepers_alone_and_a_teleport_wakes_their_room() {
    let scene = r#"rooms width=4 height=1; place "wolf" 6.5 0.5 { move "still"; }
        after "1s" { teleport "point(4.5, 0.5)"; }"#;
    let mut play = Play::den(&["@.....^."], scene, "");
    play.wait(55);
    assert_eq!(play.healths("wolf"), [10.0]);
    play.wait(10);
    assert_eq!(play.healths("wolf"), [5.0]);
    assert_eq!(play.stage().camera, play.stage().previous_camera);
}
