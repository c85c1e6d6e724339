//! Wordings: texts with `{expressions}` in them, and with the words of any settings put in.

use super::parser::Parser;
use super::settings::SettingWords;
use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::{Argument, PartValue};
use crate::tables::{Expr, Wording};

/// How many texts deep one setting's words can be put into another's.
const MAX_NESTING: usize = 3;

/// A wording as far as it has been read.
#[derive(Default)]
struct Draft {
    /// The text as it would be written without settings.
    written: String,
    /// The words before each value.
    pieces: Vec<String>,
    values: Vec<Expr>,
    /// The words since the last value.
    last_piece: String,
}

impl Draft {
    fn add_words(&mut self, words: &str) {
        self.written += words;
        self.last_piece += words;
    }

    fn add_value(&mut self, value: Expr, written: &str) {
        self.written += written;
        self.pieces.push(std::mem::take(&mut self.last_piece));
        self.values.push(value);
    }
}

impl Compiler<'_> {
    /// A text with `{expressions}` in it.
    pub(in crate::compile) fn wording(&mut self, argument: Argument<Wording>) -> Wording {
        let Some(given) = argument.given else { return Wording::default() };
        let mut draft = Draft::default();
        self.add_to_wording(given, &mut draft, 0);
        let pieces: Vec<&str> = draft.pieces.iter().chain([&draft.last_piece]).map(String::as_str).collect();
        Wording { text: self.texts.add(&draft.written, &pieces, given.span), values: draft.values }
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
            if let Some(words) = parser.words_in_braces() {
                let length_before = draft.written.len();
                match words {
                    SettingWords::Fixed(words) => draft.add_words(&words),
                    SettingWords::Wording(inner) => parser.compiler.add_to_wording(&inner, draft, nesting + 1),
                }
                if !parser.compiler.faults.spend_letters(given.span, draft.written.len() - length_before) {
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
