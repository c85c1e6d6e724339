//! Tests of the bot, of the shipped game, and of every word of the quest language.
//!
//! `bot`, `runs`, `slices` and `report` use the small quests that `field` makes. Only `shipped` depends on the
//! shipped game, and `words` plays a quest of its own. Those two drive a world through `harness`.

mod adventures;
mod bot;
mod field;
mod harness;
mod quest_tests;
mod report;
mod routes;
mod runs;
mod shipped;
mod slices;
mod words;
