//! Things that are lifted, carried and thrown.

use crate::harness::*;
use wickmoor_sim::Replay;

const THINGS: &str = r#"
    flag "lifts" 0; flag "landings" 0; flag "swings" 0; flag "laden" #false
    ability "bonk" { damage 10; }
    ability "swing" { area "circle" radius=1; on-cast { set "swings" "swings + 1"; }; }
    ability "call" { summon "stone" at="offset(self, 0.8, 0)"; }
    ability "quake" { area "circle" radius=30; damage 1; }
    actor "stone" {
        body "loose"
        liftable
        on "lifted" { set "lifts" "lifts + 1"; set "laden" "carrying(stone)"; }
        on "landed" { set "landings" "landings + 1"; set "laden" "carrying(stone)"; }
    }
    actor "pot" extends="stone" { snap; body "fixed"; blocks low=#true; liftable throws="bonk"; }
    actor "block" { pushable pull=#true; }
    scene "yard" extends="bare" { hero "me" at="start"; }"#;

fn room(scene: &str) -> Play {
    Play::room_of_cells(scene, r#"hotbar "swing" "call""#, THINGS)
}

/// A room in which the hero has lifted what was beside it.
#[track_caller]
fn laden(scene: &str) -> Play {
    let mut play = room(scene);
    play.press(Button::Talk);
    play.wait(30);
    assert!(play.stage().carried().is_some());
    play
}

fn throw(play: &mut Play) {
    play.press(Button::Talk);
    play.wait(60);
}

#[test]
fn a_lifted_thing_goes_with_the_hero_and_blocks_nothing() {
    let mut play = laden(r#"place "pot" 11 10"#);
    assert_eq!(play.variable("lifts"), 1.0);
    assert_eq!(play.variable("laden"), 1.0);
    play.hold(walk(1.0, 0.0), 60);
    assert_near(play.hero().position().distance(vec2(15.5, 10.5)), 0.0, 0.01);
    assert_eq!(play.first("pot").position(), play.hero().position());
}

#[test]
fn the_hero_takes_the_pose_and_the_load_is_overhead() {
    let mut play = Play::room_of_cells(r#"place "pot" 11 10 { sprite "dot"; }"#, r#"sprite "dot""#, THINGS);
    play.press(Button::Talk);
    play.wait(30);
    let figures: Vec<_> = play.world.figures(play.tables()).collect();
    assert_eq!(figures[0].named_pose, Some("carry"));
    assert_eq!(figures[1].hoist, 1.0);
}

#[test]
fn a_thing_is_carried_to_another_room_and_strikes_there() {
    let mut play = laden(r#"rooms width=15 height=20; place "pot" 11 10; place "post" 19.5 10.5"#);
    for _ in 0..300 {
        play.step(if play.hero().position().x < 17.0 { walk(1.0, 0.0) } else { idle() });
    }
    throw(&mut play);
    assert_eq!(play.healths("post"), [90.0]);
    assert!(play.first("pot").position().x > 17.0);
}

#[test]
fn a_thrown_thing_lands_in_a_cell_and_is_solid_again() {
    let mut play = laden(r#"place "pot" 11 10"#);
    throw(&mut play);
    assert_eq!(play.first("pot").position(), vec2(14.5, 10.5));
    assert_eq!(play.variable("landings"), 1.0);
    assert_eq!(play.variable("laden"), 0.0);
    assert!(!play.stage().walls.is_open(ivec2(14, 10)));
}

#[test]
fn the_action_button_throws_and_casts_nothing_until_it_is_let_go() {
    let mut play = laden(r#"place "pot" 11 10"#);
    play.step(idle().pressing(Button::Action).holding(Button::Action));
    play.hold(idle().holding(Button::Action), 60);
    assert_eq!(play.variable("landings"), 1.0);
    assert_eq!(play.variable("swings"), 0.0);
    play.wait(1);
    play.press(Button::Action);
    assert_eq!(play.variable("swings"), 1.0);
}

#[test]
fn a_hero_who_carries_cannot_cast_or_lift_another() {
    let mut play = laden(r#"place "pot" 11 10; place "pot" 10 11"#);
    play.press(Button::Slot(1));
    play.wait(20);
    assert_eq!(play.living("stone").len(), 2);
    assert_eq!(play.world.hud(play.tables()).listener, None);
}

#[test]
fn a_thrown_thing_strikes_the_first_in_its_way_and_stops() {
    let mut play = laden(r#"place "pot" 11 10; place "post" 12.8 10.5; place "post" 14 10.5"#);
    throw(&mut play);
    assert_eq!(play.healths("post"), [90.0, 100.0]);
    assert!(play.first("pot").position().x < 12.8);
}

#[test]
fn a_thing_with_no_ability_flies_over_everyone() {
    let mut play = laden(r#"place "stone" 11 10.5; place "post" 12.8 10.5"#);
    throw(&mut play);
    assert_eq!(play.healths("post"), [100.0]);
    assert_near(play.first("stone").position().x, 14.5, 0.01);
}

#[test]
fn a_thrown_thing_stops_at_a_wall_and_clears_a_fence() {
    for (row, column) in [(10, 29), (3, 32)] {
        let mut play = laden(&format!(r#"marker "start" 28.5 {row}.5; place "pot" 27 {row}"#));
        throw(&mut play);
        assert_eq!(cell_of(play.first("pot").position()), ivec2(column, row));
    }
}

#[test]
fn a_thing_that_comes_down_on_a_fence_stays_on_the_near_side() {
    let mut play = laden(r#"marker "start" 26.7 3.5; place "stone" 26 3.5"#);
    throw(&mut play);
    assert_eq!(cell_of(play.first("stone").position()), ivec2(29, 3));
}

#[test]
fn a_solid_thing_does_not_land_on_the_hero() {
    let mut play = laden(r#"marker "start" 29.6 10.5; place "pot" 28 10"#);
    throw(&mut play);
    assert_ne!(cell_of(play.first("pot").position()), ivec2(29, 10));
    assert!(play.first("pot").position().x < 30.0);
    assert_eq!(play.hero().position(), vec2(29.6, 10.5));
}

#[test]
fn what_is_carried_cannot_be_hit() {
    let mut play = laden(r#"place "pot" 11 10 { health 5; }; place "post" 5 5 { after "1s" { cast "quake"; }; }"#);
    play.wait(60);
    assert_eq!(play.hero().health, 99.0);
    assert_eq!(play.healths("pot"), [5.0]);
}

#[test]
fn a_carried_thing_stays_in_its_scene_even_if_it_is_a_summon() {
    let mut play = room(r#"marker "way" 13 8 width=1 height=5; door "way" to="yard""#);
    play.press(Button::Slot(1));
    play.wait(10);
    play.press(Button::Talk);
    assert!(play.stage().carried().is_some());
    assert!(play.leaves_by(walk(1.0, 0.0), 100));
    assert!(play.stage().carried().is_none());
    assert_eq!(play.living("stone").len(), 0);
}

#[test]
fn a_hero_who_dies_drops_the_load_even_if_revived_at_once() {
    let mut play = laden(r#"place "pot" 11 10; after "1s" { damage 500 who="hero"; }; on "died" { revive; }"#);
    play.wait(60);
    assert!(play.stage().carried().is_none());
    assert!(!play.first("pot").is_aloft());
    assert_eq!(play.variable("landings"), 1.0);
}

#[test]
fn the_hero_is_free_again_when_the_load_is_removed() {
    let mut play = laden(r#"place "stone" 11 10.5 { after "1s" { remove; }; }"#);
    play.wait(60);
    play.press(Button::Action);
    assert_eq!(play.variable("swings"), 1.0);
}

#[test]
fn in_turns_lifting_and_throwing_each_take_a_turn() {
    let mut play = laden(r#"turns; place "pot" 11 10"#);
    throw(&mut play);
    assert_eq!(play.first("pot").position(), vec2(14.5, 10.5));
    assert_eq!(play.stage().time_ticks, 120);
}

#[test]
fn an_edit_that_takes_the_load_away_or_its_line_leaves_the_hero_able_to_go_on() {
    for (old, new) in [(r#"place "stone" 11 10.5"#, ""), ("        liftable\n", "")] {
        let mut play = laden(r#"place "stone" 11 10.5"#);
        play.edit(old, new);
        throw(&mut play);
        play.press(Button::Action);
        assert_eq!(play.variable("swings"), 1.0, "{old}");
    }
}

#[test]
fn mashing_among_pots_and_blocks_keeps_each_in_a_cell_of_its_own_and_replays_in_heavy_mode() {
    let mut scene = String::new();
    for place in 0..36 {
        let kind = if place % 2 == 0 { "pot" } else { "block" };
        scene += &format!("place \"{kind}\" {} {};", 5 + place % 6 * 2, 5 + place / 6 * 2);
    }
    let mut play = room(&scene);
    let mut random = wickmoor_sim::Random::new(3);
    for _ in 0..80 {
        let step = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][random.below(4)];
        let input = if random.below(3) == 0 { idle().holding(Button::Talk) } else { idle() };
        play.hold(input.walking(step), 10 + random.below(30) as u32);
        play.press(Button::Talk);
        assert!(play.world.reloaded(&play.quest, &play.quest) == play.world);
        assert!(!play.stage().walls.is_solid_at(play.hero().position()));
        let mut cells = Vec::new();
        for thing in play.living("pot").into_iter().chain(play.living("block")) {
            if !play.stage().is_off_ground(thing) {
                assert_eq!(thing.position().fract(), vec2(0.5, 0.5));
                assert!(!cells.contains(&thing.position()));
                cells.push(thing.position());
            }
        }
    }
    assert!(play.variable("landings") > 0.0);
    let mut replay = Replay::new(&play.recording, &play.quest, true).unwrap();
    while replay.step(&mut Vec::new()).unwrap() {}
    assert_eq!(replay.world().hash(), play.world.hash());
}
