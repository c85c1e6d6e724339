//! Reading a PO file. A mistake costs only the entry that it is in.

use super::write::ESCAPES;
use super::{Entry, Key, PoFile};
use std::collections::HashSet;
use std::ops::Range;

/// No more mistakes than this are reported of one file.
const MAX_ERRORS: usize = 20;

/// A mistake in a PO file, and where it is.
#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    /// The bytes of its line.
    pub bytes: Range<usize>,
    /// What is wrong there.
    pub mistake: Mistake,
}

/// What can be wrong with a line of a PO file.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Mistake {
    /// It is no line of a PO file at all.
    #[error("a line here begins with `msgid`, `msgstr`, `msgctxt`, `msgid_plural`, a quote or `#`")]
    UnknownLine,
    /// Its text is not in quotes, or they are not closed.
    #[error("this text needs a straight quote \" at each end")]
    NoQuotes,
    /// Something follows the closing quote.
    #[error("a quote inside a text is written \\\"")]
    BareQuote,
    /// A backslash is followed by something that means nothing.
    #[error("a backslash in a text is written \\\\")]
    UnknownEscape,
    /// It had bytes that are not UTF-8.
    #[error("this line is not UTF-8 text; save the file as UTF-8, or convert it with `msgconv -t UTF-8`")]
    NotUtf8,
    /// It cannot follow the line before.
    #[error("this is out of order; an entry is a `msgid` and a `msgstr`, or a `msgid_plural` and `msgstr[0]` onwards")]
    OutOfOrder,
    /// An entry ends before its translation.
    #[error("this entry has no `msgstr`; write `msgstr \"\"` if it is not translated yet")]
    NoTranslation,
    /// An earlier entry has the same text and context.
    #[error("an earlier entry has the same `msgid`; keep one of the two")]
    Repeated,
}

/// The part of an entry that a line begins.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Context,
    Original,
    Plural,
    Translation,
}

/// Reads the entries that are sound, and gives the mistakes in the others.
pub fn read(text: &str) -> (PoFile, Vec<SyntaxError>) {
    let mut reader = Reader::default();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let indent = line.len() - line.trim_start().len();
        let bytes = start + indent..start + indent + line.trim().len();
        start += line.len();
        if !bytes.is_empty()
            && let Err(mistake) = reader.read_line(line.trim(), &bytes)
        {
            reader.fail(bytes, mistake);
        }
    }
    if reader.part.is_none() {
        reader.file.last_comments = std::mem::take(&mut reader.entry.comments);
    }
    reader.finish_entry();
    (reader.file, reader.errors)
}

#[derive(Default)]
struct Reader {
    file: PoFile,
    errors: Vec<SyntaxError>,
    /// The key of each entry so far.
    seen: HashSet<Key>,
    entry: Entry,
    /// What a line that is only a text adds to.
    part: Option<Part>,
    is_entry_faulty: bool,
}

impl Reader {
    fn read_line(&mut self, line: &str, bytes: &Range<usize>) -> Result<(), Mistake> {
        let is_obsolete = line.starts_with("#~");
        let mut line = line.strip_prefix("#~").unwrap_or(line).trim_start();
        if is_obsolete && line.starts_with('|') {
            self.read_comment(line);
        } else if let Some(comment) = line.strip_prefix('#') {
            self.read_comment(comment);
        } else if !line.is_empty() {
            if !line.starts_with('"') {
                let length = line.find(|letter: char| letter == '"' || letter.is_whitespace()).unwrap_or(line.len());
                self.begin_part(&line[..length], bytes)?;
                line = line[length..].trim_start();
            }
            self.entry.is_obsolete |= is_obsolete;
            let words = unquote(line)?;
            self.text_of_part().ok_or(Mistake::OutOfOrder)?.push_str(&words);
        }
        if line.contains(char::REPLACEMENT_CHARACTER) { Err(Mistake::NotUtf8) } else { Ok(()) }
    }

    /// `comment` is what follows the `#`.
    fn read_comment(&mut self, comment: &str) {
        if self.part == Some(Part::Translation) {
            self.finish_entry();
        }
        let entry = &mut self.entry;
        match comment.split_at_checked(1) {
            Some((".", note)) => entry.notes.push(note.trim().to_owned()),
            Some((":", places)) => entry.places.push(places.trim().to_owned()),
            Some(("|", previous)) => entry.previous.push(previous.trim().to_owned()),
            Some((",", flags)) => entry.flags.extend(flags.split(',').map(|flag| flag.trim().to_owned())),
            _ => entry.comments.push(comment.strip_prefix(' ').unwrap_or(comment).to_owned()),
        }
    }

