//! LDtk's projects, which are only read.
//!
//! `project` reads a project's `definitions` and lists its levels, once. `level` then makes a map of any one of them,
//! with `tile_layers` and `entities` (and their `fields` and `pieces`). Those number their tiles in a `catalogue`.
//! `instances` has the shapes of a level's JSON, and `text` knows where each part is in its file.

mod catalogue;
mod definitions;
mod entities;
mod error;
mod fields;
mod instances;
mod level;
mod pieces;
mod project;
mod text;
mod tile_layers;

use super::json;
use super::span::Span;
use crate::grid::Grid;
use crate::model::{Conversion, EditError, MapData, MapDocument, MapEdit};
use crate::tile::{EMPTY, unflipped};
use glam::IVec2;
pub(super) use project::read;
use std::collections::BTreeMap;

const EDITOR: &str = "LDtk";

/// Whether a text is meant to be an LDtk project, or one of its levels.
pub(super) fn recognises(text: &str) -> bool {
    json::is_object_with(text, &["\"LDtk Project JSON\"", "\"jsonVersion\"", "\"layerInstances\""])
}

/// What is kept of a level.
#[derive(Debug)]
struct LdtkDocument {
    /// For each of the map's tiles, its IntGrid value, or else one more than its id in its tileset.
    written_numbers: BTreeMap<i32, i32>,
}

impl MapDocument for LdtkDocument {
    fn format_name(&self) -> &'static str {
        EDITOR
    }

    fn unread_object_count(&self) -> usize {
        0
    }

    fn tile_span(&self, _layer: usize, _cell: IVec2) -> Option<Span> {
        None
    }

    fn tiles_as_written(&self, map: &MapData, layer: usize) -> Grid<i32> {
        let written = |tile| self.written_numbers.get(&unflipped(tile)).copied().unwrap_or(0);
        map.layers[layer].tiles.map(|tile| if tile == EMPTY { 0 } else { written(tile) })
    }

    fn edit(&self, _map: &MapData, _text: &str, _edit: &MapEdit) -> Result<String, EditError> {
        Err(EditError::Unsupported)
    }

    fn to_tmx(&self, _rebase: &dyn Fn(&str) -> String) -> Option<Conversion> {
        None
    }
}
