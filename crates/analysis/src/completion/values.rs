//! Likely values, so that a new line or field is valid, and does something that can be seen, as soon as it is added.

use super::names::{Completer, is_route};
use crate::outline::{Item, format_value};
use wickmoor_quest::vocabulary::{Form, Group, Kind, Part, Repeat, Unit, Word, WordId};
use wickmoor_syntax::Value;

const LIKELY_TIME: &str = "1s";
const LIKELY_POINTS: f64 = 10.0;
pub(super) const LIKELY_NUMBER: f64 = 1.0;
const LIKELY_TRANSITION_CONDITION: &str = "health <= 50%";
pub(super) const LIKELY_COLOUR: &str = "#ffc857";
pub(super) const LIKELY_TEXT: &str = "Some words";

/// The first of `stem`, `stem-2`, `stem-3` and so on that is not taken.
pub fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = stem.to_owned();
    let mut number = 1_u64;
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}

impl Completer<'_> {
    /// A likely value for a part that the line lacks.
    pub fn likely_value(&self, item: &Item, part: &Part) -> Value {
        self.likely_value_in(item, item.word, part)
    }

    /// A line of this word, with a likely value for all that it needs, to go inside `holder`.
    pub fn new_line(&self, holder: &Item, word: &Word) -> String {
        let mut line = word.name.to_owned();
        for (index, part) in word.parts.iter().enumerate() {
            let is_first = index == 0;
            let is_leading_default = is_first && part.form != Form::Field && part.default_value().is_some();
            // A `wait` needs one of its parts, and the first is the usual one.
            let is_usual = is_first && word.id == WordId::ScriptWait;
            if !part.needed && !is_leading_default && !is_usual {
                continue;
            }
            let identity = if is_first { self.unused_identity(holder, word, part) } else { None };
            let value = identity.unwrap_or_else(|| self.likely_value_in(holder, Some(word), part));
            line += &format!(" {}", format_value(part, &value));
        }
        line
    }

    /// A first value that no other line of the word has, if lines of this word are told apart by theirs.
    fn unused_identity(&self, holder: &Item, word: &Word, part: &Part) -> Option<Value> {
        if word.repeat != Repeat::Named {
            return None;
        }
        let mut rivals = match word.group {
            Group::Top => self.outlines.declarations(word.name).collect(),
            _ => self.outlines.lines_in_scope(holder),
        };
        rivals.retain(|rival| rival.name == word.name);
        let is_taken = |name: &str| rivals.iter().any(|rival| rival.title() == name);
        match part.kind {
            Kind::Name => Some(Value::Text(free_name(&format!("new-{}", word.name), is_taken))),
            Kind::Whole => {
                let highest = rivals.iter().filter_map(|rival| rival.number(part.name)).fold(-1.0, f32::max);
                Some(Value::Number(f64::from(highest) + 1.0))
            }
            Kind::Choice(choices) => Some(text(choices.iter().find(|choice| !is_taken(choice)).unwrap_or(&""))),
            _ => None,
        }
    }

    /// A likely value for a part of `word`, with names as they are seen from `item`.
    fn likely_value_in(&self, item: &Item, word: Option<&Word>, part: &Part) -> Value {
        let default = part.default_value();
        // A field is added in order to change something, and nothing comes of a time or an amount of zero.
        let is_nothing = default.as_ref().is_none_or(|default| default.number() == Some(0.0));
        match (default, part.kind) {
            (Some(Value::Switch(is_on)), _) if part.form == Form::Field => Value::Switch(!is_on),
            (_, Kind::Amount | Kind::Time) if is_nothing && part.unit == Some(Unit::Seconds) => text(LIKELY_TIME),
            (_, Kind::Amount) if is_nothing && part.unit == Some(Unit::Points) => Value::Number(LIKELY_POINTS),
            (Some(default), _) => default,
            (None, Kind::Number | Kind::Whole | Kind::Amount | Kind::Any | Kind::Literal) => {
                Value::Number(LIKELY_NUMBER)
            }
            (None, Kind::Condition) if word.is_some_and(|word| word.id == WordId::StateWhen) => {
                text(LIKELY_TRANSITION_CONDITION)
            }
            (None, Kind::Condition) => text("true"),
            (None, Kind::Place | Kind::Who) => text("hero"),
            (None, Kind::Colour) => text(LIKELY_COLOUR),
            (None, Kind::Text) if is_route(part) => {
                text(self.plain_names(item, part).first().map_or("", String::as_str))
            }
            (None, Kind::Text | Kind::Wording) => text(LIKELY_TEXT),
            (None, Kind::Time) => text(LIKELY_TIME),
            (None, Kind::Switch) => Value::Switch(true),
            (None, Kind::Choice(choices)) => text(choices.first().unwrap_or(&"")),
            (None, Kind::Name | Kind::File | Kind::Reference(_)) => {
                text(self.plain_names(item, part).first().map_or(part.name, String::as_str))
            }
        }
    }
}

fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}
