//! Compiling a line by the kinds of its parts.

use super::Compiler;
use crate::line::Line;
use crate::tables::*;
use crate::vocabulary::Part;

impl Compiler<'_> {
    pub(super) fn phrase(&mut self, line: &Line) -> Phrase {
        let own = line.word.parts.iter().filter(|part| !part.shared);
        Phrase {
            word: line.name(),
            parts: own.filter_map(|part| Some((&part.name[..], self.part(line, part)?))).collect(),
        }
    }

    fn part(&mut self, line: &Line, Part { name, kind, .. }: &Part) -> Option<Term> {
        let plain = || line.maybe_text(name).map(|text| Term::Words(Wording(vec![(text.to_owned(), None)])));
        match &kind[..] {
            "number" | "whole" | "time" | "switch" => line.exact(name).map(Expr::Number).map(Term::Amount),
            "amount" => self.maybe_amount(line, name).map(Term::Amount),
            "condition" => self.condition(line, name).map(Term::Amount),
            "text" | "name" => plain(),
            choices if choices.contains('|') => plain(),
            "wording" => Some(Term::Words(self.wording(line, name))),
            "colour" => line.maybe_colour(name).map(Term::Colour),
            "place" => self.maybe_place(line, name).map(Term::Place),
            "who" => self.who(line, name).map(Term::Who),
            _ => self.maybe_id(line, name).map(Term::Id),
        }
    }
}
