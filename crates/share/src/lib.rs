//! A quest as a static site: a ready-made web `player`, with the quest's pack beside it.
//!
//! The command line writes a [`Site`] into a folder, and the editor makes a zip of it.

mod error;
mod player;
mod site;

pub use error::ShareError;
pub use player::WebPlayer;
pub use site::{Site, SiteFile};
