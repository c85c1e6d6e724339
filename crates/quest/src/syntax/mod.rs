//! KDL text to a flat syntax tree. A mistake costs one value or one line, so the rest can still be checked.

mod broken;
mod plain;
mod scan;

pub(crate) use scan::string_length;

use crate::limits::{KdlSize, MAX_FAULTS, counted};
use kdl::{KdlDocument, KdlValue};
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub(crate) const MAX_DEPTH: usize = 32;

type SyntaxFaults = Vec<(Range<u32>, String)>;

/// Bytes of one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub(crate) fn new(file: usize, bytes: &Range<u32>) -> Span {
        Span { file: file as u32, start: bytes.start, end: bytes.end }
    }
}

/// Nodes lie in document order with their depth, so that reading a pack never recurses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Node {
    pub depth: u8,
    /// Empty where the line could not be read.
    pub name: String,
    pub bytes: Range<u32>,
    #[serde(deserialize_with = "counted")]
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub name: Option<String>,
    pub value: Value,
    pub bytes: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Text(String),
    Number(f64),
    Switch(bool),
    Null,
    /// Already reported.
    Broken,
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }
}

impl Node {
    pub(crate) fn first(&self) -> Option<&str> {
        self.entries.first()?.value.text()
    }

    pub(crate) fn set_first(&mut self, text: &str) {
        if let Some(entry) = self.entries.first_mut() {
            entry.value = Value::Text(text.to_owned());
        }
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.name.as_deref() == Some(name) && entry.value == Value::Switch(true))
    }

    pub(crate) fn field(&self, name: &str) -> Option<&str> {
        self.entries.iter().find(|entry| entry.name.as_deref() == Some(name))?.value.text()
    }
}

/// Each node at the top of `nodes`, with all that lies inside it.
pub(crate) fn siblings(nodes: &[Node]) -> impl Iterator<Item = (&Node, &[Node])> {
    let mut rest = nodes;
    std::iter::from_fn(move || {
        let (node, after) = rest.split_first()?;
        let inside;
        (inside, rest) = after.split_at(after.iter().take_while(|n| n.depth > node.depth).count());
        Some((node, inside))
    })
}

/// Text that parses to these nodes, with no comments.
pub(crate) fn print(nodes: &[Node]) -> String {
    let mut text = String::new();
    for (n, node) in nodes.iter().enumerate() {
        text += &node.name;
        for entry in &node.entries {
            text += " ";
            if let Some(name) = &entry.name {
                text += &format!("{name}=");
            }
            text += &match &entry.value {
                Value::Text(value) => crate::outline::quoted(value),
                Value::Number(number) => number.to_string(),
                Value::Switch(on) => format!("#{on}"),
                Value::Null | Value::Broken => "#null".to_owned(),
            };
        }
        let next_depth = nodes.get(n + 1).map_or(0, |next| next.depth);
        if next_depth > node.depth {
            text += " {";
        }
        text += &" }".repeat(node.depth.saturating_sub(next_depth).into());
        text += "\n";
    }
    text
}

pub(crate) fn parse(text: &str) -> (Vec<Node>, SyntaxFaults) {
    if let Err(why) = KdlSize::default().add(text.as_bytes()) {
        return (Vec::new(), vec![(0..0, why)]);
    }
    plain::parse(text).map_or_else(|| parse_fully(text), |nodes| (nodes, Vec::new()))
}

/// Whether the quick reader, if it takes this text, makes of it what the full parser does.
pub fn readers_agree(text: &str) -> bool {
    let is_long = text.lines().any(|line| line.len() > broken::MAX_LINE / 4);
    plain::parse(text)
        .is_none_or(|nodes| is_long && !parse_fully(text).1.is_empty() || (nodes, Vec::new()) == parse_fully(text))
}

fn parse_fully(text: &str) -> (Vec<Node>, SyntaxFaults) {
    let mut faults = Vec::new();
    let mut nodes = Vec::new();
    for (offset, mut piece) in scan::mend(text, &mut faults) {
        if faults.len() > MAX_FAULTS {
            break;
        }
        let mut blame = |bytes: Range<usize>| {
            let message = "this line cannot be read; write a word, its values, any name=value fields and any {, all on one short line";
            faults.push(((offset + bytes.start) as u32..(offset + bytes.end) as u32, message.to_owned()));
        };
        let struck = broken::strike_out(&mut piece).into_iter().map(&mut blame).count();
        let is_rubbish = struck > MAX_FAULTS;
        match KdlDocument::parse_v2(if is_rubbish { "" } else { &piece }) {
            Ok(document) => flatten(&document, offset, 0, &faults, &mut nodes),
            Err(error) => {
                blame(error.diagnostics.last().map_or(0..0, |d| d.span.offset()..d.span.offset() + d.span.len()))
            }
        }
    }
    (nodes, faults)
}

fn flatten(document: &KdlDocument, offset: usize, depth: u8, faults: &SyntaxFaults, nodes: &mut Vec<Node>) {
    let bytes = |start: usize, length: usize| (offset + start) as u32..(offset + start + length) as u32;
    let struck_out = |text: &str, at: &Range<u32>| {
        text.bytes().all(|b| b == b'_') && faults.iter().any(|(fault, _)| fault.start < at.end && at.start < fault.end)
    };
    for node in document.nodes() {
        let entries = node.entries().iter().map(|entry| {
            let bytes = bytes(entry.span().offset(), entry.span().len());
            let value = match entry.value() {
                KdlValue::String(text) if struck_out(text, &bytes) => Value::Broken,
                KdlValue::String(text) => Value::Text(text.clone()),
                KdlValue::Integer(number) => Value::Number(*number as f64),
                KdlValue::Float(number) => Value::Number(*number),
                KdlValue::Bool(on) => Value::Switch(*on),
                KdlValue::Null => Value::Null,
            };
            Entry { name: entry.name().map(|name| name.value().to_owned()), value, bytes }
        });
        let (name, at) = (node.name().value(), bytes(node.name().span().offset(), node.name().span().len()));
        let name = if struck_out(name, &at) { String::new() } else { name.to_owned() };
        nodes.push(Node { depth, name, bytes: at, entries: entries.collect() });
        if let Some(children) = node.children() {
            flatten(children, offset, depth + 1, faults, nodes);
        }
    }
}
