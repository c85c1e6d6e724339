//! Mistakes while they are being collected, and the budgets that keep checking quick.
//!
//! A [`Fault`] knows only spans. When checking is over, each becomes a [`Diagnostic`] with lines and columns.

use crate::diagnostic::{Code, Diagnostic, Fix, Related, Report, Severity};
use crate::limits::{MAX_DIAGNOSTICS, MAX_TILES, MAX_WORK};
use crate::paths::is_kdl;
use crate::source::Source;
use crate::span::Span;
use glam::IVec2;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use wickmoor_syntax::clip;

/// Thousands of wrong names, each held against thousands of right ones, would take minutes.
const MAX_COMPARISONS: usize = 50_000;
/// The most names that a message lists to choose from.
const MAX_LISTED: usize = 10;
/// The most names that are suggested for having a wrong one as a word.
const MAX_SUGGESTED: usize = 3;
/// A suggestion may differ by one letter, and by one more for each this many.
const LETTERS_PER_TYPO: usize = 4;
/// The bytes of text that count as much as a line.
const LETTERS_PER_WORK: usize = 64;

/// A mistake that has been found.
pub(crate) struct Fault {
    span: Span,
    code: Code,
    message: String,
    related: Option<Note>,
    edit: Option<Edit>,
    cell: Option<IVec2>,
    /// Whether the rules could run in spite of it.
    is_harmless: bool,
}

/// A remark on another place.
struct Note {
    span: Span,
    message: &'static str,
}

/// The makings of a [`Fix`].
enum Edit {
    /// These bytes of a `.kdl` file become this text.
    Replace { span: Span, text: String },
    /// Where `old` stands within the fault's span, `new` is put.
    Substitute { old: String, new: String },
}

impl Fault {
    pub(crate) fn new(span: Span, code: Code, message: impl Display) -> Fault {
        Fault { span, code, message: message.to_string(), related: None, edit: None, cell: None, is_harmless: false }
    }

    pub(crate) fn with_code(self, code: Code) -> Fault {
        Fault { code, ..self }
    }

    /// The same fault, with words before its message.
    pub(crate) fn prefixed(self, prefix: &str) -> Fault {
        Fault { message: format!("{prefix}: {}", self.message), ..self }
    }

    /// The same fault, with a sentence after its message.
    pub(crate) fn followed_by(self, sentence: &str) -> Fault {
        let stop = if self.message.ends_with('?') { "" } else { "." };
        Fault { message: format!("{}{stop} {sentence}", self.message), ..self }
    }

    /// The same fault, with another place that explains it.
    pub(crate) fn related(self, span: Span, message: &'static str) -> Fault {
        Fault { related: Some(Note { span, message }), ..self }
    }

    /// The same fault, to be mended by writing `text` in place of `span`.
    pub(crate) fn replacing(self, span: Span, text: impl Into<String>) -> Fault {
        Fault { edit: Some(Edit::Replace { span, text: text.into() }), ..self }
    }

    /// The same fault, to be mended by writing `new` where `old` stands within its span.
    pub(crate) fn substituting(self, old: &str, new: &str) -> Fault {
        Fault { edit: Some(Edit::Substitute { old: old.to_owned(), new: new.to_owned() }), ..self }
    }

    /// The same fault, as one of a map that is still being painted. The rules can run with it.
    pub(crate) fn unfinished(self, cell: Option<IVec2>) -> Fault {
        Fault { cell, is_harmless: true, ..self }
    }

    fn into_diagnostic(self, severity: Severity, source: &Source) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(severity, self.code, source.locate(self.span), self.message);
        diagnostic.cell = self.cell;
        diagnostic.fix = self.edit.and_then(|edit| edit.into_fix(self.span, source));
        if let Some(Note { span, message }) = self.related {
            diagnostic.related = Some(Related { message: message.to_owned(), location: source.locate(span) });
        }
        diagnostic
    }
}

impl Edit {
    /// The fix, if it is certain which bytes are meant and that the new text can stand there as it is.
    fn into_fix(self, fault_span: Span, source: &Source) -> Option<Fix> {
        let file = source.file_of(fault_span)?;
        let fix = |bytes: std::ops::Range<usize>, replacement: String| {
            let old = clip(file.text().get(bytes.clone())?);
            let label = if replacement.is_empty() {
                format!("Remove `{old}`")
            } else {
                format!("Write `{}`", clip(&replacement))
            };
            Some(Fix { label, bytes, replacement })
        };
        match self {
            Edit::Replace { span, text } if is_kdl(&file.path) => fix(span.bytes(), text),
            Edit::Replace { .. } => None,
            Edit::Substitute { old, new } => {
                let written = file.text().get(fault_span.bytes())?;
                let needs_escapes = new.contains(['"', '\\', '&', '<']) || new.contains(char::is_control);
                let offset = written.find(&old)?;
                if needs_escapes || written.rfind(&old) != Some(offset) {
                    return None;
                }
                let start = fault_span.bytes().start + offset;
                let is_bare_value = is_kdl(&file.path) && !ends_inside_quotes(&file.text()[..start]);
                if is_bare_value && new.contains([' ', '/']) {
                    return fix(start..start + old.len(), wickmoor_syntax::quote(&new));
                }
                fix(start..start + old.len(), new)
            }
        }
    }
}

