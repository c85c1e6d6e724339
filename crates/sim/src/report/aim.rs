//! Help for a player who aims with a stick.

use crate::eval::{Evaluator, first_lasting};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Gait, Lasting, Move, Tables};

/// A stick aims at an enemy that is within this angle of its direction, and within this range.
const AIM_HELP_RADIANS: f32 = 0.45;
const AIM_HELP_RANGE_TILES: f32 = 12.0;

impl World {
    /// The `move` that counts for the hero just now.
    pub fn hero_move<'a>(&self, tables: &'a Tables) -> Option<&'a Move> {
        first_lasting!(Evaluator::for_observer(self, tables), self.hero_index(), Lasting::Move(movement) => movement)
    }

    /// The position that a stick aims at when it points this far from the hero, unless an enemy lies that way.
    ///
    /// A hero that is itself the pointer has none.
    pub fn aim_along(&self, tables: &Tables, offset_in_tiles: Vec2) -> Option<Vec2> {
        if self.hero_move(tables).is_some_and(|movement| movement.gait == Gait::Pointer) {
            return None;
        }
        let hero = self.hero();
        let mut aim = hero.position() + offset_in_tiles;
        let mut least_angle = AIM_HELP_RADIANS;
        for actor in &self.stage.actors {
            if !actor.is_enemy_of(hero.side) || actor.position().distance(hero.position()) >= AIM_HELP_RANGE_TILES {
                continue;
            }
            let angle = offset_in_tiles.angle_to(actor.position() - hero.position()).abs();
            if angle < least_angle {
                least_angle = angle;
                aim = actor.position();
            }
        }
        Some(aim)
    }
}
