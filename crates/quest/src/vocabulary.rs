//! The words of the language, read from `vocabulary.kdl`.

pub use crate::syntax::Value;
use crate::syntax::{self, Node, siblings};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

#[derive(Debug)]
pub struct Group {
    pub name: String,
    pub help: String,
    pub words: Vec<Word>,
}

#[derive(Debug)]
pub struct Word {
    pub name: String,
    pub group: String,
    pub help: String,
    /// The groups whose words may stand inside it.
    pub holds: Vec<String>,
    pub repeat: Repeat,
    /// Words of one family exclude each other.
    pub family: String,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Once,
    Named,
    Many,
}

#[derive(Debug)]
pub struct Part {
    pub name: String,
    pub form: Form,
    /// Such as `number`, `condition` or `actor`, or choices parted by `|`.
    pub kind: String,
    pub help: String,
    pub default: Option<Value>,
    pub needed: bool,
    /// The limits of a number. One beyond them is warned of, and the limit is used.
    pub range: Option<RangeInclusive<f64>>,
    /// Every word of the group takes it.
    pub shared: bool,
}

impl Part {
    /// What it is measured in, as its help begins by saying.
    pub fn unit(&self) -> Option<&'static str> {
        let units = [
            ("Tiles a second", "tiles/s"),
            ("Tiles", "tiles"),
            ("Degrees a second", "°/s"),
            ("Degrees", "°"),
            ("Points a second", "points/s"),
            ("Points", "points"),
            ("Pixels", "px"),
            ("Hertz", "Hz"),
            ("A time", "s"),
            ("How long", "s"),
            ("The interval", "s"),
            ("A delay", "s"),
        ];
        let said = units.into_iter().find(|(opening, _)| self.help.starts_with(opening)).map(|(_, unit)| unit);
        said.or((self.kind == "time").then_some("s"))
    }

    /// Its limits in words, such as "from 1 to 3".
    pub fn limits(&self) -> Option<String> {
        let range = self.range.as_ref()?;
        if range.end().is_finite() {
            Some(format!("from {} to {}", range.start(), range.end()))
        } else {
            Some(format!("at least {}", range.start()))
        }
    }

    /// Whether its text is an expression, or holds some.
    pub fn is_expression(&self) -> bool {
        matches!(&self.kind[..], "amount" | "condition" | "place" | "who" | "any" | "wording")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Value,
    Rest,
    Field,
}

pub const TEXT: &str = include_str!("vocabulary.kdl");

pub static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    let (nodes, faults) = syntax::parse(TEXT);
    assert!(faults.is_empty(), "vocabulary.kdl: {faults:?}");
    let (shared, groups): (Vec<_>, Vec<_>) = siblings(&nodes).partition(|(node, _)| node.name == "shared-fields");
    let read_group = |(group, words): (&Node, &[Node])| {
        let shared =
            siblings(shared[0].1).find(|(node, _)| node.name == group.name).map_or(&[][..], |(_, parts)| parts);
        let words = siblings(words).map(|(word, parts)| read_word(&group.name, word, parts, shared)).collect();
        Group { name: group.name.clone(), help: nth(group, 0), words }
    };
    groups.into_iter().map(read_group).collect()
});

fn nth(node: &Node, n: usize) -> String {
    node.entries[n].value.text().unwrap_or_default().to_owned()
}

fn read_word(group: &str, node: &Node, parts: &[Node], shared: &[Node]) -> Word {
    Word {
        name: node.name.clone(),
        group: group.to_owned(),
        help: nth(node, 0),
        holds: node.field("holds").unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
        repeat: match node.field("repeat") {
            Some("many") => Repeat::Many,
            Some("named") => Repeat::Named,
            _ => Repeat::Once,
        },
        family: node.field("family").unwrap_or(&node.name).to_owned(),
        parts: parts.iter().map(|p| read_part(p, false)).chain(shared.iter().map(|p| read_part(p, true))).collect(),
    }
}

fn read_part(node: &Node, shared: bool) -> Part {
    let field = |name| node.entries.iter().find(|e| e.name.as_deref() == Some(name)).map(|e| e.value.clone());
    let form = match node.name.as_str() {
        "value" => Form::Value,
        "rest" => Form::Rest,
        _ => Form::Field,
    };
    let default = field("default");
    let needed = field("needed").is_some() || form != Form::Field && default.is_none() && field("optional").is_none();
    let range = match (field("least"), field("most")) {
        (Some(Value::Number(least)), Some(Value::Number(most))) => Some(least..=most),
        (Some(Value::Number(least)), None) => Some(least..=f64::INFINITY),
        _ => None,
    };
    Part { name: nth(node, 0), form, kind: nth(node, 1), help: nth(node, 2), default, needed, range, shared }
}

/// The words of the named groups.
pub fn words<S: AsRef<str>>(groups: &[S]) -> impl Iterator<Item = &'static Word> {
    GROUPS.iter().filter(|group| groups.iter().any(|name| name.as_ref() == group.name)).flat_map(|group| &group.words)
}
