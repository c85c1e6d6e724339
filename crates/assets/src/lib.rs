//! Turns a quest's pictures, sounds and fonts into pixels and samples, and checks that they can be used.
//!
//! Nothing here needs a window, a graphics adapter or a sound device.
//!
//! - `sound` decodes WAV, Ogg Vorbis and MP3 files, and synthesises the sounds and tunes that are written as text.
//! - `interface` makes boxes and gauges from the pictures of a HUD.
//! - `picture` draws SVG files, cuts sheets, GIFs and Aseprite files into frames, and judges how large each should be.
//! - `pose` chooses what a sprite shows for its poses and the way that it faces.
//! - `font` finds the quest's own font.
//! - `check` runs all of these over a quest, and reports what is wrong. Start at [`check_assets`].

mod check;
mod font;
mod icon;
mod interface;
mod panic_guard;
mod picture;
mod pose;
mod sound;

pub use check::{MISSING_LETTER, check_assets};
pub use font::{Typeface, is_usable_font};
pub use icon::{program_icon, quest_icon};
pub use interface::{NineSlice, gauge_stages};
pub use panic_guard::is_decoding;
pub use picture::{
    ArtSizes, Bitmap, Likeness, PictureError, PoseTimes, Raster, SpriteArt, animated_poses, guess_likeness,
    premultiply, sprite_frames, thumbnail,
};
pub use pose::{Facing, Mirror, Poses};
pub use sound::{
    Clip, SAMPLE_RATE, SoundError, StereoSample, TuneSynthesiser, music_clip, render_music, render_sound, sound_clip,
};
