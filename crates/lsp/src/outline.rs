//! A file's outline: its declarations, and the lines inside them that have names.

use crate::lines::Lines;
use crate::open_quest::OpenQuest;
use gen_lsp_types::{DocumentSymbol, SymbolKind};
use wickmoor_analysis::Item;
use wickmoor_quest::vocabulary::{Group, NameKind, Word};

pub(crate) fn symbols_of_file(quest: &OpenQuest, file: &str) -> Vec<DocumentSymbol> {
    quest.outlines.file(file).map_or_else(Vec::new, |item| symbols_inside(item, &quest.lines(file)))
}

fn symbols_inside(holder: &Item, lines: &Lines) -> Vec<DocumentSymbol> {
    let mut symbols = Vec::new();
    for line in &holder.children {
        let Some(word) = line.word else { continue };
        let children = symbols_inside(line, lines);
        let thing_name = line.value("name").filter(|_| word.opens_scope());
        if word.group != Group::Top && word.declares().is_none() && thing_name.is_none() && children.is_empty() {
            continue;
        }
        let named = thing_name.or(line.values.first());
        let name = named.and_then(|written| written.value.text()).filter(|name| !name.trim().is_empty());
        let name_bytes =
            named.map_or(line.span.start..line.span.start + line.name.len(), |written| written.span.clone());
        let selection = lines.range(&name_bytes);
        let name = name.unwrap_or(word.name).to_owned();
        let detail = Some(word.name.to_owned());
        symbols.push(DocumentSymbol::new(
            name,
            detail,
            kind_of(word),
            None,
            None,
            lines.range(&line.span),
            selection,
            Some(children),
        ));
    }
    symbols
}

/// The nearest of the protocol's kinds, by which editors choose an icon.
fn kind_of(word: &Word) -> SymbolKind {
    match word.declares() {
        Some(NameKind::Actor) => SymbolKind::Class,
        Some(NameKind::Scene) => SymbolKind::Namespace,
        Some(NameKind::Ability | NameKind::Dialogue) => SymbolKind::Function,
        Some(NameKind::State) => SymbolKind::EnumMember,
        Some(NameKind::Variable | NameKind::LocalVariable) => SymbolKind::Variable,
        Some(NameKind::Number) => SymbolKind::Constant,
        Some(NameKind::Setting) => SymbolKind::Property,
        _ => SymbolKind::Object,
    }
}
