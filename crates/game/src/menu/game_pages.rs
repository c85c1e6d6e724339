//! The main menu, the pause menu, and the pages about saves and trials.

use super::page::{Command, Item, ItemMedal, Page, PageContent, SlotUse};
use crate::input::{Action, Prompts};
use crate::platform::CAN_QUIT;
use crate::storage::{Saves, SlotId, SlotState};
use crate::ui::page_title;
use wickmoor_quest::tables::{Scene, TICKS_PER_SECOND, Tables, Trial};
use wickmoor_sim::{BookPage, Progress, World, format_number};

const TICKS_PER_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;

/// What these pages are worked out from.
pub(super) struct GamePages<'a> {
    pub tables: &'a Tables,
    pub saves: &'a Saves,
    pub last_played: Option<SlotId>,
}

impl GamePages<'_> {
    /// Whether the quest has any trial. Where it has none, no page speaks of trials or medals.
    fn has_trials(&self) -> bool {
        self.tables.trials().next().is_some()
    }

    /// The slot last played or, if that holds no save, the first that holds one.
    pub(super) fn latest_slot(&self) -> Option<SlotId> {
        match self.last_played {
            Some(slot) if self.saves.progress(slot).is_some() => Some(slot),
            _ => self.saves.used_slots().first().copied(),
        }
    }

    /// The first page of the main menu.
    pub(super) fn main_page(&self, offers_editor: bool) -> PageContent {
        let continue_command = match self.saves.used_slots()[..] {
            [] => None,
            [only] => Some(Command::Play(only, SlotUse::Continue)),
            _ => Some(Command::Open(Page::Continue)),
        };
        let mut items = vec![Item::optional("Continue", continue_command), Item::link("New game", Page::NewGame)];
        if self.has_trials() {
            let latest = self.latest_slot().and_then(|slot| self.saves.progress(slot));
            let has_found_any = latest.is_some_and(|progress| !progress.trials.is_empty());
            items.push(Item::optional("Trials", has_found_any.then_some(Command::Open(Page::Trials))));
        }
        items.push(Item::link("Options", Page::Options));
        if !self.tables.credits.is_empty() {
            items.push(Item::link("Credits", Page::Credits));
        }
        if offers_editor {
            items.push(Item::new("Make a quest", Command::OpenEditor));
        }
        if CAN_QUIT {
            items.push(Item::new("Quit", Command::Quit));
        }
        PageContent::new("", items)
    }

    /// The first page of the pause menu. In a trial it offers ways out of that, and elsewhere the book.
    pub(super) fn pause_page(&self, world: &World, prompts: &Prompts) -> PageContent {
        let scene = &self.tables[world.stage().scene];
        let mut items = vec![Item::new("Resume", Command::Back)];
        if scene.trial.is_some() {
            items.push(Item::new("Retry", Command::RetryTrial).with_detail(prompts.key_cap(Action::Retry)));
            items.push(Item::optional("How to play", (!world.has_panel()).then_some(Command::ExplainTrial)));
            items.push(Item::new("Leave the trial", Command::LeaveTrial));
            if world.progress().medal(&scene.name).is_none() {
                items.push(Item::link("Skip the trial", Page::ConfirmSkipTrial));
            }
        } else {
            let can_open = !world.has_panel() && world.cinema_zoom(self.tables).is_none();
            for page in BookPage::all_in(self.tables) {
                items.push(Item::optional(&page_title(self.tables, page), can_open.then_some(Command::OpenBook(page))));
            }
        }
        items.push(Item::link("Options", Page::Options));
        items.push(Item::new("Main menu", Command::QuitToMainMenu));
        if CAN_QUIT {
            items.push(Item::new("Quit", Command::Quit));
        }
        PageContent::new("Paused", items)
    }

    /// The slots, of which those with a save can be chosen.
    pub(super) fn continue_page(&self) -> PageContent {
        let mut items = Vec::new();
        for slot in SlotId::all() {
            let command = match self.saves.state(slot) {
                SlotState::Saved(_) => Some(Command::Play(slot, SlotUse::Continue)),
                SlotState::Empty | SlotState::Unreadable => None,
            };
            items.push(self.slot_item(slot, command));
        }
        PageContent::new("Continue", items)
    }

    /// The slots, of which those with a save ask before they are overwritten.
    pub(super) fn new_game_page(&self) -> PageContent {
        let mut items = Vec::new();
        for slot in SlotId::all() {
            let command = match self.saves.state(slot) {
                SlotState::Empty => Some(Command::Play(slot, SlotUse::NewGame)),
                SlotState::Saved(_) => Some(Command::Open(Page::ConfirmOverwrite(slot))),
                SlotState::Unreadable => None,
            };
            items.push(self.slot_item(slot, command));
        }
        PageContent::new("New game", items)
    }

    /// The quest's trials, with how the latest save has done in each.
    pub(super) fn trials_page(&self) -> PageContent {
        let mut items = Vec::new();
        if let Some(slot) = self.latest_slot()
            && let Some(saved) = self.saves.progress(slot)
        {
            let progress = self.under_current_names(saved);
            for (scene, trial) in self.tables.trials() {
                items.push(self.trial_item(scene, trial, slot, &progress));
            }
        }
        PageContent::new("Trials", items)
    }

    fn trial_item(&self, scene: &Scene, trial: &Trial, slot: SlotId, progress: &Progress) -> Item {
        let Some(record) = progress.trials.get(&scene.name) else {
            return Item::optional("Not found yet", None);
        };
        let command = self.tables.scene_named(&scene.name).map(|id| Command::Play(slot, SlotUse::Trial(id)));
        let mut item = Item::optional(self.tables.text(trial.title), command);
        if let Some(best) = record.best {
            item.detail = format!("{}: {}", self.tables.text(trial.score_label), format_number(best));
        }
        if let Some(medal) = record.medal {
            item.medal = Some(ItemMedal { medal, was_assisted: progress.is_assisted(&scene.name) });
        }
        item
    }

    fn slot_item(&self, slot: SlotId, command: Option<Command>) -> Item {
        let detail = match self.saves.state(slot) {
            SlotState::Empty => "Empty".to_owned(),
            SlotState::Unreadable => "Cannot be read".to_owned(),
            SlotState::Saved(saved) => self.summary(&self.under_current_names(saved)),
        };
        Item::optional(&format!("Slot {slot}"), command).with_detail(detail)
    }

    /// How far a game has come, as in "2 of 5 trials, 14 min".
    fn summary(&self, progress: &Progress) -> String {
        let mut parts = Vec::new();
        if self.has_trials() {
            let won = self.tables.trials().filter(|(scene, _)| progress.medal(&scene.name).is_some()).count();
            parts.push(format!("{won} of {} trials", self.tables.trials().count()));
        }
        parts.push(format!("{} min", progress.ticks_played / TICKS_PER_MINUTE));
        if progress.finished {
            parts.push("finished".to_owned());
        }
        parts.join(", ")
    }

    /// A save, with any changes of name that the quest has had since it was made.
    fn under_current_names(&self, saved: &Progress) -> Progress {
        let mut progress = saved.clone();
        progress.follow_renames(self.tables);
        progress
    }
}

/// The question whether to start again in a slot that holds a save.
pub(super) fn confirm_overwrite_page(slot: SlotId) -> PageContent {
    let items = vec![
        Item::new("No, keep it", Command::Back),
        Item::new("Yes, start again", Command::Play(slot, SlotUse::NewGame)),
    ];
    PageContent::new("Overwrite this save?", items).with_note("A copy of it is kept aside, with the other saves.")
}

/// The question whether to skip the trial that is being played.
pub(super) fn confirm_skip_page() -> PageContent {
    let note =
        "You get its first medal and its reward, and the story goes on. You can come back to it whenever you like.";
    PageContent::new("Skip the trial", vec![Item::new("Skip it", Command::SkipTrial)]).with_note(note)
}
