//! Giving an actor a sprite that has just been imported.

use crate::declare::file_for;
use crate::project::{EditError, LAST, Project};
use crate::state::EditorState;
use wickmoor_analysis::Item;
use wickmoor_quest::is_lent;
use wickmoor_syntax::{Value, quote};

/// The name of the open scene's hero.
pub(super) fn hero_name(editor: &EditorState) -> Option<String> {
    let outlines = editor.project.current_outlines();
    let lines = outlines.merged_children(outlines.named("scene", editor.declared_scene())?);
    lines.into_iter().find(|line| line.name == "hero").map(|line| line.title().to_owned())
}

/// The names of the actors that could wear a sprite: the hero, and then the quest's own.
pub(super) fn wearers(editor: &EditorState) -> Vec<String> {
    let hero = hero_name(editor);
    let own = editor.project.current_outlines().declarations("actor").map(|actor| actor.title().to_owned());
    hero.clone().into_iter().chain(own.filter(|name| Some(name) != hero.as_ref())).collect()
}

/// Has an actor look like a sprite. One that comes with the program is extended under its own name, so that the quest's
/// lines come to mean the new one. It is for use within a change.
pub(super) fn wear(project: &mut Project, actor_name: &str, sprite: &str) -> Result<(), EditError> {
    let mut outlines = project.outlines();
    let actor = outlines.named("actor", actor_name).ok_or(EditError::LineGone)?;
    let mut address = actor.address.clone();
    if is_lent(&address.file) {
        let line = format!("actor {} extends={}", quote(actor.title()), quote(&outlines.full_name(actor)));
        address = project.insert_lines(&file_for(&outlines, None)?, LAST, &line)?;
        outlines = project.outlines();
    }
    let actor = outlines.at(&address).ok_or(EditError::LineGone)?;
    let is_usual_look = |line: &&Item| line.name == "sprite" && line.value("if").is_none();
    let look = outlines.merged_children(actor).into_iter().find(is_usual_look);
    let value = Value::Text(sprite.to_owned());
    let setting =
        outlines.settings_of(actor).into_iter().find(|setting| look.is_some_and(|look| look.title() == setting.name()));
    match setting {
        Some(setting) if address.contains(&setting.declaration.address) => {
            project.set_values(&setting.declaration.address, "default", &[value])
        }
        Some(setting) => project.fill_setting(&address, setting.name(), Some(&value)),
        None => match look.filter(|look| address.contains(&look.address)) {
            Some(look) => project.set_values(&look.address, "name", &[value]),
            None => project.insert_lines(&address, 0, &format!("sprite {}", quote(sprite))).map(drop),
        },
    }
}
