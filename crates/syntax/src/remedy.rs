//! Turns a token that is a common mistake into an error, with the change that mends it.

use crate::characters::is_wrong_quote;
use crate::error::{Fix, SyntaxError, SyntaxErrorKind};
use crate::literal::{TRIPLE_QUOTE, is_number};
use crate::print::{clip, quote};
use crate::token::{Mistake, Span};

/// The error for a mistaken token, which stands at `span` in `text`.
pub(crate) fn explain(mistake: Mistake, text: &str, span: Span) -> SyntaxError {
    let token = &text[span.clone()];
    let kind = match mistake {
        Mistake::UnclosedText => SyntaxErrorKind::UnclosedText,
        Mistake::WrongQuotes => SyntaxErrorKind::WrongQuotes,
        Mistake::BareSwitch => SyntaxErrorKind::BareSwitch { word: clip(token) },
        Mistake::LeadingPoint => SyntaxErrorKind::LeadingPoint { word: clip(token) },
        Mistake::CommaInNumber => SyntaxErrorKind::CommaInNumber,
        Mistake::NeedsQuotes => SyntaxErrorKind::NeedsQuotes { word: clip(token) },
        Mistake::HashComment => SyntaxErrorKind::HashComment,
        Mistake::UnclosedComment => SyntaxErrorKind::UnclosedComment,
    };
    let fix = mended(mistake, token).map(|replacement| Fix { span: span.clone(), replacement });
    SyntaxError { kind, span, fix }
}

/// The token as it should have been written, if that can be told.
fn mended(mistake: Mistake, token: &str) -> Option<String> {
    match mistake {
        Mistake::UnclosedText => closed(token),
        Mistake::WrongQuotes => {
            let inside = token.strip_prefix(is_wrong_quote)?;
            Some(quote(inside.strip_suffix(|last| last == '"' || is_wrong_quote(last)).unwrap_or(inside)))
        }
        Mistake::BareSwitch => Some(format!("#{token}")),
        Mistake::LeadingPoint => Some(token.replacen('.', "0.", 1)),
        Mistake::CommaInNumber => without_commas(token),
        Mistake::NeedsQuotes => Some(quote(token)),
        Mistake::HashComment => Some(token.replacen('#', "//", 1)),
        Mistake::UnclosedComment => None,
    }
}

/// An unclosed text with its closing quote. Where a text of several lines should end cannot be told.
fn closed(token: &str) -> Option<String> {
    let (hashes, quoted) = token.split_at(token.find('"')?);
    if quoted.starts_with(TRIPLE_QUOTE) || quoted.ends_with('\\') {
        return None;
    }
    Some(format!("{token}\"{hashes}"))
}

/// `0,5` as `0.5`, and `1,2,3` or `1,` as values with spaces between them.
fn without_commas(token: &str) -> Option<String> {
    let decimal = token.replace(',', ".");
    if is_number(&decimal) {
        return Some(decimal);
    }
    let numbers: Vec<&str> = token.split_terminator(',').collect();
    numbers.iter().all(|number| is_number(number)).then(|| numbers.join(" "))
}
