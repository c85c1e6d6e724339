//! What has been worked out of one ground's lattice.
//!
//! When a door opens or a pot is broken, the survey of the new ground begins as a copy of the old one's, and forgets
//! only the nodes near the change.

use super::ground::{Ground, GroundKey};
use super::lattice::Links;
use super::node_map::NodeMap;
use super::posts::Post;
use crate::cells::{cell_of, middle_of};
use glam::{IVec2, ivec2};
use wickmoor_quest::tables::{Solid, SolidShapes};

/// Nothing that is further than this from a body on a node has any bearing on that node or its links, in tiles.
///
/// It covers the way to a neighbour, the shift of both nodes, the widest slide between them and the longest push.
const INFLUENCE_TILES: f32 = 5.0;
/// With more changes than this, it is as quick to begin afresh.
const MAX_CHANGES: usize = 128;

/// What there is at a node.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Spot {
    #[default]
    Unknown,
    Closed,
    /// No shape or post is near enough to touch its half of any link.
    Roomy,
    /// The body stands at this shift from the node.
    Tight([i8; 2]),
}

/// The nodes and links that have been asked about, with the ground that they were worked out from.
#[derive(Default)]
pub(super) struct Survey {
    pub size: IVec2,
    pub spots: NodeMap<Spot>,
    pub links: NodeMap<Option<Links>>,
    key: Option<GroundKey>,
    cells: Vec<Solid>,
    shapes: SolidShapes,
    posts: Vec<Post>,
}

/// The nodes across and down a ground.
pub(super) fn size_of(ground: &Ground) -> IVec2 {
    let cells = ground.walls.size().max(IVec2::ONE);
    if ground.is_fine { cells * 2 + 1 } else { cells }
}

impl Survey {
    /// Forgets everything, and begins on another ground. A lattice of cells is too quickly made to be worth copying.
    pub(super) fn reset(&mut self, ground: &Ground) {
        self.size = size_of(ground);
        self.spots.reset(self.size);
        self.links.reset(self.size);
        self.key = ground.is_fine.then(|| ground.key());
        self.cells.clear();
        self.posts.clear();
        self.shapes = ground.walls.shapes().clone();
        if ground.is_fine {
            self.cells.extend_from_slice(ground.walls.grid().cells());
            self.posts.extend_from_slice(ground.posts.as_slice());
        }
    }

    /// Whether two surveys are for the same body on the same map, and so differ only in their cells and posts.
    pub(super) fn is_akin_to(&self, other: &Survey) -> bool {
        let Some((ours, theirs)) = self.key.zip(other.key) else { return false };
        let is_same_body = ours.radius_bits == theirs.radius_bits && ours.metric == theirs.metric;
        is_same_body && self.size == other.size && self.shapes == other.shapes
    }

    /// Takes over whatever still holds of a survey that is akin to this new one.
    pub(super) fn learn_from(&mut self, earlier: &Survey, ground: &Ground) {
        let width = ground.walls.size().x;
        let cell_pairs = (0..).zip(ground.walls.grid().cells().iter().zip(&earlier.cells));
        let changed_cells = cell_pairs.filter(|(_, (now, before))| now != before);
        let as_post = |place: i32| Post::new(middle_of(ivec2(place % width, place / width)), 0.5);
        let changes = changed_cells.map(|(place, _)| as_post(place)).chain(ground.posts.differences(&earlier.posts));
        if changes.clone().nth(MAX_CHANGES).is_some() {
            return;
        }
        self.spots.copy_from(&earlier.spots);
        self.links.copy_from(&earlier.links);
        for change in changes {
            let reach = change.radius + ground.radius + INFLUENCE_TILES;
            let low = cell_of((change.centre - reach) * 2.0).max(IVec2::ZERO);
            let high = cell_of((change.centre + reach) * 2.0).min(self.size - 1);
            for y in low.y..=high.y {
                for x in low.x..=high.x {
                    *self.spots.get_mut(ivec2(x, y)) = Spot::Unknown;
                    *self.links.get_mut(ivec2(x, y)) = None;
                }
            }
        }
    }
}
