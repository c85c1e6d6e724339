//! Words without quotes: where one ends, and whether it is an identifier, a number, a keyword or a mistake.

use crate::characters::{is_disallowed, is_identifier_character, is_space_or_newline};
use crate::literal::{is_number, keyword_value};
use crate::token::{Lexeme, Mistake, TokenKind};

/// The word that `text` starts with. It takes in characters that KDL forbids in a word, so that the remedy for
/// `art/tree.png` can quote all of it.
pub(crate) fn read_word(text: &str) -> Lexeme {
    let length = word_length(text);
    Lexeme::new(classify(&text[..length]), length)
}

fn word_length(text: &str) -> usize {
    for (offset, character) in text.char_indices() {
        if ends_word(character) || text[offset..].starts_with("//") || text[offset..].starts_with("/*") {
            return offset;
        }
    }
    text.len()
}

/// The closing curly quote `’` is left out, since it is also an apostrophe.
fn ends_word(character: char) -> bool {
    matches!(character, '{' | '}' | ';' | '=' | '"' | '\\' | '\u{200b}' | '“' | '”' | '‘')
        || is_space_or_newline(character)
}

/// What kind of token a word is.
pub(crate) fn classify(word: &str) -> TokenKind {
    if let Some(kind) = special_kind(word) {
        kind
    } else if word.chars().all(is_identifier_character) {
        TokenKind::Identifier
    } else if keyword_value(word).is_some() {
        TokenKind::Keyword
    } else if word.chars().all(|character| is_identifier_character(character) || is_disallowed(character)) {
        TokenKind::Unknown
    } else {
        TokenKind::Mistake(Mistake::NeedsQuotes)
    }
}

/// The kind of a word that starts as a number does, or that KDL reserves. No such word is an identifier.
fn special_kind(word: &str) -> Option<TokenKind> {
    let mistake = match word.as_bytes() {
        [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..] => {
            if is_number(word) {
                return Some(TokenKind::Number);
            }
            if word.contains(',') { Mistake::CommaInNumber } else { Mistake::NeedsQuotes }
        }
        [b'.', b'0'..=b'9', ..] | [b'+' | b'-', b'.', b'0'..=b'9', ..] => Mistake::LeadingPoint,
        b"true" | b"false" => Mistake::BareSwitch,
        b"null" | b"inf" | b"nan" => Mistake::NeedsQuotes,
        _ => return None,
    };
    Some(TokenKind::Mistake(mistake))
}
