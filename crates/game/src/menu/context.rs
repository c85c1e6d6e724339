//! From the state of the game to the content of any page.

use super::game_pages::GamePages;
use super::option_pages::OptionPages;
use super::page::{Command, Item, Page, PageContent, SlotUse};
use super::stack::OpenPage;
use crate::input::{ControlNames, Prompts};
use crate::storage::{Saves, Settings};
use wickmoor_sim::{Progress, World};
use wickmoor_translation::{Phrase, Translator};

/// All that pages are worked out from.
pub(crate) struct MenuContext<'a> {
    pub translator: &'a Translator,
    /// Whether the language is the system's, and not one that was chosen.
    pub follows_system_language: bool,
    /// The imported saves that no slot was free for.
    pub waiting_imports: &'a [Progress],
    /// The world behind the menu.
    pub world: &'a World,
    pub saves: &'a Saves,
    pub settings: &'a Settings,
    pub prompts: &'a Prompts,
    pub offers_editor: bool,
}

impl MenuContext<'_> {
    /// What a page shows.
    pub(crate) fn content(&self, page: Page) -> PageContent {
        let game = self.game_pages();
        let translator = self.translator;
        let controls = ControlNames { prompts: self.prompts, translator };
        let options = OptionPages { settings: self.settings, translator, controls };
        let mut content = match page {
            Page::Main => game.main_page(self.offers_editor),
            Page::Continue => game.continue_page(),
            Page::NewGame => game.new_game_page(),
            Page::ConfirmOverwrite(slot) => game.confirm_overwrite_page(slot),
            Page::ReplaceSave => game.replace_save_page(&self.waiting_imports[0]),
            Page::Trials => game.trials_page(),
            Page::Credits => PageContent::new(translator.phrase(Phrase::Credits), Vec::new()),
            Page::Pause => game.pause_page(self.world, self.prompts),
            Page::ConfirmSkipTrial => game.confirm_skip_page(),
            Page::Options => options.options_page(),
            Page::Language => options.language_page(self.follows_system_language),
            Page::Sound => options.sound_page(),
            Page::Picture => options.picture_page(),
            Page::Assists => options.assists_page(translator.tables()),
            Page::Controls => options.controls_page(translator.tables()),
            Page::Binding(action) => options.binding_page(action),
            Page::AwaitPress(action, slot) => options.await_press_page(action, slot),
        };
        if page.has_back_item() {
            content.items.push(Item::new(translator.phrase(Phrase::Back), Command::Back));
        }
        content
    }

    /// The page as it opens, with the cursor on the item that the player most likely wants.
    pub(crate) fn open(&self, page: Page) -> OpenPage {
        let items = self.content(page).items;
        let likeliest = items.iter().position(|item| self.is_likely_choice(page, item));
        OpenPage { page, cursor: likeliest.unwrap_or(0) }
    }

    fn is_likely_choice(&self, page: Page, item: &Item) -> bool {
        match page {
            Page::Continue => {
                item.command == self.game_pages().latest_slot().map(|slot| Command::Play(slot, SlotUse::Continue))
            }
            Page::NewGame => matches!(item.command, Some(Command::Play(_, SlotUse::NewGame))),

            Page::Language => item.detail == self.translator.phrase(Phrase::InUse),
            _ => item.command.is_some(),
        }
    }

    fn game_pages(&self) -> GamePages<'_> {
        let last_played = self.saves.last_played().or(self.settings.format_1_last_slot());
        GamePages { tables: self.translator.tables(), translator: self.translator, saves: self.saves, last_played }
    }
}
