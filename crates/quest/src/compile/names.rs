//! What names mean: those of the whole quest, and those of the actor or scene being compiled.

use super::Compiler;
use super::reach::Thing;
use crate::diagnostic::{clip, no_such};
use crate::extends::Whole;
use crate::line::{Given, Line};
use crate::syntax::{Span, Value};
use crate::tables::*;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_chart::StateId;

#[derive(Default)]
pub(super) struct Names {
    /// By kind, such as `actor`: each name with its index.
    indexes: BTreeMap<String, BTreeMap<String, usize>>,
    templates: BTreeSet<(String, String)>,
    /// Beside the globals: whether each is a truth.
    pub truths: Vec<bool>,
    pub scene_markers: Vec<BTreeSet<String>>,
}

#[derive(Default)]
pub(super) struct Scope {
    pub states: BTreeMap<String, StateId>,
    /// Each of the actor's variables, and whether it is a truth.
    pub vars: Vec<(String, bool)>,
    /// Inside a scene, only its own markers will do.
    pub scene: Option<usize>,
    /// Counts the charts and tilesets begun, whose states, variables and grounds are their own.
    pub owner: usize,
    /// The scene, actor, ability or dialogue being compiled.
    pub user: Option<Thing>,
}

/// A name, where it is declared or used.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub kind: String,
    pub name: String,
    /// The value that holds it, and where in that value's text it begins.
    pub span: Span,
    pub at: usize,
    /// The chart, tileset or scene within which the name is meant, if any.
    pub owner: Option<usize>,
}

impl Names {
    pub(super) fn intern(&mut self, kind: &str, name: &str) -> usize {
        let names = self.indexes.entry(kind.to_owned()).or_default();
        let next = names.len();
        *names.entry(name.to_owned()).or_insert(next)
    }

    pub(super) fn find(&self, kind: &str, name: &str) -> Option<usize> {
        self.indexes.get(kind)?.get(name).copied()
    }

    fn entries(&self, kind: &str) -> impl Iterator<Item = (&String, &usize)> {
        self.indexes.get(kind).into_iter().flatten()
    }

    pub(super) fn in_order(&self, kind: &str) -> Vec<String> {
        let by_index: BTreeMap<_, _> = self.entries(kind).map(|(name, n)| (n, name.clone())).collect();
        by_index.into_values().collect()
    }

    pub(super) fn all(&self, kind: &str) -> impl Iterator<Item = &str> {
        self.entries(kind).map(|(name, _)| &name[..])
    }
}

pub(super) fn starts_as_truth(var: &Line) -> bool {
    matches!(var.get("start").map(|given| &given.value), Some(Value::Switch(_)))
}

