//! Checks that the fonts can draw every letter that the player is to read.

use crate::font::parse_font;
use skrifa::MetadataProvider;
use skrifa::charmap::Charmap;
use wickmoor_quest::tables::Tables;
use wickmoor_quest::{Code, Diagnostic, Quest, Report, Severity, Span};

const MISSING_LETTER: Code = Code::new("missing-letter");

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

/// A letter that no font has, and a place where a text that holds it is written.
struct MissingLetter {
    letter: char,
    span: Span,
}

/// Warns of the first letter in each quest file that would be drawn as a box.
pub(super) fn check_letters(quest: &Quest, report: &mut Report) {
    let source = quest.source();
    let mut missing_letters = find_missing_letters(quest.tables());
    missing_letters.sort_by_key(|missing| missing.span);
    missing_letters.dedup_by_key(|missing| missing.span.file);
    for MissingLetter { letter, span } in missing_letters {
        if !source.path_of(span).is_some_and(|path| path.ends_with(".kdl")) {
            continue;
        }
        let remedy = "name a font that has it with `font=` in the `quest` line";
        let message = format!("the type has no `{letter}` (U+{:04X}); {remedy}", u32::from(letter));
        report.add(Diagnostic::new(Severity::Warning, MISSING_LETTER, source.locate(span), message));
    }
}

fn find_missing_letters(tables: &Tables) -> Vec<MissingLetter> {
    let alphabet = Alphabet::of(tables);
    let mut missing_letters = Vec::new();
    for text in &tables.texts {
        if let Some(letter) = alphabet.first_missing(&text.written) {
            missing_letters.extend(text.spans.iter().map(|&span| MissingLetter { letter, span }));
        }
    }
    missing_letters
}
