//! What is drawn of an SVG.

use crate::files::{png, png_of};
use crate::support::check;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::vec2;
use image::{Rgba, RgbaImage};
use wickmoor_assets::{sprite_frames, thumbnail};

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-40 -40 80 80">{content}</svg>"#)
}

fn middle_pixel(file: &[u8]) -> [u8; 4] {
    sprite_frames(check("", &[("art/a.svg", file)]).sprite("a")).unwrap()[0].get_pixel(40, 40).0
}

fn embedded(bytes: &[u8]) -> String {
    let data = BASE64_STANDARD.encode(bytes);
    format!(r#"<image x="-9" y="-9" width="18" height="18" href="data:image/png;base64,{data}"/>"#)
}

#[test]
fn a_lone_group_keeps_its_transform_and_its_opacity() {
    let moved = svg(r#"<g transform="translate(10 -20) scale(2)" opacity="0.5"><rect width="5" height="5"/></g>"#);
    assert_eq!(check("", &[("art/a.svg", moved.as_bytes())]).drawn_area("a"), [vec2(10.0, -20.0), vec2(20.0, -10.0)]);
    let faint = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 80">
                     <g transform="translate(30 30)" opacity="0.5"><rect width="20" height="20"/></g>
                   </svg>"#;
    assert_eq!(check("", &[("art/a.svg", faint.as_bytes())]).drawn_area("a"), [vec2(-10.0, -20.0), vec2(10.0, 0.0)]);
}

#[test]
fn a_filter_keeps_its_margin() {
    let filter = r#"<filter id="f" x="-1" y="-1" width="3" height="3"><feOffset dx="8"/></filter>"#;
    let file =
        svg(&format!(r#"{filter}<g id="glow" filter="url(#f)"><rect width="10" height="10"/></g><circle r="1"/>"#));
    for lines in ["", r#"sprite "a" { part "glow"; }"#] {
        assert_eq!(check(lines, &[("art/a.svg", file.as_bytes())]).drawn_area("a")[1], vec2(18.0, 10.0));
    }
}

#[test]
fn a_straight_line_is_drawn() {
    assert_eq!(middle_pixel(svg(r#"<path d="M-9 0H9" stroke="red" stroke-width="4"/>"#).as_bytes()), [255, 0, 0, 255]);
}

#[test]
fn a_straight_line_beside_a_part_is_drawn() {
    let line = r#"<path d="M-9 -5H9" transform="translate(0 5)" stroke="red" stroke-width="4"/>"#;
    let file = svg(&format!(r#"<g id="ball"><circle cx="30" r="2"/></g>{line}"#));
    let checked = check(r#"sprite "a" { part "ball"; }"#, &[("art/a.svg", file.as_bytes())]);
    assert_eq!(sprite_frames(checked.sprite("a")).unwrap()[0].get_pixel(40, 40).0, [255, 0, 0, 255]);
}

#[test]
fn an_embedded_picture_is_drawn() {
    let green = png_of(&RgbaImage::from_pixel(2, 2, Rgba([0, 255, 0, 255])));
    assert_eq!(middle_pixel(svg(&embedded(&green)).as_bytes()), [0, 255, 0, 255]);
    let inner = svg(r#"<circle r="40" fill="blue"/>"#);
    assert_eq!(middle_pixel(svg(&embedded(inner.as_bytes())).as_bytes()), [0, 0, 255, 255]);
}

#[test]
fn a_huge_embedded_picture_is_refused_before_it_is_decoded() {
    let mut huge = png();
    // These are the width and the height.
    huge[16..24].copy_from_slice(&[0, 0, 0xff, 0, 0, 0, 0xff, 0]);
    let report = check(r#"sprite "a""#, &[("art/a.svg", svg(&embedded(&huge)).as_bytes())]).report;
    assert!(report.errors[0].message.contains("32 million pixels"), "{report}");
}

#[test]
fn a_picture_cannot_load_another_file_and_says_so() {
    let other_file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/assets/square.svg");
    let draws =
        |file: &[u8]| thumbnail(check("", &[("art/a.svg", file)]).sprite("a"), 48.0).unwrap().pixels.contains(&u8::MAX);
    assert!(draws(&std::fs::read(other_file).unwrap()), "the other file draws nothing");

    let linking = svg(&format!(r#"<image href="{other_file}" width="40" height="40"/>"#));
    assert!(!draws(linking.as_bytes()));
    assert!(!draws(svg(&embedded(linking.as_bytes())).as_bytes()));
    let report = check(r#"sprite "a""#, &[("art/a.svg", linking.as_bytes())]).report;
    assert_eq!(report.warnings[0].message, "a picture that an SVG links to is not drawn; embed it");
}

#[test]
fn a_view_that_the_artist_left_hidden_is_drawn() {
    let file = svg(r#"<g id="walk-up"/><g id="walk-down" style="display:none"><circle r="9" fill="red"/></g>"#);
    assert_eq!(middle_pixel(file.as_bytes()), [255, 0, 0, 255]);
}

#[test]
fn an_svg_in_another_encoding_is_drawn_or_refused_for_that() {
    let text = svg(r#"<!-- é --><circle r="9" fill="red"/>"#);
    let latin_1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let utf_16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(middle_pixel(&latin_1), [255, 0, 0, 255]);
    assert_eq!(middle_pixel(&utf_16), [255, 0, 0, 255]);
    let compressed = check("", &[("art/a.svg", b"\x1f\x8b\x08\x00")]).report;
    assert!(compressed.errors[0].message.starts_with("this is not UTF-8 text"), "{compressed}");
    assert_eq!(check("", &[("art/a.svg", b"")]).report.errors[0].message, "this file is empty");
}

const VIEWS: &str = r#"<g id="front"><circle r="20" fill="red"/></g><g id="back"><circle r="30" fill="blue"/></g>"#;

#[test]
fn views_in_a_frame_show_one_at_a_time_and_keep_its_outline_and_opacity() {
    let shapes = r#"<clipPath id="c"><rect x="-9" y="-9" width="18" height="18"/></clipPath>
                    <mask id="m"><rect x="-9" y="-9" width="18" height="18" fill="white"/></mask>"#;
    for (attributes, alpha) in [(r#"clip-path="url(#c)""#, 255), (r#"mask="url(#m)" opacity="0.2""#, 51)] {
        let file = svg(&format!(r#"<g id="Hero" transform="translate(3 0)" {attributes}>{VIEWS}</g>{shapes}"#));
        assert_eq!(middle_pixel(file.as_bytes()), [255, 0, 0, alpha]);
        assert_eq!(check("", &[("art/a.svg", file.as_bytes())]).drawn_area("a"), [vec2(-6.0, -9.0), vec2(12.0, 9.0)]);
    }
}

#[test]
fn views_under_one_filter_get_a_warning() {
    let file = svg(&format!(r#"<g style="filter: blur(1px)">{VIEWS}</g>"#));
    let report = check(r#"sprite "a""#, &[("art/a.svg", file.as_bytes())]).report;
    assert!(report.warnings[0].message.contains("all show at once"), "{report}");
}

#[test]
fn a_layers_label_names_a_view_or_a_part() {
    let file = svg(r#"<g xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">
        <g id="layer1" inkscape:label="Back"><circle r="9" fill="blue"/></g>
        <g id="layer2" inkscape:label="Front" style="display:none"><circle r="9" fill="red"/></g>
        <g id="layer3" inkscape:label="Hat"/>
    </g>"#);
    assert_eq!(middle_pixel(file.as_bytes()), [255, 0, 0, 255]);
    let checked = check(r#"sprite "a" { part "Hat"; }"#, &[("art/a.svg", file.as_bytes())]);
    assert_eq!(checked.sprite("a").parts[0].id, "layer3");
}
