//! XML from strangers.

use roxmltree::{Document, ParsingOptions};

const MAX_DEPTH: usize = 200;
const MAX_NODES: u32 = 2_000_000;

/// Parses XML, or gives the line and the cause. The parser recurses, so depth is checked before it runs.
pub fn parse_xml(text: &str) -> Result<Document<'_>, (u32, String)> {
    let mut depth = 0usize;
    for (at, _) in text.match_indices('<') {
        let tag = text[at + 1..].split('<').next().unwrap_or_default();
        let mut quote = None;
        let end = tag.find(|c| {
            if matches!(c, '"' | '\'') && quote.is_none_or(|open| open == c) {
                quote = quote.xor(Some(c));
            }
            c == '>' && quote.is_none()
        });
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag[..end.unwrap_or(0)].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            let line = text[..at].matches('\n').count() as u32 + 1;
            return Err((line, format!("elements nest more than {MAX_DEPTH} deep")));
        }
    }
    Document::parse_with_options(text, ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() })
        .map_err(|e| match e {
            roxmltree::Error::NodesLimitReached => {
                (1, format!("an XML file can have at most {MAX_NODES} elements and texts"))
            }
            e => (e.pos().row, format!("this is not well-formed XML: {e}")),
        })
}
