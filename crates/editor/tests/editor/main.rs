//! The editor's tests. Most drive it by clicks and keys, in a window that no display shows.

mod behaviour;
mod closing;
mod files;
mod fixtures;
mod harness;
mod history;
mod libraries;
mod maps;
mod memory;
mod other_programs;
mod painting;
mod play;
mod player_saves;
mod proof_jobs;
mod proofs;
mod settings;
mod shipped;
mod text;
mod tutorial;
mod worlds;
