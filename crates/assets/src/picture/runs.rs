//! Turns a sheet's `frames` lines into animations.

use super::animation::{Animation, AnimationStep};
use super::decode::USUAL_FRAME_SECONDS;
use super::error::PictureError;
use super::grid::Grid;
use super::limits::{MAX_FRAMES, MAX_STEPS};
use image::RgbaImage;
use wickmoor_quest::tables::{Direction, Frames, Lane, Lanes, Pose, PoseName, SpriteSheet};

/// The frames that a sheet's lines count.
pub(super) enum FrameSource<'a> {
    /// The cells of one picture.
    Cells(&'a Grid, &'a RgbaImage),
    /// This many frames of an animated file.
    Timeline(usize),
}

/// The animations that a sheet's lines give. A sheet with directions walks through each of them unless it says more.
pub(super) fn run_animations(
    sheet: &SpriteSheet,
    source: &FrameSource,
) -> Result<Vec<(PoseName, Animation)>, PictureError> {
    let has_gait = sheet.runs.iter().any(|run| matches!(run.pose.built_in, Some(Pose::Idle | Pose::Move)));
    let walk = (!has_gait && !sheet.directions.is_empty()).then(|| every_frame(Pose::Move));
    // A line for one direction comes before a line for all of them.
    let mut runs: Vec<&Frames> = sheet.runs.iter().chain(&walk).collect();
    runs.sort_by_key(|run| run.pose.direction.is_none());

    let mut animations = Vec::new();
    let mut step_count = 0;
    for run in runs {
        for (name, lane) in lanes_of(run, sheet, source.lanes(sheet.order).0) {
            let Some(animation) = animation(run, lane, sheet.order, source)? else { continue };
            step_count += animation.steps.len();
            if step_count > MAX_STEPS {
                return Err(PictureError::TooManyAnimations);
            }
            animations.push((name, animation));
        }
    }
    Ok(animations)
}

/// The animation of every frame of a sheet, in its order.
pub(super) fn whole_animation(order: Lanes, source: &FrameSource) -> Result<Animation, PictureError> {
    animation(&every_frame(Pose::Idle), None, order, source)?.ok_or(PictureError::NoPixels)
}

fn every_frame(pose: Pose) -> Frames {
    Frames {
        pose: PoseName::parse(pose.name(), &[]),
        listed: Vec::new(),
        to: None,
        lane: None,
        seconds_each: USUAL_FRAME_SECONDS,
        passes: None,
        is_inherited: false,
    }
}

/// The poses that one line stands for, each with the lane that its frames are counted along.
fn lanes_of(run: &Frames, sheet: &SpriteSheet, lane_count: usize) -> Vec<(PoseName, Option<Lane>)> {
    let lane_at = |index| Some(Lane { kind: sheet.order, index });
    if sheet.directions.is_empty() {
        return vec![(run.pose.clone(), run.lane)];
    }
    if let Some(direction) = run.pose.direction {
        let own_lane = sheet.directions.iter().position(|&other| other == direction);
        return vec![(run.pose.clone(), run.lane.or(lane_at(own_lane.unwrap_or(0))))];
    }
    let first_lane = run.lane.map_or(0, |lane| lane.index);
    let turned = |direction| PoseName {
        direction: Some(direction),
        written: format!("{} {direction:?}", run.pose.written),
        ..run.pose.clone()
    };
    // A pose on the picture's last lane has been drawn just once, from the front, as a fall often is.
    if sheet.directions.len() > 1 && first_lane > 0 && first_lane + 1 == lane_count {
        return vec![(turned(Direction::Down), run.lane)];
    }
    sheet
        .directions
        .iter()
        .enumerate()
        .map(|(index, &direction)| (turned(direction), lane_at(first_lane + index)))
        .collect()
}

/// It is `None` if the line is inherited, and the picture has none of its frames.
fn animation(
    run: &Frames,
    lane: Option<Lane>,
    order: Lanes,
    source: &FrameSource,
) -> Result<Option<Animation>, PictureError> {
    let pose = || run.pose.written.clone();
    let kind = lane.map_or(order, |lane| lane.kind);
    let (lane_count, lane_length) = source.lanes(kind);
    if let Some(lane) = lane.filter(|lane| lane.index >= lane_count) {
        let missing =
            PictureError::MissingLane { pose: pose(), lane: lane_word(kind), number: lane.index + 1, lane_count };
        return if run.is_inherited { Ok(None) } else { Err(missing) };
    }
    let frame_count = if lane.is_some() { lane_length } else { lane_count * lane_length };
    let asked = || run.listed.iter().copied().chain(run.to);
    if let Some(last) = asked().max().filter(|&last| last >= frame_count && !run.is_inherited) {
        let first = asked().min().unwrap_or(last);
        let holder = lane.map_or("this picture", |_| if kind == Lanes::Rows { "each row" } else { "each column" });
        return Err(PictureError::MissingFrames {
            pose: pose(),
            first: first + 1,
            last: last + 1,
            holder,
            frame_count,
        });
    }

    let first_place = lane.map_or(0, |lane| lane.index * lane_length);
    let frame_at = |place: usize| source.frame_in_lane(kind, place / lane_length, place % lane_length);
    let mut frames: Vec<usize> =
        places(run, frame_count)?.into_iter().map(|place| frame_at(first_place + place)).collect();
    // The last row of a sheet, or a row that is shorter than the others, ends in empty cells.
    while asked().next().is_none() && lane_count > 1 && frames.len() > 1 && source.is_blank(frames[frames.len() - 1]) {
        frames.pop();
    }
    let steps: Vec<_> = frames.into_iter().map(|frame| AnimationStep { frame, seconds: run.seconds_each }).collect();
    Ok((!steps.is_empty()).then(|| Animation::new(steps, run.passes.map(|passes| passes as usize))))
}

/// The places that a line asks for, among `frame_count`. Those beyond are left out.
fn places(run: &Frames, frame_count: usize) -> Result<Vec<usize>, PictureError> {
    let mut places = run.listed.clone();
    if run.to.is_some() || places.is_empty() {
        let from = places.pop().unwrap_or(0).min(frame_count);
        let to = run.to.unwrap_or(frame_count - 1).min(frame_count);
        if from.abs_diff(to) >= MAX_FRAMES {
            return Err(PictureError::TooLarge);
        }
        if from <= to {
            places.extend(from..=to);
        } else {
            places.extend((to..=from).rev());
        }
    }
    places.retain(|&place| place < frame_count);
    Ok(places)
}

fn lane_word(lanes: Lanes) -> &'static str {
    match lanes {
        Lanes::Rows => "row",
        Lanes::Columns => "column",
    }
}

impl FrameSource<'_> {
    /// The number of rows or of columns, and the number of frames in each. A timeline is one of either.
    fn lanes(&self, lanes: Lanes) -> (usize, usize) {
        match self {
            FrameSource::Cells(grid, _) => grid.lanes(lanes),
            FrameSource::Timeline(frame_count) => (1, *frame_count),
        }
    }

    fn frame_in_lane(&self, lanes: Lanes, lane: usize, place: usize) -> usize {
        match self {
            FrameSource::Cells(grid, _) => grid.frame_in_lane(lanes, lane, place),
            FrameSource::Timeline(_) => place,
        }
    }

    fn is_blank(&self, frame: usize) -> bool {
        match self {
            FrameSource::Cells(grid, picture) => grid.cut(picture, frame).pixels().all(|pixel| pixel[3] == 0),
            FrameSource::Timeline(_) => false,
        }
    }
}
