//! The next stretch of the shortest walk to a goal or, if there is no way there, to the nearest place to it.

use super::cache::{Pathfinder, consult};
use super::demand::{Demand, GoalHash};
use super::ground::Ground;
use super::lattice::{Lattice, Root};
use super::search::Search;
use crate::cells::{cell_of, middle_of};
use glam::{IVec2, Vec2};

/// The places along a walk that are tried for a straight short cut, in tiles from its start.
const SHORT_CUT_TILES: [usize; 6] = [12, 8, 5, 3, 2, 1];
/// Enough nodes for the furthest of those, at two nodes to a tile, and for the start.
const MAX_NODES_AHEAD: usize = SHORT_CUT_TILES[0] * 2 + 1;
/// A far goal is taken to be in the middle of a square block, whose side is at most this share of the distance.
const BLOCK_SHARE: f32 = 1.0 / 6.0;
/// The grain of the smallest such block, whose side in tiles is two to this power.
const FINEST_GRAIN: u8 = 2;
/// One who cannot arrive is content to be this many tiles further off than the best, so that a crowd stands all round.
const ONLOOKERS_TILES: f32 = 1.0;
/// Nor does it walk further than this to get to the best place. From further off it only heads straight for the goal.
const MAX_APPROACH_TILES: u32 = 64;
/// A walker this near to its waypoint is done with it, even if it cannot yet see past it.
const AT_WAYPOINT_TILES: f32 = 0.4;
/// A walker this near to a node is on it.
const ON_NODE_TILES: f32 = 0.1;
/// Marking out the districts of this many cells costs about as much as searching one node.
const CELLS_PER_SEARCHED_NODE: u32 = 8;

/// A walk that someone has in mind.
#[derive(Clone, Copy)]
pub(crate) struct Errand {
    pub from: Vec2,
    pub goal: Vec2,
    /// How roughly the goal may be placed: within a block whose side is two to this power.
    ///
    /// A goal that moves stays in one block for a while, and so those who are far from it go on sharing one field.
    pub grain: u8,
}

/// The roughest grain that suits a goal at some distance.
pub(crate) fn coarsest_grain(distance: f32) -> u8 {
    ((distance * BLOCK_SHARE) as u16).max(1).ilog2() as u8
}

/// The next stretch of a walk in real time.
pub(crate) struct Stretch {
    /// The point to head straight for. With none, that is the goal itself.
    pub waypoint: Option<Vec2>,
    /// Whether there is no way to the goal, so that this only leads nearer to it.
    pub is_cut_off: bool,
}

/// The next stretch of a walk that cannot go straight to its goal.
///
/// `via` is a waypoint that the walker is already making for, and can walk straight to. The walk goes on from there, so
/// that the walker does not waver between two ways of the same length.
pub(crate) fn next_waypoint(ground: &Ground, demand: &mut Demand, errand: Errand, via: Option<Vec2>) -> Stretch {
    consult(ground, |pathfinder| {
        let Some(start) = pathfinder.lattice.join(via.unwrap_or(errand.from)) else {
            return Stretch { waypoint: None, is_cut_off: false };
        };
        let mut nodes = [start; MAX_NODES_AHEAD];
        let nodes = &mut nodes[..=SHORT_CUT_TILES[0] * pathfinder.lattice.nodes_per_tile()];
        let mut count = walk_to_goal(pathfinder, demand, errand, nodes);
        let is_cut_off = count.is_none();
        if is_cut_off {
            let nearest = nearest_to_goal(pathfinder, start, errand);
            let gap = pathfinder.lattice.position(nearest).distance(errand.goal) + ONLOOKERS_TILES;
            if ground.is_clear(errand.from, errand.goal.move_towards(errand.from, gap)) {
                return Stretch { waypoint: None, is_cut_off };
            }
            count = approach(pathfinder, demand, nearest, nodes);
        }
        let nodes = &nodes[..count.unwrap_or(1)];
        let lattice = &mut pathfinder.lattice;
        let waypoint = short_cut(lattice, errand.from, nodes)
            .or(via.filter(|via| via.distance(errand.from) > AT_WAYPOINT_TILES))
            .or_else(|| next_node(lattice, errand.from, nodes));
        Stretch { waypoint, is_cut_off }
    })
}

