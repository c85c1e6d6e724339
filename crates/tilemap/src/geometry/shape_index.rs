//! Many shapes, filed under the cells that they are near.
//!
//! Each cell lists the sides that come within [`ShapeIndex::REACH`] of it, so one list answers for any body whose
//! centre is in the cell. Each cell also has a sample point, and knows which shapes hold that. Whether they hold any
//! other point of the cell then follows from the listed sides that lie between the two.

use super::bounds::Bounds;
use super::outline::Outline;
use super::segment::{Precise, Segment};
use crate::sight::{cell_at, first_obstacle};
use glam::{IVec2, Vec2, ivec2};
use std::cell::Cell;
use std::ops::RangeInclusive;

/// Where in a cell its sample point is. No single-precision number is either of these, so no side runs through it.
const SAMPLE: Precise = Precise { x: std::f64::consts::SQRT_2 - 1.0, y: std::f64::consts::FRAC_1_PI };

/// Shapes that can be asked about at the cost of only those that are near. What lies off the map is ignored.
#[derive(Clone, Debug, Default)]
pub struct ShapeIndex {
    /// The size of the map, or nothing if there are no shapes.
    size: IVec2,
    sides: Vec<Side>,
    /// For each cell, where its entries begin. One more number ends the last cell's.
    starts: Vec<u32>,
    /// Each cell's entries, shape by shape.
    entries: Vec<Entry>,
    /// For each cell, the number of shapes that hold its sample point.
    depths: Vec<i32>,
}

#[derive(Clone, Copy, Debug)]
struct Side {
    segment: Segment,
    /// The place of its shape among the others.
    shape: u32,
}

/// A side that is near a cell.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    side: u32,
    /// What leaving the sample point across the side's shape's outline adds to the depth. For a line it is 0.
    depth_change: i8,
}

impl ShapeIndex {
    /// The largest radius that can be asked about, in tiles.
    pub const REACH: f32 = 0.5;

