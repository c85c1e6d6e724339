//! Conditions: `In('state')`, `true` and `false`, with `!`, `&&`, `||` and brackets.

use crate::chart::{Chart, StateId};
use crate::machine::Machine;

/// How deeply brackets and `!` can nest. The parser recurses on them.
const MAX_DEPTH: usize = 64;
/// How much of a condition a message quotes.
const MAX_QUOTED_CHARS: usize = 40;

/// A question about a machine's active states. `true` is all of nothing, and `false` is any of nothing.
#[derive(Debug)]
pub(super) enum Condition {
    In(StateId),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// A reason why a `cond` cannot be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum ConditionError {
    #[error("a `cond` can hold only In('state'), !, && and ||; it stops making sense at `{0}`")]
    UnexpectedText(String),
    #[error("this `cond` is nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("In() names no state `{0}`")]
    UnknownState(String),
}

impl Condition {
    pub(super) fn parse(text: &str, chart: &Chart) -> Result<Condition, ConditionError> {
        let mut parser = Parser { unread: text, chart };
        let condition = parser.disjunction(0)?;
        if parser.unread.trim().is_empty() { Ok(condition) } else { Err(parser.unexpected_text()) }
    }

    pub(super) fn holds(&self, machine: &Machine) -> bool {
        match self {
            Condition::In(state) => machine.is_in(*state),
            Condition::Not(inner) => !inner.holds(machine),
            Condition::All(parts) => parts.iter().all(|part| part.holds(machine)),
            Condition::Any(parts) => parts.iter().any(|part| part.holds(machine)),
        }
    }
}

/// A recursive-descent parser of one condition.
struct Parser<'a> {
    unread: &'a str,
    chart: &'a Chart,
}

impl Parser<'_> {
    /// Passes over `token` if it comes next, and says whether it did.
    fn eat(&mut self, token: &str) -> bool {
        let Some(after_token) = self.unread.trim_start().strip_prefix(token) else { return false };
        self.unread = after_token;
        true
    }

    fn expect(&mut self, token: &str) -> Result<(), ConditionError> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected_text()) }
    }

    fn unexpected_text(&self) -> ConditionError {
        ConditionError::UnexpectedText(self.unread.trim().chars().take(MAX_QUOTED_CHARS).collect())
    }

    /// Reads parts that are joined by `||`.
    fn disjunction(&mut self, depth: usize) -> Result<Condition, ConditionError> {
        let mut parts = vec![self.conjunction(depth)?];
        while self.eat("||") {
            parts.push(self.conjunction(depth)?);
        }
        Ok(Condition::Any(parts))
    }

    /// Reads parts that are joined by `&&`.
    fn conjunction(&mut self, depth: usize) -> Result<Condition, ConditionError> {
        let mut parts = vec![self.term(depth)?];
        while self.eat("&&") {
            parts.push(self.term(depth)?);
        }
        Ok(Condition::All(parts))
    }

    fn term(&mut self, depth: usize) -> Result<Condition, ConditionError> {
        if depth > MAX_DEPTH {
            Err(ConditionError::TooDeep)
        } else if self.eat("!") {
            Ok(Condition::Not(Box::new(self.term(depth + 1)?)))
        } else if self.eat("true") {
            Ok(Condition::All(Vec::new()))
        } else if self.eat("false") {
            Ok(Condition::Any(Vec::new()))
        } else if self.eat("(") {
            let inner = self.disjunction(depth + 1)?;
            self.expect(")")?;
            Ok(inner)
        } else {
            self.state_test()
        }
    }

    /// Reads `In('state')`.
    fn state_test(&mut self) -> Result<Condition, ConditionError> {
        self.expect("In")?;
        self.expect("(")?;
        let Some((quoted_name, after_bracket)) = self.unread.split_once(')') else {
            return Err(self.unexpected_text());
        };
        self.unread = after_bracket;
        let name = quoted_name.trim().trim_matches(['\'', '"']);
        match self.chart.find(name) {
            Some(state) => Ok(Condition::In(state)),
            None => Err(ConditionError::UnknownState(name.to_owned())),
        }
    }
}
