//! Wordings: texts with `{expressions}` and `{singular,plural}` choices in them, and with the words of any settings put in.

use super::parser::Parser;
use super::settings::SettingWords;
use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::{Argument, PartValue};
use crate::tables::{Expr, Text, Wording};

/// How many texts deep one setting's words can be put into another's.
const MAX_NESTING: usize = 3;

/// A wording as far as it has been read.
struct Draft {
    /// The text as it would be written without settings.
    text: Text,
    /// Its pieces as they read for a count of one.
    singular_pieces: Vec<String>,
    values: Vec<Expr>,
    /// How many values come before its first choice of a singular or a plural, if it has one.
    values_before_choice: Option<usize>,
}

impl Draft {
    fn new() -> Draft {
        Draft {
            text: Text::plain(""),
            singular_pieces: vec![String::new()],
            values: Vec::new(),
            values_before_choice: None,
        }
    }

    fn add_words(&mut self, words: &str) {
        self.text.written += words;
        self.add_forms(words, words);
    }

    fn add_choice(&mut self, singular: &str, plural: &str) {
        self.text.written += &format!("{{{singular},{plural}}}");
        self.values_before_choice.get_or_insert(self.values.len());
        self.add_forms(singular.trim(), plural.trim());
    }

    fn add_forms(&mut self, singular: &str, plural: &str) {
        self.singular_pieces[self.values.len()] += singular;
        self.text.pieces[self.values.len()] += plural;
    }

    fn add_value(&mut self, value: Expr, written: &str) {
        self.text.written += written;
        self.text.gaps.push(written.to_owned());
        self.text.variables.push(if let Expr::Text(variable) = value { Some(variable) } else { None });
        self.text.pieces.push(String::new());
        self.singular_pieces.push(String::new());
        self.values.push(value);
    }

    /// The gap that holds its count: the last number before its choice, or else the first number.
    fn count_gap(&self) -> Option<usize> {
        let variables = &self.text.variables;
        let before_choice = &variables[..self.values_before_choice.unwrap_or(0)];
        before_choice.iter().rposition(Option::is_none).or_else(|| variables.iter().position(Option::is_none))
    }
}

/// The two forms of a choice such as `{wick,wicks}`, given what follows its opening brace.
pub(in crate::compile) fn choice_at(rest: &str) -> Option<(&str, &str)> {
    // An expression has a comma only in a call, or in quoted words that it compares.
    let end = rest.find(['}', '{', '(', '=']).filter(|&end| rest[end..].starts_with('}'))?;
    rest[..end].split_once(',').filter(|(_, plural)| !plural.contains(','))
}

impl Compiler<'_> {
    /// A text with `{expressions}` in it.
    pub(in crate::compile) fn wording(&mut self, argument: Argument<Wording>) -> Wording {
        let Some(given) = argument.given else { return Wording::default() };
        let mut draft = Draft::new();
        self.add_to_wording(given, &mut draft, 0);
        draft.text.count_gap = draft.count_gap();
        if draft.values_before_choice.is_some() {
            if draft.text.count_gap.is_none() {
                let message = "a choice of two words needs a number to go by, as in `{keys} {key,keys}`";
                self.faults.error(given.span, Code::MALFORMED_EXPRESSION, message);
            }
            draft.text.singular_pieces = Some(draft.singular_pieces);
        }
        Wording { text: self.texts.add(draft.text, given.span), values: draft.values }
    }

    fn add_to_wording(&mut self, given: &PartValue, draft: &mut Draft, nesting: usize) {
        let mut parser = Parser::new(self, given);
        let written = parser.text;
        if nesting > MAX_NESTING {
            let message = "this text is put into itself, or into too many others; leave out a `{setting}`";
            return self.faults.error(given.span, Code::CIRCLE, message);
        }
        while let Some((piece, _)) = written[parser.position..].split_once('{') {
            draft.add_words(piece);
            parser.position += piece.len() + 1;
            let start = parser.position;
            if let Some((singular, plural)) = choice_at(&written[start..]) {
                draft.add_choice(singular, plural);
                parser.position += singular.len() + plural.len() + ",}".len();
                continue;
            }
            if let Some(words) = parser.words_in_braces() {
                let length_before = draft.text.written.len();
                match words {
                    SettingWords::Fixed(words) => draft.add_words(&words),
                    SettingWords::Wording(inner) => parser.compiler.add_to_wording(&inner, draft, nesting + 1),
                }
                if !parser.compiler.faults.spend_letters(given.span, draft.text.written.len() - length_before) {
                    return;
                }
                continue;
            }
            let Some(value) = parser.expression().and_then(|parsed| parser.expect_shown(parsed, start)) else { break };
            if !parser.eat("}") {
                parser.fail_unexpected::<()>("a closing }");
            }
            draft.add_value(value, &written[start - 1..parser.position]);
        }
        draft.add_words(&written[parser.position..]);
    }
}
