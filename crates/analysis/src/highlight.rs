//! Classes of a text's tokens, for colouring. It needs only the lexer, so it suits any half-typed text.

use std::ops::Range;
use wickmoor_syntax::{Mistake, TokenKind, tokenize};

/// A stretch of a text that has one colour. It is a single token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// Its bytes.
    pub span: Range<usize>,
    /// What it is.
    pub class: HighlightClass,
}

/// What a stretch of a text is, as far as its colour goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HighlightClass {
    /// The word that begins a line of the quest.
    Word,
    /// A text in quotes.
    Text,
    /// A number, or a keyword such as `#true`.
    Literal,
    /// A comment, or the `/-` that comments something out.
    Comment,
    /// Anything else.
    Plain,
}

/// The stretches of a text, in order. They cover all of it.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let mut highlights = Vec::new();
    let mut is_at_node_start = true;
    for token in tokenize(text) {
        let class = match token.kind {
            TokenKind::Identifier if is_at_node_start => HighlightClass::Word,
            kind => class_of(kind),
        };
        match token.kind {
            TokenKind::Newline | TokenKind::OpenBrace | TokenKind::Semicolon => is_at_node_start = true,
            TokenKind::Slashdash | TokenKind::TypeAnnotation => {}
            kind if kind.is_trivia() => {}
            _ => is_at_node_start = false,
        }
        highlights.push(Highlight { span: token.span, class });
    }
    highlights
}

/// The class of a token that is not a node's name. What is still being typed has the colour that it will have.
fn class_of(kind: TokenKind) -> HighlightClass {
    match kind {
        TokenKind::QuotedText | TokenKind::Mistake(Mistake::UnclosedText) => HighlightClass::Text,
        TokenKind::Number | TokenKind::Keyword => HighlightClass::Literal,
        TokenKind::Comment | TokenKind::Slashdash | TokenKind::Mistake(Mistake::UnclosedComment) => {
            HighlightClass::Comment
        }
        _ => HighlightClass::Plain,
    }
}
