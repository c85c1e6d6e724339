//! What names mean: those of the whole quest, and those of the actor or scene that is being compiled.

use super::compiler::Compiler;
use super::expr::{is_name, is_reserved};
use super::reach::Reachable;
use super::settings::starts_as_truth;
use super::spelling::folded;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::faults::Fault;
use crate::libraries::Libraries;
use crate::line::{Argument, Line, PartValue};
use crate::setting::Settings;
use crate::source::Source;
use crate::span::Span;
use crate::tables::{EventId, Global, SceneId};
use crate::vocabulary::NameKind;
use crate::words::kinds::{NumberOrTruth, Plain};
use crate::words::{scene, top};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_chart::StateId;
use wickmoor_syntax::clip;

/// The names that are known throughout the quest.
#[derive(Default)]
pub(super) struct Names {
    pub libraries: Libraries,
    /// The paths of the quest's files, in order, if it has libraries.
    paths: Vec<String>,
    /// For each kind, each name with its position in that kind's table.
    indexes: BTreeMap<NameKind, BTreeMap<String, usize>>,
    /// Further names for the things in `indexes`, such as those of a world's levels.
    aliases: BTreeMap<NameKind, BTreeMap<String, usize>>,
    /// The actors that are no templates, by their folded names.
    actors_by_spelling: BTreeMap<String, usize>,
    /// The same for the actors of libraries, by their short names.
    parts_by_spelling: BTreeMap<String, usize>,
    /// The names of the flags, the scenes' variables and the numbers, by their folded names.
    values_by_spelling: BTreeMap<String, String>,
    /// For each `scene` line, the markers of all the scenes that it stands for, each with the first that has it.
    pub level_markers: BTreeMap<usize, BTreeMap<String, SceneId>>,
    /// Where each template is declared, by its kind and position.
    pub templates: BTreeMap<(NameKind, usize), Span>,
    /// The flags and the scenes' variables, in the order of their ids.
    pub globals: Vec<Variable>,
    /// The scenes, in the order of their ids.
    pub scenes: Vec<SceneNames>,
}

/// The declaration of a flag or a variable.
pub(super) struct Variable {
    pub name: String,
    pub span: Span,
    pub is_truth: bool,
}

/// The names that are one scene's own.
pub(super) struct SceneNames {
    /// Where the scene's word is.
    pub span: Span,
    pub markers: BTreeSet<String>,
}

impl SceneNames {
    pub(super) fn has_marker(&self, name: &str) -> bool {
        self.markers.contains(name)
    }
}

/// What is being compiled, and the names that are its own.
#[derive(Default)]
pub(super) struct Scope {
    /// The word of the line whose states, variables and grounds these are.
    pub owner: Span,
    pub states: BTreeMap<String, StateId>,
    pub variables: Vec<Variable>,
    pub settings: Settings,
    /// The scene whose markers are meant. Outside a scene, any scene's will do.
    pub scene: Option<SceneId>,
    /// The scene, actor, ability or dialogue, for the audit.
    pub thing: Option<Reachable>,
}

impl Scope {
    /// The position of one of the actor's own variables.
    pub(super) fn variable(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|variable| variable.name == name)
    }

    pub(super) fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(|variable| variable.name.as_str())
    }
}

impl Names {
    pub(super) fn new(source: &Source, libraries: Libraries) -> Names {
        let paths = source.paths().filter(|_| !libraries.is_empty()).map(str::to_owned).collect();
        Names { libraries, paths, ..Names::default() }
    }

    /// The path of the file that a span is in, as far as libraries are concerned.
    pub(super) fn path_at(&self, span: Span) -> &str {
        self.paths.get(span.file as usize).map_or("", String::as_str)
    }

    /// What the full names of the library that a span is in begin with. It is empty in the quest's own files.
    pub(super) fn prefix_at(&self, span: Span) -> &str {
        self.libraries.prefix_of(self.path_at(span))
    }

