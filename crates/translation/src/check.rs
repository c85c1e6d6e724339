//! The faults of a quest's translations.

use crate::catalogue::{MAX_TRANSLATIONS, TranslationFile, files_of, plural_rule_of};
use crate::originals::{Difference, Original, readable_texts};
use crate::phrases::{Area, Phrase};
use crate::po::{self, Entry, Key};
use crate::room::{Overflow, Room};
use crate::translator::fonts_for;
use crate::wrapping::is_right_to_left;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::ops::Range;
use wickmoor_assets::{MISSING_LETTER, Typeface, is_usable_font};
use wickmoor_quest::{Code, Diagnostic, Location, Quest, Report, Severity, Source, TEXT_FOLDER, is_language_code};
use wickmoor_syntax::clip;

const INVALID_TRANSLATION: Code = Code::new("invalid-translation");
const DIFFERENT_PLACEHOLDERS: Code = Code::new("different-placeholders");
const DOES_NOT_FIT: Code = Code::new("does-not-fit");
const RIGHT_TO_LEFT: Code = Code::new("right-to-left");

/// No more warnings than this are given of one file.
const MAX_WARNINGS: usize = 100;

/// A text that can be translated, and each room that it is shown in.
struct Wanted {
    original: Original,
    rooms: Vec<Room>,
}

/// Adds to a quest's report all that is wrong with its translations, and any text of its own that runs right to left.
pub fn check_translations(quest: &Quest, report: &mut Report) {
    check_direction(quest, report);
    let source = quest.source();
    for (_, path) in source.language_fonts().filter(|(_, path)| !source.read(path).is_ok_and(is_usable_font)) {
        let message = "this is not a TrueType or OpenType font, or it is damaged";
        report.add(Diagnostic::new(Severity::Error, Code::UNREADABLE_FILE, Location::whole_file(path), message));
    }
    if let Some((_, path)) = source.translations().nth(MAX_TRANSLATIONS) {
        let message = format!("a quest can have at most {MAX_TRANSLATIONS} translations");
        report.add(Diagnostic::new(Severity::Error, Code::TOO_LARGE, Location::whole_file(path), message));
    }
    check_file_names(source, report);
    let mut files = files_of(source).peekable();
    if files.peek().is_none() {
        return;
    }
    let wanted = all_wanted(quest);
    for file in files {
        let fonts = fonts_for(quest, &file.language);
        let typeface = Typeface::new(&fonts);
        FileCheck { quest, file: &file, typeface, warnings: Vec::new(), missing_letters: BTreeSet::new() }
            .run(&wanted, report);
    }
}

/// An error for each mistake that keeps an entry of a file from being read.
pub(crate) fn report_syntax(source: &Source, path: &str, errors: &[po::SyntaxError], report: &mut Report) {
    for error in errors {
        let location = source.locate_bytes(path, error.bytes.clone());
        report.add(Diagnostic::new(Severity::Error, INVALID_TRANSLATION, location, error.mistake));
    }
}

/// Warns of each PO file in the folder of translations that no player's language would find.
fn check_file_names(source: &Source, report: &mut Report) {
    /// A standard code begins with two or three letters.
    const MAX_CODE_LETTERS: usize = 3;
    for path in source.po_files() {
        let name = &path[TEXT_FOLDER.len()..path.len() - ".po".len()];
        if !is_language_code(name) || name.chars().take_while(char::is_ascii_alphabetic).count() > MAX_CODE_LETTERS {
            let message = "name this after its language's code, as in `de.po` or `pt_BR.po`, or no system will find it";
            report.add(Diagnostic::new(Severity::Warning, INVALID_TRANSLATION, Location::whole_file(path), message));
        }
    }
}

fn check_direction(quest: &Quest, report: &mut Report) {
    let texts = quest.tables().texts.iter().filter(|text| text.written.contains(is_right_to_left));
    if let Some(&span) = texts.flat_map(|text| &text.spans).min() {
        let message = "right-to-left text is not supported, so its words, numbers and marks will be out of order";
        report.add(Diagnostic::new(Severity::Warning, RIGHT_TO_LEFT, quest.source().locate(span), message));
    }
}

fn all_wanted(quest: &Quest) -> HashMap<Key, Wanted> {
    let mut wanted = HashMap::new();
    for text in readable_texts(quest) {
        let mut rooms = Vec::new();
        for room in text.places.iter().map(Room::at) {
            if !rooms.contains(&room) {
                rooms.push(room);
            }
        }
        wanted.insert(text.original.key(), Wanted { original: text.original, rooms });
    }
    for &phrase in Phrase::ALL {
        let original = Original::of_phrase(phrase);
        // The browser sets the page's words, in its own fonts.
        let rooms = if phrase.area() == Area::Page { Vec::new() } else { vec![Room::in_area(phrase.area())] };
        wanted.insert(original.key(), Wanted { original, rooms });
    }
    wanted
}

