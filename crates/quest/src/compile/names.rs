//! What names mean: those of the whole quest, and those of the actor or scene that is being compiled.

use super::compiler::{Compiler, cannot_be_used};
use super::expr::{is_name, is_reserved};
use super::reach::Reachable;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::faults::Fault;
use crate::line::{Argument, Line};
use crate::span::Span;
use crate::tables::{Destination, EventId, Global, GlobalId, MarkerId, SceneId};
use crate::vocabulary::NameKind;
use crate::words::kinds::{NumberOrTruth, Plain};
use crate::words::{scene, top};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_chart::StateId;
use wickmoor_syntax::clip;

/// The names that are known throughout the quest.
#[derive(Default)]
pub(super) struct Names {
    /// For each kind, each name with its position in that kind's table.
    indexes: BTreeMap<NameKind, BTreeMap<String, usize>>,
    /// Where each template is declared, by its kind and position.
    templates: BTreeMap<(NameKind, usize), Span>,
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
    markers: BTreeSet<String>,
}

/// What is being compiled, and the names that are its own.
#[derive(Default)]
pub(super) struct Scope {
    /// The word of the line whose states, variables and grounds these are.
    pub owner: Span,
    pub states: BTreeMap<String, StateId>,
    pub variables: Vec<Variable>,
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
    /// The position of a name, which is added if it is new.
    pub(super) fn intern(&mut self, kind: NameKind, name: &str) -> usize {
        let names = self.indexes.entry(kind).or_default();
        let next = names.len();
        *names.entry(name.to_owned()).or_insert(next)
    }

    pub(super) fn find(&self, kind: NameKind, name: &str) -> Option<usize> {
        self.indexes.get(&kind)?.get(name).copied()
    }

    /// The names of one kind, in the order of the alphabet.
    pub(super) fn all(&self, kind: NameKind) -> impl Iterator<Item = &str> {
        self.indexes.get(&kind).into_iter().flat_map(BTreeMap::keys).map(String::as_str)
    }

    /// The names of one kind, in the order of their ids.
    pub(super) fn in_order(&self, kind: NameKind) -> Vec<String> {
        let mut names: Vec<&str> = self.all(kind).collect();
        names.sort_by_cached_key(|name| self.find(kind, name));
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
            Some(top::Any::Scene(scene)) => scene.template(),
            // These are declared together with whatever they could clash with.
            Some(top::Any::Flag(_) | top::Any::Number(_)) => return,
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
        Variable { name: name.text_or_empty().to_owned(), span: name.span(), is_truth: start.switch().is_some() }
    }

    /// Scenes' variables of one name and one type share a global.
    fn add_global(&mut self, global: Global, variable: Variable) {
        let index = self.names.intern(NameKind::Variable, &variable.name);
        let Some(first) = self.names.globals.get(index) else {
            self.tables.globals.push(global);
            self.names.globals.push(variable);
            return;
        };
        if self.tables.globals[index].saved || first.is_truth != variable.is_truth {
            let name = clip(&variable.name);
            let message = format!("`{name}` is already a flag, or a variable of another type; rename it");
            let fault = Fault::new(variable.span, Code::DUPLICATE, message);
            self.faults.add_error(fault.related(first.span, "the first is here"));
        }
    }

    pub(super) fn declare_markers(&mut self, scenes: &[Declaration]) {
        for scene in scenes {
            let mut markers = BTreeSet::new();
            for marker in scene.line.each::<scene::Marker>() {
                self.check_usable(marker.name());
                markers.insert(marker.name().text_or_empty().to_owned());
            }
            for name in &markers {
                self.names.intern(NameKind::Marker, name);
            }
            self.names.scenes.push(SceneNames { span: scene.line.span, markers });
        }
    }

    /// Reports a name that expressions could not speak of.
    pub(super) fn check_usable(&mut self, argument: Argument<Plain>) {
        let Some(name) = argument.text() else { return };
        if is_reserved(name) {
            let message = format!("`{name}` already means something in expressions; rename it");
            self.faults.error(argument.span(), Code::UNUSABLE_NAME, message);
        } else if !is_name(name) {
            let message = "use only letters, digits and hyphens here, starting with a letter";
            self.faults.error(argument.span(), Code::UNUSABLE_NAME, message);
        }
    }
}