    /// The name that the tables have for what is written at `span`.
    pub(super) fn full_name<'a>(&self, kind: NameKind, name: &'a str, span: Span) -> Cow<'a, str> {
        self.libraries.full_name(kind, name, self.path_at(span))
    }

    /// The position of a name, which is added if it is new.
    pub(super) fn intern(&mut self, kind: NameKind, name: &str) -> usize {
        let names = self.indexes.entry(kind).or_default();
        let next = names.len();
        *names.entry(name.to_owned()).or_insert(next)
    }

    /// The position of what the quest's own files mean by a name.
    pub(super) fn find(&self, kind: NameKind, name: &str) -> Option<usize> {
        self.find_at(kind, name, Span::NOWHERE)
    }

    /// The position of what a name means in the file where it is written.
    pub(super) fn find_at(&self, kind: NameKind, name: &str, span: Span) -> Option<usize> {
        self.find_full(kind, &self.full_name(kind, name, span))
    }

    /// The position of the thing that has this full name.
    pub(super) fn find_full(&self, kind: NameKind, full_name: &str) -> Option<usize> {
        let declared = self.indexes.get(&kind)?.get(full_name);
        declared.or_else(|| self.aliases.get(&kind)?.get(full_name)).copied()
    }

    /// Gives a thing another name, unless something has that already.
    pub(super) fn add_alias(&mut self, kind: NameKind, name: &str, index: usize) {
        self.aliases.entry(kind).or_default().entry(name.to_owned()).or_insert(index);
    }

    /// The actor whose name this is, in whatever letter case and with whatever between its words.
    pub(super) fn actor_spelt_like(&self, name: &str) -> Option<usize> {
        let spelling = folded(name);
        let found = self.actors_by_spelling.get(&spelling).or_else(|| self.parts_by_spelling.get(&spelling));
        found.copied().filter(|_| !name.is_empty())
    }

    /// Lets a map call an actor by any spelling of its name. The quest's own actors hide those of its libraries.
    fn add_actor_spelling(&mut self, full_name: &str, index: usize) {
        let short = self.libraries.short_name(NameKind::Actor, full_name);
        let spellings = if short == full_name { &mut self.actors_by_spelling } else { &mut self.parts_by_spelling };
        spellings.entry(folded(short)).or_insert(index);
    }

    /// Lets a map call a flag, a variable or a number by any spelling of its name.
    pub(super) fn add_value_spelling(&mut self, kind: NameKind, name: &str) {
        let short = self.libraries.short_name(kind, name);
        self.values_by_spelling.entry(folded(short)).or_insert_with(|| name.to_owned());
    }

    /// The name of the flag, variable or number that is this one in some spelling.
    pub(super) fn value_spelt_like(&self, name: &str) -> Option<&str> {
        self.values_by_spelling.get(&folded(name)).map(String::as_str)
    }

    /// The names of one kind, as the quest's own files would write them.
    pub(super) fn all(&self, kind: NameKind) -> impl Iterator<Item = &str> {
        self.all_at(kind, Span::NOWHERE)
    }

    /// The names of one kind, as they would be written at `span`.
    pub(super) fn all_at(&self, kind: NameKind, span: Span) -> impl Iterator<Item = &str> {
        let path = self.path_at(span);
        let is_in_reach = move |name: &&str| self.prefix_at(span).is_empty() || !self.libraries.is_own(kind, name, "");
        self.full_names(kind).filter(is_in_reach).map(move |name| self.libraries.short_name_in(kind, name, path))
    }

    /// The full names of one kind, in the order of the alphabet.
    pub(super) fn full_names(&self, kind: NameKind) -> impl Iterator<Item = &str> {
        self.indexes.get(&kind).into_iter().flat_map(BTreeMap::keys).map(String::as_str)
    }

    /// The names of one kind, in the order of their ids.
    pub(super) fn in_order(&self, kind: NameKind) -> Vec<String> {
        let mut names: Vec<&str> = self.full_names(kind).collect();
        names.sort_by_cached_key(|name| self.find_full(kind, name));
        names.into_iter().map(str::to_owned).collect()
    }
}

