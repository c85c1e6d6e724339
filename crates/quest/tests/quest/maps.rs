//! Floors, and what a map editor's file brings.

use crate::support::{MINE, assert_found, report, source};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Solid;

#[test]
fn a_bad_floor_names_the_file_row_and_column() {
    for (grid, line, message) in [
        ("1 1 3", 1, "row 1, column 1 on, this floor has no entrance"),
        ("# top\n2 1 1\n1 2 3", 3, "row 2, column 2 is a second entrance"),
        ("2 0 1\n0 1 3", 2, "the exit at row 2, column 3 cannot be reached"),
        ("1 2 1", 1, "no exit can be reached from the entrance at row 1, column 2"),
        ("2 1 3\n1 7 7", 2, "row 2, column 2 is the unknown tile 7"),
        ("2 1 3\n1 1\n1 1 1", 2, "row 2 has 2 tiles"),
    ] {
        assert_found(&report(&[("yard.txt", grid)]).errors, "yard.txt", &[(line, message)]);
    }
}

#[test]
fn an_unfinished_floor_is_good_enough_for_a_draft_only() {
    let source = source(&[("yard.txt", "1 2 1")]);
    assert!(Quest::check(source.clone()).quest.is_none());
    let draft = Quest::draft(source);
    assert!(draft.quest.is_some());
    assert_eq!(draft.report.errors[0].cell, Some(glam::ivec2(1, 0)));
}

#[test]
fn a_tiled_map_brings_its_own_tiles_actors_markers_and_doors() {
    let map = r#"<map width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8">
        <tile id="0"/><tile id="1"><objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>
        <layer><data encoding="csv">1,2,1</data></layer><objectgroup><object name="gate" x="4" y="4"/>
        <object x="16" width="8" height="8"><properties><property name="to" value="yard"/></properties></object>
        <object class="me" x="20" y="4"/>
        <object class="mee"/></objectgroup></map>"#;
    let scene = r#"scene "s" { map "maps/s.tmx"; hero "me" at="gate"; }"#;
    let checked = Quest::check(source(&[(MINE, scene), ("maps/s.tmx", map)]));
    assert_found(&checked.report.warnings[..1], "maps/s.tmx", &[(7, "did you mean `me`")]);
    let quest = checked.quest.unwrap();
    let tables = quest.tables();
    let scene = &tables[tables.scene_named("s").unwrap()];
    assert_eq!(scene.doors.len(), 1);
    assert_eq!(scene.placed[0].value.position, glam::vec2(2.5, 0.5));
    assert_eq!(scene.solids.cells(), [Solid::No, Solid::Wall, Solid::No]);
}
