//! Getting the hero from one place to another.

use super::{Driver, Halt};
use crate::survey::{Region, Survey};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{Stat, TICKS_PER_SECOND};
use wickmoor_sim::{ButtonDeed, Input, cell_of, middle_of};
use wickmoor_tilemap::DIRECTIONS;

/// The hero has passed a point, and has arrived at the last, when it is this many tiles from it.
const PASSING_TILES: f32 = 0.2;
const ARRIVAL_TILES: f32 = 0.05;
/// A hero who is further than this from the next point has been thrown off its way.
const STRAY_TILES: f32 = 1.8;
/// The ticks for which the hero may get no nearer to the next point.
const STUCK_TICKS: u32 = 45;
const MAX_FRESH_PLANS: usize = 12;
/// On slippery ground: the share of its speed that the hero keeps to, how hard it corrects, and the speed, in tiles a
/// second, at which it counts as having stopped.
const SLIPPERY_PACE: f32 = 0.6;
const SLIPPERY_CORRECTION: f32 = 6.0;
const STOPPED_SPEED: f32 = 0.15;
/// How hard the stick is pushed to turn on the spot.
const TURNING_PUSH: f32 = 0.25;
/// The ticks between two looks round for foes.
pub(super) const WATCHING_TICKS: u64 = 6;

/// How a stretch of walking has ended.
#[derive(PartialEq)]
pub(super) enum Walk {
    Arrived,
    /// The hero is stuck, or is far from its way.
    Strayed,
}

