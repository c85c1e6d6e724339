//! Lines to tables. Nothing stops at a mistake: a stand-in takes its place, so that one run finds them all.

mod ability;
mod action;
mod actor;
mod audit;
mod dialogue;
mod expr;
mod lasting;
mod layout;
mod names;
mod phrase;
mod reach;
mod scene;
mod sound;
mod sprite;
mod terms;
mod tiled;
mod variables;

use crate::diagnostic::{Faults, clip, no_such};
use crate::extends::{self, Whole};
use crate::line::{Line, Matcher, drop_repeats};
use crate::source::{FONTS, has_extension};
use crate::syntax::Span;
use crate::tables::{Asset, EventId, GlobalId, NamedPose, Rename, SavedName, SpriteId, Tables};
use crate::{Report, Source};
pub(crate) use names::Mention;
use names::{Names, Scope};
use reach::Thing;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use wickmoor_tilemap::MapFile;

struct Compiler<'a> {
    source: &'a Source,
    faults: Faults,
    tables: Tables,
    names: Names,
    scope: Scope,
    actors: Vec<Whole>,
    numbers: BTreeMap<String, expr::NamedNumber>,
    /// Where each event is sent, and where it is waited for.
    sent: Vec<(String, Span)>,
    heard: Vec<(String, Span)>,
    /// Where each kind's states are written, in the order of the kinds; and each ending, by its title.
    state_spans: Vec<Vec<Span>>,
    endings: Vec<(String, Span)>,
    /// By their place among the files; `None` if broken.
    maps: BTreeMap<usize, Option<Rc<MapFile>>>,
    /// Of the expression last parsed.
    clauses: Vec<crate::tables::Clause>,
    mentions: Option<Vec<Mention>>,
    /// The scenes' variables that each thing reads or sets, and where.
    variable_uses: BTreeMap<Thing, BTreeSet<(Span, GlobalId)>>,
    /// Each `pose` line's name, and the sprites of the actors that have the line.
    poses: BTreeMap<Span, (String, BTreeSet<SpriteId>)>,
}

pub(crate) struct Compiled {
    pub tables: Tables,
    pub report: Report,
    /// Any errors are only those of unfinished maps.
    pub runs: bool,
    pub mentions: Vec<Mention>,
}

/// With `for_mentions`, template scenes are read too, and only the mentions are of use.
pub(crate) fn compile(source: &Source, for_mentions: bool) -> Compiled {
    crate::diagnostic::suggest_afresh();
    let mut faults = Faults::default();
    let mut lines = Vec::new();
    for (n, file) in source.files.iter().enumerate() {
        file.faults.iter().for_each(|(bytes, message)| faults.error(Span::new(n, bytes), message));
        lines.extend(Matcher { file: n, faults: &mut faults }.lines(&file.nodes, &["top"], 0));
    }
    drop_repeats(&mut lines, &mut faults);
    let mut all = |word: &str| lines.extract_if(.., |line| line.name() == word).collect::<Vec<_>>();
    let [actors, abilities, mut scenes] =
        ["actor", "ability", "scene"].map(|word| extends::resolve(&all(word), &mut faults));
    let [quest, flags, renames, numbers, dialogues, tilesets, sprites, sounds, music] =
        ["quest", "flag", "renamed", "number", "dialogue", "tileset", "sprite", "sound", "music"].map(all);

    let mut c = Compiler {
        source,
        faults,
        tables: Tables::default(),
        names: Names::default(),
        scope: Scope::default(),
        actors: actors.clone(),
        numbers: BTreeMap::new(),
        sent: Vec::new(),
        heard: Vec::new(),
        state_spans: Vec::new(),
        endings: Vec::new(),
        maps: BTreeMap::new(),
        clauses: Vec::new(),
        mentions: for_mentions.then(Vec::new),
        variable_uses: BTreeMap::new(),
        poses: BTreeMap::new(),
    };
    for wholes in [&actors, &abilities, &scenes] {
        c.declare(wholes.iter().map(|whole| &whole.line));
    }
    c.declare([&dialogues, &tilesets, &sounds, &music].into_iter().flatten());
    scenes.iter_mut().for_each(|scene| c.add_objects(&mut scene.line));
    c.declare_globals(&flags, &scenes);
    c.sprites(&sprites);
    c.named_numbers(numbers);

    c.tables.sounds = sounds.iter().map(|line| c.sound(line)).collect();
    c.tables.music = music.iter().map(|line| c.music(line)).collect();
    c.tables.tilesets = tilesets.iter().map(|line| c.tileset(line)).collect();
    c.tables.dialogues = c.each(&dialogues, |n| Thing::Dialogue(n.into()), Compiler::dialogue);
    c.tables.abilities = c.each(&abilities, |n| Thing::Ability(n.into()), |c, whole| c.ability(&whole.line));
    c.check_hooks(&abilities);
    c.tables.kinds = c.each(&actors, |n| Thing::Kind(n.into()), Compiler::declared_actor);
    c.tables.scenes = c.each(&scenes, |n| Thing::Scene(n.into()), |c, whole| c.scene(&whole.line));
    c.tables.renames = renames.iter().map(rename).collect();
    c.tables.poses = c.named_poses();
    c.quest(quest.first());
    c.check_events();
    if !c.faults.has_errors() {
        c.audit(&abilities, &scenes);
    }
    [c.tables.events, c.tables.sides, c.tables.dialogue_names] =
        ["event", "side", "dialogue"].map(|kind| c.names.in_order(kind));
    let (runs, mentions) = (c.faults.can_run(), c.mentions.unwrap_or_default());
    let mut report = c.faults.report(source);
    report.warnings.splice(0..0, source.stray_bytes().warnings);
    Compiled { tables: c.tables, report, runs, mentions }
}

