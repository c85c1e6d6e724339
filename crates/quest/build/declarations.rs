//! Writes the vocabulary as static data, with an enum of its groups and one of its words.

use crate::model::{Group, Part, Word, field, is_on, type_name, word_id};
use wickmoor_syntax::Value;

/// The kinds that are variants of `Kind` by themselves. Any other, but for a choice, names something.
const PLAIN_KINDS: [&str; 15] = [
    "number",
    "whole",
    "time",
    "switch",
    "colour",
    "literal",
    "name",
    "text",
    "file",
    "wording",
    "amount",
    "condition",
    "place",
    "who",
    "any",
];
const DERIVE: &str = "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]";

pub(crate) fn write(groups: &[Group]) -> String {
    let mut group_variants = String::new();
    let mut all_groups = String::new();
    let mut group_rows = String::new();
    let mut word_variants = String::new();
    let mut word_rows = String::new();
    let mut word_count = 0;
    for group in groups {
        let first_word = word_count;
        word_count += group.words.len();
        let Group { name, help, words } = group;
        group_variants += &format!("/// The `{name}` group.\n{},\n", type_name(name));
        all_groups += &format!("Group::{}, ", type_name(name));
        group_rows += &format!("GroupRow {{ name: {name:?}, help: {help:?}, words: {first_word}..{word_count} }},\n");
        for word in words {
            word_variants += &format!("/// `{}`, in the `{name}` group.\n{},\n", word.name, word_id(group, word));
            word_rows += &word_row(group, word);
        }
    }
    let group_count = groups.len();
    format!(
        "/// A set of words that may stand in one kind of place.\n{DERIVE}\npub enum Group {{\n{group_variants}}}\n\
         impl Group {{\n/// Every group, in the order declared.\n\
         pub const ALL: [Group; {group_count}] = [{all_groups}];\n}}\n\
         /// The identity of a word: its group, then its name.\n{DERIVE}\npub enum WordId {{\n{word_variants}}}\n\
         static GROUPS: [GroupRow; {group_count}] = [\n{group_rows}];\n\
         static WORDS: [Word; {word_count}] = [\n{word_rows}];\n"
    )
}

fn word_row(group: &Group, word: &Word) -> String {
    let Word { name, help, node, parts } = word;
    let held_groups = field(node, "holds").unwrap_or("").split_whitespace();
    let holds: String = held_groups.map(|held| format!("Group::{}, ", type_name(held))).collect();
    let parts: String = parts.iter().map(part_row).collect();
    format!(
        "Word {{ id: WordId::{}, name: {name:?}, group: Group::{}, help: {help:?}, holds: &[{holds}], \
         repeat: Repeat::{}, family: {:?}, declares: {}, opens_scope: {}, parts: &[\n{parts}] }},\n",
        word_id(group, word),
        type_name(&group.name),
        type_name(field(node, "repeat").unwrap_or("once")),
        field(node, "family").unwrap_or(name),
        optional_variant("NameKind", field(node, "declares")),
        group.name == "top" || is_on(node, "scope"),
    )
}

fn part_row(part: &Part) -> String {
    let Part { name, help, node, is_shared, .. } = part;
    let mut names = field(node, "names");
    let kind = if let Some(choices) = part.choices() {
        format!("Choice(&{choices:?})")
    } else if PLAIN_KINDS.contains(&part.kind.as_str()) {
        type_name(&part.kind)
    } else {
        names = Some(&part.kind);
        format!("Reference(NameKind::{})", type_name(&part.kind))
    };
    let unit = if part.kind == "time" { Some("seconds") } else { field(node, "unit") };
    let default = match part.default() {
        Some(Value::Text(text)) => format!("Some(Constant::Text({text:?}))"),
        Some(other) => format!("Some(Constant::{other:?})"),
        None => "None".to_owned(),
    };
    let most = node.property("most").and_then(Value::number);
    let range = match node.property("least").and_then(Value::number) {
        Some(least) => format!("Some(Limits {{ least: {least:?}, most: {most:?} }})"),
        None => "None".to_owned(),
    };
    format!(
        "Part {{ name: {name:?}, form: Form::{}, kind: Kind::{kind}, help: {help:?}, needed: {}, shared: {is_shared}, \
         shown: {}, unit: {}, names: {}, range: {range}, default: {default} }},\n",
        type_name(&node.name),
        part.is_needed(),
        part.is_shown(),
        optional_variant("Unit", unit),
        optional_variant("NameKind", names),
    )
}

fn optional_variant(enum_name: &str, variant: Option<&str>) -> String {
    match variant {
        Some(variant) => format!("Some({enum_name}::{})", type_name(variant)),
        None => "None".to_owned(),
    }
}
