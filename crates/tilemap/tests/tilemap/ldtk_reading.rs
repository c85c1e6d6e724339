//! What the levels of an LDtk project are read as.

use crate::ldtk_projects::{
    ICONS, TILESET, entity, first_level, layer, level, map_of, project, read_file, text_of, tile, try_first_level,
    with, world_of,
};
use crate::support::rows;
use glam::{BVec2, Vec2, Vec4, ivec2, uvec2, vec2};
use proptest::prelude::{any, prop, proptest};
use serde_json::{Value, json};
use wickmoor_tilemap::{EMPTY, FLIP_X, FLIP_Y, LayerContent, MapData, MapEdit, Reference, Shape};

/// The red and the green of a pixel of the map's picture, which are its place in the tileset.
fn source_of_pixel(map: &MapData, x: u32, y: u32) -> [u8; 2] {
    let pixel = *image::load_from_memory(&map.render_png().unwrap()).unwrap().into_rgba8().get_pixel(x, y);
    [pixel[0], pixel[1]]
}

fn entities(all: &[Value]) -> Value {
    layer("Things", "Entities", json!({ "entityInstances": all }))
}

fn field(name: &str, value: Value) -> Value {
    json!({ "__identifier": name, "__value": value })
}

#[test]
fn layers_are_stacked_from_the_last_and_tiles_keep_their_flips() {
    let flipped = [with(tile(4, 0, 0), json!({ "f": 1 })), with(tile(4, 4, 0), json!({ "f": 2 }))];
    let map = map_of(&[
        layer("Roof", "Tiles", json!({ "gridTiles": flipped })),
        entities(&[]),
        layer("Floor", "AutoLayer", json!({ "autoLayerTiles": [tile(0, 0, 0), tile(5, 8, 4)] })),
    ]);
    assert_eq!(map.size, ivec2(3, 2));
    let stack: Vec<_> = map.stack.iter().map(|layer| (&layer.name[..], layer.properties.is_on("above"))).collect();
    assert_eq!(stack, [("Floor", false), ("Things", false), ("Roof", true)]);
    assert_eq!(rows(&map.layers[0].tiles), [[0, EMPTY, EMPTY], [EMPTY, EMPTY, 5]]);
    assert_eq!(rows(&map.tiles_as_written(0)), [[1, 0, 0], [0, 0, 6]]);
    assert_eq!(rows(&map.layers[1].tiles)[0], [4 | FLIP_X, 4 | FLIP_Y, EMPTY]);
    assert_eq!(source_of_pixel(&map, 0, 0), [7, 4]);
    assert_eq!(source_of_pixel(&map, 4, 0), [4, 7]);
    assert_eq!(map.background, Some(Vec4::new(0.0, 1.0, 0.0, 1.0)));
    assert_eq!(map.files_used, ["art/cave.png"]);
}

#[test]
fn a_later_tile_is_drawn_over_an_earlier_one_whether_or_not_either_is_on_the_grid() {
    let faint = with(tile(3, 8, 0), json!({ "a": 0.5 }));
    let tiles = [tile(0, 0, 0), tile(1, 0, 0), tile(2, 2, 4), tile(5, 4, 4), faint];
    let map = map_of(&[layer("Floor", "AutoLayer", json!({ "autoLayerTiles": tiles }))]);
    assert_eq!(source_of_pixel(&map, 0, 0), [4, 0]);
    assert_eq!(source_of_pixel(&map, 2, 4), [8, 0]);
    assert_eq!(source_of_pixel(&map, 4, 4), [8, 4]);
    let opacities: Vec<f32> = map.layers[0].loose_tiles.iter().map(|tile| tile.opacity).collect();
    assert_eq!(opacities, [1.0, 1.0, 1.0, 0.5]);
}

