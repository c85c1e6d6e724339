//! The grammar and types of expressions. What their names mean is in `terms`.

use super::Compiler;
use crate::diagnostic::clip;
use crate::line::{Given, Line, MAX_NUMBER};
use crate::syntax::{Span, Value};
use crate::tables::*;

const MAX_DEPTH: usize = 32;
/// Counted through named numbers, which could otherwise double at every step.
const MAX_TERMS: usize = 400;

/// Binary operators from loosest to tightest.
const LEVELS: [&[(&str, Binary)]; 5] = [
    &[("or", Binary::Or)],
    &[("and", Binary::And)],
    &[
        ("<=", Binary::AtMost),
        (">=", Binary::AtLeast),
        ("==", Binary::Equal),
        ("!=", Binary::Unequal),
        ("<", Binary::Less),
        (">", Binary::Greater),
    ],
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[("*", Binary::Multiply), ("/", Binary::Divide)],
];
const COMPARISON: usize = 2;

#[derive(Clone)]
pub(super) enum Typed {
    Number(Expr),
    Truth(Expr),
    Percent(f64),
    Place(Place),
}

pub(super) enum NamedNumber {
    Waiting(Line),
    Working,
    /// With its count of terms.
    Ready(Option<Typed>, usize),
}

/// Every `None` in here follows a reported error.
pub(super) struct Parser<'c, 'a> {
    pub c: &'c mut Compiler<'a>,
    text: &'c str,
    pub at: usize,
    span: Span,
    /// Where `text` begins in the file, unless escapes have moved things.
    offset: Option<u32>,
    depth: usize,
    terms: usize,
}

