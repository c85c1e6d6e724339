//! Who the player has an eye on, so that the HUD can keep out of their way.

use crate::stage::Actor;
use crate::world::World;
use wickmoor_quest::tables::{Body, Lasting, Tables};

/// There is a fight on while an enemy is this near, in tiles.
const FIGHTING_DISTANCE: f32 = 9.0;

impl World {
    /// The living actors, other than the hero, that take sides, walk or can be talked to. Buildings are left out.
    pub fn characters<'a>(&'a self, tables: &'a Tables) -> impl Iterator<Item = &'a Actor> {
        let is_character = |actor: &Actor| {
            let kind = &tables[actor.kind];
            let talks = || kind.all_lasting().any(|word| matches!(word, Lasting::Talk { .. }));
            actor.side.is_some() || (actor.block.is_none() && (kind.body == Body::Walks || talks()))
        };
        let others = self.other_actors().map(|index| &self.stage.actors[index]);
        others.filter(move |actor| actor.is_alive() && !actor.is_asleep() && is_character(actor))
    }

    /// Whether an enemy is near, and is no mere dummy that has never stirred.
    pub(super) fn is_hero_in_a_fight(&self) -> bool {
        let hero = self.hero();
        self.stage.actors.iter().any(|actor| {
            let has_stirred = actor.last_cast_frame.is_some() || actor.position() != actor.home;
            actor.is_enemy_of(hero.side)
                && has_stirred
                && actor.position().distance(hero.position()) < FIGHTING_DISTANCE
        })
    }
}
