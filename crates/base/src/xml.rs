//! XML from strangers. The parser recurses and expands entities, so both are checked before it runs.

use crate::text::line_at;
use roxmltree::{Document, ParsingOptions};

const MAX_DEPTH: usize = 200;
const MAX_NODES: u32 = 2_000_000;
/// The parser compares each of an element's attributes with all the others.
const MAX_ATTRIBUTES: usize = 500;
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
    /// An element has more attributes than the limit.
    #[error("an element can have at most {MAX_ATTRIBUTES} attributes")]
    TooManyAttributes,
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
    check_elements(text)?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    match Document::parse_with_options(text, options) {
        Ok(document) => Ok(document),
        Err(roxmltree::Error::NodesLimitReached) => Err(XmlError { line: 1, cause: XmlCause::TooManyNodes }),
        Err(error) => Err(XmlError { line: error.pos().row as usize, cause: XmlCause::Malformed(error) }),
    }
}

/// Checks that no element is too deep, or has too many attributes.
fn check_elements(text: &str) -> Result<(), XmlError> {
    let mut depth = 0_usize;
    for (offset, _) in text.match_indices('<') {
        let inside = &text[offset + 1..];
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.starts_with(['!', '?']) {
            let tag = StartTag::scan(inside);
            if tag.attribute_count > MAX_ATTRIBUTES {
                return Err(XmlError { line: line_at(text, offset), cause: XmlCause::TooManyAttributes });
            }
            depth += usize::from(!tag.closes_itself);
            if depth > MAX_DEPTH {
                return Err(XmlError { line: line_at(text, offset), cause: XmlCause::TooDeep });
            }
        }
    }
    Ok(())
}

/// What the limits need to know of the tag that begins an element.
#[derive(Default)]
struct StartTag {
    attribute_count: usize,
    /// Whether it ends in `/>`.
    closes_itself: bool,
}

impl StartTag {
    /// Looks over the tag that `text` begins inside.
    fn scan(text: &str) -> StartTag {
        let mut tag = StartTag::default();
        let mut open_quote = None;
        for (offset, byte) in text.bytes().enumerate() {
            match (byte, open_quote) {
                (b'<', _) => break,
                (b'"' | b'\'', None) => open_quote = Some(byte),
                (_, Some(quote)) if byte == quote => open_quote = None,
                (b'=', None) => tag.attribute_count += 1,
                (b'>', None) => return StartTag { closes_itself: text[..offset].ends_with('/'), ..tag },
                _ => {}
            }
        }
        tag
    }
}

/// Drawing programs declare short entities for namespaces and styles, so only those that could do harm are refused.
fn find_swelling_entity(text: &str) -> Option<usize> {
    let mut declarations = text.match_indices("<!ENTITY").enumerate().peekable();
    declarations.peek()?;
    let uses = text.matches('&').count() + SPARE_USES;
    for (earlier_declarations, (offset, _)) in declarations {
        let Some(value) = first_quoted(&text[offset + 1..]) else { continue };
        // The parser looks for each use among the declarations, in order.
        let cost = (value.len() + earlier_declarations).saturating_mul(uses);
        let names_an_entity = value.replace("&#", "").replace("&amp;", "").contains('&');
        if cost > MAX_EXPANSION_BYTES || value.contains('<') || names_an_entity {
            return Some(offset);
        }
    }
    None
}

/// The first text in quotes, unless another tag begins before it.
fn first_quoted(text: &str) -> Option<&str> {
    let start = text.find(['"', '\'', '<'])?;
    let (quote, after) = text[start..].split_at(1);
    if quote == "<" { None } else { after.split(quote).next() }
}
