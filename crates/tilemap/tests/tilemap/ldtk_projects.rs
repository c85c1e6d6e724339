//! Small LDtk projects, built piece by piece, and short ways to read them.

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};
use std::io::{self, Cursor};
use wickmoor_tilemap::{MapData, MapWorld, WorldError};

pub(crate) const PATH: &str = "maps/game.ldtk";
pub(crate) const TILESET: i32 = 1;
pub(crate) const ICONS: i32 = 2;
pub(crate) const GROUND: i32 = 10;

/// `base` with the members of `changes` in place of its own.
pub(crate) fn with(mut base: Value, changes: Value) -> Value {
    for (key, value) in changes.as_object().unwrap() {
        base[key] = value.clone();
    }
    base
}

/// A project whose cells are 4 pixels each way, as are the 3 by 2 tiles of its tileset.
pub(crate) fn project(levels: &[Value]) -> Value {
    let tileset = json!({
        "uid": TILESET, "identifier": "Cave", "relPath": "../art/cave.png", "pxWid": 12, "pxHei": 8, "tileGridSize": 4,
        "enumTags": [{ "enumValueId": "Wall", "tileIds": [1] }],
        "customData": [{ "tileId": 1, "data": "solid = low\nabove" }, { "tileId": 2, "data": "{\"spawn\": \"bat\"}" }],
    });
    let icons =
        json!({ "uid": ICONS, "identifier": "Icons", "relPath": null, "pxWid": 8, "pxHei": 8, "tileGridSize": 4 });
    let ground = json!({
        "uid": GROUND,
        "intGridValues": [
            { "value": 2, "identifier": "water", "color": "#0000FF", "groupUid": 7 },
            { "value": 1, "identifier": "rock", "color": "#FF0000", "groupUid": 0 },
        ],
        "intGridValuesGroups": [{ "uid": 7, "identifier": "Obstacles" }],
    });
    json!({
        "jsonVersion": "1.5.3", "defaultGridSize": 4, "worldLayout": "Free", "levels": levels, "worlds": [],
        "defs": { "layers": [ground], "entities": [], "tilesets": [tileset, icons] },
    })
}

/// A level of 3 by 2 cells. Its top layer comes first.
pub(crate) fn level(name: &str, layers: &[Value]) -> Value {
    json!({
        "identifier": name, "iid": format!("iid-{name}"), "worldX": 0, "worldY": 0, "pxWid": 12, "pxHei": 8,
        "__bgColor": "#00FF00", "bgRelPath": null, "externalRelPath": null, "layerInstances": layers,
    })
}

pub(crate) fn layer(name: &str, kind: &str, members: Value) -> Value {
    let plain = json!({
        "__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 4, "__opacity": 1,
        "__tilesetDefUid": TILESET, "layerDefUid": GROUND, "visible": true,
    });
    with(plain, members)
}

/// The tile with this id, at this pixel of its layer.
pub(crate) fn tile(id: i32, x: i32, y: i32) -> Value {
    json!({ "px": [x, y], "src": [id % 3 * 4, id / 3 * 4], "f": 0, "t": id, "a": 1 })
}

pub(crate) fn entity(kind: &str, members: Value) -> Value {
    let plain = json!({
        "__identifier": kind, "iid": "one", "defUid": 20, "px": [4, 4], "width": 4, "height": 4, "__pivot": [0, 0],
        "__tile": null, "fieldInstances": [],
    });
    with(plain, members)
}

pub(crate) fn text_of(project: &Value) -> String {
    serde_json::to_string_pretty(project).unwrap()
}

/// The tileset's picture, in which each pixel's red and green say where it is.
pub(crate) fn read_file(path: &str) -> io::Result<Vec<u8>> {
    if path != "art/cave.png" {
        return Err(io::ErrorKind::NotFound.into());
    }
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_fn(12, 8, |x, y| Rgba([x as u8, y as u8, 0, 255])).write_to(&mut png, ImageFormat::Png).unwrap();
    Ok(png.into_inner())
}

#[track_caller]
pub(crate) fn world_of(project: &Value) -> MapWorld {
    MapWorld::read(PATH, &text_of(project), &[]).unwrap()
}

pub(crate) fn try_first_level(text: &str) -> Result<MapData, WorldError> {
    let world = MapWorld::read(PATH, text, &[]).map_err(|error| WorldError { file: PATH.to_owned(), error })?;
    world.read_map(0, read_file)
}

#[track_caller]
pub(crate) fn first_level(project: &Value) -> MapData {
    try_first_level(&text_of(project)).unwrap()
}

/// The one level of a project, which has these layers.
#[track_caller]
pub(crate) fn map_of(layers: &[Value]) -> MapData {
    first_level(&project(&[level("Hall", layers)]))
}
