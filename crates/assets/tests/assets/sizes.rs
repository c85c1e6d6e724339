//! How large a picture is drawn, and where its feet are, when the quest does not say.

use crate::files::png_of;
use crate::support::{check, check_files};
use glam::vec2;
use image::{Rgba, RgbaImage};

fn pixel_art(width: u32, height: u32) -> Vec<u8> {
    png_of(&RgbaImage::from_pixel(width, height, Rgba([200, 0, 0, 255])))
}

fn painting(side: u32) -> Vec<u8> {
    png_of(&RgbaImage::from_fn(side, side, |x, y| Rgba([x as u8, y as u8, 0, 255])))
}

fn svg(attributes: &str, content: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{content}</svg>"#).into_bytes()
}

/// The scale of a picture, in a quest with these lines.
fn scale_of(lines: &str, picture: &[u8]) -> f32 {
    check(lines, &[("art/a.png", picture)]).art("a").scale()
}

/// The scales of a hero's picture and of another, on a map.
fn scales_on(map_path: &str, map: &str, hero: &[u8], other: &[u8]) -> [f32; 2] {
    let tiles = if map_path.ends_with(".txt") { r#"tiles "t""# } else { "" };
    let quest = format!(
        r#"quest "Q" start="s"; tileset "t" {{ tile 0 "floor"; }}; actor "me" {{ sprite "me"; }}
           scene "s" {{ map "{map_path}"; marker "spot" 1 1; hero "me" at="spot"; {tiles} }}"#
    );
    let files =
        [("quest.kdl", quest.as_bytes()), (map_path, map.as_bytes()), ("art/me.png", hero), ("art/a.png", other)];
    let checked = check_files(&files);
    ["me", "a"].map(|name| checked.art(name).scale())
}

fn tiled_map(tile_side: u32) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="2" tilewidth="{tile_side}" tileheight="{tile_side}">
             <tileset firstgid="1" tilewidth="{tile_side}" tileheight="{tile_side}" tilecount="1" columns="1">
               <image source="art/a.png"/>
             </tileset>
             <layer name="floor" width="2" height="2"><data encoding="csv">1,1,1,1</data></layer>
           </map>"#
    )
}

#[test]
fn a_small_figure_is_about_a_tile_wide() {
    for (width, height, scale) in
        [(16, 16, 3.0), (16, 24, 3.0), (16, 32, 3.0), (7, 7, 3.0), (24, 24, 2.0), (32, 32, 1.5), (48, 64, 1.0)]
    {
        assert_eq!(scale_of("", &pixel_art(width, height)), scale, "{width} by {height}");
    }
}

#[test]
fn what_the_quest_says_comes_first() {
    assert_eq!(scale_of("style { pixels 8; }", &pixel_art(64, 64)), 6.0);
    assert_eq!(scale_of(r#"style { pixels 8; }; sprite "a" { sheet scale=1; }"#, &pixel_art(16, 16)), 1.0);
    assert_eq!(scale_of(r#"actor "big" { sprite "a" scale=3; }"#, &pixel_art(16, 16)), 1.0);
    assert_eq!(scale_of(r#"actor "small" { sprite "a" scale=0.1; }"#, &painting(600)), 1.0);
}

#[test]
fn pictures_have_the_pixels_of_the_maps_tiles() {
    assert_eq!(scales_on("m.tmx", &tiled_map(16), &pixel_art(16, 24), &pixel_art(64, 80)), [3.0, 3.0]);
    assert_eq!(scales_on("m.tmx", &tiled_map(128), &painting(128), &painting(256)), [0.375, 0.375]);
    assert_eq!(scales_on("m.tmx", &tiled_map(16), &painting(60), &pixel_art(16, 16)), [1.0, 3.0]);
}

#[test]
fn on_a_grid_of_numbers_pictures_have_the_pixels_of_the_hero() {
    assert_eq!(scales_on("m.txt", "0 0\n0 0", &pixel_art(16, 16), &pixel_art(64, 80)), [3.0, 3.0]);
    assert_eq!(scales_on("m.txt", "0 0\n0 0", &pixel_art(8, 8), &pixel_art(16, 16)), [6.0, 6.0]);
    assert_eq!(scales_on("m.txt", "0 0\n0 0", &painting(288), &painting(400)), [0.25, 0.25]);
}

#[test]
fn a_huge_picture_is_the_size_of_a_figure_unless_it_lies_on_the_ground() {
    assert_eq!(scale_of("", &painting(576)), 0.125);
    assert_eq!(scale_of(r#"actor "rug" { sprite "a" layer="ground"; }"#, &painting(576)), 1.0);
}

#[test]
fn what_walks_about_is_seldom_as_large_as_a_house() {
    assert_eq!(scale_of(r#"actor "house" { sprite "a"; }"#, &painting(288)), 1.0);
    assert_eq!(scale_of(r#"actor "wolf" { sprite "a"; move "wander"; }"#, &painting(288)), 0.25);
}

#[test]
fn a_figure_stands_on_its_feet_and_not_on_the_space_below_them() {
    let is_figure = |x: u32, y: u32| (16..32).contains(&x) && (16..32).contains(&y);
    let padded = png_of(&RgbaImage::from_fn(48, 48, |x, y| Rgba([u8::from(is_figure(x, y)) * 255; 4])));
    let checked = check("", &[("art/a.png", &padded)]);
    assert_eq!(checked.drawn_area("a"), [vec2(-24.0, -48.0), vec2(24.0, 0.0)]);
    assert_eq!(checked.art("a").middle(), vec2(0.0, -24.0));
    let stated = check(r#"sprite "a" { sheet feet=0 scale=1; }"#, &[("art/a.png", &padded)]);
    assert_eq!(stated.drawn_area("a"), [vec2(-8.0, -32.0), vec2(8.0, -16.0)]);
}

#[test]
fn an_svg_stands_on_its_origin_if_it_is_drawn_round_that_and_otherwise_on_its_bottom() {
    let square = |x: i32, y: i32, side: i32| format!(r#"<rect x="{x}" y="{y}" width="{side}" height="{side}"/>"#);
    for (attributes, content, expected) in [
        (r#"viewBox="-20 -30 40 40""#, square(-20, -30, 40), [-20, -30, 20, 10]),
        (r#"viewBox="-20 -30 40 40" width="40mm" height="40mm""#, square(-20, -30, 40), [-20, -30, 20, 10]),
        (r#"viewBox="-300 -600 600 600""#, square(-30, -600, 60), [-30, -600, 30, -540]),
        (r#"width="60" height="80""#, square(10, 0, 40), [-20, -40, 20, 0]),
        (r#"viewBox="0 0 24 24""#, square(0, 0, 24), [-24, -48, 24, 0]),
        (r#"viewBox="0 -960 960 960" width="24px" height="24px""#, square(0, -960, 960), [-24, -48, 24, 0]),
        (r#"viewBox="0 -48 48 48""#, square(0, -48, 48), [0, -48, 48, 0]),
        (r#"viewBox="0 0 512 512""#, square(0, 0, 512), [-36, -72, 36, 0]),
        (r#"viewBox="0 0 210 297" width="210mm" height="297mm""#, square(20, 30, 100), [-36, -72, 36, 0]),
    ] {
        let [min, max] = check("", &[("art/a.svg", &svg(attributes, &content))]).drawn_area("a");
        assert_eq!([min.x, min.y, max.x, max.y].map(|length| length as i32), expected, "{attributes}");
    }
}
