//! The vocabulary as it is written. Names of kinds, units and groups are checked by the Rust that is made of them.

use wickmoor_syntax::{Node, Value};

const SHARED_FIELDS: &str = "shared-fields";
const WORD_FIELDS: [&str; 5] = ["holds", "repeat", "family", "declares", "scope"];
const PART_FIELDS: [&str; 10] =
    ["default", "needed", "optional", "least", "most", "unit", "shown", "names", "indirect", "enum"];

/// The words that may stand in one kind of place.
pub(crate) struct Group {
    pub name: String,
    pub help: String,
    pub words: Vec<Word>,
}

/// A word's declaration.
pub(crate) struct Word {
    pub name: String,
    pub help: String,
    pub node: Node,
    /// Its own parts, followed by those of its whole group.
    pub parts: Vec<Part>,
}

/// A part's declaration.
#[derive(Clone)]
pub(crate) struct Part {
    pub name: String,
    pub kind: String,
    pub help: String,
    pub node: Node,
    pub is_shared: bool,
}

impl Part {
    /// Whether it is an error to leave it out.
    pub(crate) fn is_needed(&self) -> bool {
        let is_field = self.node.name == "field";
        let may_be_left_out = is_field || self.default().is_some() || is_on(&self.node, "optional");
        is_on(&self.node, "needed") || !may_be_left_out
    }

    pub(crate) fn default(&self) -> Option<&Value> {
        self.node.property("default")
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.kind == "wording" || is_on(&self.node, "shown")
    }

    /// The names to choose from, if it is a choice.
    pub(crate) fn choices(&self) -> Option<Vec<&str>> {
        self.kind.contains('|').then(|| self.kind.split('|').collect())
    }
}

/// Reads the vocabulary, and panics at any mistake in it.
pub(crate) fn read(text: &str) -> Vec<Group> {
    let document = wickmoor_syntax::parse(&text.replace('\r', ""));
    assert!(document.errors.is_empty(), "vocabulary.kdl: {:?}", document.errors);
    let shared = document.nodes.iter().find(|node| node.name == SHARED_FIELDS).expect("no shared-fields");
    let mut groups = Vec::new();
    for node in document.nodes.iter().filter(|node| node.name != SHARED_FIELDS) {
        let fields = shared.children.iter().filter(|group| group.name == node.name).flat_map(|group| &group.children);
        let shared_parts: Vec<Part> = fields.map(|field| Part { is_shared: true, ..read_part(field) }).collect();
        let words = node.children.iter().map(|word| read_word(word, &shared_parts)).collect();
        groups.push(Group { name: node.name.clone(), help: value(node, 0), words });
    }
    groups
}

fn read_word(node: &Node, shared_parts: &[Part]) -> Word {
    check_fields(node, &WORD_FIELDS);
    let mut parts: Vec<Part> = node.children.iter().map(read_part).collect();
    parts.extend_from_slice(shared_parts);
    Word { name: node.name.clone(), help: value(node, 0), node: node.clone(), parts }
}

fn read_part(node: &Node) -> Part {
    check_fields(node, &PART_FIELDS);
    Part { name: value(node, 0), kind: value(node, 1), help: value(node, 2), node: node.clone(), is_shared: false }
}

fn check_fields(node: &Node, known: &[&str]) {
    for name in node.entries.iter().filter_map(|entry| entry.name.as_deref()) {
        assert!(known.contains(&name), "vocabulary.kdl: `{name}=` on `{}` is not one of {known:?}", node.name);
    }
}

fn value(node: &Node, index: usize) -> String {
    let entry = node.entries.get(index).filter(|entry| entry.name.is_none());
    let Some(text) = entry.and_then(|entry| entry.value.text()) else {
        panic!("vocabulary.kdl: `{}` at byte {} lacks value {}", node.name, node.span.start, index + 1);
    };
    text.to_owned()
}

/// The text of one of a node's fields.
pub(crate) fn field<'a>(node: &'a Node, name: &str) -> Option<&'a str> {
    node.property(name)?.text()
}

/// Whether one of a node's fields is `#true`.
pub(crate) fn is_on(node: &Node, name: &str) -> bool {
    node.property(name) == Some(&Value::Switch(true))
}

/// The Rust name of a type or a variant: `on-hit` gives `OnHit`. Since `Self` is taken, `self` gives `Itself`.
pub(crate) fn type_name(name: &str) -> String {
    if name == "self" {
        return "Itself".to_owned();
    }
    name.split('-').map(|piece| piece[..1].to_uppercase() + &piece[1..]).collect()
}

/// The name of a word's variant of `WordId`.
pub(crate) fn word_id(group: &Group, word: &Word) -> String {
    type_name(&group.name) + &type_name(&word.name)
}
