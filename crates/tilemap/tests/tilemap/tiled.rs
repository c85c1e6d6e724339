//! Tiled's maps.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::{IVec2, Vec2, ivec2, vec2};
use std::io::Read;
use wickmoor_tilemap::tiled::{FLIP_X, Tiled, grids_as_tmx};
use wickmoor_tilemap::{Grid, Layer, MapFile};

const GIDS: [u32; 6] = [1, 2, 0, 0x8000_0002, 1, 1];
const SET: &str = r#"<tileset name="set" tilewidth="2" tileheight="2" columns="2"><image source="../art/set.png"/>
    <tile id="1" type="lamp"><properties><property name="lit" value="true"/></properties></tile>
    <wangsets><wangset><wangcolor name="sand"/><wangcolor name="grass"/>
    <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/>
    <wangtile tileid="2" wangid="0,2,0,2,0,1,0,1"/></wangset></wangsets></tileset>"#;

/// Three tiles wide, where the tileset still says two. Each pixel's red says where it is.
fn files(path: &str) -> Result<Vec<u8>, String> {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_fn(6, 4, |x, y| image::Rgba([(y * 10 + x) as u8, 0, 0, 255]))
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    match path {
        "art/set.png" => Ok(png.into_inner()),
        "sets/set.tsx" => Ok(SET.into()),
        "maps/lamp.tx" => {
            Ok(br#"<template><tileset firstgid="5" source="../sets/set.tsx"/><object name="wick" gid="6"/></template>"#
                .into())
        }
        _ => Err("no such file".into()),
    }
}

fn parse(text: &str) -> MapFile {
    MapFile::parse("maps/map", text, &mut files).unwrap_or_else(|why| panic!("{why}\n{text}"))
}

fn tmx(infinite: bool, inside: &str) -> String {
    let head = format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2" infinite="{}" nextlayerid="9">"#,
        u8::from(infinite)
    );
    format!("{head}\n<tileset firstgid=\"1\" source=\"../sets/set.tsx\"/><mystery a=\"b\"/>\n{inside}</map>")
}

