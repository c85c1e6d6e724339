//! Walking over a map's edge: where that leads, and where the far side is a wall.

use super::{Edge, Footprint, Layout, MIN_WALL_RADIUS, Scene, Solid, Tables, meets_walls};
use glam::{IVec2, Vec2};
use wickmoor_tilemap::cell_at;
use wickmoor_tilemap::geometry::{Ground, Segment, ShapeIndex};

/// The tiles that are enough to put a point clearly on one side of a map's border.
const BORDER_MARGIN: f32 = 0.01;
/// Half the width of the widest chink in a fence that lets nobody out, in tiles. Every body is wider.
const CHINK_RADIUS: f32 = MIN_WALL_RADIUS - BORDER_MARGIN;
/// How far beyond the border a fence is looked for. With the chink's radius, it is half a tile.
const FENCE_DEPTH: f32 = ShapeIndex::REACH - CHINK_RADIUS;

impl Scene {
    /// What stops feet on its map, without the cells that actors block. Floors and mazes count as solid throughout.
    pub fn ground<'a>(&'a self, tables: &'a Tables) -> Ground<'a, impl Fn(IVec2) -> bool> {
        let layers = if let Layout::Layers(layers) = &self.layout { layers.as_slice() } else { &[] };
        let is_on_map = move |cell| layers.first().is_some_and(|layer| layer.get(cell).is_some());
        Ground {
            shapes: self.shapes.for_feet(),
            is_solid_cell: move |cell| !is_on_map(cell) || self.solid(tables, layers, cell) != Solid::No,
        }
    }

    /// Whether a shape shuts the way out from a position, by a point of the border. Such a shape may be too thin to keep a
    /// body from standing close to the border, or may be drawn just outside the map.
    fn is_fenced(&self, position: Vec2, border: Vec2, outward: Vec2) -> bool {
        let shapes = self.shapes.for_feet();
        let way_out = Segment { start: border, end: border + outward * FENCE_DEPTH };
        let mut sides = shapes.sides_near(cell_at(border - outward * BORDER_MARGIN));
        sides.any(|side| side.is_within(CHINK_RADIUS, way_out)) || shapes.first_crossing(position, border).is_some()
    }
}

impl Edge {
    /// The cells of the map that touch this stretch of its border.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let along = self.outward.perp().abs();
        let first = (self.stretch.min - self.outward.as_vec2() * 0.5).floor().as_ivec2();
        let count = self.stretch.max.ceil().as_ivec2().dot(along) - first.dot(along);
        (0..count).map(move |i| first + along * i)
    }

    /// How far a position is from the border, if it is level with this stretch of it.
    pub fn distance_ahead(&self, position: Vec2) -> Option<f32> {
        let outward = self.outward.as_vec2();
        let offset = self.stretch.nearest(position) - position;
        (offset.perp_dot(outward) == 0.0).then(|| offset.dot(outward))
    }

    /// Where the hero of the scene beyond stands after crossing from a position in `here`, unless a wall is in the way.
    pub fn landing(&self, tables: &Tables, here: &Scene, position: Vec2) -> Option<Vec2> {
        let there = &tables[self.to];
        let outward = self.outward.as_vec2();
        let border = self.stretch.nearest(position);
        let body = Footprint::of(&tables[there.hero], there.turns);
        let wanted = border + self.offset + outward * (body.radius + BORDER_MARGIN);
        if !meets_walls(&tables[there.hero]) && !there.turns {
            return Some(wanted);
        }
        let landing = body.settle(&there.ground(tables), wanted)?;
        let is_fenced =
            here.is_fenced(position, border, outward) || there.is_fenced(landing, border + self.offset, -outward);
        (!is_fenced).then_some(landing)
    }
}
