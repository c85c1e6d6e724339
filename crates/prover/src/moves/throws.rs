//! Carrying things, and throwing them to where they would be noticed.

use super::sensing::{sensed_places, sensing_terms};
use super::{Act, Agenda, Load, Mark, Move, Task};
use crate::model::{Cause, Effect, Fact};
use crate::survey::{Member, Survey};
use glam::Vec2;
use std::sync::Arc;
use wickmoor_quest::tables::{EventId, Lasting};
use wickmoor_tilemap::DIRECTIONS;

/// How many throws are tried for each sort of place.
const MAX_ATTEMPTS: usize = 12;
/// The difference between two lengths of throw that are tried, in tiles.
const LENGTH_STEP: f32 = 0.5;

/// Whether anything could come of having a thing in hand, other than by throwing it at once.
pub(super) fn is_worth_carrying(survey: &Survey, member: Member) -> bool {
    let scene = survey.scope.scene;
    let breaks_on_landing = survey.rules_of(member.role).any(|(_, rule)| rule.cause == Cause::Event(EventId::LANDED))
        && survey.rules_of(member.role).any(|(_, rule)| {
            let is_removal =
                scene.fact(rule.writes[0]) == Fact::Presence(member.role) && !matches!(rule.effect, Effect::Spawn(_));
            is_removal && rule.guards.is_empty()
        });
    survey.minds(Fact::Carried(member.role))
        || survey.minds(Fact::Signal(member.role, EventId::LIFTED))
        || (!breaks_on_landing && !sensing_terms(survey, member.role).is_empty())
}

/// Adds a throw of what the hero carries to each sort of place where it would be noticed, and one to be rid of it.
pub(super) fn add_throws_of_load(survey: &Survey, agenda: &mut Agenda) {
    let scope = &survey.scope;
    let Some(load) = scope.world.stage().carried().and_then(|load| scope.member(load.id)) else { return };
    let mut words = scope.tables[load.actor.kind].all_lasting();
    let distance =
        words.find_map(|word| if let Lasting::Liftable(liftable) = word { Some(liftable.distance) } else { None });
    let peers: Vec<Member> = scope.others().filter(|other| other.actor.kind == load.actor.kind).collect();
    let mut sensed = sensed_places(survey, load, &peers).to_vec();
    sensed.sort_by_key(|&(_, noticed)| noticed);
    for alike in sensed.chunk_by(|one, next| one.1 == next.1) {
        let places: Arc<[Vec2]> = alike.iter().map(|&(place, _)| place).collect();
        agenda.add(throw_to(survey, load, &places, distance.unwrap_or(0.0)));
    }
    // It is put down by its home if that can be, so that the places where it may lie stay few.
    let home: Arc<[Vec2]> = Arc::new([load.actor.home()]);
    let mut riddance = throw_to(survey, load, &home, distance.unwrap_or(0.0));
    riddance.attempts.truncate(1);
    if let Some(&node) = survey.region.nodes.iter().min() {
        riddance.attempts.push(Move::at(
            Act::Throw(Load::Carried, Mark::Nothing),
            Some(load.actor.id),
            node,
            Vec2::NEG_Y,
        ));
    }
    agenda.add(riddance);
}

/// The throws that should end at one of some places: from their full length, or else against a wall behind.
fn throw_to(survey: &Survey, load: Member, places: &Arc<[Vec2]>, distance: f32) -> Task {
    let region = &survey.region;
    let walls = &survey.scope.world.stage().walls;
    let middle = places.iter().sum::<Vec2>() / places.len() as f32;
    let mut targets = places.to_vec();
    targets.sort_by_key(|place| place.distance(middle).to_bits());
    let mut task = Task::default();
    for place in targets {
        for direction in DIRECTIONS.map(|step| step.as_vec2().normalize()) {
            let has_backstop = walls.is_solid_at(place + direction);
            let mut length = distance;
            while length >= 0.0 && task.attempts.len() < MAX_ATTEMPTS {
                let node = region.ground.node_at(region.ground.nearest_coordinates(place - direction * length));
                if let Some(node) =
                    node.filter(|&node| region.contains(node) && walls.sees(region.position(node), place))
                {
                    let act = Act::Throw(Load::Carried, Mark::Places(Arc::clone(places)));
                    task.attempts.push(Move::at(act, Some(load.actor.id), node, direction));
                    break;
                }
                length = if has_backstop { length - LENGTH_STEP } else { -1.0 };
            }
        }
    }
    task
}
