//! Parsing a whole file, and recovering from a missing or surplus brace.
//!
//! With a brace missing, every later declaration would seem to lie inside the one that lacks it. Indentation is then
//! the best guide to where declarations end, so the file is cut before each unindented word and parsed again in pieces.

use crate::lexer::tokenize;
use crate::parser::parse_nodes;
use crate::token::{Span, TokenKind};
use crate::tree::Document;

/// Reads a text into a tree and a list of errors. It never fails, and the tree holds all that could be read.
pub fn parse(text: &str) -> Document {
    let mut document = Document::default();
    document.nodes = parse_nodes(text, 0..text.len(), &mut document.errors);
    if !document.errors.is_empty() && !has_as_many_closing_braces_as_opening(text) {
        document = Document::default();
        for piece in unindented_pieces(text) {
            document.nodes.extend(parse_nodes(text, piece, &mut document.errors));
        }
    }
    document.errors.sort_by_key(|error| (error.span.start, error.span.end));
    document
}

fn has_as_many_closing_braces_as_opening(text: &str) -> bool {
    let mut open_blocks = 0_isize;
    for token in tokenize(text) {
        match token.kind {
            TokenKind::OpenBrace => open_blocks += 1,
            TokenKind::CloseBrace => open_blocks -= 1,
            _ => {}
        }
    }
    open_blocks == 0
}

/// The whole text, cut before each word that begins a line, unless a `/-` above comments that word out.
fn unindented_pieces(text: &str) -> Vec<Span> {
    let mut pieces = Vec::new();
    let mut piece_start = 0;
    let mut is_at_margin = false;
    let mut follows_slashdash = false;
    for token in tokenize(text) {
        if is_at_margin && !follows_slashdash && token.kind.is_word() {
            pieces.push(piece_start..token.span.start);
            piece_start = token.span.start;
        }
        is_at_margin = token.kind == TokenKind::Newline;
        if !is_at_margin && !token.kind.is_trivia() {
            follows_slashdash = token.kind == TokenKind::Slashdash;
        }
    }
    pieces.push(piece_start..text.len());
    pieces
}
