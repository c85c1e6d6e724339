//! The way that actors face, and the words that depend on it.

use super::{Colour, Direction, MarkerId, Place};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_1_SQRT_2;

/// The ways that an actor can face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Faces {
    /// Any way at all.
    #[default]
    Freely,
    /// Up, down, left and right.
    FourWays,
    /// Those, and the diagonals.
    EightWays,
}

impl Faces {
    /// The way that an actor faces after turning from `facing` towards a `heading`. Both are of length 1.
    #[inline]
    pub fn turned(self, facing: Vec2, heading: Vec2) -> Vec2 {
        /// These are a little more than half the angle between two ways, so that a wavering stick does not turn it.
        const COSINE_OF_52_DEGREES: f32 = 0.615;
        const COSINE_OF_27_DEGREES: f32 = 0.891;

        match self {
            Faces::Freely => heading,
            Faces::FourWays => steady_way(&WAYS[..4], facing, heading, COSINE_OF_52_DEGREES),
            Faces::EightWays => steady_way(&WAYS, facing, heading, COSINE_OF_27_DEGREES),
        }
    }
}

/// The straight ways, and then the diagonals. Of two that are as near to a heading, the earlier is taken.
const WAYS: [Direction; 8] = [
    Direction::Right,
    Direction::Left,
    Direction::Down,
    Direction::Up,
    Direction::DownRight,
    Direction::DownLeft,
    Direction::UpRight,
    Direction::UpLeft,
];

/// The present way while the heading is near it, and otherwise the nearest.
fn steady_way(ways: &[Direction], facing: Vec2, heading: Vec2, least_cosine: f32) -> Vec2 {
    let mut nearest = ways[0].heading();
    for way in ways.iter().map(|way| way.heading()) {
        if way == facing && way.dot(heading) >= least_cosine {
            return way;
        }
        if way.dot(heading) > nearest.dot(heading) {
            nearest = way;
        }
    }
    nearest
}

impl Direction {
    /// The vector of length 1 that points this way.
    pub fn heading(self) -> Vec2 {
        match self {
            Direction::Right => Vec2::X,
            Direction::DownRight => vec2(FRAC_1_SQRT_2, FRAC_1_SQRT_2),
            Direction::Down => Vec2::Y,
            Direction::DownLeft => vec2(-FRAC_1_SQRT_2, FRAC_1_SQRT_2),
            Direction::Left => Vec2::NEG_X,
            Direction::UpLeft => vec2(-FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
            Direction::Up => Vec2::NEG_Y,
            Direction::UpRight => vec2(FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
        }
    }

    /// Its name, as a quest writes it.
    pub fn name(self) -> &'static str {
        ["right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"][self as usize]
    }
}

/// What `face` turns an actor to.
#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    /// A way.
    Way(Direction),
    /// A place.
    Towards(Place),
}

/// The cone before an actor, within which it sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SightCone {
    /// How far it reaches.
    pub radius: f32,
    /// The angle between its edges.
    pub arc: f32,
    /// Whether it is drawn.
    pub is_shown: bool,
    /// The colour that it is drawn in.
    pub colour: Colour,
}

impl SightCone {
    /// Whether it holds the point at an offset from an actor that faces some way, if no wall is between.
    pub fn covers(&self, facing: Vec2, offset: Vec2) -> bool {
        /// Lets it cover what lies exactly on its edge.
        const TOLERANCE_TILES: f32 = 1e-3;

        let distance = offset.length();
        let least_depth = Vec2::from_angle(self.arc / 2.0).x * distance;
        distance <= self.radius + TOLERANCE_TILES && offset.dot(facing) >= least_depth - TOLERANCE_TILES
    }
}

/// The round that a `patrol` walks. For any other move it has no markers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patrol {
    /// The markers, in order.
    pub route: Vec<MarkerId>,
    /// The time that it waits at each stop.
    pub pause_seconds: f32,
    /// Whether it turns back at the last stop.
    pub turns_back: bool,
}
