//! Collects what is solid, as whole cells wherever it can and as few shapes as it can elsewhere.

use crate::tables::{Rect, Solid, SolidShape};
use glam::{Affine2, IVec2, Vec2, ivec2};
use wickmoor_tilemap::Grid;
use wickmoor_tilemap::geometry::{Outline, ShapeIndex};

/// Edges that are this near, in tiles, are one edge. It is well under a pixel.
const TOLERANCE: f32 = 1.0 / 1024.0;
/// What a shape costs to keep, beside the cost of indexing it.
const COST_PER_SHAPE: usize = 32;

/// One solid thing.
#[derive(Clone)]
pub(super) enum Piece {
    /// A rectangle along the axes.
    Upright(Rect),
    /// Anything else.
    Free(Outline),
}

impl Piece {
    /// The piece that has this outline. A point blocks nothing.
    pub(super) fn new(outline: Outline) -> Option<Piece> {
        if outline.is_upright_rectangle() {
            return Some(Piece::Upright(Rect::round(&outline)));
        }
        (outline.points().len() > 1).then_some(Piece::Free(outline))
    }

    pub(super) fn moved(&self, step: Vec2) -> Piece {
        match self {
            Piece::Upright(area) => Piece::Upright(Rect { min: area.min + step, max: area.max + step }),
            Piece::Free(outline) => Piece::Free(outline.transformed(Affine2::from_translation(step))),
        }
    }

    /// Whether it is exactly the cell (0, 0).
    pub(super) fn fills_first_cell(&self) -> bool {
        matches!(self, Piece::Upright(area) if whole_cells(*area) == Some(Rect { min: Vec2::ZERO, max: Vec2::ONE }))
    }

    pub(super) fn into_outline(self) -> Outline {
        match self {
            Piece::Upright(area) => Outline::rectangle(area.min, area.max),
            Piece::Free(outline) => outline,
        }
    }

    pub(super) fn bounds(&self) -> Rect {
        match self {
            Piece::Upright(area) => *area,
            Piece::Free(outline) => Rect::round(outline),
        }
    }
}

#[derive(Clone, Copy)]
struct SolidBox {
    area: Rect,
    solid: Solid,
}

/// The solid things of one scene.
pub(super) struct WallBuilder {
    map_size: IVec2,
    /// Empty until a cell is solid.
    cells: Grid<Solid>,
    boxes: Vec<SolidBox>,
    shapes: Vec<SolidShape>,
    /// How much of the quest's limit on shapes has been taken up.
    cost: usize,
    /// How much of that limit is left for this scene.
    max_cost: usize,
}

/// What is solid in one scene.
pub(super) struct BuiltWalls {
    /// Empty if no cell is solid.
    pub cells: Grid<Solid>,
    pub shapes: Vec<SolidShape>,
    /// How much of the quest's limit on shapes they take up. If that is more than was left, some are left out.
    pub cost: usize,
}

impl WallBuilder {
    pub(super) fn new(map_size: IVec2, max_cost: usize) -> WallBuilder {
        WallBuilder { map_size, cells: Grid::default(), boxes: Vec::new(), shapes: Vec::new(), cost: 0, max_cost }
    }

    /// Whether it is past the limit, so that there is no use in adding more.
    pub(super) fn is_full(&self) -> bool {
        self.cost > self.max_cost
    }

    pub(super) fn add(&mut self, piece: Piece, solid: Solid) {
        match piece {
            Piece::Upright(area) => self.add_box(SolidBox { area, solid }),
            Piece::Free(outline) => {
                self.cost += COST_PER_SHAPE;
                self.add_shape(outline, solid);
            }
        }
    }

    fn add_shape(&mut self, outline: Outline, solid: Solid) {
        self.cost += ShapeIndex::cost(self.map_size, &outline);
        self.shapes.push(SolidShape { outline, solid });
    }

    fn add_box(&mut self, added: SolidBox) {
        if self.is_beyond_border(added.area) {
            // There are no cells there for it to fill, but it shuts the edge.
            self.add(Piece::Free(Outline::rectangle(added.area.min, added.area.max)), added.solid);
        } else if let Some(cells) = whole_cells(added.area)
            && cells.size() == Vec2::ONE
        {
            self.raise_cell(cells.min.as_ivec2(), added.solid);
        } else if !self.boxes.last_mut().is_some_and(|last| last.extend(&added, 0)) {
            self.cost += COST_PER_SHAPE;
            self.boxes.push(added);
        }
    }

