//! Changing Tiled's maps, and painting with their terrains.

use crate::support::{Sample, edited, layer_names, maps_in_every_encoding, read, rows, tmx};
use glam::{IVec2, Vec2, ivec2, vec2};
use wickmoor_tilemap::{EMPTY, EditError, Grid, MapEdit, Terrain};

const TWO_OBJECTS: &str =
    r#"<objectgroup offsetx="2"><object template="lamp.tx" x="2" y="4"/><object name="b" x="1"/></objectgroup>"#;

fn set_tiles(layers: &[Grid<i32>]) -> MapEdit<'_> {
    MapEdit::SetTiles { layers, object_shift: IVec2::ZERO }
}

/// The tiles that are not empty. An infinite map can grow round them when it is painted.
fn used_tiles(tiles: &Grid<i32>) -> Vec<i32> {
    tiles.cells().iter().copied().filter(|&tile| tile != EMPTY).collect()
}

#[test]
fn setting_the_same_tiles_changes_nothing() {
    for Sample { text, .. } in maps_in_every_encoding() {
        let tiles = read(&text).layers.remove(0).tiles;
        assert_eq!(edited(&text, set_tiles(&[tiles])), text);
    }
}

#[test]
fn a_layer_is_added_painted_and_removed_with_all_else_kept() {
    for Sample { text, .. } in maps_in_every_encoding() {
        let mut tiles = read(&text).layers.remove(0).tiles;
        tiles.set(ivec2(2, 0), 3);
        let layered = edited(&text, MapEdit::AddLayer { name: "b & \"c\"" });
        let painted = edited(&layered, set_tiles(&[tiles.clone(), tiles.clone()]));
        let map = read(&painted);
        assert_eq!(layer_names(&map), ["a", "b & \"c\""], "{painted}");
        for layer in &map.layers {
            assert_eq!(used_tiles(&layer.tiles), used_tiles(&tiles), "{painted}");
        }
        assert!(painted.contains("mystery"), "{painted}");
        assert_eq!(painted.contains("zstd"), text.contains("zstd"));
        assert_eq!(layer_names(&read(&edited(&painted, MapEdit::RemoveLayer { layer: 0 }))), ["b & \"c\""]);
    }
}

#[test]
fn only_a_finite_map_can_be_resized() {
    for Sample { text, is_infinite } in maps_in_every_encoding() {
        let map = read(&text);
        let wider = [Grid::from_fn(ivec2(4, 3), |cell| map.layers[0].tiles.get(cell - 1).unwrap_or(0))];
        let result = map.edit(&text, &MapEdit::SetTiles { layers: &wider, object_shift: IVec2::ONE });
        if is_infinite {
            assert!(result.unwrap_err().to_string().starts_with("it is an infinite map"));
        } else {
            assert_eq!(read(&result.unwrap()).layers[0].tiles, wider[0]);
        }
    }
}

#[test]
fn layers_are_renamed_and_swapped_in_every_encoding() {
    let name = "\"Sky\" & <sea>";
    for Sample { text, .. } in maps_in_every_encoding() {
        let layered = edited(&text, MapEdit::AddLayer { name: "New" });
        let renamed = edited(&layered, MapEdit::RenameLayer { layer: 1, name });
        let swapped = read(&edited(&renamed, MapEdit::SwapLayers { first: 0, second: 1 }));
        assert_eq!(layer_names(&swapped), [name, "a"], "{renamed}");
        assert_eq!(swapped.layers[1].tiles, read(&text).layers[0].tiles);
    }
}

#[test]
fn moving_an_object_changes_only_its_position() {
    let text = tmx(TWO_OBJECTS);
    let moved = edited(&text, MapEdit::MoveObject { object: 1, by_tiles: Vec2::ONE });
    assert_eq!(moved, text.replace(r#"<object name="b" x="1""#, r#"<object y="2" name="b" x="3""#));
}

#[test]
fn an_object_is_resized() {
    let resized = edited(&tmx(TWO_OBJECTS), MapEdit::ResizeObject { object: 1, size_in_tiles: vec2(2.0, 1.5) });
    assert_eq!(read(&resized).objects[1].size_in_tiles, vec2(2.0, 1.5));
}

#[test]
fn an_object_is_removed() {
    let objects = read(&edited(&tmx(TWO_OBJECTS), MapEdit::RemoveObject { object: 0 })).objects;
    let names: Vec<&str> = objects.iter().map(|object| object.name.as_str()).collect();
    assert_eq!(names, ["b"]);
}

#[test]
fn an_edit_of_what_the_map_lacks_is_refused() {
    let text = tmx(TWO_OBJECTS);
    for edit in
        [MapEdit::RemoveObject { object: 2 }, MapEdit::RemoveLayer { layer: 0 }, MapEdit::AddLayer { name: "a" }]
    {
        assert!(matches!(read(&text).edit(&text, &edit), Err(EditError::Unsupported)), "{edit:?}");
    }
}

fn first_terrain(text: &str) -> Terrain {
    read(text).tilesets.unwrap().terrains.remove(0)
}

#[test]
fn a_terrain_finds_the_edges_round_what_is_painted() {
    let mut tiles = Grid::from_fn(ivec2(4, 1), |_| 0);
    first_terrain(&tmx("")).paint(&mut tiles, ivec2(3, 0), 2);
    assert_eq!(rows(&tiles), [[0, 0, 2, 1]]);
}

/// The colours of a tile in a terrain that has every mix of colour 1 with 2, and then every mix of 1 with 3.
struct Corners {
    top_right: i32,
    bottom_right: i32,
    bottom_left: i32,
    top_left: i32,
}

impl Corners {
    fn of(tile: i32) -> Corners {
        let other_colour = if tile < 16 { 2 } else { 3 };
        let colour = |bit: i32| if tile & bit == 0 { 1 } else { other_colour };
        Corners { top_right: colour(1), bottom_right: colour(2), bottom_left: colour(4), top_left: colour(8) }
    }
}

#[test]
fn terrains_that_share_no_tile_are_parted_by_one_that_meets_both() {
    let mut wang_tiles = String::new();
    for tile in 0..32 {
        let Corners { top_right, bottom_right, bottom_left, top_left } = Corners::of(tile);
        wang_tiles += &format!(
            r#"<wangtile tileid="{tile}" wangid="0,{top_right},0,{bottom_right},0,{bottom_left},0,{top_left}"/>"#
        );
    }
    let terrain = first_terrain(&format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8">
        <wangsets><wangset>{wang_tiles}</wangset></wangsets></tileset></map>"#
    ));
    let mut tiles = Grid::from_fn(ivec2(11, 11), |_| 0);
    for x in 1..10 {
        terrain.paint(&mut tiles, ivec2(x, 5), 2);
    }
    for y in 1..10 {
        terrain.paint(&mut tiles, ivec2(5, y), 3);
    }
    assert_eq!(tiles.get(ivec2(1, 5)), Some(15));
    assert_eq!(tiles.get(ivec2(5, 5)), Some(31));
    for (cell, tile) in tiles.iter() {
        let own = Corners::of(tile);
        if let Some(right) = tiles.get(cell + IVec2::X).map(Corners::of) {
            assert_eq!([right.top_left, right.bottom_left], [own.top_right, own.bottom_right], "{cell}");
        }
        if let Some(below) = tiles.get(cell + IVec2::Y).map(Corners::of) {
            assert_eq!([below.top_left, below.top_right], [own.bottom_left, own.bottom_right], "{cell}");
        }
    }
}
