//! Tests of the lexer, the parser and the edits.

mod documents;
mod edits;
mod generator;
mod mistakes;
mod oracle;
mod robustness;
