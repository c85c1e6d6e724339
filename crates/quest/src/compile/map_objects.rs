//! A map's objects become the `place`, `marker` and `door` lines that a maker would have written.
//!
//! Each is made into syntax nodes whose spans lie in the map's file, and those are checked as any others are.

use super::compiler::Compiler;
use super::expr::{is_name, is_reserved};
use super::layout::MapFile;
use super::map_tiles::object_solidity;
use crate::diagnostic::Code;
use crate::line::{Line, ObjectIdentity};
use crate::matcher::Matcher;
use crate::source::LONE_SCENE;
use crate::vocabulary::{self, Group, NameKind, WordId};
use crate::words::{scene, stat};
use std::collections::BTreeSet;
use std::ops::Range;
use wickmoor_syntax::{Entry, Node, Value};
use wickmoor_tilemap::{MapObject, Property};

/// The actor that an object stands for.
pub(super) struct ObjectActor<'a> {
    /// Its position among the declared actors.
    index: usize,
    name: &'a str,
    /// Where the object names it.
    span: &'a Range<usize>,
}

impl Compiler<'_> {
    /// Adds to a scene the lines for the objects of its maps.
    pub(super) fn add_map_objects(&mut self, scene: &mut Line) {
        let maps: Vec<MapFile> = scene.each::<scene::Map>().filter_map(|line| self.read_map(line.file())).collect();
        let marker_names = scene.each::<scene::Marker>().map(|marker| marker.name().text_or_empty().to_owned());
        let mut markers: BTreeSet<String> = marker_names.collect();
        // A lone map was made for some other game, whose classes are no mistakes.
        let is_lone = scene.name::<()>().text() == Some(LONE_SCENE);
        for map in &maps {
            for (index, object) in map.data.objects.iter().enumerate() {
                if let Some(actor) = self.actor_of(object) {
                    scene.lines.extend(self.place_lines(object, &actor, map));
                    continue;
                }
                let nodes = marker_nodes(object, index, &mut markers);
                scene.lines.extend(Matcher { file: map.file, faults: &mut self.faults }.lines(&nodes, &[Group::Scene]));
                if !is_lone && !has_known_class(object) {
                    let actors = self.names.all(NameKind::Actor);
                    let fault = self.faults.no_such(map.span(&object.class_span), "actor", &object.class, actors);
                    let fault = fault.prefixed("nothing is placed for this object").with_code(Code::UNUSED_OBJECT);
                    self.faults.add_warning(fault);
                }
            }
        }
    }

    /// The actor that an object's class names or, if it has no class, that its name does.
    pub(super) fn actor_of<'a>(&self, object: &'a MapObject) -> Option<ObjectActor<'a>> {
        let has_class = !object.class.is_empty();
        let name = if has_class { &object.class } else { &object.name };
        let span = if has_class { &object.class_span } else { &object.name_span };
        Some(ObjectActor { index: self.names.find(NameKind::Actor, name)?, name, span })
    }

    /// The `place` line for an object. Its properties set the actor's variables, stats and lasting words.
    fn place_lines(&mut self, object: &MapObject, actor: &ObjectActor, map: &MapFile) -> Vec<Line> {
        let feet = object.feet();
        let mut entries = vec![text(actor.name, actor.span), number(feet.x, object), number(feet.y, object)];
        entries.extend(fields(object, &[scene::Place::IF]));
        let mut place = node(WordId::ScenePlace, entries, object);
        for property in &object.properties {
            let mut variables = self.actors[actor.index].line.each::<stat::Var>();
            if variables.any(|var| var.name().text() == Some(&property.name)) {
                let entries = vec![text(&property.name, &object.span), property_value(property)];
                place.children.push(node(WordId::StatVar, entries, object));
            } else if let Some(word) = vocabulary::find_word(&[Group::Stat, Group::Lasting], &property.name)
                && word.id != WordId::StatVar
            {
                place.children.push(node(word.id, vec![property_value(property)], object));
            }
        }
        let has_own_name = !object.name.is_empty() && object.name != actor.name;
        let identity = ObjectIdentity { name: has_own_name.then(|| object.name.clone()), id: object.id.clone() };
        let mut lines = Matcher { file: map.file, faults: &mut self.faults }.lines(&[place], &[Group::Scene]);
        for line in &mut lines {
            line.object = Some(Box::new(identity.clone()));
        }
        lines
    }
}

/// Whether an object that is no actor has a class that means something here, or needs none.
fn has_known_class(object: &MapObject) -> bool {
    matches!(object.class.as_str(), "" | "marker" | "door")
        || object.tile.is_some()
        || object_solidity(object).is_some()
}

/// A `marker` for an object whose name is free, and a `door` too if it has the property `to`.
fn marker_nodes(object: &MapObject, index: usize, markers: &mut BTreeSet<String>) -> Vec<Node> {
    let is_door = object.properties.get(scene::Door::TO).is_some();
    let name = if is_name(&object.name) && !is_reserved(&object.name) && !markers.contains(&object.name) {
        object.name.clone()
    } else if is_door {
        format!("tiled-door-{index}")
    } else {
        return Vec::new();
    };
    let marker_entries = vec![
        text(&name, &object.name_span),
        number(object.corner_in_tiles.x, object),
        number(object.corner_in_tiles.y, object),
        as_field(scene::Marker::WIDTH, number(object.size_in_tiles.x, object)),
        as_field(scene::Marker::HEIGHT, number(object.size_in_tiles.y, object)),
    ];
    let mut nodes = vec![node(WordId::SceneMarker, marker_entries, object)];
    if is_door {
        let mut entries = vec![text(&name, &object.name_span)];
        entries.extend(fields(object, &[scene::Door::TO, scene::Door::AT, scene::Door::IF]));
        nodes.push(node(WordId::SceneDoor, entries, object));
    }
    markers.insert(name);
    nodes
}

fn node(word: WordId, entries: Vec<Entry>, object: &MapObject) -> Node {
    let name = word.word().name.to_owned();
    Node { name, name_span: object.span.clone(), span: object.span.clone(), entries, ..Node::default() }
}

fn entry(value: Value, span: &Range<usize>) -> Entry {
    Entry { name: None, value, span: span.clone(), value_start: span.start }
}

fn as_field(name: &str, entry: Entry) -> Entry {
    Entry { name: Some(name.to_owned()), ..entry }
}

fn text(text: &str, span: &Range<usize>) -> Entry {
    entry(Value::Text(text.to_owned()), span)
}

fn number(number: f32, object: &MapObject) -> Entry {
    entry(Value::Number(number.into()), &object.span)
}

/// A property's value: a switch or a number if it reads as one, and otherwise text.
fn property_value(property: &Property) -> Entry {
    if let Ok(is_on) = property.value.parse() {
        entry(Value::Switch(is_on), &property.span)
    } else if let Ok(number) = property.value.parse() {
        entry(Value::Number(number), &property.span)
    } else {
        text(&property.value, &property.span)
    }
}

/// A field for each of these properties that the object has.
fn fields(object: &MapObject, names: &[&str]) -> Vec<Entry> {
    names.iter().filter_map(|name| Some(as_field(name, property_value(object.properties.get(name)?)))).collect()
}
