//! The actors that stand still and cannot be pushed aside, which walkers plan to go round.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A larger body is planned for as if it had this radius, which bounds the work of going round it.
const MAX_RADIUS: f32 = 16.0;
/// The height of a band, in tiles.
const BAND_TILES: f32 = 4.0;

/// The body of one such actor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Post {
    pub centre: Vec2,
    pub radius: f32,
}

impl Post {
    pub(crate) fn new(centre: Vec2, radius: f32) -> Post {
        Post { centre, radius: radius.min(MAX_RADIUS) }
    }

    pub(super) fn covers(self, position: Vec2) -> bool {
        self.centre.distance_squared(position) < self.radius * self.radius
    }
}

/// A scene's posts, in bands from top to bottom and in each band from left to right.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Posts {
    list: Vec<Post>,
    largest_radius: f32,
    /// A hash of the list, which is 0 for an empty one.
    version: u64,
}

/// The posts of one who heeds none.
pub(super) static NO_POSTS: Posts = Posts { list: Vec::new(), largest_radius: 0.0, version: 0 };

impl Posts {
    /// Makes these the posts.
    pub(crate) fn replace(&mut self, posts: impl Iterator<Item = Post>) {
        self.list.clear();
        self.list.extend(posts);
        self.list.sort_unstable_by(listing_order);
        self.largest_radius = 0.0;
        self.version = 0;
        for post in &self.list {
            self.largest_radius = self.largest_radius.max(post.radius);
            let bytes = [post.centre.x, post.centre.y, post.radius].map(f32::to_le_bytes);
            self.version = xxh3_64_with_seed(bytes.as_flattened(), self.version);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub(super) fn as_slice(&self) -> &[Post] {
        &self.list
    }

    /// The posts that are only here, and those that are only in the list of some earlier posts.
    pub(super) fn differences<'a>(&'a self, earlier: &'a [Post]) -> impl Iterator<Item = Post> + Clone {
        let only_in = |list: &'a [Post], other: &'a [Post]| {
            list.iter().copied().filter(move |post| other.binary_search_by(|kept| listing_order(kept, post)).is_err())
        };
        only_in(&self.list, earlier).chain(only_in(earlier, &self.list))
    }

    /// A number that changes when the posts do.
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    /// The first post that `suits`, of those that come within `reach` of a line and perhaps of others.
    #[inline]
    pub(super) fn find_along(
        &self,
        from: Vec2,
        to: Vec2,
        reach: f32,
        mut suits: impl FnMut(Post) -> bool,
    ) -> Option<Post> {
        let margin = reach + self.largest_radius;
        let first_band = band_of(from.y.min(to.y) - margin).max(band_of(self.list.first()?.centre.y));
        let last_band = band_of(from.y.max(to.y) + margin).min(band_of(self.list.last()?.centre.y));
        for band in first_band..=last_band {
            let top = band as f32 * BAND_TILES;
            let [left, right] = span_between(from, to, top - margin, top + BAND_TILES + margin);
            let is_before = |post: &Post| (band_of(post.centre.y), post.centre.x) < (band, left - margin);
            for &post in &self.list[self.list.partition_point(is_before)..] {
                if band_of(post.centre.y) != band || post.centre.x > right + margin {
                    break;
                }
                if suits(post) {
                    return Some(post);
                }
            }
        }
        None
    }

    /// The first post whose edge is nearer to a position than `reach`.
    #[inline]
    pub(super) fn find_near(&self, position: Vec2, reach: f32) -> Option<Post> {
        self.find_along(position, position, reach, |post| Post { radius: post.radius + reach, ..post }.covers(position))
    }
}

fn listing_order(a: &Post, b: &Post) -> Ordering {
    let by_place = band_of(a.centre.y).cmp(&band_of(b.centre.y)).then(a.centre.x.total_cmp(&b.centre.x));
    by_place.then(a.centre.y.total_cmp(&b.centre.y)).then(a.radius.total_cmp(&b.radius))
}

#[inline]
fn band_of(y: f32) -> i32 {
    (y.max(0.0) / BAND_TILES) as i32
}

/// The least and the greatest x of the part of a line that lies between two heights.
#[inline]
fn span_between(from: Vec2, to: Vec2, top: f32, bottom: f32) -> [f32; 2] {
    let line = to - from;
    let mut ends = [from.x, to.x];
    if line.y.abs() > BAND_TILES {
        ends = [top, bottom].map(|y| from.x + line.x * ((y - from.y) / line.y).clamp(0.0, 1.0));
    }
    [ends[0].min(ends[1]), ends[0].max(ends[1])]
}
