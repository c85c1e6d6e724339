//! Walking a route again and again.

use crate::harness::*;

const MARKERS: &str = r#"marker "a" 3.5 3.5; marker "b" 7.5 3.5; marker "c" 7.5 6.5"#;
const STOPS: [(char, Vec2); 4] =
    [('a', vec2(3.5, 3.5)), ('b', vec2(7.5, 3.5)), ('c', vec2(7.5, 6.5)), ('d', vec2(3.5, 6.5))];

fn patrolled(scene: &str, guard: &str) -> Play {
    Play::room(
        &format!("{MARKERS}; place \"guard\" 3.5 3.5; {scene}"),
        "",
        &format!("actor \"guard\" {{ speed 6; {guard}\n}}"),
    )
}

/// The letters of the first stops that the guard comes to. The hero paces, so that turns pass too.
fn stops_made(play: &mut Play, count: usize) -> String {
    let mut made = String::new();
    for tick in 0..6000 {
        let position = play.first("guard").position();
        if let Some(&(letter, _)) = STOPS.iter().find(|(_, stop)| stop.distance(position) < 0.05)
            && !made.ends_with(letter)
        {
            made.push(letter);
        }
        if made.len() == count {
            break;
        }
        play.step(walk(if tick / 30 % 2 == 0 { 1.0 } else { -1.0 }, 0.0));
    }
    made
}

#[test]
fn a_patrol_goes_round_and_round_in_real_time_and_in_turns() {
    for scene in ["", "turns"] {
        let mut play = patrolled(scene, r#"move "patrol" route="a b c""#);
        assert_eq!(stops_made(&mut play, 7), "abcabca", "{scene}");
    }
}

#[test]
fn a_patrol_can_turn_back_at_each_end() {
    let mut play = patrolled("", r#"move "patrol" route="a b c" back=#true"#);
    assert_eq!(stops_made(&mut play, 7), "abcbabc");
}

#[test]
fn a_patrol_pauses_at_each_stop() {
    let mut play = patrolled("", r#"move "patrol" route="b c" pause="1s""#);
    play.until(60, |play| play.first("guard").position().x > 7.49);
    let ticks_paused = play.until(90, |play| play.first("guard").position().y > 3.51);
    assert_near(ticks_paused, 61, 1.0);
}

#[test]
fn a_route_of_one_area_goes_round_its_corners() {
    let mut play = patrolled(r#"marker "beat" 3.5 3.5 width=4 height=3"#, r#"move "patrol" route="beat""#);
    assert_eq!(stops_made(&mut play, 6), "abcdab");
}

#[test]
fn a_route_of_one_line_on_a_map_goes_along_its_points() {
    let mut source = source_with(
        r#"quest "Test" start="room"
           scene "room" { tiles "plain"; map "beat.tmx"; marker "start" 10 10; hero "walker" at="start"; }
           actor "guard" { speed 6; move "patrol" route="beat"; }"#,
    );
    let map = format!(
        r#"<map orientation="orthogonal" width="14" height="14" tilewidth="16" tileheight="16">
           <layer name="floor" width="14" height="14"><data encoding="csv">{}</data></layer>
           <objectgroup><object id="1" name="beat" x="56" y="56"><polyline points="0,0 64,48 64,0"/></object>
           <object id="2" type="guard" x="56" y="56"><point/>
           <properties><property name="Facing" value="North"/></properties></object></objectgroup></map>"#,
        ["0"; 196].join(",")
    );
    source.insert("beat.tmx", map.as_bytes());
    let mut play = Play::scene(compile(source), "room", 0);
    assert_eq!(play.first("guard").facing, Vec2::NEG_Y);
    assert_eq!(stops_made(&mut play, 5), "acbac");
}

#[test]
fn a_patrol_takes_up_its_route_where_it_was_interrupted() {
    let guard = r#"var "has-left" #false
        state "walking" { move "patrol" route="a b c"; when "y(self) > 4.5 and not has-left" goto="away"; }
        state "away" { enter { set "has-left"; }; move "go" to="point(3.5, 6.5)"; done goto="walking"; }"#;
    assert_eq!(stops_made(&mut patrolled("", guard), 5), "abdca");
}

#[test]
fn a_patrol_goes_on_past_a_stop_that_it_cannot_reach() {
    let shut = r#"marker "beyond" 35 5; place "post" 30.5 16 { blocks; }"#;
    let mut play = patrolled(shut, r#"move "patrol" route="a beyond c""#);
    assert_eq!(stops_made(&mut play, 4), "acac");
}

#[test]
fn a_patrol_whose_markers_are_in_another_scene_stands_still() {
    let top = r#"actor "guard" { move "patrol" route="far"; }
                 scene "hall" extends="bare" { hero "me" at="start"; marker "far" 3 3; }"#;
    let mut play = Play::room(r#"place "guard" 5 5"#, "", top);
    play.wait(30);
    assert_eq!(play.first("guard").position(), vec2(5.0, 5.0));
}

#[test]
fn a_patrol_goes_on_from_a_snapshot_and_over_an_edit() {
    let mut play = patrolled("", r#"move "patrol" route="a b c" pause="0.2s""#);
    assert_eq!(stops_made(&mut play, 2), "ab");
    play.wait(20);
    play.world = World::from_bytes(&play.world.to_bytes()).unwrap();
    play.edit("speed 6", "speed 5");
    assert_eq!(stops_made(&mut play, 3), "cab");
}
