//! The main menu, the pause menu, and the pages about saves and trials.

use super::page::{Command, Item, ItemMedal, Page, PageContent, SlotUse};
use crate::input::{Action, Device, Prompts};
use crate::platform::CAN_QUIT;
use crate::storage::{Saves, SlotId, SlotState};
use crate::ui::page_title;
use wickmoor_quest::tables::{Scene, TICKS_PER_SECOND, Tables, Trial};
use wickmoor_sim::{BookPage, Progress, World};
use wickmoor_translation::{Phrase, Translator};

const TICKS_PER_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;

/// What these pages are worked out from.
pub(super) struct GamePages<'a> {
    pub tables: &'a Tables,
    pub translator: &'a Translator,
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
        let latest = self.latest_slot().and_then(|slot| self.saves.progress(slot));
        let place = latest.map_or(String::new(), |saved| self.place_of(&self.under_current_names(saved)));
        let mut items = vec![
            Item::optional(self.phrase(Phrase::Continue), continue_command).with_detail(place),
            Item::link(self.phrase(Phrase::NewGame), Page::NewGame),
        ];
        if self.has_trials() {
            let has_found_any = latest.is_some_and(|progress| !progress.trials.is_empty());
            items.push(Item::optional(
                self.phrase(Phrase::Trials),
                has_found_any.then_some(Command::Open(Page::Trials)),
            ));
        }
        items.push(Item::link(self.phrase(Phrase::Options), Page::Options));
        if !self.tables.credits.is_empty() {
            items.push(Item::link(self.phrase(Phrase::Credits), Page::Credits));
        }
        if offers_editor {
            items.push(Item::new(self.phrase(Phrase::MakeQuest), Command::OpenEditor));
        }
        if CAN_QUIT {
            items.push(Item::new(self.phrase(Phrase::Quit), Command::Quit));
        }
        PageContent::new("", items)
    }

    /// The first page of the pause menu. In a trial it offers ways out of that, and elsewhere the book.
    pub(super) fn pause_page(&self, world: &World, prompts: &Prompts) -> PageContent {
        let scene = &self.tables[world.stage().scene];
        let mut items = vec![Item::new(self.phrase(Phrase::Resume), Command::Back)];
        if scene.trial.is_some() {
            let key =
                if prompts.device == Device::Touch { "" } else { prompts.key_cap(Action::Retry, self.translator) };
            items.push(Item::new(self.phrase(Phrase::Retry), Command::RetryTrial).with_detail(key));
            let explain = (!world.has_panel()).then_some(Command::ExplainTrial);
            items.push(Item::optional(self.phrase(Phrase::HowToPlay), explain));
            items.push(Item::new(self.phrase(Phrase::LeaveTrial), Command::LeaveTrial));
            if world.progress().medal(&scene.name).is_none() {
                items.push(Item::link(self.phrase(Phrase::SkipTrial), Page::ConfirmSkipTrial));
            }
        } else {
            let can_open = !world.has_panel() && world.cinema_zoom(self.tables).is_none();
            for page in BookPage::all_in(self.tables) {
                items.push(Item::optional(
                    page_title(self.translator, page),
                    can_open.then_some(Command::OpenBook(page)),
                ));
            }
        }
        items.push(Item::link(self.phrase(Phrase::Options), Page::Options));
        items.push(Item::new(self.phrase(Phrase::MainMenu), Command::QuitToMainMenu));
        if CAN_QUIT {
            items.push(Item::new(self.phrase(Phrase::Quit), Command::Quit));
        }
        PageContent::new(self.phrase(Phrase::Paused), items)
    }

    /// The slots, of which those with a save can be chosen.
    pub(super) fn continue_page(&self) -> PageContent {
        let items = self.items_of_used_slots(|slot| Command::Play(slot, SlotUse::Continue));
        PageContent::new(self.phrase(Phrase::Continue), items)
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
        PageContent::new(self.phrase(Phrase::NewGame), items)
    }

    /// The question whether to start again in a slot that holds a save.
    pub(super) fn confirm_overwrite_page(&self, slot: SlotId) -> PageContent {
        let items = vec![
            Item::new(self.phrase(Phrase::KeepSave), Command::Back),
            Item::new(self.phrase(Phrase::StartAgain), Command::Play(slot, SlotUse::NewGame)),
        ];
        PageContent::new(self.phrase(Phrase::OverwriteSave), items).with_note(self.phrase(Phrase::OverwriteNote))
    }

    /// The question of which save an imported one is to replace.
    pub(super) fn replace_save_page(&self, imported: &Progress) -> PageContent {
        let note = self.translator.sentence(Phrase::ReplaceNote.with("save", self.summary(imported)));
        // The harmless answer comes first, and so has the cursor.
        let mut items = vec![Item::new(self.phrase(Phrase::Back), Command::Back)];
        items.extend(self.items_of_used_slots(Command::ImportInto));
        PageContent::new(self.phrase(Phrase::ReplaceSave), items).with_note(&note)
    }

    /// The question whether to skip the trial that is being played.
    pub(super) fn confirm_skip_page(&self) -> PageContent {
        let items = vec![Item::new(self.phrase(Phrase::SkipIt), Command::SkipTrial)];
        PageContent::new(self.phrase(Phrase::SkipTrial), items).with_note(self.phrase(Phrase::SkipNote))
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
        PageContent::new(self.phrase(Phrase::Trials), items)
    }

    fn trial_item(&self, scene: &Scene, trial: &Trial, slot: SlotId, progress: &Progress) -> Item {
        let translator = self.translator;
        let Some(record) = progress.trials.get(&scene.name) else {
            return Item::optional(self.phrase(Phrase::NotFoundYet), None);
        };
        let command = self.tables.scene_named(&scene.name).map(|id| Command::Play(slot, SlotUse::Trial(id)));
        let mut item = Item::optional(translator.text(trial.title), command);
        if let Some(best) = record.best {
            item.detail = translator.labelled(translator.text(trial.score_label), &translator.number(best));
        }
        if let Some(medal) = record.medal {
            item.medal = Some(ItemMedal { medal, was_assisted: progress.is_assisted(&scene.name) });
        }
        item
    }

    /// An item for each slot, which is greyed out unless the slot holds a save.
    fn items_of_used_slots(&self, command_for: impl Fn(SlotId) -> Command) -> Vec<Item> {
        SlotId::all().map(|slot| self.slot_item(slot, self.saves.progress(slot).map(|_| command_for(slot)))).collect()
    }

    fn slot_item(&self, slot: SlotId, command: Option<Command>) -> Item {
        let detail = match self.saves.state(slot) {
            SlotState::Empty => self.phrase(Phrase::EmptySlot).to_owned(),
            SlotState::Unreadable => self.phrase(Phrase::UnreadableSlot).to_owned(),
            SlotState::Saved(saved) => self.summary(saved),
        };
        Item::optional(&self.translator.sentence(Phrase::Slot.with("number", slot)), command).with_detail(detail)
    }

    /// Where a game is and how far it has come, as in "The moor, 2 of 5 trials, 14 min".
    fn summary(&self, saved: &Progress) -> String {
        let progress = self.under_current_names(saved);
        let mut parts = vec![self.place_of(&progress)];
        if self.has_trials() {
            let won = self.tables.trials().filter(|(scene, _)| progress.medal(&scene.name).is_some()).count();
            let trials_won = Phrase::TrialsWon.counting(won as u64).with("total", self.tables.trials().count());
            parts.push(self.translator.sentence(trials_won));
        }
        parts.push(self.translator.sentence(Phrase::MinutesPlayed.counting(progress.ticks_played / TICKS_PER_MINUTE)));
        if progress.finished {
            parts.push(self.phrase(Phrase::Finished).to_owned());
        }
        parts.join(", ")
    }

    /// The title of the scene where play will go on or, if that has none, its name.
    fn place_of(&self, progress: &Progress) -> String {
        let scene = &self.tables[progress.saved_scene(self.tables).unwrap_or(self.tables.start)];
        match self.translator.text(scene.title) {
            "" => scene.level.as_ref().unwrap_or(&scene.name).replace(['-', '_'], " "),
            title => title.to_owned(),
        }
    }

    /// A save, with any changes of name that the quest has had since it was made.
    fn under_current_names(&self, saved: &Progress) -> Progress {
        let mut progress = saved.clone();
        progress.follow_renames(self.tables);
        progress
    }

    fn phrase(&self, phrase: Phrase) -> &str {
        self.translator.phrase(phrase)
    }
}
