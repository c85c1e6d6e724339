//! The parts of a map that its solid cells alone keep apart.
//!
//! Shapes, posts and a body's width only take ways away, so what is apart here is apart on every lattice. The same is
//! true of a door that shuts. Districts therefore outlast the regions, which begin afresh with each new ground.

use crate::stage::Walls;
use glam::{IVec2, ivec2};
use wickmoor_quest::tables::Solid;
use wickmoor_tilemap::DIRECTIONS;

/// The number of a cell that is in no district.
const NO_DISTRICT: u32 = 0;
/// The districts that room is made for in advance.
const RESERVED_DISTRICTS: usize = 1024;

/// The districts of the map on which they were last needed.
#[derive(Default)]
pub(super) struct Districts {
    size: IVec2,
    /// The district of each cell, row by row, counted from 1.
    numbers: Vec<u32>,
    /// The least and the greatest cell coordinates in each district.
    bounds: Vec<[IVec2; 2]>,
    pending: Vec<IVec2>,
    /// The version of the walls that they were marked out for.
    walls_version: Option<u64>,
    /// How many times they have been marked out. A number means the same only within one edition.
    pub edition: u64,
}

impl Districts {
    /// Makes room for a map of this size, and changes no district.
    pub(super) fn reserve(&mut self, size: IVec2) {
        let cell_count = size.element_product() as usize;
        self.numbers.reserve(cell_count.saturating_sub(self.numbers.len()));
        self.bounds.reserve(RESERVED_DISTRICTS.saturating_sub(self.bounds.len()));
        self.pending.reserve(cell_count);
    }

    #[inline]
    pub(super) fn number_at(&self, cell: IVec2) -> u32 {
        self.place_of(cell).map_or(NO_DISTRICT, |place| self.numbers[place])
    }

    pub(super) fn bounds_of(&self, district: u32) -> [IVec2; 2] {
        self.bounds[district as usize - 1]
    }

    /// Marks them out for exactly these walls, unless that has been done.
    pub(super) fn mark_out(&mut self, walls: &Walls) {
        if self.walls_version == Some(walls.version()) {
            return;
        }
        self.walls_version = Some(walls.version());
        self.edition += 1;
        self.size = walls.size();
        self.bounds.clear();
        self.numbers.clear();
        self.numbers.resize(walls.grid().cells().len(), NO_DISTRICT);
        for (place, &solid) in walls.grid().cells().iter().enumerate() {
            if solid == Solid::No && self.numbers[place] == NO_DISTRICT {
                self.flood(walls, place);
            }
        }
    }

    /// Takes in the cells that are open in these walls but in no district, and says whether the districts hold for them.
    ///
    /// They do not if such a cell joins two of them.
    pub(super) fn stretch_to(&mut self, walls: &Walls) -> bool {
        if self.walls_version.is_none() || self.size != walls.size() {
            return false;
        }
        for (place, &solid) in walls.grid().cells().iter().enumerate() {
            if self.numbers[place] == NO_DISTRICT && solid == Solid::No {
                let cell = self.cell_at(place);
                let neighbours = DIRECTIONS[..4].iter().map(|&direction| self.number_at(cell + direction));
                let mut beside = neighbours.filter(|&number| number != NO_DISTRICT);
                let Some(district) = beside.next() else { return false };
                if beside.any(|other| other != district) {
                    return false;
                }
                self.add(place, cell, district);
            }
        }
        true
    }

    fn flood(&mut self, walls: &Walls, first_place: usize) {
        let first = self.cell_at(first_place);
        self.bounds.push([first; 2]);
        let district = self.bounds.len() as u32;
        self.numbers[first_place] = district;
        self.pending.push(first);
        while let Some(cell) = self.pending.pop() {
            for &direction in &DIRECTIONS[..4] {
                if let Some(place) = self.place_of(cell + direction)
                    && self.numbers[place] == NO_DISTRICT
                    && walls.grid().cells()[place] == Solid::No
                {
                    self.add(place, cell + direction, district);
                    self.pending.push(cell + direction);
                }
            }
        }
    }

    #[inline]
    fn add(&mut self, place: usize, cell: IVec2, district: u32) {
        self.numbers[place] = district;
        let bounds = &mut self.bounds[district as usize - 1];
        *bounds = [bounds[0].min(cell), bounds[1].max(cell)];
    }

    #[inline]
    fn place_of(&self, cell: IVec2) -> Option<usize> {
        let is_on_map = cell.min_element() >= 0 && cell.cmplt(self.size).all();
        is_on_map.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    fn cell_at(&self, place: usize) -> IVec2 {
        ivec2(place as i32 % self.size.x, place as i32 / self.size.x)
    }
}
