//! Finding and loading the quest that a command names.

use crate::error::CommandError;
use std::path::Path;
use wickmoor_analysis::Analysis;
use wickmoor_base::files::Disk;
use wickmoor_game::Identity;
use wickmoor_quest::{Quest, Report, Source};

/// The name of the library that comes with the program.
pub(crate) const PARTS: &str = "parts";

/// The bytes of the pack that `build.rs` made of a folder in `quests`.
macro_rules! built_in_pack {
    ($folder:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $folder, ".wick"))
    };
}
pub(crate) use built_in_pack;

/// The files in a pack that is built into the program.
pub(crate) fn unpack(pack: &[u8]) -> Source {
    Source::from_pack(pack).expect("build.rs made this pack")
}

/// The files of the built-in game, which lends its art and the library of parts.
pub(crate) fn built_in_game() -> Source {
    unpack(built_in_pack!("wickmoor")).offering(PARTS, &parts())
}

/// The files of the library of parts.
pub(crate) fn parts() -> Source {
    unpack(built_in_pack!("parts"))
}

/// The files of a folder or a pack, with whatever it borrows. With no path, those of the built-in game.
pub(crate) fn read(path: Option<&Path>) -> Result<Source, Report> {
    let Some(path) = path else { return Ok(built_in_game()) };
    let source = Source::open(&Disk, path)?;
    if source.borrows() || source.uses_libraries() {
        return Ok(source.borrowing_from(&built_in_game()));
    }
    // It takes nothing from this, but its errors can then say that `use` would mend them.
    Ok(source.borrowing_from(&Source::default().offering(PARTS, &parts())))
}

/// Compiles a quest. Of its warnings, only those of text that was misread are printed; the others are left to `check`.
pub(crate) fn compile(source: Source) -> Result<Quest, Report> {
    let quest = Quest::new(source)?;
    eprint!("{}", quest.source().stray_bytes());
    Ok(quest)
}

/// Reads and compiles a quest.
pub(crate) fn load(path: Option<&Path>) -> Result<Quest, Report> {
    compile(read(path)?)
}

/// Loads a quest that is to be given to others, so its pictures, sounds and font must be sound too.
pub(crate) fn load_for_sharing(path: Option<&Path>) -> Result<Quest, Report> {
    let Analysis { quest, report, .. } = wickmoor_analysis::check(read(path)?);
    match quest {
        Some(quest) if report.errors.is_empty() => {
            eprint!("{}", quest.source().stray_bytes());
            Ok(quest)
        }
        _ => Err(report),
    }
}

/// Whose saves a quest uses, given where it was read from.
pub(crate) fn identity(path: Option<&Path>, quest: &Quest) -> Result<Identity, CommandError> {
    let name = &quest.tables().saves;
    if path.is_none() {
        return Ok(Identity::of_built_in(name));
    }
    let built_in = Identity::of_built_in(&load(None)?.tables().saves);
    Ok(Identity::of_other(name, &built_in))
}
