//! `edit` and `new`.

use crate::answer::Answer;
use crate::error::CommandError;
use crate::quests;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use wickmoor_base::files::Disk;
use wickmoor_editor::Setup;

/// What the editor needs of this program.
pub(super) fn editor_setup() -> Setup {
    wickmoor_desktop::setup(Arc::new(quests::built_in_game()), Arc::new(quests::starter()))
}

pub(super) fn new(folder: &Path) -> Result<Answer, CommandError> {
    wickmoor_editor::create(&Disk, folder, &quests::starter())?;
    let text = format!(
        "Made a quest in {}. Give that folder to `wickmoor edit` to change it, or to `wickmoor play` to try it.",
        folder.display()
    );
    Ok(Answer::new(text, json!({ "folder": folder.to_string_lossy() })))
}

pub(super) fn edit(path: Option<&Path>) -> Result<Answer, CommandError> {
    wickmoor_desktop::edit(editor_setup(), path)?;
    Ok(Answer::new(String::new(), json!({})))
}
