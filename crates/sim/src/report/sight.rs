//! The cones of sight that are drawn.

use crate::eval::Evaluator;
use crate::stage::Actor;
use crate::world::World;
use wickmoor_quest::tables::{SightCone, Tables};

/// A living, waking actor whose cone of sight is shown.
pub struct Watcher<'a> {
    /// The actor.
    pub actor: &'a Actor,
    /// Its cone, which points the way that it faces.
    pub cone: SightCone,
}

impl World {
    /// Every actor whose cone of sight is shown, in order.
    pub fn watchers<'a>(&'a self, tables: &'a Tables) -> Vec<Watcher<'a>> {
        let mut watchers = Vec::new();
        if !tables.kinds.iter().any(|kind| kind.has_sight) {
            return watchers;
        }
        let mut evaluator = Evaluator::for_observer(self, tables);
        for index in self.stage.actors.body_indices() {
            let Some(cone) = evaluator.sight_cone(index) else { continue };
            let actor = &self.stage.actors[index];
            if cone.is_shown && actor.is_alive() && !actor.is_asleep() {
                watchers.push(Watcher { actor, cone });
            }
        }
        watchers
    }
}
