//! Bringing a language's PO file up to date with the quest, without losing any of a translator's work.

use crate::catalogue::{Catalogue, built_in_files, files_of, plural_rule_of};
use crate::check::report_syntax;
use crate::language::Language;
use crate::originals::{Original, readable_texts};
use crate::phrases::Phrase;
use crate::places::References;
use crate::po::{self, Entry, Key, PoFile};
use std::collections::{BTreeSet, HashMap, HashSet};
use wickmoor_quest::{Quest, Report, TEXT_FOLDER};

/// A text that is written in many places is given this many of them.
const MAX_PLACES: usize = 4;
/// A text that is at least this much like one that has gone, from 0 to 1, is taken to be that one, reworded.
const MIN_LIKENESS: f64 = 0.6;
/// It is compared with this many of those that were written before it, and as many after.
const NEIGHBOURS: usize = 25;

/// A measure of how much a new entry seems to be an old one, from 0 to 1.
type Likeness = fn(old: &Entry, new: &Entry) -> f64;

/// A language's file as it should now be.
pub struct Update {
    /// Its path in the quest.
    pub path: String,
    /// What it holds.
    pub file: PoFile,
}

impl Update {
    /// How many texts there are to translate.
    pub fn message_count(&self) -> usize {
        self.current_entries().count()
    }

    /// How many of them are translated.
    pub fn translated_count(&self) -> usize {
        self.current_entries().filter(|entry| entry.is_translated()).count()
    }

    /// How many have a translation that needs another look.
    pub fn fuzzy_count(&self) -> usize {
        self.current_entries().filter(|entry| entry.is_fuzzy()).count()
    }

    fn current_entries(&self) -> impl Iterator<Item = &Entry> {
        self.file.entries.iter().filter(|entry| !entry.is_obsolete)
    }
}

/// The quest's file for a language, with an entry for all that a player can read.
///
/// A file that has mistakes is refused, since the entries that they are in would be lost.
pub fn update(quest: &Quest, language: &Language) -> Result<Update, Report> {
    let source = quest.source();
    let existing = source.translations().find(|(code, _)| code.parse().is_ok_and(|other: Language| other == *language));
    let path = existing.map_or_else(|| format!("{TEXT_FOLDER}{language}.po"), |(_, path)| path.to_owned());
    let (mut file, errors) = po::read(source.text(&path).unwrap_or(""));
    if !errors.is_empty() {
        let mut report = Report::default();
        report_syntax(source, &path, &errors, &mut report);
        return Err(report);
    }
    complete_header(&mut file, quest, language);
    let form_count = plural_rule_of(&file, language).unwrap_or_else(|_| language.plural_rule()).form_count();

    let mut old = OldEntries::new(std::mem::take(&mut file.entries));
    let mut entries = blank_entries(quest);
    for entry in &mut entries {
        old.carry_over_same(entry);
    }
    // What is left empty in a variant falls back to the wider language, whose menus the maker may have reworded.
    if !files_of(source).any(|file| file.language != *language && file.language.includes(language)) {
        fill_in_phrases(&mut entries, language);
    }
    old.carry_over_reworded(&mut entries, likeness_of_words);
    old.carry_over_reworded(&mut entries, likeness_of_place);
    for entry in &mut entries {
        set_form_count(entry, form_count);
    }
    entries.extend(old.into_obsolete());
    file.entries = entries;
    Ok(Update { path, file })
}

fn complete_header(file: &mut PoFile, quest: &Quest, language: &Language) {
    let title = quest.tables().text(quest.tables().title).replace(char::is_control, " ");
    for (name, value) in [
        ("Project-Id-Version", title.as_str()),
        ("PO-Revision-Date", ""),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", &language.to_string()),
        ("MIME-Version", "1.0"),
        ("Content-Transfer-Encoding", "8bit"),
        ("Plural-Forms", language.plural_forms()),
    ] {
        if file.field(name).is_none_or(|old| old.is_empty() || old.contains("INTEGER")) {
            file.set_field(name, value);
        }
    }
    file.set_field("Content-Type", "text/plain; charset=UTF-8");
}

/// An entry with no translation for each of the quest's texts, and then for each of the engine's phrases.
fn blank_entries(quest: &Quest) -> Vec<Entry> {
    let entry_for = |original: Original| Entry {
        context: original.context,
        original: original.singular,
        plural: original.plural,
        ..Entry::default()
    };
    let mut entries = Vec::new();
    let mut references = References::default();
    for text in readable_texts(quest) {
        let mut entry = entry_for(text.original);
        for place in text.places.iter().take(MAX_PLACES) {
            entry.notes.push(place.description());
            entry.places.push(references.to(quest, place));
        }
        entry.notes.dedup();
        entry.places.dedup();
        entries.push(entry);
    }
    for &phrase in Phrase::ALL {
        entries.push(Entry { notes: vec![phrase.area().note().to_owned()], ..entry_for(Original::of_phrase(phrase)) });
    }
    entries
}

/// Gives the engine's phrases, which are the last entries, the program's own translations where they have none.
fn fill_in_phrases(entries: &mut [Entry], language: &Language) {
    let Some(file) = built_in_files().find(|file| file.language.includes(language)) else { return };
    let catalogue = Catalogue::read(&file);
    let first_phrase = entries.len() - Phrase::ALL.len();
    for (entry, &phrase) in entries[first_phrase..].iter_mut().zip(Phrase::ALL) {
        if !entry.has_words()
            && let Some(translation) = catalogue.translate(&Original::of_phrase(phrase))
        {
            entry.translations = translation.forms;
        }
    }
}

