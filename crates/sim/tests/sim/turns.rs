//! Scenes that are played in turns, and their floors.

use crate::harness::*;

const EAST: IVec2 = IVec2::X;

const LINES: &str = r#"quest "Turns" start="vault"
    tileset "cells" { tile 0 "wall" solid="wall"; tile 1 "floor"; tile 2 "in" role="entrance"; tile 3 "out" role="exit"
        tile 4 "rat" spawn="rat"; tile 5 "crate" spawn="crate"; tile 6 "brute" spawn="brute"; tile 7 "fence" solid="low"; }
    ability "poke" { area "circle" at="aim" radius=0.3; damage 4; }
    ability "shove" { area "circle" radius=1.5; knockback 2; }
    ability "call" { summon "pet" at="offset(self, 1, 0)"; }
    ability "slam" { windup "1 turn"; area "circle" at="aim" radius=0.3; damage 10; }
    actor "me" extends="walker" { hotbar "poke" "shove" "call"; talk "menu"; }
    actor "pet"
    actor "rat" { side "night"; health 8; move "chase"; }
    actor "crate" { body "movable"; }
    actor "brute" { side "night"; health 4; state "slamming" ability="slam" { done goto="slamming"; }; }
    dialogue "menu" { say "Well?" { choice "Wait" { pass; }; choice "Close"; }; }"#;

