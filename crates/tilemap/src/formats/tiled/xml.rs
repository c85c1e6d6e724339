//! Reading and writing the tree as XML.

use super::element::{Attribute, Element};
use crate::formats::span::Span;
use roxmltree::Node;
use wickmoor_base::xml::{XmlError, parse_xml};

/// Reads XML. Unlike the standard, Tiled allows blank lines before the declaration.
pub(super) fn parse(text: &str) -> Result<Element, XmlError> {
    let skipped_bytes = text.len() - text.trim_start().len();
    let (skipped, xml) = text.split_at(skipped_bytes);
    match parse_xml(xml) {
        Ok(document) => Ok(element_of(document.root_element(), text, skipped_bytes)),
        Err(error) => Err(XmlError { line: skipped.matches('\n').count() + error.line, ..error }),
    }
}

/// The parser was given `text` without its first `skipped_bytes`, which are added back to every span.
fn element_of(node: Node, text: &str, skipped_bytes: usize) -> Element {
    let mut element = Element { span: shifted(node.range(), skipped_bytes), ..Element::new(node.tag_name().name()) };
    for attribute in node.attributes() {
        element.attributes.push(Attribute {
            name: attribute.name().to_owned(),
            value: attribute.value().to_owned(),
            span: shifted(attribute.range_value(), skipped_bytes),
        });
    }
    for child in node.children() {
        if child.is_element() {
            element.children.push(element_of(child, text, skipped_bytes));
        } else if child.is_text()
            && let Some(child_text) = child.text()
        {
            element.text += child_text;
        }
    }
    element.inner_span = span_between_tags(&element, text);
    element
}

fn shifted(span: Span, by_bytes: usize) -> Span {
    span.start + by_bytes..span.end + by_bytes
}

fn span_between_tags(element: &Element, text: &str) -> Option<Span> {
    let after_attributes = element.attributes.last().map_or(element.span.start, |last| last.span.end);
    let start = after_attributes + text.get(after_attributes..element.span.end)?.find('>')? + 1;
    let end = start + text[start..element.span.end].rfind("</")?;
    Some(start..end)
}

/// Text as it must be written between tags or double quotes.
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Whether XML can hold a character at all.
pub(super) fn is_allowed(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

/// The text of an XML file that has this root.
pub(super) fn write_document(root: &Element) -> String {
    let mut xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
    write_element(root, 0, &mut xml);
    xml
}

fn write_element(element: &Element, depth: usize, xml: &mut String) {
    let indent = " ".repeat(depth);
    let name = &element.name;
    *xml += &format!("{indent}<{name}");
    for attribute in &element.attributes {
        // As they stand, these would be read back as spaces.
        let value = escape(&attribute.value).replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;");
        *xml += &format!(" {}=\"{value}\"", attribute.name);
    }
    if !element.children.is_empty() {
        *xml += ">\n";
        for child in &element.children {
            write_element(child, depth + 1, xml);
        }
        *xml += &format!("{indent}</{name}>\n");
    } else if element.text.trim().is_empty() {
        *xml += "/>\n";
    } else {
        *xml += &format!(">{}</{name}>\n", escape(&element.text));
    }
}
