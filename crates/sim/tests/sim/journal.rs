//! The journal's tasks, and the credits.

use crate::harness::*;
use wickmoor_sim::TaskStatus;

const TASKS: &str = r#"flag "asked"; flag "fish" 0
    task "feed" "Catch {3 - fish} more fish" from="asked" done="fish >= 3" {
        note "Try the pond."
        note "Nearly there." if="fish == 2"
    }
    task "explore" "Look round" done="x(hero) > 25""#;
const CREDITS: &str = r#"credits { credit "Art" "Ada" "Bo"; }"#;

fn banners(play: &Play) -> Vec<String> {
    let mut banners = Vec::new();
    for event in &play.events {
        if let Event::Banner { title, text, .. } = event {
            banners.push(format!("{}: {}", title.word(play.tables()), text.word(play.tables())));
        }
    }
    banners
}

/// Each entry's title and notes, with `|` between.
fn entries(play: &Play) -> Vec<String> {
    let mut entries = Vec::new();
    for entry in play.world.journal(play.tables()) {
        let texts = std::iter::once(&entry.title).chain(&entry.notes);
        entries.push(texts.map(|text| text.word(play.tables())).collect::<Vec<_>>().join("|"));
    }
    entries
}

fn fishing() -> Play {
    Play::room(r#"after "0.5s" { set "asked"; }; every "1s" { set "fish" "remainder(fish + 1, 4)"; }"#, "", TASKS)
}

fn at_the_ending(top: &str) -> Play {
    let mut play = Play::room(r#"after "1s" { ending "The End" "Well done."; }"#, "", top);
    play.wait(120);
    play
}

fn is_rolling(play: &Play) -> bool {
    play.world.panel(play.tables()).is_some_and(|panel| matches!(panel.kind, PanelKind::Credits { .. }))
}

#[test]
fn a_task_is_listed_once_it_begins_with_the_notes_that_hold() {
    let mut play = fishing();
    play.wait(1);
    assert_eq!(entries(&play), ["Look round"]);
    play.wait(130);
    assert_eq!(entries(&play), ["Catch 1 more fish|Try the pond.|Nearly there.", "Look round"]);
}

#[test]
fn a_task_stays_done_is_listed_last_and_is_announced_once_each_way() {
    let mut play = fishing();
    play.wait(500);
    assert_eq!(entries(&play), ["Look round", "Catch 3 more fish"]);
    assert_eq!(banners(&play), ["New task: Look round", "New task: Catch 3 more fish", "Task done: Catch 0 more fish"]);
}

#[test]
fn a_task_that_is_done_before_it_is_given_waits_and_then_is_only_done() {
    let mut play = Play::room(r#"enter { set "fish" 3; }; after "1s" { set "asked"; }"#, "", TASKS);
    play.wait(30);
    assert_eq!(entries(&play), ["Look round"]);
    play.wait(60);
    assert_eq!(banners(&play), ["New task: Look round", "Task done: Catch 0 more fish"]);
}

#[test]
fn a_saved_task_is_not_announced_again_even_under_a_new_name() {
    let mut play = fishing();
    play.wait(250);
    let progress = play.saved_progress();
    let quest = edited(&play.quest, r#"task "feed""#, r#"renamed "task" "feed" "angle"; task "angle""#);
    let mut resumed = Play::new(quest, &Start::game(progress, 0));
    resumed.wait(10);
    assert_eq!(resumed.world.progress().tasks["angle"], TaskStatus::Done);
    assert!(banners(&resumed).is_empty());
}

#[test]
fn news_of_a_task_waits_for_the_next_scene() {
    let mut play = Play::room(r#"after "1s" if="not asked" { set "asked"; go "room"; }"#, "", TASKS);
    play.wait(65);
    assert_eq!(banners(&play).len(), 1);
    play.wait(30);
    assert_eq!(banners(&play).len(), 2);
}

#[test]
fn the_credits_roll_after_the_ending_and_then_the_choice_is_taken() {
    let mut play = at_the_ending(CREDITS);
    play.choose("Keep playing");
    assert!(is_rolling(&play));
    assert_eq!(play.world.outcome(), Outcome::Won);
    assert_near(play.until(2000, Play::is_playing), 660, 1.0);
}

#[test]
fn the_credits_can_be_skipped_but_not_by_a_hammered_key() {
    let mut play = at_the_ending(CREDITS);
    play.choose("Main menu");
    play.press(Button::Talk);
    assert!(is_rolling(&play));
    play.wait(45);
    play.press(Button::Talk);
    assert_eq!(play.count_events(|event| *event == Event::Quit), 1);
}

#[test]
fn with_no_credits_nothing_rolls() {
    let mut play = at_the_ending("");
    play.choose("Keep playing");
    assert!(play.is_playing());
}

#[test]
fn rolling_credits_survive_a_snapshot_and_an_edit_that_removes_them() {
    let mut play = at_the_ending(CREDITS);
    play.choose("Keep playing");
    assert!(World::from_bytes(&play.world.to_bytes()).unwrap() == play.world);
    play.edit(CREDITS, "");
    play.until(2000, Play::is_playing);
}
