//! One file of a quest.

use crate::limits::{KdlSize, LimitError};
use crate::paths::{is_binary, is_kdl};
use crate::vocabulary::WordId;
use std::sync::Arc;
use wickmoor_base::text::{StrayByte, decode_text, stray_byte};
use wickmoor_syntax::{Document, Node};

/// A file, with what follows from its bytes alone. Copies share their contents.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SourceFile {
    /// Its path within the quest, with `/` between folders.
    pub path: String,
    pub contents: Contents,
    /// The syntax tree of a `.kdl` file. It is empty if the file is too large to parse.
    pub document: Option<Arc<Document>>,
    pub size_error: Option<LimitError>,
    pub stray_byte: Option<StrayByte>,
}

/// The bytes of a file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Contents {
    /// Decoded text, whose lines end in `\n`.
    Text(Arc<str>),
    Binary(Arc<[u8]>),
}

impl SourceFile {
    pub(super) fn new(path: &str, bytes: &[u8]) -> SourceFile {
        let path = path.to_owned();
        if is_binary(&path) {
            let contents = Contents::Binary(bytes.into());
            return SourceFile { path, contents, document: None, size_error: None, stray_byte: None };
        }
        let text = decode_text(bytes);
        let mut document = None;
        let mut size_error = None;
        if is_kdl(&path) {
            size_error = KdlSize::default().add(text.as_bytes()).err();
            document = Some(Arc::new(wickmoor_syntax::parse(if size_error.is_none() { &text } else { "" })));
        }
        SourceFile { path, contents: Contents::Text(text.into()), document, size_error, stray_byte: stray_byte(bytes) }
    }

    /// Its text. A binary file has none.
    pub(crate) fn text(&self) -> &str {
        match &self.contents {
            Contents::Text(text) => text,
            Contents::Binary(_) => "",
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.contents {
            Contents::Text(text) => text.as_bytes(),
            Contents::Binary(bytes) => bytes,
        }
    }

    /// Its bytes, without copying them.
    pub(crate) fn shared_bytes(&self) -> Arc<[u8]> {
        match &self.contents {
            Contents::Text(text) => Arc::clone(text).into(),
            Contents::Binary(bytes) => Arc::clone(bytes),
        }
    }

    /// The nodes at the top of a `.kdl` file. Any other file has none.
    pub(crate) fn nodes(&self) -> &[Node] {
        self.document.as_ref().map_or(&[], |document| &document.nodes)
    }

    /// Whether some of it could not be parsed.
    pub(crate) fn has_syntax_errors(&self) -> bool {
        self.size_error.is_some() || self.document.as_ref().is_some_and(|document| !document.errors.is_empty())
    }
}

/// Whether a node's word is spelt as this one is.
pub(super) fn has_word(node: &Node, id: WordId) -> bool {
    node.name == id.word().name
}

/// The text of one of a node's fields.
pub(super) fn field_text<'a>(node: &'a Node, name: &str) -> Option<&'a str> {
    node.property(name)?.text()
}
