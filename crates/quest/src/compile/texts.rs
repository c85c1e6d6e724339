//! The table of texts that players see.

use super::compiler::Compiler;
use crate::line::{Argument, Line};
use crate::span::Span;
use crate::tables::{Text, TextId};
use crate::words::kinds::ShownText;
use std::collections::BTreeMap;

/// The texts found so far.
#[derive(Clone)]
pub(super) struct TextTable {
    texts: Vec<Text>,
    ids: BTreeMap<TextKey, TextId>,
}

/// What tells texts apart. Braces are plain letters in a text that cannot have values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct TextKey {
    written: String,
    has_values: bool,
}

impl TextTable {
    /// A table with only [`TextId::EMPTY`] in it.
    pub(super) fn new() -> TextTable {
        TextTable { texts: vec![Text::plain("")], ids: BTreeMap::new() }
    }

    /// The id of a text that is written at `span`.
    pub(super) fn add(&mut self, text: Text, span: Span) -> TextId {
        if text.written.is_empty() {
            return TextId::EMPTY;
        }
        let key = TextKey { written: text.written.clone(), has_values: !text.gaps.is_empty() };
        let id = *self.ids.entry(key).or_insert(self.texts.len().into());
        if id.index() == self.texts.len() {
            self.texts.push(text);
        }
        self.texts[id.index()].spans.push(span);
        id
    }

    pub(super) fn written(&self, id: TextId) -> &str {
        &self.texts[id.index()].written
    }

    pub(super) fn finish(mut self) -> Vec<Text> {
        for text in &mut self.texts {
            // An inherited line is compiled once for each heir.
            text.spans.sort();
            text.spans.dedup();
        }
        self.texts
    }
}

impl Compiler<'_> {
    /// The id of a declaration's title or else of its name, without that of any library.
    pub(super) fn title_or_name(&mut self, title: Option<Argument<ShownText>>, declaration: &Line) -> TextId {
        if let Some(title) = title {
            return self.text(title);
        }
        let name = declaration.name::<()>();
        let full_name = name.text_or_empty();
        let written = full_name.strip_prefix(self.names.prefix_at(name.span())).unwrap_or(full_name);
        self.texts.add(Text::plain(written), name.span())
    }

    /// The id of a text that has no values in it.
    pub(super) fn text(&mut self, argument: Argument<ShownText>) -> TextId {
        let written = argument.text_or_empty();
        self.texts.add(Text::plain(written), argument.span())
    }
}
