//! Builds Aseprite files.

use miniz_oxide::deflate::compress_to_vec_zlib;
use wickmoor_aseprite::Document;

pub(crate) type Pixel = [u8; 4];
pub(crate) const RED: Pixel = [255, 0, 0, 255];
pub(crate) const GREEN: Pixel = [0, 255, 0, 255];
pub(crate) const BLUE: Pixel = [0, 0, 255, 255];
pub(crate) const CLEAR: Pixel = [0; 4];

/// The fields of a file's header.
pub(crate) struct Header {
    pub size: [u16; 2],
    pub bits: u16,
    pub flags: u16,
    pub transparent_index: u8,
    pub pixel_ratio: [u8; 2],
}

/// One pixel in full colour.
pub(crate) const DOT: Header = Header { size: [1, 1], bits: 32, flags: 1, transparent_index: 0, pixel_ratio: [1, 1] };

impl Header {
    /// A file of these frames, each of which is a list of chunks.
    pub(crate) fn file(&self, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
        let [width, height] = self.size;
        let mut file = words(&[0, 0, 0xa5e0, frames.len() as u16, width, height, self.bits, self.flags, 0, 70]);
        file.resize(128, 0);
        file[28] = self.transparent_index;
        file[34..36].copy_from_slice(&self.pixel_ratio);
        for chunks in frames {
            file.extend(chunk(0xf1fa, &[words(&[chunks.len() as u16, 0, 0, 0, 0]), chunks.concat()]));
        }
        file
    }

    /// The pixels of a file of one frame.
    pub(crate) fn draw(&self, chunks: &[Vec<u8>]) -> Vec<Pixel> {
        frames_of(&self.file(&[chunks.to_vec()])).remove(0)
    }
}

pub(crate) fn frames_of(file: &[u8]) -> Vec<Vec<Pixel>> {
    let document = Document::read(file).unwrap();
    let images = document.flatten(0..document.frame_count()).unwrap();
    images.iter().map(|image| image.as_chunks().0.to_vec()).collect()
}

/// The fields of a layer's chunk.
pub(crate) struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub blend_mode: u16,
    pub opacity: u16,
}

pub(crate) const LAYER: Layer = Layer { flags: 1, kind: 0, depth: 0, blend_mode: 0, opacity: 255 };
pub(crate) const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub(crate) const MEMBER: Layer = Layer { depth: 1, ..LAYER };
pub(crate) const TILEMAP: Layer = Layer { kind: 2, ..LAYER };

impl Layer {
    pub(crate) fn chunk(&self) -> Vec<u8> {
        // It ends with an empty name and the tileset 0.
        chunk(0x2004, &[words(&[self.flags, self.kind, self.depth, 0, 0, self.blend_mode, self.opacity, 0, 0, 0, 0])])
    }
}

/// The fields that every cel's chunk has.
pub(crate) struct Cel {
    pub layer: u16,
    pub x: i16,
    pub opacity: u8,
    pub z_index: i16,
}

pub(crate) fn on(layer: u16) -> Cel {
    Cel { layer, x: 0, opacity: 255, z_index: 0 }
}

impl Cel {
    pub(crate) fn chunk(&self, kind: u16, body: &[Vec<u8>]) -> Vec<u8> {
        let place = words(&[self.layer, self.x as u16, 0]);
        chunk(0x2005, &[place, vec![self.opacity], words(&[kind, self.z_index as u16]), vec![0; 5], body.concat()])
    }

    /// One row of compressed pixels.
    pub(crate) fn row(&self, width: u16, bytes: &[u8]) -> Vec<u8> {
        self.chunk(2, &[words(&[width, 1]), compress_to_vec_zlib(bytes, 6)])
    }

    pub(crate) fn dot(&self, colour: Pixel) -> Vec<u8> {
        self.row(1, &colour)
    }

    /// A tilemap of one cell.
    pub(crate) fn tile(&self, tile: u32) -> Vec<u8> {
        let masks = [0x1fff_ffff_u32, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes).concat();
        self.chunk(3, &[words(&[1, 1, 32]), masks, vec![0; 10], compress_to_vec_zlib(&tile.to_le_bytes(), 6)])
    }
}

/// A tileset of the empty tile and one more, of 2 by 2 pixels.
pub(crate) fn tileset(tile: [Pixel; 4]) -> Vec<u8> {
    let pixels = compress_to_vec_zlib(&[[CLEAR; 4].concat(), tile.concat()].concat(), 6);
    chunk(0x2023, &[words(&[0, 0, 6, 0, 2, 0, 2, 2]), vec![0; 18], words(&[pixels.len() as u16, 0]), pixels])
}

pub(crate) fn palette(first: u16, colours: &[Pixel]) -> Vec<u8> {
    let last = first + colours.len() as u16 - 1;
    let mut body = vec![words(&[last + 1, 0, first, 0, last, 0]), vec![0; 8]];
    for colour in colours {
        // Each colour has a name.
        body.extend([words(&[1]), colour.to_vec(), words(&[1]), b"c".to_vec()]);
    }
    chunk(0x2019, &body)
}

pub(crate) fn tag(name: &str, frames: [u16; 2], playback: u8, passes: u16) -> Vec<u8> {
    let name = [words(&[name.len() as u16]), name.into()].concat();
    chunk(0x2018, &[words(&[1, 0, 0, 0, 0]), words(&frames), vec![playback], words(&[passes]), vec![0; 10], name])
}

/// A frame or a chunk: its length, its type, and its body.
pub(crate) fn chunk(chunk_type: u16, body: &[Vec<u8>]) -> Vec<u8> {
    let body = body.concat();
    [(body.len() as u32 + 6).to_le_bytes().to_vec(), words(&[chunk_type]), body].concat()
}

pub(crate) fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}
