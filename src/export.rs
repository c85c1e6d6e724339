//! `export`: a static site, made of the player that `scripts/web` built and a quest's pack.

use crate::{Answer, quests, read};
use std::path::{Path, PathBuf};
use wickmoor_game::write_atomically;
use wickmoor_quest::vocabulary;
use xxhash_rust::xxh3::xxh3_64;

const PAGE: &str = "index.html";
const PROGRAM: &str = "wickmoor_bg.wasm";
const PACK: &str = "quest.wick";
const TITLE: &str = "{{title}}";
const OTHERS: [&str; 5] = ["wickmoor.js", "page.js", "page.css", "icon.svg", "licences.txt"];
/// In every page that was exported, and so may be written over.
const MARK: &str = r#"<meta name="generator" content="Wickmoor">"#;
const REMEDY: &str = "To build one, run this in a checkout of this version of Wickmoor:\n\n    scripts/web";

/// Beside the program in a release archive, or else where `scripts/web` leaves it.
fn places() -> Vec<PathBuf> {
    let program = std::env::current_exe().and_then(|path| path.canonicalize()).ok();
    let beside = program.as_deref().and_then(Path::parent).map(Path::to_owned);
    beside.into_iter().chain([wickmoor_game::data_folder()]).map(|folder| folder.join("web-player")).collect()
}

/// A player holds the text of the language that it knows, and would refuse a quest with any newer word.
fn knows_our_language(program: &[u8]) -> bool {
    let language = vocabulary::TEXT.as_bytes();
    program.windows(language.len()).any(|text| text[..8] == language[..8] && text == language)
}

/// Its folder, and its program.
fn find_player(chosen: Option<PathBuf>) -> Result<(PathBuf, Vec<u8>), String> {
    let places = chosen.map_or_else(places, |folder| vec![folder]);
    let looked: Vec<String> = places.iter().map(|folder| folder.display().to_string()).collect();
    let mut why = format!("there is no web player in {}", looked.join(" or "));
    for folder in places {
        match std::fs::read(folder.join(PROGRAM)) {
            Ok(_) if folder.join(PACK).exists() => {
                why = format!("{}: this is a site, and no web player", folder.display())
            }
            Ok(program) if knows_our_language(&program) => return Ok((folder, program)),
            Ok(_) => why = format!("{}: this web player is of another version of Wickmoor", folder.display()),
            Err(_) => {}
        }
    }
    Err(format!("{why}. {REMEDY}"))
}

fn escaped(text: &str) -> String {
    let plain = text.replace(char::is_control, " ");
    plain
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
        .replace('{', "&#123;")
}

/// Only an earlier export is written over.
fn make_sure_of(site: &Path) -> Result<(), String> {
    let is_ours =
        std::fs::read_to_string(site.join(PAGE)).is_ok_and(|page| page.contains(MARK) && !page.contains(TITLE));
    let mut ours = [PAGE, PROGRAM, PACK].iter().chain(&OTHERS).map(|name| site.join(name));
    match ours.find(|path| path.exists()).or(site.is_file().then(|| site.to_owned())) {
        Some(path) if !is_ours => Err(format!(
            "{}: this file was not made by `export`, so it is left alone; name another folder",
            path.display()
        )),
        _ => Ok(()),
    }
}

pub(crate) fn web(quest: Option<&Path>, site: &Path, player: Option<PathBuf>) -> Result<Answer, String> {
    let checked = quests::fit_to_share(quest)?;
    let identity = quests::identity(quest, &checked)?;
    let pack = checked.source().only_what_is_used().to_pack();
    let (player, program) = find_player(player)?;
    make_sure_of(site)?;
    let part = |name: &str| read(&player.join(name)).map_err(|why| format!("{why}. {REMEDY}"));
    let mut files = vec![(PROGRAM, program), (PACK, pack)];
    let to_load = files[0].1.len() + files[1].1.len();
    for name in OTHERS {
        files.push((name, part(name)?));
    }
    // The edition is in each file's address, so that a browser never mixes old with new.
    let edition = files.iter().fold(0, |all: u64, (_, bytes)| all.rotate_left(1) ^ xxh3_64(bytes));
    let page = String::from_utf8_lossy(&part(PAGE)?)
        .replace("{{bytes}}", &to_load.to_string())
        .replace("{{edition}}", &format!("{:08x}", edition as u32))
        .replace("{{identity}}", identity.as_str())
        .replace(TITLE, &escaped(&checked.tables().title));
    // First, so that an export that is cut short can be done again.
    files.insert(0, (PAGE, page.into_bytes()));
    files.iter().try_for_each(|(name, bytes)| write_atomically(&site.join(name), bytes))?;
    let bytes: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    let text = format!("Wrote {}. Put that folder on any web host, or zip it for itch.io.", site.display());
    Ok(Answer::new(text, serde_json::json!({ "folder": site.to_string_lossy(), "bytes": bytes })))
}
