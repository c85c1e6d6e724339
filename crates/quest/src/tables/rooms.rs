//! The rooms of a scene, and which of them a point is in.

use super::Rect;
use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

/// A room's number within its scene. The drawn rooms come first, from 1, and then those of the grid, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u16);

impl RoomId {
    /// All the ground that is in no room. That is the whole of a scene that has none.
    pub const OUTSIDE: RoomId = RoomId(0);
}

/// The rooms of a scene. Every point is in exactly one, if the outside is counted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rooms {
    /// The rooms that are drawn one by one, smallest first. They lie over the grid.
    pub drawn: Vec<Rect>,
    /// The grid of rooms, if there is one.
    pub grid: Option<RoomGrid>,
}

impl Rooms {
    /// How far a room's border reaches beyond it, in tiles. That is the thickness of a wall, or of a door in one.
    pub const BORDER_TILES: f32 = 1.0;

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.drawn.is_empty() && self.grid.is_none()
    }

    /// The number of rooms.
    pub fn len(&self) -> usize {
        self.drawn.len() + self.grid.map_or(0, |grid| grid.count.x as usize * grid.count.y as usize)
    }

    /// The room that a point is in. Where drawn rooms overlap, it is the smaller.
    pub fn room_at(&self, point: Vec2) -> RoomId {
        let holds_point = |area: &Rect| point.cmpge(area.min).all() && point.cmplt(area.max).all();
        let place = self.drawn.iter().position(holds_point).or_else(|| match self.grid {
            Some(grid) => Some(self.drawn.len() + grid.place_of(point)),
            None => self.bordering(point),
        });
        place.map_or(RoomId::OUTSIDE, |place| RoomId(place as u16 + 1))
    }

    /// The ground that a room covers. The outside has no bounds.
    pub fn area(&self, room: RoomId) -> Option<Rect> {
        let place = usize::from(room.0).checked_sub(1).filter(|&place| place < self.len())?;
        match self.drawn.get(place) {
            Some(&area) => Some(area),
            None => Some(self.grid?.area(place - self.drawn.len())),
        }
    }

    /// The ground that each room covers.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        (1..=self.len()).filter_map(|number| self.area(RoomId(number as u16)))
    }

    /// The nearest drawn room that has a point on its border, so that a doorway between two is not outside.
    fn bordering(&self, point: Vec2) -> Option<usize> {
        let gap = |place: &usize| self.drawn[*place].distance(point);
        let near = (0..self.drawn.len()).filter(|place| gap(place) <= Rooms::BORDER_TILES);
        near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}

/// Rooms of one size that cover a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomGrid {
    map: Rect,
    room_size: Vec2,
    count: IVec2,
}

impl RoomGrid {
    /// A strip up to this wide that is left at the right or the bottom is only a wall, and joins the rooms beside it.
    const MAX_SLIVER_TILES: f32 = 2.0;

    /// The grid that begins at a map's top left corner.
    pub(crate) fn new(map: Rect, room_size: Vec2) -> RoomGrid {
        let room_size = room_size.max(Vec2::ONE);
        let count = ((map.size() - RoomGrid::MAX_SLIVER_TILES) / room_size).ceil().as_ivec2().max(IVec2::ONE);
        RoomGrid { map, room_size, count }
    }

    fn place_of(self, point: Vec2) -> usize {
        let cell = ((point - self.map.min) / self.room_size).floor().as_ivec2().clamp(IVec2::ZERO, self.count - 1);
        cell.y as usize * self.count.x as usize + cell.x as usize
    }

    fn area(self, place: usize) -> Rect {
        let cell = ivec2(place as i32 % self.count.x, place as i32 / self.count.x);
        let min = self.map.min + cell.as_vec2() * self.room_size;
        Rect { min, max: Vec2::select(cell.cmpeq(self.count - 1), self.map.max, min + self.room_size) }
    }
}
