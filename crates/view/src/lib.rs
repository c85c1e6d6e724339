//! Turns a world and its events into pictures and sound. It only reads the world.
//!
//! - A [`View`] observes each tick, and keeps what makes motion smooth: `animation` for actors, `effects` for sparks
//!   and the like, and `cinema` for cutscenes.
//! - For each picture, `draw` turns the world into a [`Frame`], which is lists of quads. Sprites are rasterised into
//!   the `atlas` when they are first needed.
//! - `gpu` draws a frame with wgpu, inside an egui paint callback.
//! - [`Audio`] plays the world's sounds and tunes with kira.
//!
//! Positions and sizes are in tiles, with y growing downwards, unless their names say otherwise. Files are decoded by
//! the `wickmoor-assets` crate.

mod animation;
mod atlas;
mod audio;
mod cinema;
mod draw;
mod effects;
mod floating_numbers;
mod frame;
mod gpu;
mod images;
mod noise;
mod options;
mod palette;
mod pixel_grid;
mod quad;
mod units;
mod view;
mod viewport;

pub use audio::{Audio, AudioDeviceError, AudioOutput, Volumes};
pub use draw::{MapPreview, PlacedLook};
pub use floating_numbers::FloatingNumber;
pub use frame::{Frame, FrameStats};
#[cfg(not(target_arch = "wasm32"))]
pub use gpu::quicken_interface;
pub use gpu::{install_renderer, is_software_renderer, required_limits};
pub use images::{sprite_image, window_icon};
pub use options::DisplayOptions;
pub use units::PIXELS_PER_TILE;
pub use view::View;
pub use viewport::Viewport;
