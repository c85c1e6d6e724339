//! Terrains: painting a kind of ground, and letting the tiles round it find their edges.
//!
//! Each tile of a terrain has a colour at eight points, its corners and the middles of its sides. Neighbouring tiles
//! fit when the points that they share have the same colours.

use crate::grid::Grid;
use glam::{IVec2, ivec2};
use std::collections::{HashMap, HashSet};

/// The coloured points of a tile, clockwise from the top, in half tiles from its middle.
const POINTS: [IVec2; 8] =
    [ivec2(0, -1), ivec2(1, -1), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(-1, -1)];

/// The colour at each of `POINTS`.
pub(crate) type PointColours = [u8; POINTS.len()];

const NO_COLOUR: u8 = 0;
const UNCOLOURED: PointColours = [NO_COLOUR; POINTS.len()];

/// What it counts against a tile that a point lacks the colour that has been settled for it.
const PENALTY_FOR_MISMATCH: u32 = 30;
/// What it counts that a point changes to a colour that some tile joins to its old one.
const PENALTY_FOR_NEAR_CHANGE: u32 = 1;
/// What it counts that a point changes to any other colour.
const PENALTY_FOR_FAR_CHANGE: u32 = 3;

/// A set of tiles that can be painted as kinds of ground, which are called colours and count from 1.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// The name of each colour, beginning with colour 1.
    pub names: Vec<String>,
    tiles: Vec<TerrainTile>,
    /// The pairs of colours that some tile has both of.
    meeting_colours: HashSet<[u8; 2]>,
}

/// One tile of a terrain.
#[derive(Clone, Debug)]
pub(crate) struct TerrainTile {
    pub number: i32,
    pub colours: PointColours,
    /// How likely it is to be chosen among tiles that fit equally well.
    pub weight: f32,
}

impl Terrain {
    /// How many cells away from a painted cell tiles can change.
    pub const REACH: i32 = 3;

    pub(crate) fn new(names: Vec<String>, tiles: Vec<TerrainTile>) -> Terrain {
        let mut meeting_colours = HashSet::new();
        for tile in &tiles {
            for first in tile.colours {
                meeting_colours.extend(tile.colours.map(|second| [first, second]));
            }
        }
        Terrain { names, tiles, meeting_colours }
    }

    /// The tile that has the most of this colour, and of those the likeliest.
    pub fn sample(&self, colour: u8) -> Option<i32> {
        let best = self.tiles.iter().max_by_key(|tile| {
            let point_count = tile.colours.iter().filter(|&&point| point == colour).count();
            let weight_in_percent = (tile.weight * 100.0) as u32;
            (point_count, weight_in_percent)
        });
        best.map(|tile| tile.number)
    }

    /// Makes a cell all of this colour, and gives the cells round it the tiles that best meet it.
    ///
    /// Two colours that share no tile are parted by one that meets both.
    pub fn paint(&self, layer: &mut Grid<i32>, painted_cell: IVec2, colour: u8) {
        let mut spread = Spread::new(painted_cell, colour);
        while let Some(cell) = spread.next_cell() {
            let Some(old_tile) = layer.get(cell) else { continue };
            let old_colours = self.colours_of(old_tile);
            let settled = spread.settled_colours(cell);
            let Some(new_tile) = self.best_tile(cell, old_colours, settled) else { return };
            if old_colours == UNCOLOURED || old_colours != new_tile.colours {
                layer.set(cell, new_tile.number);
            }
            for (index, point) in POINTS.into_iter().enumerate() {
                if settled[index].is_some() || old_colours[index] == NO_COLOUR {
                    continue;
                }
                spread.settle(cell, point, new_tile.colours[index]);
                if new_tile.colours[index] != old_colours[index] {
                    spread.queue_cells_sharing(cell, point);
                }
            }
        }
    }

    fn colours_of(&self, number: i32) -> PointColours {
        self.tiles.iter().find(|tile| tile.number == number).map_or(UNCOLOURED, |tile| tile.colours)
    }

