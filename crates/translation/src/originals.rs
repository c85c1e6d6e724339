//! All that there is to translate: the quest's texts that a player can read, and the engine's phrases.

use crate::phrases::Phrase;
use crate::placeholders::{prompts_in, values_in};
use crate::places::Place;
use crate::po::Key;
use std::collections::{BTreeSet, HashMap};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{ItemUse, Lasting, Tables, Text, TextId};

/// One text, as a translator is given it.
pub(crate) struct Original {
    pub context: Option<String>,
    pub singular: String,
    /// There is one if the text has a count.
    pub plural: Option<String>,
    /// Whether braces in it stand for values, and are not mere letters.
    has_values: bool,
    /// The value that chooses its form.
    count: Option<String>,
}

/// A way in which a translation does not keep its original's placeholders.
pub(crate) enum Difference {
    Lacks(String),
    Adds(String),
}

impl Original {
    pub(crate) fn of_phrase(phrase: Phrase) -> Original {
        let forms = phrase.english();
        Original {
            context: Some(phrase.area().context().to_owned()),
            singular: forms[0].to_owned(),
            plural: forms.get(1).map(|&form| form.to_owned()),
            has_values: true,
            count: forms.get(1).map(|_| "{count}".to_owned()),
        }
    }

    pub(crate) fn of_text(text: &Text) -> Original {
        let has_words = text.pieces.iter().any(|piece| piece.contains(char::is_alphabetic));
        let count = text.count_gap.filter(|_| has_words).and_then(|gap| values_in(&text.gaps[gap]).pop_first());
        Original {
            context: None,
            singular: text.fill_singular(&text.gaps),
            plural: count.as_ref().map(|_| text.fill(&text.gaps)),
            has_values: !text.gaps.is_empty(),
            count,
        }
    }

    pub(crate) fn key(&self) -> Key {
        (self.context.clone(), self.singular.clone())
    }

    /// The first way in which the forms of a translation differ from this in their values or their prompts.
    ///
    /// A form may spell its count out, as in "one arrow", so long as some other form shows it.
    pub(crate) fn difference_from(&self, forms: &[String]) -> Option<Difference> {
        let wanted = self.placeholders_in(self.plural.as_ref().unwrap_or(&self.singular));
        let found: Vec<BTreeSet<String>> = forms.iter().map(|form| self.placeholders_in(form)).collect();
        let shown_count = self.count.as_ref().filter(|&count| found.iter().any(|form| form.contains(count)));
        for form in &found {
            if let Some(missing) = wanted.difference(form).find(|&missing| Some(missing) != shown_count) {
                return Some(Difference::Lacks(missing.clone()));
            }
            if let Some(extra) = form.difference(&wanted).next() {
                return Some(Difference::Adds(extra.clone()));
            }
        }
        None
    }

    fn placeholders_in(&self, text: &str) -> BTreeSet<String> {
        let mut placeholders = prompts_in(text);
        if self.has_values || !self.singular.contains('{') {
            placeholders.append(&mut values_in(text));
        }
        placeholders
    }
}

/// One of the quest's texts that a player can read, with the places where it is written.
pub(crate) struct ReadableText<'a> {
    pub original: Original,
    pub places: Vec<Place<'a>>,
}

/// The quest's texts that a player can read, in the order in which they are written. No two have the same key.
pub(crate) fn readable_texts(quest: &Quest) -> Vec<ReadableText<'_>> {
    let tables = quest.tables();
    let shown_names = names_shown_as_titles(tables);
    let mut texts: Vec<(TextId, &Text)> = tables.texts.iter().enumerate().map(|(id, text)| (id.into(), text)).collect();
    texts.sort_by_key(|(_, text)| text.spans.first().copied());

    let mut readable: Vec<ReadableText> = Vec::new();
    let mut indexes: HashMap<Key, usize> = HashMap::new();
    for (id, text) in texts {
        let original = Original::of_text(text);
        let is_only_values = text.pieces.iter().all(|piece| piece.trim().is_empty());
        if is_only_values || phrase_for_text(tables, id).is_some() {
            continue;
        }
        let is_read = |place: &Place| {
            let is_name = matches!(place.word(), "ability" | "item") && place.is_first_value();
            // What a `set` makes of values is stored as it reads in the quest's own language.
            let is_stored_whole = place.word() == "set" && !text.gaps.is_empty();
            !place.is_unused(quest) && !is_stored_whole && (!is_name || shown_names.contains(&id))
        };
        let places: Vec<Place> = text.spans.iter().filter_map(|&span| Place::of(quest, span)).filter(is_read).collect();
        if places.is_empty() {
            continue;
        }
        let index = *indexes.entry(original.key()).or_insert(readable.len());
        match readable.get_mut(index) {
            Some(namesake) => namesake.places.extend(places),
            None => readable.push(ReadableText { original, places }),
        }
    }
    readable
}

/// The phrase for a text that the compiler, and not the maker, put among the quest's.
pub(crate) fn phrase_for_text(tables: &Tables, id: TextId) -> Option<Phrase> {
    if id == TextId::EMPTY {
        None
    } else if id == tables.journal.begun_heading {
        Some(Phrase::NewTask)
    } else if id == tables.journal.done_heading {
        Some(Phrase::TaskDone)
    } else {
        None
    }
}

/// The titles that are shown even if they are only a thing's name: those of items, and of abilities that are on a
/// button with no icon.
fn names_shown_as_titles(tables: &Tables) -> BTreeSet<TextId> {
    let mut titles = BTreeSet::new();
    let mut on_buttons = Vec::new();
    for (_, item) in tables.concrete_items() {
        titles.insert(item.title);
        if let Some(ItemUse::Replaces { new, .. }) = item.usage {
            on_buttons.push(new);
        }
    }
    for word in tables.kinds.iter().flat_map(|kind| kind.all_lasting()) {
        match word {
            Lasting::Hotbar { abilities, .. } => on_buttons.extend(abilities),
            Lasting::Dodge { ability, .. } => on_buttons.push(*ability),
            _ => {}
        }
    }
    let without_icons = on_buttons.into_iter().map(|id| &tables[id]).filter(|ability| ability.icon.is_none());
    titles.extend(without_icons.map(|ability| ability.title));
    titles
}
