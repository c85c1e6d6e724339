//! Ways to start the shipped game, as it is or with an edit.

use crate::harness::*;
use std::sync::{Arc, LazyLock};
use wickmoor_sim::Replay;

pub(super) static SHIPPED: LazyLock<Arc<Quest>> = LazyLock::new(|| compile(open_source("../../quests/wickmoor")));

pub(super) const TRIALS: [&str; 5] = ["archery", "fortress", "maze", "house", "crypt"];
/// Every scene that has a hero to play.
pub(super) const SCENES: [&str; 13] = [
    "arrival",
    "village",
    "archery",
    "fortress",
    "maze",
    "house",
    "crypt",
    "moor",
    "chandlery",
    "threshold",
    "boss",
    "homecoming",
    "home",
];
pub(super) const ABILITY_FLAGS: [&str; 5] = ["has-wisp", "has-ward", "has-spark", "has-sunfall", "has-hound"];

// The slots of the hero's hotbar.
pub(super) const FLARE: u8 = 0;
pub(super) const WISP: u8 = 1;
pub(super) const SUNFALL: u8 = 2;
pub(super) const WARD: u8 = 3;
pub(super) const SPARK: u8 = 4;
pub(super) const HOUND: u8 = 5;

/// The shipped quest, with the text of some files changed.
#[track_caller]
pub(super) fn edited_quest(files: &[&str], edit: impl Fn(&str) -> String) -> Arc<Quest> {
    let mut source = SHIPPED.source().clone();
    for file in files {
        let text = source.text(file).unwrap();
        let edited = edit(text);
        assert!(edited != text, "the edit left {file} as it was");
        source.insert(file, edited.as_bytes());
    }
    compile(source)
}

/// A save that is past the opening and stands in the village's square, with these flags set.
pub(super) fn in_the_village(flags: &[&str]) -> Progress {
    let mut progress = Progress { scene: Some("village".into()), ..Progress::default() };
    for flag in flags.iter().chain(&["welcomed"]) {
        progress.flags.insert((*flag).to_owned(), 1.0);
    }
    progress
}

/// A map of 40 by 20 tiles. A wall runs down column 30, with a doorway in row 15 and a low stretch in row 3.
fn room_map() -> String {
    let mut text = String::new();
    for y in 0..20 {
        for x in 0..40 {
            text += match (x, y) {
                (30, 3) => "2 ",
                (30, 15) => "1 ",
                (0 | 30 | 39, _) | (_, 0 | 19) => "0 ",
                _ => "1 ",
            };
        }
        text.push('\n');
    }
    text
}

impl Play {
    /// A scene of the shipped quest, past its introduction.
    pub(super) fn scene(name: &str, seed: u64) -> Play {
        Play::in_scene(SHIPPED.clone(), name, seed)
    }

    /// The shipped quest, continued from some progress.
    pub(super) fn game(progress: &Progress, seed: u64) -> Play {
        Play::new(SHIPPED.clone(), &Start::game(progress.clone(), seed))
    }

    /// Plays a recording again, and calls `watch` ten times a second. It gives the end.
    pub(super) fn retrace(recording: &Recording, mut watch: impl FnMut(&Play)) -> Play {
        let mut play = Play::scene("title", 0);
        let mut replay = Replay::new(recording, &SHIPPED, false).unwrap();
        while replay.step(&mut play.events).unwrap() {
            if replay.world().ticks().is_multiple_of(6) {
                play.world = replay.world().clone();
                watch(&play);
            }
        }
        play.world = replay.world().clone();
        play
    }

    /// A scene of the shipped quest, with one piece of the text of the scene's file replaced.
    #[track_caller]
    pub(super) fn edited_scene(name: &str, seed: u64, old: &str, new: &str) -> Play {
        let quest = edited_quest(&[&format!("scenes/{name}.kdl")], |text| text.replace(old, new));
        Play::in_scene(quest, name, seed)
    }

    /// The shipped hero with every ability, at (10, 10) in a bare room. A `post` is an enemy that only stands there, and a
    /// `lash` reaches all round it.
    #[track_caller]
    pub(super) fn training_room(scene_lines: &str) -> Play {
        Play::training_room_wearing(&[], scene_lines)
    }

    /// The same, with the hero wearing some charms.
    #[track_caller]
    pub(super) fn training_room_wearing(charms: &[&str], scene_lines: &str) -> Play {
        let text = format!(
            r#"tileset "plain" {{ tile 0 "wall" solid="wall"; tile 1 "floor"; tile 2 "fence" solid="low"; }}
            actor "post" {{ side "night"; health 100; body "fixed"; size 0.4; }}
            ability "lash" {{ area "circle" radius=20; damage 10; }}
            scene "room" {{
                tiles "plain"; map "room.txt"; marker "start" 10 10; hero "hero" at="start"
                practice {{ set "has-wisp"; set "has-ward"; set "has-spark"; set "has-sunfall"; set "has-hound"; }}
                {scene_lines}
            }}"#
        );
        let mut source = SHIPPED.source().clone();
        source.insert("room.txt", room_map().as_bytes());
        source.insert("room.kdl", text.as_bytes());
        let mut start = Start::scene("room", 0);
        for &charm in charms {
            start.progress.items.insert(charm.to_owned(), 1);
            start.progress.worn.insert(charm.to_owned());
        }
        Play::new(compile(source), &start)
    }
}
