//! Checks that each pose that a quest names is one that the actor's sprite has.

use crate::picture::animated_poses;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::tables::{NamedPose, Pose, PoseName, Sprite, SpriteId};
use wickmoor_quest::{Code, Diagnostic, Location, Quest, Related, Report, Severity};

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
            report.add(library_pose_warning(quest, line).unwrap_or_else(|| {
                let message = unknown_pose_message(&line.name, &available);
                Diagnostic::new(Severity::Warning, UNKNOWN_POSE, quest.source().locate(line.span), message)
            }));
        }
    }
}

/// The warning for a pose that a library asks of one of the quest's own sprites. It is the sprite that must change, so
/// the warning is put on its declaration, or else on the line that names it, or else on its picture.
fn library_pose_warning(quest: &Quest, line: &NamedPose) -> Option<Diagnostic> {
    let tables = quest.tables();
    let asker = quest.source().locate(line.span);
    if tables.libraries.folder_of(&asker.file).is_empty() {
        return None;
    }
    let mut sprites = line.sprites.iter().map(|&sprite| &tables[sprite]);
    let sprite = sprites.find(|sprite| tables.libraries.library_of(&sprite.name).is_none())?;
    let span = tables.sprite_declarations.get(&sprite.name).copied().or(line.quest_look);
    let location = span.map_or_else(|| Location::whole_file(&sprite.file.path), |span| quest.source().locate(span));
    let message = format!(
        "no pose `{}` in the sprite `{}`, so nothing changes when a library's actor takes it; give the sprite that pose",
        line.name, sprite.name
    );
    let mut warning = Diagnostic::new(Severity::Warning, UNKNOWN_POSE, location, message);
    warning.related = Some(Related { message: "the pose is taken here".to_owned(), location: asker });
    Some(warning)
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
