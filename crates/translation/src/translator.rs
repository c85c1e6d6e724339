//! Putting all that is shown into the words of one language.

use crate::catalogue::{Catalogue, Translation, TranslationFile, built_in_files, files_of};
use crate::language::{Language, LanguageError};
use crate::originals::{Original, phrase_for_text};
use crate::phrases::{Area, Phrase};
use crate::placeholders::{fill, value_name};
use crate::sentence::Sentence;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{GlobalId, Tables, Text, TextId};
use wickmoor_sim::{Message, NOT_A_PROMPT, escape_prompts, format_number};

/// The language of the engine's own phrases.
const ENGLISH: &str = "en";

/// The languages that a quest can be played in: its own first, then its translations, then those of the menus alone.
pub fn offered_languages(quest: &Quest) -> Vec<Language> {
    let mut languages = vec![Language::of(&quest.tables().language)];
    for file in files_of(quest.source()) {
        if !languages.contains(&file.language) {
            languages.push(file.language);
        }
    }
    for language in [Language::of(ENGLISH)].into_iter().chain(built_in_files().map(|file| file.language)) {
        // The quest's own variant of a language has these menus too.
        if language.nearest_among(&languages).is_none() {
            languages.push(language);
        }
    }
    languages
}

/// Whether a quest's own texts can be read in a language, and not only the menus.
pub fn has_texts_in(quest: &Quest, language: &Language) -> bool {
    let mut translations = files_of(quest.source()).map(|file| file.language);
    Language::of(&quest.tables().language).includes(language) || translations.any(|other| other.includes(language))
}

/// One quest and the engine's phrases in one language. Whatever is not translated stays as it is written.
pub struct Translator {
    quest: Arc<Quest>,
    language: Language,
    fonts: Vec<Arc<[u8]>>,
    texts: BTreeMap<TextId, Translation>,
    phrases: HashMap<Phrase, Translation>,
}

impl Translator {
    /// The quest in the language that it is written in.
    pub fn as_written(quest: Arc<Quest>) -> Translator {
        Translator::preferring(quest, &[])
    }

    /// The quest in the first of some languages that is on offer, or else as it is written.
    ///
    /// If only the menus come in that language, the quest's own texts are in the first of them that it has.
    pub fn preferring(quest: Arc<Quest>, wanted: &[Language]) -> Translator {
        let first_among = |offered: &[Language]| {
            wanted.iter().find_map(|language| language.nearest_among(offered)).unwrap_or(&offered[0]).clone()
        };
        let mut offered = offered_languages(&quest);
        let language = first_among(&offered);
        offered.retain(|language| has_texts_in(&quest, language));
        let language_of_texts = first_among(&offered);

        let of_menus = catalogues_for(&quest, &language);
        let mut phrases = HashMap::new();
        for &phrase in Phrase::ALL {
            phrases.extend(translate(&of_menus, &Original::of_phrase(phrase)).map(|translation| (phrase, translation)));
        }
        let texts = translate_texts(&quest, &language_of_texts, &of_menus);
        let fonts = fonts_for(&quest, &language_of_texts);
        Translator { quest, language, fonts, texts, phrases }
    }

    /// The quest in a language that was asked for by name, if that is on offer.
    pub fn into_language(quest: Arc<Quest>, wanted: &Language) -> Result<Translator, LanguageError> {
        let offered = offered_languages(&quest);
        if wanted.nearest_among(&offered).is_none() {
            let offered = offered.iter().map(Language::to_string).collect();
            return Err(LanguageError::NotOffered { wanted: wanted.to_string(), offered });
        }
        Ok(Translator::preferring(quest, std::slice::from_ref(wanted)))
    }

    /// The quest that it is of.
    pub fn quest(&self) -> &Arc<Quest> {
        &self.quest
    }

    /// That quest's tables.
    pub fn tables(&self) -> &Tables {
        self.quest.tables()
    }

    /// The language that it puts things into.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The font files that are to be tried before the built-in one: the language's own, and then the quest's.
    pub fn fonts(&self) -> &[Arc<[u8]>] {
        &self.fonts
    }

    /// One of the quest's texts that has no values.
    pub fn text(&self, id: TextId) -> &str {
        self.texts.get(&id).map_or_else(|| self.tables().text(id), |translation| &translation.forms[0])
    }

    /// One of the world's messages. Nothing that a `text` variable says can make a prompt in it.
    pub fn message(&self, message: &Message) -> String {
        let text = &self.tables()[message.text];
        let mut values: Vec<String> = message.values.iter().map(|&value| self.number(value)).collect();
        for insert in &message.inserts {
            let stored = text
                .variables
                .get(insert.gap)
                .copied()
                .flatten()
                .map_or(&*insert.text, |variable| self.stored_text(variable, &insert.text));
            let mut words = escape_prompts(stored);
            // The gap may itself be in square brackets.
            if !words.is_empty() {
                words.insert(0, NOT_A_PROMPT);
            }
            values[insert.gap] = words;
        }
        let count = message.count(text);
        match self.texts.get(&message.text) {
            Some(translation) => fill_gaps(translation.form_for(count), text, &values),
            None if count == 1 => text.fill_singular(values),
            None => text.fill(values),
        }
    }

