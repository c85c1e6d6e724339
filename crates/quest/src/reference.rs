//! The language's reference page, written from the vocabulary.

use crate::syntax::Value;
use crate::vocabulary::{Form, GROUPS, Part, Word};

const EXAMPLES: &str = include_str!("examples.kdl");
const OPENING: &str = "# The quest language

Every word, generated from `crates/quest/src/vocabulary.kdl`. [Making a quest](quests.md) shows them in use.

Values follow a word in order, and fields are written `name=value`. A `number`, `whole`, `time` (`\"0.5s\"`,
`\"250ms\"`), `switch` (`#true`, `#false`), `colour` (`\"#ffc857\"`), `name` or `text` is fixed. An `amount`,
`condition` or `place` may be an [expression](#expression). A `wording` is text with `{expressions}` in it.
`who` is a place that is an actor, an actor's name for all of that kind, or `all`. Other kinds name something
that the quest declares. A number beyond the limits given here gets a warning from `check`, and the limit is used.
";

/// Markdown that lists every word with its values, fields and defaults.
pub fn reference() -> String {
    let mut page = OPENING.to_owned();
    for group in GROUPS.iter() {
        page += &format!("\n## {}\n\n{}\n\n", group.name, group.help);
        if let Some((_, rest)) = EXAMPLES.replace('\r', "").split_once(&format!("// {}:\n", group.name)) {
            page += &format!("```kdl\n{}\n```\n\n", rest.split("\n// ").next().unwrap_or_default().trim_end());
        }
        page += "| Word | Meaning | Takes |\n|---|---|---|\n";
        page.extend(group.words.iter().map(row));
    }
    page
}

fn row(word: &Word) -> String {
    let mut takes: Vec<String> = word.parts.iter().filter(|part| !part.shared).map(part).collect();
    if !word.holds.is_empty() {
        let links: Vec<String> = word.holds.iter().map(|group| format!("[{group}](#{group})")).collect();
        takes.push(format!("`{{ }}`: {}", links.join(", ")));
    }
    let cells = [format!("`{}`", word.name), word.help.clone(), takes.join("<br>")];
    format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
}

fn part(part: &Part) -> String {
    let mark = match part.form {
        Form::Value => "",
        Form::Rest => "…",
        Form::Field => "=",
    };
    let note = match &part.default {
        Some(Value::Text(text)) => format!("; default `\"{text}\"`"),
        Some(Value::Number(number)) => format!("; default `{number}`"),
        Some(Value::Switch(on)) => format!("; default `#{on}`"),
        _ if part.needed && part.form == Form::Field => "; needed".to_owned(),
        _ => String::new(),
    };
    let limits = part.limits().map(|limits| format!(", {limits}")).unwrap_or_default();
    format!("`{}{mark}` ({}{limits}{note}) {}", part.name, part.kind.replace('|', ", "), part.help)
}
