//! Scenarios: a quest, some input, and what should come of it.

mod abilities;
mod adventure;
mod archery;
mod assists;
mod boss;
mod charts;
mod crypt;
mod dialogue;
mod doors;
mod fortress;
mod harness;
mod house;
mod maze;
mod moor;
mod numbers;
mod player;
mod progress;
mod reach;
mod reload;
mod replays;
mod shops;
mod shots;
mod speed;
mod walking;
mod walls;
