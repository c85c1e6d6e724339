//! Compiling an argument that is an expression, or holds some. There is a method for each kind of part.

use super::parser::Parser;
use super::terms::is_reserved;
use crate::compile::compiler::Compiler;
use crate::line::Argument;
use crate::tables::{Clause, Expr, Guarded, Place, Who, Wording};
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
        if name == "all" {
            return Some(Who::All);
        }
        if let Some(kind) = self.names.find_full(NameKind::Actor, &self.full_name_of_term(name, argument.span()))
            && !is_reserved(name)
        {
            self.mention(NameKind::Actor, argument);
            return Some(Who::Every(kind.into()));
        }
        self.optional_place(argument.read_as()).map(Who::One)
    }

    /// A text with `{expressions}` in it.
    pub(in crate::compile) fn wording(&mut self, argument: Argument<Wording>) -> Wording {
        let Some(given) = argument.given else { return Wording::default() };
        let written = argument.text_or_empty();
        let mut parser = Parser::new(self, given);
        let mut pieces = Vec::new();
        let mut values = Vec::new();
        while let Some((piece, _)) = written[parser.position..].split_once('{') {
            parser.position += piece.len() + 1;
            let start = parser.position;
            let Some(value) = parser.expression().and_then(|parsed| parser.expect_number(parsed, start)) else { break };
            if !parser.eat("}") {
                parser.fail_unexpected::<()>("a closing }");
            }
            pieces.push(piece);
            values.push(value);
        }
        pieces.push(&written[parser.position..]);
        Wording { text: self.texts.add(written, &pieces, given.span), values }
    }
}