fn tmj(infinite: bool, layer: &str) -> String {
    let head =
        format!(r#"{{"mystery":[1], "width":3, "height":2, "tilewidth":2, "tileheight":2, "infinite":{infinite}"#);
    format!(
        r#"{head}, "tilesets":[{{"firstgid":1, "source":"..\/sets\/set.tsx"}}], "layers":[{{"type":"group", "layers":[{layer}]}}]}}"#
    )
}

fn packed(method: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match method {
        "zlib" => drop(flate2::read::ZlibEncoder::new(bytes, Default::default()).read_to_end(&mut packed)),
        "gzip" => drop(flate2::read::GzEncoder::new(bytes, Default::default()).read_to_end(&mut packed)),
        "zstd" => packed = ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed = bytes.to_vec(),
    }
    BASE64_STANDARD.encode(packed)
}

/// The same tiles in every encoding, in XML and JSON, finite and not.
fn encodings() -> Vec<String> {
    let (csv, bytes) = (GIDS.map(|gid| gid.to_string()).join(", "), GIDS.map(u32::to_le_bytes).concat());
    let mut ways = vec![(None, GIDS.map(|gid| format!("<tile gid=\"{gid}\"/>")).concat()), (Some(("csv", "")), csv)];
    ways.extend(["", "zlib", "gzip", "zstd"].map(|method| (Some(("base64", method)), packed(method, &bytes))));
    let mut maps = Vec::new();
    for (how, data) in ways {
        let attributes = how
            .map(|(encoding, method)| format!(" encoding=\"{encoding}\" compression=\"{method}\""))
            .unwrap_or_default();
        for (infinite, data) in
            [(false, data.clone()), (true, format!("<chunk x=\"-3\" y=\"2\" width=\"3\" height=\"2\">{data}</chunk>"))]
        {
            maps.push(tmx(
                infinite,
                &format!("<group><layer name=\"a\"><data{attributes}>{data}</data></layer></group>"),
            ));
        }
        let Some((encoding, method)) = how else { continue };
        let data = if encoding == "csv" { format!("\"data\":[{data}]") } else { format!("\"data\":\"{data}\"") };
        for (infinite, data) in
            [(false, data.clone()), (true, format!(r#""chunks":[{{"x":-3, "y":2, "width":3, "height":2, {data}}}]"#))]
        {
            maps.push(tmj(
                infinite,
                &format!(
                    r#"{{"type":"tilelayer", "name":"a", "encoding":"{encoding}", "compression":"{method}", {data}}}"#
                ),
            ));
        }
    }
    maps
}

#[test]
fn every_encoding_is_read_painted_and_converted_with_all_else_kept() {
    for text in encodings() {
        let map = parse(&text);
        let (tiled, mut tiles) = (map.tiled().unwrap(), map.layers().remove(0).tiles);
        assert!(tiles.rows().eq([[0, 1, -1], [1 | FLIP_X, 0, 0]]) && tiled.missing.is_empty(), "{text}");
        assert!(map.layers_as_written()[0].tiles.rows().eq([[1, 2, 0], [2, 1, 1]]));
        assert_eq!(map.with_tiles(&text, &[tiles.clone()], IVec2::ZERO).unwrap(), text);
        assert_eq!(parse(&tiled.to_tmx(&str::to_owned).0).layers(), map.layers());

        let layered = tiled.with_layer(&text, "b & \"c\"").unwrap();
        tiles.set(ivec2(2, 0), 3);
        let painted = parse(&layered).with_tiles(&layered, &[tiles.clone(), tiles.clone()], IVec2::ZERO).unwrap();
        let layers = parse(&painted).layers();
        let used = |tiles: &Grid<i32>| tiles.rows().flatten().copied().filter(|&tile| tile >= 0).collect::<Vec<_>>();
        assert!(
            layers[1].name == "b & \"c\"" && layers.iter().all(|layer| used(&layer.tiles) == used(&tiles)),
            "{painted}"
        );
        assert!(painted.contains("mystery") && painted.contains("zstd") == text.contains("zstd"));
        assert_eq!(parse(&parse(&painted).tiled().unwrap().without_layer(&painted, 0)).layers().len(), 1);

        let wider = Grid::from_fn(ivec2(4, 3), |at| tiles.get(at - 1).unwrap_or(0));
        let resized = map
            .with_tiles(&text, std::slice::from_ref(&wider), IVec2::ONE)
            .map(|text| parse(&text).layers().remove(0).tiles);
        assert!(if tiled.infinite { resized.is_err() } else { resized == Ok(wider) });
    }
}

#[test]
fn an_object_takes_from_its_template_and_its_tile() {
    let text = tmx(
        false,
        r#"<objectgroup offsetx="2"><object template="lamp.tx" x="2" y="4"/><object name="b" x="1"/></objectgroup>"#,
    );
    let map = parse(&text);
    let (tiled, object) = (map.tiled().unwrap(), &map.tiled().unwrap().objects[0]);
    assert_eq!(
        (&object.name[..], &object.class[..], object.tile, object.feet()),
        ("wick", "lamp", Some(1), vec2(2.5, 1.5))
    );
    assert_eq!(object.property("lit").unwrap().value, "true");
    assert_eq!(
        tiled.with_object_moved(&text, 1, Vec2::ONE),
        text.replace("<object name=\"b\" x=\"1\"", "<object y=\"2\" name=\"b\" x=\"3\"")
    );
    assert_eq!(parse(&tiled.without_object(&text, 0)).objects(), 1);
}

#[test]
fn tiles_are_drawn_as_tiled_does_and_a_wider_picture_does_not_renumber_them_in_play() {
    let map = parse(&tmx(false, "<layer><data encoding=\"csv\">2,2147483650,536870914,3,0,0</data></layer>"));
    let picture = image::load_from_memory(&map.tiled().unwrap().render().unwrap()).unwrap().into_rgba8();
    let reds = |y| (0..6).map(|x| picture.get_pixel(x, y).0[0]).collect::<Vec<_>>();
    assert_eq!([reds(0), reds(1), reds(2)], [[2, 3, 3, 2, 2, 12], [12, 13, 13, 12, 3, 13], [4, 5, 0, 0, 0, 0]]);
    assert_eq!(map.tiled().unwrap().tiles[&2].cut.unwrap().corner, glam::uvec2(0, 2));
}

#[test]
fn a_terrain_finds_the_edges_round_what_is_painted() {
    let (map, mut tiles) = (parse(&encodings()[0]), Grid::from_fn(ivec2(4, 1), |_| 0));
    map.tiled().unwrap().terrains[0].paint(&mut tiles, ivec2(3, 0), 2);
    assert!(tiles.rows().eq([[0, 0, 2, 1]]));
}

#[test]
fn terrains_that_share_no_tile_are_parted_by_one_that_meets_both() {
    // Corners, clockwise from the top right: every mix of 1 with 2, then of 1 with 3.
    let corners = |tile: i32| [0, 1, 2, 3].map(|n| if tile >> n & 1 == 0 { 1 } else { 2 + tile / 16 });
    let wang = |tile| {
        let [a, b, c, d] = corners(tile);
        format!(r#"<wangtile tileid="{tile}" wangid="0,{a},0,{b},0,{c},0,{d}"/>"#)
    };
    let set: String = (0..32).map(wang).collect();
    let map = parse(&format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><wangsets><wangset>{set}</wangset></wangsets></tileset></map>"#
    ));
    let (terrain, mut tiles) = (&map.tiled().unwrap().terrains[0], Grid::from_fn(ivec2(11, 11), |_| 0));
    (1..10).for_each(|x| terrain.paint(&mut tiles, ivec2(x, 5), 2));
    (1..10).for_each(|y| terrain.paint(&mut tiles, ivec2(5, y), 3));
    assert_eq!([ivec2(1, 5), ivec2(5, 5)].map(|at| tiles.get(at)), [Some(15), Some(31)]);
    for (at, own) in tiles.iter().map(|(at, tile)| (at, corners(tile))) {
        let [right, below] = [IVec2::X, IVec2::Y].map(|step| tiles.get(at + step).map(corners));
        assert!(right.is_none_or(|it| [it[3], it[2]] == [own[0], own[1]]), "{at}");
        assert!(below.is_none_or(|it| [it[3], it[0]] == [own[2], own[1]]), "{at}");
    }
}

#[test]
fn layers_are_renamed_and_swapped_in_every_encoding() {
    for text in encodings() {
        let (name, first) = ("\"Sky\" & <sea>", parse(&text).layers());
        let edit =
            |text: &str, edit: &dyn Fn(&wickmoor_tilemap::tiled::Tiled) -> String| edit(parse(text).tiled().unwrap());
        let (top, text) = (first.len(), parse(&text).tiled().unwrap().with_layer(&text, "New").unwrap());
        let text = edit(&text, &|map| map.with_layer_named(&text, top, name));
        let layers = parse(&edit(&text, &|map| map.with_layers_swapped(&text, top - 1, top))).layers();
        assert!(layers[top - 1].name == name && layers[top] == first[top - 1], "{text}");
    }
}

#[test]
fn a_grid_goes_to_tiled_and_back_unchanged() {
    let layers = [Layer { name: "<tiles>".into(), tiles: Grid::from_fn(ivec2(3, 2), |at| at.x * 100 + at.y - 1) }];
    let map = parse(&grids_as_tmx(&layers).unwrap());
    assert!(map.layers() == layers && map.tiled().unwrap().missing.is_empty());
}

#[test]
fn a_bad_map_names_the_line_and_the_cause() {
    let data = |data: &str| tmx(false, &format!("<layer><data {data}</data></layer>"));
    let bomb = packed("zlib", &vec![0; 50 << 20]);
    for (text, line, cause) in [
        (tmx(false, "").replace("orthogonal", "hexagonal"), 1, "this map is hexagonal"),
        (tmx(false, "").replace("width=\"3\"", "width=\"99999\""), 1, "from 1 to 2048"),
        (data("encoding=\"csv\">1,2,3"), 3, "calls for 6 tiles, but its data has 3"),
        (data("encoding=\"csv\">1,2,3,\nx,5,6"), 4, "`x` is not a tile's id"),
        (data("encoding=\"base64\" compression=\"zlib\">AAAA"), 3, "zlib data is damaged"),
        (data("encoding=\"base64\" compression=\"lzma\">AAAA"), 3, "no compression `lzma`"),
        (data(&format!("encoding=\"base64\" compression=\"zlib\">{bomb}")), 3, "its data has more"),
        (tmx(false, "<layer>"), 3, "not well-formed XML"),
        ("{\"layers\":\n[}".into(), 2, "not well-formed JSON"),
        (SET.into(), 1, "this is a tileset"),
    ] {
        let why = Tiled::parse("maps/map", &text, &mut files).unwrap_err();
        assert!(why.line == line && why.message.contains(cause), "{why}");
    }
    assert!(
        parse(&tmx(false, "").replace("set.tsx", "lost.tsx")).tiled().unwrap().missing[0]
            .message
            .contains("`sets/lost.tsx` cannot be read")
    );
}
