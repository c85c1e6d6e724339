//! `replay`, and what other commands need of recordings.

use super::files::read;
use crate::answer::{Answer, printable};
use crate::arguments;
use crate::error::{CommandError, InFile};
use crate::quests;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use wickmoor_quest::{Quest, Report};
use wickmoor_sim::{Event, Recording, Replay, ReplayError};

#[derive(Debug, thiserror::Error)]
#[error("its quest has errors:\n{0}")]
struct BrokenRules(Report);

pub(super) fn replay(arguments: &arguments::Replay) -> Result<Answer, CommandError> {
    let file = &arguments.file;
    let recording = read_recording(file)?;
    let quest = match &arguments.quest {
        Some(path) => quests::load(Some(path))?,
        None => Quest::new(recording.source().clone()).map_err(BrokenRules).in_file(file)?,
    };
    let mut replay = Replay::new(&recording, &quest, arguments.heavy).in_file(file)?;
    let divergence = play_to_the_end(&mut replay).in_file(file).err();

    let world = replay.world();
    let ticks = world.ticks();
    let hash = format!("{:016x}", world.hash());
    let outcome = world.outcome().name();
    if arguments.watch {
        let shown = match arguments.quest {
            Some(_) => quest.clone(),
            None => with_art_of(&recording, &quests::load(None)?)?,
        };
        wickmoor_game::watch_recording(Arc::new(shown), &recording)?;
    }
    Ok(Answer {
        text: format!("{ticks} ticks, {outcome}, hash {hash}"),
        json: json!({ "ticks": ticks, "hash": hash, "outcome": outcome }),
        complaint: divergence.map(|error| error.to_string()),
    })
}

fn play_to_the_end(replay: &mut Replay) -> Result<(), ReplayError> {
    loop {
        let mut events = Vec::new();
        let has_more = replay.step(&mut events);
        print_faults(&events);
        if !has_more? {
            return Ok(());
        }
    }
}

pub(super) fn read_recording(file: &Path) -> Result<Recording, CommandError> {
    Recording::from_bytes(&read(file)?).in_file(file)
}

/// The recording's own rules, in the art of `quest` if that still fits them.
pub(super) fn with_art_of(recording: &Recording, quest: &Quest) -> Result<Quest, Report> {
    Quest::new(recording.source().with_art_of(quest.source())).or_else(|_| Quest::new(recording.source().clone()))
}

/// Tells the maker of each way in which the quest has run away.
pub(super) fn print_faults(events: &[Event]) {
    for event in events {
        if let Event::Fault(fault) = event {
            eprintln!("A fault in the quest: {}", printable(&fault.to_string()));
        }
    }
}
