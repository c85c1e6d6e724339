//! The crypt, which is played in turns.
//!
//! In its maps 0 is a wall, 1 floor, 2 the entrance, 3 the exit, 4 a cracked wall, 5 a crate, 6 a locked door, 7 a
//! key, 8 a potion, 9 a skeleton, 10 an archer, 11 a golem, 12 a low obstacle and 13 a bomb.

use super::setup::SHIPPED;
use crate::harness::*;
use std::collections::BTreeSet;
use wickmoor_playtest::Skill;

const EAST: IVec2 = IVec2::X;
const WEST: IVec2 = IVec2::NEG_X;
const SOUTH: IVec2 = IVec2::Y;

/// The crypt's rules on a floor of its own, whose rows are parted by `|`.
fn floor(grid: &str) -> Play {
    let lone = SHIPPED.source().with_lone_floor("mine.txt", grid.replace('|', "\n").as_bytes()).unwrap();
    let mut play = Play::in_scene(compile(lone.source), &lone.scene, 0);
    play.wait(20);
    play
}

fn cell_of_the(play: &Play, kind_name: &str) -> IVec2 {
    cell_of(play.the(kind_name).position())
}

fn turns_taken(play: &Play) -> f64 {
    play.stage().time_ticks as f64 / f64::from(SECOND)
}

fn take_steps(play: &mut Play, directions: &[IVec2]) {
    for &direction in directions {
        play.take_step(direction);
    }
}

#[test]
fn three_floors_of_26_by_26_have_an_objective_each_and_the_last_exit_is_behind_a_guardian() {
    let run = &bot_plays_scene(&SHIPPED, "crypt", Skill::Expert, 1).runs[0];
    let mut floors = Vec::new();
    let mut objectives = [const { BTreeSet::new() }; 3];
    let end = Play::retrace(run.recording.as_ref().unwrap(), |play| {
        assert_eq!(play.stage().walls.size(), IVec2::splat(26));
        floors.push(play.stage().floor);
        objectives[play.stage().floor].insert(play.objective());
        if !play.all("beadle").is_empty() {
            assert!(!play.stage().walls.is_open(cell_of_the(play, "crypt-gate")));
        }
    });
    floors.dedup();
    assert_eq!(floors, [0, 1, 2]);
    for (objectives, words) in objectives.iter().zip(["key", "candles", "Beadle"]) {
        assert!(objectives.iter().any(|objective| objective.contains(words)), "{objectives:?}");
    }
    assert_eq!(end.variable("has-hound"), 1.0);
}

#[test]
fn nothing_happens_until_the_hero_takes_a_turn() {
    let mut play = floor("2 1 1 1 9 3");
    play.wait(10 * SECOND);
    assert_eq!(cell_of_the(&play, "skeleton"), ivec2(4, 0));
    assert_eq!(turns_taken(&play), 0.0);
    play.take_step(EAST);
    assert_eq!(cell_of_the(&play, "delver"), ivec2(1, 0));
    assert_eq!(cell_of_the(&play, "skeleton"), ivec2(3, 0));
    assert_eq!(turns_taken(&play), 1.0);
}

#[test]
fn the_hero_moves_attacks_or_waits_and_an_enemy_wanders_moves_and_attacks() {
    let mut play = floor("2 1 1 1 11 3");
    let mut hero_states = vec![play.state_of(play.hero())];
    let mut enemy_states = vec![play.state_of(play.the("golem"))];
    for _ in 0..3 {
        play.step(walk(1.0, 0.0));
        for _ in 0..40 {
            play.wait(1);
            hero_states.push(play.state_of(play.hero()));
            enemy_states.push(play.state_of(play.the("golem")));
        }
    }
    hero_states.dedup();
    enemy_states.dedup();
    assert_eq!(hero_states, ["waiting", "moving", "waiting", "moving", "waiting", "attacking", "waiting"]);
    assert_eq!(enemy_states, ["wandering", "moving", "attacking"]);
}

