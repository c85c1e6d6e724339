//! From the state of the game to the content of any page.

use super::game_pages::{GamePages, confirm_overwrite_page, confirm_skip_page};
use super::option_pages::{OptionPages, await_press_page, options_page};
use super::page::{Command, Item, Page, PageContent, SlotUse};
use super::stack::OpenPage;
use crate::input::Prompts;
use crate::storage::{Saves, Settings};
use wickmoor_quest::tables::Tables;
use wickmoor_sim::World;

/// All that pages are worked out from.
pub(crate) struct MenuContext<'a> {
    pub tables: &'a Tables,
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
        let options = OptionPages { settings: self.settings, prompts: self.prompts };
        let mut content = match page {
            Page::Main => game.main_page(self.offers_editor),
            Page::Continue => game.continue_page(),
            Page::NewGame => game.new_game_page(),
            Page::ConfirmOverwrite(slot) => confirm_overwrite_page(slot),
            Page::Trials => game.trials_page(),
            Page::Credits => PageContent::new("Credits", Vec::new()),
            Page::Pause => game.pause_page(self.world, self.prompts),
            Page::ConfirmSkipTrial => confirm_skip_page(),
            Page::Options => options_page(),
            Page::Sound => options.sound_page(),
            Page::Picture => options.picture_page(),
            Page::Assists => options.assists_page(self.tables),
            Page::Controls => options.controls_page(self.tables),
            Page::Binding(action) => options.binding_page(action),
            Page::AwaitPress(action, slot) => await_press_page(action, slot),
        };
        if page.has_back_item() {
            content.items.push(Item::new("Back", Command::Back));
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
            _ => item.command.is_some(),
        }
    }

    fn game_pages(&self) -> GamePages<'_> {
        let last_played = self.saves.last_played().or(self.settings.format_1_last_slot());
        GamePages { tables: self.tables, saves: self.saves, last_played }
    }
}
