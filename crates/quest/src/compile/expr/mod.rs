//! Expressions, which are parsed, resolved and typed in one pass.
//!
//! `arguments` is the way in, for each kind of part. A `Parser` holds the place in the text; `grammar` reads operators
//! and numbers with it, `terms` reads names, and `functions` reads the vocabulary's own words. `numbers` works out the
//! `number` declarations. Every `None` in here follows an error that has been reported.

mod arguments;
mod functions;
mod grammar;
mod numbers;
mod parser;
mod terms;

pub(super) use numbers::NamedNumber;
pub(super) use parser::is_name;
pub(super) use terms::is_reserved;
