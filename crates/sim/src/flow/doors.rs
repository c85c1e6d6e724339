//! Doors and stairs: when the hero's feet take one.

use super::Leaving;
use crate::event::Cue;
use crate::motion::cell_of;
use crate::stage::{DIRECTOR, HERO};
use crate::world::Tick;
use glam::Vec2;
use wickmoor_quest::tables::*;

impl Tick<'_> {
    /// Where feet must be to take a door: the part of it that is on the map, grown to at least a tile each way.
    /// Feet never reach the map's edge or the face of a wall, and would seldom fall on a line or a point.
    fn threshold(&self, door: MarkerId) -> Option<Rect> {
        let area = self.scene().markers.get(&door)?;
        let on_map = Rect { min: area.min.max(Vec2::ZERO), max: area.max.min(self.w.stage.walls.size().as_vec2()) };
        if on_map.size().min_element() < 0.0 {
            return None;
        }
        let growth = (Vec2::ONE - on_map.size()).max(Vec2::ZERO) / 2.0;
        Some(Rect { min: on_map.min - growth, max: on_map.max + growth })
    }

    fn is_on_door(&self, door: MarkerId) -> bool {
        self.threshold(door).is_some_and(|area| area.contains(self.w.stage.hero().at))
    }

    /// Call once the hero has been put down.
    pub(crate) fn note_doors_underfoot(&mut self) {
        let doors = self.scene().doors.iter().map(|door| door.it.0);
        self.w.stage.doors_underfoot = doors.filter(|&door| self.is_on_door(door)).collect();
    }

    pub(crate) fn use_doors(&mut self) {
        if self.w.overlay.is_some() {
            return;
        }
        match self.door_taken() {
            Some(to) => {
                self.cue(Cue::Door);
                self.leave_for(to);
            }
            None => self.use_stairs(),
        }
        let mut underfoot = std::mem::take(&mut self.w.stage.doors_underfoot);
        underfoot.retain(|&door| self.is_on_door(door));
        self.w.stage.doors_underfoot = underfoot;
    }

    /// The whole of this tick's stride counts, so that no speed leaps over a door.
    fn door_taken(&mut self) -> Option<Destination> {
        let scene = self.scene();
        let hero = self.w.stage.hero();
        let to = hero.at;
        // A step from cell to cell only grazes the corners that it passes.
        let from = if scene.turns { to } else { hero.was };
        for Guarded { only_if, it: (door, destination) } in &scene.doors {
            let is_crossed = self.threshold(*door).is_some_and(|area| area.is_crossed(from, to));
            if is_crossed && !self.w.stage.doors_underfoot.contains(door) && self.allows(only_if, &self.director()) {
                return Some(*destination);
            }
        }
        None
    }

    fn use_stairs(&mut self) {
        let stage = &self.w.stage;
        let Layout::Floors(floors) = &self.scene().layout else { return };
        if !stage.tiles_at(self.q, cell_of(stage.hero().at)).any(|tile| tile.role == Some(Role::Exit)) {
            return;
        }
        if stage.floor + 1 < floors.len() {
            self.cue(Cue::Stairs);
            self.w.stage.leaving.get_or_insert(Leaving::towards(None));
        } else {
            self.tell(DIRECTOR, EventId::EXIT, Some(HERO));
            self.deliver_mail();
            self.judge();
        }
    }
}
