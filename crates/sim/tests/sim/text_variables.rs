//! `text` variables, and asking for one.

use crate::harness::*;
use wickmoor_sim::{BoardKey, Replay};

const TOP: &str = r#"text "name" "Wren"; text "title""#;

/// A room that opens by asking for a name, and then greets the player by it.
fn asking() -> Play {
    Play::room(r#"enter { ask "Who?" into="name" most=6; say "Hi {name}!" speaker="{name}"; }"#, "", TOP)
}

fn type_in(play: &mut Play, text: &str) {
    for letter in text.chars() {
        play.step(idle().typing(letter));
    }
}

fn greeting_for(typed: &str) -> String {
    let mut play = asking();
    type_in(&mut play, typed);
    play.wait(30);
    play.press(Button::Talk);
    play.line().unwrap()
}

#[track_caller]
fn marked_key(play: &Play) -> BoardKey {
    let panel = play.panel();
    let PanelKind::Ask(question) = &panel.kind else { panic!("{panel:?}") };
    question.board.key(panel.cursor).unwrap()
}

#[test]
fn a_text_is_set_from_a_wording_and_compared_in_any_case() {
    let scene = r#"enter {
        set "title" "Sir {name} {1 + 1}"
        set "n" 1 if="title == 'sir WREN 2' and title != name and name != 'O''Neil'"
        say "{title}"
    }"#;
    let play = Play::room(scene, "", TOP);
    assert_eq!(play.line().unwrap(), "Sir Wren 2");
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn a_text_cannot_grow_without_end() {
    let mut play = Play::room(r#"every 0 { set "name" "{name}{name}"; }"#, "", TOP);
    play.wait(60);
    assert_eq!(play.world.progress().texts["name"].len(), 200);
}

#[test]
fn what_is_typed_is_tidied_and_cut_to_length() {
    assert_eq!(greeting_for(" Zoë\n\t Ж "), "Hi Zoë Ж!");
    assert_eq!(greeting_for("Bartholomew"), "Hi Bartho!");
    assert_eq!(greeting_for("  "), "Hi Wren!");
}

#[test]
fn what_is_typed_stays_text() {
    assert_eq!(greeting_for("{n}<b>"), "Hi {n}<b>!");
    assert_eq!(greeting_for("[talk]"), "Hi [talk]!");
}

#[test]
fn hammering_through_the_lines_before_does_not_skip_the_question() {
    let mut play = asking();
    play.press(Button::Talk);
    play.press(Button::Back);
    assert!(play.world.is_asking());
}

#[test]
fn hurrying_through_a_dialogue_stops_at_the_question() {
    let mut play = Play::room(r#"enter { say "One."; say "Two."; ask "Who?" into="name"; }"#, "", TOP);
    play.press(Button::Back);
    assert!(play.world.is_asking());
}

#[test]
fn letters_are_picked_by_steps_and_by_the_pointer() {
    let mut play = asking();
    assert_eq!(marked_key(&play), BoardKey::Done);
    play.press(Button::Next);
    assert_eq!(marked_key(&play), BoardKey::Letter('K'));
    play.press(Button::Action);
    play.step(idle().pressing(Button::Previous).pressing(Button::Sideways));
    play.press(Button::Action);
    play.press(Button::Back);
    play.step(idle().choosing(26).pressing(Button::Click));
    play.press(Button::Click);
    play.step(idle().choosing(255));
    play.step(idle().choosing(67).pressing(Button::Click));
    assert_eq!(play.line().unwrap(), "Hi Ka!");
}

#[test]
fn a_name_is_saved_and_follows_a_renaming() {
    let mut play = asking();
    type_in(&mut play, "Åsa");
    play.press(Button::Talk);
    let progress = play.saved_progress();
    let quest = room_quest(r#"enter { say "{called}"; }"#, "", r#"text "called"; renamed "flag" "name" "called""#);
    assert_eq!(Play::new(quest, &Start::game(progress, 0)).line().unwrap(), "Åsa");
}

#[test]
fn what_is_typed_is_in_the_recording() {
    let mut play = asking();
    type_in(&mut play, "鈴木");
    play.press(Button::Talk);
    let recording = Recording::from_bytes(&play.recording.to_bytes()).unwrap();
    let mut replay = Replay::new(&recording, &play.quest, true).unwrap();
    while replay.step(&mut Vec::new()).unwrap() {}
    assert_eq!(replay.world().progress().texts["name"], "鈴木");
}

#[test]
fn a_half_typed_name_outlives_an_edit() {
    let mut play = asking();
    type_in(&mut play, "Al");
    play.edit("most=6", r#"most=6 letters="ab""#);
    play.press(Button::Talk);
    assert_eq!(play.line().unwrap(), "Hi Al!");
}
