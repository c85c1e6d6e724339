//! One run of the bot, from a seed to a win, a loss or a timeout.
//!
//! A [`RunInProgress`] steps the world with the bot's input. After each tick, `counts` notes what happened and
//! `stall` judges whether the bot is still getting anywhere. `result` has the [`Run`] that is left at the end.
//! `mishaps` keeps where it went wrong, each time with a `sketch` of the ground.

mod counts;
mod mishaps;
mod result;
mod sketch;
mod stall;

pub(crate) use mishaps::{Mishap, MishapKind};
pub(crate) use result::EnteredState;
pub use result::{Run, RunEnd};
pub(crate) use sketch::{Prop, Sketch, Terrain};

use crate::bot::Bot;
use crate::guide::LazyGuide;
use crate::plan::Plan;
use counts::{Counts, place_name};
use stall::StallDetector;
use std::collections::BTreeMap;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{GlobalId, SceneId, TICKS_PER_SECOND, Tables};
use wickmoor_sim::{Event, Outcome, PanelKind, Progress, Recording, Start, StartError, World};

const TICKS_PER_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;
const LONGEST_SCENE_TICKS: u64 = 20 * TICKS_PER_MINUTE;
const LONGEST_GAME_TICKS: u64 = 3 * 60 * TICKS_PER_MINUTE;

impl Run {
    /// Plays one run of a plan to its end. It has this seed, whatever the plan's first is.
    pub fn play(quest: &Quest, plan: &Plan, seed: u64) -> Result<Run, StartError> {
        Ok(RunInProgress::new(quest, plan, seed)?.finish(quest))
    }
}

/// A run that can be played a few ticks at a time. Each call must be given the quest that it began with.
pub struct RunInProgress {
    seed: u64,
    /// The one scene that is played, or `None` for the whole quest.
    scene: Option<SceneId>,
    world: World,
    bot: Bot,
    /// The events of the last tick.
    events: Vec<Event>,
    counts: Counts,
    /// The latest score, if the one scene is a trial.
    score: Option<f64>,
    stall_detector: StallDetector,
    recording: Option<Recording>,
    end: Option<RunEnd>,
}

impl RunInProgress {
    /// Begins one run of a plan. It has this seed, whatever the plan's first is.
    pub fn new(quest: &Quest, plan: &Plan, seed: u64) -> Result<RunInProgress, StartError> {
        RunInProgress::with_guide(quest, plan, seed, Arc::new(LazyGuide::new(plan.scene.clone())))
    }

    /// Begins a run that shares a guide with the others of its plan.
    pub(crate) fn with_guide(
        quest: &Quest,
        plan: &Plan,
        seed: u64,
        guide: Arc<LazyGuide>,
    ) -> Result<RunInProgress, StartError> {
        let mut start = match &plan.scene {
            Some(scene) => Start::scene(scene, seed),
            None => Start::game(Progress::default(), seed),
        };
        let tables = quest.tables();
        for name in &plan.items {
            let item = tables.item_named(name).ok_or_else(|| StartError::UnknownItem(name.clone()))?;
            start.give(tables, &tables[item]);
        }
        let world = World::new(quest, &start)?;
        Ok(RunInProgress {
            seed,
            scene: plan.scene.is_some().then_some(world.stage().scene),
            bot: Bot::new(quest.tables(), plan.skill, seed, &world).guided_by(quest.tables(), guide),
            events: Vec::new(),
            counts: Counts::new(&world),
            score: None,
            stall_detector: StallDetector::default(),
            recording: plan.record.then(|| Recording::new(quest, &start)),
            end: None,
            world,
        })
    }

    /// Plays up to this many ticks, and says whether the run has ended.
    pub fn advance(&mut self, quest: &Quest, ticks: u32) -> bool {
        for _ in 0..ticks {
            if self.end.is_some() {
                break;
            }
            self.play_tick(quest);
        }
        self.end.is_some()
    }

    /// Whether the next tick may call for the guide.
    pub(crate) fn is_about_to_ask(&self) -> bool {
        self.bot.is_about_to_ask()
    }

