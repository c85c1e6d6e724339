//! XML from strangers.

use roxmltree::{Document, ParsingOptions};

const MAX_DEPTH: usize = 200;
const MAX_NODES: u32 = 2_000_000;
/// Bytes that entities may stand for.
const MAX_EXPANSION: usize = 32 << 20;

/// Parses XML, or gives the line and the cause. The parser recurses, so depth is checked before it runs.
pub fn parse_xml(text: &str) -> Result<Document<'_>, (u32, String)> {
    if let Some(at) = swelling(text) {
        let why = format!(
            "entities can stand for at most {} MB of plain text, with no tags or other entities",
            MAX_EXPANSION >> 20
        );
        return Err((text[..at].matches('\n').count() as u32 + 1, why));
    }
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

/// Drawing programs declare short entities for namespaces and styles. Gives the place of one that could swell the file.
fn swelling(text: &str) -> Option<usize> {
    let mut uses = None;
    text.match_indices("<!ENTITY").enumerate().find_map(|(n, (at, _))| {
        let quoted = &text[at + text[at..].find(['"', '\''])?..];
        let value = quoted[1..].split(&quoted[..1]).next()?;
        // Each use is looked for among the declarations, in order.
        let swollen = (value.len() + n).saturating_mul(*uses.get_or_insert_with(|| text.matches('&').count() + 1000));
        (swollen > MAX_EXPANSION || value.contains('<') || value.replace("&#", "").replace("&amp;", "").contains('&'))
            .then_some(at)
    })
}
