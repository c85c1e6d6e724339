//! `bench`.

use super::replay::print_faults;
use crate::answer::Answer;
use crate::error::CommandError;
use crate::quests;
use serde_json::json;
use std::path::Path;
use std::time::Instant;
use wickmoor_quest::Quest;
use wickmoor_sim::{Event, Input, Progress, Start, World};

/// The scene's director and the hero, which are not counted among the actors.
const STANDING_ACTORS: usize = 2;

/// How much was going on, summed over some ticks. It shows that a peer does the same work.
#[derive(Default)]
struct Workload {
    shots_in_flight: usize,
    hits: usize,
}

pub(super) fn bench(path: &Path, warmup_ticks: u32, ticks: u32, seed: u64) -> Result<Answer, CommandError> {
    let quest = quests::load(Some(path))?;
    let start = Start { skip_intro: true, ..Start::game(Progress::default(), seed) };
    let mut world = World::new(&quest, &start)?;
    let mut events = Vec::new();
    run(&mut world, &quest, warmup_ticks, &mut events);
    let began = Instant::now();
    let workload = run(&mut world, &quest, ticks, &mut events);
    let ms_per_tick = began.elapsed().as_secs_f64() * 1000.0 / f64::from(ticks);

    let actors = world.stage().actors.len() - STANDING_ACTORS;
    let shots = workload.shots_in_flight / ticks as usize;
    let hits = workload.hits;
    let text = format!("{ms_per_tick:.4} ms a tick, with {actors} actors, {shots} shots in flight and {hits} hits");
    Ok(Answer::new(text, json!({ "ms_per_tick": ms_per_tick, "actors": actors, "shots_mean": shots, "hits": hits })))
}

fn run(world: &mut World, quest: &Quest, ticks: u32, events: &mut Vec<Event>) -> Workload {
    let mut workload = Workload::default();
    for _ in 0..ticks {
        events.clear();
        world.step(quest, Input::default(), events);
        print_faults(events);
        workload.shots_in_flight += world.stage().shots.len();
        workload.hits += events.iter().filter(|event| matches!(event, Event::Health { change: ..0.0, .. })).count();
    }
    workload
}
