//! What menus are made of: pages, their items, and the commands that those give.

use super::setting::Setting;
use crate::input::{Action, BindingSlot};
use crate::storage::SlotId;
use wickmoor_quest::tables::{Medal, SceneId};
use wickmoor_sim::BookPage;

/// One page of a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Main,
    Continue,
    NewGame,
    ConfirmOverwrite(SlotId),
    /// Asks which save an imported one is to replace.
    ReplaceSave,
    Trials,
    Credits,
    Pause,
    ConfirmSkipTrial,
    Options,
    Sound,
    Picture,
    Assists,
    Language,
    Controls,
    /// One action's keys and button.
    Binding(Action),
    /// Waits for the press that is to go in one of an action's slots.
    AwaitPress(Action, BindingSlot),
}

impl Page {
    /// Whether it asks a question whose yes cannot be taken back.
    pub(crate) fn is_confirmation(self) -> bool {
        matches!(self, Page::ConfirmOverwrite(_) | Page::ConfirmSkipTrial | Page::ReplaceSave)
    }

    /// Whether its last item is "Back".
    pub(super) fn has_back_item(self) -> bool {
        !matches!(self, Page::Main | Page::Pause | Page::ConfirmOverwrite(_) | Page::ReplaceSave | Page::AwaitPress(..))
    }
}

/// What is to be played in a save slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SlotUse {
    Continue,
    NewGame,
    /// A trial that the slot's game has found.
    Trial(SceneId),
}

/// What choosing an item does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Open(Page),
    Back,
    Play(SlotId, SlotUse),
    ImportInto(SlotId),
    Adjust(Setting),
    /// The language at this place among those on offer or, with none, the system's.
    ChooseLanguage(Option<usize>),
    RestoreBinding(Action),
    RestoreAllBindings,
    OpenBook(BookPage),
    RetryTrial,
    ExplainTrial,
    LeaveTrial,
    SkipTrial,
    QuitToMainMenu,
    OpenEditor,
    Quit,
}

impl Command {
    /// Whether it can be the yes of a page that asks for confirmation.
    pub(crate) fn is_irreversible(self) -> bool {
        matches!(self, Command::Play(_, SlotUse::NewGame) | Command::SkipTrial | Command::ImportInto(_))
    }
}

/// A medal that stands beside an item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ItemMedal {
    pub medal: Medal,
    pub was_assisted: bool,
}

/// One row of a page.
#[derive(Debug)]
pub(crate) struct Item {
    pub label: String,
    /// Smaller text on the right, such as a setting's value. It may be empty.
    pub detail: String,
    pub medal: Option<ItemMedal>,
    /// Without a command the item is greyed out.
    pub command: Option<Command>,
}

impl Item {
    /// An item that is greyed out unless there is a command.
    pub(super) fn optional(label: &str, command: Option<Command>) -> Item {
        Item { label: label.to_owned(), detail: String::new(), medal: None, command }
    }

    /// An item that gives a command.
    pub(super) fn new(label: &str, command: Command) -> Item {
        Item::optional(label, Some(command))
    }

    /// An item that opens a page.
    pub(super) fn link(label: &str, page: Page) -> Item {
        Item::new(label, Command::Open(page))
    }

    /// The same item, with this on its right.
    pub(super) fn with_detail(self, detail: impl Into<String>) -> Item {
        Item { detail: detail.into(), ..self }
    }

    /// Whether its detail is a number between two arrows, each of which can be clicked.
    pub(crate) fn is_dial(&self) -> bool {
        matches!(self.command, Some(Command::Adjust(Setting::Dial(_))))
    }
}

/// All that a page shows.
#[derive(Debug)]
pub(crate) struct PageContent {
    pub title: String,
    /// A sentence or two under the title. It may be empty.
    pub note: String,
    pub items: Vec<Item>,
}

impl PageContent {
    /// A page with no note.
    pub(super) fn new(title: &str, items: Vec<Item>) -> PageContent {
        PageContent { title: title.to_owned(), note: String::new(), items }
    }

    /// The same page, with this under its title.
    pub(super) fn with_note(self, note: &str) -> PageContent {
        PageContent { note: note.to_owned(), ..self }
    }

    /// The command of the item at this place, unless there is no such item or it is greyed out.
    pub(crate) fn command_at(&self, index: usize) -> Option<Command> {
        self.items.get(index)?.command
    }
}
