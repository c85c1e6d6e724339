//! Walks a file, which is a header and then frames. A frame is a header and then chunks.

use crate::blend::CLEAR;
use crate::document::{ColourMode, Document, Frame, PALETTE_LENGTH};
use crate::error::{AsepriteError, Damage, MAX_FRAMES, MAX_PIXELS, MAX_UNPACKED_BYTES};
use crate::reader::Reader;
use glam::{UVec2, uvec2};
use std::collections::BTreeMap;

const FILE_MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;
/// The grid's place and the spare bytes, which end the file's header.
const HEADER_TAIL_LENGTH: usize = 92;
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;

/// Whether the bytes begin as an Aseprite file does.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&FILE_MAGIC.to_le_bytes())
}

/// The width and height of a file's canvas, for which only its header is read.
pub fn canvas_size(bytes: &[u8]) -> Result<UVec2, AsepriteError> {
    Ok(Parser::read_header(&mut Reader::new(bytes))?.document.size)
}

impl Document {
    /// Reads a whole file. Each size that it states is checked against the limits before any memory is taken for it.
    pub fn read(bytes: &[u8]) -> Result<Document, AsepriteError> {
        let mut file = Reader::new(bytes);
        let mut parser = Parser::read_header(&mut file)?;
        let pixels_per_frame = parser.document.size.element_product() as usize;
        if parser.frame_count > MAX_FRAMES || pixels_per_frame > MAX_PIXELS / parser.frame_count {
            return Err(AsepriteError::TooLarge);
        }
        for _ in 0..parser.frame_count {
            parser.read_frame(&mut file.block()?)?;
        }
        Ok(parser.document)
    }
}

/// A document that is being read, with what later chunks need to know of earlier ones.
pub(crate) struct Parser {
    pub document: Document,
    pub frame_count: usize,
    /// How long a frame is shown if it does not say.
    usual_milliseconds: u16,
    pub layers_have_opacity: bool,
    /// The groups that the next layer could be in, from the outermost.
    pub open_groups: Vec<usize>,
    /// How many members each group has so far. The layers that are in no group are under `None`.
    pub member_counts: BTreeMap<Option<usize>, usize>,
    /// Whether there has been a palette with alpha. Old palette chunks are then only copies for older readers.
    pub has_new_palette: bool,
    pub unpacked_bytes_left: usize,
}

impl Parser {
    fn read_header(file: &mut Reader) -> Result<Parser, AsepriteError> {
        if !is_aseprite(file.rest()) {
            return Err(AsepriteError::NotAseprite);
        }
        // The file's length and the magic number.
        file.skip(6)?;
        let frame_count = usize::from(file.u16()?);
        let size = file.size()?;
        if frame_count == 0 || size.min_element() == 0 {
            return Err(file.damaged(Damage::NoPixels));
        }
        let colour_mode = read_colour_mode(file)?;
        let flags = file.u32()?;
        let usual_milliseconds = file.u16()?;
        file.skip(8)?;
        let transparent_index = file.u8()?;
        // Spare bytes, and the number of colours.
        file.skip(5)?;
        let stated_ratio = uvec2(file.u8()?.into(), file.u8()?.into());
        file.skip(HEADER_TAIL_LENGTH)?;

        let document = Document {
            size,
            pixel_ratio: if stated_ratio.min_element() == 0 { UVec2::ONE } else { stated_ratio },
            tags: Vec::new(),
            colour_mode,
            transparent_index,
            composes_groups: flags & GROUPS_ARE_COMPOSED != 0,
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            frames: Vec::new(),
        };
        Ok(Parser {
            document,
            frame_count,
            usual_milliseconds,
            layers_have_opacity: flags & LAYERS_HAVE_OPACITY != 0,
            open_groups: Vec::new(),
            member_counts: BTreeMap::new(),
            has_new_palette: false,
            unpacked_bytes_left: MAX_UNPACKED_BYTES,
        })
    }

    fn read_frame(&mut self, reader: &mut Reader) -> Result<(), AsepriteError> {
        if reader.u16()? != FRAME_MAGIC {
            return Err(reader.damaged(Damage::NoFrame));
        }
        let short_chunk_count = reader.u16()?;
        let stated_milliseconds = reader.u16()?;
        reader.skip(2)?;
        let long_chunk_count = reader.u32()?;

        let mut frame = Frame {
            milliseconds: if stated_milliseconds == 0 { self.usual_milliseconds } else { stated_milliseconds },
            palette: self.document.frames.last().map_or([CLEAR; PALETTE_LENGTH], |previous| previous.palette),
            cels: BTreeMap::new(),
        };
        let chunk_count = if long_chunk_count == 0 { short_chunk_count.into() } else { long_chunk_count };
        for _ in 0..chunk_count {
            self.read_chunk(&mut reader.block()?, &mut frame)?;
        }
        self.document.frames.push(frame);
        Ok(())
    }
}

fn read_colour_mode(file: &mut Reader) -> Result<ColourMode, AsepriteError> {
    match file.u16()? {
        32 => Ok(ColourMode::Rgba),
        16 => Ok(ColourMode::Grey),
        8 => Ok(ColourMode::Indexed),
        bits => Err(file.damaged(Damage::UnknownDepth(bits))),
    }
}
