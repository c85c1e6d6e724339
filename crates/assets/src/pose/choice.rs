//! Picks, among the animations or views that a sprite has, the best for its poses and the way that it faces.

use super::{Facing, Poses};
use wickmoor_quest::tables::{Direction, Pose, PoseName};

/// An idle figure that would face this many eighths of a turn amiss stands on a frame of its walk, if that is nearer.
const MIN_EIGHTHS_TO_BORROW: usize = 2;

/// Whether a picture is drawn with left and right exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    /// It has no directions, so it is taken to face right.
    WhenFacingLeft,
    /// It is drawn as it is.
    Never,
    /// It stands in for the opposite side.
    Always,
}

/// The name that suits best.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    /// Its position among the names.
    pub index: usize,
    pub mirror: Mirror,
    /// Whether it is the quest's named pose that it stands for.
    pub is_named: bool,
    /// Whether it is a walk that stands in for standing, and so stays on one frame.
    pub is_held: bool,
    /// How far it faces from the way wanted.
    eighths_amiss: usize,
}

/// Whether a pose's animation stops on its last frame.
pub(crate) fn is_played_once(pose: Pose) -> bool {
    matches!(pose, Pose::Windup | Pose::Attack | Pose::Hurt | Pose::Dead)
}

/// The best of some names. The quest's named pose comes after a pose that is played once, and before any other.
pub(crate) fn choose(names: &[PoseName], poses: Poses) -> Option<Choice> {
    let built_in =
        if poses.built_in == Pose::Idle { None } else { choose_built_in(names, poses.built_in, poses.facing) };
    let has_own_name = built_in.is_some_and(|choice| names[choice.index].looseness == 0);
    if is_played_once(poses.built_in) && has_own_name {
        return built_in;
    }
    let named = poses.named.and_then(|named| choose_named(names, named, poses.facing));
    named.or(built_in).or_else(|| choose_standing(names, poses.facing))
}

fn choose_built_in(names: &[PoseName], pose: Pose, facing: Option<Facing>) -> Option<Choice> {
    let closest = names.iter().filter(|name| name.built_in == Some(pose)).min_by_key(|name| name.looseness)?;
    choose_direction(names, &closest.action, facing)
}

fn choose_named(names: &[PoseName], named: &str, facing: Option<Facing>) -> Option<Choice> {
    let choice = match names.iter().position(|name| name.direction.is_some() && name.is_called(named)) {
        Some(index) => Choice::new(index, Mirror::Never, 0),
        None => choose_direction(names, &names.iter().find(|name| name.has_action(named))?.action, facing)?,
    };
    Some(Choice { is_named: true, ..choice })
}

/// The idle pose, or a walk that faces the right way if the idle pose cannot.
fn choose_standing(names: &[PoseName], facing: Option<Facing>) -> Option<Choice> {
    let idle = choose_built_in(names, Pose::Idle, facing);
    if idle.is_some_and(|idle| idle.eighths_amiss < MIN_EIGHTHS_TO_BORROW) {
        return idle;
    }
    let walk = choose_built_in(names, Pose::Move, facing).filter(|walk| walk.mirror != Mirror::WhenFacingLeft);
    let nearer_walk = walk.filter(|walk| idle.is_none_or(|idle| walk.eighths_amiss < idle.eighths_amiss));
    nearer_walk.map(|walk| Choice { is_held: true, ..walk }).or(idle)
}

/// The direction of one action that is nearest to a facing, as it is drawn or mirrored.
fn choose_direction(names: &[PoseName], action: &str, facing: Option<Facing>) -> Option<Choice> {
    let of_action = || names.iter().enumerate().filter(|(_, name)| name.action == action);
    let mut is_drawn = [false; Direction::ALL.len()];
    for direction in of_action().filter_map(|(_, name)| name.direction) {
        is_drawn[direction as usize] = true;
    }
    if !is_drawn.contains(&true) {
        return of_action().next().map(|(index, _)| Choice::new(index, Mirror::WhenFacingLeft, 0));
    }

    let wanted = facing.unwrap_or(Facing::FRONT);
    let mut best: Option<(Distance, Choice)> = None;
    for (index, name) in of_action() {
        let drawn = name.direction.unwrap_or_else(|| unstated_direction(is_drawn));
        for (mirror, shown) in [(Mirror::Never, drawn), (Mirror::Always, drawn.mirrored())] {
            let distance = Distance::between(shown, wanted, mirror, name.direction.is_none());
            let is_allowed = mirror == Mirror::Never || facing.is_some();
            if is_allowed && best.is_none_or(|(least, _)| distance < least) {
                best = Some((distance, Choice::new(index, mirror, distance.of_eight)));
            }
        }
    }
    best.map(|(_, choice)| choice)
}

/// The way that `walk` faces beside `walk-up` and the like: to the side if none of those does, and otherwise down.
fn unstated_direction(is_drawn: [bool; Direction::ALL.len()]) -> Direction {
    let has = |direction: Direction| is_drawn[direction as usize];
    let has_side = has(Direction::Right) || (has(Direction::Left) && has(Direction::Up) && !has(Direction::Down));
    if has_side { Direction::Down } else { Direction::Right }
}

/// How badly a direction suits a facing. Each field counts only where those before it are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    of_eight: usize,
    of_four: usize,
    from_side: usize,
    from_front: usize,
    is_mirrored: bool,
    is_unstated: bool,
}

impl Distance {
    fn between(shown: Direction, wanted: Facing, mirror: Mirror, is_unstated: bool) -> Distance {
        let side = if wanted.is_left() { Direction::Left } else { Direction::Right };
        Distance {
            of_eight: shown.eighths_from(wanted.nearest_of_eight()),
            of_four: shown.eighths_from(wanted.nearest_of_four()),
            from_side: shown.eighths_from(side),
            from_front: shown.eighths_from(Direction::Down),
            is_mirrored: mirror == Mirror::Always,
            is_unstated,
        }
    }
}

impl Choice {
    fn new(index: usize, mirror: Mirror, eighths_amiss: usize) -> Choice {
        Choice { index, mirror, is_named: false, is_held: false, eighths_amiss }
    }
}
