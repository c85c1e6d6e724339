//! The fields of an entity or a level, as properties.

use super::instances::FieldJson;
use super::project::Project;
use super::text::LevelText;
use crate::model::{Properties, Property, Reference};
use glam::{Vec2, vec2};
use serde_json::{Map, Value};
use std::ops::Range;

/// What is needed to read the fields of one level, or of the entities of one of its layers.
pub(super) struct FieldReader<'a> {
    pub project: &'a Project,
    pub text: LevelText<'a>,
    pub level_name: &'a str,
    /// The size of the cells that a point counts.
    pub cell_size_in_tiles: f32,
    /// Where the first of those cells is.
    pub offset_in_tiles: Vec2,
}

impl FieldReader<'_> {
    /// A property for each field that has a value. A list points to the first entity in it.
    pub(super) fn read(&self, fields: &[FieldJson]) -> Properties {
        let mut properties = Vec::new();
        for field in fields {
            let Some(written) = field.value else { continue };
            let span = self.text.span_of(written.get());
            let property = match serde_json::from_str(written.get()) {
                Ok(Value::Array(items)) => self.list(&items, span),
                Ok(item) => self.item(&item, span),
                // It has been parsed once, so it fails only by being nested deeper, or larger, than any field is.
                Err(_) => continue,
            };
            properties.extend(property.map(|property| Property { name: field.name.clone(), ..property }));
        }
        properties.into()
    }

    /// A list as a property with no name, unless nothing in it has a value.
    fn list(&self, values: &[Value], span: Range<usize>) -> Option<Property> {
        let items: Vec<Property> = values.iter().filter_map(|value| self.item(value, span.clone())).collect();
        let words: Vec<&str> = items.iter().map(|item| item.value.as_str()).collect();
        let value = words.join(", ");
        let reference = items.iter().find_map(|item| item.reference.clone());
        (!items.is_empty()).then_some(Property { name: String::new(), value, reference, items, span })
    }

    /// One value as a property with no name.
    fn item(&self, value: &Value, span: Range<usize>) -> Option<Property> {
        Some(Property {
            value: self.words_for(value)?,
            reference: self.reference_in(value),
            span,
            ..Property::default()
        })
    }

    /// One value as text. Null and empty text, which are what a field has until it is filled in, have none.
    fn words_for(&self, item: &Value) -> Option<String> {
        match item {
            Value::Null => None,
            Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
            Value::Object(members) => {
                let entity = members.get("entityIid").and_then(Value::as_str).map(str::to_owned);
                Some(entity.or_else(|| self.point_in(members)).unwrap_or_else(|| item.to_string()))
            }
            Value::Bool(_) | Value::Number(_) | Value::Array(_) => Some(item.to_string()),
        }
    }

    /// A point as `x,y`: the middle of its cell, in tiles.
    fn point_in(&self, members: &Map<String, Value>) -> Option<String> {
        let cell = vec2(members.get("cx")?.as_i64()? as f32, members.get("cy")?.as_i64()? as f32);
        let middle = (cell + 0.5) * self.cell_size_in_tiles + self.offset_in_tiles;
        Some(format!("{},{}", middle.x, middle.y))
    }

    fn reference_in(&self, item: &Value) -> Option<Reference> {
        let object_id = item.get("entityIid")?.as_str()?.to_owned();
        let level_iid = item.get("levelIid").and_then(Value::as_str);
        // A level that is gone goes by its iid, which no level is called.
        let level = level_iid.map(|iid| self.project.level_names.get(iid).map_or(iid, String::as_str));
        Some(Reference { level: level.filter(|&name| name != self.level_name).map(str::to_owned), object_id })
    }
}
