//! The maps under the deaths.

use crate::harness::*;
use wickmoor_playtest::{Skill, html_report};

const DOOM: &str = r#"after 1 { damage 99 who="hero"; }"#;
const GRID: &str = r#"tiles "plain"; map "map.txt"; marker "start" 1.5 1.5; hero "me" at="start""#;

/// The report on the idler's runs of a scene with these lines, in a quest with these other files.
fn report_on(scene_lines: &str, files: &[(&str, &str)], run_count: usize) -> String {
    let text = format!(
        r#"quest "Test" start="here"
        tileset "plain" {{
            tile 1 "floor"; tile 2 "wall" solid="wall"; tile 3 "fence" solid="low"; tile 4 "pit" {{ pit; }}
            tile 5 "spikes" {{ hurts 1; }}; tile 6 "in" role="entrance"; tile 7 "out" role="exit"
        }}
        actor "me" {{ side "us"; health 3; speed 5; move "steer"; }}
        actor "cursor" {{ side "us"; body "floats"; health 3; move "pointer"; }}
        actor "ghost" {{ body "floats"; var "life" 1; after "life" {{ damage 1 who="hero"; remove; }}; }}
        scene "here" {{ {scene_lines} }}"#
    );
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    for (path, text) in files {
        source.insert(path, text.as_bytes());
    }
    let quest = compile(source);
    html_report(&quest, Some("here"), &[bot_plays_scene(&quest, "here", Skill::Idle, run_count)], None)
}

fn open_ground(width: usize, height: usize) -> String {
    ("1 ".repeat(width) + "\n").repeat(height)
}

/// The commands of each path that has these classes.
fn paths<'a>(html: &'a str, classes: &str) -> Vec<&'a str> {
    let opening = format!(r#"<path class="{classes}" d=""#);
    html.split(opening.as_str()).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

/// The middle of each mark of a class, as `x y`.
fn marks<'a>(html: &'a str, class: &str) -> Vec<&'a str> {
    paths(html, &format!("mark {class}")).into_iter().filter_map(|path| path[1..].split('m').next()).collect()
}

#[test]
fn a_scene_with_no_walls_has_its_floor_and_its_size() {
    let html = report_on(&format!("{GRID}; {DOOM}"), &[("map.txt", &open_ground(12, 7))], 3);
    assert_eq!(paths(&html, "floor"), ["M0.0 0.0h12.0v7.0h-12.0z"]);
    assert_eq!(marks(&html, "death"), ["1.5 1.5"]);
    assert!(html.contains("The map is 12 by 7 tiles"));
}

