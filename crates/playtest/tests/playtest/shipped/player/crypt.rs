//! Playing the crypt, a turn at a time.

use super::EIGHT_DIRECTIONS;
use crate::harness::*;
use wickmoor_quest::tables::Role;
use wickmoor_tilemap::{Steps, shortest_walk};

impl Play {
    /// Plays turns until the crypt is won or lost.
    pub(super) fn delve(&mut self) {
        for _ in 0..2000 {
            if !self.is_playing() {
                return;
            }
            self.delve_one_turn();
        }
    }

    /// Dodges, drinks, strikes or walks on, whichever is most pressing.
    pub(crate) fn delve_one_turn(&mut self) {
        while self.world.has_panel() {
            self.press(Button::Talk);
            self.wait(10);
        }
        let start = cell_of(self.hero().position());
        let path = self.path_onward(start);
        let directions = self.open_directions(start);
        let has_enemy =
            |direction: IVec2| ["skeleton", "beadle"].iter().any(|kind| self.cell_holds(start + direction, kind));
        let dodges =
            directions.iter().filter(|&&direction| !self.is_feared(start + direction) && !has_enemy(direction));
        let dodge = dodges.min_by_key(|&&direction| !path.contains(&(start + direction)));
        if self.is_feared(start)
            && let Some(&direction) = dodge
        {
            self.take_step(direction);
        } else if self.hero().health <= 14.0 && self.variable("potions") > 0.0 {
            self.use_menu(&["Items", "Potions", "Drink"]);
        } else if let Some(&direction) = directions.iter().find(|&&direction| has_enemy(direction)) {
            self.take_step(direction);
        } else {
            self.step_or_wait(start, path[1] - start);
        }
    }

    /// Takes a step, straightened if it would cut a corner, unless it leads under a warning.
    fn step_or_wait(&mut self, start: IVec2, mut direction: IVec2) {
        let walls = &self.stage().walls;
        let is_diagonal = direction.x != 0 && direction.y != 0;
        let has_room = walls.is_open(start + ivec2(direction.x, 0)) && walls.is_open(start + ivec2(0, direction.y));
        if is_diagonal && !has_room {
            direction.x = 0;
        }
        if self.is_feared(start + direction) {
            self.use_menu(&["Wait"]);
        } else {
            self.take_step(direction);
        }
    }

    fn cell_holds(&self, cell: IVec2, kind_name: &str) -> bool {
        self.all(kind_name).iter().any(|actor| cell_of(actor.position()) == cell)
    }

    /// Whether a cell is under a warning that the player heeds.
    ///
    /// In three turns of twelve it heeds none, since dodging two enemies in turn can go on for ever.
    fn is_feared(&self, cell: IVec2) -> bool {
        let turn = self.stage().time_ticks / u64::from(SECOND);
        turn % 12 < 9 && self.stage().zones.iter().any(|zone| zone.covers(middle_of(cell), 0.32))
    }

    /// The directions in which no wall stops one step.
    fn open_directions(&self, start: IVec2) -> Vec<IVec2> {
        let walls = &self.stage().walls;
        let is_one_step = |end| walls.path(start, end, Steps::Diagonal).is_some_and(|path| path.len() == 2);
        EIGHT_DIRECTIONS.into_iter().filter(|&direction| is_one_step(start + direction)).collect()
    }

    /// The path to a cold candle or the guardian, or else to the exit or, if that is locked away, to a key.
    fn path_onward(&self, start: IVec2) -> Vec<IVec2> {
        let stage = self.stage();
        let is_exit = |cell: &IVec2| stage.tiles_at(self.tables(), *cell).any(|tile| tile.role == Some(Role::Exit));
        let exit = stage.walls.grid().iter().map(|(cell, _)| cell).find(is_exit).unwrap();
        let errands = [self.positions("tomb-candle"), self.positions("beadle")].concat();
        let to_errands = errands.into_iter().filter_map(|errand| self.path_through_obstacles(start, cell_of(errand)));
        let to_exit = to_errands.min_by_key(Vec::len).or_else(|| self.path_through_obstacles(start, exit));
        to_exit.or_else(|| self.path_through_obstacles(start, cell_of(self.the("key").position()))).unwrap()
    }

    /// A path that may break walls and unlock doors, and that goes through crates only if it must.
    fn path_through_obstacles(&self, start: IVec2, goal: IVec2) -> Option<Vec<IVec2>> {
        let is_free = |cell| self.is_passable(cell) && !self.cell_holds(cell, "crate");
        shortest_walk(start, goal, Steps::Diagonal, is_free)
            .or_else(|| shortest_walk(start, goal, Steps::Straight, |cell| self.is_passable(cell)))
    }

    fn is_passable(&self, cell: IVec2) -> bool {
        self.stage().walls.is_open(cell)
            || self.cell_holds(cell, "cracked-wall")
            || self.variable("keys") > 0.0 && self.cell_holds(cell, "locked-door")
    }
}