    /// One of the tiles that best have the settled colours, and otherwise keep closest to the old ones.
    fn best_tile(&self, cell: IVec2, old_colours: PointColours, settled: SettledColours) -> Option<&TerrainTile> {
        let least_penalty = self.tiles.iter().map(|tile| self.penalty(tile, old_colours, settled)).min()?;
        let mut candidates = self.tiles.iter().filter(|tile| self.penalty(tile, old_colours, settled) == least_penalty);
        let total_weight: f32 = candidates.clone().map(|tile| tile.weight).sum();
        let mut weight_to_pass = scatter(cell) * total_weight;
        for tile in candidates.clone() {
            weight_to_pass -= tile.weight;
            if weight_to_pass < 0.0 {
                return Some(tile);
            }
        }
        candidates.next()
    }

    fn penalty(&self, tile: &TerrainTile, old_colours: PointColours, settled: SettledColours) -> u32 {
        let mut penalty = 0;
        for (index, colour) in tile.colours.into_iter().enumerate() {
            penalty += match settled[index] {
                Some(wanted) if wanted == colour => 0,
                Some(_) => PENALTY_FOR_MISMATCH,
                None if colour == old_colours[index] => 0,
                None if self.meeting_colours.contains(&[colour, old_colours[index]]) => PENALTY_FOR_NEAR_CHANGE,
                None => PENALTY_FOR_FAR_CHANGE,
            };
        }
        penalty
    }
}

/// A number from 0 to 1 that looks random, and is always the same for one cell.
fn scatter(cell: IVec2) -> f32 {
    const PRIME_X: i32 = 7919;
    const PRIME_Y: i32 = 104_729;
    const STEPS: i32 = 997;
    let mixed = cell.x.wrapping_mul(PRIME_X) ^ cell.y.wrapping_mul(PRIME_Y);
    mixed.rem_euclid(STEPS) as f32 / STEPS as f32
}

/// For each of a cell's `POINTS`, its colour if that has been decided.
type SettledColours = [Option<u8>; POINTS.len()];

/// The progress of one dab of paint, outwards from its cell.
struct Spread {
    painted_cell: IVec2,
    /// The colours that have been decided, by their points' places in half tiles.
    settled: HashMap<IVec2, u8>,
    /// The cells that need a tile, including those that have been given one.
    queue: Vec<IVec2>,
    done_count: usize,
}

impl Spread {
    fn new(painted_cell: IVec2, colour: u8) -> Spread {
        // Sides come before corners, so that each cell is settled from what is nearer.
        let sides = POINTS.iter().step_by(2);
        let corners = POINTS.iter().skip(1).step_by(2);
        let mut queue = vec![painted_cell];
        queue.extend(sides.chain(corners).map(|&step| painted_cell + step));
        let mut spread = Spread { painted_cell, settled: HashMap::new(), queue, done_count: 0 };
        for point in POINTS {
            spread.settle(painted_cell, point, colour);
        }
        spread
    }

    fn next_cell(&mut self) -> Option<IVec2> {
        let cell = *self.queue.get(self.done_count)?;
        self.done_count += 1;
        Some(cell)
    }

    fn settle(&mut self, cell: IVec2, point: IVec2, colour: u8) {
        self.settled.insert(cell * 2 + point, colour);
    }

    fn settled_colours(&self, cell: IVec2) -> SettledColours {
        POINTS.map(|point| self.settled.get(&(cell * 2 + point)).copied())
    }

    /// Queues the cells within reach that share this point of `cell`.
    fn queue_cells_sharing(&mut self, cell: IVec2, point: IVec2) {
        for step in [point, point.with_x(0), point.with_y(0)] {
            let neighbour = cell + step;
            let is_within_reach = (neighbour - self.painted_cell).abs().max_element() <= Terrain::REACH;
            if is_within_reach && !self.queue.contains(&neighbour) {
                self.queue.push(neighbour);
            }
        }
    }
}
