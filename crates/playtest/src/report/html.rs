//! The pieces that the report is laid out with. Titles, items and cells are text, and are escaped here.

/// What stands in for an empty list or chart.
pub(super) const NOTHING: &str = "<p>None.</p>";

const HEAD: &str = r#"<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">"#;
const STYLE: &str = include_str!("style.css");

/// Text as HTML, so that nothing written in a quest becomes markup.
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

/// A whole page, with its title as the first heading.
pub(super) fn page(title: &str, body_html: &str) -> String {
    let title = escape(title);
    let head = format!("{HEAD}\n<title>{title}</title>\n<style>\n{STYLE}</style>");
    format!("<!doctype html>\n<html lang=\"en\">\n{head}\n<h1>{title}</h1>\n{body_html}</html>\n")
}

/// A heading over columns of cards.
pub(super) fn group(title: &str, cards: &[String]) -> String {
    format!("<h2>{}</h2>\n<div class=\"cards\">\n{}</div>\n", escape(title), cards.concat())
}

/// A titled box round one chart, table or list.
pub(super) fn card(title: &str, content_html: &str) -> String {
    format!("<section><h3>{}</h3>{content_html}</section>\n", escape(title))
}

/// A paragraph in smaller type, under a chart or a map.
pub(super) fn note(text: &str) -> String {
    format!("<p class=\"note\">{}</p>", escape(text))
}

/// A list of up to `most` items, which says how many more there are.
pub(super) fn list(items: &[String], most: usize) -> String {
    if items.is_empty() {
        return NOTHING.to_owned();
    }
    let mut html = format!("<ul>{}</ul>", elements("li", &items[..items.len().min(most)]));
    if items.len() > most {
        html += &note(&format!("And {} more.", items.len() - most));
    }
    html
}

/// One entry of a `dl`.
pub(super) fn definition(term: &str, meaning: &str) -> String {
    format!("<dt>{}</dt><dd>{}</dd>", escape(term), escape(meaning))
}

pub(super) fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut html = format!("<table><tr>{}</tr>", elements("th", headings));
    for row in rows {
        html += &format!("<tr>{}</tr>", elements("td", &row));
    }
    html + "</table>"
}

/// One element with this tag for each text.
fn elements(tag: &str, texts: &[impl AsRef<str>]) -> String {
    texts.iter().map(|text| format!("<{tag}>{}</{tag}>", escape(text.as_ref()))).collect()
}
