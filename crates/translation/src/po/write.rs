//! Writing a PO file. Lines are not folded, so a changed text is one changed line.

use super::{Entry, PoFile};
use std::fmt::{Display, Formatter, Result};

/// Each letter that can follow a backslash, with what the two stand for.
pub(super) const ESCAPES: [(char, char); 9] = [
    ('"', '"'),
    ('\\', '\\'),
    ('n', '\n'),
    ('t', '\t'),
    ('r', '\r'),
    ('a', '\u{7}'),
    ('b', '\u{8}'),
    ('v', '\u{b}'),
    ('f', '\u{c}'),
];

impl Display for PoFile {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        write!(formatter, "{}", self.header)?;
        for entry in &self.entries {
            write!(formatter, "\n{entry}")?;
        }
        if !self.last_comments.is_empty() {
            writeln!(formatter)?;
        }
        write_comments(formatter, "#", &self.last_comments)
    }
}

impl Display for Entry {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        let prefix = if self.is_obsolete { "#~ " } else { "" };
        write_comments(formatter, "#", &self.comments)?;
        write_comments(formatter, "#.", &self.notes)?;
        write_comments(formatter, "#:", &self.places)?;
        if !self.flags.is_empty() {
            writeln!(formatter, "#, {}", self.flags.join(", "))?;
        }
        write_comments(formatter, if self.is_obsolete { "#~|" } else { "#|" }, &self.previous)?;
        if let Some(context) = &self.context {
            write_text(formatter, prefix, "msgctxt", context)?;
        }
        write_text(formatter, prefix, "msgid", &self.original)?;
        let Some(plural) = &self.plural else {
            return write_text(formatter, prefix, "msgstr", self.translations.first().map_or("", String::as_str));
        };
        write_text(formatter, prefix, "msgid_plural", plural)?;
        for (index, form) in self.translations.iter().enumerate() {
            write_text(formatter, prefix, &format!("msgstr[{index}]"), form)?;
        }
        Ok(())
    }
}

impl Entry {
    /// The `#|` lines by which an entry that replaces this one shows what the text used to be.
    pub fn as_previous(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(context) = &self.context {
            lines.push(format!("msgctxt {}", quote(context)));
        }
        lines.push(format!("msgid {}", quote(&self.original)));
        if let Some(plural) = &self.plural {
            lines.push(format!("msgid_plural {}", quote(plural)));
        }
        lines
    }
}

fn write_comments(formatter: &mut Formatter, mark: &str, comments: &[String]) -> Result {
    for comment in comments {
        let line = format!("{mark} {}", comment.replace(['\n', '\r'], " "));
        writeln!(formatter, "{}", line.trim_end())?;
    }
    Ok(())
}

/// A text of several lines is written on as many.
fn write_text(formatter: &mut Formatter, prefix: &str, keyword: &str, text: &str) -> Result {
    if !text.contains('\n') {
        return writeln!(formatter, "{prefix}{keyword} {}", quote(text));
    }
    writeln!(formatter, "{prefix}{keyword} \"\"")?;
    for line in text.split_inclusive('\n') {
        writeln!(formatter, "{prefix}{}", quote(line))?;
    }
    Ok(())
}

fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match ESCAPES.into_iter().find(|&(_, meaning)| meaning == letter) {
            Some((escape, _)) => quoted.extend(['\\', escape]),
            None => quoted.push(letter),
        }
    }
    quoted + "\""
}
