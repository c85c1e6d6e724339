//! Reading properties, with what the classes and enums of the map's project say of them.
//!
//! A map holds only the members of a class that a maker has changed, and does not always say their types. The rest
//! comes from the project.

use super::colour::parse_colour;
use super::element::Element;
use super::error::{Budget, Cause, Fault};
use super::resources::Origin;
use crate::formats::span::Span;
use crate::model::{Properties, Property, Reference};
use std::collections::BTreeMap;

/// How deep the members of classes and the items of lists can nest.
const MAX_NESTING: usize = 32;
/// The id by which a property points to no object.
const NO_OBJECT: &str = "0";

/// The classes and enums of a project, by their names.
#[derive(Default)]
pub(super) struct Classes {
    /// Each class's members, as `<property>` elements.
    members: BTreeMap<String, Vec<Element>>,
    enums: BTreeMap<String, Enumeration>,
    /// The default properties of each class that has been used.
    defaults: BTreeMap<String, Properties>,
}

/// The names that the numbers of an enum stand for.
pub(super) struct Enumeration {
    pub names: Vec<String>,
    /// Whether a number has a bit for each name.
    pub are_flags: bool,
}

impl Classes {
    pub(super) fn add_class(&mut self, name: String, members: Vec<Element>) {
        self.members.entry(name).or_insert(members);
    }

    pub(super) fn add_enum(&mut self, name: String, enumeration: Enumeration) {
        self.enums.entry(name).or_insert(enumeration);
    }

    /// The properties that are written on an element.
    pub(super) fn own_properties(
        &self,
        element: &Element,
        origin: Origin,
        budget: &mut Budget,
    ) -> Result<Properties, Fault> {
        let mut reader = PropertyReader { classes: self, budget, properties: Vec::new(), span: 0..0 };
        for property in members_of(element) {
            reader.span = origin.in_map(property.attribute("value").map_or(&property.span, |value| &value.span));
            reader.add(property.get_or_empty("name"), &[property], 0)?;
        }
        Ok(Properties::from(reader.properties))
    }

    /// The default properties of a class, which the map first uses at `span`. A default that is blank is left out.
    pub(super) fn defaults(&mut self, class: &str, span: &Span, budget: &mut Budget) -> Result<Properties, Fault> {
        if let Some(known) = self.defaults.get(class) {
            return Ok(known.clone());
        }
        let Some(members) = self.members.get(class) else { return Ok(Properties::default()) };
        let mut reader = PropertyReader { classes: self, budget, properties: Vec::new(), span: span.clone() };
        for member in members {
            reader.add(member.get_or_empty("name"), &[member], 0)?;
        }
        reader.properties.retain(|property| !property.value.is_empty());
        let defaults = Properties::from(reader.properties);
        self.defaults.insert(class.to_owned(), defaults.clone());
        Ok(defaults)
    }
}

/// The `<property>` elements of a thing, or of a property whose value has members.
fn members_of(element: &Element) -> impl Iterator<Item = &Element> {
    element.children_named("properties").flat_map(|list| list.children_named("property"))
}

/// The name of a property's class or enum. A project spells the key otherwise than a map does.
fn custom_type_of(property: &Element) -> &str {
    property.get("propertytype").unwrap_or(property.get_or_empty("propertyType"))
}

/// The maker of one flat list of properties.
struct PropertyReader<'a> {
    classes: &'a Classes,
    budget: &'a mut Budget,
    properties: Vec<Property>,
    /// The place in the map of the property that is being read.
    span: Span,
}

impl PropertyReader<'_> {
    /// Adds a property. The first of `sources` has its value, and the last declares its type.
    fn add(&mut self, name: &str, sources: &[&Element], depth: usize) -> Result<(), Fault> {
        let Some(nearest) = sources.first() else { return Ok(()) };
        let declaration = sources.last().unwrap_or(nearest);
        if depth > MAX_NESTING {
            return Err(Fault { span: self.span.clone(), cause: Cause::PropertiesTooDeep(MAX_NESTING) });
        }
        self.budget.spend(size_of::<Property>() + name.len(), &self.span)?;
        let written = nearest.get("value").unwrap_or(&nearest.text);
        let mut reference = None;
        let mut items = Vec::new();
        let value = match declaration.get_or_empty("type") {
            "class" => return self.add_members(name, sources, custom_type_of(declaration), depth),
            "list" => {
                items = self.items_of(nearest, depth)?;
                items.iter().map(|item| item.value.as_str()).collect::<Vec<_>>().join(", ")
            }
            "color" if written.is_empty() => return Ok(()),
            "color" => colour_value(written),
            "object" if written == NO_OBJECT => return Ok(()),
            "object" => {
                reference = Some(Reference { level: None, object_id: written.to_owned() });
                written.to_owned()
            }
            "int" => self.enum_value(custom_type_of(declaration), written).unwrap_or_else(|| written.to_owned()),
            _ => written.to_owned(),
        };
        self.budget.spend(value.len(), &self.span)?;
        self.properties.push(Property { name: name.to_owned(), value, reference, items, span: self.span.clone() });
        Ok(())
    }

    /// Adds each member of a property whose type is a class.
    fn add_members(&mut self, name: &str, sources: &[&Element], class: &str, depth: usize) -> Result<(), Fault> {
        let declared = self.classes.members.get(class).into_iter().flatten();
        let mut members: BTreeMap<&str, Vec<&Element>> = BTreeMap::new();
        for member in sources.iter().flat_map(|source| members_of(source)).chain(declared) {
            self.budget.spend(size_of::<Property>(), &self.span)?;
            members.entry(member.get_or_empty("name")).or_default().push(member);
        }
        for (member_name, member_sources) in members {
            self.add(&format!("{name}.{member_name}"), &member_sources, depth + 1)?;
        }
        Ok(())
    }

    /// The items of a list.
    fn items_of(&mut self, list: &Element, depth: usize) -> Result<Vec<Property>, Fault> {
        let first_item = self.properties.len();
        for item in list.children_named("item") {
            self.add("", &[item], depth + 1)?;
        }
        Ok(self.properties.split_off(first_item))
    }

    /// The name that a number stands for, or the names of its flags, as Tiled would write them.
    fn enum_value(&self, enum_name: &str, written: &str) -> Option<String> {
        let enumeration = self.classes.enums.get(enum_name)?;
        let Ok(number) = written.parse::<u32>() else { return None };
        if !enumeration.are_flags {
            return enumeration.names.get(number as usize).cloned();
        }
        let flags = (0..u32::BITS).zip(&enumeration.names).filter(|(bit, _)| number & (1 << bit) != 0);
        let names: Vec<&str> = flags.map(|(_, name)| name.as_str()).collect();
        Some(names.join(","))
    }
}

/// A colour as `#rrggbb`. Anything else is left as it is, for whatever uses it to refuse.
fn colour_value(written: &str) -> String {
    match parse_colour(written) {
        Some([red, green, blue, _]) => format!("#{red:02x}{green:02x}{blue:02x}"),
        None => written.to_owned(),
    }
}
