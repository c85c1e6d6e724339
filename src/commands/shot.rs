//! `shot`.

use super::files::write_result;
use super::play::open_playable;
use super::replay::{print_faults, read_recording, with_art_of};
use crate::answer::Answer;
use crate::arguments::Shot;
use crate::error::CommandError;
use crate::output::{self, OutputKind};
use std::sync::Arc;
use wickmoor_game::Session;
use wickmoor_sim::{Input, Start};
use wickmoor_translation::Translator;

pub(super) fn shot(arguments: Shot) -> Result<Answer, CommandError> {
    output::check(&arguments.output, OutputKind::Picture, arguments.quest.as_deref())?;
    let playable = open_playable(arguments.quest.as_deref())?;
    let mut inputs = Vec::new();
    let mut session = if let Some(file) = &arguments.replay {
        let recording = read_recording(file)?;
        inputs.extend(recording.inputs());
        Session::new(Arc::new(with_art_of(&recording, &playable.quest)?), recording.start())?
    } else {
        let tables = playable.quest.tables();
        let scene = playable.starting_scene(arguments.scene)?.unwrap_or_else(|| tables[tables.start].name.clone());
        let start = Start { skip_intro: true, ..Start::scene(&scene, arguments.seed) };
        Session::new(Arc::new(playable.quest), &start)?
    };
    let translator = match &arguments.language {
        Some(language) => Translator::into_language(session.quest().clone(), language)?,
        None => Translator::as_written(session.quest().clone()),
    };
    let ticks = arguments.tick.map_or(inputs.len(), |tick| tick as usize);
    for input in inputs.into_iter().chain(std::iter::repeat(Input::default())).take(ticks) {
        session.step(input);
        print_faults(session.events());
    }
    write_result(&arguments.output, &wickmoor_game::screenshot(&mut session, &translator)?)
}
