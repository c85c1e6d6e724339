//! `play`, and opening whatever can be played.

use super::edit::editor_setup;
use crate::answer::Answer;
use crate::arguments::Play;
use crate::error::CommandError;
use crate::output::{self, OutputKind};
use crate::quests;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;
use wickmoor_base::files::Disk;
use wickmoor_editor::Project;
use wickmoor_game::{LanguageWishes, Launch};
use wickmoor_quest::tables::Scene;
use wickmoor_quest::{Quest, Source, read_file};
use wickmoor_sim::{Start, StartError, World};
use wickmoor_translation::{Language, LanguageError, Translator};

/// A quest that is ready to play. A lone map is played inside the built-in game.
pub(super) struct Playable {
    pub quest: Quest,
    /// The files that it was read from, unless it is a pack or is built in.
    pub project: Option<Project>,
}

impl Playable {
    /// The scene to start in, given the one that is asked for. A lone map has only its own, whatever is asked for, and
    /// a lone world has one for each level.
    pub(super) fn starting_scene(&self, asked_for: Option<String>) -> Result<Option<String>, StartError> {
        let Some(lone) = self.project.as_ref().and_then(Project::lone_scene) else { return Ok(asked_for) };
        let scenes = &self.quest.tables().scenes;
        let levels: Vec<&Scene> =
            scenes.iter().filter(|scene| scene.declared_as == lone && scene.level.is_some()).collect();
        let Some(name) = asked_for.filter(|name| name != lone && !levels.is_empty()) else {
            return Ok(Some(lone.to_owned()));
        };
        let is_level = |scene: &&&Scene| scene.level.as_ref().is_some_and(|level| level.eq_ignore_ascii_case(&name));
        match levels.iter().find(|scene| scene.name == name).or_else(|| levels.iter().find(is_level)) {
            Some(level) => Ok(Some(level.name.clone())),
            None => {
                let known = levels.iter().filter_map(|scene| scene.level.clone()).collect();
                Err(StartError::UnknownScene { name, known })
            }
        }
    }
}

/// Opens a quest's folder, a pack or a lone map; with no path, the built-in game.
pub(super) fn open_playable(path: Option<&Path>) -> Result<Playable, CommandError> {
    let Some(editable) = path.filter(|path| path.exists() && !is_pack(path)) else {
        return Ok(Playable { quest: quests::load(path)?, project: None });
    };
    let game = quests::built_in_game();
    let project = Project::open(Arc::new(Disk), editable, &game)?;
    let quest = quests::compile(project.source().clone().borrowing_from(&game))?;
    Ok(Playable { quest, project: Some(project) })
}

fn is_pack(path: &Path) -> bool {
    let is_named_so = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wick"));
    is_named_so || read_file(&Disk, path).is_ok_and(|bytes| Source::is_pack(&bytes))
}

pub(super) fn play(arguments: Play) -> Result<Answer, CommandError> {
    let path = arguments.quest.as_deref();
    let playable = open_playable(path)?;
    let scene = playable.starting_scene(arguments.scene)?;
    // These are found out before a window opens, or an hour is played.
    if let Some(scene) = &scene {
        World::new(&playable.quest, &Start::scene(scene, 0))?;
    }
    if let Some(file) = &arguments.record {
        output::check(file, OutputKind::Recording, path)?;
    }
    let seed = arguments.seed.unwrap_or_else(seed_from_the_clock);
    let quest = Arc::new(playable.quest);
    let launch = Launch {
        identity: quests::identity(path, &quest)?,
        languages: language_wishes(&quest, arguments.language)?,
        quest,
        home: wickmoor_game::default_home(),
        seed,
        scene,
        record: arguments.record,
    };
    wickmoor_desktop::play(launch, editor_setup(), playable.project)?;
    Ok(Answer::new(String::new(), json!({ "seed": seed })))
}

/// The system's languages, and the one that is asked for, which the quest must have.
pub(crate) fn language_wishes(
    quest: &Arc<Quest>,
    asked_for: Option<Language>,
) -> Result<LanguageWishes, LanguageError> {
    if let Some(language) = &asked_for {
        Translator::into_language(quest.clone(), language)?;
    }
    Ok(LanguageWishes { asked_for, ..LanguageWishes::of_system() })
}

pub(crate) fn seed_from_the_clock() -> u64 {
    match SystemTime::UNIX_EPOCH.elapsed() {
        Ok(since) => since.as_nanos() as u64,
        Err(before) => before.duration().as_nanos() as u64,
    }
}
