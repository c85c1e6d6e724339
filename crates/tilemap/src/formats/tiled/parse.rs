//! Turning one of Tiled's files into a tree, whether it is XML or JSON.

use super::element::Element;
use super::error::{Cause, Fault};
use super::{json, xml};
use crate::file_paths::resolve_path;
use crate::formats::importer::NamedFiles;
use crate::formats::span::Span;
use wickmoor_base::text::decode_text;

/// In JSON, each property and each corner of a polygon counts as an object too.
const MAX_OBJECTS: usize = 200_000;

/// The tree of a file.
pub(super) struct Tree {
    pub root: Element,
    /// A few words for each thing that the file's JSON holds and TMX has no place for.
    pub left_out: Vec<String>,
}

pub(super) fn parse(text: &str) -> Result<Tree, Fault> {
    let is_json = json::is_json(text);
    let start_of_object = if is_json { "{" } else { "<object" };
    if let Some((offset, _)) = text.match_indices(start_of_object).nth(MAX_OBJECTS) {
        return Err(Fault { span: offset..offset, cause: Cause::TooManyObjects(MAX_OBJECTS) });
    }
    let mut left_out = Vec::new();
    let root = if is_json {
        let value = serde_json::from_str(text)
            .map_err(|error| Fault { span: start_of_line(text, error.line()), cause: Cause::Json(error) })?;
        json::tree_of(text, value, &mut left_out)?
    } else {
        xml::parse(text)
            .map_err(|error| Fault { span: start_of_line(text, error.line), cause: Cause::Xml(error.cause) })?
    };
    Ok(Tree { root, left_out })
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

impl LinkedFile {
    /// Reads the file that an attribute of `naming` names. That element is in the file at `naming_path`.
    pub(super) fn read(
        files: &mut NamedFiles,
        naming_path: &str,
        naming: &Element,
        attribute: &str,
    ) -> Result<LinkedFile, Fault> {
        let path = resolve_path(naming_path, naming.get_or_empty(attribute));
        let bytes = files.read(&path).map_err(|error| naming.fault_at(attribute, Cause::UnreadableFile(error)))?;
        let text = decode_text(&bytes);
        let tree = parse(&text).map_err(|fault| naming.fault_at(attribute, fault.within(&path, &text)))?;
        Ok(LinkedFile { path, text, root: tree.root })
    }
}
