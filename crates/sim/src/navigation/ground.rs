//! The scene as one body meets it: where it fits, and where it can walk straight.

use super::posts::{NO_POSTS, Post, Posts};
use super::search::Metric;
use crate::cells::{cell_of, middle_of};
use crate::stage::{Walls, wall_radius};
use glam::{IVec2, Vec2, ivec2};
use wickmoor_tilemap::Steps;

/// A wider body is planned for as if it had this radius.
const MAX_BODY_RADIUS: f32 = 8.0;
/// How far a body may overlap a post and still be said to pass it, in tiles.
const GRAZE_TILES: f32 = 0.01;
/// A body that is caught between two things is pushed out of each in turn, this many times.
const PUSH_ROUNDS: usize = 3;
/// The furthest that it is pushed.
const MAX_PUSH_TILES: f32 = 0.75;
/// The stride with which a slide is tried. It is about a tick's walk.
const STRIDE_TILES: f32 = 0.05;
/// A slide has stuck when a stride brings it less than this much nearer.
const LEAST_HEADWAY_TILES: f32 = 0.01;

/// What stands in the way of a body, and the manner in which its walks are measured.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(super) walls: &'a Walls,
    pub(super) posts: &'a Posts,
    pub(super) radius: f32,
    pub(super) metric: Metric,
    /// Whether cells are too coarse to plan with, so that there is a node every half tile.
    pub(super) is_fine: bool,
}

/// All that a lattice is worked out from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct GroundKey {
    pub walls_version: u64,
    pub posts_version: u64,
    /// The bits of the body's radius. On a lattice of cells every body fits alike, and there is none.
    pub radius_bits: Option<u32>,
    pub metric: Metric,
}

impl<'a> Ground<'a> {
    /// The ground of a walker in real time. One that passes through other bodies has no posts.
    pub(crate) fn in_real_time(walls: &'a Walls, posts: Option<&'a Posts>, radius: f32, steps: Steps) -> Ground<'a> {
        let posts = posts.unwrap_or(&NO_POSTS);
        let is_fine = walls.has_shapes() || !posts.is_empty();
        Ground { walls, posts, radius: radius.min(MAX_BODY_RADIUS), metric: Metric::of_walk(steps), is_fine }
    }

    /// The ground of a walker who goes from cell to cell.
    pub(crate) fn in_turns(walls: &'a Walls, posts: Option<&'a Posts>, steps: Steps) -> Ground<'a> {
        let posts = posts.unwrap_or(&NO_POSTS);
        Ground { walls, posts, radius: 0.0, metric: Metric::of_walk(steps), is_fine: false }
    }

    #[inline]
    pub(super) fn key(&self) -> GroundKey {
        GroundKey {
            walls_version: self.walls.version(),
            posts_version: self.posts.version(),
            radius_bits: self.is_fine.then_some(self.radius.to_bits()),
            metric: self.metric,
        }
    }

    /// Whether the body can walk a straight line. A post that stands on its far end is what it walks up to.
    pub(crate) fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let is_in_the_way = |post: Post| {
            let line = to - from;
            let share = (post.centre - from).dot(line) / line.length_squared();
            // A post that is passed nearest at either end is being left or approached, and not passed.
            let is_passed = share > 0.0 && share < 1.0;
            let room = post.radius + self.radius - GRAZE_TILES;
            is_passed && (from + line * share).distance_squared(post.centre) < room * room && !post.covers(to)
        };
        self.walls.is_clear(from, to, self.radius)
            && self.posts.find_along(from, to, self.radius, is_in_the_way).is_none()
    }

    /// Whether the body gets to a point near by if it heads straight for it, and slides round whatever it brushes.
    pub(super) fn can_slide(&self, from: Vec2, to: Vec2) -> bool {
        if self.is_clear(from, to) {
            return true;
        }
        let mut position = from;
        while position.distance(to) > STRIDE_TILES {
            let slid = self.walls.slide(position, (to - position).clamp_length_max(STRIDE_TILES), self.radius);
            let Some(next) = self.push_out(slid, 0.0) else { return false };
            // A body that has been pushed on further than it walked has been squeezed through something.
            if !(LEAST_HEADWAY_TILES..2.0 * STRIDE_TILES).contains(&(position.distance(to) - next.distance(to))) {
                return false;
            }
            position = next;
        }
        true
    }

    /// A position near to this one at which the body fits, with `margin` to spare if there is room.
    pub(super) fn push_out(&self, start: Vec2, margin: f32) -> Option<Vec2> {
        let mut position = start;
        for _ in 0..PUSH_ROUNDS {
            if let Some(post) = self.posts.find_near(position, self.radius + margin - GRAZE_TILES) {
                let away = (position - post.centre).try_normalize()?;
                position = post.centre + away * (post.radius + self.radius + margin);
            }
            position = self.walls.push_out(position, wall_radius(self.radius) + margin);
            if position.distance(start) > MAX_PUSH_TILES {
                return None;
            }
            if self.walls.fits(position, wall_radius(self.radius))
                && self.posts.find_near(position, self.radius - GRAZE_TILES).is_none()
            {
                return Some(position);
            }
        }
        None
    }

    /// Whether a shape or a post may be within `gap` of the body, when it stands at a position.
    pub(super) fn is_cluttered(&self, position: Vec2, gap: f32) -> bool {
        if self.walls.has_shapes() {
            // Each cell answers for half a tile all round it.
            let reach = (wall_radius(self.radius) + gap - 0.5).max(0.0);
            let first = cell_of(position - reach);
            let last = cell_of(position + reach);
            for y in first.y..=last.y {
                if (first.x..=last.x).any(|x| self.walls.has_shape_near(ivec2(x, y))) {
                    return true;
                }
            }
        }
        self.posts.find_near(position, self.radius + gap).is_some()
    }

    /// Whether one who goes from cell to cell can stand in this one.
    pub(super) fn is_cell_free(&self, cell: IVec2) -> bool {
        self.walls.can_stand_in(cell) && self.posts.find_near(middle_of(cell), 0.0).is_none()
    }
}
