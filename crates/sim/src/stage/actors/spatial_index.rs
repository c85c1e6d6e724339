//! A grid of buckets, for finding the bodies near a position, and the nearest body of some sort.

use glam::{IVec2, Vec2, ivec2};

/// Positions are rounded to this many parts of a tile.
const UNITS_PER_TILE: f32 = 64.0;
/// The side of a bucket is 2 to this power, in units, which is two tiles.
const BUCKET_BITS: u32 = 7;
/// The units by which rounding two positions may lengthen the gap between them.
const ROUNDING_UNITS: i32 = 2;
/// The least number of buckets for each body, and the fewest along a side.
const BUCKETS_PER_BODY: usize = 8;
const MIN_SIDE: usize = 16;
/// The end of a linked list.
const NO_BODY: u32 = u32::MAX;

/// A set of sorts of body, one to a bit. Sorts may share a bit, which only makes a search look at more.
pub(super) type Tags = u64;

/// Bodies sorted into square buckets, each bucket a doubly linked list.
///
/// The grid wraps round at its edges, so its size depends on the number of bodies and not on the map. A bucket may
/// therefore also hold bodies that are far away. A body is known by the order in which it was pushed.
#[derive(Clone, Debug)]
pub(super) struct SpatialIndex {
    /// The buckets along a side, which is a power of two.
    side: i32,
    /// The first body in each bucket.
    heads: Vec<u32>,
    /// One for each body.
    links: Vec<Link>,
    /// A quadtree over the buckets, level by level from its root. Each node has the tags of all the bodies in it.
    nodes: Vec<Tags>,
    largest_radius: f32,
}

/// A body's bucket, and its neighbours in that bucket's list.
#[derive(Clone, Copy, Debug)]
struct Link {
    bucket: IVec2,
    previous: u32,
    next: u32,
    tags: Tags,
}

/// A search for the nearest body that has one of some tags.
struct Search<Visit> {
    position_in_units: IVec2,
    tags: Tags,
    /// The square of the distance, in tiles, beyond which nothing is of interest.
    range_squared: f32,
    visit: Visit,
}

impl Default for SpatialIndex {
    fn default() -> SpatialIndex {
        SpatialIndex::with_room_for(0)
    }
}

impl SpatialIndex {
    pub(super) fn with_room_for(body_count: usize) -> SpatialIndex {
        let side = ((body_count * BUCKETS_PER_BODY).isqrt() + 1).next_power_of_two().max(MIN_SIDE);
        SpatialIndex {
            side: side as i32,
            heads: vec![NO_BODY; side * side],
            links: Vec::new(),
            nodes: vec![0; first_node_of_level(2 * side as i32)],
            largest_radius: 0.0,
        }
    }

    /// Whether the grid is the right size for this many bodies. Any size gives the right answers.
    pub(super) fn suits(&self, body_count: usize) -> bool {
        /// It is remade smaller only when it is this many times too large, so that it is not remade to and fro.
        const SLACK: usize = 32;

        let wanted = body_count * BUCKETS_PER_BODY;
        wanted <= self.heads.len() && self.heads.len() <= (wanted * SLACK).max(MIN_SIDE * MIN_SIDE * SLACK)
    }

    /// Empties the index. Only the buckets in use are touched.
    pub(super) fn clear(&mut self) {
        while let Some(link) = self.links.pop() {
            *self.head_mut(link.bucket) = NO_BODY;
            for node in nodes_above(self.side, link.bucket) {
                if std::mem::take(&mut self.nodes[node]) == 0 {
                    break;
                }
            }
        }
        self.largest_radius = 0.0;
    }

    pub(super) fn push(&mut self, position: Vec2, radius: f32, tags: Tags) {
        let link = self.link_first(self.links.len(), self.bucket_at(position), tags);
        self.links.push(link);
        self.largest_radius = self.largest_radius.max(radius);
    }

    #[inline]
    pub(super) fn relocate(&mut self, body: usize, position: Vec2) {
        let bucket = self.bucket_at(position);
        let link = &self.links[body];
        if link.bucket != bucket {
            self.relink(body, bucket, link.tags);
        }
    }

    pub(super) fn retag(&mut self, body: usize, tags: Tags) {
        self.relink(body, self.links[body].bucket, tags);
    }

    /// Visits once each body that could come within `reach` of a position.
    #[inline]
    pub(super) fn visit_near(&self, position: Vec2, reach: f32, mut visit: impl FnMut(usize)) {
        let low = to_units(position - reach - self.largest_radius) >> BUCKET_BITS;
        let high = (to_units(position + reach + self.largest_radius) >> BUCKET_BITS).min(low + self.side - 1);
        for y in low.y..high.y + 1 {
            for x in low.x..high.x + 1 {
                for body in self.bodies_in(ivec2(x, y) & (self.side - 1)) {
                    visit(body);
                }
            }
        }
    }

    /// The bodies in the bucket that holds a position.
    #[inline]
    pub(super) fn bodies_beside(&self, position: Vec2) -> impl Iterator<Item = usize> {
        self.bodies_in(self.bucket_at(position))
    }

    /// Visits every body with one of `tags` that could be within `range` of a position, nearer ones mostly first.
    ///
    /// Each visit returns the square of the range that is still of interest, which may have shrunk.
    #[inline]
    pub(super) fn visit_nearest(&self, position: Vec2, range: f32, tags: Tags, visit: impl FnMut(usize) -> f32) {
        // It begins at the finest level of which two nodes each way cover the range.
        let range_in_units = ((range * UNITS_PER_TILE) as u32).min((self.side as u32) << BUCKET_BITS);
        let range_in_units = range_in_units + ROUNDING_UNITS as u32;
        let top_bits = self.side.ilog2() - 1 + BUCKET_BITS;
        let node_bits = (2 * range_in_units).next_power_of_two().ilog2().clamp(BUCKET_BITS, top_bits);
        let position_in_units = to_units(position) & ((self.side << BUCKET_BITS) - 1);
        let corner = (position_in_units - range_in_units as i32) >> node_bits;
        let mut search = Search { position_in_units, tags, range_squared: range * range, visit };
        self.search_four_nodes(&mut search, node_bits, corner);
    }

