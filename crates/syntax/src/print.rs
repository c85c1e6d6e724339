//! Writing values and nodes as KDL that reads back the same.

use crate::characters::{is_disallowed, is_newline};
use crate::lexer::tokenize;
use crate::token::{Token, TokenKind};
use crate::tree::{Node, Value};
use std::fmt;

/// The most characters of a maker's own text that a message repeats.
const MAX_CLIPPED_CHARACTERS: usize = 60;

/// The text in double quotes, with whatever KDL forbids there escaped.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' => quoted.push_str("\\\""),
            '\\' => quoted.push_str("\\\\"),
            '\n' => quoted.push_str("\\n"),
            _ if character.is_control() || is_newline(character) || is_disallowed(character) => {
                quoted.extend(character.escape_unicode());
            }
            _ => quoted.push(character),
        }
    }
    quoted.push('"');
    quoted
}

/// The text, cut short enough to be repeated in a message.
pub fn clip(text: &str) -> String {
    match text.char_indices().nth(MAX_CLIPPED_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The value as it is written in KDL. A broken value is written as `#null`.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Text(text) => formatter.write_str(&quote(text)),
            Value::Number(number) if number.is_nan() => formatter.write_str("#nan"),
            Value::Number(number) if number.is_infinite() => write!(formatter, "#{number}"),
            Value::Number(number) => write!(formatter, "{number}"),
            Value::Switch(is_on) => write!(formatter, "#{is_on}"),
            Value::Null | Value::Broken => formatter.write_str("#null"),
        }
    }
}

/// A text that parses to these nodes: one to a line, with no comments and no indentation.
pub fn print(nodes: &[Node]) -> String {
    let mut text = String::new();
    for node in nodes {
        print_node(node, &mut text);
        text.push('\n');
    }
    text
}

fn print_node(node: &Node, text: &mut String) {
    print_name(&node.name, text);
    for entry in &node.entries {
        text.push(' ');
        if let Some(name) = &entry.name {
            print_name(name, text);
            text.push('=');
        }
        text.push_str(&entry.value.to_string());
    }
    if node.children.is_empty() {
        return;
    }
    text.push_str(" {");
    for child in &node.children {
        text.push('\n');
        print_node(child, text);
    }
    text.push_str(" }");
}

/// Writes the name of a node or a property, in quotes only if it needs them.
fn print_name(name: &str, text: &mut String) {
    if tokenize(name).next() == Some(Token { kind: TokenKind::Identifier, span: 0..name.len() }) {
        text.push_str(name);
    } else {
        text.push_str(&quote(name));
    }
}