/// Gives an entry as many forms as it needs. Forms that are added repeat the last, and are to be looked at.
fn set_form_count(entry: &mut Entry, form_count: usize) {
    let wanted = if entry.plural.is_some() { form_count } else { 1 };
    if entry.translations.len() == wanted {
        return;
    }
    // A single form is used for every count, so to repeat it changes nothing.
    if entry.translations.len() > 1 && entry.has_work() {
        entry.mark_fuzzy();
    }
    if entry.translations.len() > wanted {
        let spare = entry.translations.drain(wanted..).filter(|form| !form.is_empty());
        entry.comments.extend(spare);
    }
    entry.translations.resize(wanted, entry.translations.last().cloned().unwrap_or_default());
}

/// The entries of the file as it was, each of which is taken once.
struct OldEntries {
    entries: Vec<Option<Entry>>,
    indexes: HashMap<Key, usize>,
    /// The texts that are still as they were.
    unchanged: HashSet<Key>,
}

impl OldEntries {
    fn new(entries: Vec<Entry>) -> OldEntries {
        let mut old = OldEntries { entries: Vec::new(), indexes: HashMap::new(), unchanged: HashSet::new() };
        for entry in entries {
            let index = *old.indexes.entry(entry.key()).or_insert(old.entries.len());
            match old.entries.get_mut(index) {
                Some(namesake) => *namesake = namesake.take().map(|earlier| joined(earlier, entry)),
                None => old.entries.push(Some(entry)),
            }
        }
        old
    }

    /// Gives a new entry the translation of the old one that has the same text, if there is one.
    fn carry_over_same(&mut self, entry: &mut Entry) {
        let Some(old) = self.indexes.remove(&entry.key()).and_then(|index| self.entries[index].take()) else {
            return;
        };
        self.unchanged.insert(entry.key());
        let has_changed = old.plural.is_some() && old.plural != entry.plural && old.has_work();
        carry_over(old, entry, has_changed);
    }

    /// Gives each new text the translation of one which has gone, if it seems to be that one reworded.
    fn carry_over_reworded(&mut self, entries: &mut [Entry], likeness: Likeness) {
        // The indexes of the old entries whose texts have gone, in the order of their places.
        let mut gone = BTreeSet::new();
        for (index, old) in self.entries.iter().enumerate() {
            if let Some(old) = old.as_ref().filter(|old| old.has_work() && !old.is_obsolete) {
                gone.insert((first_place(old), index));
            }
        }
        for entry in entries {
            if entry.has_work() || self.unchanged.contains(&entry.key()) {
                continue;
            }
            let here = (first_place(entry), 0);
            let before = gone.range(..&here).rev().take(NEIGHBOURS);
            let after = gone.range(&here..).take(NEIGHBOURS);
            let nearby = before.chain(after).map(|&(_, index)| index);
            if let Some(index) = self.likest_among(nearby, entry, likeness)
                && let Some(old) = self.entries[index].take()
            {
                gone.remove(&(first_place(&old), index));
                carry_over(old, entry, true);
            }
        }
    }

    /// The index of whichever of some old entries is most like a new one, if any is like enough.
    fn likest_among(&self, indexes: impl Iterator<Item = usize>, entry: &Entry, likeness: Likeness) -> Option<usize> {
        let mut likest = None;
        let mut best_score = MIN_LIKENESS;
        for index in indexes {
            let score = self.entries[index].as_ref().map_or(0.0, |old| likeness(old, entry));
            if score >= best_score {
                likest = Some(index);
                best_score = score;
            }
        }
        likest
    }

    /// The entries that nothing took, set aside in case their texts come back. Those with no work in them are dropped.
    fn into_obsolete(self) -> Vec<Entry> {
        let with_work = self.entries.into_iter().flatten().filter(Entry::has_work);
        with_work.map(|entry| Entry { is_obsolete: true, notes: Vec::new(), places: Vec::new(), ..entry }).collect()
    }
}

/// One entry for two that have the same text, of which at least one is set aside. Gettext refuses a file with both.
///
/// It has the translation that is in use or else the one that there is, and any other as a comment.
fn joined(one: Entry, other: Entry) -> Entry {
    let rank = |entry: &Entry| (entry.has_words(), !entry.is_obsolete);
    let [mut kept, spare] = if rank(&other) > rank(&one) { [other, one] } else { [one, other] };
    kept.comments.extend(spare.comments);
    kept.comments
        .extend(spare.translations.into_iter().filter(|form| !form.is_empty() && !kept.translations.contains(form)));
    kept
}

/// Moves a translator's work from an old entry to a new one. If the text has changed, it is marked for another look.
fn carry_over(old: Entry, entry: &mut Entry, has_changed: bool) {
    // An entry that is marked already still names the text that was translated.
    let names_what_was_translated = old.is_fuzzy() && !old.previous.is_empty();
    entry.previous = if has_changed && !names_what_was_translated { old.as_previous() } else { old.previous };
    entry.comments = old.comments;
    entry.flags = old.flags;
    entry.translations = old.translations;
    if entry.previous == entry.as_previous() {
        // The text has gone back to what was translated.
        entry.unmark_fuzzy();
    } else if has_changed {
        entry.mark_fuzzy();
    }
}

/// The file and the line of the first place where an entry's text is written. A phrase has none.
fn first_place(entry: &Entry) -> Option<(String, usize)> {
    let (path, rest) = entry.places.first()?.split_once(':')?;
    Some((path.to_owned(), rest.split_whitespace().next()?.parse().ok()?))
}

/// How much a new entry reads like an old one, from 0 to 1.
fn likeness_of_words(old: &Entry, new: &Entry) -> f64 {
    strsim::sorensen_dice(&old.original, &new.original)
}

/// 1 if a new entry has taken an old one's very place, and otherwise 0.
fn likeness_of_place(old: &Entry, new: &Entry) -> f64 {
    f64::from(first_place(old).is_some() && first_place(old) == first_place(new))
}
