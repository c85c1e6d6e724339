//! Writing a map in another format, and drawing it.

use crate::support::{layer_names, maps_in_every_encoding, read, tmx};
use image::RgbaImage;
use wickmoor_tilemap::{ConvertError, MapData};

fn as_tmx(map: &MapData) -> MapData {
    read(&map.to_tmx(&str::to_owned).unwrap().text)
}

fn rendered(map: &MapData) -> RgbaImage {
    image::load_from_memory(&map.render_png().unwrap()).unwrap().into_rgba8()
}

#[test]
fn every_encoding_is_converted_to_tmx_with_the_same_layers() {
    for sample in maps_in_every_encoding() {
        let map = read(&sample.text);
        let converted = as_tmx(&map);
        assert_eq!(layer_names(&converted), ["a"]);
        assert_eq!(converted.layers[0].tiles, map.layers[0].tiles);
        assert!(converted.has_own_art());
    }
}

#[test]
fn a_grid_goes_to_tiled_and_back_unchanged() {
    let grid = read("[layer]\ntype=<tiles>\ndata=\n-1,99,199\n0,100,200\n");
    let converted = as_tmx(&grid);
    assert_eq!(layer_names(&converted), ["<tiles>"]);
    assert_eq!(converted.layers[0].tiles, grid.layers[0].tiles);
    assert_eq!(converted.warnings.len(), 0, "{:?}", converted.warnings);
    assert!(!converted.has_own_art());
    assert_eq!(converted.to_number_grid(None, ",").unwrap().text, "-1,99,199\n0,100,200\n");
}

#[test]
fn a_tile_that_tiled_has_no_id_for_is_refused() {
    assert_eq!(read("0 -2 1\n1 1 1").to_tmx(&str::to_owned), Err(ConvertError::TileOutOfRange(-2)));
}

#[test]
fn a_conversion_to_numbers_names_what_it_leaves_out() {
    let map = read(&tmx(r#"<layer name="low"><data encoding="csv">1,1,1,1,1,1</data></layer>
        <layer name="high"><data encoding="csv">2,2147483650,0,3,0,0</data></layer>
        <objectgroup><object/><object/></objectgroup>"#));
    let conversion = map.to_number_grid(Some("high"), " ").unwrap();
    assert_eq!(conversion.text, "1 1 -1\n2 -1 -1\n");
    assert_eq!(conversion.left_out, ["flips", "the layer `low` (choose with --layer)", "2 objects", "tilesets"]);
    let error = map.to_number_grid(Some("sky"), " ").unwrap_err();
    assert_eq!(error.to_string(), "there is no such tile layer; it has [low, high]");
}

#[test]
fn tiles_are_drawn_as_tiled_draws_them() {
    let picture = rendered(&read(&tmx("<layer><data encoding=\"csv\">2,2147483650,536870914,3,0,0</data></layer>")));
    let reds_of_row = |y| (0..6).map(|x| picture.get_pixel(x, y).0[0]).collect::<Vec<_>>();
    assert_eq!(reds_of_row(0), [2, 3, 3, 2, 2, 12]);
    assert_eq!(reds_of_row(1), [12, 13, 13, 12, 3, 13]);
    assert_eq!(reds_of_row(2), [4, 5, 0, 0, 0, 0]);
}

#[test]
fn a_grid_is_drawn_as_it_would_be_in_tiled() {
    let grid = read("0 1 2\n-1 1234 5\n");
    assert_eq!(rendered(&grid).dimensions(), (96, 64));
    assert_eq!(rendered(&grid), rendered(&as_tmx(&grid)));
}
