//! An actor's lines with its settings put in: some are left out, and some repeated.

use super::uses::{Use, uses_in, whole_use};
use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::{Line, PartValue};
use crate::matcher::drop_repeats;
use crate::setting::{Origin, Setting, Settings};
use crate::value_check::checked_value;
use crate::vocabulary::{Form, Group, Kind, NameKind, SettingKind, WordId};
use wickmoor_syntax::{Value, clip};

/// What becomes of a line that mentions an unfilled setting.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unfilled {
    LeftOut,
    /// It stays, with a blank, so that it can be checked.
    Kept,
}

/// How some lines are to be filled.
#[derive(Clone)]
struct Filling {
    settings: Settings,
    unfilled: Unfilled,
    /// Whether they are inside a line that is being repeated, and so keep in step with it.
    is_in_step: bool,
}

impl Compiler<'_> {
    /// An actor's line as it is with these settings.
    pub(super) fn filled_actor(&mut self, actor: &Line, settings: &Settings, unfilled: Unfilled) -> Line {
        let filling = Filling { settings: settings.clone(), unfilled, is_in_step: false };
        let lines = self.filled_lines(actor, &filling);
        Line { lines, ..actor.head() }
    }

    fn filled_lines(&mut self, holder: &Line, filling: &Filling) -> Vec<Line> {
        let mut lines = Vec::with_capacity(holder.lines.len());
        for line in holder.lines.iter().filter(|line| line.word.id != WordId::StatSetting) {
            self.add_filled(line, filling, &mut lines);
        }
        if filling.unfilled == Unfilled::LeftOut && !filling.settings.is_empty() {
            lines.retain(|line| !lacks_an_icon(line));
        }
        if !filling.settings.is_empty() && !holder.word.holds.contains(&Group::Action) {
            drop_repeats(&mut lines, &mut self.faults);
        }
        lines
    }

    /// Adds a line as often as the settings that it mentions ask for.
    fn add_filled(&mut self, line: &Line, filling: &Filling, lines: &mut Vec<Line>) {
        let mut is_unfilled = false;
        let mut is_repeated = false;
        for given in open_values(line) {
            for Use { setting, offset } in uses_in(given, &filling.settings) {
                self.mention_at(NameKind::Setting, &setting.name, given.span, offset);
                is_unfilled |= setting.values.is_empty() && !is_ornament(given);
                is_repeated |= setting.is_many && given.part.form != Form::Rest;
            }
        }
        // Other lines may name a state or a variable, so those stay.
        if is_unfilled && filling.unfilled == Unfilled::LeftOut && line.word.declares().is_none() {
            if line.word.id == WordId::ActionIf {
                lines.push(never_holding(line));
            }
        } else if is_repeated && !filling.is_in_step {
            self.check_lists_in_step(line, &filling.settings);
            let size = line.size();
            for step in 0..longest_list(line, &filling.settings) {
                if !self.faults.spend_work(line.span, size) {
                    return;
                }
                let settings = filling.settings.at_step(step);
                lines.push(self.filled_line(line, &Filling { settings, is_in_step: true, ..*filling }));
            }
        } else {
            lines.push(self.filled_line(line, filling));
        }
    }

    /// Warns of a list that outruns the first one that a repeated line mentions.
    fn check_lists_in_step(&mut self, line: &Line, settings: &Settings) {
        let lists = lists_in(line, settings);
        let Some(first) = lists.iter().find(|list| !list.values.is_empty()) else { return };
        for list in lists.iter().filter(|list| list.values.len() > first.values.len()) {
            let message = format!(
                "`{}` has {} values, but goes in step with `{}`, which has {} and so repeats its last; \
                 make the two as long as each other",
                clip(&list.name),
                list.values.len(),
                clip(&first.name),
                first.values.len()
            );
            self.faults.warn(list.values[0].given.span, Code::EXTRA_VALUE, message);
        }
    }

    fn filled_line(&mut self, line: &Line, filling: &Filling) -> Line {
        let mut values = Vec::with_capacity(line.values.len());
        for given in &line.values {
            let is_open = is_open(line, given);
            match whole_use(given, &filling.settings) {
                Some(setting) if is_open && setting.is_many && given.part.form == Form::Rest => {
                    for step in 0..setting.values.len() {
                        values.push(self.filled_value(given, &filling.settings.at_step(step)));
                    }
                }
                Some(setting) if is_open && setting.values.is_empty() && is_ornament(given) => {}
                _ if is_open => values.push(self.filled_value(given, &filling.settings)),
                _ => values.push(given.clone()),
            }
        }
        Line { values, lines: self.filled_lines(line, filling), ..line.head() }
    }

    fn filled_value(&mut self, given: &PartValue, settings: &Settings) -> PartValue {
        let mut filled = match whole_use(given, settings) {
            Some(setting) => self.substitute(given, setting, settings),
            None => given.clone(),
        };
        if filled.part.kind == Kind::Text {
            filled.value = self.with_words_put_in(&filled, settings);
        } else if filled.part.kind == Kind::Wording || (!filled.is_filled() && !settings.is_empty()) {
            filled.origin = Origin::Among(settings.clone());
        }
        // The matcher lets any name pass in an actor, since it may be a setting's.
        filled.value = checked_value(&mut self.faults, filled.part, &filled.value, filled.span, None);
        filled
    }

    /// A setting's value, for the part that its name was given for.
    fn substitute(&mut self, given: &PartValue, setting: &Setting, settings: &Settings) -> PartValue {
        let mut source = settings.value_of(setting).map(|value| value.given.clone());
        if setting.kind == SettingKind::Item && given.part.names == Some(NameKind::Sprite) {
            source = source.and_then(|item| self.icon_of_item(&item));
        }
        match source {
            Some(source) => PartValue { part: given.part, ..source },
            None => PartValue { value: Value::Broken, ..given.clone() },
        }
    }

    /// A text that can have no expressions, with the words of each `{setting}` put in.
    fn with_words_put_in(&mut self, given: &PartValue, settings: &Settings) -> Value {
        let Some(text) = given.value.text() else { return given.value.clone() };
        let mut words = String::new();
        let mut copied = 0;
        for Use { setting, offset } in uses_in(given, settings).into_iter().filter(|found| found.offset > 0) {
            words += &text[copied..offset - 1];
            copied = offset + setting.name.len() + 1;
            let Some(value) = self.words_of_setting(setting, settings) else { continue };
            if setting.kind == SettingKind::Number && value.value.number().is_none() {
                let message = format!("`{}` is shown in a fixed text, so give it a plain number", clip(&setting.name));
                self.faults.error(value.span, Code::WRONG_VALUE, message);
            }
            words += &value.value.text().map_or_else(|| value.value.to_string(), str::to_owned);
            if !self.faults.spend_letters(given.span, words.len()) {
                return Value::Broken;
            }
        }
        Value::Text(words + &text[copied..])
    }

    /// What a setting shows as in a text. An item shows as its title.
    pub(in crate::compile) fn words_of_setting(&self, setting: &Setting, settings: &Settings) -> Option<PartValue> {
        let given = &settings.value_of(setting)?.given;
        if setting.kind == SettingKind::Item { self.title_of_item(given) } else { Some(given.clone()) }
    }
}

