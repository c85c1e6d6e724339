//! One line of a quest, matched against the vocabulary.

use super::address::Address;
use std::ops::Range;
use std::sync::Arc;
use wickmoor_quest::Source;
use wickmoor_quest::vocabulary::{Group, Part, Word, WordId, find_word};
use wickmoor_syntax::{Braces, Document, Node, Value};

/// A line with all that is inside it, or a whole file. It is there even if the line has mistakes.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// Its first word as written. This is empty for a file, and for a line that cannot be read.
    pub name: String,
    /// That word in the vocabulary. There is none for a file, or for a word that does not belong here.
    pub word: Option<&'static Word>,
    /// Where it is among the quest's lines.
    pub address: Address,
    /// Its bytes in its file, with its block.
    pub span: Range<usize>,
    /// Its values and fields, in the order written.
    pub values: Vec<ItemValue>,
    /// The lines inside it.
    pub children: Vec<Item>,
    /// The syntax tree of its whole file.
    document: Arc<Document>,
}

/// A value or a field, as it is written on a line.
#[derive(Clone, Debug)]
pub struct ItemValue {
    /// The part of the word that it gives, unless the word has no such part.
    pub part: Option<&'static Part>,
    /// What is written.
    pub value: Value,
    /// Its bytes in its file, with a field's name.
    pub span: Range<usize>,
    /// The name before its `=`, if it is a field.
    pub field_name: Option<String>,
}

impl ItemValue {
    /// Whether it gives the part with this name.
    pub(super) fn gives(&self, part_name: &str) -> bool {
        self.part.is_some_and(|part| part.name == part_name)
    }
}

impl Item {
    /// The outline of one file. It is empty if the quest has no `.kdl` file at that path.
    pub fn of_file(source: &Source, path: &str) -> Item {
        let address = Address::of_file(path);
        let Some(document) = source.document(path) else {
            return Item { address, ..Item::default() };
        };
        Item {
            name: String::new(),
            word: None,
            span: 0..source.text(path).map_or(0, str::len),
            values: Vec::new(),
            children: items(&document.nodes, &[Group::Top], &address, document),
            address,
            document: Arc::clone(document),
        }
    }

    /// Whether it is a line of this word.
    pub fn is(&self, id: WordId) -> bool {
        self.word.is_some_and(|word| word.id == id)
    }

    /// The first value that is written for a part.
    pub fn value(&self, part_name: &str) -> Option<&ItemValue> {
        self.values.iter().find(|value| value.gives(part_name))
    }

    /// The first field that has this name, whether it gives a part or fills a setting.
    pub fn field(&self, name: &str) -> Option<&ItemValue> {
        self.values.iter().find(|value| value.field_name.as_deref() == Some(name))
    }

    /// All the values that are written for a part. A part that takes the rest of its line can have several.
    pub fn values_of<'a>(&'a self, part_name: &'a str) -> impl Iterator<Item = &'a ItemValue> {
        self.values.iter().filter(move |value| value.gives(part_name))
    }

    /// The text that is written for a part.
    pub fn text(&self, part_name: &str) -> Option<&str> {
        self.value(part_name)?.value.text()
    }

    /// The number that is written for a part.
    pub fn number(&self, part_name: &str) -> Option<f32> {
        self.value(part_name)?.value.number().map(|number| number as f32)
    }

    /// Whether `#true` is written for a part.
    pub fn is_on(&self, part_name: &str) -> bool {
        self.value(part_name).is_some_and(|written| written.value == Value::Switch(true))
    }

    /// The text of its first value, which for most words is a name. It is empty if the line does not begin with a text.
    pub fn title(&self) -> &str {
        self.first_value().and_then(Value::text).unwrap_or("")
    }

    /// Its first value, unless the line begins with a field.
    pub(super) fn first_value(&self) -> Option<&Value> {
        self.values.first().filter(|first| first.field_name.is_none()).map(|first| &first.value)
    }

