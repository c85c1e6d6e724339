//! Tests of reading Aseprite files, on files that are built here chunk by chunk.

mod builder;
mod damage;
mod drawing;
