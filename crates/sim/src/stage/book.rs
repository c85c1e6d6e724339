//! The record of the book, which is the panel that holds the bag, the map, the journal and a quest's own pages.

use crate::input::{Button, Input};
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{Item, ItemId, Page, PageContent, Tables};

/// A page of the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BookPage {
    /// The player's items.
    Bag,
    /// What has been seen of the scene.
    Map,
    /// The player's tasks.
    Journal,
    /// The page at this place among the quest's own.
    Own(u8),
}

impl BookPage {
    /// The page that lists an item.
    pub fn of_item(tables: &Tables, item: &Item) -> BookPage {
        tables.page_of_item(item).map_or(BookPage::Bag, |place| BookPage::Own(place as u8))
    }

    /// What the quest says of this page, if it is one of its own.
    pub fn own(self, tables: &Tables) -> Option<&Page> {
        let BookPage::Own(place) = self else { return None };
        tables.pages.get(usize::from(place))
    }

    /// Whether it is the bag, or the page of a slot.
    pub fn lists_items(self, tables: &Tables) -> bool {
        self == BookPage::Bag || self.own(tables).is_some_and(|page| matches!(page.content, PageContent::Slot(_)))
    }

    /// Whether a quest has this page.
    pub fn is_in(self, tables: &Tables) -> bool {
        match self {
            BookPage::Bag => tables.concrete_items().any(|(_, item)| {
                item.is_listed && !tables.is_unused_item(item) && BookPage::of_item(tables, item) == self
            }),
            BookPage::Own(_) => self.own(tables).is_some(),
            BookPage::Map => tables.scenes.iter().any(|scene| scene.is_mapped),
            BookPage::Journal => !tables.journal.tasks.is_empty(),
        }
    }

    /// The pages that a quest has, in order.
    pub fn all_in(tables: &Tables) -> Vec<BookPage> {
        let mut pages = vec![BookPage::Bag];
        pages.extend((0..tables.pages.len() as u8).map(BookPage::Own));
        pages.extend([BookPage::Map, BookPage::Journal]);
        pages.retain(|page| page.is_in(tables));
        pages
    }

    /// The input that opens the book at this page, as a menu does.
    pub fn opening_input(self) -> Input {
        let tab = BookTarget::Tab(self).choice().unwrap_or_default();
        Input::default().pressing(Button::Bag).choosing(tab)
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
    /// Puts it on in place of this item, in a slot that holds several and is full.
    Swap(ItemId),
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
    const FIRST_OWN_TAB: u8 = 251;
    const CLOSE: u8 = 255;

    /// The choice that stands for it in an [`Input`]. Items far down a huge bag have none.
    ///
    /// Recordings hold these numbers, so they must not change.
    pub fn choice(self) -> Option<u8> {
        match self {
            BookTarget::Item(place) => u8::try_from(place).ok().filter(|&choice| choice < BookTarget::FIRST_OPTION),
            BookTarget::Option(place) => Some(BookTarget::FIRST_OPTION + place as u8),
            BookTarget::Tab(BookPage::Bag) => Some(BookTarget::FIRST_TAB),
            BookTarget::Tab(BookPage::Map) => Some(BookTarget::FIRST_TAB + 1),
            BookTarget::Tab(BookPage::Journal) => Some(BookTarget::FIRST_TAB + 2),
            BookTarget::Tab(BookPage::Own(place)) => BookTarget::FIRST_OWN_TAB.checked_add(place),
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
        } else if let Some(place) = choice.checked_sub(BookTarget::FIRST_OWN_TAB) {
            Some(BookTarget::Tab(BookPage::Own(place)))
        } else if let Some(tab) = choice.checked_sub(BookTarget::FIRST_TAB) {
            [BookPage::Bag, BookPage::Map, BookPage::Journal].get(usize::from(tab)).copied().map(BookTarget::Tab)
        } else if let Some(option) = choice.checked_sub(BookTarget::FIRST_OPTION) {
            Some(BookTarget::Option(option.into()))
        } else {
            Some(BookTarget::Item(choice.into()))
        }
    }
}
