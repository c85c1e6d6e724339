//! Compiling an argument that is an expression, or holds some. There is a method for each kind of part.

use super::parser::Parser;
use super::terms::is_reserved;
use crate::compile::compiler::Compiler;
use crate::line::Argument;
use crate::tables::{Clause, Expr, Guarded, Place, Who};
use crate::vocabulary::NameKind;
use crate::words::kinds::{Amount, Condition};

impl Compiler<'_> {
    /// The number that a needed argument gives, or a stand-in.
    pub(in crate::compile) fn amount(&mut self, argument: Argument<Amount>) -> Expr {
        self.optional_amount(argument).unwrap_or(Expr::Number(0.0))
    }

    pub(in crate::compile) fn optional_amount(&mut self, argument: Argument<Amount>) -> Option<Expr> {
        let given = argument.given?;
        let mut parser = Parser::new(self, given);
        let parsed = parser.whole_value(&given.value)?;
        parser.expect_number(parsed, 0)
    }

    pub(in crate::compile) fn condition(&mut self, argument: Argument<Condition>) -> Option<Expr> {
        let given = argument.given?;
        let mut parser = Parser::new(self, given);
        let parsed = parser.whole_value(&given.value)?;
        parser.expect_truth(parsed, 0)
    }

    /// A condition, together with its parts.
    pub(in crate::compile) fn condition_with_clauses(
        &mut self,
        argument: Argument<Condition>,
    ) -> Option<(Expr, Vec<Clause>)> {
        let given = argument.given?;
        let mut parser = Parser { clauses: Some(Vec::new()), ..Parser::new(self, given) };
        let parsed = parser.whole_value(&given.value)?;
        parser.note_clause(0..parser.position, &parsed);
        Some((parser.expect_truth(parsed, 0)?, parser.clauses?))
    }

    /// `value`, to count only while the condition holds.
    pub(in crate::compile) fn guarded<T>(&mut self, condition: Argument<Condition>, value: T) -> Guarded<T> {
        Guarded { only_if: self.condition(condition), value }
    }

    /// The place that a needed argument gives, or a stand-in.
    pub(in crate::compile) fn place(&mut self, argument: Argument<Place>) -> Place {
        self.optional_place(argument).unwrap_or(Place::Me)
    }

    pub(in crate::compile) fn optional_place(&mut self, argument: Argument<Place>) -> Option<Place> {
        let given = argument.given?;
        let mut parser = Parser::new(self, given);
        let parsed = parser.whole_value(&given.value)?;
        parser.expect_place(parsed, 0)
    }

    /// The actors that a needed argument gives, or a stand-in.
    pub(in crate::compile) fn who(&mut self, argument: Argument<Who>) -> Who {
        self.optional_who(argument).unwrap_or(Who::One(Place::Me))
    }

    pub(in crate::compile) fn optional_who(&mut self, argument: Argument<Who>) -> Option<Who> {
        let name = argument.text()?.trim();
        let is_setting = argument.given?.setting().is_some_and(|setting| setting.kind.is_term());
        if name == "all" {
            return Some(Who::All);
        }
        if let Some(kind) = self.names.find_full(NameKind::Actor, &self.full_name_of_term(name, argument.span()))
            && !is_reserved(name)
            && !is_setting
        {
            self.mention(NameKind::Actor, argument);
            return Some(Who::Every(kind.into()));
        }
        if self.is_thing(name, argument.span()) && !is_reserved(name) && !is_setting {
            self.mention(NameKind::Thing, argument);
            return Some(Who::One(Place::Thing(self.look_up_thing(name, argument.span())?.into())));
        }
        self.optional_place(argument.read_as()).map(Who::One)
    }
}
