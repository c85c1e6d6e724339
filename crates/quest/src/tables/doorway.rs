//! How a door is entered: by walking onto it or, where it is drawn on or in a wall, by walking against it.

use super::{Footprint, Rect, Region};
use glam::{IVec2, Vec2};
use wickmoor_tilemap::geometry::Ground;
use wickmoor_tilemap::{DIRECTIONS, cell_at, cells_between};

/// How far behind the face of a wall a door may lie, in tiles. It is half a tile, and a little for rounding.
const MAX_DEPTH_IN_WALL: f32 = 0.51;
/// A door that has no more open ground than this between it and a wall, in tiles, is on that wall.
const MAX_GAP_BEHIND_WALL: f32 = 0.1;
/// The tiles that are enough to put a point clearly past the face of a wall.
const FACE_MARGIN: f32 = 0.01;

/// A door's ground, and what must be done to take it.
#[derive(Clone, Copy, Debug)]
pub struct Doorway<'a> {
    region: Region<'a>,
    /// The part of the door's box that is on the map, grown to at least a tile each way. Feet would seldom fall on a
    /// line or a point.
    threshold: Rect,
}

/// A way into a door.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approach {
    /// A place where the hero can stand.
    pub stand: Vec2,
    /// The direction to walk in from there, as a step to a neighbouring cell. It is zero if standing there is enough.
    pub push: IVec2,
}

impl<'a> Doorway<'a> {
    /// The doorway of a region, unless that is wholly off a map of this size.
    pub fn new(region: Region<'a>, map_size: IVec2) -> Option<Doorway<'a>> {
        let on_map = Rect { min: region.bounds.min.max(Vec2::ZERO), max: region.bounds.max.min(map_size.as_vec2()) };
        if on_map.size().min_element() < 0.0 {
            return None;
        }
        let growth = (Vec2::ONE - on_map.size()).max(Vec2::ZERO) / 2.0;
        Some(Doorway { region, threshold: Rect { min: on_map.min - growth, max: on_map.max + growth } })
    }

    /// The point of the door that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        self.region.nearest(point)
    }

    /// The box outside which a body neither stands on the door nor presses against it.
    pub fn surroundings(self, body: Footprint) -> Rect {
        let margin = body.press_reach() + MAX_DEPTH_IN_WALL;
        Rect { min: self.threshold.min - margin, max: self.threshold.max + margin }
    }

    /// Whether feet at a position are on it.
    pub fn is_underfoot(self, feet: Vec2) -> bool {
        self.is_crossed(feet, feet)
    }

    /// Whether a walk between two positions takes it. The whole of the walk counts, so no speed leaps a door.
    pub fn is_walked_onto(
        self,
        ground: &Ground<impl Fn(IVec2) -> bool>,
        body: Footprint,
        from: Vec2,
        to: Vec2,
    ) -> bool {
        // A step from cell to cell only grazes the corners that it passes, and cannot leap a whole tile.
        let from = if body.is_stepping && self.region.outline.is_none() { to } else { from };
        self.is_crossed(from, to) && (self.region.is_crossed(from, to) || !self.is_beyond_wall(ground, to))
    }

    /// The point of a wall that a body presses on by walking in a direction, if the door is on or in the wall there.
    pub fn pressed_point(
        self,
        ground: &Ground<impl Fn(IVec2) -> bool>,
        body: Footprint,
        feet: Vec2,
        direction: Vec2,
    ) -> Option<Vec2> {
        let direction = direction.try_normalize()?;
        let ahead = feet + direction * body.press_reach();
        let face = feet.lerp(ahead, ground.first_contact(feet, ahead)?);
        let is_in_wall = self.is_crossed(face - direction * FACE_MARGIN, face + direction * MAX_DEPTH_IN_WALL);
        (is_in_wall && !self.is_beyond_wall(ground, face - direction * FACE_MARGIN)).then_some(face)
    }

    /// The ways in which a body can take the door, from places that are spread evenly round it.
    pub fn approaches(
        self,
        ground: &Ground<impl Fn(IVec2) -> bool>,
        body: Footprint,
    ) -> impl Iterator<Item = Approach> {
        let surroundings = self.surroundings(body);
        let first = cell_at(surroundings.min);
        let last = cell_at(surroundings.max);
        let cells = cells_between(first, last);
        let stands = cells.flat_map(move |cell| body.places_in(ground, cell));
        stands.filter_map(move |stand| Some(Approach { stand, push: self.push_from(ground, body, stand)? }))
    }

    /// Standing still is better than a straight walk, and that is better than a diagonal one.
    fn push_from(self, ground: &Ground<impl Fn(IVec2) -> bool>, body: Footprint, stand: Vec2) -> Option<IVec2> {
        if self.is_walked_onto(ground, body, stand, stand) {
            return Some(IVec2::ZERO);
        }
        let works = |&push: &IVec2| {
            let end = body.advance(ground, stand, push);
            self.is_walked_onto(ground, body, stand, end)
                || self.pressed_point(ground, body, end, push.as_vec2()).is_some()
        };
        DIRECTIONS.into_iter().filter(works).min_by_key(|push| push.length_squared())
    }

    /// A shape is met exactly, unless it is smaller than a tile, when its threshold stands for it.
    fn is_crossed(self, from: Vec2, to: Vec2) -> bool {
        let is_exact = self.region.outline.is_some() && self.region.bounds.size().max_element() >= 1.0;
        self.threshold.is_crossed(from, to) && (!is_exact || self.region.is_crossed(from, to))
    }

    /// Whether a wall, and then open ground, lie between a position and the door.
    fn is_beyond_wall(self, ground: &Ground<impl Fn(IVec2) -> bool>, from: Vec2) -> bool {
        let door = self.nearest(from);
        let Some(share) = ground.first_contact(from, door) else { return false };
        let past_face = from.lerp(door, share).move_towards(door, FACE_MARGIN);
        ground.first_open_point(past_face, door).is_some_and(|open| open.distance(door) > MAX_GAP_BEHIND_WALL)
    }
}
