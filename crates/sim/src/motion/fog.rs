//! What fog has been cleared for good.

use super::{cell_of, middle_of, square};
use crate::actor::first_lasting;
use crate::stage::{DIRECTOR, HERO};
use crate::world::Tick;
use wickmoor_quest::tables::Lasting;
use wickmoor_tilemap::Grid;

impl Tick<'_> {
    pub(crate) fn update_fog(&mut self) {
        if first_lasting!(self.reader(), DIRECTOR, Lasting::Fog { remembers } => *remembers) != Some(true) {
            return;
        }
        if self.w.stage.seen.size() != self.w.stage.walls.size() {
            self.w.stage.seen = Grid::from_fn(self.w.stage.walls.size(), |_| false);
        }
        for n in HERO..self.w.stage.actors.len() {
            let Some(radius) = first_lasting!(self.reader(), n, Lasting::Reveal(radius) => *radius) else { continue };
            let stage = &mut self.w.stage;
            let eye = stage.actors[n].at;
            for cell in square(cell_of(eye), radius as i32) {
                if !stage.is_wall(cell) && middle_of(cell).distance(eye) < radius && stage.sees(eye, middle_of(cell)) {
                    // With the floor come the walls round it.
                    for near in square(cell, 1) {
                        if near == cell || stage.is_wall(near) {
                            stage.seen.set(near, true);
                        }
                    }
                }
            }
        }
    }
}
