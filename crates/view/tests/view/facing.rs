//! Actors are drawn facing the way that they go.

use crate::support::{reference_path, render};
use glam::vec2;
use image::RgbaImage;
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Input, Start, World};
use wickmoor_view::View;

/// It is red from the front and green from behind. From the side it has a blue nose, on the right, and a white tail.
const FIGURE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-96 -96 192 192">
    <g id="idle-down"><rect x="-96" y="-96" width="192" height="192" fill="#f00"/></g>
    <g id="walk-up"><rect x="-96" y="-96" width="192" height="192" fill="#0f0"/></g>
    <g id="walk-right">
        <rect x="-96" y="-96" width="96" height="192" fill="#fff"/><rect y="-96" width="96" height="192" fill="#00f"/>
    </g>
</svg>"##;
const SIZE_IN_PIXELS: [u32; 2] = [320, 180];

/// Draws the figure, on which the camera is centred, a moment after it has begun a move.
fn draw(movement: &str) -> RgbaImage {
    let text = format!(
        r#"quest "Facing" start="field"; tileset "field" {{ tile 0 "grass"; }}
           actor "figure" {{ sprite "figure"; {movement} }}
           scene "field" {{ tiles "field"; map "field.txt"; marker "start" 6.5 4; hero "figure" at="start"; }}"#
    );
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    source.insert("art/figure.svg", FIGURE.as_bytes());
    source.insert("field.txt", &std::fs::read(reference_path("field.txt")).unwrap());
    let quest = Quest::new(source).unwrap_or_else(|report| panic!("{report}"));
    let mut world = World::new(&quest, &Start::scene("field", 0)).unwrap();
    let mut view = View::new(0);
    for _ in 0..30 {
        let mut events = Vec::new();
        world.step(&quest, Input::default(), &mut events);
        view.observe(&world, quest.tables(), &events);
    }
    render(view.frame(&world, quest.tables(), 1.0, vec2(320.0, 180.0)), SIZE_IN_PIXELS)
}

/// Which of red, green and blue are strong, a little to the left of the picture's middle.
fn colour_on_left(picture: &RgbaImage) -> [bool; 3] {
    let pixel = picture.get_pixel(148, 90);
    [0, 1, 2].map(|channel| pixel[channel] > 128)
}

#[test]
fn an_actor_faces_the_player_until_it_walks_however_slowly_and_is_mirrored_to_go_left() {
    for (movement, expected) in [
        ("", [true, false, false]),
        ("faces 4", [true, false, false]),
        (r#"enter { face "right"; }"#, [true, true, true]),
        (r#"enter { face "up"; }"#, [false, true, false]),
        (r#"move "go" to="offset(home, 0, -2)" speed=0.1"#, [false, true, false]),
        (r#"move "go" to="offset(home, 2, 0)" speed=0.5"#, [true, true, true]),
        (r#"move "go" to="offset(home, -2, 0)" speed=0.5"#, [false, false, true]),
    ] {
        assert_eq!(colour_on_left(&draw(movement)), expected, "{movement}");
    }
}

#[test]
fn a_cone_of_sight_is_drawn_before_its_actor_unless_it_is_not_shown() {
    let plain = draw(r#"enter { face "right"; }"#);
    let watching = draw(r#"enter { face "right"; }; sight 5"#);
    assert_ne!(watching.get_pixel(200, 90), plain.get_pixel(200, 90));
    assert_eq!(watching.get_pixel(120, 90), plain.get_pixel(120, 90));
    assert!(draw(r#"enter { face "right"; }; sight 5 shown=#false"#) == plain);
}
