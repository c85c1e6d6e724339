//! What is said of a Tiled map that is damaged, or that cannot all be shown.

use crate::tiled_folder::{Folder, layer_of, png, sheet, tmx, tree};
use std::convert::Infallible;
use wickmoor_tilemap::MapData;

#[test]
fn a_missing_or_damaged_picture_is_one_fault_and_its_tiles_are_still_known() {
    let uses =
        sheet("<tile id='5' type='lamp'/>") + "\n<imagelayer><image source='sheet.png' trans='ff00ff'/></imagelayer>";
    for name in ["lost.png", "damaged.png"] {
        let map = Folder::new().with("damaged.png", "PNG").read(&uses.replace("sheet.png", name));
        assert_eq!(map.warnings.len(), 1, "{:?}", map.warnings);
        assert!(map.unread_files().next().unwrap().message().contains(name));
        assert_eq!(map.tilesets.as_ref().unwrap().tiles.len(), 6);
        assert_eq!(map.definition_of(5).unwrap().class, "lamp");
    }
}

#[test]
fn each_missing_picture_of_a_tileset_has_its_own_line() {
    let tileset = "<tileset>\n<tile id='0'><image source='a.png'/></tile>\n\n<tile id='1'><image source='b.png'/></tile></tileset>";
    let map = Folder::new().with("set.tsx", tileset).read("\n<tileset source='set.tsx'/>");
    let faults: Vec<String> = map.unread_files().map(ToString::to_string).collect();
    assert_eq!(
        faults,
        [
            "line 3: in `game/maps/set.tsx`, line 2: `game/maps/a.png` cannot be read: entity not found",
            "line 3: in `game/maps/set.tsx`, line 4: `game/maps/b.png` cannot be read: entity not found",
        ]
    );
}

#[test]
fn a_template_is_read_once_and_a_missing_one_is_one_fault() {
    let text = tmx(&format!("<objectgroup>{}</objectgroup>", "<object template='a.tx'/>".repeat(50)));
    let mut read_count = 0;
    let map = MapData::read("map.tmx", &text, |_| {
        read_count += 1;
        Ok::<_, Infallible>(b"<template><object name='a'/></template>".to_vec())
    });
    assert_eq!(map.unwrap().objects[49].name, "a");
    assert_eq!(read_count, 1);
    assert_eq!(Folder::new().try_read(&text).unwrap().unread_files().count(), 1);
}

#[test]
fn whatever_is_not_shown_is_warned_of_with_its_line() {
    let text = "<object><text>Hello</text></object>";
    let wide_layer = "<layer width='5' height='1'><data encoding='csv'>0,0,0,0,1</data></layer>";
    let lost_frame = "<tile id='0'><animation><frame tileid='9' duration='1'/></animation></tile>";
    for (inside, warning) in [
        (format!("<objectgroup>{}</objectgroup>", text.repeat(3)), "this text is not shown, nor are the 2 others"),
        (layer_of("mode='multiply'", 0), "the blend mode `multiply` is not applied"),
        (layer_of("tintcolor='#12345'", 0), "`#12345` is not a colour"),
        (wide_layer.to_owned(), "this layer has tiles outside the map"),
        (sheet(lost_frame), "no picture for tile 9"),
        (tree("", "<grid orientation='isometric'/>"), "drawn on an isometric grid"),
        (tree("", "").replace("tree.png", "taller.png"), "does not give the present size of `taller.png`"),
    ] {
        let map = Folder::new().with("taller.png", png(8, 16)).read(&inside);
        assert_eq!(map.warnings.len(), 1, "{:?}", map.warnings);
        let found = map.not_shown().next().unwrap();
        assert_eq!(found.line, 2, "{found}");
        assert!(found.message().contains(warning), "{found}");
    }
}

#[test]
fn what_is_hidden_in_tiled_needs_no_warning() {
    let map =
        Folder::new().read("<objectgroup visible='0' mode='add'><object><text>Hello</text></object></objectgroup>");
    assert_eq!(map.warnings.len(), 0, "{:?}", map.warnings);
    assert!(map.objects[0].is_text);
}

#[test]
fn a_bad_shape_is_refused_with_its_line() {
    for (object, message) in [
        ("<object><polygon points='0,0 4;4'/></object>", "line 3: `4;4` is not a point such as `16,8`"),
        ("<object><polyline points='0,0 NaN,4'/></object>", "line 3: `NaN,4` is not a point such as `16,8`"),
        ("<object rotation='left'/>", "line 3: the object's `rotation` is not a number that it can be"),
    ] {
        let error = Folder::new().try_read(&tmx(&format!("<objectgroup>\n{object}</objectgroup>"))).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn a_small_map_cannot_grow_without_limit_through_its_templates() {
    let folder = Folder::new().with("a.tx", format!("<template><object name='{}'/></template>", "a".repeat(1 << 20)));
    let text = tmx(&format!("<objectgroup>{}</objectgroup>", "<object template='a.tx'/>".repeat(1000)));
    assert!(folder.try_read(&text).unwrap_err().message().contains("at most 128 MB"));
}
