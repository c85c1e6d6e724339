//! Things: placed actors and props that have a name, by which other lines can speak of them.
//!
//! A thing's name is also a marker, at the place where it begins, unless the scene has another of that name.

use super::compiler::Compiler;
use super::settings::starts_as_truth;
use super::spelling::hyphenated;
use crate::extends::Declaration;
use crate::line::{Line, TypedLine};
use crate::paths::is_kdl;
use crate::span::Span;
use crate::tables::{Rect, Scene, ThingId};
use crate::vocabulary::NameKind;
use crate::words::{scene, stat};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The things of all the scenes.
#[derive(Default)]
pub(super) struct Things {
    /// For each name, what has it in each scene, by the scene's position.
    by_name: BTreeMap<String, BTreeMap<usize, Thing>>,
    /// The names that some scene's marker has too.
    shared_with_markers: BTreeSet<String>,
}

#[derive(Clone)]
struct Thing {
    /// The position of its line among those that place something in its scene.
    ordinal: usize,
    variables: Rc<[ThingVariable]>,
    /// Whether a marker has its name too. As a place, the name then means the marker.
    is_hidden: bool,
}

/// A variable of a thing, as other actors see it.
#[derive(Clone)]
pub(super) struct ThingVariable {
    pub name: String,
    pub is_truth: bool,
    /// The word of the line that it is declared in.
    pub owner: Span,
}

/// The `name=` of a line that places something.
pub(super) fn written_name(line: &Line) -> Option<&str> {
    match scene::Any::of(line)? {
        scene::Any::Place(place) => place.name().text(),
        scene::Any::Prop(prop) => prop.name().text(),
        _ => None,
    }
}

fn is_placement(line: &Line) -> bool {
    scene::Place::of(line).is_some() || scene::Prop::of(line).is_some()
}

/// The names that a thing goes by. An object's name also counts as a quest would write it.
fn names_of(line: &Line) -> Vec<String> {
    let Some(object) = &line.object else { return written_name(line).map(str::to_owned).into_iter().collect() };
    let mut names: Vec<String> = object.name.iter().flat_map(|name| [name.clone(), hyphenated(name)]).collect();
    names.extend(object.pointed_name.clone());
    names
}

/// Whether a name was made up for the properties that point to a line's object. Such a name is no marker.
fn is_pointed_name(line: &Line, name: &str) -> bool {
    line.object.as_ref().is_some_and(|object| object.pointed_name.as_deref() == Some(name))
}

