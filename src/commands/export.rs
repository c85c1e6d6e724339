//! `export`.

use crate::answer::Answer;
use crate::arguments::Export;
use crate::error::CommandError;
use crate::quests;
use serde_json::json;
use std::path::{Path, PathBuf};
use wickmoor_base::files::Disk;
use wickmoor_quest::Quest;
use wickmoor_share::{DesktopGame, DesktopPlayer, Site, WebPlayer};

pub(super) fn export(arguments: Export) -> Result<Answer, CommandError> {
    let path = arguments.quest.as_deref();
    let quest = quests::load_for_sharing(path)?;
    let identity = quests::identity(path, &quest)?;
    match (arguments.web, arguments.desktop) {
        (Some(folder), _) => web(&quest, identity.as_str(), &folder, arguments.player),
        (None, Some(folder)) => desktop(&quest, identity.as_str(), &folder, arguments.player),
        (None, None) => unreachable!("clap asks for one of the two"),
    }
}

fn web(quest: &Quest, identity: &str, folder: &Path, player: Option<PathBuf>) -> Result<Answer, CommandError> {
    let player_folders = player.map_or_else(wickmoor_desktop::web_player_folders, |chosen| vec![chosen]);
    let site = Site::new(quest, identity, WebPlayer::find(&Disk, &player_folders)?);
    site.write_to(&Disk, folder)?;
    let total_bytes: usize = site.files.iter().map(|file| file.bytes.len()).sum();
    let text = format!("Wrote {}. Put that folder on any web host, or zip it for itch.io.", folder.display());
    Ok(Answer::new(text, json!({ "folder": folder.to_string_lossy(), "bytes": total_bytes })))
}

fn desktop(quest: &Quest, identity: &str, folder: &Path, player: Option<PathBuf>) -> Result<Answer, CommandError> {
    let player = match player {
        Some(chosen) => chosen,
        None => std::env::current_exe().map_err(CommandError::OwnProgram)?,
    };
    let game = DesktopGame::new(quest, identity, DesktopPlayer::open(&Disk, &player)?)?;
    game.write_to(&Disk, folder)?;
    let text = format!("Wrote {}. Give players the whole folder; they run {}.", folder.display(), game.program);
    Ok(Answer::new(text, json!({ "folder": folder.to_string_lossy(), "program": game.program })))
}
