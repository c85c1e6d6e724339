//! The grammar of expressions: operators, brackets and numbers.

use super::parser::{Parser, Typed};
use crate::diagnostic::Code;
use crate::literal;
use crate::tables::{Binary, Expr, MAX_NUMBER, Stat, Unary};
use wickmoor_syntax::Value;

const COMPARISONS: [(&str, Binary); 6] = [
    ("<=", Binary::AtMost),
    (">=", Binary::AtLeast),
    ("==", Binary::Equal),
    ("!=", Binary::Unequal),
    ("<", Binary::Less),
    (">", Binary::Greater),
];
const SUMS: [(&str, Binary); 2] = [("+", Binary::Add), ("-", Binary::Subtract)];
const PRODUCTS: [(&str, Binary); 2] = [("*", Binary::Multiply), ("/", Binary::Divide)];
const MILLISECONDS_PER_SECOND: f64 = 1000.0;

/// A rule of the grammar, which reads the operands of a looser one.
type Rule<'c, 'a> = fn(&mut Parser<'c, 'a>) -> Option<Typed>;

impl<'c, 'a> Parser<'c, 'a> {
    /// Reads the whole of a value.
    pub(super) fn whole_value(&mut self, value: &Value) -> Option<Typed> {
        match value {
            Value::Number(number) => return Some(Typed::Number(Expr::Number(*number))),
            Value::Switch(_) => return Some(Typed::Truth(Expr::Number(literal::number(value)?))),
            _ => {}
        }
        let parsed = self.expression()?;
        if self.skip_spaces().is_empty() { Some(parsed) } else { self.fail_unexpected("an operator") }
    }

    /// Reads as much as makes one expression. From the loosest to the tightest, its operators are `or`, `and`, `not`,
    /// the comparisons, `+` and `-`, and `*` and `/`.
    pub(super) fn expression(&mut self) -> Option<Typed> {
        self.logic("or", Binary::Or, |parser| parser.logic("and", Binary::And, Parser::comparison))
    }

    /// Moves past any spaces, and gives the position of what follows.
    pub(super) fn next_start(&mut self) -> usize {
        self.skip_spaces();
        self.position
    }

    fn eat_operator(&mut self, operators: &[(&'static str, Binary)]) -> Option<(&'static str, Binary)> {
        for &(token, operator) in operators {
            if self.eat(token) {
                return Some((token, operator));
            }
        }
        None
    }

    fn logic(&mut self, keyword: &str, operator: Binary, operand: Rule<'c, 'a>) -> Option<Typed> {
        let start = self.next_start();
        let mut left = operand(self)?;
        let mut first_operand = Some(start..self.position);
        while self.eat(keyword) {
            if let Some(bytes) = first_operand.take() {
                self.note_clause(bytes, &left);
            }
            let right_start = self.position;
            let right = operand(self)?;
            self.note_clause(right_start..self.position, &right);
            left =
                Typed::Truth(Expr::binary(operator, self.expect_truth(left, start)?, self.expect_truth(right, start)?));
        }
        Some(left)
    }

    fn comparison(&mut self) -> Option<Typed> {
        let start = self.next_start();
        if self.eat("not") {
            let operand_start = self.position;
            let operand = self.nested(Parser::comparison)?;
            self.note_clause(operand_start..self.position, &operand);
            return Some(Typed::Truth(Expr::unary(Unary::Not, self.expect_truth(operand, start)?)));
        }
        let mut left = self.sum()?;
        while let Some((token, operator)) = self.eat_operator(&COMPARISONS) {
            let right_start = self.position;
            let right = resolve_percent(self.sum()?, &left);
            left = resolve_percent(left, &right);
            self.note_clause(start..right_start - token.len(), &left);
            self.note_clause(right_start..self.position, &right);
            if self.skip_spaces().starts_with(['<', '>']) {
                let message = "compare two things at a time, as in `1 < x and x < 2`";
                return self.fail(start, Code::MALFORMED_EXPRESSION, message);
            }
            left = Typed::Truth(self.compare(operator, left, right, start)?);
        }
        Some(left)
    }

    fn sum(&mut self) -> Option<Typed> {
        self.arithmetic(&SUMS, |parser| parser.arithmetic(&PRODUCTS, |parser| parser.nested(Parser::operand)))
    }

    fn arithmetic(&mut self, operators: &[(&'static str, Binary)], operand: Rule<'c, 'a>) -> Option<Typed> {
        let start = self.next_start();
        let mut left = operand(self)?;
        while let Some((_, operator)) = self.eat_operator(operators) {
            let right = operand(self)?;
            left = Typed::Number(self.apply_to_numbers(operator, left, right, start)?);
        }
        Some(left)
    }

    pub(super) fn apply_to_numbers(
        &mut self,
        operator: Binary,
        left: Typed,
        right: Typed,
        start: usize,
    ) -> Option<Expr> {
        Some(Expr::binary(operator, self.expect_number(left, start)?, self.expect_number(right, start)?))
    }

    /// Reads a number, a name, a call, something in brackets, or one of these with a sign before it.
    fn operand(&mut self) -> Option<Typed> {
        let start = self.next_start();
        if self.eat("-") {
            let operand = self.nested(Parser::operand)?;
            return Some(Typed::Number(Expr::unary(Unary::Negate, self.expect_number(operand, start)?)));
        }
        if self.eat("+") {
            let operand = self.nested(Parser::operand)?;
            return Some(Typed::Number(self.expect_number(operand, start)?));
        }
        if self.eat("'") {
            return self.quoted_words(start);
        }
        if self.eat("(") {
            let inner = self.expression()?;
            return if self.eat(")") { Some(inner) } else { self.fail_unexpected("a closing bracket") };
        }
        if self.text[start..].starts_with(is_in_number) { self.number_with_unit() } else { self.term() }
    }

    fn number_with_unit(&mut self) -> Option<Typed> {
        let start = self.position;
        let after_digits = self.text[start..].trim_start_matches(is_in_number);
        self.position = self.text.len() - after_digits.len();
        let number = match self.text[start..self.position].parse::<f64>() {
            Ok(number) if number <= MAX_NUMBER => number,
            _ => return self.fail(start, Code::MALFORMED_EXPRESSION, "this is not a number within a billion of 0"),
        };
        if self.eat("%") {
            return Some(Typed::Percent(number / 100.0));
        }
        if self.eat("ms") {
            return Some(Typed::Number(Expr::Number(number / MILLISECONDS_PER_SECOND)));
        }
        let has_unit = self.eat("s") || self.eat("turns") || self.eat("turn");
        if !has_unit && after_digits.starts_with(char::is_alphabetic) {
            return self.fail(start, Code::MALFORMED_EXPRESSION, "a number's unit can be `s`, `ms`, ` turns` or `%`");
        }
        Some(Typed::Number(Expr::Number(number)))
    }
}

fn is_in_number(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '.'
}

/// A percentage that is compared with health or light is of the most that it can be. Anything else is left as it is.
fn resolve_percent(side: Typed, other_side: &Typed) -> Typed {
    let Typed::Percent(share) = side else { return side };
    let most = match other_side {
        Typed::Number(Expr::Health(who)) => Expr::Stat(who.clone(), Stat::MaxHealth),
        Typed::Number(Expr::Light(who)) => Expr::Stat(who.clone(), Stat::MaxLight),
        _ => return side,
    };
    Typed::Number(Expr::binary(Binary::Multiply, Expr::Number(share), most))
}
