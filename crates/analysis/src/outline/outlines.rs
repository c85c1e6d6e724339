//! The outlines of all a quest's files, and what one line inherits from another.

use super::address::Address;
use super::item::Item;
use std::collections::BTreeMap;
use std::sync::Arc;
use wickmoor_quest::vocabulary::{self, Group, WordId};
use wickmoor_quest::{Libraries, Source, extends, is_lent, kind_declared_by};

/// The lines of every `.kdl` file. It is cheap to clone, so a panel can read a copy while it changes the quest.
#[derive(Clone, Debug, Default)]
pub struct Outlines {
    files: BTreeMap<String, Arc<Item>>,
    libraries: Arc<Libraries>,
}

/// An item that is equal only to itself, for finding circles of `extends`.
#[derive(Clone, Copy)]
struct ByAddress<'a>(&'a Item);

impl PartialEq for ByAddress<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.address == other.0.address
    }
}

impl Outlines {
    /// The outlines of all the `.kdl` files of a quest.
    pub fn of(source: &Source) -> Outlines {
        let mut outlines = Outlines::default();
        for path in source.paths() {
            outlines.refresh_file(source, path);
        }
        outlines.libraries = Arc::new(Libraries::of(source));
        outlines
    }

    /// Follows a change to one file of the quest, which may be new or gone.
    pub fn refresh(&mut self, source: &Source, path: &str) {
        if source.document(path).is_none() && !self.files.contains_key(path) {
            return;
        }
        self.refresh_file(source, path);
        self.files.retain(|path, _| !is_lent(path) || source.document(path).is_some());
        for lent in source.paths().filter(|path| is_lent(path)) {
            if !self.files.contains_key(lent) {
                self.refresh_file(source, lent);
            }
        }
        self.libraries = Arc::new(Libraries::of(source));
    }

    fn refresh_file(&mut self, source: &Source, path: &str) {
        if source.document(path).is_some() {
            self.files.insert(path.to_owned(), Arc::new(Item::of_file(source, path)));
        } else {
            self.files.remove(path);
        }
    }

    /// Whether the two are copies of one another, with no `.kdl` file refreshed since.
    pub fn is_same_as(&self, other: &Outlines) -> bool {
        self.files.len() == other.files.len()
            && self.files.values().zip(other.files.values()).all(|(a, b)| Arc::ptr_eq(a, b))
    }

    /// What the names in the lines mean.
    pub fn libraries(&self) -> &Libraries {
        &self.libraries
    }

    /// Every file in the quest's folder, in the order of their paths.
    pub fn files(&self) -> impl Iterator<Item = &Item> {
        self.all_files().filter(|file| !is_lent(&file.address.file))
    }

    /// Those files, and the files of the libraries that the program lends, which cannot be changed.
    pub fn all_files(&self) -> impl Iterator<Item = &Item> {
        self.files.values().map(Arc::as_ref)
    }

    /// The file with this path.
    pub fn file(&self, path: &str) -> Option<&Item> {
        self.files.get(path).map(Arc::as_ref)
    }

    /// The line, or the file, at an address.
    pub fn at(&self, address: &Address) -> Option<&Item> {
        self.file(&address.file)?.at(&address.path)
    }

    /// The lines at the top of any file that begin with this word.
    pub fn declarations<'a>(&'a self, word_name: &'a str) -> impl Iterator<Item = &'a Item> {
        self.files().flat_map(move |file| file.children_named(word_name))
    }

    /// The first line at the top of a file that has this word, and that the quest's own files know by this name.
    pub fn named(&self, word_name: &str, name: &str) -> Option<&Item> {
        self.named_in(word_name, name, "")
    }

    /// The first line at the top of a file that has this word, and that the file at `path` knows by this name.
    pub fn named_in(&self, word_name: &str, name: &str, path: &str) -> Option<&Item> {
        let kind = vocabulary::find_word(&[Group::Top], word_name).and_then(kind_declared_by);
        let full_name = kind.map_or(name.into(), |kind| self.libraries.full_name(kind, name, path));
        self.all_files().find_map(|file| {
            let title = full_name.strip_prefix(self.libraries.prefix_of(&file.address.file))?;
            file.children.iter().find(|item| item.name == word_name && item.title() == title)
        })
    }

    /// The name that the tables have for what a line at the top declares.
    pub fn full_name(&self, declaration: &Item) -> String {
        format!("{}{}", self.libraries.prefix_of(&declaration.address.file), declaration.title())
    }

    /// The item, then what it extends, and so on. A `place` extends the actor that it places.
    pub fn lineage<'a>(&'a self, item: &'a Item) -> Vec<&'a Item> {
        let lineage = extends::lineage(ByAddress(item), |child| self.parent_of(child.0).map(ByAddress));
        lineage.into_iter().map(|ancestor| ancestor.0).collect()
    }

    fn parent_of(&self, item: &Item) -> Option<&Item> {
        if item.is(WordId::ScenePlace) {
            self.named_in("actor", item.title(), &item.address.file)
        } else {
            self.named_in(&item.name, item.text("extends")?, &item.address.file)
        }
    }

    /// The item's own lines and those that it inherits, in the compiler's order.
    pub fn merged_children<'a>(&'a self, item: &'a Item) -> Vec<&'a Item> {
        let mut lines: Vec<&Item> = item.children.iter().collect();
        for ancestor in self.lineage(item).into_iter().skip(1) {
            lines = extends::merge_lines(lines, &ancestor.children, |line| line.word?.slot(line.first_value()));
        }
        lines
    }

    /// The lines, at any depth, that share local names with `item`: those of the actor, scene or other scope that it
    /// is in, and of all that this extends.
    pub(crate) fn lines_in_scope(&self, item: &Item) -> Vec<&Item> {
        let Some(scope) = self.scope_of(&item.address) else {
            return Vec::new();
        };
        self.lineage(scope).into_iter().flat_map(Item::descendants).collect()
    }

    /// The innermost line that opens a scope, among the line at `address` and those that it is in.
    pub fn scope_of(&self, address: &Address) -> Option<&Item> {
        let mut item = self.file(&address.file)?;
        let mut scope = None;
        for &index in &address.path {
            let Some(child) = item.children.get(index) else { break };
            item = child;
            if item.word.is_some_and(|word| word.opens_scope()) {
                scope = Some(item);
            }
        }
        scope
    }
}
