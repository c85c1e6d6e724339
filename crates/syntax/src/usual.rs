//! Short cuts for the plain words and texts that make up nearly all of a quest. They work on bytes and decode nothing.
//! Whatever they decline is left to the lexer's full rules, which would give the same tokens more slowly.

use crate::token::{Lexeme, TokenKind};

/// How many bytes of a text are tested at once.
const CHUNK_BYTES: usize = 16;

/// For each byte, whether it is a letter or a digit of ASCII, a `-` or a `.`. Nearly every word has only these.
static IS_USUAL_IN_WORDS: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.');
        byte += 1;
    }
    table
};

/// The identifier or number that `bytes` starts with, if it has only the usual characters and plainly ends.
#[inline(always)]
pub(crate) fn usual_word(bytes: &[u8]) -> Option<Lexeme> {
    let length = bytes.iter().position(|&byte| !IS_USUAL_IN_WORDS[usize::from(byte)])?;
    if !matches!(bytes[length], b' ' | b'\n' | b'=' | b';') {
        return None;
    }
    let kind = match &bytes[..length] {
        b"true" | b"false" | b"null" | b"inf" | b"nan" => return None,
        [b'a'..=b'z', ..] => TokenKind::Identifier,
        number if is_plain_number(number) => TokenKind::Number,
        _ => return None,
    };
    Some(Lexeme::new(kind, length))
}

/// Whether the word is digits, with perhaps a `-` before them and a point among them.
fn is_plain_number(word: &[u8]) -> bool {
    let unsigned = word.strip_prefix(b"-").unwrap_or(word);
    let whole_digits = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match &unsigned[whole_digits..] {
        _ if whole_digits == 0 => false,
        [] => true,
        [b'.', fraction @ ..] => !fraction.is_empty() && fraction.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

/// The text in quotes that `bytes` starts with, if it is not empty and holds only printable ASCII with no escapes.
#[inline]
pub(crate) fn plain_quoted_text(bytes: &[u8]) -> Option<Lexeme> {
    let body = &bytes[1..];
    let mut length = 0;
    // With no branch inside a chunk, the compiler tests all its bytes in one instruction.
    for chunk in body.as_chunks::<CHUNK_BYTES>().0 {
        if !chunk.iter().fold(true, |is_plain, &byte| is_plain & is_plain_in_text(byte)) {
            break;
        }
        length += CHUNK_BYTES;
    }
    length += body[length..].iter().position(|&byte| !is_plain_in_text(byte))?;
    (length > 0 && body[length] == b'"').then_some(Lexeme::new(TokenKind::QuotedText, length + 2))
}

fn is_plain_in_text(byte: u8) -> bool {
    (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\')
}
