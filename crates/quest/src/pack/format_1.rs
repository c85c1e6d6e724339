//! The layout of a quest in format 1, and its migration. Each file had a flat syntax tree beside its bytes.
//!
//! A pack had both, and only its text is kept. A recording had only the trees of its `.kdl` files, so they are
//! written out as text.

use super::counted::{inner_list, outermost_list};
use super::layout::{Pack, PackedFile};
use crate::paths::is_kdl;
use crate::source::Source;
use serde::Deserialize;
use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;
use wickmoor_syntax::{Entry, MAX_DEPTH, Node, Value};

/// A quest's files, as a pack or a recording in format 1 holds them.
#[derive(Deserialize)]
pub struct SourceWithTrees {
    #[serde(deserialize_with = "outermost_list")]
    files: Vec<FileWithTree>,
}

#[derive(Deserialize)]
struct FileWithTree {
    path: String,
    bytes: Vec<u8>,
    #[serde(deserialize_with = "inner_list")]
    nodes: Vec<FlatNode>,
    #[serde(deserialize_with = "inner_list")]
    _syntax_errors: Vec<(Range<u32>, String)>,
}

/// A node, which holds the deeper ones that come straight after it.
#[derive(Deserialize)]
struct FlatNode {
    depth: u8,
    name: String,
    _bytes: Range<u32>,
    #[serde(deserialize_with = "inner_list")]
    entries: Vec<FlatEntry>,
}

#[derive(Deserialize)]
struct FlatEntry {
    name: Option<String>,
    value: FlatValue,
    _bytes: Range<u32>,
}

#[derive(Deserialize)]
enum FlatValue {
    Text(String),
    Number(f64),
    Switch(bool),
    Null,
    Broken,
}

impl SourceWithTrees {
    /// The files of a recording, with each tree written out as text.
    pub fn into_source(mut self) -> Source {
        for file in self.files.iter_mut().filter(|file| is_kdl(&file.path)) {
            let mut flat_nodes = std::mem::take(&mut file.nodes).into_iter().peekable();
            file.bytes = wickmoor_syntax::print(&nest(&mut flat_nodes, 0)).into_bytes();
        }
        self.into_pack().into_source()
    }

    /// The files of a pack, without their trees.
    pub(super) fn into_pack(self) -> Pack {
        Pack { files: self.files.into_iter().map(|file| PackedFile { path: file.path, bytes: file.bytes }).collect() }
    }
}

/// Takes the nodes that lie at `depth` or deeper, and makes trees of them.
fn nest(flat_nodes: &mut Peekable<IntoIter<FlatNode>>, depth: usize) -> Vec<Node> {
    let mut nodes = Vec::new();
    while let Some(flat) = flat_nodes.next_if(|flat| usize::from(flat.depth) >= depth) {
        let children = if depth <= MAX_DEPTH { nest(flat_nodes, depth + 1) } else { Vec::new() };
        let entries = flat.entries.into_iter().map(entry).collect();
        nodes.push(Node { name: flat.name, entries, children, ..Node::default() });
    }
    nodes
}

fn entry(flat: FlatEntry) -> Entry {
    let value = match flat.value {
        FlatValue::Text(text) => Value::Text(text),
        FlatValue::Number(number) => Value::Number(number),
        FlatValue::Switch(is_on) => Value::Switch(is_on),
        FlatValue::Null | FlatValue::Broken => Value::Null,
    };
    Entry { name: flat.name, value, span: 0..0, value_start: 0 }
}
