//! `edit`, `new` and `parts`.

use crate::answer::Answer;
use crate::error::CommandError;
use crate::quests;
use crate::templates::{self, TemplateName};
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use wickmoor_base::files::Disk;
use wickmoor_editor::Setup;

/// What the editor needs of this program.
pub(super) fn editor_setup() -> Setup {
    wickmoor_desktop::setup(Arc::new(quests::built_in_game()), templates::all())
}

pub(super) fn new(folder: &Path, template: TemplateName) -> Result<Answer, CommandError> {
    wickmoor_editor::create(&Disk, folder, &template.template().source)?;
    let text = format!(
        "Made a quest in {}. Give that folder to `wickmoor edit` to change it, or to `wickmoor play` to try it.",
        folder.display()
    );
    Ok(Answer::new(text, json!({ "folder": folder.to_string_lossy() })))
}

pub(super) fn parts(folder: &Path) -> Result<Answer, CommandError> {
    wickmoor_editor::unpack(&Disk, folder, &quests::parts())?;
    let text = format!(
        "Wrote the library of parts into {}. A quest that has it as its folder `{}` uses it in place of the program's.",
        folder.display(),
        quests::PARTS
    );
    Ok(Answer::new(text, json!({ "folder": folder.to_string_lossy() })))
}

pub(super) fn edit(path: Option<&Path>) -> Result<Answer, CommandError> {
    wickmoor_desktop::edit(editor_setup(), path)?;
    Ok(Answer::new(String::new(), json!({})))
}
