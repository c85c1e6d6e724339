//! Quest text, or a pack, to a checked and compiled [`Quest`].
//!
//! Files are parsed into a [`Source`], matched against the vocabulary, merged along `extends`, and compiled.

mod compile;
mod diagnostic;
mod envelope;
mod extends;
mod line;
mod reference;
mod source;
mod syntax;
#[doc(hidden)]
pub mod tables;
mod vocabulary;

pub use diagnostic::{Diagnostic, Report};
#[doc(hidden)]
pub use envelope::Envelope;
pub use reference::reference;
pub use source::Source;

/// A quest with no errors, ready to play.
#[derive(Clone, Debug, PartialEq)]
pub struct Quest {
    source: Source,
    tables: tables::Tables,
}

impl Quest {
    /// Checks and compiles. The report holds every mistake; there is a quest if none is an error.
    pub fn check(source: Source) -> (Option<Quest>, Report) {
        let (tables, report) = compile::compile(&source);
        (report.errors.is_empty().then_some(Quest { source, tables }), report)
    }

    /// As [`Quest::check`], for those who do not need the warnings.
    pub fn new(source: Source) -> Result<Quest, Report> {
        let (quest, report) = Quest::check(source);
        quest.ok_or(report)
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    #[doc(hidden)]
    pub fn tables(&self) -> &tables::Tables {
        &self.tables
    }
}