fn rename(line: &Line) -> Rename {
    Rename {
        kind: line.choice("kind", &[SavedName::Flag, SavedName::Scene, SavedName::Marker]),
        old: line.text("old").to_owned(),
        new: line.text("new").to_owned(),
    }
}

impl Compiler<'_> {
    /// Compiles declarations of one kind. `thing` says what the one at an index is, for the warnings.
    fn each<Written, Table>(
        &mut self,
        declarations: &[Written],
        thing: impl Fn(usize) -> Thing,
        compile: impl Fn(&mut Self, &Written) -> Table,
    ) -> Vec<Table> {
        let mut tables = Vec::new();
        for (n, declaration) in declarations.iter().enumerate() {
            self.scope.user = Some(thing(n));
            tables.push(compile(self, declaration));
        }
        self.scope.user = None;
        tables
    }

    fn named_poses(&self) -> Vec<NamedPose> {
        let mut poses = Vec::new();
        for (span, (name, sprites)) in &self.poses {
            poses.push(NamedPose {
                name: name.clone(),
                sprites: sprites.iter().copied().collect(),
                file: self.source.files[span.file as usize].path.clone(),
                bytes: span.start as usize..span.end as usize,
            });
        }
        poses
    }

    fn quest(&mut self, line: Option<&Line>) {
        let Some(line) = line else {
            // A file that could not be read may well hold it.
            if self.source.files.iter().all(|file| file.faults.is_empty()) {
                let nowhere = Span { file: u32::MAX, ..Span::default() };
                self.faults.error(nowhere, "nothing says where to begin; add `quest \"Title\" start=\"a-scene\"`");
            }
            return;
        };
        self.tables.title = line.text("title").to_owned();
        self.tables.saves = line.maybe_text("saves").unwrap_or(line.text("title")).to_owned();
        self.tables.start = self.id(line, "start");
        self.tables.backdrop = self.maybe_id(line, "backdrop").unwrap_or(self.tables.start);
        self.tables.logo = self.maybe_id(line, "logo");
        self.tables.lone_floor = self.maybe_id(line, "lone-floor");
        self.tables.font = self.asset(line, "font", &FONTS);
    }

    /// The file that this part of the line names, if it names one.
    fn asset(&mut self, line: &Line, part: &str, endings: &[&str]) -> Option<Asset> {
        let path = self.source.map_path(line.maybe_text(part)?);
        let why = match self.source.read(&path) {
            _ if !endings.iter().any(|end| has_extension(&path, end)) => {
                format!("it must end in .{}", endings.join(" or ."))
            }
            Ok(bytes) => return Some(Asset { path, bytes: bytes.into() }),
            Err(why) => why,
        };
        self.faults.error(line.span_of(part), format!("`{}` cannot be used: {why}", clip(&path)));
        None
    }

    fn check_events(&mut self) {
        let sent = || self.sent.iter().map(|(name, _)| &name[..]).chain(EventId::BUILT_IN);
        let (all_sent, all_heard): (BTreeSet<&str>, BTreeSet<&str>) =
            (sent().collect(), self.heard.iter().map(|it| &it.0[..]).collect());
        for (name, span) in self.heard.iter().filter(|(name, _)| !all_sent.contains(&name[..])) {
            self.faults
                .warn(*span, format!("this never happens, as nothing sends it: {}", no_such("event", name, sent())));
        }
        for (name, span) in self.sent.iter().filter(|(name, _)| !all_heard.contains(&name[..])) {
            self.faults.warn(*span, format!("nothing answers this; add `on \"{}\"` to whoever should", clip(name)));
        }
    }
}
