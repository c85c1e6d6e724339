//! Tests that are about the shipped game, in `quests/wickmoor`. Retuning the game can break only these.
//!
//! They check outcomes, and never a pinned hash. `setup` starts the game's scenes, `player` has scripted players who
//! show that each can be won, and `balance` asks the bot how hard they are.

mod abilities;
mod adventure;
mod ambushes;
mod archery;
mod balance;
mod boss;
mod charms;
mod crypt;
mod engine;
mod finds;
mod fortress;
mod house;
mod maze;
mod moor;
mod old_saves;
mod opening;
mod player;
mod setup;
