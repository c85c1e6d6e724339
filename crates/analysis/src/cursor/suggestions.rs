//! The words, fields and names that could be typed at the cursor.

use super::{Blank, Cursor};
use crate::completion::Completion;
use std::ops::Range;
use wickmoor_quest::vocabulary::{self, Kind, NameKind, SettingKind};
use wickmoor_syntax::{TokenKind, quote};

const SWITCHES: [&str; 2] = ["#true", "#false"];

/// All that could be typed at a place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Suggestions {
    /// The bytes that one of them replaces. They end at the cursor.
    pub bytes: Range<usize>,
    /// Those that have in them what has been typed, nearest first.
    pub list: Vec<Suggestion>,
}

/// Something that could be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// What a list shows.
    pub label: String,
    /// What is written, with any quotes or `=` that it needs.
    pub text: String,
    /// What it is.
    pub kind: SuggestionKind,
    /// A few words on it.
    pub detail: String,
}

/// What a suggestion is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuggestionKind {
    /// A word that begins a line.
    Word,
    /// A field, or a setting that is filled by one.
    Field,
    /// A name, a choice or a switch.
    Value,
}

impl Suggestion {
    fn value(label: String, text: String, detail: String) -> Suggestion {
        Suggestion { label, text, kind: SuggestionKind::Value, detail }
    }

    fn field(name: &str, help: &str) -> Suggestion {
        Suggestion {
            label: name.to_owned(),
            text: format!("{name}="),
            kind: SuggestionKind::Field,
            detail: help.to_owned(),
        }
    }
}

impl Cursor<'_> {
    /// What could be typed here.
    pub fn suggestions(&self) -> Suggestions {
        let mut suggestions = match self.quoted_bytes() {
            Some(value) => self.suggestions_in_quotes(value),
            None => self.bare_suggestions(),
        };
        let typed = self.text[suggestions.bytes.clone()].to_lowercase();
        suggestions.list.retain(|suggestion| suggestion.label.to_lowercase().contains(&typed));
        suggestions
    }

    fn suggestions_in_quotes(&self, value: Range<usize>) -> Suggestions {
        let Some(blank) = self.blank().filter(|&blank| !self.is_in_prose(&value, blank)) else {
            return Suggestions::default();
        };
        let start = self.name_within(value, blank).start;
        let mut names = self.names_for(blank);
        if blank.is_expression() && self.text[..start].ends_with('.') {
            names.retain(|name| ["stat", NameKind::Variable.name()].contains(&name.description.as_str()));
        }
        let as_suggestion = |name: Completion| Suggestion::value(name.name.clone(), name.name, name.description);
        Suggestions { bytes: start..self.byte, list: names.into_iter().map(as_suggestion).collect() }
    }

    fn bare_suggestions(&self) -> Suggestions {
        if self.current.as_ref().is_some_and(|token| token.kind == TokenKind::QuotedText) {
            return Suggestions::default();
        }
        let start = self.current.as_ref().map_or(self.byte, |token| token.span.start);
        let mut list = Vec::new();
        if self.earlier.is_empty() {
            for word in vocabulary::words(self.groups()) {
                let name = word.name.to_owned();
                list.push(Suggestion {
                    label: name.clone(),
                    text: name,
                    kind: SuggestionKind::Word,
                    detail: word.help.to_owned(),
                });
            }
        } else {
            list.extend(self.blank().map_or_else(Vec::new, |blank| self.bare_values(blank)));
            if !self.is_after_equals() {
                list.extend(self.missing_fields());
            }
        }
        Suggestions { bytes: start..self.byte, list }
    }

    /// The values for a blank, as they are written where no quote has been opened.
    fn bare_values(&self, blank: Blank) -> Vec<Suggestion> {
        let is_switch = match blank {
            Blank::Part(part) => matches!(part.kind, Kind::Switch | Kind::Literal),
            Blank::Setting(setting) => setting.kind == SettingKind::Switch,
        };
        if is_switch {
            return SWITCHES.map(|switch| Suggestion::value(switch.into(), switch.into(), String::new())).into();
        }
        if blank.is_wording() {
            return Vec::new();
        }
        let as_suggestion =
            |name: Completion| Suggestion::value(name.name.clone(), quote(&name.name), name.description);
        self.names_for(blank).into_iter().map(as_suggestion).collect()
    }

    fn names_for(&self, blank: Blank) -> Vec<Completion> {
        let line = self.line();
        match blank {
            Blank::Part(part) => {
                let mut names = self.completer.names_for(line, part);
                if let Kind::Choice(choices) = part.kind {
                    names.extend(choices.iter().map(|&choice| Completion::new(choice, part.name)));
                }
                names
            }
            Blank::Setting(_) if blank.is_expression() => self.completer.expression_names(line),
            Blank::Setting(setting) => {
                let names = self.completer.names_for_setting(line, setting);
                names.into_iter().map(|name| Completion::new(name, setting.kind.name())).collect()
            }
        }
    }

    /// The fields and settings that the line could have, and has not.
    fn missing_fields(&self) -> Vec<Suggestion> {
        let Some(word) = self.word() else { return Vec::new() };
        let mut fields: Vec<Suggestion> = word.fields().map(|part| Suggestion::field(part.name, part.help)).collect();
        fields.extend(self.settings().into_iter().map(|setting| Suggestion::field(setting.name(), setting.about())));
        let line = self.line();
        let is_own_line = line.address != self.holder.address;
        let is_elsewhere = |name: &str| line.field(name).is_some_and(|field| !field.span.contains(&self.byte));
        fields.retain(|field| !is_own_line || !is_elsewhere(&field.label));
        fields
    }
}
