//! Syntax nodes for the lines that a map's objects stand for. Their spans lie in the map's file, and they are checked
//! as any others are.

use crate::vocabulary::WordId;
use std::ops::Range;
use wickmoor_syntax::{Entry, Node, Value};
use wickmoor_tilemap::{MapObject, Property};

pub(super) fn node(word: WordId, entries: Vec<Entry>, object: &MapObject) -> Node {
    let name = word.word().name.to_owned();
    Node { name, name_span: object.span.clone(), span: object.span.clone(), entries, ..Node::default() }
}

fn entry(value: Value, span: &Range<usize>) -> Entry {
    Entry { name: None, value, span: span.clone(), value_start: span.start }
}

pub(super) fn as_field(name: &str, entry: Entry) -> Entry {
    Entry { name: Some(name.to_owned()), ..entry }
}

pub(super) fn text(text: &str, span: &Range<usize>) -> Entry {
    entry(Value::Text(text.to_owned()), span)
}

pub(super) fn number(number: f32, object: &MapObject) -> Entry {
    entry(Value::Number(number.into()), &object.span)
}

/// A property's value: a switch or a number if it reads as one, and otherwise text.
pub(super) fn property_value(property: &Property) -> Entry {
    if let Ok(is_on) = property.value.to_lowercase().parse() {
        entry(Value::Switch(is_on), &property.span)
    } else if let Ok(number) = property.value.parse() {
        entry(Value::Number(number), &property.span)
    } else {
        text(&property.value, &property.span)
    }
}

/// An object's property, unless it is blank. A class gives its members to every object, filled in or not.
pub(super) fn given_property<'a>(object: &'a MapObject, name: &str) -> Option<&'a Property> {
    object.properties.get(name).filter(|property| !property.value.trim().is_empty())
}
