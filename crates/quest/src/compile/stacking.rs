//! Keeps overlapping pictures in their order, whatever depths they would have alone.

use crate::tables::{MapDepth, Rect};
use glam::IVec2;
use wickmoor_tilemap::{Grid, cells_between};

/// Pictures that overlap by less than this, in tiles, only touch.
const TOUCH: f32 = 0.01;
/// The most cells that are looked at for each picture, on average, before a coarser answer is given.
const CELLS_PER_PICTURE: usize = 256;
/// The cells that may be looked at to begin with, as a multiple of the map's.
const FIRST_ALLOWANCE_IN_MAPS: usize = 16;

/// The greatest depth of the pictures so far in each cell. The outermost cells stand for all that is beyond them too.
pub(super) struct Stacking {
    map_size: IVec2,
    /// Empty while everything lies flat.
    depths: Grid<f32>,
    greatest: f32,
    /// How many more cells may be looked at. Once there are none, every picture is taken to overlap every other, so
    /// that a map of countless huge pictures is still quick to compile and still in order.
    allowance: Option<usize>,
}

impl Stacking {
    pub(super) fn new(map_size: IVec2) -> Stacking {
        let map_size = map_size.max(IVec2::ONE);
        let allowance = Some(map_size.element_product() as usize * FIRST_ALLOWANCE_IN_MAPS);
        Stacking { map_size, depths: Grid::default(), greatest: MapDepth::FLAT.0, allowance }
    }

    /// Whether all the pictures so far lie flat.
    pub(super) fn is_flat(&self) -> bool {
        self.greatest == MapDepth::FLAT.0
    }

    /// The greatest depth of the pictures that an area overlaps.
    pub(super) fn greatest_in(&mut self, area: Rect) -> MapDepth {
        if self.is_flat() {
            return MapDepth::FLAT;
        }
        let Some(cells) = self.cells_in(area) else { return MapDepth(self.greatest) };
        MapDepth(cells.filter_map(|cell| self.depths.get(cell)).fold(MapDepth::FLAT.0, f32::max))
    }

    /// Adds a picture over those so far, and gives the depth that keeps it over them.
    pub(super) fn add(&mut self, area: Rect, own_depth: MapDepth) -> MapDepth {
        let depth = self.greatest_in(area).0.max(own_depth.0);
        if depth == MapDepth::FLAT.0 {
            return MapDepth::FLAT;
        }
        if self.is_flat() {
            self.depths = Grid::from_fn(self.map_size, |_| MapDepth::FLAT.0);
        }
        self.greatest = self.greatest.max(depth);
        for cell in self.cells_in(area).into_iter().flatten() {
            self.depths.set(cell, depth);
        }
        MapDepth(depth)
    }

    /// Adds a picture that may be anywhere, because it repeats or scrolls. It is over all that is not flat.
    pub(super) fn add_everywhere(&mut self, is_above: bool) -> MapDepth {
        if self.is_flat() && !is_above {
            return MapDepth::FLAT;
        }
        self.greatest = MapDepth::ABOVE.0;
        self.allowance = None;
        MapDepth::ABOVE
    }

    fn cells_in(&mut self, area: Rect) -> Option<impl Iterator<Item = IVec2> + use<>> {
        let on_map = |cell: IVec2| cell.clamp(IVec2::ZERO, self.map_size - 1);
        let first = on_map((area.min + TOUCH).floor().as_ivec2());
        let last = on_map((area.max - TOUCH).floor().as_ivec2()).max(first);
        let count = (last - first + 1).element_product() as usize;
        self.allowance = (self.allowance? + CELLS_PER_PICTURE).checked_sub(count);
        self.allowance?;
        Some(cells_between(first, last))
    }
}
