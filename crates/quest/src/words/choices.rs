//! The enums that the vocabulary's choices stand for. A choice is the variant of the same name.

pub(crate) use crate::tables::{
    Body, BotSkill, Direction, Gait, Instrument, Lanes, Layer, Medal, Role, SavedName, Solid, Spared, ThingsHit, Wave,
};
pub(crate) use crate::vocabulary::SettingKind;

/// The axes that an actor may move along.
#[derive(Clone, Copy)]
#[expect(clippy::min_ident_chars, reason = "these are the axes' names")]
pub(crate) enum FreeAxes {
    Both,
    X,
    Y,
}

/// The harm that an actor is immune to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Harm {
    All,
    Damage,
    Control,
}

/// The shape of an area, without its measurements.
#[derive(Clone, Copy)]
pub(crate) enum AreaShape {
    Circle,
    Cone,
    Line,
}

/// The way that a projectile flies, without its measurements.
#[derive(Clone, Copy)]
pub(crate) enum Flight {
    Straight,
    Homing,
    Bouncing,
    Ellipse,
    Returning,
}

/// The direction in which a score improves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Better {
    Higher,
    Lower,
}
