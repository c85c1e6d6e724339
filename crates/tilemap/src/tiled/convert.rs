//! Writing TMX.

use super::Tiled;
use super::data::{csv, gid_of, to_base64, unflipped};
use super::element::Element;
use crate::{EMPTY, Layer};
use image::{ImageFormat, Rgba, RgbaImage};
use std::collections::BTreeSet;

const SWATCH: u32 = 32;
/// Tiles that are offered in Tiled whether or not the map uses them.
const ALWAYS: i32 = 16;
/// Three pixels by five, a row to each octal digit.
const DIGITS: [u32; 10] = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

fn document(map: &Element) -> String {
    let mut xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
    map.to_xml(0, &mut xml);
    xml
}

/// A coloured square with its number on it, as a PNG.
fn swatch(number: i32) -> Vec<u8> {
    let hue = |turn: f32| if number == 0 { 50 } else { (185.0 + 55.0 * (number as f32 * 2.4 + turn).sin()) as u8 };
    let (ground, ink) = (Rgba([hue(0.0), hue(2.1), hue(4.2), 255]), if number == 0 { 200 } else { 35 });
    let digits: Vec<usize> = number.to_string().bytes().map(|digit| usize::from(digit - b'0')).collect();
    let scale = if digits.len() <= 3 { 2 } else { 1 };
    let (left, top) = (SWATCH.saturating_sub((digits.len() as u32 * 4 - 1) * scale) / 2, (SWATCH - 5 * scale) / 2);
    let picture = RgbaImage::from_fn(SWATCH, SWATCH, |x, y| {
        let (x, y) = (x.wrapping_sub(left) / scale, y.wrapping_sub(top) / scale);
        let on = |&digit: &usize| y < 5 && x % 4 < 3 && DIGITS[digit] >> (14 - y * 3 - x % 4) & 1 == 1;
        if digits.get(x as usize / 4).is_some_and(on) { Rgba([ink, ink, ink, 255]) } else { ground }
    });
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).map(|()| png.into_inner()).unwrap_or_default()
}

/// A map that needs no other file. Tile N is the tile with the id N in a tileset of numbered squares.
pub fn grids_as_tmx(layers: &[Layer]) -> Result<String, String> {
    let size = layers.first().map(|layer| layer.tiles.size()).unwrap_or_default();
    let used = layers.iter().flat_map(|layer| layer.tiles.rows().flatten().copied()).filter(|&tile| tile != EMPTY);
    let numbers: BTreeSet<i32> = used.chain(0..ALWAYS).collect();
    if let Some(tile) =
        numbers.iter().find(|&&tile| unflipped(tile.saturating_add(1)) != tile.saturating_add(1) || tile < 0)
    {
        return Err(format!("Tiled has no id for the tile {tile}; its tiles count from 0, with -1 for empty"));
    }
    let tile = |&number: &i32| {
        let data = Element { text: to_base64(&swatch(number)), ..Element::new("data", &[("encoding", &"base64")]) };
        let image = Element::new("image", &[("format", &"png"), ("width", &SWATCH), ("height", &SWATCH)]);
        Element {
            children: vec![Element { children: vec![data], ..image }],
            ..Element::new("tile", &[("id", &number)])
        }
    };
    let cell: [(&str, &dyn ToString); 2] = [("tilewidth", &SWATCH), ("tileheight", &SWATCH)];
    let sides: [(&str, &dyn ToString); 2] = [("width", &size.x), ("height", &size.y)];
    let about: [(&str, &dyn ToString); 4] =
        [("firstgid", &1), ("name", &"numbers"), ("tilecount", &numbers.len()), ("columns", &0)];
    let tileset = Element {
        children: numbers.iter().map(tile).collect(),
        ..Element::new("tileset", &[&about[..], &cell].concat())
    };
    let layer = |(layer, id): (&Layer, u32)| {
        let gids: Vec<u32> = layer.tiles.rows().flatten().map(|&tile| gid_of(tile)).collect();
        let data = Element { text: csv(&gids, size.x as usize), ..Element::new("data", &[("encoding", &"csv")]) };
        let about: [(&str, &dyn ToString); 2] = [("id", &id), ("name", &layer.name)];
        Element { children: vec![data], ..Element::new("layer", &[about, sides].concat()) }
    };
    let next = layers.len() + 1;
    let about: [(&str, &dyn ToString); 4] =
        [("version", &"1.8"), ("orientation", &"orthogonal"), ("renderorder", &"right-down"), ("nextlayerid", &next)];
    let children = [tileset].into_iter().chain(layers.iter().zip(1..).map(layer)).collect();
    Ok(document(&Element { children, ..Element::new("map", &[&about[..], &sides, &cell].concat()) }))
}

fn rebase_paths(element: &mut Element, rebase: &dyn Fn(&str) -> String) {
    let is_file = element.name == "property" && element.get("type") == Some("file");
    for (name, value, _) in element.attributes.iter_mut().filter(|(_, value, _)| !value.is_empty()) {
        if matches!(&name[..], "source" | "template") || is_file && name == "value" {
            *value = rebase(value);
        }
    }
    element.children.iter_mut().for_each(|child| rebase_paths(child, rebase));
}

impl Tiled {
    /// Whether its tiles are still the numbered squares that a grid was converted with.
    pub fn is_numbered(&self) -> bool {
        self.root.each("tileset").all(|set| set.get("name") == Some("numbers") && set.get("source").is_none())
    }

    /// The whole map as TMX with CSV layers, and what had to be left out. `rebase` respells each path that it names.
    pub fn to_tmx(&self, rebase: &dyn Fn(&str) -> String) -> (String, &[String]) {
        let mut root = self.root.clone();
        for layer in &self.layers {
            let element = layer.address.iter().fold(&mut root, |element, &n| &mut element.children[n]);
            let Some(data) = element.children.iter_mut().find(|child| child.name == "data") else { continue };
            let chunks: Vec<Element> = data.each("chunk").cloned().collect();
            *data = Element { children: chunks, ..Element::new("data", &[("encoding", &"csv")]) };
            for (n, block) in layer.blocks.iter().enumerate() {
                let holder = if n < data.children.len() { &mut data.children[n] } else { &mut *data };
                (holder.text, holder.children) = (csv(&block.gids, block.size.x as usize), Vec::new());
            }
        }
        rebase_paths(&mut root, rebase);
        (document(&root), &self.lost)
    }
}
