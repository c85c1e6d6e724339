//! The recent past of a game: its inputs, and copies of the world to play them again from.

use std::collections::VecDeque;
use std::sync::Arc;
use wickmoor_quest::tables::TICKS_PER_SECOND;
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Input, World};

/// How much of the past is kept while the maker plays.
const LENGTH_TICKS: u64 = 10 * 60 * TICKS_PER_SECOND as u64;
/// The time between keyframes, for as long as they fit the budget.
const FIRST_INTERVAL_TICKS: u64 = TICKS_PER_SECOND as u64;
const MAX_INTERVAL_TICKS: u64 = LENGTH_TICKS / 4;
/// Beyond this size, every other keyframe goes.
const BUDGET_BYTES: usize = 120 << 20;

/// About how many times larger a file is in memory, with its syntax tree, than its text.
const PARSED_SIZE_FACTOR: usize = 12;

/// A copy of the world. There is one at least wherever the rules changed.
struct Keyframe {
    tick: u64,
    world: Vec<u8>,
    /// The quest's files, without art, that ran from here on. Keyframes of the same rules share them.
    rules: Arc<Source>,
}

/// Rules that are ready to run, with the files that keyframes know them by.
struct CompiledRules {
    quest: Arc<Quest>,
    source: Arc<Source>,
}

impl CompiledRules {
    fn new(quest: &Arc<Quest>) -> CompiledRules {
        CompiledRules { quest: quest.clone(), source: Arc::new(quest.source().without_art()) }
    }
}

/// The last ten minutes of a game, any moment of which can be brought back exactly.
pub struct Timeline {
    /// One for each tick from the first keyframe's on.
    inputs: VecDeque<Input>,
    /// In order, and never empty.
    keyframes: VecDeque<Keyframe>,
    interval_ticks: u64,
    /// How much of the past is kept.
    length_ticks: u64,
    /// The rules that were last recorded.
    latest_rules: CompiledRules,
    /// The older rules that were last gone back to, so that dragging along the timeline compiles them once.
    revisited_rules: Option<CompiledRules>,
}

impl Timeline {
    /// A timeline that begins with this world.
    pub fn new(world: &World, quest: &Arc<Quest>) -> Timeline {
        let latest_rules = CompiledRules::new(quest);
        let first = Keyframe { tick: world.ticks(), world: world.to_bytes(), rules: latest_rules.source.clone() };
        Timeline {
            inputs: VecDeque::new(),
            keyframes: VecDeque::from([first]),
            interval_ticks: FIRST_INTERVAL_TICKS,
            length_ticks: LENGTH_TICKS,
            latest_rules,
            revisited_rules: None,
        }
    }

    /// A timeline for a whole recording, whose start is not forgotten for being old.
    pub fn of_any_length(world: &World, quest: &Arc<Quest>) -> Timeline {
        Timeline { length_ticks: u64::MAX, ..Timeline::new(world, quest) }
    }

    /// The earliest tick that can be gone to.
    pub fn first_tick(&self) -> u64 {
        self.keyframes[0].tick
    }

    /// The latest tick that can be gone to.
    pub fn last_tick(&self) -> u64 {
        self.first_tick() + self.inputs.len() as u64
    }

    /// The input that was given after this many ticks, if it is remembered.
    pub fn input_at(&self, tick: u64) -> Option<Input> {
        let index = tick.checked_sub(self.first_tick())?;
        self.inputs.get(index as usize).copied()
    }

    /// The ticks at which the rules changed.
    pub(super) fn edit_ticks(&self) -> Vec<u64> {
        let mut ticks = Vec::new();
        for (earlier, later) in self.keyframes.iter().zip(self.keyframes.iter().skip(1)) {
            if !Arc::ptr_eq(&earlier.rules, &later.rules) {
                ticks.push(later.tick);
            }
        }
        ticks
    }

    /// About how much memory the timeline takes.
    pub fn size_in_bytes(&self) -> usize {
        let mut size = self.inputs.len() * size_of::<Input>();
        let mut previous_rules = &self.keyframes[0].rules;
        for keyframe in &self.keyframes {
            size += keyframe.world.len();
            if !Arc::ptr_eq(previous_rules, &keyframe.rules) {
                size += bytes_not_shared(previous_rules, &keyframe.rules);
                previous_rules = &keyframe.rules;
            }
        }
        size
    }

