//! Diagnostics as text for a terminal.

use super::location::printable;
use super::{Diagnostic, Location, Report, Severity};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fmt;

/// Wide enough that the renderer never cuts a line, since a `Location` has cut it already.
const UNLIMITED_WIDTH: usize = 1000;
/// What the renderer puts above a snippet that has no path of its own.
const EMPTY_HEADING: &str = ":::";

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for diagnostic in self.errors.iter().chain(&self.warnings) {
            writeln!(f, "{diagnostic}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Hint => Level::HELP,
        };
        let title = level.primary_title(self.message.as_str()).id(self.code.as_str());
        let mut groups = vec![with_location(Group::with_title(title), &self.location, AnnotationKind::Primary)];
        if let Some(related) = &self.related {
            let note = Group::with_title(Level::NOTE.secondary_title(related.message.as_str()));
            groups.push(with_location(note, &related.location, AnnotationKind::Context));
        }
        let rendered = Renderer::plain().term_width(UNLIMITED_WIDTH).render(&groups);
        let lines: Vec<&str> = rendered.lines().filter(|line| line.trim() != EMPTY_HEADING).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// Adds `file:line:column`, and the line itself unless it is blank.
fn with_location<'a>(group: Group<'a>, location: &'a Location, kind: AnnotationKind) -> Group<'a> {
    // The renderer would count the column within the excerpt, which may be only the end of the line.
    let origin = Origin::path(printable(&location.file)).line(location.line).char_column(location.column);
    let group = group.element(origin);
    if location.excerpt.trim().is_empty() {
        return group;
    }
    let snippet = Snippet::source(location.excerpt.as_str()).line_start(location.line);
    group.element(snippet.annotation(kind.span(location.underline.clone())))
}
