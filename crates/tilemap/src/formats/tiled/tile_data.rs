//! A layer's tiles in each of Tiled's encodings.
//!
//! Tiled numbers tiles by global ids, or gids. A gid counts from 1, with 0 for no tile, and has the flips in its three
//! highest bits. In a tile's number they are one bit lower, so that it is never negative.
//!
//! Throughout, `data` is the `<data>` element, which says how tiles are encoded, and `content` is the element that
//! holds them: either `data` itself, or one of its chunks.

use super::element::Element;
use super::error::{Cause, Fault};
use super::splices::SourceText;
use crate::formats::span::{excerpt, span_in};
use crate::tile::{EMPTY, FLIP_DIAGONAL, FLIP_X, FLIP_Y, INDEX_BITS, unflipped};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};
use ruzstd::decoding::StreamingDecoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::error::Error;
use std::io::Read;
use wickmoor_base::text::Splice;

/// The gid of a cell that has no tile.
pub(super) const NO_GID: u32 = 0;
const FLIP_BITS: i32 = FLIP_X | FLIP_Y | FLIP_DIAGONAL;
const BYTES_PER_GID: usize = size_of::<u32>();

pub(super) fn tile_of(gid: u32) -> i32 {
    let id = gid as i32 & INDEX_BITS;
    let flips = (gid >> 1) as i32 & FLIP_BITS;
    if id == 0 { EMPTY } else { (id - 1) | flips }
}

pub(super) fn gid_of(tile: i32) -> u32 {
    if tile < 0 {
        return NO_GID;
    }
    let flips = ((tile & FLIP_BITS) as u32) << 1;
    (unflipped(tile) as u32 + 1) | flips
}

/// The bytes that an element's text stands for.
pub(super) fn decode_base64(element: &Element) -> Result<Vec<u8>, Fault> {
    let without_spaces: String = element.text.split_whitespace().collect();
    BASE64_STANDARD.decode(without_spaces).map_err(|error| element.fault(Cause::NotBase64(error)))
}

/// Reads exactly `expected` gids. No more than that is ever unpacked.
pub(super) fn decode_gids(data: &Element, content: &Element, expected: usize) -> Result<Vec<u32>, Fault> {
    let gids: Vec<u32> = match data.get_or_empty("encoding") {
        "" => content.children_named("tile").map(|tile| tile.number("gid", NO_GID)).collect::<Result<_, _>>()?,
        "csv" => decode_csv(content)?,
        "base64" => {
            // One more than is due is enough to tell that there are too many.
            let bytes = decompress(data, content, (expected + 1) * BYTES_PER_GID)?;
            let (whole_gids, _) = bytes.as_chunks();
            whole_gids.iter().map(|&gid| u32::from_le_bytes(gid)).collect()
        }
        other => return Err(data.fault_at("encoding", Cause::UnknownEncoding(other.to_owned()))),
    };
    if gids.len() > expected {
        return Err(content.fault(Cause::TooMuchData { expected }));
    }
    if gids.len() < expected {
        return Err(content.fault(Cause::TooLittleData { expected, found: gids.len() }));
    }
    Ok(gids)
}

fn csv_words(csv: &str) -> impl Iterator<Item = &str> {
    csv.split(|character: char| character == ',' || character.is_whitespace()).filter(|word| !word.is_empty())
}

fn decode_csv(content: &Element) -> Result<Vec<u32>, Fault> {
    let mut gids = Vec::new();
    for word in csv_words(&content.text) {
        let Ok(gid) = word.parse() else {
            // The word's own place is known only if the text was read as it stands, with no escapes or comments.
            let offset = match &content.inner_span {
                Some(inner) if inner.len() == content.text.len() => inner.start + span_in(&content.text, word).start,
                _ => content.span.start,
            };
            return Err(Fault { span: offset..offset, cause: Cause::NotATileId(excerpt(word)) });
        };
        gids.push(gid);
    }
    Ok(gids)
}

