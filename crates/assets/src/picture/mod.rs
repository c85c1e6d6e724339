//! Turns sprites into pixels.
//!
//! A sprite's `content` is either an SVG, which `svg` draws part by part, or a `flipbook` of frames. For a flipbook,
//! `decode` reads the file, `grid` cuts it, and `runs` and `tags` make its animations. `size` judges how large either
//! kind should be, and [`SpriteArt`] gives it as [`Raster`]s. Lengths are in sprite pixels, of which a tile has 48,
//! unless they are those of a [`Bitmap`] or are said to be a picture's own.

mod animation;
mod bitmap;
mod colour_key;
mod content;
mod decode;
mod error;
mod flipbook;
mod grid;
mod likeness;
mod limits;
mod runs;
mod size;
mod sprite_art;
mod svg;
mod svg_file;
mod svg_parts;
mod tags;

pub use bitmap::{Bitmap, Raster, premultiply};
pub use content::{animated_poses, sprite_frames, thumbnail};
pub use error::PictureError;
pub use flipbook::PoseTimes;
pub use likeness::{Likeness, guess_likeness};
pub use size::ArtSizes;
pub use sprite_art::SpriteArt;
