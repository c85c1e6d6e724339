//! Tests of decoding, synthesising and checking a quest's pictures, sounds and fonts.

mod damage;
mod files;
mod pictures;
mod shipped;
mod sounds;
mod support;
mod warnings;