/// A scene in turns with these floors. A `|` ends a row.
fn floors(maps: &[&str]) -> Play {
    let floor_lines: String = (0..maps.len()).map(|floor| format!("floor \"{floor}.txt\"; ")).collect();
    let scene = format!(r#"tiles "cells"; turns; hero "me"; {floor_lines} on "exit" {{ ending "Out" ""; }}"#);
    let mut source = source_with(&format!("{LINES}\nscene \"vault\" {{ {scene}; }}"));
    for (floor, map) in maps.iter().enumerate() {
        source.insert(&format!("{floor}.txt"), map.replace('|', "\n").as_bytes());
    }
    Play::scene(compile(source), "vault", 0)
}

/// Waits until it is the player's turn again.
fn settle(play: &mut Play) {
    play.wait(2);
    play.until(200, |play| !play.is_playing() || (play.stage().awaits_hero() && play.stage().darkness() == 0.0));
    play.wait(1);
}

fn take_steps(play: &mut Play, steps: &[IVec2]) {
    for step in steps {
        play.step(idle().walking(step.as_vec2()));
        settle(play);
    }
}

fn use_menu(play: &mut Play, choice: &str) {
    play.press(Button::Action);
    play.choose(choice);
    settle(play);
}

fn cast_slot(play: &mut Play, slot: u8) {
    play.press(Button::Slot(slot));
    settle(play);
}

fn cell(play: &Play, kind: &str) -> IVec2 {
    cell_of(play.first(kind).position())
}

fn turns_taken(play: &Play) -> u64 {
    play.stage().time_ticks / 60
}

#[test]
fn nothing_happens_until_the_hero_takes_a_turn() {
    let mut play = floors(&["2 1 1 1 4 3"]);
    play.wait(600);
    use_menu(&mut play, "Close");
    assert_eq!(cell(&play, "rat"), ivec2(4, 0));
    assert_eq!(turns_taken(&play), 0);
    take_steps(&mut play, &[EAST]);
    assert_eq!(cell(&play, "me"), ivec2(1, 0));
    assert_eq!(cell(&play, "rat"), ivec2(3, 0));
    assert_eq!(turns_taken(&play), 1);
}

#[test]
fn an_enemy_finds_its_way_round_a_fence() {
    let mut play = floors(&["2 7 4 3|1 7 1 0|1 1 1 0"]);
    for expected in [ivec2(2, 1), ivec2(2, 2), ivec2(1, 2), ivec2(0, 2)] {
        use_menu(&mut play, "Wait");
        assert_eq!(cell(&play, "rat"), expected);
    }
}

#[test]
fn steps_go_eight_ways_but_cut_no_corner() {
    let mut play = floors(&["2 1 1 3|1 1 0 1|1 1 1 1"]);
    take_steps(&mut play, &[ivec2(1, 1), ivec2(1, 1), ivec2(1, -1), EAST]);
    assert_eq!(cell(&play, "me"), ivec2(1, 1));
    assert_eq!(turns_taken(&play), 1);
}

#[test]
fn two_keys_pressed_a_moment_apart_are_one_diagonal_step() {
    let mut play = floors(&["2 1 1|1 1 1|1 1 3"]);
    play.hold(walk(1.0, 0.0), 2);
    play.hold(walk(1.0, 1.0), 6);
    settle(&mut play);
    assert_eq!(cell(&play, "me"), ivec2(1, 1));
    assert_eq!(turns_taken(&play), 1);
}

/// How far a second and a half of holding a direction goes, with some tile beyond a fence.
fn distance_walked_past(tile: &str) -> i32 {
    let map = format!("2 {}3|{}|1 1 1 1 {tile} {}", "1 ".repeat(18), "7 ".repeat(20), "7 ".repeat(15));
    let mut play = floors(&[&map]);
    play.hold(walk(1.0, 0.0), 90);
    cell(&play, "me").x
}

#[test]
fn holding_a_direction_walks_briskly_only_when_no_enemy_is_in_sight() {
    assert!(distance_walked_past("1") >= 10);
    assert!(distance_walked_past("4") <= 4);
}

#[test]
fn stepping_into_an_enemy_attacks_it_and_into_a_crate_pushes_it() {
    let mut play = floors(&["2 4 5 1 0|1 1 1 1 3"]);
    take_steps(&mut play, &[EAST]);
    assert_eq!(play.healths("rat"), [4.0]);
    take_steps(&mut play, &[EAST; 5]);
    assert_eq!(cell(&play, "me"), ivec2(2, 0));
    assert_eq!(cell(&play, "crate"), ivec2(3, 0));
}

#[test]
fn knockback_goes_by_whole_cells_and_the_victim_is_struck_where_it_lands() {
    let mut play = floors(&["2 4 1 1 1 3"]);
    play.press(Button::Slot(1));
    assert_eq!(cell(&play, "rat"), ivec2(3, 0));
    settle(&mut play);
    play.cast(0, play.first("rat").position());
    assert_eq!(play.healths("rat"), [4.0]);
}

#[test]
fn a_wind_up_warns_a_turn_ahead_and_can_be_sidestepped() {
    let mut dodger = floors(&["2 1 6|1 1 3"]);
    use_menu(&mut dodger, "Wait");
    assert_eq!(dodger.stage().zones.len(), 1);
    let mut stubborn = dodger.clone();
    use_menu(&mut stubborn, "Wait");
    take_steps(&mut dodger, &[IVec2::Y]);
    assert_eq!(stubborn.hero().health, 90.0);
    assert_eq!(dodger.hero().health, 100.0);
}

#[test]
fn the_dead_take_no_turn_and_leave_their_cell_free() {
    let mut play = floors(&["2 6 1 3"]);
    use_menu(&mut play, "Wait");
    assert_eq!(play.stage().zones.len(), 1);
    take_steps(&mut play, &[EAST, EAST]);
    assert_eq!(play.hero().health, 100.0);
    assert_eq!(cell(&play, "me"), ivec2(1, 0));
}

#[test]
fn two_actors_never_share_a_cell() {
    let mut play = floors(&["4 4 4 4 4 4 1|4 1 5 1 1 4 1|4 1 2 5 1 4 1|4 5 1 1 1 4 0|4 4 4 4 4 4 1|0 0 0 0 0 0 3"]);
    let mut random = wickmoor_sim::Random::new(1);
    for _ in 0..60 {
        match ivec2(random.below(3) as i32 - 1, random.below(3) as i32 - 1) {
            IVec2::ZERO => cast_slot(&mut play, 1),
            step => take_steps(&mut play, &[step]),
        }
        let actors = [play.living("rat"), play.living("crate"), play.living("me")].concat();
        let cells: std::collections::BTreeSet<_> =
            actors.iter().map(|actor| cell_of(actor.position()).to_array()).collect();
        assert_eq!(cells.len(), actors.len());
    }
    assert!(turns_taken(&play) > 20);
}

#[test]
fn floors_are_played_in_order_and_the_last_exit_tells_the_scene() {
    let mut play = floors(&["2 3 0 4", "1 1 2 3"]);
    take_steps(&mut play, &[EAST]);
    assert_eq!(play.stage().floor, 1);
    assert_eq!(cell(&play, "me"), ivec2(2, 0));
    assert!(play.living("rat").is_empty());
    take_steps(&mut play, &[EAST]);
    assert_eq!(play.world.outcome(), Outcome::Won);
}

#[test]
fn a_summon_changes_places_with_the_hero_and_follows_down_the_stairs() {
    let mut play = floors(&["2 1 3", "2 1 3"]);
    cast_slot(&mut play, 2);
    take_steps(&mut play, &[EAST]);
    assert_eq!(cell(&play, "pet"), ivec2(0, 0));
    take_steps(&mut play, &[EAST]);
    assert_eq!(play.stage().floor, 1);
    assert_eq!(cell(&play, "pet"), ivec2(1, 0));
}

#[test]
fn a_tool_can_start_the_hero_on_any_floor_and_cell() {
    let mut play = floors(&["2 3", "2 1 1 3"]);
    play.world.place_hero(&play.quest, 1, Some(vec2(2.2, 0.4)));
    assert_eq!(play.stage().floor, 1);
    assert_eq!(play.hero().position(), vec2(2.5, 0.5));
}
