//! The stats of an actor.

use crate::vocabulary::WordId;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A number about an actor that is worked out when it appears, and again on `refresh`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    /// The most health that it can have.
    MaxHealth,
    /// Its speed, in tiles a second.
    Speed,
    /// The factor on the damage that it deals.
    Power,
    /// Its resistance to damage.
    Defence,
    /// The factor that divides its cooldowns.
    CooldownRate,
    /// The most light that it can have.
    MaxLight,
    /// The light that it regains in a second.
    LightRate,
    /// How far it looks for a target.
    Range,
}

impl Stat {
    /// The number of stats.
    pub const COUNT: usize = 8;

    /// Every stat, in the order declared.
    pub const ALL: [Stat; Stat::COUNT] = [
        Stat::MaxHealth,
        Stat::Speed,
        Stat::Power,
        Stat::Defence,
        Stat::CooldownRate,
        Stat::MaxLight,
        Stat::LightRate,
        Stat::Range,
    ];

    /// The name of [`Stat::MaxHealth`] in an expression, where `health` is what the actor has at present.
    pub(crate) const MAX_HEALTH_NAME: &str = "max-health";
    /// The name of [`Stat::MaxLight`] in an expression, where `light` is what the actor has at present.
    pub(crate) const MAX_LIGHT_NAME: &str = "max-light";

    /// The word that sets it.
    pub fn word(self) -> &'static str {
        let id = match self {
            Stat::MaxHealth => WordId::StatHealth,
            Stat::Speed => WordId::StatSpeed,
            Stat::Power => WordId::StatPower,
            Stat::Defence => WordId::StatDefence,
            Stat::CooldownRate => WordId::StatCooldownRate,
            Stat::MaxLight => WordId::StatLight,
            Stat::LightRate => WordId::StatLightRate,
            Stat::Range => WordId::StatRange,
        };
        id.word().name
    }

    /// Every name by which an expression can read a stat.
    pub fn names_in_expressions() -> impl Iterator<Item = &'static str> {
        Stat::ALL.into_iter().map(Stat::word).chain([Stat::MAX_HEALTH_NAME, Stat::MAX_LIGHT_NAME])
    }
}

/// One value for each stat. Index it with a [`Stat`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PerStat<T>(pub [T; Stat::COUNT]);

impl<T> PerStat<T> {
    /// The values that `value_of` gives, asked for in the order of [`Stat::ALL`].
    pub fn from_fn(value_of: impl FnMut(Stat) -> T) -> PerStat<T> {
        PerStat(Stat::ALL.map(value_of))
    }
}

impl<T> Index<Stat> for PerStat<T> {
    type Output = T;

    fn index(&self, stat: Stat) -> &T {
        &self.0[stat as usize]
    }
}

impl<T> IndexMut<Stat> for PerStat<T> {
    fn index_mut(&mut self, stat: Stat) -> &mut T {
        &mut self.0[stat as usize]
    }
}
