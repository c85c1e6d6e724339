//! Files that are damaged, or past the limits.

use crate::builder::{
    BLUE, DOT, GREEN, GROUP, Header, LAYER, Layer, MEMBER, RED, TILEMAP, on, palette, tag, tileset, words,
};
use wickmoor_aseprite::{AsepriteError, Document};

fn flatten_all(file: &[u8]) -> Result<usize, AsepriteError> {
    let document = Document::read(file)?;
    Ok(document.flatten(0..document.frame_count())?.len())
}

fn file_of_every_chunk() -> Vec<u8> {
    let first = vec![
        palette(0, &[RED, BLUE]),
        tileset([RED, GREEN, BLUE, RED]),
        GROUP.chunk(),
        Layer { blend_mode: 12, ..MEMBER }.chunk(),
        TILEMAP.chunk(),
        tag("idle", [0, 1], 2, 0),
        on(1).dot(RED),
        on(2).tile(1),
    ];
    let second = vec![on(1).chunk(0, &[words(&[1, 1]), BLUE.to_vec()]), on(2).chunk(1, &[words(&[0])])];
    Header { size: [2, 2], flags: 3, ..DOT }.file(&[first, second])
}

#[test]
fn damage_is_named_with_its_place() {
    let message = |file: &[u8]| flatten_all(file).unwrap_err().to_string();
    assert_eq!(message(b"\x89PNG\r\n"), "this is not an Aseprite file");
    let lost_cel = DOT.file(&[vec![on(3).dot(RED)]]);
    assert!(message(&lost_cel).ends_with("byte 152: a cel is on layer 3, and there is no such layer"));
    let too_few_pixels = DOT.file(&[vec![LAYER.chunk(), on(0).row(2, &RED)]]);
    assert!(message(&too_few_pixels).ends_with("the pixels here cannot be unpacked"));
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let file = file_of_every_chunk();
    assert_eq!(flatten_all(&file), Ok(2));
    for length in 0..file.len() {
        assert!(flatten_all(&file[..length]).is_err(), "{length} bytes");
    }
}

#[test]
fn stated_sizes_are_refused_before_memory_is_taken_for_them() {
    assert_eq!(flatten_all(&Header { size: [u16::MAX; 2], ..DOT }.file(&[vec![]])), Err(AsepriteError::TooLarge));
    let huge_cel = on(0).chunk(2, &[words(&[u16::MAX; 2])]);
    assert_eq!(flatten_all(&DOT.file(&[vec![LAYER.chunk(), huge_cel]])), Err(AsepriteError::TooManyLayers));
    let nest = (0..100).map(|depth| Layer { depth, ..GROUP }.chunk()).collect();
    assert_eq!(flatten_all(&DOT.file(&[nest])), Err(AsepriteError::TooManyLayers));
}

#[test]
fn a_file_with_random_bytes_changed_is_refused_or_gives_all_its_frames() {
    let mut random = fastrand::Rng::with_seed(16);
    let original = file_of_every_chunk();
    for _ in 0..5000 {
        let mut file = original.clone();
        for _ in 0..random.usize(1..4) {
            // The canvas's size is left alone, since a large canvas is only slow.
            file[random.usize(12..original.len())] = [0, 1, 2, 0xff, random.u8(..)][random.usize(..5)];
        }
        if let Ok(frame_count) = flatten_all(&file) {
            assert_eq!(frame_count, 2);
        }
    }
}
