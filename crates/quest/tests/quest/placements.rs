//! What placed things are known by.

use crate::support::{MINE, SVG, source, tables};
use wickmoor_quest::tables::{Placement, PlacementId};

fn placements(lines: &str, objects: &str) -> Vec<Placement> {
    let map = format!(
        r#"<map width="3" height="1" tilewidth="8" tileheight="8"><layer><data encoding="csv">0,0,0</data></layer>
        <objectgroup>{objects}</objectgroup></map>"#
    );
    let scene = format!(r#"scene "s" {{ map "s.tmx"; marker "m" 0 0; hero "me" at="m"; {lines} }}"#);
    let tables = tables(source(&[(MINE, &scene), ("s.tmx", &map), ("art/tree.svg", SVG)]));
    let placed = &tables[tables.scene_named("s").unwrap()].placed;
    for placement in placed.iter().map(|guarded| &guarded.value) {
        assert_eq!(tables.placement(PlacementId::from_key(&placement.key)), Some(placement));
    }
    placed.iter().map(|guarded| guarded.value.clone()).collect()
}

fn keys(lines: &str, objects: &str) -> Vec<String> {
    placements(lines, objects).into_iter().map(|placement| placement.key).collect()
}

#[test]
fn a_line_is_known_by_its_name_or_else_its_kind_and_place() {
    let lines = r#"place "me" 1 0 name="guard"; prop "tree" 2 0.5; place "me" 1 0; place "me" 1 0"#;
    assert_eq!(keys(lines, ""), ["s/name:guard", "s/at:tree@2,0.5", "s/at:me@1,0", "s/at:me@1,0~2"]);
}

#[test]
fn an_object_is_known_by_a_name_that_it_alone_has_or_else_its_id() {
    let objects = r#"<object id="4" name="guard" class="me"/><object id="5" name="twin" class="me"/>
        <object id="6" name="twin" class="me"/><object id="7" name="me"/><object class="me" x="8"/>"#;
    let expected = ["s/name:guard", "s/object:s.tmx#5", "s/object:s.tmx#6", "s/object:s.tmx#7", "s/at:me@1,0"];
    assert_eq!(keys("", objects), expected);
}

#[test]
fn an_id_survives_other_things_being_added_and_a_named_thing_being_moved() {
    let before = placements(r#"place "me" 1 0 name="guard"; place "me" 2 0"#, "");
    let after = placements(r#"prop "tree" 0 0; place "me" 3 1 name="guard"; place "me" 2 0"#, "");
    assert_eq!(before[0].id, after[1].id);
    assert_eq!(before[1].id, after[2].id);
}
