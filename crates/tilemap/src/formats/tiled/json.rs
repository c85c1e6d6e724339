//! Reading Tiled's JSON as the elements that its XML would have.
//!
//! Values stay raw slices of the text until they are needed, which is how each keeps its place.

use super::element::{Attribute, Element};
use super::error::{Cause, Fault};
use crate::formats::span::{excerpt, span_in};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::{BTreeMap, BTreeSet};

const MAX_DEPTH: usize = 32;
/// The children that TMX wants first, in this order.
const FIRST_CHILDREN: [&str; 4] = ["properties", "tileoffset", "image", "tileset"];
/// The keys whose values are objects that become one child of the same name.
const CHILD_KEYS: [&str; 10] = [
    "tileoffset",
    "grid",
    "transformations",
    "objectgroup",
    "text",
    "object",
    "tileset",
    "editorsettings",
    "chunksize",
    "export",
];

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// The tree of `root`, which is all of `text`. What the tree cannot hold is named in `left_out`.
pub(super) fn tree_of(text: &str, root: &RawValue, left_out: &mut BTreeSet<String>) -> Result<Element, Fault> {
    let fields = fields_of(root);
    let name = if fields.contains_key("layers") {
        "map"
    } else if fields.contains_key("object") {
        "template"
    } else {
        "tileset"
    };
    Converter { text, left_out }.element(name, root, 0)
}

/// A `<property>` for each item of a list in `text`.
pub(super) fn properties_of(text: &str, list: &RawValue) -> Result<Vec<Element>, Fault> {
    Converter { text, left_out: &mut BTreeSet::new() }.elements("property", list, 0)
}

/// A collection read from a value. A value of another type gives an empty one, which is how Tiled reads it too.
fn collection_of<'a, T: Deserialize<'a> + Default>(value: &'a RawValue) -> T {
    serde_json::from_str(value.get()).unwrap_or_else(|_wrong_type| T::default())
}

fn fields_of(value: &RawValue) -> BTreeMap<String, &RawValue> {
    collection_of(value)
}

fn items_of(value: &RawValue) -> Vec<&RawValue> {
    collection_of(value)
}

/// What a string says, or any other value as it is written.
fn text_of(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_not_a_string| value.get().to_owned())
}

fn is_list(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

/// The name that XML gives to an object that JSON calls `name`. This uses up `type` where it is not a class.
fn take_xml_name(name: &str, fields: &mut BTreeMap<String, &RawValue>) -> String {
    if matches!(name, "map" | "tileset" | "template" | "layer" | "objectgroup")
        && let Some(value) = fields.remove("type")
    {
        let layer_type = text_of(value);
        if name == "layer" && matches!(layer_type.as_str(), "objectgroup" | "imagelayer" | "group") {
            return layer_type;
        }
    }
    name.to_owned()
}

/// An element that is being built, and the two children whose attributes JSON keeps among its own fields.
struct Parts {
    element: Element,
    image: Element,
    data: Element,
}

impl Parts {
    fn into_element(self) -> Element {
        let mut element = self.element;
        if !self.image.get_or_empty("source").is_empty() {
            element.children.push(self.image);
        }
        if self.data.inner_span.is_some() {
            element.children.push(self.data);
        }
        element.children.sort_by_key(|child| {
            FIRST_CHILDREN.iter().position(|name| *name == child.name).unwrap_or(FIRST_CHILDREN.len())
        });
        element
    }
}

/// The conversion of one file.
struct Converter<'a> {
    text: &'a str,
    left_out: &'a mut BTreeSet<String>,
}