#[test]
fn an_int_grid_is_its_named_values_and_then_the_tiles_that_rules_painted() {
    let members = json!({ "intGridCsv": [1, 0, 2, 0, 9, 0], "autoLayerTiles": [tile(3, 0, 4)] });
    let map = map_of(&[layer("Walls", "IntGrid", members)]);
    let layers: Vec<_> = map.layers.iter().map(|layer| (&layer.name[..], layer.is_decoration)).collect();
    assert_eq!(layers, [("Walls", false), ("Walls tiles", true)]);
    assert_eq!(rows(&map.tiles_as_written(0)), [[1, 0, 2], [0, 9, 0]]);
    assert!(!map.stack[0].appearance.visible);
    let value_at = |x, y| map.definition_of(map.layers[0].tiles.get(ivec2(x, y)).unwrap()).unwrap();
    assert_eq!(value_at(0, 0).class, "rock");
    assert_eq!(value_at(2, 0).class, "water");
    assert_eq!(value_at(2, 0).tags, ["Obstacles"]);
    assert_eq!(value_at(1, 1).class, "");
}

#[test]
fn a_level_without_tiles_shows_its_int_grids_in_their_colours_at_their_own_grid_size() {
    let fine = json!({ "__gridSize": 2, "__cWid": 2, "__cHei": 2, "intGridCsv": [0, 0, 0, 1] });
    let map = map_of(&[layer("Walls", "IntGrid", fine)]);
    let loose = map.layers[0].loose_tiles[0];
    assert_eq!([loose.corner_in_tiles, loose.size_in_tiles], [Vec2::splat(0.5); 2]);
    assert_eq!(source_of_pixel(&map, 3, 3), [255, 0]);
    assert_ne!(source_of_pixel(&map, 1, 1), [255, 0]);
}

#[test]
fn a_tile_has_its_tags_and_its_custom_data() {
    let map = map_of(&[layer("Floor", "Tiles", json!({ "gridTiles": [tile(1, 0, 0), tile(2, 4, 0)] }))]);
    let tagged = map.definition_of(1).unwrap();
    assert_eq!(tagged.tags, ["Wall"]);
    assert_eq!(tagged.properties.get("solid").unwrap().value, "low");
    assert!(tagged.properties.is_on("above"));
    assert_eq!(map.definition_of(2).unwrap().properties.get("spawn").unwrap().value, "bat");
}

#[test]
fn a_layer_has_its_opacity_offset_and_parallax() {
    let members = json!({ "__opacity": 0.25, "__pxTotalOffsetY": -2, "gridTiles": [tile(0, 4, 0)] });
    let mut written = project(&[level("Hall", &[layer("Far", "Tiles", members)])]);
    let definition = &mut written["defs"]["layers"][0];
    *definition = with(definition.take(), json!({ "parallaxFactorX": 0.5, "parallaxScaling": false }));
    let appearance = first_level(&written).stack[0].appearance;
    assert_eq!(appearance.tint.w, 0.25);
    assert_eq!(appearance.offset_in_pixels, vec2(0.0, -2.0));
    assert_eq!(appearance.parallax, vec2(0.5, 1.0));

    written["defs"]["layers"][0]["parallaxScaling"] = json!(true);
    let scaled = first_level(&written);
    assert_eq!(scaled.layers[0].loose_tiles[0].size_in_tiles, Vec2::splat(0.5));
    assert_eq!(scaled.stack[0].appearance.offset_in_pixels, vec2(3.0, -1.0));
}

#[test]
fn a_background_picture_is_cropped_scaled_and_put_under_every_layer() {
    let place = json!({ "topLeftPx": [2, 0], "scale": [2, 2], "cropRect": [1, 2, 4, 4] });
    let background = json!({ "bgRelPath": "../art/cave.png", "bgPos": "Cover", "__bgPos": place });
    let map = first_level(&project(&[with(level("Hall", &[entities(&[])]), background)]));
    let LayerContent::Image(Some(shown)) = map.stack[0].content else { panic!("{:?}", map.stack[0]) };
    assert_eq!([shown.image.corner, shown.image.size], [uvec2(1, 2), uvec2(4, 4)]);
    assert_eq!([shown.corner_in_tiles, shown.size_in_tiles], [vec2(0.5, 0.0), vec2(2.0, 2.0)]);
    assert_eq!(shown.repeats, BVec2::FALSE);
}