/// Whether a setting can stand in a value: it is written, and is not the name that its line declares.
fn is_open(line: &Line, given: &PartValue) -> bool {
    let is_declared_name = line.word.declares().is_some() && given.is_for(&line.word.parts[0]);
    let is_default = given.span == line.span;
    !is_declared_name && !is_default
}

/// Whether a value is a picture that its line can do without, such as a portrait.
fn is_ornament(given: &PartValue) -> bool {
    given.part.names == Some(NameKind::Sprite) && given.part.form == Form::Field && !given.part.needed
}

fn open_values(line: &Line) -> impl Iterator<Item = &PartValue> {
    line.values.iter().filter(|given| is_open(line, given))
}

/// The most values of any setting that a line, or any line inside it, mentions. It is at least 1.
fn longest_list(line: &Line, settings: &Settings) -> usize {
    let own = open_values(line).flat_map(|given| uses_in(given, settings)).map(|found| found.setting.values.len());
    own.chain(line.lines.iter().map(|inner| longest_list(inner, settings))).fold(1, usize::max)
}

/// The `many` settings that a line mentions, and then those of the lines inside it. A part that takes a whole list at
/// once does not count.
fn lists_in<'a>(line: &Line, settings: &'a Settings) -> Vec<&'a Setting> {
    let single_values = open_values(line).filter(|given| given.part.form != Form::Rest);
    let own = single_values.flat_map(|given| uses_in(given, settings)).map(|found| found.setting);
    let mut lists: Vec<&Setting> = own.filter(|setting| setting.is_many).collect();
    for inner in &line.lines {
        lists.extend(lists_in(inner, settings));
    }
    lists
}

/// Whether a line has no sprite where an item was to stand for one.
fn lacks_an_icon(line: &Line) -> bool {
    line.values.iter().any(|given| given.part.names == Some(NameKind::Sprite) && given.value == Value::Broken)
}

/// An empty `if` that does not hold. It takes the place of one that is left out, for the sake of any `else`.
fn never_holding(line: &Line) -> Line {
    let mut empty = line.head();
    for given in empty.values.iter_mut().filter(|given| given.part.kind == Kind::Condition) {
        given.value = Value::Switch(false);
    }
    empty
}
