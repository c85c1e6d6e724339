//! Where something that can be moved would be noticed.

use crate::digest::Digest;
use crate::model::{Fact, RoleId, TermId};
use crate::survey::{Member, Survey, digest_of_inputs};
use glam::Vec2;
use std::sync::Arc;
use wickmoor_sim::{ActorId, World, cell_of, middle_of};

/// Where the hero and a thing are supposed to be, to see what holds when they are nowhere near.
const HEROS_EXILE: Vec2 = Vec2::splat(-50.0);
const THINGS_EXILE: Vec2 = Vec2::splat(-90.0);

/// The tests that go by where a role's actor is.
pub(super) fn sensing_terms(survey: &Survey, role: RoleId) -> Vec<TermId> {
    let scene = survey.scope.scene;
    let mut terms = Vec::new();
    for (id, term) in survey.terms_about(role) {
        let reads_position = term.reading.facts.iter().any(|&fact| scene.fact(fact) == Fact::Position(role));
        if reads_position && !term.reading.is_uncertain && !term.reading.reads_clock && !terms.contains(&id) {
            terms.push(id);
        }
    }
    terms
}

/// The places where a thing would be noticed, each with a digest of what would then hold. `peers` are the things
/// that could be mistaken for it, and itself.
pub(super) fn sensed_places(survey: &Survey, thing: Member, peers: &[Member]) -> Arc<Vec<(Vec2, u64)>> {
    let scope = &survey.scope;
    let terms = sensing_terms(survey, thing.role);
    let peer_roles: Vec<RoleId> = peers.iter().map(|peer| peer.role).collect();
    let others: Vec<ActorId> = peers.iter().map(|peer| peer.actor.id).filter(|&id| id != thing.actor.id).collect();
    let mut readers = Vec::new();
    let mut digest = Digest::default();
    digest.add(&(survey.region.ground.key, thing.role));
    for &term in &terms {
        for reader in scope.living(scope.scene.term(term).role).filter(|reader| !others.contains(&reader.id)) {
            digest.add(&digest_of_inputs(scope, term, reader, &peer_roles));
            readers.push((reader.id, term));
        }
    }
    scope.context.cache.sensed_places.get(digest.long(), || {
        let mut supposed = scope.world.clone();
        supposed.take_away(scope.tables, &others);
        supposed.suppose_at(scope.tables, scope.world.hero().id, HEROS_EXILE);
        let what_holds = |supposed: &mut World, position: Vec2| {
            supposed.suppose_at(scope.tables, thing.actor.id, position);
            let holds = |&(reader, term): &(ActorId, TermId)| {
                supposed.evaluate_for_hero(scope.tables, reader, scope.scene.term(term).expr) != Some(0.0)
            };
            Digest::of(&readers.iter().map(holds).collect::<Vec<bool>>())
        };
        let unnoticed = what_holds(&mut supposed, THINGS_EXILE);
        let places = resting_places(survey, thing).into_iter().filter(|_| !readers.is_empty());
        places.map(|place| (place, what_holds(&mut supposed, place))).filter(|&(_, held)| held != unnoticed).collect()
    })
}

/// The places where a thing could come to rest.
fn resting_places(survey: &Survey, thing: Member) -> Vec<Vec2> {
    let ground = &survey.region.ground;
    let kind = &survey.scope.tables[thing.actor.kind];
    let keeps_to_cells = kind.can_block || kind.snap_size.is_some() || ground.is_in_turns;
    let in_cell = thing.actor.home() - middle_of(cell_of(thing.actor.home()));
    let offset = if survey.scope.scene.role(thing.role).is_crate && !ground.is_in_turns { in_cell } else { Vec2::ZERO };
    let is_middle = |&node: &u32| ground.node_of_cell(cell_of(ground.position(node))) == Some(node);
    let nodes = ground.open_nodes().filter(|node| !keeps_to_cells || is_middle(node));
    let place =
        |node| if keeps_to_cells { middle_of(cell_of(ground.position(node))) + offset } else { ground.position(node) };
    nodes.map(place).collect()
}