#[test]
fn an_entity_is_placed_by_its_pivot_and_its_layers_offset() {
    let members = json!({ "px": [8, 8], "width": 8, "height": 2, "__pivot": [0.5, 1], "__tags": ["Wall"] });
    let things = with(entities(&[entity("Crate", members)]), json!({ "__pxTotalOffsetX": 2 }));
    let mut written = project(&[level("Hall", &[things])]);
    written["defs"]["entities"] = json!([{ "uid": 20, "renderMode": "Ellipse" }]);
    let object = &first_level(&written).objects[0];
    assert_eq!([object.corner_in_tiles, object.size_in_tiles], [vec2(1.5, 1.5), vec2(2.0, 0.5)]);
    assert_eq!(object.shape, Shape::Ellipse);
    assert_eq!(object.tags, ["Wall"]);
    assert_eq!(object.id.as_deref(), Some("one"));
    assert_eq!(&text_of(&written)[object.class_span.clone()], "Crate");
}

#[test]
fn fields_of_every_type_become_properties() {
    let pointer = |level: &str| json!({ "entityIid": "two", "levelIid": format!("iid-{level}") });
    let fields = [
        field("Name", json!("gate")),
        field("health", json!(3)),
        field("speed", json!(1.5)),
        field("open", json!(false)),
        field("unset", Value::Null),
        field("blank", json!("")),
        field("none", json!([])),
        field("loot", json!(["Key", null, "Gold"])),
        field("path", json!([{ "cx": 0, "cy": 1 }, { "cx": 2, "cy": 0 }])),
        field("near", pointer("Hall")),
        field("to", pointer("Cellar")),
    ];
    let hall = level("Hall", &[entities(&[entity("Door", json!({ "fieldInstances": fields }))])]);
    let written =
        project(&[with(hall, json!({ "fieldInstances": [field("music", json!("drip"))] })), level("Cellar", &[])]);
    let map = first_level(&written);
    let door = &map.objects[0];
    let listed: Vec<String> = door.properties.iter().map(|field| format!("{}={}", field.name, field.value)).collect();
    let expected = "Name=gate health=3 speed=1.5 open=false loot=Key, Gold path=0.5,1.5, 2.5,0.5 near=two to=two";
    assert_eq!(listed.join(" "), expected);
    assert_eq!(door.name, "gate");
    assert_eq!(&text_of(&written)[door.properties.get("speed").unwrap().span.clone()], "1.5");
    let reference = |name| door.properties.get(name).unwrap().reference.clone();
    assert_eq!(reference("near"), Some(Reference { level: None, object_id: "two".into() }));
    assert_eq!(reference("to"), Some(Reference { level: Some("Cellar".into()), object_id: "two".into() }));
    assert_eq!(map.properties.get("music").unwrap().value, "drip");
}

/// The corner and the size, in pixels, of each piece of a 4 by 4 tile on an entity of this size whose pivot is its foot.
fn pieces(mode: &str, width: i32, height: i32) -> Vec<[f32; 4]> {
    let picture = json!({ "tilesetUid": TILESET, "x": 4, "y": 0, "w": 4, "h": 4 });
    let members = json!({ "px": [0, 0], "__pivot": [0.5, 1], "width": width, "height": height, "__tile": picture });
    let mut written = project(&[level("Hall", &[entities(&[entity("Crate", members)])])]);
    written["defs"]["entities"] = json!([{ "uid": 20, "tileRenderMode": mode, "nineSliceBorders": [0, 1, 0, 1] }]);
    let map = first_level(&written);
    let in_pixels = |transform: glam::Affine2| {
        let corner = transform.translation * 4.0;
        [corner.x, corner.y, transform.x_axis.x * 4.0, transform.y_axis.y * 4.0]
    };
    map.placed_tiles(&map.stack[0]).map(|placed| in_pixels(placed.transform)).collect()
}

