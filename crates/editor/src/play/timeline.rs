//! The recent past of a game: its inputs, and copies of the world to play them again from.

use std::collections::VecDeque;
use std::sync::Arc;
use wickmoor_quest::tables::TICKS;
use wickmoor_quest::{Envelope, Quest};
use wickmoor_sim::{Input, World};

/// Ticks that are kept, and between copies while those are small.
const LENGTH: u64 = 10 * 60 * TICKS as u64;
const GAP: u64 = TICKS as u64;
/// Bytes of copies, beyond which every other one goes.
const BUDGET: usize = 120 << 20;
/// Rules are kept deflated, since every edit during play makes another copy. They never leave the memory.
const RULES: Envelope = Envelope { signature: *b"WICKRULE", version: 1, what: "copy of the rules" };

struct Keyframe {
    tick: u64,
    world: Vec<u8>,
    /// The rules, without art, that ran from here on. Each change of rules has a keyframe.
    rules: Arc<[u8]>,
}

pub struct Timeline {
    /// From the first keyframe's tick on.
    inputs: VecDeque<Input>,
    /// Never empty.
    keyframes: VecDeque<Keyframe>,
    gap: u64,
    /// The rules last recorded, and the earlier ones last gone back to, each with its deflated copy.
    latest: (Arc<Quest>, Arc<[u8]>),
    earlier: Option<(Arc<Quest>, Arc<[u8]>)>,
}

fn deflated(quest: &Quest) -> Arc<[u8]> {
    RULES.seal(&quest.source().without_art()).into()
}

impl Timeline {
    pub fn new(world: &World, quest: &Arc<Quest>) -> Timeline {
        let rules = deflated(quest);
        let keyframes = [Keyframe { tick: world.ticks(), world: world.to_bytes(), rules: rules.clone() }].into();
        Timeline { inputs: VecDeque::new(), keyframes, gap: GAP, latest: (quest.clone(), rules), earlier: None }
    }

    /// The first and the last tick that can be gone to.
    pub fn span(&self) -> (u64, u64) {
        (self.keyframes[0].tick, self.keyframes[0].tick + self.inputs.len() as u64)
    }

    /// What was done after this many ticks, if it is remembered.
    pub fn input(&self, tick: u64) -> Option<Input> {
        self.inputs.get(tick.checked_sub(self.span().0)? as usize).copied()
    }

    /// The ticks at which the rules changed.
    pub(crate) fn edits(&self) -> impl Iterator<Item = u64> {
        self.keyframes
            .iter()
            .zip(self.keyframes.iter().skip(1))
            .filter(|(a, b)| !Arc::ptr_eq(&a.rules, &b.rules))
            .map(|(_, b)| b.tick)
    }

    pub fn bytes(&self) -> usize {
        let rules = self.edits().count() * self.latest.1.len();
        self.keyframes.iter().map(|it| it.world.len()).sum::<usize>() + rules + self.inputs.len() * size_of::<Input>()
    }

    /// Call before `world` takes a step. Later inputs are kept only if this is the one that is remembered.
    pub fn record(&mut self, world: &World, quest: &Arc<Quest>, input: Option<Input>) {
        let tick = world.ticks();
        if let Some(input) = input {
            self.inputs.truncate((tick - self.span().0) as usize);
            self.inputs.push_back(input);
        }
        if !Arc::ptr_eq(&self.latest.0, quest) {
            self.latest = (quest.clone(), deflated(quest));
        }
        self.keyframes.retain(|it| it.tick <= tick);
        let last = &self.keyframes[self.keyframes.len() - 1];
        if Arc::ptr_eq(&last.rules, &self.latest.1) && tick < last.tick + self.gap {
            return;
        }
        self.keyframes.pop_back_if(|it| it.tick == tick);
        self.keyframes.push_back(Keyframe { tick, world: world.to_bytes(), rules: self.latest.1.clone() });
        if self.bytes() > BUDGET {
            let (edits, mut kept): (Vec<u64>, _) = (self.edits().collect(), [true, false].into_iter().cycle());
            self.keyframes.retain(|it| kept.next() == Some(true) || edits.contains(&it.tick));
            self.gap = (self.gap * 2).min(LENGTH / 4);
        }
        while self.keyframes.get(1).is_some_and(|next| next.tick + LENGTH < tick || self.bytes() > BUDGET) {
            self.inputs.drain(..(self.keyframes[1].tick - self.keyframes[0].tick) as usize);
            self.keyframes.pop_front();
        }
    }

    /// The world as it was then, carried over to `quest`.
    pub fn at(&mut self, tick: u64, quest: &Arc<Quest>) -> Option<World> {
        let tick = tick.clamp(self.span().0, self.span().1);
        let keyframe = self.keyframes.iter().rfind(|it| it.tick <= tick)?;
        let known = [Some(&self.latest), self.earlier.as_ref()]
            .into_iter()
            .flatten()
            .find(|it| Arc::ptr_eq(&it.1, &keyframe.rules));
        let rules = match known {
            Some((rules, _)) => rules.clone(),
            None => {
                let rules = Arc::new(Quest::draft(RULES.open(&keyframe.rules).ok()?).0?);
                self.earlier.insert((rules, keyframe.rules.clone())).0.clone()
            }
        };
        let (mut world, mut events) = (World::from_bytes(&keyframe.world)?, Vec::new());
        while let Some(input) = self.input(world.ticks()).filter(|_| world.ticks() < tick) {
            events.clear();
            world.step(&rules, input, &mut events);
        }
        Some(if Arc::ptr_eq(&rules, quest) { world } else { world.carried(&rules, quest) })
    }
}