impl Driver<'_> {
    /// Brings the hero to a node of a survey's region.
    pub(super) fn go_to(&mut self, survey: &Survey, node: u32) -> Result<(), Halt> {
        if self.live.is_none() && !survey.is_hurried() && survey.region.contains(node) {
            self.world.put_hero(self.tables(), survey.region.position(node));
            // The room that it has come to must wake.
            if !self.tables()[self.world.stage().scene].rooms.is_empty() {
                self.idle();
            }
            return Ok(());
        }
        if self.live.is_some()
            && let Some(region) = survey.wary_region()
        {
            return self.walk_to(&region, node, true);
        }
        self.walk_to(&survey.region, node, !survey.region.contains(node))
    }

    /// Walks to a node, and plans afresh whenever that goes wrong.
    pub(super) fn walk_to(&mut self, region: &Region, node: u32, may_trespass: bool) -> Result<(), Halt> {
        let mut path = self.path(region, node, may_trespass);
        for _ in 0..MAX_FRESH_PLANS {
            if self.follow(&path.ok_or(Halt::Failed)?, !region.is_rough())? == Walk::Arrived {
                return Ok(());
            }
            self.wait_until_free()?;
            let survey = Survey::new(self.context, &self.world);
            let wary_region = self.live.as_ref().and_then(|_| survey.wary_region());
            path = self.path(wary_region.as_ref().unwrap_or(&survey.region), node, may_trespass || self.live.is_some());
        }
        Err(Halt::Failed)
    }

    fn path(&self, region: &Region, goal: u32, may_trespass: bool) -> Option<Vec<Vec2>> {
        let start = region.node_for(&self.world, self.world.hero().position())?;
        region.path_to(start, goal, may_trespass)
    }

    /// Walks through some points. Unless it `stops`, passing near the last is enough.
    pub(super) fn follow(&mut self, points: &[Vec2], stops: bool) -> Result<Walk, Halt> {
        if self.is_in_turns() {
            return self.step_along(points);
        }
        let mut next = 0;
        let mut least_gap = f32::INFINITY;
        let mut stuck_ticks = 0;
        while let Some(&point) = points.get(next) {
            let gap = self.world.hero().position().distance(point);
            let is_last = stops && next + 1 == points.len();
            let near_enough = if is_last { ARRIVAL_TILES } else { PASSING_TILES.max(self.stride() * 1.1) };
            let is_sliding = is_last && self.is_slippery() && self.world.hero().velocity.length() > STOPPED_SPEED;
            if gap <= near_enough && !is_sliding {
                next += 1;
                least_gap = f32::INFINITY;
                continue;
            }
            stuck_ticks = if gap < least_gap - 0.001 { 0 } else { stuck_ticks + 1 };
            least_gap = least_gap.min(gap);
            let is_watchful = self.world.ticks().is_multiple_of(WATCHING_TICKS);
            if gap > STRAY_TILES || stuck_ticks > STUCK_TICKS || (is_watchful && self.clear_way()?) {
                return Ok(Walk::Strayed);
            }
            self.act(Input::default().walking(self.push_towards(point, is_last)))?;
        }
        Ok(Walk::Arrived)
    }

    /// The tiles that the hero walks in a tick.
    fn stride(&self) -> f32 {
        let hero = self.world.hero();
        hero.stat(Stat::Speed).max(hero.velocity.length()).max(0.1) / TICKS_PER_SECOND as f32
    }

    fn is_slippery(&self) -> bool {
        let surface = self.world.stage().surface_at(self.tables(), cell_of(self.world.hero().position()));
        surface.slide_seconds.is_some()
            || self.world.hero_move(self.tables()).is_some_and(|walk| walk.glide_seconds > 0.0)
    }

    /// The push of the stick that leads to a point, and that ends there if the hero is to stop.
    fn push_towards(&self, point: Vec2, stops: bool) -> Vec2 {
        let hero = self.world.hero();
        let offset = point - hero.position();
        if !self.is_slippery() {
            return if stops { (offset / self.stride()).clamp_length_max(1.0) } else { offset.normalize_or_zero() };
        }
        let wished =
            if stops { offset.clamp_length_max(SLIPPERY_PACE) } else { offset.normalize_or_zero() * SLIPPERY_PACE };
        let present = hero.velocity / hero.stat(Stat::Speed).max(0.1);
        (wished + (wished - present) * SLIPPERY_CORRECTION).clamp_length_max(1.0)
    }

    fn step_along(&mut self, points: &[Vec2]) -> Result<Walk, Halt> {
        for &point in points {
            let step = cell_of(point) - cell_of(self.world.hero().position());
            if step.abs().max_element() > 1 || self.clear_way()? {
                return Ok(Walk::Strayed);
            }
            if step != IVec2::ZERO {
                self.tap(step, Input::default())?;
            }
            if cell_of(self.world.hero().position()) != cell_of(point) {
                return Ok(Walk::Strayed);
            }
        }
        Ok(Walk::Arrived)
    }

    /// In turns, takes one step with some buttons held, and waits for the next turn.
    pub(super) fn tap(&mut self, step: IVec2, buttons: Input) -> Result<(), Halt> {
        self.wait_until_free()?;
        self.act(buttons.walking(step.as_vec2()))?;
        self.act(buttons)?;
        self.wait_until_free()
    }

    /// In turns, lets a turn pass by stepping to a cell where nothing comes of it, or else by casting at nothing.
    pub(super) fn pass_turn(&mut self) -> Result<(), Halt> {
        let region = Survey::new(self.context, &self.world).region;
        let node = *region.nodes.first().ok_or(Halt::Failed)?;
        let is_quiet = |&direction: &usize| region.step(node, direction).is_some_and(|next| region.contains(next));
        if let Some(direction) = (0..DIRECTIONS.len()).find(is_quiet) {
            return self.tap(DIRECTIONS[direction], Input::default());
        }
        let is_free = |deed: &ButtonDeed| deed.is_ready && deed.ability.is_some() && deed.item.is_none();
        let deed = self.world.deeds(self.tables()).into_iter().find(is_free).ok_or(Halt::Failed)?;
        self.cast(deed, Vec2::ZERO)?;
        self.act(Input::default())?;
        self.wait_until_free()
    }

    /// Turns the hero on the spot. In turns it has to step away and back, unless something stops its step.
    pub(super) fn face(&mut self, facing: Vec2) -> Result<(), Halt> {
        self.wait_until_free()?;
        if facing == Vec2::ZERO || self.world.hero().facing.dot(facing) > 0.999 {
            return Ok(());
        }
        if !self.is_in_turns() {
            return self.act(Input::default().walking(facing * TURNING_PUSH));
        }
        let stage = self.world.stage();
        let cell = cell_of(self.world.hero().position());
        let step = (facing * 1.3).round().as_ivec2();
        let is_taken = |cell| stage.actors.iter().any(|actor| actor.position() == middle_of(cell) && !actor.is_aloft());
        if stage.walls.can_step(cell, -step) && !is_taken(cell - step) {
            self.tap(-step, Input::default())?;
        } else if stage.walls.can_step(cell, step) {
            return Ok(());
        }
        self.tap(step, Input::default())
    }
}
