//! A Tiled file as a tree of elements that know where they stand. JSON is read into the same tree as XML.

use crate::Splice;
use std::ops::Range;
use std::str::FromStr;

/// In JSON, each property and each corner of a polygon counts as one.
const MAX_OBJECTS: usize = 200_000;

pub(super) type Span = Range<usize>;
/// Where, and why.
pub(super) type Fault = (Span, String);

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub name: String,
    /// Each with its value, and where that stands within its quotes.
    pub attributes: Vec<(String, String, Span)>,
    pub children: Vec<Element>,
    pub text: String,
    pub span: Span,
    /// What lies between its tags or brackets; `None` for `<empty/>`.
    pub inner: Option<Span>,
}

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// What JSON holds and the tree cannot is named in `lost`.
pub(super) fn parse(text: &str, lost: &mut Vec<String>) -> Result<Element, Fault> {
    if let Some((at, _)) = text.match_indices(if is_json(text) { "{" } else { "<object" }).nth(MAX_OBJECTS) {
        return Err((at..at, format!("a Tiled file can hold at most {MAX_OBJECTS} objects")));
    }
    if is_json(text) {
        return super::json::parse(text, lost);
    }
    let skipped = text.len() - text.trim_start().len();
    match wickmoor_chart::parse_xml(&text[skipped..]) {
        Ok(document) => Ok(of_xml(document.root_element(), text, skipped)),
        Err((line, why)) => Err((line_span(text, text[..skipped].matches('\n').count() + line as usize), why)),
    }
}

/// `line` counts from 1.
pub(super) fn line_span(text: &str, line: usize) -> Span {
    let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    start..start
}

fn of_xml(node: roxmltree::Node, text: &str, skipped: usize) -> Element {
    let moved = |span: Span| span.start + skipped..span.end + skipped;
    let attribute = |it: roxmltree::Attribute| (it.name().to_owned(), it.value().to_owned(), moved(it.range_value()));
    let attributes: Vec<_> = node.attributes().map(attribute).collect();
    let span = moved(node.range());
    let after = attributes.last().map_or(span.start, |last| last.2.end);
    let inner = || Some(after + text.get(after..span.end)?.find('>')? + 1..text[..span.end].rfind("</")?);
    Element {
        name: node.tag_name().name().to_owned(),
        children: node.children().filter(|it| it.is_element()).map(|it| of_xml(it, text, skipped)).collect(),
        text: node.children().filter(|it| it.is_text()).filter_map(|it| it.text()).collect(),
        inner: inner().filter(|inner| inner.start <= inner.end),
        attributes,
        span,
    }
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Element {
    pub(super) fn new(name: &str, attributes: &[(&str, &dyn ToString)]) -> Element {
        let attributes = attributes.iter().map(|(name, value)| (name.to_string(), value.to_string(), 0..0)).collect();
        Element { name: name.to_owned(), attributes, ..Element::default() }
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| &it.1[..])
    }

    pub(super) fn text_of(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    pub(super) fn span_of(&self, name: &str) -> Option<Span> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.2.clone())
    }

    pub(super) fn fault<T>(&self, name: &str, message: String) -> Result<T, Fault> {
        Err((self.span_of(name).unwrap_or(self.span.start..self.span.start), message))
    }

    pub(super) fn number<T: FromStr>(&self, name: &str, default: T) -> Result<T, Fault> {
        let Some(value) = self.get(name).map(str::trim) else { return Ok(default) };
        let sane = value.parse::<f64>().is_ok_and(|number| number.abs() <= f64::from(u32::MAX));
        let parsed = value.parse().or_else(|_| value.trim_end_matches('0').trim_end_matches('.').parse());
        match parsed {
            Ok(number) if sane => Ok(number),
            _ => self.fault(name, format!("the {}'s `{name}` is not a number that it can be", self.name)),
        }
    }

    pub(super) fn pair(&self, [x, y]: [&str; 2], default: glam::Vec2) -> Result<glam::Vec2, Fault> {
        Ok(glam::vec2(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    pub(super) fn each<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Tiled has called it both.
    pub(super) fn class(&self) -> Option<(&str, Span)> {
        self.attributes
            .iter()
            .find(|it| matches!(&it.0[..], "type" | "class") && !it.1.is_empty())
            .map(|it| (&it.1[..], it.2.clone()))
    }

    /// Gives an attribute a number, in the text that this was read from.
    pub(super) fn set(&self, text: &str, name: &str, value: impl ToString) -> Splice {
        let (value, start) = (value.to_string(), self.span.start + 1);
        match self.span_of(name) {
            Some(span) => (span, value),
            None if is_json(text) => (start..start, format!("\"{name}\":{value}, ")),
            None => (start + self.name.len()..start + self.name.len(), format!(" {name}=\"{value}\"")),
        }
    }

    /// As `set`, for words.
    pub(super) fn set_text(&self, text: &str, name: &str, value: &str) -> Splice {
        if !is_json(text) {
            return self.set(text, name, escaped(value).replace('\'', "&apos;"));
        }
        let (span, new) = self.set(text, name, serde_json::Value::from(value));
        let within_quotes = usize::from(text[..span.start].ends_with('"'));
        (span.start - within_quotes..span.end + within_quotes, new)
    }

    /// Replaces what is inside it.
    pub(super) fn fill(&self, new: String) -> Splice {
        match &self.inner {
            Some(inner) => (inner.clone(), new),
            None => (self.span.end.saturating_sub(2)..self.span.end, format!(">{new}</{}>", self.name)),
        }
    }

    pub(super) fn cut(&self, text: &str) -> Splice {
        let (before, after) = (text[..self.span.start].trim_end(), text[self.span.end..].trim_start());
        match (before.strip_suffix(','), after.strip_prefix(',')) {
            (Some(before), _) if is_json(text) => (before.len()..self.span.end, String::new()),
            (_, Some(after)) if is_json(text) => {
                (self.span.start..text.len() - after.trim_start().len(), String::new())
            }
            _ => (before.len()..self.span.end, String::new()),
        }
    }

    pub(super) fn to_xml(&self, depth: usize, xml: &mut String) {
        *xml += &format!("{:depth$}<{}", "", self.name);
        for (name, value, _) in &self.attributes {
            *xml += &format!(" {name}=\"{}\"", escaped(value).replace('\n', "&#10;"));
        }
        if !self.children.is_empty() {
            *xml += ">\n";
            self.children.iter().for_each(|child| child.to_xml(depth + 1, xml));
            *xml += &format!("{:depth$}</{}>\n", "", self.name);
        } else if self.text.trim().is_empty() {
            *xml += "/>\n";
        } else {
            *xml += &format!(">{}</{}>\n", escaped(&self.text), self.name);
        }
    }
}
