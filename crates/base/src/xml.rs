//! XML from strangers. The parser recurses and expands entities, so both are checked before it runs.

use crate::text::line_at;
use roxmltree::{Document, ParsingOptions};

const MAX_DEPTH: usize = 200;
const MAX_NODES: u32 = 2_000_000;
/// The most that entities may stand for.
const MAX_EXPANSION_BYTES: usize = 32 << 20;
/// An entity is reckoned to be used this often more than the file shows, so that their number is bounded too.
const SPARE_USES: usize = 1000;

/// Why a text could not be read as XML, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct XmlError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: XmlCause,
}

/// What can be wrong with XML.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum XmlCause {
    /// An entity could swell the file.
    #[error("entities can stand for at most {} MB of plain text, with no tags or other entities", MAX_EXPANSION_BYTES >> 20)]
    Expansion,
    /// Elements nest past the limit.
    #[error("elements nest more than {MAX_DEPTH} deep")]
    TooDeep,
    /// There are more nodes than the limit.
    #[error("an XML file can have at most {MAX_NODES} elements and texts")]
    TooManyNodes,
    /// The parser refused it.
    #[error("this is not well-formed XML: {0}")]
    Malformed(roxmltree::Error),
}

/// Parses XML within the limits.
pub fn parse_xml(text: &str) -> Result<Document<'_>, XmlError> {
    if let Some(offset) = find_swelling_entity(text) {
        return Err(XmlError { line: line_at(text, offset), cause: XmlCause::Expansion });
    }
    if let Some(offset) = find_too_deep_element(text) {
        return Err(XmlError { line: line_at(text, offset), cause: XmlCause::TooDeep });
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    match Document::parse_with_options(text, options) {
        Ok(document) => Ok(document),
        Err(roxmltree::Error::NodesLimitReached) => Err(XmlError { line: 1, cause: XmlCause::TooManyNodes }),
        Err(error) => Err(XmlError { line: error.pos().row as usize, cause: XmlCause::Malformed(error) }),
    }
}

fn find_too_deep_element(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (offset, _) in text.match_indices('<') {
        let tag = &text[offset + 1..];
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !closes_itself(tag) {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Some(offset);
        }
    }
    None
}

/// Whether the tag that `text` begins inside ends in `/>`.
fn closes_itself(text: &str) -> bool {
    let mut open_quote = None;
    for (offset, byte) in text.bytes().enumerate() {
        match (byte, open_quote) {
            (b'<', _) => break,
            (b'"' | b'\'', None) => open_quote = Some(byte),
            (_, Some(quote)) if byte == quote => open_quote = None,
            (b'>', None) => return text[..offset].ends_with('/'),
            _ => {}
        }
    }
    false
}

/// Drawing programs declare short entities for namespaces and styles, so only those that could do harm are refused.
fn find_swelling_entity(text: &str) -> Option<usize> {
    let mut declarations = text.match_indices("<!ENTITY").enumerate().peekable();
    declarations.peek()?;
    let uses = text.matches('&').count() + SPARE_USES;
    for (earlier_declarations, (offset, _)) in declarations {
        let value = first_quoted(&text[offset..])?;
        // The parser looks for each use among the declarations, in order.
        let cost = (value.len() + earlier_declarations).saturating_mul(uses);
        let names_an_entity = value.replace("&#", "").replace("&amp;", "").contains('&');
        if cost > MAX_EXPANSION_BYTES || value.contains('<') || names_an_entity {
            return Some(offset);
        }
    }
    None
}

fn first_quoted(text: &str) -> Option<&str> {
    let start = text.find(['"', '\''])?;
    let (quote, after) = text[start..].split_at(1);
    after.split(quote).next()
}
