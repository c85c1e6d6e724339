//! Writing a whole TMX file: of a Tiled map, or of any map's layers of numbers.

use super::document::{Chunk, TiledDocument};
use super::element::Element;
use super::tile_data::{encode_csv, gid_of};
use super::xml::write_document;
use crate::model::{ConvertError, TileLayer};
use crate::placeholders::{SIDE_IN_PIXELS, square_png, tile_numbers};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::IVec2;

/// The name of the tileset of numbered squares.
const PLACEHOLDER_TILESET_NAME: &str = "numbers";

/// Whether a `<tileset>` is the one that [`numbered_tmx`] writes.
pub(super) fn is_placeholder_tileset(tileset: &Element) -> bool {
    tileset.get("name") == Some(PLACEHOLDER_TILESET_NAME) && tileset.get("source").is_none()
}

/// A map of these layers that needs no other file. Tile N is the one with the id N in a tileset of numbered squares.
pub(crate) fn numbered_tmx(size: IVec2, layers: &[TileLayer]) -> Result<String, ConvertError> {
    let squares: Vec<Element> = tile_numbers(layers)?.into_iter().map(numbered_square).collect();
    let tileset = Element::new("tileset")
        .with_attribute("firstgid", 1)
        .with_attribute("name", PLACEHOLDER_TILESET_NAME)
        .with_attribute("tilecount", squares.len())
        .with_attribute("columns", 0)
        .with_attribute("tilewidth", SIDE_IN_PIXELS)
        .with_attribute("tileheight", SIDE_IN_PIXELS)
        .with_children(squares);
    let mut children = vec![tileset];
    for (index, layer) in layers.iter().enumerate() {
        let gids: Vec<u32> = layer.tiles.cells().iter().map(|&tile| gid_of(tile)).collect();
        let element = Element::new("layer")
            .with_attribute("id", index + 1)
            .with_attribute("name", &layer.name)
            .with_attribute("width", size.x)
            .with_attribute("height", size.y)
            .with_children(vec![csv_data().with_text(encode_csv(&gids, size.x))]);
        children.push(element);
    }
    let map = Element::new("map")
        .with_attribute("version", "1.8")
        .with_attribute("orientation", "orthogonal")
        .with_attribute("renderorder", "right-down")
        .with_attribute("nextlayerid", layers.len() + 1)
        .with_attribute("width", size.x)
        .with_attribute("height", size.y)
        .with_attribute("tilewidth", SIDE_IN_PIXELS)
        .with_attribute("tileheight", SIDE_IN_PIXELS)
        .with_children(children);
    Ok(write_document(&map))
}

/// A `<tile>` with its picture embedded.
fn numbered_square(number: i32) -> Element {
    let png = BASE64_STANDARD.encode(square_png(number));
    let data = Element::new("data").with_attribute("encoding", "base64").with_text(png);
    let image = Element::new("image")
        .with_attribute("format", "png")
        .with_attribute("width", SIDE_IN_PIXELS)
        .with_attribute("height", SIDE_IN_PIXELS)
        .with_children(vec![data]);
    Element::new("tile").with_attribute("id", number).with_children(vec![image])
}

fn csv_data() -> Element {
    Element::new("data").with_attribute("encoding", "csv")
}

/// A whole Tiled map, with its layers in CSV. `rebase` respells each path that it names.
pub(super) fn document_as_tmx(document: &TiledDocument, rebase: &dyn Fn(&str) -> String) -> String {
    let mut root = document.root.clone();
    for layer in &document.layers {
        let element = root.descendant_mut(&layer.address);
        if let Some(data) = element.children.iter_mut().find(|child| child.name == "data") {
            *data = recoded_as_csv(data, &layer.chunks);
        }
    }
    rebase_paths(&mut root, rebase);
    write_document(&root)
}

/// The `<data>` that these chunks were read from, in CSV.
fn recoded_as_csv(data: &Element, chunks: &[Chunk]) -> Element {
    if data.child("chunk").is_none()
        && let [whole_layer] = chunks
    {
        return csv_data().with_text(encode_csv(&whole_layer.gids, whole_layer.size.x));
    }
    let mut children = Vec::new();
    for (element, chunk) in data.children_named("chunk").zip(chunks) {
        let csv = encode_csv(&chunk.gids, chunk.size.x);
        children.push(Element { attributes: element.attributes.clone(), ..Element::new("chunk").with_text(csv) });
    }
    csv_data().with_children(children)
}

fn rebase_paths(element: &mut Element, rebase: &dyn Fn(&str) -> String) {
    let is_file_property = matches!(element.name.as_str(), "property" | "item") && element.get("type") == Some("file");
    for attribute in &mut element.attributes {
        let is_path = match attribute.name.as_str() {
            "source" | "template" | "target" => true,
            "value" => is_file_property,
            _ => false,
        };
        if is_path && !attribute.value.is_empty() {
            attribute.value = rebase(&attribute.value);
        }
    }
    for child in &mut element.children {
        rebase_paths(child, rebase);
    }
}