    /// Plays whatever is left, and gives the result.
    pub fn finish(mut self, quest: &Quest) -> Run {
        let end = loop {
            match self.end.take() {
                Some(end) => break end,
                None => self.play_tick(quest),
            }
        };
        if matches!(end, RunEnd::Timeout { .. }) {
            self.counts.mishap_log.note_timeout(&self.world, quest.tables());
        }
        let trials = &self.world.progress().trials;
        Run {
            seed: self.seed,
            end,
            seconds: self.world.ticks() as f32 / TICKS_PER_SECOND as f32,
            medals: trials.iter().map(|(name, record)| (name.clone(), record.medal)).collect(),
            score: self.score,
            damage_taken: self.counts.damage_taken,
            damage_dealt: self.counts.damage_dealt,
            casts: self.counts.casts,
            choices: self.counts.choices,
            variables: variables(&self.world, quest),
            falls: self.counts.falls,
            faults: self.counts.faults,
            recording: self.recording,
            health_shares: self.counts.health_shares,
            mishaps: self.counts.mishap_log.mishaps,
            entered_states: self.counts.entered_states,
        }
    }

    fn play_tick(&mut self, quest: &Quest) {
        let tables = quest.tables();
        let ticks_without_headway = self.stall_detector.ticks_without_headway(self.world.ticks());
        let input = self.bot.input(quest, &self.world, &self.events, ticks_without_headway);
        let hero_was_alive = self.world.hero().is_alive();
        self.events.clear();
        self.world.step(quest, input, &mut self.events);
        if let Some(recording) = &mut self.recording {
            recording.push(input, &self.world);
        }
        self.counts.note_tick(&self.world, tables, &self.events);
        if hero_was_alive && !self.world.hero().is_alive() {
            self.counts.note_death(&self.world, tables);
        }
        self.stall_detector.note_tick(&self.world, tables, &self.events, self.bot.discoveries());
        let stage = self.world.stage();
        if self.scene == Some(stage.scene) && tables[stage.scene].trial.is_some() {
            self.score = Some(stage.score());
        }
        self.end = self.judge(tables);
    }

    /// How the run ends, if it ends with this tick.
    fn judge(&self, tables: &Tables) -> Option<RunEnd> {
        // A scene that has been stopped would only run away again.
        if self.world.panel(tables).is_some_and(|panel| matches!(panel.kind, PanelKind::Stopped(_))) {
            return Some(RunEnd::Lost);
        }
        let decided = match self.scene {
            Some(scene) => judge_scene(&self.world, tables, scene),
            None => self.world.progress().finished.then_some(RunEnd::Won),
        };
        if decided.is_some() {
            return decided;
        }
        let now = self.world.ticks();
        let longest_ticks = if self.scene.is_some() { LONGEST_SCENE_TICKS } else { LONGEST_GAME_TICKS };
        if now >= longest_ticks || self.stall_detector.has_stalled(now) {
            return Some(RunEnd::Timeout { whereabouts: whereabouts(&self.world, tables) });
        }
        None
    }
}

/// Whether a run of one scene is won or lost. Leaving the scene wins it, but a trial also needs a medal.
fn judge_scene(world: &World, tables: &Tables, scene_id: SceneId) -> Option<RunEnd> {
    match world.outcome() {
        Outcome::Won => return Some(RunEnd::Won),
        Outcome::Lost => return Some(RunEnd::Lost),
        Outcome::Playing => {}
    }
    if world.stage().scene == scene_id {
        return None;
    }
    let scene = &tables[scene_id];
    let lacks_medal = scene.trial.is_some() && world.progress().medal(&scene.name).is_none();
    Some(if lacks_medal { RunEnd::Lost } else { RunEnd::Won })
}

/// The value of every flag, and of every variable of the scene in play.
fn variables(world: &World, quest: &Quest) -> BTreeMap<String, f64> {
    let tables = quest.tables();
    let scene_variables = tables[world.stage().scene].vars.iter().map(|variable| &tables[variable.global]);
    let is_saved_number = |&id: &GlobalId| tables[id].saved && !tables.text_variables.contains_key(&id);
    let flags = (0..tables.globals.len()).map(GlobalId::from).filter(is_saved_number).map(|id| &tables[id]);
    let mut values = BTreeMap::new();
    for global in scene_variables.chain(flags) {
        if let Some(value) = world.variable(quest, &global.name) {
            values.insert(global.name.clone(), value);
        }
    }
    values
}

/// Where the hero is, and what the player is being told to do.
fn whereabouts(world: &World, tables: &Tables) -> String {
    let position = world.hero().position();
    let objective = match world.hud(tables).objective {
        Some(objective) => format!("the objective \"{}\"", objective.text.word(tables)),
        None => "no objective".to_owned(),
    };
    format!("in {} at {:.0}, {:.0}, with {objective}", place_name(world, tables), position.x, position.y)
}
