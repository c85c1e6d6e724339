//! Abilities at work: a cast delivers shots, zones and summons, which strike actors with effects.

mod airspace;
mod cast;
mod deliver;
mod effect;
mod shot;
mod zone;

pub(crate) use airspace::Airspace;
pub(crate) use cast::{Cast, Casting};
pub(crate) use effect::Shield;
pub use shot::{Ellipse, Remnant, Shot};
pub use zone::Zone;

use crate::actor::{Actor, ActorId};
use crate::eval::Context;
use crate::world::Tick;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{SideId, Stat};

/// What a shot keeps of whoever cast it, so that it still works when they are gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Caster {
    pub id: ActorId,
    pub side: Option<SideId>,
    power: f32,
    /// How many hooks led to this.
    depth: u8,
}

impl Caster {
    pub(crate) fn of(actor: &Actor) -> Caster {
        Caster { id: actor.id, side: actor.side, power: actor.stat(Stat::Power), depth: 0 }
    }

    fn can_hit(&self, actor: &Actor) -> bool {
        actor.id != self.id && actor.can_be_hit_by(self.side)
    }
}

impl Tick<'_> {
    /// For hooks that run where a shot or a zone is.
    fn context_at(&self, caster: Caster, here: Vec2, heading: Vec2) -> Context {
        let me = self.w.stage.index_of(caster.id);
        Context { me, subject: me, caster, here: Some(here), heading: Some(heading), ..Context::default() }
    }

    /// Ends all that an actor has cast, without hooks.
    pub(crate) fn dispel(&mut self, n: usize) {
        self.w.scratch.dispelled = true;
        let stage = &mut self.w.stage;
        let id = stage.actors[n].id;
        stage.shots.iter_mut().filter(|shot| shot.caster.id == id).for_each(|shot| shot.over = true);
        stage.zones.iter_mut().filter(|zone| zone.caster.id == id).for_each(|zone| zone.over = true);
    }
}