impl Compiler<'_> {
    pub(super) fn mention_at(&mut self, kind: &str, name: &str, span: Span, at: usize) {
        let owner = match kind {
            "state" | "var" | "ground" => Some(self.scope.owner),
            "marker" => self.scope.scene,
            _ => None,
        };
        self.mentions
            .iter_mut()
            .for_each(|all| all.push(Mention { kind: kind.to_owned(), name: name.to_owned(), span, at, owner }));
    }

    /// Where the whole of a value is a name.
    pub(super) fn mention(&mut self, kind: &str, line: &Line, part: &str) {
        if let Some(text) = line.maybe_text(part) {
            self.mention_at(kind, text.trim(), line.span_of(part), text.len() - text.trim_start().len());
        }
    }

    pub(super) fn declare<'l>(&mut self, lines: impl Iterator<Item = &'l Line>) {
        for line in lines {
            // A declaration whose name is broken still takes up its index.
            let name = line.maybe_text("name").map_or_else(|| format!("{:?}", line.span), str::to_owned);
            self.names.intern(line.name(), &name);
            self.mention(line.name(), line, "name");
            if line.given.iter().any(|given| given.part.name == "template" && given.value == Value::Switch(true)) {
                self.names.templates.insert((line.name().to_owned(), name));
            }
        }
    }

    pub(super) fn declare_globals(&mut self, flags: &[Line], scenes: &[Whole]) {
        for event in EventId::BUILT_IN {
            self.names.intern("event", event);
        }
        for line in flags.iter().chain(scenes.iter().flat_map(|scene| scene.line.each("var"))) {
            let (name, saved, truth) = (self.usable_name(line), line.name() == "flag", starts_as_truth(line));
            let index = self.names.intern("variable", name);
            self.mention("variable", line, "name");
            if index == self.tables.globals.len() {
                let start = if saved { line.exact("start").unwrap_or_default() } else { 0.0 };
                self.tables.globals.push(Global { name: name.to_owned(), start, saved });
                self.names.truths.push(truth);
            } else if self.tables.globals[index].saved || self.names.truths[index] != truth {
                let message = format!("`{}` is already a flag, or a variable of another type; rename it", clip(name));
                self.faults.error(line.span_of("name"), message);
            }
        }
        for scene in scenes {
            let markers: BTreeSet<_> =
                scene.line.each("marker").map(|line| self.usable_name(line).to_owned()).collect();
            for name in &markers {
                if self.names.intern("marker", name) == self.tables.markers.len() {
                    self.tables.markers.push(name.clone());
                }
            }
            self.names.scene_markers.push(markers);
        }
    }

    /// The name of something that expressions will speak of.
    pub(super) fn usable_name<'l>(&mut self, line: &'l Line) -> &'l str {
        let name = line.text("name");
        if super::terms::is_reserved(name) {
            self.faults
                .error(line.span_of("name"), format!("`{name}` already means something in expressions; rename it"));
        } else if super::expr::name_length(name) != name.len() {
            self.faults
                .error(line.span_of("name"), "use only letters, digits and hyphens here, starting with a letter");
        }
        name
    }

    pub(super) fn lookup(&mut self, kind: &str, name: &str, span: Span) -> Option<usize> {
        if kind == "marker" {
            return self.marker_in(self.scope.scene, name, span).map(|id| id.0 as usize);
        }
        let found = self.names.find(kind, name);
        if found.is_none() {
            let message = match self.source.unread_picture(name).filter(|_| kind == "sprite") {
                Some((path, why)) => format!("`{}` cannot be used: {why}", clip(path)),
                None => no_such(kind, name, self.names.all(kind)),
            };
            self.faults.error(span, message);
        }
        found
    }

    fn marker_in(&mut self, scene: Option<usize>, name: &str, span: Span) -> Option<MarkerId> {
        match scene.map(|scene| &self.names.scene_markers[scene]) {
            Some(own) if !own.contains(name) => {
                self.faults.error(span, no_such("marker", name, own.iter().map(String::as_str)));
            }
            None if self.names.find("marker", name).is_none() => {
                self.faults.error(span, no_such("marker", name, self.names.all("marker")));
            }
            _ => {}
        }
        self.names.find("marker", name).map(MarkerId::from)
    }

    fn given_id<T: From<usize>>(&mut self, given: &Given) -> Option<T> {
        let (kind, name) = (&given.part.kind, given.value.text()?);
        let names_a_family = matches!(&given.part.name[..], "extends" | "from");
        if !names_a_family && self.names.templates.contains(&(kind.clone(), name.to_owned())) {
            self.faults.error(given.span, format!("`{}` is only a template; name one that extends it", clip(name)));
        }
        self.mention_at(kind, name, given.span, 0);
        self.lookup(kind, name, given.span).map(T::from)
    }

    pub(super) fn maybe_id<T: From<usize>>(&mut self, line: &Line, part: &str) -> Option<T> {
        self.given_id(line.get(part)?)
    }

    pub(super) fn id<T: From<usize> + Default>(&mut self, line: &Line, part: &str) -> T {
        self.maybe_id(line, part).unwrap_or_default()
    }

    pub(super) fn ids<T: From<usize>>(&mut self, line: &Line, part: &str) -> Vec<T> {
        line.all(part).filter_map(|given| self.given_id(given)).collect()
    }

    /// A scene, and the marker `at` in that scene.
    pub(super) fn destination(&mut self, line: &Line, part: &str) -> Destination {
        let scene: Option<SceneId> = self.maybe_id(line, part);
        let within = scene.map(|id| id.0 as usize);
        let at = line.maybe_text("at").and_then(|name| self.marker_in(within, name, line.span_of("at")));
        let here = std::mem::replace(&mut self.scope.scene, within);
        self.mention("marker", line, "at");
        self.scope.scene = here;
        Destination { scene: scene.unwrap_or_default(), at }
    }

    pub(super) fn state_named(&mut self, name: &str, span: Span) -> Option<StateId> {
        let found = self.scope.states.get(name).copied();
        if found.is_none() {
            self.faults.error(span, no_such("state", name, self.scope.states.keys().map(String::as_str)));
        }
        found
    }
}
