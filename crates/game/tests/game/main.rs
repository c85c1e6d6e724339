//! The whole game, driven through real key and pointer events in a window that no display shows.
//!
//! Every test plays a small quest of its own, except those in `shipped`, which are about the game that is shipped.

mod accessibility;
mod asking;
mod autosave;
mod backdrop;
mod bindings;
mod book;
mod devices;
mod dodging;
mod faults;
mod frozen;
mod harness;
mod hud;
mod journal;
mod languages;
mod menus;
mod options;
mod quest_features;
mod replay_viewer;
mod saves;
mod screens;
mod shipped;
mod style;
mod touch;
mod transfer;
