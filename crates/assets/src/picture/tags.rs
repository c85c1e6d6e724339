//! Turns an Aseprite file's tags into the animations of poses.

use super::animation::{Animation, AnimationStep};
use super::error::PictureError;
use super::limits::{MAX_STEPS, MAX_TAGS};
use wickmoor_aseprite::{Playback, Tag};
use wickmoor_quest::tables::PoseName;

/// The animation of each tag. `steps` are all the file's frames.
///
/// A tag `Up` inside a tag `Walk`, or the other way about, is the pose `Walk Up`. The outer tag is then only a heading.
pub(super) fn tag_animations(
    tags: &[Tag],
    steps: &[AnimationStep],
    asked_poses: &[String],
) -> Result<Vec<(PoseName, Animation)>, PictureError> {
    if tags.len() > MAX_TAGS || tags.iter().map(frame_count).sum::<usize>() > MAX_STEPS {
        return Err(PictureError::TooManyAnimations);
    }
    let names: Vec<PoseName> = tags.iter().map(|tag| PoseName::parse(&tag.name, asked_poses)).collect();
    let headings: Vec<Option<usize>> = (0..tags.len()).map(|index| heading_of(index, tags, &names)).collect();
    let mut animations = Vec::new();
    for (index, tag) in tags.iter().enumerate() {
        if headings.contains(&Some(index)) {
            continue;
        }
        let name = match headings[index] {
            Some(heading) => PoseName::parse(&format!("{} {}", tags[heading].name, tag.name), asked_poses),
            None => names[index].clone(),
        };
        animations.push((name, animation(tag, steps)));
    }
    Ok(animations)
}

/// The shortest tag round this one that gives the direction or the action that it lacks.
fn heading_of(index: usize, tags: &[Tag], names: &[PoseName]) -> Option<usize> {
    let inner = &tags[index];
    let completes =
        |direction: &PoseName, action: &PoseName| direction.is_direction_alone() && action.direction.is_none();
    let is_heading = |&other: &usize| {
        let outer = &tags[other];
        let encloses = outer.first_frame <= inner.first_frame && inner.last_frame <= outer.last_frame;
        let fits = completes(&names[index], &names[other]) || completes(&names[other], &names[index]);
        encloses && fits && frame_count(outer) > frame_count(inner)
    };
    (0..tags.len()).filter(is_heading).min_by_key(|&other| frame_count(&tags[other]))
}

fn frame_count(tag: &Tag) -> usize {
    tag.last_frame - tag.first_frame + 1
}

fn animation(tag: &Tag, all_steps: &[AnimationStep]) -> Animation {
    let mut steps = all_steps[tag.first_frame..=tag.last_frame].to_vec();
    if matches!(tag.playback, Playback::Reverse | Playback::PingPongReverse) {
        steps.reverse();
    }
    let passes = tag.passes.map(usize::from);
    match tag.playback {
        Playback::Forward | Playback::Reverse => Animation::new(steps, passes),
        Playback::PingPong | Playback::PingPongReverse => Animation::to_and_fro(steps, passes),
    }
}
