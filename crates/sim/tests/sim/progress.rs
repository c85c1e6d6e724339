//! What a save holds, through replayed trials and changes of name.

use crate::harness::*;
use wickmoor_quest::Source;

const TRIAL: &str = r#"scene "range" extends="bare" { hero "me" at="start"
    trial "Range" leave="room" { score "S" 1; medal "bronze" "time > 0.2"; }; }"#;

#[test]
fn playing_a_trial_again_keeps_the_checkpoint() {
    let mut first = Play::room(r#"marker "camp" 20 5; after 0.1 { checkpoint "camp"; }"#, "", TRIAL);
    first.wait(20);
    let mut again = Play::new(first.quest.clone(), &Start::replay("range", first.world.progress().clone(), 0));
    assert_eq!(again.world.progress().marker.as_deref(), Some("camp"));
    again.press(Button::Leave);
    again.until(90, |play| play.scene_name() == "room");
    assert_eq!(again.hero().at, vec2(20.0, 5.0));
}

#[test]
fn a_save_follows_each_change_of_name_once() {
    let top = r#"flag "gold" 0; flag "coins" 0
        renamed "flag" "coins" "cash"; renamed "flag" "cash" "gold"
        renamed "marker" "tent" "camp"; renamed "scene" "hall" "room"; renamed "scene" "butts" "range""#;
    let quest = Play::room(r#"marker "camp" 20 5; after 0.1 { set "coins" 1; }"#, "", &format!("{top}\n{TRIAL}")).quest;
    let old = r#"{"scene": "hall", "marker": "tent", "flags": {"coins": 7}, "trials": {"butts": {"medal": "gold"}}}"#;
    let mut play = Play::new(quest.clone(), &Start::game(serde_json::from_str(old).unwrap(), 0));
    assert_eq!((play.var("gold"), play.var("coins")), (7.0, 0.0));
    assert_eq!(play.hero().at, vec2(20.0, 5.0));
    assert_eq!(play.medal("range"), Some(Medal::Gold));

    play.wait(20);
    let later = Play::new(quest, &Start::game(play.world.progress().clone(), 0));
    assert_eq!((later.var("gold"), later.var("coins")), (7.0, 1.0), "the new `coins` is another flag");
}

#[test]
fn a_recording_holds_only_the_files_that_the_quest_uses() {
    let mut source: Source = Play::room("", "", "").quest.source().clone();
    source.insert("diary.txt", b"Private");
    source.insert("sums/accounts.csv", b"1,2");
    let recording = Recording::new(&compile(source), &Start::default());
    let opened = Recording::from_bytes(&recording.to_bytes()).unwrap();
    assert_eq!(opened.source().paths().collect::<Vec<_>>(), ["art/dot.svg", "room.kdl", "room.txt", "test.kdl"]);
}
