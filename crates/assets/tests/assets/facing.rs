//! Which way a figure is drawn facing, by its tags, its `frames` lines or its SVG's groups.

use crate::files::{aseprite_with_tags, numbered_sheet};
use crate::support::{at, check};
use glam::{Vec2, vec2};
use wickmoor_assets::{Facing, Mirror, Poses};
use wickmoor_quest::Report;
use wickmoor_quest::tables::{Direction, Pose, PoseName};

const UP: Vec2 = Vec2::NEG_Y;
const DOWN: Vec2 = Vec2::Y;
const LEFT: Vec2 = Vec2::NEG_X;
const RIGHT: Vec2 = Vec2::X;

/// A pose after turning to each of some headings.
fn posed(built_in: Pose, headings: &[Vec2]) -> Poses<'static> {
    let facing = headings.iter().fold(Facing::FRONT, |facing, &heading| facing.turned_towards(heading));
    Poses { built_in, facing: Some(facing), ..Poses::IDLE }
}

fn is_mirrored(mirror: Mirror, poses: Poses) -> bool {
    mirror == Mirror::Always || (mirror == Mirror::WhenFacingLeft && poses.facing.is_some_and(Facing::is_left))
}

/// Which of some animations shows. A mirrored one has `<` before its name.
fn shown(names: &str, poses: Poses) -> String {
    let names: Vec<&str> = names.split(", ").collect();
    let lines: String = (1..).zip(&names).map(|(frame, name)| format!("frames \"{name}\" {frame}\n")).collect();
    let checked =
        check(&format!("sprite \"a\" {{ sheet width=2\n{lines}}}"), &[("art/a.png", &numbered_sheet([9, 1], 2, 0, 0))]);
    let (frame, mirror) = checked.art("a").frame_at(poses, at(0.0)).unwrap();
    format!("{}{}", if is_mirrored(mirror, poses) { "<" } else { "" }, names[frame])
}

#[test]
fn a_name_gives_its_pose_and_direction_however_it_is_written() {
    for (names, pose, direction) in [
        (
            "walk-up, Walk Up, WALK_NORTH, walkup, up_walk, WalkBack, hero_walk_u_01, up",
            Some(Pose::Move),
            Some(Direction::Up),
        ),
        ("idle_left, IdleLeft, stand W", Some(Pose::Idle), Some(Direction::Left)),
        ("runNE, run_n_e, walk-up-right, Walk RightUp, move northeast", Some(Pose::Move), Some(Direction::UpRight)),
        ("attack1_side, Slash East", Some(Pose::Attack), Some(Direction::Right)),
        ("windup, wind-up, WindUp", Some(Pose::Windup), None),
        ("Death, die", Some(Pose::Dead), None),
        ("attacks, attacked, pickup, used, open", None, None),
    ] {
        for written in names.split(", ") {
            let name = PoseName::parse(written, &[]);
            assert_eq!((name.built_in, name.direction), (pose, direction), "{written}");
        }
    }
}

#[test]
fn the_nearest_direction_is_shown_and_mirrored_if_need_be() {
    let four = "walk-down, walk-up, walk-left, walk-right";
    let five = "walk-s, walk-se, walk-e, walk-ne, walk-n";
    for (names, headings, expected) in [
        (four, &[UP][..], "walk-up"),
        (four, &[LEFT], "walk-left"),
        ("walk-down, walk-up, walk-side", &[LEFT], "<walk-side"),
        ("walk-down, walk-up, walk", &[LEFT], "<walk"),
        ("walk-up, walk-right, walk", &[DOWN], "walk"),
        ("walk-left", &[RIGHT], "<walk-left"),
        ("walk-left, walk-right", &[LEFT, UP], "walk-left"),
        ("walk-left, walk-right", &[RIGHT, DOWN], "walk-right"),
        ("walk", &[LEFT, UP], "<walk"),
        (five, &[vec2(1.0, -1.0)], "walk-ne"),
        (five, &[vec2(-1.0, 1.0)], "<walk-se"),
        ("walk-ne, walk-se", &[LEFT], "<walk-se"),
        ("run-up, walk-up, walk-down", &[UP], "walk-up"),
        ("idle-up, idle-down", &[UP], "idle-up"),
    ] {
        assert_eq!(shown(names, posed(Pose::Move, headings)), expected, "{names} after {headings:?}");
    }
}

#[test]
fn a_figure_of_four_directions_keeps_its_own_on_a_wavering_diagonal() {
    let wavering = [vec2(1.0, -0.9), vec2(0.9, -1.0), vec2(1.0, -1.0), vec2(1.0, -0.9)];
    for (start, expected) in [(UP, "up"), (RIGHT, "right")] {
        for count in 0..=wavering.len() {
            let headings = [&[start], &wavering[..count]].concat();
            assert_eq!(shown("down, up, left, right", posed(Pose::Move, &headings)), expected);
        }
    }
}

#[test]
fn a_figure_that_stops_goes_on_facing_the_way_it_went() {
    let names = "idle-down, walk-down, walk-up";
    assert_eq!(shown(names, posed(Pose::Idle, &[DOWN])), "idle-down");
    assert_eq!(shown(names, posed(Pose::Idle, &[UP])), "walk-up");
    assert_eq!(shown(names, posed(Pose::Attack, &[UP])), "walk-up");
}

#[test]
fn a_figure_that_does_not_turn_faces_the_player_and_is_never_mirrored() {
    assert_eq!(shown("idle-up, idle-left, idle-down", Poses::IDLE), "idle-down");
    assert_eq!(shown("idle-left", Poses::IDLE), "idle-left");
}

