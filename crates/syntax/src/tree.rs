//! The syntax tree. It holds what a text means and where each part stands; what `/-` comments out is left out of it.

use crate::error::SyntaxError;
use crate::token::Span;

/// The deepest that braces may nest. It bounds the recursion of everything that walks a tree.
pub const MAX_DEPTH: usize = 32;

/// A parsed file: all that could be read of it, and its mistakes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// The nodes at the top of the file.
    pub nodes: Vec<Node>,
    /// The mistakes, in the order of their places. There are at most [`MAX_ERRORS`](crate::MAX_ERRORS).
    pub errors: Vec<SyntaxError>,
}

/// A line of a file, with the block of lines that belongs to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Its first word. This is empty if the line could not be read, which is among the document's errors.
    pub name: String,
    /// Where its name stands.
    pub name_span: Span,
    /// Where all of it stands, with its block, but without the `;` or the comment that follows it.
    pub span: Span,
    /// Where the first of the `//` comments on the lines just above it starts.
    pub comments_start: Option<usize>,
    /// Its values and its `name=value` properties, in the order written.
    pub entries: Vec<Entry>,
    /// Where its block's braces stand, if it has a block.
    pub braces: Option<Braces>,
    /// The nodes in its block.
    pub children: Vec<Node>,
}

/// The places of a block's braces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Braces {
    /// The byte of the `{`.
    pub open: usize,
    /// The byte of the `}`, unless it is missing.
    pub close: Option<usize>,
}

/// A value of a node, or a `name=value` property.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The name before the `=`, if it is a property.
    pub name: Option<String>,
    /// Its value.
    pub value: Value,
    /// Where all of it stands, with its name.
    pub span: Span,
    /// Where its value starts, after any name and type annotation.
    pub value_start: usize,
}

/// What an entry holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A text, whether it was written in quotes or not.
    Text(String),
    /// A number, whole or not.
    Number(f64),
    /// `#true` or `#false`.
    Switch(bool),
    /// `#null`.
    Null,
    /// A value with a mistake that has been reported already.
    Broken,
}

impl Document {
    /// The node that a path leads to: an index among the top nodes, then one among that node's children, and so on.
    pub fn node_at(&self, path: &[usize]) -> Option<&Node> {
        let (&first, rest) = path.split_first()?;
        rest.iter().try_fold(self.nodes.get(first)?, |node, &index| node.children.get(index))
    }

    /// Every node at any depth, in the order written.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending: Vec<&Node> = self.nodes.iter().rev().collect();
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// The entry whose span starts at this byte.
    pub fn entry_starting_at(&self, byte: usize) -> Option<&Entry> {
        let mut nodes = &self.nodes;
        loop {
            let node = nodes.get(nodes.partition_point(|node| node.span.end <= byte))?;
            if byte < node.head_span().end {
                return node.entries.iter().find(|entry| entry.span.start == byte);
            }
            nodes = &node.children;
        }
    }
}

impl Node {
    /// Where its name and entries stand: the node without its block.
    pub fn head_span(&self) -> Span {
        self.span.start..self.entries.last().map_or(self.name_span.end, |last| last.span.end)
    }

    /// The value of its first entry, if that is a text.
    pub fn first_text(&self) -> Option<&str> {
        self.entries.first()?.value.text()
    }

    /// The value of its first property with this name.
    pub fn property(&self, name: &str) -> Option<&Value> {
        self.entries.iter().find(|entry| entry.name.as_deref() == Some(name)).map(|entry| &entry.value)
    }
}

impl Value {
    /// The text, if it is one.
    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        if let Value::Number(number) = self { Some(*number) } else { None }
    }

    /// Whether it is on, if it is a switch.
    pub fn switch(&self) -> Option<bool> {
        if let Value::Switch(is_on) = self { Some(*is_on) } else { None }
    }
}
