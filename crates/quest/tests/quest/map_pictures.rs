//! The order in which a map's pictures are drawn, and their places among the actors.

use crate::tiled::{Compiled, PLAIN, SOLID_TREE, TREE, layer, map, objects, property};
use glam::{Vec2, ivec2, vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_quest::tables::{DrawnLayer, FreeTile, MapDepth, Rect};

fn drawn(layers: &str) -> Vec<DrawnLayer> {
    Compiled::of_map(&map("", layers), "").scene().drawing.layers.clone()
}

fn free_tiles(layers: &str) -> Vec<FreeTile> {
    let mut all = Vec::new();
    for layer in drawn(layers) {
        if let DrawnLayer::Tiles { tiles, .. } = layer {
            all.extend(tiles);
        }
    }
    all
}

fn depths(layers: &str) -> Vec<MapDepth> {
    free_tiles(layers).iter().map(|tile| tile.depth).collect()
}

fn picture(id: u32, x: i32, bottom: i32, width: i32, height: i32) -> String {
    format!(r#"<object gid="{id}" x="{x}" y="{bottom}" width="{width}" height="{height}"/>"#)
}

fn tree() -> String {
    picture(TREE, 20, 50, 10, 30)
}

#[test]
fn a_tree_stands_at_its_foot() {
    assert_eq!(depths(&objects("", &tree())), [MapDepth(4.75)]);
    let DrawnLayer::Cells(cells) = &drawn(&layer("", "", &[(2, 4, TREE), (5, 5, PLAIN)]))[0] else { panic!() };
    assert_eq!(cells.depth_at(ivec2(2, 4)), MapDepth(4.5));
    assert_eq!(cells.depth_at(ivec2(5, 5)), MapDepth::FLAT);
}

#[test]
fn floors_lie_flat() {
    for layers in [
        objects("", &picture(PLAIN, 0, 40, 30, 20)),
        objects("", &picture(TREE, 0, 70, 70, 70)),
        objects("Floor Decor", &tree()),
        objects("", &(property("flat", "true") + &tree())),
        format!(r#"<objectgroup parallaxx="0.5">{}</objectgroup>"#, tree()),
    ] {
        assert_eq!(depths(&layers), [MapDepth::FLAT], "{layers}");
    }
}

#[test]
fn a_picture_that_looks_like_a_floor_stands_if_it_is_solid_or_says_so() {
    let slab = picture(PLAIN, 0, 40, 30, 20);
    assert_eq!(depths(&objects("Walls", &slab)), [MapDepth(3.75)]);
    assert_eq!(depths(&objects("", &(property("flat", "false") + &slab))), [MapDepth(3.75)]);
}

#[test]
fn a_tile_that_is_painted_over_a_tree_stands_with_it() {
    let layers = objects("", &tree()) + &layer("", "", &[(2, 2, PLAIN), (3, 2, PLAIN)]);
    let DrawnLayer::Cells(cells) = &drawn(&layers)[1] else { panic!() };
    assert_eq!(cells.depth_at(ivec2(2, 2)), MapDepth(4.75));
    assert_eq!(cells.depth_at(ivec2(3, 2)), MapDepth::FLAT);
}

#[test]
fn a_solid_thing_is_never_brought_forward_by_what_it_covers() {
    let layers = objects("", &tree()) + &objects("", &picture(SOLID_TREE, 20, 40, 10, 30));
    assert_eq!(depths(&layers), [MapDepth(3.75), MapDepth(3.75)]);
}

#[test]
fn a_layer_is_over_the_actors_by_its_property_or_its_name() {
    for (attributes, inside) in [("", property("Above", "True")), (r#"name="Above Player""#, String::new())] {
        let DrawnLayer::Cells(cells) = &drawn(&layer(attributes, &inside, &[(1, 1, PLAIN)]))[0] else { panic!() };
        assert_eq!(cells.depth_at(ivec2(1, 1)), MapDepth::ABOVE);
    }
}

#[test]
fn an_image_layer_is_a_backdrop_or_an_overlay_by_what_it_covers() {
    let image =
        r#"<imagelayer offsetx="15" offsety="30"><image source="ground.png" width="40" height="10"/></imagelayer>"#;
    let layers = drawn(&format!("{image}{}{image}", objects("", &tree())));
    let [DrawnLayer::Picture(under), DrawnLayer::Tiles { .. }, DrawnLayer::Picture(over)] = &layers[..] else {
        panic!("{layers:?}")
    };
    assert_eq!(under.look.offset, vec2(1.5, 3.0));
    assert_eq!(under.size, vec2(4.0, 1.0));
    assert_eq!(under.depth, MapDepth::FLAT);
    assert_eq!(over.depth, MapDepth::ABOVE);
}

#[test]
fn hidden_objects_are_not_drawn() {
    assert_eq!(drawn(&format!(r#"<objectgroup visible="0">{}</objectgroup>"#, tree())), []);
}

#[test]
fn an_animated_tile_has_its_frames() {
    let frames = r#"<tile id="0"><animation><frame tileid="2" duration="250"/><frame tileid="3" duration="500"/>
        </animation></tile>"#;
    let compiled = Compiled::of_map(&map(frames, &layer("", "", &[])), "");
    let frames = &compiled.tables[compiled.scene().tileset].tiles[&0].frames;
    let found: Vec<(u32, f32)> = frames.iter().map(|frame| (frame.image.corner.x, frame.seconds)).collect();
    assert_eq!(found, [(20, 0.25), (30, 0.5)]);
}

fn area_of(tile: &FreeTile) -> Rect {
    Rect { min: tile.transform.transform_point2(Vec2::ZERO), max: tile.transform.transform_point2(Vec2::ONE) }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn pictures_that_overlap_keep_their_order(
        things in prop::collection::vec((0..3usize, -30..90, -10..110, 5..50, 5..50), 2..20),
    ) {
        let mut layers = String::new();
        for (kind, x, bottom, width, height) in things {
            layers += &objects("", &picture([PLAIN, TREE, SOLID_TREE][kind], x, bottom, width, height));
        }
        let tiles = free_tiles(&layers);
        for (index, under) in tiles.iter().enumerate() {
            for over in &tiles[index + 1..] {
                let overlap = area_of(under).max.min(area_of(over).max) - area_of(under).min.max(area_of(over).min);
                prop_assert!(overlap.min_element() < 0.05 || under.depth <= over.depth, "{under:?} {over:?}");
            }
        }
    }
}
