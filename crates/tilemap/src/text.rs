//! Text files as people save them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

/// What a byte that does not fit its file's encoding is read as.
const STAND_IN: char = char::REPLACEMENT_CHARACTER;

/// DOS editors end a file with Ctrl-Z.
const END_OF_FILE: char = '\u{1a}';

/// The first comes of writing the second to a file in Windows' text mode.
const ENDINGS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];

/// What to tell the owner of a file that has a [`StrayByte`].
pub const STRAY_BYTE: &str = "this line has a byte that is not UTF-8 text, and it and any others are read as \u{fffd}; \
    save the file as UTF-8, or let `wickmoor edit` convert it";

/// The first byte of a file that is not text in the file's encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrayByte {
    /// Counted from 1.
    pub line: usize,
    /// Where its stand-in lies in the decoded text.
    pub offset: usize,
}

/// Reads UTF-8, or what a byte-order mark says, and makes every line ending `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    let (text, _, _) = UTF_8.decode(bytes);
    text.trim_end_matches(END_OF_FILE).replace(ENDINGS[0], "\n").replace(ENDINGS[1], "\n").replace('\r', "\n")
}

/// The first byte that [`decode_text`] cannot read. A zero counts, since UTF-16 without its mark is full of them.
pub fn stray_byte(bytes: &[u8]) -> Option<StrayByte> {
    let (raw, _, has_errors) = UTF_8.decode(bytes);
    if !has_errors && !raw.contains('\0') {
        return None;
    }
    let text = decode_text(bytes);
    let (encoding, mark) = encoding_of(bytes);
    let true_stand_in = encode(encoding, &STAND_IN.to_string());
    let mut originals = stood_in_for(encoding, &bytes[mark..]).into_iter();
    for (offset, letter) in text.char_indices() {
        if letter == '\0' || letter == STAND_IN && originals.next() != Some(&true_stand_in[..]) {
            return Some(StrayByte { line: text[..offset].matches('\n').count() + 1, offset });
        }
    }
    None
}

/// The file with each byte that is not UTF-8 taken for Windows-1252, for an owner who has asked for that.
/// `None` if there is no such byte, or the file is marked as UTF-16.
pub fn from_windows_1252(bytes: &[u8]) -> Option<Vec<u8>> {
    if encoding_of(bytes).0 != UTF_8 || bytes.contains(&0) || str::from_utf8(bytes).is_ok() {
        return None;
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    Some(text.into_bytes())
}

/// With the length of its byte-order mark.
fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or((UTF_8, 0))
}

/// `encoding_rs` reads UTF-16, but does not write it.
fn encode(encoding: &Encoding, text: &str) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.as_bytes().to_vec()
    }
}

/// The bytes behind each stand-in of the decoded text, in order. `body` has no byte-order mark.
fn stood_in_for<'a>(encoding: &Encoding, body: &'a [u8]) -> Vec<&'a [u8]> {
    let mut originals = Vec::new();
    if encoding == UTF_8 {
        for chunk in body.utf8_chunks() {
            originals.extend(chunk.valid().matches(STAND_IN).map(str::as_bytes));
            if !chunk.invalid().is_empty() {
                originals.push(chunk.invalid());
            }
        }
        return originals;
    }
    let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
    let (pairs, odd_byte) = body.as_chunks();
    let mut at = 0;
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let letter = letter.unwrap_or(STAND_IN);
        let end = at + 2 * letter.len_utf16();
        if letter == STAND_IN {
            originals.push(&body[at..end]);
        }
        at = end;
    }
    if !odd_byte.is_empty() {
        originals.push(odd_byte);
    }
    originals
}

/// For each stand-in of the `new` lines, which stand-in of the `old` lines it is. Those on a line that has only
/// moved go with the line, and the rest are matched in order.
fn match_stand_ins(old: &[(&str, &str)], new: &[(&str, &str)]) -> Vec<Option<usize>> {
    let mut old_lines: BTreeMap<&str, VecDeque<Range<usize>>> = BTreeMap::new();
    let mut count = 0;
    for (line, _) in old.iter().filter(|(line, _)| line.contains(STAND_IN)) {
        let end = count + line.matches(STAND_IN).count();
        old_lines.entry(line).or_default().push_back(count..end);
        count = end;
    }
    let mut matched = Vec::new();
    for (line, _) in new {
        match old_lines.get_mut(line).and_then(VecDeque::pop_front) {
            Some(twins) => matched.extend(twins.map(Some)),
            None => matched.extend(line.matches(STAND_IN).map(|_| None)),
        }
    }
    let mut left_over: Vec<usize> = old_lines.into_values().flatten().flatten().collect();
    left_over.sort_unstable();
    for (unmatched, twin) in matched.iter_mut().filter(|twin| twin.is_none()).zip(left_over) {
        *unmatched = Some(twin);
    }
    matched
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

/// `text` in the encoding, and with the line endings and any stray bytes, of the file that it is an edit of.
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
    let originals = stood_in_for(encoding, &file[mark..]);
    let mut twins = match_stand_ins(&old, &new).into_iter();
    let mut bytes = file[..mark].to_vec();
    for piece in styled.split_inclusive(STAND_IN) {
        match piece.strip_suffix(STAND_IN).zip(twins.next().flatten().and_then(|twin| originals.get(twin))) {
            Some((before, original)) => {
                bytes.extend(encode(encoding, before));
                bytes.extend_from_slice(original);
            }
            None => bytes.extend(encode(encoding, piece)),
        }
    }
    bytes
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
