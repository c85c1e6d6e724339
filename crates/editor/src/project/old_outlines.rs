//! Finding and changing the lines of a quest. All of these are for use within `Project::change`.

use std::collections::BTreeMap;
use std::sync::Arc;
use wickmoor_quest::Source;
use wickmoor_quest::outline::{Address, Item};

const MAX_ANCESTORS: usize = 32;

/// Every `.kdl` file's lines. It is cheap to copy, so panels read a copy while they change the project.
#[derive(Clone, Default)]
pub(crate) struct Outlines(BTreeMap<String, Arc<Item>>);

impl Outlines {
    pub(super) fn refresh(&mut self, source: &Source, path: &str) {
        self.0.remove(path);
        if path.to_lowercase().ends_with(".kdl") && source.text(path).is_some() {
            self.0.insert(path.to_owned(), Arc::new(source.outline(path)));
        }
    }

    /// Whether no line has changed between the two copies.
    pub(crate) fn is_same_as(&self, other: &Outlines) -> bool {
        self.0.len() == other.0.len() && self.0.values().zip(other.0.values()).all(|(a, b)| Arc::ptr_eq(a, b))
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Item> {
        self.0.values().map(|file| &**file)
    }

    pub(crate) fn file(&self, path: &str) -> Option<&Item> {
        self.0.get(path).map(|file| &**file)
    }

    pub(crate) fn at(&self, address: &Address) -> Option<&Item> {
        self.file(&address.file)?.at(&address.path)
    }

    pub(crate) fn all<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a Item> {
        self.files().flat_map(move |file| file.each(word))
    }

    pub(crate) fn named(&self, word: &str, name: &str) -> Option<&Item> {
        self.files().flat_map(|file| &file.inside).find(|item| item.name == word && item.title() == name)
    }

    /// The item, then what it extends, and so on.
    pub(crate) fn lineage<'a>(&'a self, item: &'a Item) -> Vec<&'a Item> {
        let parent = |item: &&'a Item| match &item.name[..] {
            "place" => self.named("actor", item.title()),
            word => self.named(word, item.text("extends")?),
        };
        let mut lineage: Vec<&Item> = Vec::new();
        for next in std::iter::successors(Some(item), parent).take(MAX_ANCESTORS) {
            lineage.extend((!lineage.iter().any(|known| known.address == next.address)).then_some(next));
        }
        lineage
    }

    /// Its own lines and those that it inherits, as the compiler orders them.
    pub(crate) fn lines<'a>(&'a self, item: &'a Item) -> Vec<&'a Item> {
        use wickmoor_quest::vocabulary::Repeat;
        let slot = |line: &'a Item| {
            let word = line.word.filter(|word| word.repeat != Repeat::Many)?;
            Some((&word.family, if word.repeat == Repeat::Named { line.title() } else { "" }))
        };
        let mut lines: Vec<&Item> = item.inside.iter().collect();
        for parent in self.lineage(item).into_iter().skip(1) {
            let mut own: Vec<&Item> = lines.extract_if(.., |line| slot(line).is_some()).collect();
            for line in &parent.inside {
                lines.push(own.iter().position(|it| slot(it) == slot(line)).map_or(line, |n| own.remove(n)));
            }
            lines.extend(own);
        }
        lines
    }
}

impl Outlines {
    pub(crate) fn of(source: &Source) -> Outlines {
        let mut o = Outlines::default();
        for p in source.paths() {
            o.refresh(source, p);
        }
        o
    }
}
pub(crate) fn free_name(stem: &str, taken: impl Fn(&str) -> bool) -> String {
    let name = |n: u32| if n == 1 { stem.to_owned() } else { format!("{stem}-{n}") };
    (1..).map(name).find(|name| !taken(name)).unwrap_or_default()
}
