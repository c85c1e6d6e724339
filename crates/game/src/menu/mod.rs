//! Menus: a tree of pages, walked with a stack. Each page is worked out afresh from the saves and settings.

mod options;
mod pages;

pub(crate) use options::Setting;

use crate::input::Prompts;
use crate::storage::{Saves, Settings};
use wickmoor_quest::tables::{Medal, SceneId, Tables};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Main,
    Continue,
    NewGame,
    Overwrite(usize),
    Trials,
    Pause,
    Options,
    Sound,
    Picture,
    Assists,
    Controls,
    /// One act's keys and button.
    Act(usize),
    /// Waits for a press, for one of an act's places.
    Press(usize, usize),
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Open(Page),
    Back,
    Load(usize),
    New(usize),
    Trial(usize, SceneId),
    Adjust(Setting),
    /// One act's usual bindings, or all.
    Restore(Option<usize>),
    LeaveTrial,
    SkipTrial,
    MainMenu,
    Editor,
    Quit,
}

#[derive(Debug, Default)]
pub(crate) struct Item {
    pub label: String,
    pub detail: String,
    /// With whether it was assisted.
    pub medal: Option<(Medal, bool)>,
    /// Without one it is greyed out.
    pub order: Option<Order>,
}

#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub title: String,
    pub note: &'static str,
    pub items: Vec<Item>,
}

/// What pages are worked out from.
pub(crate) struct Facts<'a> {
    pub q: &'a Tables,
    pub saves: &'a Saves,
    pub settings: &'a Settings,
    pub prompts: &'a Prompts,
    pub in_trial: bool,
    /// This trial has given no medal yet.
    pub can_skip: bool,
    pub has_editor: bool,
}

fn item(label: &str, order: impl Into<Option<Order>>) -> Item {
    Item { label: label.to_owned(), order: order.into(), ..Item::default() }
}

fn open(label: &str, page: Page) -> Item {
    item(label, Order::Open(page))
}

/// The pages that are open, each with its cursor.
#[derive(Debug, Default)]
pub(crate) struct Menu(Vec<(Page, usize)>);

impl Menu {
    pub(crate) fn top(&self) -> Option<(Page, usize)> {
        self.0.last().copied()
    }

    pub(crate) fn open(&mut self, page: Page, facts: &Facts) {
        let items = facts.listing(page).items;
        let likely = |item: &Item| match (page, item.order) {
            (Page::Continue, order) => order == facts.latest().map(|(slot, _)| Order::Load(slot)),
            (Page::NewGame, order) => matches!(order, Some(Order::New(_))),
            (_, order) => order.is_some(),
        };
        self.0.push((page, items.iter().position(likely).unwrap_or(0)));
    }

    pub(crate) fn back(&mut self) {
        self.0.pop();
    }

    /// Says whether the cursor moved.
    pub(crate) fn point_at(&mut self, n: usize, items: &[Item]) -> bool {
        let usable = items.get(n).is_some_and(|item| item.order.is_some());
        usable && self.0.last_mut().is_some_and(|(_, cursor)| std::mem::replace(cursor, n) != n)
    }

    /// Round the ends, and past what is greyed out.
    pub(crate) fn step(&mut self, down: bool, items: &[Item]) -> bool {
        let (count, from) = (items.len(), self.top().map_or(0, |(_, cursor)| cursor));
        (1..count).any(|by| self.point_at(if down { from + by } else { from + count - by } % count, items))
    }
}
