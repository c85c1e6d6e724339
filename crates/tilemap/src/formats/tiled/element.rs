//! One of Tiled's files as a tree of elements, each of which knows where it stands in the text.

use super::error::{Cause, Fault};
use crate::formats::span::Span;
use glam::{Vec2, vec2};
use std::str::FromStr;

/// An element of XML, or the JSON object that means the same.
#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub name: String,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Element>,
    pub text: String,
    pub span: Span,
    /// What lies between its tags or brackets. There is none in `<empty/>`.
    pub inner_span: Option<Span>,
}

/// A named value of an element.
#[derive(Clone, Debug)]
pub(super) struct Attribute {
    pub name: String,
    pub value: String,
    /// The place of the value, within its quotes.
    pub span: Span,
}

/// The way from the root to an element: the index of a child at each level.
pub(super) type Address = Vec<usize>;

impl Element {
    /// An element that stands in no text.
    pub(super) fn new(name: &str) -> Element {
        Element { name: name.to_owned(), ..Element::default() }
    }

    pub(super) fn with_attribute(mut self, name: &str, value: impl ToString) -> Element {
        self.attributes.push(Attribute { name: name.to_owned(), value: value.to_string(), span: 0..0 });
        self
    }

    pub(super) fn with_children(self, children: Vec<Element>) -> Element {
        Element { children, ..self }
    }

    pub(super) fn with_text(self, text: String) -> Element {
        Element { text, ..self }
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// An attribute's value.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(|attribute| attribute.value.as_str())
    }

    /// An attribute's value, which is empty if it is absent.
    pub(super) fn get_or_empty(&self, name: &str) -> &str {
        self.get(name).unwrap_or("")
    }

    /// An attribute as a number, or `default` if it is absent. A whole number may be written as `3.0`.
    pub(super) fn number<T: FromStr>(&self, name: &'static str, default: T) -> Result<T, Fault> {
        let Some(value) = self.get(name) else { return Ok(default) };
        let value = value.trim();
        let is_moderate = value.parse::<f64>().is_ok_and(|number| number.abs() <= f64::from(u32::MAX));
        let parsed = value.parse().or_else(|_| value.trim_end_matches('0').trim_end_matches('.').parse());
        match parsed {
            Ok(number) if is_moderate => Ok(number),
            _ => Err(self.fault_at(name, Cause::BadNumber { element: self.name.clone(), attribute: name })),
        }
    }

    /// An attribute as a number, or `default` if it is absent or bad. This is for details that a map can do without.
    pub(super) fn lenient_number<T: FromStr + Copy>(&self, name: &'static str, default: T) -> T {
        self.number(name, default).unwrap_or(default)
    }

    /// Two attributes as a vector.
    pub(super) fn vector(&self, x_name: &'static str, y_name: &'static str, default: Vec2) -> Result<Vec2, Fault> {
        Ok(vec2(self.number(x_name, default.x)?, self.number(y_name, default.y)?))
    }

    /// The attribute that gives its class. Versions of Tiled differ in what they call it.
    pub(super) fn class(&self) -> Option<&Attribute> {
        let mut attributes = self.attributes.iter();
        attributes.find(|attribute| matches!(attribute.name.as_str(), "type" | "class") && !attribute.value.is_empty())
    }

    /// Its class, which is empty if it has none.
    pub(super) fn class_or_empty(&self) -> &str {
        self.class().map_or("", |class| &class.value)
    }

    /// An attribute as a switch, or `default` if it is absent.
    pub(super) fn switch(&self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |value| !matches!(value.trim(), "0" | "false"))
    }

    pub(super) fn children_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The first child that has this name.
    pub(super) fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }

    pub(super) fn descendant(&self, address: &[usize]) -> &Element {
        address.iter().fold(self, |element, &index| &element.children[index])
    }

    pub(super) fn descendant_mut(&mut self, address: &[usize]) -> &mut Element {
        address.iter().fold(self, |element, &index| &mut element.children[index])
    }

    /// The empty span at which it begins.
    pub(super) fn start(&self) -> Span {
        self.span.start..self.span.start
    }

    /// The place of an attribute's value or, if it is absent, where the element begins.
    pub(super) fn span_of(&self, name: &str) -> Span {
        self.attribute(name).map_or(self.start(), |attribute| attribute.span.clone())
    }

    /// A fault of the element as a whole.
    pub(super) fn fault(&self, cause: Cause) -> Fault {
        Fault { span: self.start(), cause }
    }

    /// A fault of one attribute.
    pub(super) fn fault_at(&self, name: &str, cause: Cause) -> Fault {
        Fault { span: self.span_of(name), cause }
    }
}
