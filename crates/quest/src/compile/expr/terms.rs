//! What a name in an expression means. The order in `bare_name` is the order in which names hide one another.

use super::functions::{CallArguments, build};
use super::parser::{Parser, Typed};
use crate::compile::spelling::hyphenated;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::paths::is_kdl;
use crate::setting::Settings;
use crate::span::Span;
use crate::tables::{Expr, Place, Stat, TextOperand};
use crate::vocabulary::{Group, NameKind, Word};
use wickmoor_syntax::clip;

const KEYWORDS: [&str; 6] = ["and", "or", "not", "true", "false", "all"];
/// The words without brackets that a quest is free to declare, in which case its own hides them.
const UNRESERVED: [&str; 2] = ["played", "extra-checkpoints"];
/// The most of a quest's own names that a misspelt one is held against.
const MAX_SUGGESTIONS: usize = 1000;

/// The vocabulary's word of this name that takes no brackets.
fn built_in_name(name: &str) -> Option<&'static Word> {
    Group::Expression.words().iter().find(|word| word.parts.is_empty() && word.name == name)
}

/// The same, unless it is one that a quest's own name can hide.
fn reserved_word(name: &str) -> Option<&'static Word> {
    built_in_name(name).filter(|_| !UNRESERVED.contains(&name))
}

/// Whether expressions already use this name. A function is told from a variable by its bracket, so its name is free.
pub fn is_reserved(name: &str) -> bool {
    reserved_word(name).is_some() || KEYWORDS.contains(&name) || is_stat(name)
}

pub(super) fn is_stat(name: &str) -> bool {
    Stat::names_in_expressions().any(|stat| stat == name)
}

/// The stat of this name, of the actor at a place.
fn stat(name: &str, who: Place) -> Option<Expr> {
    match name {
        Stat::MAX_HEALTH_NAME => return Some(Expr::Stat(who, Stat::MaxHealth)),
        Stat::MAX_LIGHT_NAME => return Some(Expr::Stat(who, Stat::MaxLight)),
        _ => {}
    }
    Some(match Stat::ALL.into_iter().find(|stat| stat.word() == name)? {
        Stat::MaxHealth => Expr::Health(who),
        Stat::MaxLight => Expr::Light(who),
        other => Expr::Stat(who, other),
    })
}

fn variable(expr: Expr, is_truth: bool) -> Typed {
    if is_truth { Typed::Truth(expr) } else { Typed::Number(expr) }
}

impl Parser<'_, '_> {
    /// Reads a name or a call, and any `.stat` after it.
    pub(super) fn term(&mut self) -> Option<Typed> {
        let start = self.position;
        let name = self.name()?;
        let is_call = self.text[self.position..].trim_start().starts_with('(');
        let parsed = if is_call { self.call(name, start)? } else { self.bare_name(name, start)? };
        if !self.eat(".") {
            return Some(parsed);
        }
        let who = self.expect_place(parsed, start)?;
        let stat_start = self.position;
        match stat(self.name()?, who) {
            Some(expr) => Some(Typed::Number(expr)),
            None => self.fail_unknown(stat_start, "stat", Stat::names_in_expressions()),
        }
    }

    fn bare_name(&mut self, name: &str, start: usize) -> Option<Typed> {
        if let Some(word) = reserved_word(name) {
            return build(word, CallArguments::default());
        }
        match name {
            "true" => return Some(Typed::Truth(Expr::Number(1.0))),
            "false" => return Some(Typed::Truth(Expr::Number(0.0))),
            _ => {}
        }
        if let Some(setting) = self.setting_named(name).filter(|setting| setting.kind.is_term()) {
            return self.setting_term(setting);
        }
        if let Some(index) = self.compiler.own_variable(name, self.given) {
            self.mention(NameKind::LocalVariable, name, start);
            return Some(variable(Expr::Local(index), self.compiler.scope.variables[index].is_truth));
        }
        let full_name = &*self.compiler.full_name_of_term(name, self.span);
        if let Some(index) = self.compiler.names.find_full(NameKind::Variable, full_name) {
            self.mention(NameKind::Variable, name, start);
            return Some(self.global(index, self.span_from(start)));
        }
        if let Some(expr) = stat(name, Place::Me) {
            return Some(Typed::Number(expr));
        }
        if self.compiler.numbers.contains_key(full_name) {
            self.mention(NameKind::Number, name, start);
            return self.named_number(full_name, start);
        }
        if self.is_in_a_map()
            && let Some(declared) = self.compiler.names.value_spelt_like(name).map(str::to_owned)
        {
            return match self.compiler.names.find_full(NameKind::Variable, &declared) {
                Some(index) => Some(self.global(index, self.span_from(start))),
                None => self.named_number(&declared, start),
            };
        }
        self.name_of_last_resort(name, full_name, start)
    }