    /// Whether an area is of whole cells, lies outside the map, and touches its border.
    fn is_beyond_border(&self, area: Rect) -> bool {
        let Some(cells) = whole_cells(area) else { return false };
        let overlap = cells.max.min(self.map_size.as_vec2()) - cells.min.max(Vec2::ZERO);
        overlap.min_element() == 0.0
    }

    fn raise_cell(&mut self, cell: IVec2, solid: Solid) {
        if self.cells.size() == IVec2::ZERO {
            self.cells = Grid::from_fn(self.map_size, |_| Solid::No);
        }
        let before = self.cells.get(cell).unwrap_or(Solid::No);
        self.cells.set(cell, before.max(solid));
    }

    pub(super) fn finish(mut self) -> BuiltWalls {
        let mut blocks = Vec::new();
        let mut loose = Vec::new();
        for solid_box in std::mem::take(&mut self.boxes) {
            // One that fills cells already is kept out of the joining, which could leave it filling none.
            if whole_cells(solid_box.area).is_some() { blocks.push(solid_box) } else { loose.push(solid_box) }
        }
        for joined in joined_along(joined_along(loose, 0), 1) {
            if whole_cells(joined.area).is_some() {
                blocks.push(joined);
            } else {
                self.add_shape(Outline::rectangle(joined.area.min, joined.area.max), joined.solid);
            }
        }
        for solid in [Solid::Low, Solid::Wall] {
            let areas: Vec<Rect> = blocks.iter().filter(|block| block.solid == solid).map(|block| block.area).collect();
            self.fill(&areas, solid);
        }
        BuiltWalls { cells: self.cells, shapes: self.shapes, cost: self.cost }
    }

    /// Makes the cells of some areas solid, in a time that does not depend on how large the areas are.
    fn fill(&mut self, areas: &[Rect], solid: Solid) {
        if areas.is_empty() {
            return;
        }
        // Summed from the top left, the marks at the areas' corners give the number of areas that hold each cell.
        let mut marks = Grid::from_fn(self.map_size, |_| 0i32);
        for area in areas {
            let min = area.min.round().as_ivec2().max(IVec2::ZERO);
            let max = area.max.round().as_ivec2().max(IVec2::ZERO);
            for (corner, mark) in [(min, 1), (ivec2(max.x, min.y), -1), (ivec2(min.x, max.y), -1), (max, 1)] {
                marks.set(corner, marks.get(corner).unwrap_or(0) + mark);
            }
        }
        let mut column_sums = vec![0; self.map_size.x as usize];
        for (y, row) in marks.rows().enumerate() {
            let mut row_sum = 0;
            for (x, mark) in row.iter().enumerate() {
                row_sum += mark;
                column_sums[x] += row_sum;
                if column_sums[x] > 0 {
                    self.raise_cell(ivec2(x as i32, y as i32), solid);
                }
            }
        }
    }
}

impl SolidBox {
    /// Takes in a box that carries this one on along an axis, and says whether it did.
    fn extend(&mut self, next: &SolidBox, axis: usize) -> bool {
        let across = 1 - axis;
        let is_in_line = (self.area.min[across] - next.area.min[across]).abs() < TOLERANCE
            && (self.area.max[across] - next.area.max[across]).abs() < TOLERANCE;
        let touches = (self.area.min[axis]..self.area.max[axis] + TOLERANCE).contains(&next.area.min[axis]);
        let are_alike =
            self.solid == next.solid && whole_cells(self.area).is_some() == whole_cells(next.area).is_some();
        if is_in_line && touches && are_alike {
            self.area.max[axis] = self.area.max[axis].max(next.area.max[axis]);
            return true;
        }
        false
    }
}

/// The boxes, with each run of them along an axis made one. A wall of many tiles then has no seams.
fn joined_along(mut boxes: Vec<SolidBox>, axis: usize) -> Vec<SolidBox> {
    let across = 1 - axis;
    let in_steps = |coordinate: f32| (coordinate / TOLERANCE).round() as i64;
    boxes.sort_by_key(|SolidBox { area, solid }| {
        (*solid, in_steps(area.min[across]), in_steps(area.max[across]), in_steps(area.min[axis]))
    });
    boxes.dedup_by(|next, last| last.extend(next, axis));
    boxes
}

/// The area with its edges put on the grid's lines, if they are on them already and it has some cells.
fn whole_cells(area: Rect) -> Option<Rect> {
    let cells = Rect { min: area.min.round(), max: area.max.round() };
    let is_on_grid = cells.min.abs_diff_eq(area.min, TOLERANCE) && cells.max.abs_diff_eq(area.max, TOLERANCE);
    (is_on_grid && cells.size().min_element() > 0.0).then_some(cells)
}
