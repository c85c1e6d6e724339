//! A quest as a program of its own.
//!
//! It is a copy of a Wickmoor, the `player`, with an `attachment`. A Wickmoor that finds one plays that and nothing else.

mod attachment;
mod player;

pub use attachment::Attachment;
pub use player::DesktopPlayer;

use crate::error::ShareError;
use crate::icons::{apple_icon, png_icon};
use crate::page::escape_markup;
use crate::player::MAX_FILE_BYTES;
use attachment::FILE_IN_BUNDLE;
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use image::DynamicImage;
use player::Platform;
use std::path::Path;
use wickmoor_assets::quest_icon;
use wickmoor_base::files::{Files, Kind};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Tables;

/// The licences of Wickmoor and of all that it is built from, on every system. `scripts/licences` writes it.
const LICENCES: &str = include_str!("../../licences.txt");
const LICENCES_FILE: &str = "licences.txt";
const ICON_SIDE_PIXELS: u32 = 256;
const MAX_NAME_LETTERS: usize = 40;

/// The files of a game for one system.
pub struct DesktopGame {
    /// The path of its program, within its folder.
    pub program: String,
    /// Each file's path within the folder, and its contents. The first has the attachment.
    files: Vec<(String, Vec<u8>)>,
}

impl DesktopGame {
    /// Puts a quest and a player together. Players' saves are kept under `identity`.
    pub fn new(quest: &Quest, identity: &str, player: DesktopPlayer) -> Result<DesktopGame, ShareError> {
        let tables = quest.tables();
        let name = file_name_for(tables.text(tables.title));
        let pack = quest.source().only_what_is_used().to_pack();
        let attachment = Attachment { pack, identity: identity.to_owned() }.to_bytes();
        let mut game = match player.platform {
            Platform::Linux => {
                let program = (name.clone(), [player.program, attachment].concat());
                // A program has no icon of its own here, so there is one to make a launcher with.
                let icon = ("icon.png".to_owned(), png_icon(tables, ICON_SIDE_PIXELS));
                DesktopGame { program: name, files: vec![program, icon] }
            }
            Platform::Windows => {
                let program = format!("{name}.exe");
                let bytes = as_windows_game(&player.program, tables).ok_or(ShareError::NotWickmoor(player.path))?;
                DesktopGame { files: vec![(program.clone(), [bytes, attachment].concat())], program }
            }
            Platform::Mac => {
                let contents = format!("{name}.app/Contents");
                let program = format!("{contents}/MacOS/{name}");
                let files = vec![
                    (format!("{contents}/{FILE_IN_BUNDLE}"), attachment),
                    (format!("{contents}/Resources/icon.icns"), apple_icon(tables)),
                    (format!("{contents}/Info.plist"), property_list(tables, &name, identity).into_bytes()),
                    (program.clone(), player.program),
                ];
                DesktopGame { program, files }
            }
        };
        game.files.push((LICENCES_FILE.to_owned(), LICENCES.into()));
        Ok(game)
    }

    /// Writes it into a folder. Only an earlier export is written over.
    pub fn write_to(&self, files: &dyn Files, folder: &Path) -> Result<(), ShareError> {
        self.check_is_replaceable(files, folder)?;
        // The attachment is written first, so that an export that is cut short can be done again.
        for (path, bytes) in &self.files {
            files.write(&folder.join(path), bytes)?;
        }
        Ok(files.make_executable(&folder.join(&self.program))?)
    }

    fn check_is_replaceable(&self, files: &dyn Files, folder: &Path) -> Result<(), ShareError> {
        if files.kind(folder) == Some(Kind::File) {
            return Err(ShareError::ForeignFile(folder.to_owned()));
        }
        let contents_of = |path: &str| files.read(&folder.join(path), MAX_FILE_BYTES);
        if contents_of(&self.files[0].0).is_ok_and(|bytes| Attachment::ends(&bytes)) {
            return Ok(());
        }
        for (path, bytes) in &self.files {
            if files.exists(&folder.join(path)) && !contents_of(path).is_ok_and(|found| found == *bytes) {
                return Err(ShareError::ForeignFile(folder.join(path)));
            }
        }
        Ok(())
    }
}

/// A name that every system allows for a file, made of a title's words.
fn file_name_for(title: &str) -> String {
    let title = title.replace(['\'', '’'], "");
    let words: Vec<&str> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(MAX_NAME_LETTERS).collect();
    // Windows keeps these for devices, with or without a number.
    let is_reserved =
        ["con", "prn", "aux", "nul", "com", "lpt"].contains(&&*name.trim_end_matches(char::is_numeric).to_lowercase());
    if name.is_empty() || is_reserved { format!("{name}Game") } else { name }
}

/// A Windows program with the quest's icon, and with no console. It is `None` if the program is damaged.
fn as_windows_game(program: &[u8], tables: &Tables) -> Option<Vec<u8>> {
    let mut image = editpe::Image::parse(program).ok()?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(DynamicImage::from(quest_icon(tables, ICON_SIDE_PIXELS))).ok()?;
    image.set_resource_directory(resources).ok()?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Some(image.data().to_vec())
}

/// The `Info.plist` of a bundle whose program has this name.
fn property_list(tables: &Tables, name: &str, identity: &str) -> String {
    let mut list = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n");
    for (key, value) in [
        ("CFBundleName", tables.text(tables.title)),
        ("CFBundleExecutable", name),
        ("CFBundleIdentifier", &format!("wickmoor.game.{identity}")),
        ("CFBundleIconFile", "icon.icns"),
        ("CFBundlePackageType", "APPL"),
    ] {
        list += &format!("  <key>{key}</key><string>{}</string>\n", escape_markup(value));
    }
    list + "  <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n"
}
