//! The templates `adventure` and `pixel`, each played from a new game to its ending.

use super::explorer::{DOWN, LEFT, RIGHT, UP};
use super::{compile_cleanly, in_repository};
use crate::harness::{Button, Play, SECOND, Start, idle, open_source};

fn new_game(template: &str) -> Play {
    let quest = compile_cleanly(open_source(&format!("../../quests/{template}")));
    Play::new(quest, &Start::default())
}

/// Buys a potion from the shopkeeper who is in front.
fn buy_a_potion(play: &mut Play) {
    play.act(UP, Button::Talk);
    play.choose("Potion");
    play.choose("Goodbye");
    assert_eq!(play.owned("parts:potion"), 1);
}

/// Sets a bomb down before the cracked wall above, and keeps out of its way.
fn bomb_the_wall_above(play: &mut Play, slot: u8) {
    play.act(UP, Button::Slot(slot));
    play.hold(idle().walking(DOWN), SECOND / 2);
    play.wait(2 * SECOND);
}

fn do_the_rounds_of_thistledown(play: &mut Play) {
    play.wait_until(5 * SECOND, |play| play.world.has_panel());
    play.wait(SECOND);
    play.answer("Moss");
    play.read_on();
    play.wait(SECOND);
    play.walk_through(&[(7, 12), (5, 9)]);
    play.use_thing(UP);
    play.walk_through(&[(7, 13), (14, 13), (15, 12)]);
    play.act(RIGHT, Button::Action);
    assert_eq!(play.owned("honey"), 1);
    play.walk_through(&[(14, 9), (5, 9)]);
    play.use_thing(UP);
    assert_eq!(play.owned("parts:charm"), 1);
    play.walk_through(&[(17, 9), (17, 8)]);
    play.use_thing(UP);
    play.walk_through(&[(14, 7)]);
    buy_a_potion(play);
    play.walk_through(&[(14, 9), (22, 9), (22, 6)]);
    play.act(UP, Button::Action);
    play.take_stairs(22, 3, "dungeon");
}

#[test]
fn the_adventure_can_be_finished() {
    let mut play = new_game("adventure");
    do_the_rounds_of_thistledown(&mut play);

    play.walk_through(&[(28, 16), (14, 16), (13, 16)]);
    play.push_block(LEFT, 8, 16);
    play.walk_through(&[(9, 14)]);
    play.use_thing(UP);
    assert_eq!(play.owned("parts:bow"), 1);

    play.walk_through(&[(11, 16), (28, 16), (41, 16)]);
    play.clear_room((38, 11), (56, 21));
    play.walk_through(&[(47, 16), (47, 14)]);
    play.use_thing(UP);
    play.walk_through(&[(47, 16), (28, 16), (28, 12)]);
    play.use_thing(UP);

    play.walk_through(&[(28, 5)]);
    play.act(UP, Button::Slot(2));
    play.walk_through(&[(43, 5)]);
    play.wait_until(3 * SECOND, |play| play.is_posed("parts:spikes", "sunk"));
    play.walk_through(&[(46, 5), (48, 3)]);
    play.use_thing(UP);
    play.walk_through(&[(50, 5), (54, 5)]);
    bomb_the_wall_above(&mut play, 3);
    play.walk_through(&[(54, 5), (54, 2)]);
    play.use_thing(UP);

    play.walk_through(&[(54, 5), (50, 5), (50, 8), (42, 8), (42, 5), (28, 5), (28, 16), (28, 5), (20, 5)]);
    play.use_thing(LEFT);
    play.walk_through(&[(15, 5)]);
    play.clear_room((0, 0), (18, 10));
    assert_eq!(play.owned("parts:heart-case"), 1);
    play.assert_finishes("adventure");
}

fn do_the_rounds_of_millbrook(play: &mut Play) {
    play.walk_through(&[(7, 7), (3, 7), (3, 6)]);
    play.use_thing(UP);
    play.walk_through(&[(3, 7), (11, 7), (11, 10)]);
    play.act(RIGHT, Button::Action);
    play.walk_through(&[(11, 7), (3, 7), (3, 6)]);
    play.use_thing(UP);
    assert_eq!(play.owned("parts:charm"), 1);
    play.walk_through(&[(3, 7), (19, 7), (19, 5), (15, 5), (15, 4)]);
    play.use_thing(UP);
    play.walk_through(&[(15, 7), (11, 7), (11, 6)]);
    buy_a_potion(play);
    play.walk_through(&[(11, 7), (20, 7), (20, 5)]);
    play.act(UP, Button::Action);
    play.take_stairs(20, 2, "cave");
}

#[test]
fn the_pixel_quest_can_be_finished() {
    let mut play = new_game("pixel");
    do_the_rounds_of_millbrook(&mut play);

    play.walk_through(&[(30, 17), (34, 15)]);
    play.push_block(RIGHT, 38, 15);
    play.walk_through(&[(36, 14), (37, 14)]);
    play.use_thing(UP);
    play.walk_through(&[(34, 14), (30, 17), (16, 17)]);
    play.clear_room((0, 11), (19, 21));
    play.walk_through(&[(10, 15)]);
    play.use_thing(UP);
    play.walk_through(&[(10, 17), (30, 17), (30, 13)]);
    play.use_thing(UP);

    play.walk_through(&[(30, 6)]);
    play.act(UP, Button::Slot(2));
    play.walk_through(&[(23, 6), (23, 4)]);
    play.use_thing(UP);
    play.walk_through(&[(23, 6), (37, 6), (37, 5)]);
    bomb_the_wall_above(&mut play, 3);
    play.walk_through(&[(37, 3)]);
    play.use_thing(UP);

    play.walk_through(&[(37, 6), (30, 6), (30, 17), (30, 6), (21, 6)]);
    play.use_thing(LEFT);
    play.walk_through(&[(16, 6)]);
    play.clear_room((0, 0), (19, 10));
    assert_eq!(play.owned("parts:heart-case"), 1);
    play.assert_finishes("pixel");
}

#[test]
fn the_adventure_is_under_two_hundred_lines() {
    let mut line_count = 0;
    for entry in std::fs::read_dir(in_repository("quests/adventure")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "kdl") {
            line_count += std::fs::read_to_string(path).unwrap().lines().count();
        }
    }
    assert!((1..200).contains(&line_count), "{line_count}");
}
