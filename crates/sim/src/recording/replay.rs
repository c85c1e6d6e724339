//! Playing a recording again, and checking that each tick comes out as it did.

use super::contents::{Recording, fingerprint};
use crate::event::Events;
use crate::start::StartError;
use crate::world::World;
use wickmoor_quest::Quest;

/// A recording that is being played again.
pub struct Replay<'a> {
    recording: &'a Recording,
    quest: &'a Quest,
    world: World,
    is_heavy: bool,
}

/// Why a replay could not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// The world is not as it was when the recording was made.
    #[error("the replay diverges from the recording at tick {tick}")]
    Diverged {
        /// The first tick that differs, counted from 1.
        tick: u64,
    },
    /// In a heavy replay, the world that was loaded from a snapshot differs from the one that was saved.
    #[error("at tick {tick}, the world changed on being saved and loaded")]
    ChangedBySnapshot {
        /// The tick after which it happened, counted from 1.
        tick: u64,
    },
}

impl<'a> Replay<'a> {
    /// A replay at its start.
    ///
    /// In a heavy one, the world is saved, loaded and compared after every tick, and goes on from the loaded copy.
    pub fn new(recording: &'a Recording, quest: &'a Quest, is_heavy: bool) -> Result<Self, StartError> {
        Ok(Replay { recording, quest, world: World::new(quest, &recording.start)?, is_heavy })
    }

    /// Plays one tick, and says whether there was one left to play.
    pub fn step(&mut self, events: &mut Events) -> Result<bool, ReplayError> {
        let Some(recorded) = self.recording.ticks.get(self.world.tick as usize) else { return Ok(false) };
        self.world.step(self.quest, recorded.input, events);
        if self.is_heavy {
            self.go_on_from_snapshot()?;
        }
        if fingerprint(&self.world) != recorded.fingerprint {
            return Err(ReplayError::Diverged { tick: self.world.tick });
        }
        Ok(true)
    }

    /// The world as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    fn go_on_from_snapshot(&mut self) -> Result<(), ReplayError> {
        match World::from_bytes(&self.world.to_bytes()) {
            Ok(mut loaded) if loaded == self.world => {
                // A snapshot does not hold these, and they would be reported again in every tick.
                loaded.scratch.arithmetic_faults = std::mem::take(&mut self.world.scratch.arithmetic_faults);
                self.world = loaded;
                Ok(())
            }
            Ok(_) | Err(_) => Err(ReplayError::ChangedBySnapshot { tick: self.world.tick }),
        }
    }
}
