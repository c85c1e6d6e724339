//! Bytes to text. No encoding is guessed at: a byte that does not fit is reported.

use super::encoding::{END_OF_FILE, EncodedFile, STAND_IN};
use encoding_rs::{UTF_8, WINDOWS_1252};

/// What to tell the owner of a file that has a [`StrayByte`].
pub const STRAY_BYTE: &str = "this line has a byte that is not UTF-8 text, and it and any others are read as \u{fffd}; \
    save the file as UTF-8, or let `wickmoor edit` convert it";

/// The first byte of a file that is not text in the file's encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrayByte {
    /// Its line, counted from 1.
    pub line: usize,
    /// Where its stand-in lies in the decoded text.
    pub offset: usize,
}

/// Reads UTF-8, or what a byte-order mark says, and makes every line ending `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    let (text, _, _) = UTF_8.decode(bytes);
    text.trim_end_matches(END_OF_FILE).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// The line, counted from 1, that the byte at `offset` is on.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Finds the first byte that [`decode_text`] cannot read. A zero counts, since UTF-16 without its mark is full of them.
pub fn stray_byte(bytes: &[u8]) -> Option<StrayByte> {
    let (raw, _, has_errors) = UTF_8.decode(bytes);
    if !has_errors && !raw.contains('\0') {
        return None;
    }
    let text = decode_text(bytes);
    let file = EncodedFile::new(bytes);
    let true_stand_in = file.encode(&STAND_IN.to_string());
    let mut originals = file.bytes_stood_in_for().into_iter();
    for (offset, letter) in text.char_indices() {
        let is_stray = match letter {
            '\0' => true,
            STAND_IN => originals.next() != Some(&true_stand_in[..]),
            _ => false,
        };
        if is_stray {
            return Some(StrayByte { line: line_at(&text, offset), offset });
        }
    }
    None
}

/// Gives the file with each byte that is not UTF-8 taken for Windows-1252, for an owner who has asked for that.
/// It is `None` if there is no such byte, or the file is UTF-16.
pub fn from_windows_1252(bytes: &[u8]) -> Option<Vec<u8>> {
    let is_utf_16 = EncodedFile::new(bytes).encoding != UTF_8 || bytes.contains(&0);
    if is_utf_16 || str::from_utf8(bytes).is_ok() {
        return None;
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let (converted, _) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
        text += chunk.valid();
        text += &converted;
    }
    Some(text.into_bytes())
}
