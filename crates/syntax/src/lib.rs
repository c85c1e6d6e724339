//! The one reader of KDL 2, the format that quests are written in. It knows nothing of the quest language's words.
//!
//! [`tokenize`] cuts a text into tokens that cover every byte of it. [`parse`] builds a [`Document`] from them, and
//! never fails: a mistake becomes a [`SyntaxError`] and costs one value or one line, so the rest can still be checked.
//! The tree keeps spans, and [`edit`] changes a text by splicing at them, so comments and layout survive.
//!
//! Both take time in proportion to the text's length, whatever it holds.
//!
//! # Where it departs from KDL
//!
//! - Curly quotes, and a `'` that begins a word, are taken for attempts at quoting, and are errors with a remedy.
//! - A zero-width space, and a byte order mark that is not inside a word, count as spaces.
//! - Braces nest at most [`MAX_DEPTH`] deep.
//! - Type annotations are read and then ignored, and every number becomes an `f64`.

mod characters;
mod cursor;
pub mod edit;
mod error;
mod lexer;
mod literal;
mod parser;
mod print;
mod recovery;
mod remedy;
mod token;
mod tree;
mod usual;
mod word;

pub use error::{Fix, MAX_ERRORS, SyntaxError, SyntaxErrorKind};
pub use lexer::tokenize;
pub use print::{clip, print, quote};
pub use recovery::parse;
pub use token::{Mistake, Span, Token, TokenKind};
pub use tree::{Braces, Document, Entry, MAX_DEPTH, Node, Value};
