//! Changing the lines of a quest. All of these are for use within [`Project::change`].

use super::Project;
use super::error::EditError;
use wickmoor_analysis::{Address, Item};
use wickmoor_quest::Source;
use wickmoor_syntax::Value;

/// The index that puts a new line after all the others.
pub(crate) const LAST: usize = usize::MAX;

impl Project {
    /// Replaces a file's text with what `edit` makes of one line and that text. It must read no worse than before.
    fn rewrite(&mut self, address: &Address, edit: impl FnOnce(&Item, &str) -> String) -> Result<(), EditError> {
        let line = self.outlines.at(address).ok_or(EditError::LineGone)?;
        let text = edit(line, self.text(&address.file));
        let errors_before = self.count_syntax_errors(&address.file);
        self.write(&address.file, &text)?;
        if self.count_syntax_errors(&address.file) > errors_before {
            return Err(EditError::WouldBreakSyntax(address.file.clone()));
        }
        Ok(())
    }

    fn count_syntax_errors(&self, path: &str) -> usize {
        self.outlines.file(path).map_or(0, Item::syntax_error_count)
    }

    /// Gives one part of a line these values. With none, the part is left out.
    pub fn set_values(&mut self, address: &Address, part_name: &str, values: &[Value]) -> Result<(), EditError> {
        self.rewrite(address, |line, text| match line.word.and_then(|word| word.part(part_name)) {
            Some(part) => line.with_values(text, part, values),
            None => text.to_owned(),
        })
    }

    /// Fills one of a line's settings. With no value, it is left as it is inherited.
    pub(crate) fn fill_setting(
        &mut self,
        address: &Address,
        name: &str,
        value: Option<&Value>,
    ) -> Result<(), EditError> {
        self.rewrite(address, |line, text| line.with_setting(text, name, value))
    }

    /// Replaces a line's word and values, and keeps its block.
    pub(crate) fn set_head(&mut self, address: &Address, head: &str) -> Result<(), EditError> {
        self.rewrite(address, |line, text| line.with_head(text, head))
    }

    /// Inserts text as the child of `parent` at `index`, or as its last, and returns where it is.
    pub fn insert_lines(&mut self, parent: &Address, index: usize, lines: &str) -> Result<Address, EditError> {
        let child_count = self.outlines.at(parent).ok_or(EditError::LineGone)?.children.len();
        self.rewrite(parent, |line, text| line.with_child(text, index, lines))?;
        // A declaration always goes at the end of its file.
        let is_file = parent.path.is_empty();
        Ok(parent.child(if is_file { child_count } else { index.min(child_count) }))
    }

    /// Inserts text just after a line, as its sibling.
    pub(crate) fn insert_after(&mut self, sibling: &Address, lines: &str) -> Result<Address, EditError> {
        let parent = sibling.parent().ok_or(EditError::LineGone)?;
        let index = sibling.index().ok_or(EditError::LineGone)?;
        self.insert_lines(&parent, index + 1, lines)
    }

    /// Removes a line with its block. The comments above it stay.
    pub fn remove_line(&mut self, address: &Address) -> Result<(), EditError> {
        self.rewrite(address, |line, text| line.removed(text))?;
        match address.parent() {
            Some(parent) => self.remove_empty_block(&parent),
            None => Ok(()),
        }
    }

    /// Removes several lines, from the last up, so that each is still at its address when its turn comes.
    pub(crate) fn remove_lines(&mut self, mut addresses: Vec<Address>) -> Result<(), EditError> {
        addresses.sort();
        addresses.dedup();
        for address in addresses.iter().rev() {
            self.remove_line(address)?;
        }
        Ok(())
    }

    fn remove_empty_block(&mut self, address: &Address) -> Result<(), EditError> {
        self.rewrite(address, |line, text| line.without_empty_block(text).unwrap_or_else(|| text.to_owned()))
    }

    /// Moves a line, with its comments, to before the child of `new_parent` that is at `index`. Returns where it is.
    pub fn move_line(
        &mut self,
        address: &Address,
        new_parent: &Address,
        mut index: usize,
    ) -> Result<Address, EditError> {
        if address.contains(new_parent) {
            return Err(EditError::MovedIntoItself);
        }
        let old_parent = address.parent().ok_or(EditError::MovedIntoItself)?;
        let moved_text = self.outlines.at(address).ok_or(EditError::LineGone)?.copied(self.text(&address.file));
        self.rewrite(address, |line, text| line.removed_with_comments(text))?;
        if old_parent != *new_parent {
            self.remove_empty_block(&old_parent)?;
        } else if address.index().is_some_and(|old_index| old_index < index) {
            index -= 1;
        }
        self.insert_lines(&new_parent.after_removing(address), index, &moved_text)
    }

    /// Moves a line, with its comments, to just before another.
    pub(crate) fn move_before(&mut self, address: &Address, other: &Address) -> Result<Address, EditError> {
        let parent = other.parent().ok_or(EditError::LineGone)?;
        self.move_line(address, &parent, other.index().ok_or(EditError::LineGone)?)
    }

    /// Moves a line, with its comments, to just after another.
    pub(crate) fn move_after(&mut self, address: &Address, other: &Address) -> Result<Address, EditError> {
        let parent = other.parent().ok_or(EditError::LineGone)?;
        self.move_line(address, &parent, other.index().ok_or(EditError::LineGone)? + 1)
    }

    /// Changes the name in one part of a line, wherever that name is meant. `game` lends what the quest borrows.
    pub fn rename(&mut self, address: &Address, part: &str, new_name: &str, game: &Source) -> Result<(), EditError> {
        let value = self.outlines.at(address).and_then(|line| line.value(part)).ok_or(EditError::LineGone)?;
        let source = self.source.clone().borrowing_from(game);
        let renaming = wickmoor_analysis::rename(&source, &address.file, value.span.start, new_name)?;
        for file in &renaming.files {
            self.write(&file.path, &file.text)?;
        }
        self.note_renaming_for_saves(&renaming)
    }
}