/// Whether the last line of a text has opened a quote and not closed it.
fn ends_inside_quotes(text: &str) -> bool {
    let last_line = text.rsplit_once('\n').map_or(text, |(_, last)| last);
    let quote_count = last_line.matches('"').count() - last_line.matches("\\\"").count();
    quote_count % 2 == 1
}

/// The faults of one severity, by place and message, so that a line which several actors inherit is reported once.
type FaultSet = BTreeMap<(Span, String), Fault>;

/// The mistakes found so far, and how much work has been done.
#[derive(Default)]
pub(crate) struct Faults {
    errors: FaultSet,
    warnings: FaultSet,
    /// The names of maps' properties, by where their values are. Those that come from another file share a place.
    properties: BTreeMap<Span, BTreeSet<String>>,
    work: usize,
    tiles: usize,
    comparisons: usize,
    is_refused: bool,
}

impl Faults {
    pub(crate) fn error(&mut self, span: Span, code: Code, message: impl Display) {
        self.add_error(Fault::new(span, code, message));
    }

    pub(crate) fn warn(&mut self, span: Span, code: Code, message: impl Display) {
        self.add_warning(Fault::new(span, code, message));
    }

    pub(crate) fn add_error(&mut self, fault: Fault) {
        if !self.is_refused {
            self.errors.insert((fault.span, fault.message.clone()), fault);
        }
    }

    pub(crate) fn add_warning(&mut self, fault: Fault) {
        if !self.is_refused {
            self.warnings.insert((fault.span, fault.message.clone()), fault);
        }
    }

    /// Has every fault within this span name the property whose value it is.
    pub(crate) fn note_property(&mut self, span: Span, name: &str) {
        self.properties.entry(span).or_default().insert(clip(name));
    }

    /// The error that comes first in the files.
    pub(crate) fn into_first_error(self) -> Option<Fault> {
        self.errors.into_values().next()
    }

    /// Counts lines, values or terms, and says whether the quest is still small enough to go on with.
    pub(crate) fn spend_work(&mut self, span: Span, work: usize) -> bool {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK {
            let limit = format!("{MAX_WORK} lines, values and terms");
            self.refuse(span, format!("a quest can have at most {limit}, with all that is inherited"));
        }
        !self.is_refused
    }

    /// Counts the bytes of a text that settings have lengthened, as `spend_work` counts lines.
    pub(crate) fn spend_letters(&mut self, span: Span, letters: usize) -> bool {
        self.spend_work(span, 1 + letters / LETTERS_PER_WORK)
    }

    /// Takes out the faults so far, so that those which follow can be told from them.
    pub(crate) fn set_aside(&mut self) -> Faults {
        let errors = std::mem::take(&mut self.errors);
        Faults { errors, warnings: std::mem::take(&mut self.warnings), ..Faults::default() }
    }

    /// Puts back the faults that were set aside. Of those found since, only the errors with these codes stay.
    pub(crate) fn restore(&mut self, mut earlier: Faults, kept: &[Code]) {
        if self.is_refused && !self.errors.is_empty() {
            return;
        }
        self.errors.retain(|_, fault| kept.contains(&fault.code));
        self.errors.append(&mut earlier.errors);
        self.warnings = earlier.warnings;
    }

    /// Counts tiles, and says whether the quest is still small enough to go on with.
    pub(crate) fn spend_tiles(&mut self, span: Span, tiles: usize) -> bool {
        self.tiles = self.tiles.saturating_add(tiles);
        if self.tiles > MAX_TILES {
            let millions = MAX_TILES / 1_000_000;
            self.refuse(
                span,
                format!("a quest's scenes can have at most {millions} million tiles in all their layers"),
            );
        }
        !self.is_refused
    }

    /// Makes this the one error of a quest that is too large, since any others may only follow from what is unread.
    pub(crate) fn refuse(&mut self, span: Span, message: String) {
        self.give_up(Fault::new(span, Code::TOO_LARGE, message));
    }

    /// Makes this the one error, since any others may only follow from it.
    pub(crate) fn give_up(&mut self, fault: Fault) {
        if !self.is_refused {
            self.errors.clear();
            self.warnings.clear();
            self.add_error(fault);
            self.is_refused = true;
        }
    }

    /// Keeps only the warnings whose place and code pass a test.
    pub(crate) fn retain_warnings(&mut self, is_kept: impl Fn(Span, Code) -> bool) {
        self.warnings.retain(|_, fault| is_kept(fault.span, fault.code));
    }

