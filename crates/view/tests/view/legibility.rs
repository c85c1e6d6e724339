//! What keeps a fight legible: the outline of a hidden hero, motions that happen once, and numbers that add up.

use crate::support::{Play, colour_at, quest_with};
use image::RgbaImage;

const SIZE_IN_PIXELS: [u32; 2] = [640, 360];
const RED_FIGURE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-16 -48 32 48">
    <g id="body"><rect x="-16" y="-48" width="32" height="48" fill="#f00"/></g></svg>"##;

/// A red hero in the middle of a field. A black thing with some shapes for a picture stands just in front of it.
fn hero_behind(shapes: &str, top: &str) -> Play {
    let text = format!(
        r#"quest "Hiding" start="field"; tileset "field" {{ tile 0 "grass"; }}; actor "figure" {{
            sprite "figure"; pose "small" if="time > 0.1"; }}
        scene "field" {{ tiles "field"; map "field.txt"; marker "start" 2.5 2.5; hero "figure" at="start"
            place "ogre" 2.5 3; }}
        actor "ogre" {{ sprite "ogre"; body "floats"; side "them"; health 9
            after "2s" {{ damage 2; }}; after "2.2s" {{ damage 3; }}; }}
        {top}"#
    );
    let ogre = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-96 -144 192 144">{shapes}</svg>"#);
    let field = "0 0 0 0 0\n".repeat(5);
    let files = [("art/figure.svg", RED_FIGURE), ("art/ogre.svg", &ogre), ("field.txt", &field)];
    let mut play = Play::new(quest_with(&text, &files.map(|(path, text)| (path, text.as_bytes()))));
    play.wait(30);
    play
}

/// How many pixels are of the hero's own red, and how many of that red in shadow.
fn count_reds(picture: &RgbaImage) -> [usize; 2] {
    let mut counts = [0; 2];
    for (x, y, _) in picture.enumerate_pixels() {
        match colour_at(picture, x, y) {
            [240..=255, 0..10, 0..10] => counts[0] += 1,
            [115..200, 0..10, 0..10] => counts[1] += 1,
            _ => {}
        }
    }
    counts
}

#[test]
fn the_hero_shows_in_shadow_through_what_is_solid_and_not_through_the_gap_of_an_arch() {
    let slab = r#"<rect x="-96" y="-144" width="192" height="144"/>"#;
    let [plain, shadowed] = count_reds(&hero_behind(slab, "").draw(SIZE_IN_PIXELS));
    assert_eq!(plain, 0);
    assert!(shadowed > 200, "{shadowed}");

    let arch = r#"<path d="M-96 0V-144H96V0H60V-110H-60V0Z"/>"#;
    let [plain, shadowed] = count_reds(&hero_behind(arch, "").draw(SIZE_IN_PIXELS));
    assert!(plain > 200, "{plain}");
    assert!(shadowed < 60, "{shadowed}");
}

#[test]
fn a_part_that_eases_waits_goes_once_and_stays() {
    let shrinking = r#"sprite "figure" { part "body" { ease scale=0.5 after="1s" period="1s" pose="small"; }; }"#;
    let mut play = hero_behind("", shrinking);
    let mut areas = Vec::new();
    for _ in 0..4 {
        areas.push(count_reds(&play.draw(SIZE_IN_PIXELS))[0] as f32);
        play.wait(60);
    }
    assert!(areas[1] < areas[0] * 0.9, "{areas:?}");
    assert!((0.2..0.3).contains(&(areas[2] / areas[0])), "{areas:?}");
    assert_eq!(areas[3], areas[2]);
}

#[test]
fn wounds_that_come_close_together_add_up_to_one_number() {
    let mut play = hero_behind("", "");
    play.wait(2 * 60);
    let amounts: Vec<f32> = play.view.floating_numbers().iter().map(|number| number.amount).collect();
    assert_eq!(amounts, [-5.0]);
}