    fn begin_part(&mut self, keyword: &str, bytes: &Range<usize>) -> Result<(), Mistake> {
        let part = match keyword {
            "msgctxt" => Part::Context,
            "msgid" => Part::Original,
            "msgid_plural" => Part::Plural,
            _ if keyword.starts_with("msgstr") => Part::Translation,
            _ => return Err(Mistake::UnknownLine),
        };
        let begins_entry = part == Part::Context || (part == Part::Original && self.part != Some(Part::Context));
        if begins_entry && self.part.is_some() {
            self.finish_entry();
        }
        let before = self.part.replace(part);
        if before != Some(Part::Translation) {
            self.entry.bytes = bytes.clone();
        }
        let is_in_order = match part {
            Part::Context | Part::Original => true,
            Part::Plural => before == Some(Part::Original),
            Part::Translation if self.entry.plural.is_none() => keyword == "msgstr" && before == Some(Part::Original),
            Part::Translation => keyword == format!("msgstr[{}]", self.entry.translations.len()),
        };
        if part == Part::Translation {
            self.entry.translations.push(String::new());
        }
        if is_in_order { Ok(()) } else { Err(Mistake::OutOfOrder) }
    }

    fn text_of_part(&mut self) -> Option<&mut String> {
        match self.part? {
            Part::Context => Some(self.entry.context.get_or_insert_default()),
            Part::Original => Some(&mut self.entry.original),
            Part::Plural => Some(self.entry.plural.get_or_insert_default()),
            Part::Translation => self.entry.translations.last_mut(),
        }
    }

    fn finish_entry(&mut self) {
        let key = self.entry.key();
        if self.part.is_some_and(|part| part != Part::Translation) {
            self.fail(self.entry.bytes.clone(), Mistake::NoTranslation);
        } else if self.part.is_some() && !self.entry.is_obsolete && !self.is_entry_faulty && !self.seen.insert(key) {
            self.fail(self.entry.bytes.clone(), Mistake::Repeated);
        }
        let entry = std::mem::take(&mut self.entry);
        let is_faulty = std::mem::take(&mut self.is_entry_faulty);
        if self.part.take().is_none() || is_faulty {
            return;
        }
        if entry.original.is_empty() && entry.context.is_none() && !entry.is_obsolete {
            self.file.header = entry;
        } else {
            self.file.entries.push(entry);
        }
    }

    /// Notes the first mistake of the entry that is being read. Any later one may only follow from that.
    fn fail(&mut self, bytes: Range<usize>, mistake: Mistake) {
        if !self.is_entry_faulty && self.errors.len() < MAX_ERRORS {
            self.errors.push(SyntaxError { bytes, mistake });
        }
        self.is_entry_faulty = true;
    }
}

/// The text that is written in quotes.
fn unquote(quoted: &str) -> Result<String, Mistake> {
    let mut rest = quoted.strip_prefix('"').ok_or(Mistake::NoQuotes)?;
    // An escape can give one byte of a letter, so the text is put together as bytes.
    let mut bytes = Vec::new();
    while let Some(end) = rest.find(['"', '\\']) {
        bytes.extend(rest[..end].bytes());
        match &rest[end..] {
            "\"" => return String::from_utf8(bytes).map_err(|_| Mistake::NotUtf8),
            marked if marked.starts_with('"') => return Err(Mistake::BareQuote),
            escaped => {
                let (byte, after) = unescape(&escaped[1..]).ok_or(Mistake::UnknownEscape)?;
                bytes.push(byte);
                rest = after;
            }
        }
    }
    Err(Mistake::NoQuotes)
}

/// The byte that an escape stands for, and what follows the escape. `text` is what follows its backslash.
fn unescape(text: &str) -> Option<(u8, &str)> {
    if let Some((_, meaning)) = ESCAPES.into_iter().find(|&(escape, _)| text.starts_with(escape)) {
        return Some((meaning as u8, &text[1..]));
    }
    match text.strip_prefix('x') {
        Some(hexadecimal) => byte_in_digits(hexadecimal, 16, 2),
        None => byte_in_digits(text, 8, 3),
    }
}

fn byte_in_digits(text: &str, radix: u32, max_digits: usize) -> Option<(u8, &str)> {
    let length = text.chars().take(max_digits).take_while(|letter| letter.is_digit(radix)).count();
    Some((u8::from_str_radix(&text[..length], radix).ok()?, &text[length..]))
}
