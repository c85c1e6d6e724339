//! What each of an actor's settings holds. A value is checked where it is written, whether or not any line uses it.

use super::uses::uses_in_text;
use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::line::{Line, PartValue};
use crate::literal;
use crate::matcher::unknown_field;
use crate::setting::{Fill, Origin, Setting, SettingValue, Settings};
use crate::span::Span;
use crate::tables::MAX_NUMBER;
use crate::vocabulary::{Kind, NameKind, SettingKind, WordId};
use crate::words::stat;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_syntax::{Value, clip};

/// The words whose lines fill settings. A setting cannot have the name of one of their fields.
const FILLING_WORDS: [WordId; 2] = [WordId::ScenePlace, WordId::TopActor];

impl Compiler<'_> {
    /// The settings of an actor or a `place` that has all its inherited lines.
    pub(super) fn settings_of(&mut self, actor: &Line) -> Settings {
        self.scope.owner = actor.span;
        self.check_fills(actor);
        let fills: BTreeMap<&str, &Fill> = actor.fills.iter().map(|fill| (fill.name.as_str(), fill)).collect();
        let variables: BTreeSet<&str> = actor.each::<stat::Var>().map(|var| var.name().text_or_empty()).collect();
        let mut settings = Vec::new();
        for line in actor.each::<stat::Setting>() {
            let name = line.name().text_or_empty();
            self.mention_declaration(&line);
            self.check_declaration(line, variables.contains(name));
            let options = line.options().text_or_empty().split_whitespace().map(str::to_owned).collect();
            let mut setting =
                Setting { name: name.to_owned(), kind: line.kind(), options, is_many: line.many(), values: Vec::new() };
            if let Some(written) = written_value(line, fills.get(name).copied()) {
                setting.values = self.values_of(&setting, &written, line.optional());
            }
            settings.push(setting);
        }
        let settings = Settings::new(settings);
        self.mention_settings_in_texts(&settings);
        settings
    }

    /// Notes each setting that the text of another one names.
    fn mention_settings_in_texts(&mut self, settings: &Settings) {
        let texts = settings.iter().filter(|setting| setting.kind == SettingKind::Text);
        for SettingValue { given, offset } in texts.flat_map(|setting| &setting.values) {
            for found in uses_in_text(given.value.text().unwrap_or(""), Kind::Wording, settings) {
                self.mention_at(NameKind::Setting, &found.setting.name, given.span, offset + found.offset);
            }
        }
    }

    /// Reports each field of the line that names no setting.
    fn check_fills(&mut self, actor: &Line) {
        let mut names: Vec<&str> = actor.each::<stat::Setting>().map(|line| line.name().text_or_empty()).collect();
        names.sort_unstable();
        for fill in actor.fills.iter().filter(|fill| !fill.is_inherited) {
            if names.binary_search(&fill.name.as_str()).is_ok() {
                self.mention_field(&fill.name, fill.span);
            } else {
                let fault = unknown_field(&mut self.faults, actor.word, &fill.name, fill.span, &names);
                self.faults.add_error(fault);
            }
        }
    }

    fn check_declaration(&mut self, line: stat::Setting, is_also_a_variable: bool) {
        let name = line.name().text_or_empty();
        self.check_usable(line.name());
        let has_field = |word: &WordId| word.word().fields().any(|part| part.name == name);
        if let Some(word) = FILLING_WORDS.into_iter().find(has_field) {
            let message = format!("`{name}=` is already a field of `{}`; rename the setting", word.word().name);
            self.faults.error(line.name().span(), Code::UNUSABLE_NAME, message);
        } else if is_also_a_variable {
            let message = format!("`{}` is also a `var` of this actor; rename one", clip(name));
            self.faults.error(line.name().span(), Code::DUPLICATE, message);
        }
        let is_choice = line.kind() == SettingKind::Choice;
        if is_choice && line.options().text_or_empty().trim().is_empty() {
            let message = "a choice needs its options, as in `options=\"up down\"`";
            self.faults.error(line.span, Code::MISSING_VALUE, message);
        } else if !is_choice && line.options().is_given() {
            self.faults.error(line.options().span(), Code::WRONG_VALUE, "only `kind=\"choice\"` takes `options=`");
        }
    }

    /// The values in what is written for a setting. Any that is wrong is reported and left out.
    fn values_of(&mut self, setting: &Setting, written: &PartValue, is_optional: bool) -> Vec<SettingValue> {
        let is_blank = written.value.text().is_some_and(|text| text.trim().is_empty());
        if is_blank && is_optional {
            return Vec::new();
        }
        let mut values = vec![SettingValue { given: written.clone(), offset: 0 }];
        if let Some(list) = written.value.text().filter(|_| setting.is_many) {
            let listed = listed_values(list, written, setting.kind);
            if !listed.is_empty() {
                values = listed;
            }
        }
        if !self.faults.spend_work(written.span, values.len()) {
            return Vec::new();
        }
        for value in &mut values {
            self.respell(setting, value);
        }
        values.retain(|value| self.is_fit(setting, value));
        values
    }

    /// Whether a value can fill a setting. It says why if not.
    fn is_fit(&mut self, setting: &Setting, value: &SettingValue) -> bool {
        let SettingValue { given, offset } = value;
        if given.value == Value::Broken {
            return false;
        }
        if let Some(wanted) = wanted_instead(setting.kind, &given.value) {
            self.faults.error(given.span, Code::WRONG_VALUE, format!("`{}` should be {wanted}", clip(&setting.name)));
            return false;
        }
        let text = given.value.text().unwrap_or("");
        if setting.kind == SettingKind::Choice && !setting.options.iter().any(|option| option == text) {
            let fault = self.faults.no_such(given.span, "choice", text, setting.options.iter().map(String::as_str));
            self.faults.add_error(fault);
            return false;
        }
        if setting.kind == SettingKind::Route {
            for stop in pieces(text, ' ') {
                self.is_known(NameKind::Marker, stop.text, given.span, offset + stop.offset);
            }
        }
        // A marker may be another scene's, as where stairs lead. The lines that use it know whose it should be.
        let scene = self.scope.scene;
        self.scope.scene = scene.filter(|_| setting.kind != SettingKind::Marker);
        let is_known = setting.kind.names().is_none_or(|kind| self.is_known(kind, text, given.span, *offset));
        self.scope.scene = scene;
        is_known
    }

    fn is_known(&mut self, kind: NameKind, name: &str, span: Span, offset: usize) -> bool {
        self.mention_at(kind, name, span, offset);
        self.look_up(kind, name, span).is_some()
    }

    /// Reports each setting of a placed actor that must be filled and is not.
    pub(super) fn check_needed(&mut self, placed: &Line) {
        for setting in unfilled_needs(placed) {
            let name = clip(setting.name().text_or_empty());
            let actor = clip(placed.name::<()>().text_or_empty());
            let mut near_misses = placed.object.iter().flat_map(|object| &object.near_misses);
            let near_miss = near_misses.find(|miss| miss.setting == setting.name().text_or_empty());
            let remedy = match near_miss {
                Some(miss) => format!("rename the property `{}` to `{name}`", clip(&miss.property)),
                None if placed.object.is_some() => format!("give this object a property `{name}`"),
                None => format!("add `{name}=` with {}", description(setting.kind())),
            };
            let about = setting.about().text().map_or(String::new(), |about| format!(". {about}"));
            let message = format!("`{actor}` needs its setting `{name}`; {remedy}{about}");
            let fault = Fault::new(near_miss.map_or(placed.span, |miss| miss.span), Code::MISSING_VALUE, message);
            self.faults.add_error(fault.related(setting.span, "it is declared here"));
        }
    }
}

