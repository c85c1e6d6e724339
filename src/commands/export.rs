//! `export`: a static site, made of the player that `scripts/web` built and a quest's pack.

use super::files::read;
use crate::answer::{Answer, printable};
use crate::error::{CommandError, ExportError};
use crate::quests;
use serde_json::json;
use std::path::{Path, PathBuf};
use wickmoor_base::files::{Disk, Files};
use wickmoor_quest::vocabulary;
use xxhash_rust::xxh3::xxh3_64;

const PAGE: &str = "index.html";
const PROGRAM: &str = "wickmoor_bg.wasm";
const PACK: &str = "quest.wick";
/// The player's other files, which are copied as they are.
const COPIED: [&str; 5] = ["wickmoor.js", "page.js", "page.css", "icon.svg", "licences.txt"];
const TITLE_PLACEHOLDER: &str = "{{title}}";
/// Every exported page has this, and so may be written over.
const GENERATOR_TAG: &str = r#"<meta name="generator" content="Wickmoor">"#;

/// A web player that suits this program.
struct WebPlayer {
    folder: PathBuf,
    program: Vec<u8>,
}

struct SiteFile {
    name: &'static str,
    bytes: Vec<u8>,
}

pub(super) fn web(path: Option<&Path>, site: &Path, player: Option<PathBuf>) -> Result<Answer, CommandError> {
    let quest = quests::load_for_sharing(path)?;
    let identity = quests::identity(path, &quest)?;
    let pack = quest.source().only_what_is_used().to_pack();
    let player = find_player(player)?;
    check_is_replaceable(site)?;

    let bytes_to_load = player.program.len() + pack.len();
    let mut files = vec![SiteFile { name: PROGRAM, bytes: player.program }, SiteFile { name: PACK, bytes: pack }];
    for name in COPIED {
        files.push(SiteFile { name, bytes: read(&player.folder.join(name)).map_err(ExportError::IncompletePlayer)? });
    }
    let template = read(&player.folder.join(PAGE)).map_err(ExportError::IncompletePlayer)?;
    let tables = quest.tables();
    let page = String::from_utf8_lossy(&template)
        .replace("{{bytes}}", &bytes_to_load.to_string())
        .replace("{{edition}}", &edition_of(&files))
        .replace("{{identity}}", identity.as_str())
        .replace(TITLE_PLACEHOLDER, &escape_html(tables.text(tables.title)));
    // The page is written first, so that an export that is cut short can be done again.
    files.insert(0, SiteFile { name: PAGE, bytes: page.into_bytes() });

    let mut total_bytes = 0;
    for file in files {
        Disk.write(&site.join(file.name), &file.bytes)?;
        total_bytes += file.bytes.len();
    }
    let text = format!("Wrote {}. Put that folder on any web host, or zip it for itch.io.", site.display());
    Ok(Answer::new(text, json!({ "folder": site.to_string_lossy(), "bytes": total_bytes })))
}

/// A checksum that goes in each file's address, so that a browser never mixes old files with new.
fn edition_of(files: &[SiteFile]) -> String {
    let mut checksum: u64 = 0;
    for file in files {
        checksum = checksum.rotate_left(1) ^ xxh3_64(&file.bytes);
    }
    format!("{:08x}", checksum as u32)
}

/// Beside the program, as in a release archive, and then where `scripts/web` leaves it.
fn usual_player_folders() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Ok(program) = std::env::current_exe().and_then(|path| path.canonicalize()) {
        folders.push(program.with_file_name("web-player"));
    }
    folders.push(wickmoor_game::data_folder().join("web-player"));
    folders
}

fn find_player(chosen: Option<PathBuf>) -> Result<WebPlayer, ExportError> {
    let folders = match chosen {
        Some(folder) => vec![folder],
        None => usual_player_folders(),
    };
    let names: Vec<String> = folders.iter().map(|folder| folder.display().to_string()).collect();
    let mut error = ExportError::NoPlayer { places: names.join(" or ") };
    for folder in folders {
        let Ok(program) = read(&folder.join(PROGRAM)) else { continue };
        if folder.join(PACK).exists() {
            error = ExportError::SiteAsPlayer(folder);
        } else if knows_our_language(&program) {
            return Ok(WebPlayer { folder, program });
        } else {
            error = ExportError::OtherVersion(folder);
        }
    }
    Err(error)
}

/// A player holds the text of the language that it knows, and would refuse a quest with any newer word.
fn knows_our_language(program: &[u8]) -> bool {
    let language = vocabulary::TEXT.as_bytes();
    // Comparing a few bytes first is much quicker than a call for each place.
    program.windows(language.len()).any(|text| text[..8] == language[..8] && text == language)
}

/// Braces are escaped too, so that a title cannot pass for a placeholder.
fn escape_html(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
        .replace('{', "&#123;")
}

/// Only an earlier export is written over.
fn check_is_replaceable(site: &Path) -> Result<(), ExportError> {
    if site.is_file() {
        return Err(ExportError::ForeignFile(site.to_owned()));
    }
    let page = std::fs::read_to_string(site.join(PAGE));
    if page.is_ok_and(|page| page.contains(GENERATOR_TAG) && !page.contains(TITLE_PLACEHOLDER)) {
        return Ok(());
    }
    for name in [PAGE, PROGRAM, PACK].iter().chain(&COPIED) {
        let path = site.join(name);
        if path.exists() {
            return Err(ExportError::ForeignFile(path));
        }
    }
    Ok(())
}
