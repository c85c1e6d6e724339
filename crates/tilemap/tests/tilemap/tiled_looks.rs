//! Where Tiled's layers, tiles and objects lie, and how they are drawn.

use crate::tiled_folder::{Folder, edges, layer_of, png, rendered, sheet, tmx, tree};
use glam::{Vec2, Vec4, bvec2, ivec2, uvec2, vec2, vec4};
use wickmoor_tilemap::{LayerContent, MapData, PlacedTile, RenderError, TileHolder};

const FLIPPED_X: u32 = 1 << 31;
const FLIPPED_Y: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

fn only_tile(map: &MapData) -> PlacedTile {
    map.placed_tiles(&map.stack[0]).next().unwrap()
}

/// The edges of the picture of a map's only tile, and of its only collision shape.
fn picture_and_shape(map: &MapData) -> [[f32; 4]; 2] {
    let placed = only_tile(map);
    let (_, outline) = map.collision_outlines(&placed).next().unwrap();
    [edges(&placed.outline()), edges(&outline)]
}

fn tree_object(attributes: &str) -> String {
    format!("<objectgroup><object x='8' y='12' {attributes}/></objectgroup>")
}

#[test]
fn layers_of_every_kind_keep_their_order_and_take_from_their_groups() {
    let map = Folder::new().read(&format!(
        "<imagelayer name='Far Sky'/><group name='outer' offsetx='2' opacity='0.5' parallaxx='0.5' visible='0'>\
         <group name='inner' class='Roofs' offsetx='1' tintcolor='#ff00ff'>{}</group></group><objectgroup name='top'/>",
        layer_of("name='tiles' offsety='3' parallaxx='0.5' tintcolor='#33ffff00'", 0)
    ));
    let names: Vec<&str> = map.stack.iter().map(|layer| layer.name.as_str()).collect();
    assert_eq!(names, ["Far Sky", "tiles", "top"]);
    let layer = &map.stack[1];
    assert_eq!(layer.content, LayerContent::Tiles(0));
    assert_eq!(layer.appearance.offset_in_pixels, vec2(3.0, 3.0));
    assert_eq!(layer.appearance.parallax, vec2(0.25, 1.0));
    assert_eq!(layer.appearance.tint, vec4(1.0, 0.0, 0.0, 0.1));
    assert!(!layer.appearance.visible);
    let groups: Vec<[&str; 2]> = map.groups_round(layer).map(|group| [&group.name[..], &group.class]).collect();
    assert_eq!(groups, [["inner", "Roofs"], ["outer", ""]]);
}

#[test]
fn a_map_has_its_background_parallax_origin_and_render_order() {
    let attributes = "<map backgroundcolor='#33ff0000' parallaxoriginx='6' renderorder='left-down'";
    let map = Folder::new().try_read(&tmx("").replace("<map", attributes)).unwrap();
    assert_eq!(map.background, Some(vec4(1.0, 0.0, 0.0, 0.2)));
    assert_eq!(map.parallax_origin_in_tiles, vec2(1.5, 0.0));
    assert_eq!(map.is_drawn_backwards, bvec2(true, false));
}

#[test]
fn a_large_tile_and_its_shape_lie_together_in_a_layer_however_it_is_flipped() {
    for (flips, expected) in [
        (0, [[1.0, 1.0, 3.0, 4.0], [1.0, 3.0, 2.0, 4.0]]),
        (FLIPPED_X, [[1.0, 1.0, 3.0, 4.0], [2.0, 3.0, 3.0, 4.0]]),
        (FLIPPED_Y, [[1.0, 1.0, 3.0, 4.0], [1.0, 1.0, 2.0, 2.0]]),
        (FLIPPED_DIAGONALLY, [[1.0, 2.0, 4.0, 4.0], [3.0, 2.0, 4.0, 3.0]]),
        (FLIPPED_DIAGONALLY | FLIPPED_X, [[1.0, 2.0, 4.0, 4.0], [1.0, 2.0, 2.0, 3.0]]),
    ] {
        let map = Folder::new().read(&(tree("", "") + &layer_of("", 7 | flips)));
        assert_eq!(picture_and_shape(&map), expected, "{flips:x}");
    }
}

#[test]
fn the_offsets_of_a_layer_and_a_tileset_move_both_picture_and_shape() {
    let map = Folder::new().read(&(tree("", "<tileoffset y='-2'/>") + &layer_of("offsetx='1'", 7)));
    assert_eq!(picture_and_shape(&map), [[1.25, 0.5, 3.25, 3.5], [1.25, 2.5, 2.25, 3.5]]);
}

#[test]
fn a_tile_can_be_stretched_to_its_cell_or_fitted_in_it() {
    let read = |attributes| Folder::new().read(&(tree(attributes, "") + &layer_of("", 7)));
    assert_eq!(picture_and_shape(&read("tilerendersize='grid'")), [[1.0, 3.0, 2.0, 4.0], [1.0, 3.667, 1.5, 4.0]]);
    let fitted = read("tilerendersize='grid' fillmode='preserve-aspect-fit'");
    assert_eq!(picture_and_shape(&fitted), [[1.167, 3.0, 1.833, 4.0], [1.167, 3.667, 1.5, 4.0]]);
}

