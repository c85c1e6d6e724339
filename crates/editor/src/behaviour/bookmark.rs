//! Keeping hold of a line while edits move it about.

use super::chart::{TRANSITION_WORDS, is_transition};
use wickmoor_analysis::{Address, Item, Outlines};

/// A line that can be found again after others have come and gone round it.
#[derive(Clone)]
pub(super) struct Bookmark {
    pub address: Address,
    pub word: String,
    pub title: String,
}

impl Bookmark {
    pub(super) fn new(line: &Item) -> Bookmark {
        Bookmark { address: line.address.clone(), word: line.name.clone(), title: line.title().to_owned() }
    }

    /// Finds the line and moves the bookmark to it.
    ///
    /// The line is sought at its old address, then by its name among `candidates`. Failing those, it is taken to have
    /// been renamed where it stood.
    pub(super) fn follow<'a>(
        &mut self,
        outlines: &'a Outlines,
        candidates: impl IntoIterator<Item = &'a Item>,
    ) -> Option<&'a Item> {
        let at_old_address = outlines.at(&self.address);
        let found = at_old_address
            .filter(|line| self.has_same_name(line))
            .or_else(|| candidates.into_iter().find(|line| self.has_same_name(line)))
            .or_else(|| at_old_address.filter(|line| self.could_have_become(line)))?;
        *self = Bookmark::new(found);
        Some(found)
    }

    fn has_same_name(&self, line: &Item) -> bool {
        line.name == self.word && line.title() == self.title
    }

    fn could_have_become(&self, line: &Item) -> bool {
        line.name == self.word || (is_transition(line) && TRANSITION_WORDS.contains(&self.word.as_str()))
    }
}
