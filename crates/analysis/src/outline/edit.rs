//! Structural edits. Each takes the text that the item's outline was made from, and gives the new text. All else in
//! the file, comments included, stays as it was. An edit that makes no sense for a whole file leaves the text alone.

use super::item::Item;
use wickmoor_base::text::{Splice, splice};
use wickmoor_quest::vocabulary::{Form, Part};
use wickmoor_syntax::{Entry, Node, Value, edit};

/// A value as it is written on a line: after its name, if the part is a field.
pub fn format_value(part: &Part, value: &Value) -> String {
    let written = match value {
        // These have nothing to show, and an empty text is what a form would show for them.
        Value::Null | Value::Broken => Value::Text(String::new()).to_string(),
        _ => value.to_string(),
    };
    if part.form == Form::Field { format!("{}={written}", part.name) } else { written }
}

impl Item {
    /// The text with a part given these values: one, several if it takes the rest of the line, or none to leave it out.
    pub fn with_values(&self, text: &str, part: &Part, values: &[Value]) -> String {
        let Some(node) = self.node() else {
            return text.to_owned();
        };
        let mut old_entries = self.entries_for(node, part).into_iter();
        let mut splices = Vec::new();
        if !values.is_empty() {
            let written: Vec<String> = values.iter().map(|value| format_value(part, value)).collect();
            splices.push(match old_entries.next() {
                Some(first) => Splice::replace(first.span.clone(), written.join(" ")),
                None => self.addition(node, part, &written.join(" ")),
            });
        }
        for entry in old_entries {
            splices.push(Splice::remove(edit::entry_span_with_gap(text, entry)));
        }
        splice(text, splices)
    }

    /// The text with a setting filled with this value or, with none, left as it is inherited.
    pub fn with_setting(&self, text: &str, name: &str, value: Option<&Value>) -> String {
        let Some(node) = self.node() else {
            return text.to_owned();
        };
        let old = node.entries.iter().find(|entry| entry.name.as_deref() == Some(name));
        let change = match value {
            Some(value) => match old {
                Some(entry) => Some(Splice::replace(entry.value_start..entry.span.end, value.to_string())),
                None => Some(Splice::insert(node.head_span().end, format!(" {name}={value}"))),
            },
            None => old.map(|entry| Splice::remove(edit::entry_span_with_gap(text, entry))),
        };
        splice(text, Vec::from_iter(change))
    }

    fn entries_for<'a>(&self, node: &'a Node, part: &Part) -> Vec<&'a Entry> {
        let pairs = node.entries.iter().zip(&self.values);
        pairs.filter(|(_, value)| value.gives(part.name)).map(|(entry, _)| entry).collect()
    }

    /// The splice that adds a part which the line lacks.
    fn addition(&self, node: &Node, part: &Part, written: &str) -> Splice {
        if part.form == Form::Field {
            return Splice::insert(node.head_span().end, format!(" {written}"));
        }
        // Values are told apart by their order, so any that are missing before this one are written too.
        let mut added = String::new();
        let parts = self.word.map_or(&[][..], |word| word.parts);
        for earlier in parts.iter().take_while(|earlier| earlier.name != part.name) {
            if earlier.form == Form::Value && self.value(earlier.name).is_none() {
                added += &format!(" {}", format_value(earlier, &earlier.default_value().unwrap_or(Value::Null)));
            }
        }
        let last_value = node.entries.iter().rfind(|entry| entry.name.is_none());
        Splice::insert(last_value.map_or(node.name_span.end, |last| last.span.end), format!("{added} {written}"))
    }

    /// The text with another word and other values on this line, and the same lines inside it.
    pub fn with_head(&self, text: &str, head: &str) -> String {
        self.node().map_or_else(|| text.to_owned(), |node| edit::replace_head(text, node, head))
    }

    /// The text with `lines`, which are indented by four spaces a level, as this item's child at `index`, or as its
    /// last if it has fewer. In a whole file they always go at the end.
    pub fn with_child(&self, text: &str, index: usize, lines: &str) -> String {
        match self.node() {
            Some(node) => edit::insert_child(text, node, index, lines),
            None => edit::append_node(text, lines),
        }
    }

    /// The text without this line. The comments above it stay.
    pub fn removed(&self, text: &str) -> String {
        self.node().map_or_else(|| text.to_owned(), |node| edit::remove_node(text, node))
    }

    /// The text without this line, and without the comments just above it.
    pub fn removed_with_comments(&self, text: &str) -> String {
        self.node().map_or_else(|| text.to_owned(), |node| edit::remove_node_with_comments(text, node))
    }

    /// The text without this line's braces, if nothing is left between them.
    pub fn without_empty_block(&self, text: &str) -> Option<String> {
        edit::remove_empty_block(text, self.node()?)
    }

    /// A copy of this line with its comments and without its indentation, fit for [`Item::with_child`].
    pub fn copied(&self, text: &str) -> String {
        self.node().map_or_else(|| text.to_owned(), |node| edit::copy_node(text, node))
    }
}
