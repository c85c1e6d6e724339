//! Properties, and what they inherit from groups, templates, tiles and a project's classes.

use crate::tiled_folder::{Folder, listed, sheet, tmx};
use wickmoor_tilemap::MapData;

const PROJECT: &str = r##"{"propertyTypes": [
    {"name": "Mood", "type": "enum", "storageType": "int", "values": ["calm", "cross"]},
    {"name": "Ways", "type": "enum", "storageType": "int", "values": ["walk", "swim", "fly"], "valuesAsFlags": true},
    {"name": "Body", "type": "class", "members": [
        {"name": "glow", "type": "color", "value": "#80112233"},
        {"name": "mass", "type": "int", "value": 1},
        {"name": "ways", "type": "int", "propertyType": "Ways", "value": 1}]},
    {"name": "Rock", "type": "class", "members": [
        {"name": "body", "type": "class", "propertyType": "Body", "value": {"mass": 9}},
        {"name": "mood", "type": "int", "propertyType": "Mood", "value": 1},
        {"name": "solid", "type": "bool", "value": true},
        {"name": "to", "type": "string", "value": ""}]}]}"##;

fn with_project() -> Folder {
    Folder::new().with("../game.tiled-project", PROJECT)
}

/// `<properties>` for pairs that are written as `a=1 b=2`.
fn properties(pairs: &str) -> String {
    let pairs = pairs.split(' ').filter_map(|pair| pair.split_once('='));
    let elements: String = pairs.map(|(name, value)| format!("<property name='{name}' value='{value}'/>")).collect();
    format!("<properties>{elements}</properties>")
}

