//! The libraries that the program lends and the quest does not use yet.

use crate::declare::file_for;
use crate::project::LAST;
use crate::state::EditorState;
use crate::thumbnails::Thumbnails;
use std::sync::Arc;
use wickmoor_analysis::Outlines;
use wickmoor_quest::tables::Sprite;
use wickmoor_quest::{BORROWED, Quest, is_lent};
use wickmoor_syntax::quote;

/// The quest as it would be with every library that the program lends, so that their parts can be shown.
pub(super) struct Catalogue {
    pub quest: Arc<Quest>,
    pub outlines: Outlines,
    pub thumbnails: Thumbnails,
}

impl Catalogue {
    /// There is none while the quest cannot run.
    pub(super) fn of(editor: &EditorState) -> Option<Catalogue> {
        let mut source = editor.project.source().clone();
        let lines: Vec<String> =
            editor.built_in_game.offered_libraries().into_iter().map(|name| format!("use {}", quote(name))).collect();
        source.insert("(catalogue).kdl", lines.join("\n").as_bytes());
        let quest = Arc::new(Quest::draft(source.borrowing_from(&editor.built_in_game)).quest?);
        Some(Catalogue { outlines: Outlines::of(quest.source()), quest, thumbnails: Thumbnails::default() })
    }

    /// Has the quest use a library, if it does not. A borrowed picture that the library's namesake would take the place
    /// of becomes the quest's own, so that nothing changes its look.
    pub(super) fn use_library(&self, editor: &mut EditorState, library: &str) {
        let outlines = editor.project.outlines();
        let Some(quest) = editor.quest.clone() else { return };
        if outlines.declarations("use").any(|line| line.title() == library) {
            return;
        }
        let with_borrowed = Outlines::of(quest.source());
        let used = editor.change("using a library", |project| {
            let main_file = file_for(&outlines, None)?;
            project.insert_lines(&main_file, LAST, &format!("use {}", quote(library)))?;
            for sprite in quest.tables().sprites.iter().filter(|sprite| self.would_hide(sprite)) {
                project.add_file(&sprite.file.path.replace(BORROWED, ""), &sprite.file.bytes)?;
                if let Some(line) =
                    with_borrowed.named("sprite", &sprite.name).filter(|line| line.address.file.contains(BORROWED))
                {
                    project.insert_lines(
                        &main_file,
                        LAST,
                        &line.copied(quest.source().text(&line.address.file).unwrap_or("")),
                    )?;
                }
            }
            Ok(())
        });
        if used.is_some() {
            editor.show_message(format!("The quest now uses the library {library}."));
        }
    }

    /// Whether a sprite is borrowed and in use, and would no longer be lent beside the libraries.
    fn would_hide(&self, sprite: &Sprite) -> bool {
        let is_borrowed = sprite.file.path.contains(BORROWED) && !is_lent(&sprite.file.path);
        sprite.is_used && is_borrowed && self.quest.tables().sprites.iter().all(|other| other.name != sprite.name)
    }
}
