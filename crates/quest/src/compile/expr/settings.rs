//! Settings and things in expressions.
//!
//! An unfilled setting reads as a blank of its type. Only a line that is kept in spite of it is read so.

use super::parser::{Parser, Typed, name_length};
use super::terms::is_stat;
use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::{Line, PartValue};
use crate::setting::{Origin, Setting, SettingValue, Settings};
use crate::span::Span;
use crate::tables::{Expr, Place};
use crate::vocabulary::{NameKind, SettingKind};
use crate::words::stat;
use wickmoor_syntax::clip;

fn constant(holds: bool) -> Expr {
    Expr::Number(holds.into())
}

fn truth(holds: bool) -> Typed {
    Typed::Truth(constant(holds))
}

/// A value of the same type that refers to nothing.
pub(super) fn blank_like(parsed: Typed) -> Typed {
    match parsed {
        Typed::Number(_) | Typed::Percent(_) => Typed::Number(Expr::default()),
        Typed::Truth(_) => truth(false),
        _ => Typed::Place(Place::Me),
    }
}

impl Compiler<'_> {
    /// The position of the actor's own variable that a name in a value means, if it means one.
    pub(in crate::compile) fn own_variable(&self, name: &str, given: &PartValue) -> Option<usize> {
        let index = self.scope.variable(name)?;
        if !given.is_filled() {
            return Some(index);
        }
        let full_name = &*self.full_name_of_term(name, given.span);
        let is_hidden =
            self.names.find_full(NameKind::Variable, full_name).is_some() || self.numbers.contains_key(full_name);
        (!is_hidden).then_some(index)
    }

    /// Checks the expressions that fill settings, which no line may have read.
    pub(in crate::compile) fn check_filled_expressions(&mut self, actor: &Line) {
        if let Some(misplaced) = actor.find::<stat::Setting>() {
            let message = "only an `actor` or a `place` can have settings";
            self.faults.error(misplaced.span, Code::MISPLACED_WORD, message);
        }
        for setting in std::mem::take(&mut self.scope.settings).iter() {
            for value in &setting.values {
                if matches!(setting.kind, SettingKind::Number | SettingKind::Condition) {
                    self.filled_expression(setting.kind, value, 0);
                }
            }
        }
    }

    /// What fills a setting, with the number of its terms. It is read where it is written.
    fn filled_expression(&mut self, kind: SettingKind, value: &SettingValue, depth: usize) -> Option<(Typed, usize)> {
        let mut parser = Parser { depth, offset: value.offset, ..Parser::new(self, &value.given) };
        let parsed = parser.whole_value(&value.given.value)?;
        let typed = match parsed {
            Typed::Percent(_) if kind == SettingKind::Number => parsed,
            _ if kind == SettingKind::Number => Typed::Number(parser.expect_number(parsed, 0)?),
            _ => Typed::Truth(parser.expect_truth(parsed, 0)?),
        };
        Some((typed, parser.term_count))
    }
}