/// The settings of an actor that have no default, are not optional, and are not filled.
pub(super) fn unfilled_needs(actor: &Line) -> impl Iterator<Item = stat::Setting<'_>> {
    let filled: BTreeSet<&str> = actor.fills.iter().map(|fill| fill.name.as_str()).collect();
    actor.each::<stat::Setting>().filter(move |setting| {
        !setting.optional() && !setting.default().is_given() && !filled.contains(setting.name().text_or_empty())
    })
}

/// Whether a variable that starts as a setting of this kind is true or false, and not a number.
pub(in crate::compile) fn starts_as_truth(kind: SettingKind) -> bool {
    matches!(kind, SettingKind::Switch | SettingKind::Condition)
}

/// What a field gives a setting, or else its default.
fn written_value(line: stat::Setting, fill: Option<&Fill>) -> Option<PartValue> {
    let default = line.default();
    let Some(fill) = fill else {
        // A default is the actor's own line, so an expression there may speak of its variables.
        let origin = if line.kind().names().is_some() { Origin::Filled } else { Origin::Plain };
        return default.given.map(|given| PartValue { origin, ..given.clone() });
    };
    Some(PartValue { part: default.part, value: fill.value.clone(), span: fill.span, origin: Origin::Filled })
}

/// One of the things that a text lists.
struct Piece<'a> {
    text: &'a str,
    /// The byte at which it begins.
    offset: usize,
}

