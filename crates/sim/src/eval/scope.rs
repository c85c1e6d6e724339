//! What words such as `self`, `other` and `here` stand for.

use crate::stage::{Actor, ActorId, ActorIndex, Cast, Caster, Origin, Stage};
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
    /// The ability whose blow a chart is answering.
    pub answered_blow: Option<AbilityId>,
    /// While a chart runs, the state that owns whatever is started.
    pub state: Option<StateId>,
    /// Whether a chart is answering `died`, when even a dead actor may cast.
    pub is_answering_death: bool,
    /// Whether an item's `most` is being worked out.
    pub is_in_item_limit: bool,
    /// Whether the actions are going on after a pause, when no chart is running though a state may own them.
    pub is_resumed: bool,
    /// Whether the actions that led here have changed anything that a save holds.
    pub has_saved: bool,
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

    /// The scope of actions that go on after a pause. If their state has been left, they belong to the whole actor.
    pub(crate) fn of_origin(stage: &Stage, origin: &Origin) -> Scope {
        let actor = stage.actors.index_of(origin.actor);
        let is_in = |state| actor.is_some_and(|index| stage.actors[index].machine.is_in(state));
        Scope {
            actor,
            caster: origin.caster,
            other: origin.other,
            subject: origin.subject.and_then(|id| stage.actors.index_of(id)),
            here: origin.here,
            aim: origin.aim,
            heading: origin.heading,
            delivery_number: origin.delivery_number,
            ability: origin.ability,
            answered_blow: origin.answered_blow,
            state: origin.state.map(|state| if is_in(state) { state } else { StateId::ROOT }),
            is_answering_death: origin.is_answering_death,
            is_resumed: true,
            ..Scope::default()
        }
    }

    /// This scope in a form that outlasts the tick.
    pub(crate) fn origin(&self, stage: &Stage) -> Origin {
        Origin {
            actor: self.own_actor(stage).map_or(self.caster.id, |actor| actor.id),
            caster: self.caster,
            other: self.other,
            subject: self.subject.map(|index| stage.actors[index].id),
            here: self.here,
            aim: self.aim,
            heading: self.heading,
            delivery_number: self.delivery_number,
            ability: self.ability,
            answered_blow: self.answered_blow,
            state: self.state,
            is_answering_death: self.is_answering_death,
        }
    }

    /// The same scope, for one of a pattern's deliveries.
    pub(crate) fn numbered(self, delivery_number: u16) -> Scope {
        Scope { delivery_number: delivery_number.into(), ..self }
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
