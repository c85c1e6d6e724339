//! Changing elements by splicing the text that they were read from, so that all that is not understood stays.

use super::element::Element;
use super::json::is_json;
use super::xml::escape;
use std::fmt::Display;
use wickmoor_base::text::Splice;

/// The text that a tree was read from.
#[derive(Clone, Copy)]
pub(super) struct SourceText<'a> {
    pub text: &'a str,
    pub is_json: bool,
}

impl<'a> SourceText<'a> {
    pub(super) fn new(text: &'a str) -> SourceText<'a> {
        SourceText { text, is_json: is_json(text) }
    }

    /// Gives an attribute a number, adding the attribute if it is absent.
    pub(super) fn set_number(self, element: &Element, name: &str, number: impl Display) -> Splice {
        self.set_written_value(element, name, number.to_string())
    }

    /// Gives an attribute some text, adding the attribute if it is absent.
    pub(super) fn set_text(self, element: &Element, name: &str, text: &str) -> Splice {
        if !self.is_json {
            return self.set_written_value(element, name, escape(text).replace('\'', "&apos;"));
        }
        let mut splice = self.set_written_value(element, name, serde_json::Value::from(text).to_string());
        // The new value brings its own quotes.
        if self.text[..splice.range.start].ends_with('"') {
            splice.range = splice.range.start - 1..splice.range.end + 1;
        }
        splice
    }

    fn set_written_value(self, element: &Element, name: &str, value: String) -> Splice {
        let after_bracket = element.span.start + 1;
        match element.attribute(name) {
            Some(attribute) => Splice { range: attribute.span.clone(), text: value },
            None if self.is_json => Splice::insert(after_bracket, format!("\"{name}\":{value}, ")),
            None => Splice::insert(after_bracket + element.name.len(), format!(" {name}=\"{value}\"")),
        }
    }

    /// Replaces what is inside an element. One written as `<empty/>` gets a closing tag.
    pub(super) fn replace_content(self, element: &Element, content: String) -> Splice {
        if let Some(inner) = &element.inner_span {
            return Splice { range: inner.clone(), text: content };
        }
        let end = element.span.end;
        Splice { range: end.saturating_sub("/>".len())..end, text: format!(">{content}</{}>", element.name) }
    }

    /// Removes an element with the space before it and, in JSON, with one of the commas beside it.
    pub(super) fn remove(self, element: &Element) -> Splice {
        let before = self.text[..element.span.start].trim_end();
        let after = self.text[element.span.end..].trim_start();
        let mut range = before.len()..element.span.end;
        if self.is_json {
            if let Some(before_comma) = before.strip_suffix(',') {
                range.start = before_comma.len();
            } else if let Some(after_comma) = after.strip_prefix(',') {
                range = element.span.start..self.text.len() - after_comma.trim_start().len();
            }
        }
        Splice::remove(range)
    }

    /// Makes two elements change places.
    pub(super) fn swap(self, first: &Element, second: &Element) -> Vec<Splice> {
        vec![
            Splice { range: first.span.clone(), text: self.text[second.span.clone()].to_owned() },
            Splice { range: second.span.clone(), text: self.text[first.span.clone()].to_owned() },
        ]
    }
}
