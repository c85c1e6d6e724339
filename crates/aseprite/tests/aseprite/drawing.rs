//! Valid files, and the pixels that they give.

use crate::builder::{
    BLUE, CLEAR, Cel, DOT, GREEN, GROUP, Header, LAYER, Layer, MEMBER, RED, TILEMAP, chunk, frames_of, on, palette,
    tag, tileset, words,
};
use glam::uvec2;
use wickmoor_aseprite::{Document, Playback, Tag};

const INDEXED_PAIR: Header = Header { size: [2, 1], bits: 8, ..DOT };
const COMPOSING: Header = Header { flags: 3, ..DOT };

#[test]
fn profiles_and_unknown_chunks_change_nothing() {
    let icc_profile = chunk(0x2007, &[words(&[2, 0, 0, 0, 0, 0, 0, 0, 2, 0, 7])]);
    let gamma_profile = chunk(0x2007, &[words(&[1, 1, 0, 2, 0, 0, 0, 0])]);
    let unknown = chunk(0x7777, &[vec![9; 5]]);
    assert_eq!(DOT.draw(&[icc_profile, gamma_profile, LAYER.chunk(), unknown, on(0).dot(RED)]), [RED]);
}

#[test]
fn hidden_and_reference_layers_and_the_members_of_hidden_groups_are_left_out() {
    let hidden = Layer { flags: 0, ..LAYER }.chunk();
    let reference = Layer { flags: 65, ..LAYER }.chunk();
    let hidden_group = Layer { flags: 0, ..GROUP }.chunk();
    let layers = [LAYER.chunk(), hidden, reference, hidden_group, MEMBER.chunk()];
    let cels = [on(0).dot(GREEN), on(1).dot(RED), on(2).dot(RED), on(4).dot(RED)];
    assert_eq!(DOT.draw(&[&layers[..], &cels].concat()), [GREEN]);
}

#[test]
fn a_z_index_moves_a_cel_by_that_many_layers_and_wins_a_tie() {
    for (z_index, colour) in [(0, GREEN), (1, GREEN), (2, RED)] {
        let lowest = Cel { z_index, ..on(0) }.dot(RED);
        assert_eq!(DOT.draw(&[LAYER.chunk(), LAYER.chunk(), LAYER.chunk(), lowest, on(2).dot(GREEN)]), [colour]);
    }
    let sunk = Cel { z_index: -1, ..on(1) }.dot(GREEN);
    assert_eq!(DOT.draw(&[LAYER.chunk(), LAYER.chunk(), on(0).dot(RED), sunk]), [RED]);
}

#[test]
fn a_groups_opacity_applies_to_its_members_as_one_if_the_file_says_so() {
    let faint_group = Layer { opacity: 128, ..GROUP }.chunk();
    let chunks = [faint_group, MEMBER.chunk(), MEMBER.chunk(), on(1).dot(RED), on(2).dot(GREEN)];
    assert_eq!(COMPOSING.draw(&chunks), [[0, 255, 0, 128]]);
    assert_eq!(DOT.draw(&chunks), [GREEN]);
}

#[test]
fn a_group_has_a_blend_mode_of_its_own() {
    let adding_group = Layer { blend_mode: 16, ..GROUP }.chunk();
    let chunks = [LAYER.chunk(), adding_group, MEMBER.chunk(), on(0).dot(RED), on(2).dot(GREEN)];
    assert_eq!(COMPOSING.draw(&chunks), [[255, 255, 0, 255]]);
}

#[test]
fn the_opacities_of_a_cel_and_its_layer_multiply_unless_the_file_is_too_old_for_layers_to_have_any() {
    let chunks = [Layer { opacity: 128, ..LAYER }.chunk(), Cel { opacity: 128, ..on(0) }.dot(RED)];
    assert_eq!(DOT.draw(&chunks), [[255, 0, 0, 64]]);
    assert_eq!(Header { flags: 0, ..DOT }.draw(&chunks), [[255, 0, 0, 128]]);
}

#[test]
fn each_blend_mode_mixes_as_its_formula_says() {
    let expected: [[u8; 3]; 19] = [
        [50, 150, 250],
        [39, 59, 49],
        [211, 191, 251],
        [167, 118, 98],
        [50, 100, 50],
        [200, 150, 250],
        [249, 243, 255],
        [0, 0, 46],
        [78, 127, 247],
        [174, 111, 111],
        [150, 50, 200],
        [172, 132, 202],
        [64, 139, 214],
        [225, 92, 25],
        [43, 143, 243],
        [206, 106, 56],
        [250, 250, 255],
        [150, 0, 0],
        [255, 170, 51],
    ];
    for (blend_mode, levels) in (0..).zip(expected) {
        let top = Layer { blend_mode, ..LAYER }.chunk();
        let drawn = DOT.draw(&[LAYER.chunk(), top, on(0).dot([200, 100, 50, 255]), on(1).dot([50, 150, 250, 255])]);
        let is_near = levels.iter().zip(drawn[0]).all(|(level, drawn_level)| level.abs_diff(drawn_level) <= 1);
        assert!(is_near, "mode {blend_mode} gives {drawn:?}");
    }
}

