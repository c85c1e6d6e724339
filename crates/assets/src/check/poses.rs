//! Checks that each pose that a quest names is one that the actor's sprite has.

use crate::picture::animated_poses;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::tables::{Pose, PoseName, Sprite, SpriteId};
use wickmoor_quest::{Code, Diagnostic, Quest, Report, Severity};

const UNKNOWN_POSE: Code = Code::new("unknown-pose");
/// The most poses that a warning offers to choose from.
const MAX_POSES_LISTED: usize = 10;

/// Warns of each `pose` line that none of its actor's sprites would show.
pub(super) fn check_poses(quest: &Quest, report: &mut Report) {
    let tables = quest.tables();
    let mut poses_by_sprite: BTreeMap<SpriteId, Vec<PoseName>> = BTreeMap::new();
    for line in tables.poses.iter().filter(|line| !is_built_in(&line.name)) {
        for &sprite in &line.sprites {
            poses_by_sprite.entry(sprite).or_insert_with(|| poses_of(&tables[sprite]));
        }
        let poses = line.sprites.iter().flat_map(|sprite| &poses_by_sprite[sprite]);
        if !poses.clone().any(|pose| pose.is_called(&line.name) || pose.has_action(&line.name)) {
            let available = poses.map(|pose| pose.written.as_str()).chain(Pose::ALL.map(Pose::name)).collect();
            let message = unknown_pose_message(&line.name, &available);
            report.add(Diagnostic::new(Severity::Warning, UNKNOWN_POSE, quest.source().locate(line.span), message));
        }
    }
}

fn is_built_in(name: &str) -> bool {
    Pose::ALL.iter().any(|pose| pose.name() == name)
}

/// Lists the sprite's own poses before the built-in ones, since one of those was most likely meant.
fn unknown_pose_message(name: &str, available: &BTreeSet<&str>) -> String {
    let mut choices: Vec<&str> = available.iter().copied().collect();
    choices.sort_by_key(|choice| is_built_in(choice));
    choices.truncate(MAX_POSES_LISTED);
    let choices = choices.join("`, `");
    let remedy = format!("choose from `{choices}`, or give the sprite that pose");
    format!("no pose `{name}` in this actor's sprite, so nothing changes; {remedy}")
}

/// The poses that a sprite's parts, motions, lights, `frames` lines and Aseprite tags name.
fn poses_of(sprite: &Sprite) -> Vec<PoseName> {
    let mut poses = Vec::new();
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
        poses.extend(animated_poses(sprite).into_iter().flatten());
    }
    poses
}
