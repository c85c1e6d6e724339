//! `translate`.

use crate::answer::Answer;
use crate::error::CommandError;
use crate::output::OutputError;
use crate::quests;
use serde_json::json;
use std::path::Path;
use wickmoor_base::files::{Disk, Files};
use wickmoor_translation::{Language, update};

pub(super) fn translate(folder: &Path, language: &Language) -> Result<Answer, CommandError> {
    language.check_is_no_name()?;
    let quest = quests::load(Some(folder))?;
    if !folder.is_dir() {
        return Err(OutputError::PackAsFolder(folder.to_owned()).into());
    }
    let update = update(&quest, language)?;
    let file = folder.join(&update.path);
    let text = update.file.to_string();
    if quest.source().text(&update.path) != Some(&text) {
        Disk.write(&file, text.as_bytes())?;
    }

    let messages = update.message_count();
    let translated = update.translated_count();
    let changed = update.fuzzy_count();
    let mut news = format!("Wrote {}: {translated} of {messages} lines are translated.", file.display());
    if changed > 0 {
        news +=
            &format!("\nLines marked `fuzzy`, which are not used until someone has looked at them again: {changed}.");
    }
    let json =
        json!({ "file": file.to_string_lossy(), "messages": messages, "translated": translated, "fuzzy": changed });
    Ok(Answer::new(news, json))
}
