//! `edit` and `new`.

use crate::{Answer, quests};
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use wickmoor_editor::{Editor, Project, Setup};
use wickmoor_quest::Source;

const STARTER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/starter.wick"));

pub(crate) fn setup() -> Result<Setup, String> {
    let game = Arc::new(quests::source(None).map_err(|report| report.to_string())?);
    Ok(Setup { home: wickmoor_game::default_home(), game, starter: Arc::new(Source::from_pack(STARTER)?) })
}

pub(crate) fn new(folder: &Path) -> Result<Answer, String> {
    wickmoor_editor::create(folder, &Source::from_pack(STARTER)?).map_err(|error| error.to_string())?;
    let text = format!(
        "Made a quest in {}. Give that folder to `wickmoor edit` to change it, or to `wickmoor play` to try it.",
        folder.display()
    );
    Ok(Answer::new(text, json!({ "folder": folder.to_string_lossy() })))
}

pub(crate) fn edit(path: Option<&Path>) -> Result<Answer, String> {
    let setup = setup()?;
    // Found out before a window opens.
    path.filter(|path| !path.exists()).map(|path| Project::open(path, &setup.game)).transpose()?;
    wickmoor_game::open("Wickmoor editor", [1440.0, 860.0], |context, audio| {
        wickmoor_view::install(context.wgpu_render_state.as_ref().ok_or("there is no graphics adapter")?);
        let mut editor = Editor::new(&context.egui_ctx, setup, audio);
        path.map(|path| editor.open(&context.egui_ctx, path)).transpose()?;
        Ok(editor)
    })?;
    Ok(Answer::new(String::new(), json!({})))
}
