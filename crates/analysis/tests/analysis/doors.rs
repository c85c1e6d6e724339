//! Warnings about doors that cannot be entered, and silence about those that can.

use crate::support::source;
use wickmoor_analysis::check;
use wickmoor_quest::Diagnostic;

const HOUSE: &str = r#"<object class="wall" x="82" y="20" width="50" height="60"/>"#;

/// The warnings about doors, for a map of 16 by 10 cells of 10 pixels on which the hero starts at (20, 50).
fn warnings(objects: &str, scene: &str, top: &str) -> Vec<Diagnostic> {
    let mut source = source(&format!(r#"scene "town" {{ map "town.tmx"; hero "me" at="start"; {scene} }}; {top}"#));
    let map = format!(
        r#"<map width="16" height="10" tilewidth="10" tileheight="10" orientation="orthogonal">
        <objectgroup name="things"><object name="start" x="20" y="50"><point/></object>
        {objects}</objectgroup></map>"#
    );
    source.insert("town.tmx", map.as_bytes());
    let report = check(source).report;
    assert_eq!(report.errors, []);
    report.warnings.into_iter().filter(|warning| warning.code.as_str().contains("door")).collect()
}

/// The codes of those warnings, in real time and in turns alike.
#[track_caller]
fn codes(objects: &str, top: &str) -> Vec<&'static str> {
    let [in_real_time, in_turns] = ["", "turns;"]
        .map(|scene| warnings(objects, scene, top).iter().map(|warning| warning.code.as_str()).collect::<Vec<_>>());
    assert_eq!(in_real_time, in_turns);
    in_real_time
}

fn door(x: i32, y: i32) -> String {
    format!(
        r#"<object name="out" x="{x}" y="{y}" width="10" height="10">
        <properties><property name="to" value="yard"/></properties></object>"#
    )
}

/// A wall of no thickness from the top of the map to the bottom, but for a gap round y = 55.
fn fence(gap_in_pixels: f32) -> String {
    let line = |from: f32, to: f32| {
        format!(r#"<object class="wall" x="62" y="0"><polyline points="0,{from} 0,{to}"/></object>"#)
    };
    line(0.0, 55.0 - gap_in_pixels / 2.0) + &line(55.0 + gap_in_pixels / 2.0, 100.0)
}

#[test]
fn a_door_in_the_open_or_on_the_front_of_a_house_gets_no_warning() {
    for x in [40, 78, 82, 86, 120, 155, 160] {
        assert_eq!(codes(&format!("{HOUSE}{}", door(x, 40)), ""), [""; 0], "at {x}");
    }
}

#[test]
fn a_door_deep_in_a_wall_is_buried_and_the_warning_is_at_its_object() {
    let objects = format!("{HOUSE}\n{}", door(100, 40));
    assert_eq!(codes(&objects, ""), ["buried-door"]);
    let location = &warnings(&objects, "", "")[0].location;
    assert_eq!(location.file, "town.tmx");
    assert_eq!(location.line, 4);
}

#[test]
fn a_door_beyond_the_border_is_off_the_map() {
    assert_eq!(codes(&format!("{HOUSE}{}", door(170, 40)), ""), ["door-off-map"]);
}

#[test]
fn a_door_is_walled_off_by_a_line_unless_the_hero_fits_through_its_gap() {
    assert_eq!(codes(&(fence(0.0) + &door(100, 40)), ""), ["walled-off-door"]);
    assert_eq!(codes(&(fence(2.0) + &door(100, 40)), ""), ["walled-off-door"]);
    assert_eq!(codes(&(fence(7.1) + &door(100, 40)), ""), [""; 0]);
}

#[test]
fn a_gap_that_is_a_little_too_narrow_is_noticed_wherever_it_falls_and_one_that_just_fits_is_not() {
    for shift in [0.0, 0.4, 1.1, 1.25, 1.9] {
        for (thickness, gap, count) in [(10.0, 6.8, 1), (0.5, 6.25, 1), (10.0, 7.0, 0), (0.5, 7.0, 0)] {
            let wall = |y: f32, height: f32| {
                format!(r#"<object class="wall" x="{}" y="{y}" width="{thickness}" height="{height}"/>"#, 60.0 + shift)
            };
            let objects = wall(0.0, 50.0 + shift) + &wall(50.0 + shift + gap, 60.0) + &door(100, 40);
            assert_eq!(warnings(&objects, "", "").len(), count, "{objects}");
        }
    }
}

#[test]
fn a_door_on_a_line_can_be_entered_though_one_side_is_walled_off() {
    assert_eq!(codes(&(fence(0.0) + &door(62, 40)), ""), [""; 0]);
}

#[test]
fn a_door_is_not_walled_off_from_a_hero_who_arrives_beside_it() {
    let objects = fence(0.0) + &door(100, 40) + r#"<object name="cell" x="140" y="20"><point/></object>"#;
    assert_eq!(codes(&objects, ""), ["walled-off-door"]);
    assert_eq!(codes(&objects, r#"actor "guard" { on "touch" { go "town" at="cell"; }; }"#), [""; 0]);
}

/// A strip of ground with a rule, from the top of the map to the bottom.
fn strip(word: &str, value: &str) -> String {
    format!(
        r#"<object x="60" y="0" width="10" height="100">
        <properties><property name="{word}" value="{value}"/></properties></object>"#
    )
}

#[test]
fn pits_and_the_wrong_side_of_a_ledge_part_the_hero_from_a_door() {
    assert_eq!(codes(&(strip("pit", "true") + &door(120, 50)), ""), ["walled-off-door"]);
    assert_eq!(codes(&(strip("ledge", "left") + &door(120, 50)), ""), ["walled-off-door"]);
    assert_eq!(codes(&(strip("ledge", "right") + &door(120, 50)), ""), [""; 0]);
}

#[test]
fn a_teleport_or_a_change_of_tiles_may_lead_to_a_door() {
    for action in [r#"teleport "out" who="hero""#, r#"teleport "point(9, 5)" who="hero""#, "set-tile -1"] {
        let top = format!(r#"ability "magic" {{ on-cast {{ {action}; }}; }}"#);
        assert_eq!(codes(&(strip("pit", "true") + &door(120, 50)), &top), [""; 0], "{action}");
    }
}
