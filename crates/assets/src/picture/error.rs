//! Why a picture cannot be drawn.

use super::limits::{MAX_FRAMES, MAX_PIXELS, MAX_STEPS, MAX_TAGS};
use glam::UVec2;
use image::ImageFormat;
use wickmoor_aseprite::AsepriteError;
use wickmoor_base::xml::XmlError;

/// The reason that a sprite's file cannot be drawn. The message does not name the file.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// The file has no bytes.
    #[error("this file is empty")]
    Empty,
    /// The SVG is not XML.
    #[error("this SVG cannot be drawn: {0}")]
    MalformedSvg(#[from] XmlError),
    /// The SVG could not be understood, or has no size.
    #[error("this SVG cannot be drawn: {0}")]
    InvalidSvg(#[from] resvg::usvg::Error),
    /// The PNG, GIF, JPEG or BMP could not be decoded.
    #[error("this {} is damaged: {cause}", format!("{format:?}").to_uppercase())]
    Damaged {
        /// The kind of file that it is, or is named as.
        format: ImageFormat,
        /// What its decoder said.
        cause: image::ImageError,
    },
    /// The GIF claims a huge canvas, and is too short to draw on it.
    #[error("this GIF is damaged: it is far too short to fill its canvas of {} by {} pixels", .size.x, .size.y)]
    BareCanvas {
        /// The size that it claims, in pixels.
        size: UVec2,
    },
    /// The Aseprite file could not be read.
    #[error(transparent)]
    Aseprite(#[from] AsepriteError),
    /// The picture has too many frames or pixels.
    #[error("a picture can have at most {MAX_FRAMES} frames and {} million pixels in all", MAX_PIXELS >> 20)]
    TooLarge,
    /// The sprite has too many tags or `frames`.
    #[error("a sprite can have at most {MAX_TAGS} tags, and {MAX_STEPS} frames in all its animations")]
    TooManyAnimations,
    /// The `sheet` line's frames do not divide the picture evenly.
    #[error(
        "its {} by {} pixels are no whole number of the `sheet`'s frames of {} by {}; check `width=`, `height=`, \
         `margin=` and `gap=`, or say where the frames start with `x=` and `y=`",
        .picture_size.x, .picture_size.y, .frame_size.x, .frame_size.y
    )]
    UnevenFrames {
        /// The size of the whole picture, in pixels.
        picture_size: UVec2,
        /// The size of one frame, in pixels.
        frame_size: UVec2,
    },
    /// The `cell` is not all within the picture.
    #[error(
        "its `cell` reaches column {}, row {}, but there are {} columns and {} rows of {} by {} pixels",
        .last_cell.x, .last_cell.y, .cell_count.x, .cell_count.y, .cell_size.x, .cell_size.y
    )]
    MissingCell {
        /// The last column and row that it covers, counted from 1.
        last_cell: UVec2,
        /// How many columns and rows the picture has.
        cell_count: UVec2,
        /// The size of a cell, in pixels.
        cell_size: UVec2,
    },
    /// The first frame is not all within the picture.
    #[error(
        "its {} by {} pixels do not hold a frame of {} by {} at x={} y={}",
        .picture_size.x, .picture_size.y, .frame_size.x, .frame_size.y, .corner.x, .corner.y
    )]
    OutsidePicture {
        /// The size of the whole picture, in pixels.
        picture_size: UVec2,
        /// The size of the frame, in pixels.
        frame_size: UVec2,
        /// The frame's top left corner, in pixels.
        corner: UVec2,
    },
    /// A `frames` line asks for frames that the picture does not have.
    #[error("for `{pose}`, `frames` asks for {first} to {last}, but {holder} has 1 to {frame_count}")]
    MissingFrames {
        /// The line's pose.
        pose: String,
        /// The least frame asked for, counted from 1.
        first: usize,
        /// The greatest frame asked for, counted from 1.
        last: usize,
        /// What the frames are counted in, such as "each row".
        holder: &'static str,
        /// How many frames that has.
        frame_count: usize,
    },
    /// A `frames` line, or a direction, is in a row or a column that the picture does not have.
    #[error("`{pose}` needs {lane} {number}, but this picture has 1 to {lane_count}")]
    MissingLane {
        /// The line's pose.
        pose: String,
        /// Either "row" or "column".
        lane: &'static str,
        /// The one that is needed, counted from 1.
        number: usize,
        /// How many the picture has.
        lane_count: usize,
    },
    /// The picture has no pixels, or was asked for at a size that leaves it none.
    #[error("this picture has no pixels at the size asked for")]
    NoPixels,
}

impl PictureError {
    /// Whether the file is only past a limit, and may well be sound.
    pub(crate) fn is_limit(&self) -> bool {
        let is_aseprite_limit =
            matches!(self, PictureError::Aseprite(AsepriteError::TooLarge | AsepriteError::TooManyLayers));
        is_aseprite_limit || matches!(self, PictureError::TooLarge | PictureError::TooManyAnimations)
    }

    /// Whether the fault is in how the sprite's declaration cuts its file, and not in the file.
    pub(crate) fn is_in_declaration(&self) -> bool {
        matches!(
            self,
            PictureError::UnevenFrames { .. }
                | PictureError::OutsidePicture { .. }
                | PictureError::MissingCell { .. }
                | PictureError::MissingFrames { .. }
                | PictureError::MissingLane { .. }
        )
    }
}
