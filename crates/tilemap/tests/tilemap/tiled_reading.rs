//! Reading Tiled's maps.

use crate::support::{TILESET, compressed_base64, maps_in_every_encoding, read, rows, tmj, tmx, try_read};
use glam::{uvec2, vec2};
use wickmoor_tilemap::{CollisionShape, FLIP_X, MapData, Shape};

#[test]
fn every_encoding_gives_the_same_tiles() {
    for sample in maps_in_every_encoding() {
        let map = read(&sample.text);
        assert_eq!(rows(&map.layers[0].tiles), [[0, 1, -1], [1 | FLIP_X, 0, 0]], "{}", sample.text);
        assert_eq!(rows(&map.tiles_as_written(0)), [[1, 2, 0], [2, 1, 1]]);
        assert_eq!(map.warnings.len(), 0, "{:?}", map.warnings);
    }
}

#[test]
fn an_object_takes_from_its_template_and_its_tile() {
    let map = read(&tmx(r#"<objectgroup offsetx="2"><object template="lamp.tx" x="2" y="4"/></objectgroup>"#));
    let object = &map.objects[0];
    assert_eq!(object.name, "wick");
    assert_eq!(object.class, "lamp");
    assert_eq!(object.tile, Some(1));
    assert_eq!(object.feet(), vec2(2.5, 1.5));
    assert_eq!(object.properties.get("lit").unwrap().value, "true");
}

#[test]
fn objects_have_their_ids_and_shapes_in_xml_and_json() {
    let xml = tmx(r#"<objectgroup><object id="7" rotation="90"><polygon points="0,0 4,0 4,-1"/></object>
        <object id="8"><point/></object><object width="2" height="2"/></objectgroup>"#);
    let json = tmj(r#"{"type":"objectgroup", "objects":[
        {"id":7, "rotation":90, "polygon":[{"x":0, "y":0}, {"x":4, "y":0}, {"x":4, "y":-1}]},
        {"id":8, "point":true}, {"width":2, "height":2, "ellipse":false}]}"#);
    for text in [xml, json] {
        let objects = read(&text).objects;
        let ids: Vec<Option<&str>> = objects.iter().map(|object| object.id.as_deref()).collect();
        assert_eq!(ids, [Some("7"), Some("8"), None]);
        assert_eq!(objects[0].shape, Shape::Polygon(vec![vec2(0.0, 0.0), vec2(2.0, 0.0), vec2(2.0, -0.5)]));
        assert_eq!(objects[0].rotation_degrees, 90.0);
        assert_eq!(objects[1].shape, Shape::Point);
        assert_eq!(objects[2].shape, Shape::Rectangle);
    }
}

#[test]
fn a_tile_has_its_collision_shapes() {
    let tiles = read(&tmx("")).tilesets.unwrap().tiles;
    let ellipse = CollisionShape {
        corner_in_pixels: vec2(1.0, 0.5),
        size_in_pixels: vec2(1.0, 1.5),
        shape: Shape::Ellipse,
        ..CollisionShape::default()
    };
    assert_eq!(tiles[&0].collision_shapes, []);
    assert_eq!(tiles[&1].collision_shapes, [ellipse]);
}

#[test]
fn a_wider_picture_does_not_renumber_the_tiles_in_play() {
    let tiles = read(&tmx("")).tilesets.unwrap().tiles;
    assert_eq!(tiles[&2].image.unwrap().corner, uvec2(0, 2));
}

#[test]
fn a_map_lists_the_files_that_it_needs_whether_or_not_they_are_there() {
    let text = tmx(r#"<objectgroup><object template="lamp.tx"/><object template="lost.tx"/></objectgroup>"#);
    assert!(MapData::may_name_files(&text));
    assert_eq!(read(&text).files_used, ["art/set.png", "maps/lamp.tx", "maps/lost.tx", "sets/set.tsx"]);
}

#[test]
fn a_missing_tileset_is_only_a_warning() {
    let map = read(&tmx("").replace("set.tsx", "lost.tsx"));
    let warnings: Vec<String> = map.unread_files().map(ToString::to_string).collect();
    assert_eq!(warnings, ["line 2: `sets/lost.tsx` cannot be read: entity not found"]);
}

#[test]
fn a_bad_map_names_the_line_and_the_cause() {
    let with_data = |data: &str| tmx(&format!("<layer><data {data}</data></layer>"));
    let bomb = compressed_base64("zlib", &vec![0; 50 << 20]);
    for (text, line, cause) in [
        (tmx("").replace("orthogonal", "hexagonal"), 1, "this map is hexagonal"),
        (tmx("").replace("width=\"3\"", "width=\"99999\""), 1, "from 1 to 2048"),
        (with_data("encoding=\"csv\">1,2,3"), 3, "calls for 6 tiles, but its data has 3"),
        (with_data("encoding=\"csv\">1,2,3,\nx,5,6"), 4, "`x` is not a tile's id"),
        (with_data("encoding=\"base64\" compression=\"zlib\">AAAA"), 3, "zlib data is damaged"),
        (with_data("encoding=\"base64\" compression=\"lzma\">AAAA"), 3, "no compression `lzma`"),
        (with_data(&format!("encoding=\"base64\" compression=\"zlib\">{bomb}")), 3, "its data has more"),
        (tmx("<layer>"), 3, "not well-formed XML"),
        ("{\"layers\":\n[}".to_owned(), 2, "not well-formed JSON"),
        (TILESET.to_owned(), 1, "this is a tileset"),
    ] {
        let error = try_read(&text).unwrap_err();
        assert_eq!(error.line, line, "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}
