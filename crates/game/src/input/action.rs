//! The things that a player can do with a press.

use glam::Vec2;
use wickmoor_sim::BookPage;
use wickmoor_translation::{Phrase, Sentence};

/// What a press means, whichever key or button made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Up,
    Left,
    Down,
    Right,
    Talk,
    /// Casts the first ability, or says yes in a menu.
    Main,
    /// Casts whichever other ability was used last.
    LastAbility,
    /// Casts the hero's `dodge`.
    Dodge,
    /// Casts the ability in this place on the hotbar, counted from 0.
    Cast(u8),
    /// Opens or shuts the book at its bag, as the next two do at their pages.
    Bag,
    Map,
    Journal,
    Back,
    Retry,
    Pause,
}

impl Action {
    /// Every action, in the order in which the page of controls lists them.
    pub(crate) const ALL: [Action; 20] = [
        Action::Up,
        Action::Left,
        Action::Down,
        Action::Right,
        Action::Talk,
        Action::Main,
        Action::LastAbility,
        Action::Dodge,
        Action::Cast(0),
        Action::Cast(1),
        Action::Cast(2),
        Action::Cast(3),
        Action::Cast(4),
        Action::Cast(5),
        Action::Bag,
        Action::Map,
        Action::Journal,
        Action::Back,
        Action::Retry,
        Action::Pause,
    ];

    /// The four actions that walk, in the order of W, A, S and D.
    pub(crate) const DIRECTIONS: [Action; 4] = [Action::Up, Action::Left, Action::Down, Action::Right];

    /// The action that opens the book at a page. A quest's own pages have none.
    pub(crate) fn of_page(page: BookPage) -> Option<Action> {
        match page {
            BookPage::Bag => Some(Action::Bag),
            BookPage::Map => Some(Action::Map),
            BookPage::Journal => Some(Action::Journal),
            BookPage::Own(_) => None,
        }
    }

    /// The name that the settings file and a quest's prompts use, as in `[talk]`.
    ///
    /// `PROMPTS`, in the `translation` crate, lists these too, so that a translation is made to keep them.
    pub(crate) fn name(self) -> String {
        let name = match self {
            Action::Up => "up",
            Action::Left => "left",
            Action::Down => "down",
            Action::Right => "right",
            Action::Talk => "talk",
            Action::Main => "action",
            Action::LastAbility => "again",
            Action::Dodge => "dodge",
            Action::Cast(slot) => return format!("cast-{}", slot + 1),
            Action::Bag => "bag",
            Action::Map => "map",
            Action::Journal => "journal",
            Action::Back => "back",
            Action::Retry => "retry",
            Action::Pause => "pause",
        };
        name.to_owned()
    }

    /// The name that the page of controls shows.
    pub(crate) fn title(self) -> Sentence {
        let title = match self {
            Action::Up => Phrase::Up,
            Action::Left => Phrase::Left,
            Action::Down => Phrase::Down,
            Action::Right => Phrase::Right,
            Action::Talk => Phrase::Talk,
            Action::Main => Phrase::MainAction,
            Action::LastAbility => Phrase::LastAbility,
            Action::Dodge => Phrase::Dodge,
            Action::Cast(slot) => return Phrase::Ability.with("number", slot + 1),
            Action::Bag => Phrase::Bag,
            Action::Map => Phrase::Map,
            Action::Journal => Phrase::Journal,
            Action::Back => Phrase::GoBack,
            Action::Retry => Phrase::Retry,
            Action::Pause => Phrase::Pause,
        };
        title.into()
    }

    /// Whether its usual controls give way to any that the player has stored, since old settings do not know of it.
    pub(crate) fn yields_to_stored_bindings(self) -> bool {
        matches!(self, Action::Bag | Action::Map | Action::Journal | Action::Dodge)
    }

    /// Whether the two can have one control without clashing, since they are never of use at the same time.
    pub(crate) fn shares_controls_with(self, other: Action) -> bool {
        match self {
            Action::Bag | Action::Map | Action::Journal => other == Action::Retry,
            Action::Retry => matches!(other, Action::Bag | Action::Map | Action::Journal),
            Action::Dodge => other == Action::Back,
            Action::Back => other == Action::Dodge,
            _ => false,
        }
    }

    /// The way that it walks, with y downwards. `None` for an action that does not walk.
    pub(crate) fn direction(self) -> Option<Vec2> {
        match self {
            Action::Up => Some(Vec2::NEG_Y),
            Action::Left => Some(Vec2::NEG_X),
            Action::Down => Some(Vec2::Y),
            Action::Right => Some(Vec2::X),
            _ => None,
        }
    }
}