#[test]
fn an_enemy_finds_a_path_round_what_is_in_the_way() {
    let mut play = floor("2 12 9 3|1 12 1 0|1 1 1 0");
    for cell in [ivec2(2, 1), ivec2(2, 2), ivec2(1, 2), ivec2(0, 2)] {
        play.use_menu(&["Wait"]);
        assert_eq!(cell_of_the(&play, "skeleton"), cell);
    }
}

#[test]
fn steps_go_eight_ways_but_cut_no_corner() {
    let mut play = floor("2 1 1 3|1 1 0 1|1 1 1 1");
    play.take_step(ivec2(1, 1));
    assert_eq!(cell_of_the(&play, "delver"), ivec2(1, 1));
    for blocked in [ivec2(1, 1), ivec2(1, -1), EAST] {
        play.take_step(blocked);
        assert_eq!(cell_of_the(&play, "delver"), ivec2(1, 1));
        assert_eq!(turns_taken(&play), 1.0);
    }
}

#[test]
fn two_keys_pressed_a_moment_apart_are_one_diagonal_step() {
    let mut play = floor("2 1 1|1 1 1|1 1 3");
    play.hold(walk(1.0, 0.0), 2);
    play.hold(walk(1.0, 1.0), 6);
    play.wait_for_turn();
    assert_eq!(cell_of_the(&play, "delver"), ivec2(1, 1));
    assert_eq!(turns_taken(&play), 1.0);
}

/// How far the hero walks in a second and a half, down a corridor from which this tile can be seen but not reached.
fn steps_walked_in_sight_of(tile: &str) -> i32 {
    let corridor = format!("2 {}3", "1 ".repeat(18));
    let mut play = floor(&format!("{corridor}|{}|1 1 1 1 {tile} {}", "12 ".repeat(20), "12 ".repeat(15)));
    play.hold(walk(1.0, 0.0), 90);
    cell_of_the(&play, "delver").x
}

#[test]
fn holding_a_direction_walks_briskly_only_when_nothing_is_near() {
    assert!(steps_walked_in_sight_of("1") >= 10);
    assert!(steps_walked_in_sight_of("9") <= 4);
}

#[test]
fn cracked_walls_break_crates_push_and_doors_take_a_key() {
    let mut play = floor("2 4 1 5 1 0|0 0 1 0 0 0|7 1 1 6 1 3");
    take_steps(&mut play, &[EAST; 3]);
    assert!(play.all("cracked-wall").is_empty());
    assert_eq!(cell_of_the(&play, "delver"), ivec2(1, 0));

    take_steps(&mut play, &[EAST; 2]);
    assert_eq!(cell_of_the(&play, "delver"), ivec2(3, 0));
    assert_eq!(cell_of_the(&play, "crate"), ivec2(4, 0));
    take_steps(&mut play, &[EAST; 2]);
    assert!(play.all("crate").is_empty(), "a crate that cannot move is broken instead");

    take_steps(&mut play, &[WEST, SOUTH, SOUTH, EAST]);
    assert_eq!(cell_of_the(&play, "delver"), ivec2(2, 2));
    take_steps(&mut play, &[WEST; 2]);
    take_steps(&mut play, &[EAST; 6]);
    assert_eq!(play.world.outcome(), Outcome::Won);
    assert_eq!(play.variable("keys"), 0.0);
}

#[test]
fn the_nested_menu_attacks_and_uses_items_and_backing_out_takes_no_turn() {
    let mut play = floor("2 13 8 9 1 1 1 11 3");
    play.use_menu(&["Items", "Potions", "Back", "Back", "Attack", "Back", "Close"]);
    assert_eq!(turns_taken(&play), 0.0);
    play.take_step(EAST);

    play.use_menu(&["Attack", "Strike"]);
    assert_eq!(play.the("skeleton").health, 3.0);
    assert_eq!(play.hero().health, 28.0);

    play.use_menu(&["Items", "Potions", "Drink"]);
    assert_eq!(play.variable("potions"), 0.0);
    assert_eq!(play.hero().health, 28.0);

    play.use_menu(&["Items", "Bombs", "Throw"]);
    assert_eq!(play.all("skeleton").len(), 1);
    assert_eq!(play.variable("bombs"), 0.0);
    assert_eq!(turns_taken(&play), 4.0);
}

