//! A language's plural rule, as a PO file's `Plural-Forms` gives it: `nplurals=2; plural=(n > 1);`.

/// No language has more forms than this.
const MAX_FORMS: usize = 6;
/// The longest real rule is some 500 letters long. The limit also bounds how deeply a rule can nest.
const MAX_LETTERS: usize = 600;

/// C's binary operators, from those that bind least tightly. Each comes before any that it begins with.
const OPERATORS: [&[(&str, Operator)]; 6] = [
    &[("||", |left, right| u64::from(left != 0 || right != 0))],
    &[("&&", |left, right| u64::from(left != 0 && right != 0))],
    &[("==", |left, right| u64::from(left == right)), ("!=", |left, right| u64::from(left != right))],
    &[
        ("<=", |left, right| u64::from(left <= right)),
        (">=", |left, right| u64::from(left >= right)),
        ("<", |left, right| u64::from(left < right)),
        (">", |left, right| u64::from(left > right)),
    ],
    &[("+", u64::wrapping_add), ("-", u64::wrapping_sub)],
    &[
        ("*", u64::wrapping_mul),
        ("/", |left, right| left.checked_div(right).unwrap_or(0)),
        ("%", |left, right| left.checked_rem(right).unwrap_or(0)),
    ],
];

type Operator = fn(u64, u64) -> u64;

/// Which of a language's plural forms each count takes.
#[derive(Clone, Debug)]
pub struct PluralRule {
    form_count: usize,
    choice: Expression,
}

/// Why a plural rule cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum PluralError {
    /// It has no `nplurals`, or one out of range.
    #[error("`Plural-Forms` needs an `nplurals=` from 1 to {MAX_FORMS}, as in `nplurals=2; plural=(n != 1);`")]
    FormCount,
    /// It has no `plural`, or one that is no expression.
    #[error("`Plural-Forms` needs a `plural=` that is an expression of `n`, as in `nplurals=2; plural=(n != 1);`")]
    Expression,
}

#[derive(Clone, Debug)]
enum Expression {
    Count,
    Number(u64),
    Not(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
}

impl PluralRule {
    /// Reads the value of a `Plural-Forms` field.
    pub fn parse(field: &str) -> Result<PluralRule, PluralError> {
        let field: String = field.split_whitespace().collect();
        let setting = |name: &str| field.split(';').find_map(|part| part.strip_prefix(name));
        let form_count = setting("nplurals=").and_then(|number| number.parse().ok());
        let form_count = form_count.filter(|count| (1..=MAX_FORMS).contains(count)).ok_or(PluralError::FormCount)?;
        let text = setting("plural=").filter(|text| text.len() <= MAX_LETTERS).ok_or(PluralError::Expression)?;
        let mut parser = Parser { rest: text };
        match parser.conditional() {
            Some(choice) if parser.rest.is_empty() => Ok(PluralRule { form_count, choice }),
            _ => Err(PluralError::Expression),
        }
    }

    /// How many forms the language has.
    pub fn form_count(&self) -> usize {
        self.form_count
    }

    /// The form that a count takes, from 0.
    pub fn form_of(&self, count: u64) -> usize {
        self.choice.value(count).min(self.form_count as u64 - 1) as usize
    }
}

impl Expression {
    fn value(&self, count: u64) -> u64 {
        match self {
            Expression::Count => count,
            Expression::Number(number) => *number,
            Expression::Not(operand) => u64::from(operand.value(count) == 0),
            Expression::Binary(operator, sides) => operator(sides[0].value(count), sides[1].value(count)),
            Expression::Conditional(parts) => {
                let [condition, then, otherwise] = &**parts;
                if condition.value(count) != 0 { then.value(count) } else { otherwise.value(count) }
            }
        }
    }
}

struct Parser<'a> {
    /// What is still to be read. It has no spaces.
    rest: &'a str,
}

impl Parser<'_> {
    fn conditional(&mut self) -> Option<Expression> {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Some(condition);
        }
        let then = self.conditional()?;
        if !self.eat(":") {
            return None;
        }
        Some(Expression::Conditional(Box::new([condition, then, self.conditional()?])))
    }

    /// Reads operands that are joined by operators from this level of [`OPERATORS`] on.
    fn binary(&mut self, least_level: usize) -> Option<Expression> {
        let mut left = self.operand()?;
        while let Some((level, operator)) = self.eat_operator(least_level) {
            left = Expression::Binary(operator, Box::new([left, self.binary(level + 1)?]));
        }
        Some(left)
    }

    fn eat_operator(&mut self, least_level: usize) -> Option<(usize, Operator)> {
        for (level, operators) in OPERATORS.iter().enumerate().skip(least_level) {
            if let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.eat(sign)) {
                return Some((level, operator));
            }
        }
        None
    }

    fn operand(&mut self) -> Option<Expression> {
        if self.eat("n") {
            return Some(Expression::Count);
        }
        if self.eat("!") {
            return Some(Expression::Not(Box::new(self.operand()?)));
        }
        if self.eat("(") {
            let inner = self.conditional()?;
            return self.eat(")").then_some(inner);
        }
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        Some(Expression::Number(digits.parse().ok()?))
    }

    fn eat(&mut self, sign: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(sign) else { return false };
        self.rest = rest;
        true
    }
}
