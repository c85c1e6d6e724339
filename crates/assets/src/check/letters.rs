//! Checks that the fonts can draw every letter that the player is to read.

use crate::font::parse_font;
use skrifa::MetadataProvider;
use skrifa::charmap::Charmap;
use std::ops::Range;
use wickmoor_quest::tables::Tables;
use wickmoor_quest::vocabulary::Part;
use wickmoor_quest::{Quest, Report, Source};

/// The letters that the quest's font and the built-in one can draw between them.
struct Alphabet<'a> {
    fonts: Vec<Charmap<'a>>,
}

impl<'a> Alphabet<'a> {
    fn of(tables: &'a Tables) -> Alphabet<'a> {
        let mut files = vec![dejavu::serif::regular()];
        if let Some(file) = &tables.font {
            files.push(&file.bytes);
        }
        // A damaged font is reported by itself, and draws no letters.
        Alphabet { fonts: files.into_iter().filter_map(parse_font).map(|font| font.charmap()).collect() }
    }

    /// The first letter of a text that would be drawn as a box.
    fn first_missing(&self, text: &str) -> Option<char> {
        text.chars().find(|&letter| !self.has(letter))
    }

    fn has(&self, letter: char) -> bool {
        letter.is_ascii() || letter.is_whitespace() || self.fonts.iter().any(|font| font.map(letter).is_some())
    }
}

/// A letter that no font has, and the bytes of the value that holds it.
struct MissingLetter {
    letter: char,
    bytes: Range<usize>,
}

/// Warns of the first letter in each file that would be drawn as a box.
pub(super) fn check_letters(quest: &Quest, report: &mut Report) {
    let alphabet = Alphabet::of(quest.tables());
    let source = quest.source();
    for path in source.paths().filter(|path| path.ends_with(".kdl")) {
        if let Some(MissingLetter { letter, bytes }) = first_missing_in_file(source, path, &alphabet) {
            let code = u32::from(letter);
            let remedy = "name a font that has it with `font=` in the `quest` line";
            report.warn(source, path, bytes, format!("the type has no `{letter}` (U+{code:04X}); {remedy}"));
        }
    }
}

fn first_missing_in_file(source: &Source, path: &str, alphabet: &Alphabet) -> Option<MissingLetter> {
    let text = source.text(path)?;
    if !text.contains("\\u{") && alphabet.first_missing(text).is_none() {
        return None;
    }
    let file = source.outline(path);
    for line in file.descendants() {
        for value in line.values.iter().filter(|value| value.part.is_some_and(is_shown)) {
            if let Some(letter) = value.value.text().and_then(|text| alphabet.first_missing(text)) {
                return Some(MissingLetter { letter, bytes: value.span.clone() });
            }
        }
    }
    None
}

fn is_shown(part: &Part) -> bool {
    let shown = ["title", "speaker", "label", "text", "keys", "does", "hint", "gives"];
    part.kind == "wording" || part.kind == "text" && shown.contains(&&part.name[..])
}
