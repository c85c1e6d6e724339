//! `use`, as it concerns files: which folders are libraries, and the libraries that the program lends.

use super::file::{SourceFile, has_word};
use super::shelf::Shelf;
use super::store::Source;
use crate::limits::MAX_USE_LINES;
use crate::paths::{LENT_LIBRARIES, is_kdl, is_lent, sprite_name};
use crate::vocabulary::WordId;
use std::collections::BTreeSet;
use std::sync::Arc;
use wickmoor_syntax::Node;
use wickmoor_tilemap::resolve_path;

/// The folders that are libraries, each with a `/` at its end.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LibraryFolders(BTreeSet<String>);

impl LibraryFolders {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The folder of the innermost library that a file is in. It is empty for a file of the quest's own.
    pub(crate) fn folder_of<'a>(&self, path: &'a str) -> &'a str {
        folders_above(path).find(|folder| self.0.contains(*folder)).unwrap_or("")
    }

    /// Whether a file is a picture under the `art/` of the quest or of a library.
    pub(crate) fn is_sprite(&self, path: &str) -> bool {
        sprite_name(&path[self.folder_of(path).len()..]).is_some()
    }
}

/// The folders that a file is in, innermost first. Each ends in `/`, but for the quest's own, which is empty.
fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

fn lent_folder(name: &str) -> String {
    format!("{LENT_LIBRARIES}{name}/")
}

impl Source {
    /// The same quest, with a library that it lends to whoever borrows from it and says `use "name"`.
    /// If it says so itself, it has the library too.
    pub fn offering(mut self, name: &str, library: &Source) -> Source {
        for file in &library.files {
            let path = format!("{}{}", lent_folder(name), file.path);
            self.offered.push(Arc::new(SourceFile { path, ..SourceFile::clone(file) }));
        }
        let lender = self.clone();
        self.add_libraries_of(&lender);
        self
    }

    /// The names of the libraries that it lends.
    pub fn offered_libraries(&self) -> BTreeSet<&str> {
        let paths = self.offered.iter().filter_map(|file| file.path.strip_prefix(LENT_LIBRARIES));
        paths.filter_map(|path| path.split('/').next()).collect()
    }

    /// Whether the quest has a `use` line.
    pub fn uses_libraries(&self) -> bool {
        self.use_lines().next().is_some()
    }

    /// Adds each library of `lender` that a `use` line names, unless the quest has it already.
    pub(super) fn add_libraries_of(&mut self, lender: &Source) {
        self.shelf = Shelf(lender.offered.clone());
        let mut wanted = BTreeSet::new();
        for (file, node) in self.use_lines() {
            if let Some(name) = node.first_text().filter(|name| self.folder_used(&file.path, name).is_none()) {
                wanted.insert(lent_folder(name));
            }
        }
        for file in &lender.offered {
            if folders_above(&file.path).any(|folder| wanted.contains(folder)) {
                self.put_shared(Arc::clone(file));
            }
        }
    }

    /// Gives the quest just those libraries of `lender` that its `use` lines now name, after an edit.
    pub fn refresh_libraries(&mut self, lender: &Source) {
        self.files.retain(|file| !is_lent(&file.path));
        self.add_libraries_of(lender);
    }

    /// Every `use` line, with the file that it is in. The compiler refuses a quest that has more than are given.
    pub(crate) fn use_lines(&self) -> impl Iterator<Item = (&SourceFile, &Node)> {
        self.top_nodes_with_files().filter(|(_, node)| has_word(node, WordId::TopUse)).take(MAX_USE_LINES)
    }

    /// The folder that a `use` line in the file at `path` means. It is looked for beside that file, then in each
    /// folder above it, and last among the libraries that the program has lent.
    pub(crate) fn folder_used(&self, path: &str, written: &str) -> Option<String> {
        let own = folders_above(path).map(|above| resolve_path(above, written) + "/");
        own.chain([lent_folder(written)]).find(|folder| self.has_text_under(folder))
    }

    fn has_text_under(&self, folder: &str) -> bool {
        let first = self.files.partition_point(|file| file.path.as_str() < folder);
        self.files[first..].iter().take_while(|file| file.path.starts_with(folder)).any(|file| is_kdl(&file.path))
    }

    pub(crate) fn library_folders(&self) -> LibraryFolders {
        let used = self.use_lines().filter_map(|(file, node)| self.folder_used(&file.path, node.first_text()?));
        LibraryFolders(used.collect())
    }

    /// The path of the file that a line means by `written`. In a library, that is from the library's folder.
    pub(crate) fn path_from(&self, folder: &str, written: &str) -> String {
        if folder.is_empty() { self.map_path(written) } else { resolve_path(folder, written) }
    }
}
