//! Whose saves are whose.

use xxhash_rust::xxh3::xxh3_64;

/// Names the folder of one quest's saves. It is made from the quest's `saves=`, or else its title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity(String);

impl Identity {
    /// Of the game that is built into the program.
    pub fn of_built_in(name: &str) -> Identity {
        // The name may come from a stranger, so only its letters and digits reach the file system.
        let plain: String = name.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
        Identity(format!("{}-{:08x}", plain.to_lowercase(), xxh3_64(name.as_bytes()) as u32))
    }

    /// Of a folder or a pack. Whatever it calls itself, it is not the built-in game.
    pub fn of_other(name: &str, built_in: &Identity) -> Identity {
        let claimed = Identity::of_built_in(name);
        // No other identity has two hyphens.
        if claimed == *built_in { Identity(format!("copy-{}", claimed.0)) } else { claimed }
    }

    /// One that was worked out earlier, as for an exported site. `None` if `text` is no identity.
    pub fn parse(text: &str) -> Option<Identity> {
        let is_plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        is_plain.then(|| Identity(text.to_owned()))
    }

    /// Only letters, digits and hyphens.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}
