//! Checks the sizes that an Aseprite file states, since the decoder allocates whatever it is told to.
//!
//! The file is a header and then frames. A frame is a header and then chunks. Each frame and each chunk starts with
//! its length in bytes. The offsets here are from Aseprite's `ase-file-specs.md`.

use super::error::PictureError::{self, DamagedAseprite, TooLarge};
use super::limits::{MAX_FRAMES, MAX_PIXELS};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use std::ops::Range;

const BYTES_PER_PIXEL: usize = 4;

mod file_header {
    pub(super) const LENGTH: usize = 128;
    pub(super) const MAGIC_NUMBER: usize = 0xa5e0;
    pub(super) const MAGIC_NUMBER_AT: usize = 4;
    pub(super) const FRAME_COUNT_AT: usize = 6;
    pub(super) const WIDTH_AT: usize = 8;
    pub(super) const HEIGHT_AT: usize = 10;
}

const FRAME_HEADER_LENGTH: usize = 16;
const CHUNK_HEADER_LENGTH: usize = 6;
const CHUNK_TYPE_AT: usize = 4;

/// A cel is the pixels of one layer in one frame.
mod cel {
    pub(super) const CHUNK_TYPE: usize = 0x2005;
    pub(super) const KIND_AT: usize = 13;
    pub(super) const WIDTH_AT: usize = 22;
    pub(super) const HEIGHT_AT: usize = 24;
    pub(super) const IMAGE_AT: usize = 26;
    pub(super) const TILEMAP_AT: usize = 54;
    pub(super) const LINKED: usize = 1;
    pub(super) const COMPRESSED_IMAGE: usize = 2;
    pub(super) const COMPRESSED_TILEMAP: usize = 3;
}

mod tileset {
    pub(super) const CHUNK_TYPE: usize = 0x2023;
    pub(super) const FLAGS_AT: usize = 10;
    pub(super) const TILE_COUNT_AT: usize = 14;
    pub(super) const TILE_WIDTH_AT: usize = 18;
    pub(super) const TILE_HEIGHT_AT: usize = 20;
    pub(super) const NAME_LENGTH_AT: usize = 38;
    /// Where the image would start if the name were empty.
    pub(super) const IMAGE_AT: usize = 44;
    pub(super) const HOLDS_IMAGE_FLAG: usize = 2;
}

/// Walks the whole file, and fails if its lengths do not add up or its pixels would pass the limits.
pub(super) fn check_stated_sizes(bytes: &[u8]) -> Result<(), PictureError> {
    let mut scanner = Scanner { bytes, unpacked_bytes_left: MAX_PIXELS * BYTES_PER_PIXEL };
    let frame_count = scanner.read_u16(file_header::FRAME_COUNT_AT)?;
    let canvas_pixels = scanner.read_u16(file_header::WIDTH_AT)? * scanner.read_u16(file_header::HEIGHT_AT)?;
    let is_aseprite = scanner.read_u16(file_header::MAGIC_NUMBER_AT)? == file_header::MAGIC_NUMBER;
    if !is_aseprite || frame_count == 0 || canvas_pixels == 0 {
        return Err(DamagedAseprite);
    }

    let mut frame_start = file_header::LENGTH;
    for _ in 0..frame_count {
        let frame = scanner.block(frame_start..bytes.len(), FRAME_HEADER_LENGTH)?;
        scanner.check_frame(&frame)?;
        frame_start = frame.end;
    }
    if frame_count > MAX_FRAMES || canvas_pixels > MAX_PIXELS / frame_count {
        return Err(TooLarge);
    }
    Ok(())
}

/// A walk through one file, which keeps count of how much its compressed pixels unpack to.
struct Scanner<'a> {
    bytes: &'a [u8],
    unpacked_bytes_left: usize,
}

