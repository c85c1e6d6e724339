//! The editor's tests. Most drive it by clicks and keys, in a window that no display shows.

mod behaviour;
mod closing;
mod conversations;
mod files;
mod fixtures;
mod harness;
mod history;
mod importing;
mod libraries;
mod maps;
mod memory;
mod other_programs;
mod painting;
mod placing;
mod play;
mod player_saves;
mod proof_jobs;
mod proofs;
mod settings;
mod sharing;
mod shipped;
mod text;
mod tutorial;
mod whole_game;
mod worlds;
