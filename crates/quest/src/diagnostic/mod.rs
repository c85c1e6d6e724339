//! Mistakes as they are shown to a maker: each with a code, a place, a remedy and perhaps a fix.
//!
//! This module has the types, `code` the list of codes, `location` the way from bytes to lines, and `render` the text
//! for a terminal.

mod code;
mod location;
mod render;

pub use code::Code;
pub use location::Location;

use glam::IVec2;
use std::fmt::Display;
use std::ops::Range;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The quest is not fit to play.
    Error,
    /// The quest plays, but probably not as was meant.
    Warning,
    /// Something that is worth knowing while editing.
    Hint,
}

/// One mistake. It is displayed with the line that it is on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The kind of mistake.
    pub code: Code,
    /// What is wrong, and what to do about it.
    pub message: String,
    /// Where it is.
    pub location: Location,
    /// Another place that explains it.
    pub related: Option<Related>,
    /// An edit that mends it.
    pub fix: Option<Fix>,
    /// The cell of a map that it is about.
    pub cell: Option<IVec2>,
}

/// A second place that explains a mistake, such as the first of two declarations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    /// What is there.
    pub message: String,
    /// Where it is.
    pub location: Location,
}

/// An edit, to the file that a diagnostic is about, that a tool can make without asking anything more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// A few words that say what it does.
    pub label: String,
    /// The bytes that go.
    pub bytes: Range<usize>,
    /// What takes their place.
    pub replacement: String,
}

impl Diagnostic {
    /// A diagnostic with no related place, fix or cell.
    pub fn new(severity: Severity, code: Code, location: Location, message: impl Display) -> Diagnostic {
        let message = location::printable(&message.to_string());
        Diagnostic { severity, code, message, location, related: None, fix: None, cell: None }
    }
}

/// All the mistakes in a quest. It is displayed as its errors, and then its warnings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The errors.
    pub errors: Vec<Diagnostic>,
    /// The warnings, and any hints.
    pub warnings: Vec<Diagnostic>,
}

impl Report {
    /// A report of one error, about a file as a whole.
    pub fn about(file: &str, code: Code, message: impl Display) -> Report {
        let error = Diagnostic::new(Severity::Error, code, Location::whole_file(file), message);
        Report { errors: vec![error], warnings: Vec::new() }
    }

    /// Adds a diagnostic to the list for its severity.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        match diagnostic.severity {
            Severity::Error => self.errors.push(diagnostic),
            Severity::Warning | Severity::Hint => self.warnings.push(diagnostic),
        }
    }
}

impl std::error::Error for Report {}