impl Converter<'_> {
    fn element(&mut self, name: &str, object: &RawValue, depth: usize) -> Result<Element, Fault> {
        let span = span_in(self.text, object.get());
        if depth > MAX_DEPTH || !is_object(object) {
            return Err(Fault {
                span,
                cause: Cause::ExpectedJsonObject { name: name.to_owned(), max_depth: MAX_DEPTH },
            });
        }
        let mut fields = fields_of(object);
        let mut parts = Parts {
            element: Element { span: span.clone(), ..Element::new(&take_xml_name(name, &mut fields)) },
            image: Element { span: span.clone(), ..Element::new("image") },
            data: Element { span, ..Element::new("data").with_attribute("encoding", "csv") },
        };
        let property_types = fields.remove("propertytypes");
        let tile_properties = fields.remove("tileproperties");
        let tile_property_types = fields.remove("tilepropertytypes");
        for (key, value) in fields {
            if value.get() != "null" {
                self.add_field(&mut parts, &key, value, depth)?;
            }
        }
        set_property_types(&mut parts.element, property_types);
        if let Some(tile_properties) = tile_properties {
            self.add_tile_properties(&mut parts.element, tile_properties, tile_property_types, depth);
        }
        Ok(parts.into_element())
    }

    /// Gives a tileset's tiles their properties as Tiled wrote them before 1.2: apart from them, by their ids.
    fn add_tile_properties(&self, tileset: &mut Element, by_id: &RawValue, types: Option<&RawValue>, depth: usize) {
        let types_by_id = types.map(fields_of).unwrap_or_default();
        let mut indexes = BTreeMap::new();
        for (index, child) in tileset.children.iter().enumerate().filter(|(_, child)| child.name == "tile") {
            indexes.insert(child.get_or_empty("id").to_owned(), index);
        }
        for (id, properties) in fields_of(by_id) {
            let index = indexes.get(&id).copied().unwrap_or(tileset.children.len());
            if index == tileset.children.len() {
                let span = span_in(self.text, properties.get());
                let id = Attribute { name: "id".to_owned(), value: id.clone(), span: span.clone() };
                tileset.children.push(Element { attributes: vec![id], span, ..Element::new("tile") });
            }
            let tile = &mut tileset.children[index];
            tile.children.insert(0, self.members(properties, depth));
            set_property_types(tile, types_by_id.get(&id).copied());
        }
    }

    fn add_field(&mut self, parts: &mut Parts, key: &str, value: &RawValue, depth: usize) -> Result<(), Fault> {
        match key {
            "image" => parts.image.attributes.push(self.attribute("source", value)),
            "imagewidth" => parts.image.attributes.push(self.attribute("width", value)),
            "imageheight" => parts.image.attributes.push(self.attribute("height", value)),
            "transparentcolor" => parts.image.attributes.push(self.attribute("trans", value)),
            "encoding" => parts.data.attributes[0] = self.attribute(key, value),
            "compression" => parts.data.attributes.push(self.attribute(key, value)),
            "data" if parts.element.name == "chunk" => self.set_content(&mut parts.element, value),
            "data" => self.set_content(&mut parts.data, value),
            "chunks" => {
                self.set_content(&mut parts.data, value);
                parts.data.text = String::new();
                parts.data.children = self.elements("chunk", value, depth)?;
            }
            "text" if parts.element.name == "text" => parts.element.text = text_of(value),
            "wangid" => {
                let colours: Vec<String> = items_of(value).into_iter().map(text_of).collect();
                parts.element.attributes.push(Attribute { name: key.to_owned(), value: colours.join(","), span: 0..0 });
            }
            // These only repeat what the rest of the file says.
            "startx" | "starty" => {}
            _ => match self.children(key, value, depth)? {
                Some(children) => parts.element.children.extend(children),
                None => self.add_attribute(&mut parts.element, key, value),
            },
        }
        Ok(())
    }

    /// The children that a field stands for, if it is one of those that do.
    fn children(&mut self, key: &str, value: &RawValue, depth: usize) -> Result<Option<Vec<Element>>, Fault> {
        let children = match key {
            "properties" | "value" if is_object(value) => vec![self.members(value, depth)],
            "properties" => vec![Element::new(key).with_children(self.elements("property", value, depth)?)],
            "animation" => vec![Element::new(key).with_children(self.elements("frame", value, depth)?)],
            "wangsets" => vec![Element::new(key).with_children(self.elements("wangset", value, depth)?)],
            "colors" => self.elements("wangcolor", value, depth)?,
            "value" if is_list(value) => self.elements("item", value, depth)?,
            "layers" | "tilesets" | "objects" | "tiles" | "wangtiles" if is_list(value) => {
                let singular = key.trim_end_matches('s');
                self.elements(singular, value, depth)?
            }
            "tiles" => self.tiles_by_id(value, depth)?,
            "polygon" | "polyline" => {
                let span = span_in(self.text, value.get());
                let points = Attribute { name: "points".to_owned(), value: points_of(value), span };
                vec![Element { attributes: vec![points], ..Element::new(key) }]
            }
            "ellipse" | "point" | "capsule" if value.get() == "true" => vec![Element::new(key)],
            "ellipse" | "point" | "capsule" => Vec::new(),
            _ if is_object(value) && CHILD_KEYS.contains(&key) => vec![self.element(key, value, depth + 1)?],
            _ => return Ok(None),
        };
        Ok(Some(children))
    }

    /// Adds a field as an attribute, or notes that XML cannot have it as one.
    fn add_attribute(&mut self, element: &mut Element, key: &str, value: &RawValue) {
        let is_plain_name = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphabetic());
        if is_plain_name && !is_list(value) && !is_object(value) {
            element.attributes.push(self.attribute(key, value));
        } else {
            self.left_out.insert(format!("the {}'s `{}`", element.name, excerpt(key)));
        }
    }

    /// In XML, a switch is 1 or 0 unless it is a property's value.
    fn attribute(&self, name: &str, value: &RawValue) -> Attribute {
        let written = value.get();
        let text = match written {
            "true" if name != "value" => "1".to_owned(),
            "false" if name != "value" => "0".to_owned(),
            _ => text_of(value),
        };
        let unquoted = written.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')).unwrap_or(written);
        Attribute { name: name.to_owned(), value: text, span: span_in(self.text, unquoted) }
    }

    /// An element of this name for each item of a list.
    fn elements(&mut self, name: &str, list: &RawValue, depth: usize) -> Result<Vec<Element>, Fault> {
        let mut elements = Vec::new();
        for item in items_of(list) {
            elements.push(self.element(name, item, depth + 1)?);
        }
        Ok(elements)
    }

    /// A tileset's tiles as Tiled wrote them before 1.2: an object whose keys are their ids.
    fn tiles_by_id(&mut self, object: &RawValue, depth: usize) -> Result<Vec<Element>, Fault> {
        let mut tiles = Vec::new();
        for (id, value) in fields_of(object) {
            let mut tile = self.element("tile", value, depth + 1)?;
            tile.attributes.push(Attribute { name: "id".to_owned(), value: id, span: tile.span.clone() });
            tiles.push(tile);
        }
        Ok(tiles)
    }

    /// The members of a class, or properties as Tiled wrote them before 1.2: an object whose keys are their names.
    fn members(&self, object: &RawValue, depth: usize) -> Element {
        let mut properties = Vec::new();
        for (name, value) in fields_of(object) {
            let mut property =
                Element::new("property").with_attribute("name", name).with_attribute("type", property_type(value));
            if is_object(value) && depth < MAX_DEPTH {
                property.children.push(self.members(value, depth + 1));
            } else if is_list(value) && depth < MAX_DEPTH {
                // A list that is not written as Tiled writes them is kept as text.
                let mut items = Converter { text: self.text, left_out: &mut BTreeSet::new() };
                match items.elements("item", value, depth) {
                    Ok(items) => property.children = items,
                    Err(_) => property.attributes.push(self.attribute("value", value)),
                }
            } else {
                property.attributes.push(self.attribute("value", value));
            }
            property.span = span_in(self.text, value.get());
            properties.push(property);
        }
        Element::new("properties").with_children(properties)
    }

    /// Gives an element the tiles that stand inside the brackets or the quotes of `value`.
    fn set_content(&self, element: &mut Element, value: &RawValue) {
        let written = value.get();
        let inside = written.get(1..written.len().saturating_sub(1)).unwrap_or(written);
        element.text = if written.starts_with('"') { text_of(value) } else { inside.to_owned() };
        element.inner_span = Some(span_in(self.text, inside));
    }
}

