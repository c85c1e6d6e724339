//! Changing a map by splicing its text, so that all that we do not understand stays as it was.

use super::data::{self, gid_of, tile_of};
use super::element::{Element, escaped, is_json};
use super::{Block, CHUNK, TileLayer, Tiled};
use crate::{EMPTY, Grid, Splice, splice};
use glam::{IVec2, Vec2};

impl Tiled {
    pub(crate) fn with_tiles(&self, text: &str, layers: &[Grid<i32>], shift: IVec2) -> Result<String, String> {
        let size = layers.first().map_or(self.size, Grid::size);
        let resized = size != self.size || shift != IVec2::ZERO;
        if resized && self.infinite {
            return Err("it is an infinite map, which is as large as its chunks; paint further out in Tiled".into());
        }
        let mut splices = Vec::new();
        let state_size = |it: &Element| [it.set(text, "width", size.x), it.set(text, "height", size.y)];
        for (layer, tiles) in self.layers.iter().zip(layers).filter(|(layer, tiles)| layer.tiles != **tiles) {
            let element = self.element(&layer.address);
            let Some(data) = element.child("data") else {
                return Err(format!("its layer `{}` has no data", layer.name));
            };
            if resized {
                let gids: Vec<u32> = tiles.rows().flatten().map(|&tile| gid_of(tile)).collect();
                splices.push(data.fill(data::encode(text, data, &gids, size.x as usize)));
                splices.extend(state_size(element));
            } else {
                self.repaint(text, layer, data, tiles, &mut splices);
            }
        }
        if resized {
            splices.extend(state_size(&self.root));
            splices.extend((0..self.objects.len()).flat_map(|n| self.moved(text, n, shift.as_vec2())));
        }
        Ok(splice(text, splices))
    }

    fn repaint(&self, text: &str, layer: &TileLayer, data: &Element, tiles: &Grid<i32>, splices: &mut Vec<Splice>) {
        let gid =
            |at: IVec2, old: u32| tiles.get(at - self.origin).filter(|&tile| tile != tile_of(old)).map_or(old, gid_of);
        let mut covered = tiles.map(|tile| tile == EMPTY);
        for (block, holder) in layer.blocks.iter().zip(data.each("chunk").chain([data])) {
            let new: Vec<u32> = block.cells().zip(&block.gids).map(|(at, &old)| gid(at, old)).collect();
            block.cells().for_each(|at| covered.set(at - self.origin, true));
            if new != block.gids {
                splices.extend(data::recode(text, data, holder, [&block.gids, &new], block.size.x as usize));
            }
        }
        let size = layer.blocks.first().map_or(CHUNK, |block| block.size);
        let uncovered = covered.iter().filter(|&(_, covered)| !covered && self.infinite);
        let corners: std::collections::BTreeSet<_> =
            uncovered.map(|(at, _)| ((at + self.origin).div_euclid(size) * size).to_array()).collect();
        let chunk = |[x, y]: [i32; 2]| {
            let gids: Vec<u32> =
                Block { corner: IVec2::new(x, y), size, gids: Vec::new() }.cells().map(|at| gid(at, 0)).collect();
            let (inside, [width, height]) = (data::encode(text, data, &gids, size.x as usize), size.to_array());
            let inside_json =
                if data.get("encoding") == Some("csv") { format!("[{inside}]") } else { format!("\"{inside}\"") };
            if is_json(text) {
                format!("\n{{\"data\":{inside_json}, \"height\":{height}, \"width\":{width}, \"x\":{x}, \"y\":{y}}}")
            } else {
                format!("\n   <chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{inside}</chunk>")
            }
        };
        let (chunks, comma): (Vec<String>, _) =
            (corners.into_iter().map(chunk).collect(), if is_json(text) { "," } else { "" });
        splices.extend((!chunks.is_empty()).then(|| match data.children.last() {
            Some(last) => (last.span.end..last.span.end, format!("{comma}{}", chunks.join(comma))),
            None => data.fill(chunks.join(comma)),
        }));
    }

    fn moved(&self, text: &str, object: usize, by: Vec2) -> Vec<Splice> {
        let (element, to) =
            (self.element(&self.objects[object].address), self.objects[object].position + by * self.cell);
        let changed = ["x", "y"].into_iter().enumerate().filter(|&(axis, _)| by[axis] != 0.0);
        changed.map(|(axis, name)| element.set(text, name, (to[axis] * 1000.0).round() / 1000.0)).collect()
    }

    /// `by` is in tiles.
    pub fn with_object_moved(&self, text: &str, object: usize, by: Vec2) -> String {
        splice(text, self.moved(text, object, by))
    }

    /// `size` is in tiles.
    pub fn with_object_sized(&self, text: &str, object: usize, size: Vec2) -> String {
        let (element, size) = (self.element(&self.objects[object].address), (size * self.cell).round());
        splice(text, vec![element.set(text, "width", size.x), element.set(text, "height", size.y)])
    }

    pub fn with_layer_named(&self, text: &str, layer: usize, name: &str) -> String {
        splice(text, vec![self.element(&self.layers[layer].address).set_text(text, "name", name)])
    }

    pub fn with_layers_swapped(&self, text: &str, a: usize, b: usize) -> String {
        let [a, b] = [a, b].map(|layer| self.element(&self.layers[layer].address).span.clone());
        splice(text, vec![(a.clone(), text[b.clone()].to_owned()), (b, text[a].to_owned())])
    }

    pub fn without_object(&self, text: &str, object: usize) -> String {
        splice(text, vec![self.element(&self.objects[object].address).cut(text)])
    }

    pub fn without_layer(&self, text: &str, layer: usize) -> String {
        splice(text, vec![self.element(&self.layers[layer].address).cut(text)])
    }

    /// With an empty layer above the other tile layers. `None` if there are none to go by.
    pub fn with_layer(&self, text: &str, name: &str) -> Option<String> {
        let below = self.element(&self.layers.last()?.address);
        let (data, [width, height]) = (below.child("data")?, self.size.to_array());
        let count = if self.infinite { 0 } else { self.size.element_product() as usize };
        let inside =
            if self.infinite { String::new() } else { data::encode(text, data, &vec![0; count], width as usize) };
        let id = self.root.number::<u16>("nextlayerid", 0).ok()?;
        let given = ["encoding", "compression"].into_iter().filter_map(|key| Some((key, data.get(key)?)));
        let layer = if is_json(text) {
            let how: String = given.map(|(key, value)| format!("\"{key}\":\"{value}\", ")).collect();
            let tiles = match data.text_of("encoding") {
                _ if self.infinite => "\"chunks\":[]".to_owned(),
                "csv" => format!("\"data\":[{inside}]"),
                _ => format!("\"data\":\"{inside}\""),
            };
            format!(
                ",\n{{{how}{tiles}, \"height\":{height}, \"id\":{id}, \"name\":{}, \"opacity\":1, \"type\":\"tilelayer\", \
                 \"visible\":true, \"width\":{width}, \"x\":0, \"y\":0}}",
                serde_json::Value::from(name)
            )
        } else {
            let how: String = given.map(|(key, value)| format!(" {key}=\"{value}\"")).collect();
            format!(
                "\n <layer id=\"{id}\" name=\"{}\" width=\"{width}\" height=\"{height}\">\n  <data{how}>{inside}</data>\n </layer>",
                escaped(name)
            )
        };
        let next = (id > 0).then(|| self.root.set(text, "nextlayerid", u32::from(id) + 1));
        Some(splice(text, next.into_iter().chain([(below.span.end..below.span.end, layer)]).collect()))
    }
}
