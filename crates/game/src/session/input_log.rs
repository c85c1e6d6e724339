//! Every input of a run, kept cheaply so that a crash can be replayed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use wickmoor_quest::Quest;
use wickmoor_sim::{Events, Input, Recording, Start, World};

/// How a run began, and all its inputs since.
pub(super) struct InputLog {
    start: Start,
    stretches: Vec<Stretch>,
}

/// Ticks in a row that had the same input.
struct Stretch {
    input: Input,
    ticks: u32,
}

impl InputLog {
    /// The log of a run that has not ticked yet.
    pub(super) fn new(start: Start) -> InputLog {
        InputLog { start, stretches: Vec::new() }
    }

    /// Adds one tick's input.
    pub(super) fn push(&mut self, input: Input) {
        match self.stretches.last_mut() {
            Some(last) if last.input == input => last.ticks = last.ticks.saturating_add(1),
            _ => self.stretches.push(Stretch { input, ticks: 1 }),
        }
    }

    /// Plays the run again, and records it. A tick that panics is the recording's last.
    pub(super) fn to_recording(&self, quest: &Quest) -> Option<Recording> {
        // The run itself began from this quest and this start, so neither is refused here.
        let mut world = World::new(quest, &self.start).ok()?;
        let mut recording = Recording::new(quest, &self.start);
        for stretch in &self.stretches {
            for _ in 0..stretch.ticks {
                let stepped = catch_unwind(AssertUnwindSafe(|| world.step(quest, stretch.input, &mut Events::new())));
                recording.push(stretch.input, &world);
                if stepped.is_err() {
                    return Some(recording);
                }
            }
        }
        Some(recording)
    }
}
