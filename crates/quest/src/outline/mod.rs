//! A file's lines as a tree that knows its bytes, for editors. It is there even when the quest has errors.

mod edit;

pub use edit::{quoted, written};

use crate::Source;
use crate::syntax::{Node, Value, siblings, string_length};
use crate::vocabulary::{self, Form, Part, Word};
use std::ops::Range;

/// A line's file, and the way to it from the top, line by line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Address {
    pub file: String,
    pub path: Vec<usize>,
}

impl Address {
    pub fn child(&self, n: usize) -> Address {
        Address { file: self.file.clone(), path: [&self.path[..], &[n]].concat() }
    }

    /// With this line's place in it.
    pub fn parent(&self) -> Option<(Address, usize)> {
        let (&n, path) = self.path.split_last()?;
        Some((Address { file: self.file.clone(), path: path.to_vec() }, n))
    }

    /// Itself included.
    pub fn holds(&self, other: &Address) -> bool {
        self.file == other.file && other.path.starts_with(&self.path)
    }

    /// Where this will be once `gone`, which does not hold it, is removed.
    pub fn without(&self, gone: &Address) -> Address {
        let mut moved = self.clone();
        if let Some((parent, n)) = gone.parent().filter(|(parent, _)| parent.holds(self))
            && let Some(own) = moved.path.get_mut(parent.path.len()).filter(|own| **own > n)
        {
            *own -= 1;
        }
        moved
    }
}

/// A line with all that is inside it, or a whole file.
#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: String,
    /// `None` for a file, and for a word that does not belong here.
    pub word: Option<&'static Word>,
    pub address: Address,
    pub span: Range<usize>,
    pub values: Vec<Written>,
    pub inside: Vec<Item>,
    /// Where its last value ends, and where its braces stand.
    head_end: usize,
    braces: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub struct Written {
    pub part: Option<&'static Part>,
    pub value: Value,
    pub span: Range<usize>,
    is_field: bool,
}

impl Item {
    pub fn all<'a>(&'a self, part: &'a str) -> impl Iterator<Item = &'a Written> {
        self.values.iter().filter(move |it| it.part.is_some_and(|known| known.name == part))
    }

    pub fn get(&self, part: &str) -> Option<&Written> {
        self.values.iter().find(|it| it.part.is_some_and(|known| known.name == part))
    }

    pub fn text(&self, part: &str) -> Option<&str> {
        self.get(part)?.value.text()
    }

    pub fn number(&self, part: &str) -> Option<f32> {
        if let Value::Number(number) = self.get(part)?.value { Some(number as f32) } else { None }
    }

    pub fn is_on(&self, part: &str) -> bool {
        self.get(part).is_some_and(|it| it.value == Value::Switch(true))
    }

    /// Its first value, which for most words is a name.
    pub fn title(&self) -> &str {
        self.values.first().filter(|it| !it.is_field).and_then(|it| it.value.text()).unwrap_or_default()
    }

    pub fn each<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a Item> {
        self.inside.iter().filter(move |item| item.name == word)
    }

    pub fn at(&self, path: &[usize]) -> Option<&Item> {
        path.iter().try_fold(self, |item, &n| item.inside.get(n))
    }

    /// The innermost line that holds this byte.
    pub fn around(&self, byte: usize) -> &Item {
        self.inside.iter().find(|item| item.span.contains(&byte)).map_or(self, |item| item.around(byte))
    }

    /// Itself, and all that is inside it at any depth.
    pub fn descendants(&self) -> Vec<&Item> {
        [self].into_iter().chain(self.inside.iter().flat_map(Item::descendants)).collect()
    }

    /// The line without its block, from the `text` of its file.
    pub fn head<'t>(&self, text: &'t str) -> &'t str {
        text.get(self.span.start..self.head_end).unwrap_or_default()
    }
}

impl Source {
    #[doc(hidden)]
    pub fn unreadable_lines(&self, path: &str) -> usize {
        self.find(path).map_or(0, |n| self.files[n].faults.len())
    }

    #[doc(hidden)]
    pub fn outline(&self, path: &str) -> Item {
        let address = Address { file: path.to_owned(), path: Vec::new() };
        let Some(file) = self.find(path).map(|n| &self.files[n]) else { return Item { address, ..Item::default() } };
        let inside = items(&file.nodes, file.text(), &["top"], &address);
        Item { span: 0..file.text().len(), inside, address, ..Item::default() }
    }
}

fn items<S: AsRef<str>>(nodes: &[Node], text: &str, groups: &[S], parent: &Address) -> Vec<Item> {
    let bytes = |range: &Range<u32>| {
        text.floor_char_boundary(range.start as usize)..text.floor_char_boundary(range.end as usize)
    };
    let item = |(n, (node, inside)): (usize, (&Node, &[Node]))| {
        let word = vocabulary::words(groups).find(|word| word.name == node.name);
        let parts = || word.into_iter().flat_map(|word| &word.parts);
        let mut ordered = parts().filter(|part| part.form != Form::Field).peekable();
        let value = |entry: &crate::syntax::Entry| {
            let part = match &entry.name {
                Some(name) => parts().find(|part| part.form == Form::Field && part.name == *name),
                None => ordered.next_if(|part| part.form == Form::Value).or_else(|| ordered.peek().copied()),
            };
            Written { part, value: entry.value.clone(), span: bytes(&entry.bytes), is_field: entry.name.is_some() }
        };
        let values: Vec<Written> = node.entries.iter().map(value).collect();
        let (name, address) = (bytes(&node.bytes), parent.child(n));
        let head_end = values.last().map_or(name.end, |last| last.span.end);
        let (end, braces) = extent(text, head_end);
        let inside = items(inside, text, word.map_or(&[][..], |word| &word.holds), &address);
        Item { name: node.name.clone(), word, address, span: name.start..end, values, inside, head_end, braces }
    };
    siblings(nodes).enumerate().map(item).collect()
}

/// Where a line ends, and where its braces are, given where its last value ends.
fn extent(text: &str, mut at: usize) -> (usize, Option<(usize, usize)>) {
    let (mut end, mut depth, mut open, mut braces) = (at, 0, None, None);
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        let line = || rest.find('\n').unwrap_or(rest.len());
        let hashes = rest.len() - rest.trim_start_matches('#').len();
        let (length, counts) = match letter {
            '\n' | ';' | '}' if depth == 0 => break,
            '/' if rest.starts_with("//") => (line(), false),
            '/' if rest.starts_with("/*") => (comment_length(rest), false),
            '\\' => ((line() + 1).min(rest.len()), false),
            '"' | '#' if rest[hashes..].starts_with('"') => (string_length(rest, hashes).unwrap_or_else(line), true),
            _ => (letter.len_utf8(), !letter.is_whitespace()),
        };
        if letter == '{' {
            open = if depth == 0 { Some(at).filter(|_| !text[..at].trim_end().ends_with("/-")) } else { open };
            depth += 1;
        } else if letter == '}' {
            depth -= 1;
            braces = braces.or(open.filter(|_| depth == 0).map(|open| (open, at)));
        }
        at += length;
        end = if counts { at } else { end };
    }
    (end, braces)
}

/// Such comments nest.
fn comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while at < text.len() && (depth > 0 || at == 0) {
        (depth, at) = match text.as_bytes().get(at..at + 2) {
            Some(b"/*") => (depth + 1, at + 2),
            Some(b"*/") => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}
