//! Entering, winning and leaving the trials.

use crate::harness::*;
use std::collections::VecDeque;
use wickmoor_tilemap::Grid;

/// The steps to a cell that cannot be reached.
const UNREACHED: u32 = u32::MAX;
const ARROW_FLIGHT_SECONDS: f32 = 0.45;
const TICKS_BETWEEN_ARROWS: u64 = 31;

impl Play {
    /// Goes from the village into a trial, by way of whoever keeps it, and past its introduction.
    pub(crate) fn enter_trial(&mut self, trial: &str) {
        if trial == "archery" {
            self.walk_to(self.marker("range-road"), 0.0);
            return;
        }
        let (marker, answer) = match trial {
            "fortress" => ("at-herald", "Enter"),
            "maze" => ("at-fish", "Dive in"),
            "house" => ("at-house", "Go in"),
            _ => ("at-crypt", "Go down"),
        };
        // A passing villager may answer instead.
        while !self.world.has_panel() {
            self.walk_to(self.marker("square"), 1.0);
            self.walk_to(self.marker(marker), 0.9);
            self.press(Button::Talk);
            self.read_until(|play| !play.world.has_panel() || !play.choices().is_empty());
        }
        self.choose(answer);
        self.wait_until(SECOND, |play| play.scene_name() == trial);
        self.choose("Start");
    }

    /// Goes from a trial's end screen back to the village.
    pub(crate) fn leave_trial(&mut self) {
        self.choose("Leave");
        self.wait_until(SECOND, |play| play.scene_name() == "village");
    }

    /// Plays the open trial for a medal, and retries if it must. Only the bot can win the crypt, so that is skipped.
    pub(crate) fn win_trial(&mut self) {
        for _ in 0..10 {
            match self.scene_name() {
                "archery" => self.shoot_targets(0),
                "fortress" => self.dodge_scythes(20),
                "maze" => self.gather_eggs(8),
                "house" => self.banish_ghosts(0),
                _ => self.press(Button::Skip),
            }
            self.wait_until(120 * SECOND, |play| !play.is_playing());
            if self.world.outcome() == Outcome::Won {
                return;
            }
            self.press(Button::Retry);
        }
        panic!("{} was lost ten times", self.scene_name());
    }

    pub(crate) fn start_archery(&mut self) {
        if self.scene_state() == "exploring" {
            self.walk_to(self.the("villager").position(), 1.2);
            self.press(Button::Talk);
            self.choose("Start");
        }
        self.wait_until(SECOND, |play| play.is_in(play.hero(), "aiming"));
    }

    /// Stands in the middle, wastes some arrows, and then shoots only when the arrow will hit.
    pub(crate) fn shoot_targets(&mut self, mut arrows_to_waste: u32) {
        self.start_archery();
        let mut ready_tick = 0;
        while self.is_playing() {
            let target = self.the("roundel");
            let landing_x = target.position().x + target.velocity.x * ARROW_FLIGHT_SECONDS;
            let miss = landing_x - self.hero().position().x;
            let is_worth_a_try = miss.abs() < 0.8 && self.stage().time_ticks >= ready_tick;
            let is_wasting = arrows_to_waste > 0;
            let is_lined_up = if is_wasting { miss.abs() > 3.0 } else { is_worth_a_try && self.would_hit() };
            let to_post = self.marker("line").x - self.hero().position().x;
            let mut input = if is_lined_up { idle() } else { walk(to_post * 3.0, 0.0) };
            if is_lined_up && self.stage().time_ticks >= ready_tick {
                ready_tick = self.stage().time_ticks + TICKS_BETWEEN_ARROWS;
                arrows_to_waste = arrows_to_waste.saturating_sub(1);
                input = input.pressing(Button::Action);
            }
            self.step(input);
        }
    }

    /// Whether an arrow that was loosed now would score.
    fn would_hit(&self) -> bool {
        let mut world = self.world.clone();
        world.step(&self.quest, idle().pressing(Button::Action), &mut Vec::new());
        for _ in 0..TICKS_BETWEEN_ARROWS {
            world.step(&self.quest, idle(), &mut Vec::new());
        }
        world.variable(&self.quest, "hits") > Some(self.variable("hits"))
    }

    /// Dodges near the middle of the yard, until the trial has lasted this long.
    pub(crate) fn dodge_scythes(&mut self, seconds: u32) {
        while self.is_playing() && self.stage().time_ticks < u64::from(seconds * SECOND) {
            let to_middle = self.marker("middle") - self.hero().position();
            let wish = if to_middle.length() > 4.0 { to_middle.normalize() } else { Vec2::ZERO };
            self.hold(idle().walking(self.safest_direction(wish, 32)), 6);
        }
    }

    /// The steps from the nearest start to every cell. `can_enter` is asked about a cell and the steps to it.
    fn steps_from(&self, starts: &[Vec2], can_enter: impl Fn(IVec2, u32) -> bool) -> Grid<u32> {
        let walls = &self.stage().walls;
        let mut steps_by_cell = Grid::from_fn(walls.size(), |_| UNREACHED);
        let mut queue: VecDeque<(IVec2, u32)> = starts.iter().map(|&start| (cell_of(start), 0)).collect();
        while let Some((cell, steps)) = queue.pop_front() {
            let is_new = steps_by_cell.get(cell) == Some(UNREACHED);
            if walls.is_open(cell) && is_new && (steps == 0 || can_enter(cell, steps)) {
                steps_by_cell.set(cell, steps);
                queue.extend([IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].map(|direction| (cell + direction, steps + 1)));
            }
        }
        steps_by_cell
    }

    /// Swims to this many eggs and then home. With nothing that it can reach ahead of the sharks, it flees them.
    pub(crate) fn gather_eggs(&mut self, egg_count: u32) {
        while self.is_playing() && self.stage().time_ticks < u64::from(600 * SECOND) {
            let from_sharks = self.steps_from(&self.positions("shark"), |_, _| true);
            let is_safe = |cell, steps: u32| from_sharks.get(cell).unwrap() > steps.min(14) + 2;
            let from_hero = self.steps_from(&[self.hero().position()], is_safe);
            let steps_to = |point: Vec2| from_hero.get(cell_of(point)).filter(|&steps| steps != UNREACHED);

            let prizes = self.positions(if self.variable("eggs") < f64::from(egg_count) { "egg" } else { "nest" });
            let prize =
                prizes.into_iter().filter(|&prize| steps_to(prize).is_some()).min_by_key(|&prize| steps_to(prize));
            let near_cells = from_hero.iter().filter(|&(_, steps)| steps < 30).map(|(cell, _)| cell);
            let refuge = near_cells.max_by_key(|&cell| from_sharks.get(cell)).unwrap();
            let goal = prize.unwrap_or(middle_of(refuge));
            let wish = self.direction_avoiding(goal, |point| steps_to(point).is_none()).unwrap_or(Vec2::ZERO);
            self.hold(idle().walking((wish * 12.0 - self.hero().velocity).normalize_or_zero()), 5);
        }
    }

    /// Lets some ghosts go, and clicks all the others.
    pub(crate) fn banish_ghosts(&mut self, ghosts_to_miss: u32) {
        let final_health = self.hero().stat(Stat::MaxHealth) - ghosts_to_miss as f32;
        while self.is_playing() {
            let ghosts = [self.positions("ghost"), self.positions("old-tenant")].concat();
            let still_to_miss = (self.hero().health - final_health) as usize;
            if let Some(&position) = ghosts.get(still_to_miss) {
                self.click(position);
            }
            self.wait(24);
        }
    }
}
