//! Packs: a quest's files as one file. A pack holds only the files, so what can be read in it is what plays.

use crate::limits::{KdlSize, MAX_FILES, counted_afresh};
use crate::source::{File, has_extension};
use crate::{BORROWED, Envelope, Source, syntax};
use serde::{Deserialize, Serialize};

const PACK: Envelope = Envelope { signature: *b"WICKPACK", version: 2, what: "pack" };

#[derive(Serialize, Deserialize)]
struct Pack {
    #[serde(deserialize_with = "counted_afresh")]
    files: Vec<PackedFile>,
}

#[derive(Serialize, Deserialize)]
struct PackedFile {
    path: String,
    bytes: Vec<u8>,
}

/// Only what the rules need of a quest, for a recording: its lines without their comments, the maps in use, and the
/// names of its pictures and sounds.
#[derive(Serialize, Deserialize)]
pub struct Rules(Pack);

impl Rules {
    pub fn of(source: &Source) -> Rules {
        let mut files = Vec::new();
        for file in source.without_art().files {
            let is_quest_text = has_extension(&file.path, "kdl");
            let bytes = if is_quest_text { syntax::print(&file.nodes).into_bytes() } else { file.bytes };
            files.push(PackedFile { path: file.path, bytes });
        }
        Rules(Pack { files })
    }

    pub fn into_source(self) -> Source {
        let mut source = Source::default();
        for file in self.0.files.into_iter().take(2 * MAX_FILES) {
            source.insert(&file.path, &file.bytes);
        }
        source
    }
}

/// Format 1 had a syntax tree beside each file's text. The trees are dropped.
#[derive(Deserialize)]
struct PackV1 {
    #[serde(deserialize_with = "counted_afresh")]
    files: Vec<File>,
}

impl From<PackV1> for Pack {
    fn from(old: PackV1) -> Pack {
        Pack { files: old.files.into_iter().map(|file| PackedFile { path: file.path, bytes: file.bytes }).collect() }
    }
}

impl Source {
    /// Equal sources give equal bytes.
    pub fn to_pack(&self) -> Vec<u8> {
        let files = self.files.iter().map(|file| PackedFile { path: file.path.clone(), bytes: file.bytes.clone() });
        PACK.seal(&Pack { files: files.collect() })
    }

    /// Reads a pack of any format so far. Its text is parsed afresh, as a folder's is.
    pub fn from_pack(bytes: &[u8]) -> Result<Source, String> {
        let pack: Pack = match Envelope::version_of(bytes) {
            Some(1) => PACK.open::<PackV1>(bytes)?.into(),
            _ => PACK.open(bytes)?,
        };
        let (borrowed, own): (Vec<_>, Vec<_>) = pack.files.into_iter().partition(|file| file.path.contains(BORROWED));
        Ok(parse(own)?.borrowing_from(&parse(borrowed)?))
    }
}

fn parse(mut files: Vec<PackedFile>) -> Result<Source, String> {
    if files.len() > MAX_FILES {
        return Err(crate::folder::too_large());
    }
    let mut size = KdlSize::default();
    for file in files.iter().filter(|file| has_extension(&file.path, "kdl")) {
        size.add(&file.bytes)?;
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let mut source = Source::default();
    for file in files {
        source.insert(&file.path.replace(BORROWED, ""), &file.bytes);
    }
    Ok(source)
}
