//! Trying a file and its declaration in a quest that has nothing else, so that the game's own code judges and shows them.

use super::Incoming;
use super::error::ImportError;
use std::sync::Arc;
use wickmoor_quest::{Quest, Source};

/// What the file is called in the trial, before its extension. It is under `art/`, so a picture is a sprite of this name.
pub(super) const NAME: &str = "imported";

const STAGE: &str = r#"
tileset "stage" { tile 0 "floor"; }
actor "stand-in"
scene "stage" { tiles "stage"; map "stage.txt"; marker "start" 1 1; hero "stand-in" at="start"; }
"#;

/// The file's path in the trial.
pub(super) fn path_of(file: &Incoming) -> String {
    format!("art/{NAME}.{}", file.extension())
}

/// Checks a quest of the file and some lines. `quest_fields` go on its `quest` line.
pub(super) fn try_out(file: &Incoming, quest_fields: &str, lines: &str) -> Result<Arc<Quest>, ImportError> {
    let mut source = Source::default();
    source
        .insert("quest.kdl", format!("quest \"Trial\" start=\"stage\" {quest_fields}\n{STAGE}\n{lines}\n").as_bytes());
    source.insert("stage.txt", b"0 0\n0 0\n");
    source.insert(&path_of(file), &file.bytes);
    let analysis = wickmoor_analysis::check(source);
    let first_error = analysis.report.errors.into_iter().next();
    match analysis.quest {
        Some(quest) if first_error.is_none() => Ok(Arc::new(quest)),
        _ => {
            // The maker knows nothing of the trial's names.
            let message = first_error.map_or_else(String::new, |error| error.message);
            let message = message.replace(&format!("the sprite `{NAME}` cannot be cut from `{}`: ", path_of(file)), "");
            Err(ImportError::Faulty { file: file.name.clone(), message: message.replace(&path_of(file), &file.name) })
        }
    }
}
