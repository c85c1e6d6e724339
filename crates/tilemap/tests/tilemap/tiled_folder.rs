//! A folder of Tiled's files in memory, round a map of 4 by 4 cells that are each 4 pixels square.

use glam::Vec2;
use image::{ImageFormat, Rgba, RgbaImage};
use std::collections::BTreeMap;
use std::io::{self, Cursor};
use wickmoor_tilemap::geometry::Outline;
use wickmoor_tilemap::{MapData, MapError, Properties};

const MAP_PATH: &str = "game/maps/map.tmx";

/// The files beside a map, by their paths from the map's folder.
#[derive(Clone)]
pub(crate) struct Folder(BTreeMap<String, Vec<u8>>);

impl Folder {
    /// A folder with `sheet.png`, of 3 by 2 tiles, and `tree.png`, which is 2 cells wide and 3 high.
    pub(crate) fn new() -> Folder {
        Folder(BTreeMap::new()).with("sheet.png", png(12, 8)).with("tree.png", png(8, 12))
    }

    pub(crate) fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Folder {
        self.0.insert(wickmoor_tilemap::resolve_path(MAP_PATH, name), bytes.into());
        self
    }

    pub(crate) fn try_read(&self, text: &str) -> Result<MapData, MapError> {
        let paths: Vec<&str> = self.0.keys().map(String::as_str).collect();
        MapData::read_among(MAP_PATH, text, &paths, |path| {
            self.0.get(path).cloned().ok_or(io::Error::from(io::ErrorKind::NotFound))
        })
    }

    /// The map whose second line is `inside`.
    #[track_caller]
    pub(crate) fn read(&self, inside: &str) -> MapData {
        self.try_read(&tmx(inside)).unwrap()
    }
}

/// The text of a map whose second line is `inside`.
pub(crate) fn tmx(inside: &str) -> String {
    format!("<map width='4' height='4' tilewidth='4' tileheight='4'>\n{inside}</map>")
}

/// A picture in which each pixel's red is its x, and its green its y.
pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    let pixels = RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, 0, 255]));
    pixels.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

/// A tileset of `sheet.png`, with the ids 1 to 6 in the map.
pub(crate) fn sheet(inside: &str) -> String {
    let image = "<image source='sheet.png' width='12' height='8'/>";
    format!("<tileset firstgid='1' tilewidth='4' tileheight='4'>{image}{inside}</tileset>")
}

/// A tileset of `tree.png`, with the id 7 in the map. The lowest third of its left half is a collision shape.
pub(crate) fn tree(attributes: &str, inside: &str) -> String {
    format!(
        "<tileset firstgid='7' {attributes}>{inside}<tile id='0'><image source='tree.png' width='8' height='12'/>\
         <objectgroup><object name='trunk' y='8' width='4' height='4'/></objectgroup></tile></tileset>"
    )
}

/// A layer whose only tile is in the cell (1, 3).
pub(crate) fn layer_of(attributes: &str, gid: u32) -> String {
    format!("<layer {attributes}><data encoding='csv'>{}{gid},0,0</data></layer>", "0,".repeat(13))
}

/// Each property as `name=value`.
pub(crate) fn listed(properties: &Properties) -> Vec<String> {
    properties.iter().map(|property| format!("{}={}", property.name, property.value)).collect()
}

/// An outline's left, top, right and bottom, to a thousandth of a tile.
pub(crate) fn edges(outline: &Outline) -> [f32; 4] {
    let rounded = |corner: Vec2| (corner * 1000.0).round() / 1000.0;
    let min = rounded(outline.bounds().min);
    let max = rounded(outline.bounds().max);
    [min.x, min.y, max.x, max.y]
}

pub(crate) fn rendered(map: &MapData) -> RgbaImage {
    image::load_from_memory(&map.render_png().unwrap()).unwrap().into_rgba8()
}
