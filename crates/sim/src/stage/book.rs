//! The record of the book, which is the panel that holds the bag, the map and the journal.

use crate::input::{Button, Input};
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::Tables;

/// A page of the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BookPage {
    /// The player's items.
    Bag,
    /// What has been seen of the scene.
    Map,
    /// The player's tasks.
    Journal,
}

impl BookPage {
    /// Every page, in the book's order.
    pub const ALL: [BookPage; 3] = [BookPage::Bag, BookPage::Map, BookPage::Journal];

    /// Whether a quest has this page.
    pub fn is_in(self, tables: &Tables) -> bool {
        match self {
            BookPage::Bag => tables.concrete_items().any(|(_, item)| item.is_listed && !tables.is_unused_item(item)),
            BookPage::Map => tables.scenes.iter().any(|scene| scene.is_mapped),
            BookPage::Journal => !tables.journal.tasks.is_empty(),
        }
    }

    /// The pages that a quest has, in order.
    pub fn all_in(tables: &Tables) -> Vec<BookPage> {
        BookPage::ALL.into_iter().filter(|page| page.is_in(tables)).collect()
    }

    /// The button that opens the book at this page.
    pub fn button(self) -> Button {
        match self {
            BookPage::Bag => Button::Bag,
            BookPage::Map => Button::Map,
            BookPage::Journal => Button::Journal,
        }
    }
}

/// The open book.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Book {
    pub page: BookPage,
    /// The place in the bag of the item that is marked.
    pub marked_item: usize,
    /// Once that item has been picked, the place of the one of its options that is marked.
    pub marked_option: Option<usize>,
}

impl Book {
    pub(crate) fn open_at(page: BookPage) -> Book {
        Book { page, marked_item: 0, marked_option: None }
    }
}

/// Something that the player can do with an item in the bag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemOption {
    /// Carries out its `on-use`, and shuts the book.
    Use,
    /// Puts it on.
    Wear,
    /// Takes it off.
    TakeOff,
    /// Puts it in this slot of the hotbar, or takes it out if it is there already.
    Button(u8),
}

/// Something in the book that the pointer can be over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookTarget {
    /// The item at this place in the bag.
    Item(usize),
    /// The option at this place among the marked item's.
    Option(usize),
    /// The tab of a page.
    Tab(BookPage),
    /// The button that shuts the book.
    Close,
}

impl BookTarget {
    const FIRST_OPTION: u8 = 232;
    const FIRST_TAB: u8 = 248;
    const CLOSE: u8 = 255;

    /// The choice that stands for it in an [`Input`]. Items far down a huge bag have none.
    ///
    /// Recordings hold these numbers, so they must not change.
    pub fn choice(self) -> Option<u8> {
        match self {
            BookTarget::Item(place) => u8::try_from(place).ok().filter(|&choice| choice < BookTarget::FIRST_OPTION),
            BookTarget::Option(place) => Some(BookTarget::FIRST_OPTION + place as u8),
            BookTarget::Tab(page) => Some(BookTarget::FIRST_TAB + page as u8),
            BookTarget::Close => Some(BookTarget::CLOSE),
        }
    }

    /// What the pointer is over.
    pub(crate) fn hovered(input: Input) -> Option<BookTarget> {
        BookTarget::of_choice(input.choice?)
    }

    /// What has just been clicked.
    pub(crate) fn clicked(input: Input) -> Option<BookTarget> {
        BookTarget::hovered(input).filter(|_| input.is_pressed(Button::Click))
    }

    fn of_choice(choice: u8) -> Option<BookTarget> {
        if choice == BookTarget::CLOSE {
            Some(BookTarget::Close)
        } else if let Some(tab) = choice.checked_sub(BookTarget::FIRST_TAB) {
            BookPage::ALL.get(usize::from(tab)).copied().map(BookTarget::Tab)
        } else if let Some(option) = choice.checked_sub(BookTarget::FIRST_OPTION) {
            Some(BookTarget::Option(option.into()))
        } else {
            Some(BookTarget::Item(choice.into()))
        }
    }
}
