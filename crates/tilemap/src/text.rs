//! Text files as people save them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::ops::Range;

/// DOS editors end a file with Ctrl-Z.
const END_OF_FILE: char = '\u{1a}';

/// The first comes of writing the second to a file in Windows' text mode.
const ENDINGS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];

/// With the length of its byte-order mark.
fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, ..] => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    })
}

/// Reads UTF-8, UTF-16 or Windows-1252, drops a byte-order mark, and makes every line ending `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    let (encoding, mark) = encoding_of(bytes);
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    text.trim_end_matches(END_OF_FILE).replace(ENDINGS[0], "\n").replace(ENDINGS[1], "\n").replace('\r', "\n")
}

/// Each line with its ending; the last has none.
fn lines_of(mut text: &str) -> Vec<(&str, &str)> {
    let mut lines = Vec::new();
    while let Some(at) = text.bytes().position(|byte| byte == b'\r' || byte == b'\n') {
        let end = at + ENDINGS.iter().find(|it| text[at..].starts_with(**it)).map_or(1, |it| it.len());
        lines.push((&text[..at], &text[at..end]));
        text = &text[end..];
    }
    lines.push((text, ""));
    lines
}

/// `text` in the encoding, and with the line endings, of the file that it is an edit of.
pub fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = encoding_of(file);
    let raw = encoding.decode_without_bom_handling(&file[mark..]).0;
    let body = raw.trim_end_matches(END_OF_FILE);
    let (old, new) = (lines_of(body), lines_of(text));
    let same = |(a, b): &(&(&str, &str), &(&str, &str))| a.0 == b.0;
    let head = old.iter().zip(&new).take_while(same).count();
    if head == old.len() && head == new.len() {
        return file.to_vec();
    }
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
    let uses = |ending: &&str| old.iter().filter(|line| line.1 == *ending).count();
    let usual = ENDINGS.into_iter().max_by_key(uses).unwrap_or("\n");
    let mut styled = String::with_capacity(text.len() + new.len());
    for (n, (line, ending)) in new.iter().enumerate() {
        let twin = if n + tail >= new.len() { old.get(old.len() + n - new.len()) } else { old.get(n) };
        styled += line;
        styled += match twin.map_or("", |twin| twin.1) {
            _ if ending.is_empty() => "",
            // These two would read as one ending.
            "\n" | "\r\n" | "\r\r\n" if line.is_empty() && styled.ends_with('\r') => "\r",
            "" => usual,
            kept => kept,
        };
    }
    styled += &raw[body.len()..];
    let bytes: Vec<u8> = match encoding.encode(&styled) {
        _ if encoding == UTF_16LE => styled.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => styled.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        (bytes, _, false) => bytes.into_owned(),
        // A letter that the old encoding lacks is worth more than the encoding.
        (_, _, true) => styled.as_bytes().to_vec(),
    };
    [&file[..mark], &bytes].concat()
}

/// Some bytes of a text, and what replaces them.
pub type Splice = (Range<usize>, String);

/// Of splices that overlap, only the first counts.
pub fn splice(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for (range, new) in splices {
        if range.start >= done {
            result += &text[done..range.start];
            result += &new;
            done = range.end;
        }
    }
    result + &text[done..]
}

/// Where `part`, a slice of `text`, lies in it.
pub(crate) fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}
