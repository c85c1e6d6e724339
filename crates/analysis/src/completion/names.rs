//! The names that a value could be.

use crate::outline::{Item, Outlines};
use std::collections::BTreeSet;
use wickmoor_quest::Source;
use wickmoor_quest::tables::{EventId, Stat, Tables};
use wickmoor_quest::vocabulary::{Group, Kind, NameKind, Part, WordId};

/// The kinds of declared name that an expression can speak of, in the order that they are offered.
pub(crate) const KINDS_IN_EXPRESSIONS: [NameKind; 7] = [
    NameKind::Variable,
    NameKind::Number,
    NameKind::Actor,
    NameKind::Marker,
    NameKind::State,
    NameKind::Scene,
    NameKind::Item,
];

/// The words of an expression's grammar.
const EXPRESSION_KEYWORDS: [&str; 5] = ["and", "or", "not", "true", "false"];

/// What is known of a quest, from which names and values are suggested.
#[derive(Clone, Copy)]
pub struct Completer<'a> {
    /// The quest's lines as they are now.
    pub outlines: &'a Outlines,
    /// The quest's files.
    pub source: &'a Source,
    /// The tables of the last version that ran. They add the names that no line declares: those of pictures, of
    /// what is borrowed, and of markers in maps.
    pub tables: Option<&'a Tables>,
}

/// A name that can be written in a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// What to write. A function's name has its opening bracket.
    pub name: String,
    /// A word or two on what it is, or the arguments of a function.
    pub description: String,
}

impl Completion {
    pub(crate) fn new(name: impl Into<String>, description: impl Into<String>) -> Completion {
        Completion { name: name.into(), description: description.into() }
    }
}

impl Completer<'_> {
    /// Every name that could be written in this part of the line.
    pub fn names_for(&self, item: &Item, part: &Part) -> Vec<Completion> {
        let mut completions = self.settings_for(item, part);
        if part.is_expression() {
            completions.extend(self.expression_names(item));
            return completions;
        }
        let description = part.names.map_or_else(|| part.kind.to_string(), |kind| kind.name().to_owned());
        completions.extend(described(self.plain_names(item, part), &description));
        completions
    }

    /// Every name that an expression on this line can speak of, but for settings.
    pub(crate) fn expression_names(&self, item: &Item) -> Vec<Completion> {
        let mut completions = built_in_expression_names();
        completions.extend(described(self.names_of_kind(item, NameKind::Thing), NameKind::Thing.name()));
        for kind in KINDS_IN_EXPRESSIONS {
            completions.extend(described(self.names_of_kind(item, kind), kind.name()));
        }
        completions
    }

    /// The names that could finish a word that is being typed, best first. A word that is a whole name has none.
    pub fn complete(&self, item: &Item, part: &Part, typed_word: &str) -> Vec<Completion> {
        let mut completions = self.names_for(item, part);
        if completions.iter().any(|completion| completion.name == typed_word) {
            return Vec::new();
        }
        if part.is_expression() {
            completions.retain(|completion| completion.name.starts_with(typed_word));
        } else {
            completions.retain(|completion| completion.name.contains(typed_word));
            completions.sort_by_key(|completion| !completion.name.starts_with(typed_word));
        }
        completions
    }

    /// The names of one kind that a list beside a part offers. For an expression, the variables are only the flags.
    pub fn names_to_pick(&self, item: &Item, part: &Part, kind: NameKind) -> Vec<String> {
        match kind {
            _ if !part.is_expression() => self.plain_names(item, part),
            NameKind::Variable => self.flag_names(item),
            _ => self.names_of_kind(item, kind),
        }
    }

    /// The names for a part that is not an expression, as seen from `item`.
    pub fn plain_names(&self, item: &Item, part: &Part) -> Vec<String> {
        match part.names {
            Some(NameKind::Marker) if let Some(scene) = self.outlines.scene_led_to(item, part) => self.places_in(scene),
            Some(kind) => self.names_of_kind(item, kind),
            None if is_route(part) => self.names_of_kind(item, NameKind::Marker),
            None if part.kind == Kind::File => {
                let grids = self.source.paths().filter(|path| path.ends_with(".txt") || path.ends_with(".csv"));
                grids.map(str::to_owned).collect()
            }
            None => Vec::new(),
        }
    }

    /// The names of one kind, each once, and those nearest to `item` first.
    pub(super) fn names_of_kind(&self, item: &Item, kind: NameKind) -> Vec<String> {
        let names = match (kind, self.tables) {
            (NameKind::Sprite, Some(tables)) => tables.sprites.iter().map(|sprite| sprite.name.as_str()).collect(),
            (NameKind::Sprite, None) => {
                self.outlines.declarations("sprite").map(Item::title).chain(self.source.picture_names()).collect()
            }
            (NameKind::Sound, Some(tables)) => tables.sounds.iter().map(|sound| sound.name.as_str()).collect(),
            (NameKind::Music, Some(tables)) => tables.music.iter().map(|tune| tune.name.as_str()).collect(),
            (NameKind::State | NameKind::Ground | NameKind::LocalVariable, _) => {
                declared_names(self.outlines.lines_in_scope(item), &[kind])
            }
            (NameKind::Marker, _) => self.marker_names(item),
            (NameKind::Thing, _) => self.thing_names(item),
            (NameKind::Variable, _) => self.variable_names(item),
            (NameKind::Event, _) => [EventId::BUILT_IN.to_vec(), self.used_names(kind)].concat(),
            (NameKind::Slot, _) => self.outlines.declarations("item").filter_map(|line| line.text("slot")).collect(),
            (NameKind::Side | NameKind::Pose, _) => self.used_names(kind),
            _ => declared_names(self.outlines.files().flat_map(|file| &file.children), &[kind]),
        };
        let mut seen = BTreeSet::new();
        let mut names = self.with_library_names(names, item, kind);
        names.retain(|name| !name.is_empty() && seen.insert(name.clone()));
        names
    }

    /// The markers and the named things of one scene, at any of which the hero can arrive.
    pub(super) fn places_in(&self, scene: &Item) -> Vec<String> {
        let mut names = Vec::new();
        for line in self.outlines.merged_children(scene) {
            names.extend(if line.is(WordId::SceneMarker) { Some(line.title()) } else { line.text("name") });
        }
        // Only the tables know of the objects on maps.
        if let Some(tables) = self.tables {
            for compiled in tables.scenes.iter().filter(|compiled| compiled.declared_as == scene.title()) {
                names.extend(compiled.markers.keys().map(|marker| tables.markers[marker.index()].as_str()));
            }
        }
        let mut seen = BTreeSet::new();
        names.into_iter().filter(|&name| seen.insert(name)).map(str::to_owned).collect()
    }

    /// The markers of the item's scene, and then all others, since a door names one in the scene that it leads to.
    fn marker_names(&self, item: &Item) -> Vec<&str> {
        let mut names = declared_names(self.outlines.lines_in_scope(item), &[NameKind::Marker]);
        if let Some(tables) = self.tables {
            names.extend(tables.markers.iter().map(String::as_str));
        }
        names
    }

    /// The variables of the item's actor or scene, and then all others, since an ability can name its caster's.
    fn variable_names(&self, item: &Item) -> Vec<&str> {
        let kinds = [NameKind::Variable, NameKind::LocalVariable];
        let mut names = declared_names(self.outlines.lines_in_scope(item), &kinds);
        names.extend(declared_names(self.every_line(), &kinds));
        names
    }

    /// The names of a kind that is never declared, such as events: those that any line begins with.
    fn used_names(&self, kind: NameKind) -> Vec<&str> {
        let begins_with_kind = |line: &&Item| line.values.first().and_then(|first| first.part?.names) == Some(kind);
        self.outlines.all_files().flat_map(Item::descendants).filter(begins_with_kind).map(Item::title).collect()
    }

    fn every_line(&self) -> impl Iterator<Item = &Item> {
        self.outlines.files().flat_map(Item::descendants)
    }
}

