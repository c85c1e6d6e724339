//! Tests of drawing a world and of playing its sound.

mod audio_output;
mod bitmaps;
mod facing;
mod frame_stats;
mod ground;
mod images;
mod interface;
mod legibility;
mod map_preview;
mod own_maps;
mod pixel_art;
mod reference;
mod rooms;
mod support;
