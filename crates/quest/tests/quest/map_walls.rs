//! What a map makes solid, and where.

use crate::support::assert_contains;
use crate::tiled::{Compiled, PLAIN, SOLID_TREE, layer, map, objects, property, with_pictures};
use glam::vec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_quest::tables::{Rect, Solid};

const BOX: &str = r#"x="20" y="20" width="10" height="10""#;
const FLIPPED_X: u32 = 1 << 31;

fn one_tile(attributes: &str, inside: &str) -> String {
    layer(attributes, inside, &[(2, 2, PLAIN)])
}

fn one_box(layer_name: &str, attributes: &str, inside: &str) -> String {
    objects(layer_name, &format!("<object {BOX} {attributes}>{inside}</object>"))
}

#[track_caller]
fn solidity(tiles: &str, layers: &str, lines: &str) -> Solid {
    Compiled::of_map(&map(tiles, layers), lines).solid_at(2.5, 2.5)
}

fn shape_bounds(compiled: &Compiled) -> Vec<Rect> {
    compiled.scene().shapes.iter().map(|shape| Rect::round(&shape.outline)).collect()
}

#[test]
fn the_usual_names_are_solid_wherever_they_stand() {
    for name in ["collision", "Collisions", "WALL", "Walls 2", "obstacle", "Obstacles", "Collision Layer"] {
        for layers in [
            one_tile(&format!(r#"name="{name}""#), ""),
            one_tile(&format!(r#"name="{name}" visible="0""#), ""),
            one_tile(&format!(r#"class="{name}""#), ""),
            format!(r#"<group name="{name}"><group>{}</group></group>"#, one_tile("", "")),
            one_box(name, "", ""),
            one_box("", &format!(r#"name="{name}""#), ""),
            one_box("", &format!(r#"class="{name}""#), ""),
        ] {
            assert_eq!(solidity("", &layers, ""), Solid::Wall, "{layers}");
        }
        assert_eq!(solidity(&format!(r#"<tile id="0" class="{name}"/>"#), &one_tile("", ""), ""), Solid::Wall);
    }
}

#[test]
fn names_that_only_mention_walls_are_not_solid() {
    for name in ["Wall_tops", "Wallpaper", "No collision", "Ground"] {
        assert_eq!(solidity("", &one_tile(&format!(r#"name="{name}""#), ""), ""), Solid::No, "{name}");
    }
}

#[test]
fn the_usual_properties_count_on_anything() {
    let values = [("true", Solid::Wall), ("True", Solid::Wall), ("yes", Solid::Wall), ("Low", Solid::Low)];
    for name in ["solid", "Collides", "COLLISION"] {
        for (value, expected) in values.into_iter().chain([("false", Solid::No)]) {
            let said = property(name, value);
            let in_group = format!("<group>{said}{}</group>", one_box("", "", ""));
            for layers in [one_tile("", &said), one_box("", "", &said), in_group] {
                assert_eq!(solidity("", &layers, ""), expected, "{layers}");
            }
            assert_eq!(solidity(&format!(r#"<tile id="0">{said}</tile>"#), &one_tile("", ""), ""), expected);
        }
    }
}

#[test]
fn a_property_overrules_a_layers_name() {
    let off = property("solid", "false");
    assert_eq!(solidity("", &one_tile(r#"name="Walls""#, &off), ""), Solid::No);
    assert_eq!(solidity("", &one_box("Walls", "", &off), ""), Solid::No);
}

#[test]
fn a_layer_that_holds_the_floor_too_is_not_solid_by_its_name() {
    let everywhere: Vec<_> = (0..64).map(|index| (index % 8, index / 8, PLAIN)).collect();
    assert_eq!(solidity("", &layer(r#"name="Walls""#, "", &everywhere), ""), Solid::No);
    let with_declared_wall = layer(r#"name="Walls""#, "", &[(1, 1, 1), (2, 2, 2)]);
    assert_eq!(solidity("", &with_declared_wall, "tiles plain"), Solid::No);
}

#[test]
fn a_tile_that_is_called_floor_is_open_on_a_layer_of_walls() {
    let tiles = layer(r#"name="Collisions""#, "", &[(2, 2, PLAIN), (3, 2, PLAIN + 1)]);
    let compiled = Compiled::of_map(&map(r#"<tile id="0" class="Floor"/>"#, &tiles), "");
    assert_eq!(compiled.solid_at(2.5, 2.5), Solid::No);
    assert_eq!(compiled.solid_at(3.5, 2.5), Solid::Wall);
}

#[test]
fn a_scene_names_other_layers_and_overrules_the_usual_ones() {
    let fence = one_tile(r#"name="Old Fence""#, "");
    assert_eq!(solidity("", &fence, r#"solid "old-fence""#), Solid::Wall);
    assert_eq!(solidity("", &fence, r#"solid "Old Fence" as="low""#), Solid::Low);
    assert_eq!(solidity("", &one_tile(r#"name="Walls""#, ""), r#"solid "Walls" as="no""#), Solid::No);
    let gap = one_box("Walls", r#"class="gap""#, "");
    assert_eq!(solidity("", &gap, r#"solid "Walls"; solid "gap" as="no""#), Solid::No);
}

#[test]
fn a_name_on_a_solid_line_that_the_map_lacks_is_warned_of() {
    let compiled = Compiled::of_map(&map("", &one_tile(r#"name="Fences""#, "")), r#"solid "Fenses""#);
    assert_contains(compiled.warnings("unknown-name")[0], "did you mean `Fences`");
}

#[test]
fn actors_doors_and_points_on_a_solid_layer_keep_their_meaning() {
    for layers in [
        one_box("Collisions", r#"class="me""#, ""),
        one_box("Collisions", "", &property("to", "yard")),
        one_box("Collisions", r#"class="marker""#, ""),
        objects("Collisions", r#"<object x="25" y="25"><point/></object><object x="25" y="25"/>"#),
    ] {
        let compiled = Compiled::of_map(&map("", &layers), "");
        assert_eq!(compiled.solid_at(2.5, 2.5), Solid::No, "{layers}");
        assert_eq!(shape_bounds(&compiled), [], "{layers}");
    }
    assert_eq!(solidity(r#"<tile id="0" class="me"/>"#, &one_tile(r#"name="Walls""#, ""), ""), Solid::No);
}

#[test]
fn whatever_fills_whole_cells_is_no_shape() {
    let full_tile = r#"<tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>"#;
    let slab = objects("Walls", r#"<object x="40" y="-20" width="20" height="50"/>"#);
    let compiled = Compiled::of_map(&map(full_tile, &(one_tile("", "") + &slab)), "");
    assert_eq!(shape_bounds(&compiled), []);
    let solid_cells = compiled.scene().solids.iter().filter(|&(_, solid)| solid == Solid::Wall);
    let cells: Vec<[i32; 2]> = solid_cells.map(|(cell, _)| cell.to_array()).collect();
    assert_eq!(cells, [[4, 0], [5, 0], [4, 1], [5, 1], [2, 2], [4, 2], [5, 2]]);
}

#[test]
fn a_shifted_layer_is_one_wall_where_it_is_drawn() {
    let tiles = [(2, 2, PLAIN), (3, 2, PLAIN), (2, 3, PLAIN), (3, 3, PLAIN)];
    let compiled = Compiled::of_map(&map("", &layer(r#"name="Walls" offsetx="5""#, "", &tiles)), "");
    assert_eq!(shape_bounds(&compiled), [Rect { min: vec2(2.5, 2.0), max: vec2(4.5, 4.0) }]);
    assert_eq!(compiled.solid_at(2.2, 2.5), Solid::No);
}

#[test]
fn a_tiles_shapes_follow_it_however_it_is_placed() {
    let stretched = format!(r#"<object gid="{SOLID_TREE}" x="20" y="70" width="20" height="60"/>"#);
    let turned = format!(r#"<object gid="{SOLID_TREE}" x="20" y="20" width="10" height="30" rotation="90"/>"#);
    for (layers, min, max) in [
        (layer("", "", &[(2, 4, SOLID_TREE)]), vec2(2.0, 4.0), vec2(2.5, 5.0)),
        (layer(r#"name="Walls""#, "", &[(2, 4, SOLID_TREE | FLIPPED_X)]), vec2(2.5, 4.0), vec2(3.0, 5.0)),
        (objects("", &stretched.replace(r#"x="20""#, r#"x="25""#)), vec2(2.5, 5.0), vec2(3.5, 7.0)),
        (objects("", &turned), vec2(2.0, 2.0), vec2(3.0, 2.5)),
    ] {
        let bounds = shape_bounds(&Compiled::of_map(&map("", &layers), ""));
        assert_eq!(bounds.len(), 1, "{layers}");
        assert!(bounds[0].min.abs_diff_eq(min, 1e-4), "{layers}: {bounds:?}");
        assert!(bounds[0].max.abs_diff_eq(max, 1e-4), "{layers}: {bounds:?}");
    }
}

#[test]
fn a_slope_blocks_only_its_own_side() {
    let slope = objects("Walls", r#"<object x="20" y="20"><polygon points="0,0 40,40 0,40"/></object>"#);
    let compiled = Compiled::of_map(&map("", &slope), "");
    assert_eq!(compiled.solid_at(3.0, 3.1), Solid::Wall);
    assert_eq!(compiled.solid_at(3.1, 3.0), Solid::No);
}

#[test]
fn the_walls_are_the_same_without_the_pictures() {
    let tree = objects("", &format!(r#"<object gid="{SOLID_TREE}" x="23" y="70"/>"#));
    let scene = r#"scene s { map "maps/s.tmx"; marker gate 0 0; hero me at=gate; }"#;
    let source = with_pictures(&[("mine.kdl", scene), ("maps/s.tmx", &map("", &tree))]);
    let without_art = Compiled::new(source.without_art());
    assert_eq!(shape_bounds(&without_art).len(), 1);
    assert_eq!(shape_bounds(&without_art), shape_bounds(&Compiled::new(source)));
}

#[test]
fn a_map_with_nothing_solid_is_warned_of_with_its_likely_layers() {
    let layers = one_tile(r#"name="Flowers""#, "") + &one_tile(r#"name="Blocked Cells""#, "");
    let compiled = Compiled::of_map(&map("", &layers), "");
    assert_contains(compiled.warnings("nothing-solid")[0], r#"`Blocked Cells` or `Flowers`"#);
    for lines in [r#"solid "Flowers""#, r#"solid as="no""#] {
        assert_eq!(Compiled::of_map(&map("", &layers), lines).warnings("nothing-solid"), [""; 0]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn joining_boxes_and_making_cells_of_them_changes_no_point(
        boxes in prop::collection::vec((-2..16, -2..16, 1..7, 1..7, any::<bool>()), 1..24),
    ) {
        let mut written = String::new();
        for &(x, y, width, height, is_low) in &boxes {
            let class = if is_low { "low" } else { "wall" };
            let [x, y, width, height] = [x, y, width, height].map(|halves: i32| halves * 5);
            written += &format!(r#"<object class="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
        }
        let compiled = Compiled::of_map(&map("", &objects("", &written)), "");
        for (column, row) in (0..16).flat_map(|row| (0..16).map(move |column| (column, row))) {
            let over = boxes.iter().filter(|(x, y, width, height, _)| {
                (*x..x + width).contains(&column) && (*y..y + height).contains(&row)
            });
            let expected = over.map(|&(.., is_low)| if is_low { Solid::Low } else { Solid::Wall }).max();
            let found = compiled.solid_at(column as f32 / 2.0 + 0.25, row as f32 / 2.0 + 0.25);
            prop_assert_eq!(found, expected.unwrap_or(Solid::No));
        }
    }
}
