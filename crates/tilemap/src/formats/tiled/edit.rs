//! The splices that move and resize objects, and add layers.

use super::document::TiledDocument;
use super::element::Element;
use super::splices::SourceText;
use super::tile_data::{NO_GID, encode_gids};
use super::xml::escape;
use crate::model::EditError;
use glam::{IVec2, Vec2};
use wickmoor_base::text::Splice;

/// An object's position is written to the nearest thousandth of a pixel.
const POSITION_STEPS_PER_PIXEL: f32 = 1000.0;
/// The attributes of `<data>` that say how its tiles are written.
const ENCODING_ATTRIBUTES: [&str; 2] = ["encoding", "compression"];

/// Moves an object. A coordinate that does not change is left as it is written.
pub(super) fn move_object(document: &TiledDocument, source: SourceText, object: usize, by_tiles: Vec2) -> Vec<Splice> {
    let element = document.object_element(object);
    let exact = document.objects[object].position_in_pixels + by_tiles * document.cell_size_in_pixels;
    let position = (exact * POSITION_STEPS_PER_PIXEL).round() / POSITION_STEPS_PER_PIXEL;
    let mut splices = Vec::new();
    if by_tiles.x != 0.0 {
        splices.push(source.set_number(element, "x", position.x));
    }
    if by_tiles.y != 0.0 {
        splices.push(source.set_number(element, "y", position.y));
    }
    splices
}

/// Gives an object a size, to the nearest pixel.
pub(super) fn resize_object(
    document: &TiledDocument,
    source: SourceText,
    object: usize,
    size_in_tiles: Vec2,
) -> Vec<Splice> {
    let element = document.object_element(object);
    let size = (size_in_tiles * document.cell_size_in_pixels).round();
    vec![source.set_number(element, "width", size.x), source.set_number(element, "height", size.y)]
}

/// Adds an empty layer above the highest layer of tiles, encoded as that one is. There must be such a layer.
pub(super) fn add_layer(
    document: &TiledDocument,
    source: SourceText,
    size: IVec2,
    name: &str,
) -> Result<Vec<Splice>, EditError> {
    let Some(highest) = document.layers.last() else { return Err(EditError::Unsupported) };
    let below = document.root.descendant(&highest.address);
    let Some(data) = below.child("data") else { return Err(EditError::Unsupported) };
    let Ok(id) = document.root.number::<u16>("nextlayerid", 0) else { return Err(EditError::Unsupported) };
    let mut layer = NewLayer { id, name, size, model_data: data, tiles: None };
    if !document.is_infinite {
        layer.tiles = Some(encode_gids(source, data, &vec![NO_GID; size.element_product() as usize], size.x));
    }
    let mut splices =
        vec![Splice::insert(below.span.end, if source.is_json { layer.to_json() } else { layer.to_xml() })];
    if id > 0 {
        splices.push(source.set_number(&document.root, "nextlayerid", u32::from(id) + 1));
    }
    Ok(splices)
}

/// Encoded tiles as a JSON value: a list for CSV, and otherwise a string.
pub(super) fn tiles_as_json(data: &Element, encoded: &str) -> String {
    if data.get("encoding") == Some("csv") { format!("[{encoded}]") } else { format!("\"{encoded}\"") }
}

/// An empty layer that is about to be written.
struct NewLayer<'a> {
    id: u16,
    name: &'a str,
    size: IVec2,
    /// The `<data>` whose encoding it copies.
    model_data: &'a Element,
    /// Its encoded tiles. A layer of an infinite map has none.
    tiles: Option<String>,
}

impl NewLayer<'_> {
    fn to_json(&self) -> String {
        let mut fields = String::new();
        for key in ENCODING_ATTRIBUTES {
            if let Some(value) = self.model_data.get(key) {
                fields += &format!("\"{key}\":\"{value}\", ");
            }
        }
        match &self.tiles {
            Some(tiles) => fields += &format!("\"data\":{}", tiles_as_json(self.model_data, tiles)),
            None => fields += "\"chunks\":[]",
        }
        format!(
            ",\n{{{fields}, \"height\":{height}, \"id\":{id}, \"name\":{name}, \"opacity\":1, \"type\":\"tilelayer\", \
             \"visible\":true, \"width\":{width}, \"x\":0, \"y\":0}}",
            id = self.id,
            name = serde_json::Value::from(self.name),
            width = self.size.x,
            height = self.size.y,
        )
    }

    fn to_xml(&self) -> String {
        let mut attributes = String::new();
        for key in ENCODING_ATTRIBUTES {
            if let Some(value) = self.model_data.get(key) {
                attributes += &format!(" {key}=\"{value}\"");
            }
        }
        format!(
            "\n <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\">\
             \n  <data{attributes}>{tiles}</data>\n </layer>",
            id = self.id,
            name = escape(self.name),
            width = self.size.x,
            height = self.size.y,
            tiles = self.tiles.as_deref().unwrap_or(""),
        )
    }
}
