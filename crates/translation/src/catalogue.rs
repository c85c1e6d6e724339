//! The translations that one PO file gives, ready to be looked up.

use crate::language::Language;
use crate::originals::Original;
use crate::plural::{PluralError, PluralRule};
use crate::po::{self, Key, PoFile};
use crate::wrapping::is_right_to_left;
use std::collections::HashMap;
use std::sync::Arc;
use wickmoor_quest::Source;

/// The translations of the engine's phrases that come with the program, by their languages' codes.
const BUILT_IN: [(&str, &str); 2] = [("es", include_str!("../text/es.po")), ("fr", include_str!("../text/fr.po"))];

/// The most translations that a quest can have.
pub(crate) const MAX_TRANSLATIONS: usize = 200;

/// A PO file that has not been read yet.
pub(crate) struct TranslationFile<'a> {
    pub language: Language,
    /// Its path in the quest. It is empty for one that comes with the program.
    pub path: &'a str,
    pub text: &'a str,
}

/// The quest's own translations.
pub(crate) fn files_of(source: &Source) -> impl Iterator<Item = TranslationFile<'_>> {
    source.translations().take(MAX_TRANSLATIONS).filter_map(|(code, path)| {
        Some(TranslationFile { language: code.parse().ok()?, path, text: source.text(path)? })
    })
}

/// The translations of the engine's phrases that come with the program.
pub(crate) fn built_in_files<'a>() -> impl Iterator<Item = TranslationFile<'a>> {
    BUILT_IN.into_iter().map(|(code, text)| TranslationFile { language: Language::of(code), path: "", text })
}

/// The plural rule that a file states or, if it states none, that of its language.
pub(crate) fn plural_rule_of(file: &PoFile, language: &Language) -> Result<PluralRule, PluralError> {
    match file.field("Plural-Forms") {
        // This is what gettext's templates have in place of a rule.
        Some(field) if !field.is_empty() && !field.contains("INTEGER") => PluralRule::parse(field),
        _ => Ok(language.plural_rule()),
    }
}

/// One text in another language.
pub(crate) struct Translation {
    /// One, or one for each of the language's plural forms.
    pub forms: Vec<String>,
    rule: Arc<PluralRule>,
}

impl Translation {
    /// The form that goes with a count.
    pub(crate) fn form_for(&self, count: u64) -> &str {
        &self.forms[self.rule.form_of(count).min(self.forms.len() - 1)]
    }
}

/// The finished translations of one file.
pub(crate) struct Catalogue {
    forms: HashMap<Key, Vec<String>>,
    rule: Arc<PluralRule>,
}

impl Catalogue {
    /// Reads what is sound in a file. Its mistakes are for `check` to report.
    pub(crate) fn read(file: &TranslationFile) -> Catalogue {
        let (contents, _) = po::read(file.text);
        let rule = plural_rule_of(&contents, &file.language).unwrap_or_else(|_| file.language.plural_rule());
        let mut forms = HashMap::new();
        for entry in contents.entries {
            if entry.is_translated() && (entry.plural.is_none() || entry.translations.len() == rule.form_count()) {
                forms.insert((entry.context, entry.original), entry.translations);
            }
        }
        Catalogue { forms, rule: Arc::new(rule) }
    }

    /// The translation of a text, if there is one that would be shown correctly.
    pub(crate) fn translate(&self, original: &Original) -> Option<Translation> {
        let forms = self.forms.get(&original.key())?;
        if original.difference_from(forms).is_some() || forms.iter().any(|form| form.contains(is_right_to_left)) {
            return None;
        }
        Some(Translation { forms: forms.clone(), rule: self.rule.clone() })
    }
}