    /// Notes the step that `world` is about to take.
    ///
    /// A `new_input` replaces all that was remembered from this tick on. With `None`, the remembered inputs stay.
    pub fn record(&mut self, world: &World, quest: &Arc<Quest>, new_input: Option<Input>) {
        let tick = world.ticks();
        if let Some(input) = new_input {
            self.inputs.truncate((tick - self.first_tick()) as usize);
            self.inputs.push_back(input);
        }
        if !Arc::ptr_eq(&self.latest_rules.quest, quest) {
            self.latest_rules = CompiledRules::new(quest);
        }
        if new_input.is_none() && self.is_recorded_by_latest_rules(tick) {
            return;
        }
        self.keyframes.truncate(self.keyframes.partition_point(|keyframe| keyframe.tick <= tick));
        let last = &self.keyframes[self.keyframes.len() - 1];
        if Arc::ptr_eq(&last.rules, &self.latest_rules.source) && tick < last.tick + self.interval_ticks {
            return;
        }
        self.keyframes.pop_back_if(|keyframe| keyframe.tick == tick);
        self.keyframes.push_back(Keyframe { tick, world: world.to_bytes(), rules: self.latest_rules.source.clone() });
        if self.size_in_bytes() > BUDGET_BYTES {
            self.thin_out();
        }
        self.forget_oldest(tick);
    }

    /// Whether there are keyframes on both sides of a tick, and the rules have not changed since the earlier one.
    fn is_recorded_by_latest_rules(&self, tick: u64) -> bool {
        let next = self.keyframes.partition_point(|keyframe| keyframe.tick <= tick);
        (1..self.keyframes.len()).contains(&next)
            && Arc::ptr_eq(&self.keyframes[next - 1].rules, &self.latest_rules.source)
    }

    /// Drops every other keyframe, but none at which the rules changed, and makes them half as often from here on.
    fn thin_out(&mut self) {
        let edit_ticks = self.edit_ticks();
        for (index, keyframe) in std::mem::take(&mut self.keyframes).into_iter().enumerate() {
            if index.is_multiple_of(2) || edit_ticks.contains(&keyframe.tick) {
                self.keyframes.push_back(keyframe);
            }
        }
        self.interval_ticks = (self.interval_ticks * 2).min(MAX_INTERVAL_TICKS);
    }

    /// Drops the start of the timeline for as long as it is too old or too large.
    fn forget_oldest(&mut self, now: u64) {
        while let Some(second) = self.keyframes.get(1) {
            if now.saturating_sub(second.tick) <= self.length_ticks && self.size_in_bytes() <= BUDGET_BYTES {
                break;
            }
            let dropped_ticks = second.tick - self.first_tick();
            self.inputs.drain(..dropped_ticks as usize);
            self.keyframes.pop_front();
        }
    }

    /// The world as it was at a tick, carried over to `quest`.
    ///
    /// It is `None` only if the timeline cannot read its own copies, which would be a fault of Wickmoor's.
    pub fn world_at(&mut self, tick: u64, quest: &Arc<Quest>) -> Option<World> {
        let tick = tick.clamp(self.first_tick(), self.last_tick());
        let keyframe = self.keyframes.iter().rfind(|keyframe| keyframe.tick <= tick)?;
        let Ok(mut world) = World::from_bytes(&keyframe.world) else { return None };
        let rules = self.compile(keyframe.rules.clone())?;
        let mut events = Vec::new();
        while world.ticks() < tick
            && let Some(input) = self.input_at(world.ticks())
        {
            events.clear();
            world.step(&rules, input, &mut events);
        }
        if Arc::ptr_eq(&rules, quest) { Some(world) } else { Some(world.reloaded(&rules, quest)) }
    }

    fn compile(&mut self, source: Arc<Source>) -> Option<Arc<Quest>> {
        if Arc::ptr_eq(&self.latest_rules.source, &source) {
            return Some(self.latest_rules.quest.clone());
        }
        if let Some(revisited) = &self.revisited_rules
            && Arc::ptr_eq(&revisited.source, &source)
        {
            return Some(revisited.quest.clone());
        }
        let quest = Arc::new(Quest::draft(Source::clone(&source)).quest?);
        self.revisited_rules = Some(CompiledRules { quest: quest.clone(), source });
        Some(quest)
    }
}

/// The size of the files that `newer` holds a copy of its own of. A file that an edit left alone is shared.
fn bytes_not_shared(older: &Source, newer: &Source) -> usize {
    let mut size = 0;
    for (path, bytes) in newer.files() {
        let is_shared = older.text(path).is_some_and(|text| text.as_ptr() == bytes.as_ptr());
        if !is_shared {
            let factor = if newer.document(path).is_some() { PARSED_SIZE_FACTOR } else { 1 };
            size += bytes.len() * factor;
        }
    }
    size
}
