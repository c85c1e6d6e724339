//! Finding the lines that the KDL parser cannot read. Given a whole file it blames the outermost block, and
//! recurses for each character that it skips, so every line is tried alone first.

use super::scan::string_length;
use kdl::KdlDocument;
use std::ops::Range;

/// Characters in a line, quoted text aside.
pub(super) const MAX_LINE: usize = 1000;

/// A line, with any that continue it.
struct Line {
    bytes: Range<usize>,
    /// Blocks from above that it closes, and blocks that it leaves open.
    closes: usize,
    opens: usize,
    length: usize,
}

fn line_at(text: &str, start: usize) -> Line {
    let mut line = Line { bytes: start..start, closes: 0, opens: 0, length: 0 };
    while let Some(letter) = text[line.bytes.end..].chars().next() {
        let rest = &text[line.bytes.end..];
        match letter {
            '\n' if !text[line.bytes.clone()].trim_end_matches([' ', '\t']).ends_with('\\') => break,
            '{' => line.opens += 1,
            '}' if line.opens > 0 => line.opens -= 1,
            '}' => line.closes += 1,
            _ => {}
        }
        line.length += usize::from(letter != ' ');
        line.bytes.end += if letter == '"' { string_length(rest, 0).unwrap_or(1) } else { letter.len_utf8() };
    }
    line
}

/// Blanks each unreadable line but for its braces, and says where they were. Comments must be gone already.
pub(super) fn strike_out(text: &mut String) -> Vec<Range<usize>> {
    let (mut broken, mut start) = (Vec::new(), 0);
    while start < text.len() && broken.len() <= crate::limits::MAX_FAULTS {
        let indent = text[start..].len() - text[start..].trim_start().len();
        let Line { bytes, closes, opens, length } = line_at(text, start + indent);
        start = bytes.end;
        let alone = format!("{}{}{}", "_ {\n".repeat(closes), &text[bytes.clone()], "\n}".repeat(opens));
        let kept = "};".repeat(closes) + &"_{".repeat(opens);
        if length > MAX_LINE || super::plain::parse(&alone).is_none() && KdlDocument::parse_v2(&alone).is_err() {
            if let Some(spare) = bytes.len().checked_sub(kept.len()) {
                text.replace_range(bytes.clone(), &(kept + &" ".repeat(spare)));
            }
            broken.push(bytes);
        }
    }
    broken
}