    /// The line as it is written, without its block, given the text of its file.
    pub fn head<'t>(&self, text: &'t str) -> &'t str {
        self.node().and_then(|node| text.get(node.head_span())).unwrap_or("")
    }

    /// The lines directly inside it that begin with this word.
    pub fn children_named<'a>(&'a self, word_name: &'a str) -> impl Iterator<Item = &'a Item> {
        self.children.iter().filter(move |child| child.name == word_name)
    }

    /// The line that a path of indexes leads to from this one.
    pub fn at(&self, path: &[usize]) -> Option<&Item> {
        path.iter().try_fold(self, |item, &index| item.children.get(index))
    }

    /// The innermost line that holds this byte, or else this item itself.
    pub fn innermost_at(&self, byte: usize) -> &Item {
        match self.children.iter().find(|child| child.span.contains(&byte)) {
            Some(child) => child.innermost_at(byte),
            None => self,
        }
    }

    /// The innermost line in whose block a byte of its file's text is, or else this item itself.
    pub(crate) fn holder_at(&self, text: &str, byte: usize) -> &Item {
        let Some(child) = self.children.iter().rfind(|child| child.span.start < byte) else { return self };
        let indent_at =
            |byte: usize| text[..byte].rsplit('\n').next().map_or(0, |row| row.len() - row.trim_start().len());
        let is_in_block = match child.node().and_then(|node| node.braces) {
            Some(Braces { open, close: Some(close) }) => open < byte && byte <= close,
            // A block that is not closed yet runs on for as long as the lines are indented.
            Some(Braces { open, close: None }) => {
                open < byte && (!text[open..byte].contains('\n') || indent_at(byte) > indent_at(child.span.start))
            }
            None => false,
        };
        if is_in_block { child.holder_at(text, byte) } else { self }
    }

    /// The words of each `//` comment just above it, given the text of its file.
    pub fn comments<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let start = self.node().and_then(|node| node.comments_start).unwrap_or(self.span.start);
        let rows = text.get(start..self.span.start).unwrap_or("").lines();
        rows.filter_map(|row| row.trim_start().strip_prefix("//")).map(str::trim).collect()
    }

    /// Itself, and then all that is inside it at any depth, in the order written.
    pub fn descendants(&self) -> Vec<&Item> {
        let mut found = Vec::new();
        let mut pending = vec![self];
        while let Some(item) = pending.pop() {
            found.push(item);
            pending.extend(item.children.iter().rev());
        }
        found
    }

    /// How many syntax errors its whole file has.
    pub fn syntax_error_count(&self) -> usize {
        self.document.errors.len()
    }

    /// Its node in the syntax tree, whose entries match its values one for one. A file has none.
    pub(super) fn node(&self) -> Option<&Node> {
        self.document.node_at(&self.address.path)
    }
}

/// The items for the nodes in `parent`, where the words of `groups` belong.
fn items(nodes: &[Node], groups: &[Group], parent: &Address, document: &Arc<Document>) -> Vec<Item> {
    let mut found = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let word = find_word(groups, &node.name);
        let address = parent.child(index);
        found.push(Item {
            name: node.name.clone(),
            word,
            span: node.span.clone(),
            values: values(node, word),
            children: items(&node.children, word.map_or(&[], |word| word.holds), &address, document),
            address,
            document: Arc::clone(document),
        });
    }
    found
}

fn values(node: &Node, word: Option<&'static Word>) -> Vec<ItemValue> {
    let mut values = Vec::with_capacity(node.entries.len());
    for entry in &node.entries {
        let field_name = entry.name.clone();
        values.push(ItemValue { part: None, value: entry.value.clone(), span: entry.span.clone(), field_name });
    }
    if let Some(word) = word {
        for (value, part) in values.iter_mut().zip(word.match_entries(&node.entries)) {
            value.part = part;
        }
    }
    values
}
