//! The outlines of all a quest's files, and what one line inherits from another.

use super::address::Address;
use super::item::Item;
use std::collections::BTreeMap;
use std::sync::Arc;
use wickmoor_quest::vocabulary::WordId;
use wickmoor_quest::{Source, extends};

/// The lines of every `.kdl` file. It is cheap to clone, so a panel can read a copy while it changes the quest.
#[derive(Clone, Debug, Default)]
pub struct Outlines {
    files: BTreeMap<String, Arc<Item>>,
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
            outlines.refresh(source, path);
        }
        outlines
    }

    /// Follows a change to one file of the quest, which may be new or gone.
    pub fn refresh(&mut self, source: &Source, path: &str) {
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

    /// Every file, in the order of their paths.
    pub fn files(&self) -> impl Iterator<Item = &Item> {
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

    /// The first line at the top of a file that has this word and this name.
    pub fn named(&self, word_name: &str, name: &str) -> Option<&Item> {
        self.files().flat_map(|file| &file.children).find(|item| item.name == word_name && item.title() == name)
    }

    /// The item, then what it extends, and so on. A `place` extends the actor that it places.
    pub fn lineage<'a>(&'a self, item: &'a Item) -> Vec<&'a Item> {
        let lineage = extends::lineage(ByAddress(item), |child| self.parent_of(child.0).map(ByAddress));
        lineage.into_iter().map(|ancestor| ancestor.0).collect()
    }

    fn parent_of(&self, item: &Item) -> Option<&Item> {
        if item.is(WordId::ScenePlace) {
            self.named("actor", item.title())
        } else {
            self.named(&item.name, item.text("extends")?)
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
    fn scope_of(&self, address: &Address) -> Option<&Item> {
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
