//! Renaming, by what the compiler takes each name to mean.
//!
//! The compiler lists every mention of a name, so scope, shadowing and `extends` are right by construction. The
//! mentions that mean the same thing are rewritten, and the result is compiled to prove that its meaning is the same.

use std::collections::{BTreeMap, BTreeSet};
use wickmoor_base::text::{Splice, splice};
use wickmoor_quest::tables::Tables;
use wickmoor_quest::vocabulary::NameKind;
use wickmoor_quest::{BORROWED, Checked, Mention, Quest, Source, Span, inspect};
use wickmoor_syntax::{clip, quote};

/// Characters that a map's XML or JSON would need escaped.
const SPECIAL_IN_MAPS: [char; 4] = ['"', '\\', '&', '<'];

/// What a change of name comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renaming {
    /// The full name as it was.
    pub old_name: String,
    /// The full name as it is to be.
    pub new_name: String,
    /// The word for it in a `renamed` line, if it is a name that saves can hold, such as `flag` or `item`.
    pub saved_as: Option<&'static str>,
    /// The files that change.
    pub files: Vec<ChangedFile>,
}

/// A file as it is after a renaming.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChangedFile {
    /// Its path in the quest.
    pub path: String,
    /// All of its new text.
    pub text: String,
}

/// Why a name cannot be changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameError {
    /// The quest does not compile, so its mentions cannot be trusted.
    #[error("the quest has errors, which may hide uses of the name; mend them first")]
    QuestHasErrors,
    /// No name stands at the place given.
    #[error("this is not a name that the quest declares")]
    NotAName,
    /// The new name is empty, or has a space at one end.
    #[error("a name cannot be empty, or begin or end with a space")]
    BlankName,
    /// Something else in the same scope has the new name.
    #[error("`{}` is taken", clip(.0))]
    Taken(String),
    /// The file with this path is borrowed, or cannot hold the new name, or spells the old one with escapes.
    #[error("`{0}` uses the name in a way that cannot be changed from here")]
    UnchangeableFile(String),
    /// The new name has a space in it, and is used in an expression.
    #[error("expressions speak of this name, so use only letters, digits and hyphens in it")]
    UnfitForExpressions,
    /// The quest would not compile with the new name. This holds the compiler's first message.
    #[error("{0}")]
    CausesError(String),
    /// The new name would hide another, or be hidden by one.
    #[error("with `{}`, some names would come to mean something else", clip(.0))]
    ChangesMeaning(String),
}

/// Works out the changes that give a name a new spelling wherever it is meant. The name is the one in the value that
/// starts at `byte` of `file`. It fails if the change could alter what the quest does.
pub fn rename(source: &Source, file: &str, byte: usize, new_name: &str) -> Result<Renaming, RenameError> {
    let before = Quest::draft(source.clone()).quest.ok_or(RenameError::QuestHasErrors)?;
    let mentions = inspect(source).mentions;
    let is_chosen =
        |mention: &&Mention| mention.span.bytes().start == byte && source.path_of(mention.span) == Some(file);
    let chosen = mentions.iter().find(is_chosen).ok_or(RenameError::NotAName)?;
    let renamed = mentions_of_same_thing(&mentions, chosen);
    let library = before.tables().libraries.library_of(&chosen.name);
    let prefix = library.map_or_else(String::new, |library| format!("{library}:"));
    let new_full_name = format!("{prefix}{new_name}");
    check_name_is_free(new_name, &new_full_name, &mentions, &renamed)?;
    let files = rewrite_files(source, &renamed, &chosen.name[prefix.len()..], new_name)?;

    let mut new_source = source.clone();
    for file in &files {
        new_source.insert(&file.path, file.text.as_bytes());
    }
    let after = compile_renamed(&new_source, new_name)?;
    let new_mentions = inspect(&new_source).mentions;
    // The new name must not take over a library's, nor be hidden by one of the quest's.
    let count_named = |mentions: &[Mention]| mentions.iter().filter(|mention| mention.name == new_full_name).count();
    if count_by_kind(&new_mentions) != count_by_kind(&mentions)
        || (!before.tables().libraries.is_empty()
            && count_named(&new_mentions) != count_named(&mentions) + renamed.len())
        || count_actors(after.tables()) != count_actors(before.tables())
    {
        return Err(RenameError::ChangesMeaning(new_name.to_owned()));
    }
    Ok(Renaming {
        old_name: chosen.name.clone(),
        new_name: new_full_name,
        saved_as: saved_as(chosen, before.tables()),
        files,
    })
}