    /// What a `text` variable says. It is translated if it is one of the texts that the quest itself gives it.
    pub fn stored_text<'a>(&'a self, variable: GlobalId, stored: &'a str) -> &'a str {
        let tables = self.tables();
        let same = tables.stored_texts.get(&variable).into_iter().flatten().find(|&&id| tables.text(id) == stored);
        same.map_or(stored, |&id| self.text(id))
    }

    /// One of the engine's phrases that has no values.
    pub fn phrase(&self, phrase: Phrase) -> &str {
        self.phrases.get(&phrase).map_or(phrase.english()[0], |translation| &translation.forms[0])
    }

    /// One of the engine's phrases, with its values.
    pub fn sentence(&self, sentence: impl Into<Sentence>) -> String {
        let sentence = sentence.into();
        match self.phrases.get(&sentence.phrase) {
            Some(translation) => sentence.fill(translation.form_for(sentence.count)),
            None => sentence.to_string(),
        }
    }

    /// A thing with its value, as in "Hits: 12".
    pub fn labelled(&self, label: &str, value: &str) -> String {
        self.sentence(Phrase::Labelled.with("label", label).with("value", value))
    }

    /// A number as players read it: whole, or to one decimal place.
    pub fn number(&self, number: f64) -> String {
        let digits = format_number(number);
        match digits.split_once('.') {
            Some((whole, tenths)) => self.sentence(Phrase::Decimal.with("whole", whole).with("tenths", tenths)),
            None => digits,
        }
    }

    /// The name of a key or a button, given its English one. Most, such as the letters, are the same everywhere.
    pub fn control_name<'a>(&'a self, english: &'a str) -> &'a str {
        let is_that_control = |phrase: &&Phrase| phrase.area() == Area::Control && phrase.english()[0] == english;
        Phrase::ALL.iter().find(is_that_control).map_or(english, |&phrase| self.phrase(phrase))
    }
}

fn translate(catalogues: &[Catalogue], original: &Original) -> Option<Translation> {
    catalogues.iter().find_map(|catalogue| catalogue.translate(original))
}

/// The translations of a quest's texts. `of_menus` has those of the few that the compiler adds to them.
fn translate_texts(quest: &Quest, language: &Language, of_menus: &[Catalogue]) -> BTreeMap<TextId, Translation> {
    let tables = quest.tables();
    let mut catalogues = catalogues_for(quest, language);
    // A file in the quest's own language gives it more plural forms than two, and so counts as how it is written.
    let own_language = Language::of(&tables.language);
    if *language != own_language {
        catalogues.extend(catalogues_for(quest, &own_language));
    }
    let mut texts = BTreeMap::new();
    for (index, text) in tables.texts.iter().enumerate() {
        let translation = match phrase_for_text(tables, index.into()) {
            Some(phrase) => translate(of_menus, &Original::of_phrase(phrase)),
            None if catalogues.is_empty() => None,
            None => translate(&catalogues, &Original::of_text(text)),
        };
        texts.extend(translation.map(|translation| (index.into(), translation)));
    }
    texts
}

/// The files that a language's lines are looked for in, in order: the quest's before the engine's, and a variant's
/// before that of the language which it varies.
fn catalogues_for(quest: &Quest, language: &Language) -> Vec<Catalogue> {
    let all_files = files_of(quest.source()).chain(built_in_files());
    let mut files: Vec<TranslationFile> = all_files.filter(|file| file.language.includes(language)).collect();
    files.sort_by_key(|file| Reverse(file.language.tag().len()));
    files.iter().map(Catalogue::read).collect()
}

/// The usable fonts among those that a quest brings for a language.
pub(crate) fn fonts_for(quest: &Quest, language: &Language) -> Vec<Arc<[u8]>> {
    let source = quest.source();
    let mut fonts = Vec::new();
    for (code, path) in source.language_fonts() {
        if code.parse().is_ok_and(|of_font: Language| of_font.includes(language)) {
            fonts.extend(source.shared_bytes(path));
        }
    }
    fonts.extend(quest.tables().font.as_ref().map(|font| font.bytes.clone()));
    fonts.retain(|bytes| wickmoor_assets::is_usable_font(bytes));
    fonts
}

/// Puts a text's values into a translation of it, which may have them in another order.
///
/// An expression that is written twice, such as a throw of a die, gives its values in turn.
fn fill_gaps(form: &str, text: &Text, values: &[String]) -> String {
    let mut by_name: HashMap<String, Vec<&String>> = HashMap::new();
    for (gap, value) in text.gaps.iter().zip(values).rev() {
        by_name.entry(value_name(gap.trim_matches(['{', '}']))).or_default().push(value);
    }
    fill(form, |name| {
        let waiting = by_name.get_mut(name)?;
        let value = if waiting.len() > 1 { waiting.pop() } else { waiting.first().copied() };
        value.cloned()
    })
}
