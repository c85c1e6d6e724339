//! The `wickmoor` command, as scripts use it.

mod charts;
mod export;
mod frozen;
mod harness;
mod maps;
mod outputs;
mod proofs;
mod quests;
mod shipped;
mod usage;
#[cfg(target_os = "linux")]
mod windows;