#[test]
fn an_entitys_tile_is_fitted_to_it_in_each_of_the_ways() {
    assert_eq!(pieces("Stretch", 2, 6), [[-1.0, -6.0, 2.0, 6.0]]);
    assert_eq!(pieces("FitInside", 2, 6), [[-1.0, -2.0, 2.0, 2.0]]);
    assert_eq!(pieces("Cover", 4, 8), [[-2.0, -8.0, 4.0, 8.0]]);
    assert_eq!(pieces("FullSizeCropped", 2, 6), [[-1.0, -4.0, 2.0, 4.0]]);
    assert_eq!(pieces("FullSizeUncropped", 2, 6), [[-2.0, -4.0, 4.0, 4.0]]);
    assert_eq!(pieces("Repeat", 6, 4), [[-3.0, -4.0, 4.0, 4.0], [1.0, -4.0, 2.0, 4.0]]);
    let widths: Vec<f32> = pieces("NineSlice", 7, 4).iter().map(|piece| piece[2]).collect();
    assert_eq!(widths, [1.0, 2.0, 2.0, 1.0, 1.0]);
    assert_eq!(pieces("Repeat", 1 << 20, 1 << 20).len(), 1);
}

#[test]
fn a_tileset_with_no_file_shows_nothing_and_a_missing_picture_is_one_warning() {
    let icon = json!({ "__tile": { "tilesetUid": ICONS, "x": 0, "y": 0, "w": 4, "h": 4 } });
    let of_icons = layer("Signs", "Tiles", json!({ "__tilesetDefUid": ICONS, "gridTiles": [tile(0, 0, 0)] }));
    let painted = layer("Floor", "Tiles", json!({ "gridTiles": [tile(0, 0, 0), tile(1, 4, 0)] }));
    let mut written =
        project(&[level("Hall", &[entities(&[entity("Key", icon)]), of_icons, painted.clone(), painted])]);
    written["defs"]["tilesets"][0]["relPath"] = json!("gone.png");
    let map = first_level(&written);
    assert_eq!(map.objects[0].tile, None);
    let not_shown: Vec<String> = map.not_shown().map(|warning| warning.message()).collect();
    assert_eq!(
        not_shown,
        ["the tiles of the layer `Signs` are not shown, since the tileset `Icons` has no picture file"]
    );
    let unread: Vec<String> = map.unread_files().map(|warning| warning.message()).collect();
    assert_eq!(unread, ["`maps/gone.png` cannot be read: entity not found"]);
}

#[test]
fn a_project_from_before_version_one_is_read() {
    let old_values = layer("Walls", "IntGrid", json!({ "intGrid": [{ "coordId": 4, "v": 0 }] }));
    let old_tile = json!({ "tilesetUid": TILESET, "srcRect": [4, 4, 4, 4] });
    let old_entity = json!({ "__identifier": "Bat", "defUid": 20, "px": [4, 8], "__tile": old_tile });
    let mut written = project(&[level("Hall", &[entities(&[old_entity]), old_values])]);
    written["defs"]["layers"][0]["intGridValues"] = json!([{ "identifier": "walls", "color": "#000000" }]);
    written["defs"]["entities"] = json!([{ "uid": 20, "width": 8, "height": 4, "pivotX": 0.5, "pivotY": 1 }]);
    let map = first_level(&written);
    assert_eq!(map.definition_of(map.layers[0].tiles.get(ivec2(1, 1)).unwrap()).unwrap().class, "walls");
    assert_eq!([map.objects[0].corner_in_tiles, map.objects[0].size_in_tiles], [vec2(0.0, 1.0), vec2(2.0, 1.0)]);
    assert_eq!(map.objects[0].tile, Some(4));
}

#[test]
fn a_level_is_never_changed() {
    let map = map_of(&[layer("Floor", "Tiles", json!({}))]);
    assert!(!map.capabilities.edit_tiles);
    assert!(map.edit("", &MapEdit::AddLayer { name: "More" }).is_err());
}

