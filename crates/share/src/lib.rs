//! What a quest is given to players as, with no compiler: a ready-made player, and the quest's pack.
//!
//! A [`Site`] has the web `player`, with the pack beside it. The command line writes one into a folder, and the editor
//! makes a zip of it. A [`DesktopGame`] is a copy of the program itself, with the pack attached.

mod desktop;
mod error;
mod icons;
mod page;
mod player;
mod site;

pub use desktop::{Attachment, DesktopGame, DesktopPlayer};
pub use error::ShareError;
pub use player::WebPlayer;
pub use site::{Site, SiteFile};
