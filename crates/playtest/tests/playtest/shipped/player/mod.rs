//! Scripted players, which show that a scene can be won, but not how hard it is.
//!
//! They see the whole world and may try the future on a copy, but act only through `Input`. This file has walking,
//! dodging and fighting, and `trials` plays the trials.

mod trials;

use super::setup::{HOUND, SPARK, SUNFALL, WARD, WISP};
use crate::harness::*;
use wickmoor_quest::tables::Body;
use wickmoor_tilemap::{Steps, shortest_walk};

/// Every ability but the flare, which is always held, in the order that they are worth casting.
pub(super) const ALL_SIX: &[u8] = &[WARD, HOUND, SUNFALL, SPARK, WISP];

const EIGHT_DIRECTIONS: [IVec2; 8] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)];

impl Play {
    /// The cells of the hero's shortest walk to a point, with both its ends.
    pub(super) fn path_to(&self, goal: Vec2, steps: Steps) -> Option<Vec<IVec2>> {
        self.stage().walls.path(cell_of(self.hero().position()), cell_of(goal), steps)
    }

    /// The direction of the shortest walk to a goal that keeps off certain points.
    fn direction_avoiding(&self, goal: Vec2, is_avoided: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let position = self.hero().position();
        let ends = [cell_of(position), cell_of(goal)];
        let is_usable = |cell| ends.contains(&cell) || self.stage().walls.is_open(cell) && !is_avoided(middle_of(cell));
        let path = shortest_walk(cell_of(position), cell_of(goal), Steps::Diagonal, is_usable)?;
        let next = if path.len() > 2 { middle_of(path[1]) } else { goal };
        Some((next - position).normalize_or_zero())
    }

    /// The direction to a goal, round fixed actors if that can be done.
    pub(super) fn direction_to(&self, goal: Vec2) -> Vec2 {
        let tables = self.tables();
        let posts: Vec<&Actor> =
            self.stage().actors.iter().filter(|actor| tables[actor.kind].body == Body::Fixed).collect();
        let is_by_post =
            |point| posts.iter().any(|post| post.position().distance(point) < tables[post.kind].radius + 0.3);
        self.direction_avoiding(goal, is_by_post)
            .or_else(|| self.direction_avoiding(goal, |_| false))
            .unwrap_or((goal - self.hero().position()).normalize_or_zero())
    }

    /// Walks until the hero is this near to a goal, or has left the scene.
    #[track_caller]
    pub(super) fn walk_to(&mut self, goal: Vec2, within_tiles: f32) {
        let scene = self.stage().scene;
        for _ in 0..1500 {
            if self.distance_from_hero(goal) <= within_tiles || self.stage().scene != scene {
                return;
            }
            self.hold(idle().walking(self.direction_to(goal)), 2);
        }
        panic!("stuck at {} on the way to {goal}", self.hero().position());
    }

    /// How many of the next ticks are left when walking one way first gets the hero hurt. With no harm it is 0.
    fn danger_of(&self, direction: Vec2, foresight_ticks: u32) -> u32 {
        let mut world = self.world.clone();
        let mut events = Vec::new();
        for tick in 0..foresight_ticks {
            world.step(&self.quest, idle().walking(direction), &mut events);
            if world.hero().health < self.hero().health {
                return foresight_ticks - tick;
            }
        }
        0
    }

    /// The wished direction if that is safe for a while, and otherwise the direction that fares best.
    fn safest_direction(&self, wish: Vec2, foresight_ticks: u32) -> Vec2 {
        if self.danger_of(wish, foresight_ticks) == 0 {
            return wish;
        }
        let mut directions = vec![Vec2::ZERO];
        directions.extend(EIGHT_DIRECTIONS.map(|direction| direction.as_vec2().normalize()));
        let rank =
            |direction: &Vec2| (self.danger_of(*direction, foresight_ticks), (direction.distance(wish) * 100.0) as u32);
        directions.into_iter().min_by_key(rank).unwrap()
    }

    /// Whether an ability is ready, and this is a good moment for it.
    fn is_worth_casting(&self, slot: u8) -> bool {
        let hotbar = self.hud().hotbar;
        let ability = &hotbar[usize::from(slot)];
        let is_ready = ability.is_learned && ability.is_affordable && ability.cooldown_left == 0.0;
        match slot {
            WARD => is_ready && self.hero().health < 70.0,
            WISP => is_ready && self.hero().light > 55.0,
            _ => is_ready,
        }
    }

    /// A few ticks of fighting with the flare and these slots, or of walking to `onward` if nobody is left.
    pub(super) fn fight(&mut self, slots: &[u8], onward: Vec2) {
        let mut enemies = [self.all("mob"), self.all("cap")].concat();
        if enemies.is_empty() {
            enemies = self.all("snuffer");
        }
        let nearest = enemies.into_iter().min_by_key(|enemy| (self.distance_from_hero(enemy.position()) * 10.0) as u32);
        let Some(enemy) = nearest else {
            self.hold(idle().walking(self.direction_to(onward)), 4);
            return;
        };
        let is_close = self.distance_from_hero(enemy.position()) < 1.4 + self.tables()[enemy.kind].radius;
        let wish = if is_close { Vec2::ZERO } else { self.direction_to(enemy.position()) };
        let mut input =
            idle().walking(self.safest_direction(wish, 44)).aiming(enemy.position()).holding(Button::Action);
        if let Some(&slot) = slots.iter().find(|&&slot| self.is_worth_casting(slot)) {
            input = input.pressing(Button::Slot(slot));
        }
        self.hold(input, 6);
    }

    /// Fights where the hero stands, until something holds.
    #[track_caller]
    pub(super) fn fight_until(&mut self, is_done: impl Fn(&Play) -> bool) {
        let post = self.hero().position();
        for _ in 0..3000 {
            if is_done(self) {
                return;
            }
            self.fight(ALL_SIX, post);
        }
        panic!("the fight is still on at {}", self.hero().position());
    }

    /// Presses on through every speech and script, until something holds.
    #[track_caller]
    pub(super) fn read_until(&mut self, is_done: impl Fn(&Play) -> bool) {
        for _ in 0..600 {
            if is_done(self) {
                return;
            }
            if self.world.has_panel() {
                self.press(Button::Talk);
            }
            self.wait(10);
        }
        panic!("it is still {} in {}", self.scene_state(), self.scene_name());
    }
}
