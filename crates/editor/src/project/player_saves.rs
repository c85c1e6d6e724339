//! Keeping players' saves good through edits of the names that they depend on.

use super::Project;
use super::error::EditError;
use super::lines::LAST;
use wickmoor_analysis::{Item, Outlines, Renaming};
use wickmoor_base::text::decode_text;
use wickmoor_quest::{Source, unqualified};
use wickmoor_syntax::Value;

impl Project {
    /// A quest with no `saves=` is known by its title. If that is about to change on disk, the old one is written down.
    pub(super) fn keep_saves_under_old_title(&mut self) -> Result<(), EditError> {
        let outlines = self.outlines();
        let Some(new_line) = outlines.declarations("quest").next() else { return Ok(()) };
        let Some(old_line) = self.quest_line_being_replaced() else { return Ok(()) };
        if old_line.value("saves").is_some()
            || new_line.value("saves").is_some()
            || old_line.title() == new_line.title()
        {
            return Ok(());
        }
        // Such a title was misread, and the saves are under the one that it is being mended to.
        if old_line.title().contains(char::REPLACEMENT_CHARACTER) {
            return Ok(());
        }
        let old_title = Value::Text(old_line.title().to_owned());
        self.change("keeping the saves of the old title", |project| {
            project.set_values(&new_line.address, "saves", &[old_title])
        })
    }

    /// The `quest` line as it is on disk, if its file is unsaved.
    fn quest_line_being_replaced(&self) -> Option<Item> {
        let mut on_disk = Source::default();
        for path in self.unsaved_paths() {
            if let Some(bytes) = &self.files[path].saved {
                on_disk.insert(path, bytes);
            }
        }
        Outlines::of(&on_disk).declarations("quest").next().cloned()
    }

    /// Adds a `renamed` line if players' saves may hold the old name.
    pub(super) fn note_renaming_for_saves(&mut self, renaming: &Renaming) -> Result<(), EditError> {
        if let Some((file, line)) = renaming.line_for_saves(&self.outlines)
            && self.may_be_in_saves(&renaming.old_name)
        {
            self.insert_lines(&file, LAST, &line)?;
        }
        Ok(())
    }

    /// A name that was never saved has never been played, unless an older name has been renamed to it.
    fn may_be_in_saves(&self, name: &str) -> bool {
        if self.outlines.declarations("renamed").any(|line| line.text("new") == Some(name)) {
            return true;
        }
        // A library writes its own names short.
        let name = unqualified(name);
        let text_files = self.files.iter().filter(|(path, _)| self.source.is_text(path));
        text_files.filter_map(|(_, file)| file.saved.as_deref()).any(|bytes| decode_text(bytes).contains(name))
    }
}
