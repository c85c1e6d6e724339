//! The checks that need a quest's files to be decoded, which the compiler therefore cannot make.
//!
//! `files` finds damaged pictures, sounds and fonts. `letters` finds text that no font can draw, `poses` finds
//! poses that no sprite has, and `sheets` finds sheets that nothing cuts.

mod cache;
mod files;
mod letters;
mod poses;
mod sheets;

pub use letters::MISSING_LETTER;

use wickmoor_quest::{Quest, Report};

/// Adds to a quest's report the faults that show only when its pictures, sounds and font are decoded.
pub fn check_assets(quest: &Quest, report: &mut Report) {
    files::check_pictures(quest, report);
    files::check_sounds(quest.tables(), report);
    files::check_font(quest.tables(), report);
    letters::check_letters(quest, report);
    poses::check_poses(quest, report);
    sheets::check_sheets(quest, report);
}
