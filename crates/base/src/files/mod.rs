//! Storage behind one trait, so that the same code runs on a disk, in a browser and in a test.
//!
//! To add a back end, implement [`Files`] in a file beside these, and add it to the test that they all pass.

mod api;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
#[cfg(not(target_arch = "wasm32"))]
mod disk_watch;
mod error;
mod memory;

pub use api::{Entry, Files, Guard, Kind, OnChange, WatchedFolder};
#[cfg(target_arch = "wasm32")]
pub use browser::Browser;
#[cfg(not(target_arch = "wasm32"))]
pub use disk::Disk;
pub use error::{Cause, FileError, Operation};
pub use memory::Memory;
