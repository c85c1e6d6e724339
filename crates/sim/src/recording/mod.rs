//! Recordings: a quest's rules, a start, and every input.
//!
//! Each format of the file has a module with its layout. `replay` plays a recording again, and checks each tick.

mod format_1;
mod format_2;
mod replay;
mod tick_limit;

pub use replay::{Replay, ReplayError};

use crate::input::Input;
use crate::start::Start;
use crate::world::World;
use format_1::RecordingV1;
use format_2::RecordingV2;
use wickmoor_base::envelope::{Envelope, EnvelopeError};
use wickmoor_quest::{Quest, Source};
use xxhash_rust::xxh3::Xxh3Default;

const RECORDING_FILE: Envelope = Envelope { signature: *b"WICKPLAY", version: 2, name: "recording" };

/// All that is needed to play a game again exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// Only the files in use, and without art, so that it outlives edits to the quest and stays small.
    source: Source,
    start: Start,
    ticks: Vec<RecordedTick>,
}

/// One tick's input, and the fingerprint of the world after it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct RecordedTick {
    input: Input,
    fingerprint: u16,
}

/// Why a recording could not be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordingError {
    /// The file is not a whole recording of a known format.
    #[error(transparent)]
    File(EnvelopeError),
    /// It holds more ticks, or a larger quest, than a recording can.
    #[error("this recording is damaged, or longer than two days")]
    TooLong,
    /// It does not say how it begins, or begins from progress that no game could have made.
    #[error("this recording is damaged: it begins from no real save")]
    BadStart,
}

impl From<EnvelopeError> for RecordingError {
    fn from(error: EnvelopeError) -> RecordingError {
        match error {
            EnvelopeError::Refused(_) => RecordingError::TooLong,
            error => RecordingError::File(error),
        }
    }
}

impl Recording {
    /// A recording with no ticks yet.
    pub fn new(quest: &Quest, start: &Start) -> Recording {
        let source = quest.source().only_what_is_used().without_art();
        Recording { source, start: start.clone(), ticks: Vec::new() }
    }

    /// Adds one tick: the input that was given, and the world that came of it.
    pub fn push(&mut self, input: Input, after: &World) {
        self.ticks.push(RecordedTick { input, fingerprint: fingerprint(after) });
    }

    /// The quest that it was made with, without its art.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// How it begins.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The input of each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.ticks.iter().map(|tick| tick.input)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        RECORDING_FILE.seal(&RecordingV2::from(self))
    }

    /// The recording in a file of any format so far.
    pub fn from_bytes(bytes: &[u8]) -> Result<Recording, RecordingError> {
        let contents = RECORDING_FILE.open(bytes)?;
        let recording = match contents.version {
            1 => contents.decode::<RecordingV1>()?.migrate(),
            _ => contents.decode::<RecordingV2>()?.into_recording()?,
        };
        if !recording.start.progress.has_sound_numbers() {
            return Err(RecordingError::BadStart);
        }
        Ok(recording)
    }
}

/// A short hash of what a player could see.
///
/// It does not depend on how the world is laid out in memory, so it holds from one version of Wickmoor to the next
/// unless the rules themselves change.
fn fingerprint(world: &World) -> u16 {
    let mut hash = Xxh3Default::new();
    for actor in &world.stage.actors {
        hash_numbers(&mut hash, &[actor.position().x, actor.position().y, actor.health, actor.light]);
    }
    for shot in &world.stage.shots {
        hash_numbers(&mut hash, &shot.position.to_array());
    }
    for zone in &world.stage.zones {
        hash_numbers(&mut hash, &zone.position.to_array());
    }
    for &value in &world.globals {
        hash_numbers(&mut hash, &[value as f32]);
    }
    hash.update(&[world.outcome() as u8, u8::from(world.has_panel())]);
    hash.digest() as u16
}

#[inline]
fn hash_numbers(hash: &mut Xxh3Default, numbers: &[f32]) {
    for number in numbers {
        hash.update(&number.to_le_bytes());
    }
}
