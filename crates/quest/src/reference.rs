//! The language's reference page, written from the vocabulary.

use crate::vocabulary::{Form, Group, Part, Word};

const EXAMPLES: &str = include_str!("examples.kdl");
const OPENING: &str = "# The quest language

Every word, generated from `crates/quest/src/vocabulary.kdl`. [Making a quest](quests.md) shows them in use.

Values follow a word in order, and fields are written `name=value`. A `number`, `whole`, `time` (`\"0.5s\"`,
`\"250ms\"`), `switch` (`#true`, `#false`), `colour` (`\"#ffc857\"`), `name` or `text` is fixed. An `amount`,
`condition` or `place` may be an [expression](#expression). A `wording` is text with `{expressions}` in it, and
with choices such as `{key,keys}`, which [go by its count](translating.md#counts).
`who` is a place that is an actor, an actor's name for all of that kind, or `all`. Other kinds name something
that the quest declares. A number beyond the limits given here gets a warning from `check`, and the limit is used.
";

/// Markdown that lists every word with its values, fields and defaults.
pub fn reference() -> String {
    let examples = EXAMPLES.replace('\r', "");
    let mut page = OPENING.to_owned();
    for group in Group::ALL {
        page += &format!("\n## {}\n\n{}\n\n", group.name(), group.help());
        if let Some(example) = example_of(group, &examples) {
            page += &format!("```kdl\n{example}\n```\n\n");
        }
        page += "| Word | Meaning | Takes |\n|---|---|---|\n";
        page.extend(group.words().iter().map(table_row));
    }
    page
}

/// The lines from the comment that names the group up to the next comment.
fn example_of(group: Group, examples: &str) -> Option<&str> {
    let (_, after_heading) = examples.split_once(&format!("// {}:\n", group.name()))?;
    Some(after_heading.split("\n// ").next()?.trim_end())
}

fn table_row(word: &Word) -> String {
    let mut takes: Vec<String> = word.parts.iter().filter(|part| !part.shared).map(describe_part).collect();
    if !word.holds.is_empty() {
        let links: Vec<String> = word.holds.iter().map(|group| format!("[{0}](#{0})", group.name())).collect();
        takes.push(format!("`{{ }}`: {}", links.join(", ")));
    }
    let cells = [format!("`{}`", word.name), word.help.to_owned(), takes.join("<br>")];
    format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
}

fn describe_part(part: &Part) -> String {
    let mark = match part.form {
        Form::Value => "",
        Form::Rest => "…",
        Form::Field => "=",
    };
    let mut kind = part.kind.to_string().replace('|', ", ");
    if let Some(limits) = part.range {
        kind += &format!(", {limits}");
    }
    if let Some(default) = part.default_value() {
        kind += &format!("; default `{default}`");
    } else if part.needed && part.form == Form::Field {
        kind += "; needed";
    }
    format!("`{}{mark}` ({kind}) {}", part.name, part.help)
}
