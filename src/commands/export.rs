//! `export`.

use crate::answer::Answer;
use crate::error::CommandError;
use crate::quests;
use serde_json::json;
use std::path::{Path, PathBuf};
use wickmoor_base::files::Disk;
use wickmoor_share::{Site, WebPlayer};

pub(super) fn web(path: Option<&Path>, folder: &Path, player: Option<PathBuf>) -> Result<Answer, CommandError> {
    let quest = quests::load_for_sharing(path)?;
    let identity = quests::identity(path, &quest)?;
    let player_folders = player.map_or_else(wickmoor_desktop::web_player_folders, |chosen| vec![chosen]);
    let site = Site::new(&quest, identity.as_str(), WebPlayer::find(&Disk, &player_folders)?);
    site.write_to(&Disk, folder)?;
    let total_bytes: usize = site.files.iter().map(|file| file.bytes.len()).sum();
    let text = format!("Wrote {}. Put that folder on any web host, or zip it for itch.io.", folder.display());
    Ok(Answer::new(text, json!({ "folder": folder.to_string_lossy(), "bytes": total_bytes })))
}