    pub(crate) fn is_refused(&self) -> bool {
        self.is_refused
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether the only errors are those of unfinished maps.
    pub(crate) fn can_run(&self) -> bool {
        self.errors.values().all(|fault| fault.is_harmless)
    }

    /// The fault of a name that is not among those `known`. It suggests the nearest, or lists some to choose from.
    pub(crate) fn no_such<'a>(
        &mut self,
        span: Span,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Fault {
        let known = self.names_to_compare(known);
        let shown = clip(name);
        let fault = |remedy: &str| Fault::new(span, Code::UNKNOWN_NAME, format!("no {what} `{shown}`; {remedy}"));
        if self.comparisons < MAX_COMPARISONS {
            let likely = likely_names(&shown, &known);
            let clipped: Vec<String> = likely.iter().map(|other| clip(other)).collect();
            let question = format!("did you mean `{}`?", clipped.join("` or `"));
            match likely[..] {
                [] => {}
                [only] => return fault(&question).substituting(name, only),
                _ => return fault(&question),
            }
        }
        if known.is_empty() {
            return fault("none is declared here, so declare it first");
        }
        fault(&format!("choose from {}", listed(&known)))
    }

    /// The known name that `name` is most likely a misspelling of, if any is near enough.
    pub(crate) fn nearest<'a>(&mut self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        nearest_spelling(&clip(name), &self.names_to_compare(known))
    }

    /// The fault of a name that is more likely new than misspelt. It gives the remedy, and any near name as well.
    pub(crate) fn undeclared<'a>(
        &mut self,
        span: Span,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
        remedy: &str,
    ) -> Fault {
        let known = self.names_to_compare(known);
        let shown = clip(name);
        let mut message = format!("no name `{shown}`; {remedy}");
        if let Some(nearest) = nearest_spelling(&shown, &known) {
            message += &format!(". Or did you mean `{}`?", clip(nearest));
        }
        Fault::new(span, Code::UNKNOWN_NAME, message)
    }

    /// As many of the names as there is still time to compare a wrong one with.
    fn names_to_compare<'a>(&mut self, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
        let comparisons_left = MAX_COMPARISONS.saturating_sub(self.comparisons);
        let mut known: Vec<&str> = known.into_iter().take(comparisons_left.max(MAX_LISTED + 1)).collect();
        self.comparisons += known.len();
        let mut seen = BTreeSet::new();
        known.retain(|&name| seen.insert(name));
        known
    }

    pub(crate) fn into_report(self, source: &Source) -> Report {
        let mut report = Report::default();
        for (severity, faults) in [(Severity::Error, self.errors), (Severity::Warning, self.warnings)] {
            for fault in faults.into_values().take(MAX_DIAGNOSTICS) {
                report.add(naming_its_property(fault, &self.properties).into_diagnostic(severity, source));
            }
        }
        report
    }
}

/// The fault, with the name of any property that it lies in before its message.
fn naming_its_property(fault: Fault, properties: &BTreeMap<Span, BTreeSet<String>>) -> Fault {
    let last_before = properties.range(..=Span { end: u32::MAX, ..fault.span }).next_back();
    let is_round_it = |span: &Span| span.file == fault.span.file && span.end >= fault.span.end;
    let Some((_, names)) = last_before.filter(|(span, _)| is_round_it(span)) else { return fault };
    let names: Vec<&str> = names.iter().take(MAX_LISTED).map(String::as_str).collect();
    fault.prefixed(&format!("in the property `{}`", names.join("` or `")))
}

/// The first few of some names, each in backticks.
pub(crate) fn listed(names: &[&str]) -> String {
    let first: Vec<String> = names.iter().take(MAX_LISTED).map(|name| clip(name)).collect();
    let more = if names.len() > first.len() { " and others" } else { "" };
    format!("`{}`{more}", first.join("`, `"))
}

/// The known names that have `name` as one of their words, and then the one that it may be a misspelling of.
fn likely_names<'a>(name: &str, known: &[&'a str]) -> Vec<&'a str> {
    let has_word = |other: &&str| other.split(['-', '/', ' ']).any(|word| word.eq_ignore_ascii_case(name));
    let mut likely: Vec<&str> = known.iter().copied().filter(has_word).take(MAX_SUGGESTED).collect();
    likely.extend(nearest_spelling(name, known).filter(|nearest| !likely.contains(nearest)));
    likely
}

/// The known name that `name` is most likely a misspelling of, if any is near enough.
fn nearest_spelling<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let lower_case = name.to_lowercase();
    let typos = |other: &str| strsim::damerau_levenshtein(&lower_case, &clip(other).to_lowercase());
    let nearest = known.iter().copied().min_by_key(|other| typos(other))?;
    (typos(nearest) <= 1 + name.len() / LETTERS_PER_TYPO).then_some(nearest)
}