/// The checking of one file.
struct FileCheck<'a> {
    quest: &'a Quest,
    file: &'a TranslationFile<'a>,
    typeface: Typeface<'a>,
    warnings: Vec<Diagnostic>,
    missing_letters: BTreeSet<char>,
}

impl FileCheck<'_> {
    fn run(mut self, wanted: &HashMap<Key, Wanted>, report: &mut Report) {
        let source = self.quest.source();

        let (contents, errors) = po::read(self.file.text);
        report_syntax(source, self.file.path, &errors, report);
        let rule = plural_rule_of(&contents, &self.file.language).unwrap_or_else(|error| {
            let start = self.file.text.find("Plural-Forms").unwrap_or(0);
            let location = source.locate_bytes(self.file.path, start..self.file.text.len());
            report.add(Diagnostic::new(Severity::Error, INVALID_TRANSLATION, location, error));
            self.file.language.plural_rule()
        });
        let mut has_met_right_to_left = false;
        for entry in contents.entries.iter().filter(|entry| entry.is_translated()) {
            let Some(wanted) = wanted.get(&entry.key()) else { continue };
            if !entry.translations.iter().any(|form| form.contains(is_right_to_left)) {
                self.check_entry(entry, wanted, rule.form_count());
            } else if !has_met_right_to_left {
                has_met_right_to_left = true;
                let message = "right-to-left text is not supported, so this and every such line is left untranslated";
                self.warn(RIGHT_TO_LEFT, &entry.bytes, message);
            }
        }
        report.warnings.append(&mut self.warnings);
    }

    fn check_entry(&mut self, entry: &Entry, wanted: &Wanted, form_count: usize) {
        const UNUSED: &str = "until then, the line is shown untranslated";
        if entry.plural.is_some() && entry.translations.len() != form_count {
            let message = format!("give this one form for each of the {form_count} in `Plural-Forms`; {UNUSED}");
            self.warn(INVALID_TRANSLATION, &entry.bytes, message);
        }
        if let Some(difference) = wanted.original.difference_from(&entry.translations) {
            let message = match difference {
                Difference::Lacks(name) => format!("this lacks the original's `{}`; copy it in as it is", clip(&name)),
                Difference::Adds(name) => format!("the original has no `{}`; take it out", clip(&name)),
            };
            self.warn(DIFFERENT_PLACEHOLDERS, &entry.bytes, format!("{message}; {UNUSED}"));
        }
        if !wanted.rooms.is_empty() {
            self.check_letters(entry);
        }
        if let Some(message) = wanted.rooms.iter().find_map(|room| self.misfit(entry, &wanted.original, room)) {
            self.warn(DOES_NOT_FIT, &entry.bytes, message);
        }
    }

    /// Warns of the first few letters that no font has. A whole script that is missing needs no more.
    fn check_letters(&mut self, entry: &Entry) {
        const MAX_LETTERS: usize = 5;
        let letters = entry.translations.iter().flat_map(|form| form.chars());
        let mut missing =
            letters.filter(|&letter| !self.typeface.has(letter) && !self.missing_letters.contains(&letter));
        let Some(letter) = missing.next().filter(|_| self.missing_letters.len() < MAX_LETTERS) else { return };
        self.missing_letters.insert(letter);
        let remedy = format!("put a font that has it beside this file, as `{}.ttf`", self.file.language);
        let message = format!("the type has no `{letter}` (U+{:04X}); {remedy}", u32::from(letter));
        self.warn(MISSING_LETTER, &entry.bytes, message);
    }

    /// Why a translation does not fit a room. Where the original overflows it too, it may be as long as that.
    fn misfit(&self, entry: &Entry, original: &Original, room: &Room) -> Option<String> {
        let overflow_of = |text: &str| room.overflow_of(text, &self.typeface, self.quest.tables().style.font_scale);
        let overflow = entry.translations.iter().find_map(|form| overflow_of(form))?;
        match (overflow, overflow_of(&original.singular)) {
            (Overflow::Lines(lines), Some(Overflow::Lines(allowed))) if lines <= allowed => None,
            (Overflow::Word(word), _) if original.singular.contains(&word) => None,
            (Overflow::Word(word), _) => {
                Some(format!("`{}` will not fit across {}; shorten it, or put a space in it", clip(&word), room.name))
            }
            (Overflow::Lines(lines), _) => Some(format!(
                "this will not fit: it takes {lines} lines, and {} has room for {}; shorten it",
                room.name, room.lines
            )),
        }
    }

    fn warn(&mut self, code: Code, bytes: &Range<usize>, message: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            let location = self.quest.source().locate_bytes(self.file.path, bytes.clone());
            self.warnings.push(Diagnostic::new(Severity::Warning, code, location, message));
        }
    }
}
