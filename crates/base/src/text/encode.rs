//! Edited text back to bytes, so that all that was not edited stays exactly as it was.

use super::encoding::{END_OF_FILE, EncodedFile, LINE_ENDINGS, STAND_IN};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

struct Line<'a> {
    text: &'a str,
    /// Empty on the last line.
    ending: &'a str,
}

/// Gives `text` in the encoding, and with the line endings and any stray bytes, of the file that it is an edit of.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let file = EncodedFile::new(original);
    let (decoded, _) = file.encoding.decode_without_bom_handling(file.body);
    let old_text = decoded.trim_end_matches(END_OF_FILE);
    let old_lines = split_lines(old_text);
    let new_lines = split_lines(text);
    if old_lines.iter().map(|line| line.text).eq(new_lines.iter().map(|line| line.text)) {
        return original.to_vec();
    }
    let mut new_text = join_with_old_endings(&old_lines, &new_lines);
    new_text += &decoded[old_text.len()..];

    let stray_bytes = file.bytes_stood_in_for();
    let mut matches = match_stand_ins(&old_lines, &new_lines).into_iter();
    let mut bytes = file.mark.to_vec();
    for piece in new_text.split_inclusive(STAND_IN) {
        if let Some(before) = piece.strip_suffix(STAND_IN)
            && let Some(Some(index)) = matches.next()
            && let Some(stray) = stray_bytes.get(index)
        {
            bytes.extend(file.encode(before));
            bytes.extend_from_slice(stray);
        } else {
            bytes.extend(file.encode(piece));
        }
    }
    bytes
}

fn split_lines(mut text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    while let Some(length) = text.bytes().position(|byte| byte == b'\r' || byte == b'\n') {
        let (line, after) = text.split_at(length);
        let ending = LINE_ENDINGS.into_iter().find(|ending| after.starts_with(ending)).unwrap_or("\n");
        lines.push(Line { text: line, ending });
        text = &after[ending.len()..];
    }
    lines.push(Line { text, ending: "" });
    lines
}

/// Each new line takes the ending of the old line in its place, or else the file's commonest.
fn join_with_old_endings(old: &[Line], new: &[Line]) -> String {
    let same_at_start = count_alike(old.iter(), new.iter());
    let same_at_end = count_alike(old[same_at_start..].iter().rev(), new[same_at_start..].iter().rev());
    let commonest = commonest_ending(old);
    let mut text = String::new();
    for (n, line) in new.iter().enumerate() {
        text += line.text;
        if line.ending.is_empty() {
            break;
        }
        let is_in_same_end = n + same_at_end >= new.len();
        let old_index = if is_in_same_end { old.len() + n - new.len() } else { n };
        let old_ending = old.get(old_index).map_or("", |line| line.ending);
        text += match old_ending {
            "" => commonest,
            // Any other would read as one ending with the last.
            _ if line.text.is_empty() && text.ends_with('\r') => "\r",
            _ => old_ending,
        };
    }
    text
}

fn count_alike<'a>(old: impl Iterator<Item = &'a Line<'a>>, new: impl Iterator<Item = &'a Line<'a>>) -> usize {
    old.zip(new).take_while(|(a, b)| a.text == b.text).count()
}

fn commonest_ending(lines: &[Line]) -> &'static str {
    let commonest =
        LINE_ENDINGS.into_iter().max_by_key(|&ending| lines.iter().filter(|line| line.ending == ending).count());
    commonest.unwrap_or("\n")
}

/// Says, for each stand-in of the new lines, which stand-in of the old lines it is. Those on a line that has only moved
/// go with the line, and the others are matched in order.
fn match_stand_ins(old: &[Line], new: &[Line]) -> Vec<Option<usize>> {
    let mut on_old_lines: BTreeMap<&str, VecDeque<Range<usize>>> = BTreeMap::new();
    let mut count = 0;
    for line in old.iter().filter(|line| line.text.contains(STAND_IN)) {
        let end = count + line.text.matches(STAND_IN).count();
        on_old_lines.entry(line.text).or_default().push_back(count..end);
        count = end;
    }
    let mut matches = Vec::new();
    for line in new {
        match on_old_lines.get_mut(line.text).and_then(VecDeque::pop_front) {
            Some(indexes) => matches.extend(indexes.map(Some)),
            None => matches.extend(line.text.matches(STAND_IN).map(|_| None)),
        }
    }
    let mut left_over: Vec<usize> = on_old_lines.into_values().flatten().flatten().collect();
    left_over.sort_unstable();
    for (unmatched, index) in matches.iter_mut().filter(|index| index.is_none()).zip(left_over) {
        *unmatched = Some(index);
    }
    matches
}
