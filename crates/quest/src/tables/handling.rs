//! Things that the hero can push, pull, lift and throw.

use super::AbilityId;

/// How a thing slides when it is pushed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pushable {
    /// Whether it can be pulled too.
    pub can_be_pulled: bool,
    /// Its speed, in tiles a second.
    pub speed: f32,
}

/// How a thing that can be lifted is thrown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Liftable {
    /// The ability whose effects fall on whoever it strikes. With none, it flies over them.
    pub strikes_with: Option<AbilityId>,
    /// How far it flies, in tiles.
    pub distance: f32,
}
