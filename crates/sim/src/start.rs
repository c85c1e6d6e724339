//! How a world begins.

use crate::eval::Scope;
use crate::player::Player;
use crate::random::Random;
use crate::save::progress::Progress;
use crate::stage::{Entry, Spot, Stage};
use crate::systems::arrival::Intro;
use crate::systems::{actions, arrival, items, setup};
use crate::world::{Scratch, Story, World};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Global, Item, Layout, Tables};

/// All that decides how a world begins, besides its quest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Start {
    /// The seed of the random generator.
    pub seed: u64,
    /// The save to go on from.
    pub progress: Progress,
    /// The scene to begin in. Without one, play begins wherever `progress` left off.
    pub scene: Option<String>,
    /// Whether to run the scene's `practice` actions first.
    pub practice: bool,
    /// Whether to leave out a trial's introduction.
    pub skip_intro: bool,
    /// Whether `scene` is a trial that is being played again. Leaving it goes back to where `progress` left off.
    pub is_replay: bool,
}

impl Start {
    /// A start that goes on from a save. With the default progress, it begins a new game.
    pub fn game(progress: Progress, seed: u64) -> Start {
        Start { seed, progress, ..Start::default() }
    }

    /// A start that plays a trial again from a save, which keeps its place.
    pub fn replay(trial: &str, progress: Progress, seed: u64) -> Start {
        Start { scene: Some(trial.to_owned()), is_replay: true, ..Start::game(progress, seed) }
    }

    /// A start in one scene by itself, with what that scene grants for practice.
    pub fn scene(name: &str, seed: u64) -> Start {
        Start { seed, scene: Some(name.to_owned()), practice: true, ..Start::default() }
    }

    /// Adds one of an item to what the player begins with. It is worn if its slot has room.
    pub fn give(&mut self, tables: &Tables, item: &Item) {
        let count = self.progress.items.get(&item.name).copied().unwrap_or(item.start);
        items::set_count(&mut self.progress, tables, item, count + 1);
    }
}

/// Why a world could not begin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    /// The start names a scene that the quest lacks.
    #[error("no scene `{name}`; choose from `{}`", known.join("`, `"))]
    UnknownScene {
        /// The name that was asked for.
        name: String,
        /// The scenes that can be played.
        known: Vec<String>,
    },
    /// The player was to begin with an item that the quest lacks.
    #[error("the quest has no item `{0}` to begin with")]
    UnknownItem(String),
}

impl World {
    /// A world at its start. The events of the scene's opening come with those of the first step.
    ///
    /// A save whose scene the quest has lost goes on from the first scene.
    pub fn new(quest: &Quest, start: &Start) -> Result<World, StartError> {
        World::begin(quest, start, Story::Told)
    }

    /// A world at its start that is only to be looked at, and so begins no script and no speech.
    pub fn hushed(quest: &Quest, start: &Start) -> Result<World, StartError> {
        World::begin(quest, start, Story::Hushed)
    }

    pub(crate) fn begin(quest: &Quest, start: &Start, story: Story) -> Result<World, StartError> {
        let mut world = World::before_first_scene(quest.tables(), start, story);
        world.enter_first_scene(quest.tables(), start)?;
        Ok(world)
    }

    /// A world that has its progress, and as yet no stage or hero.
    pub(crate) fn before_first_scene(tables: &Tables, start: &Start, story: Story) -> World {
        let mut progress = start.progress.clone();
        progress.follow_renames(tables);
        items::settle(&mut progress, tables);
        let saved_value = |global: &Global| progress.flags.get(&global.name).copied().unwrap_or(global.start);
        World {
            tick: 0,
            random: Random::new(start.seed),
            globals: tables.globals.iter().map(saved_value).collect(),
            progress,
            stage: Stage::default(),
            panel: None,
            player: Player::default(),
            is_replaying_trial: start.is_replay,
            story,
            scratch: Scratch::default(),
        }
    }

    pub(crate) fn enter_first_scene(&mut self, tables: &Tables, start: &Start) -> Result<(), StartError> {
        let destination = first_destination(tables, start.scene.as_deref(), &self.progress)?;
        self.between_ticks(tables, |context| {
            if start.practice {
                actions::run(context, &tables[destination.scene].practice, &Scope::default());
            }
            let intro = if start.skip_intro { Intro::Skipped } else { Intro::Shown };
            arrival::enter_scene(context, destination, intro);
        });
        Ok(())
    }

    /// Takes the hero of a new world down to a floor and, if a position is given, to the nearest room to stand there.
    pub fn place_hero(&mut self, quest: &Quest, floor: usize, position: Option<Vec2>) {
        self.between_ticks(quest.tables(), |context| {
            if let Layout::Floors(floors) = &context.scene().layout {
                for _ in 0..floor.min(floors.len() - 1) {
                    setup::descend(context);
                }
            }
            if let Some(position) = position {
                setup::relocate_hero(context.world, context.tables, position);
            }
        });
    }
}

fn first_destination(tables: &Tables, wanted: Option<&str>, progress: &Progress) -> Result<Entry, StartError> {
    let Some(name) = wanted else {
        let has_saved_scene = progress.saved_scene(tables).is_some();
        let first_scene = Entry { scene: tables.start, spot: Spot::Start };
        return Ok(if has_saved_scene { progress.saved_place(tables) } else { first_scene });
    };
    let Some(scene) = tables.scene_named(name) else {
        let known = tables.scenes.iter().filter(|scene| !scene.is_template).map(|scene| scene.name.clone()).collect();
        return Err(StartError::UnknownScene { name: name.to_owned(), known });
    };
    Ok(Entry { scene, spot: Spot::Start })
}
