//! The bodies that take up room, packed by position, so that each can quickly find those that overlap it.

use super::actors::ShortIndex;
use glam::{IVec2, Vec2, vec2};
use std::ops::Range;

/// The largest radius in each size class but the last. Each class has its own grid, so a giant slows no small body.
const CLASS_RADII: [f32; 4] = [0.25, 0.55, 1.2, 3.0];
/// A class of this many bodies, or fewer, has no grid.
const FEW_BODIES: usize = 8;
/// The least number of cells for each body, and the fewest in a grid.
const CELLS_PER_BODY: usize = 4;
const MIN_CELLS: usize = 256;
/// The least height of a cell, in tiles.
const MIN_CELL_HEIGHT: f32 = 0.1;
/// In a heap of thousands, a body meets only a sample of this many from each row, so that the work stays linear.
const MAX_PER_ROW: usize = 32;
/// The same, for a body so large that it looks at a whole class.
const MAX_PER_CLASS: usize = 2048;

/// A body that takes up room. It is kept small, since each is read by all its neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub position: Vec2,
    pub radius: f32,
    pub index: ShortIndex,
    pub is_summon: bool,
    pub is_fixed: bool,
}

/// The bodies of one tick. What it finds depends only on them, and on the order in which they were added.
#[derive(Debug, Default)]
pub(crate) struct Crowd {
    /// The bodies in the order that they were added.
    added: Vec<Entry>,
    /// The bodies by class, and within each class by cell.
    packed: Vec<Disc>,
    classes: [SizeClass; CLASS_RADII.len() + 1],
    /// The classes that have any bodies.
    classes_in_use: Vec<usize>,
    /// The places in `packed` of those that overlap one body.
    overlapping: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    disc: Disc,
    class: u8,
    cell: u32,
    /// Its place in `packed`.
    slot: u16,
}

/// The bodies of about one size, and a grid over them.
///
/// The rows of the grid follow one another in one list of cells, which wraps round. So its size does not depend on
/// the map, and a cell may also hold bodies that are far away.
#[derive(Debug, Default)]
struct SizeClass {
    /// Where its bodies are in the packed list.
    slots: Range<usize>,
    largest_radius: f32,
    cells_per_tile: Vec2,
    /// A power of two.
    cell_count: usize,
    row_length: usize,
    /// Where each cell's bodies begin in the packed list, and then where the last cell's end.
    starts: Vec<u16>,
}

impl Crowd {
    /// Takes these bodies in place of the last.
    pub(crate) fn gather(&mut self, discs: impl Iterator<Item = Disc>) {
        let mut counts = [0; CLASS_RADII.len() + 1];
        let mut largest_radii = [0.0_f32; CLASS_RADII.len() + 1];
        self.added.clear();
        for disc in discs {
            let class = CLASS_RADII.iter().filter(|&&radius| disc.radius > radius).count();
            counts[class] += 1;
            if disc.radius > largest_radii[class] {
                largest_radii[class] = disc.radius;
            }
            self.added.push(Entry { disc, class: class as u8, cell: 0, slot: 0 });
        }
        self.classes_in_use.clear();
        let mut first_slot = 0;
        for (class, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
            self.classes[class].reset(first_slot..first_slot + count, largest_radii[class]);
            self.classes_in_use.push(class);
            first_slot += count;
        }
        self.pack();
    }

