//! Reads Aseprite files, and flattens their frames as Aseprite does when it exports them.
//!
//! `parse` turns the bytes into a [`Document`], with `chunks` for the kinds of chunk that affect the picture. `compose`
//! draws a frame's cels in order, with the formulas in `blend`. Start at [`Document::read`].
//!
//! The layout of a file is that of Aseprite's `ase-file-specs.md`. A colour profile is passed over, since an export
//! holds the same numbers whatever the profile.

mod blend;
mod chunks;
mod compose;
mod document;
mod error;
mod parse;
mod reader;

pub use document::{Document, Playback, Tag};
pub use error::{AsepriteError, Damage, MAX_FRAMES, MAX_PIXELS};
pub use parse::{canvas_size, is_aseprite};
