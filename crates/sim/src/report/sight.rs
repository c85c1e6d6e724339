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
    pub fn watchers<'a>(&'a self, tables: &'a Tables) -> impl Iterator<Item = Watcher<'a>> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let has_any = tables.kinds.iter().any(|kind| kind.has_sight);
        self.stage.actors.body_indices().take_while(move |_| has_any).filter_map(move |index| {
            let cone = evaluator.sight_cone(index)?;
            let actor = &self.stage.actors[index];
            (cone.is_shown && actor.is_alive() && !actor.is_asleep()).then_some(Watcher { actor, cone })
        })
    }
}