fn json_map(fields: &str) -> String {
    format!(r#"{{"width":4, "height":4, "tilewidth":4, "tileheight":4, {fields}}}"#)
}

fn converted(folder: &Folder, map: &MapData) -> MapData {
    folder.try_read(&map.to_tmx(&str::to_owned).unwrap().text).unwrap()
}

#[test]
fn the_nearest_property_wins_in_any_letter_case() {
    let template = format!("<template><object>{}</object></template>", properties("A=template b=template"));
    let map = Folder::new().with("a.tx", template).read(&format!(
        "{}<group>{}<objectgroup>{}<object gid='1' template='a.tx'>{}</object></objectgroup></group>",
        sheet(&format!("<tile id='0'>{}</tile>", properties("b=tile c=tile"))),
        properties("d=group e=group"),
        properties("C=layer d=layer"),
        properties("a=own"),
    ));
    let object = &map.objects[0];
    assert_eq!(listed(&object.properties), ["a=own", "b=template", "c=tile", "d=layer", "e=group"]);
    assert_eq!(listed(&object.own_properties), ["a=own", "b=template", "c=tile"]);
    assert_eq!(object.properties.get("E").unwrap().value, "group");
    assert_eq!(object.properties.get_any(&["e", "c"]).unwrap().value, "tile");
}

#[test]
fn a_switch_can_be_said_in_the_usual_ways() {
    let map = Folder::new().read(&properties("a=True b=YES c=1 d=False e=no f=0 g=low"));
    let switches: Vec<Option<bool>> = map.properties.iter().map(|property| property.switch()).collect();
    assert_eq!(switches, [Some(true), Some(true), Some(true), Some(false), Some(false), Some(false), None]);
}

#[test]
fn a_property_from_another_file_is_placed_where_the_map_names_that_file() {
    let folder = Folder::new().with("set.tsx", sheet(&format!("<tile id='0'>{}</tile>", properties("a=1"))));
    let text = tmx("<tileset firstgid='1' source='set.tsx'/><objectgroup><object gid='1'/></objectgroup>");
    let map = folder.try_read(&text).unwrap();
    assert_eq!(&text[map.objects[0].properties.get("a").unwrap().span.clone()], "set.tsx");
}

#[test]
fn colours_lists_and_references_have_plain_values() {
    let map = Folder::new().read(
        "<properties><property name='tint' type='color' value='#80FF8800'/><property name='none' type='color' value=''/>\
         <property name='nobody' type='object' value='0'/><property name='friend' type='object' value='7'/>\
         <property name='bag' type='list'><item value='rope'/><item type='int' value='3'/></property></properties>",
    );
    assert_eq!(listed(&map.properties), ["tint=#ff8800", "friend=7", "bag=rope, 3"]);
    assert_eq!(map.properties.get("friend").unwrap().reference.as_ref().unwrap().object_id, "7");
}

#[test]
fn objects_layers_and_tiles_take_the_defaults_of_their_classes() {
    let map = with_project().read(&format!(
        "{}<objectgroup><object type='Rock'/><object gid='1'/></objectgroup><group class='Rock'><imagelayer/></group>",
        sheet("<tile id='0' class='Rock'/>")
    ));
    let defaults = ["body.glow=#112233", "body.mass=9", "body.ways=walk", "mood=cross", "solid=true"];
    assert_eq!(listed(&map.objects[0].properties), defaults);
    assert_eq!(listed(&map.objects[1].properties), defaults);
    assert_eq!(listed(&map.stack[1].properties), defaults);
    assert_eq!(listed(&map.definition_of(0).unwrap().properties), defaults);
    assert!(map.files_used.contains(&"game/game.tiled-project".to_owned()));
}

#[test]
fn a_member_in_json_has_the_type_that_its_class_declares() {
    let map = with_project().try_read(&json_map(
        r##""layers":[], "properties":[{"name":"b", "type":"class", "propertytype":"Body", "value":{"ways":6, "glow":"#ff0000ff"}}]"##,
    ));
    assert_eq!(listed(&map.unwrap().properties), ["b.glow=#0000ff", "b.mass=1", "b.ways=swim,fly"]);
}

#[test]
fn an_older_project_keeps_its_classes_in_another_file() {
    let xml = "<objecttypes><objecttype name='Rock'><property name='solid' default='true'/></objecttype></objecttypes>";
    let json = r#"[{"name":"Rock", "properties":[{"name":"solid", "type":"bool", "value":true}]}]"#;
    for types in [xml, json] {
        let folder = Folder::new().with("a.tiled-project", r#"{"objectTypesFile":"../types"}"#).with("../types", types);
        let map = folder.read("<objectgroup><object type='Rock'/></objectgroup>");
        assert_eq!(listed(&map.objects[0].properties), ["solid=true"]);
    }
}

#[test]
fn a_project_may_come_without_its_object_types() {
    let map = Folder::new().with("a.tiled-project", r#"{"objectTypesFile":"/home/objecttypes.xml"}"#).read("");
    assert_eq!(map.unread_files().count(), 0);
    assert!(map.not_shown().next().unwrap().message().contains("`/home/objecttypes.xml` cannot be read"));
}

#[test]
fn a_damaged_project_is_named_with_its_line() {
    let map = Folder::new().with("a.tiled-project", "{\n\"propertyTypes\": 3}").read("");
    let message = map.unread_files().next().unwrap().message();
    assert!(message.starts_with("in `game/maps/a.tiled-project`, line 2:"), "{message}");
}

#[test]
fn a_class_that_holds_itself_is_refused() {
    let project = r#"{"propertyTypes":[{"name":"A", "members":[{"name":"a", "type":"class", "propertyType":"A"}]}]}"#;
    let folder = Folder::new().with("a.tiled-project", project);
    let error = folder.try_read(&tmx("<objectgroup class='A'/>")).unwrap_err();
    assert_eq!(error.to_string(), "line 2: this property nests more than 32 deep, or its class holds itself");
}

#[test]
fn tile_properties_from_before_tiled_1_2_are_read_and_converted() {
    let folder = Folder::new();
    let text = json_map(
        r##""layers":[], "tilesets":[{"firstgid":1, "tilewidth":4, "tileheight":4, "image":"sheet.png",
        "tiles":{"1":{"type":"lamp"}}, "tileproperties":{"1":{"glow":"#ff102030"}, "2":{"collides":true}},
        "tilepropertytypes":{"1":{"glow":"color"}}}]"##,
    );
    let original = folder.try_read(&text).unwrap();
    assert_eq!(original.to_tmx(&str::to_owned).unwrap().left_out, [""; 0]);
    for map in [converted(&folder, &original), original] {
        assert_eq!(map.definition_of(1).unwrap().class, "lamp");
        assert_eq!(listed(&map.definition_of(1).unwrap().properties), ["glow=#102030"]);
        assert_eq!(listed(&map.definition_of(2).unwrap().properties), ["collides=true"]);
    }
}

#[test]
fn a_conversion_keeps_tabs_and_says_once_what_it_cannot_keep() {
    let folder = Folder::new();
    let objects = r#"{"name":"a\tb\u0007", "extra":[1]}, {"extra":[2]}"#;
    let map =
        folder.try_read(&json_map(&format!(r#""layers":[{{"type":"objectgroup", "objects":[{objects}]}}]"#))).unwrap();
    assert_eq!(map.to_tmx(&str::to_owned).unwrap().left_out, ["the object's `extra`", "control characters"]);
    assert_eq!(converted(&folder, &map).objects[0].name, "a\tb");
}
