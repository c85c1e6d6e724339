//! A scene's rooms: its grid, its `room` lines, and its maps' objects of the class `room`.

use super::compiler::Compiler;
use super::map_markers::{area_of, marker_name};
use super::map_roles::{ObjectRole, ROOM_CLASS};
use super::spelling::{folded, hyphenated};
use crate::diagnostic::Code;
use crate::line::Line;
use crate::span::Span;
use crate::tables::{MarkerId, Rect, RoomGrid, Scene, SceneId};
use crate::words::scene;
use glam::uvec2;
use std::collections::BTreeSet;

/// Each actor is looked for in every drawn room, so there cannot be many.
const MAX_DRAWN_ROOMS: usize = 256;
/// The most rooms that a `RoomId` can number.
const MAX_ROOMS: usize = u16::MAX as usize;
const MIN_ROOM_SIDE_TILES: f32 = 1.0;

/// An area that is asked to be a room.
struct DrawnRoom {
    area: Rect,
    /// Where it is written or drawn.
    span: Span,
}

impl Compiler<'_> {
    /// Gives a scene its rooms, once it has its layout and its markers.
    pub(super) fn add_rooms(&mut self, scene: &mut Scene, id: SceneId, line: &Line) {
        let mut rooms = self.rooms_on_maps(id, line);
        for room in line.each::<scene::Room>() {
            // The levels of a world share their lines, so the marker may be on another.
            let marker: Option<MarkerId> = self.optional_id(room.area());
            if let Some(&area) = marker.and_then(|marker| scene.markers.get(&marker)) {
                rooms.push(DrawnRoom { area, span: room.area().span() });
            }
        }
        scene.rooms.drawn = self.checked_areas(rooms);
        if let Some(grid) = line.find::<scene::Rooms>() {
            self.add_grid(scene, grid);
        }
        scene.is_mapped = line.find::<scene::Mapped>().map_or(!scene.rooms.is_empty(), scene::Mapped::mapped);
    }

    fn add_grid(&mut self, scene: &mut Scene, line: scene::Rooms) {
        let map = Rect { min: scene.first_cell.as_vec2(), max: scene.layout.size().as_vec2() };
        scene.rooms.grid = Some(RoomGrid::new(map, uvec2(line.width(), line.height()).as_vec2()));
        if scene.rooms.len() > MAX_ROOMS {
            let message = format!("this cuts the map into more than {MAX_ROOMS} rooms; make them larger");
            self.faults.error(line.span, Code::TOO_LARGE, message);
        }
    }

    /// The objects that have the class `room`, or share a name that a `room` line gives.
    fn rooms_on_maps(&self, id: SceneId, line: &Line) -> Vec<DrawnRoom> {
        let plan = &self.plans.scenes[id.index()];
        let named: BTreeSet<&str> = line.each::<scene::Room>().map(|room| room.area().text_or_empty()).collect();
        let mut rooms = Vec::new();
        // A lone map was made for some other game, whose rooms may mean anything.
        for planned in plan.maps.iter().filter(|_| !plan.is_lone()) {
            for (index, object, _) in planned.objects().filter(|(_, _, role)| *role == ObjectRole::Other) {
                let name = marker_name(object);
                let is_named = !named.is_empty() && (named.contains(name) || named.contains(hyphenated(name).as_str()));
                let area = || area_of(&planned.map.data, index).bounds;
                let is_large_enough = || area().size().min_element() >= MIN_ROOM_SIDE_TILES;
                if folded(&object.class) == ROOM_CLASS || (is_named && is_large_enough()) {
                    rooms.push(DrawnRoom { area: area(), span: planned.map.span(&object.span) });
                }
            }
        }
        rooms
    }

    /// The areas that can be rooms, each once, and smallest first.
    fn checked_areas(&mut self, rooms: Vec<DrawnRoom>) -> Vec<Rect> {
        let mut areas: Vec<Rect> = Vec::new();
        for DrawnRoom { area, span } in rooms {
            if areas.contains(&area) {
                continue;
            }
            if area.size().min_element() < MIN_ROOM_SIDE_TILES {
                let message = "a room must be an area, at least a tile each way; give this one a width and a height";
                self.faults.error(span, Code::WRONG_VALUE, message);
            } else if areas.len() == MAX_DRAWN_ROOMS {
                let message = format!(
                    "a scene can have at most {MAX_DRAWN_ROOMS} rooms that are drawn one by one; \
                     use a grid of `rooms`, or make two scenes"
                );
                self.faults.error(span, Code::TOO_LARGE, message);
                break;
            } else {
                areas.push(area);
            }
        }
        areas.sort_by(|a, b| a.size().element_product().total_cmp(&b.size().element_product()));
        areas
    }
}
