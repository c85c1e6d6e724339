//! A library in play: its names in saves, through edits and in recordings.

use crate::harness::*;
use wickmoor_sim::Replay;

const TRAPS: &str = r#"flag "sprung" 0
    number "sting" 1
    actor "trap" { var "armed" #true; every "0.5s" { set "sprung" "sprung + sting"; set "armed" #false; }; }"#;

/// A room with a trap from a library, in a quest that has a flag of the same name as the library's.
fn trapped() -> Play {
    let mut source = source_with(
        r#"quest "Test" start="room"
           use "traps"
           flag "sprung" 100
           scene "room" extends="bare" { hero "walker" at="start"; place "trap" 5 5 { size 0.2; }; }"#,
    );
    source.insert("traps/traps.kdl", TRAPS.as_bytes());
    let mut play = Play::new(compile(source), &Start::default());
    play.wait(70);
    play
}

#[test]
fn a_librarys_flag_is_saved_apart_from_the_quests_namesake() {
    let resumed = trapped().resumed();
    assert_eq!(resumed.variable("traps:sprung"), 2.0);
    assert_eq!(resumed.variable("sprung"), 100.0);
}

#[test]
fn a_librarys_actor_lives_through_an_edit_that_replaces_its_number() {
    let mut play = trapped();
    play.edit(r#"use "traps""#, r#"use "traps" { replace "number" "sting"; }; number "sting" 10"#);
    play.wait(30);
    assert_eq!(play.variable("traps:sprung"), 12.0);
    assert_eq!(play.living("trap").len(), 1);
}

#[test]
fn a_recording_carries_its_libraries() {
    let play = trapped();
    let recording = Recording::from_bytes(&play.recording.to_bytes()).unwrap();
    let quest = compile(recording.source().clone());
    let mut replay = Replay::new(&recording, &quest, true).unwrap();
    while replay.step(&mut Vec::new()).unwrap() {}
    assert_eq!(replay.world().hash(), play.world.hash());
}

#[test]
fn items_and_texts_are_each_librarys_own_and_can_be_replaced() {
    let library = r#"item "coin" most=9; item "key" most=9; item "rope" start=1; text "motto" "Dig"
        actor "purse" { enter { give "coin"; give "key"; set "motto" "Spend"; }; }"#;
    let mut source = source_with(
        r#"quest "Test" start="room"
           use "hoard" { replace "item" "coin" with="gem"; }
           item "gem" most=9; item "key" most=9; text "motto" "Mine"
           scene "room" extends="bare" {
               hero "walker" at="start"; place "purse" 5 5
               after "0.1s" { say "{owned(gem)} {owned(hoard:coin)} {owned(key)} {owned(hoard:key)} {motto} {hoard:motto}"; }
           }"#,
    );
    source.insert("hoard/hoard.kdl", library.as_bytes());
    let mut play = Play::new(compile(source), &Start::default());
    play.wait(20);
    assert_eq!(play.line().unwrap(), "1 0 0 1 Mine Spend");
    assert!(!play.world.progress().items.contains_key("hoard:rope"));
}