/// Fills `cells` with the start of a walk in turns, from the walker's own cell on, and gives the part that it filled.
pub(crate) fn cells_ahead<'a>(
    ground: &Ground,
    demand: &mut Demand,
    errand: Errand,
    cells: &'a mut [IVec2],
) -> &'a [IVec2] {
    let start = cell_of(errand.from);
    cells[0] = start;
    let count = consult(ground, |pathfinder| {
        if !pathfinder.lattice.is_open(start) {
            return None;
        }
        walk_to_goal(pathfinder, demand, errand, cells).or_else(|| {
            let nearest = nearest_to_goal(pathfinder, start, errand);
            approach(pathfinder, demand, nearest, cells)
        })
    });
    &cells[..count.unwrap_or(1)]
}

/// The position of the nearest node by foot that `suits`, unless that is more than `most_tiles` away.
pub(crate) fn nearest_place(
    ground: &Ground,
    from: Vec2,
    most_tiles: u32,
    mut suits: impl FnMut(Vec2) -> bool,
) -> Option<Vec2> {
    consult(ground, |pathfinder| {
        let lattice = &mut pathfinder.lattice;
        let start = lattice.join(from)?;
        let limit = lattice.cost_of_tiles(most_tiles);
        pathfinder.own_search.begin(lattice, Root::Node(start), None);
        let found = pathfinder.own_search.spread(limit, |node| (lattice.links(node), suits(lattice.position(node))))?;
        Some(lattice.position(found))
    })
}

/// As [`walk_to`], for the middle of the goal's block if that will do, and otherwise for the goal or its landmark.
fn walk_to_goal(
    pathfinder: &mut Pathfinder,
    demand: &mut Demand,
    errand: Errand,
    nodes: &mut [IVec2],
) -> Option<usize> {
    let ground = pathfinder.lattice.ground;
    let mut middles = (FINEST_GRAIN..=errand.grain).rev().map(|grain| middle_of_block(errand.goal, grain));
    if let Some(middle) = middles.find(|&middle| ground.is_clear(errand.goal, middle))
        && let Some(node) = pathfinder.lattice.join(middle)
    {
        let is_roughest = middle == middle_of_block(errand.goal, errand.grain);
        let node = if is_roughest { node } else { landmark_for(pathfinder, demand, node, errand.grain) };
        if let Some(count) = walk_to(pathfinder, demand, Root::Node(node), u32::MAX, nodes) {
            return Some(count);
        }
    }
    let root = match ground.posts.find_near(errand.goal, 0.0) {
        Some(post) => Root::Post(post),
        None => {
            let node = pathfinder.lattice.join(open_ground_near(ground, errand.goal))?;
            Root::Node(landmark_for(pathfinder, demand, node, errand.grain))
        }
    };
    walk_to(pathfinder, demand, root, u32::MAX, nodes)
}

/// The node to make for in place of a far goal that has no view of the middle of its block, as in a maze.
///
/// That is where the goal lately was, until it has walked the side of a block from there.
fn landmark_for(pathfinder: &mut Pathfinder, demand: &mut Demand, goal: IVec2, grain: u8) -> IVec2 {
    let lattice = &mut pathfinder.lattice;
    let Some(landmark) = demand.landmark(grain) else { return goal };
    let limit = lattice.cost_of_tiles(1 << grain);
    if let Some(node) = landmark.and_then(|position| lattice.join(position))
        && node != goal
        && lattice.ground.metric.cost(goal - node) <= limit
    {
        let field = pathfinder.fields.find_or_begin(lattice, Root::Node(node));
        if field.cost_of(goal, limit, |node| lattice.links(node)).is_some() {
            return node;
        }
    }
    *landmark = Some(lattice.position(goal));
    goal
}

/// As [`walk_to`], for the nearest node to a goal that cannot be got to.
fn approach(pathfinder: &mut Pathfinder, demand: &mut Demand, nearest: IVec2, nodes: &mut [IVec2]) -> Option<usize> {
    let lattice = &pathfinder.lattice;
    let limit = lattice.cost_of_tiles(MAX_APPROACH_TILES);
    if lattice.ground.metric.cost(nearest - nodes[0]) > limit {
        return None;
    }
    walk_to(pathfinder, demand, Root::Node(nearest), limit, nodes)
}

