//! `number` declarations: names for expressions. Each is parsed once, when it is first needed.

use super::parser::{Parser, Typed};
use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::line::PartValue;
use crate::vocabulary::NameKind;
use crate::words::top;
use wickmoor_syntax::clip;

/// How far a `number` has been worked out.
pub(in crate::compile) enum NamedNumber {
    /// It has not been parsed. Its value is `None` if that was reported as wrong or missing.
    Waiting(Option<PartValue>),
    /// It is being parsed, so coming to it again means a circle.
    InProgress,
    Ready(ParsedNumber),
}

/// What a `number` stands for.
#[derive(Clone, Default)]
pub(in crate::compile) struct ParsedNumber {
    meaning: Option<Typed>,
    term_count: usize,
}

impl Compiler<'_> {
    pub(in crate::compile) fn named_numbers(&mut self, lines: &[top::Number]) {
        for line in lines {
            let name = line.name().text_or_empty();
            self.check_usable(line.name());
            self.mention_declaration(line);
            self.names.add_value_spelling(NameKind::Number, name);
            if let Some(index) = self.names.find_full(NameKind::Variable, name) {
                let message = format!("`{}` is also a flag or variable; rename one", clip(name));
                let fault = Fault::new(line.name().span(), Code::DUPLICATE, message);
                self.faults.add_error(fault.related(self.names.globals[index].span, "the other is here"));
            }
            self.numbers.insert(name.to_owned(), NamedNumber::Waiting(line.is().given.cloned()));
        }
        for line in lines {
            self.work_out(line.name().text_or_empty(), 0);
        }
    }

    /// `depth` is how deep the expression that needs it has come.
    fn work_out(&mut self, name: &str, depth: usize) -> ParsedNumber {
        let parsed = match self.numbers.insert(name.to_owned(), NamedNumber::InProgress) {
            Some(NamedNumber::Ready(parsed)) => parsed,
            Some(NamedNumber::Waiting(Some(given))) => {
                let mut parser = Parser { depth, ..Parser::new(self, &given) };
                let meaning = parser.whole_value(&given.value);
                ParsedNumber { meaning, term_count: parser.term_count }
            }
            _ => ParsedNumber::default(),
        };
        self.numbers.insert(name.to_owned(), NamedNumber::Ready(parsed.clone()));
        parsed
    }
}

impl Parser<'_, '_> {
    /// What the `number` whose name begins at `start` stands for.
    pub(super) fn named_number(&mut self, name: &str, start: usize) -> Option<Typed> {
        if matches!(self.compiler.numbers.get(name), Some(NamedNumber::InProgress)) {
            let message = format!("`{}` is worked out from itself; break the circle", clip(name));
            return self.fail(start, Code::CIRCLE, message);
        }
        if self.compiler.faults.is_refused() {
            return None;
        }
        let ParsedNumber { meaning, term_count } = self.compiler.work_out(name, self.depth);
        self.term_count += term_count;
        self.compiler.faults.spend_work(self.span, term_count);
        self.nested(|_| meaning)
    }
}
