//! Reads the chunks that affect the picture: layers, cels, tilesets, palettes and tags. Others are passed over.

use crate::blend::{BlendMode, OPAQUE};
use crate::document::{Cel, CelContent, ColourMode, Frame, Layer, Palette, Playback, Tag, TileFormat, Tileset};
use crate::error::{AsepriteError, Damage, MAX_GROUP_DEPTH};
use crate::parse::Parser;
use crate::reader::Reader;
use glam::{UVec2, ivec2};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use std::rc::Rc;

mod chunk_type {
    pub(super) const OLD_PALETTE: u16 = 0x0004;
    pub(super) const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
    pub(super) const LAYER: u16 = 0x2004;
    pub(super) const CEL: u16 = 0x2005;
    pub(super) const TAGS: u16 = 0x2018;
    pub(super) const PALETTE: u16 = 0x2019;
    pub(super) const TILESET: u16 = 0x2023;
}

mod layer {
    pub(super) const IS_VISIBLE: u16 = 1;
    pub(super) const IS_BACKGROUND: u16 = 8;
    pub(super) const IS_REFERENCE: u16 = 64;
    pub(super) const GROUP: u16 = 1;
    pub(super) const TILEMAP: u16 = 2;
}

mod cel {
    pub(super) const RAW: u16 = 0;
    pub(super) const LINKED: u16 = 1;
    pub(super) const COMPRESSED: u16 = 2;
    pub(super) const TILEMAP: u16 = 3;
}

mod tileset {
    pub(super) const LINKS_TO_FILE: u32 = 1;
    pub(super) const HOLDS_TILES: u32 = 2;
    pub(super) const IS_ZERO_EMPTY: u32 = 4;
}

const COLOUR_HAS_NAME: u16 = 1;

impl Parser {
    pub(crate) fn read_chunk(&mut self, chunk: &mut Reader, frame: &mut Frame) -> Result<(), AsepriteError> {
        match chunk.u16()? {
            chunk_type::LAYER => self.read_layer(chunk),
            chunk_type::CEL => self.read_cel(chunk, frame),
            chunk_type::TILESET => self.read_tileset(chunk),
            chunk_type::TAGS => self.read_tags(chunk),
            chunk_type::PALETTE => {
                self.has_new_palette = true;
                read_palette(chunk, &mut frame.palette)
            }
            chunk_type::OLD_PALETTE if !self.has_new_palette => {
                read_old_palette(chunk, &mut frame.palette, |level| level)
            }
            chunk_type::OLD_SIX_BIT_PALETTE if !self.has_new_palette => {
                read_old_palette(chunk, &mut frame.palette, |level| level << 2 | level >> 4)
            }
            _ => Ok(()),
        }
    }

    fn read_layer(&mut self, chunk: &mut Reader) -> Result<(), AsepriteError> {
        let flags = chunk.u16()?;
        let layer_type = chunk.u16()?;
        let depth = usize::from(chunk.u16()?);
        chunk.skip(4)?;
        let mut blend_mode = BlendMode::from_code(chunk.u16()?);
        let mut opacity = chunk.u8()?;
        chunk.skip(3)?;
        chunk.text()?;
        let tileset = if layer_type == layer::TILEMAP { Some(chunk.u32()?) } else { None };

        let is_background = flags & layer::IS_BACKGROUND != 0;
        if is_background || !self.layers_have_opacity {
            opacity = OPAQUE;
        }
        if is_background || (self.document.colour_mode == ColourMode::Grey && blend_mode.needs_colour()) {
            blend_mode = BlendMode::Normal;
        }

        let layers = &mut self.document.layers;
        self.open_groups.truncate(depth);
        let parent = self.open_groups.last().copied();
        let is_shown = flags & layer::IS_VISIBLE != 0 && flags & layer::IS_REFERENCE == 0;
        let is_drawn = is_shown && parent.is_none_or(|group| layers[group].is_drawn);
        if layer_type == layer::GROUP {
            self.open_groups.push(layers.len());
        }
        let member_count = self.member_counts.entry(parent).or_default();
        let place_in_group = *member_count;
        *member_count += 1;
        layers.push(Layer { parent, place_in_group, is_drawn, is_background, blend_mode, opacity, tileset });
        if self.open_groups.len() > MAX_GROUP_DEPTH {
            return Err(AsepriteError::TooManyLayers);
        }
        Ok(())
    }

    fn read_cel(&mut self, chunk: &mut Reader, frame: &mut Frame) -> Result<(), AsepriteError> {
        let layer_index = usize::from(chunk.u16()?);
        let layer = self.document.layers.get(layer_index).ok_or(chunk.damaged(Damage::MissingLayer(layer_index)))?;
        if !layer.is_drawn {
            return Ok(());
        }
        let corner = ivec2(chunk.i16()?.into(), chunk.i16()?.into());
        let opacity = chunk.u8()?;
        let cel_type = chunk.u16()?;
        let z_index = chunk.i16()?;
        chunk.skip(5)?;
        let content = match cel_type {
            cel::RAW | cel::COMPRESSED => Some(Rc::new(self.read_pixels(chunk, cel_type)?)),
            cel::TILEMAP => Some(Rc::new(self.read_tiles(chunk)?)),
            cel::LINKED => {
                let linked_frame = self.document.frames.get(usize::from(chunk.u16()?));
                let linked_cel = linked_frame.and_then(|other| other.cels.get(&layer_index));
                linked_cel.map(|cel| Rc::clone(&cel.content))
            }
            _ => None,
        };
        if let Some(content) = content {
            frame.cels.insert(layer_index, Cel { corner, opacity, z_index, content });
        }
        Ok(())
    }

