//! What the game keeps for the player, all of it in a [`Home`]:
//!
//! ```text
//! settings.json
//! crashes/crash-1.txt, crash-1.replay
//! saves/IDENTITY/last-played.txt
//! saves/IDENTITY/slot-1.json, slot-1.previous.json, slot-1.lock
//! saves/IDENTITY/slot-1.damaged-1.json, slot-1.replaced-1.json
//! ```
//!
//! Nothing that a player made is ever deleted: a file that is damaged or replaced is kept under a numbered name.

mod home;
mod identity;
mod saves;
mod settings;
mod slot;
mod slot_files;
mod transfer;

pub use home::{Home, StorageError};
pub use identity::Identity;
pub use saves::{SaveNotice, Saves};
pub(crate) use settings::{Dial, Settings};
pub(crate) use slot::SlotState;
pub use slot::{SlotError, SlotId};
pub(crate) use transfer::{export_saves, read_saves};
