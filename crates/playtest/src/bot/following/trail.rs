//! How far the route has got, so that one which goes round in a circle is not taken for headway.

use super::Moment;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use wickmoor_sim::cell_of;

/// The situations that the route has led through. Each is a hash of where the hero and the scene's things stood.
#[derive(Default)]
pub(super) struct Trail(BTreeSet<u64>);

impl Trail {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Adds the present situation. Whatever moves by itself, or was spawned, is no part of it.
    pub(super) fn extend(&mut self, moment: &Moment) {
        let stage = moment.world.stage();
        let mut hasher = DefaultHasher::new();
        stage.scene.index().hash(&mut hasher);
        stage.floor.hash(&mut hasher);
        cell_of(moment.world.hero().position()).hash(&mut hasher);
        for actor in &stage.actors {
            if actor.placement.is_some() && moment.natures[actor.kind].stays_put {
                cell_of(actor.position()).hash(&mut hasher);
            }
        }
        self.0.insert(hasher.finish());
    }
}
