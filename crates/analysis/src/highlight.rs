//! Classes of a text's tokens, for colouring. It needs no checking, so it suits any half-typed text.

use std::collections::BTreeSet;
use std::ops::Range;
use wickmoor_syntax::{Mistake, TokenKind, parse, tokenize};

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
    /// A comment, or a `/-` and what it comments out.
    Comment,
    /// Anything else.
    Plain,
}

/// The stretches of a text, in order. They cover all of it.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let mut highlights = Vec::new();
    let mut is_at_node_start = true;
    // Most texts have no `/-`, and need no parsing.
    let live_starts = if text.contains("/-") { live_starts(text) } else { BTreeSet::new() };
    let mut is_commented_out = false;
    for token in tokenize(text) {
        if matches!(token.kind, TokenKind::Slashdash) {
            is_commented_out = true;
        } else if live_starts.contains(&token.span.start) {
            is_commented_out = false;
        }
        let class = match token.kind {
            _ if is_commented_out => HighlightClass::Comment,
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

/// Where each name, value and brace begins, but for those that a `/-` comments out, which the tree leaves out.
fn live_starts(text: &str) -> BTreeSet<usize> {
    let mut starts = BTreeSet::new();
    for node in parse(text).descendants() {
        starts.insert(node.name_span.start);
        starts.extend(node.entries.iter().map(|entry| entry.span.start));
        if let Some(braces) = &node.braces {
            starts.insert(braces.open);
            if let Some(close) = braces.close {
                starts.insert(close);
            }
        }
    }
    starts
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
