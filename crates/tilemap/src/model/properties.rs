//! The named values that a maker gives to layers, objects and tiles.

use std::ops::Range;

/// A named value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    /// The property's name.
    pub name: String,
    /// Its value as text, whatever its type. A switch is `true` or `false`.
    pub value: String,
    /// Where the value is written, in the file that holds it. For an inherited one, this is where its heir begins.
    pub span: Range<usize>,
}

/// The properties of one thing, in the file's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Properties(Vec<Property>);

impl Properties {
    /// The first property that has this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.iter().find(|property| property.name == name)
    }

    /// All the properties.
    pub fn iter(&self) -> std::slice::Iter<'_, Property> {
        self.0.iter()
    }

    /// Adds those of `defaults` that are not here already, as if they were written at `span`.
    pub(crate) fn inherit(&mut self, defaults: &Properties, span: &Range<usize>) {
        for default in defaults {
            if self.get(&default.name).is_none() {
                self.0.push(Property { span: span.clone(), ..default.clone() });
            }
        }
    }
}

impl From<Vec<Property>> for Properties {
    fn from(properties: Vec<Property>) -> Properties {
        Properties(properties)
    }
}

impl<'a> IntoIterator for &'a Properties {
    type Item = &'a Property;
    type IntoIter = std::slice::Iter<'a, Property>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
