//! Making an actor of a kind.

use super::actor::{Actor, ActorId};
use glam::Vec2;
use wickmoor_quest::tables::{ActorKind, Direction, Faces, Gait, KindId, Lasting, PlacementId, Tables};

/// What is needed to make an actor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActorRecipe {
    pub kind: KindId,
    pub position: Vec2,
    pub owner: Option<ActorId>,
    pub placement: Option<PlacementId>,
    pub facing: Option<Direction>,
}

impl ActorRecipe {
    /// A recipe for an actor with no owner and no placement.
    pub(crate) fn new(kind: KindId, position: Vec2) -> ActorRecipe {
        ActorRecipe { kind, position, owner: None, placement: None, facing: None }
    }

    pub(crate) fn placed_as(self, placement: PlacementId) -> ActorRecipe {
        ActorRecipe { placement: Some(placement), ..self }
    }

    pub(crate) fn owned_by(self, owner: ActorId) -> ActorRecipe {
        ActorRecipe { owner: Some(owner), ..self }
    }
}

impl Actor {
    /// An actor with nothing of this one but the room in its lists.
    pub(super) fn into_blank(self) -> Actor {
        let Actor { mut machine, variables, mut timers, mut cooldowns, mut shields, .. } = self;
        machine.clear();
        timers.clear();
        cooldowns.clear();
        shields.clear();
        Actor { machine, variables, timers, cooldowns, shields, ..Actor::default() }
    }

    /// This blank actor as a recipe has it. Its variables and stats are still to be worked out.
    pub(super) fn made_from(self, id: ActorId, recipe: ActorRecipe, tables: &Tables) -> Actor {
        let actor = Actor {
            id,
            placement: recipe.placement,
            position: recipe.position,
            previous_position: recipe.position,
            home: recipe.position,
            facing: first_facing(&tables[recipe.kind], recipe.facing),
            is_posed: recipe.facing.is_some(),
            side: tables[recipe.kind].side,
            owner: recipe.owner,
            ..self
        };
        actor.with_kind(recipe.kind, tables)
    }

    /// This actor as one of a kind, with that kind's variables all at zero.
    pub(crate) fn with_kind(mut self, kind_id: KindId, tables: &Tables) -> Actor {
        let kind = &tables[kind_id];
        let lasting_words = || kind.states.iter().flat_map(|state| &state.lasting);
        self.variables.clear();
        self.variables.resize(kind.vars.len(), 0.0);
        Actor {
            kind: kind_id,
            radius: kind.radius,
            faces: kind.faces,
            is_steerable: lasting_words().any(|word| obeys_player(&word.value)),
            thinks: kind.has_conditions || kind.states.iter().any(|state| !state.timers.is_empty()),
            can_block: kind.can_block,
            has_guarded_move: lasting_words()
                .any(|word| word.only_if.is_some() && matches!(word.value, Lasting::Move(_))),
            is_move_settled: false,
            ..self
        }
    }
}

/// A figure that has not turned is drawn looking at the player, so one whose facing counts must begin that way.
fn first_facing(kind: &ActorKind, given: Option<Direction>) -> Vec2 {
    match given {
        Some(way) => kind.faces.turned(Vec2::Y, way.heading()),
        None if kind.faces != Faces::Freely || kind.has_sight => Vec2::Y,
        None => Vec2::X,
    }
}

fn obeys_player(word: &Lasting) -> bool {
    matches!(word, Lasting::Move(movement) if matches!(movement.gait, Gait::Steer | Gait::Pointer))
}
