//! What an Aseprite file holds, as far as it affects the picture.

use crate::blend::{BlendMode, Pixel};
use glam::{IVec2, UVec2};
use std::collections::BTreeMap;
use std::rc::Rc;

/// An indexed pixel is one byte, so it can name only this many colours.
pub(crate) const PALETTE_LENGTH: usize = 256;

/// The colours that indexed pixels name.
pub(crate) type Palette = [Pixel; PALETTE_LENGTH];

/// An Aseprite file that has been read.
pub struct Document {
    /// The canvas's width and height, in pixels.
    pub size: UVec2,
    /// The proportions of one pixel, such as 2 by 1.
    pub pixel_ratio: UVec2,
    /// The tags that lie within the frames, in the file's order.
    pub tags: Vec<Tag>,
    pub(crate) colour_mode: ColourMode,
    /// The index that stands for no colour, in an indexed file.
    pub(crate) transparent_index: u8,
    /// Whether a group is flattened by itself, and then blended as one layer.
    pub(crate) composes_groups: bool,
    /// From the bottom up. A group comes before its members.
    pub(crate) layers: Vec<Layer>,
    pub(crate) tilesets: BTreeMap<u32, Tileset>,
    pub(crate) frames: Vec<Frame>,
}

impl Document {
    /// The number of frames, which is at least 1.
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// How long a frame is shown.
    pub fn frame_milliseconds(&self, frame: usize) -> u16 {
        self.frames[frame].milliseconds
    }
}

/// A named stretch of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    /// Its name, as the artist wrote it.
    pub name: String,
    /// The first frame, counted from 0.
    pub first_frame: usize,
    /// The last frame, which is not before the first.
    pub last_frame: usize,
    /// The order in which they are shown.
    pub playback: Playback,
    /// How many passes it makes before it stops, unless it never does. There and back are two passes.
    pub passes: Option<u16>,
}

/// The order in which a tag's frames are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    /// From the first to the last.
    Forward,
    /// From the last to the first.
    Reverse,
    /// From the first to the last, and back.
    PingPong,
    /// From the last to the first, and back.
    PingPongReverse,
}

/// What the bytes of a pixel mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ColourMode {
    Rgba,
    Grey,
    Indexed,
}

impl ColourMode {
    pub(crate) fn bytes_per_pixel(self) -> usize {
        match self {
            ColourMode::Rgba => 4,
            ColourMode::Grey => 2,
            ColourMode::Indexed => 1,
        }
    }
}

/// A layer or a group.
pub(crate) struct Layer {
    /// The group that it is in.
    pub parent: Option<usize>,
    /// How many of that group's own members are below it.
    pub place_in_group: usize,
    /// Whether an export shows it: it and its groups are visible, and it is no reference layer.
    pub is_drawn: bool,
    pub is_background: bool,
    pub blend_mode: BlendMode,
    pub opacity: u8,
    /// The id of its tileset, if it is a tilemap.
    pub tileset: Option<u32>,
}

/// One frame of the animation.
pub(crate) struct Frame {
    pub milliseconds: u16,
    pub palette: Palette,
    /// The cels of the layers that are drawn, by layer.
    pub cels: BTreeMap<usize, Cel>,
}

/// What one layer holds in one frame.
pub(crate) struct Cel {
    /// Its top left corner on the canvas.
    pub corner: IVec2,
    pub opacity: u8,
    /// How many layers further forward it is drawn.
    pub z_index: i16,
    /// Linked cels share this.
    pub content: Rc<CelContent>,
}

/// The picture of a cel.
pub(crate) enum CelContent {
    /// Pixels in the file's colour mode, row by row.
    Pixels { size: UVec2, bytes: Vec<u8> },
    /// Tiles of the layer's tileset, row by row.
    Tiles { size: UVec2, bytes: Vec<u8>, format: TileFormat },
}

/// Which bits of a tilemap's cell mean what.
pub(crate) struct TileFormat {
    pub bytes_per_tile: usize,
    pub index_mask: u32,
    pub x_flip_mask: u32,
    pub y_flip_mask: u32,
    pub diagonal_flip_mask: u32,
}

/// The tiles that tilemap layers are made of.
pub(crate) struct Tileset {
    /// It is at least 1 each way.
    pub tile_size: UVec2,
    /// Whether the index 0 stands for no tile. In the earliest files it is a tile like any other.
    pub is_zero_empty: bool,
    /// The pixels of each tile in turn, in the file's colour mode.
    pub bytes: Vec<u8>,
}
