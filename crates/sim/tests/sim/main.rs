//! Scenarios: a small quest, some input, and what should come of it. `harness` makes the quests and plays them.

mod abilities;
mod assists;
mod charts;
mod controls;
mod dialogue;
mod doors;
mod fog;
mod harness;
mod hud;
mod numbers;
mod reload;
mod replays;
mod sampler;
mod saves;
mod shipped;
mod shops;
mod shots;
mod speed;
mod trials;
mod turns;
mod walking;
mod walls;
