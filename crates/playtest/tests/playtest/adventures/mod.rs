//! Tests of the library of parts, and of the templates and the pages of the manual that are made of it.
//!
//! `explorer` is a scripted player who has only a person's controls.

mod explorer;
mod fights;
mod following;
mod manual;
mod monkey;
mod parts;
mod templates;

use crate::harness::{Play, Quest, Source, Start, lend_libraries};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file or a folder, given its path from the top of the repository.
fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Compiles a quest that must have no errors and no warnings.
#[track_caller]
fn compile_cleanly(source: Source) -> Arc<Quest> {
    let checked = Quest::check(source);
    assert!(checked.report.warnings.is_empty(), "{}", checked.report);
    Arc::new(checked.quest.unwrap_or_else(|| panic!("{}", checked.report)))
}

/// A quest of one file, with one map called `rooms.txt`.
#[track_caller]
fn quest_of(text: &str, map: &str) -> Arc<Quest> {
    compile_cleanly(source_of(text, map))
}

/// The files of such a quest, with the library of parts.
fn source_of(text: &str, map: &str) -> Source {
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    source.insert("rooms.txt", map.as_bytes());
    lend_libraries(source)
}

/// The game that comes of quitting, and then continuing from the save.
fn quit_and_continue(play: &Play) -> Play {
    let progress = wickmoor_sim::save::decode(&wickmoor_sim::save::encode(play.world.progress())).unwrap();
    let mut continued = Play::new(play.quest.clone(), &Start::game(progress, 1));
    continued.wait(crate::harness::SECOND);
    continued
}
