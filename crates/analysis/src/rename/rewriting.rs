//! Putting a new name in the values and fields that mention the old one.

use super::{ChangedFile, RenameError};
use crate::symbols::library_prefix_length;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_base::text::{Splice, splice};
use wickmoor_quest::{BORROWED, Mention, Source, Span};
use wickmoor_syntax::quote;

/// Characters that a map's XML or JSON would need escaped.
const SPECIAL_IN_MAPS: [char; 4] = ['"', '\\', '&', '<'];

/// The files with the new name in place of the old at each of the mentions.
pub(super) fn rewrite_files(
    source: &Source,
    renamed: &[&Mention],
    old_name: &str,
    new_name: &str,
) -> Result<Vec<ChangedFile>, RenameError> {
    let mut offsets_in_values: BTreeMap<Span, BTreeSet<usize>> = BTreeMap::new();
    let mut fields = BTreeSet::new();
    for mention in renamed {
        if mention.is_field {
            fields.insert(mention.span);
        } else {
            offsets_in_values.entry(mention.span).or_default().insert(mention.offset);
        }
    }
    let mut splices_in_files: BTreeMap<&str, Vec<Splice>> = BTreeMap::new();
    for span in fields {
        let path = source.path_of(span).ok_or(RenameError::NotAName)?;
        let change = renamed_field(source, span, old_name, new_name);
        let change = change.ok_or_else(|| RenameError::UnchangeableFile(path.to_owned()))?;
        splices_in_files.entry(path).or_default().push(change);
    }
    for (span, offsets) in offsets_in_values {
        let path = source.path_of(span).ok_or(RenameError::NotAName)?;
        let value = MentioningValue { source, path, span, offsets };
        let change = value.rewrite(old_name, new_name).ok_or_else(|| RenameError::UnchangeableFile(path.to_owned()))?;
        splices_in_files.entry(path).or_default().push(change);
    }
    let mut files = Vec::new();
    for (path, splices) in splices_in_files {
        let text = source.text(path).ok_or_else(|| RenameError::UnchangeableFile(path.to_owned()))?;
        files.push(ChangedFile { path: path.to_owned(), text: splice(text, splices.clone()), splices });
    }
    Ok(files)
}

/// The splice that gives a field another name. A map's properties are changed only in the map's own editor.
fn renamed_field(source: &Source, span: Span, old_name: &str, new_name: &str) -> Option<Splice> {
    let path = source.path_of(span).filter(|path| !path.contains(BORROWED) && source.document(path).is_some())?;
    let start = span.bytes().start;
    let name = start..start + old_name.len();
    (source.text(path)?.get(name.clone()) == Some(old_name)).then(|| Splice::replace(name, new_name))
}

/// A value, in a `.kdl` file or a map, that mentions a name.
struct MentioningValue<'a> {
    source: &'a Source,
    path: &'a str,
    span: Span,
    /// Where the name starts in the value's text. An expression can have it several times.
    offsets: BTreeSet<usize>,
}

impl MentioningValue<'_> {
    /// The splice that puts the new name in the value, unless it cannot be changed.
    fn rewrite(&self, old_name: &str, new_name: &str) -> Option<Splice> {
        if self.path.contains(BORROWED) {
            return None;
        }
        let bytes = self.span.bytes();
        if let Some(document) = self.source.document(self.path) {
            let entry = document.entry_starting_at(bytes.start)?;
            let text = self.replace_names(entry.value.text()?, old_name, new_name)?;
            return Some(Splice::replace(entry.value_start..entry.span.end, quote(&text)));
        }
        if new_name.contains(SPECIAL_IN_MAPS) {
            return None;
        }
        let text = self.replace_names(self.source.text(self.path)?.get(bytes.clone())?, old_name, new_name)?;
        Some(Splice::replace(bytes, text))
    }

    /// The value's text with the new name at each offset, if the old one is really there.
    fn replace_names(&self, text: &str, old_name: &str, new_name: &str) -> Option<String> {
        let mut splices = Vec::new();
        for &offset in &self.offsets {
            let start = offset + library_prefix_length(text.get(offset..)?, old_name);
            let range = start..start + old_name.len();
            if text.get(range.clone()) != Some(old_name) {
                return None;
            }
            splices.push(Splice::replace(range, new_name));
        }
        Some(splice(text, splices))
    }
}
