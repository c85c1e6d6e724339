//! Laying out what `prove` and `test` print. A paragraph is a list of lines.

use crate::answer::printable;

/// The paragraphs that are not empty, with a blank line between them.
pub(super) fn joined(paragraphs: &[Vec<String>]) -> String {
    let mut text = String::new();
    for paragraph in paragraphs.iter().filter(|paragraph| !paragraph.is_empty()) {
        if !text.is_empty() {
            text.push('\n');
        }
        text.extend(paragraph.iter().map(|line| printable(line) + "\n"));
    }
    text
}

/// A story as an indented list, with its numbers lined up.
pub(super) fn numbered(story: &[String]) -> Vec<String> {
    let width = story.len().to_string().len();
    let mut lines = Vec::new();
    for (index, step) in story.iter().enumerate() {
        lines.push(format!("  {:>width$}. {step}", index + 1));
    }
    lines
}

/// A heading over its entries, or nothing if there are none.
pub(super) fn listed(heading: &str, entries: &[String]) -> Vec<String> {
    if entries.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![heading.to_owned()];
    lines.extend(entries.iter().map(|entry| format!("  - {entry}")));
    lines
}
