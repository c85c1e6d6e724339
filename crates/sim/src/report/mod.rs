//! The world as it is to be shown, to the player or to a maker. Nothing here changes anything.

mod aim;
pub(crate) mod bag;
mod characters;
pub(crate) mod controls;
pub(crate) mod credits;
pub(crate) mod figure;
pub(crate) mod hud;
pub(crate) mod inspection;
pub(crate) mod journal;
pub(crate) mod mood;
pub(crate) mod page;
pub(crate) mod panel;
pub(crate) mod scripts;
pub(crate) mod seen_map;
pub(crate) mod sight;
pub(crate) mod tumble;
pub(crate) mod walks;
pub(crate) mod ways_out;
pub(crate) mod widget;