/// Gives an element's properties their types as Tiled wrote them before 1.2: apart from them, by their names.
fn set_property_types(element: &mut Element, types: Option<&RawValue>) {
    let Some(types) = types.map(fields_of) else { return };
    let lists = element.children.iter_mut().filter(|child| child.name == "properties");
    for property in lists.flat_map(|list| &mut list.children) {
        if let Some(stated) = types.get(property.get_or_empty("name"))
            && let Some(guessed) = property.attributes.iter_mut().find(|attribute| attribute.name == "type")
        {
            guessed.value = text_of(stated);
        }
    }
}

/// The type that Tiled would give a property with this value.
fn property_type(value: &RawValue) -> &'static str {
    match value.get().bytes().next() {
        Some(b'{') => "class",
        Some(b'[') if value.get()[1..].trim_start().starts_with(['{', ']']) => "list",
        Some(b'"' | b'[') => "string",
        Some(b't' | b'f') => "bool",
        _ if value.get().contains('.') => "float",
        _ => "int",
    }
}

/// A list of points as XML writes it: `0,0 16,0 16,8`.
fn points_of(list: &RawValue) -> String {
    let points: Vec<Value> = collection_of(list);
    let pairs: Vec<String> = points.iter().map(|point| format!("{},{}", point["x"], point["y"])).collect();
    pairs.join(" ")
}
