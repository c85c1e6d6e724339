//! The named values that a maker gives to maps, layers, objects and tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

const WORDS_FOR_ON: [&str; 4] = ["true", "yes", "on", "1"];
const WORDS_FOR_OFF: [&str; 4] = ["false", "no", "off", "0"];

/// A named value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Property {
    /// The property's name. A member of a property that has members is called `property.member`.
    pub name: String,
    /// Its value as text, whatever its type. A colour is `#rrggbb`, and the items of a list are parted by `, `.
    pub value: String,
    /// The object that it points to, if it is of that type.
    pub reference: Option<Reference>,
    /// Its items, if it is a list. They have no names.
    pub items: Vec<Property>,
    /// Where the value is written in the map's file or, if it comes from another file, where the map calls on that.
    pub span: Range<usize>,
}

/// A pointer to an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The name of the level that the object is in, unless it is in the same map.
    pub level: Option<String>,
    /// The object's [`id`](super::MapObject::id).
    pub object_id: String,
}

impl Property {
    /// Its items if it is a list, and otherwise itself.
    pub fn values(&self) -> &[Property] {
        if self.items.is_empty() { std::slice::from_ref(self) } else { &self.items }
    }

    /// Its value as a switch, if it reads as one: `true`, `yes`, `on`, `1` or their opposites, in any letter case.
    pub fn switch(&self) -> Option<bool> {
        let is_among = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(self.value.trim()));
        if is_among(WORDS_FOR_ON) {
            Some(true)
        } else if is_among(WORDS_FOR_OFF) {
            Some(false)
        } else {
            None
        }
    }
}

/// The properties of one thing, with those that it inherits. Names match in any letter case.
///
/// What is inherited is shared and not copied, so this is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Properties {
    /// The thing's own list, and then each that it inherits, the nearest first. None is empty.
    lists: Vec<Arc<PropertyList>>,
}

/// The properties that are written in one place.
#[derive(Debug, PartialEq, Eq)]
struct PropertyList {
    properties: Vec<Property>,
    /// The index of the first that has each name, in lower case.
    indexes: BTreeMap<String, usize>,
}

impl Properties {
    /// The nearest property that has this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.get_any(&[name])
    }

    /// The nearest property that has any of these names. Of those that are equally near, the first name wins.
    pub fn get_any(&self, names: &[&str]) -> Option<&Property> {
        for list in &self.lists {
            if let Some(&index) = names.iter().find_map(|name| list.indexes.get(&name.to_lowercase())) {
                return Some(&list.properties[index]);
            }
        }
        None
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    /// Whether the property of this name is there, and is a switch that is on.
    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).and_then(Property::switch) == Some(true)
    }

    /// The nearest property of each name: its own in the file's order, and then those that it inherits.
    pub fn iter(&self) -> std::vec::IntoIter<&Property> {
        let mut names = BTreeSet::new();
        let mut nearest = Vec::new();
        for property in self.lists.iter().flat_map(|list| &list.properties) {
            if names.insert(property.name.to_lowercase()) {
                nearest.push(property);
            }
        }
        nearest.into_iter()
    }

    /// Adds `defaults`, which count wherever nothing that is here already has their name.
    pub(crate) fn inherit(&mut self, defaults: &Properties) {
        self.lists.extend(defaults.lists.iter().cloned());
    }
}

impl From<Vec<Property>> for Properties {
    fn from(properties: Vec<Property>) -> Properties {
        if properties.is_empty() {
            return Properties::default();
        }
        let mut indexes = BTreeMap::new();
        for (index, property) in properties.iter().enumerate() {
            indexes.entry(property.name.to_lowercase()).or_insert(index);
        }
        Properties { lists: vec![Arc::new(PropertyList { properties, indexes })] }
    }
}

impl<'a> IntoIterator for &'a Properties {
    type Item = &'a Property;
    type IntoIter = std::vec::IntoIter<&'a Property>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
