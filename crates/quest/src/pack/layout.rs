//! The layout of a quest's files in format 2, in a pack and in a recording.

use super::counted::outermost_list;
use crate::limits::MAX_FILES;
use crate::source::Source;
use serde::{Deserialize, Serialize};

/// A quest's own files, and as many again that it has borrowed.
const MAX_FILES_WITH_BORROWED: usize = 2 * MAX_FILES;

/// A quest's files.
#[derive(Serialize, Deserialize)]
pub(super) struct Pack {
    #[serde(deserialize_with = "outermost_list")]
    pub files: Vec<PackedFile>,
}

/// One file.
#[derive(Serialize, Deserialize)]
pub(super) struct PackedFile {
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Pack {
    /// The files exactly as they are, borrowed ones included.
    pub(super) fn into_source(self) -> Source {
        let mut source = Source::default();
        for file in self.files.into_iter().take(MAX_FILES_WITH_BORROWED) {
            source.insert(&file.path, &file.bytes);
        }
        source
    }
}
