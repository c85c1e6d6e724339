//! What reading and writing text both need to know of encodings.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// What a byte that does not fit its file's encoding is read as.
pub(super) const STAND_IN: char = char::REPLACEMENT_CHARACTER;

/// DOS editors end a file with Ctrl-Z.
pub(super) const END_OF_FILE: char = '\u{1a}';

/// Longest first. The first comes of writing the second to a file in Windows' text mode.
pub(super) const LINE_ENDINGS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];

/// A file's bytes, parted after its byte-order mark.
pub(super) struct EncodedFile<'a> {
    pub encoding: &'static Encoding,
    pub mark: &'a [u8],
    pub body: &'a [u8],
}

impl<'a> EncodedFile<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (mark, body) = bytes.split_at(mark_length);
        EncodedFile { encoding, mark, body }
    }

    /// Gives text in this file's encoding. `encoding_rs` reads UTF-16, but does not write it.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.as_bytes().to_vec()
        }
    }

    /// The bytes behind each stand-in of the decoded text, in order.
    pub(super) fn bytes_stood_in_for(&self) -> Vec<&'a [u8]> {
        if self.encoding == UTF_16LE {
            stood_in_for_in_utf_16(self.body, u16::from_le_bytes)
        } else if self.encoding == UTF_16BE {
            stood_in_for_in_utf_16(self.body, u16::from_be_bytes)
        } else {
            stood_in_for_in_utf_8(self.body)
        }
    }
}

fn stood_in_for_in_utf_8(body: &[u8]) -> Vec<&[u8]> {
    let mut originals = Vec::new();
    for chunk in body.utf8_chunks() {
        originals.extend(chunk.valid().matches(STAND_IN).map(str::as_bytes));
        if !chunk.invalid().is_empty() {
            originals.push(chunk.invalid());
        }
    }
    originals
}

fn stood_in_for_in_utf_16(body: &[u8], code_unit: fn([u8; 2]) -> u16) -> Vec<&[u8]> {
    let mut originals = Vec::new();
    let (pairs, odd_byte) = body.as_chunks();
    let mut start = 0;
    for letter in char::decode_utf16(pairs.iter().copied().map(code_unit)) {
        let letter = letter.unwrap_or(STAND_IN);
        let end = start + 2 * letter.len_utf16();
        if letter == STAND_IN {
            originals.push(&body[start..end]);
        }
        start = end;
    }
    if !odd_byte.is_empty() {
        originals.push(odd_byte);
    }
    originals
}
