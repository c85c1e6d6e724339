//! Turning actors on the spot, and finding the thing that a blow is aimed at.

use super::context::ActionContext;
use crate::eval::Scope;
use crate::stage::{Actor, ActorIndex, Stage, Zone};
use std::cmp::Ordering;
use wickmoor_quest::tables::Turn;

/// A small thing counts as this wide each way from its middle, so that a blow cannot pass between two in a row.
const MIN_HALF_WIDTH_TILES: f32 = 0.5;
/// A thing is still faced if the middle of a blow misses it by this much.
const MAX_MISS_TILES: f32 = 0.2;

/// Carries out a `face` for one actor.
pub(super) fn face(context: &mut ActionContext, index: ActorIndex, turn: &Turn, scope: &Scope) {
    let direction = match turn {
        Turn::Way(way) => way.heading(),
        Turn::Towards(place) => {
            let Some(position) = context.position(place, scope) else { return };
            position - context.actor(index).position()
        }
    };
    let actor = context.actor_mut(index);
    actor.turn_towards(direction);
    actor.is_posed = true;
}

/// How an actor lies to the line down the middle of a zone.
#[derive(Clone, Copy)]
struct Bearing {
    /// The tiles by which the line misses it.
    miss: f32,
    /// The tiles from the zone's start to it, along the line.
    depth: f32,
}

impl Bearing {
    fn of(actor: &Actor, zone: &Zone) -> Bearing {
        let across = zone.heading.perp();
        let mut middle = actor.position();
        let mut half_width = actor.radius().max(MIN_HALF_WIDTH_TILES);
        if let Some(block) = actor.block {
            middle = block.area().middle();
            half_width = (block.area().size() / 2.0).dot(across.abs());
        }
        let offset = middle - zone.position;
        Bearing { miss: (offset.dot(across).abs() - half_width).max(0.0), depth: offset.dot(zone.heading) }
    }

    /// What is more squarely ahead comes first, and then what is nearer. What is behind comes after both.
    fn order(self, other: Bearing) -> Ordering {
        let by_half = (self.depth < 0.0).cmp(&(other.depth < 0.0));
        by_half.then(self.miss.total_cmp(&other.miss)).then(self.depth.total_cmp(&other.depth))
    }
}

/// Leaves among a zone's targets only one of the things with no side: the one that is straight ahead. Whoever is most
/// squarely ahead is put first.
pub(super) fn keep_faced(stage: &Stage, zone: &Zone, targets: &mut Vec<ActorIndex>) {
    let bearing_of = |index: ActorIndex| Bearing::of(&stage.actors[index], zone);
    let is_thing = |index: ActorIndex| stage.actors[index].side.is_none();
    targets.sort_unstable_by(|&a, &b| bearing_of(a).order(bearing_of(b)).then(a.cmp(&b)));
    let first_thing = targets.iter().copied().find(|&index| is_thing(index));
    let faced = first_thing.filter(|&index| !zone.has_struck_thing && bearing_of(index).miss <= MAX_MISS_TILES);
    targets.retain(|&index| !is_thing(index) || Some(index) == faced);
}
