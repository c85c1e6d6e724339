//! The texts that players see. The rules hold a text's id and its values, and whoever draws it puts them together.

use super::{Expr, GlobalId, TextId};
use crate::span::Span;
use std::fmt::Display;

/// A text that players see, with gaps for any values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    /// The text as the quest has it, with any `{expressions}` in it.
    pub written: String,
    /// The words before, between and after the values. There is one more piece than there are values.
    pub pieces: Vec<String>,
    /// The same words for a count of one, if the text has a choice such as `{wick,wicks}`.
    pub singular_pieces: Option<Vec<String>>,
    /// The `{expression}` in each gap, as it is written.
    pub gaps: Vec<String>,
    /// For each gap, the `text` variable that fills it, unless a number does.
    pub variables: Vec<Option<GlobalId>>,
    /// The gap whose number chooses between the singular and the plural, if any holds a number.
    pub count_gap: Option<usize>,
    /// Each place where it is written.
    pub spans: Vec<Span>,
}

impl Text {
    /// A text that has no values.
    pub(crate) fn plain(written: &str) -> Text {
        Text { written: written.to_owned(), pieces: vec![written.to_owned()], ..Text::default() }
    }

    /// The text with these values in its gaps, in order.
    pub fn fill<V: Display>(&self, values: impl IntoIterator<Item = V>) -> String {
        interleave(&self.pieces, values)
    }

    /// The same, as it reads when its count is one.
    pub fn fill_singular<V: Display>(&self, values: impl IntoIterator<Item = V>) -> String {
        interleave(self.singular_pieces.as_ref().unwrap_or(&self.pieces), values)
    }
}

fn interleave<V: Display>(pieces: &[String], values: impl IntoIterator<Item = V>) -> String {
    let mut values = values.into_iter();
    let mut filled = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        if index > 0
            && let Some(value) = values.next()
        {
            filled += &value.to_string();
        }
        filled += piece;
    }
    filled
}

/// A text together with the expressions that give its values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wording {
    /// The words.
    pub text: TextId,
    /// One expression for each gap in the text.
    pub values: Vec<Expr>,
}

/// One side of a comparison of texts.
#[derive(Clone, Debug, PartialEq)]
pub enum TextOperand {
    /// A `text` variable.
    Variable(GlobalId),
    /// Words in single quotes.
    Quoted(String),
}
