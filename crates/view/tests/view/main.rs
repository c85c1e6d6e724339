//! Tests of drawing a world and of playing its sound.

mod audio_output;
mod frame_stats;
mod images;
mod map_preview;
mod reference;
mod support;