/// Resolving names. Each of these reports a name that is not there.
impl Compiler<'_> {
    /// The id of what a needed argument names, or a stand-in.
    pub(super) fn id<Id: From<usize>>(&mut self, argument: Argument<Id>) -> Id {
        self.optional_id(argument).unwrap_or(Id::from(0))
    }

    /// The ids of all that a part which takes the rest names.
    pub(super) fn ids<Id: From<usize>>(&mut self, argument: Argument<Id>) -> Vec<Id> {
        argument.all().filter_map(|one| self.optional_id(one)).collect()
    }

    /// The id of what an argument names, which must not be a template.
    pub(super) fn optional_id<Id: From<usize>>(&mut self, argument: Argument<Id>) -> Option<Id> {
        let index: usize = self.id_or_template(argument.read_as())?;
        if let Some(&declared) = self.names.templates.get(&(argument.part.names?, index)) {
            let message = format!("`{}` is only a template; name one that extends it", clip(argument.text_or_empty()));
            let fault = Fault::new(argument.span(), Code::TEMPLATE_USED, message);
            self.faults.add_error(fault.related(declared, "it is declared here"));
        }
        Some(index.into())
    }

    /// The id of what an argument names, where a template will do.
    pub(super) fn id_or_template<Id: From<usize>>(&mut self, argument: Argument<Id>) -> Option<Id> {
        let kind = argument.part.names?;
        let name = argument.text()?;
        self.mention_at(kind, name, argument.span(), 0);
        self.look_up(kind, name, argument.span()).map(Id::from)
    }

    /// The position of a thing in its table.
    pub(super) fn look_up(&mut self, kind: NameKind, name: &str, span: Span) -> Option<usize> {
        let found = self.names.find(kind, name);
        if kind == NameKind::Marker
            && let Some(scene) = self.scope.scene
        {
            let own = &self.names.scenes[scene.index()].markers;
            if !own.contains(name) {
                let fault = self.faults.no_such(span, kind.name(), name, own.iter().map(String::as_str));
                self.faults.add_error(fault);
            }
        } else if found.is_none() {
            let fault = match self.source.unread_picture(name) {
                Some((path, why)) if kind == NameKind::Sprite => {
                    Fault::new(span, Code::UNREADABLE_FILE, cannot_be_used(path, why))
                }
                _ => self.faults.no_such(span, kind.name(), name, self.names.all(kind)),
            };
            self.faults.add_error(fault);
        }
        found
    }

    /// A scene, and a marker in that scene.
    pub(super) fn destination(&mut self, scene: Argument<SceneId>, marker: Argument<MarkerId>) -> Destination {
        let scene = self.optional_id(scene);
        let present_scene = self.scope.scene;
        self.scope.scene = scene;
        let at = self.optional_id(marker);
        self.scope.scene = present_scene;
        Destination { scene: scene.unwrap_or(SceneId(0)), at }
    }

    /// One of the states of the actor that is being compiled.
    pub(super) fn state_named(&mut self, name: &str, span: Span) -> Option<StateId> {
        let found = self.scope.states.get(name).copied();
        if found.is_none() {
            let known = self.scope.states.keys().map(String::as_str);
            let fault = self.faults.no_such(span, NameKind::State.name(), name, known);
            self.faults.add_error(fault);
        }
        found
    }

    /// The id of an event. Events need no declaration.
    pub(super) fn event(&mut self, argument: Argument<Plain>) -> Option<EventId> {
        self.mention(NameKind::Event, argument);
        Some(self.names.intern(NameKind::Event, argument.text()?).into())
    }

    /// Notes, for the audit, that whatever is being compiled reads or sets this flag or variable.
    pub(super) fn note_use(&mut self, global: GlobalId, span: Span) {
        if let Some(thing) = self.scope.thing
            && !self.tables[global].saved
        {
            self.trail.variable_uses.entry(thing).or_default().insert((span, global));
        }
    }
}
