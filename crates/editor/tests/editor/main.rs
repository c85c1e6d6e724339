//! The editors, driven by clicks and keys in a window that no display shows.

mod behaviour;
mod files;
mod first_boss;
mod history;
mod maps;
mod outside;
mod players;
mod reload;
mod window;