fn open_ground_near(ground: &Ground, position: Vec2) -> Vec2 {
    if ground.walls.is_open(cell_of(position)) { position } else { ground.walls.nearest_open(position) }
}

fn middle_of_block(position: Vec2, grain: u8) -> Vec2 {
    middle_of((cell_of(position) >> grain << grain) + (1 << grain) / 2)
}

/// The node that is nearest to a goal, of those that can be walked to.
fn nearest_to_goal(pathfinder: &mut Pathfinder, start: IVec2, errand: Errand) -> IVec2 {
    let goal = if errand.grain >= FINEST_GRAIN { middle_of_block(errand.goal, errand.grain) } else { errand.goal };
    let goal = pathfinder.lattice.node_near(goal);
    pathfinder.regions.nearest(&mut pathfinder.lattice, pathfinder.districts, pathfinder.own_search, start, goal)
}

/// Fills `nodes` with as much as fits of the walk from the first of them to a root, and says how many it filled.
///
/// There is no walk if it would cost more than `limit`, which may be given only for a root that can be got to. A search
/// that finds no way at all leaves the demand as it was, since another time the regions may spare it.
fn walk_to(
    pathfinder: &mut Pathfinder,
    demand: &mut Demand,
    root: Root,
    limit: u32,
    nodes: &mut [IVec2],
) -> Option<usize> {
    let lattice = &mut pathfinder.lattice;
    let start = nodes[0];
    if pathfinder.regions.are_apart(lattice, pathfinder.districts, start, root) {
        return None;
    }
    let goal = GoalHash::of(lattice.ground.key(), root);
    let offset = match root {
        Root::Node(node) => node - start,
        Root::Post(post) => lattice.node_near(post.centre) - start,
    };
    let is_shared = demand.has_earned_field(goal, offset);
    let search = if is_shared {
        pathfinder.fields.find_or_begin(lattice, root)
    } else {
        pathfinder.own_search.begin(lattice, root, Some(start));
        &mut *pathfinder.own_search
    };
    let patience = lattice.ground.walls.size().element_product() as u32 / CELLS_PER_SEARCHED_NODE;
    if limit == u32::MAX && search.outlasts(start, patience, |node| lattice.links(node)) {
        pathfinder.regions.renew_districts(lattice, pathfinder.districts);
        if pathfinder.regions.are_apart(lattice, pathfinder.districts, start, root) {
            return None;
        }
    }
    let cost = search.cost_of(start, limit, |node| lattice.links(node));
    if cost.is_none() && limit == u32::MAX {
        pathfinder.regions.mark_root(lattice, root);
        return None;
    }
    demand.note(goal, (!is_shared).then_some(search.work));
    cost.map(|_| trace(search, lattice, offset, nodes))
}

/// Follows a search back from the first of `nodes`. Of equal walks it takes the nearest to the line along `offset`.
fn trace(search: &Search, lattice: &mut Lattice, offset: IVec2, nodes: &mut [IVec2]) -> usize {
    let start = nodes[0];
    for count in 1..nodes.len() {
        let node = nodes[count - 1];
        match search.step_back(node, lattice.links(node), |next| offset.perp_dot(next - start).abs()) {
            Some(next) => nodes[count] = next,
            None => return count,
        }
    }
    nodes.len()
}

/// The furthest of some nodes of a walk, beyond the first, that can be walked straight to.
fn short_cut(lattice: &mut Lattice, from: Vec2, nodes: &[IVec2]) -> Option<Vec2> {
    let mut last_tried = nodes.len();
    for tiles in SHORT_CUT_TILES {
        let place = (tiles * lattice.nodes_per_tile()).min(nodes.len() - 1);
        let waypoint = lattice.position(nodes[place]);
        if (1..last_tried).contains(&place) && lattice.ground.is_clear(from, waypoint) {
            return Some(waypoint);
        }
        last_tried = place;
    }
    None
}

/// The second node of a walk, or the first if the walker must go there before it. There is none at the walk's end.
fn next_node(lattice: &mut Lattice, from: Vec2, nodes: &[IVec2]) -> Option<Vec2> {
    let ground = lattice.ground;
    let first = lattice.position(nodes[0]);
    let second = lattice.position(*nodes.get(1)?);
    let can_go_on = !ground.is_fine || from.distance(first) < ON_NODE_TILES || ground.can_slide(from, second);
    Some(if can_go_on { second } else { first })
}
