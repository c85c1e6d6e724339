//! Turning one of Tiled's files into a tree, whether it is XML or JSON.

use super::element::Element;
use super::error::{Cause, Fault};
use super::{json, xml};
use crate::formats::span::Span;
use serde::Deserialize;
use std::collections::BTreeSet;

/// In JSON, each property and each corner of a polygon counts as an object too.
const MAX_OBJECTS: usize = 200_000;

/// The tree of a file.
pub(super) struct Tree {
    pub root: Element,
    /// A few words for each thing that the file holds and the tree has no place for.
    pub left_out: Vec<String>,
}

pub(super) fn parse(text: &str) -> Result<Tree, Fault> {
    let is_json = json::is_json(text);
    let start_of_object = if is_json { "{" } else { "<object" };
    if let Some((offset, _)) = text.match_indices(start_of_object).nth(MAX_OBJECTS) {
        return Err(Fault { span: offset..offset, cause: Cause::TooManyObjects(MAX_OBJECTS) });
    }
    let mut left_out = BTreeSet::new();
    if !is_json && text.contains("<!--") {
        left_out.insert("comments".to_owned());
    }
    let root = if is_json { json::tree_of(text, parse_json(text)?, &mut left_out)? } else { parse_xml(text)? };
    Ok(Tree { root, left_out: left_out.into_iter().collect() })
}

pub(super) fn parse_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Fault> {
    serde_json::from_str(text)
        .map_err(|error| Fault { span: start_of_line(text, error.line()), cause: Cause::Json(error) })
}

pub(super) fn parse_xml(text: &str) -> Result<Element, Fault> {
    xml::parse(text).map_err(|error| Fault { span: start_of_line(text, error.line), cause: Cause::Xml(error.cause) })
}

/// The empty span at which a line begins. Lines count from 1.
fn start_of_line(text: &str, line: usize) -> Span {
    let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    start..start
}

/// A tileset or a template that is in a file of its own.
pub(super) struct LinkedFile {
    pub path: String,
    pub text: String,
    pub root: Element,
}
