//! Items: the things that the player has, uses and wears.

use super::{AbilityId, Actions, Expr, Guarded, ItemId, SpriteId, Stat, TextId, Wording};

/// A kind of thing that the player can have some number of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    /// Its name in the quest, and in saves.
    pub name: String,
    /// Whether it is only for others to extend.
    pub is_template: bool,
    /// What players know it as.
    pub title: TextId,
    /// What it is for, in the player's words.
    pub about: Wording,
    /// Its picture.
    pub icon: Option<SpriteId>,
    /// The most of it that the player can have.
    pub most: Expr,
    /// How many a new game begins with.
    pub start: u32,
    /// The name of the slot that it is worn in.
    pub slot: Option<String>,
    /// Whether the bag lists it.
    pub is_listed: bool,
    /// What using it does.
    pub usage: Option<ItemUse>,
    /// What each use takes from the bag.
    pub spends: Option<Ammunition>,
    /// The actions on being given some.
    pub on_get: Actions,
    /// What it adds to the hero's stats.
    pub bonuses: Vec<Bonus>,
}

/// What using an item does.
#[derive(Clone, Debug, PartialEq)]
pub enum ItemUse {
    /// The hero casts an ability, from a button of the item's own.
    Casts(AbilityId),
    /// The hero casts one ability wherever it would have cast another.
    Replaces {
        /// The ability that gives way.
        old: AbilityId,
        /// The ability that is cast.
        new: AbilityId,
    },
    /// The hero carries out some actions, if their condition holds.
    Runs(Guarded<Actions>),
}

/// What one use of an item takes from the bag.
#[derive(Clone, Debug, PartialEq)]
pub struct Ammunition {
    /// The item that is taken.
    pub item: ItemId,
    /// How many are taken.
    pub count: Expr,
}

/// A change that an item makes to one of the hero's stats.
#[derive(Clone, Debug, PartialEq)]
pub struct Bonus {
    /// The stat.
    pub stat: Stat,
    /// What is added to it.
    pub amount: Expr,
    /// Whether the amount is a share of the stat, and not a number of its units.
    pub is_share: bool,
}

/// An action that changes what the player has.
#[derive(Clone, Debug, PartialEq)]
pub enum ItemAction {
    /// The player gets as many as there is room for.
    Give {
        /// The item.
        item: ItemId,
        /// How many are offered.
        count: Expr,
        /// Whether the player is shown what they got.
        announce: bool,
    },
    /// The player loses some, or all if they have fewer.
    Take {
        /// The item.
        item: ItemId,
        /// How many are taken.
        count: Expr,
    },
    /// The player puts it on, if they have it.
    Wear(ItemId),
}

impl Item {
    /// Whether the player can ever have more than one, so that its count is worth showing.
    pub fn is_counted(&self) -> bool {
        self.most != Expr::Number(1.0)
    }

    /// Whether it can be put on a button.
    pub fn takes_a_button(&self) -> bool {
        matches!(self.usage, Some(ItemUse::Casts(_) | ItemUse::Runs(_)))
    }
}
