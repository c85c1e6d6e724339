//! The ways of saying that something on a map is solid: the usual names and properties, and a scene's `solid` lines.

use super::spelling::{folded, is_one_of, words};
use crate::line::Line;
use crate::span::Span;
use crate::tables::Solid;
use crate::words::scene;
use std::collections::BTreeMap;
use wickmoor_tilemap::{Layer, MapData, MapObject, Properties, Property, TileDefinition};

/// What solid things are called, in the singular.
const SOLID_NAMES: [&str; 5] = ["collision", "wall", "obstacle", "collider", "solid"];
/// Words that add nothing to such a name, as in `Collision Layer`.
const FILLER_WORDS: [&str; 6] = ["layer", "object", "shape", "tile", "map", "mask"];
const SOLID_PROPERTIES: [&str; 5] = ["solid", "collides", "collision", "collisions", "collidable"];
/// The classes of tile that are open ground, even on a layer of walls.
const OPEN_CLASSES: [&str; 7] = ["floor", "ground", "path", "walkable", "passable", "open", "empty"];
/// The class, or the value of a property, that stops only feet.
const LOW: &str = "low";

/// Whether a name says that its thing is solid. It may be numbered, as in `Walls 2`.
pub(super) fn is_solid_name(name: &str) -> bool {
    let mut words = words(name);
    words.retain(|word| !is_one_of(word, &FILLER_WORDS) && !word.chars().all(char::is_numeric));
    is_one_of(&words.concat(), &SOLID_NAMES)
}

pub(super) fn class_solidity(class: &str) -> Option<Solid> {
    if is_solid_name(class) {
        return Some(Solid::Wall);
    }
    class.eq_ignore_ascii_case(LOW).then_some(Solid::Low)
}

/// What the nearest of the usual properties says.
pub(super) fn property_solidity(properties: &Properties) -> Option<Solid> {
    value_solidity(properties.get_any(&SOLID_PROPERTIES)?)
}

/// The nearest of the usual properties, if it has a value that says nothing.
pub(super) fn unclear_solid_property(properties: &Properties) -> Option<&Property> {
    let property = properties.get_any(&SOLID_PROPERTIES)?;
    (value_solidity(property).is_none() && !property.value.trim().is_empty()).then_some(property)
}

/// The names of the properties that a `solid` line can mean: all but those that are switched off.
pub(super) fn property_names(properties: &Properties) -> impl Iterator<Item = &str> {
    // The list is made only if it is asked for, which on most maps it is not.
    let all = [properties].into_iter().flatten();
    all.filter(|property| value_solidity(property) != Some(Solid::No)).map(|property| property.name.as_str())
}

fn value_solidity(property: &Property) -> Option<Solid> {
    match property.switch() {
        Some(true) => Some(Solid::Wall),
        Some(false) => Some(Solid::No),
        None if property.value.trim().eq_ignore_ascii_case("none") => Some(Solid::No),
        None => class_solidity(property.value.trim()),
    }
}

/// What a tile's properties say, or else its class.
pub(super) fn tile_solidity(tile: &TileDefinition) -> Option<Solid> {
    property_solidity(&tile.properties).or_else(|| tile_names(tile).find_map(class_solidity))
}

pub(super) fn is_open_ground(tile: &TileDefinition) -> bool {
    tile_names(tile).any(|name| is_one_of(&folded(name), &OPEN_CLASSES))
}

/// What an object says of itself, whatever its layer is.
pub(super) fn object_solidity(object: &MapObject) -> Option<Solid> {
    property_solidity(&object.own_properties)
        .or_else(|| class_solidity(&object.class))
        .or_else(|| object_names(object).any(is_solid_name).then_some(Solid::Wall))
}

pub(super) fn tile_names(tile: &TileDefinition) -> impl Iterator<Item = &str> {
    [&tile.class].into_iter().chain(&tile.tags).map(String::as_str)
}

pub(super) fn object_names(object: &MapObject) -> impl Iterator<Item = &str> {
    [&object.name, &object.class].into_iter().chain(&object.tags).map(String::as_str)
}

/// A layer's name and class, and then those of the groups round it.
pub(super) fn layer_names<'a>(map: &'a MapData, layer: &'a Layer) -> impl Iterator<Item = &'a str> {
    let of_groups = map.groups_round(layer).flat_map(|group| [&group.name, &group.class]);
    [&layer.name, &layer.class].into_iter().chain(of_groups).map(String::as_str)
}

/// One name on a `solid` line.
pub(super) struct Overrule {
    pub name: String,
    pub span: Span,
    pub solid: Solid,
}

/// A scene's `solid` lines.
pub(super) struct Overrules {
    /// By their folded names. Of two lines that have the same name, the first counts.
    pub by_name: BTreeMap<String, Overrule>,
}

impl Overrules {
    pub(super) fn of(scene: &Line) -> Overrules {
        let mut by_name = BTreeMap::new();
        for line in scene.each::<scene::Solid>() {
            for argument in line.names().all() {
                let name = argument.text_or_empty();
                let overrule = Overrule { name: name.to_owned(), span: argument.span(), solid: line.r#as() };
                by_name.entry(folded(name)).or_insert(overrule);
            }
        }
        Overrules { by_name }
    }

    /// What the scene says of the first of these names that it speaks of.
    pub(super) fn solidity<'a>(&self, names: impl Iterator<Item = &'a str>) -> Option<Solid> {
        if self.by_name.is_empty() {
            return None;
        }
        let mut names = names.filter(|name| !name.is_empty());
        names.find_map(|name| self.by_name.get(&folded(name))).map(|overrule| overrule.solid)
    }
}