    /// Files some shapes for a map of some size. The time and memory go by the map's area and by [`ShapeIndex::cost`].
    pub fn new<'a>(map_size: IVec2, outlines: impl IntoIterator<Item = &'a Outline>) -> ShapeIndex {
        let mut outlines = outlines.into_iter().peekable();
        if outlines.peek().is_none() || map_size.min_element() <= 0 {
            return ShapeIndex::default();
        }
        let cell_count = map_size.x as usize * map_size.y as usize;
        let mut index = ShapeIndex { size: map_size, depths: vec![0; cell_count], ..ShapeIndex::default() };
        let mut filed = Vec::new();
        for (shape, outline) in outlines.enumerate() {
            index.file(shape as u32, outline, &mut filed);
        }
        for row in index.depths.chunks_mut(map_size.x as usize) {
            for column in 1..row.len() {
                row[column] += row[column - 1];
            }
        }
        index.sort_by_cell(&filed);
        index
    }

    /// About how many cells a shape's sides are filed under, by which to refuse a map that has too much.
    pub fn cost(map_size: IVec2, outline: &Outline) -> usize {
        let on_map = |point: Vec2| point.clamp(Vec2::ZERO, map_size.max(IVec2::ZERO).as_vec2());
        let span = |side: Segment| (on_map(side.end) - on_map(side.start)).abs().element_sum() as usize;
        outline.segments().map(|side| 2 * (span(side) + 2)).sum()
    }

    /// Whether it has no shapes.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.depths.is_empty()
    }

    /// Whether a shape covers any of a cell, or comes within about [`ShapeIndex::REACH`] of it.
    #[inline]
    pub fn is_near(&self, cell: IVec2) -> bool {
        self.place_of(cell).is_some_and(|place| self.depths[place] > 0 || self.starts[place] < self.starts[place + 1])
    }

    /// The sides that are within [`ShapeIndex::REACH`] of a cell, and perhaps some that are a little further.
    #[inline]
    pub fn sides_near(&self, cell: IVec2) -> impl Iterator<Item = Segment> {
        self.entries_of(cell).iter().map(|entry| self.sides[entry.side as usize].segment)
    }

    /// Whether a point is inside any of the shapes.
    pub fn contains(&self, point: Vec2) -> bool {
        let cell = cell_at(point);
        let Some(place) = self.place_of(cell) else { return false };
        let sample = Precise { x: f64::from(cell.x) + SAMPLE.x, y: f64::from(cell.y) + SAMPLE.y };
        let side_of = |entry: &Entry| &self.sides[entry.side as usize];
        let mut depth = self.depths[place];
        for of_one_shape in self.entries_of(cell).chunk_by(|a, b| side_of(a).shape == side_of(b).shape) {
            let between = of_one_shape.iter().filter(|entry| side_of(entry).segment.parts(sample, point.into()));
            if between.count() % 2 == 1 {
                depth += i32::from(of_one_shape[0].depth_change);
            }
        }
        depth > 0
    }

    /// Whether any shape is in a circle, whose radius is no more than [`ShapeIndex::REACH`].
    pub fn touches_circle(&self, centre: Vec2, radius: f32) -> bool {
        let is_in_circle = |side: Segment| side.offset_to(centre.into()).length_squared() < radius * radius;
        self.sides_near(cell_at(centre)).any(is_in_circle) || self.contains(centre)
    }

    /// How far along a line it first meets the side of a shape, from 0 to 1.
    pub fn first_crossing(&self, from: Vec2, to: Vec2) -> Option<f32> {
        if self.is_empty() {
            return None;
        }
        let first = Cell::new(None);
        first_obstacle(from, to, |cell| {
            let share = self.sides_near(cell).filter_map(|side| side.crossing(from, to)).min_by(f32::total_cmp);
            // A side that is met well beyond this cell may have another before it, which a later cell lists.
            let surroundings = Bounds { min: cell.as_vec2(), max: cell.as_vec2() + 1.0 }.grown(Self::REACH / 2.0);
            first.set(share.filter(|&share| surroundings.contains(from.lerp(to, share))));
            first.get().is_some()
        });
        first.get()
    }

    /// Whether a circle touches the side of any shape on its way along a line. Its radius is no more than
    /// [`ShapeIndex::REACH`].
    pub fn is_in_way(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        if self.is_empty() {
            return false;
        }
        let way = Segment { start: from, end: to };
        let across = (to - from).normalize_or_zero().perp();
        let is_in_way = |side: Segment| {
            // Most sides lie wholly to the left or to the right, which is quickly seen.
            let start = (side.start - from).dot(across);
            let end = (side.end - from).dot(across);
            start.min(end) < radius && start.max(end) > -radius && side.is_within(radius, way)
        };
        first_obstacle(from, to, |cell| self.sides_near(cell).any(is_in_way)).is_some()
    }

    #[inline]
    fn place_of(&self, cell: IVec2) -> Option<usize> {
        let is_on_map = cell.as_uvec2().cmplt(self.size.as_uvec2()).all();
        is_on_map.then(|| cell.y as usize * self.size.x as usize + cell.x as usize)
    }

    #[inline]
    fn entries_of(&self, cell: IVec2) -> &[Entry] {
        let Some(place) = self.place_of(cell) else { return &[] };
        &self.entries[self.starts[place] as usize..self.starts[place + 1] as usize]
    }

    /// Adds a shape's sides, each with the places of the cells that it is near. For now, `depths` holds the change from
    /// each cell to the next in its row, so that a shape costs by its outline and not by its area.
    fn file(&mut self, shape: u32, outline: &Outline, filed: &mut Vec<(u32, Entry)>) {
        let passings = self.passings(outline);
        for (i, &(row, column)) in passings.iter().enumerate() {
            if let Some(place) = self.place_of(ivec2(column, row)) {
                self.depths[place] += if i % 2 == 0 { 1 } else { -1 };
            }
        }
        for segment in outline.segments() {
            let side = self.sides.len() as u32;
            self.sides.push(Side { segment, shape });
            for row in self.rows_near(segment) {
                for column in self.columns_near(segment, row) {
                    let holds_sample = passings.partition_point(|&passing| passing <= (row, column)) % 2 == 1;
                    let change = if holds_sample { -1 } else { 1 };
                    let entry = Entry { side, depth_change: if outline.is_closed() { change } else { 0 } };
                    filed.push(((row * self.size.x + column) as u32, entry));
                }
            }
        }
    }

    /// The places where an area's outline passes a row of sample points, in order. Each is the row, and the column of
    /// the next sample point. A row has an even number of them.
    fn passings(&self, outline: &Outline) -> Vec<(i32, i32)> {
        let mut passings = Vec::new();
        if !outline.is_closed() {
            return passings;
        }
        for segment in outline.segments() {
            for row in self.rows_near(segment) {
                if let Some(x) = segment.x_on_passing(f64::from(row) + SAMPLE.y) {
                    passings.push((row, ((x - SAMPLE.x).ceil() as i32).clamp(0, self.size.x)));
                }
            }
        }
        passings.sort_unstable();
        passings
    }

    fn rows_near(&self, segment: Segment) -> RangeInclusive<i32> {
        cells_near(f64::from(segment.start.y), f64::from(segment.end.y), self.size.y)
    }

    fn columns_near(&self, segment: Segment, row: i32) -> RangeInclusive<i32> {
        if segment.start.y == segment.end.y {
            return cells_near(f64::from(segment.start.x), f64::from(segment.end.x), self.size.x);
        }
        let at_top = segment.x_nearest_height(f64::from(row) - f64::from(Self::REACH));
        let at_bottom = segment.x_nearest_height(f64::from(row + 1) + f64::from(Self::REACH));
        cells_near(at_top, at_bottom, self.size.x)
    }

    /// A counting sort, which keeps each cell's entries in the order of their shapes.
    fn sort_by_cell(&mut self, filed: &[(u32, Entry)]) {
        self.starts = vec![0; self.depths.len() + 1];
        for &(place, _) in filed {
            self.starts[place as usize] += 1;
        }
        for place in 1..self.starts.len() {
            self.starts[place] += self.starts[place - 1];
        }
        self.entries = vec![Entry::default(); filed.len()];
        for &(place, entry) in filed.iter().rev() {
            self.starts[place as usize] -= 1;
            self.entries[self.starts[place as usize] as usize] = entry;
        }
    }
}

/// The cells along one axis of a map that are within reach of the stretch between two coordinates.
fn cells_near(a: f64, b: f64, cell_count: i32) -> RangeInclusive<i32> {
    let first = (a.min(b) - f64::from(ShapeIndex::REACH)).floor() as i32;
    let last = (a.max(b) + f64::from(ShapeIndex::REACH)).floor() as i32;
    first.max(0)..=last.min(cell_count - 1)
}
