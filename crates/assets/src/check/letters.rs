//! Checks that the fonts can draw every letter that the player is to read.

use crate::font::Typeface;
use wickmoor_quest::tables::Tables;
use wickmoor_quest::{Code, Diagnostic, Quest, Report, Severity, Span};

/// The code of a warning about a letter that no font has.
pub const MISSING_LETTER: Code = Code::new("missing-letter");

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
    let files: Vec<_> = tables.font.iter().map(|file| file.bytes.clone()).collect();
    let typeface = Typeface::new(&files);
    let mut missing_letters = Vec::new();
    for text in &tables.texts {
        if let Some(letter) = text.written.chars().find(|&letter| !typeface.has(letter)) {
            missing_letters.extend(text.spans.iter().map(|&span| MissingLetter { letter, span }));
        }
    }
    missing_letters
}
