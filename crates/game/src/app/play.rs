//! Beginning and ending games, moving between screens, and ticking the world.

use super::Game;
use super::autosave::Autosave;
use crate::menu::{Page, SlotUse};
use crate::screen::{Screen, ScreenEvent};
use crate::session::Session;
use crate::storage::{SlotError, SlotId};
use web_time::Instant;
use wickmoor_quest::tables::TICKS_PER_SECOND;
use wickmoor_sim::{Event, Input, Progress, Start, StartError};
use wickmoor_translation::Phrase;

/// One press skips at most this much of a cinema.
const MAX_SKIPPED_TICKS: u32 = 60 * TICKS_PER_SECOND;

/// Whether a tick's sounds are played.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TickSound {
    Heard,
    Silent,
}

impl Game {
    /// Moves to the screen that an event leads to, and opens or closes the menu that goes with it.
    pub(super) fn change_screen(&mut self, event: ScreenEvent) {
        let old_screen = self.screen;
        self.screen = old_screen.after(event);
        let involves_menu = old_screen.has_menu() || self.screen.has_menu();
        if self.screen == old_screen || !involves_menu {
            return;
        }
        self.menu.clear();
        self.input.release_all();
        self.fingers.release_all();
        match self.screen {
            Screen::Paused => {
                self.save_and_wait();
                self.open_page(Page::Pause);
            }
            Screen::MainMenu => {
                self.end_game();
                match self.launch.backdrop() {
                    Ok(backdrop) => self.session = backdrop,
                    Err(error) => self.tell_untranslated(error),
                }
                self.skip_opening();
                self.open_main_menu();
            }
            Screen::Playing | Screen::GameOver | Screen::Win => {}
        }
    }

    /// Reads the saves, and opens the main menu's first page.
    pub(super) fn open_main_menu(&mut self) {
        self.saves.read_all();
        self.tell_save_notices();
        self.open_page(Page::Main);
    }

    /// Begins a game in a slot, or tells the player why that cannot be done.
    pub(super) fn play_slot(&mut self, slot: SlotId, slot_use: SlotUse) {
        let claimed = self.claim_slot(slot, slot_use);
        self.tell_save_notices();
        match claimed {
            Ok(start) => {
                if let Err(error) = self.begin_game(start, Some(slot)) {
                    self.tell_untranslated(error);
                }
            }
            Err(error) => {
                // The open pages were about a save that is gone.
                if matches!(error, SlotError::ChangedElsewhere(_)) {
                    self.menu.clear();
                    self.open_page(Page::Main);
                }
                self.tell(error.sentence());
            }
        }
    }

    /// Takes a slot for this copy of the game, and returns what play is to start from. The seed is left at 0.
    fn claim_slot(&mut self, slot: SlotId, slot_use: SlotUse) -> Result<Start, SlotError> {
        match slot_use {
            SlotUse::NewGame => {
                self.saves.claim_for_new_game(slot)?;
                Ok(Start::default())
            }
            SlotUse::Continue => Ok(Start::game(self.claim_progress(slot)?, 0)),
            SlotUse::Trial(scene) => {
                let progress = self.claim_progress(slot)?;
                Ok(Start::replay(&self.launch.quest.tables()[scene].name, progress, 0))
            }
        }
    }

    /// Takes a slot, and returns its progress. If its save has gone since it was listed, that is a new game's.
    fn claim_progress(&mut self, slot: SlotId) -> Result<Progress, SlotError> {
        self.saves.claim(slot)?;
        match self.saves.progress(slot) {
            Some(progress) => Ok(progress.clone()),
            None => Ok(Progress::default()),
        }
    }

    /// Begins a game with the next seed. It is saved in `slot` if there is one, which must have been claimed.
    pub(super) fn begin_game(&mut self, mut start: Start, slot: Option<SlotId>) -> Result<(), StartError> {
        let quest = self.launch.quest.clone();
        start.progress.follow_renames(quest.tables());
        if let Some(scene) = &start.progress.scene
            && quest.tables().scene_named(scene).is_none()
        {
            self.tell(Phrase::SceneGone.with("scene", scene));
        }
        start.seed = self.launch.seed.wrapping_add(self.games_begun);
        self.session = Session::new(quest, &start)?;
        if self.launch.record.is_some() {
            self.session.start_recording(&start);
        }
        self.autosave = slot.map(|slot| Autosave::new(slot, start.progress));
        self.games_begun += 1;
        self.change_screen(ScreenEvent::Begin);
        self.save_and_wait();
        if let Some(slot) = slot {
            self.saves.set_last_played(slot);
        }
        Ok(())
    }

    /// Saves the game, lets go of its slot, and writes its recording.
    pub(super) fn end_game(&mut self) {
        self.save_and_wait();
        self.autosave = None;
        self.saves.release();
        if let Some(recording) = self.session.take_recording() {
            self.write_recording(&recording);
        }
    }

    /// Plays one tick: of the game or, on the main menu, of the scene behind it.
    pub(super) fn tick(&mut self, sound: TickSound) {
        if self.screen == Screen::MainMenu {
            self.tick_backdrop(sound);
        } else {
            self.tick_game(sound);
        }
    }

    /// Plays a cinema to its end at once, so that skipping it changes nothing. Returns whether there was one.
    pub(super) fn skip_cinema(&mut self) -> bool {
        let mut skipped_ticks = 0;
        while self.session.is_showing_cinema() && skipped_ticks < MAX_SKIPPED_TICKS {
            self.tick(TickSound::Silent);
            skipped_ticks += 1;
        }
        skipped_ticks > 0
    }

    /// Shows the main menu, even if the opening would never end. Returns whether there was an opening.
    pub(super) fn skip_opening(&mut self) -> bool {
        let had_opening = self.skip_cinema();
        self.session.ignore_cinema();
        had_opening
    }

    fn tick_backdrop(&mut self, sound: TickSound) {
        // Only the opening is heard. After it, the backdrop is silent but for its music.
        let sound = if self.session.is_showing_cinema() { sound } else { TickSound::Silent };
        self.step_session(Input::default(), sound);
        // Nobody can answer a panel here, so an opening that waits for one, or for a script that never began, is over.
        if self.session.world().has_panel() || self.session.world().has_withheld_story() {
            self.session.ignore_cinema();
        }
    }

    fn tick_game(&mut self, sound: TickSound) {
        let input = self.input.next_input(self.session.world(), self.session.tables());
        self.step_session(input, sound);
        if let Some(autosave) = &mut self.autosave {
            autosave.observe(self.session.world(), self.session.events().contains(&Event::Save));
        }
        self.change_screen(ScreenEvent::Ticked(self.session.world().outcome()));
        for event in self.session.events() {
            if let Event::Fault(fault) = event {
                let notice = self.translator.sentence(Phrase::QuestFault.with("cause", fault));
                self.notices.post(notice, self.clock.now_seconds());
            }
        }
        if self.session.events().contains(&Event::Quit) {
            self.change_screen(ScreenEvent::QuitToMainMenu);
        }
    }

    fn step_session(&mut self, input: Input, sound: TickSound) {
        let began = Instant::now();
        let mut assists = self.settings.assists();
        // Settings are shared by all quests, and one that has no use for this must not mark its medals for it.
        assists.extra_checkpoints &= self.session.tables().has_extra_checkpoints;
        self.session.step(input.assisted(assists));
        self.performance.count_tick(began.elapsed());
        if sound == TickSound::Heard {
            self.audio.play_events(self.session.world(), self.session.tables(), self.session.events());
        }
    }
}