#[test]
fn the_levels_of_a_project_fetch_their_picture_once() {
    let floor = [layer("Floor", "Tiles", json!({ "gridTiles": [tile(0, 0, 0)] }))];
    let world = world_of(&project(&[level("Hall", &floor), level("Cellar", &floor)]));
    let mut fetch_count = 0;
    for index in 0..2 {
        let map = world.read_map(index, |path| {
            fetch_count += 1;
            read_file(path)
        });
        assert_eq!(map.unwrap().files_used, ["art/cave.png"]);
    }
    assert_eq!(fetch_count, 1);
}

/// A project that has something of every kind.
fn rich_project() -> Value {
    let picture = json!({ "tilesetUid": TILESET, "x": 4, "y": 0, "w": 4, "h": 4 });
    let fields = [field("spot", json!({ "cx": 1, "cy": 1 }))];
    let things = entities(&[entity("Crate", json!({ "__tile": picture, "width": 9, "fieldInstances": fields }))]);
    let walls =
        layer("Walls", "IntGrid", json!({ "intGridCsv": [1, 0, 2, 0, 0, 0], "autoLayerTiles": [tile(3, 0, 4)] }));
    let place = json!({ "topLeftPx": [2, 0], "scale": [2, 2], "cropRect": [1, 2, 4, 4] });
    let background = json!({ "bgRelPath": "../art/cave.png", "bgPos": "Repeat", "__bgPos": place });
    let mut written = project(&[with(level("Hall", &[things, walls]), background)]);
    written["defs"]["entities"] =
        json!([{ "uid": 20, "tileRenderMode": "NineSlice", "nineSliceBorders": [1, 1, 1, 1] }]);
    written
}

#[test]
fn a_fault_is_named_with_its_line() {
    let text = text_of(&rich_project());
    for (old, new, blamed, expected) in [
        ("\"pxWid\": 12", "\"pxWid\": 99999", "\"Hall\"", "must be from 1 to 2048 tiles"),
        ("\"__cWid\": 3", "\"__cWid\": 4", "\"Walls\"", "calls for 8 values, but it has 6"),
        ("\"__gridSize\": 4", "\"__gridSize\": 0", "\"Walls\"", "need a size of at least 1 pixel"),
        ("\"__tilesetDefUid\": 1", "\"__tilesetDefUid\": 5", "\"Walls\"", "a tileset that the project does not define"),
        ("\"width\": 9", "\"width\": \"wide\"", "\"wide\"", "not as LDtk writes it: invalid type: string"),
        ("\"width\": 9", "\"width\": 1e30", "1e30", "can be at most 16777216"),
        ("\"width\": 9", "\"width\": 9 9", "9 9", "not well-formed JSON"),
        ("\"defaultGridSize\": 4", "\"defaultGridSize\": 0", "defaultGridSize", "at least 1 pixel"),
    ] {
        let broken = text.replace(old, new);
        let error = try_first_level(&broken).unwrap_err().error;
        assert!(error.message().contains(expected), "{error}");
        assert!(broken.lines().nth(error.line - 1).unwrap().contains(blamed), "{error}");
        assert_eq!(broken[..error.span.start].matches('\n').count() + 1, error.line);
    }
    let message_for = |text: &str| try_first_level(text).unwrap_err().to_string();
    assert!(message_for(&text[..text.len() - 40]).contains("ends too soon"));
    assert!(message_for(&text_of(&project(&[]))).contains("no levels"));
    assert!(message_for(&text_of(&level("Hall", &[]))).contains("name the project's .ldtk file"));
}

proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 400,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_project_with_odd_numbers_is_refused_or_has_only_finite_places(
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..8_usize), 1..4),
    ) {
        let mut text = text_of(&rich_project());
        for (place, choice) in changes {
            let starts: Vec<usize> = text.match_indices(char::is_numeric).map(|(start, _)| start).collect();
            let start = *place.get(&starts);
            text.replace_range(start..=start, ["0", "-1", "0.3", "700", "16777216", "-16777216", "1e-40", "null"][choice]);
        }
        if let Ok(map) = try_first_level(&text) {
            for layer in &map.stack {
                assert!(map.placed_tiles(layer).all(|placed| placed.transform.is_finite()), "{text}");
            }
        }
    }
}
