//! When the game is saved: only whole outcomes, no more than once a second, and without holding up a frame.

use super::Game;
use wickmoor_sim::{Progress, World};

/// Seconds between writes, during play.
const GATHERING: f64 = 1.0;

/// The slot that is being played, and what is to go in it.
pub(super) struct Autosave {
    slot: usize,
    /// The progress when the world was last at rest.
    whole: Progress,
    /// The world has had news since then.
    is_behind: bool,
    /// `whole` has news that has not been written.
    is_unwritten: bool,
    written_at: f64,
}

impl Autosave {
    /// For a game that begins from `progress`.
    pub(super) fn new(slot: usize, progress: Progress) -> Autosave {
        Autosave { slot, whole: progress, is_behind: false, is_unwritten: false, written_at: f64::NEG_INFINITY }
    }

    /// Call after each tick. `has_news` says whether anything worth keeping changed in it.
    pub(super) fn observe(&mut self, world: &World, has_news: bool) {
        self.is_behind |= has_news;
        if self.is_behind && world.is_at_rest() {
            self.whole.clone_from(world.progress());
            self.is_behind = false;
            self.is_unwritten = true;
        }
    }
}

impl Game {
    /// Call every frame.
    pub(super) fn save_if_due(&mut self) {
        if self.saves.is_writing() {
            return;
        }
        let mut notices = Vec::new();
        self.saves.finish(&mut notices);
        if let Some(autosave) = &mut self.autosave
            && autosave.is_unwritten
            && self.now >= autosave.written_at + GATHERING
        {
            autosave.is_unwritten = false;
            autosave.written_at = self.now;
            self.saves.begin_save(autosave.slot, &autosave.whole, &mut notices);
        }
        self.tell_all(notices);
    }

    /// For when play begins or stops, and there may be no other frame.
    pub(super) fn save_now(&mut self) {
        if let Some(autosave) = &mut self.autosave {
            autosave.observe(&self.session.world, true);
            autosave.whole.ticks_played = self.session.world.progress().ticks_played;
        }
        self.save_last_whole_outcome();
    }

    /// Does not look at the world, which after a panic may be half made.
    pub(super) fn save_last_whole_outcome(&mut self) {
        let mut notices = Vec::new();
        if let Some(autosave) = &mut self.autosave {
            autosave.is_unwritten = false;
            self.saves.begin_save(autosave.slot, &autosave.whole, &mut notices);
        }
        self.saves.finish(&mut notices);
        self.tell_all(notices);
    }
}
