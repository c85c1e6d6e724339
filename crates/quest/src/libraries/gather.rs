//! Finding the namespaces in a quest's files. Whatever is wrong with a `use` line is passed over, for the compiler to
//! report.

use super::{Libraries, Namespace, SEPARATOR, kind_declared_by};
use crate::paths::{BORROWED, picture_names, sprite_name};
use crate::source::Source;
use crate::vocabulary::{self, Group, NameKind, WordId};
use crate::words::{library, top};
use wickmoor_syntax::{Node, Value};

/// The kinds that `own-art` replaces.
const ART_KINDS: [NameKind; 3] = [NameKind::Sprite, NameKind::Sound, NameKind::Music];

/// One of a library's things, and the full name of what stands in for it.
struct Replacement {
    folder: String,
    kind: NameKind,
    name: String,
    stand_in: String,
}

impl Libraries {
    /// The namespaces of a quest's files.
    pub fn of(source: &Source) -> Libraries {
        let mut libraries = Libraries { folders: source.library_folders(), ..Libraries::default() };
        if libraries.folders.iter().next().is_none() {
            return libraries;
        }
        libraries.namespaces.insert(String::new(), Namespace::default());
        for folder in libraries.folders.iter() {
            let prefix = format!("{}{SEPARATOR}", Libraries::name_of_folder(folder));
            libraries.namespaces.insert(folder.to_owned(), Namespace { prefix, ..Namespace::default() });
        }
        for file in source.all_files() {
            let names = libraries.names_in(&file.path, file.nodes());
            let namespace = libraries.namespace_mut(&file.path);
            for (kind, name) in names {
                namespace.declared.entry(kind).or_default().insert(name.to_owned());
            }
        }
        for (file, node) in source.use_lines() {
            let folder = node.first_text().and_then(|written| source.folder_used(&file.path, written));
            libraries.namespace_mut(&file.path).uses.extend(folder);
        }
        for Replacement { folder, kind, name, stand_in } in libraries.replacements(source) {
            libraries.namespace_mut(&folder).replacements.entry(kind).or_default().insert(name, stand_in);
        }
        libraries
    }

    /// The name of the library in a folder: `lib/traps/` holds `traps`.
    pub(crate) fn name_of_folder(folder: &str) -> &str {
        folder.trim_end_matches('/').rsplit('/').next().unwrap_or(folder)
    }

    fn namespace_mut(&mut self, path: &str) -> &mut Namespace {
        self.namespaces.entry(self.folders.folder_of(path).to_owned()).or_default()
    }

    /// The names that one file brings into being, as a picture or by its lines.
    fn names_in<'a>(&self, path: &'a str, nodes: &'a [Node]) -> Vec<(NameKind, &'a str)> {
        let mut names = Vec::new();
        let inner_path = &path[self.folder_of(path).len()..];
        if sprite_name(inner_path).is_some() {
            names.extend(picture_names(inner_path).map(|name| (NameKind::Sprite, name)));
        }
        for node in nodes {
            let Some(word) = vocabulary::find_word(&[Group::Top], &node.name) else { continue };
            names.extend(kind_declared_by(word).zip(node.first_text()));
            if word.id == WordId::TopScene {
                let variables = node.children.iter().filter(|line| line.name == WordId::SceneVar.word().name);
                names.extend(variables.filter_map(Node::first_text).map(|name| (NameKind::Variable, name)));
            }
        }
        names
    }

    /// All that `replace` and `own-art` ask for, with those that win last: the quest's after a library's.
    fn replacements(&self, source: &Source) -> Vec<Replacement> {
        let mut lines: Vec<_> = source.use_lines().collect();
        lines.sort_by_key(|(file, _)| self.folder_of(&file.path).is_empty());
        let mut replacements = Vec::new();
        for (file, node) in lines {
            let Some(folder) = node.first_text().and_then(|written| source.folder_used(&file.path, written)) else {
                continue;
            };
            if node.property(top::Use::OWN_ART) == Some(&Value::Switch(true)) {
                replacements.extend(self.own_art(source, &file.path, &folder));
            }
            replacements.extend(node.children.iter().filter_map(|line| self.replacement(line, &file.path, &folder)));
        }
        replacements
    }

    /// What a `replace` line in the file at `path` asks of the library in `folder`.
    fn replacement(&self, line: &Node, path: &str, folder: &str) -> Option<Replacement> {
        let mut values = line.entries.iter().filter(|entry| entry.name.is_none()).map(|entry| entry.value.text());
        let word = vocabulary::find_word(&[Group::Top], values.next().flatten()?)?;
        let kind = kind_declared_by(word)?;
        let name = values.next().flatten()?;
        let written = line.property(library::Replace::WITH).and_then(Value::text).unwrap_or(name);
        let stand_in = self.full_name(kind, written, path).into_owned();
        let is_there = self.is_own(kind, written, path) || self.library_of(&stand_in).is_some();
        is_there.then(|| Replacement { folder: folder.to_owned(), kind, name: name.to_owned(), stand_in })
    }

    /// The art that the owner of the file at `path` has in place of the library's. What is borrowed does not count.
    fn own_art(&self, source: &Source, path: &str, folder: &str) -> Vec<Replacement> {
        let own_folder = self.folder_of(path);
        let is_own = |path: &str| self.folder_of(path) == own_folder && !path[own_folder.len()..].contains(BORROWED);
        let mut replacements = Vec::new();
        for file in source.all_files().iter().filter(|file| is_own(&file.path)) {
            for (kind, name) in self.names_in(&file.path, file.nodes()) {
                if ART_KINDS.contains(&kind) && self.is_own(kind, name, folder) {
                    let stand_in = format!("{}{name}", self.prefix_of(path));
                    replacements.push(Replacement { folder: folder.to_owned(), kind, name: name.to_owned(), stand_in });
                }
            }
        }
        replacements
    }
}
