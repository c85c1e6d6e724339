//! Whether each pose that a quest names is one that a picture has.

use crate::flipbook::Flipbook;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::tables::{Sprite, SpriteId};
use wickmoor_quest::{Quest, Report};
use wickmoor_sim::state::Pose;

/// Poses listed in a warning.
const MAX_LISTED: usize = 10;

/// Warns at each `pose` line that none of its actor's sprites would show.
pub(crate) fn check(quest: &Quest, report: &mut Report) {
    let q = quest.tables();
    let mut known: BTreeMap<SpriteId, BTreeSet<String>> = BTreeMap::new();
    for pose in &q.poses {
        let mut offered = BTreeSet::new();
        for &sprite in &pose.sprites {
            offered.extend(known.entry(sprite).or_insert_with(|| poses_of(&q[sprite])).iter().cloned());
        }
        if offered.contains(&pose.name) || Pose::NAMES.contains(&&pose.name[..]) {
            continue;
        }
        offered.extend(Pose::NAMES.map(str::to_owned));
        let mut listed: Vec<String> = offered.into_iter().collect();
        listed.sort_by_key(|name| Pose::NAMES.contains(&&name[..]));
        listed.truncate(MAX_LISTED);
        let message = format!(
            "no pose `{}` in this actor's sprite, so nothing changes; choose from `{}`, or give the sprite that pose",
            pose.name,
            listed.join("`, `")
        );
        report.warn(quest.source(), &pose.file, pose.bytes.clone(), message);
    }
}

/// Those that its parts, motions, lights, `frames` or Aseprite tags name.
fn poses_of(sprite: &Sprite) -> BTreeSet<String> {
    let mut poses = BTreeSet::new();
    for part in &sprite.parts {
        poses.extend(part.poses.iter().chain(&part.unless).cloned());
        poses.extend(part.motions.iter().flat_map(|motion| &motion.poses).cloned());
    }
    poses.extend(sprite.lights.iter().flat_map(|light| &light.poses).cloned());
    if let Some(sheet) = &sprite.sheet {
        poses.extend(sheet.runs.iter().map(|run| run.pose.clone()));
        if let Ok(book) = Flipbook::of(&sprite.file, sheet) {
            poses.extend(book.poses().map(str::to_owned));
        }
    }
    poses
}
