//! Small files of each format, built byte by byte.

use image::codecs::gif::GifEncoder;
use image::imageops::replace;
use image::{Delay, Frame, ImageFormat, Rgba, RgbaImage};
use miniz_oxide::deflate::compress_to_vec_zlib;
use std::io::Cursor;

/// A short chime in Ogg Vorbis.
pub(crate) const OGG: &[u8] = include_bytes!("chime.ogg");
/// The red of each frame of [`png`] and [`aseprite`]. A frame is 4 by 4 pixels of one colour.
pub(crate) const FRAME_REDS: [u8; 3] = [10, 20, 30];
pub(crate) const WAV_SAMPLE_RATE: u32 = 8000;

/// A sheet of three frames, side by side.
pub(crate) fn png() -> Vec<u8> {
    png_of(&RgbaImage::from_fn(12, 4, |x, _| Rgba([FRAME_REDS[x as usize / 4], 0, 0, 255])))
}

pub(crate) fn png_of(picture: &RgbaImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// A sheet of square cells. The red of each is its number, counted from 1 along the rows.
pub(crate) fn numbered_sheet([columns, rows]: [u32; 2], side: u32, margin: u32, gap: u32) -> Vec<u8> {
    let step = side + gap;
    let mut sheet = RgbaImage::new(columns * step - gap + 2 * margin, rows * step - gap + 2 * margin);
    for index in 0..columns * rows {
        let cell = RgbaImage::from_pixel(side, side, Rgba([index as u8 + 1, 0, 0, 255]));
        replace(&mut sheet, &cell, (margin + index % columns * step).into(), (margin + index / columns * step).into());
    }
    png_of(&sheet)
}

/// Three frames, each shown for so many milliseconds.
pub(crate) fn gif(milliseconds: [u32; 3]) -> Vec<u8> {
    let frames = FRAME_REDS.into_iter().zip(milliseconds).map(|(red, delay)| {
        let picture = RgbaImage::from_pixel(4, 4, Rgba([red, 0, 0, 255]));
        Frame::from_parts(picture, 0, 0, Delay::from_numer_denom_ms(delay, 1))
    });
    let mut file = Vec::new();
    GifEncoder::new(&mut file).encode_frames(frames).unwrap();
    file
}

/// Three frames of a tenth of a second each, with the last tagged `Idle`.
pub(crate) fn aseprite() -> Vec<u8> {
    aseprite_with_tags(&[("Idle", [2, 2], 0, 0)])
}

/// Three frames, with tags. Each has a name, its first and last frames, the code of its direction, and its repeats.
pub(crate) fn aseprite_with_tags(tags: &[(&str, [u16; 2], u8, u16)]) -> Vec<u8> {
    // The file's length, its magic number, the frames, the width and height, the bits in a pixel, and flags.
    let mut header = words(&[0, 0, 0xa5e0, 3, 4, 4, 32, 1]);
    header.resize(128, 0);
    // The pixels are square.
    header[34..36].fill(1);

    let layer = aseprite_block(0x2004, &[words(&[1, 0, 0, 0, 0, 0, 255, 0, 1]), b"a".into()]);
    let mut tag_fields = vec![words(&[tags.len() as u16, 0, 0, 0, 0])];
    for &(name, frames, direction, repeats) in tags {
        tag_fields.extend([
            words(&frames),
            vec![direction],
            words(&[repeats, 0, 0, 0, 0, 0, name.len() as u16]),
            name.into(),
        ]);
    }
    let tag = aseprite_block(0x2018, &tag_fields);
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
