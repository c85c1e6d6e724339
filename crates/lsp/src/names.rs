//! Definitions, references and renaming.

use crate::open_quest::OpenQuest;
use gen_lsp_types::{Location, Position, PrepareRenameResult, TextEdit, WorkspaceEdit};
use std::collections::HashMap;
use wickmoor_analysis::{Cursor, Occurrence, RenameError};
use wickmoor_base::text::Splice;
use wickmoor_quest::vocabulary::NameKind;

fn occurrences(quest: &mut OpenQuest, file: &str, position: Position) -> Vec<Occurrence> {
    let byte = quest.lines(file).byte(position);
    quest.symbols().occurrences(file, byte)
}

/// The places of some occurrences, which are in the order of their files.
fn locations(quest: &OpenQuest, occurrences: &[Occurrence]) -> Vec<Location> {
    let mut locations = Vec::new();
    for in_one_file in occurrences.chunk_by(|first, second| first.file == second.file) {
        let Some(uri) = quest.uri(&in_one_file[0].file) else { continue };
        let lines = quest.lines(&in_one_file[0].file);
        locations.extend(in_one_file.iter().map(|one| Location::new(uri.clone(), lines.range(&one.bytes))));
    }
    locations
}

/// Where the name at a position is declared.
pub(crate) fn definitions(quest: &mut OpenQuest, file: &str, position: Position) -> Vec<Location> {
    let mut found = occurrences(quest, file, position);
    found.retain(|occurrence| occurrence.is_declaration);
    if found.is_empty() {
        Vec::from_iter(definition_by_outlines(quest, file, position))
    } else {
        locations(quest, &found)
    }
}

/// The definition of a picture, which needs no declaration, or of a name on a line that the compiler could not read.
fn definition_by_outlines(quest: &OpenQuest, file: &str, position: Position) -> Option<Location> {
    let cursor = Cursor::at(quest.completer(), file, quest.lines(file).byte(position))?;
    if let Some(line) = cursor.declaration() {
        return quest.location(&line.address.file, &line.values.first()?.span);
    }
    let tables = quest.last_good.as_ref()?.tables();
    let sprite = tables.sprite_named(cursor.name_of_kind(NameKind::Sprite)?)?;
    quest.location(&tables[sprite].file.path, &(0..0))
}

/// Every place where the name at a position is meant.
pub(crate) fn references(
    quest: &mut OpenQuest,
    file: &str,
    position: Position,
    with_declaration: bool,
) -> Vec<Location> {
    let mut found = occurrences(quest, file, position);
    found.retain(|occurrence| with_declaration || !occurrence.is_declaration);
    locations(quest, &found)
}

/// The name that a renaming at a position would change.
pub(crate) fn name_to_rename(quest: &mut OpenQuest, file: &str, position: Position) -> Option<PrepareRenameResult> {
    let byte = quest.lines(file).byte(position);
    let name = quest.symbols().name_at(file, byte)?;
    Some(PrepareRenameResult::Range(quest.lines(file).range(&name.bytes)))
}

/// The edits that give the name at a position a new spelling, and let players' saves follow it.
pub(crate) fn rename(
    quest: &mut OpenQuest,
    file: &str,
    position: Position,
    new_name: &str,
) -> Result<WorkspaceEdit, RenameError> {
    // The edits are for files that may not be open, so those are read as they are now.
    quest.note_change();
    quest.finish_checking();
    let renaming = wickmoor_analysis::rename(&quest.source, file, quest.lines(file).byte(position), new_name)?;
    let mut splices: Vec<(&str, Vec<Splice>)> = Vec::new();
    for changed in &renaming.files {
        splices.push((&changed.path, changed.splices.clone()));
    }
    let for_saves = renaming.line_for_saves(&quest.outlines);
    if let Some((address, line)) = &for_saves {
        let text = quest.source.text(&address.file).unwrap_or("");
        let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
        splices.push((&address.file, vec![Splice::insert(text.len(), format!("{gap}{line}\n"))]));
    }
    let mut changes: HashMap<_, Vec<TextEdit>> = HashMap::new();
    for (path, splices) in splices {
        let uri = quest.uri(path).ok_or_else(|| RenameError::UnchangeableFile(path.to_owned()))?;
        let lines = quest.lines(path);
        let edits = splices.into_iter().map(|splice| quest.edit(path, lines.range(&splice.range), &splice.text));
        changes.entry(uri).or_default().extend(edits);
    }
    Ok(WorkspaceEdit { changes: Some(changes), ..Default::default() })
}