/// Declaring names.
impl Compiler<'_> {
    /// Gives a line at the top its id, if it has a table of its own.
    pub(super) fn declare(&mut self, line: &Line) {
        let is_template = match top::Any::of(line) {
            Some(top::Any::Actor(actor)) => actor.template(),
            Some(top::Any::Ability(ability)) => ability.template(),
            Some(top::Any::Item(item)) => item.template(),
            Some(top::Any::Scene(scene)) => scene.template(),
            // These are declared together with whatever they could clash with.
            Some(top::Any::Flag(_) | top::Any::Text(_) | top::Any::Number(_)) => return,
            _ => false,
        };
        let Some(kind) = line.word.declares() else { return };
        let index = match line.name::<()>().text() {
            Some(name) => self.names.intern(kind, name),
            // A declaration whose name is broken still takes up its id.
            None => self.names.intern(kind, &format!("{:?}", line.span)),
        };
        self.mention_declaration(line);
        if is_template {
            self.names.templates.insert((kind, index), line.span);
        } else if kind == NameKind::Actor {
            self.names.add_actor_spelling(line.name::<()>().text_or_empty(), index);
        }
    }

    /// Declares the built-in events, the flags, and then the scenes' variables.
    pub(super) fn declare_globals(&mut self, flags: &[top::Flag], scenes: &[Declaration]) {
        for event in EventId::BUILT_IN {
            self.names.intern(NameKind::Event, event);
        }
        for flag in flags {
            let variable = self.declare_variable(flag, flag.start());
            let start = flag.start().exact_number().unwrap_or(0.0);
            self.add_global(Global { name: variable.name.clone(), start, saved: true }, variable);
        }
        for line in scenes.iter().flat_map(|scene| scene.line.each::<scene::Var>()) {
            let variable = self.declare_variable(&line, line.start());
            self.add_global(Global { name: variable.name.clone(), start: 0.0, saved: false }, variable);
        }
    }

    /// Checks a flag's or a variable's name, and finds its type from its first value.
    pub(super) fn declare_variable(&mut self, line: &Line, start: Argument<NumberOrTruth>) -> Variable {
        let name = line.name();
        self.check_usable(name);
        self.mention_declaration(line);
        let setting = start.given.and_then(PartValue::setting);
        let is_truth = start.switch().is_some() || setting.is_some_and(|setting| starts_as_truth(setting.kind));
        Variable { name: name.text_or_empty().to_owned(), span: name.span(), is_truth }
    }

    /// Scenes' variables of one name and one type share a global.
    pub(super) fn add_global(&mut self, global: Global, variable: Variable) {
        let index = self.names.intern(NameKind::Variable, &variable.name);
        self.names.add_value_spelling(NameKind::Variable, &variable.name);
        let Some(first) = self.names.globals.get(index) else {
            self.tables.globals.push(global);
            self.names.globals.push(variable);
            return;
        };
        if self.tables.globals[index].saved || first.is_truth != variable.is_truth {
            let name = clip(&variable.name);
            let message = format!("`{name}` is already a flag, a text, or a variable of another type; rename it");
            let fault = Fault::new(variable.span, Code::DUPLICATE, message);
            self.faults.add_error(fault.related(first.span, "the first is here"));
        }
    }

    pub(super) fn declare_markers(&mut self, scenes: &[Declaration]) {
        for (index, scene) in scenes.iter().enumerate() {
            let mut markers: BTreeSet<String> = self.plans.scenes[index].markers.by_name.keys().cloned().collect();
            for marker in scene.line.each::<scene::Marker>() {
                self.check_usable(marker.name());
                markers.insert(marker.name().text_or_empty().to_owned());
            }
            for name in &markers {
                self.names.intern(NameKind::Marker, name);
                let of_levels = self.names.level_markers.entry(self.plans.scenes[index].origin).or_default();
                of_levels.entry(name.clone()).or_insert(index.into());
            }
            self.names.scenes.push(SceneNames { span: scene.line.span, markers });
        }
    }

    /// Gives a scene a marker's name that no `marker` line declares.
    pub(super) fn add_marker_name(&mut self, scene: usize, name: &str) {
        self.names.intern(NameKind::Marker, name);
        self.names.scenes[scene].markers.insert(name.to_owned());
    }

    /// Reports a name that expressions could not speak of.
    pub(super) fn check_usable(&mut self, argument: Argument<Plain>) {
        let Some(name) = argument.text() else { return };
        let name = name.strip_prefix(self.names.prefix_at(argument.span())).unwrap_or(name);
        if is_reserved(name) {
            let message = format!("`{name}` already means something in expressions; rename it");
            self.faults.error(argument.span(), Code::UNUSABLE_NAME, message);
        } else if !is_name(name) {
            let message = "use only letters, digits and hyphens here, starting with a letter";
            self.faults.error(argument.span(), Code::UNUSABLE_NAME, message);
        }
    }
}
