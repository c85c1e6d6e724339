//! What the tests share: small quests, homes for the player's files, and a window to play in.

mod gamepad;
mod home;
mod quests;
mod recordings;
mod touch;
mod window;

/// All that most tests need.
pub(crate) mod prelude {
    pub(crate) use super::home::{TestHome, disk_home, memory_home, memory_home_with_settings};
    pub(crate) use super::quests::{
        FIELD, SmallQuest, cinema_quest, empty_quest, is_welcomed, play_until_welcomed, trial_quest, welcoming_quest,
    };
    pub(crate) use super::recordings::{final_hash, replay_viewer};
    pub(crate) use super::touch::PHONE;
    pub(crate) use super::window::{Window, launch};
    pub(crate) use eframe::egui::{Event, Key, pos2, vec2};
    pub(crate) use egui_kittest::kittest::{NodeT, Queryable};
    pub(crate) use wickmoor_game::{GamepadEvent, Launch, Screen};
}
