//! A uniform grid of buckets, for finding the bodies near a position.

use glam::{IVec2, Vec2};

/// The side of a bucket, in tiles.
const BUCKET_SIDE: f32 = 2.0;
/// The end of a linked list.
const NO_BODY: u32 = u32::MAX;

/// Bodies sorted into square buckets, each bucket a doubly linked list with its latest arrival first.
///
/// A body is known by the order in which it was pushed. One that is off the map is in the nearest bucket.
#[derive(Clone, Debug)]
pub(super) struct SpatialIndex {
    size_in_buckets: IVec2,
    /// The first body in each bucket.
    heads: Vec<u32>,
    /// One for each body.
    links: Vec<Link>,
    largest_radius: f32,
}

/// A body's bucket, and its neighbours in that bucket's list.
#[derive(Clone, Copy, Debug)]
struct Link {
    bucket: u32,
    previous: u32,
    next: u32,
}

impl Default for SpatialIndex {
    fn default() -> SpatialIndex {
        SpatialIndex { size_in_buckets: IVec2::ONE, heads: vec![NO_BODY], links: Vec::new(), largest_radius: 0.0 }
    }
}

impl SpatialIndex {
    /// Empties the index and sizes it for a map. Only buckets in use are touched, so a larger map costs no more.
    pub(super) fn clear(&mut self, map_size: IVec2) {
        for link in self.links.drain(..) {
            self.heads[link.bucket as usize] = NO_BODY;
        }
        self.size_in_buckets = map_size / BUCKET_SIDE as i32 + 1;
        self.heads.resize(self.size_in_buckets.element_product() as usize, NO_BODY);
        self.largest_radius = 0.0;
    }

    #[inline]
    pub(super) fn push(&mut self, position: Vec2, radius: f32) {
        let link = self.link_first(self.links.len() as u32, self.bucket_at(position));
        self.links.push(link);
        self.largest_radius = self.largest_radius.max(radius);
    }

    #[inline]
    pub(super) fn relocate(&mut self, body: usize, position: Vec2) {
        let bucket = self.bucket_at(position);
        let link = self.links[body];
        if link.bucket != bucket {
            self.unlink(link);
            self.links[body] = self.link_first(body as u32, bucket);
        }
    }

    /// Visits the first `most_per_bucket` bodies of each bucket that could hold one within `reach` of a position.
    #[inline]
    pub(super) fn visit_near(&self, position: Vec2, reach: f32, most_per_bucket: usize, mut visit: impl FnMut(usize)) {
        let low = self.coordinates_at(position - reach - self.largest_radius);
        let high = self.coordinates_at(position + reach + self.largest_radius);
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let mut body = self.heads[(y * self.size_in_buckets.x + x) as usize];
                let mut visited = 0;
                while body != NO_BODY && visited < most_per_bucket {
                    visit(body as usize);
                    body = self.links[body as usize].next;
                    visited += 1;
                }
            }
        }
    }

    #[inline]
    fn coordinates_at(&self, position: Vec2) -> IVec2 {
        (position / BUCKET_SIDE).as_ivec2().min(self.size_in_buckets - 1).max(IVec2::ZERO)
    }

    #[inline]
    fn bucket_at(&self, position: Vec2) -> u32 {
        let coordinates = self.coordinates_at(position);
        (coordinates.y * self.size_in_buckets.x + coordinates.x) as u32
    }

    /// Puts a body at the head of a bucket's list, and returns the link that the body must be given.
    #[inline]
    fn link_first(&mut self, body: u32, bucket: u32) -> Link {
        let next = self.heads[bucket as usize];
        if next != NO_BODY {
            self.links[next as usize].previous = body;
        }
        self.heads[bucket as usize] = body;
        Link { bucket, previous: NO_BODY, next }
    }

    fn unlink(&mut self, link: Link) {
        if link.previous == NO_BODY {
            self.heads[link.bucket as usize] = link.next;
        } else {
            self.links[link.previous as usize].next = link.next;
        }
        if link.next != NO_BODY {
            self.links[link.next as usize].previous = link.previous;
        }
    }
}