    /// A name that is no value of the quest's: a thing, an actor, a marker, or a word that a quest may hide.
    fn name_of_last_resort(&mut self, name: &str, full_name: &str, start: usize) -> Option<Typed> {
        if self.means_a_thing(name, full_name) {
            self.mention(NameKind::Thing, name, start);
            return self.thing(name, self.span_from(start), None);
        }
        if let Some(index) = self.compiler.names.find_full(NameKind::Actor, full_name) {
            self.mention(NameKind::Actor, name, start);
            return Some(Typed::Place(Place::Nearest(index.into())));
        }
        if self.compiler.names.find(NameKind::Marker, name).is_some() {
            self.mention(NameKind::Marker, name, start);
            let index = self.compiler.look_up(NameKind::Marker, name, self.span_from(start))?;
            return Some(Typed::Place(Place::Marker(index.into())));
        }
        if let Some(word) = built_in_name(name) {
            let term = build(word, CallArguments::default());
            self.compiler.tables.has_extra_checkpoints |= matches!(term, Some(Typed::Truth(Expr::ExtraCheckpoints)));
            return term;
        }
        self.report_unknown_name(name, start);
        None
    }

    pub(super) fn global(&mut self, index: usize, span: Span) -> Typed {
        if self.compiler.tables.text_variables.contains_key(&index.into()) {
            return Typed::Text(TextOperand::Variable(index.into()));
        }
        self.compiler.note_use(index.into(), span);
        variable(Expr::Global(index.into()), self.compiler.names.globals[index].is_truth)
    }

    /// Whether the expression is the value of a map's property.
    fn is_in_a_map(&self) -> bool {
        self.compiler.source.path_of(self.span).is_some_and(|path| !is_kdl(path))
    }

    /// Reports a property whose whole value is a name that means nothing yet, as that of an enum is.
    fn report_undeclared_value(&mut self, name: &str, span: Span) {
        let compiler = &mut *self.compiler;
        let usual = hyphenated(name);
        let declared = clip(if is_reserved(&usual) { name } else { &usual });
        let known = compiler.numbers.keys().map(String::as_str).chain(compiler.names.all(NameKind::Variable));
        let remedy = format!("give it a meaning with a line such as `number \"{declared}\" 1`, or with a `flag`");
        let fault = compiler.faults.undeclared(span, name, known, &remedy);
        compiler.faults.add_error(fault);
    }

    fn report_unknown_name(&mut self, name: &str, start: usize) {
        let span = self.span_from(start);
        if let Some(fault) = self.compiler.library_fault_of_term(name, span) {
            return self.compiler.faults.add_error(fault);
        }
        if self.is_in_a_map() && self.text.trim() == name {
            return self.report_undeclared_value(name, span);
        }
        if let Some(setting) = self.setting_named(name) {
            let message = format!(
                "the setting `{}` is of the kind `{}`, which cannot stand here",
                clip(name),
                setting.kind.name()
            );
            return self.compiler.faults.error(span, Code::WRONG_TYPE, message);
        }
        if self.compiler.names.find_at(NameKind::Item, name, span).is_some() {
            let name = clip(name);
            let message = format!("`{name}` is an item; ask `has({name})`, or count it with `owned({name})`");
            return self.compiler.faults.error(span, Code::WRONG_TYPE, message);
        }
        let settings = self.given.settings().into_iter().flat_map(Settings::iter).map(|setting| setting.name.as_str());
        let compiler = &mut *self.compiler;
        let own = compiler.scope.variable_names().chain(compiler.numbers.keys().map(String::as_str));
        let kinds = [NameKind::Variable, NameKind::Marker, NameKind::Actor];
        let declared = kinds.into_iter().flat_map(|kind| compiler.names.all_at(kind, span));
        let mut known: Vec<&str> = settings.chain(own).chain(declared).take(MAX_SUGGESTIONS).collect();
        for built_in in Stat::names_in_expressions().chain(Group::Expression.words().iter().map(|word| word.name)) {
            known.push(built_in);
        }

        let fault = if known.contains(&name) {
            Fault::new(span, Code::MALFORMED_EXPRESSION, format!("`{name}` needs brackets, as in `{name}(...)`"))
        } else if let Some((left, right)) = name.rsplit_once('-')
            && known.contains(&left)
            && (known.contains(&right) || right.parse::<f32>().is_ok())
        {
            let spaced = format!("{left} - {right}");
            let message = format!("to subtract, put spaces round the minus: `{spaced}`");
            Fault::new(span, Code::MALFORMED_EXPRESSION, message).substituting(name, &spaced)
        } else {
            let fault = compiler.faults.no_such(span, "name", name, known);
            compiler.suggesting_use(fault, NameKind::Actor, name)
        };
        compiler.faults.add_error(fault);
    }
}
