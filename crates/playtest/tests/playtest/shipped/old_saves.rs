//! Saves from before the game had its opening, its chandlery and its open moor.

use super::setup::{ABILITY_FLAGS, TRIALS, in_the_village};
use crate::harness::*;
use wickmoor_sim::TrialRecord;
use wickmoor_tilemap::Steps;

/// Each scene and marker that such a save can name, with the fights on the moor that were won by then.
const PLACES: [(&str, Option<&str>, f64); 13] = [
    ("village", None, 0.0),
    ("village", Some("square"), 3.0),
    ("village", Some("from-range"), 0.0),
    ("village", Some("from-fortress"), 0.0),
    ("village", Some("from-pond"), 0.0),
    ("village", Some("from-house"), 0.0),
    ("village", Some("from-crypt"), 0.0),
    ("village", Some("from-moor"), 1.0),
    ("moor", Some("trailhead"), 0.0),
    ("moor", Some("first-cairn"), 1.0),
    ("moor", Some("second-cairn"), 2.0),
    ("moor", Some("third-cairn"), 3.0),
    ("boss", None, 3.0),
];

fn with_five_silvers() -> Progress {
    let mut progress = in_the_village(&ABILITY_FLAGS);
    for trial in TRIALS {
        progress.flags.insert(format!("lit-{trial}"), 1.0);
        let record = TrialRecord { medal: Some(Medal::Silver), best: Some(12.0), ..TrialRecord::default() };
        progress.trials.insert(trial.to_owned(), record);
    }
    progress
}

#[test]
fn each_goes_on_where_it_was_with_its_medals_abilities_and_fights_and_a_way_onward() {
    for (scene, marker, fights_won) in PLACES {
        let mut progress = with_five_silvers();
        progress.scene = Some(scene.to_owned());
        progress.marker = marker.map(str::to_owned);
        progress.flags.insert("clearings-won".to_owned(), fights_won);
        let mut play = Play::game(&progress, 0);
        if let Some(marker) = marker {
            assert_eq!(play.hero().position(), play.marker(marker));
        }
        play.read_until(|play| play.hud().objective.is_some());

        let place = format!("{scene} at {marker:?}");
        assert_eq!(play.scene_name(), scene);
        assert_eq!(play.variable("clearings-won"), fights_won, "{place}");
        assert!(play.hud().hotbar.iter().all(|slot| slot.is_learned), "{place}");
        assert!(TRIALS.iter().all(|trial| play.medal(trial) == Some(Medal::Silver)), "{place}");
        let way_out = if scene == "moor" {
            "trailhead"
        } else if scene == "boss" {
            "ring"
        } else {
            "moor-road"
        };
        assert!(play.path_to(play.marker(way_out), Steps::Diagonal).is_some(), "{place}");
        play.assert_no_faults();
    }
}

#[test]
fn one_from_inside_a_trial_goes_on_there() {
    for trial in TRIALS {
        let progress = Progress { scene: Some(trial.to_owned()), ..with_five_silvers() };
        assert_eq!(Play::game(&progress, 0).scene_name(), trial);
    }
}

#[test]
fn one_that_names_no_scene_is_spared_the_opening() {
    let mut play = Play::game(&Progress { scene: None, ..with_five_silvers() }, 0);
    play.wait_until(SECOND, |play| play.scene_name() == "village");
}

#[test]
fn one_that_was_finished_is_sent_home_in_daylight_for_the_new_ending() {
    let mut progress = Progress { finished: true, ..with_five_silvers() };
    progress.flags.insert("dawn".to_owned(), 1.0);
    let play = Play::game(&progress, 0);
    assert_eq!(play.music(), "dawn");
    assert_eq!(play.objective(), "Go home");
}
