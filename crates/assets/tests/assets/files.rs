//! Small files of each format, built byte by byte.

use image::{ImageFormat, Rgba, RgbaImage};
use miniz_oxide::deflate::compress_to_vec_zlib;
use std::io::Cursor;

/// A short chime in Ogg Vorbis.
pub(crate) const OGG: &[u8] = include_bytes!("chime.ogg");
/// The red of each frame of [`png`] and [`aseprite`]. A frame is 4 by 4 pixels of one colour.
pub(crate) const FRAME_REDS: [u8; 3] = [10, 20, 30];
pub(crate) const WAV_SAMPLE_RATE: u32 = 8000;

/// A sheet of three frames, side by side.
pub(crate) fn png() -> Vec<u8> {
    let sheet = RgbaImage::from_fn(12, 4, |x, _| Rgba([FRAME_REDS[x as usize / 4], 0, 0, 255]));
    let mut file = Cursor::new(Vec::new());
    sheet.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// Three frames of a tenth of a second each, with the last tagged `Idle`.
pub(crate) fn aseprite() -> Vec<u8> {
    aseprite_with_tag("Idle", 2, 0)
}

/// Three frames, with a tag from `first_frame` to the last. Its direction is 0 forwards, 1 backwards or 2 to and fro.
pub(crate) fn aseprite_with_tag(name: &str, first_frame: u16, direction: u8) -> Vec<u8> {
    // The file's length, its magic number, the frames, the width and height, the bits in a pixel, and flags.
    let mut header = words(&[0, 0, 0xa5e0, 3, 4, 4, 32, 1]);
    header.resize(128, 0);
    // The pixels are square.
    header[34..36].fill(1);

    let layer = aseprite_block(0x2004, &[words(&[1, 0, 0, 0, 0, 0, 255, 0, 1]), b"a".into()]);
    let tag_range = words(&[1, 0, 0, 0, 0, first_frame, 2]);
    let tag_name = [words(&[name.len() as u16]), name.into()].concat();
    let tag = aseprite_block(0x2018, &[tag_range, vec![direction], vec![0; 12], tag_name]);
    let [first_cel, second_cel, third_cel] = FRAME_REDS.map(aseprite_cel);
    [header, aseprite_frame(&[layer, tag, first_cel]), aseprite_frame(&[second_cel]), aseprite_frame(&[third_cel])]
        .concat()
}

fn aseprite_cel(red: u8) -> Vec<u8> {
    let pixels = compress_to_vec_zlib(&[red, 0, 0, 255].repeat(16), 6);
    // The layer and position, the opacity and kind, spare bytes, the size, and the pixels.
    aseprite_block(0x2005, &[words(&[0, 0, 0]), vec![255, 2, 0], vec![0; 7], words(&[4, 4]), pixels])
}

fn aseprite_frame(chunks: &[Vec<u8>]) -> Vec<u8> {
    let milliseconds = 100;
    aseprite_block(0xf1fa, &[words(&[chunks.len() as u16, milliseconds, 0, 0, 0]), chunks.concat()])
}

/// A frame or a chunk: its length, its type, and its body.
fn aseprite_block(block_type: u16, body: &[Vec<u8>]) -> Vec<u8> {
    let body = body.concat();
    [words(&[body.len() as u16 + 6, 0, block_type]), body].concat()
}

/// A mono file of 8-bit samples, all at half of full level.
pub(crate) fn wav(sample_count: u32) -> Vec<u8> {
    let mut file = b"RIFF".to_vec();
    file.extend(double_words(&[sample_count + 36]));
    file.extend(b"WAVEfmt ");
    file.extend(double_words(&[16]));
    // Plain samples, in one channel.
    file.extend(words(&[1, 1]));
    // Samples a second, and bytes a second.
    file.extend(double_words(&[WAV_SAMPLE_RATE, WAV_SAMPLE_RATE]));
    // Bytes in a sample, and bits in one.
    file.extend(words(&[1, 8]));
    file.extend(b"data");
    file.extend(double_words(&[sample_count]));
    file.extend(vec![192; sample_count as usize]);
    file
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn double_words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}
