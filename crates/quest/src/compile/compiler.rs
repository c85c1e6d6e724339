//! The state of one compilation.

use super::expr::NamedNumber;
use super::mention::Mention;
use super::names::{Names, Scope};
use super::reach::Reachable;
use super::texts::TextTable;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::faults::Faults;
use crate::line::Argument;
use crate::paths::has_extension;
use crate::source::Source;
use crate::span::Span;
use crate::tables::{Asset, EventId, GlobalId, NamedPose, Tables, TextId};
use crate::words::kinds::Plain;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use wickmoor_syntax::clip;
use wickmoor_tilemap::MapData;

/// All that is known so far about the quest that is being compiled.
pub(super) struct Compiler<'a> {
    pub source: &'a Source,
    /// The declared actors, in the order of their ids, for whatever is placed to extend.
    pub actors: &'a [Declaration],
    pub faults: Faults,
    pub tables: Tables,
    pub texts: TextTable,
    pub names: Names,
    pub scope: Scope,
    pub numbers: BTreeMap<String, NamedNumber>,
    /// The maps that have been read, by their position among the files. One that is broken is `None`.
    pub maps: BTreeMap<usize, Option<Rc<MapData>>>,
    /// The `pose` lines, by where their names are written.
    pub poses: BTreeMap<Span, NamedPose>,
    pub trail: Trail,
    /// Every name that has been resolved, if they are wanted.
    pub mentions: Option<Vec<Mention>>,
}

/// Where things are written that the tables do not point back to, so that the audit can warn of them.
#[derive(Default)]
pub(super) struct Trail {
    pub events_sent: Vec<(EventId, Span)>,
    pub events_heard: Vec<(EventId, Span)>,
    /// For each kind of actor, where each of its states is.
    pub state_spans: Vec<Vec<Span>>,
    /// Each ending, known by its title.
    pub endings: Vec<(TextId, Span)>,
    /// The scenes' variables that each thing reads or sets.
    pub variable_uses: BTreeMap<Reachable, BTreeSet<(Span, GlobalId)>>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(source: &'a Source, actors: &'a [Declaration], faults: Faults) -> Compiler<'a> {
        Compiler {
            source,
            actors,
            faults,
            tables: Tables::default(),
            texts: TextTable::new(),
            names: Names::default(),
            scope: Scope::default(),
            numbers: BTreeMap::new(),
            maps: BTreeMap::new(),
            poses: BTreeMap::new(),
            trail: Trail::default(),
            mentions: None,
        }
    }

    /// The file that an argument names, if it names one.
    pub(super) fn asset(&mut self, argument: Argument<Plain>, extensions: &[&str]) -> Option<Asset> {
        let path = self.source.map_path(argument.text()?);
        let why = if has_extension(&path, extensions) {
            match self.source.file_or_reason(&path) {
                Ok(file) => return Some(Asset { path, bytes: file.shared_bytes() }),
                Err(why) => why.to_string(),
            }
        } else {
            format!("it must end in .{}", extensions.join(" or ."))
        };
        self.faults.error(argument.span(), Code::UNREADABLE_FILE, cannot_be_used(&path, why));
        None
    }
}

/// The message about a file that a line names.
pub(super) fn cannot_be_used(path: &str, why: impl std::fmt::Display) -> String {
    format!("`{}` cannot be used: {why}", clip(path))
}
