//! Packs: a quest's files as one file. A pack holds only the files, so what can be read in it is what plays.
//!
//! `layout` is the present format, and [`format_1`] is the migration from the one before.

mod counted;
pub mod format_1;
mod layout;

use crate::limits::{KdlSize, LimitError, MAX_FILES, MAX_WORK};
use crate::paths::{BORROWED, is_borrowed_art, is_kdl};
use crate::source::Source;
use layout::{Pack, PackedFile};
use serde::{Deserialize, Serialize};
use wickmoor_base::envelope::{Envelope, EnvelopeError};

const PACK: Envelope = Envelope { signature: *b"WICKPACK", version: 2, name: "pack" };

/// The reason why a pack could not be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    /// It is not a sound pack of a known format.
    #[error(transparent)]
    Envelope(EnvelopeError),
    /// Its lists are longer than any quest's.
    #[error("this pack's quest has more than {MAX_WORK} lines and values")]
    TooManyItems,
    /// Its files are larger than a quest's can be.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl From<EnvelopeError> for PackError {
    fn from(error: EnvelopeError) -> PackError {
        match error {
            // Counting is the only way in which these layouts refuse anything.
            EnvelopeError::Refused(_) => PackError::TooManyItems,
            other => PackError::Envelope(other),
        }
    }
}

/// What a recording keeps of a quest: its lines without their comments, its maps, and the names of its art.
#[derive(Serialize, Deserialize)]
pub struct Rules(Pack);

impl Rules {
    /// The rules of these files.
    pub fn of(source: &Source) -> Rules {
        let mut files = Vec::new();
        for file in source.without_art().all_files() {
            let bytes = match &file.document {
                Some(document) => wickmoor_syntax::print(&document.nodes).into_bytes(),
                None => file.bytes().to_vec(),
            };
            files.push(PackedFile { path: file.path.clone(), bytes });
        }
        Rules(Pack { files })
    }

    /// The files of a quest that plays by these rules.
    pub fn into_source(self) -> Source {
        self.0.into_source()
    }
}

impl Source {
    /// Whether these bytes begin as a pack does.
    pub fn is_pack(bytes: &[u8]) -> bool {
        PACK.recognises(bytes)
    }

    /// The bytes of a pack of these files. Equal sources give equal bytes.
    pub fn to_pack(&self) -> Vec<u8> {
        let files = self.files().map(|(path, bytes)| PackedFile { path: path.to_owned(), bytes: bytes.to_vec() });
        PACK.seal(&Pack { files: files.collect() })
    }

    /// Reads a pack of any format so far. Its text is parsed afresh, as a folder's is.
    pub fn from_pack(bytes: &[u8]) -> Result<Source, PackError> {
        let contents = PACK.open(bytes)?;
        let pack: Pack = match contents.version {
            1 => contents.decode::<format_1::SourceWithTrees>()?.into_pack(),
            _ => contents.decode()?,
        };
        // What was borrowed is borrowed again, so that only what can be lent is taken from those files.
        let (borrowed, own) = pack.files.into_iter().partition(|file| is_borrowed_art(&file.path));
        Ok(unpack(own)?.borrowing_from(&unpack(borrowed)?))
    }
}

/// The files of one quest, under the paths that they had before any borrowing.
fn unpack(mut files: Vec<PackedFile>) -> Result<Source, LimitError> {
    if files.len() > MAX_FILES {
        return Err(LimitError::Files);
    }
    let mut size = KdlSize::default();
    for file in files.iter().filter(|file| is_kdl(&file.path)) {
        size.add(&file.bytes)?;
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let mut source = Source::default();
    for file in files {
        let path = if is_borrowed_art(&file.path) { file.path.replace(BORROWED, "") } else { file.path };
        source.insert(&path, &file.bytes);
    }
    Ok(source)
}
