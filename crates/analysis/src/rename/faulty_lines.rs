//! The lines that have errors. What they mean may change with a renaming, as when a dialogue is given the name that one
//! of them asks for, so they are left out of the comparison. A renaming moves no line.

use super::RenameError;
use crate::outline::Outlines;
use crate::symbols::{Symbols, is_in_name};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use wickmoor_quest::{Code, Diagnostic, Mention, Report};

/// The numbers of the lines with errors, by their files.
pub(super) struct FaultyLines(BTreeMap<String, BTreeSet<usize>>);

impl FaultyLines {
    pub(super) fn of(report: &Report) -> FaultyLines {
        let mut lines: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for error in &report.errors {
            lines.entry(error.location.file.clone()).or_default().insert(error.location.line);
        }
        FaultyLines(lines)
    }

    /// The message of the first error that is on none of these lines.
    pub(super) fn first_new_error(&self, report: &Report) -> Option<String> {
        let is_known = |error: &&Diagnostic| {
            self.0.get(&error.location.file).is_some_and(|lines| lines.contains(&error.location.line))
        };
        report.errors.iter().find(|error| !is_known(error)).map(|error| error.message.clone())
    }

    /// The mentions that are on none of these lines.
    pub(super) fn mentions_elsewhere<'a>(&self, symbols: &'a Symbols) -> Vec<&'a Mention> {
        let source = symbols.source();
        let mut line_starts = BTreeMap::new();
        for file in self.0.keys() {
            let breaks = source.text(file).unwrap_or("").match_indices('\n');
            line_starts.insert(file.as_str(), breaks.map(|(byte, _)| byte + 1).collect::<Vec<usize>>());
        }
        let mut mentions = Vec::new();
        for mention in symbols.mentions() {
            let file = source.path_of(mention.span).unwrap_or("");
            let is_faulty = line_starts.get(file).is_some_and(|starts| {
                let line = starts.partition_point(|&start| start <= mention.span.bytes().start) + 1;
                self.0[file].contains(&line)
            });
            if !is_faulty {
                mentions.push(mention);
            }
        }
        mentions
    }
}

/// Fails if the compiler has passed over some text for an error, and the name is in that text.
pub(super) fn check_no_use_is_hidden(
    report: &Report,
    symbols: &Symbols,
    outlines: &Outlines,
    name: &str,
) -> Result<(), RenameError> {
    for error in &report.errors {
        let file = &error.location.file;
        let text = symbols.source().text(file).unwrap_or("");
        let unread = unread_bytes(error, outlines);
        for (offset, _) in text.get(unread.clone()).unwrap_or("").match_indices(name) {
            let start = unread.start + offset;
            let is_whole_word =
                !text[..start].ends_with(is_in_name) && !text[start + name.len()..].starts_with(is_in_name);
            if is_whole_word && symbols.name_at(file, start).is_none() {
                return Err(RenameError::HiddenUse { file: file.clone(), line: error.location.line });
            }
        }
    }
    Ok(())
}

/// The bytes in which an error may keep the compiler from seeing names.
fn unread_bytes(error: &Diagnostic, outlines: &Outlines) -> Range<usize> {
    let byte = error.location.bytes.start;
    let Some(line) = outlines.file(&error.location.file).map(|file| file.innermost_at(byte)) else { return 0..0 };
    if line.address.path.is_empty() {
        return 0..0;
    }
    let is_dropped_whole = line.word.is_none() || [Code::DUPLICATE, Code::UNEXPECTED_BLOCK].contains(&error.code);
    if is_dropped_whole {
        return line.span.start + line.name.len()..line.span.end;
    }
    let value = line.values.iter().find(|value| value.span.contains(&byte));
    value.map_or(0..0, |value| value.span.clone())
}
