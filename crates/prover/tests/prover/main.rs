//! Tests of the prover. Most are small quests in pairs: a sound one, and its twin with one fault planted in it.

mod chance;
mod crates;
mod economy;
mod exhaustive;
mod fights;
mod flags;
mod foes;
mod ground;
mod harness;
mod items;
mod locks;
mod maps;
mod questions;
mod reach;
mod requests;
mod scripts;
mod shipped;
mod shops;
mod sketch;
mod switches;
mod throwing;
mod trials;
mod ways;
