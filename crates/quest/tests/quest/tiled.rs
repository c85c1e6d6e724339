//! Small Tiled maps, and the scenes that they compile to.

use crate::support::{MINE, source};
use glam::{Vec2, vec2};
use image::{ImageFormat, Rgba, RgbaImage};
use std::io::Cursor;
use wickmoor_quest::tables::{Rect, Scene, Solid, Tables};
use wickmoor_quest::{Quest, Report, Source};

pub(crate) const MAP: &str = "maps/s.tmx";

/// The global id of an opaque tile of which nothing is said.
pub(crate) const PLAIN: u32 = 1;
/// The global id of a tile that is 1 by 3 cells, and see-through at its corner.
pub(crate) const TREE: u32 = 11;
/// The global id of the same picture, with a collision shape that fills the left half of its lowest cell.
pub(crate) const SOLID_TREE: u32 = 12;

/// A map of 8 by 8 cells of 10 pixels. `tiles` describes any of the four tiles of its first tileset.
pub(crate) fn map(tiles: &str, layers: &str) -> String {
    format!(
        r#"<map width="8" height="8" tilewidth="10" tileheight="10" orientation="orthogonal">
        <tileset firstgid="1" name="ground" tilewidth="10" tileheight="10" tilecount="4" columns="4">
        <image source="ground.png" width="40" height="10"/>{tiles}</tileset>
        <tileset firstgid="11" name="trees" tilewidth="10" tileheight="30" tilecount="2" columns="0">
        <tile id="0"><image source="tree.png" width="10" height="30"/></tile>
        <tile id="1"><image source="tree.png" width="10" height="30"/>
        <objectgroup><object x="0" y="20" width="5" height="10"/></objectgroup></tile></tileset>
        {layers}</map>"#
    )
}

pub(crate) fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// A layer of tiles that is empty but for these, each given by its column, its row and its global id.
pub(crate) fn layer(attributes: &str, inside: &str, tiles: &[(usize, usize, u32)]) -> String {
    let mut cells = vec!["0".to_owned(); 64];
    for &(x, y, id) in tiles {
        cells[y * 8 + x] = id.to_string();
    }
    format!(r#"<layer {attributes}>{inside}<data encoding="csv">{}</data></layer>"#, cells.join(","))
}

pub(crate) fn objects(name: &str, inside: &str) -> String {
    format!(r#"<objectgroup name="{name}">{inside}</objectgroup>"#)
}

fn png(width: u32, height: u32, is_opaque: bool) -> Vec<u8> {
    let alpha_at = |x, y| if is_opaque || x + y > 0 { 255 } else { 0 };
    let mut bytes = Cursor::new(Vec::new());
    let pixels = RgbaImage::from_fn(width, height, |x, y| Rgba([9, 9, 9, alpha_at(x, y)]));
    pixels.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// The small quest with these files, and the pictures that [`map`] needs.
pub(crate) fn with_pictures(files: &[(&str, &str)]) -> Source {
    let mut source = source(files);
    source.insert("maps/ground.png", &png(40, 10, true));
    source.insert("maps/tree.png", &png(10, 30, false));
    source
}

/// A quest that has no error, with its warnings.
pub(crate) struct Compiled {
    pub tables: Tables,
    pub report: Report,
}

impl Compiled {
    #[track_caller]
    pub(crate) fn new(source: Source) -> Compiled {
        let checked = Quest::check(source);
        let Some(quest) = checked.quest else { panic!("{}", checked.report) };
        Compiled { tables: quest.tables().clone(), report: checked.report }
    }

    /// The quest whose scene `s` plays a map, and has these further lines.
    #[track_caller]
    pub(crate) fn of_map(map: &str, lines: &str) -> Compiled {
        let scene = format!("scene s {{ map \"{MAP}\"; marker gate 0 0; hero me at=gate\n{lines}\n}}");
        Compiled::of_quest(map, &scene)
    }

    #[track_caller]
    pub(crate) fn of_quest(map: &str, quest: &str) -> Compiled {
        Compiled::new(with_pictures(&[(MINE, quest), (MAP, map)]))
    }

    #[track_caller]
    pub(crate) fn named(&self, name: &str) -> &Scene {
        &self.tables[self.tables.scene_named(name).unwrap()]
    }

    #[track_caller]
    pub(crate) fn scene(&self) -> &Scene {
        self.named("s")
    }

    #[track_caller]
    pub(crate) fn marker(&self, name: &str) -> Rect {
        self.scene().markers[&self.tables.marker_named(name).unwrap()]
    }

    /// Where a scene's hero starts.
    pub(crate) fn start_of(&self, scene: &str) -> Option<Vec2> {
        let scene = self.named(scene);
        Some(scene.markers[&scene.hero_at?].middle())
    }

    /// How solid a point is, by its cell and by the shapes.
    pub(crate) fn solid_at(&self, x: f32, y: f32) -> Solid {
        let scene = self.scene();
        let layers: Vec<_> = scene.layout.grids().cloned().collect();
        let of_cell = scene.solid(&self.tables, &layers, vec2(x, y).as_ivec2());
        let shapes = scene.shapes.iter().filter(|shape| shape.outline.contains(vec2(x, y)));
        shapes.map(|shape| shape.solid).fold(of_cell, Solid::max)
    }

    /// The messages of the warnings that have this code.
    pub(crate) fn warnings(&self, code: &str) -> Vec<&str> {
        let with_code = self.report.warnings.iter().filter(|warning| warning.code.as_str() == code);
        with_code.map(|warning| warning.message.as_str()).collect()
    }
}
