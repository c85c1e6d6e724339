//! `bench`.

use super::replay::print_faults;
use crate::answer::Answer;
use crate::error::CommandError;
use crate::quests;
use serde_json::json;
use std::path::Path;
use std::time::Instant;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::TICKS_PER_SECOND;
use wickmoor_sim::{Event, Input, PanelKind, Progress, Start, World};

/// The scene's director and the hero, which are not counted among the actors.
const STANDING_ACTORS: usize = 2;

/// How much was going on, summed over some ticks. It shows that a peer does the same work.
#[derive(Default)]
struct Workload {
    shots_in_flight: usize,
    hits: usize,
    turns: usize,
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
    let turns = workload.turns;
    let is_stopped = world.panel(quest.tables()).is_some_and(|panel| matches!(panel.kind, PanelKind::Stopped(_)));
    let mut text = format!("{ms_per_tick:.4} ms a tick, with {actors} actors, {shots} shots in flight and {hits} hits");
    if turns > 0 {
        text += &format!(", in {turns} turns");
    }
    if is_stopped {
        text += "; the scene ran away and was stopped";
    }
    let figures = json!({
        "ms_per_tick": ms_per_tick,
        "actors": actors,
        "shots_mean": shots,
        "hits": hits,
        "turns": turns,
        "stopped": is_stopped,
    });
    Ok(Answer::new(text, figures))
}

fn run(world: &mut World, quest: &Quest, ticks: u32, events: &mut Vec<Event>) -> Workload {
    let mut workload = Workload::default();
    for _ in 0..ticks {
        events.clear();
        let time_before = world.stage().time_ticks;
        world.step(quest, Input::default(), events);
        // Only a turn takes a whole second in one tick.
        workload.turns += usize::from(world.stage().time_ticks == time_before + u64::from(TICKS_PER_SECOND));
        print_faults(events);
        workload.shots_in_flight += world.stage().shots.len();
        workload.hits += events.iter().filter(|event| matches!(event, Event::Health { change: ..0.0, .. })).count();
    }
    workload
}
