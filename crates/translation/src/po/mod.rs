//! Gettext's PO files: what they hold, and reading and writing them. It knows nothing of quests.

mod read;
mod write;

pub use read::{Mistake, SyntaxError, read};

use std::ops::Range;

const FUZZY: &str = "fuzzy";

/// What a file knows a text by: its context and its singular form.
pub(crate) type Key = (Option<String>, String);

/// The contents of a PO file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PoFile {
    /// The entry with no `msgid`, whose translation is a list of fields.
    pub header: Entry,
    /// The other entries, in order.
    pub entries: Vec<Entry>,
    /// The translator's comments that come after the last entry.
    pub last_comments: Vec<String>,
}

/// One text with its translation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// The translator's own comments, from `#` lines.
    pub comments: Vec<String>,
    /// Notes for the translator, from `#.` lines.
    pub notes: Vec<String>,
    /// The `#:` lines, which say where the text is written.
    pub places: Vec<String>,
    /// The flags of the `#,` lines.
    pub flags: Vec<String>,
    /// The `#|` lines, which say what the text was when it was translated.
    pub previous: Vec<String>,
    /// Its `msgctxt`, which tells apart texts that are written alike.
    pub context: Option<String>,
    /// Its `msgid`.
    pub original: String,
    /// Its `msgid_plural`.
    pub plural: Option<String>,
    /// Its `msgstr`, or one for each plural form.
    pub translations: Vec<String>,
    /// Whether it is set aside with `#~`, since nothing has that text any more.
    pub is_obsolete: bool,
    /// The bytes of the line on which its translation begins, in the file that it was read from.
    pub bytes: Range<usize>,
}

impl PoFile {
    /// The value of one of the header's fields.
    pub fn field(&self, name: &str) -> Option<&str> {
        for line in self.header.translations.first()?.lines() {
            if let Some((key, value)) = line.split_once(':')
                && key.trim().eq_ignore_ascii_case(name)
            {
                return Some(value.trim());
            }
        }
        None
    }

    /// Gives one of the header's fields a value, and leaves the others as they are.
    pub fn set_field(&mut self, name: &str, value: &str) {
        let new_line = format!("{name}: {value}");
        let mut lines: Vec<&str> = self.header.translations.iter().take(1).flat_map(|text| text.lines()).collect();
        let is_that_field = |line: &&str| line.split(':').next().is_some_and(|key| key.eq_ignore_ascii_case(name));
        match lines.iter().position(is_that_field) {
            Some(index) => lines[index] = &new_line,
            None => lines.push(&new_line),
        }
        self.header.translations = vec![lines.join("\n") + "\n"];
    }
}

impl Entry {
    pub(crate) fn key(&self) -> Key {
        (self.context.clone(), self.original.clone())
    }

    /// Whether its translation is marked as needing another look.
    pub fn is_fuzzy(&self) -> bool {
        self.flags.iter().any(|flag| flag == FUZZY)
    }

    /// Marks its translation as needing another look.
    pub fn mark_fuzzy(&mut self) {
        if !self.is_fuzzy() {
            self.flags.insert(0, FUZZY.to_owned());
        }
    }

    /// Takes away the mark, and the note of what the text used to be.
    pub(crate) fn unmark_fuzzy(&mut self) {
        self.flags.retain(|flag| flag != FUZZY);
        self.previous.clear();
    }

    /// Whether any of its forms has been translated, whether or not that can be shown.
    pub(crate) fn has_words(&self) -> bool {
        self.translations.iter().any(|form| !form.is_empty())
    }

    /// Whether a translator has written anything in it.
    pub fn has_work(&self) -> bool {
        !self.comments.is_empty() || self.has_words()
    }

    /// Whether it has a whole translation that can be shown.
    pub fn is_translated(&self) -> bool {
        let is_whole = !self.translations.is_empty() && self.translations.iter().all(|form| !form.is_empty());
        is_whole && !self.is_fuzzy() && !self.is_obsolete
    }
}
