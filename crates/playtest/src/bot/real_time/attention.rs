//! How much of a crowd the bot attends to. Like a player, it cannot follow a thousand enemies at once.

use crate::bot::mind::Mind;
use std::collections::BTreeSet;
use wickmoor_sim::{Actor, World};

/// The enemies and prowlers that it follows, besides the nearest one of each other kind.
const MOST_FOLLOWED: usize = 48;

/// Leaves only the nearest of a crowd in an imagined world, so that a forecast costs no more for the rest.
pub(super) fn attend_to_nearest(mind: &Mind, seen: &mut World) {
    let hero = seen.hero();
    let is_of_crowd = |actor: &&Actor| match actor.side {
        Some(_) => actor.side != hero.side,
        None => mind.natures[actor.kind].prowls,
    };
    let mut crowd: Vec<&Actor> = seen.stage().actors.iter().filter(is_of_crowd).collect();
    if crowd.len() <= MOST_FOLLOWED {
        return;
    }
    let gap = |actor: &Actor| actor.position().distance_squared(hero.position());
    crowd.sort_by(|a, b| b.is_alive().cmp(&a.is_alive()).then(gap(a).total_cmp(&gap(b))));
    let mut kinds_followed = BTreeSet::new();
    let mut overlooked = BTreeSet::new();
    for (rank, actor) in crowd.into_iter().enumerate() {
        let is_nearest_of_kind = kinds_followed.insert(actor.kind);
        if rank >= MOST_FOLLOWED && !is_nearest_of_kind {
            overlooked.insert(actor.id);
        }
    }
    seen.overlook(|actor| overlooked.contains(&actor.id));
}
