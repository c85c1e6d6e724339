//! The state of parsing one expression: reading tokens, checking types and reporting mistakes.

use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::libraries::SEPARATOR;
use crate::line::PartValue;
use crate::span::Span;
use crate::tables::{Clause, Expr, Place, TextOperand};
use crate::vocabulary::NameKind;
use std::fmt::Display;
use std::ops::Range;
use wickmoor_syntax::clip;

const MAX_DEPTH: usize = 32;
/// Terms are counted through named numbers, which could otherwise double at every step.
const MAX_TERMS: usize = 400;

/// A way of writing that comes from other languages.
struct Habit {
    sign: char,
    remedy: &'static str,
    /// What to write in place of a run of the sign, if that is all that it takes.
    replacement: Option<&'static str>,
}

const HABITS: [Habit; 6] = [
    Habit { sign: ',', remedy: "for a place, write `point(x, y)`", replacement: None },
    Habit { sign: '%', remedy: "for what is left after dividing, write `remainder(a, b)`", replacement: None },
    Habit { sign: '&', remedy: "write `and`", replacement: Some("and") },
    Habit { sign: '|', remedy: "write `or`", replacement: Some("or") },
    Habit { sign: '!', remedy: "write `not`", replacement: Some("not") },
    Habit { sign: '=', remedy: "write `==` to compare", replacement: Some("==") },
];

/// A parsed expression, with its type.
#[derive(Clone)]
pub(in crate::compile) enum Typed {
    Number(Expr),
    Truth(Expr),
    /// A share, whose meaning depends on what it is compared with.
    Percent(f64),
    Place(Place),
    Text(TextOperand),
}

/// A cursor in the text of one value.
pub(super) struct Parser<'c, 'a> {
    pub compiler: &'c mut Compiler<'a>,
    pub given: &'c PartValue,
    pub text: &'c str,
    /// Where `text` begins in the list that it is one value of.
    pub offset: usize,
    /// The next byte of `text`.
    pub position: usize,
    /// The value's span.
    pub span: Span,
    pub depth: usize,
    pub term_count: usize,
    /// How many unfilled settings have stood for names in calls.
    pub blank_count: usize,
    /// The parts of a condition that have been read, if they are wanted.
    pub clauses: Option<Vec<Clause>>,
}

/// The length of the name that a text begins with. A hyphen belongs to a name when a letter or a digit follows it, and
/// the colon after a library's name when a letter does.
pub(in crate::compile) fn name_length(text: &str) -> usize {
    // A letter in another encoding is warned of once, and does not also break every name that it is in.
    let is_letter = |letter: char| letter.is_alphabetic() || letter == char::REPLACEMENT_CHARACTER;
    let is_in_name = |letter: char| is_letter(letter) || letter.is_numeric() || letter == '_';
    if !text.starts_with(is_letter) {
        return 0;
    }
    for (offset, letter) in text.char_indices() {
        let is_inner_hyphen = letter == '-' && text[offset + 1..].starts_with(is_in_name);
        let is_inner_colon = letter == SEPARATOR && text[offset + 1..].starts_with(is_letter);
        if !is_in_name(letter) && !is_inner_hyphen && !is_inner_colon {
            return offset;
        }
    }
    text.len()
}

/// Whether an expression would read the whole of this text as one name.
pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty() && name_length(text) == text.len()
}

impl<'c, 'a> Parser<'c, 'a> {
    pub(super) fn new(compiler: &'c mut Compiler<'a>, given: &'c PartValue) -> Self {
        let text = given.value.text().unwrap_or("");
        Parser {
            compiler,
            given,
            text,
            offset: 0,
            position: 0,
            span: given.span,
            depth: 0,
            term_count: 0,
            blank_count: 0,
            clauses: None,
        }
    }

    /// Where some bytes of the text are in the file, unless escapes have moved them.
    fn exact_span(&self, bytes: Range<usize>) -> Option<Span> {
        let written = self.compiler.source.file_of(self.span)?.text().get(self.span.bytes())?;
        let before_text = written.strip_suffix('"')?.strip_suffix(self.text)?;
        let offset = self.span.start + before_text.len() as u32;
        Some(Span { file: self.span.file, start: offset + bytes.start as u32, end: offset + bytes.end as u32 })
    }

    /// The span from `start` up to the cursor, or else that of the whole value.
    pub(super) fn span_from(&self, start: usize) -> Span {
        self.exact_span(start..self.position).unwrap_or(self.span)
    }

    /// Notes a name that begins at `start`.
    pub(super) fn mention(&mut self, kind: NameKind, name: &str, start: usize) {
        self.compiler.mention_at(kind, name, self.span, self.offset + start);
    }

    /// Keeps a part of a condition, unless it is a plain number.
    pub(super) fn note_clause(&mut self, bytes: Range<usize>, parsed: &Typed) {
        let Some(clauses) = &mut self.clauses else { return };
        let text = self.text[bytes].trim();
        let value = match parsed {
            Typed::Number(Expr::Number(_)) if !text.starts_with(char::is_alphabetic) => return,
            Typed::Number(value) | Typed::Truth(value) => value,
            Typed::Percent(_) | Typed::Place(_) | Typed::Text(_) => return,
        };
        if !clauses.iter().any(|clause| clause.text == text) {
            let is_truth = matches!(parsed, Typed::Truth(_));
            clauses.push(Clause { text: text.to_owned(), value: value.clone(), is_truth });
        }
    }

