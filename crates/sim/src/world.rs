//! The world, and the order of one tick.

use crate::actor::ActorId;
use crate::chance::Chance;
use crate::combat::Airspace;
use crate::eval::Slips;
use crate::flow::{Overlay, Showing};
use crate::hero::Controls;
use crate::mind::Signal;
use crate::motion::Crowd;
use crate::stage::{HERO, Stage};
use crate::{Button, Event, Events, Input, Progress};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use wickmoor_chart::Interpreter;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Destination, Layout, Scene, Tables};

/// A plain value: clone it, save it, compare it. It only makes sense with the quest that it was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub(crate) tick: u64,
    pub(crate) chance: Chance,
    pub(crate) progress: Progress,
    /// Flags and scene variables, in the quest's order.
    pub(crate) globals: Vec<f64>,
    pub(crate) stage: Stage,
    pub(crate) overlay: Option<Overlay>,
    pub(crate) controls: Controls,
    /// A trial is being played again from the menu, so the place where the game goes on is left as it is.
    pub(crate) is_replay: bool,
    #[serde(skip)]
    pub(crate) scratch: Scratch,
}

/// Working space, kept only to save allocating. No tick reads what the last one left here.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub interpreter: Interpreter,
    pub raised: VecDeque<Signal>,
    pub crowd: Crowd,
    pub victims: Vec<usize>,
    pub spare_lists: Vec<Vec<ActorId>>,
    pub airspace: Airspace,
    /// Shots have been ended from outside since this was last looked at.
    pub dispelled: bool,
    pub slips: Slips,
    pub effort: crate::effort::Effort,
    /// Deliveries made this tick, against a cap.
    pub deliveries: usize,
    /// Transitions are reported as events. The rules go the same way either way.
    pub tracing: bool,
    /// What happened between ticks, as when the world was made. The next tick tells of it.
    pub untold: Events,
    /// Only in a world that a bot imagines: the actors whose minds it cannot read, in order. Their charts stand still.
    pub unreadable: Vec<ActorId>,
}

impl PartialEq for Scratch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// How a world begins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Start {
    pub seed: u64,
    pub progress: Progress,
    /// Otherwise wherever `progress` left off.
    pub scene: Option<String>,
    /// Runs the scene's `practice` actions first.
    pub practice: bool,
    pub skip_intro: bool,
    /// `scene` is a trial that is played again. Leaving it goes back to where `progress` left off.
    pub is_replay: bool,
}

impl Start {
    /// Goes on from a save, or with default progress begins a new game.
    pub fn game(progress: Progress, seed: u64) -> Start {
        Start { seed, progress, ..Start::default() }
    }

    /// A trial played again from a save, which keeps its place.
    pub fn replay(trial: &str, progress: Progress, seed: u64) -> Start {
        Start { scene: Some(trial.to_owned()), is_replay: true, ..Start::game(progress, seed) }
    }

    /// One scene by itself, with what it grants for practice.
    pub fn scene(name: &str, seed: u64) -> Start {
        Start { seed, scene: Some(name.to_owned()), practice: true, ..Start::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    Playing,
    /// On the ending, or the end screen of a trial with a medal.
    Won,
    Lost,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Playing => "playing",
            Outcome::Won => "won",
            Outcome::Lost => "lost",
        }
    }
}

/// Everything that a rule may touch.
pub(crate) struct Tick<'a> {
    pub w: &'a mut World,
    pub q: &'a Tables,
    pub out: &'a mut Events,
}

impl World {
    /// Fails only if `start` names a scene that the quest lacks. A save's lost scene falls back to the first.
    /// The events of the scene's opening come with those of the first step.
    pub fn new(quest: &Quest, start: &Start) -> Result<World, String> {
        let q = quest.tables();
        let mut progress = start.progress.clone();
        progress.follow_renames(q);
        let saved = progress.scene.as_deref().and_then(|name| q.scene_named(name));
        let place = match (&start.scene, saved) {
            (Some(name), _) => Destination { scene: q.scene_named(name).ok_or_else(|| no_scene(q, name))?, at: None },
            (None, Some(scene)) => {
                Destination { scene, at: progress.marker.as_deref().and_then(|m| q.marker_named(m)) }
            }
            (None, None) => Destination { scene: q.start, at: None },
        };
        let mut world = World {
            tick: 0,
            chance: Chance::new(start.seed),
            globals: q.globals.iter().map(|g| progress.flags.get(&g.name).copied().unwrap_or(g.start)).collect(),
            progress,
            stage: Stage::default(),
            overlay: None,
            controls: Controls::default(),
            is_replay: start.is_replay,
            scratch: Scratch::default(),
        };
        world.between_ticks(q, |tick| {
            if start.practice {
                tick.practise(place.scene);
            }
            tick.enter_scene(place, !start.skip_intro, None);
        });
        Ok(world)
    }

    /// Runs rules outside any tick, and keeps their events for the next one to tell.
    pub(crate) fn between_ticks(&mut self, q: &Tables, run: impl FnOnce(&mut Tick)) {
        let mut events = std::mem::take(&mut self.scratch.untold);
        let mut tick = Tick { w: self, q, out: &mut events };
        run(&mut tick);
        tick.open_next_panel();
        tick.rest();
        self.scratch.untold = events;
    }

