//! The game that is attached to the end of a program.
//!
//! After the program's own bytes come the pack, the identity of its saves, the length of each in eight bytes with the
//! lowest first, and [`MARK`]. Linux and Windows run such a file as if it ended where it used to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

const MARK: &[u8; 8] = b"WICKGAME";
const FOOTER_BYTES: u64 = 24;

/// A program for macOS is signed, and may not grow. So its attachment is this file, from the bundle's `Contents`.
pub(super) const FILE_IN_BUNDLE: &str = "Resources/game";

/// The game that a program plays in place of being Wickmoor.
pub struct Attachment {
    /// The quest's pack.
    pub pack: Vec<u8>,
    /// Whose saves it uses.
    pub identity: String,
}

impl Attachment {
    /// The game of the program at a path, if it has one.
    pub fn of_program(path: &Path) -> io::Result<Option<Attachment>> {
        let in_bundle = path.ancestors().nth(2).map(|contents| contents.join(FILE_IN_BUNDLE));
        let in_bundle = in_bundle.filter(|file| cfg!(target_os = "macos") && file.is_file());
        Attachment::read(&mut File::open(in_bundle.as_deref().unwrap_or(path))?)
    }

    /// Reads the attachment at the end of a file, if it has one, without reading the rest.
    pub fn read(file: &mut (impl Read + Seek)) -> io::Result<Option<Attachment>> {
        let Some(before_footer) = file.seek(SeekFrom::End(0))?.checked_sub(FOOTER_BYTES) else { return Ok(None) };
        let mut footer = [[0; 8]; 3];
        file.seek(SeekFrom::Start(before_footer))?;
        file.read_exact(footer.as_flattened_mut())?;
        let [pack_length, identity_length, mark] = footer;
        if mark != *MARK {
            return Ok(None);
        }
        let pack_length = u64::from_le_bytes(pack_length);
        let identity_length = u64::from_le_bytes(identity_length);
        let start = before_footer.checked_sub(pack_length.saturating_add(identity_length));
        file.seek(SeekFrom::Start(start.ok_or(io::ErrorKind::InvalidData)?))?;
        let mut attachment = Attachment { pack: Vec::new(), identity: String::new() };
        file.take(pack_length).read_to_end(&mut attachment.pack)?;
        file.take(identity_length).read_to_string(&mut attachment.identity)?;
        Ok(Some(attachment))
    }

    /// Whether some bytes end with an attachment.
    pub(super) fn ends(bytes: &[u8]) -> bool {
        bytes.ends_with(MARK)
    }

    /// The bytes that are put after the program's.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let length_of = |bytes: &[u8]| (bytes.len() as u64).to_le_bytes();
        let identity = self.identity.as_bytes();
        [&self.pack, identity, &length_of(&self.pack), &length_of(identity), MARK].concat()
    }
}
