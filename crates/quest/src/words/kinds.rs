//! The types that mark an `Argument` with its part's kind. One that names something is marked with that thing's id.

pub(crate) use crate::tables::{
    AbilityId as Ability, DialogueId as Dialogue, ItemId as Item, KindId as Actor, MarkerId as Marker,
    MusicId as Music, Place, SceneId as Scene, SoundId as Sound, SpriteId as Sprite, TilesetId as Tileset, Who,
    Wording,
};
pub(crate) use wickmoor_chart::StateId as State;

/// An expression that gives a number.
pub(crate) enum Amount {}

/// An expression that gives a truth.
pub(crate) enum Condition {}

/// A number or a truth, as the line's other parts decide.
pub(crate) enum NumberOrTruth {}

/// A text, with no values in it, that players see.
pub(crate) enum ShownText {}

/// A name, a path or a text that is used as it is written.
pub(crate) enum Plain {}