impl Compiler<'_> {
    /// Declares the things of every scene, once the markers have been. Of namesakes, the first has the name.
    pub(super) fn declare_things(&mut self, scenes: &[Declaration]) {
        let mut arrivals = Vec::new();
        for (index, scene) in scenes.iter().enumerate() {
            for (ordinal, line) in scene.line.lines.iter().filter(|line| is_placement(line)).enumerate() {
                let names = names_of(line);
                if names.is_empty() {
                    continue;
                }
                let variables = self.variables_of(line);
                for name in names {
                    let is_hidden = self.names.scenes[index].has_marker(&name);
                    self.names.intern(NameKind::Thing, &name);
                    if self.names.find(NameKind::Marker, &name).is_some() {
                        self.things.shared_with_markers.insert(name.clone());
                    }
                    if !is_pointed_name(line, &name) {
                        arrivals.push((index, name.clone()));
                    }
                    let thing = Thing { ordinal, variables: Rc::clone(&variables), is_hidden };
                    self.things.by_name.entry(name).or_default().entry(index).or_insert(thing);
                }
            }
        }
        for (index, name) in arrivals {
            self.add_marker_name(index, &name);
        }
    }

    /// The variables that a line's own lines and its actor declare.
    fn variables_of(&mut self, line: &Line) -> Rc<[ThingVariable]> {
        let named = scene::Place::of(line).map(|place| place.actor());
        let index = named.and_then(|actor| self.names.find_at(NameKind::Actor, actor.text()?, actor.span()));
        let holders: Vec<&Line> = [line].into_iter().chain(index.map(|index| &self.actors[index].line)).collect();
        let mut truths = BTreeMap::new();
        for setting in holders.iter().flat_map(|holder| holder.each::<stat::Setting>()) {
            truths.entry(setting.name().text_or_empty()).or_insert(starts_as_truth(setting.kind()));
        }
        let mut variables = Vec::new();
        for holder in holders {
            self.faults.spend_work(line.span, holder.lines.len());
            for var in holder.each::<stat::Var>() {
                let start = var.start();
                let is_truth = start.switch().is_some() || truths.get(start.text_or_empty().trim()) == Some(&true);
                let name = var.name().text_or_empty().to_owned();
                variables.push(ThingVariable { name, is_truth, owner: holder.span });
            }
        }
        variables.into()
    }

    /// The thing of this name in the scene that is being compiled or, outside a scene, in any.
    ///
    /// The levels of a world share the lines of their `scene`, so for those a thing on any of them will do.
    fn thing_named(&self, name: &str, span: Span) -> Option<&Thing> {
        let namesakes = self.things.by_name.get(name)?;
        let Some(scene) = self.scope.scene else { return namesakes.values().next() };
        namesakes.get(&scene.index()).or_else(|| {
            let origin = self.plans.scenes[scene.index()].origin;
            let on_sibling = namesakes.iter().find(|&(&index, _)| self.plans.scenes[index].origin == origin);
            on_sibling.filter(|_| self.source.path_of(span).is_some_and(is_kdl)).map(|(_, thing)| thing)
        })
    }

    pub(super) fn is_thing(&self, name: &str, span: Span) -> bool {
        self.thing_named(name, span).is_some()
    }

    /// Whether a name, as a place, means a thing wherever it now is, and not a marker.
    pub(super) fn is_thing_as_place(&self, name: &str, span: Span) -> bool {
        let may_be_a_marker = self.scope.scene.is_none() && self.things.shared_with_markers.contains(name);
        !may_be_a_marker && self.thing_named(name, span).is_some_and(|thing| !thing.is_hidden)
    }

    /// The position of a thing's name among those of all things. It reports a name that is not there.
    pub(super) fn look_up_thing(&mut self, name: &str, span: Span) -> Option<usize> {
        if self.is_thing(name, span) {
            return self.names.find(NameKind::Thing, name);
        }
        let scene = self.scope.scene;
        let is_here = |namesakes: &BTreeMap<usize, Thing>| scene.is_none_or(|id| namesakes.contains_key(&id.index()));
        let here = self.things.by_name.iter().filter(|(_, namesakes)| is_here(namesakes));
        let known = here.map(|(name, _)| name.as_str()).filter(|name| name.starts_with(char::is_alphabetic));
        let fault = self.faults.no_such(span, "placed thing with the name", name, known);
        self.faults.add_error(fault);
        None
    }

    /// The variables of a thing. Outside a scene, they are those of all its namesakes.
    pub(super) fn variables_of_thing(&self, name: &str, span: Span) -> Vec<ThingVariable> {
        let mut things: Vec<&Thing> = self.thing_named(name, span).into_iter().collect();
        if self.scope.scene.is_none() {
            things.extend(self.things.by_name.get(name).into_iter().flat_map(BTreeMap::values).skip(1));
        }
        things.into_iter().flat_map(|thing| thing.variables.iter().cloned()).collect()
    }

    /// Gives a scene the names of the thing that was last placed in it.
    pub(super) fn add_thing(&mut self, scene: &mut Scene, line: &Line) {
        let Some(id) = self.scope.scene else { return };
        let ordinal = scene.placed.len() - 1;
        let placement = &scene.placed[ordinal].value;
        // The kind is a stand-in, and may not be there, if the line has a mistake.
        let kind = self.tables.kinds.get(placement.kind.index());
        let position = kind.map_or(placement.position, |kind| kind.snapped(placement.position));
        for name in names_of(line) {
            let Some(thing) = self.things.by_name.get(&name).and_then(|namesakes| namesakes.get(&id.index())) else {
                continue;
            };
            if thing.ordinal != ordinal {
                continue;
            }
            if !thing.is_hidden && !is_pointed_name(line, &name) {
                let marker = self.names.intern(NameKind::Marker, &name).into();
                scene.markers.insert(marker, Rect { min: position, max: position });
            }
            scene.things.insert(ThingId::from(self.names.intern(NameKind::Thing, &name)), ordinal);
        }
    }
}
