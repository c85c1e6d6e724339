//! Finding the way: how many steps away a place is, and where a walker should head next.
//!
//! | Module | Job |
//! |---|---|
//! | `ground`, `posts` | What stands in the way of one body: the walls, and the actors that stand still |
//! | `lattice`, `survey`, `regions` | That ground as nodes and links, what is known of those, and the parts of it that are joined |
//! | `districts`, `network` | Quicker ways to show that two nodes are apart, or joined, than marking out a region |
//! | `search` | Distances from a goal, found only as far as they are asked for |
//! | `demand` | Whether a goal is wanted enough to have a distance field, which all who seek it then share |
//! | `cache` | The lattices and fields that are kept for next time |
//! | `route`, `steps`, `detour` | The questions that the rules ask |
//! | `footing` | A whole lattice, for the prover |
//!
//! The cache belongs to the thread and not to a world, so a world is cloned without it, and clones share it. All that
//! it holds is worked out from its key alone, and so it changes how soon an answer comes but never the answer.

mod cache;
mod demand;
mod detour;
mod districts;
mod footing;
mod ground;
mod lattice;
mod network;
mod node_map;
mod posts;
mod queue;
mod regions;
mod route;
mod search;
mod steps;
mod survey;

pub(crate) use demand::Demand;
pub(crate) use detour::detour;
pub use footing::Foothold;
pub(crate) use ground::Ground;
pub(crate) use posts::{Post, Posts};
pub(crate) use route::{Errand, cells_ahead, coarsest_grain, nearest_place, next_waypoint};
pub(crate) use steps::steps_between;

use serde::{Deserialize, Serialize};

/// What a stage keeps for its walkers. Their routes depend on it, so it is saved with the stage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wayfinding {
    pub posts: Posts,
    /// The first frame on which the posts are looked for again.
    pub next_survey_frame: u64,
    pub demand: Demand,
}
