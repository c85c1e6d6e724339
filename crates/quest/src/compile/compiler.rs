//! The state of one compilation.

use super::expr::NamedNumber;
use super::library_usage::Usage;
use super::map_files::{MapFiles, MapKey};
use super::map_plan::Plans;
use super::map_tiles::OwnTilesets;
use super::mention::Mention;
use super::names::{Names, Scope};
use super::reach::Reachable;
use super::repainting::MapActions;
use super::settings::SharedKinds;
use super::sprite::SpriteNames;
use super::texts::TextTable;
use super::things::Things;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::faults::Faults;
use crate::line::Argument;
use crate::paths::has_extension;
use crate::source::Source;
use crate::span::Span;
use crate::tables::{AbilityId, Asset, EventId, GlobalId, ItemId, KindId, NamedPose, Tables, TextId};
use crate::words::kinds::Plain;
use crate::words::stat;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_syntax::clip;

/// All that is known so far about the quest that is being compiled.
pub(super) struct Compiler<'a> {
    pub source: &'a Source,
    /// The declared actors, in the order of their ids, for whatever is placed to extend.
    pub actors: &'a [Declaration],
    pub faults: Faults,
    pub tables: Tables,
    pub texts: TextTable,
    pub names: Names,
    pub usage: Usage,
    pub sprite_names: SpriteNames,
    pub scope: Scope,
    pub numbers: BTreeMap<String, NamedNumber>,
    pub things: Things,
    pub shared_kinds: SharedKinds,
    /// The actors that can only be placed or extended, each with a setting that must first be filled.
    pub unfilled_actors: BTreeMap<KindId, stat::Setting<'a>>,
    pub maps: MapFiles,
    pub plans: Plans,
    pub own_tilesets: OwnTilesets,
    /// How much of the limit on solid shapes the scenes so far have taken up.
    pub shape_cost: usize,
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
    /// The states that lines lead to which are left out wherever some setting is unfilled.
    pub states_in_use: BTreeSet<Span>,
    /// Each `damage` in an ability that has no delivery.
    pub undelivered_damage: Vec<(AbilityId, Span)>,
    /// Each ending, known by its title.
    pub endings: Vec<(TextId, Span)>,
    /// The item of each `wear`.
    pub items_worn: Vec<(ItemId, Span)>,
    /// Each item that an expression names.
    pub items_asked_about: Vec<(ItemId, Span)>,
    /// The markers that some line names.
    pub markers_named: BTreeSet<String>,
    /// For each map, the positions of the objects that are solid in some scene.
    pub solid_objects: BTreeMap<MapKey, BTreeSet<usize>>,
    /// What `set-tile` and `teleport` ask of the maps.
    pub map_actions: MapActions,
    /// For each map that overlaps another in a world, what the world calls the other.
    pub overlaps: BTreeMap<MapKey, String>,
    /// The properties that have been warned of as ignored, by their maps' files and their names.
    pub ignored_properties: BTreeSet<(usize, String)>,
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
            usage: Usage::default(),
            sprite_names: SpriteNames::default(),
            scope: Scope::default(),
            numbers: BTreeMap::new(),
            things: Things::default(),
            shared_kinds: SharedKinds::new(),
            unfilled_actors: BTreeMap::new(),
            maps: MapFiles::default(),
            plans: Plans::default(),
            own_tilesets: OwnTilesets::default(),
            shape_cost: 0,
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