#[test]
fn a_tile_object_and_its_shape_are_aligned_scaled_and_turned_together() {
    for (tileset, object, expected) in [
        ("", "gid='7'", [[2.0, 0.0, 4.0, 3.0], [2.0, 2.0, 3.0, 3.0]]),
        ("", "gid='7' width='0' height='0'", [[2.0, 0.0, 4.0, 3.0], [2.0, 2.0, 3.0, 3.0]]),
        ("", "gid='2147483655' width='4' height='6'", [[2.0, 1.5, 3.0, 3.0], [2.5, 2.5, 3.0, 3.0]]),
        ("", "gid='7' rotation='90'", [[2.0, 3.0, 5.0, 5.0], [2.0, 3.0, 3.0, 4.0]]),
        ("objectalignment='center'", "gid='7' rotation='180'", [[1.0, 1.5, 3.0, 4.5], [2.0, 1.5, 3.0, 2.5]]),
        ("objectalignment='topright'", "gid='7'", [[0.0, 3.0, 2.0, 6.0], [0.0, 5.0, 1.0, 6.0]]),
    ] {
        let map = Folder::new().read(&(tree(tileset, "") + &tree_object(object)));
        assert_eq!(picture_and_shape(&map), expected, "{tileset} {object}");
    }
}

#[test]
fn an_object_is_turned_in_pixels_where_cells_are_not_square() {
    let text = tmx("<objectgroup><object x='8' y='8' width='8' height='4' rotation='90'/></objectgroup>");
    let map = Folder::new().try_read(&text.replace("tileheight='4'", "tileheight='2'")).unwrap();
    assert_eq!(edges(&map.outline_of(0)), [1.0, 4.0, 2.0, 8.0]);
    assert_eq!(map.objects[0].feet(), vec2(1.5, 6.0));
}

#[test]
fn walls_are_the_same_when_pictures_are_left_out() {
    let shape = "<tile id='5'><objectgroup><object width='2' height='1'/></objectgroup></tile>";
    let without_art = Folder::new().with("tree.png", []).with("sheet.png", []);
    for inside in [tree("objectalignment='top'", "") + &tree_object("gid='7'"), sheet(shape) + &layer_of("", 6)] {
        assert_eq!(picture_and_shape(&without_art.read(&inside)), picture_and_shape(&Folder::new().read(&inside)));
    }
}

#[test]
fn a_collision_shape_can_come_from_a_template() {
    let folder = Folder::new()
        .with("post.tx", "<template><object type='wall'><polygon points='0,0 2,0 0,4'/></object></template>");
    let tile = "<tile id='0'><objectgroup><object template='post.tx' x='1'/></objectgroup></tile>";
    let map = folder.read(&(sheet(tile) + &layer_of("", 1)));
    assert_eq!(picture_and_shape(&map)[1], [1.25, 3.0, 1.75, 4.0]);
    assert_eq!(map.definition_of(0).unwrap().collision_shapes[0].class, "wall");
}

#[test]
fn objects_are_drawn_from_the_top_down_unless_their_layer_says_otherwise() {
    let order_in = |attributes: &str| {
        let objects = "<object gid='1' y='9'/><object y='1'/><object gid='1' y='5'/><object gid='1' y='5'/>";
        let map = Folder::new().read(&format!("{}<objectgroup {attributes}>{objects}</objectgroup>", sheet("")));
        map.placed_tiles(&map.stack[0]).map(|placed| placed.holder).collect::<Vec<_>>()
    };
    assert_eq!(order_in(""), [2, 3, 0].map(TileHolder::Object));
    assert_eq!(order_in("draworder='index'"), [0, 2, 3].map(TileHolder::Object));
}

#[test]
fn an_animated_tile_has_its_frames_and_looks_like_the_first() {
    let map = Folder::new().read(&sheet(
        "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='0' duration='250'/></animation></tile>\
         <tile id='1'><animation><frame tileid='4' duration='0'/><frame tileid='5' duration='9'/></animation></tile>",
    ));
    let tile = map.definition_of(0).unwrap();
    let frames: Vec<_> = tile.frames.iter().map(|frame| (frame.image.corner, frame.duration_in_milliseconds)).collect();
    assert_eq!(frames, [(uvec2(4, 0), 100), (uvec2(0, 0), 250)]);
    assert_eq!(tile.image, Some(tile.frames[0].image));
    let stopped = map.definition_of(1).unwrap();
    assert_eq!(stopped.frames, []);
    assert_eq!(stopped.image.unwrap().corner, uvec2(4, 4));
}