    /// A counting sort of the bodies, by class and cell.
    fn pack(&mut self) {
        let Some(filler) = self.added.first().map(|entry| entry.disc) else { return };
        self.packed.resize(self.added.len(), filler);
        self.overlapping.resize(self.added.len() + 1, 0);
        for entry in &mut self.added {
            let class = &mut self.classes[entry.class as usize];
            entry.cell = class.cell_number(class.cell_at(entry.disc.position)) as u32;
            class.starts[entry.cell as usize] += 1;
        }
        for &class in &self.classes_in_use {
            let class = &mut self.classes[class];
            let mut end = class.slots.start as u16;
            for start in &mut class.starts {
                end += *start;
                *start = end;
            }
        }
        // Each cell is filled from its end, which leaves its start behind.
        for entry in &mut self.added {
            let start = &mut self.classes[entry.class as usize].starts[entry.cell as usize];
            *start -= 1;
            entry.slot = *start;
            self.packed[entry.slot as usize] = entry.disc;
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.added.len()
    }

    /// A body as it was gathered, by the order in which it was.
    #[inline]
    pub(crate) fn disc(&self, body: usize) -> Disc {
        self.added[body].disc
    }

    /// Moves a body. It stays in its cell, so it should not go far.
    #[inline]
    pub(crate) fn move_to(&mut self, body: usize, position: Vec2) {
        self.packed[self.added[body].slot as usize].position = position;
    }

    /// The other bodies that overlap one that has not yet moved.
    #[inline]
    pub(crate) fn overlapping(&mut self, body: usize) -> impl Iterator<Item = &Disc> {
        let Entry { disc, slot, .. } = self.added[body];
        let mut sieve =
            Sieve { packed: &self.packed, found: &mut self.overlapping, count: 0, disc, own_slot: slot.into() };
        for &class in &self.classes_in_use {
            self.classes[class].sift_near(&mut sieve);
        }
        let count = sieve.count;
        self.overlapping[..count].iter().map(|&slot| &self.packed[slot as usize])
    }
}

impl SizeClass {
    /// Sizes the grid so that a body's neighbours lie in three rows, and empties it.
    fn reset(&mut self, slots: Range<usize>, largest_radius: f32) {
        let wanted_cells = (slots.len() * CELLS_PER_BODY).next_power_of_two().max(MIN_CELLS);
        self.cell_count = if slots.len() <= FEW_BODIES { 1 } else { wanted_cells };
        self.row_length = self.cell_count.isqrt() | 1;
        self.cells_per_tile = vec2(2.0, 1.0) / (2.0 * largest_radius).max(MIN_CELL_HEIGHT);
        self.largest_radius = largest_radius;
        self.slots = slots;
        self.starts.clear();
        self.starts.resize(self.cell_count + 1, 0);
    }

    #[inline]
    fn cell_at(&self, position: Vec2) -> IVec2 {
        (position * self.cells_per_tile).as_ivec2()
    }

    #[inline]
    fn cell_number(&self, cell: IVec2) -> usize {
        (cell.y as usize).wrapping_mul(self.row_length).wrapping_add(cell.x as usize) & (self.cell_count - 1)
    }

    /// Sifts, once each, the bodies that could overlap the sieve's own.
    #[inline]
    fn sift_near(&self, sieve: &mut Sieve) {
        if self.cell_count == 1 {
            return sieve.sift(self.slots.clone(), MAX_PER_CLASS);
        }
        let reach = sieve.disc.radius + self.largest_radius;
        let low = self.cell_at(sieve.disc.position - reach);
        let high = self.cell_at(sieve.disc.position + reach);
        let width = (high.x.abs_diff(low.x) as usize).saturating_add(1);
        let height = (high.y.abs_diff(low.y) as usize).saturating_add(1);
        let laps_itself = width > self.row_length || height.saturating_mul(self.row_length) > self.cell_count;
        if laps_itself {
            return sieve.sift(self.slots.clone(), MAX_PER_CLASS);
        }
        let mut first_cell = self.cell_number(low);
        for _ in 0..height {
            let end_cell = first_cell + width;
            sieve.sift(self.slots_of(first_cell..end_cell.min(self.cell_count)), MAX_PER_ROW);
            if end_cell > self.cell_count {
                sieve.sift(self.slots_of(0..end_cell - self.cell_count), MAX_PER_ROW);
            }
            first_cell = (first_cell + self.row_length) & (self.cell_count - 1);
        }
    }

    #[inline]
    fn slots_of(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }
}

/// A list of the bodies that overlap one, as it is being made.
struct Sieve<'a> {
    packed: &'a [Disc],
    found: &'a mut [u32],
    count: usize,
    disc: Disc,
    own_slot: u32,
}

impl Sieve<'_> {
    /// Keeps those of some bodies that overlap. Of more than `most`, it takes an even sample.
    #[inline]
    fn sift(&mut self, slots: Range<usize>, most: usize) {
        if slots.len() > most {
            return self.sift_sample(slots, most);
        }
        for (slot, other) in (slots.start as u32..).zip(&self.packed[slots]) {
            self.offer(slot, other);
        }
    }

    #[inline(never)]
    fn sift_sample(&mut self, slots: Range<usize>, most: usize) {
        let step = slots.len().div_ceil(most);
        for slot in slots.skip(self.own_slot as usize % step).step_by(step) {
            self.offer(slot as u32, &self.packed[slot]);
        }
    }

    /// Every body is written down, and only one that overlaps is counted, since a branch here could not be predicted.
    #[inline]
    fn offer(&mut self, slot: u32, other: &Disc) {
        let reach = self.disc.radius + other.radius;
        let overlaps = self.disc.position.distance_squared(other.position) < reach * reach;
        self.found[self.count] = slot;
        self.count += usize::from(overlaps & (slot != self.own_slot));
    }
}
