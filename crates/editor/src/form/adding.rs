//! Adding a field or a line. Each gets likely values, and what it must name is declared if there is nothing to name.

use crate::declare::{Declaration, can_declare, unused_name};
use crate::project::{EditError, Project};
use crate::state::{Destination, EditorState};
use wickmoor_analysis::{Address, Item, NestedWord, place_for};
use wickmoor_quest::vocabulary::{Part, Word, WordId};
use wickmoor_syntax::Value;

/// A new thing for one part of a new line to name.
struct Missing {
    part: &'static Part,
    name: String,
    declaration: Declaration,
}

impl Missing {
    /// What a part needs, if the quest has nothing of its kind. A line that talks always gets a dialogue of its own.
    fn for_part(editor: &EditorState, near: &Item, word: Option<&Word>, part: &'static Part) -> Option<Missing> {
        let kind = part.names.filter(|kind| can_declare(kind.name()))?;
        let talks = word.is_some_and(|word| word.id == WordId::LastingTalk);
        if !talks && !editor.completer().plain_names(near, part).is_empty() {
            return None;
        }
        let outlines = editor.project.current_outlines();
        let name = unused_name(outlines, &format!("new-{}", kind.name()));
        // A line in a library that comes with the program is refused as it is written.
        let declaration = Declaration::at_top(outlines, kind.name(), &name, Some(&near.address)).ok()?;
        Some(Missing { part, name, declaration })
    }

    fn write(&self, project: &mut Project, line: &Address) -> Result<Option<Address>, EditError> {
        project.set_values(line, self.part.name, &[Value::Text(self.name.clone())])?;
        self.declaration.write(project)
    }
}

/// Gives a line a field, with a likely value.
pub(super) fn add_field(editor: &mut EditorState, line: &Item, part: &'static Part) {
    let value = editor.completer().likely_value(line, part);
    let missing = Missing::for_part(editor, line, None, part);
    editor.change(&format!("adding `{}`", part.name), |project| match missing {
        Some(missing) => missing.write(project, &line.address).map(drop),
        None => project.set_values(&line.address, part.name, &[value]),
    });
}

/// Adds a line inside `holder`, in place of any that it excludes, and returns where it is.
pub(super) fn add_line(editor: &mut EditorState, holder: &Item, word: &'static Word) -> Option<Address> {
    add_nested_line(editor, holder, &NestedWord { holders: Vec::new(), word })
}

/// Adds a line some way inside `holder`. It goes in the last of the lines that can hold it, or else in new ones.
pub(super) fn add_nested_line(editor: &mut EditorState, mut holder: &Item, nested: &NestedWord) -> Option<Address> {
    let mut new_holders = nested.holders.as_slice();
    while let [outermost, rest @ ..] = new_holders
        && let Some(line) = holder.children.iter().rfind(|line| line.is(outermost.id))
    {
        holder = line;
        new_holders = rest;
    }
    let word = nested.word;
    let mut heads: Vec<String> = new_holders.iter().map(|word| head_of_holder(editor, holder, word)).collect();
    heads.push(editor.completer().new_line(holder, word));
    let place = place_for(holder, new_holders.first().unwrap_or(&word));
    let needed_parts = word.parts.iter().filter(|part| part.needed);
    let missing: Vec<Missing> =
        needed_parts.filter_map(|part| Missing::for_part(editor, holder, Some(word), part)).collect();
    let mut declared = None;
    let added = editor.change(&format!("adding `{}`", word.name), |project| {
        if place.replaces {
            project.remove_line(&holder.address.child(place.index))?;
        }
        let mut address = holder.address.clone();
        for (depth, head) in heads.iter().enumerate() {
            address = project.insert_lines(&address, if depth == 0 { place.index } else { 0 }, head)?;
        }
        for one in &missing {
            declared = one.write(project, &address)?;
        }
        Ok(address)
    })?;
    if let Some(dialogue) = declared.filter(|_| word.id == WordId::LastingTalk) {
        editor.destination = Some(Destination::NewDeclaration(dialogue));
    }
    Some(added)
}

/// A line that is added only to hold another. An actor most often acts when the hero uses it.
fn head_of_holder(editor: &EditorState, holder: &Item, word: &Word) -> String {
    if word.id == WordId::StateOn { "on \"use\"".to_owned() } else { editor.completer().new_line(holder, word) }
}
