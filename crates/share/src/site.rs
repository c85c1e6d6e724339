//! The files of a site, and writing them to a folder or a zip.

use crate::error::ShareError;
use crate::icons::png_icon;
use crate::page::{self, ICONS, escape_markup};
use crate::player::{COPIED, PACK, PAGE, PROGRAM, WORKER, WebPlayer};
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Arc;
use wickmoor_base::files::{Files, Kind};
use wickmoor_quest::Quest;
use wickmoor_translation::{Phrase, Translator};
use xxhash_rust::xxh3::xxh3_64;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const MANIFEST: &str = "manifest.webmanifest";
const TITLE_PLACEHOLDER: &str = "{{title}}";
/// Every exported page has this, and so may be written over.
const GENERATOR_TAG: &str = r#"<meta name="generator" content="Wickmoor">"#;
const MAX_PAGE_BYTES: u64 = 1 << 20;

/// A quest with the web player. All its addresses are relative.
pub struct Site {
    /// Its files, with the page first.
    pub files: Vec<SiteFile>,
}

/// One file of a site.
pub struct SiteFile {
    /// Its name. A site has no folders.
    pub name: &'static str,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl Site {
    /// Puts a quest and a player together. Players' saves are kept under `identity`.
    pub fn new(quest: &Quest, identity: &str, player: WebPlayer) -> Site {
        let pack = quest.source().only_what_is_used().to_pack();
        let checksum = xxh3_64(&pack);
        let bytes_to_load = player.program.len() + pack.len();
        let mut files = vec![SiteFile { name: PROGRAM, bytes: player.program }, SiteFile { name: PACK, bytes: pack }];
        for (name, bytes) in COPIED.into_iter().zip(player.other_files) {
            files.push(SiteFile { name, bytes });
        }
        let tables = quest.tables();
        for (name, side_pixels) in ICONS {
            files.push(SiteFile { name, bytes: png_icon(tables, side_pixels) });
        }
        files.push(SiteFile { name: MANIFEST, bytes: page::manifest(quest).into_bytes() });

        let words = page::words(quest);

        let as_written = Translator::as_written(Arc::new(quest.clone()));
        let edition = edition_of(&files, [&player.page, &player.worker, &words, identity]);
        let page = player
            .page
            .replace("{{bytes}}", &bytes_to_load.to_string())
            .replace("{{checksum}}", &checksum.to_string())
            .replace("{{edition}}", &edition)
            .replace("{{identity}}", identity)
            .replace("{{language}}", as_written.language().tag())
            .replace("{{words}}", &escape_markup(&words))
            .replace("{{no-connection}}", &escape_markup(as_written.phrase(Phrase::PageNoConnection)))
            .replace(TITLE_PLACEHOLDER, &escape_markup(tables.text(tables.title)));
        files.insert(0, SiteFile { name: PAGE, bytes: page.into_bytes() });

        let names: Vec<&str> = files.iter().map(|file| file.name).collect();
        let worker = player.worker.replace("{{edition}}", &edition).replace("{{files}}", &names.join(" "));
        files.push(SiteFile { name: WORKER, bytes: worker.into_bytes() });
        Site { files }
    }

    /// Writes it into a folder. Only an earlier site is written over.
    pub fn write_to(&self, files: &dyn Files, folder: &Path) -> Result<(), ShareError> {
        self.check_is_replaceable(files, folder)?;
        // The page is written first, so that an export that is cut short can be done again.
        for file in &self.files {
            files.write(&folder.join(file.name), &file.bytes)?;
        }
        Ok(())
    }

    fn check_is_replaceable(&self, files: &dyn Files, folder: &Path) -> Result<(), ShareError> {
        if files.kind(folder) == Some(Kind::File) {
            return Err(ShareError::ForeignFile(folder.to_owned()));
        }
        let page =
            files.read(&folder.join(PAGE), MAX_PAGE_BYTES).map(|page| String::from_utf8_lossy(&page).into_owned());
        if page.is_ok_and(|page| page.contains(GENERATOR_TAG) && !page.contains(TITLE_PLACEHOLDER)) {
            return Ok(());
        }
        match self.files.iter().map(|file| folder.join(file.name)).find(|path| files.exists(path)) {
            Some(path) => Err(ShareError::ForeignFile(path)),
            None => Ok(()),
        }
    }

    /// A zip with the page at its top, which is what itch.io takes.
    pub fn to_zip(&self) -> Result<Vec<u8>, ShareError> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for file in &self.files {
            zip.start_file(file.name, SimpleFileOptions::default())?;
            zip.write_all(&file.bytes).map_err(ZipError::from)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Whether some bytes are a zip of a site, with nothing else in it.
    pub fn is_zipped_site(bytes: &[u8]) -> bool {
        let Ok(zip) = ZipArchive::new(Cursor::new(bytes)) else { return false };
        let is_of_a_site = |name: &str| {
            [PAGE, PROGRAM, PACK, WORKER, MANIFEST].contains(&name)
                || COPIED.contains(&name)
                || name.starts_with("icon")
        };
        let has_game = [PAGE, PROGRAM, PACK].iter().all(|name| zip.index_for_name(name).is_some());
        has_game && zip.file_names().all(|name| name.is_ok_and(|name| is_of_a_site(&name)))
    }
}

/// A checksum that goes in each file's address, so that a browser never mixes old files with new.
fn edition_of(files: &[SiteFile], texts: [&str; 4]) -> String {
    let mut checksum: u64 = 0;
    for bytes in files.iter().map(|file| &file.bytes[..]).chain(texts.map(str::as_bytes)) {
        checksum = checksum.rotate_left(1) ^ xxh3_64(bytes);
    }
    format!("{:08x}", checksum as u32)
}
