//! Edits as splices of the text, so that every other byte, and every comment, stays as it was.

use super::Item;
use crate::syntax::Value;
use crate::vocabulary::{Form, Part};
use std::ops::Range;
use wickmoor_tilemap::{Splice, splice};

const INDENT: &str = "    ";

pub fn quoted(text: &str) -> String {
    let letter = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        // KDL takes some invisible letters only as escapes.
        _ if c.is_control()
            || matches!(c, '\u{200e}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}') =>
        {
            format!("\\u{{{:x}}}", c as u32)
        }
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(letter).collect::<String>())
}

/// A value as it stands in a line.
pub fn written(part: &Part, value: &Value) -> String {
    let value = match value {
        Value::Number(number) => number.to_string(),
        Value::Switch(on) => format!("#{on}"),
        other => quoted(other.text().unwrap_or_default()),
    };
    if part.form == Form::Field { format!("{}={value}", part.name) } else { value }
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |at| at + 1)
}

fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..at];
    &line[..line.len() - line.trim_start().len()]
}

/// The end of the line, if nothing but a comment follows `at` on it.
fn line_end(text: &str, at: usize) -> Option<usize> {
    let line = text[at..].split('\n').next().unwrap_or_default();
    let rest = line.trim_start_matches([' ', '\t', ';']);
    (rest.is_empty() || rest.starts_with("//")).then_some(at + line.len())
}

fn indented(lines: &str, indent: &str, step: &str) -> String {
    let line = |line: &str| {
        let depth = (line.len() - line.trim_start_matches(INDENT).len()) / INDENT.len();
        if line.is_empty() {
            "\n".to_owned()
        } else {
            format!("\n{indent}{}{}", step.repeat(depth), &line[depth * INDENT.len()..])
        }
    };
    lines.split('\n').map(line).collect()
}

impl Item {
    /// `text` with this part given these values: one, several if it takes the rest, or none to leave it out.
    pub fn with_values(&self, text: &str, part: &Part, values: &[Value]) -> String {
        let new: String = values.iter().map(|value| format!(" {}", written(part, value))).collect();
        let old: Vec<&Range<usize>> = self.all(&part.name).map(|it| &it.span).collect();
        let with_gap =
            |span: &Range<usize>| text[..span.start].trim_end_matches([' ', '\t', '\n', '\\']).len()..span.end;
        let mut splices: Vec<Splice> =
            old.iter().skip(usize::from(!new.is_empty())).map(|span| (with_gap(span), String::new())).collect();
        match old.first() {
            _ if new.is_empty() => {}
            Some(&first) => splices.push((first.clone(), new[1..].to_owned())),
            None if part.form == Form::Field => splices.push((self.head_end..self.head_end, new)),
            None => {
                // Values go by their order, so any that are missing before this one are written too.
                let parts = self.word.iter().flat_map(|word| &word.parts).filter(|it| it.form == Form::Value);
                let missing = parts.take_while(|it| it.name != part.name).filter(|it| self.get(&it.name).is_none());
                let filler: String = missing
                    .map(|it| format!(" {}", written(it, it.default.as_ref().unwrap_or(&Value::Null))))
                    .collect();
                let last = self.values.iter().rfind(|it| !it.is_field);
                let at = last.map_or(self.span.start + self.name.len(), |last| last.span.end);
                splices.push((at..at, filler + &new));
            }
        }
        splice(text, splices)
    }

    /// `text` with another word and other values on this line, and the same inside it.
    pub fn with_head(&self, text: &str, head: &str) -> String {
        splice(text, vec![(self.span.start..self.head_end, head.to_owned())])
    }