/// What a part holds the names of, if it holds names.
pub fn kind_named_by(part: &Part) -> Option<NameKind> {
    if is_route(part) { Some(NameKind::Marker) } else { part.names }
}

/// Whether a part is the route of a `move`, which is a text made of markers' names.
pub(crate) fn is_route(part: &Part) -> bool {
    WordId::LastingMove.word().part("route").is_some_and(|route| std::ptr::eq(route, part))
}

/// The names of these kinds that the lines declare. A template cannot be used by its name, and is left out.
fn declared_names<'a>(lines: impl IntoIterator<Item = &'a Item>, kinds: &[NameKind]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for line in lines {
        let declared_kind = line.word.and_then(|word| word.declares());
        if declared_kind.is_some_and(|kind| kinds.contains(&kind)) && !line.is_on("template") {
            names.push(line.title());
        }
    }
    names
}

fn described(names: Vec<String>, description: &str) -> Vec<Completion> {
    names.into_iter().map(|name| Completion::new(name, description)).collect()
}

/// The stats, built-in words and keywords, which every expression knows.
fn built_in_expression_names() -> Vec<Completion> {
    let mut completions = Vec::new();
    for stat in Stat::names_in_expressions() {
        completions.push(Completion::new(stat, "stat"));
    }
    for word in Group::Expression.words() {
        let arguments: Vec<&str> = word.parts.iter().map(|part| part.name).collect();
        if arguments.is_empty() {
            completions.push(Completion::new(word.name, "built in"));
        } else {
            completions.push(Completion::new(format!("{}(", word.name), arguments.join(", ")));
        }
    }
    for keyword in EXPRESSION_KEYWORDS {
        completions.push(Completion::new(keyword, ""));
    }
    completions
}
