//! Finding who is near, and keeping bodies apart.

use super::walls::girth;
use crate::actor::Actor;
use crate::stage::HERO;
use crate::world::{Tick, World};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::*;

/// A bucket's side, in tiles.
const BUCKET: f32 = 2.0;
/// In a heap of thousands, each is pushed by only this many from a bucket, so the work stays linear.
const MAX_JOSTLERS: usize = 24;
const END: u32 = u32::MAX;

/// Actors sorted into squares, as linked lists.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    size: IVec2,
    first: Vec<u32>,
    next: Vec<u32>,
    /// So that emptying them costs no more on a larger map.
    used: Vec<u32>,
    largest: f32,
}

impl Crowd {
    pub(crate) fn clear(&mut self) {
        self.reset(IVec2::ZERO);
    }

    fn reset(&mut self, size: IVec2) {
        (self.size, self.largest) = (size, 0.0);
        self.used.drain(..).for_each(|bucket| self.first[bucket as usize] = END);
        self.first.resize(size.element_product() as usize, END);
        self.next.clear();
    }

    fn bucket(&self, at: Vec2) -> IVec2 {
        (at / BUCKET).as_ivec2().min(self.size - 1).max(IVec2::ZERO)
    }

    pub(crate) fn add(&mut self, n: usize, at: Vec2, size: f32) {
        let bucket = self.bucket(at);
        let bucket = bucket.y * self.size.x + bucket.x;
        if let Some(first) = self.first.get_mut(bucket as usize) {
            self.used.push(bucket as u32);
            self.next.resize(n, END);
            self.next.push(std::mem::replace(first, n as u32));
            self.largest = self.largest.max(size);
        }
    }

    /// Visits at least everyone whose body comes within `reach` of `at`.
    pub(crate) fn near(&self, at: Vec2, reach: f32, visit: impl FnMut(usize)) {
        self.some_near(at, reach, usize::MAX, visit);
    }

    fn some_near(&self, at: Vec2, reach: f32, most_in_a_bucket: usize, mut visit: impl FnMut(usize)) {
        let (low, high) = (self.bucket(at - reach - self.largest), self.bucket(at + reach + self.largest));
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let mut n = self.first.get((y * self.size.x + x) as usize).copied().unwrap_or(END);
                for _ in 0..most_in_a_bucket {
                    if n == END {
                        break;
                    }
                    visit(n as usize);
                    n = self.next[n as usize];
                }
            }
        }
    }
}

impl World {
    pub(crate) fn nearest_enemy(
        &self,
        at: Vec2,
        range: f32,
        side: Option<SideId>,
        suits: impl Fn(&Actor) -> bool,
    ) -> Option<usize> {
        let mut best = (range * range, usize::MAX);
        self.scratch.crowd.near(at, range, |n| {
            let actor = &self.stage.actors[n];
            let rank = (actor.at.distance_squared(at), n);
            if rank < best && actor.is_enemy_of(side) && suits(actor) {
                best = rank;
            }
        });
        (best.1 != usize::MAX).then_some(best.1)
    }

    /// Call whenever actors have moved, or have left the list.
    pub(crate) fn gather_crowd(&mut self, q: &Tables) {
        let crowd = &mut self.scratch.crowd;
        crowd.reset(self.stage.walls.size() / BUCKET as i32 + 1);
        for (n, actor) in self.stage.actors.iter().enumerate() {
            crowd.add(n, actor.at, q[actor.kind].size);
        }
    }
}

impl Tick<'_> {
    pub(crate) fn gather_crowd(&mut self) {
        self.w.gather_crowd(self.q);
    }

    /// A summon and its owner pass through each other, so it can never block a doorway.
    pub(super) fn jostle(&mut self) {
        let mut moved = false;
        for n in HERO..self.w.stage.actors.len() {
            let (stage, me) = (&self.w.stage, &self.w.stage.actors[n]);
            let kind = &self.q[me.kind];
            if !matches!(kind.body, Body::Walks | Body::Movable) || !me.is_alive() {
                continue;
            }
            let mut push = Vec2::ZERO;
            self.w.scratch.crowd.some_near(me.at, kind.size, MAX_JOSTLERS, |k| {
                let (other, theirs) = (&stage.actors[k], &self.q[stage.actors[k].kind]);
                let overlap = kind.size + theirs.size - me.at.distance(other.at);
                let kin = me.summoned && me.owner == Some(other.id) || other.summoned && other.owner == Some(me.id);
                if overlap > 0.0 && k != n && theirs.body.takes_room() && other.is_alive() && !kin {
                    let share = if theirs.body == Body::Fixed { 1.0 } else { theirs.size / (kind.size + theirs.size) };
                    // A little to one side, so that walking dead at a post still gets round it.
                    let away = (me.at - other.at).normalize_or(Vec2::from_angle(n as f32));
                    push += (away + away.perp() * 0.05) * overlap * share;
                }
            });
            if push != Vec2::ZERO {
                self.w.stage.actors[n].at = stage.slide(me.at, push, kind.size);
                moved = true;
            }
        }
        if moved {
            self.gather_crowd();
        }
    }

    /// Sends `touch` to whatever the hero is touching, with no wall between.
    pub(crate) fn touch_hero(&mut self) {
        const SKIN: f32 = 0.05;
        let (at, size) = (self.w.stage.hero().at, self.q[self.w.stage.hero().kind].size);
        for n in HERO + 1..self.w.stage.actors.len() {
            let actor = &self.w.stage.actors[n];
            let is_far = (actor.at - at).abs().max_element() > size + self.w.scratch.crowd.largest + 1.0;
            let is_at_body = !is_far && actor.at.distance(at) < size + self.q[actor.kind].size + SKIN;
            // In turns, a tile is touched by stepping into it.
            let is_at_tiles =
                actor.block.is_some_and(|block| !self.scene().turns && block.distance(at) < girth(size) + SKIN);
            if (is_at_body || is_at_tiles) && actor.is_alive() && self.w.stage.reaches(at, actor) {
                self.tell(n, EventId::TOUCH, Some(HERO));
            }
        }
    }
}
