//! Keeping players' saves good through edits of the names that they depend on.

use super::Project;
use wickmoor_quest::outline::{Address, Item, quoted};
use wickmoor_quest::vocabulary::Value;
use wickmoor_quest::{Renaming, Source};
use wickmoor_tilemap::decode_text;

impl Project {
    /// A quest with no `saves=` is known by its title. If that is about to change on disk, the old one is written down.
    pub(super) fn keep_identity(&mut self) -> Result<(), String> {
        let outlines = self.outlines();
        let Some((new, old)) = outlines.all("quest").next().zip(self.quest_line_being_replaced()) else {
            return Ok(());
        };
        if old.get("saves").is_some() || new.get("saves").is_some() || old.title() == new.title() {
            return Ok(());
        }
        // Such a title was misread, and the saves are under the one that it is being mended to.
        if old.title().contains(char::REPLACEMENT_CHARACTER) {
            return Ok(());
        }
        let saves = [Value::Text(old.title().to_owned())];
        self.change("keeping the saves of the old title", None, |project| {
            project.set_values(&new.address, "saves", &saves)
        })
    }

    /// The `quest` line as it is on disk, if its file is unsaved.
    fn quest_line_being_replaced(&self) -> Option<Item> {
        let mut on_disk = Source::default();
        for path in self.unsaved() {
            if let Some(bytes) = &self.files[path].saved {
                on_disk.insert(path, bytes);
            }
        }
        on_disk.paths().find_map(|path| on_disk.outline(path).each("quest").next().cloned())
    }

    /// Where a `renamed` line must go, and its text, if saves may hold the old name.
    pub(super) fn renamed_line(&self, renaming: &Renaming, new: &str) -> Option<(Address, String)> {
        let kind = renaming.saved_as?;
        let old = &renaming.old[..];
        let is_renamed_to = self.outlines.all("renamed").any(|line| line.text("new") == Some(old));
        if old == new || !(is_renamed_to || self.is_named_on_disk(old)) {
            return None;
        }
        // They count in order, so they are kept together.
        let neighbour = self.outlines.all("renamed").last().or(self.outlines.all("quest").next())?;
        let (file, _) = neighbour.address.parent()?;
        Some((file, format!("renamed {} {} {}", quoted(kind), quoted(old), quoted(new))))
    }

    /// A name that was never saved has never been played.
    fn is_named_on_disk(&self, name: &str) -> bool {
        let texts = self.files.iter().filter(|(path, _)| self.source.is_text(path));
        texts.filter_map(|(_, file)| file.saved.as_deref()).any(|bytes| decode_text(bytes).contains(name))
    }
}
