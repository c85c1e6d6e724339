//! The `wickmoor` command, as scripts use it.

mod charts;
mod desktop_games;
mod export;
mod frozen;
mod harness;
mod languages;
mod maps;
mod outputs;
mod proofs;
mod quests;
mod shipped;
mod usage;
#[cfg(target_os = "linux")]
mod windows;
