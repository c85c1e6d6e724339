//! The poses that a sprite is in and the way that it faces, which decide the parts, motions, lights and frames that
//! it shows.
//!
//! `facing` turns an actor's heading into a steady direction. `choice` picks the best that a sprite has for it.

mod choice;
mod facing;

pub use choice::Mirror;
pub(crate) use choice::{Choice, choose, is_played_once};
pub use facing::Facing;

use wickmoor_quest::tables::{Direction, Pose, PoseName, Sprite, SpritePart};

/// The one or two poses that a sprite is in at a moment, and the way that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poses<'a> {
    /// The pose that the rules chose.
    pub built_in: Pose,
    /// The pose that the quest asked for with a `pose` line.
    pub named: Option<&'a str>,
    /// The way that it faces, unless it does not turn.
    pub facing: Option<Facing>,
    /// The one of an SVG's views that shows. [`Poses::with_view_of`] fills it in.
    pub view: Option<&'a PoseName>,
}

impl<'a> Poses<'a> {
    /// The poses of a sprite that is doing nothing.
    pub const IDLE: Poses<'static> = Poses { built_in: Pose::Idle, named: None, facing: None, view: None };

    /// The same poses with the best of an SVG's views chosen, and whether that is to be mirrored.
    #[inline]
    pub fn with_view_of(self, sprite: &'a Sprite) -> (Poses<'a>, Mirror) {
        if sprite.views.is_empty() {
            return (self, Mirror::WhenFacingLeft);
        }
        match choose(&sprite.views, self) {
            Some(choice) => (Poses { view: Some(&sprite.views[choice.index]), ..self }, choice.mirror),
            None => (self, Mirror::WhenFacingLeft),
        }
    }

    /// Whether something that is limited to the listed poses applies. An empty list means every pose.
    #[inline]
    pub fn satisfy(self, listed: &[PoseName]) -> bool {
        listed.is_empty() || self.include_any(listed)
    }

    /// Whether a part of a sprite is drawn in these poses.
    #[inline]
    pub fn show(self, part: &SpritePart) -> bool {
        let is_posed = if part.is_view {
            self.view.is_some_and(|view| part.poses.iter().any(|pose| pose.written == view.written))
        } else {
            self.satisfy(&part.poses)
        };
        is_posed && !self.include_any(&part.unless)
    }

    #[inline]
    fn include_any(self, listed: &[PoseName]) -> bool {
        listed.iter().any(|name| self.include(name))
    }

    #[inline]
    fn include(self, name: &PoseName) -> bool {
        if self.named.is_some_and(|named| name.is_called(named)) {
            return true;
        }
        let is_built_in = name.built_in == Some(self.built_in);
        let Some(direction) = name.direction else {
            return is_built_in && name.looseness == 0;
        };
        let is_named = self.named.is_some_and(|named| name.has_action(named));
        direction == self.drawn_direction() && (name.is_direction_alone() || is_built_in || is_named)
    }

    /// The way that the figure faces in its file, before it is mirrored.
    fn drawn_direction(self) -> Direction {
        let upright = self.facing.map(Facing::nearest_of_four).filter(|&direction| direction != Direction::Left);
        self.view.map_or(upright, |view| view.direction).unwrap_or(Direction::Right)
    }
}
