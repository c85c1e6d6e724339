//! Flare's maps: a `[header]`, a `[layer]` for each layer, and other sections that are left as they are.

use super::words::{cells, quoted};
use super::{GridError, NumberGrid, Row, Sheet, Span};
use crate::map_file::MAX_TILES;
use crate::text::span_in;

struct Section<'a> {
    name: &'a str,
    keys: Vec<(&'a str, &'a str)>,
    rows: Vec<Row>,
}

impl<'a> Section<'a> {
    fn get(&self, key: &str) -> Option<&'a str> {
        self.keys.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }
}

/// `None` if the text is not Flare's.
pub(super) fn read(text: &str) -> Option<Result<NumberGrid, GridError>> {
    text.lines().any(|line| matches!(line.trim(), "[header]" | "[layer]")).then(|| map(text))
}

fn map(text: &str) -> Result<NumberGrid, GridError> {
    let mut sections: Vec<Section> = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if line.starts_with('[') && line.ends_with(']') {
            sections.push(Section { name: line, keys: Vec::new(), rows: Vec::new() });
        } else if let Some(section) = sections.last_mut() {
            let (key, value) = line.split_once('=').map_or(("data", line), |(key, value)| (key.trim(), value.trim()));
            match key {
                "data" => section.rows.extend(Some(cells(text, value)).filter(|row| !row.is_empty())),
                _ => section.keys.push((key, value)),
            }
        }
    }
    let fault = |part: &str, message: String| GridError::new(text, span_in(text, part), message);
    let objects = sections.iter().filter(|it| !matches!(it.name, "[header]" | "[layer]" | "[tilesets]")).count();
    let mut grid = NumberGrid { objects, ..NumberGrid::default() };
    for layer in sections.iter_mut().filter(|section| section.name == "[layer]") {
        if let Some(format) = layer.get("format").filter(|&format| format != "dec") {
            return Err(fault(format, format!("layers in the format {} are not read; use `dec`", quoted(format))));
        } else if layer.rows.is_empty() {
            return Err(fault(layer.name, "this layer has no rows after `data=`".into()));
        }
        let sheet = Sheet::new(text, layer.get("type").unwrap_or("tiles"), std::mem::take(&mut layer.rows))?;
        let (size, first) = (sheet.tiles.size(), grid.sheets.first().unwrap_or(&sheet).tiles.size());
        if size != first {
            let message =
                format!("this layer has {} rows of {}, and the first {} of {}", size.y, size.x, first.y, first.x);
            return Err(fault(layer.name, message));
        } else if (grid.sheets.len() + 1) * size.element_product() as usize > MAX_TILES {
            return Err(fault(layer.name, format!("a map can have at most {MAX_TILES} tiles in all")));
        }
        grid.sheets.push(sheet);
    }
    if grid.sheets.is_empty() {
        return Err(fault(sections[0].name, "this map has no `[layer]`, and so no tiles".into()));
    }
    let header = sections.iter().find(|section| section.name == "[header]");
    for (axis, key) in ["width", "height"].into_iter().enumerate() {
        let stated: Option<Span> = header.and_then(|header| header.get(key)).map(|value| span_in(text, value));
        if let Some(at) = stated.filter(|at| !grid.state_side(text, axis, at)) {
            return Err(grid.disagreement(text, at));
        }
    }
    Ok(grid)
}
