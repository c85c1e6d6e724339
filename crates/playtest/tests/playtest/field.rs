//! A small quest for the bot, which shares nothing with the shipped game.

use crate::harness::*;
use std::sync::Arc;
use wickmoor_playtest::{Run, Skill};

/// Lines for a scene that send the hero east, and end the quest there.
pub(crate) const EASTWARDS: &str =
    r#"objective "East" at="point(30, 4.5)"; every 0 if="x(hero) > 29" { ending "End" ""; }"#;

/// The source of an open field of 60 by 9 tiles, with the hero at (3, 4.5).
pub(crate) fn field_source(title: &str, scene_lines: &str, top_lines: &str) -> Source {
    let text = format!(
        r#"quest "{title}" start="field"
        tileset "plain" {{ tile 1 "floor"; }}
        actor "me" {{ side "us"; health 10; speed 5; move "steer"; }}
        scene "field" {{ tiles "plain"; map "field.txt"; marker "start" 3 4.5; hero "me" at="start"
            {scene_lines}
        }}
        {top_lines}"#
    );
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    for picture in ["gem", "spikes", "sage"] {
        source.insert(&format!("art/{picture}.svg"), b"<svg/>");
    }
    let row = "1 ".repeat(60) + "\n";
    source.insert("field.txt", row.repeat(9).as_bytes());
    source
}

/// The field, with more lines in its scene and at the top of its file.
#[track_caller]
pub(crate) fn field(scene_lines: &str, top_lines: &str) -> Arc<Quest> {
    compile(field_source("Test", scene_lines, top_lines))
}

/// One run of the field, from seed 0.
pub(crate) fn run_of(quest: &Quest, skill: Skill) -> Run {
    Run::play(quest, &plan(Some("field"), skill, 1), 0).unwrap()
}

/// Every input of one run of the field.
pub(crate) fn inputs_of(quest: &Quest, skill: Skill) -> Vec<Input> {
    run_of(quest, skill).recording.unwrap().inputs().collect()
}
