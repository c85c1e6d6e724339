//! Tiled's orthogonal maps, as TMX or TMJ.
//!
//! `parse` reads either into one tree of `element`s, with `xml` or `json`, so that one reader and one editor serve
//! both. `read` makes a map of the tree: its `stack` of layers, the `layers` of tiles with their `tile_data`, each
//! `tileset` with its `tiles`, and each `object` with its `template`. These share `resources`: the `pictures`, and the
//! `classes` of the `project`.
//!
//! The tree is kept in a `document`. From that, `edit` and `paint` make the `splices` that change the text, and `tmx`
//! writes the map anew.

mod classes;
mod colour;
mod document;
mod edit;
mod element;
mod error;
mod json;
mod layers;
mod object;
mod paint;
mod painted_area;
mod parse;
mod pictures;
mod project;
mod read;
mod resources;
mod shape;
mod sheet;
mod splices;
mod stack;
mod template;
mod tile_data;
mod tiles;
mod tileset;
mod tmx;
mod wang;
mod xml;

use super::importer::{Importer, NamedFiles};
use super::span::Span;
use crate::grid::Grid;
use crate::model::{Canvas, Conversion, EditError, MapData, MapDocument, MapEdit, MapError};
use crate::tile::{EMPTY, unflipped};
use document::TiledDocument;
use glam::IVec2;
use splices::SourceText;
pub(crate) use tmx::numbered_tmx;

const XML_BEGINNINGS: [&str; 4] = ["<?xml", "<map", "<!", "<tileset"];
/// A JSON object with one of these keys is taken to be Tiled's.
const TELLING_JSON_KEYS: [&str; 3] = ["\"layers\"", "\"tilewidth\"", "\"compressionlevel\""];

/// The importer of Tiled's maps.
pub(super) struct TiledImporter;

impl Importer for TiledImporter {
    fn extensions(&self) -> &'static [&'static str] {
        &["tmx", "tmj"]
    }

    fn names_other_files(&self) -> bool {
        true
    }

    fn recognises(&self, text: &str) -> bool {
        let text = text.trim_start();
        match text.strip_prefix('{') {
            Some(inside) => {
                inside.trim_start().starts_with('"') && TELLING_JSON_KEYS.iter().any(|key| text.contains(key))
            }
            None => XML_BEGINNINGS.iter().any(|beginning| text.starts_with(beginning)),
        }
    }

    fn read(&self, path: &str, text: &str, files: &mut NamedFiles) -> Result<MapData, MapError> {
        read::read_map(path, text, files).map_err(|fault| fault.located_in(text))
    }
}

impl MapDocument for TiledDocument {
    fn format_name(&self) -> &'static str {
        "Tiled"
    }

    fn unread_object_count(&self) -> usize {
        0
    }

    fn tile_span(&self, _layer: usize, _cell: IVec2) -> Option<Span> {
        None
    }

    fn tiles_as_written(&self, map: &MapData, layer: usize) -> Grid<i32> {
        map.layers[layer].tiles.map(|tile| if tile == EMPTY { 0 } else { unflipped(tile) + 1 })
    }

    fn edit(&self, map: &MapData, text: &str, edit: &MapEdit) -> Result<String, EditError> {
        let source = SourceText::new(text);
        let splices = match *edit {
            MapEdit::SetTiles { layers, object_shift } => {
                paint::set_tiles(self, source, map, layers, object_shift).map_err(EditError::does_not_fit)?
            }
            MapEdit::SetTilesRestyled { .. } => return Err(EditError::Unsupported),
            MapEdit::AddLayer { name } => edit::add_layer(self, source, map.size, name)?,
            MapEdit::RenameLayer { layer, name } => vec![source.set_text(self.layer_element(layer), "name", name)],
            MapEdit::SwapLayers { first, second } => source.swap(self.layer_element(first), self.layer_element(second)),
            MapEdit::RemoveLayer { layer } => vec![source.remove(self.layer_element(layer))],
            MapEdit::MoveObject { object, by_tiles } => edit::move_object(self, source, object, by_tiles),
            MapEdit::ResizeObject { object, size_in_tiles } => edit::resize_object(self, source, object, size_in_tiles),
            MapEdit::RemoveObject { object } => vec![source.remove(self.object_element(object))],
        };
        Ok(wickmoor_base::text::splice(text, splices))
    }

    fn canvas(&self, map: &MapData) -> Canvas {
        self.canvas_of(map)
    }

    fn to_tmx(&self, rebase: &dyn Fn(&str) -> String) -> Option<Conversion> {
        let mut conversion =
            Conversion { text: tmx::document_as_tmx(self, rebase), left_out: self.left_out_of_tree.clone() };
        if !conversion.text.chars().all(xml::is_allowed) {
            conversion.text.retain(xml::is_allowed);
            conversion.left_out.push("control characters".to_owned());
        }
        Some(conversion)
    }
}
