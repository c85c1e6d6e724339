//! Small Tiled maps, the files that they name, and short ways to read and edit them.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use image::{ImageFormat, Rgba, RgbaImage};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::io::{self, Cursor, Read};
use wickmoor_tilemap::{Grid, MapData, MapEdit, MapError};

/// The layer of every map of [`maps_in_every_encoding`]. The fourth tile is flipped.
const GIDS: [u32; 6] = [1, 2, 0, 0x8000_0002, 1, 1];

pub(crate) const TILESET: &str = r#"<tileset name="set" tilewidth="2" tileheight="2" columns="2">
    <image source="../art/set.png"/>
    <tile id="1" type="lamp"><properties><property name="lit" value="true"/></properties>
    <objectgroup><object x="1" y="0.5" width="1" height="1.5"><ellipse/></object></objectgroup></tile>
    <wangsets><wangset><wangcolor name="sand"/><wangcolor name="grass"/>
    <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/>
    <wangtile tileid="2" wangid="0,2,0,2,0,1,0,1"/></wangset></wangsets></tileset>"#;

const TEMPLATE: &str =
    r#"<template><tileset firstgid="5" source="../sets/set.tsx"/><object name="wick" gid="6"/></template>"#;

/// A picture three tiles wide, where the tileset still says two. Each pixel's red says where it is.
fn tileset_png() -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    let pixels = RgbaImage::from_fn(6, 4, |x, y| Rgba([(y * 10 + x) as u8, 0, 0, 255]));
    pixels.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

fn read_file(path: &str) -> io::Result<Vec<u8>> {
    match path {
        "art/set.png" => Ok(tileset_png()),
        "sets/set.tsx" => Ok(TILESET.into()),
        "maps/lamp.tx" => Ok(TEMPLATE.into()),
        _ => Err(io::ErrorKind::NotFound.into()),
    }
}

pub(crate) fn try_read(text: &str) -> Result<MapData, MapError> {
    MapData::read("maps/map", text, read_file)
}

#[track_caller]
pub(crate) fn read(text: &str) -> MapData {
    try_read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// A map's text after an edit.
#[track_caller]
pub(crate) fn edited(text: &str, edit: MapEdit) -> String {
    read(text).edit(text, &edit).unwrap()
}

pub(crate) fn rows(tiles: &Grid<i32>) -> Vec<&[i32]> {
    tiles.rows().collect()
}

pub(crate) fn layer_names(map: &MapData) -> Vec<&str> {
    map.layers.iter().map(|layer| layer.name.as_str()).collect()
}

/// A finite TMX map of 3 by 2 tiles, whose third line is `inside`.
pub(crate) fn tmx(inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2" infinite="0" nextlayerid="9">
<tileset firstgid="1" source="../sets/set.tsx"/><mystery a="b"/>
{inside}</map>"#
    )
}

/// A finite TMJ map of 3 by 2 tiles, with one layer in a group.
pub(crate) fn tmj(layer: &str) -> String {
    format!(
        r#"{{"mystery":[1], "width":3, "height":2, "tilewidth":2, "tileheight":2, "infinite":false,
"tilesets":[{{"firstgid":1, "source":"..\/sets\/set.tsx"}}], "layers":[{{"type":"group", "layers":[{layer}]}}]}}"#
    )
}

pub(crate) fn compressed_base64(compression: &str, bytes: &[u8]) -> String {
    let compressed = match compression {
        "zlib" => all_bytes(ZlibEncoder::new(bytes, Compression::default())),
        "gzip" => all_bytes(GzEncoder::new(bytes, Compression::default())),
        "zstd" => compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => bytes.to_vec(),
    };
    BASE64_STANDARD.encode(compressed)
}

fn all_bytes(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

/// The text of one of the maps of [`maps_in_every_encoding`].
pub(crate) struct Sample {
    pub text: String,
    pub is_infinite: bool,
}

/// The same layer, called `a`, in every encoding, in XML and JSON, finite and infinite.
pub(crate) fn maps_in_every_encoding() -> Vec<Sample> {
    let mut samples = Vec::new();
    samples.extend(xml_samples("", &GIDS.map(|gid| format!("<tile gid=\"{gid}\"/>")).concat()));
    let csv = GIDS.map(|gid| gid.to_string()).join(", ");
    samples.extend(xml_samples(r#" encoding="csv" compression="""#, &csv));
    samples.extend(json_samples("csv", "", &format!("[{csv}]")));
    for compression in ["", "zlib", "gzip", "zstd"] {
        let base64 = compressed_base64(compression, &GIDS.map(u32::to_le_bytes).concat());
        samples.extend(xml_samples(&format!(r#" encoding="base64" compression="{compression}""#), &base64));
        samples.extend(json_samples("base64", compression, &format!("\"{base64}\"")));
    }
    samples
}

fn xml_samples(attributes: &str, tiles: &str) -> [Sample; 2] {
    let map_of =
        |content: &str| tmx(&format!(r#"<group><layer name="a"><data{attributes}>{content}</data></layer></group>"#));
    let chunk = format!(r#"<chunk x="-3" y="2" width="3" height="2">{tiles}</chunk>"#);
    [
        Sample { text: map_of(tiles), is_infinite: false },
        Sample { text: map_of(&chunk).replace(r#"infinite="0""#, r#"infinite="1""#), is_infinite: true },
    ]
}

fn json_samples(encoding: &str, compression: &str, tiles: &str) -> [Sample; 2] {
    let fields = format!(r#""type":"tilelayer", "name":"a", "encoding":"{encoding}", "compression":"{compression}""#);
    let chunked = tmj(&format!(r#"{{{fields}, "chunks":[{{"x":-3, "y":2, "width":3, "height":2, "data":{tiles}}}]}}"#));
    [
        Sample { text: tmj(&format!(r#"{{{fields}, "data":{tiles}}}"#)), is_infinite: false },
        Sample { text: chunked.replace(r#""infinite":false"#, r#""infinite":true"#), is_infinite: true },
    ]
}
