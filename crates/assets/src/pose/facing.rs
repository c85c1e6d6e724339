//! The way that a figure is seen to face, which changes only when its heading has clearly changed.

use glam::Vec2;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};
use wickmoor_quest::tables::Direction;

/// How far a heading must pass the line between two directions before the figure turns, so that it does not flicker.
const STEADINESS_RADIANS: f32 = 0.15;
/// A figure that faces less to the side than this keeps the side that it had.
const MIN_SIDEWAYS_HEADING: f32 = 0.2;

/// A heading as figures of two, four and eight directions each show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facing {
    is_left: bool,
    of_four: Direction,
    of_eight: Direction,
}

impl Facing {
    /// Towards the player, and to the right for a figure that is only drawn from the side.
    pub const FRONT: Facing = Facing { is_left: false, of_four: Direction::Down, of_eight: Direction::Down };

    /// The facing after turning towards a heading. On a diagonal, a figure of four directions keeps the one it has.
    pub fn turned_towards(self, heading: Vec2) -> Facing {
        let Some(heading) = heading.try_normalize() else {
            return self;
        };
        Facing {
            is_left: if heading.x.abs() > MIN_SIDEWAYS_HEADING { heading.x < 0.0 } else { self.is_left },
            of_four: steady(self.of_four, heading, FRAC_PI_2),
            of_eight: steady(self.of_eight, heading, FRAC_PI_4),
        }
    }

    /// Whether it last faced clearly to the left, and not to the right.
    pub fn is_left(self) -> bool {
        self.is_left
    }

    pub(super) fn nearest_of_four(self) -> Direction {
        self.of_four
    }

    pub(super) fn nearest_of_eight(self) -> Direction {
        self.of_eight
    }
}

/// The current direction while the heading is near it, and otherwise the nearest of those `spacing_radians` apart.
fn steady(current: Direction, heading: Vec2, spacing_radians: f32) -> Direction {
    if heading.dot(unit_vector(current)) >= (spacing_radians / 2.0 + STEADINESS_RADIANS).cos() {
        return current;
    }
    let eighths = (heading.to_angle() / spacing_radians).round() * (spacing_radians / FRAC_PI_4);
    Direction::ALL[(eighths as i32).rem_euclid(Direction::ALL.len() as i32) as usize]
}

fn unit_vector(direction: Direction) -> Vec2 {
    Vec2::from_angle(direction as usize as f32 * FRAC_PI_4)
}