    /// Searches a square of four nodes, each 2 to the power of `node_bits` units wide.
    fn search_four_nodes(&self, search: &mut Search<impl FnMut(usize) -> f32>, node_bits: u32, corner: IVec2) {
        let level_side = self.side >> (node_bits - BUCKET_BITS);
        let columns = nearer_first(search.position_in_units.x, corner.x, level_side, node_bits);
        let rows = nearer_first(search.position_in_units.y, corner.y, level_side, node_bits);
        for (y, gap_down_squared) in rows {
            for (x, gap_across_squared) in columns {
                let node = ivec2(x, y);
                let has_tags = self.nodes[node_at(level_side, node)] & search.tags != 0;
                if !has_tags || gap_across_squared + gap_down_squared > search.range_squared {
                    continue;
                }
                if node_bits > BUCKET_BITS {
                    self.search_four_nodes(search, node_bits - 1, node * 2);
                    continue;
                }
                for body in self.bodies_in(node) {
                    if self.links[body].tags & search.tags != 0 {
                        search.range_squared = (search.visit)(body);
                    }
                }
            }
        }
    }

    #[inline]
    fn bodies_in(&self, bucket: IVec2) -> impl Iterator<Item = usize> {
        let mut next = self.heads[(bucket.y * self.side + bucket.x) as usize];
        std::iter::from_fn(move || {
            let body = next as usize;
            next = self.links.get(body)?.next;
            Some(body)
        })
    }

    #[inline]
    fn bucket_at(&self, position: Vec2) -> IVec2 {
        (to_units(position) >> BUCKET_BITS) & (self.side - 1)
    }

    fn head_mut(&mut self, bucket: IVec2) -> &mut u32 {
        &mut self.heads[(bucket.y * self.side + bucket.x) as usize]
    }

    #[inline(never)]
    fn relink(&mut self, body: usize, bucket: IVec2, tags: Tags) {
        self.unlink(self.links[body]);
        self.links[body] = self.link_first(body, bucket, tags);
    }

    /// Puts a body at the head of a bucket's list, and returns the link that the body must be given.
    fn link_first(&mut self, body: usize, bucket: IVec2, tags: Tags) -> Link {
        let next = std::mem::replace(self.head_mut(bucket), body as u32);
        if next != NO_BODY {
            self.links[next as usize].previous = body as u32;
        }
        for node in nodes_above(self.side, bucket) {
            if self.nodes[node] & tags == tags {
                break;
            }
            self.nodes[node] |= tags;
        }
        Link { bucket, previous: NO_BODY, next, tags }
    }

    fn unlink(&mut self, link: Link) {
        if link.previous == NO_BODY {
            *self.head_mut(link.bucket) = link.next;
        } else {
            self.links[link.previous as usize].next = link.next;
        }
        if link.next != NO_BODY {
            self.links[link.next as usize].previous = link.previous;
        }
        self.drop_tags(link.bucket, link.tags);
    }

    /// Takes the tags of a body that has left a bucket off each node in which no other body has them.
    fn drop_tags(&mut self, bucket: IVec2, mut lost: Tags) {
        for body in self.bodies_in(bucket) {
            lost &= !self.links[body].tags;
            if lost == 0 {
                return;
            }
        }
        let mut level_side = self.side;
        let mut node = bucket;
        while level_side > 1 && lost != 0 {
            self.nodes[node_at(level_side, node)] &= !lost;
            for sibling in [node ^ IVec2::X, node ^ IVec2::Y, node ^ IVec2::ONE] {
                lost &= !self.nodes[node_at(level_side, sibling)];
            }
            level_side /= 2;
            node /= 2;
        }
    }
}

#[inline]
fn to_units(position: Vec2) -> IVec2 {
    (position * UNITS_PER_TILE).as_ivec2()
}

/// The number of nodes in all the levels above the one that is `level_side` nodes wide.
#[inline]
fn first_node_of_level(level_side: i32) -> usize {
    (level_side as usize).pow(2) / 3
}

#[inline]
fn node_at(level_side: i32, node: IVec2) -> usize {
    first_node_of_level(level_side) + (node.y * level_side + node.x) as usize
}

/// A bucket's own node, and then each that holds it. The root is left out, since no search begins there.
fn nodes_above(side: i32, bucket: IVec2) -> impl Iterator<Item = usize> {
    (0..side.ilog2()).map(move |height| node_at(side >> height, bucket >> height))
}

/// Along one axis, a node and the next, each with the square of the least distance in tiles from a position to it.
#[inline]
fn nearer_first(position_in_units: i32, first_node: i32, level_side: i32, node_bits: u32) -> [(i32, f32); 2] {
    let period = level_side << node_bits;
    let half_width = 1 << (node_bits - 1);
    let with_gap = |node: i32| {
        let ahead = ((node << node_bits) + half_width - position_in_units) & (period - 1);
        let gap = (ahead.min(period - ahead) - half_width - ROUNDING_UNITS).max(0) as f32 / UNITS_PER_TILE;
        (node & (level_side - 1), gap * gap)
    };
    let first = with_gap(first_node);
    let second = with_gap(first_node + 1);
    if first.1 <= second.1 { [first, second] } else { [second, first] }
}
