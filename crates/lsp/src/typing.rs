//! Completion and hover.

use crate::open_quest::OpenQuest;
use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, Hover, MarkupContent, MarkupKind, Position, TextEdit,
};
use wickmoor_analysis::{Cursor, SuggestionKind};

/// What could be typed at a position.
pub(crate) fn complete(quest: &OpenQuest, file: &str, position: Position) -> CompletionList {
    let lines = quest.lines(file);
    let Some(cursor) = Cursor::at(quest.completer(), file, lines.byte(position)) else {
        return CompletionList::default();
    };
    let suggestions = cursor.suggestions();
    let range = lines.range(&suggestions.bytes);
    let mut items = Vec::new();
    for (index, suggestion) in suggestions.list.into_iter().enumerate() {
        items.push(CompletionItem {
            label: suggestion.label,
            kind: Some(match suggestion.kind {
                SuggestionKind::Word => CompletionItemKind::Keyword,
                SuggestionKind::Field => CompletionItemKind::Property,
                SuggestionKind::Value => CompletionItemKind::Value,
            }),
            detail: Some(suggestion.detail).filter(|detail| !detail.is_empty()),
            sort_text: Some(format!("{index:05}")),
            text_edit: Some(TextEdit::new(range, suggestion.text).into()),
            ..Default::default()
        });
    }
    // The list is narrowed by what has been typed, so the client must ask again if some of that is deleted.
    CompletionList { is_incomplete: !suggestions.bytes.is_empty(), items, ..Default::default() }
}

/// Help with what is at a position.
pub(crate) fn hover(quest: &OpenQuest, file: &str, position: Position) -> Option<Hover> {
    let lines = quest.lines(file);
    let help = Cursor::at(quest.completer(), file, lines.byte(position))?.help()?;
    let contents = MarkupContent { kind: MarkupKind::Markdown, value: help.markdown };
    Some(Hover { contents: contents.into(), range: Some(lines.range(&help.bytes)) })
}
