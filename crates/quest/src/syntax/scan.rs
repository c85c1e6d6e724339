//! A pass before the KDL parser. It explains beginners' slips, whose messages would be poor, strikes them out
//! with underscores so that every byte keeps its place, and keeps deep nesting from overflowing the stack.

use super::{MAX_DEPTH, SyntaxFaults};
use crate::diagnostic::clip;
use std::ops::Range;

const CURLY: [char; 5] = ['“', '”', '‘', '’', '\''];

struct Scan<'a> {
    text: &'a str,
    mended: Vec<u8>,
    braces: Vec<usize>,
    /// Where unindented words begin.
    margins: Vec<usize>,
    faults: &'a mut SyntaxFaults,
}

/// Pieces of text that have balanced braces, each with its offset in the file.
pub(super) fn mend(text: &str, faults: &mut SyntaxFaults) -> Vec<(usize, String)> {
    let mut scan = Scan { text, mended: text.into(), braces: Vec::new(), margins: vec![0], faults };
    let mut at = 0;
    while at < text.len() && scan.faults.len() <= crate::limits::MAX_FAULTS {
        at += scan.token(at);
    }
    // With a brace missing, indentation is the best guide to where each declaration ends.
    let opened = scan.braces.iter().filter(|&&at| scan.mended[at] == b'{').count();
    let mut starts = if opened * 2 == scan.braces.len() { vec![0] } else { std::mem::take(&mut scan.margins) };
    starts.push(text.len());
    starts.windows(2).filter_map(|pair| scan.balance(pair[0]..pair[1]).map(|piece| (pair[0], piece))).collect()
}

impl Scan<'_> {
    fn fault(&mut self, bytes: Range<usize>, filler: u8, message: String) -> usize {
        self.mended[bytes.clone()].fill(filler);
        self.faults.push((bytes.start as u32..bytes.end as u32, message));
        bytes.len()
    }

    /// Reads one token and returns its length.
    fn token(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let line = || rest.find('\n').unwrap_or(rest.len());
        let first = rest.chars().next().unwrap_or(' ');
        let hashes = rest.len() - rest.trim_start_matches('#').len();
        if rest.starts_with("//") {
            // Blanked, since the parser refuses some characters even in comments.
            self.mended[at..at + line()].fill(b' ');
            line()
        } else if rest.starts_with("/*") {
            self.comment(at)
        } else if let Some(after) = rest.strip_prefix("/-") {
            // The parser recurses on each of a run of these.
            if after.trim_start().starts_with("/-") {
                self.fault(at..at + 2, b' ', "one /- is enough".into())
            } else {
                2
            }
        } else if rest[hashes..].starts_with('"') {
            let unclosed = || "this text has no closing quote; end it with \" on the same line".to_owned();
            string_length(rest, hashes).unwrap_or_else(|| {
                let end = rest[..line()].trim_end_matches([' ', '{', '}', ';']).len();
                self.fault(at..at + end, b'_', unclosed())
            })
        } else if CURLY.contains(&first) {
            let inside = &rest[first.len_utf8()..line()];
            let end = inside.match_indices(|c| c == '"' || CURLY.contains(&c)).next();
            let length = first.len_utf8() + end.map_or(inside.len(), |(at, quote)| at + quote.len());
            self.fault(at..at + length, b'_', "write text between straight double quotes: \"like this\"".into())
        } else if matches!(first, '{' | '}') {
            self.braces.push(at);
            1
        } else if matches!(first, '\u{feff}' | '\u{200b}') {
            self.mended[at..at + 3].fill(b' ');
            3
        } else if rest.starts_with("# ") {
            self.fault(at..at + line(), b' ', "start a comment with //, not #".into())
        } else if ends_word(first) {
            first.len_utf8()
        } else {
            self.word(at)
        }
    }

    fn comment(&mut self, start: usize) -> usize {
        let (mut depth, mut at) = (0, start);
        while at < self.text.len() {
            match self.mended.get(at..at + 2) {
                Some(b"/*") => (depth, at) = (depth + 1, at + 2),
                Some(b"*/") => (depth, at) = (depth - 1, at + 2),
                _ => at += 1,
            }
            if depth == 0 {
                self.mended[start..at].fill(b' ');
                return at - start;
            }
        }
        self.fault(start..at, b' ', "this comment never ends; close it with */".into())
    }

    fn word(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let word = &rest[..rest.find(ends_word).unwrap_or(rest.len())];
        let word = word.split("//").next().and_then(|w| w.split("/*").next()).unwrap_or(word);
        if self.text[..at].ends_with('\n') {
            self.margins.push(at);
        }
        let shown = clip(word);
        let digits = word.trim_start_matches(['-', '+']);
        let numeric = digits.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
        let message = match word {
            "true" | "false" => format!("write `#{word}`, with a #"),
            "#true" | "#false" | "#null" => return word.len(),
            _ if numeric && digits.starts_with('.') => format!("put a 0 before the point in `{shown}`"),
            _ if numeric && word.contains(',') => "write decimals with a point, and no commas between values".into(),
            _ if numeric && !word.ends_with('.') && word.replace('_', "").parse::<f64>().is_ok() => return word.len(),
            _ if numeric || word.contains(['#', '/', '(', ')', '[', ']']) || matches!(word, "null" | "inf" | "nan") => {
                format!("put this in quotes: \"{shown}\"")
            }
            _ => return word.len(),
        };
        self.fault(at..at + word.len(), b'_', message)
    }

    fn balance(&mut self, piece: Range<usize>) -> Option<String> {
        let mut open = Vec::new();
        let braces =
            self.braces.partition_point(|&at| at < piece.start)..self.braces.partition_point(|&at| at < piece.end);
        for n in braces {
            let at = self.braces[n];
            if self.mended[at] == b'{' {
                open.push(at);
            } else if open.pop().is_none() {
                self.fault(at..at + 1, b' ', "this } closes nothing; remove it, or add a { above".into());
            }
            if open.len() > MAX_DEPTH {
                self.fault(at..at + 1, b'{', format!("braces nest more than {MAX_DEPTH} deep here"));
                return None;
            }
        }
        if let Some(&at) = open.last() {
            self.fault(at..at + 1, b'{', "this { is never closed; a } is missing somewhere inside or after it".into());
        }
        Some(String::from_utf8_lossy(&self.mended[piece]).into_owned() + &"\n}".repeat(open.len()))
    }
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || matches!(c, '{' | '}' | ';' | '=' | '"' | '\\' | '\u{200b}') || CURLY[..3].contains(&c)
}

pub(crate) fn string_length(text: &str, hashes: usize) -> Option<usize> {
    let quotes = if text[hashes..].starts_with("\"\"\"") { "\"\"\"" } else { "\"" };
    let closing = format!("{quotes}{}", &text[..hashes]);
    let start = hashes + quotes.len();
    let mut letters = text[start..].char_indices();
    while let Some((at, letter)) = letters.next() {
        if text[start + at..].starts_with(&closing) {
            return Some(start + at + closing.len());
        } else if letter == '\\' && hashes == 0 {
            letters.next();
        } else if letter == '\n' && quotes.len() == 1 {
            return None;
        }
    }
    None
}
