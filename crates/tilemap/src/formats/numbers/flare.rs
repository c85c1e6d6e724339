//! Flare's maps: a `[header]`, a `[layer]` for each layer, and other sections that are left as they are.

use super::error::GridFault;
use super::number_grid::{DEFAULT_LAYER_NAME, NumberGrid, NumberLayer};
use super::words::{Row, Side, cells_of};
use crate::formats::span::{excerpt, span_in};
use crate::model::{MAX_TILES, MapError};

const HEADER: &str = "[header]";
const LAYER: &str = "[layer]";
const TILESETS: &str = "[tilesets]";

/// A heading in square brackets, and the lines below it. All its strings are slices of the file's text.
struct Section<'a> {
    heading: &'a str,
    settings: Vec<Setting<'a>>,
    /// The value of `data`, and the lines that have no key.
    rows: Vec<Row>,
}

/// A line of the form `key=value`.
struct Setting<'a> {
    key: &'a str,
    value: &'a str,
}

impl<'a> Section<'a> {
    fn get(&self, key: &str) -> Option<&'a str> {
        self.settings.iter().find(|setting| setting.key == key).map(|setting| setting.value)
    }

    fn add_line(&mut self, text: &str, line: &'a str) {
        let setting = match line.split_once('=') {
            Some((key, value)) => Setting { key: key.trim(), value: value.trim() },
            None => Setting { key: "data", value: line },
        };
        if setting.key != "data" {
            self.settings.push(setting);
            return;
        }
        let row = cells_of(text, setting.value);
        if !row.is_empty() {
            self.rows.push(row);
        }
    }
}

pub(super) fn recognises(text: &str) -> bool {
    text.lines().any(|line| matches!(line.trim(), HEADER | LAYER))
}

/// Reads a text that has been recognised as Flare's.
pub(super) fn read(text: &str) -> Result<NumberGrid, MapError> {
    let mut sections = sections_of(text);
    let mut grid = NumberGrid::default();
    for section in &mut sections {
        match section.heading {
            LAYER => add_layer(text, section, &mut grid)?,
            HEADER | TILESETS => {}
            _ => grid.unread_section_count += 1,
        }
    }
    if grid.layers.is_empty() {
        return Err(GridFault::NoLayers.at(text, span_in(text, sections[0].heading)));
    }
    if let Some(header) = sections.iter().find(|section| section.heading == HEADER) {
        for (key, side) in [("width", Side::Width), ("height", Side::Height)] {
            let Some(value) = header.get(key) else { continue };
            let span = span_in(text, value);
            if !grid.note_side(text, side, &span) {
                return Err(grid.wrong_stated_size(text, &span).at(text, span));
            }
        }
    }
    Ok(grid)
}

fn sections_of(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for line in text.lines().map(str::trim) {
        if line.starts_with('[') && line.ends_with(']') {
            sections.push(Section { heading: line, settings: Vec::new(), rows: Vec::new() });
        } else if let Some(section) = sections.last_mut() {
            section.add_line(text, line);
        }
    }
    sections
}

/// Moves a section's rows into a new layer of `grid`.
fn add_layer(text: &str, section: &mut Section, grid: &mut NumberGrid) -> Result<(), MapError> {
    let heading = span_in(text, section.heading);
    if let Some(format) = section.get("format")
        && format != "dec"
    {
        return Err(GridFault::UnknownLayerFormat(excerpt(format)).at(text, span_in(text, format)));
    }
    if section.rows.is_empty() {
        return Err(GridFault::EmptyLayer.at(text, heading));
    }
    let name = section.get("type").unwrap_or(DEFAULT_LAYER_NAME);
    let layer = NumberLayer::new(text, name, std::mem::take(&mut section.rows))?;
    let size = layer.tiles.size();
    grid.layers.push(layer);
    if size != grid.size() {
        return Err(GridFault::UnevenLayer { size, first_size: grid.size() }.at(text, heading));
    }
    if grid.layers.len() * size.element_product() as usize > MAX_TILES {
        return Err(GridFault::TooManyTiles.at(text, heading));
    }
    Ok(())
}