/// What lies between the separators in a text, without any spaces round it.
fn pieces(list: &str, separator: char) -> Vec<Piece<'_>> {
    let mut found = Vec::new();
    let mut start = 0;
    let is_separator = |letter: char| letter == separator || (separator == ' ' && letter == '\n');
    for piece in list.split(is_separator) {
        let text = piece.trim();
        if !text.is_empty() {
            found.push(Piece { text, offset: start + piece.len() - piece.trim_start().len() });
        }
        start += piece.len() + separator.len_utf8();
    }
    found
}

/// The values of a `many` setting, each as it would be if it were written alone.
fn listed_values(list: &str, written: &PartValue, kind: SettingKind) -> Vec<SettingValue> {
    let mut values = Vec::new();
    for Piece { text, offset } in pieces(list, kind.separator()) {
        let plain = match kind {
            SettingKind::Number => text.parse().ok().map(Value::Number),
            SettingKind::Switch => text.trim_start_matches('#').parse().ok().map(Value::Switch),
            _ => None,
        };
        let value = plain.unwrap_or_else(|| Value::Text(text.to_owned()));
        let given = PartValue { part: written.part, value, span: written.span, origin: written.origin.clone() };
        values.push(SettingValue { given, offset });
    }
    values
}

/// What should be written for a setting of this kind, if `value` will not do.
fn wanted_instead(kind: SettingKind, value: &Value) -> Option<String> {
    let fits = match value {
        Value::Number(number) => kind == SettingKind::Number && number.abs() <= MAX_NUMBER,
        Value::Switch(_) => starts_as_truth(kind),
        Value::Text(text) => match kind {
            SettingKind::Text => true,
            SettingKind::Switch => false,
            SettingKind::Colour => literal::colour(text).is_some(),
            _ => !text.trim().is_empty(),
        },
        Value::Null | Value::Broken => false,
    };
    (!fits).then(|| description(kind))
}

/// What a value of this kind looks like, for a message.
fn description(kind: SettingKind) -> String {
    let fixed = match kind {
        SettingKind::Number => "a number within a billion of 0, or an expression in quotes",
        SettingKind::Switch => "#true or #false",
        SettingKind::Condition => "a condition in quotes",
        SettingKind::Text => "text in quotes",
        SettingKind::Choice => "one of its options, in quotes",
        SettingKind::Colour => "a colour, such as \"#ffc857\"",
        SettingKind::Route => "the names of markers in quotes, such as \"a b c\"",
        SettingKind::Thing => "the `name=` of a placed thing, in quotes",
        SettingKind::Item | SettingKind::Actor | SettingKind::Ability => {
            return format!("the name of an {}, in quotes", kind.name());
        }
        _ => return format!("the name of a {}, in quotes", kind.name()),
    };
    fixed.to_owned()
}
