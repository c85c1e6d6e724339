//! `bench`.

use crate::playing::tell_faults;
use crate::{Answer, quests};
use serde_json::json;
use std::path::Path;
use std::time::Instant;
use wickmoor_sim::{Event, Input, Start, World};

pub(crate) fn bench(quest: &Path, warmup: u32, ticks: u32, seed: u64) -> Result<Answer, String> {
    let (quest, mut start) = (quests::load(Some(quest))?, Start::game(Default::default(), seed));
    start.skip_intro = true;
    let (mut world, mut events) = (World::new(&quest, &start)?, Vec::new());
    let mut step = || {
        events.clear();
        world.step(&quest, Input::default(), &mut events);
        tell_faults(&events);
        let hits = events.iter().filter(|event| matches!(event, Event::Health { change: ..0.0, .. })).count();
        (world.stage().shots.len(), hits)
    };
    (0..warmup).for_each(|_| _ = step());
    let began = Instant::now();
    let (shots, hits) = (0..ticks).map(|_| step()).fold((0, 0), |all, tick| (all.0 + tick.0, all.1 + tick.1));
    let (ms, shots) = (began.elapsed().as_secs_f64() * 1000.0 / f64::from(ticks), shots / ticks as usize);
    // The scene itself and the hero are actors too.
    let actors = world.stage().actors.len() - 2;
    let text = format!("{ms:.4} ms a tick, with {actors} actors, {shots} shots in flight and {hits} hits");
    Ok(Answer::new(text, json!({ "ms_per_tick": ms, "actors": actors, "shots_mean": shots, "hits": hits })))
}
