//! Small questions about the elements of an SCXML file.

use super::error::{Cause, ScxmlError};
use roxmltree::Node;

/// An element's name, without its namespace.
pub(super) fn tag<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

/// Whether a node is an element in the root's namespace. Editors keep their layout in others, which are passed over.
pub(super) fn is_scxml_element(node: Node) -> bool {
    node.is_element() && node.tag_name().namespace() == node.document().root_element().tag_name().namespace()
}

pub(super) fn child_elements<'a, 'input>(node: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(|&child| is_scxml_element(child))
}

/// The value of an attribute that must be there, without the spaces round it.
pub(super) fn required_attribute(node: Node, attribute: &'static str) -> Result<String, ScxmlError> {
    match node.attribute(attribute) {
        Some(value) => Ok(value.trim().to_owned()),
        None => Err(Cause::MissingAttribute { element: tag(node).to_owned(), attribute }.at(node)),
    }
}

/// The words of an attribute. There are none if it is absent.
pub(super) fn attribute_words<'a>(node: Node<'a, '_>, attribute: &str) -> impl Iterator<Item = &'a str> {
    node.attribute(attribute).unwrap_or("").split_whitespace()
}
