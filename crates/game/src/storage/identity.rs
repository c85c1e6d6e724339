//! Whose saves are whose.

use xxhash_rust::xxh3::xxh3_64;

/// At most this many of a name's letters go into an identity.
const MAX_NAME_LETTERS: usize = 32;

/// The name of the folder that holds one quest's saves. It is made from the quest's `saves=`, or else its title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity(String);

impl Identity {
    /// The identity of the game that is built into the program, whose saves go by this name.
    pub fn of_built_in(name: &str) -> Identity {
        // The name may come from a stranger, so only its letters and digits reach the file system.
        let letters: String = name.chars().filter(char::is_ascii_alphanumeric).take(MAX_NAME_LETTERS).collect();
        let hash = xxh3_64(name.as_bytes()) as u32;
        Identity(format!("{}-{hash:08x}", letters.to_lowercase()))
    }

    /// The identity of a quest in a folder or a pack. Whatever it calls itself, it is not the built-in game.
    pub fn of_other(name: &str, built_in: &Identity) -> Identity {
        let claimed = Identity::of_built_in(name);
        if claimed != *built_in {
            return claimed;
        }
        // No other identity has two hyphens.
        Identity(format!("copy-{}", claimed.0))
    }

    /// An identity that was worked out earlier, as for an exported site. `None` if `text` cannot be one.
    pub fn parse(text: &str) -> Option<Identity> {
        let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        if text.is_empty() || !is_plain {
            return None;
        }
        Some(Identity(text.to_owned()))
    }

    /// The identity as text, which has only letters, digits and hyphens.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}
