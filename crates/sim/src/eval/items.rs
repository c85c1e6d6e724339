//! Questions about items: how many fit, whether one can be used, and what they add to the hero's stats.

use super::evaluator::Evaluator;
use super::scope::Scope;
use wickmoor_quest::tables::{Expr, ItemId, ItemUse, Stat};

impl Evaluator<'_, '_> {
    /// The scope of an item's own lines, which is the hero's. In `practice` there is no hero yet.
    pub(crate) fn item_scope(&self) -> Scope {
        self.world.spawned_hero().map_or_else(Scope::default, |hero| Scope::of_actor(&self.world.stage, hero))
    }

    pub(crate) fn owned(&self, item: ItemId) -> u32 {
        self.world.progress.owned(&self.tables[item])
    }

    /// How many more of an item the player could take. Inside a `most` it is 0, or that could go round for ever.
    pub(crate) fn room_for(&mut self, item: ItemId, scope: &Scope) -> u32 {
        if scope.is_in_item_limit {
            return 0;
        }
        let most = self.count(&self.tables[item].most, &Scope { is_in_item_limit: true, ..self.item_scope() });
        most.saturating_sub(self.owned(item))
    }

    /// An expression's value as a number of items: rounded down, and never below 0.
    pub(crate) fn count(&mut self, expression: &Expr, scope: &Scope) -> u32 {
        self.exact(expression, scope) as u32
    }

    /// Whether the player has what one use of an item spends.
    pub(crate) fn has_ammunition(&mut self, item: ItemId) -> bool {
        let Some(spends) = &self.tables[item].spends else { return true };
        self.owned(spends.item) >= self.count(&spends.count, &self.item_scope())
    }

    /// Whether the hero could carry out an item's `on-use` now.
    pub(crate) fn can_use(&mut self, id: ItemId) -> bool {
        let item = &self.tables[id];
        let Some(ItemUse::Runs(on_use)) = &item.usage else { return false };
        let hero = self.world.hero();
        hero.is_alive()
            && !hero.is_stunned(self.world.stage.time_ticks)
            && self.world.progress.wears(item)
            && self.has_ammunition(id)
            && self.allows(&on_use.only_if, &self.item_scope())
    }

    /// One of the hero's stats with what its items add. Shares count after plain amounts, and add up among themselves.
    pub(crate) fn with_bonuses(&mut self, stat: Stat, base: f32) -> f32 {
        let scope = self.item_scope();
        let mut sum = base;
        let mut factor = 1.0;
        for item in &self.tables.items {
            for bonus in item.bonuses.iter().filter(|bonus| bonus.stat == stat) {
                let change = self.number(&bonus.amount, &scope) * self.world.progress.times_in_force(item) as f32;
                if bonus.is_share {
                    factor += change;
                } else {
                    sum += change;
                }
            }
        }
        // With no health at all the hero could not be hurt, so a curse leaves it some.
        let least = if stat == Stat::MaxHealth { base.min(1.0) } else { 0.0 };
        (sum.max(0.0) * factor).max(least)
    }
}
