//! The poses that a sprite is in, which decide the parts, motions, lights and frames that it shows.

use wickmoor_quest::tables::{Pose, SpritePart};

/// The one or two poses that a sprite is in at a moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poses<'a> {
    /// The pose that the rules chose.
    pub built_in: Pose,
    /// The pose that the quest asked for with a `pose` line.
    pub named: Option<&'a str>,
}

impl Poses<'_> {
    /// The poses of a sprite that is doing nothing.
    pub const IDLE: Poses<'static> = Poses { built_in: Pose::Idle, named: None };

    /// Whether something that is limited to the listed poses applies. An empty list means every pose.
    #[inline]
    pub fn satisfy(self, listed: &[String]) -> bool {
        listed.is_empty() || self.include_any(listed)
    }

    /// Whether a part of a sprite is drawn in these poses.
    #[inline]
    pub fn show(self, part: &SpritePart) -> bool {
        self.satisfy(&part.poses) && !self.include_any(&part.unless)
    }

    #[inline]
    fn include_any(self, listed: &[String]) -> bool {
        listed.iter().any(|name| name == self.built_in.name() || Some(name.as_str()) == self.named)
    }
}
