//! What a recording holds, whatever the format of its file.

use crate::input::Input;
use crate::start::Start;
use crate::world::World;
use wickmoor_quest::{Quest, Source};
use xxhash_rust::xxh3::Xxh3Default;

/// All that is needed to play a game again exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// Only the files in use, and without art, so that it outlives edits to the quest and stays small.
    pub(super) source: Source,
    pub(super) start: Start,
    pub(super) ticks: Vec<RecordedTick>,
}

/// One tick's input, and the fingerprint of the world after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RecordedTick {
    pub(super) input: Input,
    pub(super) fingerprint: u16,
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
}

/// A short hash of what a player could see.
///
/// It does not depend on how the world is laid out in memory, so it holds from one version of Wickmoor to the next
/// unless the rules themselves change.
pub(super) fn fingerprint(world: &World) -> u16 {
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
    for text in world.progress.texts.values() {
        hash.update(text.as_bytes());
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