#[test]
fn an_archer_and_a_golem_warn_a_turn_ahead_and_can_be_sidestepped() {
    for (grid, sidestep) in [("1 2 1 1 1 10|1 1 1 1 1 3", SOUTH), ("1 2 11 0|1 1 1 3", WEST)] {
        let mut play = floor(grid);
        play.use_menu(&["Wait"]);
        assert_eq!(play.stage().zones.len(), 1);
        assert_eq!(play.hero().health, 30.0);

        let mut stubborn = play.clone();
        stubborn.use_menu(&["Wait"]);
        assert!(stubborn.hero().health < 30.0);
        play.take_step(sidestep);
        assert_eq!(play.hero().health, 30.0);
    }
}

#[test]
fn the_dead_take_no_turn() {
    let mut play = floor("2 10 1 3");
    play.use_menu(&["Wait"]);
    assert_eq!(play.stage().zones.len(), 1);
    play.take_step(EAST);
    let corpse = play.stage().actors.as_slice().last().unwrap();
    assert!(!corpse.is_alive());
    assert_eq!(cell_of(corpse.position()), ivec2(1, 0));
    play.take_step(EAST);
    assert_eq!(play.hero().health, 30.0);
    assert_eq!(cell_of_the(&play, "delver"), ivec2(1, 0));
}

#[test]
fn two_characters_never_share_a_cell() {
    let mut play = floor("9 9 9 9 9 9 1|9 1 5 1 1 10 1|11 1 2 5 1 9 1|9 5 1 1 1 9 1|9 9 11 9 9 9 3");
    let mut most_turns = 0f64;
    for round in 0..400u32 {
        // Knuth's multiplicative hash picks one of the nine cells in and around the hero's.
        let roll = (round.wrapping_mul(2_654_435_761) >> 16) as i32 % 9;
        let direction = ivec2(roll % 3 - 1, roll / 3 - 1);
        if !play.is_playing() {
            play.press(Button::Retry);
        } else if direction == IVec2::ZERO {
            play.use_menu(&["Attack", "Flare"]);
        } else {
            play.take_step(direction);
        }
        let positions = ["skeleton", "crate", "delver"].map(|kind_name| play.positions(kind_name)).concat();
        let cells: BTreeSet<[i32; 2]> = positions.iter().map(|&position| cell_of(position).to_array()).collect();
        assert_eq!(cells.len(), positions.len());
        most_turns = most_turns.max(turns_taken(&play));
    }
    assert!(most_turns >= 4.0);
}

#[test]
fn rooms_are_hidden_until_seen() {
    let mut play = floor("2 0 1 1|1 0 1 1|1 1 1 3");
    assert_eq!(play.stage().explored.get(ivec2(3, 0)), Some(false));
    take_steps(&mut play, &[SOUTH, SOUTH, EAST, EAST]);
    assert_eq!(play.stage().explored.get(ivec2(3, 0)), Some(true));
    assert_eq!(play.stage().explored.get(ivec2(0, 0)), Some(true));
}

#[test]
fn medals_go_by_turns_taken() {
    for (turns, medal) in [(150, Medal::Gold), (300, Medal::Silver), (410, Medal::Bronze)] {
        let mut play = floor("2 3");
        for _ in 0..turns {
            play.use_menu(&["Wait"]);
        }
        play.take_step(EAST);
        assert_eq!(play.medal("crypt"), Some(medal));
    }
}
