//! The part of a map that can reach into the picture, and the ground that each of its cells has.

use glam::{IVec2, ivec2};
use wickmoor_quest::tables::{LayerLook, Rect, Tile, Tileset};
use wickmoor_tilemap::Grid;

/// How many cells beyond the picture's edges may have sprites that reach into it. Tall things stand below it.
const MARGIN_LEFT_AND_ABOVE: IVec2 = ivec2(3, 2);
const MARGIN_RIGHT_AND_BELOW: IVec2 = ivec2(3, 5);

/// The index of the ground that lies under all the others.
pub(super) const BASE_GROUND: usize = 0;

/// The cells of a map that are in or near the picture. Past the map's edge, the ground at the edge goes on.
pub(super) struct VisibleMap<'a> {
    pub tileset: &'a Tileset,
    /// Those that are not hidden, from the lowest up.
    layers: Vec<&'a Grid<i32>>,
    map_size: IVec2,
    /// The cell at the top left of `grounds`.
    corner: IVec2,
    /// The index of each cell's ground in the tileset.
    grounds: Grid<usize>,
    has_rules: bool,
}

impl<'a> VisibleMap<'a> {
    pub(super) fn new(
        tileset: &'a Tileset,
        layers: &'a [Grid<i32>],
        looks: &[LayerLook],
        area: Rect,
    ) -> VisibleMap<'a> {
        let mut shown_layers = Vec::new();
        // A map's own tileset has no grounds, and nothing stands on its tiles.
        if !tileset.is_maps_own {
            for (index, tiles) in layers.iter().enumerate() {
                if looks.get(index).is_none_or(|look| look.tint.w > 0.0) {
                    shown_layers.push(tiles);
                }
            }
        }
        let map_size = layers.first().map_or(IVec2::ZERO, Grid::size);
        let corner = area.min.floor().as_ivec2() - MARGIN_LEFT_AND_ABOVE;
        // The picture seldom starts on a cell's edge, and so covers one more cell than its size.
        let size = area.size().ceil().as_ivec2() + 1 + MARGIN_LEFT_AND_ABOVE + MARGIN_RIGHT_AND_BELOW;
        let grounds = Grid::from_fn(size, |offset| {
            let nearest_cell = (corner + offset).min(map_size - 1).max(IVec2::ZERO);
            topmost_ground(tileset, &shown_layers, nearest_cell)
        });
        let has_rules = !shown_layers.is_empty() && tileset.tiles.values().any(Tile::has_rules);
        VisibleMap { tileset, layers: shown_layers, map_size, corner, grounds, has_rules }
    }

    /// Whether any of its tiles may have rules for the ground.
    pub(super) fn has_rules(&self) -> bool {
        self.has_rules
    }

    /// Every cell, row by row. Some may lie beyond the map's edge.
    pub(super) fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.grounds.iter().map(|(offset, _)| self.corner + offset)
    }

    pub(super) fn is_on_map(&self, cell: IVec2) -> bool {
        cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.map_size).all()
    }

    /// The tiles in a cell, from the lowest layer up.
    pub(super) fn tiles_at(&self, cell: IVec2) -> impl Iterator<Item = &'a Tile> {
        self.layers.iter().filter_map(move |layer| self.tileset.tile(layer.get(cell)?))
    }

    pub(super) fn ground_at(&self, cell: IVec2) -> usize {
        self.grounds.get(cell - self.corner).unwrap_or(BASE_GROUND)
    }

    pub(super) fn has_ground(&self, ground: usize) -> bool {
        self.grounds.rows().any(|row| row.contains(&ground))
    }

    /// Which of a cell and the eight round it have a ground.
    pub(super) fn neighbourhood(&self, cell: IVec2, ground: usize) -> Neighbourhood {
        let top_left = cell - self.corner - 1;
        let mut bits = 0;
        for bit in 0..9 {
            if self.grounds.get(top_left + ivec2(bit % 3, bit / 3)) == Some(ground) {
                bits |= 1 << bit;
            }
        }
        Neighbourhood { bits }
    }
}

fn topmost_ground(tileset: &Tileset, layers: &[&Grid<i32>], cell: IVec2) -> usize {
    let ground = layers.iter().rev().find_map(|layer| tileset.tile(layer.get(cell)?)?.ground);
    ground.unwrap_or(BASE_GROUND)
}

/// Which cells of a block of three by three have some ground.
#[derive(Clone, Copy)]
pub(super) struct Neighbourhood {
    /// One bit for each cell, row by row, with the top left in the lowest.
    pub bits: u32,
}

impl Neighbourhood {
    const ALL: u32 = 0b111_111_111;
    const CENTRE: u32 = 0b000_010_000;
    const CORNERS: u32 = 0b101_000_101;

    pub(super) fn is_full(self) -> bool {
        self.bits == Neighbourhood::ALL
    }

    /// Whether the ground's edge reaches the middle cell. It does not from one corner alone.
    pub(super) fn shows_edge(self) -> bool {
        let has_only_a_corner = self.count() == 1 && self.bits & Neighbourhood::CORNERS != 0;
        self.bits != 0 && !has_only_a_corner && !self.is_full()
    }

    pub(super) fn has_centre(self) -> bool {
        self.bits & Neighbourhood::CENTRE != 0
    }

    pub(super) fn count(self) -> u32 {
        self.bits.count_ones()
    }
}
