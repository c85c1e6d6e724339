//! The tutorial and the recipes, played from the text of their pages.

use super::explorer::{DOWN, LEFT, RIGHT, UP};
use super::{in_repository, quest_of, quit_and_continue, source_of};
use crate::harness::{Button, Play, Quest, SECOND, Source, Start, compile};

/// The page's blocks of code in one language, in order.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(in_repository(page)).unwrap();
    let mut blocks = Vec::new();
    for after_opening in text.split(&format!("```{language}\n")).skip(1) {
        let (block, _) = after_opening.split_once("```").unwrap();
        blocks.push(block.to_owned());
    }
    blocks
}

fn tutorial_map() -> String {
    blocks("docs/first-dungeon.md", "text").concat()
}

/// The tutorial's quest, as it is after each of its steps.
fn tutorial_steps() -> Vec<String> {
    let blocks = blocks("docs/first-dungeon.md", "kdl");
    let mut open_scene = blocks[0].trim_end().strip_suffix('}').unwrap().to_owned();
    let mut steps = vec![blocks[0].clone()];
    for block in &blocks[1..] {
        open_scene += block;
        steps.push(format!("{open_scene}}}\n"));
    }
    steps
}

fn recipes() -> Source {
    source_of(&blocks("docs/recipes.md", "kdl").concat(), &tutorial_map())
}

fn recipe(scene: &str) -> Play {
    let mut play = Play::in_scene(compile(recipes()), scene, 0);
    play.wait(SECOND);
    play
}

#[test]
fn each_step_of_the_tutorial_has_no_mistake() {
    let steps = tutorial_steps();
    assert_eq!(steps.len(), 6);
    for step in steps {
        quest_of(&step, &tutorial_map());
    }
}

#[test]
fn the_first_dungeon_can_be_finished() {
    let quest = quest_of(tutorial_steps().last().unwrap(), &tutorial_map());
    let mut play = Play::new(quest, &Start::default());
    assert!(!play.try_walking_to(13, 4), "the gate is shut at first");
    play.walk_through(&[(4, 4), (4, 6)]);
    play.push_block(RIGHT, 8, 6);
    play.walk_through(&[(7, 4), (16, 4)]);
    play.clear_room((13, 0), (25, 8));
    play.walk_through(&[(19, 4), (19, 3)]);
    play.use_thing(UP);
    play.walk_through(&[(24, 4)]);
    play.use_thing(RIGHT);
    play.walk_through(&[(28, 4), (28, 3)]);
    play.use_thing(UP);
    play.walk_through(&[(30, 5), (35, 6)]);
    play.act(UP, Button::Slot(1));
    play.walk_through(&[(30, 6)]);
    play.use_thing(DOWN);
    play.assert_finishes("first-dungeon");
}

#[test]
fn the_recipes_have_no_mistake_but_that_no_door_leads_to_them() {
    let report = Quest::check(recipes()).report.to_string();
    assert_eq!(report.matches("warning[").count(), report.matches("warning[unreachable]").count(), "{report}");
    assert!(!report.contains("error["), "{report}");
}

#[test]
fn the_shop_sells_what_can_be_paid_for() {
    let mut play = recipe("shop");
    play.walk_through(&[(5, 4)]);
    play.act(RIGHT, Button::Talk);
    play.choose("Potion");
    play.choose("Bomb");
    assert_eq!(play.owned("parts:coin"), 5);
    assert_eq!(play.owned("parts:bomb"), 3);
    play.press(Button::Talk);
    assert_eq!(play.owned("parts:bomb"), 3);
}

#[test]
fn the_favour_is_repaid_once() {
    let mut play = recipe("favour");
    play.walk_through(&[(2, 3)]);
    play.act(UP, Button::Action);
    play.walk_through(&[(3, 4)]);
    play.use_thing(RIGHT);
    play.use_thing(RIGHT);
    assert_eq!(play.owned("parts:heart-case"), 1);
    assert_eq!(play.hero().health, 8.0);
    assert_eq!(play.variable("smith-helped"), 1.0);
}

#[test]
fn the_torches_must_burn_together() {
    let mut play = recipe("torches");
    play.walk_through(&[(5, 4), (5, 3)]);
    play.act(UP, Button::Slot(1));
    play.wait(6 * SECOND);
    play.walk_through(&[(8, 3)]);
    play.act(UP, Button::Slot(1));
    play.walk_through(&[(10, 4)]);
    assert!(!play.clone().try_walking_to(14, 4));
    play.walk_through(&[(5, 3)]);
    play.act(UP, Button::Slot(1));
    play.wait(7 * SECOND);
    play.walk_through(&[(10, 4), (14, 4)]);
}

#[test]
fn the_race_is_lost_by_dawdling() {
    let mut play = recipe("race");
    play.act(UP, Button::Talk);
    assert!(play.clone().try_walking_to(14, 4));
    play.wait(2 * SECOND);
    assert!(!play.try_walking_to(14, 4));
}

#[test]
fn a_lever_opens_a_gate_in_another_scene() {
    let mut play = recipe("pump-room");
    play.use_thing(UP);
    play.take_stairs(5, 4, "cistern");
    play.walk_through(&[(14, 4)]);

    let mut with_no_lever = recipe("cistern");
    with_no_lever.walk_through(&[(5, 2), (9, 4)]);
    assert!(!with_no_lever.try_walking_to(14, 4));
}

#[test]
fn the_guard_sends_the_hero_back() {
    let mut play = recipe("watch");
    play.walk_through(&[(7, 4)]);
    play.wait_until(10 * SECOND, |play| play.world.has_panel());
    play.read_on();
    assert!(play.distance_from_hero(play.marker("start")) < 0.5);
}

#[test]
fn the_bridge_appears_and_stays() {
    let mut play = recipe("bridge");
    play.use_thing(LEFT);
    let mut play = quit_and_continue(&play);
    play.walk_through(&[(35, 2)]);
    assert_eq!(play.owned("parts:small-key"), 1);
    assert_eq!(play.hero().health, 6.0);
}

#[test]
fn the_trap_hurts_only_in_its_line_of_fire() {
    let mut play = recipe("darts");
    play.wait(3 * SECOND);
    assert_eq!(play.hero().health, 6.0);
    play.walk_through(&[(6, 4)]);
    play.wait_until(3 * SECOND, |play| play.hero().health < 6.0);
}

#[test]
fn the_better_sword_lights_a_torch() {
    let mut play = recipe("forge");
    play.act(UP, Button::Action);
    assert!(!play.is_posed("parts:torch", "on"));
    play.use_thing(RIGHT);
    play.act(UP, Button::Action);
    assert!(play.is_posed("parts:torch", "on"));
}

#[test]
fn the_fat_slime_always_leaves_something() {
    let mut play = recipe("loot");
    play.clear_room((0, 0), (12, 8));
    let lying_count = play.all("parts:coin").len() + play.all("parts:heart").len();
    assert!(lying_count + play.owned("parts:coin") as usize > 0);
}

#[test]
fn the_welcome_plays_once() {
    let mut play = recipe("welcome");
    play.wait_until(10 * SECOND, |play| play.world.has_panel());
    play.wait(SECOND);
    play.answer("Ash");
    assert_eq!(play.line(), "Take this, Ash.");
    play.read_on();
    play.wait(SECOND);
    let mut play = quit_and_continue(&play);
    play.wait(10 * SECOND);
    assert_eq!(play.owned("parts:bow"), 1);
    assert!(!play.world.has_panel());
}
