//! Edits as splices of the text, so that every other byte, and every comment, stays as it was.
//!
//! Each function takes a text and a node that was parsed from that text, and gives the new text. New `lines` are
//! given indented by four spaces a level, and are fitted to the indentation that the file uses.

use crate::token::Span;
use crate::tree::{Braces, Entry, Node};

/// One level of indentation in the lines that are given, and in a file that does not use tabs.
const INDENT: &str = "    ";

/// The text with another name and other entries on the node's line. Its block stays.
pub fn replace_head(text: &str, node: &Node, head: &str) -> String {
    replace(text, node.head_span(), head)
}

/// Where an entry stands together with the gap before it, which is what to delete to remove it.
pub fn entry_span_with_gap(text: &str, entry: &Entry) -> Span {
    let mut before = text[..entry.span.start].trim_end_matches([' ', '\t']);
    // A newline goes only together with the `\` that escapes it. One after a comment stays, to end that comment.
    while let Some(line) = before.strip_suffix('\n')
        && let Some(continued) = line.trim_end_matches([' ', '\t']).strip_suffix('\\')
    {
        before = continued.trim_end_matches([' ', '\t']);
    }
    before.len()..entry.span.end
}

/// The text with `lines` added at its end, after an empty line.
pub fn append_node(text: &str, lines: &str) -> String {
    let new_lines = indent_lines(lines, "", indent_step(text));
    match text.trim_end() {
        "" => format!("{}\n", &new_lines[1..]),
        body => format!("{body}\n{new_lines}\n"),
    }
}

/// The text with `lines` as the child of `parent` at `index`, or as its last if it has fewer children than that.
pub fn insert_child(text: &str, parent: &Node, index: usize, lines: &str) -> String {
    let index = index.min(parent.children.len());
    match parent.braces {
        None => {
            let indent = indent_at(text, parent.span.start);
            let step = indent_step(text);
            let block = format!(" {{{}\n{indent}}}", indent_lines(lines, &format!("{indent}{step}"), step));
            replace(text, parent.span.end..parent.span.end, &block)
        }
        Some(Braces { open, close: Some(close) }) if !text[open..close].contains('\n') => {
            open_out_block(text, parent, open + 1..close, index, lines)
        }
        Some(Braces { open, .. }) => insert_among_lines(text, parent, open + 1, index, lines),
    }
}

/// Adds a child to a block that has several lines, and whose inside starts at `block_start`.
fn insert_among_lines(text: &str, parent: &Node, block_start: usize, index: usize, lines: &str) -> String {
    let step = indent_step(text);
    let indent = match parent.children.iter().find(|child| starts_its_line(text, child)) {
        Some(child) => indent_at(text, child.span.start).to_owned(),
        None => format!("{}{step}", indent_at(text, parent.span.start)),
    };
    let previous = parent.children[..index].last();
    let mut position = previous.map_or(block_start, |previous| previous.span.end);
    // The new node keeps with its own kind, on whichever side of an empty line those are.
    if !previous.is_some_and(|previous| has_same_name(previous, lines))
        && let Some(next) = parent.children.get(index).filter(|next| has_same_name(next, lines))
        && let Some(next_lines) = own_lines_with_comments(text, next)
    {
        position = next_lines.start - 1;
    }
    let mut new_lines = indent_lines(lines, &indent, step);
    match end_of_line_after(text, position) {
        Some(line_end) => position = line_end,
        None if index == 0 => new_lines.push('\n'),
        None => {}
    }
    replace(text, position..position, &new_lines)
}

fn has_same_name(node: &Node, lines: &str) -> bool {
    let start = format!("{} ", node.name);
    lines.lines().any(|line| line.starts_with(&start))
}

/// Adds a child to a block that is all on one line, and puts each child on a line of its own.
fn open_out_block(text: &str, parent: &Node, inside: Span, index: usize, lines: &str) -> String {
    let step = indent_step(text);
    let outer_indent = indent_at(text, parent.span.start);
    let indent = format!("{outer_indent}{step}");
    let mut block = String::new();
    let mut gap_start = inside.start;
    for gap_index in 0..=parent.children.len() {
        let next = parent.children.get(gap_index);
        let gap_end = next.map_or(inside.end, |next| next.span.start);
        let comment = text[gap_start..gap_end].trim_matches([' ', '\t', ';']);
        if !comment.is_empty() {
            block += if gap_index == 0 { " " } else { "; " };
            block += comment;
        }
        if gap_index == index {
            block += &indent_lines(lines, &indent, step);
        }
        if let Some(next) = next {
            block += &format!("\n{indent}{}", &text[next.span.clone()]);
            gap_start = next.span.end;
        }
    }
    replace(text, inside, &format!("{block}\n{outer_indent}"))
}