impl Scanner<'_> {
    fn check_frame(&mut self, frame: &Range<usize>) -> Result<(), PictureError> {
        let mut chunk_start = frame.start + FRAME_HEADER_LENGTH;
        while chunk_start < frame.end {
            let chunk = self.block(chunk_start..frame.end, CHUNK_HEADER_LENGTH)?;
            match self.read_u16(chunk.start + CHUNK_TYPE_AT)? {
                cel::CHUNK_TYPE => self.check_cel(&chunk)?,
                tileset::CHUNK_TYPE => self.check_tileset(&chunk)?,
                _ => {}
            }
            chunk_start = chunk.end;
        }
        Ok(())
    }

    fn check_cel(&mut self, chunk: &Range<usize>) -> Result<(), PictureError> {
        match self.read_u16(chunk.start + cel::KIND_AT)? {
            cel::LINKED => return Ok(()),
            cel::COMPRESSED_IMAGE => self.check_compressed(chunk.start + cel::IMAGE_AT..chunk.end)?,
            cel::COMPRESSED_TILEMAP => self.check_compressed(chunk.start + cel::TILEMAP_AT..chunk.end)?,
            _ => {}
        }
        let width = self.read_u16(chunk.start + cel::WIDTH_AT)?;
        let height = self.read_u16(chunk.start + cel::HEIGHT_AT)?;
        check_pixel_count(width * height)
    }

    fn check_tileset(&mut self, chunk: &Range<usize>) -> Result<(), PictureError> {
        let flags = self.read_u32(chunk.start + tileset::FLAGS_AT)?;
        if flags & tileset::HOLDS_IMAGE_FLAG != 0 {
            let name_length = self.read_u16(chunk.start + tileset::NAME_LENGTH_AT)?;
            self.check_compressed(chunk.start + tileset::IMAGE_AT + name_length..chunk.end)?;
        }
        let tile_count = self.read_u32(chunk.start + tileset::TILE_COUNT_AT)?;
        let width = self.read_u16(chunk.start + tileset::TILE_WIDTH_AT)?;
        let height = self.read_u16(chunk.start + tileset::TILE_HEIGHT_AT)?;
        check_pixel_count(tile_count.saturating_mul(width * height))
    }

    /// Unpacks compressed pixels, to count them against the file's allowance.
    fn check_compressed(&mut self, range: Range<usize>) -> Result<(), PictureError> {
        // A chunk that is too short to hold any pixels is left for the decoder to refuse.
        let Some(compressed) = self.bytes.get(range) else {
            return Ok(());
        };
        match decompress_to_vec_zlib_with_limit(compressed, self.unpacked_bytes_left) {
            Ok(unpacked) => {
                self.unpacked_bytes_left -= unpacked.len();
                Ok(())
            }
            Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(TooLarge),
            Err(_) => Err(DamagedAseprite),
        }
    }

    /// The bytes of the frame or chunk at the start of `space`, which must hold its own header and fit in that space.
    fn block(&self, space: Range<usize>, header_length: usize) -> Result<Range<usize>, PictureError> {
        let length = self.read_u32(space.start)?;
        if length < header_length || length > space.len() {
            return Err(DamagedAseprite);
        }
        Ok(space.start..space.start + length)
    }

    fn read_u16(&self, offset: usize) -> Result<usize, PictureError> {
        Ok(usize::from(u16::from_le_bytes(self.read(offset)?)))
    }

    fn read_u32(&self, offset: usize) -> Result<usize, PictureError> {
        Ok(u32::from_le_bytes(self.read(offset)?) as usize)
    }

    fn read<const LENGTH: usize>(&self, offset: usize) -> Result<[u8; LENGTH], PictureError> {
        self.bytes.get(offset..).and_then(<[u8]>::first_chunk).copied().ok_or(DamagedAseprite)
    }
}

fn check_pixel_count(pixel_count: usize) -> Result<(), PictureError> {
    if pixel_count > MAX_PIXELS {
        return Err(TooLarge);
    }
    Ok(())
}
