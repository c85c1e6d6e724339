//! Libraries: what a name means, given the file in which it is written.
//!
//! The quest and each library have a namespace. A thing's *full name* is `parts:chest` if a library declares it, and
//! the plain name if the quest does. The tables hold full names. `gather` finds the namespaces in a quest's files.

mod gather;

use crate::source::LibraryFolders;
use crate::vocabulary::{Group, NameKind, Word, WordId};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// What stands between a library's name and the name of something in it.
pub(crate) const SEPARATOR: char = ':';
/// What stands before a name to say that it is the quest's own.
pub(crate) const QUEST_PREFIX: &str = "quest:";

/// The names that a quest and its libraries declare. Without a `use` line it is empty, and each name means itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Libraries {
    folders: LibraryFolders,
    /// By their folders. That of the quest itself is empty.
    namespaces: BTreeMap<String, Namespace>,
    /// The library's things that the quest never comes to, by their full names. The compiler finds them.
    pub(crate) unused: BTreeMap<NameKind, BTreeSet<String>>,
}

/// The names of the quest itself, or of one library.
#[derive(Clone, Debug, Default, PartialEq)]
struct Namespace {
    /// What makes one of its names a full name: `parts:`, or nothing for the quest.
    prefix: String,
    declared: BTreeMap<NameKind, BTreeSet<String>>,
    /// The full names of the things that stand in for some of its own.
    replacements: BTreeMap<NameKind, BTreeMap<String, String>>,
    /// The folders of the libraries that it uses.
    uses: BTreeSet<String>,
}

impl Namespace {
    fn declares(&self, kind: NameKind, name: &str) -> bool {
        self.declared.get(&kind).is_some_and(|names| names.contains(name))
    }

    /// The full name of one of its own things, or of what replaces that.
    fn meaning(&self, kind: NameKind, name: &str) -> String {
        let replacement = self.replacements.get(&kind).and_then(|replacements| replacements.get(name));
        replacement.cloned().unwrap_or_else(|| format!("{}{name}", self.prefix))
    }
}

/// The kind of name that a word at the top declares.
pub fn kind_declared_by(word: &Word) -> Option<NameKind> {
    if word.id == WordId::TopSprite { Some(NameKind::Sprite) } else { word.declares() }
}

/// A name without any library's before it: `chest` for `parts:chest`.
pub fn unqualified(name: &str) -> &str {
    name.split_once(SEPARATOR).map_or(name, |(_, own)| own)
}

/// Whether each library has its own names of this kind. Those that need no declaration at the top are shared.
fn is_namespaced(kind: NameKind) -> bool {
    Group::Top.words().iter().any(|word| kind_declared_by(word) == Some(kind))
}

impl Libraries {
    /// Whether the quest uses no library.
    pub fn is_empty(&self) -> bool {
        self.namespaces.is_empty()
    }

    /// What makes a full name of one that the file at `path` declares: `parts:`, or nothing for the quest's own.
    pub fn prefix_of(&self, path: &str) -> &str {
        self.namespace_of(path).map_or("", |namespace| &namespace.prefix)
    }

    /// The folder of the library that the file at `path` is in, with a `/` at its end. It is empty for the quest's own.
    pub fn folder_of<'a>(&self, path: &'a str) -> &'a str {
        self.folders.folder_of(path)
    }

    /// The full name of what `name` means in the file at `path`. If it means nothing, or is in doubt, nothing has the
    /// name that is given. An empty path stands for any of the quest's own files.
    pub fn full_name<'a>(&self, kind: NameKind, name: &'a str, path: &str) -> Cow<'a, str> {
        let Some(namespace) = self.namespace_of(path).filter(|_| is_namespaced(kind)) else { return name.into() };
        if namespace.declares(kind, name) {
            return namespace.meaning(kind, name).into();
        }
        if name.contains(SEPARATOR) {
            return name.strip_prefix(QUEST_PREFIX).unwrap_or(name).into();
        }
        let mut offers = self.offers(kind, name, path);
        if offers.len() == 1 { offers.remove(0).into() } else { format!("{}{name}", namespace.prefix).into() }
    }

    /// The shortest name by which the quest's own files can speak of the thing with this full name.
    pub fn short_name<'a>(&self, kind: NameKind, full_name: &'a str) -> &'a str {
        self.short_name_in(kind, full_name, "")
    }

    /// The shortest name by which the file at `path` can speak of the thing with this full name.
    pub fn short_name_in<'a>(&self, kind: NameKind, full_name: &'a str, path: &str) -> &'a str {
        match full_name.split_once(SEPARATOR) {
            Some((_, short)) if self.full_name(kind, short, path) == full_name => short,
            _ => full_name,
        }
    }

    /// The name of the library that declares the thing with this full name, unless the quest does.
    pub fn library_of<'a>(&self, full_name: &'a str) -> Option<&'a str> {
        let (library, _) = full_name.split_once(SEPARATOR)?;
        let is_it = |namespace: &Namespace| namespace.prefix.strip_suffix(SEPARATOR) == Some(library);
        self.namespaces.values().any(is_it).then_some(library)
    }

    /// Whether the thing with this full name is a library's, and nothing in the quest leads to it.
    pub fn is_unused(&self, kind: NameKind, full_name: &str) -> bool {
        self.unused.get(&kind).is_some_and(|names| names.contains(full_name))
    }

    /// Whether the quest or library that the file at `path` is in declares this name itself.
    pub(crate) fn is_own(&self, kind: NameKind, name: &str, path: &str) -> bool {
        self.namespace_of(path).is_some_and(|namespace| namespace.declares(kind, name))
    }

    /// Whether a name in the file at `path` means not what it says, but what has replaced that.
    pub(crate) fn is_replaced(&self, kind: NameKind, name: &str, path: &str) -> bool {
        let Some(own) = self.namespace_of(path) else { return false };
        let used = own.uses.iter().map(|folder| &self.namespaces[folder]);
        let declarer = [own].into_iter().chain(used).find(|namespace| namespace.declares(kind, name));
        declarer.and_then(|namespace| namespace.replacements.get(&kind)).is_some_and(|names| names.contains_key(name))
    }

    /// The full name that something has in the one library, of those used by the file at `path`, that declares it.
    pub(crate) fn namesake(&self, kind: NameKind, name: &str, path: &str) -> Option<String> {
        let used = self.namespace_of(path)?.uses.iter().map(|folder| &self.namespaces[folder]);
        let mut declarers = used.filter(|library| library.declares(kind, name));
        let first = declarers.next()?;
        declarers.next().is_none().then(|| format!("{}{name}", first.prefix))
    }

    /// The full names of the different things that the libraries used by the file at `path` have under this name.
    pub(crate) fn offers(&self, kind: NameKind, name: &str, path: &str) -> Vec<String> {
        let folders = self.namespace_of(path).into_iter().flat_map(|namespace| &namespace.uses);
        let libraries = folders.map(|folder| &self.namespaces[folder]).filter(|library| library.declares(kind, name));
        let meanings: BTreeSet<String> = libraries.map(|library| library.meaning(kind, name)).collect();
        meanings.into_iter().collect()
    }

    /// The names of one kind that the quest or library which the file at `path` is in declares.
    pub(crate) fn own_names(&self, kind: NameKind, path: &str) -> impl Iterator<Item = &str> {
        let names = self.namespace_of(path).and_then(|namespace| namespace.declared.get(&kind));
        names.into_iter().flatten().map(String::as_str)
    }

    fn namespace_of(&self, path: &str) -> Option<&Namespace> {
        self.namespaces.get(self.folders.folder_of(path))
    }
}
