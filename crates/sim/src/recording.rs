//! Recordings: a quest's rules, a start, and every input.

mod format_1;
mod format_2;

use crate::{Events, Input, Start, World};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::marker::PhantomData;
use wickmoor_quest::{Envelope, Quest, Source};
use xxhash_rust::xxh3::Xxh3Default;

const RECORDING: Envelope = Envelope { signature: *b"WICKPLAY", version: 2, what: "recording" };

#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// Only the files in use, and without art, so that it outlives edits to the quest and stays small.
    source: Source,
    start: Start,
    /// Each tick's input, and the fingerprint of the world after it.
    ticks: Vec<(Input, u16)>,
}

impl Recording {
    pub fn new(quest: &Quest, start: &Start) -> Recording {
        let source = quest.source().only_what_is_used().without_art();
        Recording { source, start: start.clone(), ticks: Vec::new() }
    }

    /// Notes one step: the input given, and the world that came of it.
    pub fn push(&mut self, input: Input, after: &World) {
        self.ticks.push((input, fingerprint(after)));
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    /// One for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.ticks.iter().map(|&(input, _)| input)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        RECORDING.seal(&format_2::Recording::of(self))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Recording, String> {
        let recording = match Envelope::version_of(bytes) {
            Some(1) => Some(RECORDING.open::<format_1::Recording>(bytes)?.into()),
            _ => RECORDING.open::<format_2::Recording>(bytes)?.read(),
        };
        let sound = recording.filter(|recording| recording.start.progress.is_sound());
        sound.ok_or_else(|| "this recording is damaged: it begins from no real save".into())
    }
}

/// A few bytes can unpack to millions of ticks.
fn two_days_at_most<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    struct Ticks<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Ticks<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("two days of ticks at most")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut ticks: A) -> Result<Self::Value, A::Error> {
            match ticks.size_hint().filter(|&count| count > 2 * 24 * 3600 * 60) {
                Some(count) => Err(A::Error::invalid_length(count, &self)),
                None => std::iter::from_fn(|| ticks.next_element().transpose()).collect(),
            }
        }
    }
    from.deserialize_seq(Ticks(PhantomData))
}

/// Only of what a player could see, and not of how the world is laid out, so that it holds from one version of
/// Wickmoor to the next unless the rules themselves change.
fn fingerprint(world: &World) -> u16 {
    let stage = &world.stage;
    let actors = stage.actors.iter().flat_map(|actor| [actor.at.x, actor.at.y, actor.health, actor.light]);
    let shots = stage.shots.iter().flat_map(|shot| shot.at.to_array());
    let zones = stage.zones.iter().flat_map(|zone| zone.at.to_array());
    let mut hash = Xxh3Default::new();
    let globals = world.globals.iter().map(|&value| value as f32);
    for number in actors.chain(shots).chain(zones).chain(globals) {
        hash.update(&number.to_le_bytes());
    }
    hash.update(&[world.outcome() as u8, world.overlay.is_some().into()]);
    hash.digest() as u16
}

/// A recording being played again.
pub struct Replay<'a> {
    recording: &'a Recording,
    quest: &'a Quest,
    world: World,
    heavy: bool,
}

impl<'a> Replay<'a> {
    /// With `heavy`, the world is saved, loaded and compared after every tick, and goes on from the loaded copy.
    pub fn new(recording: &'a Recording, quest: &'a Quest, heavy: bool) -> Result<Self, String> {
        Ok(Replay { recording, quest, world: World::new(quest, &recording.start)?, heavy })
    }

    /// Plays one tick; false once there are no more. An error says at which tick the replay diverged.
    pub fn step(&mut self, events: &mut Events) -> Result<bool, String> {
        let Some(&(input, expected)) = self.recording.ticks.get(self.world.tick as usize) else { return Ok(false) };
        self.world.step(self.quest, input, events);
        let tick = self.world.tick;
        if self.heavy {
            let loaded = World::from_bytes(&self.world.to_bytes()).filter(|loaded| *loaded == self.world);
            let loaded =
                loaded.ok_or_else(|| format!("at tick {tick}, the world changed on being saved and loaded"))?;
            self.world.scratch.slips = std::mem::replace(&mut self.world, loaded).scratch.slips;
        }
        if fingerprint(&self.world) != expected {
            return Err(format!("the replay diverges from the recording at tick {tick}"));
        }
        Ok(true)
    }

    pub fn world(&self) -> &World {
        &self.world
    }
}
