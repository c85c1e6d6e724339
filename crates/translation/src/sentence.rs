//! One of the engine's phrases with its values, before it is put into any language.

use crate::phrases::Phrase;
use crate::placeholders::fill;
use std::fmt;

/// A phrase, and what fills its `{names}`. It is displayed in English.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub(crate) phrase: Phrase,
    /// The number that chooses between its plural forms.
    pub(crate) count: u64,
    values: Vec<(&'static str, String)>,
}

impl From<Phrase> for Sentence {
    fn from(phrase: Phrase) -> Sentence {
        Sentence { phrase, count: 1, values: Vec::new() }
    }
}

impl Phrase {
    /// The phrase with one of its values.
    pub fn with(self, name: &'static str, value: impl fmt::Display) -> Sentence {
        Sentence::from(self).with(name, value)
    }

    /// The phrase with its `{count}`.
    pub fn counting(self, count: u64) -> Sentence {
        Sentence { count, ..self.with("count", count) }
    }
}

impl Sentence {
    /// The same with another of its values.
    pub fn with(mut self, name: &'static str, value: impl fmt::Display) -> Sentence {
        self.values.push((name, value.to_string()));
        self
    }

    /// One form of its phrase, in any language, with its values put in.
    pub(crate) fn fill(&self, form: &str) -> String {
        fill(form, |wanted| self.values.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.clone()))
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let forms = self.phrase.english();
        let form = if self.count == 1 { forms[0] } else { forms[forms.len() - 1] };
        formatter.write_str(&self.fill(form))
    }
}
