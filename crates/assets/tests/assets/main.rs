//! Tests of decoding, synthesising and checking a quest's pictures, sounds and fonts.

mod damage;
mod drawings;
mod facing;
mod files;
mod interface;
mod likeness;
mod packs;
mod pictures;
mod shipped;
mod sizes;
mod sounds;
mod support;
mod warnings;