#[test]
fn a_blend_mode_does_nothing_over_nothing() {
    assert_eq!(DOT.draw(&[Layer { blend_mode: 1, ..LAYER }.chunk(), on(0).dot(RED)]), [RED]);
}

#[test]
fn a_cel_may_be_raw_or_linked_or_partly_off_the_canvas() {
    let raw = Cel { x: -1, ..on(0) }.chunk(0, &[words(&[2, 1]), [RED, GREEN].concat()]);
    let linked = on(0).chunk(1, &[words(&[0])]);
    assert_eq!(frames_of(&DOT.file(&[vec![LAYER.chunk(), raw], vec![], vec![linked]])), [[GREEN], [CLEAR], [RED]]);
}

#[test]
fn a_grey_pixel_has_a_level_and_an_alpha() {
    assert_eq!(Header { bits: 16, ..DOT }.draw(&[LAYER.chunk(), on(0).row(1, &[90, 200])]), [[90, 90, 90, 200]]);
}

#[test]
fn the_transparent_index_is_a_colour_only_on_a_background() {
    let header = Header { transparent_index: 1, ..INDEXED_PAIR };
    let colours = palette(0, &[[9, 9, 9, 99], BLUE]);
    assert_eq!(header.draw(&[colours, LAYER.chunk(), on(0).row(2, &[0, 1])]), [[9, 9, 9, 99], CLEAR]);
    let background = Layer { flags: 9, ..LAYER }.chunk();
    assert_eq!(header.draw(&[palette(0, &[RED, BLUE]), background, on(0).row(2, &[0, 1])]), [RED, BLUE]);
}

#[test]
fn an_old_palette_counts_unless_there_is_a_new_one() {
    let cel = on(0).row(2, &[1, 2]);
    let old = chunk(0x0004, &[words(&[1]), vec![1, 2, 255, 0, 0, 0, 255, 0]]);
    let six_bit = chunk(0x0011, &[words(&[1]), vec![1, 2, 63, 0, 0, 0, 0, 63]]);
    assert_eq!(INDEXED_PAIR.draw(&[old.clone(), LAYER.chunk(), cel.clone()]), [RED, GREEN]);
    assert_eq!(INDEXED_PAIR.draw(&[six_bit, LAYER.chunk(), cel.clone()]), [RED, BLUE]);
    assert_eq!(INDEXED_PAIR.draw(&[palette(1, &[BLUE, BLUE]), old, LAYER.chunk(), cel]), [BLUE, BLUE]);
}

#[test]
fn a_later_frame_may_change_some_of_the_palette() {
    let first = vec![palette(1, &[RED, GREEN]), LAYER.chunk(), on(0).row(2, &[1, 2])];
    let second = vec![palette(2, &[BLUE]), on(0).chunk(1, &[words(&[0])])];
    assert_eq!(frames_of(&INDEXED_PAIR.file(&[first, second])), [[RED, GREEN], [RED, BLUE]]);
}

#[test]
fn a_tile_is_flipped_across_down_and_diagonally() {
    for (tile, pixels) in [
        (0, [CLEAR; 4]),
        (7, [CLEAR; 4]),
        (1, [RED, GREEN, BLUE, CLEAR]),
        (1 | 1 << 31, [GREEN, RED, CLEAR, BLUE]),
        (1 | 1 << 30, [BLUE, CLEAR, RED, GREEN]),
        (1 | 1 << 29, [RED, BLUE, GREEN, CLEAR]),
        // This is a quarter turn clockwise.
        (1 | 1 << 31 | 1 << 29, [BLUE, RED, CLEAR, GREEN]),
    ] {
        let chunks = [tileset([RED, GREEN, BLUE, CLEAR]), TILEMAP.chunk(), on(0).tile(tile)];
        assert_eq!(Header { size: [2, 2], ..DOT }.draw(&chunks), pixels, "{tile:x}");
    }
}

#[test]
fn tags_times_and_the_shape_of_a_pixel_are_read() {
    let tags = vec![tag("Walk Up", [0, 9], 3, 2), tag("beyond the end", [5, 6], 0, 0)];
    let document = Document::read(&Header { pixel_ratio: [2, 1], ..DOT }.file(&[tags, vec![]])).unwrap();
    let playback = Playback::PingPongReverse;
    assert_eq!(
        document.tags,
        [Tag { name: "Walk Up".into(), first_frame: 0, last_frame: 1, playback, passes: Some(2) }]
    );
    assert_eq!(document.frame_milliseconds(1), 70);
    assert_eq!(document.pixel_ratio, uvec2(2, 1));
}
