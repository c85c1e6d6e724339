//! The record of where each name is declared and used.

use super::compiler::Compiler;
use crate::line::{Argument, Line};
use crate::span::Span;
use crate::vocabulary::NameKind;

/// A place where a name is declared or used, with what the compiler takes it to be the name of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// What kind of thing it names.
    pub kind: NameKind,
    /// The full name, which for a thing of a library has the library's before it, however it is written.
    pub name: String,
    /// The value that holds it, with any `field=` before that.
    pub span: Span,
    /// The byte of the value's text at which the name begins.
    pub offset: usize,
    /// The word of the actor, scene or tileset within which the name is meant, unless it is meant everywhere.
    pub scope: Option<Span>,
    /// Whether this is where the name is declared.
    pub is_declaration: bool,
    /// Whether the name is that of the field at `span`, and not in its value.
    pub is_field: bool,
}

impl Mention {
    /// Whether the two would mean the same thing, if they had the same name.
    pub fn in_same_scope(&self, other: &Mention) -> bool {
        self.kind == other.kind && (self.scope.is_none() || other.scope.is_none() || self.scope == other.scope)
    }
}

impl Compiler<'_> {
    /// Notes a use of a name that begins `offset` bytes into the text of the value at `span`.
    pub(super) fn mention_at(&mut self, kind: NameKind, name: &str, span: Span, offset: usize) {
        let full_name = self.names.full_name(kind, name, span);
        self.note_usage(kind, &full_name, span);
        let Some(mentions) = &mut self.mentions else { return };
        if self.names.libraries.is_replaced(kind, name, self.names.path_at(span)) {
            return;
        }
        // A thing's name is a marker's too, and the two change together.
        let kind = if kind == NameKind::Thing { NameKind::Marker } else { kind };
        let scope = match kind {
            NameKind::State | NameKind::LocalVariable | NameKind::Setting | NameKind::Ground => Some(self.scope.owner),
            NameKind::Marker => self.scope.scene.map(|scene| self.names.scenes[scene.index()].span),
            _ => None,
        };
        mentions.push(Mention {
            kind,
            name: full_name.into_owned(),
            span,
            offset,
            scope,
            is_declaration: false,
            is_field: false,
        });
    }

    /// Notes an argument that is all one name.
    pub(super) fn mention<K>(&mut self, kind: NameKind, argument: Argument<K>) {
        if let Some(text) = argument.text() {
            self.mention_at(kind, text.trim(), argument.span(), text.len() - text.trim_start().len());
        }
    }

    /// Notes the name of a field that fills a setting.
    pub(super) fn mention_field(&mut self, name: &str, span: Span) {
        self.mention_at(NameKind::Setting, name, span, 0);
        if let Some(mention) = self.mentions.as_mut().and_then(|mentions| mentions.last_mut()) {
            mention.is_field = true;
        }
    }

    /// Notes a name that a map declares.
    pub(super) fn mention_declaration_at(&mut self, kind: NameKind, name: &str, span: Span) {
        self.mention_at(kind, name, span, 0);
        self.mark_as_declaration();
    }

    /// Notes the name that a line declares.
    pub(super) fn mention_declaration(&mut self, line: &Line) {
        let name = line.name::<()>();
        let Some(kind) = line.word.declares().filter(|_| name.text().is_some()) else { return };
        self.mention(kind, name);
        self.mark_as_declaration();
    }

    /// Makes the last mention a declaration.
    fn mark_as_declaration(&mut self) {
        if let Some(mention) = self.mentions.as_mut().and_then(|mentions| mentions.last_mut()) {
            mention.is_declaration = true;
        }
    }
}
