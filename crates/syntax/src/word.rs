//! Words without quotes: where one ends, and whether it is an identifier, a number, a keyword or a mistake.

use crate::characters::{is_disallowed, is_identifier_character, is_space_or_newline};
use crate::literal::{is_number, keyword_value};
use crate::token::{Mistake, TokenKind};

/// The length in bytes of the word that `text` starts with. It takes in characters that KDL forbids in a word, so
/// that the remedy for `art/tree.png` can quote all of it.
pub(crate) fn word_length(text: &str) -> usize {
    let usual_length = text.bytes().position(|byte| !is_usual_in_words(byte)).unwrap_or(text.len());
    for (offset, character) in text[usual_length..].char_indices() {
        let position = usual_length + offset;
        if ends_word(character) || text[position..].starts_with("//") || text[position..].starts_with("/*") {
            return position;
        }
    }
    text.len()
}

fn is_usual_in_words(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.')
}

/// The closing curly quote `’` is left out, since it is also an apostrophe.
fn ends_word(character: char) -> bool {
    matches!(character, '{' | '}' | ';' | '=' | '"' | '\\' | '\u{200b}' | '“' | '”' | '‘')
        || is_space_or_newline(character)
}

/// What kind of token a word is.
pub(crate) fn classify(word: &str) -> TokenKind {
    let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
    match unsigned.as_bytes() {
        [b'.', b'0'..=b'9', ..] => TokenKind::Mistake(Mistake::LeadingPoint),
        [b'0'..=b'9', ..] if is_number(word) => TokenKind::Number,
        [b'0'..=b'9', ..] if word.contains(',') => TokenKind::Mistake(Mistake::CommaInNumber),
        [b'0'..=b'9', ..] => TokenKind::Mistake(Mistake::NeedsQuotes),
        _ => classify_non_number(word),
    }
}

fn classify_non_number(word: &str) -> TokenKind {
    match word {
        "true" | "false" => TokenKind::Mistake(Mistake::BareSwitch),
        "null" | "inf" | "nan" => TokenKind::Mistake(Mistake::NeedsQuotes),
        _ if word.bytes().all(is_usual_in_words) || word.chars().all(is_identifier_character) => TokenKind::Identifier,
        _ if keyword_value(word).is_some() => TokenKind::Keyword,
        _ if word.chars().all(|character| is_identifier_character(character) || is_disallowed(character)) => {
            TokenKind::Unknown
        }
        _ => TokenKind::Mistake(Mistake::NeedsQuotes),
    }
}
