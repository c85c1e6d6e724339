//! The bot's ways through narrow gaps, round props, and from scene to scene.

use crate::field::field;
use crate::harness::*;
use wickmoor_playtest::{RunEnd, Skill};

/// A map of 40 by 12 tiles of 16 pixels, with some solid objects on it.
fn map_with(objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="40" height="12" tilewidth="16" tileheight="16">
        <objectgroup name="collision">{objects}</objectgroup></map>"#
    )
}

/// A thin wall down a map at some pixel, with a doorway of 14 pixels that straddles two cells.
fn fence(x: u32, doorway_row: u32) -> String {
    let top = doorway_row * 16 - 7;
    let bottom = top + 14;
    format!(
        r#"<object x="{x}" y="0"><polyline points="0,0 0,{top}"/></object>
        <object x="{x}" y="{bottom}" width="3" height="200"/>"#
    )
}

fn source_with_scenes(scenes: &str) -> Source {
    let text = format!(
        r#"quest "Test" start="first"
        actor "me" {{ side "us"; health 10; speed 5; move "steer"; }}
        {scenes}"#
    );
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    source
}

#[test]
fn it_finds_narrow_doorways_between_shapes_with_or_without_an_arrow() {
    for arrow in [r#"objective "East" at="point(37, 6)""#, ""] {
        let mut source = source_with_scenes(&format!(
            r#"scene "first" {{ map "yard.tmx"; marker "start" 2 6; hero "me" at="start"
                every 0 if="x(hero) > 25" {{ ending "End" ""; }}
                {arrow}
            }}"#
        ));
        source.insert("yard.tmx", map_with(&[fence(100, 2), fence(200, 10), fence(380, 3)].concat()).as_bytes());
        assert_eq!(bot_plays_game(&compile(source), Skill::Novice, 1).wins(), 1, "{arrow}");
    }
}

#[test]
fn it_finds_the_one_gap_in_a_row_of_props() {
    let props =
        [0.4, 1.6, 2.8, 4.0, 5.2, 6.1, 7.9, 8.9].map(|y| format!("prop \"spikes\" 12.5 {y} size=0.5\n")).concat();
    let scene =
        format!(r#"{props} objective "Go" at="point(16, 2)"; every 0 if="x(hero) > 14" {{ ending "End" ""; }}"#);
    assert_eq!(bot_plays_scene(&field(&scene, ""), "field", Skill::Expert, 1).wins(), 1);
}

#[test]
fn it_walks_on_through_a_world_and_does_not_pace_over_one_edge() {
    for turns in ["", "turns"] {
        let mut source = source_with_scenes(&format!(
            r#"scene "any" template=#true {{ marker "start" 36.5 6.5; hero "me" at="start"; {turns}
            }}
            scene "first" extends="any" {{ map "0.tmx"; }}
            scene "second" extends="any" {{ map "1.tmx"; }}
            scene "third" extends="any" {{ map "2.tmx"; enter {{ ending "End" ""; }}; }}"#
        ));
        let mut places = Vec::new();
        for place in 0..3 {
            source.insert(
                &format!("{place}.tmx"),
                map_with(r#"<object x="300" y="0" width="9" height="99"/>"#).as_bytes(),
            );
            places.push(format!(r#"{{"fileName":"{place}.tmx","x":{},"y":0,"width":640,"height":192}}"#, place * 640));
        }
        source.insert("all.world", format!(r#"{{"type":"world","maps":[{}]}}"#, places.join(",")).as_bytes());
        assert_eq!(bot_plays_game(&compile(source), Skill::Novice, 1).wins(), 1, "{turns}");
    }
}

#[test]
fn it_goes_round_pits_and_harm() {
    for turns in ["", "turns"] {
        let mut source = source_with_scenes(&format!(
            r#"tileset "rough" {{ tile 0 "floor"; tile 1 "pit" {{ pit damage=10; }}; tile 2 "lava" {{ hurts 10; }}; }}
            scene "first" {{ tiles "rough"; map "rough.txt"; marker "start" 0.5 0.5; hero "me" at="start"; {turns}
                objective "East" at="point(6.5, 0.5)"
                every 0 if="x(hero) > 6" {{ ending "End" ""; }}
            }}"#
        ));
        source.insert("rough.txt", b"0 0 1 0 0 0 0\n0 0 1 0 2 0 0\n0 0 1 0 2 0 0\n0 0 0 0 2 0 0\n");
        assert_eq!(bot_plays_game(&compile(source), Skill::Expert, 1).wins(), 1, "{turns}");
    }
}

#[test]
fn it_hops_down_a_ledge_to_its_goal_and_stops_at_a_pit_that_it_cannot_go_round() {
    for (rule, wins) in [(r#"ledge "right""#, 1), ("pit damage=10", 0)] {
        let mut source = source_with_scenes(&format!(
            r#"tileset "rough" {{ tile 0 "floor"; tile 1 "drop" {{ {rule}; }}; }}
            scene "first" {{ tiles "rough"; map "rough.txt"; marker "start" 0.5 0.5; hero "me" at="start"
                objective "East" at="point(4.5, 1.5)"
                every 0 if="x(hero) > 4" {{ ending "End" ""; }}
            }}"#
        ));
        source.insert("rough.txt", b"0 0 1 0 0\n0 0 1 0 0\n");
        let batch = bot_plays_game(&compile(source), Skill::Expert, 1);
        assert_eq!(batch.wins(), wins, "{rule}");
        assert_ne!(batch.runs[0].end, RunEnd::Lost, "{rule}");
    }
}

#[test]
fn it_goes_from_room_to_room_with_or_without_an_arrow() {
    for style in ["", "style { view 20 9; }"] {
        for arrow in [r#"objective "East" at="point(55, 4)""#, ""] {
            let scene = format!(
                r#"rooms width=20 height=9; every 0 if="x(hero) > 41" {{ ending "End" ""; }}
                place "brute" 20.6 1; {arrow}"#
            );
            let top = format!(r#"actor "brute" {{ sprite "spikes"; side "them"; health 5; }}; {style}"#);
            assert_eq!(bot_plays_game(&field(&scene, &top), Skill::Novice, 1).wins(), 1, "{style} {arrow}");
        }
    }
}
