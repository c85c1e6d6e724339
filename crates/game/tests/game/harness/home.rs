//! Homes for the player's files, and ways to look into them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_base::files::{Disk, Memory};
use wickmoor_game::{Home, Identity, Saves, SlotId};
use wickmoor_sim::Progress;

/// An empty home that is gone when the test ends.
pub(crate) fn memory_home() -> Home {
    Home::new(Arc::new(Memory::default()), "home")
}

/// A home that holds only a settings file with this JSON.
pub(crate) fn memory_home_with_settings(json: &str) -> Home {
    let home = memory_home();
    home.write("settings.json", json);
    home
}

/// A home on the disk, for a test of what only a real disk does.
pub(crate) fn disk_home(folder: &Path) -> Home {
    Home::new(Arc::new(Disk), folder)
}

/// What tests do with a home. Paths are within its folder, and saves are those of a quest called "Small".
pub(crate) trait TestHome {
    fn read_bytes(&self, path: impl AsRef<Path>) -> Vec<u8>;
    fn read(&self, path: impl AsRef<Path>) -> String;
    fn write(&self, path: impl AsRef<Path>, text: &str);
    fn settings(&self) -> serde_json::Value;
    /// The path of a file among the saves.
    fn save_path(&self, name: &str) -> PathBuf;
    /// The progress that a new copy of the game would find in slot 1.
    fn saved_progress(&self) -> Progress;
}

impl TestHome for Home {
    #[track_caller]
    fn read_bytes(&self, path: impl AsRef<Path>) -> Vec<u8> {
        self.files.read(&self.folder.join(path), u64::MAX).unwrap()
    }

    #[track_caller]
    fn read(&self, path: impl AsRef<Path>) -> String {
        String::from_utf8(self.read_bytes(path)).unwrap()
    }

    fn write(&self, path: impl AsRef<Path>, text: &str) {
        self.files.write(&self.folder.join(path), text.as_bytes()).unwrap();
    }

    fn settings(&self) -> serde_json::Value {
        serde_json::from_str(&self.read("settings.json")).unwrap()
    }

    fn save_path(&self, name: &str) -> PathBuf {
        Path::new("saves").join(Identity::of_built_in("Small").as_str()).join(name)
    }

    fn saved_progress(&self) -> Progress {
        Saves::open(self, &Identity::of_built_in("Small")).progress(SlotId::FIRST).unwrap().clone()
    }
}
