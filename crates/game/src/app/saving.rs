//! Writing saves, settings and recordings, and telling the player when that fails.

use super::Game;
use std::path::{Path, PathBuf};
use wickmoor_sim::Recording;

impl Game {
    /// Saves in the background if it is time to. Call it every frame.
    pub(super) fn save_if_due(&mut self) {
        self.saves.poll_write();
        if let Some(autosave) = &mut self.autosave {
            autosave.write_if_due(&mut self.saves, self.clock.now_seconds());
        }
        self.tell_save_notices();
    }

    /// Saves and waits for the write, for when play begins or stops and there may be no other frame.
    pub(super) fn save_and_wait(&mut self) {
        if let Some(autosave) = &mut self.autosave {
            autosave.catch_up(self.session.world());
        }
        self.save_last_settled_progress();
    }

    /// Saves and waits for the write, without looking at the world, which after a panic may be half made.
    pub(super) fn save_last_settled_progress(&mut self) {
        if let Some(autosave) = &mut self.autosave {
            autosave.write(&mut self.saves);
        }
        self.saves.wait_for_write();
        self.tell_save_notices();
    }

    /// Tells the player whatever has happened to the saves since this was last called.
    pub(super) fn tell_save_notices(&mut self) {
        for notice in self.saves.take_notices() {
            self.tell(notice.sentence());
        }
    }

    /// Writes the settings, and tells the player if that fails.
    pub(super) fn save_settings(&mut self) {
        if let Err(error) = self.settings.save(&self.launch.home) {
            self.tell_untranslated(error);
        }
    }

    /// Writes the recording of the session's world to where the launch asked for it.
    pub(super) fn write_recording(&mut self, recording: &Recording) {
        let Some(asked_path) = &self.launch.record else { return };
        let path = self.recording_path(asked_path);
        let world = self.session.world();
        match self.launch.home.files.write(&path, &recording.to_bytes()) {
            Ok(()) => eprintln!("Recorded {} ticks to {}, hash {:016x}", world.ticks(), path.display(), world.hash()),
            Err(error) => self.tell_untranslated(error),
        }
    }

    /// The first game has the path that was asked for. A later one goes beside it, under a name that nothing else has.
    fn recording_path(&self, asked_path: &Path) -> PathBuf {
        if self.games_begun <= 1 {
            return asked_path.to_owned();
        }
        let extension = asked_path.extension().map_or("".into(), |extension| extension.to_string_lossy());
        let numbered = |number| asked_path.with_extension(format!("{number}.{extension}"));
        self.launch.home.first_unused_path(self.games_begun, numbered)
    }
}
