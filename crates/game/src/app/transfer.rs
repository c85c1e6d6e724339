//! Exporting saves, and importing them without losing any that are here.

use super::Game;
use crate::menu::Page;
use crate::screen::ScreenEvent;
use crate::storage::{SlotId, SlotState, export_saves, read_saves};
use std::path::Path;
use wickmoor_sim::Progress;
use wickmoor_translation::Phrase;

impl Game {
    /// The text of a file that holds all this game's saves, unless there are none.
    pub fn export_saves(&mut self) -> Option<String> {
        self.save_and_wait();
        let saves: Vec<&Progress> = SlotId::all().filter_map(|slot| self.saves.progress(slot)).collect();
        (!saves.is_empty()).then(|| export_saves(&self.launch.identity, &saves))
    }

    /// Goes to the main menu, and puts a file's saves into free slots. If there are too few, it asks which to replace.
    pub fn import_saves(&mut self, file: &[u8]) {
        self.window.request_repaint();
        let mut saves = match read_saves(&self.launch.identity, file) {
            Ok(saves) => saves,
            Err(error) => return self.tell(error.phrase()),
        };
        self.change_screen(ScreenEvent::QuitToMainMenu);
        self.skip_opening();
        self.saves.read_all();
        saves.retain(|save| !SlotId::all().any(|slot| self.saves.progress(slot) == Some(save)));
        if saves.is_empty() {
            self.tell(Phrase::SavesAlreadyHere);
        }
        self.waiting_imports.clear();
        for save in saves {
            match SlotId::all().find(|&slot| *self.saves.state(slot) == SlotState::Empty) {
                Some(slot) => self.import_into(slot, &save),
                None => self.waiting_imports.push(save),
            }
        }
        self.ask_about_next_import();
    }

    /// Imports the saves in one of the home's files.
    pub(super) fn import_saves_from(&mut self, path: &Path) {
        match self.launch.home.read_text(path) {
            Ok(Some(text)) => self.import_saves(text.as_bytes()),
            // A browser gives only the name of a file that is dropped, and its page has a button for this.
            Ok(None) => {}
            Err(error) => self.tell_untranslated(error),
        }
    }

    /// Answers the question of where the first waiting save is to go: in a slot, or nowhere.
    pub(super) fn place_waiting_import(&mut self, slot: Option<SlotId>) {
        let save = self.waiting_imports.remove(0);
        if let Some(slot) = slot {
            self.import_into(slot, &save);
        }
        self.ask_about_next_import();
    }

    fn ask_about_next_import(&mut self) {
        self.menu.clear();
        self.open_main_menu();
        if !self.waiting_imports.is_empty() {
            self.open_page(Page::ReplaceSave);
        }
    }

    /// Writes a save into a slot. A copy is kept of any that is there.
    fn import_into(&mut self, slot: SlotId, save: &Progress) {
        if let Err(error) = self.saves.claim_for_new_game(slot) {
            return self.tell(error.sentence());
        }
        self.saves.begin_save(slot, save);
        self.saves.wait_for_write();
        self.saves.release();
        self.tell_save_notices();
        if self.saves.progress(slot) == Some(save) {
            self.saves.set_last_played(slot);
            self.tell(Phrase::SaveImported.with("number", slot));
        }
    }
}
