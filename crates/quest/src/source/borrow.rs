//! `borrow=#true`: a quest takes the pictures, sounds and tunes of another, as files of its own.

use super::file::{SourceFile, field_text, has_word};
use super::store::Source;
use crate::libraries::{Libraries, kind_declared_by};
use crate::paths::{BORROWED, extension, is_borrowed_art, is_lent, sprite_name};
use crate::vocabulary::WordId;
use crate::words::top;
use std::collections::BTreeSet;
use wickmoor_syntax::{Node, Value};

/// The declarations that can be borrowed.
const LENT_WORDS: [WordId; 3] = [WordId::TopSprite, WordId::TopSound, WordId::TopMusic];

impl Source {
    /// Whether the quest says `borrow=#true`.
    pub fn borrows(&self) -> bool {
        let mut quests = self.own_nodes().filter(|node| has_word(node, WordId::TopQuest));
        quests.any(|quest| quest.property(top::Quest::BORROW) == Some(&Value::Switch(true)))
    }

    /// The nodes at the top of the files that are in no library.
    fn own_nodes(&self) -> impl Iterator<Item = &Node> {
        let libraries = self.library_folders();
        let own_files = self.files.iter().filter(move |file| libraries.folder_of(&file.path).is_empty());
        own_files.flat_map(|file| file.nodes())
    }

    /// The quest with the libraries of `lender` that it uses and, if it borrows, each picture, sound and tune that
    /// neither it nor they have a namesake of. A quest that has borrowed already, as one from a pack has, keeps what it
    /// has.
    pub fn borrowing_from(mut self, lender: &Source) -> Source {
        self.add_libraries_of(lender);
        if !self.borrows() || self.paths().any(is_borrowed_art) {
            return self;
        }
        let own_pictures: BTreeSet<&str> = self.paths().filter_map(sprite_name).collect();
        let mut own_names: BTreeSet<(WordId, &str)> = self.own_nodes().filter_map(lendable_name).collect();
        own_names.extend(own_pictures.iter().map(|&name| (WordId::TopSprite, name)));

        let libraries = Libraries::of(&self);
        let is_in_a_library = |word: WordId, name: &str| {
            let kind = kind_declared_by(word.word());
            kind.is_some_and(|kind| libraries.library_of(&libraries.full_name(kind, name, "")).is_some())
        };
        let has = |word: WordId, name: &str| own_names.contains(&(word, name)) || is_in_a_library(word, name);
        let orphans = lender.sprites_built_on(|name| has(WordId::TopSprite, name));
        let lacks_picture = |name: &&str| {
            !own_pictures.contains(name) && !is_in_a_library(WordId::TopSprite, name) && !orphans.contains(name)
        };
        let lacks =
            |(word, name): (WordId, &str)| !has(word, name) && (word != WordId::TopSprite || !orphans.contains(name));

        let mut source = self.clone();
        for file in lender.files.iter().filter(|file| !is_lent(&file.path)) {
            if let Some(sprite) = sprite_name(&file.path).filter(lacks_picture) {
                let path = format!("art/{BORROWED}{sprite}.{}", extension(&file.path));
                source.put(SourceFile { path, ..SourceFile::clone(file) });
            }
            let is_wanted = |node: &&Node| lendable_name(node).is_some_and(lacks);
            let lent: Vec<&Node> = file.nodes().iter().filter(is_wanted).collect();
            if !lent.is_empty() {
                source.insert(&format!("{BORROWED}{}", file.path), text_of_only(&lent, file.text()).as_bytes());
            }
        }
        source
    }

    /// The sprites that extend or draw one of some others, however indirectly. Their parts would not fit a borrower's
    /// namesake of that one, so they are not lent.
    fn sprites_built_on(&self, is_base: impl Fn(&str) -> bool) -> BTreeSet<&str> {
        let sprites: Vec<&Node> = self.own_nodes().filter(|node| has_word(node, WordId::TopSprite)).collect();
        let mut found = BTreeSet::new();
        loop {
            let count_before = found.len();
            for node in &sprites {
                let bases = [top::Sprite::EXTENDS, top::Sprite::FILE].map(|field| field_text(node, field));
                if bases.into_iter().flatten().any(|base| is_base(base) || found.contains(base)) {
                    found.extend(node.first_text());
                }
            }
            if found.len() == count_before {
                return found;
            }
        }
    }
}

/// The word and the name of a declaration, if it is of a kind that can be borrowed.
fn lendable_name(node: &Node) -> Option<(WordId, &str)> {
    let word = LENT_WORDS.into_iter().find(|&word| has_word(node, word))?;
    Some((word, node.first_text().unwrap_or("")))
}

/// A file's text with nothing but these of its nodes. Each stays on the line that it was on.
fn text_of_only(nodes: &[&Node], text: &str) -> String {
    let mut kept = String::new();
    let mut previous_end = 0;
    for node in nodes {
        let line_breaks = text.get(previous_end..node.span.start).map_or(0, |gap| gap.matches('\n').count());
        if line_breaks == 0 && !kept.is_empty() {
            kept += "; ";
        }
        kept += &"\n".repeat(line_breaks);
        kept += &text[node.span.clone()];
        previous_end = node.span.end;
    }
    kept + "\n"
}