    /// `text` with `lines`, indented by four spaces a level, as this one's line `n`.
    pub fn with_line(&self, text: &str, n: usize, lines: &str) -> String {
        let step = if text.contains("\n\t") { "\t" } else { INDENT };
        let (n, outer) = (n.min(self.inside.len()), indent_at(text, self.span.start));
        let Some((open, close)) = self.braces else {
            return if self.address.path.is_empty() {
                let (body, gap) = (text.trim_end(), if text.trim().is_empty() { "" } else { "\n\n" });
                format!("{body}{gap}{}\n", &indented(lines, "", step)[1..])
            } else {
                let block = format!(" {{{}\n{outer}}}", indented(lines, &format!("{outer}{step}"), step));
                splice(text, vec![(self.head_end..self.head_end, block)])
            };
        };
        let after = n.checked_sub(1).map_or(open + 1, |before| self.inside[before].span.end);
        if text[open..close].contains('\n') {
            let own_line =
                self.inside.iter().find(|it| text[line_start(text, it.span.start)..it.span.start].trim().is_empty());
            let indent = own_line.map_or(format!("{outer}{step}"), |it| indent_at(text, it.span.start).to_owned());
            // It keeps with its own kind, on whichever side of a blank line those are.
            let is_kin = |item: &&Item| lines.lines().any(|line| line.starts_with(&format!("{} ", item.name)));
            let next = self.inside.get(n).filter(is_kin).filter(|_| self.inside[..n].last().filter(is_kin).is_none());
            let after = next.and_then(|next| next.own_lines(text, true)).map_or(after, |lines| lines.start - 1);
            let (at, end) = line_end(text, after).map_or((after, if n == 0 { "\n" } else { "" }), |at| (at, ""));
            return splice(text, vec![(at..at, indented(lines, &indent, step) + end)]);
        }
        // A block on one line is opened out.
        let indent = format!("{outer}{step}");
        let starts = [open + 1].into_iter().chain(self.inside.iter().map(|it| it.span.end));
        let gaps = starts.zip(self.inside.iter().map(|it| it.span.start).chain([close]));
        let gap = |(k, (from, to)): (usize, (usize, usize))| {
            let comment = text[from..to].trim_matches([' ', '\t', ';']);
            let new = if k == n { indented(lines, &indent, step) } else { String::new() };
            let space = if comment.is_empty() { "" } else { "; " };
            (from..to, format!("{space}{comment}{new}\n{}", if to == close { outer } else { &indent }))
        };
        splice(text, gaps.enumerate().map(gap).collect())
    }

    /// Its own lines, if it shares none; with `comments`, those just above it too.
    fn own_lines(&self, text: &str, comments: bool) -> Option<Range<usize>> {
        let mut start = line_start(text, self.span.start);
        let end = line_end(text, self.span.end).filter(|_| text[start..self.span.start].trim().is_empty())?;
        while comments && start > 0 && text[line_start(text, start - 1)..start].trim_start().starts_with("//") {
            start = line_start(text, start - 1);
        }
        Some(start..end)
    }

    /// `text` without this line. With `comments`, those just above it go too.
    pub fn removed(&self, text: &str, comments: bool) -> String {
        let span = match self.own_lines(text, comments) {
            Some(lines) => {
                let (before, after) = (&text[..lines.start], text.get(lines.end + 1..).unwrap_or_default());
                let closes = after.trim_start_matches([' ', '\t']).starts_with(['\n', '}']) || after.is_empty();
                lines.start - usize::from(before.ends_with("\n\n") && closes)..text.len() - after.len()
            }
            None => {
                let after = text[self.span.end..].trim_start_matches([' ', '\t']);
                self.span.start
                    ..text.len() - after.strip_prefix(';').unwrap_or(after).trim_start_matches([' ', '\t']).len()
            }
        };
        splice(text, vec![(span, String::new())])
    }

    /// `text` without this line's braces, if nothing is left between them.
    pub fn tidied(&self, text: &str) -> Option<String> {
        let (open, close) = self.braces.filter(|&(open, close)| text[open + 1..close].trim().is_empty())?;
        Some(splice(text, vec![(text[..open].trim_end_matches([' ', '\t']).len()..close + 1, String::new())]))
    }

    /// With its comments, and without its indentation: fit for `with_line`.
    pub fn lifted(&self, text: &str) -> String {
        let (lines, indent) =
            (&text[self.own_lines(text, true).unwrap_or(self.span.clone())], indent_at(text, self.span.start));
        lines.split('\n').map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n")
    }
}
