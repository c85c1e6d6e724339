//! The part of a map that a body may be able to walk to. It errs towards "may".
//!
//! The map is cut into squares, and flooded. The body's centre can only get from one square to the next by way of the side
//! that they share, so the flood crosses each side on which the body may fit.

use super::{Footprint, Layout, Scene, Tables};
use glam::{IVec2, Vec2};
use wickmoor_tilemap::geometry::Ground;
use wickmoor_tilemap::{DIRECTIONS, Grid, cell_at};

/// A map that has more squares than this is not flooded, so that the work stays quick.
const MAX_SQUARES: i64 = 1 << 22;
/// A body with a smaller radius than this, in tiles, needs the finer squares.
const SMALL_RADIUS: f32 = 0.3;
const SQUARES_ACROSS_CELL: i32 = 4;
const FINE_SQUARES_ACROSS_CELL: i32 = 8;
/// A body that overlaps a wall by less than this, in tiles, is taken to fit.
const FIT_TOLERANCE: f32 = 0.005;

/// The squares of a map in which a body's centre may come to be.
pub struct Walkable {
    squares_across_cell: i32,
    is_reached: Grid<bool>,
}

/// The pits and ledges of a scene's map.
#[derive(Clone, Copy)]
struct Drops<'a> {
    tables: &'a Tables,
    scene: &'a Scene,
    layers: &'a [Grid<i32>],
}

impl Drops<'_> {
    fn is_pit(self, cell: IVec2) -> bool {
        self.scene.surface(self.tables, self.layers, cell).pit.is_some()
    }

    /// The cells that can be hopped to from this one.
    fn landings(self, cell: IVec2) -> impl Iterator<Item = IVec2> {
        DIRECTIONS[..4].iter().filter_map(move |&step| self.scene.beyond_ledge(self.tables, self.layers, cell, step))
    }
}

impl Walkable {
    /// What may be walked to by a body that is put down at any of some places. There is no answer for a very large map.
    pub fn flood(
        ground: &Ground<impl Fn(IVec2) -> bool>,
        map_size: IVec2,
        body: Footprint,
        arrivals: &[Vec2],
    ) -> Option<Walkable> {
        Walkable::flood_over(ground, map_size, body, arrivals, None)
    }

    /// As [`Walkable::flood`] for a scene's one map, where pits lead nowhere and ledges lead one way.
    pub fn of_scene(tables: &Tables, scene: &Scene, body: Footprint, arrivals: &[Vec2]) -> Option<Walkable> {
        let drops = match &scene.layout {
            Layout::Layers(layers) if scene.has_surfaces => Some(Drops { tables, scene, layers }),
            _ => None,
        };
        Walkable::flood_over(&scene.ground(tables), scene.layout.size(), body, arrivals, drops)
    }

    fn flood_over(
        ground: &Ground<impl Fn(IVec2) -> bool>,
        map_size: IVec2,
        body: Footprint,
        arrivals: &[Vec2],
        drops: Option<Drops>,
    ) -> Option<Walkable> {
        let squares_across_cell = if ground.shapes.is_empty() || body.is_stepping {
            1
        } else if body.radius < SMALL_RADIUS {
            FINE_SQUARES_ACROSS_CELL
        } else {
            SQUARES_ACROSS_CELL
        };
        let size = map_size * squares_across_cell;
        if i64::from(size.x) * i64::from(size.y) > MAX_SQUARES {
            return None;
        }
        let is_solid = Grid::from_fn(map_size, &ground.is_solid_cell);
        let ground = Ground { shapes: ground.shapes, is_solid_cell: |cell| is_solid.get(cell) != Some(false) };
        let mut walkable = Walkable { squares_across_cell, is_reached: Grid::from_fn(size, |_| false) };
        for start in arrivals.iter().flat_map(|&arrival| places_put_down(&ground, body, arrival)) {
            walkable.flood_from(&ground, body, start, drops);
        }
        Some(walkable)
    }

    /// Whether the body may come to stand at a position.
    pub fn may_hold(&self, position: Vec2) -> bool {
        self.is_reached.get(self.square_at(position)) == Some(true)
    }

    fn square_at(&self, position: Vec2) -> IVec2 {
        cell_at(position * self.squares_across_cell as f32)
    }

    fn flood_from(
        &mut self,
        ground: &Ground<impl Fn(IVec2) -> bool>,
        body: Footprint,
        start: Vec2,
        drops: Option<Drops>,
    ) {
        self.is_reached.set(self.square_at(start), true);
        let mut pending = vec![self.square_at(start)];
        while let Some(square) = pending.pop() {
            if let Some(drops) = drops {
                let cell = square / self.squares_across_cell;
                // From a pit that it arrives in, the hero is put on the nearest ground.
                if drops.is_pit(cell) && !drops.is_pit(cell_at(start)) {
                    continue;
                }
                for landing in drops.landings(cell).filter(|&landing| !(ground.is_solid_cell)(landing)) {
                    let beyond = square + (landing - cell) * self.squares_across_cell;
                    if self.is_reached.get(beyond) == Some(false) {
                        self.is_reached.set(beyond, true);
                        pending.push(beyond);
                    }
                }
            }
            for step in DIRECTIONS {
                if self.is_reached.get(square + step) == Some(false) && self.may_step(ground, body, square, step) {
                    self.is_reached.set(square + step, true);
                    pending.push(square + step);
                }
            }
        }
    }

    fn may_step(&self, ground: &Ground<impl Fn(IVec2) -> bool>, body: Footprint, from: IVec2, step: IVec2) -> bool {
        let side = 1.0 / self.squares_across_cell as f32;
        let start = (from.as_vec2() + 0.5) * side;
        if body.is_stepping {
            return body.advance(ground, start, step) != start;
        }
        let half_step = step.as_vec2() * side / 2.0;
        let cell = cell_at(start + half_step * 2.0);
        let is_straight = step.x == 0 || step.y == 0;
        is_straight
            && !(ground.is_solid_cell)(cell)
            && (!ground.shapes.is_near(cell) || may_fit_on(ground, body.radius, start + half_step, half_step.perp()))
    }
}

/// Whether a body may fit somewhere on the line that runs `half` each way from `middle`.
///
/// If it does, a circle that is smaller by the length of `half` fits at the middle. Where that leaves a doubt, each half
/// is tried.
fn may_fit_on(ground: &Ground<impl Fn(IVec2) -> bool>, radius: f32, middle: Vec2, half: Vec2) -> bool {
    if ground.can_stand(middle, radius) {
        return true;
    }
    let may_fit_on_half = |quarter: Vec2| may_fit_on(ground, radius, middle + quarter, quarter);
    ground.can_stand(middle, radius - half.length())
        && (half.length() < FIT_TOLERANCE || may_fit_on_half(half / 2.0) || may_fit_on_half(-half / 2.0))
}

/// The places where a body may be put down that is sent to `wanted`. From inside a wall, it may come out on any side.
fn places_put_down(ground: &Ground<impl Fn(IVec2) -> bool>, body: Footprint, wanted: Vec2) -> Vec<Vec2> {
    if let Some(place) = body.settle(ground, wanted) {
        return vec![place];
    }
    let tries = DIRECTIONS.into_iter().chain([IVec2::ZERO]).map(|step| wanted + step.as_vec2() * 0.5);
    tries.filter_map(|near| ground.nearest_room(near, body.radius)).collect()
}
