//! Quest text, or a pack, to a checked and compiled [`Quest`].
//!
//! Files are parsed into a [`Source`], matched against the vocabulary, merged along `extends`, and compiled.

mod compile;
mod diagnostic;
mod envelope;
mod extends;
mod folder;
mod limits;
mod line;
#[doc(hidden)]
pub mod outline;
mod pack;
mod reference;
mod rename;
mod source;
mod syntax;
#[doc(hidden)]
pub mod tables;
#[doc(hidden)]
pub mod vocabulary;

pub use diagnostic::{Diagnostic, Report};
#[doc(hidden)]
pub use envelope::Envelope;
#[doc(hidden)]
pub use folder::{Folder, read_file, read_whole};
pub use folder::{Listing, MISSING};
pub use pack::Rules;
pub use reference::reference;
pub use rename::Renaming;
#[doc(hidden)]
pub use source::BORROWED;
pub use source::Source;
#[doc(hidden)]
pub use syntax::readers_agree;

/// A quest with no errors, ready to play.
#[derive(Clone, Debug, PartialEq)]
pub struct Quest {
    source: Source,
    tables: tables::Tables,
}

impl Quest {
    /// Checks and compiles. The report holds every mistake; there is a quest if none is an error.
    pub fn check(source: Source) -> (Option<Quest>, Report) {
        let (draft, report) = Quest::draft(source);
        (draft.filter(|_| report.errors.is_empty()), report)
    }

    /// As [`Quest::check`], but a map that is still being painted, and so has no way out yet, is good enough.
    #[doc(hidden)]
    pub fn draft(source: Source) -> (Option<Quest>, Report) {
        let compile::Compiled { tables, report, runs, .. } = compile::compile(&source, false);
        (runs.then_some(Quest { source, tables }), report)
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
