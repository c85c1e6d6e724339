//! Making the thing that a name is to stand for.
//!
//! A `blank` is a field that wants a name. The `dialog` asks what to call a new thing, this file writes its
//! declaration, and `templates` has the lines that each kind begins with.

mod blank;
mod dialog;
mod templates;

pub(crate) use blank::{Blank, Slot};
pub(crate) use dialog::{NewName, ask_for_new};
pub(crate) use templates::can_declare;

use crate::map::NewScene;
use crate::project::{EditError, LAST, Project};
use crate::state::EditorState;
use wickmoor_analysis::{Address, Item, Outlines, free_name};
use wickmoor_quest::is_lent;
use wickmoor_quest::vocabulary::{NameKind, WordId};
use wickmoor_syntax::quote;

/// A declaration that is ready to be written.
pub(crate) enum Declaration {
    /// Some lines, to go last inside a line or a file. Nothing that is there moves.
    Lines {
        holder: Address,
        text: String,
    },
    Scene(NewScene),
    /// A name of this kind, such as an event's, needs none.
    Needless,
}

impl Declaration {
    /// Writes it, and returns where it is, unless it has a file of its own. It is for use within a change.
    pub(crate) fn write(&self, project: &mut Project) -> Result<Option<Address>, EditError> {
        match self {
            Declaration::Lines { holder, text } => project.insert_lines(holder, LAST, text).map(Some),
            Declaration::Scene(scene) => scene.write(project).map(|()| None),
            Declaration::Needless => Ok(None),
        }
    }

    /// A new one at the top of the file that holds `near` or, if that cannot be changed, of the quest's main file.
    pub(crate) fn at_top(
        outlines: &Outlines,
        word: &str,
        name: &str,
        near: Option<&Address>,
    ) -> Result<Declaration, EditError> {
        let text = templates::text_of(outlines, word, name);
        Ok(Declaration::Lines { holder: file_for(outlines, near)?, text })
    }

    /// A new thing of some kind, for a name on the line `near`.
    fn of_kind(
        editor: &EditorState,
        kind: NameKind,
        name: &str,
        near: Option<&Blank>,
    ) -> Result<Declaration, EditError> {
        let outlines = editor.project.current_outlines();
        let line = near.and_then(|blank| outlines.at(&blank.line));
        let inside = |holder: Option<&Item>, text: String| {
            Ok(Declaration::Lines { holder: holder.ok_or(EditError::LineGone)?.address.clone(), text })
        };
        match kind {
            NameKind::Scene => Ok(Declaration::Scene(NewScene::like_open_scene(editor, name)?)),
            NameKind::Marker => {
                let scene =
                    near.and_then(|blank| blank.scene_meant(outlines)).or(outlines.named("scene", &editor.scene));
                inside(scene, format!("marker {} {}", quote(name), middle_of(editor, scene)))
            }
            NameKind::State => {
                inside(near.and_then(|blank| blank.holder_of_state(outlines)), format!("state {}", quote(name)))
            }
            NameKind::Ground => {
                let tileset = line.and_then(|line| outlines.scope_of(&line.address));
                inside(tileset, format!("ground {} {}", quote(name), quote(templates::GROUND_COLOUR)))
            }
            NameKind::Variable => {
                let word = if line.is_some_and(|line| line.is(WordId::ActionAsk)) { "text" } else { "flag" };
                Declaration::at_top(outlines, word, name, line.map(|line| &line.address))
            }
            _ if can_declare(kind.name()) => {
                Declaration::at_top(outlines, kind.name(), name, line.map(|line| &line.address))
            }
            _ => Ok(Declaration::Needless),
        }
    }
}

/// The file that a new declaration goes in.
pub(crate) fn file_for(outlines: &Outlines, near: Option<&Address>) -> Result<Address, EditError> {
    let main_line = outlines.declarations("quest").next().map(|line| &line.address);
    let address = near.filter(|address| !is_lent(&address.file)).or(main_line);
    let address = address.or_else(|| outlines.files().next().map(|file| &file.address));
    Ok(Address::of_file(&address.ok_or(EditError::LineGone)?.file))
}

/// Some words as a quest would write a name: in lower case, with hyphens between them.
pub(crate) fn plain_name(text: &str) -> String {
    let words: Vec<&str> =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase()
}

/// A name such as `new-flag` that no line at the top has.
pub(crate) fn unused_name(outlines: &Outlines, stem: &str) -> String {
    let mut top_lines = Vec::new();
    for file in outlines.all_files() {
        top_lines.extend(&file.children);
    }
    free_name(stem, |name| top_lines.iter().any(|line| line.title() == name))
}

/// The middle of a scene's map, as a line writes a place.
fn middle_of(editor: &EditorState, scene: Option<&Item>) -> String {
    let compiled =
        editor.tables().zip(scene).and_then(|(tables, scene)| Some(&tables[tables.scene_named(scene.title())?]));
    let middle = compiled.map_or(glam::Vec2::ONE, |scene| (scene.layout.size() / 2).as_vec2() + 0.5);
    format!("{} {}", middle.x, middle.y)
}
