//! What words such as `self`, `other` and `here` stand for.

use crate::stage::{Actor, ActorId, ActorIndex, Cast, Caster, Stage};
use glam::Vec2;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::AbilityId;

/// The actors and places that an expression or an action speaks of.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scope {
    /// The actor that is `self`. There is none once a shot's caster is gone.
    pub actor: Option<ActorIndex>,
    pub caster: Caster,
    pub other: Option<ActorId>,
    /// The actor that an effect falls on, unless it names another.
    pub subject: Option<ActorIndex>,
    /// Where `here` is, if that is not where `self` stands.
    pub here: Option<Vec2>,
    pub aim: Option<Vec2>,
    /// The direction in which a blow is going.
    pub heading: Option<Vec2>,
    /// Which delivery of a pattern this is, from 1.
    pub delivery_number: u32,
    /// The ability that is striking.
    pub ability: Option<AbilityId>,
    /// While a chart runs, the state that owns whatever is started.
    pub state: Option<StateId>,
    /// Whether a chart is answering `died`, when even a dead actor may cast.
    pub is_answering_death: bool,
    /// Whether an item's `most` is being worked out.
    pub is_in_item_limit: bool,
}

impl Scope {
    /// The scope of an actor's own lines.
    #[inline]
    pub(crate) fn of_actor(stage: &Stage, index: ActorIndex) -> Scope {
        let caster = Caster::of(&stage.actors[index]);
        Scope { actor: Some(index), subject: Some(index), caster, ..Scope::default() }
    }

    /// The scope of the scene's own lines.
    pub(crate) fn of_director(stage: &Stage) -> Scope {
        Scope::of_actor(stage, ActorIndex::DIRECTOR)
    }

    /// The scope of an ability's own lines, as it is being cast.
    pub(crate) fn of_cast(stage: &Stage, cast: &Cast) -> Scope {
        Scope {
            here: cast.anchor,
            other: cast.other,
            aim: Some(cast.aim),
            delivery_number: cast.deliveries_made + 1,
            ..Scope::of_caster(stage, cast.caster)
        }
    }

    /// The scope of a hook that runs where a shot or a zone is.
    pub(crate) fn of_impact(stage: &Stage, caster: Caster, here: Vec2, heading: Vec2) -> Scope {
        Scope { here: Some(here), heading: Some(heading), ..Scope::of_caster(stage, caster) }
    }

    fn of_caster(stage: &Stage, caster: Caster) -> Scope {
        let actor = stage.actors.index_of(caster.id);
        Scope { actor, subject: actor, caster, ..Scope::default() }
    }

    /// The actor that is `self`.
    #[inline]
    pub(crate) fn own_actor<'a>(&self, stage: &'a Stage) -> Option<&'a Actor> {
        self.actor.map(|index| &stage.actors[index])
    }

    /// The position of `here`.
    #[inline]
    pub(crate) fn here(&self, stage: &Stage) -> Option<Vec2> {
        self.here.or_else(|| self.own_actor(stage).map(Actor::position))
    }
}
