//! Writing a map of any format as TMX, or as a grid of numbers.

use crate::formats::{numbered_tmx, read_number_grid};
use crate::grid::Grid;
use crate::model::{Conversion, ConvertError, LayerAppearance, LayerContent, MapData};
use crate::tile::{EMPTY, unflipped};

impl MapData {
    /// The map as TMX, with its layers in CSV. `rebase` respells each path that the map names.
    ///
    /// A map of numbers alone gets a tileset of numbered squares, and needs no other file.
    pub fn to_tmx(&self, rebase: &dyn Fn(&str) -> String) -> Result<Conversion, ConvertError> {
        if let Some(conversion) = self.document.to_tmx(rebase) {
            return Ok(conversion);
        }
        let text = numbered_tmx(self.size, &self.layers)?;
        let mut left_out = Vec::new();
        self.note_all_but_grids(&mut left_out);
        Ok(Conversion { text, left_out })
    }

    /// One layer as rows of numbers: the layer of this name, or the lowest.
    pub fn to_number_grid(&self, layer_name: Option<&str>, separator: &str) -> Result<Conversion, ConvertError> {
        let Some(chosen) = self.layers.iter().position(|layer| layer_name.is_none_or(|name| name == layer.name)) else {
            return Err(ConvertError::NoSuchLayer(self.layers.iter().map(|layer| layer.name.clone()).collect()));
        };
        let original = &self.layers[chosen].tiles;
        let has_flips = self.capabilities.flip_tiles;
        let tiles = original.map(|tile| if has_flips && tile != EMPTY { unflipped(tile) } else { tile });
        let mut left_out = Vec::new();
        if tiles != *original {
            left_out.push("flips".to_owned());
        }
        for (index, layer) in self.layers.iter().enumerate() {
            if index != chosen {
                left_out.push(format!("the layer `{}` (choose with --layer)", layer.name));
            }
        }
        self.note_all_but_grids(&mut left_out);
        Ok(Conversion { text: unambiguous_text(&tiles, separator), left_out })
    }

    /// Notes the things that no grid of numbers holds, if there are any.
    fn note_all_but_grids(&self, left_out: &mut Vec<String>) {
        if self.object_count() > 0 {
            left_out.push(format!("{} objects", self.object_count()));
        }
        let loose_tile_count: usize = self.layers.iter().map(|layer| layer.loose_tiles.len()).sum();
        if loose_tile_count > 0 {
            left_out.push(format!("{loose_tile_count} tiles that are stacked or off the grid"));
        }
        for layer in &self.stack {
            if matches!(layer.content, LayerContent::Image(Some(_))) {
                left_out.push(format!("the picture `{}`", layer.name));
            }
        }
        if self.has_own_art() {
            left_out.push("tilesets".to_owned());
        }
        let mut tile_layers = self.stack.iter().filter(|layer| matches!(layer.content, LayerContent::Tiles(_)));
        if self.background.is_some() || tile_layers.clone().any(|layer| layer.appearance != LayerAppearance::PLAIN) {
            left_out.push("how layers are shown".to_owned());
        }
        if !self.properties.is_empty() || tile_layers.any(|layer| !layer.properties.is_empty()) {
            left_out.push("properties".to_owned());
        }
    }
}

/// A grid as text, with a row on each line and `separator` between the numbers.
pub fn grid_to_text(tiles: &Grid<i32>, separator: &str) -> String {
    let mut text = String::new();
    for row in tiles.rows() {
        let numbers: Vec<String> = row.iter().map(i32::to_string).collect();
        text += &numbers.join(separator);
        text.push('\n');
    }
    text
}

/// A grid as text, with its size above it if the rows alone could be misread.
fn unambiguous_text(tiles: &Grid<i32>, separator: &str) -> String {
    let rows = grid_to_text(tiles, separator);
    if read_number_grid(&rows).is_ok_and(|read_back| read_back == *tiles) {
        return rows;
    }
    format!("width={} height={}\n{rows}", tiles.size().x, tiles.size().y)
}
