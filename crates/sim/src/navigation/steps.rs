//! Counting the steps between two places.
//!
//! The count is the same however it is found, so this takes whatever is quickest: a field from either end, an earlier
//! answer, the regions, or A*.

use super::cache::{Pathfinder, consult};
use super::demand::{Demand, GoalHash};
use super::ground::{Ground, GroundKey};
use super::lattice::{Lattice, Root};
use super::search::Metric;
use crate::cells::{cell_of, middle_of};
use crate::stage::{Walls, wall_radius};
use glam::{IVec2, Vec2};
use wickmoor_tilemap::Steps;

/// How many earlier answers are kept.
const KEPT_ANSWERS: usize = 4096;
/// Among shapes, the two ends of a walk may together be moved by this many steps to find room.
const JOINING_STEPS: u32 = 6;

/// What is kept from one count to the next.
pub(super) struct StepCounts {
    demand: Demand,
    answers: Vec<Option<Answer>>,
}

impl Default for StepCounts {
    fn default() -> StepCounts {
        StepCounts { demand: Demand::default(), answers: vec![None; KEPT_ANSWERS] }
    }
}

#[derive(Clone, Copy)]
struct Answer {
    question: (GroundKey, [IVec2; 2]),
    cost: Option<u32>,
    /// How far the search went, if it found nothing.
    limit: u32,
}

/// The steps of the shortest walk for a body of some radius, unless there is none of `most` steps or fewer.
///
/// Only walls count. A walk with diagonal steps is one in turns, which goes from cell to cell. Any other finds the gaps
/// between shapes wherever they fall.
#[inline]
pub(crate) fn steps_between(walls: &Walls, [from, to]: [Vec2; 2], radius: f32, steps: Steps, most: u32) -> Option<u32> {
    let ground = match steps {
        Steps::Straight => Ground::in_real_time(walls, None, wall_radius(radius), steps),
        Steps::Diagonal => Ground { metric: Metric::EightWays, ..Ground::in_turns(walls, None, steps) },
    };
    let cells = [cell_of(from), cell_of(to)];
    let leeway = if ground.is_fine { JOINING_STEPS } else { 0 };
    if ground.metric.cost(cells[1] - cells[0]) > most.saturating_add(leeway) {
        return None;
    }
    if walls.is_solid_at(from) || walls.is_solid_at(to) {
        return None;
    }
    consult(&ground, |pathfinder| {
        if !ground.is_fine {
            return cost_between(pathfinder, cells, most);
        }
        let ends = [end_among_shapes(&mut pathfinder.lattice, from)?, end_among_shapes(&mut pathfinder.lattice, to)?];
        Some(cost_between(pathfinder, ends, most.saturating_mul(2))?.div_ceil(2))
    })
}

/// The middle of a position's cell if that is near enough to walk to, so that a count in the open is one of cells.
fn end_among_shapes(lattice: &mut Lattice, position: Vec2) -> Option<IVec2> {
    let middle = lattice.node_near(middle_of(cell_of(position)));
    let walls = lattice.ground.walls;
    let is_in_line = !walls.has_shape_near(cell_of(position)) || walls.is_line_open(position, lattice.position(middle));
    if is_in_line && lattice.is_open(middle) { Some(middle) } else { lattice.join(position) }
}

#[inline]
fn cost_between(pathfinder: &mut Pathfinder, [from, to]: [IVec2; 2], limit: u32) -> Option<u32> {
    let lattice = &mut pathfinder.lattice;
    if let Some(field) = pathfinder.fields.find(lattice, Root::Node(to))
        && !pathfinder.regions.are_apart(lattice, pathfinder.districts, from, Root::Node(to))
    {
        return field.cost_of(from, limit, |node| lattice.links(node));
    }
    let question = (lattice.ground.key(), [from, to]);
    let hash = from.as_uvec2().dot([1, 67].into()) ^ to.as_uvec2().dot([1543, 389].into());
    let slot = hash as usize % KEPT_ANSWERS;
    if let Some(answer) = pathfinder.step_counts.answers[slot]
        && answer.question == question
        && (answer.cost.is_some() || answer.limit >= limit)
    {
        return answer.cost.filter(|&cost| cost <= limit);
    }
    let cost = search(pathfinder, [from, to], limit);
    pathfinder.step_counts.answers[slot] = Some(Answer { question, cost, limit });
    cost
}

/// Searches by the field of whichever end has stayed put for long enough to earn one, or else by A*.
fn search(pathfinder: &mut Pathfinder, [from, to]: [IVec2; 2], limit: u32) -> Option<u32> {
    let lattice = &mut pathfinder.lattice;
    if pathfinder.regions.are_apart(lattice, pathfinder.districts, from, Root::Node(to)) {
        return None;
    }
    let demand = &mut pathfinder.step_counts.demand;
    let ground = lattice.ground.key();
    let hash_of = |end: IVec2| GoalHash::of(ground, Root::Node(end));
    let earner = [to, from].into_iter().find(|&end| demand.has_earned_field(hash_of(end), to - from));
    let (search, root, target) = if let Some(end) = earner {
        demand.note(hash_of(end), None);
        (pathfinder.fields.find_or_begin(lattice, Root::Node(end)), end, from + to - end)
    } else {
        pathfinder.own_search.begin(lattice, Root::Node(to), Some(from));
        (&mut *pathfinder.own_search, to, from)
    };
    let cost = search.cost_of(target, limit, |node| lattice.links(node));
    if earner.is_none() {
        demand.note(hash_of(from), Some(search.work));
        demand.note(hash_of(to), Some(search.work));
    }
    if cost.is_none() && search.is_finished() {
        pathfinder.regions.mark_root(lattice, Root::Node(root));
    }
    cost
}
