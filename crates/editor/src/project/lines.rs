//! Finding and changing the lines of a quest. All of these are for use within `Project::change`.

use super::Project;
use std::collections::BTreeMap;
use std::sync::Arc;
use wickmoor_quest::Source;
use wickmoor_quest::outline::{Address, Item};
use wickmoor_quest::vocabulary::Value;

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

impl Project {
    /// `edit` is given the line and its file's text. What it returns must read no worse than the file did.
    pub fn rewrite(&mut self, line: &Address, edit: impl FnOnce(&Item, &str) -> String) -> Result<(), String> {
        let item = self.outlines.at(line).ok_or("That line is no longer there.")?;
        let (text, faults) = (edit(item, self.text(&line.file)), self.source.unreadable_lines(&line.file));
        self.write(&line.file, &text)?;
        if self.source.unreadable_lines(&line.file) > faults {
            return Err(format!("This cannot be done to `{}` as it is written; change it in the Text tab.", line.file));
        }
        Ok(())
    }

    pub fn set_values(&mut self, line: &Address, part: &str, values: &[Value]) -> Result<(), String> {
        self.rewrite(line, |item, text| {
            let part = item.word.and_then(|word| word.parts.iter().find(|it| it.name == part));
            part.map_or(text.to_owned(), |part| item.with_values(text, part, values))
        })
    }

    /// As line `n` of `parent`, or its last. Says where it is.
    pub fn insert(&mut self, parent: &Address, n: usize, lines: &str) -> Result<Address, String> {
        let count = self.outlines.at(parent).map_or(0, |item| item.inside.len());
        self.rewrite(parent, |item, text| item.with_line(text, n, lines))?;
        Ok(parent.child(if parent.path.is_empty() { count } else { n.min(count) }))
    }

    pub fn remove(&mut self, line: &Address) -> Result<(), String> {
        self.rewrite(line, |item, text| item.removed(text, false))?;
        line.parent().map_or(Ok(()), |(parent, _)| self.tidy(&parent))
    }

    /// From the last up, so that each is still where it was.
    pub(crate) fn remove_all(&mut self, mut lines: Vec<Address>) -> Result<(), String> {
        lines.sort_by(|a, b| (&b.file, &b.path).cmp(&(&a.file, &a.path)));
        lines.dedup();
        lines.iter().try_for_each(|line| self.remove(line))
    }

    fn tidy(&mut self, line: &Address) -> Result<(), String> {
        self.rewrite(line, |item, text| item.tidied(text).unwrap_or_else(|| text.to_owned()))
    }

    /// With its comments, to before what is now line `n` of `parent`. Says where it is.
    pub fn shift(&mut self, line: &Address, parent: &Address, n: usize) -> Result<Address, String> {
        let (from, own) = line.parent().filter(|_| !line.holds(parent)).ok_or("A line cannot go inside itself.")?;
        let lifted = self.outlines.at(line).map(|item| item.lifted(self.text(&line.file))).unwrap_or_default();
        self.rewrite(line, |item, text| item.removed(text, true))?;
        if from != *parent {
            self.tidy(&from)?;
        }
        self.insert(&parent.without(line), n - usize::from(from == *parent && own < n), &lifted)
    }

    /// Gives the name in this part of the line a new spelling, wherever it is meant. `game` lends what is borrowed.
    pub fn rename(&mut self, line: &Address, part: &str, new: &str, game: &Source) -> Result<(), String> {
        let at =
            self.outlines.at(line).and_then(|item| item.get(part)).ok_or("That line is no longer there.")?.span.start;
        let renamed = self.source.clone().borrowing_from(game).renamed(&line.file, at, new);
        let renaming = renamed.map_err(|why| format!("Nothing was renamed: {why}."))?;
        for (path, text) in &renaming.files {
            self.write(path, text)?;
        }
        if let Some((file, line)) = self.renamed_line(&renaming, new) {
            self.insert(&file, usize::MAX, &line)?;
        }
        Ok(())
    }
}
