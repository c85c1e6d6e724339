//! Why a picture cannot be drawn.

use super::limits::{MAX_FRAMES, MAX_PIXELS};
use glam::UVec2;

/// The reason that a sprite's file cannot be drawn. The message does not name the file.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// The SVG could not be parsed, or has no size.
    #[error("this SVG cannot be drawn: {0}")]
    InvalidSvg(resvg::usvg::Error),
    /// The PNG could not be decoded.
    #[error("this PNG is damaged: {0}")]
    DamagedPng(image::ImageError),
    /// The Aseprite file's structure is broken.
    #[error("this Aseprite file is damaged")]
    DamagedAseprite,
    /// The Aseprite decoder refused the file.
    #[error("this Aseprite file is damaged: {0}")]
    RefusedAseprite(asefile::AsepriteParseError),
    /// A frame of the Aseprite file is not the size of its canvas.
    #[error("this Aseprite file is damaged: a frame is of the wrong size")]
    WrongFrameSize,
    /// The picture has too many frames or pixels.
    #[error("a picture can have at most {MAX_FRAMES} frames and {} million pixels in all", MAX_PIXELS >> 20)]
    TooLarge,
    /// The `sheet` line's frames do not divide the picture evenly.
    #[error(
        "its {} by {} pixels are no whole number of the `sheet`'s frames of {} by {}",
        .picture_size.x, .picture_size.y, .frame_size.x, .frame_size.y
    )]
    UnevenFrames {
        /// The size of the whole picture, in pixels.
        picture_size: UVec2,
        /// The size of one frame, in pixels.
        frame_size: UVec2,
    },
    /// A `frames` line asks for frames that the picture does not have.
    #[error("`frames` asks for {first} to {last}, but this picture has 1 to {frame_count}")]
    MissingFrames {
        /// The first frame asked for, counted from 1.
        first: usize,
        /// The last frame asked for, counted from 1.
        last: usize,
        /// How many frames the picture has.
        frame_count: usize,
    },
    /// The picture was asked for at a size that leaves it no pixels.
    #[error("this picture has no pixels at the size asked for")]
    NoPixels,
}