#[test]
fn an_image_layer_repeats_both_ways_from_its_offset_without_its_transparent_colour() {
    let picture = rendered(
        &Folder::new()
            .read("<imagelayer offsetx='3' repeatx='1'><image source='tree.png' trans='010000'/></imagelayer>"),
    );
    assert_eq!(picture.get_pixel(2, 1).0, [7, 1, 0, 255]);
    assert_eq!(picture.get_pixel(11, 11).0, [0, 11, 0, 255]);
    assert_eq!(picture.get_pixel(4, 0).0[3], 0);
    assert_eq!(picture.get_pixel(4, 12).0[3], 0);
}

#[test]
fn a_turned_tile_object_is_drawn_between_the_layers_round_it() {
    let object = "<objectgroup><object gid='7' x='0' y='8' rotation='90'/></objectgroup>";
    let picture = rendered(&Folder::new().read(&(sheet("") + &tree("", "") + object + &layer_of("", 6))));
    assert_eq!(picture.get_pixel(1, 9).0, [1, 10, 0, 255]);
    assert_eq!(picture.get_pixel(4, 12).0, [8, 4, 0, 255]);
}

#[test]
fn a_picture_that_would_take_too_long_is_refused() {
    let objects = "<object gid='7' y='8000' width='8000' height='8000'/>".repeat(40);
    let text = tmx(&format!("{}<objectgroup>{objects}</objectgroup>", tree("", "")));
    let map = Folder::new().try_read(&text.replace("width='4' height='4' tile", "width='2000' height='2000' tile"));
    assert!(matches!(map.unwrap().render_png(), Err(RenderError::TooMuchToPaint)));
}

#[test]
fn an_infinite_map_moves_everything_with_its_chunks() {
    let text = tmx("<layer><data encoding='csv'><chunk x='-2' y='1' width='1' height='1'>0</chunk></data></layer>\
        <imagelayer><image source='tree.png'/></imagelayer><objectgroup><object width='4' height='8' rotation='90'/></objectgroup>");
    let map = Folder::new().try_read(&text.replace("<map", "<map infinite='1'")).unwrap();
    assert_eq!(map.origin, ivec2(-2, 1));
    assert_eq!(map.parallax_origin_in_tiles, vec2(2.0, -1.0));
    assert_eq!(edges(&map.outline_of(0)), [0.0, -1.0, 2.0, 0.0]);
    let LayerContent::Image(Some(picture)) = map.stack[1].content else { panic!("{:?}", map.stack[1]) };
    assert_eq!([picture.corner_in_tiles, picture.size_in_tiles], [vec2(2.0, -1.0), vec2(2.0, 3.0)]);
}

#[test]
fn an_infinite_map_of_objects_alone_grows_to_hold_them() {
    let text = tmx("<objectgroup><object x='-8' y='38' width='4' height='4'/></objectgroup>");
    let map = Folder::new().try_read(&text.replace("<map", "<map infinite='1'")).unwrap();
    assert_eq!(map.size, ivec2(6, 11));
    assert_eq!(map.objects[0].corner_in_tiles, Vec2::Y * 9.5);
}

#[test]
fn a_narrower_picture_leaves_tiles_blank_and_does_not_wrap_them() {
    let map = Folder::new().with("sheet.png", png(8, 8)).read(&sheet(""));
    let corners = [2, 3].map(|tile| map.definition_of(tile).unwrap().image.unwrap().corner);
    assert_eq!(corners, [uvec2(8, 0), uvec2(0, 4)]);
    assert!(map.not_shown().next().unwrap().message().contains("`sheet.png` is smaller than"));
}

#[test]
fn a_picture_that_has_changed_both_ways_is_cut_as_tiled_cuts_it() {
    let map = Folder::new().with("sheet.png", png(20, 12)).read(&sheet(""));
    assert_eq!(map.definition_of(3).unwrap().image.unwrap().corner, uvec2(12, 0));
}

#[test]
fn a_picture_that_has_grown_takes_no_numbers_from_the_next_tileset() {
    let map = Folder::new().with("sheet.png", png(12, 16)).read(&(tree("", "") + &sheet("")));
    assert_eq!(map.definition_of(6).unwrap().name, "tree");
}

#[test]
fn a_template_brings_a_tileset_that_the_map_lacks() {
    let template = "<template><tileset firstgid='3' source='tree.tsx'/><object gid='2147483651'/></template>";
    let folder = Folder::new().with("tree.tx", template).with("tree.tsx", tree("", ""));
    let map = folder.read(&(sheet("") + &tree_object("template='tree.tx'")));
    assert_eq!(picture_and_shape(&map), [[2.0, 0.0, 4.0, 3.0], [3.0, 2.0, 4.0, 3.0]]);
}

#[test]
fn a_colour_that_tiled_cannot_read_tints_nothing() {
    let map = Folder::new().read(&layer_of("tintcolor='123456'", 0));
    assert_eq!(map.stack[0].appearance.tint, Vec4::ONE);
}
