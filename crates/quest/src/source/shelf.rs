//! The libraries that a quest could use, for messages to suggest.

use super::file::SourceFile;
use super::store::Source;
use crate::libraries::{SEPARATOR, kind_declared_by};
use crate::paths::{LENT_LIBRARIES, is_borrowed_art, is_kdl, sprite_name};
use crate::vocabulary::{self, Group, NameKind};
use std::collections::BTreeSet;
use std::sync::Arc;
use wickmoor_syntax::Node;

/// The files of the libraries that the program has offered to a quest, whether or not it uses them.
#[derive(Clone, Debug, Default)]
pub(super) struct Shelf(pub Vec<Arc<SourceFile>>);

/// What a quest was offered is no part of it.
impl PartialEq for Shelf {
    fn eq(&self, _: &Shelf) -> bool {
        true
    }
}

impl Source {
    /// The library of the program's that has a thing of this name, unless a `use` line names it already.
    pub(crate) fn unused_library_with(&self, kind: NameKind, name: &str) -> Option<&str> {
        for file in &self.shelf.0 {
            let (library, inner_path) = file.path.strip_prefix(LENT_LIBRARIES)?.split_once('/')?;
            let name = name.strip_prefix(library).and_then(|rest| rest.strip_prefix(SEPARATOR)).unwrap_or(name);
            let is_picture = kind == NameKind::Sprite && sprite_name(inner_path) == Some(name);
            if is_picture || file.nodes().iter().any(|node| declares(node, kind, name)) {
                let is_used = self.use_lines().any(|(_, node)| node.first_text() == Some(library));
                return (!is_used).then_some(library);
            }
        }
        None
    }

    /// All that a `use` line in the quest's own folder could name.
    pub(crate) fn usable_libraries(&self) -> BTreeSet<&str> {
        let paths = self.paths().chain(self.shelf.0.iter().map(|file| file.path.as_str()));
        let texts = paths.filter(|path| is_kdl(path) && !is_borrowed_art(path));
        let folders = texts.filter_map(|path| Some(path.rsplit_once('/')?.0));
        folders.map(|folder| folder.strip_prefix(LENT_LIBRARIES).unwrap_or(folder)).collect()
    }
}

fn declares(node: &Node, kind: NameKind, name: &str) -> bool {
    node.first_text() == Some(name)
        && vocabulary::find_word(&[Group::Top], &node.name).and_then(kind_declared_by) == Some(kind)
}
