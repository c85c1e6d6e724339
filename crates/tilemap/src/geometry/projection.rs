//! The nearest point to a goal that keeps to the right side of some straight limits.

use glam::Vec2;

/// The most limits that are kept. A body seldom touches more than two things.
const MAX_LIMITS: usize = 12;
/// Limits whose directions differ by less than this, in radians, are parallel.
const PARALLEL_RADIANS: f32 = 1e-4;
/// The tiles by which a point may overstep a limit, to cover rounding.
pub(super) const TOLERANCE: f32 = 1e-5;

/// The points that are at least `least` along a direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Limit {
    /// The direction, whose length is 1.
    pub normal: Vec2,
    pub least: f32,
}

/// A goal, and the limits that have been put on it so far.
pub(super) struct Projection {
    goal: Vec2,
    limits: [Limit; MAX_LIMITS],
    count: usize,
}

impl Projection {
    pub(super) fn new(goal: Vec2) -> Projection {
        Projection { goal, limits: [Limit::default(); MAX_LIMITS], count: 0 }
    }

    /// Adds a limit that the last answer oversteps, and gives the nearest point to the goal that keeps them all.
    ///
    /// That point is on the new limit's edge, so only that line is searched. There is none if the limits leave no room,
    /// or are too many.
    pub(super) fn add(&mut self, limit: Limit) -> Option<Vec2> {
        let base = limit.normal * limit.least;
        let along = limit.normal.perp();
        let mut lowest = f32::NEG_INFINITY;
        let mut highest = f32::INFINITY;
        for earlier in &self.limits[..self.count] {
            let slope = earlier.normal.dot(along);
            let shortfall = earlier.least - earlier.normal.dot(base);
            if slope > PARALLEL_RADIANS {
                lowest = lowest.max(shortfall / slope);
            } else if slope < -PARALLEL_RADIANS {
                highest = highest.min(shortfall / slope);
            } else if shortfall > TOLERANCE {
                return None;
            }
        }
        *self.limits.get_mut(self.count)? = limit;
        self.count += 1;
        (lowest <= highest).then(|| base + along * self.goal.dot(along).clamp(lowest, highest))
    }
}
