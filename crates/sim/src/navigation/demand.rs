//! The choice between a search of one's own and a shared distance field.
//!
//! A* is the cheaper for one seeker, and a field for many. So each goal is sought by A* until that has cost about what
//! a field would, and by a field from then on. Neither choice can then be far worse than the other would have been.

use super::ground::GroundKey;
use super::lattice::Root;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// How many goals are kept track of.
pub(super) const GOAL_COUNT: usize = 32;
/// What it costs to begin a search, in nodes.
const OVERHEAD_NODES: u32 = 8;
/// The least that a field is taken to cost, so that a goal which is sought once does not push out another's field.
const LEAST_FIELD_NODES: u32 = 64;
/// The finest grain that has a landmark. Nearer goals are quickly found afresh.
const FIRST_LANDMARK_GRAIN: u8 = 3;
/// How many grains have one.
const LANDMARK_COUNT: usize = 8;

/// The work that has gone into seeking each of the latest goals, with the latest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Demand {
    accounts: [Account; GOAL_COUNT],
    landmarks: [Option<Vec2>; LANDMARK_COUNT],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Account {
    goal: GoalHash,
    work: u32,
}

/// A hash of a root on some ground. Two that collide only get their fields sooner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct GoalHash(u32);

impl GoalHash {
    #[inline]
    pub(super) fn of(ground: GroundKey, root: Root) -> GoalHash {
        /// The odd number that is nearest to 2^64 over the golden ratio.
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

        let place = match root {
            Root::Node(node) => node.as_uvec2().to_array(),
            Root::Post(post) => post.centre.to_array().map(f32::to_bits),
        };
        let mut hash = ground.walls_version ^ ground.posts_version;
        for part in [ground.radius_bits.unwrap_or(0), ground.metric as u32, place[0], place[1]] {
            hash = (hash.rotate_left(u32::BITS) ^ u64::from(part)).wrapping_mul(MIXER);
        }
        GoalHash((hash >> u32::BITS) as u32)
    }
}

impl Demand {
    /// Where a far goal of some grain lately was, if that grain has landmarks.
    pub(super) fn landmark(&mut self, grain: u8) -> Option<&mut Option<Vec2>> {
        self.landmarks.get_mut(usize::from(grain.checked_sub(FIRST_LANDMARK_GRAIN)?))
    }

    /// Whether a goal has earned a field that reaches a seeker who is this many nodes away.
    #[inline]
    pub(super) fn has_earned_field(&self, goal: GoalHash, offset: IVec2) -> bool {
        let price = LEAST_FIELD_NODES + offset.length_squared() as u32;
        self.accounts.iter().find(|account| account.goal == goal).is_some_and(|account| account.work >= price)
    }

    /// Notes that a goal has been sought, with the nodes that were settled if that was by a search of its own.
    #[inline]
    pub(super) fn note(&mut self, goal: GoalHash, own_work: Option<u32>) {
        let place = self.accounts.iter().position(|account| account.goal == goal);
        let earlier_work = place.map_or(0, |place| self.accounts[place].work);
        let work = earlier_work.saturating_add(own_work.map_or(0, |work| work + OVERHEAD_NODES));
        self.accounts.copy_within(..place.unwrap_or(GOAL_COUNT - 1), 1);
        self.accounts[0] = Account { goal, work };
    }
}