#[test]
fn a_named_pose_turns_unless_it_names_a_direction() {
    let names = "idle, fish-up, fish-left, fish-down";
    assert_eq!(shown(names, Poses { named: Some("fish"), ..posed(Pose::Idle, &[RIGHT]) }), "<fish-left");
    assert_eq!(shown(names, Poses { named: Some("Fish Up"), ..posed(Pose::Idle, &[LEFT]) }), "fish-up");
}

#[test]
fn a_tag_inside_another_takes_its_action_or_its_direction() {
    for tags in [
        [("Walk", [1, 2], 0, 0), ("Down", [1, 1], 0, 0), ("Up", [2, 2], 0, 0)],
        [("Up", [1, 2], 0, 0), ("Idle", [1, 1], 0, 0), ("Walk", [2, 2], 0, 0)],
    ] {
        let art = check("", &[("art/a.ase", &aseprite_with_tags(&tags))]).art("a");
        assert_eq!(art.frame_at(posed(Pose::Move, &[UP]), at(0.0)), Some((2, Mirror::Never)));
    }
}

/// The ids of the parts that show, of an SVG that has these groups. A mirrored SVG has `<` first.
fn parts_shown(ids: &str, lines: &str, poses: Poses) -> String {
    let groups: String = ids.split(' ').map(|id| format!(r#"<g id="{id}"><rect width="4" height="4"/></g>"#)).collect();
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -8 16 16"><g id="layer">{groups}</g></svg>"#);
    let checked = check(lines, &[("art/a.svg", svg.as_bytes())]);
    assert_eq!(checked.report, Report::default());
    let sprite = checked.sprite("a");
    let (poses, mirror) = poses.with_view_of(sprite);
    let mut shown = if is_mirrored(mirror, poses) { vec!["<"] } else { Vec::new() };
    for raster in checked.art("a").rasterise(sprite, 0, 1.0) {
        match raster.part.map(|index| &sprite.parts[index]) {
            Some(part) if poses.show(part) => shown.push(&part.id),
            Some(_) => {}
            None => shown.push("plain"),
        }
    }
    shown.join(" ")
}

#[test]
fn an_svgs_groups_are_its_views_if_their_ids_say_so() {
    for (ids, pose, heading, expected) in [
        ("shadow front back side", Pose::Idle, UP, "plain back"),
        ("shadow front back side", Pose::Attack, LEFT, "< plain side"),
        ("idle walk-up walk-down walk_right", Pose::Move, LEFT, "< walk_right"),
        ("idle walk-up walk-down walk_right", Pose::Idle, UP, "idle"),
        ("walk-up walk-down", Pose::Idle, UP, "walk-up"),
        ("front back left right arm-left", Pose::Idle, UP, "plain"),
    ] {
        assert_eq!(parts_shown(ids, "", posed(pose, &[heading])), expected, "{ids}");
    }
}

#[test]
fn a_part_may_be_limited_to_a_direction() {
    let hooded = r#"sprite "a" { part "face" unless="up"; part "hood" pose="up"; }"#;
    assert_eq!(parts_shown("face hood", hooded, posed(Pose::Move, &[UP])), "hood");
    assert_eq!(parts_shown("face hood", hooded, posed(Pose::Move, &[LEFT])), "< face");
    let armed = r#"sprite "a" { part "rear" pose="up"; part "flank" pose="left"; part "blade" pose="attack-left"; }"#;
    assert_eq!(parts_shown("rear flank blade", armed, posed(Pose::Attack, &[RIGHT])), "< flank blade");
    assert_eq!(parts_shown("rear flank blade", armed, posed(Pose::Attack, &[UP])), "rear");
}

#[test]
fn a_pose_that_the_quest_asks_for_is_not_taken_for_a_direction() {
    let lever = r#"sprite "a" { part "one" pose="left"; part "two" pose="right"; }
                   actor "lever" { sprite "a"; state "x" { pose "left"; }; on "hit" goto="y"; state "y" { pose "right"; }; }"#;
    assert_eq!(parts_shown("one two", lever, posed(Pose::Idle, &[RIGHT])), "");
    assert_eq!(parts_shown("one two", lever, Poses { named: Some("left"), ..posed(Pose::Idle, &[RIGHT]) }), "one");
}

#[test]
fn a_front_and_a_back_alone_are_views_unless_they_may_be_layers() {
    let walker = r#"actor "walker" { sprite "a"; move "wander"; }"#;
    let swaying = r#"sprite "a" { part "front"; part "back"; }"#;
    for (ids, lines, expected) in [
        ("shadow front back", "", "plain back"),
        ("back front", walker, "back"),
        ("back front left right", walker, "back"),
        ("back front", "", "plain"),
        ("body front back", walker, "plain"),
        ("front back", swaying, "front back"),
    ] {
        assert_eq!(parts_shown(ids, lines, posed(Pose::Idle, &[UP])), expected, "{ids} with {lines}");
    }
}

#[test]
fn a_pose_on_a_sheets_last_row_serves_every_direction() {
    let lines = r#"sprite "a" { sheet width=2 rows="up down"; frames "dead" row=3; }"#;
    let art = check(lines, &[("art/a.png", &numbered_sheet([1, 3], 2, 0, 0))]).art("a");
    for heading in [UP, DOWN, LEFT] {
        assert_eq!(art.frame_at(posed(Pose::Dead, &[heading]), at(0.0)), Some((2, Mirror::Never)));
    }
}
