//! What a save holds, how it is written, and how it follows its quest's changes.

use crate::harness::*;
use serde_json::json;
use wickmoor_sim::save::{self, SaveError};
use wickmoor_sim::{PlacementMemory, TrialRecord};

const TRIAL: &str = r#"scene "range" extends="bare" { hero "me" at="start"
    trial "Range" leave="room" { score "S" 1; medal "bronze" "time > 0.2"; }; }"#;

#[test]
fn a_released_save_of_format_1_opens() {
    let progress = save::decode(include_str!("../frozen/save-1.json")).unwrap();
    assert_eq!(progress.scene.as_deref(), Some("village"));
    assert_eq!(progress.marker.as_deref(), Some("from-fortress"));
    assert_eq!(progress.flags.len(), 3);
    assert_eq!(progress.ticks_played, 17350);
    assert_eq!(
        progress.trials["archery"],
        TrialRecord { medal: Some(Medal::Bronze), best: Some(293.0), assisted: false }
    );
    assert_eq!(progress.trials["fortress"], TrialRecord { medal: None, best: Some(4.7), assisted: false });
}

#[test]
fn migration_from_format_1_moves_the_assisted_mark_into_the_record_and_keeps_renames() {
    let old = json!({
        "flags": { "assisted: range": 1.0, "coins": 7.0 },
        "trials": { "range": { "medal": "gold", "best": 3.0 }, "race": { "medal": "bronze", "best": null } },
        "renames": [{ "kind": "flag", "old": "cash", "new": "coins" }],
        "finished": true,
    });
    let progress = save::decode(&save::seal(1, &old)).unwrap();
    assert!(progress.is_assisted("range"));
    assert!(!progress.is_assisted("race"));
    assert_eq!(progress.flags.keys().collect::<Vec<_>>(), ["coins"]);
    assert_eq!(progress.renames[0].old, "cash");
    assert!(progress.finished);
}

#[test]
fn a_save_is_written_in_format_2_and_keeps_every_section() {
    let mut progress = Progress::default();
    progress.flags.insert("coins".into(), 0.1);
    progress.trials.insert("range".into(), TrialRecord { medal: Some(Medal::Gold), best: None, assisted: true });
    progress.items.insert("arrow".into(), 12);
    let memory =
        PlacementMemory { gone: true, variables: [("open".to_owned(), 1.0)].into(), ..PlacementMemory::default() };
    progress.placements.insert("cellar/name:chest".into(), memory);
    let text = save::encode(&progress);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap()["version"], 2);
    assert_eq!(save::decode(&text), Ok(progress));
}

#[test]
fn a_save_that_is_altered_unsound_or_newer_is_refused() {
    let sound = save::seal(2, &json!({ "flags": { "coins": 7.0 } }));
    for (text, error) in [
        (sound.replace("7.0", "8.0"), SaveError::Damaged),
        (sound[..sound.len() / 2].to_owned(), SaveError::Damaged),
        (save::seal(2, &json!({ "flags": { "coins": 1e300 } })), SaveError::Damaged),
        (save::seal(2, &json!({ "flags": [] })), SaveError::Damaged),
        (save::seal(0, &json!({})), SaveError::Damaged),
        (save::seal(3, &json!({})), SaveError::Newer),
    ] {
        assert_eq!(save::decode(&text), Err(error), "{text}");
    }
}

#[test]
fn playing_a_trial_again_keeps_the_checkpoint() {
    let mut first = Play::room(r#"marker "camp" 20 5; after 0.1 { checkpoint "camp"; }"#, "", TRIAL);
    first.wait(20);
    let mut again = Play::new(first.quest.clone(), &Start::replay("range", first.world.progress().clone(), 0));
    assert_eq!(again.world.progress().marker.as_deref(), Some("camp"));
    again.press(Button::Leave);
    again.until(90, |play| play.scene_name() == "room");
    assert_eq!(again.hero().position(), vec2(20.0, 5.0));
}

#[test]
fn a_save_follows_each_change_of_name_once() {
    let top = r#"flag "gold" 0; flag "coins" 0
        renamed "flag" "coins" "cash"; renamed "flag" "cash" "gold"
        renamed "marker" "tent" "camp"; renamed "scene" "hall" "room"; renamed "scene" "butts" "range""#;
    let quest = room_quest(r#"marker "camp" 20 5; after 0.1 { set "coins" 1; }"#, "", &format!("{top}\n{TRIAL}"));
    let old = json!({
        "scene": "hall",
        "marker": "tent",
        "flags": { "coins": 7 },
        "trials": { "butts": { "medal": "gold", "assisted": true } },
    });
    let mut play = Play::new(quest, &Start::game(serde_json::from_value(old).unwrap(), 0));
    assert_eq!(play.variable("gold"), 7.0);
    assert_eq!(play.variable("coins"), 0.0);
    assert_eq!(play.hero().position(), vec2(20.0, 5.0));
    assert_eq!(play.medal("range"), Some(Medal::Gold));
    assert!(play.world.progress().is_assisted("range"));

    play.wait(20);
    let later = play.resumed();
    assert_eq!(later.variable("gold"), 7.0);
    assert_eq!(later.variable("coins"), 1.0, "the new `coins` is another flag");
}

#[test]
fn a_save_outlives_the_removal_of_its_scene_and_keeps_flags_that_the_quest_has_dropped() {
    let old = json!({ "scene": "gone", "marker": "nowhere", "flags": { "dropped": 3, "kept": 1 } });
    let play = Play::new(room_quest("", "", r#"flag "kept""#), &Start::game(serde_json::from_value(old).unwrap(), 0));
    assert_eq!(play.scene_name(), "room");
    assert_eq!(play.variable("kept"), 1.0);
    assert_eq!(play.world.progress().flags["dropped"], 3.0);
}

#[test]
fn starting_in_a_scene_that_the_quest_lacks_names_those_that_it_has() {
    let error = World::new(&room_quest("", "", TRIAL), &Start::scene("attic", 0)).unwrap_err();
    assert_eq!(error.to_string(), "no scene `attic`; choose from `room`, `range`");
}
