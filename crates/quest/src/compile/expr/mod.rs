//! Expressions, which are parsed, resolved and typed in one pass.
//!
//! `arguments` is the way in, for each kind of part. A `Parser` holds the place in the text; `grammar` reads operators
//! and numbers with it, `terms` reads names, and `functions` reads the vocabulary's own words. `numbers` works out the
//! `number` declarations, `settings` reads settings and things, and `wording` reads texts.
//! Every `None` in here follows an error that has been reported.

mod arguments;
mod functions;
mod grammar;
mod numbers;
mod parser;
mod settings;
mod terms;
mod texts;
mod wording;

pub(super) use numbers::NamedNumber;
pub(crate) use parser::is_name;
pub(super) use parser::name_length;
pub use terms::is_reserved;
pub(super) use wording::choice_at;
