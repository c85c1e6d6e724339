//! Renaming, by what the compiler takes each name to mean.
//!
//! The compiler lists every mention of a name, so scope, shadowing and `extends` are right by construction. The
//! mentions that mean the same thing are rewritten, and the result is compiled to prove that its meaning is the same.
//! `rewriting` changes the text, and `faulty_lines` lets all this be done in a quest that has errors.

mod faulty_lines;
mod rewriting;

use crate::outline::{Address, Outlines};
use crate::symbols::Symbols;
use faulty_lines::{FaultyLines, check_no_use_is_hidden};
use rewriting::rewrite_files;
use std::collections::BTreeMap;
use wickmoor_base::text::Splice;
use wickmoor_quest::tables::Tables;
use wickmoor_quest::vocabulary::{NameKind, WordId};
use wickmoor_quest::{Checked, Mention, Quest, Source};
use wickmoor_syntax::{clip, quote};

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
    /// The changes that make that of its old text.
    pub splices: Vec<Splice>,
}

/// Why a name cannot be changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameError {
    /// A line that has the name in it could not be read, so nobody can tell what it means by that.
    #[error("a mistake at line {line} of `{file}` may hide a use of the name; mend that line first")]
    HiddenUse {
        /// The file's path.
        file: String,
        /// The line, counted from 1.
        line: usize,
    },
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

impl Renaming {
    /// The `renamed` line by which players' saves follow the name, and the file at whose end it goes.
    pub fn line_for_saves(&self, outlines: &Outlines) -> Option<(Address, String)> {
        let kind = self.saved_as.filter(|_| self.old_name != self.new_name)?;
        // These lines count in order, so they are kept in one file.
        let neighbour = outlines.declarations("renamed").last().or_else(|| outlines.declarations("quest").next())?;
        let line = format!("renamed {} {} {}", quote(kind), quote(&self.old_name), quote(&self.new_name));
        Some((Address::of_file(&neighbour.address.file), line))
    }
}

/// Works out the changes that give a name a new spelling wherever it is meant. The name is the one at `byte` of `file`,
/// or in the value that starts there. It fails if the change could alter what the quest does.
pub fn rename(source: &Source, file: &str, byte: usize, new_name: &str) -> Result<Renaming, RenameError> {
    let before = Quest::draft(source.clone());
    let symbols = Symbols::of(source);
    let outlines = Outlines::of(source);
    let faulty_lines = FaultyLines::of(&before.report);
    let chosen = symbols.mention_at(file, byte).ok_or(RenameError::NotAName)?;
    let renamed = symbols.mentions_of_same_thing(chosen);
    let library = outlines.libraries().library_of(&chosen.name);
    let prefix = library.map_or_else(String::new, |library| format!("{library}:"));
    let old_name = &chosen.name[prefix.len()..];
    let new_full_name = format!("{prefix}{new_name}");
    let sound_mentions = faulty_lines.mentions_elsewhere(&symbols);
    let declarations = symbols.mentions().iter().filter(|mention| mention.is_declaration);
    check_name_is_free(new_name, &new_full_name, declarations.chain(sound_mentions.clone()), &renamed)?;
    check_no_use_is_hidden(&before.report, &symbols, &outlines, old_name)?;

    let files = rewrite_files(source, &renamed, old_name, new_name)?;
    let mut new_source = source.clone();
    for file in &files {
        new_source.insert(&file.path, file.text.as_bytes());
    }
    let after = Quest::draft(new_source.clone());
    if let Some(error) = faulty_lines.first_new_error(&after.report) {
        let has_space = new_name.contains(char::is_whitespace);
        return Err(if has_space { RenameError::UnfitForExpressions } else { RenameError::CausesError(error) });
    }
    let new_symbols = Symbols::of(&new_source);
    let old_census = Census::of(&sound_mentions, &before, &[&chosen.name, &new_full_name]);
    let new_census =
        Census::of(&faulty_lines.mentions_elsewhere(&new_symbols), &after, &[&chosen.name, &new_full_name]);
    if !new_census.agrees_with(&old_census) {
        return Err(RenameError::ChangesMeaning(new_name.to_owned()));
    }
    let saved_as = saved_as(chosen, &outlines);
    Ok(Renaming { old_name: chosen.name.clone(), new_name: new_full_name, saved_as, files })
}

fn check_name_is_free<'a>(
    new_name: &str,
    full_name: &str,
    others: impl Iterator<Item = &'a Mention>,
    renamed: &[&Mention],
) -> Result<(), RenameError> {
    if new_name.is_empty() || new_name.trim() != new_name {
        return Err(RenameError::BlankName);
    }
    for other in others.filter(|other| other.name == full_name) {
        if renamed.iter().any(|mention| other.in_same_scope(mention)) {
            return Err(RenameError::Taken(new_name.to_owned()));
        }
    }
    Ok(())
}

/// Counts that a renaming leaves as they are, unless it changes what some name means.
struct Census {
    /// This changes if a name comes to mean a thing of another kind.
    mentions_by_kind: BTreeMap<NameKind, usize>,
    /// The mentions of the old name and the new. This changes if one takes over a library's, or is hidden by another.
    mentions_of_names: usize,
    /// This changes if a class in a map comes to name an actor. It is unknown for a quest that cannot run.
    actors: Option<usize>,
}

impl Census {
    fn of(mentions: &[&Mention], checked: &Checked, names: &[&String]) -> Census {
        let mut mentions_by_kind = BTreeMap::new();
        for mention in mentions {
            *mentions_by_kind.entry(mention.kind).or_insert(0) += 1;
        }
        let mentions_of_names = mentions.iter().filter(|mention| names.contains(&&mention.name)).count();
        let actors = checked.quest.as_ref().map(|quest| count_actors(quest.tables()));
        Census { mentions_by_kind, mentions_of_names, actors }
    }

    fn agrees_with(&self, other: &Census) -> bool {
        let has_same_actors = self.actors.zip(other.actors).is_none_or(|(own, others)| own == others);
        self.mentions_by_kind == other.mentions_by_kind
            && self.mentions_of_names == other.mentions_of_names
            && has_same_actors
    }
}

/// How many actors are placed, or spawned by tiles. This changes if a class in a map comes to name an actor.
fn count_actors(tables: &Tables) -> usize {
    let tiles = tables.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
    let placed: usize = tables.scenes.iter().map(|scene| scene.placed.len()).sum();
    placed + tiles.filter(|tile| tile.spawn.is_some()).count()
}

fn saved_as(mention: &Mention, outlines: &Outlines) -> Option<&'static str> {
    let is_flag = || {
        let mut top_lines = outlines.all_files().flat_map(|file| &file.children);
        top_lines.any(|line| {
            (line.is(WordId::TopFlag) || line.is(WordId::TopText)) && outlines.full_name(line) == mention.name
        })
    };
    match mention.kind {
        NameKind::Variable if is_flag() => Some("flag"),
        NameKind::Scene => Some("scene"),
        NameKind::Marker => Some("marker"),
        NameKind::Item => Some("item"),
        _ => None,
    }
}