fn decompress(data: &Element, content: &Element, max_bytes: usize) -> Result<Vec<u8>, Fault> {
    let compressed = &decode_base64(content)?[..];
    let decoder: Box<dyn Read> = match data.get_or_empty("compression") {
        "" => Box::new(compressed),
        "zlib" => Box::new(ZlibDecoder::new(compressed)),
        "gzip" => Box::new(GzDecoder::new(compressed)),
        "zstd" => Box::new(StreamingDecoder::new(compressed).map_err(|error| damaged(data, content, error))?),
        other => return Err(data.fault_at("compression", Cause::UnknownCompression(other.to_owned()))),
    };
    let mut bytes = Vec::new();
    decoder.take(max_bytes as u64).read_to_end(&mut bytes).map_err(|error| damaged(data, content, error))?;
    Ok(bytes)
}

fn damaged(data: &Element, content: &Element, error: impl Error + Send + Sync + 'static) -> Fault {
    let compression = data.get_or_empty("compression").to_owned();
    content.fault(Cause::DamagedData { compression, error: Box::new(error) })
}

/// Gids as CSV, with `width` of them on each line.
pub(super) fn encode_csv(gids: &[u32], width: i32) -> String {
    let mut lines = Vec::new();
    for row in gids.chunks(width.max(1) as usize) {
        let words: Vec<String> = row.iter().map(u32::to_string).collect();
        lines.push(words.join(","));
    }
    format!("\n{}\n", lines.join(",\n"))
}

/// Gids in the encoding of `data`, as they stand between tags, brackets or quotes.
pub(super) fn encode_gids(source: SourceText, data: &Element, gids: &[u32], width: i32) -> String {
    match data.get_or_empty("encoding") {
        "csv" => encode_csv(gids, width),
        "base64" => {
            let bytes = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
            let base64 = BASE64_STANDARD.encode(compress(data, bytes));
            if source.is_json { base64 } else { format!("\n   {base64}\n  ") }
        }
        _ => {
            let elements: String = gids.iter().map(|gid| format!("\n   <tile gid=\"{gid}\"/>")).collect();
            elements + "\n  "
        }
    }
}

fn compress(data: &Element, bytes: Vec<u8>) -> Vec<u8> {
    match data.get_or_empty("compression") {
        "zlib" => drain(ZlibEncoder::new(&bytes[..], Compression::fast())),
        "gzip" => drain(GzEncoder::new(&bytes[..], Compression::fast())),
        "zstd" => compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => bytes,
    }
}

fn drain(mut encoder: impl Read) -> Vec<u8> {
    let mut compressed = Vec::new();
    encoder.read_to_end(&mut compressed).expect("compressing from memory to memory cannot fail");
    compressed
}

/// The splices that turn the gids in `content` from `old` into `new`, which are as many.
///
/// Where tiles are written one by one, only those that differ are touched.
pub(super) fn replace_gids(
    source: SourceText,
    data: &Element,
    content: &Element,
    old: &[u32],
    new: &[u32],
    width: i32,
) -> Vec<Splice> {
    let written = content.inner_span.clone().map_or(&source.text[..0], |inner| &source.text[inner]);
    let mut splices = Vec::new();
    match data.get_or_empty("encoding") {
        "csv" if written == content.text => {
            for (word, (old_gid, new_gid)) in csv_words(written).zip(old.iter().zip(new)) {
                if old_gid != new_gid {
                    splices.push(Splice { range: span_in(source.text, word), text: new_gid.to_string() });
                }
            }
        }
        "" => {
            for (tile, (old_gid, new_gid)) in content.children_named("tile").zip(old.iter().zip(new)) {
                if old_gid != new_gid {
                    splices.push(source.set_number(tile, "gid", new_gid));
                }
            }
        }
        _ => splices.push(source.replace_content(content, encode_gids(source, data, new, width))),
    }
    splices
}
