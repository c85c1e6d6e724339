//! A quest's icon as a file.

use image::ImageFormat;
use std::io::Cursor;
use wickmoor_assets::quest_icon;
use wickmoor_quest::tables::Tables;

/// The icon as a PNG, of some side in pixels.
pub(crate) fn png_icon(tables: &Tables, side_pixels: u32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    quest_icon(tables, side_pixels).write_to(&mut file, ImageFormat::Png).expect("a small picture fits in memory");
    file.into_inner()
}

/// The icon in Apple's format: a header, and one PNG with a header of its own.
pub(crate) fn apple_icon(tables: &Tables) -> Vec<u8> {
    /// Each header is a tag of four letters, and the length of all that it heads with itself.
    const HEADER_BYTES: u32 = 8;
    let png = png_icon(tables, 512);
    let inner_length = png.len() as u32 + HEADER_BYTES;
    [b"icns", &(inner_length + HEADER_BYTES).to_be_bytes(), b"ic09", &inner_length.to_be_bytes(), &png[..]].concat()
}