/// A hyphen belongs to a name when a letter or digit follows it.
pub(super) fn name_length(text: &str) -> usize {
    // A letter in another encoding is warned of once, and does not also break every name that it is in.
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    let part = |c: char| is_letter(c) || c.is_numeric() || c == '_';
    if !text.starts_with(is_letter) {
        return 0;
    }
    let ends = |&(at, c): &(usize, char)| !(part(c) || c == '-' && text[at + 1..].starts_with(part));
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

impl<'c, 'a> Parser<'c, 'a> {
    fn new(c: &'c mut Compiler<'a>, given: &'c Given, depth: usize) -> Self {
        let (text, span) = (given.value.text().unwrap_or_default(), given.span);
        let written = c
            .source
            .files
            .get(span.file as usize)
            .and_then(|f| str::from_utf8(f.bytes.get(span.start as usize..span.end as usize)?).ok());
        let exact = written.and_then(|w| w.strip_suffix('"')).is_some_and(|w| w.ends_with(text));
        Parser { c, text, at: 0, span, offset: exact.then(|| span.end - 1 - text.len() as u32), depth, terms: 0 }
    }

    pub(super) fn span_from(&self, start: usize) -> Span {
        let within = |offset| Span { start: offset + start as u32, end: offset + self.at as u32, ..self.span };
        self.offset.map_or(self.span, within)
    }

    /// `name` begins at `start`.
    pub(super) fn mention(&mut self, kind: &str, name: &str, start: usize) {
        self.c.mention_at(kind, name, self.span, start);
    }

    /// Keeps a part of a condition, unless it is a plain number.
    fn note(&mut self, text: std::ops::Range<usize>, it: &Typed) {
        let (value, is_truth) = match it {
            Typed::Number(Expr::Number(_)) if !self.text[text.clone()].trim().starts_with(char::is_alphabetic) => {
                return;
            }
            Typed::Number(value) => (value, false),
            Typed::Truth(value) => (value, true),
            _ => return,
        };
        let text = self.text[text].trim();
        if !self.c.clauses.iter().any(|clause| clause.text == text) {
            self.c.clauses.push(Clause { text: text.to_owned(), value: value.clone(), is_truth });
        }
    }

    pub(super) fn fail<T>(&mut self, start: usize, message: impl Into<String>) -> Option<T> {
        self.c.faults.error(self.span_from(start), message);
        None
    }

    pub(super) fn rest(&mut self) -> &'c str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let rest = self.rest();
        let found = rest.starts_with(token) && (name_length(token) == 0 || name_length(rest) == token.len());
        self.at += if found { token.len() } else { 0 };
        found
    }

    pub(super) fn name(&mut self) -> Option<&'c str> {
        let rest = self.rest();
        match name_length(rest) {
            0 => self.unexpected("a number or a name"),
            length => {
                self.at += length;
                Some(&rest[..length])
            }
        }
    }

    pub(super) fn unexpected<T>(&mut self, wanted: &str) -> Option<T> {
        let (rest, start) = (self.rest(), self.at);
        self.at = self.text.len();
        let slips = [
            (",", "for a place, write `point(x, y)`"),
            ("%", "for what is left after dividing, write `remainder(a, b)`"),
            ("&", "write `and`"),
            ("|", "write `or`"),
            ("!", "write `not`"),
            ("=", "write `==` to compare"),
        ];
        match slips.iter().find(|(slip, _)| rest.starts_with(slip)) {
            Some((_, remedy)) => self.fail(start, *remedy),
            None if rest.is_empty() => self.fail(0, format!("this stops short; {wanted} should follow")),
            None => self.fail(start, format!("{wanted} should come here, not `{}`", clip(rest))),
        }
    }

    fn whole(&mut self, value: &Value) -> Option<Typed> {
        match value {
            Value::Number(number) => Some(Typed::Number(Expr::Number(*number))),
            Value::Switch(on) => Some(Typed::Truth(Expr::Number(f64::from(*on)))),
            _ => self
                .level(0)
                .and_then(|it| if self.rest().is_empty() { Some(it) } else { self.unexpected("an operator") }),
        }
    }

    pub(super) fn level(&mut self, level: usize) -> Option<Typed> {
        let start = self.text.len() - self.rest().len();
        if level == COMPARISON && self.eat("not") {
            let from = self.at;
            let inner = self.deeper(|p| p.level(level))?;
            self.note(from..self.at, &inner);
            return Some(Typed::Truth(Expr::Unary(Unary::Not, Box::new(self.truth(inner, start)?))));
        }
        let Some(operators) = LEVELS.get(level) else { return self.deeper(Self::single) };
        let mut left = self.level(level + 1)?;
        let mut first = Some(start..self.at).filter(|_| level < COMPARISON);
        while let Some(&(token, operator)) = operators.iter().find(|(token, _)| self.eat(token)) {
            let middle = self.at;
            first.take().into_iter().for_each(|text| self.note(text, &left));
            let right = self.level(level + 1)?;
            if level == COMPARISON {
                self.note(start..middle - token.len(), &share_of(&right, left.clone()));
            }
            if level <= COMPARISON {
                self.note(middle..self.at, &share_of(&left, right.clone()));
            }
            if level == COMPARISON && self.rest().starts_with(['<', '>']) {
                return self.fail(start, "compare two things at a time, as in `1 < x and x < 2`");
            }
            let both = if level < COMPARISON {
                [self.truth(left, start)?, self.truth(right, start)?]
            } else if level == COMPARISON {
                [self.number(share_of(&right, left.clone()), start)?, self.number(share_of(&left, right), start)?]
            } else {
                [self.number(left, start)?, self.number(right, start)?]
            };
            let expr = Expr::Binary(operator, Box::new(both));
            left = if level <= COMPARISON { Typed::Truth(expr) } else { Typed::Number(expr) };
        }
        Some(left)
    }

    fn deeper(&mut self, parse: impl FnOnce(&mut Self) -> Option<Typed>) -> Option<Typed> {
        self.terms += 1;
        if self.depth > MAX_DEPTH || self.terms > MAX_TERMS {
            return self.fail(
                0,
                format!(
                    "this expression is too long or too deeply nested; it can have {MAX_TERMS} terms, {MAX_DEPTH} deep"
                ),
            );
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    fn single(&mut self) -> Option<Typed> {
        let (rest, start) = (self.rest(), self.at);
        if self.eat("-") {
            let inner = self.deeper(Self::single)?;
            return Some(Typed::Number(Expr::Unary(Unary::Negate, Box::new(self.number(inner, start)?))));
        }
        if self.eat("(") {
            let inner = self.level(0)?;
            return if self.eat(")") { Some(inner) } else { self.unexpected("a closing bracket") };
        }
        let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').len();
        if digits == 0 {
            return self.term();
        }
        self.at += digits;
        let Some(number) = rest[..digits].parse::<f64>().ok().filter(|&n| n <= MAX_NUMBER) else {
            return self.fail(start, "this is not a number within a billion of 0");
        };
        if self.eat("%") {
            return Some(Typed::Percent(number / 100.0));
        }
        let unit = ["ms", "s", "turns", "turn"].into_iter().find(|unit| self.eat(unit));
        if rest[digits..].starts_with(char::is_alphabetic) && unit.is_none() {
            return self.fail(start, "a number's unit can be `s`, `ms`, ` turns` or `%`");
        }
        Some(Typed::Number(Expr::Number(if unit == Some("ms") { number / 1000.0 } else { number })))
    }

    pub(super) fn number(&mut self, it: Typed, start: usize) -> Option<Expr> {
        match it {
            Typed::Number(expr) | Typed::Truth(expr) => Some(expr),
            Typed::Percent(share) => Some(Expr::Number(share)),
            Typed::Place(_) => self.fail(start, "this is a place, where a number is needed; try `distance(...)`"),
        }
    }

    pub(super) fn truth(&mut self, it: Typed, start: usize) -> Option<Expr> {
        match it {
            Typed::Truth(expr) => Some(expr),
            _ => self.fail(start, "this is not true or false; compare something, as in `count > 0`"),
        }
    }

    pub(super) fn place(&mut self, it: Typed, start: usize) -> Option<Place> {
        match it {
            Typed::Place(place) => Some(place),
            _ => self.fail(start, "a place is needed here, such as `hero`, a marker or `point(3, 4)`"),
        }
    }

    /// `None` if there is no `number` of this name.
    pub(super) fn named_number(&mut self, name: &str, start: usize) -> Option<Option<Typed>> {
        if matches!(self.c.numbers.get(name)?, NamedNumber::Working) {
            return Some(self.fail(start, format!("`{}` is worked out from itself; break the circle", clip(name))));
        }
        self.mention("number", name, start);
        if !self.c.faults.fits() {
            return Some(None);
        }
        let (it, terms) = self.c.work_out(name, self.depth);
        self.terms += terms;
        self.c.faults.spend(self.span, terms, 0);
        Some(self.deeper(|_| it))
    }
}

/// Beside health or light, a percentage is of the most that it can be.
fn share_of(other: &Typed, it: Typed) -> Typed {
    let (share, most) = match (&it, other) {
        (Typed::Percent(share), Typed::Number(Expr::Health(who))) => (share, Expr::Stat(who.clone(), Stat::MaxHealth)),
        (Typed::Percent(share), Typed::Number(Expr::Light(who))) => (share, Expr::Stat(who.clone(), Stat::MaxLight)),
        _ => return it,
    };
    Typed::Number(Expr::Binary(Binary::Multiply, Box::new([Expr::Number(*share), most])))
}

impl Compiler<'_> {
    pub(super) fn named_numbers(&mut self, lines: Vec<Line>) {
        for line in &lines {
            let name = self.usable_name(line);
            self.mention("number", line, "name");
            if self.names.find("variable", name).is_some() {
                self.faults
                    .error(line.span_of("name"), format!("`{}` is also a flag or variable; rename one", clip(name)));
            }
            self.numbers.insert(name.to_owned(), NamedNumber::Waiting(line.clone()));
        }
        for line in &lines {
            self.work_out(line.text("name"), 0);
        }
    }

    fn work_out(&mut self, name: &str, depth: usize) -> (Option<Typed>, usize) {
        let (it, terms) = match self.numbers.insert(name.to_owned(), NamedNumber::Working) {
            Some(NamedNumber::Waiting(line)) => line.get("is").map_or((None, 0), |given| {
                let mut parser = Parser::new(self, given, depth);
                (parser.whole(&given.value), parser.terms)
            }),
            Some(NamedNumber::Ready(it, terms)) => (it, terms),
            _ => (None, 0),
        };
        self.numbers.insert(name.to_owned(), NamedNumber::Ready(it.clone(), terms));
        (it, terms)
    }

    fn parse<T>(&mut self, line: &Line, part: &str, want: fn(&mut Parser, Typed) -> Option<T>) -> Option<T> {
        let given = line.get(part)?;
        self.clauses.clear();
        let mut parser = Parser::new(self, given, 0);
        let it = parser.whole(&given.value)?;
        parser.note(0..parser.at, &it);
        want(&mut parser, it)
    }

    pub(super) fn maybe_amount(&mut self, line: &Line, part: &str) -> Option<Expr> {
        self.parse(line, part, |parser, it| parser.number(it, 0))
    }

    pub(super) fn amount(&mut self, line: &Line, part: &str) -> Expr {
        self.maybe_amount(line, part).unwrap_or_default()
    }

    pub(super) fn condition(&mut self, line: &Line, part: &str) -> Option<Expr> {
        self.parse(line, part, |parser, it| parser.truth(it, 0))
    }

    pub(super) fn maybe_place(&mut self, line: &Line, part: &str) -> Option<Place> {
        self.parse(line, part, |parser, it| parser.place(it, 0))
    }

    pub(super) fn place(&mut self, line: &Line, part: &str) -> Place {
        self.maybe_place(line, part).unwrap_or_default()
    }

    pub(super) fn who(&mut self, line: &Line, part: &str) -> Option<Who> {
        let name = line.maybe_text(part)?.trim();
        match self.names.find("actor", name) {
            _ if name == "all" => Some(Who::All),
            Some(kind) if !super::terms::is_reserved(name) => {
                self.mention("actor", line, part);
                Some(Who::Every(kind.into()))
            }
            _ => self.maybe_place(line, part).map(Who::One),
        }
    }

    pub(super) fn guarded<T>(&mut self, line: &Line, it: T) -> Guarded<T> {
        Guarded { only_if: self.condition(line, "if"), it }
    }

    pub(super) fn wording(&mut self, line: &Line, part: &str) -> Wording {
        let Some(given) = line.get(part) else { return Wording::default() };
        let mut parser = Parser::new(self, given, 0);
        let mut runs = Vec::new();
        while let Some((words, _)) = parser.text[parser.at..].split_once('{') {
            parser.at += words.len() + 1;
            let start = parser.at;
            let Some(value) = parser.level(0).and_then(|it| parser.number(it, start)) else { break };
            if !parser.eat("}") {
                parser.unexpected::<()>("a closing }");
            }
            runs.push((words.to_owned(), Some(value)));
        }
        runs.push((parser.text[parser.at..].to_owned(), None));
        Wording(runs)
    }
}
