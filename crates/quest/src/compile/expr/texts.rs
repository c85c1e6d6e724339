//! Texts in expressions: words in single quotes, comparing two texts, and showing one.

use super::parser::{Parser, Typed};
use crate::diagnostic::Code;
use crate::tables::{Binary, Expr, TextOperand, Unary};

impl Parser<'_, '_> {
    /// Reads words up to a closing quote. The opening one is at `start`. Two quotes together stand for one.
    pub(super) fn quoted_words(&mut self, start: usize) -> Option<Typed> {
        let mut words = String::new();
        while let Some((piece, after)) = self.text[self.position..].split_once('\'') {
            words += piece;
            self.position += piece.len() + 1;
            if !after.starts_with('\'') {
                return Some(Typed::Text(TextOperand::Quoted(words)));
            }
            words.push('\'');
            self.position += 1;
        }
        self.position = self.text.len();
        self.fail(start, Code::MALFORMED_EXPRESSION, "these words need a closing ' after them")
    }

    /// A comparison of two numbers, or of two texts.
    pub(super) fn compare(&mut self, operator: Binary, left: Typed, right: Typed, start: usize) -> Option<Expr> {
        let same = match [left, right] {
            [Typed::Text(left), Typed::Text(right)] => Expr::SameText(Box::new([left, right])),
            [Typed::Text(_), _] | [_, Typed::Text(_)] => {
                let message = "a text can be compared only with another, or with words in single quotes, as in `'12'`";
                return self.fail(start, Code::WRONG_TYPE, message);
            }
            [left, right] => return self.apply_to_numbers(operator, left, right, start),
        };
        match operator {
            Binary::Equal => Some(same),
            Binary::Unequal => Some(Expr::unary(Unary::Not, same)),
            _ => self.fail(start, Code::WRONG_TYPE, "texts can be compared only with `==` or `!=`"),
        }
    }

    /// What was parsed from `start` on, as something to fill a gap in a wording: a number or a `text` variable.
    pub(super) fn expect_shown(&mut self, parsed: Typed, start: usize) -> Option<Expr> {
        match parsed {
            Typed::Text(TextOperand::Variable(global)) => Some(Expr::Text(global)),
            other => self.expect_number(other, start),
        }
    }
}
