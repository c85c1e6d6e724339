//! How a picture of pixels is cut into frames. Lengths are the picture's own pixels.

use super::{Colour, Direction, PoseName};
use glam::UVec2;

/// The way that a picture is cut into a grid of frames, and the frames that each pose shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpriteSheet {
    /// The width of a frame, in place of the whole picture's.
    pub frame_width: Option<u32>,
    /// The height of a frame, in place of the whole picture's.
    pub frame_height: Option<u32>,
    /// The space round the whole grid.
    pub margin: u32,
    /// The space between two frames.
    pub gap: u32,
    /// The top left corner of the first frame, if the frames are only a part of the picture.
    pub corner: Option<UVec2>,
    /// The cells that the first frame is, if the picture is a tileset.
    pub cell: Option<SheetCell>,
    /// What the frames are counted along.
    pub order: Lanes,
    /// The direction that each row or each column shows, as `order` says, if they are divided so.
    pub directions: Vec<Direction>,
    /// The colour that stands for no colour, if the quest says.
    pub transparent: Option<Colour>,
    /// The frames of each pose.
    pub runs: Vec<Frames>,
}

impl SpriteSheet {
    /// Whether its frames are only a part of a picture that holds other things too.
    pub fn is_excerpt(&self) -> bool {
        self.cell.is_some() || self.corner.is_some()
    }
}

/// A block of a tileset's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetCell {
    /// The column and row of its top left cell, counted from 0.
    pub position: UVec2,
    /// How many cells wide and high it is.
    pub span: UVec2,
}

/// The rows or the columns of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lanes {
    /// Rows, each from left to right.
    #[default]
    Rows,
    /// Columns, each from top to bottom.
    Columns,
}

/// One row or column of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// Which of the two it is.
    pub kind: Lanes,
    /// Its position, counted from 0.
    pub index: usize,
}

/// The frames of a sheet that one pose shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Frames {
    /// The pose.
    pub pose: PoseName,
    /// The frames, counted from 0. With none, it shows all of its lane.
    pub listed: Vec<usize>,
    /// The frame that it runs on to from the last of those, counted from 0.
    pub to: Option<usize>,
    /// The lane that the frames are counted along. With directions, it is the first direction's.
    pub lane: Option<Lane>,
    /// The time for which each is shown.
    pub seconds_each: f32,
    /// How many times it plays before it stops on its last frame.
    pub passes: Option<u32>,
    /// Whether the line comes by `extends`. Frames that the picture lacks are then left out, and are no mistake.
    pub is_inherited: bool,
}
