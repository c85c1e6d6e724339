//! A layer's tiles, in each of Tiled's encodings.

use super::element::{Element, Fault, is_json};
use crate::text::span_in;
use crate::{EMPTY, Splice};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};
use std::io::Read;

/// In a tile's number, these stand one bit lower than in Tiled's ids, so that it stays above 0.
pub const FLIP_X: i32 = 1 << 30;
pub const FLIP_Y: i32 = 1 << 29;
pub const FLIP_DIAGONAL: i32 = 1 << 28;
const ID: u32 = (1 << 28) - 1;

pub fn unflipped(tile: i32) -> i32 {
    tile & ID as i32
}

pub(super) fn tile_of(gid: u32) -> i32 {
    if gid & ID == 0 { EMPTY } else { (((gid & ID) - 1) | (gid >> 29 << 28)) as i32 }
}

pub(super) fn gid_of(tile: i32) -> u32 {
    if tile < 0 { 0 } else { (unflipped(tile) as u32 + 1) | (tile as u32 >> 28 << 29) }
}

pub(super) fn from_base64(holder: &Element) -> Result<Vec<u8>, Fault> {
    let letters: String = holder.text.split_whitespace().collect();
    BASE64_STANDARD.decode(letters).or_else(|e| holder.fault("", format!("this is not base64: {e}")))
}

pub(super) fn to_base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

fn is_parting(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// `holder` is `data` itself, or one of its chunks. Nothing is unpacked beyond the `count` that is due.
pub(super) fn decode(data: &Element, holder: &Element, count: usize) -> Result<Vec<u32>, Fault> {
    let gids: Vec<u32> = match data.text_of("encoding") {
        "" => holder.each("tile").map(|tile| tile.number("gid", 0)).collect::<Result<_, _>>()?,
        "csv" => {
            let gid = |word: &str| {
                word.parse().map_err(|_| {
                    let start = holder.inner.as_ref().map_or(0, |inner| inner.start);
                    let exact = holder.inner.as_ref().is_some_and(|inner| inner.len() == holder.text.len());
                    let at = if exact { start + span_in(&holder.text, word).start } else { holder.span.start };
                    (at..at, format!("`{}` is not a tile's id", word.chars().take(40).collect::<String>()))
                })
            };
            holder.text.split(is_parting).filter(|word| !word.is_empty()).map(gid).collect::<Result<_, _>>()?
        }
        "base64" => {
            let (packed, method) = (from_base64(holder)?, data.text_of("compression"));
            let damaged = |why: String| holder.fault("", format!("this layer's {method} data is damaged: {why}"));
            let unpacker: Box<dyn Read> = match method {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                "zstd" => match ruzstd::decoding::StreamingDecoder::new(&packed[..]) {
                    Ok(unpacker) => Box::new(unpacker),
                    Err(e) => return damaged(e.to_string()),
                },
                other => return data.fault("compression", format!("no compression `{other}`; use zlib, gzip or zstd")),
            };
            let mut bytes = Vec::new();
            if let Err(e) = unpacker.take(count as u64 * 4 + 4).read_to_end(&mut bytes) {
                return damaged(e.to_string());
            }
            bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect()
        }
        other => return data.fault("encoding", format!("no encoding `{other}`; use csv or base64")),
    };
    if gids.len() != count {
        let found = if gids.len() > count { "more".to_owned() } else { gids.len().to_string() };
        return holder.fault("", format!("this layer's size calls for {count} tiles, but its data has {found}"));
    }
    Ok(gids)
}

pub(super) fn csv(gids: &[u32], width: usize) -> String {
    let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    format!("\n{}\n", gids.chunks(width.max(1)).map(row).collect::<Vec<_>>().join(",\n"))
}

/// What stands between the tags, brackets or quotes.
pub(super) fn encode(text: &str, data: &Element, gids: &[u32], width: usize) -> String {
    match data.text_of("encoding") {
        "csv" => csv(gids, width),
        "base64" => {
            let (bytes, mut packed): (Vec<u8>, _) =
                (gids.iter().flat_map(|gid| gid.to_le_bytes()).collect(), Vec::new());
            match data.text_of("compression") {
                "zlib" => drop(ZlibEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut packed)),
                "gzip" => drop(GzEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut packed)),
                "zstd" => {
                    packed = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest)
                }
                _ => packed = bytes,
            }
            if is_json(text) { to_base64(&packed) } else { format!("\n   {}\n  ", to_base64(&packed)) }
        }
        _ => gids.iter().map(|gid| format!("\n   <tile gid=\"{gid}\"/>")).collect::<String>() + "\n  ",
    }
}

/// Where tiles are written one by one, only those that differ are touched.
pub(super) fn recode(
    text: &str,
    data: &Element,
    holder: &Element,
    [old, new]: [&[u32]; 2],
    width: usize,
) -> Vec<Splice> {
    let inner = &text[holder.inner.clone().unwrap_or_default()];
    let differ = old.iter().zip(new).map(|(old, new)| (old != new).then_some(new));
    match data.text_of("encoding") {
        "csv" if old.len() == new.len() && inner == holder.text => {
            let words = inner.split(is_parting).filter(|word| !word.is_empty());
            words.zip(differ).filter_map(|(word, gid)| Some((span_in(text, word), gid?.to_string()))).collect()
        }
        "" if old.len() == new.len() => {
            holder.each("tile").zip(differ).filter_map(|(tile, gid)| Some(tile.set(text, "gid", gid?))).collect()
        }
        _ => vec![holder.fill(encode(text, data, new, width))],
    }
}