/// The mentions that must change together with `chosen`. A line that two actors inherit is a mention in the scope of
/// each, and so ties their names together.
fn mentions_of_same_thing<'a>(mentions: &'a [Mention], chosen: &'a Mention) -> Vec<&'a Mention> {
    let mut candidates: Vec<&Mention> = mentions.iter().filter(|mention| mention.name == chosen.name).collect();
    candidates.retain(|&other| !std::ptr::eq(other, chosen));
    let mut found = Vec::new();
    let mut pending = vec![chosen];
    while let Some(known) = pending.pop() {
        found.push(known);
        pending.extend(candidates.extract_if(.., |other| other.in_same_scope(known) || is_at_same_place(other, known)));
    }
    found
}

fn is_at_same_place(a: &Mention, b: &Mention) -> bool {
    a.span == b.span && a.offset == b.offset && a.is_field == b.is_field
}

fn check_name_is_free(
    new_name: &str,
    full_name: &str,
    mentions: &[Mention],
    renamed: &[&Mention],
) -> Result<(), RenameError> {
    if new_name.is_empty() || new_name.trim() != new_name {
        return Err(RenameError::BlankName);
    }
    for other in mentions.iter().filter(|other| other.name == full_name) {
        if renamed.iter().any(|mention| other.in_same_scope(mention)) {
            return Err(RenameError::Taken(new_name.to_owned()));
        }
    }
    Ok(())
}

fn rewrite_files(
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
        files.push(ChangedFile { path: path.to_owned(), text: splice(text, splices) });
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

/// The length of the `parts:` that a text begins with, if the name follows that.
fn library_prefix_length(text: &str, name: &str) -> usize {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '-' || letter == '_';
    match text.trim_start_matches(is_in_name).strip_prefix(':') {
        Some(rest) if rest.starts_with(name) => text.len() - rest.len(),
        _ => 0,
    }
}

fn compile_renamed(source: &Source, new_name: &str) -> Result<Quest, RenameError> {
    let Checked { quest, report } = Quest::draft(source.clone());
    quest.ok_or_else(|| match report.errors.into_iter().next() {
        _ if new_name.contains(char::is_whitespace) => RenameError::UnfitForExpressions,
        Some(error) => RenameError::CausesError(error.message),
        None => RenameError::ChangesMeaning(new_name.to_owned()),
    })
}

/// How many mentions there are of each kind. This changes if a name comes to mean a thing of another kind.
fn count_by_kind(mentions: &[Mention]) -> BTreeMap<NameKind, usize> {
    let mut counts = BTreeMap::new();
    for mention in mentions {
        *counts.entry(mention.kind).or_insert(0) += 1;
    }
    counts
}

/// How many actors are placed, or spawned by tiles. This changes if a class in a map comes to name an actor.
fn count_actors(tables: &Tables) -> usize {
    let tiles = tables.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
    let placed: usize = tables.scenes.iter().map(|scene| scene.placed.len()).sum();
    placed + tiles.filter(|tile| tile.spawn.is_some()).count()
}

fn saved_as(mention: &Mention, tables: &Tables) -> Option<&'static str> {
    match mention.kind {
        NameKind::Variable if tables.globals.iter().any(|global| global.saved && global.name == mention.name) => {
            Some("flag")
        }
        NameKind::Scene => Some("scene"),
        NameKind::Marker => Some("marker"),
        NameKind::Item => Some("item"),
        _ => None,
    }
}