#[test]
fn each_kind_of_cell_is_drawn_in_its_place_on_a_floor() {
    let scene = format!(r#"tiles "plain"; floor "map.txt"; hero "me"; {DOOM}"#);
    let html = report_on(&scene, &[("map.txt", "2 2 1 2 2\n1 6 1 1 3\n1 1 1 1 1\n4 5 1 1 7\n")], 1);
    assert!(html.contains("1 death in here, floor 1"));
    assert_eq!(paths(&html, "cells wall"), ["M0 0.5h2m1 0h2"]);
    assert_eq!(paths(&html, "cells low"), ["M4 1.5h1"]);
    assert_eq!(paths(&html, "cells pit"), ["M0 3.5h1"]);
    assert_eq!(paths(&html, "cells harmful"), ["M1 3.5h1"]);
    assert_eq!(paths(&html, "cells way-out"), ["M4 3.5h1"]);
}

fn report_on_tiled(walls: &str) -> String {
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="60" height="60" tilewidth="10" tileheight="10">
        <objectgroup name="things"><object id="1" name="start" x="15" y="15"><point/></object></objectgroup>
        <objectgroup name="Walls">{walls}</objectgroup></map>"#
    );
    report_on(&format!(r#"map "map.tmx"; hero "me"; {DOOM}"#), &[("map.tmx", &map)], 1)
}

#[test]
fn a_tiled_maps_shapes_and_lines_are_drawn() {
    let html = report_on_tiled(
        r#"<object id="2" x="50" y="50"><polygon points="0,0 30,0 0,20"/></object>
        <object id="3" x="90" y="10"><polyline points="0,0 20,30"/></object>"#,
    );
    assert_eq!(paths(&html, "shape wall"), ["M5.0 5.0 8.0 5.0 5.0 7.0z"]);
    assert_eq!(paths(&html, "fence wall"), ["M9.0 1.0 11.0 4.0h0"]);
}

#[test]
fn a_great_many_shapes_are_drawn_as_cells() {
    let mut walls = String::new();
    for n in 0..700 {
        let x = 40 + n % 27 * 20;
        let y = 40 + n / 27 * 20;
        walls += &format!(r#"<object id="{}" x="{x}" y="{y}" width="12" height="12"><ellipse/></object>"#, n + 2);
    }
    let html = report_on_tiled(&walls);
    assert!(paths(&html, "cells wall")[0].starts_with("M4 4.5h1m1 0h1"));
    assert!(html.len() < 20_000, "{} bytes", html.len());
}

#[test]
fn an_ldtk_levels_walls_are_drawn() {
    let project = r#"{"jsonVersion": "1.5.3", "defaultGridSize": 4, "worldLayout": "Free",
        "defs": {"layers": [{"uid": 2, "intGridValues": [{"value": 1, "identifier": "wall"}]}]},
        "levels": [{"identifier": "Hall", "iid": "a", "worldX": 0, "worldY": 0, "pxWid": 12, "pxHei": 8,
            "layerInstances": [{"__identifier": "Walls", "__type": "IntGrid", "__cWid": 3, "__cHei": 2,
                "__gridSize": 4, "layerDefUid": 2, "intGridCsv": [0, 1, 1, 0, 0, 0]}]}]}"#;
    let scene = format!(r#"map "map.ldtk" level="Hall"; marker "start" 0.5 1.5; hero "me" at="start"; {DOOM}"#);
    assert_eq!(paths(&report_on(&scene, &[("map.ldtk", project)], 1), "cells wall"), ["M1 0.5h2"]);
}

#[test]
fn a_death_in_another_maze_is_not_passed_off_as_one_in_the_maze_that_is_drawn() {
    let scene =
        format!(r#"tiles "plain"; maze 6 6 wall=2 floor=1; marker "start" 1.5 1.5; hero "me" at="start"; {DOOM}"#);
    let html = report_on(&scene, &[], 2);
    assert_eq!(marks(&html, "death").len(), 1);
    assert_eq!(marks(&html, "elsewhere").len(), 1);
    assert!(html.contains("The maze is new each time, and is drawn as it was on seed 0."));
}

#[test]
fn of_a_huge_map_only_the_part_round_the_deaths_is_drawn() {
    let chequers = ("1 2 ".repeat(200) + "\n" + &"2 1 ".repeat(200) + "\n").repeat(200);
    let scene = format!(r#"tiles "plain"; map "map.txt"; marker "start" 300.5 100.5; hero "me" at="start"; {DOOM}"#);
    let html = report_on(&scene, &[("map.txt", &chequers)], 2);
    assert_eq!(marks(&html, "death"), ["300.5 100.5"]);
    assert!(html.contains("This is from 274, 74 to 326, 126 on a map of 400 by 400 tiles"));
    assert!(html.len() < 20_000, "{} bytes", html.len());
}

#[test]
fn a_pointers_death_is_marked_where_the_blows_came_from() {
    let scene = r#"tiles "plain"; map "map.txt"; marker "start" 1.5 1.5; hero "cursor" at="start"
        after 0.2 { spawn "ghost" at="point(9, 2)"; }
        after 0.4 { spawn "ghost" at="point(4, 5)"; }
        after 0.6 { spawn "ghost" at="point(7, 6)"; }
        after 0.8 { spawn "ghost" at="point(2, 3)"; }"#;
    let html = report_on(scene, &[("map.txt", &open_ground(12, 7))], 1);
    assert_eq!(marks(&html, "blow"), ["4.0 5.0", "9.0 2.0"]);
    assert_eq!(marks(&html, "death"), ["7.0 6.0"]);
    assert!(html.contains("The hero is a pointer"));
}

#[test]
fn a_timeout_is_marked_too() {
    let html = report_on(GRID, &[("map.txt", &open_ground(3, 3))], 1);
    assert!(html.contains("1 timeout in here"));
    assert_eq!(marks(&html, "timeout"), ["1.5 1.5"]);
}

#[test]
fn doors_and_doorways_are_drawn() {
    let scene = format!(
        r#"{GRID}; marker "gate" 4 0 width=2 height=1; door "gate" to="here"
        prop "arch" 8.5 5.5 {{ doorway; }}; {DOOM}"#
    );
    let html = report_on(&scene, &[("map.txt", &open_ground(12, 7)), ("art/arch.svg", "<svg/>")], 1);
    assert_eq!(paths(&html, "filled way-out"), ["M4.0 0.0h2.0v1.0h-2.0zM8.0 5.0h1.0v1.0h-1.0z"]);
}

fn report_on_prop(picture: &str) -> String {
    let scene = format!(r#"{GRID}; prop "room" 6 3 {{ sprite "room" layer="ground"; }}; {DOOM}"#);
    report_on(&scene, &[("map.txt", &open_ground(12, 7)), ("art/room.svg", picture)], 1)
}

#[test]
fn a_prop_that_is_the_ground_is_shown_as_an_image_and_never_as_markup() {
    let html = report_on_prop(r#"<svg viewBox="-288 -144 576 288"><script>alert("&lt;")</script></svg>"#);
    assert!(html.contains(r#"<image x="-6" y="-3" width="12" height="6" href="data:image/svg+xml,%3Csvg "#));
    assert!(!html.contains("<script"));
}

#[test]
fn a_prop_whose_picture_is_small_heavy_or_foreign_is_only_marked() {
    let heavy = format!(r#"<svg viewBox="-288 -144 576 288">{}</svg>"#, "<g/>".repeat(50_000));
    for picture in [r#"<svg viewBox="-24 -48 48 48"/>"#, &heavy, r#"<svg viewBox="0 0 576 288"/>"#] {
        let html = report_on_prop(picture);
        assert_eq!(paths(&html, "filled prop").len(), 1);
        assert!(!html.contains("<image"));
    }
}
