//! Conditions: `In('state')`, `true` and `false`, with `!`, `&&`, `||` and brackets.

use crate::{Chart, Machine, StateId};

const MAX_DEPTH: usize = 64;

#[derive(Debug)]
pub(super) enum Condition {
    In(StateId),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub(super) fn parse(text: &str, chart: &Chart) -> Result<Condition, String> {
        let mut parser = Parser { rest: text, chart };
        let condition = parser.any(0)?;
        if parser.rest.trim().is_empty() { Ok(condition) } else { Err(parser.confused()) }
    }

    pub(super) fn holds(&self, machine: &Machine) -> bool {
        match self {
            Condition::In(state) => machine.is_in(*state),
            Condition::Not(inner) => !inner.holds(machine),
            Condition::All(parts) => parts.iter().all(|p| p.holds(machine)),
            Condition::Any(parts) => parts.iter().any(|p| p.holds(machine)),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    chart: &'a Chart,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.confused()) }
    }

    fn confused(&self) -> String {
        let near: String = self.rest.trim().chars().take(40).collect();
        format!("a `cond` can hold only In('state'), !, && and ||; it stops making sense at `{near}`")
    }

    fn any(&mut self, depth: usize) -> Result<Condition, String> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.eat("||") {
            let mut parts = Vec::new();
            while parts.is_empty() || self.eat("&&") {
                parts.push(self.single(depth)?);
            }
            alternatives.push(Condition::All(parts));
        }
        Ok(Condition::Any(alternatives))
    }

    fn single(&mut self, depth: usize) -> Result<Condition, String> {
        if depth > MAX_DEPTH {
            Err(format!("this `cond` is nested more than {MAX_DEPTH} deep"))
        } else if self.eat("!") {
            Ok(Condition::Not(Box::new(self.single(depth + 1)?)))
        } else if self.eat("true") {
            Ok(Condition::All(Vec::new()))
        } else if self.eat("false") {
            Ok(Condition::Any(Vec::new()))
        } else if self.eat("(") {
            let inner = self.any(depth + 1)?;
            self.expect(")").map(|()| inner)
        } else {
            self.expect("In")?;
            self.expect("(")?;
            let (quoted, rest) = self.rest.split_once(')').ok_or_else(|| self.confused())?;
            self.rest = rest;
            let name = quoted.trim().trim_matches(['\'', '"']);
            self.chart.find(name).map(Condition::In).ok_or_else(|| format!("In() names no state `{name}`"))
        }
    }
}
