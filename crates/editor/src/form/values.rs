//! Going between a line's values and the text in their fields.

use wickmoor_analysis::Item;
use wickmoor_quest::vocabulary::{Form, Kind, Part, Repeat, SettingKind, WordId};
use wickmoor_syntax::Value;

/// A larger number would not be written back as it was typed.
const MAX_NUMBER: f64 = 1e15;

/// A value as its field shows it.
pub(super) fn display(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Switch(is_on) => is_on.to_string(),
        Value::Null | Value::Broken => String::new(),
    }
}

/// What was typed, as values of this part's kind. Anything else is kept as text, for the checker to explain.
pub(super) fn parse(part: &Part, typed: &str) -> Vec<Value> {
    let trimmed = typed.trim();
    if part.form == Form::Rest {
        return trimmed
            .split([' ', ','])
            .filter(|word| !word.is_empty())
            .map(|word| Value::Text(word.into()))
            .collect();
    }
    if trimmed.is_empty() && part.form == Form::Field {
        return Vec::new();
    }
    if is_free_text(part) {
        return vec![Value::Text(typed.into())];
    }
    if takes_numbers(part)
        && let Ok(number) = trimmed.parse::<f64>()
        && number.abs() < MAX_NUMBER
    {
        return vec![Value::Number(number)];
    }
    if takes_switches(part)
        && let Ok(is_on) = trimmed.trim_start_matches('#').parse()
    {
        return vec![Value::Switch(is_on)];
    }
    vec![Value::Text(trimmed.into())]
}

/// What was typed, as the value of a setting of this kind. There is none if nothing was.
pub(crate) fn parse_setting(kind: SettingKind, typed: &str) -> Option<Value> {
    let trimmed = typed.trim();
    if trimmed.is_empty() {
        return None;
    }
    let plain = match kind {
        SettingKind::Text => return Some(Value::Text(typed.into())),
        SettingKind::Number => trimmed.parse().ok().filter(|number: &f64| number.abs() < MAX_NUMBER).map(Value::Number),
        SettingKind::Switch | SettingKind::Condition => trimmed.trim_start_matches('#').parse().ok().map(Value::Switch),
        _ => None,
    };
    Some(plain.unwrap_or_else(|| Value::Text(trimmed.into())))
}

/// Whether a part takes any text, spaces and all.
pub(super) fn is_free_text(part: &Part) -> bool {
    matches!(part.kind, Kind::Text | Kind::Wording)
}

fn takes_numbers(part: &Part) -> bool {
    matches!(part.kind, Kind::Number | Kind::Whole | Kind::Amount | Kind::Any | Kind::Literal | Kind::Time)
}

fn takes_switches(part: &Part) -> bool {
    matches!(part.kind, Kind::Any | Kind::Literal | Kind::Condition | Kind::Switch)
}

/// Whether this is where a name is declared, so that changing it changes every use.
pub(super) fn declares_name(line: &Item, part: &Part) -> bool {
    let is_thing = line.is(WordId::ScenePlace) || line.is(WordId::SceneProp);
    let is_named = is_thing || line.word.is_some_and(|word| word.repeat == Repeat::Named);
    part.name == "name" && part.kind == Kind::Name && is_named
}

/// Help or a message without the backticks round its names.
pub(super) fn plain_text(text: &str) -> String {
    text.replace('`', "")
}