/// The text without the node. The comments above it stay.
pub fn remove_node(text: &str, node: &Node) -> String {
    remove(text, node, own_lines(text, node))
}

/// The text without the node, and without the comments just above it.
pub fn remove_node_with_comments(text: &str, node: &Node) -> String {
    remove(text, node, own_lines_with_comments(text, node))
}

/// Removes whole lines, or else only the node and its `;` from a line that it shares.
fn remove(text: &str, node: &Node, whole_lines: Option<Span>) -> String {
    let Some(lines) = whole_lines else {
        let after = text[node.span.end..].trim_start_matches([' ', '\t']);
        let after = after.strip_prefix(';').unwrap_or(after).trim_start_matches([' ', '\t']);
        return format!("{}{after}", &text[..node.span.start]);
    };
    let mut before = &text[..lines.start];
    let after = text[lines.end..].strip_prefix('\n').unwrap_or("");
    // An empty line that only set the node apart goes with it.
    let ends_paragraph = after.is_empty() || after.trim_start_matches([' ', '\t']).starts_with(['\n', '}']);
    if ends_paragraph && before.ends_with("\n\n") {
        before = &before[..before.len() - 1];
    }
    format!("{before}{after}")
}

/// The text without the node's braces, if nothing at all is left between them.
pub fn remove_empty_block(text: &str, node: &Node) -> Option<String> {
    let Braces { open, close } = node.braces?;
    let close = close.filter(|&close| text[open + 1..close].trim().is_empty())?;
    let head = text[..open].trim_end_matches([' ', '\t']);
    Some(format!("{head}{}", &text[close + 1..]))
}

/// A copy of the node with its comments and without its indentation, fit for [`insert_child`] or [`append_node`].
pub fn copy_node(text: &str, node: &Node) -> String {
    let span = own_lines_with_comments(text, node).unwrap_or(node.span.clone());
    let indent = indent_at(text, node.span.start);
    let lines: Vec<&str> = text[span].split('\n').map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
    lines.join("\n")
}

/// The whole lines that the node stands on, without the last newline, if it shares them with no other.
fn own_lines(text: &str, node: &Node) -> Option<Span> {
    if !starts_its_line(text, node) {
        return None;
    }
    Some(line_start(text, node.span.start)..end_of_line_after(text, node.span.end)?)
}

fn own_lines_with_comments(text: &str, node: &Node) -> Option<Span> {
    let lines = own_lines(text, node)?;
    match node.comments_start.filter(|&start| text[line_start(text, start)..start].trim().is_empty()) {
        Some(start) => Some(line_start(text, start)..lines.end),
        None => Some(lines),
    }
}

fn starts_its_line(text: &str, node: &Node) -> bool {
    text[line_start(text, node.span.start)..node.span.start].trim().is_empty()
}

fn line_start(text: &str, byte: usize) -> usize {
    text[..byte].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The end of the line, if nothing but a `;` and a comment follows `byte` on it.
fn end_of_line_after(text: &str, byte: usize) -> Option<usize> {
    let end = text[byte..].find('\n').map_or(text.len(), |offset| byte + offset);
    let rest = text[byte..end].trim_start_matches([' ', '\t', ';']);
    (rest.is_empty() || rest.starts_with("//")).then_some(end)
}

/// The indentation of the line that holds `byte`.
fn indent_at(text: &str, byte: usize) -> &str {
    let line = &text[line_start(text, byte)..byte];
    &line[..line.len() - line.trim_start().len()]
}

/// One level of the file's indentation.
fn indent_step(text: &str) -> &'static str {
    if text.contains("\n\t") { "\t" } else { INDENT }
}

/// Each of `lines` after a newline and `indent`, with its own levels of indentation written as `step`.
fn indent_lines(lines: &str, indent: &str, step: &str) -> String {
    let mut result = String::new();
    for line in lines.split('\n') {
        result.push('\n');
        if !line.is_empty() {
            let content = line.trim_start_matches(INDENT);
            let levels = (line.len() - content.len()) / INDENT.len();
            result += &format!("{indent}{}{content}", step.repeat(levels));
        }
    }
    result
}

fn replace(text: &str, span: Span, replacement: &str) -> String {
    format!("{}{replacement}{}", &text[..span.start], &text[span.end..])
}
