//! Checks that each pose that a quest names is one that the actor's sprite has.

use crate::picture::Flipbook;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::tables::{Pose, Sprite, SpriteId};
use wickmoor_quest::{Code, Diagnostic, Quest, Report, Severity};

const UNKNOWN_POSE: Code = Code::new("unknown-pose");
/// The most poses that a warning offers to choose from.
const MAX_POSES_LISTED: usize = 10;

/// Warns of each `pose` line that none of its actor's sprites would show.
pub(super) fn check_poses(quest: &Quest, report: &mut Report) {
    let tables = quest.tables();
    let mut poses_by_sprite: BTreeMap<SpriteId, BTreeSet<String>> = BTreeMap::new();
    for line in &tables.poses {
        let mut available = BTreeSet::from(Pose::NAMES.map(str::to_owned));
        for &sprite in &line.sprites {
            let poses = poses_by_sprite.entry(sprite).or_insert_with(|| poses_of(&tables[sprite]));
            available.extend(poses.iter().cloned());
        }
        if !available.contains(&line.name) {
            let message = unknown_pose_message(&line.name, &available);
            report.add(Diagnostic::new(Severity::Warning, UNKNOWN_POSE, quest.source().locate(line.span), message));
        }
    }
}

/// Lists the sprite's own poses before the built-in ones, since one of those was most likely meant.
fn unknown_pose_message(name: &str, available: &BTreeSet<String>) -> String {
    let mut choices: Vec<&str> = available.iter().map(String::as_str).collect();
    choices.sort_by_key(|choice| Pose::NAMES.contains(choice));
    choices.truncate(MAX_POSES_LISTED);
    let choices = choices.join("`, `");
    let remedy = format!("choose from `{choices}`, or give the sprite that pose");
    format!("no pose `{name}` in this actor's sprite, so nothing changes; {remedy}")
}

/// The poses that a sprite's parts, motions, lights, `frames` lines and Aseprite tags name.
fn poses_of(sprite: &Sprite) -> BTreeSet<String> {
    let mut poses = BTreeSet::new();
    for part in &sprite.parts {
        poses.extend(part.poses.iter().cloned());
        poses.extend(part.unless.iter().cloned());
        for motion in &part.motions {
            poses.extend(motion.poses.iter().cloned());
        }
    }
    for light in &sprite.lights {
        poses.extend(light.poses.iter().cloned());
    }
    if let Some(sheet) = &sprite.sheet {
        poses.extend(sheet.runs.iter().map(|run| run.pose.clone()));
        // A file that cannot be decoded is reported by itself, and has no tags.
        if let Ok(flipbook) = Flipbook::decode(&sprite.file, sheet) {
            poses.extend(flipbook.pose_names().map(str::to_owned));
        }
    }
    poses
}
