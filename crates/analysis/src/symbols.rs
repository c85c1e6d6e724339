//! Where names are declared and used, as the compiler takes them.

use std::ops::Range;
use wickmoor_quest::{Mention, Source, inspect, unqualified};

/// Every mention of a name in a quest. It takes a compilation to make, and is there despite errors.
pub struct Symbols {
    source: Source,
    mentions: Vec<Mention>,
}

/// One place where a name is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occurrence {
    /// The file's path in the quest.
    pub file: String,
    /// The bytes of the name, without any library's before it.
    pub bytes: Range<usize>,
    /// Whether the name is declared here.
    pub is_declaration: bool,
}

impl Symbols {
    /// Resolves a quest's names.
    pub fn of(source: &Source) -> Symbols {
        Symbols { source: source.clone(), mentions: inspect(source).mentions }
    }

    /// The name that a byte of a file is in, or is just after.
    pub fn name_at(&self, file: &str, byte: usize) -> Option<Occurrence> {
        self.occurrence(self.mention_at(file, byte)?)
    }

    /// Every place where the name at a byte is meant, in the order of the files.
    pub fn occurrences(&self, file: &str, byte: usize) -> Vec<Occurrence> {
        let Some(chosen) = self.mention_at(file, byte) else { return Vec::new() };
        let mentions = self.mentions_of_same_thing(chosen);
        let mut found: Vec<Occurrence> = mentions.into_iter().filter_map(|mention| self.occurrence(mention)).collect();
        found.sort_by_key(|one| (one.file.clone(), one.bytes.start, !one.is_declaration));
        found.dedup_by(|later, earlier| later.file == earlier.file && later.bytes == earlier.bytes);
        found
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    pub(crate) fn mentions(&self) -> &[Mention] {
        &self.mentions
    }

    /// The mention whose name has this byte or, failing that, the one whose value begins there.
    pub(crate) fn mention_at(&self, file: &str, byte: usize) -> Option<&Mention> {
        let file_index = self.source.index_of(file)?;
        let is_round_byte = |mention: &&Mention| {
            let bytes = mention.span.bytes();
            mention.span.file as usize == file_index && (bytes.start..=bytes.end).contains(&byte)
        };
        let near: Vec<&Mention> = self.mentions.iter().filter(is_round_byte).collect();
        let has_byte = |mention: &&Mention| {
            self.occurrence(mention).is_some_and(|name| (name.bytes.start..=name.bytes.end).contains(&byte))
        };
        let is_whole_value = |mention: &&Mention| !mention.is_field && mention.offset == 0;
        near.iter().copied().find(has_byte).or_else(|| {
            let is_in_value = |mention: &&Mention| self.is_near_start_of_value(mention, byte);
            near.iter().copied().filter(is_whole_value).find(is_in_value)
        })
    }

    /// Whether a byte lies before a mention's name: on its field, its opening quote or its library.
    fn is_near_start_of_value(&self, mention: &Mention, byte: usize) -> bool {
        self.occurrence(mention).is_none_or(|name| byte < name.bytes.start)
    }

    /// The mentions that mean what `chosen` does. A line that two actors inherit is a mention in the scope of each,
    /// and so ties their names together.
    pub(crate) fn mentions_of_same_thing<'a>(&'a self, chosen: &'a Mention) -> Vec<&'a Mention> {
        let mut candidates: Vec<&Mention> = self.mentions.iter().filter(|other| other.name == chosen.name).collect();
        candidates.retain(|&other| !std::ptr::eq(other, chosen));
        let mut found = Vec::new();
        let mut pending = vec![chosen];
        while let Some(known) = pending.pop() {
            found.push(known);
            let is_same = |other: &mut &Mention| other.in_same_scope(known) || is_at_same_place(other, known);
            pending.extend(candidates.extract_if(.., is_same));
        }
        found
    }

    /// Where a mention's name is in its file, unless it is spelt there with escapes.
    pub(crate) fn occurrence(&self, mention: &Mention) -> Option<Occurrence> {
        let file = self.source.path_of(mention.span)?;
        let text = self.source.text(file)?;
        let name = unqualified(&mention.name);
        let span = mention.span.bytes();
        let entry = self.source.document(file).and_then(|document| document.entry_starting_at(span.start));
        let start = match entry.filter(|_| !mention.is_field) {
            Some(entry) => {
                let value = entry.value.text()?;
                let start_in_value = mention.offset + library_prefix_length(value.get(mention.offset..)?, name);
                // Quotes and escapes shift the name, but leave as many of its like before it.
                let count_before = value.match_indices(name).take_while(|&(at, _)| at < start_in_value).count();
                entry.value_start + text.get(entry.value_start..span.end)?.match_indices(name).nth(count_before)?.0
            }
            None => {
                let start = span.start + mention.offset;
                start + library_prefix_length(text.get(start..span.end)?, name)
            }
        };
        let bytes = start..start + name.len();
        let is_there = text.get(bytes.clone()) == Some(name);
        is_there.then(|| Occurrence { file: file.to_owned(), bytes, is_declaration: mention.is_declaration })
    }
}

fn is_at_same_place(a: &Mention, b: &Mention) -> bool {
    a.span == b.span && a.offset == b.offset && a.is_field == b.is_field
}

/// Whether a letter can be part of a name in an expression.
pub(crate) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-' || letter == '_'
}

/// The length of the `parts:` that a text begins with, if the name follows that.
pub(crate) fn library_prefix_length(text: &str, name: &str) -> usize {
    match text.trim_start_matches(is_in_name).strip_prefix(':') {
        Some(rest) if rest.starts_with(name) => text.len() - rest.len(),
        _ => 0,
    }
}
