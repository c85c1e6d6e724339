//! A quest that is ready to play.

use crate::compile::compile;
use crate::diagnostic::Report;
use crate::source::Source;
use crate::tables::Tables;

/// A quest's files together with the tables that they compile to.
#[derive(Clone, Debug, PartialEq)]
pub struct Quest {
    source: Source,
    tables: Tables,
}

/// The outcome of checking a quest's files.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The quest, unless errors keep it from being played.
    pub quest: Option<Quest>,
    /// Every mistake that was found.
    pub report: Report,
}

impl Quest {
    /// The quest that these files make, for callers that do not need the warnings.
    pub fn new(source: Source) -> Result<Quest, Report> {
        let Checked { quest, report } = Quest::check(source);
        quest.ok_or(report)
    }

    /// Checks and compiles the files. There is a quest if there is no error.
    pub fn check(source: Source) -> Checked {
        let mut checked = Quest::draft(source);
        if !checked.report.errors.is_empty() {
            checked.quest = None;
        }
        checked
    }

    /// Checks as [`Quest::check`] does, but gives a quest even if a map is still being painted and has no way out.
    pub fn draft(source: Source) -> Checked {
        let compiled = compile(&source);
        let quest = if compiled.can_run { Some(Quest { source, tables: compiled.tables }) } else { None };
        Checked { quest, report: compiled.report }
    }

    /// The files that it was made from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The form in which the rules and the view read it.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }
}
