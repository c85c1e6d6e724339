//! Tiled's JSON, as the elements that its XML would have.

use super::element::{Element, Fault, line_span};
use crate::text::span_in;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

const MAX_DEPTH: usize = 32;
/// TMX wants tilesets before layers.
const ORDER: [&str; 4] = ["properties", "tileoffset", "image", "tileset"];

type Fields<'a> = BTreeMap<String, &'a RawValue>;

struct Json<'a> {
    text: &'a str,
    lost: &'a mut Vec<String>,
}

pub(super) fn parse(text: &str, lost: &mut Vec<String>) -> Result<Element, Fault> {
    let root: &RawValue = serde_json::from_str(text)
        .map_err(|e| (line_span(text, e.line()), format!("this is not well-formed JSON: {e}")))?;
    let all = fields(root);
    let name = [("layers", "map"), ("object", "template")].into_iter().find(|(key, _)| all.contains_key(*key));
    Json { text, lost }.element(name.map_or("tileset", |(_, name)| name), root, 0)
}

fn fields(raw: &RawValue) -> Fields<'_> {
    serde_json::from_str(raw.get()).unwrap_or_default()
}

fn items(raw: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(raw.get()).unwrap_or_default()
}

fn plain(raw: &RawValue) -> String {
    serde_json::from_str(raw.get()).unwrap_or_else(|_| raw.get().to_owned())
}

fn holder(name: &str, children: Vec<Element>) -> Element {
    Element { children, ..Element::new(name, &[]) }
}

impl Json<'_> {
    fn attribute(&self, name: &str, raw: &RawValue) -> (String, String, std::ops::Range<usize>) {
        let value = match raw.get() {
            "true" if name != "value" => "1".to_owned(),
            "false" if name != "value" => "0".to_owned(),
            _ => plain(raw),
        };
        let within = raw.get().strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        (name.to_owned(), value, span_in(self.text, within.unwrap_or(raw.get())))
    }

    fn list(&mut self, name: &str, raw: &RawValue, depth: usize) -> Result<Vec<Element>, Fault> {
        items(raw).into_iter().map(|item| self.element(name, item, depth + 1)).collect()
    }

    /// A class's members, or properties as Tiled wrote them before 1.2.
    fn members(&self, raw: &RawValue, depth: usize) -> Element {
        let member = |(name, raw): (String, &RawValue)| {
            let kind = match raw.get().as_bytes()[0] {
                b'{' => "class",
                b'"' | b'[' => "string",
                b't' | b'f' => "bool",
                _ if raw.get().contains('.') => "float",
                _ => "int",
            };
            let mut property = Element::new("property", &[("name", &name), ("type", &kind)]);
            match kind {
                "class" if depth < MAX_DEPTH => property.children.push(self.members(raw, depth + 1)),
                _ => property.attributes.push(self.attribute("value", raw)),
            }
            property
        };
        holder("properties", fields(raw).into_iter().map(member).collect())
    }

    /// Tiles, which stand inside the brackets or the quotes of `raw`.
    fn fill(&self, element: &mut Element, raw: &RawValue) {
        let inside = raw.get().get(1..raw.get().len().saturating_sub(1)).unwrap_or(raw.get());
        element.text = if raw.get().starts_with('"') { plain(raw) } else { inside.to_owned() };
        element.inner = Some(span_in(self.text, inside));
    }

    fn element(&mut self, name: &str, raw: &RawValue, depth: usize) -> Result<Element, Fault> {
        let (mut all, span) = (fields(raw), span_in(self.text, raw.get()));
        if depth > MAX_DEPTH || !raw.get().starts_with('{') {
            return Err((span, format!("a {name} should be here, in braces, and at most {MAX_DEPTH} deep")));
        }
        let kind = if matches!(name, "map" | "tileset" | "template" | "layer" | "objectgroup") {
            all.remove("type")
        } else {
            None
        };
        let kind = kind
            .map(plain)
            .filter(|kind| name == "layer" && matches!(&kind[..], "objectgroup" | "imagelayer" | "group"));
        let mut element = Element { span: span.clone(), ..Element::new(kind.as_deref().unwrap_or(name), &[]) };
        let mut image = Element { span: span.clone(), ..Element::new("image", &[]) };
        let mut data = Element { span, ..Element::new("data", &[("encoding", &"csv")]) };
        for (key, raw) in all {
            let (is_list, is_object) = (raw.get().starts_with('['), raw.get().starts_with('{'));
            let children = &mut element.children;
            match &key[..] {
                "image" | "imagewidth" | "imageheight" | "transparentcolor" => {
                    let name =
                        key.strip_prefix("image").map_or("trans", |rest| if rest.is_empty() { "source" } else { rest });
                    image.attributes.push(self.attribute(name, raw));
                }
                "encoding" => data.attributes[0] = self.attribute(&key, raw),
                "compression" => data.attributes.push(self.attribute(&key, raw)),
                "data" => self.fill(if name == "chunk" { &mut element } else { &mut data }, raw),
                "chunks" => {
                    self.fill(&mut data, raw);
                    (data.text, data.children) = (String::new(), self.list("chunk", raw, depth)?);
                }
                "text" if name == "text" => element.text = plain(raw),
                "properties" | "value" if is_object => children.push(self.members(raw, depth)),
                "properties" => children.push(holder(&key, self.list("property", raw, depth)?)),
                "animation" => children.push(holder(&key, self.list("frame", raw, depth)?)),
                "wangsets" => children.push(holder(&key, self.list("wangset", raw, depth)?)),
                "colors" => children.extend(self.list("wangcolor", raw, depth)?),
                "value" if is_list => children.extend(self.list("item", raw, depth)?),
                "layers" | "tilesets" | "objects" | "tiles" | "wangtiles" if is_list => {
                    children.extend(self.list(&key[..key.len() - 1], raw, depth)?);
                }
                "tiles" => {
                    for (id, raw) in fields(raw) {
                        let mut tile = self.element("tile", raw, depth + 1)?;
                        tile.attributes.push(("id".into(), id, tile.span.clone()));
                        children.push(tile);
                    }
                }
                "wangid" => {
                    let ids: Vec<String> = items(raw).into_iter().map(plain).collect();
                    element.attributes.push((key, ids.join(","), 0..0));
                }
                "polygon" | "polyline" => {
                    let points: Vec<Value> = serde_json::from_str(raw.get()).unwrap_or_default();
                    let points: Vec<String> = points.iter().map(|it| format!("{},{}", it["x"], it["y"])).collect();
                    children.push(Element::new(&key, &[("points", &points.join(" "))]));
                }
                "ellipse" | "point" | "capsule" => {
                    children.extend((raw.get() == "true").then(|| Element::new(&key, &[])))
                }
                "tileoffset" | "grid" | "transformations" | "objectgroup" | "text" | "object" | "tileset"
                | "editorsettings" | "chunksize" | "export"
                    if is_object =>
                {
                    children.push(self.element(&key, raw, depth + 1)?);
                }
                "startx" | "starty" | "propertytypes" => {}
                _ if is_list || is_object || key.is_empty() || !key.bytes().all(|b| b.is_ascii_alphabetic()) => {
                    self.lost.push(format!("a {}'s `{key}`", element.name));
                }
                _ => element.attributes.push(self.attribute(&key, raw)),
            }
        }
        element.children.extend((!image.text_of("source").is_empty()).then_some(image));
        element.children.extend(data.inner.is_some().then_some(data));
        element.children.sort_by_key(|child| ORDER.iter().position(|name| *name == child.name).unwrap_or(ORDER.len()));
        Ok(element)
    }
}
