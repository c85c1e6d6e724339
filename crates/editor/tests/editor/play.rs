//! The game inside the editor: edits reach it, it explains itself, and its past can be gone back to.

use crate::fixtures::{GAME, GLADE, MONSTERS, QuestOnDisk, STARTER, starter_text};
use crate::harness::Window;
use eframe::egui::Key;
use glam::Vec2;
use std::sync::Arc;
use wickmoor_editor::Timeline;
use wickmoor_quest::Quest;
use wickmoor_sim::{Button, Input, Start, World};

#[test]
fn a_text_editor_changes_the_running_game_and_a_broken_file_does_not() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.tap(Key::F5);
    window.frames(85);
    window.tap(Key::F6);
    let position = window.actor("ogre").position();
    let tick = window.world().ticks();

    quest.edit(MONSTERS, "health 360", "health 900; state \"new\"");
    window.wait_until(|window| window.actor("ogre").health == 900.0);
    assert_eq!(window.actor("ogre").position(), position);
    assert_eq!(window.states("ogre"), ["phase-1", "stomp"]);

    quest.edit(MONSTERS, "health 900", "health lots");
    window.wait_until(|window| window.shows("no name `lots`"));
    window.tap(Key::F6);
    window.frames(5);
    assert!(window.world().ticks() > tick);
    assert_eq!(window.actor("ogre").health, 900.0);
}

#[test]
fn the_debugger_says_what_an_actor_does_and_why_a_transition_did_not_fire() {
    let stomp = r#"after "2.5s" goto="stomp""#;
    let rivals = r#"
            after "2.5s" goto="phase-2"
            after "1s" if="health < 10 or rage > 2" goto="rest""#;
    let quest = QuestOnDisk::starter();
    quest.edit(MONSTERS, stomp, &format!("{stomp}{rivals}"));
    quest.edit(MONSTERS, "health 360", "health 360; var \"rage\" 1");
    let mut window = Window::open(&quest);
    window.click("Behaviour");
    window.click("actor toad");
    window.tap(Key::F5);
    window.frames(40);
    window.tap(Key::F6);
    let tick = window.world().ticks();
    window.click("Step");
    window.frames(5);
    assert_eq!(window.world().ticks(), tick + 1);

    window.click_at(window.point(window.actor("ogre").position() - Vec2::Y));
    for text in ["ogre, live", "phase-1 › stalk", "rage: 1", "stalk: after 2.5s → stomp: "] {
        assert!(window.shows(text), "{text}");
    }

    window.click("Transition from stalk to rest");
    assert!(window.shows("its moment came, but its `if` did not hold"));
    for text in ["health: 360", "health < 10: ✖ false", "rage > 2: ✖ false"] {
        assert!(window.shows(text), "{text}");
    }

    window.click("Transition from stalk to phase-2");
    window.tap(Key::F6);
    window.frames(40);
    assert!(window.shows("it could have fired, but this won instead: stalk: after 2.5s → stomp"));
}

#[test]
fn going_on_takes_the_keys_back_from_a_field() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.click("Behaviour");
    window.tap(Key::F5);
    window.tap(Key::F6);
    window.click("health amount");
    window.tap(Key::F6);
    window.type_text("d");
    assert_eq!(window.text(MONSTERS), starter_text(MONSTERS));
}

#[test]
fn the_bot_button_shows_a_summary() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.click("Behaviour");
    window.click("Run the bot");
    assert!(window.shows("expert"));
    assert!(window.shows("10 of 10"));
}

/// A world as it was, with the rules that it ran under.
struct Moment {
    world: World,
    quest: Arc<Quest>,
}

#[test]
fn five_minutes_of_a_huge_map_fit_the_budget_and_every_moment_comes_back_exactly() {
    const TICKS: u64 = 5 * 60 * 60;
    let mut source = STARTER.as_ref().clone().borrowing_from(&GAME);
    source.insert(GLADE, ("1 ".repeat(1024) + "\n").repeat(1024).as_bytes());
    let mut quest = Arc::new(Quest::new(source.clone()).unwrap());
    let mut world = World::new(&quest, &Start::scene("glade", 0)).unwrap();
    let mut timeline = Timeline::new(&world, &quest);
    let mut moments = Vec::new();
    for tick in 0..TICKS {
        if tick == 9001 {
            source.insert("hero.kdl", starter_text("hero.kdl").replace("speed 5.2", "speed 7").as_bytes());
            let edited = Arc::new(Quest::new(source.clone()).unwrap());
            world = world.reloaded(&quest, &edited);
            quest = edited;
        }
        if tick % 2999 == 7 {
            moments.push(Moment { world: world.clone(), quest: quest.clone() });
        }
        let input = Input::default().walking(Vec2::from_angle(tick as f32 / 9000.0)).holding(Button::Action);
        timeline.record(&world, &quest, Some(input));
        world.step(&quest, input, &mut Vec::new());
    }
    assert_eq!(timeline.first_tick(), 0);
    assert_eq!(timeline.last_tick(), TICKS);
    assert!(timeline.size_in_bytes() < 200 << 20);
    for moment in moments {
        let tick = moment.world.ticks();
        assert!(timeline.world_at(tick, &moment.quest).unwrap() == moment.world, "{tick}");
    }
}

#[test]
fn a_long_recording_keeps_its_start_and_being_watched_again_loses_no_keyframes() {
    const TICKS: u64 = 11 * 60 * 60;
    let quest = Arc::new(Quest::new(STARTER.as_ref().clone().borrowing_from(&GAME)).unwrap());
    let first = World::new(&quest, &Start::scene("glade", 0)).unwrap();
    let mut timeline = Timeline::of_any_length(&first, &quest);
    let mut world = first.clone();
    for _ in 0..TICKS {
        timeline.record(&world, &quest, Some(Input::default()));
        world.step(&quest, Input::default(), &mut Vec::new());
    }
    assert_eq!(timeline.first_tick(), 0);
    let size = timeline.size_in_bytes();
    timeline.record(&first, &quest, None);
    assert_eq!(timeline.size_in_bytes(), size);
    assert!(timeline.world_at(TICKS, &quest).unwrap() == world);
}