impl<'c> Parser<'c, '_> {
    pub(super) fn setting_named(&self, name: &str) -> Option<&'c Setting> {
        self.given.settings()?.get(name)
    }

    fn value_of(&self, setting: &'c Setting) -> Option<&'c SettingValue> {
        self.given.settings()?.value_of(setting)
    }

    /// What a setting whose name has just been read stands for, if its kind is a term.
    pub(super) fn setting_term(&mut self, setting: &'c Setting) -> Option<Typed> {
        if setting.kind == SettingKind::Choice {
            return self.choice_test(setting);
        }
        let Some(value) = self.value_of(setting) else { return self.blank_term(setting.kind) };
        let name = value.given.value.text().unwrap_or("");
        let span = value.given.span;
        match setting.kind {
            SettingKind::Actor => {
                Some(Typed::Place(Place::Nearest(self.compiler.look_up(NameKind::Actor, name, span)?.into())))
            }
            SettingKind::Marker => {
                Some(Typed::Place(Place::Marker(self.compiler.look_up(NameKind::Marker, name, span)?.into())))
            }
            SettingKind::Thing => self.thing(name, span, Some(span)),
            SettingKind::Flag => {
                let index = self.compiler.look_up(NameKind::Variable, name, span)?;
                Some(self.global(index, span))
            }
            _ => {
                let (meaning, term_count) = self.compiler.filled_expression(setting.kind, value, self.depth)?;
                self.term_count += term_count;
                self.compiler.faults.spend_work(self.span, term_count);
                self.nested(|_| Some(meaning))
            }
        }
    }

    fn blank_term(&mut self, kind: SettingKind) -> Option<Typed> {
        Some(match kind {
            SettingKind::Number => Typed::Number(Expr::default()),
            // A truth will do for a number too.
            SettingKind::Thing if self.eat(".") => self.name().map(|_| truth(false))?,
            SettingKind::Actor | SettingKind::Marker | SettingKind::Thing => Typed::Place(Place::Me),
            _ => truth(false),
        })
    }

    /// Reads the `== up` or `!= up` after the name of a choice.
    fn choice_test(&mut self, setting: &'c Setting) -> Option<Typed> {
        let start = self.position - setting.name.len();
        let asks_for_same = self.eat("==");
        if !asks_for_same && !self.eat("!=") {
            let option = clip(setting.options.first().map_or("", String::as_str));
            let message = format!("compare a choice with an option, as in `{} == {option}`", clip(&setting.name));
            return self.fail(start, Code::WRONG_TYPE, message);
        }
        let option_start = self.next_start();
        let option = self.name()?;
        if !setting.options.iter().any(|other| other == option) {
            let known = setting.options.iter().map(String::as_str);
            let span = self.span_from(option_start);
            let fault = self.compiler.faults.no_such(span, "choice", option, known);
            self.compiler.faults.add_error(fault);
            return None;
        }
        let is_same = self.value_of(setting).and_then(|value| value.given.value.text()) == Some(option);
        Some(truth(is_same == asks_for_same))
    }

    /// Whether the setting whose name begins at `start` is filled, as a truth.
    pub(super) fn is_filled(&mut self, name: &str, start: usize) -> Option<Expr> {
        self.mention(NameKind::Setting, name, start);
        if let Some(setting) = self.setting_named(name) {
            return Some(constant(!setting.values.is_empty()));
        }
        let known = self.given.settings().into_iter().flat_map(Settings::iter).map(|setting| setting.name.as_str());
        let span = self.span_from(start);
        let fault = self.compiler.faults.no_such(span, NameKind::Setting.name(), name, known);
        self.compiler.faults.add_error(fault);
        None
    }

    /// The position, in its table, of what a setting names. An unfilled one gives a stand-in, and is noted.
    pub(super) fn named_by_setting(&mut self, setting: &'c Setting, kind: NameKind) -> Option<usize> {
        let Some(value) = self.value_of(setting) else {
            self.blank_count += 1;
            return Some(0);
        };
        self.compiler.look_up(kind, value.given.value.text()?, value.given.span)
    }

    /// Whether the name that has just been read means a thing. An actor or a marker of that name comes first, unless
    /// what follows a dot can only be the thing's.
    pub(super) fn means_a_thing(&self, name: &str, full_name: &str) -> bool {
        let compiler = &*self.compiler;
        if !compiler.is_thing(name, self.span) {
            return false;
        }
        let is_a_kind = compiler.names.find_full(NameKind::Actor, full_name).is_some();
        match self.text[self.position..].strip_prefix('.') {
            Some(rest) => !is_a_kind || !is_stat(&rest[..name_length(rest)]),
            None => !is_a_kind && compiler.is_thing_as_place(name, self.span),
        }
    }

    /// The thing of this name or, if a dot and a variable's name come next, that variable.
    ///
    /// If a setting names the thing, a variable that it lacks is reported where that is `filled_at`.
    pub(super) fn thing(&mut self, name: &str, span: Span, filled_at: Option<Span>) -> Option<Typed> {
        let who = Place::Thing(self.compiler.look_up(NameKind::Thing, name, span)?.into());
        let before_dot = self.position;
        if !self.eat(".") {
            return Some(Typed::Place(who));
        }
        let start = self.next_start();
        let wanted = self.name()?;
        if is_stat(wanted) {
            self.position = before_dot;
            return Some(Typed::Place(who));
        }
        let variables = self.compiler.variables_of_thing(name, span);
        self.compiler.faults.spend_work(self.span, variables.len());
        let Some(variable) = variables.iter().find(|variable| variable.name == wanted) else {
            let known = variables.iter().map(|variable| variable.name.as_str());
            let place = filled_at.unwrap_or(self.span_from(start));
            let fault = self.compiler.faults.no_such(place, "variable or stat", wanted, known);
            self.compiler.faults.add_error(fault.prefixed(&format!("in `{}`", clip(name))));
            return None;
        };
        let own_owner = std::mem::replace(&mut self.compiler.scope.owner, variable.owner);
        self.mention(NameKind::LocalVariable, wanted, start);
        self.compiler.scope.owner = own_owner;
        let expr = Expr::VariableOf(who, wanted.into());
        Some(if variable.is_truth { Typed::Truth(expr) } else { Typed::Number(expr) })
    }

    /// Reads a setting's name and the brace after it, if one that shows as words comes next, and gives those words.
    ///
    /// A text may name other settings in its turn.
    pub(super) fn words_in_braces(&mut self) -> Option<SettingWords> {
        let (name, _) = self.text[self.position..].split_once('}')?;
        let setting = self.setting_named(name).filter(|setting| setting.kind.is_words())?;
        let settings = self.given.settings()?;
        self.position += name.len() + 1;
        let Some(words) = self.compiler.words_of_setting(setting, settings) else {
            return Some(SettingWords::Fixed(String::new()));
        };
        if setting.kind == SettingKind::Text {
            return Some(SettingWords::Wording(PartValue { origin: Origin::Among(settings.clone()), ..words }));
        }
        Some(SettingWords::Fixed(words.value.text().unwrap_or("").to_owned()))
    }
}

/// What a setting puts into a wording.
pub(super) enum SettingWords {
    /// Words that are shown as they are.
    Fixed(String),
    /// Words that may have `{expressions}` in them.
    Wording(PartValue),
}
