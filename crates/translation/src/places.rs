//! The line of the quest that a text is written on, and the lines round that.

use std::collections::HashMap;
use wickmoor_quest::vocabulary::{Group, find_word};
use wickmoor_quest::{LENT_LIBRARIES, Quest, Span, kind_declared_by};
use wickmoor_syntax::{Entry, Node};

/// A place where a text is written.
pub(crate) struct Place<'a> {
    pub path: &'a str,
    /// The nodes that it is in, from the top of the file inwards. There are none in a map.
    nodes: Vec<&'a Node>,
    start: usize,
}

impl<'a> Place<'a> {
    pub(crate) fn of(quest: &'a Quest, span: Span) -> Option<Place<'a>> {
        let path = quest.source().path_of(span)?;
        let start = span.start as usize;
        let mut nodes = Vec::new();
        let mut siblings = quest.source().document(path).map_or(&[][..], |document| &document.nodes);
        while let Some(node) = siblings.get(siblings.partition_point(|node| node.span.end <= start))
            && node.span.start <= start
        {
            nodes.push(node);
            siblings = &node.children;
        }
        Some(Place { path, nodes, start })
    }

    /// The line that it is on.
    pub(crate) fn line(&self) -> Option<&'a Node> {
        self.nodes.last().copied()
    }

    /// The first word of that line.
    pub(crate) fn word(&self) -> &'a str {
        self.line().map_or("", |line| &line.name)
    }

    /// The first word of the declaration that it is in.
    pub(crate) fn top_word(&self) -> &'a str {
        self.nodes.first().map_or("", |top| &top.name)
    }

    /// The name of the field whose value it is, if it is one.
    pub(crate) fn field(&self) -> Option<&'a str> {
        self.entry()?.name.as_deref()
    }

    /// Whether it is the first value on its line.
    pub(crate) fn is_first_value(&self) -> bool {
        let first = self.line().and_then(|line| line.entries.iter().find(|entry| entry.name.is_none()));
        first.is_some_and(|entry| entry.span.contains(&self.start))
    }

    /// Whether it is in a declaration of a library's that nothing in the quest leads to.
    pub(crate) fn is_unused(&self, quest: &Quest) -> bool {
        let libraries = &quest.tables().libraries;
        let Some(kind) = find_word(&[Group::Top], self.top_word()).and_then(kind_declared_by) else { return false };
        let name = self.nodes[0].first_text().unwrap_or("");
        libraries.is_unused(kind, &format!("{}{name}", libraries.prefix_of(self.path)))
    }

    /// What a translator is told of it, as in `say in dialogue "greeting", spoken by Mab`.
    pub(crate) fn description(&self) -> String {
        let Some(top) = self.nodes.first() else { return "a property in a map".to_owned() };
        let mut description = self.word().to_owned();
        if let Some(field) = self.field() {
            description += &format!(" {field}=");
        }
        if self.nodes.len() > 1 {
            description += &format!(" in {}", top.name);
        }
        if let Some(name) = top.first_text().filter(|_| self.nodes.len() > 1 || !self.is_first_value()) {
            description += &format!(" \"{}\"", wickmoor_syntax::clip(name));
        }
        if matches!(self.word(), "say" | "ask")
            && self.field().is_none()
            && let Some(speaker) = self.nodes.iter().rev().find_map(|node| node.property("speaker")?.text())
        {
            description += &format!(", spoken by {}", wickmoor_syntax::clip(speaker));
        }
        description
    }

    fn entry(&self) -> Option<&'a Entry> {
        let entries = &self.line()?.entries;
        let entry = entries.get(entries.partition_point(|entry| entry.span.end <= self.start))?;
        entry.span.contains(&self.start).then_some(entry)
    }
}

/// Turns places into gettext's references, such as `scenes/home.kdl:12`.
#[derive(Default)]
pub(crate) struct References<'a> {
    /// Where each line ends, in the files that have been asked about.
    line_ends: HashMap<&'a str, Vec<usize>>,
}

impl<'a> References<'a> {
    pub(crate) fn to(&mut self, quest: &Quest, place: &Place<'a>) -> String {
        let text = quest.source().text(place.path).unwrap_or("");
        let line_ends = self.line_ends.entry(place.path).or_insert_with(|| line_ends_of(text));
        let line = line_ends.partition_point(|&end| end < place.start) + 1;
        let path = place.path.strip_prefix(LENT_LIBRARIES).unwrap_or(place.path);
        // Spaces part references, so gettext puts a name that has any between Unicode's isolates.
        if path.contains(' ') { format!("\u{2068}{path}\u{2069}:{line}") } else { format!("{path}:{line}") }
    }
}

fn line_ends_of(text: &str) -> Vec<usize> {
    text.match_indices('\n').map(|(end, _)| end).collect()
}