    fn read_pixels(&mut self, chunk: &mut Reader, cel_type: u16) -> Result<CelContent, AsepriteError> {
        let size = chunk.size()?;
        let length = byte_length(size, self.document.colour_mode.bytes_per_pixel());
        let bytes = if cel_type == cel::RAW { chunk.bytes(length)?.to_vec() } else { self.unpack(chunk, length)? };
        Ok(CelContent::Pixels { size, bytes })
    }

    fn read_tiles(&mut self, chunk: &mut Reader) -> Result<CelContent, AsepriteError> {
        let size = chunk.size()?;
        let bits = chunk.u16()?;
        if ![8, 16, 32].contains(&bits) {
            return Err(chunk.damaged(Damage::UnknownTileDepth(bits)));
        }
        let format = TileFormat {
            bytes_per_tile: usize::from(bits / 8),
            index_mask: chunk.u32()?,
            x_flip_mask: chunk.u32()?,
            y_flip_mask: chunk.u32()?,
            diagonal_flip_mask: chunk.u32()?,
        };
        chunk.skip(10)?;
        let bytes = self.unpack(chunk, byte_length(size, format.bytes_per_tile))?;
        Ok(CelContent::Tiles { size, bytes, format })
    }

    fn read_tileset(&mut self, chunk: &mut Reader) -> Result<(), AsepriteError> {
        let id = chunk.u32()?;
        let flags = chunk.u32()?;
        let tile_count = chunk.u32()? as usize;
        let tile_size = chunk.size()?;
        // The number that the editor shows for the first tile, spare bytes, and the name.
        chunk.skip(16)?;
        chunk.text()?;
        if flags & tileset::LINKS_TO_FILE != 0 {
            chunk.skip(8)?;
        }
        if flags & tileset::HOLDS_TILES == 0 || tile_size.min_element() == 0 {
            return Ok(());
        }
        // The length of what is compressed.
        chunk.skip(4)?;
        let tile_length = byte_length(tile_size, self.document.colour_mode.bytes_per_pixel());
        let bytes = self.unpack(chunk, tile_length.saturating_mul(tile_count))?;
        let is_zero_empty = flags & tileset::IS_ZERO_EMPTY != 0;
        self.document.tilesets.insert(id, Tileset { tile_size, is_zero_empty, bytes });
        Ok(())
    }

    fn read_tags(&mut self, chunk: &mut Reader) -> Result<(), AsepriteError> {
        let tag_count = chunk.u16()?;
        chunk.skip(8)?;
        for _ in 0..tag_count {
            let first_frame = usize::from(chunk.u16()?);
            let last_frame = usize::from(chunk.u16()?).min(self.frame_count - 1);
            let playback = match chunk.u8()? {
                1 => Playback::Reverse,
                2 => Playback::PingPong,
                3 => Playback::PingPongReverse,
                _ => Playback::Forward,
            };
            let passes = Some(chunk.u16()?).filter(|&passes| passes > 0);
            // Spare bytes, and the tag's colour in the editor.
            chunk.skip(10)?;
            let name = String::from_utf8_lossy(chunk.text()?).into_owned();
            if first_frame <= last_frame {
                self.document.tags.push(Tag { name, first_frame, last_frame, playback, passes });
            }
        }
        Ok(())
    }

    /// Unpacks `length` bytes from the rest of a chunk, and counts them against the file's allowance.
    fn unpack(&mut self, chunk: &Reader, length: usize) -> Result<Vec<u8>, AsepriteError> {
        self.unpacked_bytes_left = self.unpacked_bytes_left.checked_sub(length).ok_or(AsepriteError::TooManyLayers)?;
        if length == 0 {
            return Ok(Vec::new());
        }
        match decompress_to_vec_zlib_with_limit(chunk.rest(), length) {
            Ok(bytes) if bytes.len() == length => Ok(bytes),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => Ok(error.output),
            _ => Err(chunk.damaged(Damage::CorruptPixels)),
        }
    }
}

fn byte_length(size: UVec2, bytes_each: usize) -> usize {
    (size.element_product() as usize).saturating_mul(bytes_each)
}

fn read_palette(chunk: &mut Reader, palette: &mut Palette) -> Result<(), AsepriteError> {
    // The palette's length.
    chunk.skip(4)?;
    let first = chunk.u32()?;
    let last = chunk.u32()?;
    chunk.skip(8)?;
    for index in first..=last {
        let flags = chunk.u16()?;
        let colour = chunk.array()?;
        if flags & COLOUR_HAS_NAME != 0 {
            chunk.text()?;
        }
        if let Some(entry) = palette.get_mut(index as usize) {
            *entry = colour;
        }
    }
    Ok(())
}

/// Reads runs of opaque colours. `widen` brings a level of red, green or blue to eight bits.
fn read_old_palette(chunk: &mut Reader, palette: &mut Palette, widen: fn(u8) -> u8) -> Result<(), AsepriteError> {
    let mut index = 0;
    for _ in 0..chunk.u16()? {
        index += usize::from(chunk.u8()?);
        let stated_count = usize::from(chunk.u8()?);
        let colour_count = if stated_count == 0 { palette.len() } else { stated_count };
        for _ in 0..colour_count {
            let [red, green, blue] = chunk.array()?.map(widen);
            if let Some(entry) = palette.get_mut(index) {
                *entry = [red, green, blue, OPAQUE];
            }
            index += 1;
        }
    }
    Ok(())
}
