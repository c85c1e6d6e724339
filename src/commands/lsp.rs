//! `lsp`.

use crate::answer::Answer;
use crate::error::CommandError;
use crate::quests;
use serde_json::json;
use std::sync::Arc;
use wickmoor_lsp::Setup;

pub(super) fn lsp() -> Result<Answer, CommandError> {
    let home = wickmoor_game::default_home();
    let game = Arc::new(quests::built_in_game());
    wickmoor_lsp::serve(Setup { files: home.files, game, copies_folder: home.folder.join("built-in") })?;
    Ok(Answer::new(String::new(), json!({})))
}