    /// Reports an error from `start` up to the cursor.
    pub(super) fn fail<T>(&mut self, start: usize, code: Code, message: impl Display) -> Option<T> {
        self.compiler.faults.error(self.span_from(start), code, message);
        None
    }

    /// Reports that the name from `start` up to the cursor is not among those `known`.
    pub(super) fn fail_unknown<T>(
        &mut self,
        start: usize,
        what: &str,
        known: impl IntoIterator<Item = &'static str>,
    ) -> Option<T> {
        let span = self.span_from(start);
        let fault = self.compiler.faults.no_such(span, what, self.text[start..self.position].trim(), known);
        self.compiler.faults.add_error(fault);
        None
    }

    /// Moves past any spaces, and gives what is left.
    pub(super) fn skip_spaces(&mut self) -> &'c str {
        let remaining = self.text[self.position..].trim_start();
        self.position = self.text.len() - remaining.len();
        remaining
    }

    /// Moves past `token` if it comes next, and is not only the beginning of a name.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let remaining = self.skip_spaces();
        let is_next = remaining.starts_with(token) && (!is_name(token) || name_length(remaining) == token.len());
        if is_next {
            self.position += token.len();
        }
        is_next
    }

    /// Reads a name.
    pub(super) fn name(&mut self) -> Option<&'c str> {
        let remaining = self.skip_spaces();
        let length = name_length(remaining);
        if length == 0 {
            return self.fail_unexpected("a number or a name");
        }
        self.position += length;
        Some(&remaining[..length])
    }

    /// Reports that what comes next is not what is `wanted`, and gives up on the rest.
    pub(super) fn fail_unexpected<T>(&mut self, wanted: &str) -> Option<T> {
        let remaining = self.skip_spaces();
        let start = self.position;
        self.position = self.text.len();
        if remaining.is_empty() {
            return self.fail(0, Code::MALFORMED_EXPRESSION, format!("this stops short; {wanted} should follow"));
        }
        let Some(habit) = HABITS.iter().find(|habit| remaining.starts_with(habit.sign)) else {
            let message = format!("{wanted} should come here, not `{}`", clip(remaining));
            return self.fail(start, Code::MALFORMED_EXPRESSION, message);
        };
        let mut fault = Fault::new(self.span_from(start), Code::MALFORMED_EXPRESSION, habit.remedy);
        let after_signs = remaining.trim_start_matches(habit.sign);
        if let Some(replacement) = habit.replacement
            && !after_signs.starts_with(['=', '<', '>'])
            && let Some(signs) = self.exact_span(start..self.text.len() - after_signs.len())
        {
            let gap_before = if start == 0 || self.text[..start].ends_with([' ', '(']) { "" } else { " " };
            let gap_after = if after_signs.starts_with(' ') { "" } else { " " };
            fault = fault.replacing(signs, format!("{gap_before}{replacement}{gap_after}"));
        }
        self.compiler.faults.add_error(fault);
        None
    }

    /// Runs `parse` as one more term, one level further in.
    pub(super) fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Option<Typed>) -> Option<Typed> {
        self.term_count += 1;
        if self.depth > MAX_DEPTH || self.term_count > MAX_TERMS {
            let limits = format!("it can have {MAX_TERMS} terms, {MAX_DEPTH} deep");
            return self.fail(
                0,
                Code::TOO_LARGE,
                format!("this expression is too long or too deeply nested; {limits}"),
            );
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// What was parsed from `start` on, as a number.
    pub(super) fn expect_number(&mut self, parsed: Typed, start: usize) -> Option<Expr> {
        match parsed {
            Typed::Number(expr) | Typed::Truth(expr) => Some(expr),
            Typed::Percent(share) => Some(Expr::Number(share)),
            Typed::Text(_) => {
                let message = "this is a text, where a number is needed; compare it, as in `hero-name == 'Wren'`";
                self.fail(start, Code::WRONG_TYPE, message)
            }
            Typed::Place(_) => {
                self.fail(start, Code::WRONG_TYPE, "this is a place, where a number is needed; try `distance(...)`")
            }
        }
    }

    /// What was parsed from `start` on, as a truth.
    pub(super) fn expect_truth(&mut self, parsed: Typed, start: usize) -> Option<Expr> {
        match parsed {
            Typed::Truth(expr) => Some(expr),
            _ => self.fail(start, Code::WRONG_TYPE, "this is not true or false; compare something, as in `count > 0`"),
        }
    }

    /// What was parsed from `start` on, as a place.
    pub(super) fn expect_place(&mut self, parsed: Typed, start: usize) -> Option<Place> {
        match parsed {
            Typed::Place(place) => Some(place),
            _ => {
                self.fail(start, Code::WRONG_TYPE, "a place is needed here, such as `hero`, a marker or `point(3, 4)`")
            }
        }
    }
}