    /// Advances a sixtieth of a second, adding to `events`.
    pub fn step(&mut self, quest: &Quest, input: Input, events: &mut Events) {
        events.append(&mut self.scratch.untold);
        Tick { w: self, q: quest.tables(), out: events }.run(input);
    }

    pub fn ticks(&self) -> u64 {
        self.tick
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Whether the progress is fit to be saved. It is not while a dialogue, a change of scene or an event that has
    /// been sent is under way, since that may have taken the price and not yet given the goods.
    pub fn is_at_rest(&self) -> bool {
        let stage = &self.stage;
        let is_talking = matches!(self.overlay, Some(Overlay { showing: Showing::Talk(_), .. }));
        let is_under_way = is_talking || stage.leaving.is_some() || stage.mail.has_due(stage.time);
        !is_under_way || self.outcome() != Outcome::Playing
    }

    pub fn scene_name<'q>(&self, quest: &'q Quest) -> &'q str {
        &quest.tables()[self.stage.scene].name
    }

    /// The value of a flag or of a scene's variable.
    pub fn variable(&self, quest: &Quest, name: &str) -> Option<f64> {
        quest.tables().globals.iter().position(|global| global.name == name).map(|n| self.globals[n])
    }

    pub fn outcome(&self) -> Outcome {
        self.overlay.as_ref().map_or(Outcome::Playing, Overlay::outcome)
    }

    /// Equal for equal worlds, within one version of Wickmoor.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.to_bytes())
    }

    /// For keeping in memory: the layout changes from version to version.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("plain data always serialises")
    }

    #[doc(hidden)]
    pub fn from_bytes(bytes: &[u8]) -> Option<World> {
        postcard::from_bytes(bytes).ok()
    }

    #[doc(hidden)]
    pub fn trace(&mut self) {
        self.scratch.tracing = true;
    }

    /// Takes the hero of a new world down to a floor and, if given, to the nearest room to stand at `at`.
    #[doc(hidden)]
    pub fn put_hero(&mut self, quest: &Quest, floor: usize, at: Option<glam::Vec2>) {
        self.between_ticks(quest.tables(), |tick| {
            if let Layout::Floors(floors) = &tick.scene().layout {
                for _ in 0..floor.min(floors.len() - 1) {
                    tick.descend();
                }
            }
            let Some(at) = at else { return };
            // Or it would find itself in its own way.
            tick.w.stage.actors[HERO].put_at(glam::Vec2::NEG_ONE);
            let at = tick.standing_room(&tick.q[tick.scene().hero], at);
            tick.w.stage.actors[HERO].put_at(at);
            tick.w.stage.seen = Default::default();
            tick.gather_crowd();
            tick.note_doors_underfoot();
            tick.update_fog();
            tick.snap_camera();
        });
    }

    #[doc(hidden)]
    pub fn stage(&self) -> &Stage {
        &self.stage
    }
}

fn no_scene(q: &Tables, name: &str) -> String {
    let names: Vec<&str> = q.scenes.iter().filter(|scene| !scene.template).map(|scene| &scene.name[..]).collect();
    format!("no scene `{name}`; choose from `{}`", names.join("`, `"))
}

impl<'a> Tick<'a> {
    fn run(&mut self, input: Input) {
        self.w.tick += 1;
        self.w.progress.ticks_played = self.w.progress.ticks_played.saturating_add(1);
        (self.w.scratch.deliveries, self.w.scratch.effort) = Default::default();
        self.w.stage.begin_tick();
        self.gather_crowd();
        let is_watching = self.w.overlay.is_none() && self.w.cinema(self.q).is_some();
        let (asked, input) = (input, if is_watching { Input::default().assisted(input.assists()) } else { input });
        self.read_controls(input);
        if let Some(trial) = self.scene().trial.as_ref().filter(|_| asked.pressed(Button::Skip)) {
            self.cut_panels_short();
            self.skip_trial(trial);
        } else if let Some(trial) = self.scene().trial.as_ref().filter(|_| asked.pressed(Button::Leave)) {
            self.cut_panels_short();
            self.leave_for(trial.leave);
        } else if self.w.overlay.is_some() {
            self.work_overlay(input);
            self.follow_up_panel();
        } else if self.w.stage.leaving.is_some() {
            self.fade_out();
        } else if self.w.stage.freeze > 0 {
            self.w.stage.freeze -= 1;
        } else {
            self.play(input);
        }
        self.open_next_panel();
        self.tell_slips();
        self.rest();
    }

    fn play(&mut self, input: Input) {
        self.w.stage.still = false;
        self.w.stage.frames += 1;
        if self.scene().turns {
            self.think();
            self.take_turns(input);
        } else {
            self.w.stage.time += 1;
            self.think();
            self.obey(input);
            self.move_actors();
        }
        self.advance_casts();
        self.fly_shots();
        self.work_zones();
        self.deliver_mail();
        self.clear_away();
        self.update_blocks();
        self.update_fog();
        self.follow_with_camera();
        self.judge();
        self.use_doors();
    }

    pub(crate) fn scene(&self) -> &'a Scene {
        &self.q[self.w.stage.scene]
    }

    /// Reports each fault once a scene.
    pub(crate) fn fault(&mut self, message: String) {
        if !self.w.stage.faults.contains(&message) {
            self.w.stage.faults.push(message.clone());
            self.out.push(Event::Fault(message));
        }
    }
}
