//! The HUD's widgets, with their expressions worked out.

use crate::eval::{Evaluator, Scope};
use crate::message::Message;
use wickmoor_quest::tables::{self, Colour, ItemId, SpriteId};

/// A widget on the HUD.
#[derive(Clone, Debug, PartialEq)]
pub enum Widget {
    /// A `bar` line.
    Bar(Bar),
    /// A `counter` line.
    Counter(Counter),
    /// An `icons` line.
    Icons(IconRow),
    /// A `tally` line.
    Tally(Tally),
}

/// A gauge.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    /// What it measures.
    pub label: Message,
    /// How full it is.
    pub amount: f64,
    /// The amount at which it is full.
    pub full: f64,
    /// Its colour.
    pub colour: Colour,
    /// Whether it goes across the top of the screen, as for a boss.
    pub is_wide: bool,
    /// Whether it also says how full it is in numbers.
    pub shows_figures: bool,
    /// How many equal parts it is marked off in.
    pub parts: u32,
    /// The picture that it is drawn as, when it is full.
    pub full_sprite: Option<SpriteId>,
    /// The picture of what is not filled. Without it, the full one is drawn faint.
    pub empty_sprite: Option<SpriteId>,
}

/// A line of the scoreboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    /// What is counted.
    pub label: Message,
    /// The figure.
    pub text: Message,
}

/// A row of icons, some of them filled.
#[derive(Clone, Debug, PartialEq)]
pub struct IconRow {
    /// How many are filled.
    pub filled: f64,
    /// How many there are.
    pub count: f64,
    /// The picture of a filled one.
    pub full_sprite: SpriteId,
    /// The picture of an unfilled one. Without it, the filled one is drawn faint.
    pub empty_sprite: Option<SpriteId>,
    /// How many parts an icon fills in.
    pub parts: u32,
}

/// An item, with how many the player has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    /// The item.
    pub item: ItemId,
    /// How many the player has.
    pub count: u32,
    /// Whether there is no room for more.
    pub is_full: bool,
}

impl Widget {
    /// Works out a widget's line.
    pub(super) fn of(line: &tables::Widget, evaluator: &mut Evaluator, scope: &Scope) -> Widget {
        match line {
            tables::Widget::Bar(bar) => Widget::Bar(Bar {
                label: Message::plain(bar.label),
                amount: evaluator.exact(&bar.amount, scope),
                full: evaluator.exact(&bar.of, scope),
                colour: bar.colour,
                is_wide: bar.wide,
                shows_figures: bar.figures,
                parts: bar.parts,
                full_sprite: bar.full,
                empty_sprite: bar.empty,
            }),
            tables::Widget::Counter(counter) => Widget::Counter(Counter {
                label: Message::plain(counter.label),
                text: evaluator.message(&counter.text, scope),
            }),
            tables::Widget::Tally(item) => Widget::Tally(Tally {
                item: *item,
                count: evaluator.owned(*item),
                is_full: evaluator.room_for(*item, scope) == 0,
            }),
            tables::Widget::Icons(icons) => Widget::Icons(IconRow {
                filled: evaluator.exact(&icons.amount, scope),
                count: evaluator.exact(&icons.of, scope),
                full_sprite: icons.full,
                empty_sprite: icons.empty,
                parts: icons.parts,
            }),
        }
    }

    /// Whether this is the kind of widget that a line makes.
    pub(super) fn is_same_kind(&self, line: &tables::Widget) -> bool {
        match line {
            tables::Widget::Bar(_) => matches!(self, Widget::Bar(_)),
            tables::Widget::Counter(_) => matches!(self, Widget::Counter(_)),
            tables::Widget::Tally(_) => matches!(self, Widget::Tally(_)),
            tables::Widget::Icons(_) => matches!(self, Widget::Icons(_)),
        }
    }
}
