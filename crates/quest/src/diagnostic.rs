//! Mistakes, with their place and a remedy.

use crate::Source;
use crate::limits::{MAX_FAULTS, MAX_TILES, MAX_WORK};
use crate::syntax::Span;
use glam::IVec2;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

const MAX_EXCERPT: usize = 200;
const MAX_QUOTED: usize = 60;
const MAX_COMPARISONS: usize = 50_000;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub file: String,
    /// Counted from 1, as is `column`.
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// The line at fault and, below it, its underline.
    pub excerpt: String,
    #[doc(hidden)]
    pub bytes: std::ops::Range<usize>,
    /// The place on the map that it is about.
    #[doc(hidden)]
    pub cell: Option<IVec2>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Report {
    /// One error about a file as a whole.
    pub fn about(file: &str, message: String) -> Report {
        let (file, excerpt) = (file.to_owned(), String::new());
        let error = Diagnostic { file, line: 1, column: 1, message, excerpt, bytes: 0..0, cell: None };
        Report { errors: vec![error], warnings: Vec::new() }
    }

    #[doc(hidden)]
    pub fn warn(&mut self, source: &Source, path: &str, bytes: std::ops::Range<usize>, message: String) {
        let span = |file: usize| Span { file: file as u32, start: bytes.start as u32, end: bytes.end as u32 };
        self.warnings.extend(source.find(path).map(|file| locate(source, span(file), message)));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (kind, list) in [("error", &self.errors), ("warning", &self.warnings)] {
            for Diagnostic { file, line, column, message, excerpt, .. } in list {
                writeln!(f, "{}:{line}:{column}: {kind}: {message}", printable(file))?;
                excerpt.lines().try_for_each(|row| writeln!(f, "    {row}"))?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Report {}

/// Mistakes found so far. A line that several actors inherit is reported once.
#[derive(Default)]
pub(crate) struct Faults {
    errors: BTreeSet<(Span, String)>,
    warnings: BTreeSet<(Span, String)>,
    /// Those of the errors that the rules could run with, each with its place on the map.
    unfinished: BTreeMap<(Span, String), Option<IVec2>>,
    /// Against `MAX_WORK` and `MAX_TILES`.
    work: usize,
    tiles: usize,
    is_refused: bool,
}

impl Faults {
    pub(crate) fn error(&mut self, span: Span, message: impl Into<String>) {
        if self.fits() {
            self.errors.insert((span, message.into()));
        }
    }

    /// Whether the quest is still small enough to go on with. If not, that is the error.
    pub(crate) fn spend(&mut self, span: Span, work: usize, tiles: usize) -> bool {
        (self.work, self.tiles) = (self.work.saturating_add(work), self.tiles.saturating_add(tiles));
        if self.work > MAX_WORK {
            self.refuse(
                span,
                format!("a quest can have at most {MAX_WORK} lines, values and terms, with all that is inherited"),
            );
        } else if self.tiles > MAX_TILES {
            self.refuse(
                span,
                format!(
                    "a quest's scenes can have at most {} million tiles in all their layers",
                    MAX_TILES / 1_000_000
                ),
            );
        }
        self.fits()
    }

    /// The one error of a quest that is too large, since any others may only follow from what is left unread.
    pub(crate) fn refuse(&mut self, span: Span, message: String) {
        if self.fits() {
            *self = Faults { errors: [(span, message)].into(), is_refused: true, ..Faults::default() };
        }
    }

    pub(crate) fn fits(&self) -> bool {
        !self.is_refused
    }

    /// An error in a map that does no harm to the rules.
    pub(crate) fn unfinished(&mut self, span: Span, cell: Option<IVec2>, message: String) {
        self.error(span, message.clone());
        self.unfinished.insert((span, message), cell);
    }

    pub(crate) fn can_run(&self) -> bool {
        self.errors.len() == self.unfinished.len() && self.fits()
    }

    pub(crate) fn warn(&mut self, span: Span, message: String) {
        self.warnings.extend(self.fits().then_some((span, message)));
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub(crate) fn report(self, source: &Source) -> Report {
        let one = |fault| Diagnostic {
            cell: self.unfinished.get(&fault).copied().flatten(),
            ..locate(source, fault.0, fault.1)
        };
        let place = |list: BTreeSet<(Span, String)>| list.into_iter().take(MAX_FAULTS).map(one).collect();
        Report { errors: place(self.errors), warnings: place(self.warnings) }
    }
}

fn locate(source: &Source, span: Span, message: String) -> Diagnostic {
    let (file, text) = source.files.get(span.file as usize).map_or(("quest.kdl", ""), |f| (&f.path[..], f.text()));
    let start = text.floor_char_boundary(span.start as usize);
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let row = text[line_start..].split('\n').next().unwrap_or_default();
    let end = text.floor_char_boundary(span.end as usize).clamp(start, line_start + row.len());
    let column = text[line_start..start].chars().count();
    let skip = if row.chars().count() > MAX_EXCERPT { column.saturating_sub(MAX_EXCERPT / 2) } else { 0 };
    let shown: String = row.chars().skip(skip).take(MAX_EXCERPT).collect();
    let width = text[start..end].chars().count().min(MAX_EXCERPT.saturating_sub(column - skip)).max(1);
    let excerpt = match shown.trim() {
        "" => String::new(),
        _ => format!("{}\n{}{}", printable(&shown), " ".repeat(column - skip), "^".repeat(width)),
    };
    let line = text[..start].matches('\n').count() + 1;
    Diagnostic {
        file: file.to_owned(),
        line,
        column: column + 1,
        message: printable(&message),
        excerpt,
        bytes: start..end,
        cell: None,
    }
}

/// A stranger's text must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The maker's own text, short enough for a message.
pub(crate) fn clip(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.to_owned(),
    }
}

thread_local! {
    /// Thousands of wrong names, each held against thousands of right ones, would take minutes.
    static COMPARISONS_LEFT: Cell<usize> = const { Cell::new(MAX_COMPARISONS) };
}

/// Call as a check begins.
pub(crate) fn suggest_afresh() {
    COMPARISONS_LEFT.set(MAX_COMPARISONS);
}

/// "no state `phse-2`; did you mean `phase-2`?", or what there is to choose from.
pub(crate) fn no_such<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let name = clip(name);
    let known: Vec<&str> = known.into_iter().take(COMPARISONS_LEFT.get().max(11)).collect();
    COMPARISONS_LEFT.set(COMPARISONS_LEFT.get().saturating_sub(known.len()));
    let gap = |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &clip(other).to_lowercase());
    let closest = known
        .iter()
        .filter(|_| COMPARISONS_LEFT.get() > 0)
        .min_by_key(|other| gap(other))
        .filter(|other| gap(other) <= 1 + name.len() / 4);
    match closest {
        Some(other) => format!("no {what} `{name}`; did you mean `{}`?", clip(other)),
        None if known.is_empty() => format!("no {what} `{name}`; none is declared here, so declare it first"),
        None => {
            let some: Vec<String> = known.iter().take(10).map(|other| clip(other)).collect();
            let more = if known.len() > some.len() { " and others" } else { "" };
            format!("no {what} `{name}`; choose from `{}`{more}", some.join("`, `"))
        }
    }
}
