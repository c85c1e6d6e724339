//! One call gives the compiler's diagnostics, the assets' and the hints about maps.

use crate::support::source;
use glam::IVec2;
use wickmoor_analysis::{Address, Outlines, Problem, check};
use wickmoor_quest::{Report, Severity, Source};

fn problems(source: &Source) -> Vec<Problem> {
    check(source.clone()).problems(&Outlines::of(source))
}

/// A quest that starts in a room of three tiles, at the first, with a door on the last.
fn room(tiles: &str) -> Source {
    let mut source = source(
        r#"
        scene "room" {
            tiles "plain"; map "room.txt"
            marker "start" 0.5 0.5; marker "out" 2 0 width=1 height=1
            hero "me" at="start"; door "out" to="yard"
        }"#,
    );
    source.insert("base.kdl", source.text("base.kdl").unwrap().replace("start=\"yard\"", "start=\"room\"").as_bytes());
    source.insert("room.txt", tiles.as_bytes());
    source
}

#[test]
fn a_sound_quest_has_no_problems() {
    assert!(check(room("1 1 1")).quest.is_some());
    assert_eq!(problems(&room("1 1 1")), []);
}

#[test]
fn a_problem_knows_its_line_and_its_part() {
    let source = source("flag \"f\"\nactor \"a\" {\n    size 1\n    when \"f\" goto=\"nowhere\"\n}");
    let problem = &problems(&source)[0];
    assert!(problem.is_error());
    assert_eq!(problem.address, Some(Address::of_file("mine.kdl").child(1).child(1)));
    assert_eq!(problem.part, Some("goto"));
    assert!(check(source).quest.is_none());
}

#[test]
fn a_syntax_error_comes_with_its_fix() {
    let problems = problems(&source("actor \"a\" template=true"));
    assert_eq!(problems[0].part, Some("template"));
    assert_eq!(problems[0].diagnostic.fix.as_ref().unwrap().replacement, "#true");
}

#[test]
fn an_unknown_word_has_no_address() {
    assert_eq!(problems(&source("acter \"a\""))[0].address, None);
}

#[test]
fn a_damaged_sound_is_an_error() {
    let mut source = source("sound \"s\" file=\"s.wav\"");
    source.insert("s.wav", b"not a sound");
    let errors = check(source).report.errors;
    assert_eq!(errors.len(), 1);
    assert_eq!(errors[0].location.file, "s.wav");
}

#[test]
fn a_floor_with_no_way_out_is_an_error_but_can_be_run() {
    let mut source = source("");
    source.insert("yard.txt", b"2 0 3");
    assert!(check(source.clone()).quest.is_some());
    assert_eq!(problems(&source)[0].diagnostic.cell, Some(IVec2::new(2, 0)));
}

#[test]
fn a_hint_names_its_scene_and_cell_and_is_not_in_the_report() {
    assert_eq!(check(room("0 1 1")).report, Report::default());
    let problems = problems(&room("0 1 1"));
    assert_eq!(problems.len(), 1);
    assert_eq!(problems[0].scene.as_deref(), Some("room"));
    let hint = &problems[0].diagnostic;
    assert_eq!(hint.severity, Severity::Hint);
    assert_eq!(hint.message, "the hero starts on a solid tile, and will be put on the nearest open one");
    assert_eq!(hint.cell, Some(IVec2::ZERO));
    assert_eq!(hint.location.file, "mine.kdl");
    assert_eq!(hint.location.line, 2);
}

#[test]
fn a_warning_about_a_door_names_its_line_its_scene_and_its_cell() {
    let problems = problems(&room("1 0 1"));
    assert_eq!(problems.len(), 1);
    assert_eq!(problems[0].scene.as_deref(), Some("room"));
    let warning = &problems[0].diagnostic;
    assert_eq!(warning.severity, Severity::Warning);
    assert_eq!(warning.message, "in `room`, the door to `yard` is walled off from every place where the hero arrives");
    assert_eq!(warning.cell, Some(IVec2::new(2, 0)));
    assert_eq!(warning.location.line, 5);
}
